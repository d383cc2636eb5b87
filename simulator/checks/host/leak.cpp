#include "checks/host/leak.h"

#include <algorithm>
#include <map>

#include "checks/common/wording.h"

namespace warpsim::checks::host {
namespace {

const char* call_that_frees(const machine::Region& region) {
    if (region.kind == machine::Region::Kind::pinned) return "cudaFreeHost";
    if (region.name.ends_with("Array")) return "cudaFreeArray";
    return region.name.ends_with("Async") ? "cudaFreeAsync" : "cudaFree";
}

}  // namespace

void report_leaks(report::Sink& sink, std::vector<const machine::Region*> regions) {
    struct Total {
        std::uint64_t count = 0, bytes = 0;
    };
    std::ranges::sort(regions, {}, &machine::Region::number);
    std::map<machine::HostStack, Total> totals;
    for (const machine::Region* region : regions) {
        Total& total = totals[region->made_at];
        ++total.count;
        total.bytes += region->size;
    }
    for (const machine::Region* region : regions) {
        const auto entry = totals.extract(region->made_at);
        if (entry.empty()) continue;
        const Total& total = entry.mapped();
        const report::Text label = total.count == 1 ? say("{} bytes", "{} 字节", total.bytes)
                                                    : say("{} allocations, {} bytes in all", "{} 次分配，共 {} 字节",
                                                          total.count, total.bytes);
        sink.add(
            {.kind = report::Kind::leak,
             .severity = report::Severity::warning,
             .message = say("memory from {} is never freed", "{} 分配的内存始终没有释放", region->name),
             .locations = {at(region->made_at, label)},
             .help = say("call {} once for each allocation.", "每分配一次，就调用一次 {}。", call_that_frees(*region)),
             .counts_threads = false});
    }
}

}  // namespace warpsim::checks::host
