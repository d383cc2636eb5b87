#include "checks/listeners/race/advice.h"

#include "checks/analysis/guards.h"
#include "checks/analysis/inlined_function.h"
#include "checks/analysis/sync_layout.h"

namespace warpsim::checks::race {
namespace {

using machine::Site;
using Apart = Race::Apart;

Text wait_help(const Race& race) {
    const std::uint32_t line = race.first.line().second;
    const Text when = race.first.id == race.second.id ? say("before line {}", "在第 {} 行之前", line)
                      : race.pending.has_barrier
                          ? say("before the barrier that precedes line {}", "在第 {} 行前面的屏障之前", line)
                          : say("before line {}, with a __syncthreads() after the wait",
                                "在第 {} 行之前（等待之后还要加上 __syncthreads()）", line);
    switch (race.cause) {
        case Cause::copy_not_committed:
            return {
                "a wait covers only the copies that were committed before it. Call __pipeline_commit() "
                "(cp.async.commit_group) between the copy and the wait.",
                "等待只包括在它之前已经提交的复制。请在复制和等待之间调用 "
                "__pipeline_commit()（cp.async.commit_group）。"};
        case Cause::wait_too_shallow:
            return say(
                "the wait leaves the newest groups of copies under way, and this copy's is one of them. Here it "
                "may leave at most {0}: __pipeline_wait_prior({0}), or cp.async.wait_group {0}. A pipeline's "
                "consumer_wait() covers only its oldest stage.",
                "这次等待允许最新的几组复制继续进行，而这次复制正在其中。此处最多只能留下 {0} 组："
                "__pipeline_wait_prior({0})，即 cp.async.wait_group {0}。pipeline 的 consumer_wait() "
                "只等最早的那一级。",
                race.pending.newer_groups);
        case Cause::wait_by_another_thread:
            return say("a wait covers only the calling thread's own copies. Every thread that copies must wait {}.",
                       "等待只包括调用它的线程自己发起的复制。每个发起复制的线程都必须{}等待。", when);
        case Cause::mbarrier_not_waited_for:
            return say(
                "the copy reports to an mbarrier or a pipeline. Before line {}, wait for that phase to end: "
                "arrive_and_wait() or wait() on the barrier, or consumer_wait() on the pipeline.",
                "这次复制通过 mbarrier 或 pipeline 报告完成。请在第 {} 行之前等到相应的阶段结束：对屏障调用 "
                "arrive_and_wait() 或 wait()，对 pipeline 调用 consumer_wait()。",
                line);
        case Cause::wait_for_another_stage:
            return say(
                "a wait covers only one stage: for a pipeline the oldest that is not yet released, for a barrier its "
                "current phase. Line {} uses a later one. Check which buffer it names, or finish with the earlier "
                "stage "
                "and wait again.",
                "一次等待只包括一级：对 pipeline 是尚未释放的最早一级，对屏障是它的当前阶段。第 {} "
                "行用的却是后面的一级。请检查它用的是哪个缓冲区，或者用完前一级之后再等一次。",
                line);
        default: break;
    }
    if (race.pending.uses_mbarriers && !race.pending.is_committed) {
        return say(
            "nothing waits for the copy. Tie it to the mbarrier with cp.async.mbarrier.arrive (producer_commit() "
            "for a pipeline), and wait for that before line {}.",
            "没有谁在等这次复制。用 cp.async.mbarrier.arrive（pipeline 则用 producer_commit()）把它交给 "
            "mbarrier，并在第 {} 行之前等待。",
            line);
    }
    const Text calls =
        race.pending.is_committed
            ? Text{"__pipeline_wait_prior(0) (cp.async.wait_group 0; consumer_wait() for a pipeline, cg::wait for a group)",
                   "__pipeline_wait_prior(0)（即 cp.async.wait_group 0；pipeline 用 consumer_wait()，协作组用 cg::wait）"}
            : Text{"__pipeline_commit() and __pipeline_wait_prior(0) (cp.async.wait_all)",
                   "__pipeline_commit() 和 __pipeline_wait_prior(0)（即 cp.async.wait_all）"};
    return say("the thread that starts the copy must wait for it. Call {0} {1}.",
               "发起复制的线程必须等它完成。请{1}调用 {0}。", calls, when);
}

Text repeated_work_help(const Race& race) {
    if (race.second.place.relaxes) {
        return {
            "this is harmless if a thread that sees the old value only repeats work or leaves it to a later round, as "
            "in finding shortest paths. If it matters which value it sees, read from a copy made before the launch.",
            "如果读到旧值的线程只是多做一遍，或者把工作留给下一轮（如求最短路径），就没有危害。如果读到哪个值会影响结果"
            "，"
            "就改读启动之前做好的副本。"};
    }
    return say(
        "this is harmless if a thread that sees the old value only repeats work, as in a breadth-first search. If it "
        "matters which value it sees, {}write to a second array.",
        "如果读到旧值的线程只是重复做一遍同样的事（如广度优先搜索），就没有危害。如果读到哪个值会影响结果，就{}"
        "写到另一个数组里。",
        race.second.role == Role::atomic
            ? Text{}
            : Text{"claim the element with atomicCAS, or ", "用 atomicCAS 认领元素，或者"});
}

/// For a race that only lacks order.
class Adviser {
public:
    Adviser(const machine::Launch& launch, const Race& race, Catalog& catalog)
        : launch_(launch), race_(race), top_(race.first.place.site), bottom_(race.second.place.site) {
        if (race.second.line() < race.first.line()) std::swap(top_, bottom_);
        if (top_ == nullptr || top_->function != bottom_->function) return;
        code_ = &catalog.code(*top_);
        layout_.emplace(*code_);
    }

