#include "platform/output_files.h"

#include <fstream>

namespace warpsim::platform {

bool write_output(const std::string& path, std::string_view text) {
    std::ofstream file(path, std::ios::binary);
    return (file << text).flush().good();
}

}  // namespace warpsim::platform
