#include "checks/listeners/printf/misfit.h"

#include <algorithm>

#include "checks/common/wording.h"
#include "ptx/resource_usage.h"

namespace warpsim::checks {
namespace {

using Cause = Misfit::Cause;
using machine::Placeholder;

constexpr std::uint32_t kMostArguments = 32;
// The compiler may store two neighbouring 4-byte constants as one, and from this architecture on, any two values.
constexpr int kMergesStores = 100;

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool takes_real(char type) { return is_one_of(type, "eEfFgGaA"); }

/// As a double, these bits would be a denormal or an odd NaN. 1 and -1 are also the least double and memset's NaN.
bool looks_whole(std::uint64_t bits, char type) {
    const std::uint64_t magnitude = std::min(bits, -bits);
    const bool in_full = is_one_of(type, "fF");
    return magnitude >> 48 == 0 && (magnitude > 1 || (bits == 1 && in_full));
}

/// Judges a placeholder alone.
std::optional<Cause> fault_of(const Placeholder& placeholder, std::uint32_t number) {
    if (placeholder.type == '\0') {
        const char last = placeholder.text.back();
        return is_one_of(last, "diouxXceEfFgGaApsnbBqSC") ? Cause::unknown : Cause::lone_percent;
    }
    if (number > kMostArguments) return Cause::too_many;
    if (placeholder.target == Placeholder::Target::nothing) return Cause::no_string;
    if (placeholder.target == Placeholder::Target::unfinished) return Cause::unfinished_string;
    return std::nullopt;
}

/// Judges it against the argument at its place.
std::optional<Cause> fault_of(const Placeholder& placeholder, const PrintfArgument& given) {
    if (given.is_unset) return Cause::unset;
    if (given.bytes != placeholder.bytes || given.offset != placeholder.offset) return Cause::size;
    if (given.is_real && placeholder.type == 's') return Cause::no_string;
    if (given.is_real && given.bytes == 8 && is_one_of(placeholder.type, "diu")) return Cause::real_as_whole;
    const bool in_decimal = takes_real(placeholder.type) && !is_one_of(placeholder.type, "aA");
    if (!given.is_real && in_decimal && looks_whole(placeholder.bits, placeholder.type)) return Cause::whole_as_real;
    return std::nullopt;
}

/// Printing the bits of one type as another may be meant, and the compiler leaves no sign of the cast.
bool is_error(Cause cause, char type) {
    if (cause == Cause::whole_as_real) return is_one_of(type, "fF");
    return cause != Cause::lone_percent && cause != Cause::real_as_whole;
}

/// With no `arguments`, only what can be told without them.
std::optional<Misfit> first_misfit(const machine::Print& print, const PrintfArguments* arguments) {
    std::optional<Misfit> doubt;
    std::uint32_t number = 0, end = 0;
    for (const Placeholder& placeholder : print.placeholders) {
        std::optional<Cause> cause;
        PrintfArgument given;
        if (placeholder.bytes != 0) ++number;
        if (placeholder.bytes != 0 && arguments != nullptr) {
            auto next = std::ranges::find(*arguments, placeholder.offset, &PrintfArgument::offset);
            if (next == arguments->end()) next = std::ranges::lower_bound(*arguments, end, {}, &PrintfArgument::offset);
            const bool present = next != arguments->end() && next->offset <= machine::align_up(end, 8);
            if (present) given = *next;
            cause = present ? fault_of(placeholder, given) : Cause::missing;
            end = placeholder.offset + placeholder.bytes;
        }
        if (!cause) cause = fault_of(placeholder, number);
        if (!cause) continue;
        Misfit misfit{*cause,
                      is_error(*cause, placeholder.type),
                      std::string(placeholder.text),
                      placeholder.type,
                      number,
                      placeholder.bytes,
                      given};
        if (misfit.is_error) return misfit;
        if (!doubt) doubt = misfit;
    }
    return doubt;
}

/// Splits each 8-byte store that may be two, and for which the format has two 4-byte placeholders.
PrintfArguments unmerged(const machine::Print& print, const PrintfArguments& arguments) {
    const bool merges_all = ptx::architecture_in(print.site->module->target) >= kMergesStores;
    PrintfArguments split;
    for (const PrintfArgument& argument : arguments) {
        const auto is_second_half = [&](const Placeholder& placeholder) {
            return placeholder.bytes == 4 && placeholder.offset == argument.offset + 4;
        };
        if (argument.bytes == 8 && !argument.is_real && (argument.is_constant || merges_all) &&
            std::ranges::any_of(print.placeholders, is_second_half)) {
            split.insert(split.end(), {{argument.offset, 4}, {argument.offset + 4, 4}});
        } else {
            split.push_back(argument);
        }
    }
    return split;
}

/// Takes stores to be merged only if that makes better sense of the call: 64-bit values would leave some over.
std::optional<Misfit> misfit_on_one_way(const machine::Print& print, const PrintfArguments& arguments) {
    std::optional<Misfit> as_stored = first_misfit(print, &arguments);
    if (!as_stored || as_stored->cause != Cause::size) return as_stored;
    const PrintfArguments split = unmerged(print, arguments);
    std::optional<Misfit> as_split = first_misfit(print, &split);
    const Placeholder& last = print.placeholders.back();
    const bool too_long = as_split && as_split->is_error
                              ? as_split->given.bytes > as_split->bytes && !as_split->given.is_real
                              : split.back().offset >= last.offset + last.bytes && split.back().bytes == 8;
    return too_long ? as_stored : as_split;
}

Text advice_for_unknown(const std::string& text) {
    const char type = text.back();
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (has(".*")) return {"write the precision in the format, as in %.3f.", "把精度直接写在格式里，如 %.3f。"};
    if (has("hh")) return say("write %{0}: a char is passed as an int.", "改用 %{0}：char 是按 int 传递的。", type);
    if (takes_real(type) && (has("L") || has("ll"))) {
        return say("write %{0}: device code has no type wider than double.",
                   "改用 %{0}：设备代码里没有比 double 更宽的类型。", type);
    }
    if (is_one_of(type, "diouxX") && text.find_first_of("zjtL") != std::string::npos) {
        return say("write %ll{0}, and cast the value to {1}long long.", "改用 %ll{0}，并把这个值转换成 {1}long long。",
                   type, is_one_of(type, "di") ? "" : "unsigned ");
    }
    return {
        "a GPU knows the types c, d, i, o, u, x, e, f, g, a, p and s, and the lengths h, l and ll. Write %% for a "
        "percent sign.",
        "GPU 只认识 c、d、i、o、u、x、e、f、g、a、p、s 这些类型和 h、l、ll 这些长度。百分号要写成 %%。"};
}

Text advice_for_size(const Misfit& misfit) {
    if (misfit.type == '*') return {"cast the width to int.", "把宽度转换成 int。"};
    // The compiler passes a float as a double, so a narrower one is part of something else.
    if (misfit.given.bytes < (misfit.given.is_real ? 8 : 4)) {
        return {"convert it to a plain number first: a half with __half2float, a struct field by field.",
                "先把它转换成普通的数：half 用 __half2float，结构体则逐个字段打印。"};
    }
    if (misfit.given.is_real) {
        return {"print a float or a double with %f or %g, or cast it to int.",
                "float 和 double 要用 %f 或 %g 打印，或者先转换成 int。"};
    }
    if (misfit.given.bytes == 8) {
        return say("print a size_t or another 64-bit integer with %ll{}, a pointer with %p and a double with %f.",
                   "size_t 等 64 位整数用 %ll{} 打印，指针用 %p，double 用 %f。",
                   is_one_of(misfit.type, "ouxX") ? misfit.type : 'd');
    }
    if (misfit.type == 's') {
        return {"%s takes a pointer to characters. Print one character with %c, and a number with %d.",
                "%s 需要指向字符的指针。单个字符用 %c 打印，整数用 %d。"};
    }
    return {"print an int with %d and an unsigned with %u, or cast the value to the type that the format names.",
            "int 用 %d 打印，unsigned 用 %u；或者把这个值转换成格式所要求的类型。"};
}

Text what_it_takes(const Misfit& misfit) {
    if (misfit.type == 's' || misfit.type == 'p') return {"a pointer", "一个指针"};
    if (takes_real(misfit.type)) return {"a floating-point number", "一个浮点数"};
    return say("an integer of {} bytes", "一个 {} 字节的整数", misfit.bytes);
}

Text what_it_is(const PrintfArgument& given) {
    if (given.is_real && given.bytes == 8) return {"a floating-point number", "一个浮点数"};
    if (given.is_real && given.bytes == 4) return {"a struct or the bits of a float", "一个结构体或 float 的二进制位"};
    return given.bytes == 4 ? Text{"an integer of 4 bytes", "一个 4 字节的整数"}
                            : say("a value of {} bytes", "一个 {} 字节的值", given.bytes);
}

}  // namespace

std::optional<Misfit> find_misfit(const machine::Print& print, std::span<const PrintfArguments> ways) {
    if (ways.empty()) return first_misfit(print, nullptr);
    std::optional<Misfit> mildest;
    for (const PrintfArguments& arguments : ways) {
        const std::optional<Misfit> misfit = misfit_on_one_way(print, arguments);
        if (!misfit) return std::nullopt;
        const auto mildness = [](const Misfit& each) { return std::pair(!each.is_error, each.number); };
        if (!mildest || mildness(*misfit) > mildness(*mildest)) mildest = misfit;
    }
    return mildest;
}

report::Finding explain(const Misfit& misfit) {
    report::Finding finding{.kind = report::Kind::printf_format,
                            .severity = misfit.is_error ? report::Severity::error : report::Severity::warning};
    const std::string& text = misfit.placeholder;
    Text label = say("value {} after the format", "格式之后的第 {} 个值", misfit.number);
    const auto mismatch = [&](const Text& given) {
        return say("printf's {} takes {}, and is given {}", "printf 的 {} 需要{}，得到的却是{}", text,
                   what_it_takes(misfit), given);
    };
    const Text meant{"If you mean to see its bits, all is well.", "如果本来就是想看它的二进制位，那就没有问题。"};
    switch (misfit.cause) {
        case Cause::unknown:
            finding.message = say("a GPU's printf does not know {}", "GPU 上的 printf 不认识 {}", text);
            label = {"this and the values after it may come out wrong", "从这一项起，打印出来的都可能不对"};
            finding.help = advice_for_unknown(text);
            break;
        case Cause::lone_percent:
            finding.message = say("printf's format has a % that starts nothing it knows: \"{}\"",
                                  "printf 的格式里有一个无法识别的 %：“{}”", text);
            label = {"today's GPUs print it as it stands", "如今的 GPU 会把它原样打印出来"};
            finding.help = {"write %% for a percent sign.", "百分号要写成 %%。"};
            break;
        case Cause::too_many:
            finding.message =
                say("a GPU's printf takes at most {} values", "GPU 上的 printf 最多接受 {} 个值", kMostArguments);
            label = {"the rest come out as garbage", "其余的会打印成乱码"};
            finding.help = {"split the call in two.", "把这次调用拆成两次。"};
            break;
        case Cause::missing:
            finding.message = say("printf has no value for its {}", "printf 的 {} 没有对应的值", text);
            label = say("value {} after the format is missing", "缺少格式之后的第 {} 个值", misfit.number);
            finding.notes = {{"The compiler also leaves out a variable that was never given a value.",
                              "从未赋过值的变量也会被编译器略去。"}};
            finding.help = {"pass one value for each % in the format, and write %% for a percent sign.",
                            "格式里的每个 % 都要有一个对应的值；百分号要写成 %%。"};
            break;
        case Cause::unset:
            finding.kind = report::Kind::uninitialized_read;
            finding.gives_way_to = {finding.kind};
            finding.message = say("printf's {} is given a variable that was never given a value",
                                  "传给 printf 的 {} 的变量从未赋过值", text);
            finding.help = {"a local variable starts out as garbage, not as zero. Give it an initialiser.",
                            "局部变量的初值是垃圾值，不是零。给它加上初始化。"};
            break;
        case Cause::size:
            finding.message = mismatch(what_it_is(misfit.given));
            finding.notes = {{"The format alone says where each value lies, so those after it may come out wrong too.",
                              "每个值的位置完全由格式决定，所以排在它后面的值也可能打印错。"}};
            finding.help = advice_for_size(misfit);
            break;
        case Cause::real_as_whole:
            finding.message = mismatch(what_it_is(misfit.given));
            finding.notes = {meant};
            finding.help = {"print a float or a double with %f or %g.", "float 和 double 要用 %f 或 %g 打印。"};
            break;
        case Cause::whole_as_real:
            finding.message = mismatch({"an integer of 8 bytes or a pointer", "一个 8 字节的整数或指针"});
            if (!misfit.is_error) finding.notes = {meant};
            finding.help = {"print an integer with %lld or %llu, or cast it to double. For a pointer, pass *p or p[i].",
                            "整数改用 %lld 或 %llu 打印，或者先转换成 double；如果是指针，应当传 *p 或 p[i]。"};
            break;
        case Cause::no_string:
            finding.message = say("printf's {} is given something that is no string in the device's memory",
                                  "printf 的 {} 得到的不是设备内存里的字符串", text);
            finding.help = {"%s takes a pointer to characters. Print a number with %lld or %f.",
                            "%s 需要指向字符的指针。数要用 %lld 或 %f 打印。"};
            break;
        case Cause::unfinished_string:
            finding.message = say("printf's {} is given characters that no '\\0' ends",
                                  "printf 的 {} 得到的字符没有以 '\\0' 结尾", text);
            finding.help = {"allocate and copy strlen + 1 bytes, or give the length in the format, as in %.5s.",
                            "分配和复制时要用 strlen + 1 个字节，或者在格式里写明长度，如 %.5s。"};
            break;
    }
    finding.locations = {{.label = std::move(label)}};
    return finding;
}

}  // namespace warpsim::checks
