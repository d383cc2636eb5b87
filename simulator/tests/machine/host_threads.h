// Finds out which host threads run a launch's blocks.
#pragma once

#include <mutex>
#include <set>
#include <thread>

#include "rig.h"

namespace warpsim::machine {

class ThreadWitness : public Listener {
public:
    std::unique_ptr<BlockListener> make_block_listener() override { return std::make_unique<OfBlock>(*this); }

    std::set<std::thread::id> threads;

private:
    struct OfBlock : BlockListener {
        explicit OfBlock(ThreadWitness& witness) : witness(witness) {}
        void begin_block(std::uint64_t /*number*/) override {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));  // long enough to be worth a helper
            const std::scoped_lock lock(witness.mutex_);
            witness.threads.insert(std::this_thread::get_id());
        }
        ThreadWitness& witness;
    };

    std::mutex mutex_;
};

inline std::set<std::thread::id> threads_used_when_given(unsigned threads) {
    ThreadWitness witness;
    Rig("", {.threads = threads}, "", [&](Machine& machine) { machine.add_listener(&witness); }).run(200, 32);
    return witness.threads;
}

}  // namespace warpsim::machine
