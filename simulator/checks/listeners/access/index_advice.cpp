#include "checks/listeners/access/index_advice.h"

#include <algorithm>
#include <cstring>

#include "checks/listeners/access/host_address.h"
#include "machine/program.h"

namespace warpsim::checks {
namespace {

using machine::Address;
using machine::Region;

constexpr std::int64_t kIntRange = std::int64_t{1} << 32, kLargestInt = kIntRange / 2 - 1;
/// An index this far from its array is no neighbour's.
constexpr std::int64_t kFar = 1 << 24;
constexpr auto kPoisonedIndex = static_cast<std::int32_t>(0xcdcdcdcd);

std::vector<IndexStudy::Widening> widenings_of(const Evidence& evidence) {
    if (!evidence.code.widenings.empty() || (evidence.code.varies_with & (kUnknown | kLoop)) == 0) {
        return evidence.code.widenings;
    }
    return {{true, evidence.access.bytes}, {false, evidence.access.bytes}};
}

/// The array in which the access would lie, had its index not wrapped round.
const Region* array_without_wrap(const Evidence& evidence, IndexStudy::Widening index) {
    const Address shift = static_cast<Address>(index.scale) << 32;
    if (index.is_signed) {
        const Region* region = evidence.memory.find(evidence.access.address + shift);
        return region != nullptr && evidence.access.address + shift / 2 >= region->base ? region : nullptr;
    }
    const Region* region = evidence.memory.nearest(evidence.access.address - shift);
    return region != nullptr && evidence.access.address - shift < region->base ? region : nullptr;
}

/// The one allocation that the kernel's arguments lead to, of those that the address is made from.
const Region* array_of_argument(const Evidence& evidence) {
    if (evidence.code.has_loaded_pointer || (evidence.code.varies_with & (kResult | kUnknown)) != 0) return nullptr;
    const Region* array = nullptr;
    for (const IndexStudy::Argument argument : evidence.code.wide_arguments) {
        const Address value = evidence.value_of(argument);
        const Region* region = evidence.memory.find(value);
        if (region == nullptr ? is_host_memory(evidence.memory, value) : array != nullptr && array != region) {
            return nullptr;
        }
        if (region != nullptr) array = region;
    }
    return array;
}

/// Leaves out the axes along which the launch has only one thread or block.
unsigned in_this_launch(unsigned variation, const machine::Launch& launch) {
    const std::uint32_t extents[] = {launch.block.x, launch.block.y, launch.block.z,
                                     launch.grid.x,  launch.grid.y,  launch.grid.z};
    for (std::size_t axis = 0; axis < std::size(extents); ++axis) {
        if (extents[axis] == 1) variation &= ~(1U << axis);
    }
    return variation;
}

class Adviser {
public:
    explicit Adviser(const Evidence& evidence)
        : evidence_(evidence),
          code_(evidence.code),
          access_(evidence.access),
          region_(*access_.region),
          size_(static_cast<std::int64_t>(region_.size)),
          element_(code_.widenings.size() == 1 ? code_.widenings[0].scale : access_.bytes),
          varies_with_(in_this_launch(code_.varies_with, evidence.launch)),
          unguarded_(in_this_launch(code_.unguarded, evidence.launch)),
          is_allocation_(!region_.made_at.empty() || region_.made_by != nullptr) {}

    Text advise() const {
        if (const auto help = pitch_help(evidence_)) return *help;
        if ((unguarded_ & (kData | kUnknown)) == kData) {
            return {
                "the index comes from a value that the kernel has read, and nothing tests its range. Check the data, "
                "its type, and that the array has an element for every value.",
                "下标来自核函数读到的数据，而且没有检查过范围。请检查数据本身和它的类型，再看每个取值在数组里是否都有对"
                "应的元素。"};
        }
        if (access_.offset < 0) return underrun();
        if (const auto help = region_.kind == Region::Kind::shared ? shared_size() : allocation_size()) return *help;
        return is_neighbour() ? neighbour() : guard();
    }

private:
    /// Whether the access would be in the array without the constant that it adds to its index.
    bool is_neighbour() const {
        const std::int64_t plain = access_.offset - code_.displacement;
        return varies_with_ != 0 && (varies_with_ & kLoop) == 0 && std::abs(code_.displacement) >= element_ &&
               plain >= 0 && plain < size_;
    }

    Text underrun() const {
        if (is_neighbour()) {
            return say(
                "the index is negative: the first element has no neighbour at i - {0}. Let only i >= {0} make this "
                "access.",
                "下标是负数：第一个元素没有 i - {0} 这个相邻位置。只有 i >= {0} 时才能进行这次访问。",
                (element_ - 1 - code_.displacement) / element_);
        }
        return {
            "the index is negative. Look at what is subtracted from it, and at what that gives at the array's start.",
            "下标是负数。看看计算下标时减去了什么，在数组开头处又会得到什么。"};
    }

