#include "native/runtime/x86.h"

#include <cstring>
#include <string_view>

namespace warpsim::native::x86 {
namespace {

// What follows each opcode: "." nothing; an immediate of 1 ("b"), 2 ("w"), 4 ("d") or 8 ("q") bytes, of 2 or 4 ("z"),
// or of 2, 4 or 8 ("v"); a ModRM byte ("m"), which "s" stores through; ModRM and an immediate ("B", "Z"). "?" is
// unknown.
constexpr std::string_view kOneByte =
    "ssmmbz??ssmmbz??"
    "ssmmbz??ssmmbz??"
    "ssmmbz??ssmmbz??"
    "ssmmbz??mmmmbz??"
    "????????????????"
    "................"
    "???m????zZbB...."
    "bbbbbbbbbbbbbbbb"
    "BZ?Bmmssssmmsmms"
    "..........?....."
    "qqqq....bz......"
    "bbbbbbbbvvvvvvvv"
    "BBw.??BZ?.w..b?."
    "ssss???.mmmmmmmm"
    "bbbbbbbbdd?b...."
    "?.??..BZ......mm";
constexpr std::string_view kAfter0F =
    "mmmm?.....?.?m.?"
    "msmsmmmsmmmmmmmm"
    "mmmm????msmsmmmm"
    "........????????"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "BBBBmmm.mmmmmmms"
    "dddddddddddddddd"
    "ssssssssssssssss"
    "...mBs??...sBsmm"
    "ssmsmmmmmmBsmmmm"
    "ssBsBBBm........"
    "mmmmmmsmmmmmmmmm"
    "mmmmmmmsmmmmmmmm"
    "mmmmmmmmmmmmmmmm";

class Decoder {
public:
    explicit Decoder(const std::uint8_t* code) : start_(code), next_(code) {}

    std::optional<Instruction> decode() {
        read_opcode();
        char form = map_ == 0 ? kOneByte[opcode_] : map_ == 1 ? kAfter0F[opcode_] : map_ == 3 ? 'B' : 'm';
        if (form == '?') return std::nullopt;
        if (std::string_view("msBZ").find(form) != std::string_view::npos) read_modrm(form == 's');
        if (map_ == 0 && (opcode_ & 0xfe) == 0xf6 && extension_ >= 2) form = 'm';  // only test has an immediate
        read_immediate(form);
        if (map_ == 0) add_string_operands();
        result_.length = static_cast<int>(next_ - start_);
        if (is_relative_ && result_.memory[0])
            result_.memory[0]->displacement += reinterpret_cast<std::uint64_t>(next_);
        result_.is_call = map_ == 0 && (opcode_ == 0xe8 || (opcode_ == 0xff && extension_ == 2));
        result_.enters_system = map_ == 0 ? opcode_ == 0xcc || opcode_ == 0xcd : map_ == 1 && opcode_ == 0x05;
        return result_;
    }

private:
    static constexpr int kRexB = 1, kRexX = 2, kRexW = 8;

    template <typename T>
    T read() {
        T value;
        std::memcpy(&value, next_, sizeof value);
        next_ += sizeof value;
        return value;
    }

    void read_opcode() {
        constexpr std::string_view kPrefixes = "\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3";
        for (;;) {
            opcode_ = read<std::uint8_t>();
            const bool is_rex = (opcode_ & 0xf0) == 0x40;
            if (!is_rex && kPrefixes.find(static_cast<char>(opcode_)) == std::string_view::npos) break;
            rex_ = is_rex ? opcode_ : 0;
            is_narrow_ |= opcode_ == 0x66;
            is_plain_ &= opcode_ != 0x64 && opcode_ != 0x65 && opcode_ != 0x67;
        }
        if (opcode_ == 0x0f) {
            map_ = *next_ == 0x38 ? 2 : *next_ == 0x3a ? 3 : 1;
            if (map_ != 1) ++next_;
        } else if (opcode_ == 0xc5) {
            map_ = 1;
            is_narrow_ = (read<std::uint8_t>() & 3) == 1;
        } else if (opcode_ == 0xc4 || opcode_ == 0x62) {
            is_evex_ = opcode_ == 0x62;
            rex_ = (~*next_ >> 5) & (kRexX | kRexB);
            map_ = *next_ & 7;
            is_narrow_ = (next_[1] & 3) == 1;
            next_ += is_evex_ ? 3 : 2;
        } else {
            return;
        }
        opcode_ = read<std::uint8_t>();
    }