    Advice advise() const {
        if (const std::optional<Text> help = for_early_release()) return {*help};
        if (const std::optional<Text> help = for_handoff()) return {*help};
        if (const std::optional<Text> help = for_update()) return {*help};
        const Text help = race_.apart() == Apart::blocks ? across_blocks() : within_block();
        if (!may_propagate()) return {help, note()};
        return {say("{} If the kernel is repeated until nothing changes, as in label propagation, it is enough to "
                    "store with atomicMin or atomicMax; a single step needs a second array for its results.",
                    "{}如果核函数会反复运行到不再有变化为止（如标签传播），改用 atomicMin 或 atomicMax "
                    "写入即可；如果只算一步，结果就要写到另一个数组里。",
                    help),
                note()};
    }

private:
    bool is_one_line() const { return race_.first.line() == race_.second.line(); }

    Text note() const {
        if (race_.apart() == Apart::lanes || !launch_.kernel->has_strong_accesses) return {};
        if (!layout_) {
            return {
                "A lock or a flag protects other data only if it is set with memory_order_release and read with "
                "memory_order_acquire, or if __threadfence() comes between the data and its release.",
                "要用锁或标志位保护其他数据，必须用 memory_order_release 写它、用 memory_order_acquire 读它，"
                "或者在访问数据之后、释放锁或设置标志位之前调用 __threadfence()。"};
        }
        if (launch_.cooperative || !layout_->has(SyncLayout::kBlockFence | SyncLayout::kDeviceFence) ||
            layout_->has(SyncLayout::kMbarrier)) {
            return {};
        }
        return {
            "A fence makes no thread wait. It orders data only for a thread that then waits for a volatile or atomic "
            "flag.",
            "内存栅栏不会让任何线程等待。只有另一个线程随后等到了 volatile 或原子的标志位，它才能保证数据的先后。"};
    }

    std::optional<Text> for_early_release() const {
        if (!layout_ || race_.second.role != Role::copy || writes(race_.first.role)) return std::nullopt;
        const std::uint32_t arrival = layout_->release_before(*race_.first.place.site, *race_.second.place.site);
        if (arrival == 0) return std::nullopt;
        return say(
            "line {} hands the buffer back, so the next copy may start before line {} has read it. Call "
            "consumer_release(), or arrive at the barrier, only after the last read.",
            "第 {} 行已经交还了缓冲区，所以第 {} 行还没读完，下一次复制就可能开始。要等最后一次读取之后，再调用 "
            "consumer_release() 或到达屏障。",
            arrival, race_.first.line().second);
    }

