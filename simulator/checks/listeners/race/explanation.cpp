#include "checks/listeners/race/explanation.h"

#include "checks/analysis/extern_names.h"
#include "checks/listeners/race/advice.h"
#include "report/names.h"

namespace warpsim::checks::race {
namespace {

using machine::Launch;
using Apart = Race::Apart;

Text verb(const Race& race, const Party& party) {
    using Kind = machine::AccessKind;
    if (party.role == Role::copy) {
        return race.is_shared() ? Text{"copies asynchronously into", "异步复制到"}
                                : Text{"copies asynchronously from", "异步复制"};
    }
    return checks::verb(party.role == Role::atomic ? Kind::atomic : writes(party.role) ? Kind::store : Kind::load);
}

Text message(const Race& race) {
    const Text memory = memory_name(*race.region);
    if (race.has_pending_copy()) {
        if (!race.is_shared()) {
            return say("a thread writes {} that an asynchronous copy may still be reading",
                       "线程写入{}时，异步复制可能还在读取同一位置", memory);
        }
        if (race.first.role == Role::copy) {
            return {"two asynchronous copies to the same shared memory are under way at once",
                    "两次异步复制同时写向共享内存的同一位置"};
        }
        return say("a thread {} shared memory that an asynchronous copy may not have filled yet",
                   "线程{}共享内存时，写向同一位置的异步复制可能还没有完成", verb(race, race.first));
    }
    switch (race.cause) {
        case Cause::spin:
            return say("a loop waits for another thread to change {}, but reads it as a plain variable",
                       "循环在等别的线程修改{}，却把它当作普通变量来读", memory);
        case Cause::read_only_cache:
            return say("a kernel writes {} that it also reads through the read-only cache",
                       "核函数通过只读缓存读取{}，却又写入同一位置", memory);
        case Cause::texture_cache:
            return say("a kernel reads through a texture {} that it has itself written",
                       "核函数通过纹理读取的{}，正是它自己写过的位置", memory);
        case Cause::repeated_work:
            if (race.second.place.relaxes) {
                return say("one thread reads {} while another lowers or raises it to a new minimum or maximum",
                           "一个线程读取{}时，另一个线程正把同一位置更新为新的最小值或最大值", memory);
            }
            return say("one thread tests {} while another writes it, but all the writers agree",
                       "一个线程检查{}时，另一个线程在写同一位置，不过各线程写入的结果一致", memory);
        default: break;
    }
    if (race.is_scope_mismatch()) {
        return say("threads of different blocks meet in {} through an atomic whose scope is one block",
                   "不同线程块的线程访问{}的同一位置，所用原子操作的作用域却只是一个线程块", memory);
    }
    const Text gap = race.apart() == Apart::blocks
                         ? Text{"with nothing to order their blocks", "两个线程块之间没有任何同步"}
                         : Text{"with no barrier between them", "两者之间没有屏障"};
    if (writes(race.first.role))
        return say("two threads write the same {}, {}", "两个线程写入{}的同一位置，{}", memory, gap);
    return say("one thread reads {} that another writes, {}", "一个线程读取{}，另一个线程写入同一位置，{}", memory,
               gap);
}

void add_notes(report::Finding& finding, const Race& race) {
    const auto note = [&](const char* en, const char* zh) { finding.notes.push_back({en, zh}); };
    if (race.first.role == Role::copy || race.second.role == Role::copy) {
        note(
            "An asynchronous copy may take place at any moment from its start until the wait for it. No barrier waits "
            "for it.",
            "从发起到等待结束，异步复制可能在任何时刻发生；屏障并不会等它。");
    }
    switch (race.cause) {
        case Cause::spin:
            return race.first.place.purpose->emptied_loop.empty()
                       ? note(
                             "A plain variable may be kept in a register or a cache, so the loop may never see it "
                             "change.",
                             "普通变量可能留在寄存器或缓存里，循环也许永远看不到它的变化。")
                       : note(
                             "The compiler has moved the read out of the loop: it is made once, and if the value is "
                             "not yet there, the loop never ends.",
                             "编译器已经把读取移到了循环外：只读一次，如果那时值还没到，循环就永远不会结束。");
        case Cause::read_only_cache:
        case Cause::texture_cache:
            return note("That cache does not notice the kernel's own writes, whatever barrier or fence lies between.",
                        "这个缓存察觉不到核函数自己的写入，中间有屏障或内存栅栏也一样。");
        case Cause::volatile_data:
            note("volatile makes each access reach memory, but makes no thread wait for another.",
                 "volatile 只保证每次访问都真正读写内存，并不会让一个线程等待另一个线程。");
            [[fallthrough]];
        case Cause::unordered:
            if (race.apart() != Apart::lanes) return;
            return note("The two are lanes of one warp, but since Volta those need not run in step.",
                        "这两个线程属于同一线程束，但从 Volta 架构起，同一线程束的通道不一定齐步前进。");
        default: return;
    }
}

void add_alias_note(report::Finding& finding, const Launch& launch, const Race& race) {
    const machine::Site *first = race.first.place.site, *second = race.second.place.site;
    if (!race.is_shared() || race.region->base != launch.kernel->dynamic_shared_offset || first == nullptr ||
        second == nullptr)
        return;
    const std::set<std::string> names = names_on_lines(*launch.kernel, *first, *second);
    if (names.size() < 2) return;
    finding.notes.push_back(say(
        "{} and {} are the same memory: every extern __shared__ array starts at the block's first dynamic byte. If "
        "they "
        "are meant to be apart, make one a pointer to just past the end of the other.",
        "{} 和 {} 是同一块内存：所有 extern __shared__ "
        "数组都从动态共享内存的第一个字节开始。如果想把它们当成两个数组，就把其中一个改成指针，指向另一个的末尾之后。",
        report::readable_name(*names.begin()), report::readable_name(*names.rbegin())));
}

}  // namespace

report::Finding explain(const Launch& launch, const Race& race, std::uint64_t threads, const Race* spin,
                        Catalog& catalog) {
    report::Finding finding{.kind = report::Kind::race,
                            .severity = race.is_warning() ? report::Severity::warning : report::Severity::error,
                            .message = message(race),
                            .context = kernel_and_block(launch, race.first.id.block),
                            .count = threads};
    const auto add_party = [&](const Party& party, const Text& object) {
        const Text who =
            race.apart() == Apart::blocks ? thread_and_block(launch, party.id) : thread_name(launch, party.id.thread);
        const Text label = say("{} {} {}", "{}{}{}", who, verb(race, party), object);
        finding.locations.push_back(at(party.place.site, launch, label));
    };
    const Text bytes = say("{}, {}", "{}的{}", region_name(*race.region),
                           byte_range(static_cast<std::int64_t>(race.offset), race.bytes));
    // The report prints lines in the order of the file, so the earlier one names the bytes.
    const Text same = race.bytes == 1 ? Text{"it", "同一位置"} : Text{"them", "同一位置"};
    const bool first_on_top = race.first.line() <= race.second.line();
    add_party(race.first, first_on_top ? bytes : same);
    add_party(race.second, first_on_top ? same : bytes);
    if (race.pending.wait != nullptr && race.pending.wait->in_reader_code) {
        finding.locations.push_back(
            at(*race.pending.wait, {"this wait does not cover the copy", "这次等待没有包括那次复制"}));
    }
    add_allocation(finding, *race.region);

    add_notes(finding, race);
    add_alias_note(finding, launch, race);
    Advice advice = advise(launch, race, spin, catalog);
    if (!advice.note.en.empty()) finding.notes.push_back(std::move(advice.note));
    finding.help = std::move(advice.help);
    return finding;
}

report::Finding explain_incomplete_check(const Launch& launch) {
    report::Finding finding{.kind = report::Kind::race,
                            .severity = report::Severity::warning,
                            .message = say("kernel {} synchronizes too often to be checked for races to the end",
                                           "核函数 {} 的同步次数太多，数据竞争的检查没能做完", kernel_name(launch)),
                            .help = {"this need not be a fault. To have all of it checked, run it on a smaller input.",
                                     "程序本身未必有错。要完整地检查，请换一个小一些的输入。"},
                            .counts_threads = false};
    add_launch(finding, launch);
    return finding;
}

}  // namespace warpsim::checks::race
