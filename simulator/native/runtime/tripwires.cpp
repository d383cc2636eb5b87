#include "native/runtime/tripwires.h"

#include <link.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "checks/host/device_variable.h"
#include "native/runtime/own_code.h"
#include "native/runtime/x86.h"
#include "platform/host_pages.h"
#include "platform/host_stack.h"
#include "platform/host_watch.h"
#include "runtime/runtime.h"

namespace warpsim::native {
namespace {

using machine::Address;
using machine::StandIn;

constexpr std::uint8_t kBreakpoint = 0xcc;
/// The second is enough to get through a stream's code, and the loader's look-up of each function that it calls.
constexpr unsigned kStepsFromOneWire = 4000, kStepsInLibrary = 20'000;
constexpr std::uint64_t kStepsInAll = 100'000;

const std::uint8_t* code_at(Address address) { return reinterpret_cast<const std::uint8_t*>(address); }

/// Its start, or 0.
Address function_holding(Address code) {
    return reinterpret_cast<Address>(_Unwind_FindEnclosingFunction(reinterpret_cast<void*>(code + 1)));
}

/// The system calls that fill and empty a stream's buffer. Others may start a thread or block SIGTRAP, and so cannot be
/// stepped over.
bool is_file_call(greg_t number) {
    constexpr std::array kCalls{SYS_read, SYS_write, SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_ioctl};
    return std::ranges::count(kCalls, number) != 0;
}

/// An executable or a shared library.
struct LoadedObject {
    Address base = 0;
    std::span<const Elf64_Phdr> headers;

    static LoadedObject holding(Address address) {
        std::pair<Address, LoadedObject> search{address, {}};
        const auto visit = [](dl_phdr_info* info, std::size_t /*size*/, void* data) {
            auto& [wanted, found] = *static_cast<decltype(search)*>(data);
            const LoadedObject object{info->dlpi_addr, {info->dlpi_phdr, info->dlpi_phnum}};
            if (object.segment_of(wanted) != nullptr) found = object;
            return found.headers.empty() ? 0 : 1;
        };
        dl_iterate_phdr(visit, &search);
        return search.second;
    }

    const Elf64_Phdr* segment_of(Address address) const {
        const auto found = std::ranges::find_if(headers, [&](const Elf64_Phdr& header) {
            return header.p_type == PT_LOAD && address - base - header.p_vaddr < header.p_memsz;
        });
        return found == headers.end() ? nullptr : &*found;
    }

    bool is_zero_filled(Address address) const {
        const Elf64_Phdr* segment = segment_of(address);
        return segment != nullptr && address - base - segment->p_vaddr >= segment->p_filesz;
    }
};

struct Pursuit {
    const StandIn* variable = nullptr;
    unsigned steps = 0;
    LoadedObject program;  ///< that holds the stand-in
    Address after_call = 0;
    bool is_in_library = false;