    /// The program has a flag or a lock, and a piece of that is missing.
    std::optional<Text> for_handoff() const {
        if (!layout_ || (launch_.cooperative && race_.apart() == Apart::blocks)) return std::nullopt;
        const Site *from = race_.second.place.site, *to = race_.first.place.site;
        const bool waits = race_.apart() != Apart::blocks;
        std::optional<Handoff> handoff = layout_->handoff(*from, *to, waits);
        if (!handoff) {
            std::swap(from, to);
            handoff = layout_->handoff(*from, *to, waits);
        }
        if (!handoff) return for_missing_wait();
        if (handoff->is_mbarrier) {
            return Text{
                "no mbarrier separates these two. A thread must arrive only after its last access (consumer_release() "
                "is a pipeline's arrival), and the other "
                "must wait for that very phase, whose count must include every thread that takes part.",
                "没有哪个 mbarrier 隔开这两次访问。一个线程要在最后一次访问之后才到达（对 pipeline 来说就是调用 "
                "consumer_release()），另一个线程要等的正是这个阶段，"
                "而且计数必须包括所有参与的线程。"};
        }
        if (handoff->has_memory_order && from->module->debug) {  // where the code of every order is there to be seen
            return Text{
                "check that both threads use the same flag, written with memory_order_release after the one access, "
                "and read with memory_order_acquire before the other.",
                "检查两个线程用的是不是同一个标志位：前一次访问之后用 memory_order_release 写它，后一次访问之前用 "
                "memory_order_acquire 读它。"};
        }
        if (handoff->fence == Handoff::Fence::none) {
            const Text signal =
                handoff->signal_line != 0 ? say(" on line {}", "第 {} 行", handoff->signal_line) : Text{};
            return say(
                "a fence is missing: another thread may see the flag or the lock change before the data does. Put "
                "__threadfence() after line {} and before the write{} that signals{}.",
                "缺少内存栅栏：别的线程可能先看到标志位或锁的变化，后看到数据。请在第 {} 行之后、{}发出信号之前调用 "
                "__threadfence(){}。",
                from->line, signal,
                handoff->has_memory_order
                    ? Text{"; or write the flag with memory_order_release, and read it with memory_order_acquire",
                           "；或者用 memory_order_release 写标志位，用 memory_order_acquire 读它"}
                    : Text{});
        }
        if (handoff->fence == Handoff::Fence::block && race_.apart() == Apart::blocks) {
            return Text{
                "the fence before the signal reaches only its own block. Use __threadfence(), or an atomic whose "
                "scope is the device.",
                "信号之前的内存栅栏只对本线程块有效。请改用 __threadfence()，或者作用域为整个设备的原子操作。"};
        }
        if (handoff->is_by_few && !handoff->has_barrier && launch_.block.count() > 1) {
            return say(
                "a barrier is missing: one thread signals for its whole block, but a fence makes it wait for none of "
                "the others. All must first meet at a __syncthreads(), after line {} and before the branch that "
                "signals.",
                "缺少屏障：一个线程代表整个线程块发信号，而内存栅栏并不会让它等其他线程。所有线程要先在 "
                "__syncthreads() "
                "处会合，位置在第 {} 行之后、发信号的分支之前。",
                from->line);
        }
        return say(
            "the fence is in place, but the flag or lock does not cover both accesses. The two threads must use the "
            "same one, and the second must wait until the first has signalled.{}",
            "内存栅栏已经有了，但标志位或锁没有同时管住这两次访问。两个线程必须用同一个，而且后一个要等到前一个发出信号"
            "。{}",
            handoff->has_barrier || launch_.block.count() == 1
                ? Text{}
                : Text{" If one thread signals for its whole block, all must first meet at a __syncthreads(), "
                       "outside any branch.",
                       "如果由一个线程代表整个线程块发信号，所有线程要先在分支之外的 __syncthreads() 处会合。"});
    }