    void read_modrm(bool stores) {
        const int modrm = read<std::uint8_t>(), mode = modrm >> 6;
        extension_ = (modrm >> 3) & 7;
        if (mode == 3) return;
        Operand operand;
        int base = modrm & 7;
        if (base == kRsp) {
            const int sib = read<std::uint8_t>(), index = ((sib >> 3) & 7) + ((rex_ & kRexX) != 0 ? 8 : 0);
            if (index != kRsp) operand.index = index;
            operand.scale = 1 << (sib >> 6);
            base = sib & 7;
        }
        const bool has_no_base = mode == 0 && base == 5;
        is_relative_ = has_no_base && (modrm & 7) != kRsp;
        if (!has_no_base) operand.base = base + ((rex_ & kRexB) != 0 ? 8 : 0);
        if (mode == 1) operand.displacement = static_cast<std::int64_t>(read<std::int8_t>());
        if (mode == 2 || has_no_base) operand.displacement = static_cast<std::int64_t>(read<std::int32_t>());

        const bool is_hint = map_ == 0 ? opcode_ == 0x8d : map_ == 1 && (opcode_ == 0x0d || (opcode_ & 0xf8) == 0x18);
        operand.is_written = stores || stores_in_this_form();
        operand.is_read = !operand.is_written && !is_hint;
        const bool gathers = map_ == 2 && ((opcode_ & 0xfc) == 0x90 || (opcode_ & 0xfc) == 0xa0);
        const bool is_scaled = is_evex_ && mode == 1 && operand.displacement != 0;
        if (is_plain_ && !gathers && !is_scaled) result_.memory[0] = operand;
    }

    bool stores_in_this_form() const {
        if (map_ != 0) return map_ == 1 && opcode_ == 0x7e && is_narrow_;
        if ((opcode_ & 0xfc) == 0x80) return extension_ != 7;
        if ((opcode_ & 0xfe) == 0xf6) return extension_ == 2 || extension_ == 3;
        if ((opcode_ & 0xfe) == 0xfe) return extension_ < 2;
        return (opcode_ & 0xf8) == 0xc0;
    }

    void read_immediate(char form) {
        const bool is_wide = (rex_ & kRexW) != 0;
        if (form == 'v' && is_wide) form = 'q';
        if (form == 'v' || form == 'z' || form == 'Z') form = is_narrow_ && !is_wide ? 'w' : 'd';
        if (form == 'd') result_.immediate = read<std::uint32_t>();
        next_ += form == 'q' ? 8 : form == 'w' ? 2 : form == 'b' || form == 'B' ? 1 : 0;
    }

    void add_string_operands() {
        const bool moves = (opcode_ & 0xfe) == 0xa4, fills = (opcode_ & 0xfe) == 0xaa;
        if (moves || fills) result_.memory[0] = {.base = kRdi, .is_written = true};
        if (moves) result_.memory[1] = {.base = kRsi, .is_read = true};
    }

    const std::uint8_t* const start_;
    const std::uint8_t* next_;
    int opcode_ = 0, map_ = 0, rex_ = 0, extension_ = 0;
    bool is_narrow_ = false, is_evex_ = false, is_relative_ = false;
    bool is_plain_ = true;  ///< no prefix changes how addresses are formed
    Instruction result_;
};

}  // namespace

std::optional<Instruction> decode(const std::uint8_t* code) { return Decoder(code).decode(); }

}  // namespace warpsim::native::x86
