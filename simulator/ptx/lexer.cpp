#include "ptx/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <locale>
#include <sstream>

#include "ptx/parser.h"

namespace warpsim::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$'; }
bool is_name_part(char c) { return is_letter(c) || is_digit(c); }

int precedence(std::string_view mark) {
    if (mark == "*" || mark == "/") return 6;
    if (mark == "+" || mark == "-") return 5;
    if (mark == "<<" || mark == ">>") return 4;
    if (mark == "&") return 3;
    if (mark == "^") return 2;
    return mark == "|" ? 1 : 0;
}

std::uint64_t evaluate(char operation, std::uint64_t a, std::uint64_t b) {
    const auto signed_a = static_cast<std::int64_t>(a), signed_b = static_cast<std::int64_t>(b);
    switch (operation) {
        case '*': return a * b;
        case '/': return signed_b == -1 ? -a : signed_a / signed_b;
        case '+': return a + b;
        case '-': return a - b;
        case '<': return a << (b & 63);
        case '>': return signed_a >> (b & 63);
        case '&': return a & b;
        case '^': return a ^ b;
        default: return a | b;
    }
}

/// As std::from_chars, which libc++ lacks for doubles, but all of the text must be the number.
std::from_chars_result read_real(std::string_view text, double& value) {
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    const bool is_whole = stream >> value && stream.eof();
    return {text.data() + text.size(), is_whole ? std::errc{} : std::errc::invalid_argument};
}

}  // namespace

std::string quoted(std::string_view text) { return fmt::format("{:?}", text.substr(0, 60)); }

Lexer::Nested::Nested(Lexer& lexer) : lexer_(lexer) {
    if (++lexer_.depth_ > kMaxNesting) lexer_.fail(fmt::format("nested more than {} deep", kMaxNesting));
}

Lexer::Lexer(std::string_view text, const std::string& path) : text_(text), path_(path) {
    if (text_.starts_with("\xEF\xBB\xBF")) position_ = 3;
    advance();
}

void Lexer::fail(const std::string& reason) const { throw ParseError(path_, token_.line, reason); }

void Lexer::fail_expecting(std::string_view what) const {
    fail(
        fmt::format("expected {}, found {}", what, at(Token::Kind::end) ? "the end of the file" : quoted(token_.text)));
}

void Lexer::skip_blanks() {
    while (position_ < text_.size()) {
        const std::string_view rest = text_.substr(position_);
        if (rest[0] == ' ' || (rest[0] >= '\t' && rest[0] <= '\r')) {
            line_ += rest[0] == '\n' ? 1 : 0;
            ++position_;
        } else if (rest.starts_with("//")) {
            position_ += std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            const std::size_t close = rest.find("*/", 2);
            if (close == std::string_view::npos) throw ParseError(path_, line_, "this comment never ends");
            line_ += std::count(rest.begin(), rest.begin() + close, '\n');
            position_ += close + 2;
        } else {
            return;
        }
    }
}

void Lexer::advance() {
    skip_blanks();
    const std::string_view rest = text_.substr(position_);
    const auto character = [&](std::size_t i) { return i < rest.size() ? rest[i] : '\0'; };
    token_ = {Token::Kind::end, {}, line_};
    if (rest.empty()) return;

    std::size_t size = 1;
    if (is_letter(rest[0]) || rest[0] == '%') {
        token_.kind = Token::Kind::word;
        while (true) {
            if (is_name_part(character(size)) || character(size) == '.') {
                ++size;
            } else if (character(size) == ':' && character(size + 1) == ':') {
                size += 2;
            } else {
                break;
            }
        }
    } else if (rest[0] == '.' && is_letter(character(1))) {
        token_.kind = Token::Kind::directive;
        while (is_name_part(character(size))) ++size;
    } else if (is_digit(rest[0])) {
        token_.kind = Token::Kind::number;
        const bool decimal = rest[0] != '0' || !is_letter(character(1));
        const auto is_exponent_sign = [&](std::size_t i) {
            return decimal && (character(i) == '-' || character(i) == '+') && (rest[i - 1] | 0x20) == 'e';
        };
        while (is_name_part(character(size)) || character(size) == '.' || is_exponent_sign(size)) ++size;
    } else if (rest[0] == '"') {
        token_.kind = Token::Kind::string;
        for (; character(size) != '"'; size += character(size) == '\\' ? 2 : 1) {
            if (size >= rest.size() || rest[size] == '\n') fail("this string never ends");
        }
        ++size;
    } else if (std::string_view("{}[]()<>,;:@!|+-*/&^~=").find(rest[0]) != std::string_view::npos) {
        token_.kind = Token::Kind::mark;
        if (rest.starts_with("<<") || rest.starts_with(">>")) size = 2;
    } else {
        fail(fmt::format("unexpected byte 0x{:02x}", static_cast<unsigned char>(rest[0])));
    }
    token_.text = rest.substr(0, size);
    position_ += size;
}