    std::optional<Text> for_missing_wait() const {
        const std::uint32_t line = layout_->unanswered_signal(*race_.second.place.site);
        if (line == 0) return std::nullopt;
        return say(
            "line {} raises a flag, but the compiled kernel never waits for it. The compiler may remove a loop that "
            "waits on a plain variable: read and write the flag through a volatile pointer, or as a cuda::atomic.",
            "第 {} 行设置了标志位，编译出的核函数却从不等它。等待普通变量的循环可能被编译器整个删掉：请通过 volatile "
            "指针或 cuda::atomic 读写标志位。",
            line);
    }

    /// The two threads are after the same element, so no barrier would help.
    std::optional<Text> for_update() const {
        const LoadPurpose& purpose = *race_.first.place.purpose;
        const bool is_atomic = race_.second.role == Role::atomic;
        if (race_.second.is_on(purpose.acts_at)) {
            if (is_atomic) {
                return Text{
                    "another thread may come between the test and the atomic operation. Let the value that the "
                    "atomic returns decide.",
                    "检查和原子操作之间，别的线程可能插进来。请根据原子操作的返回值来做判断。"};
            }
            return say(
                "testing and then writing are separate steps, so several threads may pass the test. Do both in "
                "one atomic operation, such as atomicCAS or atomicMax, and go by the value that it returns.{}",
                "先检查、再写入是分开的两步，可能有多个线程同时通过检查。请用 atomicCAS、atomicMax "
                "这样的原子操作一步完成，并根据它的返回值来做判断。{}",
                purpose.decides_a_tally ? Text{" If the count only has to say whether anything changed, set a flag "
                                               "instead: `*changed = 1`.",
                                               "如果计数只是用来表示有没有变化，改成设置标志位即可：`*changed = 1`。"}
                                        : Text{});
        }
        if (race_.second.is_on(purpose.rewrites_at) && !is_atomic) {
            return Text{
                "reading, changing and writing back are separate steps, so updates get lost. Use an atomic "
                "operation such as atomicAdd.",
                "读取、修改、写回是分开的三步，有些更新会因此丢失。请改用 atomicAdd 这样的原子操作。"};
        }
        if (is_one_line() && writes(race_.first.role) && race_.first.role == race_.second.role &&
            !race_.first.place.in_library) {
            return Text{"give each thread an element of its own, or let just one thread write.",
                        "让每个线程写各自的元素，或者只让一个线程来写。"};
        }
        if (is_atomic && !writes(race_.first.role) && is_read_before_own_atomic()) {
            return Text{
                "other threads may change it between the read and the atomic operation. Use the old value that "
                "the atomic returns, in place of the read.",
                "读取和原子操作之间，别的线程可能改动它。请去掉这次读取，改用原子操作返回的旧值。"};
        }
        return std::nullopt;
    }

    bool is_read_before_own_atomic() const {
        if (!layout_ || layout_->lies_between(*top_, *bottom_, SyncLayout::kBlockBarrier)) return false;
        const ptx::Instruction *read = race_.first.place.site->instruction,
                               *atomic = race_.second.place.site->instruction;
        const ptx::Operand* address = ptx::address_operand(*read);
        const std::optional<Write> write = code_->write_of(*atomic);
        return read < atomic && address != nullptr && write && code_->same_address(*address, *write->address);
    }

    bool is_plain_read_and_write() const {
        return code_ != nullptr && !writes(race_.first.role) && race_.second.role == Role::write;
    }

