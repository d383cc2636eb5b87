#include "native/elf/dwarf.h"

#include <cstring>
#include <span>
#include <stdexcept>

#include "native/elf/elf_file.h"

namespace warpsim::native::dwarf {
namespace {

// The standard's numbers for attributes, for the forms of their values, and for a few other things.
// clang-format off
enum : std::uint8_t {
    kLocation = 0x02, kName = 0x03, kByteSize = 0x0b, kLowPc = 0x11, kProducer = 0x25, kUpperBound = 0x2f,
    kAbstractOrigin = 0x31, kCount = 0x37, kFrameBase = 0x40, kType = 0x49, kRanges = 0x55,
};
enum : std::uint8_t {
    kAddress = 0x01, kBlock2 = 0x03, kBlock4 = 0x04, kData2 = 0x05, kData4 = 0x06, kData8 = 0x07, kString = 0x08,
    kBlock = 0x09, kBlock1 = 0x0a, kData1 = 0x0b, kFlag = 0x0c, kSigned = 0x0d, kStringOffset = 0x0e, kUnsigned = 0x0f,
    kFarReference = 0x10, kReference4 = 0x13, kSectionOffset = 0x17, kExpression = 0x18, kFlagPresent = 0x19,
    kData16 = 0x1e, kLineStringOffset = 0x1f, kTypeSignature = 0x20, kImplicit = 0x21,
};
// clang-format on
constexpr std::uint8_t kFrameRelative = 0x91, kCallFrameAddress = 0x9c;
constexpr std::uint8_t kRangeStartEnd = 6, kRangeStartLength = 7;
constexpr std::uint8_t kCompileUnit = 1;

class Cursor {
public:
    Cursor(std::span<const char> bytes, std::uint64_t start) : bytes_(bytes) { take(start); }

    std::uint64_t position() const { return position_; }
    bool is_at_end() const { return position_ == bytes_.size(); }

    std::string_view take(std::uint64_t count) {
        if (count > bytes_.size() - position_) throw std::out_of_range("debug information ends too soon");
        position_ += count;
        return {bytes_.data() + position_ - count, count};
    }

    template <typename T>
    T fixed() {
        T value = 0;
        take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }

    /// Seven bits to a byte, the lowest first.
    std::uint64_t number(bool is_signed = false) {
        std::uint64_t value = 0;
        for (int shift = 7; shift <= 70; shift += 7) {
            const auto byte = fixed<std::uint8_t>();
            value |= std::uint64_t{byte & 0x7fU} << (shift - 7);
            if ((byte & 0x80) != 0) continue;
            return is_signed && (byte & 0x40) != 0 && shift < 64 ? value | ~std::uint64_t{0} << shift : value;
        }
        throw std::out_of_range("a number is too long");
    }

