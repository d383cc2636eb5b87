// libFuzzer's entry point: any bytes must give a module or a ParseError.
#include "ptx/parser.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        warpsim::ptx::parse({reinterpret_cast<const char*>(data), size}, "fuzz.ptx");
    } catch (const warpsim::ptx::ParseError&) {  // NOLINT(bugprone-empty-catch): the right answer to bad input
    }
    return 0;
}