    /// Whether a read races with `if (lowest < label[v]) label[v] = lowest`.
    bool may_propagate() const {
        if (!is_plain_read_and_write()) return false;
        return std::ranges::any_of(code_->writes(), [&](const auto& each) {
            const auto& [store, write] = each;
            const auto is_new_and_old = [&](const ptx::Operand& a, const ptx::Operand& b) {
                const ptx::Instruction* load = code_->only_definition(*code_->split(b).base);
                return code_->same_value(a, *write.value) && load != nullptr &&
                       code_->loads_from(*load, *write.address);
            };
            const auto ranks_them = [&](const Condition& condition) {
                const std::vector<ptx::Operand>& sides = condition.comparison->operands;
                return ptx::effects_of(*condition.comparison).dependence != ptx::Dependence::compare &&
                       (is_new_and_old(sides[1], sides[2]) || is_new_and_old(sides[2], sides[1]));
            };
            return is_on_line_of(race_.second, *store) &&
                   std::ranges::any_of(conditions_of(code_->function, code_->values, *store), ranks_them);
        });
    }

    bool is_on_line_of(const Party& party, const ptx::Instruction& instruction) const {
        return std::ranges::count(code_->lines_of(instruction), party.line()) != 0;
    }

    /// Whether the one line tests a single variable that the other sets.
    bool tests_a_flag() const {
        if (!is_plain_read_and_write()) return false;
        return std::ranges::any_of(code_->writes(), [&](const auto& each) {
            const ptx::Operand& flag = *each.second.address;
            return is_on_line_of(race_.second, *each.first) && !code_->varies(flag, true) &&
                   std::ranges::any_of(code_->function.instructions, [&](const ptx::Instruction& load) {
                       return code_->loads_from(load, flag) && is_on_line_of(race_.first, load) && steers(*code_, load);
                   });
        });
    }

    Text across_blocks() const {
        if (launch_.cooperative && top_ != nullptr) {
            return is_one_line()
                       ? Text{"read into a variable, call grid.sync() in every thread, and only then write.",
                              "先读到变量里，让所有线程都调用 grid.sync()，然后再写。"}
                       : say("__syncthreads() does not reach across blocks. Every thread must call grid.sync() "
                             "between lines {0} and {1}, and in a loop again after line {1}.",
                             "__syncthreads() 管不到别的线程块。所有线程都要在第 {0} 行和第 {1} 行之间调用 "
                             "grid.sync()；如果是在循环里，第 {1} 行之后还要再调用一次。",
                             top_->line, bottom_->line);
        }
        const bool has_atomic = race_.first.role == Role::atomic || race_.second.role == Role::atomic;
        if (tests_a_flag()) {
            return {
                "__syncthreads() does not reach across blocks. The value is settled only when the kernel has ended: "
                "test it in a second launch.",
                "__syncthreads() 管不到别的线程块。核函数结束之后这个值才确定，请再启动一个核函数来检查它。"};
        }
        const Text remedy = !has_atomic && !writes(race_.first.role)
                                ? Text{"Write the results to a second array, or split the kernel in two.",
                                       "把结果写到另一个数组里，或者把核函数拆成两个。"}
                            : !has_atomic ? Text{"Give each element to one thread, or split the kernel in two.",
                                                 "让每个元素只归一个线程写，或者把核函数拆成两个。"}
                            : writes(race_.first.role)
                                ? Text{"Set the starting value before the launch, with cudaMemset or another kernel.",
                                       "请在启动之前用 cudaMemset 或另一个核函数设好初值。"}
                                : Text{"The total is complete only when the kernel has ended: read it in the next one.",
                                       "核函数结束之后结果才完整，请到下一个核函数里再读。"};
        return say("__syncthreads() does not reach across blocks. {}", "__syncthreads() 管不到别的线程块。{}", remedy);
    }

