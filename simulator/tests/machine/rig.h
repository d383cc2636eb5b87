// Runs a kernel written in PTX on a machine of its own.
#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "machine/machine.h"
#include "ptx/parser.h"

#if defined(__SANITIZE_THREAD__)
extern "C" void AnnotateBenignRaceSized(const char* file, int line, const void* memory, std::size_t size,
                                        const char* description);
#endif

namespace warpsim::machine {

/// The body starts with %rd0 pointing at 4,096 zeroed words, %r0 the thread's number in the grid, and %rd1 its word.
class Rig : public Listener {
public:
    static constexpr std::size_t kWords = 4096;

    explicit Rig(const std::string& body, const Settings& settings = {}, const std::string& before = "",
                 const std::function<void(Machine&)>& add_listeners = {})
        : machine(settings) {
        const std::string text = ".version 9.0 " + before +
                                 " .entry k(.param .u64 out) { .reg .b32 %r<99>; .reg .b64 %rd<9>; .reg .pred %p<9>;"
                                 "ld.param.u64 %rd0, [out]; mad.lo.u32 %r0, %ctaid.x, %ntid.x, %tid.x;"
                                 "mad.wide.u32 %rd1, %r0, 4, %rd0;\n" +
                                 body + "\nret; }";
        machine.add_listener(this);
        if (add_listeners) add_listeners(machine);
        machine.load({ptx::parse(text, "test.ptx")}, nullptr);
        out_ = machine.memory().allocate(Region::Kind::device, kWords * 4, "out");
        std::memset(out_->data, 0, out_->size);
    }

    Outcome run(std::uint32_t blocks, std::uint32_t threads, std::uint32_t resident = 64) {
        Launch launch{.kernel = machine.program().kernel(0, "k"),
                      .grid = {blocks},
                      .block = {threads},
                      .arguments = std::vector<std::byte>(8),
                      .resident_blocks = resident};
        std::memcpy(launch.arguments.data(), &out_->base, 8);
        return machine.run(launch);
    }

    std::uint32_t word(std::size_t index) const { return reinterpret_cast<const std::uint32_t*>(out_->data)[index]; }

    /// A kernel's loads and stores are plain ones of the host, so ThreadSanitizer sees its races and its polling too.
    void excuse_races_on_first_word() const {
#if defined(__SANITIZE_THREAD__)
        AnnotateBenignRaceSized(__FILE__, __LINE__, out_->data, sizeof(std::uint32_t), "the kernel's own race");
#endif
    }

    void on_stop(const Stop& stop) override { stops.push_back(stop); }
    std::unique_ptr<BlockListener> make_block_listener() override {
        ++blocks_made;
        return nullptr;
    }

    Machine machine;
    std::vector<Stop> stops;
    int blocks_made = 0;

private:
    Region* out_ = nullptr;
};

}  // namespace warpsim::machine
