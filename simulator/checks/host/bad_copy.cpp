#include "checks/host/bad_copy.h"

#include <bit>

#include "checks/common/wording.h"
#include "report/names.h"

namespace warpsim::checks::host {
namespace {

using Kind = HostObject::Kind;

report::Finding begin_finding(const CallSite& call, report::Kind kind, Text message, Text label) {
    return {.kind = kind,
            .message = std::move(message),
            .locations = {at(call.made_at, std::move(label))},
            .counts_threads = false};
}

Text stray_ampersand_help() {
    return {"pass the address of the data: p, not &p; v.data(), not &v.",
            "传入数据本身的地址：写 p，不要写 &p；写 v.data()，不要写 &v。"};
}

Text pitch_help(const Overrun& overrun) {
    return overrun.has_rows
               ? say("each side has its own pitch. The host's rows have no padding, so its pitch is {} bytes, not the "
                     "device's.",
                     "两边各有各的行距。主机数组的行没有填充，所以它的行距是 {} 字节，而不是设备那边的行距。",
                     overrun.unpadded_row)
               : say("the device's rows are padded, and the host's are not. Use cudaMemcpy2D, with a host pitch of {} "
                     "bytes.",
                     "设备上的行带有填充，主机上的没有。请改用 cudaMemcpy2D，主机一侧的行距是 {} 字节。",
                     overrun.unpadded_row);
}

/// For a copy that is a whole number of times its heap block. Empty if that tells nothing.
Text multiple_help(const HostObject& block, const Overrun& overrun) {
    constexpr std::uint64_t kWidestNumber = 8, kWidestElement = 16;
    const std::uint64_t size = block.end - block.begin, times = overrun.bytes / size;
    if (overrun.blocks_alike >= times) {
        return {
            "rows that were allocated one by one do not follow one another in memory. Copy each row by itself, or keep "
            "them all in one array.",
            "逐行分配的数组，各行在内存里并不相连。请逐行复制，或者把所有的行放进同一个数组。"};
    }
    if (overrun.is_from_new && size <= kWidestNumber && times > 2) {
        return {
            "new T(n) and std::vector<T>{n} make one element, whose value is n. For n elements, write new T[n] or "
            "std::vector<T>(n).",
            "new T(n) 和 std::vector<T>{n} 只得到一个值为 n 的元素。要得到 n 个元素，请写 new T[n] 或 "
            "std::vector<T>(n)。"};
    }
    if (times > kWidestElement || !std::has_single_bit(times)) return {};
    const Text check = overrun.is_from_new
                           ? Text{"Check that both sides have one element type, and the same number of elements.",
                                  "检查两边的元素类型和元素个数是否一致。"}
                           : Text{
                                 "malloc counts bytes: check that it was given n * sizeof(T), and that both sides have "
                                 "one element type.",
                                 "malloc 的单位是字节：检查传给它的是不是 n * sizeof(T)，两边的元素类型是否一致。"};
    return say("the copy is {} times the buffer. {}", "复制的大小是缓冲区的 {} 倍。{}", times, check);
}

Text overrun_help(const HostObject& object, const Overrun& overrun) {
    const std::uint64_t size = object.end - object.begin;
    if (object.is_handle) return stray_ampersand_help();
    if (overrun.holds_pointer) {
        return say("{} Rows that were allocated one by one need a copy each.", "{}逐行分配的数组要逐行复制。",
                   stray_ampersand_help());
    }
    if (overrun.unpadded_row != 0) return pitch_help(overrun);
    if (object.kind == Kind::heap && size != 0 && overrun.bytes > size && overrun.bytes % size == 0) {
        if (Text help = multiple_help(object, overrun); !help.en.empty()) return help;
    }
    return {"copy no more than the host's array holds, or make that larger. The size of a copy counts bytes.",
            "复制的量不要超过主机数组的大小，或者把数组加大。复制的大小以字节为单位。"};
}

Text verb_of(bool is_write) { return verb(is_write ? machine::AccessKind::store : machine::AccessKind::load); }

}  // namespace

void report_host_overrun(const CallSite& call, const HostObject& object, const Overrun& overrun) {
    const Text does = verb_of(overrun.is_write);
    const std::uint64_t size = object.end - object.begin;
    report::Finding finding =
        begin_finding(call, report::Kind::out_of_bounds,
                      say("{} {} past the end of {} in host memory", "{} {}主机内存时，越过了{}的末尾", call.name, does,
                          object.kind == Kind::local ? Text{"a local variable", "局部变量"} : Text{"an array", "数组"}),
                      say("{} {}", "{} {}", does, byte_count(overrun.bytes)));
    if (object.kind == Kind::frame) {
        finding.notes = {{"The array is a local variable, and the copy runs off the end of its function's stack frame.",
                          "这个数组是局部变量，这次复制超出了它所在函数的栈帧。"}};
    } else {
        const Text name = object.name.empty() ? Text{"the host's buffer", "主机缓冲区"}
                                              : say("{}", "{} ", report::readable_name(object.name));
        finding.notes = {say("The size of {} is {}; the copy ends {} beyond that.", "{}共有 {}，这次复制超出了 {}。",
                             name, byte_count(size), byte_count(overrun.bytes - (object.end - overrun.address)))};
    }
    if (!object.made_at.empty()) {
        finding.locations.push_back(
            at(object.made_at, say("{} bytes are allocated here", "在这里分配了 {} 字节", size)));
    }
    finding.help = overrun_help(object, overrun);
    call.sink.add(std::move(finding));
}

void report_copy_of_handle(const CallSite& call, const HostObject& object, std::uint64_t bytes, bool is_write) {
    const Text does = verb_of(is_write);
    report::Finding finding = begin_finding(
        call, report::Kind::api_error,
        say("{} {} the variable {} itself, and not the data that it points to",
            "{} {}的是变量 {} 本身，而不是它指向的数据", call.name, does, object.name),
        say("succeeds, and {} {} of the variable", "调用会成功，{}的是这个变量中的 {}", does, byte_count(bytes)));
    finding.help = stray_ampersand_help();
    call.sink.add(std::move(finding));
}

void report_gone_object(const CallSite& call, const HostObject& object, bool is_queued) {
    const Text what = object.kind == Kind::frame ? Text{"a variable on the stack of a function that has returned",
                                                        "栈上的变量，而它所在的函数已经返回"}
                                                 : Text{"host memory that has been freed", "已经释放的主机内存"};
    report::Finding finding =
        is_queued ? begin_finding(call, report::Kind::use_after_free,
                                  say("by the time {} runs, it uses {}", "轮到 {} 执行时，它用的是{}", call.name, what),
                                  {"keeps only the address, and uses it later", "只记下了地址，稍后才去使用"})
                  : begin_finding(call, report::Kind::use_after_free, say("{} uses {}", "{} 用的是{}", call.name, what),
                                  {"uses it here", "在这里使用"});
    if (!object.freed_at.empty()) finding.locations.push_back(at(object.freed_at, {"freed here", "在这里释放"}));
    if (!object.made_at.empty()) finding.locations.push_back(at(object.made_at, {"allocated here", "在这里分配"}));
    const Text until = is_queued
                           ? Text{"the work of line {0} has run for the last time", "第 {0} 行的任务最后一次执行完"}
                           : Text{"after line {0}", "第 {0} 行之后"};
    finding.help =
        object.kind == Kind::frame
            ? say("keep the data where it lasts until {}: in the caller, in a static variable or on the heap.",
                  "把数据放在能保留到{}的地方：调用方的变量、静态变量或者堆上。", until)
            : say("keep the buffer until {}. A std::vector frees its buffer when it grows or goes out of scope.",
                  "把缓冲区保留到{}。std::vector 在扩容或离开作用域时都会释放缓冲区。", until);
    if (object.was_reallocated) {
        finding.help = {"realloc may move the data and free the old block: use only the pointer that it returns.",
                        "realloc 可能搬走数据并释放原来的内存：之后只能用它返回的指针。"};
    }
    call.sink.add(std::move(finding));
}

void report_read_only_destination(const CallSite& call, const machine::HostStack& registered_at) {
    report::Finding finding = begin_finding(
        call, report::Kind::api_error,
        say("{} writes host memory that was registered as read-only", "{} 写入了注册为只读的主机内存", call.name),
        {"writes it here", "在这里写入"});
    finding.locations.push_back(at(registered_at, {"registered here", "在这里注册"}));
    finding.help = {"register the memory without cudaHostRegisterReadOnly, or write to another buffer.",
                    "注册这块内存时不要指定 cudaHostRegisterReadOnly，或者改为写入另一块缓冲区。"};
    call.sink.add(std::move(finding));
}

void report_overlap(const CallSite& call, bool is_onto_itself) {
    report::Finding finding = begin_finding(
        call, report::Kind::api_error,
        say("the source and the destination of {} overlap", "{} 的源和目标相互重叠", call.name),
        {"succeeds, but may read bytes that it has already overwritten", "调用会成功，但可能读到已经被自己覆盖的字节"});
    finding.help = {"copy through a second buffer; CUDA has no memmove.",
                    "借助另一块缓冲区来复制；CUDA 没有 memmove。"};
    if (is_onto_itself) {
        finding.severity = report::Severity::warning;
        finding.locations[0].label = {"copies the bytes onto themselves", "把数据复制到了原处"};
        finding.help = {"check the two pointers; if they may be equal, skip the copy then.",
                        "检查这两个指针；如果它们确实可能相等，相等时就跳过复制。"};
    }
    call.sink.add(std::move(finding));
}

void report_dependent_batch(const CallSite& call, std::size_t first, std::size_t second) {
    report::Finding finding = begin_finding(
        call, report::Kind::race,
        say("one copy of {} writes what another uses", "{} 中的一次复制写入了另一次复制要用的内存", call.name),
        say("copies {} and {} may run in either order", "下标为 {} 和 {} 的两次复制没有先后顺序", first, second));
    finding.help = {"put copies that depend on one another in separate calls.", "把相互依赖的复制分到不同的调用里。"};
    call.sink.add(std::move(finding));
}

void report_wrong_direction(const CallSite& call, std::string_view given, bool of_destination, Text help) {
    const Text end = of_destination ? Text{"destination", "目标"} : Text{"source", "源"};
    report::Finding finding =
        begin_finding(call, report::Kind::api_error,
                      say("{} is given the direction {}, but its {} is device memory",
                          "{} 指定的方向是 {}，可它的{}是设备内存", call.name, given, end),
                      {"succeeds, but CUDA does not say what it does", "调用会成功，但 CUDA 没有规定它的效果"});
    finding.help = std::move(help);
    call.sink.add(std::move(finding));
}

}  // namespace warpsim::checks::host