    Text neighbour() const {
        return say("the last element has no neighbour at i + {0}. This access needs a guard of its own: i + {0} < n.",
                   "最后一个元素没有 i + {0} 这个相邻位置。这次访问需要单独的判断：i + {0} < n。",
                   code_.displacement / element_);
    }

    std::optional<Text> shared_size() const {
        const auto threads = static_cast<std::int64_t>(evidence_.launch.block.count());
        const bool is_dynamic = region_.number == evidence_.launch.kernel->shared_variables.size();
        if (is_dynamic && size_ == 0) {
            return Text{
                "an extern __shared__ array gets its size, in bytes, from the third value in <<<...>>>, and this "
                "launch gives it none.",
                "extern __shared__ 数组的大小由 <<<...>>> 的第三个值决定，单位是字节，而这次启动没有给它空间。"};
        }
        if ((varies_with_ & kBlockAxes) != 0 && (code_.displacement == 0 || !is_neighbour())) {
            return Text{
                "the index depends on blockIdx, but each block has an array of its own. Index it by threadIdx, "
                "not by the position in the grid.",
                "下标与 blockIdx 有关，但每个线程块各有一份数组。下标要用 threadIdx，而不是线程在整个网格中的位置。"};
        }
        if (is_dynamic && !is_off_by_one() && !is_neighbour()) {
            return say(
                "the third value in <<<...>>> counts bytes, and {} is room for only {} of these elements. Make "
                "it large enough for all that the block keeps there.",
                "<<<...>>> 的第三个值以字节计，{} 只够放 {} 个这样的元素。要给线程块存放的全部数据留足空间。", size_,
                size_ / access_.bytes);
        }
        if (!is_dynamic && (unguarded_ & kThreadAxes) != 0 && size_ / access_.bytes < threads) {
            return say("the array is too small for the block's {} threads. Make the two sizes agree.",
                       "数组容不下线程块的 {} 个线程。请让两者的大小一致。", threads);
        }
        return std::nullopt;
    }

    std::optional<Text> allocation_size() const {
        const std::uint64_t block_threads = evidence_.launch.block.count();
        const std::uint64_t threads = evidence_.launch.grid.count() * block_threads;
        if (!is_allocation_ || access_.bytes == 1 || threads - region_.size >= block_threads ||
            evidence_.threads <= region_.size / 2) {
            return std::nullopt;
        }
        Text help{"the allocation has about one byte for each thread. Sizes count bytes: ask for n * sizeof(T).",
                  "平均每个线程只分到约一个字节。分配的大小以字节计，应当写 n * sizeof(T)。"};
        if (unguarded_ == 0 || (unguarded_ & kUnknown) != 0) return help;
        return say("{} If it is meant to be this small, guard the access with if (i < n).",
                   "{}如果数组本来就这么小，就用 if (i < n) 保护这次访问。", help);
    }

    bool is_first_beyond() const { return access_.offset >= size_ && access_.offset < size_ + element_; }

    bool is_off_by_one() const {
        const bool is_alone = evidence_.threads == 1 || (varies_with_ & kThreadAxes) == 0;
        return unguarded_ == 0 && varies_with_ != 0 && is_first_beyond() && is_alone &&
               evidence_.furthest == access_.offset;
    }

