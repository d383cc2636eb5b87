#include "cli/sources.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "cli/files.h"
#include "cli/unicode.h"

namespace warpsim::cli {
namespace {

constexpr std::size_t kLongestLine = 400;

bool is_library_or_generated(const std::string& path) {
    constexpr std::array kMarks{"/usr/include/", "/include/c++/", "/lib/gcc/", ".cudafe1.", "/tmpxft_"};
    if (std::ranges::any_of(kMarks, [&](const char* mark) { return path.find(mark) != std::string::npos; }))
        return true;
    std::error_code absent;
    for (fs::path folder = fs::path(path).parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder / "cuda_runtime_api.h", absent)) return true;
    }
    return false;
}

}  // namespace

std::string full_path(const std::string& path) {
    std::error_code error;
    const fs::path full = path.empty() ? fs::path() : fs::weakly_canonical(fs::absolute(path), error);
    return error ? path : full.string();
}

Sources::Sources(const std::vector<std::string>& named, std::vector<HelperFolder> helper_folders)
    : helper_folders_(std::move(helper_folders)) {
    for (const std::string& name : named) names_.emplace(full_path(name), name);
}

bool Sources::is_readers(const std::string& path) {
    const auto [verdict, is_new] = verdicts_.try_emplace(path);
    if (is_new) verdict->second = !path.empty() && (names_.contains(path) || !is_library_or_generated(path));
    return verdict->second;
}

bool Sources::is_helper(const fs::path& file) const {
    std::error_code absent;
    const auto is_beside = [&](const std::string& name) { return fs::exists(file.parent_path() / name, absent); };
    return file.extension() != ".cu" && std::ranges::any_of(helper_folders_, [&](const HelperFolder& names) {
               return std::ranges::all_of(names, is_beside);
           });
}

std::string Sources::name(const std::string& path) const {
    if (const auto named = names_.find(path); named != names_.end()) return named->second;
    const fs::path relative = fs::path(path).lexically_relative(fs::current_path());
    return relative.empty() || *relative.begin() == ".." ? path : relative.string();
}

const std::vector<std::string>& Sources::lines(const std::string& path) {
    const auto [entry, is_new] = lines_.try_emplace(path);
    if (std::error_code absent; is_new && fs::is_regular_file(path, absent)) {
        const std::string contents = read_file(path);
        std::istringstream text(contents.starts_with("\xef\xbb\xbf") ? contents.substr(3) : contents);
        for (std::string line; std::getline(text, line);) {
            line.erase(line.find_last_not_of(" \t\r") + 1);
            entry->second.push_back(printable(line, kLongestLine));
        }
    }
    return entry->second;
}

}  // namespace warpsim::cli
