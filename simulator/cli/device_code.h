// What the assembler says of the PTX that the simulator is given.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/files.h"
#include "cli/process.h"

namespace warpsim::cli {

struct ResourceFiles {
    std::vector<std::string> paths;  ///< one for each PTX file; empty where the assembler failed
    bool assembled_here = false;
};

/// Whether this one of nvcc's flags is -maxrregcount=N, which leaves no trace in the PTX.
bool limits_registers(std::string_view flag);

/// Takes the files that lie beside the PTX, and has the assembler make the others in `folder`.
ResourceFiles gather_resource_files(const std::vector<std::string>& ptx_paths,
                                    const std::vector<std::string>& nvcc_flags, const fs::path& folder,
                                    Supervisor& supervisor);

}  // namespace warpsim::cli
