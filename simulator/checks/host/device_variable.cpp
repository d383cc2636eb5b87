#include "checks/host/device_variable.h"

#include "checks/common/wording.h"
#include "report/names.h"

namespace warpsim::checks::host {
namespace {

report::Finding describe_use(const machine::StandIn& variable, bool is_write, const machine::HostStack& made_at,
                             std::string_view call) {
    const Text user = call.empty() ? Text{"the host", "主机代码"} : say("{}", "{} ", call);
    const Text does = verb(is_write ? machine::AccessKind::store : machine::AccessKind::load);
    const Text objection = is_write && variable.is_constant
                               ? Text{"which does not change it on the device", "可这样改不了它在设备上的值"}
                               : Text{"which only kernels can do", "而只有核函数才能这样做"};
    return {
        .kind = report::Kind::device_pointer_on_host,
        .message = say("{} {} {} directly, {}", "{}直接{}了 {}，{}", user, does, variable_name(variable), objection),
        .locations = {at(made_at, say("{} a stand-in on the host, which no kernel sees",
                                      "{}的是主机上的替身，核函数看不到它", does))},
        .help = symbol_copy_help(variable, is_write),
        .counts_threads = false};
}

}  // namespace

Text variable_name(const machine::StandIn& variable) {
    return say("{} variable {}", "{} 变量 {}", variable.is_constant ? "__constant__" : "__device__",
               report::readable_name(variable.name));
}

Text symbol_copy_help(const machine::StandIn& variable, bool is_write) {
    const std::string name = report::readable_name(variable.name);
    return is_write ? say("set it with cudaMemcpyToSymbol({}, source, bytes).",
                          "用 cudaMemcpyToSymbol({}, source, bytes) 给它赋值。", name)
                    : say("fetch it with cudaMemcpyFromSymbol(destination, {}, bytes).",
                          "用 cudaMemcpyFromSymbol(destination, {}, bytes) 把它取回来。", name);
}

void report_stand_in_use(report::Sink& sink, const machine::StandIn& variable, bool is_write,
                         const machine::HostStack& made_at, std::string_view call) {
    sink.add(describe_use(variable, is_write, made_at, call));
}

void report_result_in_stand_in(report::Sink& sink, const machine::StandIn& variable, machine::Address address,
                               const machine::HostStack& made_at, std::string_view call) {
    report::Finding finding = describe_use(variable, true, made_at, call);
    const bool allocates = call.starts_with("cudaMalloc") || call == "cudaHostAlloc";
    const Text first = allocates ? Text{"allocate into a host pointer p", "先用主机上的指针 p 接收分配的结果"}
                                 : Text{"take the result in a host variable p", "先用主机变量 p 接收结果"};
    const std::string offset = address == variable.base ? "" : fmt::format(", {}", address - variable.base);
    finding.help = say("{}, then copy that over with cudaMemcpyToSymbol({}, &p, sizeof p{}).",
                       "{}，再用 cudaMemcpyToSymbol({}, &p, sizeof p{}) 把它复制过去。", first,
                       report::readable_name(variable.name), offset);
    sink.add(std::move(finding));
}

void explain_stand_in_in_kernel(report::Finding& finding, const machine::StandIn& variable) {
    finding.notes = {say("Host code took the address of {}, and got that of a stand-in on the host.",
                         "主机代码取了 {} 的地址，得到的却是主机上一个替身的地址。", variable_name(variable))};
    finding.help = say("use {} by name in the kernel, or pass the address that cudaGetSymbolAddress gives.",
                       "在核函数里直接使用 {} 这个名字，或者传入 cudaGetSymbolAddress 得到的地址。",
                       report::readable_name(variable.name));
}

}  // namespace warpsim::checks::host