    Text within_block() const {
        const bool in_warp = race_.apart() == Apart::lanes;
        const char* barrier = in_warp ? "__syncwarp()" : "__syncthreads()";
        if (race_.first.place.in_library && race_.second.place.in_library) {
            return say("put {} before a collective's temporary storage is used again.",
                       "再次使用集体操作的临时存储之前，先调用 {}。", barrier);
        }
        Text where = place_for(barrier);
        if (top_ == nullptr || (in_warp && race_.whole_warp)) return where;
        const SyncLayout::Divergence own =
            layout_ ? layout_->divergence(*top_->instruction, *bottom_->instruction) : SyncLayout::Divergence{};
        if (own.around_both != nullptr) {
            return say(
                "{} These lines lie in a branch or loop that some threads may skip, and {} must not: end that "
                "before the barrier, and test the condition again after it.",
                "{}这些行位于有些线程可能跳过的分支或循环里，而 {} "
                "不能放在里面：在屏障之前结束它，屏障之后再判断一次条件。",
                where, barrier);
        }
        if (const std::uint32_t line = branch_across_calls(); line != 0) {
            return say(
                "{} But the test on line {} may keep some threads from these lines, and every thread must reach {}: "
                "let all of them make the call, and put the test around each access instead.",
                "{}不过第 {} 行的判断可能让有些线程到不了这些行，而每个线程都必须到达 "
                "{}：让所有线程都调用这个函数，把判断分别加在两次访问上。",
                where, line, barrier);
        }
        if (!own.either && layout_ && top_->function == launch_.kernel->function) return where;
        return say("{} It belongs outside {}, where every thread reaches it.", "{}它要放在{}之外，让每个线程都能到达。",
                   where, own.either ? Text{"the branch", "分支"} : Text{"any branch", "所有分支"});
    }

    /// For lines in a function that is not inlined: the line of a divergent branch around both, which may be in a
    /// caller or test an argument. 0 if there is none.
    std::uint32_t branch_across_calls() const {
        const machine::Kernel& kernel = *launch_.kernel;
        if (top_->function == kernel.function && bottom_->function == kernel.function) return 0;
        const InlinedFunction whole(*kernel.module, *kernel.function);
        const FunctionCode code(*kernel.module, whole.function);
        const SyncLayout layout(code);
        for (const ptx::Instruction* a : whole.copies_of(*top_->instruction)) {
            for (const ptx::Instruction* b : whole.copies_of(*bottom_->instruction)) {
                if (const ptx::Instruction* branch = layout.divergence(*a, *b).around_both)
                    return code.lines_of(*branch).front().second;
            }
        }
        return 0;
    }

    Text place_for(const char* barrier) const {
        if (top_ == nullptr || top_->file != bottom_->file) {
            return say("put {} between the two accesses.", "在两次访问之间加上 {}。", barrier);
        }
        if (is_one_line() && tests_a_flag()) {
            return say("put {} between setting the flag and testing it.", "在设置标志位和检查它之间加上 {}。", barrier);
        }
        if (is_one_line()) {
            return say(
                "put {} between one step and the next. If a step overwrites what its other threads read, read "
                "into a variable, synchronize, and only then write.",
                "在相邻两步之间加上 {}。如果一步写入的正是同一步里其他线程要读的位置，就先读到变量里，同步之后再写。",
                barrier);
        }
        const unsigned barriers =
            SyncLayout::kBlockBarrier | (race_.apart() == Apart::lanes ? SyncLayout::kWarpBarrier : 0);
        const auto lies_between = [&](unsigned deeds) {
            return layout_ && layout_->lies_between(*top_, *bottom_, deeds);
        };
        const bool copy_is_first = (top_ == race_.first.place.site ? race_.first : race_.second).role == Role::copy;
        const bool has_open_way = layout_ && layout_->leads_past(*top_, *bottom_, barriers);
        if (layout_ && !has_open_way && layout_->leads_past(*bottom_, *top_, barriers)) {
            return say(
                "the barrier between lines {1} and {2} does not separate these two. In a loop, put another {0} "
                "after line {2}, so that no thread starts the next round early.",
                "第 {1} 行和第 {2} 行之间的屏障没有隔开这两次访问。如果是在循环里，就在第 {2} 行之后再加一个 "
                "{0}，免得有线程提前进入下一轮。",
                barrier, top_->line, bottom_->line);
        }
        if (copy_is_first && lies_between(SyncLayout::kCopyWait)) {
            return say(
                "a wait covers only the calling thread's own copies. {} belongs after the wait, and before line {}.",
                "等待只包括调用它的线程自己发起的复制。{} 应该放在等待之后、第 {} 行之前。", barrier, bottom_->line);
        }
        if (lies_between(barriers)) {
            return say(
                "the barrier between lines {} and {} does not join these two threads. Both must reach it, and its "
                "mask or thread count must include both.",
                "第 {} 行和第 {} "
                "行之间的屏障没有把这两个线程都包括进去。两者都必须到达它，它的掩码或线程数也必须涵盖两者。",
                top_->line, bottom_->line);
        }
        if (lies_between(SyncLayout::kWarpBarrier)) {
            return say("__syncwarp() joins only the lanes of one warp. Put __syncthreads() between lines {} and {}.",
                       "__syncwarp() 只同步同一线程束里的线程。请在第 {} 行和第 {} 行之间加上 __syncthreads()。",
                       top_->line, bottom_->line);
        }
        return say("put {} between lines {} and {}.", "在第 {1} 行和第 {2} 行之间加上 {0}。", barrier, top_->line,
                   bottom_->line);
    }

