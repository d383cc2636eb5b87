// The walk over a function's blocks. Operands are in operands.cpp.
#include "machine/decode/function_decoder.h"

#include <algorithm>

#include "machine/decode/probes.h"
#include "machine/instructions/families.h"
#include "machine/lanewise.h"
#include "machine/misuse.h"
#include "machine/windows.h"

namespace warpsim::machine {
namespace {

// Keeps local arrays apart, so that an overrun of one lands in nothing else.
constexpr std::uint32_t kLocalGap = 64;

const ptx::Instruction kImplicitReturn{.opcode = "ret"};

template <typename T>
std::int64_t extend(T value) {
    return value;
}

Handler extension_from(ptx::Type type) {
    const bool sign = ptx::is_signed(type);
    switch (ptx::size_of(type)) {
        case 1: return sign ? lanewise<extend<std::int8_t>>() : lanewise<extend<std::uint8_t>>();
        case 2: return sign ? lanewise<extend<std::int16_t>>() : lanewise<extend<std::uint16_t>>();
        default: return sign ? lanewise<extend<std::int32_t>>() : lanewise<extend<std::uint32_t>>();
    }
}

}  // namespace

FunctionDecoder::FunctionDecoder(Program& program, Kernel& kernel, const SharedOffsets& shared,
                                 const Definition& definition)
    : program_(program),
      kernel_(kernel),
      shared_(shared),
      definition_(definition),
      function_(*definition.function),
      blocks_(order_blocks(function_)),
      plan_(plan_registers(function_, blocks_)),
      code_(std::make_unique<Code>()) {}

std::unique_ptr<Code> FunctionDecoder::decode() {
    code_->function = &function_;
    code_->carry = plan_.rows * kRowBytes;
    code_->register_rows = plan_.rows + 1;
    code_->unset_registers = plan_.unset;
    kernel_.registers = std::max(kernel_.registers, plan_.peak_live);
    lay_out_frame();

    code_->instructions.resize(function_.instructions.size());
    std::vector<std::uint32_t> starts;
    for (std::uint32_t position = 0; position < blocks_.size(); ++position) {
        block_ = &blocks_[position];
        starts.push_back(code_->ops.size());
        for (std::uint32_t i = block_->begin; i < block_->end; ++i) {
            code_->instructions[i] = decode_instruction(function_.instructions[i]);
        }
        close_block(position);
    }
    resolve_jumps(starts);
    for (const RegisterPlan::Register& held : plan_.registers) code_->slots.push_back(held.slot);
    return std::move(code_);
}

/// Makes a region of the variable, or of each that the depot holds.
void FunctionDecoder::add_addressable(const ptx::Variable& variable, std::uint64_t offset, const Depot& depot) {
    const bool is_depot = &variable == depot.variable;
    std::map<std::uint64_t, Address> tags{{0, 0}};  // by start
    if (is_depot) {
        for (const auto& [literal, start] : depot.starts) tags[start] = 0;
    }
    for (auto part = tags.begin(); part != tags.end(); ++part) {
        Region& region = code_->addressable.emplace_back();
        region.kind = Region::Kind::local;
        region.base = offset + part->first;
        region.size = (std::next(part) != tags.end() ? std::next(part)->first : variable.size) - part->first;
        region.name = variable.name;
        region.number = kernel_.local_variables++;
        part->second = variable_tag(region.number);
    }
    if (is_depot) {
        for (const auto& [literal, start] : depot.starts) variable_tags_[literal] = tags[start];
    }
}

void FunctionDecoder::lay_out_frame() {
    const std::size_t formals = function_.result_count + function_.parameter_count;
    const Depot depot = find_depot(function_);
    std::uint64_t end = 0;
    for (std::size_t i = 0; i < function_.variables.size(); ++i) {
        const ptx::Variable& variable = function_.variables[i];
        const bool local = variable.space == ptx::Space::local;
        if (!local && (variable.space != ptx::Space::param || (i < formals && in_kernel()))) {
            code_->variables.emplace_back();
            continue;
        }
        const std::uint64_t offset = align_up(end + (local ? kLocalGap : 0), variable.alignment);
        end = offset + variable.size + (local ? kLocalGap : 0);
        code_->variables.push_back({static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(variable.size)});
        if (local || i < formals) add_addressable(variable, offset, depot);
        if (local) code_->local_bytes += variable.size;
    }
    code_->frame_bytes = std::min<std::uint64_t>(end, 1U << 30);  // far past what a launch accepts
}

Code::OpSpan FunctionDecoder::decode_instruction(const ptx::Instruction& instruction) {
    instruction_ = &instruction;
    site_ = &program_.add_site(definition_, instruction);
    guarded_ = {.site = site_};
    if (instruction.guard) {
        guarded_.guard = plan_.registers[instruction.guard->index].slot;
        guarded_.guarded = true;
        guarded_.guard_negated = instruction.guard->negated;
    }
    scratch_used_ = 0;
    extensions_.clear();
    const std::size_t first_op = code_->ops.size();
    try {
        emit_probe_before(*this);
        Code::OpSpan span{.begin = static_cast<std::uint32_t>(code_->ops.size())};
        decode_by_family(*this);
        for (const Extension& extension : extensions_) {
            emit(extension_from(extension.type), {extension.to, extension.from});
        }
        span.end = code_->ops.size();
        if (span.begin != span.end && code_->ops[span.begin].control == Control::converge) ++span.begin;
        emit_probe_after(*this);
        return span;
    } catch (const Unsupported& unsupported) {
        code_->ops.resize(first_op);
        emit_refusal(*this, unsupported.what());
        return {};
    }
}

Op& FunctionDecoder::emit(Handler handler, std::initializer_list<Slot> slots) {
    Op& op = code_->ops.emplace_back(guarded_);
    op.run = handler;
    std::copy_n(slots.begin(), std::min(slots.size(), op.slots.size()), op.slots.begin());
    return op;
}

void FunctionDecoder::emit_branch() {
    const std::uint32_t target = block_->targets.front();
    if (!guarded_.guarded && blocks_.data() + target == block_ + 1) return;
    if (guarded_.guarded && instruction_->has("uni")) emit(check_uniform_branch, {}).guarded = false;
    Op& op = emit(nullptr, {});
    op.control = Control::branch;
    op.immediate = target;
}

void FunctionDecoder::emit_table_branch(Slot index) {
    auto table = std::make_shared<std::vector<std::int64_t>>(block_->targets.begin(), block_->targets.end());
    tables_.emplace_back(code_->ops.size(), table);
    retain(table);
    Op& op = emit(nullptr, {index});
    op.control = Control::table_branch;
    op.more = table.get();
}

void FunctionDecoder::close_block(std::uint32_t position) {
    if (block_->next == BasicBlock::kNone) {
        if (block_->begin == block_->end) decode_instruction(kImplicitReturn);
        return;
    }
    if (block_->next == position + 1) return;
    Op* last = block_->begin == block_->end || code_->ops.empty() ? nullptr : &code_->ops.back();
    if (last != nullptr && last->site == site_ && last->control == Control::branch && last->guarded &&
        last->immediate == position + 1) {
        last->guard_negated = !last->guard_negated;
        last->immediate = block_->next;
    } else {
        code_->ops.push_back({.control = Control::branch, .immediate = block_->next, .site = site_});
    }
}

void FunctionDecoder::resolve_jumps(const std::vector<std::uint32_t>& starts) {
    for (std::size_t i = 0; i < code_->ops.size(); ++i) {
        Op& op = code_->ops[i];
        // A negative target is already a distance.
        if (op.control == Control::branch && op.immediate >= 0)
            op.immediate = starts[op.immediate] - static_cast<std::int64_t>(i);
    }
    for (const auto& [position, table] : tables_) {
        for (std::int64_t& target : *table) target = starts[target] - static_cast<std::int64_t>(position);
    }
}

}  // namespace warpsim::machine
