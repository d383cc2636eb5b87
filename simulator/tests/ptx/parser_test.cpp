#include "ptx/parser.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <fstream>
#include <random>
#include <sstream>

namespace warpsim::ptx {
namespace {

using Kind = Operand::Kind;
using Bytes = std::vector<std::uint8_t>;

std::string sample() { return (std::ostringstream() << std::ifstream(SAMPLE_PTX).rdbuf()).str(); }

std::string error_of(const std::string& text) {
    try {
        parse(text, "a.ptx");
    } catch (const ParseError& error) {
        return error.what();
    }
    return "no error";
}

std::string in_kernel(const std::string& body) { return ".version 9.0\n.entry k() {\n" + body + "\n}"; }

TEST(Parser, ReadsVariablesAndTheirInitialisers) {
    const std::vector<Variable> variables = parse_file(SAMPLE_PTX).variables;
    ASSERT_EQ(variables.size(), 7U);
    EXPECT_EQ(variables[0].initial, (Bytes{1, 0, 0, 0, 254, 255, 255, 255, 16, 0, 0, 0, 8, 0, 0, 0}));
    EXPECT_EQ(variables[1].relocations.at(0).addend, 4);
    EXPECT_EQ(variables[2].relocations.at(1).shift, 8U);
    EXPECT_EQ(variables[2].relocations.at(1).offset, 2U);
    EXPECT_EQ(variables[3].initial, (Bytes{0, 0, 0, 0x3f}));
    EXPECT_EQ(variables[4].initial, (Bytes{0, 0, 0x80, 0x3f}));
    EXPECT_TRUE(variables[5].managed);
    EXPECT_EQ(variables[6].size, 0U);
    EXPECT_EQ(variables[6].linkage, Linkage::external);
}

TEST(Parser, ResolvesNamesByScope) {
    const Function kernel = parse_file(SAMPLE_PTX).functions.at(1);
    EXPECT_EQ(kernel.max_threads, 128U);
    EXPECT_EQ(kernel.variables[0].alignment, 8U);
    const std::vector<Instruction>& code = kernel.instructions;
    EXPECT_EQ(code[1].mnemonic(), "ld.shared.v2.u32");
    EXPECT_EQ(code[1].operands[0].parts[1].kind, Kind::sink);
    EXPECT_EQ(code[1].operands[1].value, -8);
    EXPECT_EQ(kernel.variables[code[1].operands[1].parts[0].index].name, "tile");
    EXPECT_EQ(code[2].operands[4].value, 0xC4);
    EXPECT_EQ(std::bit_cast<double>(code[3].operands[1].value), -1.0);
    EXPECT_NE(code[4].operands[0].parts[0].index, code[0].operands[0].index);
    EXPECT_EQ(code[6].operands[0].index, code[0].operands[0].index);
    EXPECT_TRUE(code[5].guard->negated);
    EXPECT_EQ(kernel.labels[code[5].operands[0].index].position, 4U);
    EXPECT_EQ(kernel.labels[kernel.labels[code[6].operands[1].index].targets[0]].position, 7U);
}

TEST(Parser, FollowsInlinedLocations) {
    const Module module = parse_file(SAMPLE_PTX);
    const Location& inner = module.locations.at(module.functions[1].instructions[1].location);
    EXPECT_EQ(module.file_path(inner.file), "b.h");
    EXPECT_EQ(module.locations.at(inner.inlined_at).line, 9U);
    EXPECT_EQ(module.file_path(1), "结 a.cu");
}

TEST(Parser, TakesAFileSavedOnWindows) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : sample()) saved += c == '\n' ? "\r\n" : std::string(1, c);
    EXPECT_EQ(parse(saved, "a.ptx").functions.at(1).instructions.back().ptx_line,
              parse(sample(), "a.ptx").functions.at(1).instructions.back().ptx_line);
}

TEST(Parser, NamesTheLineAndTheCause) {
    EXPECT_EQ(error_of(""), "a.ptx:1: expected .version, with which PTX begins, found the end of the file");
    EXPECT_EQ(error_of("\x7f"
                       "ELF"),
              "a.ptx:1: unexpected byte 0x7f");
    EXPECT_EQ(error_of(in_kernel("bra nowhere;")), "a.ptx:3: this branch names no label of its function");
    EXPECT_EQ(error_of(in_kernel("@%p1 ret;")), "a.ptx:3: a guard must be a predicate register");
    EXPECT_EQ(error_of(in_kernel("a: a: ret;")), "a.ptx:3: \"a\" is defined twice");
    EXPECT_EQ(error_of(in_kernel("/* open")), "a.ptx:3: this comment never ends");
    EXPECT_EQ(error_of(in_kernel("mov.u32 a, 1/0;")), "a.ptx:3: division by zero");
    EXPECT_EQ(error_of(in_kernel("mov.u64 a, 99999999999999999999;")),
              "a.ptx:3: \"99999999999999999999\" is not a number that fits 64 bits");
    EXPECT_EQ(error_of(".version 9.0\n.global .b8 a[1] = {1, 2};"), "a.ptx:2: too many values for \"a\"");
    EXPECT_THROW(parse_file("no such file.ptx"), ParseError);
}

TEST(Parser, RefusesDeepAndHugeInput) {
    for (const char* opening : {"{", "[", "(", "-"}) {
        EXPECT_EQ(error_of(in_kernel("mov.u32 a, " + std::string(1000000, *opening))),
                  "a.ptx:3: nested more than 64 deep");
    }
    EXPECT_EQ(error_of(in_kernel(std::string(1000000, '{'))), "a.ptx:3: nested more than 64 deep");
    EXPECT_EQ(error_of(".version 9.0\n.global .b64 a[4000000000][4000000000];"),
              "a.ptx:2: expected a whole number up to 34");
    EXPECT_EQ(error_of(std::string(kMaxTextBytes + 1, ' ')), "a.ptx:1: larger than the limit of 256 MiB");
}

TEST(Parser, AnswersEveryDamagedFileWithAModuleOrOneOfItsLines) {
    const std::string clean = sample();
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string text = clean;
        const std::size_t at = random() % text.size();
        switch (round % 4) {
            case 0: text[at] = static_cast<char>(random()); break;
            case 1: text.erase(at, random() % 20); break;
            case 2: text.insert(at, clean.substr(random() % clean.size(), random() % 30)); break;
            default: text.resize(at);
        }
        try {
            parse(text, "a.ptx");
        } catch (const ParseError& error) {
            ++refused;
            ASSERT_GE(error.line(), 1U) << text;
            ASSERT_LE(error.line(), std::ranges::count(text, '\n') + 1) << text;
        }
    }
    EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace warpsim::ptx
