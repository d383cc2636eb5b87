#include "ptx/parser.h"

#include <fmt/format.h>

#include "platform/floating_point.h"
#include "platform/source_files.h"
#include "ptx/body_parser.h"
#include "ptx/declarations.h"
#include "ptx/lexer.h"

namespace warpsim::ptx {
namespace {

constexpr std::uint64_t kMaxExtent = 1 << 20;

std::uint32_t parse_parameters(Lexer& lexer, Function& function) {
    if (!lexer.accept("(") || lexer.accept(")")) return 0;
    std::uint32_t count = 0;
    do {
        function.variables.push_back(parse_variable(lexer));
        ++count;
    } while (lexer.accept(","));
    lexer.expect(")");
    return count;
}

/// .maxntid 128, 1, 1 and its kin.
void parse_tuning_directive(Lexer& lexer, Function& function) {
    const std::string_view name = lexer.next().text;
    if (name == ".pragma") {
        skip_statement(lexer);
        return;
    }
    std::uint32_t product = 1;
    if (lexer.at(Token::Kind::number)) {
        do {
            product *= lexer.count(kMaxExtent);
        } while (lexer.accept(","));
    }
    if (name == ".maxntid") function.max_threads = product;
    if (name == ".reqntid") function.required_threads = product;
}

void parse_function(Lexer& lexer, Linkage linkage, Module& module) {
    Function function{.linkage = linkage, .is_kernel = lexer.next().text == ".entry"};
    if (!function.is_kernel) function.result_count = parse_parameters(lexer, function);
    function.name = lexer.word("a function's name");
    function.parameter_count = parse_parameters(lexer, function);
    while (lexer.at(Token::Kind::directive)) parse_tuning_directive(lexer, function);
    function.is_defined = !lexer.accept(";");
    if (function.is_defined) parse_body(lexer, module, function);
    module.functions.push_back(std::move(function));
}

Linkage parse_linkage(Lexer& lexer) {
    if (lexer.accept(".visible")) return Linkage::visible;
    if (lexer.accept(".weak") || lexer.accept(".common")) return Linkage::weak;
    return lexer.accept(".extern") ? Linkage::external : Linkage::internal;
}

void parse_top_level(Lexer& lexer, Module& module) {
    if (lexer.accept(".target")) {
        module.target = lexer.word("a target such as sm_80");
        while (lexer.accept(",")) module.debug |= lexer.word("a target option") == "debug";
    } else if (lexer.accept(".address_size")) {
        lexer.expect("64");
    } else if (lexer.accept(".file")) {
        parse_file_directive(lexer, module);
    } else if (lexer.accept(".section")) {
        while (!lexer.accept("}")) lexer.next();  // DWARF; .loc says all that is needed
    } else if (lexer.at(".pragma")) {
        skip_statement(lexer);
    } else {
        const Linkage linkage = parse_linkage(lexer);
        if (lexer.at(".entry") || lexer.at(".func")) {
            parse_function(lexer, linkage, module);
        } else if (space_declared_by(lexer.peek().text)) {
            parse_variables(lexer, linkage, module.variables);
        } else {
            lexer.fail_expecting("a function or a variable");
        }
    }
}

[[noreturn]] void refuse_size(const std::string& path) {
    throw ParseError(path, 1, fmt::format("larger than the limit of {} MiB", kMaxTextBytes >> 20));
}

}  // namespace

ParseError::ParseError(const std::string& path, std::uint32_t line, const std::string& reason)
    : std::runtime_error(fmt::format("{}:{}: {}", path, line, reason)), line_(line) {}

Module parse(std::string_view text, const std::string& path) {
    if (text.size() > kMaxTextBytes) refuse_size(path);
    Module module{.path = path};
    Lexer lexer(text, path);
    if (!lexer.accept(".version")) lexer.fail_expecting(".version, with which PTX begins");
    lexer.literal();
    platform::with_default_floating_point([&] {  // literals are rounded
        while (!lexer.at(Token::Kind::end)) parse_top_level(lexer, module);
    });
    return module;
}

Module parse_file(const std::string& path) {
    const platform::SourceFile file = platform::read_source(path, kMaxTextBytes);
    if (file.error == std::errc::file_too_large) refuse_size(path);
    if (file.error) throw ParseError(path, 1, "cannot be read: " + file.error.message());
    return parse(file.text, path);
}

}  // namespace warpsim::ptx