    std::string_view string() {
        const std::string_view text = take(strnlen(bytes_.data() + position_, bytes_.size() - position_));
        take(1);
        return text;
    }

private:
    std::span<const char> bytes_;
    std::uint64_t position_ = 0;
};

struct Value {
    std::optional<std::uint64_t> constant;
    std::uint64_t place = 0;  ///< an address, or an offset in a section
    std::string_view bytes;   ///< a string or an expression
};

Value read_value(Cursor& in, std::uint64_t form, std::int64_t implicit, std::uint64_t unit,
                 std::span<const char> strings) {
    switch (form) {
        case kFlag:
        case kData1: return {in.fixed<std::uint8_t>()};
        case kData2: return {in.fixed<std::uint16_t>()};
        case kData4: return {in.fixed<std::uint32_t>()};
        case kData8: return {in.fixed<std::uint64_t>()};
        case kSigned: return {in.number(true)};
        case kUnsigned: return {in.number()};
        case kImplicit: return {implicit};
        case kAddress: return {.place = in.fixed<std::uint64_t>()};
        case kReference4: return {.place = unit + in.fixed<std::uint32_t>()};
        case kSectionOffset: return {.place = in.fixed<std::uint32_t>()};
        case kString: return {.bytes = in.string()};
        case kStringOffset: return {.bytes = Cursor(strings, in.fixed<std::uint32_t>()).string()};
        case kBlock:
        case kExpression: return {.bytes = in.take(in.number())};
        case kBlock1: return {.bytes = in.take(in.fixed<std::uint8_t>())};
        case kBlock2: return {.bytes = in.take(in.fixed<std::uint16_t>())};
        case kBlock4: return {.bytes = in.take(in.fixed<std::uint32_t>())};
        // The values of the rest are of no use here, or lead out of the unit.
        case kFlagPresent: return {};
        case kFarReference:
        case kLineStringOffset: in.take(4); return {};
        case kTypeSignature: in.take(8); return {};
        case kData16: in.take(16); return {};
        default: throw std::out_of_range("a value has an unknown form");
    }
}

std::optional<std::int64_t> frame_offset_in(std::string_view expression) {
    Cursor in(expression, 0);
    if (in.is_at_end() || in.fixed<std::uint8_t>() != kFrameRelative) return std::nullopt;
    const auto offset = static_cast<std::int64_t>(in.number(true));
    return in.is_at_end() ? std::optional(offset) : std::nullopt;
}

}  // namespace

File::File(const std::string& path)
    : entries_(read_section(path, ".debug_info")),
      abbreviations_(read_section(path, ".debug_abbrev")),
      strings_(read_section(path, ".debug_str")),
      ranges_(read_section(path, ".debug_rnglists")) {
    constexpr std::uint64_t kLongestHeader = 12;
    for (Unit unit; unit.end + kLongestHeader <= entries_.size();) {
        unit.header = unit.end;
        Cursor in(entries_, unit.header);
        const std::uint64_t length = in.fixed<std::uint32_t>();
        unit.end = in.position() + length;
        if (in.fixed<std::uint16_t>() != 5 || in.fixed<std::uint8_t>() != kCompileUnit) continue;
        if (in.fixed<std::uint8_t>() != sizeof(std::uint64_t)) continue;
        unit.abbreviations = in.fixed<std::uint32_t>();
        unit.first = in.position();
        units_.push_back(unit);
    }
}

const std::vector<File::Abbreviation>& File::abbreviations_of(const Unit& unit) {
    const auto [place, is_new] = tables_.try_emplace(unit.abbreviations);
    std::vector<Abbreviation>& table = place->second;
    if (!is_new) return table;
    table.emplace_back();
    // Compilers number them from 1.
    for (Cursor in(abbreviations_, unit.abbreviations); in.number() == table.size();) {
        Abbreviation abbreviation{static_cast<Tag>(in.number()), in.fixed<std::uint8_t>() != 0};
        for (;;) {
            Abbreviation::Attribute attribute{in.number(), in.number()};
            if (attribute.name == 0) break;
            if (attribute.form == kImplicit) attribute.constant = static_cast<std::int64_t>(in.number(true));
            abbreviation.attributes.push_back(attribute);
        }
        table.push_back(std::move(abbreviation));
    }
    return table;
}

// A function whose rare paths lie apart lists its main part first.
std::uint64_t File::start_of_ranges(std::uint64_t offset) const {
    Cursor in(ranges_, offset);
    const auto kind = in.fixed<std::uint8_t>();
    return kind == kRangeStartEnd || kind == kRangeStartLength ? in.fixed<std::uint64_t>() : 0;
}

Entry File::read(const Unit& unit, std::uint64_t offset) {
    Cursor in(entries_, offset);
    const Abbreviation& abbreviation = abbreviations_of(unit).at(in.number());
    Entry entry{abbreviation.tag, abbreviation.has_children};
    for (const auto& [name, form, implicit] : abbreviation.attributes) {
        const Value value = read_value(in, form, implicit, unit.header, strings_);
        switch (name) {
            case kName: entry.name = value.bytes; break;
            case kProducer: entry.producer = value.bytes; break;
            case kType: entry.type = value.place; break;
            case kAbstractOrigin: entry.origin = value.place; break;
            case kLowPc: entry.code = value.place; break;
            case kByteSize: entry.byte_size = value.constant; break;
            case kCount: entry.count = value.constant; break;
            case kLocation: entry.frame_offset = frame_offset_in(value.bytes); break;
            case kUpperBound:
                if (value.constant) entry.count = *value.constant + 1;
                break;
            case kRanges:
                if (entry.tag == Tag::subprogram) entry.code = start_of_ranges(value.place);
                break;
            case kFrameBase:
                entry.is_based_on_caller =
                    value.bytes.size() == 1 && static_cast<std::uint8_t>(value.bytes[0]) == kCallFrameAddress;
                break;
            default: break;
        }
    }
    entry.next = in.position();
    return entry;
}

}  // namespace warpsim::native::dwarf
