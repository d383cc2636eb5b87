// A worker runs one block to its end, then starts the next in the same storage. Only a block that waits, or runs long,
// is parked so that another can become resident: memory follows what the program needs, not the size of the grid.
#include "machine/dispatcher.h"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "machine/block.h"
#include "machine/pace.h"
#include "machine/shuffle.h"
#include "platform/workers.h"

namespace warpsim::machine {
namespace {

using Clock = std::chrono::steady_clock;

// Blocks start in ascending groups of this many, and in shuffled order within a group.
constexpr std::uint64_t kGroup = kMultiprocessors;
constexpr std::uint64_t kLargestBatch = 64;
// After a fault this many more blocks still run, so that a finding can count the threads that do the same.
constexpr std::uint64_t kBlocksAfterFailure = 4096;
// Starting a thread takes longer than many launches do.
constexpr double kSecondsBeforeHelp = 100e-6;
// A worker looks at the clock only between batches, so slower blocks than this go one at a time.
constexpr double kSlowBlockSeconds = 1e-3;
constexpr double kSecondsBetweenReports = 0.25;
// Long blocks that take turns all end together, and until then look endless. So once this part of the timeout has
// passed, the oldest gets all but one turn in kTurnsPerFairOne; every other turn, if it may be waiting in disguise.
constexpr double kFairPart = 1.0 / 64;
constexpr std::uint64_t kTurnsPerFairOne = 8;

std::uint64_t workers_wanted(const Grid& grid) {
    if (grid.prints_in_time_order) return 1;
    return std::clamp<std::uint64_t>(grid.machine.settings.threads, 1, grid.launch.grid.count());
}

class Dispatcher {
public:
    explicit Dispatcher(Grid& grid)
        : grid_(grid),
          settings_(grid.machine.settings),
          total_(grid.launch.grid.count()),
          capacity_(grid.launch.cooperative ? total_ : std::max<std::uint64_t>(grid.launch.resident_blocks, kGroup)),
          helpers_(workers_wanted(grid) > 1 ? platform::make_helpers() : nullptr),
          workers_(helpers_ ? workers_wanted(grid) : 1),
          pace_(settings_, total_, workers_) {}

    Progress run() {
        work();
        if (helpers_) helpers_->join_all();
        std::ranges::sort(parked_, {}, [](const Parked& parked) { return parked.block->position(); });
        const bool failed = has_failed();
        if (timed_out_ && parked_.empty() && !failed) {  // between two blocks of an enormous grid
            parked_.push_back({new_block()});
            parked_.back().block->start(next_ - 1, next_ - 1);
        }
        // What is left either ran out of time or waits for something that will never come.
        const Ending ending = timed_out_ ? Ending::timeout : Ending::deadlock;
        for (const Parked& parked : parked_) parked.block->stop(failed ? Ending::finished : ending);
        return pace_.progress(seconds(), longest_);
    }

private:
    struct Parked {
        Block* block = nullptr;
        std::uint64_t stuck_at = 0;  ///< the value of progress_ at which it was seen to be stuck; 0 if it was not
        bool tired = false;
        double seconds = 0;  ///< of the turns in which it computed, and did not wait
    };

    /// Positions that one worker has claimed and not yet started.
    struct Batch {
        std::uint64_t next = 0, end = 0;
        std::uint64_t group = ~std::uint64_t{0};
        std::array<std::uint8_t, kGroup> order{};
    };

    double seconds() const { return std::chrono::duration<double>(Clock::now() - started_).count(); }

    bool has_failed() const { return grid_.first_failure() != ~std::uint64_t{0}; }

    std::uint64_t end_of_work() const {
        return has_failed() ? std::min(total_, grid_.first_failure() + kBlocksAfterFailure) : total_;
    }

    void start_next(Block& block, Batch& batch) const {
        const std::uint64_t position = batch.next++, first = position / kGroup * kGroup;
        if (std::exchange(batch.group, first) != first) {
            fill_shuffled(std::span(batch.order).first(std::min(kGroup, total_ - first)), settings_.seed, first);
        }
        block.start(position, first + batch.order[position - first]);
    }

    Block* new_block() {
        if (spare_.empty()) return blocks_.emplace_back(std::make_unique<Block>(grid_, workers_ > 1)).get();
        Block* block = spare_.back();
        spare_.pop_back();
        return block;
    }

    bool claim(Batch& batch) {
        if (batch.next < batch.end) return true;
        if (next_ >= end_of_work() || running_ + parked_.size() >= capacity_) return false;
        // Blocks that may wait for one another are claimed singly, so that none is held back. Other batches start
        // small, in case blocks are slow, and shrink again towards the end.
        const std::uint64_t share = std::min(next_, total_ - next_) / (4 * workers_);
        batch.next = next_;
        const bool singly = grid_.launch.kernel->may_wait || pace_.mean_seconds() > kSlowBlockSeconds;
        batch.end = next_ += singly ? 1 : std::clamp<std::uint64_t>(share, 1, kLargestBatch);
        return true;
    }