    bool is_inside(Address address) const { return address - variable->base < variable->size; }
    bool is_held_in(const greg_t* registers, std::initializer_list<int> places) const {
        return std::ranges::any_of(places, [&](int place) { return is_inside(registers[place]); });
    }
};
thread_local Pursuit pursuit;

std::atomic<Tripwires*> made = nullptr;

bool write_code(Address address, std::uint8_t byte) {
    using platform::kPageSize;
    void* page = reinterpret_cast<void*>(address / kPageSize * kPageSize);
    if (mprotect(page, kPageSize, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) return false;
    *reinterpret_cast<volatile std::uint8_t*>(address) = byte;
    mprotect(page, kPageSize, PROT_READ | PROT_EXEC);
    return true;
}

x86::Registers registers_of(const greg_t* saved) {
    constexpr std::array kPlaces{REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                 REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    x86::Registers registers{};
    std::ranges::transform(kPlaces, registers.begin(), [&](int place) { return saved[place]; });
    return registers;
}

}  // namespace

Tripwires* tripwires() { return made; }

bool Tripwires::arm(Address low, Address high) {
    const LoadedObject object = LoadedObject::holding(low);
    const std::lock_guard lock(mutex_);
    for (const Elf64_Phdr& segment : object.headers) {
        if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
        const Address begin = object.base + segment.p_vaddr;
        arm_code(begin, begin + segment.p_filesz, low, high);
    }
    return !wires_.empty();
}

// Any four bytes may look like an address between `low` and `high`. Only decoding from the start of their function
// tells whether they are one, and where their instruction begins.
void Tripwires::arm_code(Address begin, Address end, Address low, Address high) {
    constexpr Address kLongestImmediate = 4;
    Address decoded = begin;
    for (Address at = begin; at + sizeof(std::int32_t) <= end; ++at) {
        std::int32_t word = 0;
        std::memcpy(&word, code_at(at), sizeof word);
        const Address relative = at + sizeof word + word, absolute = word;
        if (relative + kLongestImmediate - low >= high + kLongestImmediate - low && absolute - low >= high - low)
            continue;
        const Address function = function_holding(at);
        if (function == 0) continue;
        for (decoded = std::max(decoded, function); decoded <= at;) {
            // An earlier file's breakpoint may hide the first byte.
            const auto wire = wires_.find(decoded);
            if (wire != wires_.end()) write_code(decoded, wire->second.original);
            const auto instruction = x86::decode(code_at(decoded));
            if (!instruction) break;
            const StandIn* variable = memory_.find_stand_in(instruction->immediate);
            if (const auto& operand = instruction->memory[0]; operand && variable == nullptr) {
                variable = memory_.find_stand_in(operand->displacement);
            }
            if (variable != nullptr) set(decoded, {.variable = variable});
            decoded += instruction->length;
        }
    }
}

void Tripwires::set(Address code, Wire wire) {
    if (*code_at(code) == kBreakpoint) return;
    wire.original = *code_at(code);
    wires_[code] = wire;
    write_code(code, kBreakpoint);
}

bool Tripwires::trip(Address code) {
    const std::lock_guard lock(mutex_);
    const auto entry = wires_.find(code);
    if (entry == wires_.end() || !write_code(code, entry->second.original)) return false;
    const Wire& wire = entry->second;
    pursuit = {wire.variable, wire.steps, LoadedObject::holding(wire.variable->base), wire.back_in_program,
               wire.back_in_program != 0};
    return true;
}

void Tripwires::resume_after_call() {
    const std::lock_guard lock(mutex_);
    if (pursuit.after_call != 0) set(pursuit.after_call, {.variable = pursuit.variable, .steps = pursuit.steps});
}

void Tripwires::resume_after_simulator(const greg_t* registers, bool comes_from_library) {
    const Address code = registers[REG_RIP];
    if (comes_from_library && pursuit.after_call != 0 && function_holding(code) == code) {
        const Address caller = *reinterpret_cast<const Address*>(registers[REG_RSP]);
        if (pursuit.program.segment_of(caller) == nullptr && !is_simulators_own(caller)) {
            const std::lock_guard lock(mutex_);
            return set(caller,
                       {.variable = pursuit.variable, .steps = pursuit.steps, .back_in_program = pursuit.after_call});
        }
    }
    // Optimised code keeps the address in a register over the call, and may use it afterwards.
    if (pursuit.is_held_in(registers, {REG_RBX, REG_RBP, REG_R12, REG_R13, REG_R14, REG_R15})) resume_after_call();
}

// The compiler makes a run of instructions of one memcpy or assignment, and each has its breakpoint.
void Tripwires::report_use(const StandIn& variable, bool is_write, Address code) {
    constexpr Address kLongestGap = 32;
    thread_local std::pair<const StandIn*, bool> last_use;
    thread_local Address last_code = 0;
    const std::pair use(&variable, is_write);
    const Address before = std::exchange(last_code, code);
    const bool is_near = before < code && code <= before + kLongestGap;
    if (std::exchange(last_use, use) == use && is_near) return;
    checks::host::report_stand_in_use(sink_, variable, is_write, platform::capture_host_stack());
}

Tripwires::Verdict Tripwires::on_trap(bool is_step, greg_t* registers) {
    if (is_step ? pursuit.variable == nullptr : !trip(registers[REG_RIP] - 1)) return Verdict::not_ours;
    if (!is_step) --registers[REG_RIP];
    if (is_step && *code_at(registers[REG_RIP]) == kBreakpoint) trip(registers[REG_RIP]);
    if (follow(registers) && ++pursuit.steps < (pursuit.is_in_library ? kStepsInLibrary : kStepsFromOneWire) &&
        ++steps_ < kStepsInAll) {
        return Verdict::one_step;
    }
    pursuit = {};
    return Verdict::go_on;
}

bool Tripwires::follow(const greg_t* registers) {
    const Address code = registers[REG_RIP];
    const bool was_in_library = std::exchange(pursuit.is_in_library, pursuit.program.segment_of(code) == nullptr);
    if (pursuit.is_in_library && !was_in_library &&
        !pursuit.is_held_in(registers, {REG_RDI, REG_RSI, REG_RDX, REG_RCX, REG_R8, REG_R9})) {
        resume_after_call();
        return false;
    }
    if (is_simulators_own(code)) {
        resume_after_simulator(registers, was_in_library);
        return false;
    }
    const auto instruction = x86::decode(code_at(code));
    if (!instruction) return false;
    if (instruction->enters_system) return pursuit.is_in_library && is_file_call(registers[REG_RAX]);
    if (instruction->is_call && !pursuit.is_in_library) pursuit.after_call = code + instruction->length;
    for (const auto& operand : instruction->memory) {
        if (!operand || (!operand->is_read && !operand->is_written)) continue;
        const Address address = operand->address(registers_of(registers));
        // The C library reads whole vectors around its strings, so other stand-ins count only in the program's code.
        const StandIn* used =
            !pursuit.is_in_library || pursuit.is_inside(address) ? memory_.find_stand_in(address) : nullptr;
        if (used == nullptr) continue;
        report_use(*used, operand->is_written, code);
        return false;
    }
    return true;
}

}  // namespace warpsim::native

namespace warpsim::platform {

bool lacks_initial_value(std::uint64_t variable) {
    return native::LoadedObject::holding(variable).is_zero_filled(variable);
}

// Called with the runtime's lock held.
void catch_uses_of_stand_ins(std::uint64_t begin, std::uint64_t end) {
    runtime::Device& device = runtime::Runtime::instance().device;
    if (native::made == nullptr) native::made = new native::Tripwires(device.machine.memory(), device.session.findings);
    if (native::tripwires()->arm(begin, end)) catch_host_accesses();
}

}  // namespace warpsim::platform
