#include "machine/machine.h"

#include <algorithm>
#include <stdexcept>

#include "machine/dispatcher.h"
#include "machine/grid.h"
#include "platform/floating_point.h"

namespace warpsim::machine {

void Machine::add_listener(Listener* listener) {
    if (listeners_.size() == std::tuple_size_v<decltype(Region::shadows)>)
        throw std::length_error("too many listeners");
    listener->index = listeners_.size();
    listeners_.push_back(listener);
}

void Machine::load(std::vector<ptx::Module> modules, const Program::ManagedAllocator& allocate_managed) {
    program_ = std::make_unique<Program>(std::move(modules), memory_, allocate_managed);
}

Outcome Machine::run(const Launch& launch) {
    memory_.drop_forgotten();
    if (launch.kernel->assembled) {
        settings.stack_bytes = std::max(settings.stack_bytes, align_up(launch.kernel->local_bytes, 16));
    }
    Outcome outcome;
    platform::with_default_floating_point([&] {
        Grid grid(*this, launch);
        for (Listener* listener : listeners_) listener->begin_launch(launch, grid.shared);
        const Progress progress = run_blocks(grid);
        outcome = grid.finish();
        outcome.progress = progress;
        for (Listener* listener : listeners_) listener->end_launch(launch, outcome);
    });
    return outcome;
}

void Machine::announce(const Transfer& transfer) {
    for (Listener* listener : listeners_) listener->on_transfer(transfer);
}

void Machine::announce(const Lifetime& lifetime) {
    for (Listener* listener : listeners_) listener->on_lifetime(lifetime);
}

}  // namespace warpsim::machine
