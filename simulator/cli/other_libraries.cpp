#include "cli/other_libraries.h"

#include <regex>
#include <sstream>

#include "cli/language.h"
#include "native/elf/elf_file.h"
#include "report/other_libraries.h"

namespace warpsim::cli {
namespace {

using report::OtherLibrary;

[[noreturn]] void refuse(const OtherLibrary& library, std::string_view use) {
    const Text reason = library.refusal(use);
    throw Failure({reason.en + ".", reason.zh + "。"});
}

/// cuda.h turns cuMemAlloc into cuMemAlloc_v2, which the reader never wrote.
std::string as_written(const std::string& function) { return function.substr(0, function.rfind("_v")); }

}  // namespace

void drop_other_libraries(std::vector<std::string>& link_flags) {
    std::erase_if(link_flags, [](std::string_view flag) {
        const OtherLibrary* library = flag.starts_with("-l") ? report::library_named(flag.substr(2)) : nullptr;
        return library != nullptr && !library->is_refused_at_run_time;
    });
}

void refuse_if_build_needs_other_library(const std::string& nvcc_output) {
    // The compiler and the linker speak the reader's language, so only the shapes of their messages are matched.
    const std::regex included(R"(# *include *[<"]([\w.]+)[>"])"), quoted(R"((?:`|‘)(\w+)(?:'|’))"), flag(R"( -l(\w+))");
    std::istringstream lines(nvcc_output);
    std::smatch match;
    for (std::string line, previous; std::getline(lines, line); previous = line) {
        if (std::regex_search(line, match, included) && previous.find(match.str(1)) != std::string::npos) {
            if (const auto* library = report::library_of_header(match.str(1))) refuse(*library, match.str(1));
        } else if (std::regex_search(line, match, quoted)) {
            if (const auto* library = report::library_of_function(match.str(1))) refuse(*library, as_written(match[1]));
        } else if (std::regex_search(line, match, flag)) {
            if (const auto* library = report::library_named(match.str(1))) refuse(*library, "-l" + match.str(1));
        }
    }
}

void refuse_if_calls_other_library(const std::filesystem::path& executable) {
    for (const native::ElfSymbol& symbol : native::read_symbols(executable)) {
        // A function that the program holds may be its own, but for the long names in NPP's static libraries.
        const bool is_static_npp = symbol.kind == native::ElfSymbol::Kind::function && symbol.name.ends_with("_Ctx");
        if (symbol.kind != native::ElfSymbol::Kind::imported && !is_static_npp) continue;
        const OtherLibrary* library = report::library_of_function(symbol.name);
        if (library != nullptr && !library->is_refused_at_run_time) refuse(*library, as_written(symbol.name));
    }
}

void refuse_if_linked_with_other_library(const std::filesystem::path& executable) {
    constexpr std::size_t kPrefix = std::string_view("lib").size();
    for (const std::string& file : native::read_needed_libraries(executable)) {
        if (!file.starts_with("lib")) continue;
        if (const auto* library = report::library_named(file.substr(kPrefix, file.find('.') - kPrefix)))
            refuse(*library, file);
    }
}

}  // namespace warpsim::cli
