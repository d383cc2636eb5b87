// The check of instructions that are used against CUDA's rules. The machine notices them; this counts and explains.
#pragma once

#include <memory>

#include "machine/misuse.h"
#include "report/finding.h"

namespace warpsim::checks {

std::unique_ptr<machine::Listener> make_misuse_check(const machine::Memory& memory, report::Sink& sink);

/// Each fills in the kind, the message, the locations, the notes and the help.
/// In warp_mask.cpp: lanes that are missing, or that do not agree.
void explain_warp_misuse(report::Finding& finding, const machine::Launch& launch, const machine::Misuse& misuse);
/// In pointer_misuse.cpp: all else.
void explain_pointer_misuse(report::Finding& finding, const machine::Launch& launch, const machine::Misuse& misuse,
                            const machine::Memory& memory);

/// What the reader calls the instruction: "__shfl_xor_sync", "load_matrix_sync", "ldmatrix".
std::string operation_name(const machine::Site& site);

}  // namespace warpsim::checks