    Parked take(const std::deque<Parked>::iterator& place) {
        if (place == parked_.end()) return {};
        const Parked taken = *place;
        parked_.erase(place);
        return taken;
    }

    Parked unpark() {
        return take(std::ranges::find_if(parked_, [&](const Parked& parked) { return parked.stuck_at != progress_; }));
    }

    Parked unpark_oldest(double now) {
        if (now < kFairPart * settings_.timeout_seconds) return {};
        if (++turns_ % (grid_.launch.kernel->may_wait ? 2 : kTurnsPerFairOne) == 0) return {};
        const auto oldest = std::ranges::min_element(
            parked_, {}, [](const Parked& parked) { return std::pair(!parked.tired, parked.block->position()); });
        return oldest != parked_.end() && oldest->tired ? take(oldest) : Parked{};
    }

    void watch_the_clock(double now) {
        timed_out_ |= pace_.is_out_of_time(now, longest_) && (next_ < end_of_work() || !parked_.empty());
        if (now > kSecondsBeforeHelp && next_ + 1 < total_ + parked_.size()) {
            for (; started_workers_ < workers_; ++started_workers_) helpers_->start([this] { work(); });
        }
        if (now < next_report_) return;
        next_report_ = now + kSecondsBetweenReports;
        const Progress progress = pace_.progress(now, longest_);
        for (Listener* listener : grid_.machine.listeners()) listener->on_progress(grid_.launch, progress);
    }

    /// Runs the block, and after it the rest of the batch, until one has to give way. Counts those that end.
    Turn take_turn(Block& block, Batch& batch, std::uint64_t& finished) const {
        Turn turn = block.run();
        for (; turn == Turn::done && batch.next < std::min(batch.end, end_of_work()); ++finished) {
            start_next(block, batch);
            turn = block.run();
        }
        if ((turn == Turn::spinning || turn == Turn::stuck) && has_failed()) {  // perhaps for the block that failed
            block.stop(Ending::finished);
            turn = Turn::done;
        }
        if (batch.next >= end_of_work()) batch.end = 0;
        finished += turn == Turn::done ? 1 : 0;
        return turn;
    }

    void keep_time(Parked& runner, std::uint64_t finished, double seconds, double now) {
        if (runner.tired || finished != 0) runner.seconds += seconds;
        if (finished != 0) pace_.note_finished(finished, std::exchange(runner.seconds, 0), now);
        if (runner.block == longest_block_ || runner.seconds > longest_) {
            longest_block_ = runner.block;
            longest_ = runner.seconds;
        }
    }

    void work() {
        Batch batch;
        bool just_parked = false;
        std::unique_lock lock(mutex_);
        double now = seconds();
        for (watch_the_clock(now); !timed_out_; watch_the_clock(now)) {
            Parked runner = unpark_oldest(now);
            // One that has just been parked most likely waits for a block that has not started.
            if (runner.block == nullptr && !just_parked) runner = unpark();
            const bool fresh = runner.block == nullptr && claim(batch);
            if (runner.block == nullptr) runner = fresh ? Parked{new_block()} : unpark();
            if (runner.block == nullptr) {
                if (running_ == 0) break;  // always so for a lone worker
                ++sleeping_;
                helpers_->sleep(lock);
                --sleeping_;
                now = seconds();
                continue;
            }
            const std::uint64_t progress_before = progress_;
            ++running_;
            lock.unlock();
            if (fresh) start_next(*runner.block, batch);
            std::uint64_t finished = 0;
            const Turn turn = take_turn(*runner.block, batch, finished);
            lock.lock();
            --running_;
            const double before = std::exchange(now, seconds());
            runner.tired = turn == Turn::tired;
            runner.stuck_at = turn == Turn::stuck ? progress_before : 0;
            keep_time(runner, finished, now - before, now);
            if (turn != Turn::stuck) ++progress_;
            just_parked = turn != Turn::done;
            if (just_parked) {
                parked_.push_back(runner);
            } else {
                spare_.push_back(runner.block);
            }
            if (sleeping_ > 0) helpers_->wake_all();
        }
        if (sleeping_ > 0) helpers_->wake_all();
    }

    Grid& grid_;
    const Settings& settings_;
    const std::uint64_t total_, capacity_;
    const std::unique_ptr<platform::Helpers> helpers_;  ///< null with one worker
    const std::uint64_t workers_;
    const Clock::time_point started_ = Clock::now();

    std::mutex mutex_;
    std::vector<std::unique_ptr<Block>> blocks_;
    std::vector<Block*> spare_;
    std::deque<Parked> parked_;
    std::uint64_t next_ = 0, started_workers_ = 1, running_ = 0, sleeping_ = 0;
    std::uint64_t progress_ = 1;  ///< counts turns in which a block may have changed something
    std::uint64_t turns_ = 0;
    Pace pace_;
    double longest_ = 0;  ///< the greatest Parked::seconds of a block that has not finished
    const Block* longest_block_ = nullptr;
    double next_report_ = kSecondsBetweenReports;
    bool timed_out_ = false;
};

}  // namespace

Progress run_blocks(Grid& grid) { return Dispatcher(grid).run(); }

}  // namespace warpsim::machine