    const machine::Launch& launch_;
    const Race& race_;
    const Site *top_, *bottom_;  ///< the two, by line; one that is not the reader's is null, and on top
    // If both lie in one function.
    const FunctionCode* code_ = nullptr;
    std::optional<SyncLayout> layout_;
};

}  // namespace

Advice advise(const machine::Launch& launch, const Race& race, const Race* spin, Catalog& catalog) {
    if (race.has_pending_copy()) return {wait_help(race)};
    switch (race.cause) {
        case Cause::spin:
            if (race.second.is_on(race.first.place.purpose->acts_at)) {
                return {
                    {"a lock needs more than volatile, since several threads may find it free. Take it with `while "
                     "(atomicCAS(lock, 0, 1) != 0);`, and release it with __threadfence() and atomicExch.",
                     "锁光靠 volatile 还不够，因为可能有多个线程同时发现它空着。请用 `while (atomicCAS(lock, 0, 1) != "
                     "0);` 加锁，用 __threadfence() 和 atomicExch 解锁。"}};
            }
            return {say(
                "read the flag through a volatile pointer, or as a cuda::atomic, so that each round reads it afresh.{}",
                "通过 volatile 指针或 cuda::atomic 读取标志位，让每一轮都重新读它。{}",
                is_plain(race.second.role) ? Text{" Write it in the same way.", "写它的时候也一样。"} : Text{})};
        case Cause::read_only_cache:
            return {
                {"__ldg and const __restrict__ promise that nothing writes the data while the kernel runs. Read it "
                 "through a plain pointer, or write to another array.",
                 "__ldg 和 const __restrict__ "
                 "等于承诺核函数运行期间没有谁会写这些数据。请改用普通指针读取，或者写到另一个数组里。"}};
        case Cause::texture_cache:
            return {{"write to another array, and read that through a texture only in a later kernel.",
                     "请写到另一个数组里，等到后面的核函数再通过纹理读它。"}};
        case Cause::repeated_work: return {repeated_work_help(race)};
        default: break;
    }
    if (race.is_scope_mismatch()) {
        return {{"use an atomic whose scope is the device, such as atomicAdd in place of atomicAdd_block.",
                 "改用作用域为整个设备的原子操作，例如把 atomicAdd_block 换成 atomicAdd。"}};
    }
    if (spin != nullptr) {
        return {
            say("the wait on line {} orders nothing while its flag is a plain variable. Make that volatile or atomic "
                "first, and see whether this race remains.",
                "只要标志位还是普通变量，第 {} 行的等待就保证不了先后。先把它改成 volatile "
                "或原子变量，再看这处竞争是否还在。",
                spin->first.line().second)};
    }
    return Adviser(launch, race, catalog).advise();
}

}  // namespace warpsim::checks::race
