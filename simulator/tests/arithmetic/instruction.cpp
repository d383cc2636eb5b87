#include "instruction.h"

#include <fmt/format.h>

#include <cstring>
#include <random>
#include <span>

#include "machine/machine.h"
#include "ptx/parser.h"

namespace warpsim::testing {
namespace {

/// One thread's memory.
struct Record {
    Operands operands;
    u64 result = 0;
    u64 active = 1;
};

/// `widths` are those of %d, %a, %b and %c.
machine::Ending run(const std::string& statement, const std::vector<int>& widths, std::span<Record> records) {
    const std::string text = fmt::format(R"(
        .version 9.0
        .target sm_80
        .address_size 64
        .visible .entry test(.param .u64 records) {{
            .reg .b{0} %d; .reg .b{1} %a; .reg .b{2} %b; .reg .b{3} %c;
            .reg .b32 %block, %thread, %active; .reg .b64 %at; .reg .pred %guard;
            ld.param.u64 %at, [records];
            mov.u32 %block, %ctaid.x;
            mov.u32 %thread, %tid.x;
            mad.lo.u32 %thread, %block, 32, %thread;
            mad.wide.u32 %at, %thread, 40, %at;
            ld.global.b{1} %a, [%at];
            ld.global.b{2} %b, [%at+8];
            ld.global.b{3} %c, [%at+16];
            ld.global.b{0} %d, [%at+24];
            ld.global.b32 %active, [%at+32];
            setp.ne.u32 %guard, %active, 0;
            {4}
            st.global.b{0} [%at+24], %d;
            ret;
        }})",
                                         widths[0], widths[1], widths[2], widths[3], statement);
    machine::Machine device({});
    std::vector<ptx::Module> modules;
    modules.push_back(ptx::parse(text, "test.ptx"));
    device.load(std::move(modules), nullptr);
    machine::Region* region = device.memory().allocate(machine::Region::Kind::device, records.size_bytes(), "records");
    std::memcpy(region->data, records.data(), records.size_bytes());

    machine::Launch launch;
    launch.kernel = device.program().kernel(0, "test");
    launch.grid.x = records.size() / 32;
    launch.block.x = 32;
    launch.arguments.resize(sizeof region->base);
    std::memcpy(launch.arguments.data(), &region->base, sizeof region->base);
    const machine::Ending ending = device.run(launch).ending;
    std::memcpy(static_cast<void*>(records.data()), region->data, records.size_bytes());
    return ending;
}

}  // namespace

std::string first_difference(const Instruction& instruction, const std::vector<Operands>& cases,
                             const std::function<u64(const Operands&)>& reference) {
    std::vector<int> widths = instruction.source_widths;
    widths.insert(widths.begin(), instruction.result_width);
    const std::string rest = std::string(", %b, %c").substr(0, 4 * (widths.size() - 2)) + ";";
    widths.resize(4, 32);
    const u64 all = ~u64{0} >> (64 - widths[0]);

    // Each case runs in a whole warp, and again in one where about half of the lanes are active.
    std::mt19937_64 random(1);
    const std::size_t padded = (cases.size() + 31) / 32 * 32;
    std::vector<Record> before;
    before.reserve(2 * padded);
    for (std::size_t i = 0; i < 2 * padded; ++i) {
        before.push_back({cases[i % padded % cases.size()], random() & all, i < padded ? 1 : random() % 2});
    }
    for (const bool in_place : {false, true}) {
        if (in_place && widths[0] != widths[1]) continue;
        const std::string plain = "@%guard " + instruction.mnemonic + (in_place ? " %a, %a" : " %d, %a") + rest;
        std::vector<Record> after = before;
        const std::string statement = in_place ? fmt::format("{} mov.b{} %d, %a;", plain, widths[0]) : plain;
        if (run(statement, widths, after) != machine::Ending::finished) return plain + " did not run";
        for (std::size_t i = 0; i < before.size(); ++i) {
            const auto& [operands, old, active] = before[i];
            const u64 want = (active != 0 ? reference(operands) : in_place ? operands.a : old) & all;
            if (after[i].result == want) continue;
            return fmt::format("{} with guard {} on {:#x}, {:#x}, {:#x} gave {:#x}, not {:#x}", plain, active,
                               operands.a, operands.b, operands.c, after[i].result, want);
        }
    }
    return "";
}

bool is_refused(const std::string& statement) {
    std::vector<Record> records(32);
    return run(statement, {32, 32, 32, 32}, records) == machine::Ending::unsupported;
}

}  // namespace warpsim::testing
