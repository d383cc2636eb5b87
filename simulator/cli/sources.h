// The reader's source files: which they are, what to call them, and what their lines say.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "cli/guide.h"
#include "cli/source_text.h"

namespace warpsim::cli {

class Sources final : public SourceText {
public:
    /// `named` are the files on the command line, which keep the spelling that they had there.
    explicit Sources(const std::vector<std::string>& named = {}, std::vector<HelperFolder> helper_folders = {});

    /// False for the headers of the toolkit, the compiler and the system, and for what nvcc generates.
    bool is_readers(const std::string& path);
    /// Whether it is a header whose lines say less than the line that used it.
    bool is_helper(const std::filesystem::path& file) const;
    /// As it was named; or from the working folder, if it lies inside; or in full.
    std::string name(const std::string& path) const override;
    const std::vector<std::string>& lines(const std::string& path) override;

private:
    std::map<std::filesystem::path, std::string> names_;
    std::vector<HelperFolder> helper_folders_;
    std::map<std::string, bool> verdicts_;
    std::map<std::string, std::vector<std::string>> lines_;
};

/// One spelling for each file, whether the compiler or the debug information gave the path.
std::string full_path(const std::string& path);

}  // namespace warpsim::cli
