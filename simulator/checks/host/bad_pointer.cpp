#include "checks/host/bad_pointer.h"

#include "checks/common/wording.h"
#include "report/names.h"

namespace warpsim::checks::host {

void explain_bad_pointer(report::Sink& sink, const machine::Memory& memory, machine::Address address, bool is_write,
                         const machine::HostStack& made_at) {
    const report::Text verb = is_write ? report::Text{"writes", "写入"} : report::Text{"reads", "读取"};
    const machine::Region* region = memory.find(address);
    report::Finding finding{.counts_threads = false};
    if (memory.is_device_address(address)) {
        finding.kind = report::Kind::device_pointer_on_host;
        finding.message = say("the host {} device memory, which only kernels can reach",
                              "主机代码{}了设备内存，而这块内存只有核函数才能访问", verb);
        finding.help = {"keep a host array as well, and move the data between the two with cudaMemcpy.",
                        "在主机上另备一个数组，用 cudaMemcpy 在两者之间搬运数据。"};
        // free() and delete look for their bookkeeping in the two words before the pointer.
        if (const machine::Region* next = memory.find(address + 16); region == nullptr && next != nullptr) {
            region = next;
            finding.help = {"memory from cudaMalloc is freed with cudaFree, not with free or delete.",
                            "cudaMalloc 分配的内存要用 cudaFree 释放，不能用 free 或 delete。"};
        }
    } else if (region != nullptr && region->freed) {
        finding.kind = report::Kind::use_after_free;
        finding.message = say("the host {} memory that has been freed", "主机代码{}了已经释放的内存", verb);
        finding.help = {"free the memory only after its last use, on line {0}.",
                        "等第 {0} 行最后一次用完这块内存之后再释放它。"};
    } else if (const machine::Region* near = memory.nearest(address); region == nullptr && near != nullptr) {
        region = near;
        const auto offset = static_cast<std::int64_t>(address - near->base);
        finding.kind = report::Kind::out_of_bounds;
        finding.message =
            say("the host {} outside an array in {}", "主机代码{}{}时，超出了数组的范围", verb, memory_name(*near));
        finding.notes = {say("The array has {}, and the host has reached byte {}.",
                             "数组共有 {}，而主机访问到了第 {} 字节。", byte_count(near->size), offset)};
        finding.help = {"check the index, and that the allocation has n * sizeof(T) bytes.",
                        "检查下标，再看是否分配了 n * sizeof(T) 字节。"};
    } else {
        return;
    }
    finding.locations = {at(made_at, say("the host {} it here", "主机在这里{}它", verb))};
    if (region != nullptr) {
        if (region->freed) finding.locations.push_back(at(region->freed_at, {"freed here", "在这里释放"}));
        if (region->made_at.empty()) {
            finding.notes.push_back(say("The memory is {}.", "这块内存是 {}。", report::readable_name(region->name)));
        } else {
            finding.locations.push_back(
                at(region->made_at, say("{} bytes from {}", "{1} 分配的 {0} 字节", region->size, region->name)));
        }
    }
    sink.add(std::move(finding));
}

}  // namespace warpsim::checks::host