    Text guard() const {
        const Text size = is_allocation_ ? Text{"the bytes allocated", "分配的字节数"}
                                         : Text{"the array's declared length", "数组声明的长度"};
        const unsigned axes = (unguarded_ | unguarded_ / kBlockX) & kThreadAxes;
        const unsigned all_axes = (varies_with_ | varies_with_ / kBlockX) & kThreadAxes;
        const bool has_rows = (all_axes & (all_axes - 1)) != 0;
        if (varies_with_ == 0 || (unguarded_ & kUnknown) != 0) {
            return say("compare the index with {}: one of the two is wrong.",
                       "把下标和{}对照一下，两者必有一个是错的。", size);
        }
        if (has_rows && (in_this_launch(code_.half_guarded, evidence_.launch) & (kThreadAxes | kBlockAxes)) != 0) {
            return {
                "the guard lets a thread through if any one coordinate is in range. All must be: join x < width and "
                "y < height with &&, or their opposites with ||.",
                "只要有一个坐标在范围内，这个判断就会放行，而实际上每个坐标都得在范围内。x < width 和 y < height 要用 "
                "&& "
                "连接；如果写的是相反的条件，就用 ||。"};
        }
        if ((unguarded_ / kBlockX & varies_with_ & ~unguarded_ & kThreadAxes) != 0 && is_allocation_) {
            return {"the guard tests threadIdx, but the index depends on blockIdx too. Test the index itself.",
                    "边界判断只检查了 threadIdx，而下标还与 blockIdx 有关。要判断的是下标本身。"};
        }
        if (has_rows && axes != 0 && axes != all_axes) {
            return say(
                "the guard does not keep the {0} coordinate in range. It must hold for each coordinate, against its "
                "own size.",
                "边界判断没有拦住越界的 {0} 坐标。每个坐标都必须小于它自己那一维的大小，缺一不可。",
                "xyz"[std::countr_zero(axes)]);
        }
        if (axes != 0 || (unguarded_ & kResult) != 0) return absent_guard(has_rows, size);
        if (code_.has_inclusive_guard && is_first_beyond() && has_rows) {
            return {
                "a coordinate goes one too far. The last column is width - 1 and the last row is height - 1, so the "
                "guard needs <, not <=.",
                "有一个坐标恰好多走了一步。最后一列是 width - 1，最后一行是 height - 1，所以边界判断要用 <，而不是 "
                "<=。"};
        }
        if (code_.has_inclusive_guard && is_off_by_one()) {
            return {
                "this is one element too far. An array of n ends at index n - 1, so the guard is i < n, not i <= n.",
                "恰好多走了一个元素。n 个元素的数组，最后一个下标是 n - 1，所以条件应是 i < n，而不是 i <= n。"};
        }
        if (is_off_by_one()) {
            return say(
                "the index has a bound, but goes one element too far. An array of n ends at index n - 1: compare "
                "the largest index with {}.",
                "下标虽有上界，却恰好多走了一个元素。n 个元素的数组，最后一个下标是 n - "
                "1；请把最大的下标和{}对照一下。",
                size);
        }
        if (has_rows) {
            return say(
                "the guard is there, but lets this index through. Check which coordinate is the row, that it is "
                "multiplied by the length of a row, and {}.",
                "边界判断是有的，却没有拦住这个下标。检查哪个坐标是行号、它乘的是不是一行的长度，以及{}。", size);
        }
        if (code_.adds_after_guard) {
            return say(
                "the guard tests i, but this access adds more to it. Test the sum, as in i + stride < n, or compare "
                "what is added with {}.",
                "边界判断检查的是 i，这次访问却又在它上面加了别的。要判断的是相加的结果，如 i + stride < "
                "n；或者把加上的量和{}对照一下。",
                size);
        }
        return say(
            "the index has a bound, but that lets it go this far. Compare the bound with {}, and check how the "
            "index is computed.",
            "下标虽有上界，却仍然走到了这里。请把上界和{}对照一下，再检查下标是怎么算的。", size);
    }

    Text absent_guard(bool has_rows, const Text& size) const {
        const Text condition = has_rows ? Text{"if (x < width && y < height)", "if (x < width && y < height)"}
                                        : Text{"if (i < n)", "if (i < n)"};
        return say(
            "no test keeps this index below the array's length. Guard the access with {}. If no thread is "
            "meant to be spare, check the launch and {}.",
            "没有任何判断保证这个下标小于数组的长度。请用 {} "
            "保护这次访问。如果本不该有多余的线程，就检查执行配置和{}。",
            condition, size);
    }