Token Lexer::next() {
    if (at(Token::Kind::end)) fail("the file ends too soon");
    const Token token = token_;
    advance();
    return token;
}

bool Lexer::accept(std::string_view text) {
    if (!at(text)) return false;
    advance();
    return true;
}

void Lexer::expect(std::string_view text) {
    if (!accept(text)) fail_expecting(quoted(text));
}

std::string_view Lexer::word(std::string_view what) {
    if (!at(Token::Kind::word)) fail_expecting(what);
    return next().text;
}

std::string Lexer::string() {
    if (!at(Token::Kind::string)) fail_expecting("a string");
    std::string_view rest = next().text.substr(1);
    rest.remove_suffix(1);
    std::string text;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        if (rest[i] != '\\') {
            text += rest[i];
            continue;
        }
        // nvcc writes the bytes of a path that are not ASCII in octal.
        const std::string_view digits = rest.substr(++i, 3);
        unsigned byte = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 8);
        text += error == std::errc{} ? static_cast<char>(byte) : rest[i];
        if (error == std::errc{}) i += end - digits.data() - 1;
    }
    return text;
}

Operand Lexer::number() {
    if (!at(Token::Kind::number)) fail_expecting("a number");
    std::string_view digits = token_.text;
    const char prefix = digits.size() > 2 && digits[0] == '0' && is_letter(digits[1]) ? digits[1] | 0x20 : '\0';
    Operand result{.kind = Operand::Kind::integer};
    std::from_chars_result parsed{};
    if (prefix == '\0' && digits.find_first_of(".eE") != std::string_view::npos) {
        double real = 0;
        parsed = read_real(digits, real);
        result = {.kind = Operand::Kind::real, .value = std::bit_cast<std::int64_t>(real)};
    } else {
        int base = digits[0] == '0' ? 8 : 10;
        if (prefix == 'x' || prefix == 'f' || prefix == 'd' || prefix == 'b') {
            base = prefix == 'b' ? 2 : 16;
            digits.remove_prefix(2);
        }
        if (digits.ends_with('U')) digits.remove_suffix(1);
        if (prefix == 'f') result.kind = Operand::Kind::single;
        if (prefix == 'd') result.kind = Operand::Kind::real;
        std::uint64_t bits = 0;
        parsed = std::from_chars(digits.data(), digits.data() + digits.size(), bits, base);
        result.value = static_cast<std::int64_t>(bits);
    }
    if (parsed.ec != std::errc{} || parsed.ptr != digits.data() + digits.size()) {
        fail(quoted(token_.text) + " is not a number that fits 64 bits");
    }
    advance();
    return result;
}

Operand Lexer::unary() {
    const Nested nested(*this);
    if (accept("+")) return unary();
    if (accept("(")) {
        Operand inner = literal();
        expect(")");
        return inner;
    }
    if (accept("~")) return {.kind = Operand::Kind::integer, .value = ~unary().value};
    if (!accept("-")) return number();
    Operand operand = unary();
    const auto bits = static_cast<std::uint64_t>(operand.value);
    const std::uint64_t sign = std::uint64_t{1} << (operand.kind == Operand::Kind::single ? 31 : 63);
    operand.value = static_cast<std::int64_t>(operand.kind == Operand::Kind::integer ? -bits : bits ^ sign);
    return operand;
}

Operand Lexer::binary(int lowest_precedence) {
    Operand left = unary();
    while (at(Token::Kind::mark) && precedence(token_.text) >= lowest_precedence) {
        const std::string_view operation = next().text;
        const Operand right = binary(precedence(operation) + 1);
        if (left.kind != Operand::Kind::integer || right.kind != Operand::Kind::integer) {
            fail("constant expressions are supported for integers only");
        }
        if (operation == "/" && right.value == 0) fail("division by zero");
        left.value = static_cast<std::int64_t>(evaluate(operation[0], left.value, right.value));
    }
    return left;
}

Operand Lexer::literal() { return binary(1); }

std::uint64_t Lexer::count(std::uint64_t limit) {
    const std::uint32_t line = token_.line;
    const Operand operand = number();
    const auto value = static_cast<std::uint64_t>(operand.value);
    if (operand.kind != Operand::Kind::integer || value > limit) {
        throw ParseError(path_, line, fmt::format("expected a whole number up to {}", limit));
    }
    return value;
}

}  // namespace warpsim::ptx
