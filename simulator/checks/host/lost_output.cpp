#include "checks/host/lost_output.h"

#include "checks/common/wording.h"
#include "report/names.h"

namespace warpsim::checks::host {

void report_lost_output(report::Sink& sink, std::string_view mangled_kernel, const machine::HostStack& launched_at) {
    sink.add({.kind = report::Kind::missing_sync,
              .message = say("the program ends without waiting for kernel {}, so what it prints may never appear",
                             "程序没有等待核函数 {} 就结束了，它打印的内容可能永远不会出现",
                             report::readable_name(mangled_kernel)),
              .locations = {at(launched_at, {"the launch returns at once", "启动之后立即返回"})},
              .help = {"call cudaDeviceSynchronize() after line {0}.", "在第 {0} 行之后调用 cudaDeviceSynchronize()。"},
              .counts_threads = false});
}

}  // namespace warpsim::checks::host