    const Evidence& evidence_;
    const IndexStudy& code_;
    const machine::BadAccess& access_;
    const Region& region_;
    std::int64_t size_, element_;
    unsigned varies_with_, unguarded_;
    bool is_allocation_;
};

}  // namespace

std::uint64_t Evidence::value_of(IndexStudy::Argument argument) const {
    std::uint64_t value = 0;
    const std::size_t at = launch.kernel->parameters[argument.parameter].offset + argument.offset;
    if (at + argument.bytes <= launch.arguments.size()) {
        std::memcpy(&value, &launch.arguments[at], std::min<std::size_t>(argument.bytes, sizeof value));
    }
    return value;
}

void trace_to_array(Evidence& evidence) {
    machine::BadAccess& access = evidence.access;
    if (access.space != ptx::Space::global || access.address < kNullReach) return;
    const Region* array = array_of_argument(evidence);
    for (const IndexStudy::Widening index : widenings_of(evidence)) {
        if (array == nullptr && std::abs(access.offset) >= (access.region != nullptr ? kFar : 0)) {
            array = array_without_wrap(evidence, index);
        }
    }
    if (array == nullptr || array == access.region || array->freed) return;
    access.reason = machine::BadAccess::Reason::outside;
    access.region = array;
    evidence.furthest = access.offset = static_cast<std::int64_t>(access.address - array->base);
}

std::optional<Wrap> find_wrap(const Evidence& evidence) {
    const auto size = static_cast<std::int64_t>(evidence.access.region->size);
    const std::int64_t offset = evidence.access.offset;
    for (const auto [is_signed, scale] : widenings_of(evidence)) {
        const std::int64_t index = (offset < 0 ? offset - scale + 1 : offset) / scale;
        if (std::abs(index) < kFar || std::abs(index) > kIntRange || static_cast<std::int32_t>(index) == kPoisonedIndex)
            continue;
        if (is_signed && index < 0 && index + kIntRange < size / scale) {
            return Wrap{
                say("a thread {} an array with an index that has overflowed 32 bits",
                    "线程{}数组时，下标超出了 32 位整数的范围", verb(evidence.access.kind)),
                say("The index would be {}, but an int ends at {}, so it became {}.",
                    "下标本应是 {}，但 int 最大只到 {}，于是它变成了 {}。", index + kIntRange, kLargestInt, index),
                {"compute the index in 64 bits from the first product on, as in (size_t)row * width + column, and keep "
                 "it in a size_t.",
                 "下标从第一次乘法起就要用 64 位计算，例如 (size_t)row * width + column，结果也要存进 size_t。"}};
        }
        if (!is_signed && index > kIntRange - kFar && index < kIntRange) {
            return Wrap{
                say("a thread {} an array with an index of about 4 billion", "线程{}数组时，下标大到了 40 多亿",
                    verb(evidence.access.kind)),
                say("The index is {}, which is {} as an unsigned int.", "下标是 {}，也就是 {} 的无符号形式。", index,
                    index - kIntRange),
                {"an unsigned index such as threadIdx.x - 1 wraps round below 0, and i >= 0 is always true of "
                 "it. Compare before subtracting, or compute it as an int.",
                 "threadIdx.x - 1 这样的无符号下标减到 0 以下就会回绕，i >= 0 对它永远成立。请先比较再做减法，或者改用 "
                 "int 计算。"}};
        }
        const bool looks_negative = is_signed ? index < 0 : index > kLargestInt;
        if (evidence.code.has_narrow_product && looks_negative && (index < 0 || index > 2 * (size / scale))) {
            return Wrap{
                say("a thread {} an array with an index that is far outside it",
                    "线程{}数组时，下标远远超出了数组的范围", verb(evidence.access.kind)),
                say("The index is {}. It comes of a 32-bit product, and one above {} overflows an int.",
                    "下标是 {}。它来自 32 位的乘法，而乘积超过 {} 就会使 int 溢出。", index, kLargestInt),
                {"check the factors. If they are meant to be this large, widen one to size_t before multiplying.",
                 "检查相乘的各个数。如果它们本来就这么大，就在相乘之前先把其中一个转换成 size_t。"}};
        }
    }
    return std::nullopt;
}

Text overrun_help(const Evidence& evidence) { return Adviser(evidence).advise(); }

std::optional<Text> pitch_help(const Evidence& evidence) {
    const Region& region = *evidence.access.region;
    const std::vector<IndexStudy::Stride>& strides = evidence.code.strides;
    for (const IndexStudy::Stride& stride : strides) {
        if (region.pitch == 0 || evidence.value_of(stride.argument) != region.pitch) continue;
        if (stride.scale == 1) return std::nullopt;
        return say(
            "the pitch, {}, counts bytes, but here it is multiplied by {} as if it counted elements. Row y starts "
            "at (T*)((char*)base + y * pitch).",
            "行距 {} 的单位是字节，这里却把它当成元素个数，又乘了 {}。第 y 行的起点是 (T*)((char*)base + y * pitch)。",
            region.pitch, stride.scale);
    }
    if (strides.size() != 1) return std::nullopt;
    const std::uint64_t step = evidence.value_of(strides[0].argument) * strides[0].scale;
    if (region.pitch != 0 && step % region.pitch != 0) {
        return say(
            "this memory has a pitch of {} bytes, but the kernel steps {} from row to row. Use the pitch that its "
            "allocation gave: row y starts at (T*)((char*)base + y * pitch).",
            "这块内存的行距是 {} 字节，核函数每换一行却前进 {} 字节。请使用分配时得到的行距：第 y 行的起点是 "
            "(T*)((char*)base + y * pitch)。",
            region.pitch, step);
    }
    const auto has_that_pitch = [&](const Region* other) { return other != &region && other->pitch == step; };
    if (step != region.pitch && step != 0 && strides[0].scale == 1 &&
        std::ranges::any_of(evidence.memory.live_regions(), has_that_pitch)) {
        return say(
            "the kernel steps {} bytes from row to row, which is the pitch of another allocation. Give each array "
            "the row length that it was allocated with.",
            "核函数每换一行前进 {} 字节，但这是另一块内存的行距。每个数组都要用它自己分配时的行长。", step);
    }
    return std::nullopt;
}

}  // namespace warpsim::checks
