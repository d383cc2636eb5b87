#include "compile/architectures.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "ptx/tool_messages.h"

namespace warpsim::compile {
namespace {

namespace fs = std::filesystem;

constexpr auto kNowhere = std::string_view::npos;

/// nvcc calls the files NAME.compute_80.ptx and NAME.compute_80.sm_86.cubin. Gives the 80.
int virtual_architecture(std::string_view path) {
    const auto at = path.rfind(".compute_");
    return at == kNowhere ? 0 : ptx::architecture_in(path.substr(at));
}

/// The file of the image that the steps embed as "kind=KIND,sm=NUMBER,file=PATH". Empty if there is none.
std::string_view embedded(std::string_view steps, const std::string& kind, int architecture) {
    const auto at = steps.find("kind=" + kind + ",sm=" + std::to_string(architecture) + ",file=");
    return at == kNowhere ? "" : steps.substr(at, steps.find('"', at) - at);
}

}  // namespace

fs::path ptx_for_device(const std::vector<fs::path>& files, std::string_view steps) {
    // Machine code for the device comes first, then the newest PTX that it can compile.
    const int of_machine_code = virtual_architecture(embedded(steps, "elf", kDevice));
    return std::ranges::max(files, {}, [&](const fs::path& file) {
        const int number = virtual_architecture(file.native());
        const bool fits = number <= kDevice;
        return std::tuple(number == of_machine_code, fits && !embedded(steps, "ptx", number).empty(), fits,
                          fits ? number : -number, file);
    });
}

}  // namespace warpsim::compile
