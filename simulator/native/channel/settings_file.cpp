#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "native/channel/channel.h"

namespace warpsim::report {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, ptx_paths, resource_paths, assumes_default_flags, threads, seed,
                                   timeout_seconds, overtime_seconds, checks, counters, html, terminal, chinese)

}  // namespace warpsim::report

namespace warpsim::native {

std::string settings_text(const report::Settings& settings) try {
    return nlohmann::json(settings).dump();
} catch (const nlohmann::json::type_error& error) {
    throw std::invalid_argument(error.what());
}

report::Settings read_settings(const std::string& folder) {
    std::ifstream file(folder + "/" + kSettingsFile);
    if (!file) throw std::runtime_error("there is no session in " + folder);
    return nlohmann::json::parse(file);
}

}  // namespace warpsim::native
