#include "cli/installation.h"

#include <cctype>
#include <cstdlib>

#include "cli/files.h"
#include "cli/language.h"

namespace warpsim::cli {
namespace {

fs::path prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

std::string file_url(const fs::path& path) {
    std::string url = "file://";
    for (const unsigned char c : path.string()) {
        const bool plain = std::isalnum(c) != 0 || c == '/' || c == '-' || c == '_' || c == '.';
        url += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    }
    return url;
}

std::string with_last_slash(const std::string& url) { return url.ends_with('/') ? url : url + '/'; }

}  // namespace

fs::path runtime_library() {
    fs::path library = prefix() / "lib/warpsim/libcudart.so.13";
    if (fs::exists(library)) return library;
    throw Failure(both("its runtime library {} is missing. Keep bin/ and lib/ side by side.",
                       "缺少运行时库 {}。请把 bin/ 和 lib/ 放在同一个文件夹里。", library.string()));
}

Guide load_guide() {
    const char* named = std::getenv("WARPSIM_GUIDE");
    const fs::path file = named != nullptr ? named : prefix() / "share/warpsim/guide.json";
    if (file.empty() || (named == nullptr && !fs::exists(file))) return {};
    try {
        require_readable(file);
    } catch (const Failure& failure) {
        throw Failure(both("cannot use the guide: {0}", "无法使用指南：{1}", failure.text.en, failure.text.zh));
    }
    return parse_guide(read_file(file), fs::canonical(fs::absolute(file).parent_path()) / file.filename());
}

std::string site_address(const Guide& guide, bool for_terminal) {
    const char* given = std::getenv(guide.site_variable.c_str());
    if (given != nullptr && *given != '\0') return with_last_slash(given);
    std::error_code absent;
    const bool wanted = for_terminal || given != nullptr;
    return wanted && fs::is_directory(guide.site_copy, absent) ? with_last_slash(file_url(guide.site_copy)) : "";
}

}  // namespace warpsim::cli
