// The words of warp-mask.
#include <bit>

#include "checks/common/wording.h"
#include "checks/listeners/access/misuse.h"

namespace warpsim::checks {
namespace {

using machine::kWarpSize;
using machine::Mask;
using machine::Misuse;
using What = Misuse::What;

/// "lanes 0..7, 16", "no lane"
Text lane_list(Mask lanes) {
    if (lanes == 0) return {"no lane", "0 个 lane"};
    std::string list;
    for (Mask rest = lanes; rest != 0;) {
        const int first = machine::first_lane(rest), last = first + std::countr_one(rest >> first) - 1;
        list += list.empty() ? "" : ", ";
        list += first == last ? fmt::format("{}", first) : fmt::format("{}..{}", first, last);
        rest &= ~(machine::kAllLanes >> (kWarpSize - 1 - last));
    }
    return say(std::has_single_bit(lanes) ? "lane {}" : "lanes {}", "lane {}", list);
}

struct Words {
    Text message, label, note, help;
};

Words missing_lanes(const machine::Launch& launch, const Misuse& misuse, const std::string& operation) {
    Words words{.message = say("{} needs all 32 lanes of a warp, and some are missing",
                               "{} 需要线程束的全部 32 个 lane，但有些没有到场", operation),
                .label = say("warp {} comes here with only {}", "第 {} 个线程束只有 {} 来到这里", misuse.warp,
                             lane_list(misuse.lanes))};
    const std::uint64_t threads = launch.block.count();
    if (threads - std::uint64_t{misuse.warp} * kWarpSize == static_cast<std::uint64_t>(std::popcount(misuse.lanes))) {
        words.note = say("The block's size is {}, so its last warp is not whole.",
                         "线程块的大小是 {}，所以最后一个线程束不完整。", threads);
        words.help = {"give the block a multiple of 32 threads: each tile takes a whole warp.",
                      "让线程块的线程数是 32 的倍数：每个分块都要由一整个线程束来处理。"};
    } else {
        words.note = {"The other lanes have returned, or have taken another branch.",
                      "其余的 lane 已经返回，或者走了别的分支。"};
        words.help = {
            "make the conditions on the way here the same for a whole warp: test the warp's tile, not the thread's "
            "own index.",
            "通往这里的条件必须在整个线程束里一致：要判断的是线程束负责的分块，而不是线程自己的下标。"};
    }
    return words;
}

Words words_for(const machine::Launch& launch, const Misuse& misuse) {
    const std::string operation = operation_name(*misuse.site);
    const Text who = thread_name(launch, first_thread(misuse.warp, misuse.lanes));
    const int lane = machine::first_lane(misuse.lanes);
    switch (misuse.what) {
        case What::outside_mask:
            return {
                say("a thread calls {} with a mask that leaves it out", "线程调用 {} 时，掩码里没有它自己", operation),
                say("{} is lane {}, and its mask is {:#010x}", "{}是 lane {}，它给出的掩码是 {:#010x}", who, lane,
                    misuse.value),
                say("That mask names {}.", "这个掩码列出的是 {}。", lane_list(misuse.value)),
                {"bit n of the mask stands for lane n, and each caller's own bit must be set. Correct the mask, or "
                 "let only the lanes that it names make the call.",
                 "掩码的第 n 位代表 lane n，调用者自己的那一位必须是 1。请改正掩码，或者只让掩码列出的 lane "
                 "执行这次调用。"}};
        case What::unequal_masks:
            return {say("lanes call {} together, but with different masks", "几个 lane 一起调用 {}，给出的掩码却不同",
                        operation),
                    say("{} gives the mask {:#010x}, which names lane {}", "{}给出掩码 {:#010x}，其中有 lane {}", who,
                        misuse.value, misuse.other_lane),
                    say("Lane {} gives the mask {:#010x}.", "lane {} 给出的掩码是 {:#010x}。", misuse.other_lane,
                        misuse.other_value),
                    {"a mask lists a whole group, and every lane of the group must give the same one. The masks of two "
                     "groups must not overlap.",
                     "掩码列出的是一整组 lane，组里每个 lane 都必须给出相同的掩码；两个组的掩码不能重叠。"}};
        case What::shuffle_width:
            return {say("the width of {} is not 1, 2, 4, 8, 16 or 32", "{} 的宽度不是 1、2、4、8、16 或 32", operation),
                    say("{} gives the width {}", "{}给出的宽度是 {}", who, static_cast<std::int32_t>(misuse.value)),
                    {"The width cuts the warp's 32 lanes into equal groups.",
                     "宽度把线程束的 32 个 lane 分成大小相等的几组。"},
                    {"use one of those widths, and give the lanes that are left over a value that changes nothing.",
                     "请使用这几种宽度之一，多出来的 lane 就给它们一个不影响结果的值。"}};
        case What::unequal_pointers:
            return {say("the lanes of a warp give {} different pointers", "同一线程束的各个 lane 传给 {} 的指针不同",
                        operation),
                    say("{} points {} bytes from where lane {} does", "{0}的指针与 lane {2} 的相差 {1} 字节", who,
                        std::abs(static_cast<std::int64_t>(misuse.value - misuse.other_value)), misuse.other_lane),
                    {"A warp moves one tile, and shares out its elements by itself.",
                     "一个线程束只搬运一个分块，哪个 lane 拿哪些元素由它自己分配。"},
                    {"compute the tile's address from what all the warp's lanes share, such as the thread's number in "
                     "the block divided by 32.",
                     "分块的地址要用整个线程束都相同的量来计算，例如线程在线程块中的编号除以 32。"}};
        case What::unequal_strides:
            return {say("the lanes of a warp give {} different leading dimensions",
                        "同一线程束的各个 lane 传给 {} 的主维度不同", operation),
                    say("{} gives {}", "{}给出的是 {}", who, misuse.value),
                    say("Lane {} gives {}.", "lane {} 给出的是 {}。", misuse.other_lane, misuse.other_value),
                    {"pass the same leading dimension in every lane: the length of the matrix's rows in memory.",
                     "每个 lane 都要传入相同的主维度，也就是矩阵在内存中一行的长度。"}};
        case What::unequal_addresses:
            return {
                {"the lanes of a warp give ldu different addresses", "同一线程束的各个 lane 传给 ldu 的地址不同"},
                say("{} reads another address than lane {}", "{}读取的地址与 lane {} 的不同", who, misuse.other_lane),
                {"ldu promises that the whole warp reads one address.", "ldu 是在保证整个线程束读取同一个地址。"},
                {"use ld, or ld.global.nc for data that the kernel does not write.",
                 "请改用 ld；如果核函数不会写入这些数据，也可以用 ld.global.nc。"}};
        case What::uneven_branch:
            return {{"the lanes of a warp part at a branch that is marked .uni", "线程束在标有 .uni 的分支处发散了"},
                    say("{} takes the branch", "{}跳转了", who),
                    say("Lane {} does not.", "lane {} 没有跳转。", misuse.other_lane),
                    {".uni promises that all lanes go the same way. Write a plain bra.",
                     ".uni 是在保证所有 lane 的走向相同。请改用普通的 bra。"}};
        default: return missing_lanes(launch, misuse, operation);
    }
}

}  // namespace

void explain_warp_misuse(report::Finding& finding, const machine::Launch& launch, const Misuse& misuse) {
    Words words = words_for(launch, misuse);
    finding.kind = report::Kind::warp_mask;
    finding.message = std::move(words.message);
    finding.locations.push_back(at(misuse.reader_site, launch, std::move(words.label)));
    finding.notes.push_back(std::move(words.note));
    finding.help = std::move(words.help);
    if (misuse.what == What::missing_lanes) {
        add_launch(finding, launch);
        finding.count = 1;
        finding.counts_threads = false;
    }
}

}  // namespace warpsim::checks
