// The words for a pointer or a handle that an instruction cannot take, though it may lead to live memory.
#include "checks/common/wording.h"
#include "checks/listeners/access/host_address.h"
#include "checks/listeners/access/misuse.h"
#include "machine/program.h"
#include "machine/texture/texture.h"

namespace warpsim::checks {
namespace {

using machine::Misuse;
using report::Finding;
using What = Misuse::What;

class MisuseExplanation {
public:
    MisuseExplanation(Finding& finding, const machine::Launch& launch, const Misuse& misuse)
        : finding_(finding),
          launch_(launch),
          misuse_(misuse),
          who_(thread_name(launch, first_thread(misuse.warp, misuse.lanes))) {}

    void tile_start() {
        point_at_tile(say("the tile starts {} past a multiple of {}", "分块的起始地址比 {1} 的倍数多出 {0}",
                          byte_count(misuse_.value % misuse_.other_value), misuse_.other_value));
        finding_.message = say("the pointer that {} gets is not aligned to {} bytes",
                               "传给 {} 的指针没有按 {} 字节对齐", operation_name(*misuse_.site), misuse_.other_value);
        finding_.help =
            say("start every tile a multiple of {} bytes into its array. Look at the tile's first column, and at the "
                "size of whatever lies before the matrix in the same buffer.",
                "每个分块相对于数组开头的偏移都必须是 {} "
                "字节的倍数。看看分块从哪一列开始，以及同一缓冲区里排在矩阵前面的数据有多大。",
                misuse_.other_value);
    }

    void tile_stride() {
        point_at_tile(say("the tile's rows are {} apart", "分块相邻两行相距 {}", byte_count(misuse_.value)));
        finding_.message =
            say("the leading dimension that {} gets is not a multiple of {} bytes",
                "传给 {} 的主维度不是 {} 字节的倍数", operation_name(*misuse_.site), misuse_.other_value);
        finding_.help = {
            "make each row of the matrix, padding included, a multiple of 16 bytes: 8 halves, or 4 floats.",
            "矩阵的每一行连同填充在内，必须是 16 字节的倍数，也就是 8 个 half 或 4 个 float。"};
    }

    void tile_overlap() {
        point_at_tile(say("the tile's rows are {} long, and only {} apart", "分块每行有 {}，相邻两行却只相距 {}",
                          byte_count(misuse_.other_value), byte_count(misuse_.value)));
        finding_.message = say("the leading dimension that {} gets is shorter than a row of the tile",
                               "传给 {} 的主维度比分块的一行还短", operation_name(*misuse_.site));
        finding_.help = {
            "pass the length of the whole matrix's rows, in elements; for a column-major one, that of its columns. A "
            "matrix that is smaller than a tile must be padded.",
            "主维度是整个矩阵一行的元素个数；按列存放时则是一列的元素个数。比分块还小的矩阵需要先补齐。"};
    }

    void wrong_space() {
        finding_.kind = report::Kind::out_of_bounds;
        const std::string& opcode = misuse_.site->instruction->opcode;
        const Text memory = static_cast<ptx::Space>(misuse_.value) == ptx::Space::local
                                ? Text{"local memory", "局部内存"}
                                : Text{"global memory", "全局内存"};
        point_at(say("{} gives a pointer to {}", "{}给出的指针指向{}", who_, memory));
        if (opcode == "ldmatrix") {
            finding_.message = {"ldmatrix reads from outside shared memory", "ldmatrix 读取的不是共享内存"};
            finding_.help = {"copy the tile to shared memory first.", "先把分块复制到共享内存。"};
        } else if (opcode == "wmma") {
            finding_.message = say("{} works only on global and shared memory", "{} 只能用于全局内存和共享内存",
                                   operation_name(*misuse_.site));
            finding_.help = {"each thread has a local array of its own. Put the warp's tile in shared memory.",
                             "局部数组是每个线程各有一份的。请把线程束的分块放在共享内存里。"};
        } else {
            finding_.message = {"an atomic operation works only on global and shared memory",
                                "原子操作只能用于全局内存和共享内存"};
            finding_.help = {
                "each thread has a local variable of its own. If threads are meant to share this one, put it in shared "
                "or global memory; if not, update it with plain arithmetic.",
                "局部变量是每个线程各有一份的。如果想让多个线程共用，就把它放进共享内存或全局内存；否则用普通的运算更新"
                "即可。"};
        }
    }

    void packed_variable() {
        const Text name = region_name(*misuse_.region);
        finding_.kind = report::Kind::misaligned;
        finding_.message = say("a thread moves {} at once in a shared array that is not aligned for it",
                               "线程一次访问 {}，但这个共享数组没有按这个宽度对齐", byte_count(misuse_.other_value));
        point_at(say("{} needs an address in {} that is a multiple of {}", "{}访问{}的地址必须是 {} 的倍数", who_, name,
                     misuse_.other_value));
        finding_.notes.push_back(
            say("A GPU aligns a shared variable only for its declared type, and puts {} at byte {}.",
                "GPU 只按声明的类型对齐共享变量，{}被放在第 {} 字节处。", name, misuse_.value));
        finding_.help = say("declare {} with alignas({}).", "声明{}时加上 alignas({})。", name,
                            misuse_.site->instruction->opcode == "wmma" ? 32 : misuse_.other_value);
    }

    void outside_argument() {
        const std::uint64_t number = misuse_.other_value + 1;
        finding_.kind = report::Kind::out_of_bounds;
        finding_.message = {"a thread reads outside an array in a kernel's argument",
                            "线程读取核函数参数里的数组时越界了"};
        point_at(say("{} reads at byte {} of argument {}", "{0}从第 {2} 个参数的第 {1} 字节处读取", who_,
                     static_cast<std::int64_t>(misuse_.value), number));
        finding_.notes.push_back(say("The size of argument {} is {}. The other arguments lie next to it.",
                                     "第 {} 个参数共有 {}，紧挨着它的是其他参数。", number,
                                     byte_count(launch_.kernel->parameters[misuse_.other_value].size)));
        finding_.help = {"keep the index within the length that the struct declares for the array.",
                         "下标不能超出结构体里为这个数组声明的长度。"};
        add_launch(finding_, launch_);
    }

    void destroyed_object() {
        finding_.kind = report::Kind::use_after_free;
        finding_.message = {"a thread uses a texture or surface object that has been destroyed",
                            "线程使用了已经销毁的纹理对象或表面对象"};
        point_at(say("{} uses it here", "{}在这里使用它", who_));
        finding_.locations.push_back(at(*misuse_.destroyed_at, {"destroyed here", "在这里销毁"}));
        add_launch(finding_, launch_);
        finding_.help = {"destroy the object only after the last kernel that uses it.",
                         "等最后一个用到它的核函数结束之后，再销毁这个对象。"};
    }

    void texture_shape() {
        finding_.kind = report::Kind::out_of_bounds;
        finding_.message = {"a thread reads a texture with a function that does not fit it",
                            "线程读取纹理所用的函数与纹理的种类不符"};
        point_at(say("{} fetches here", "{}在这里读取", who_));
        switch (static_cast<machine::Texture::Shape>(misuse_.value)) {
            case machine::Texture::Shape::plain:
                finding_.help = {"the texture is of linear memory, which only tex1Dfetch reads.",
                                 "这个纹理建立在线性内存上，只能用 tex1Dfetch 读取。"};
                break;
            case machine::Texture::Shape::flat:
                finding_.help = {
                    "the texture is of a 1D or 2D array, or of pitched memory. Read it with tex1D or tex2D.",
                    "这个纹理建立在一维、二维 CUDA 数组或带行距的内存上，要用 tex1D 或 tex2D 读取。"};
                break;
            case machine::Texture::Shape::deep:
                finding_.help = {"the texture's array has a depth. Read it with tex3D, or its layered or cube map kin.",
                                 "这个纹理的 CUDA 数组有深度，要用 tex3D，或者分层纹理、立方体贴图对应的函数读取。"};
        }
    }

    void no_function(const machine::Memory& memory) {
        point_at(say("{} makes this call", "{}进行这次调用", who_));
        add_launch(finding_, launch_);
        finding_.kind = report::Kind::out_of_bounds;
        if (is_host_memory(memory, misuse_.value)) {
            finding_.kind = report::Kind::host_pointer_on_device;
            finding_.message = {"a thread calls through a function pointer that the host made",
                                "线程调用的函数指针是在主机上取得的"};
            finding_.notes.push_back({"In host code, even the name of a __device__ function gives a host address.",
                                      "在主机代码里，即使写的是 __device__ 函数的名字，得到的也是主机地址。"});
            finding_.help = {
                "take the address in device code: initialise a __device__ pointer variable with the function, and read "
                "that with cudaMemcpyFromSymbol. Or pass a functor or a lambda to a kernel template.",
                "地址要在设备代码里取：用这个函数初始化一个 __device__ 指针变量，再用 cudaMemcpyFromSymbol "
                "读回来。也可以把函数对象或 lambda 传给核函数模板。"};
        } else if (misuse_.value == 0) {
            finding_.message = {"a thread calls through a null function pointer", "线程通过空的函数指针进行调用"};
            finding_.help = {
                "set the pointer before the call. For a virtual call, construct the object in a kernel first.",
                "调用之前要先给指针赋值。如果是虚函数调用，要先在核函数里构造对象。"};
        } else {
            finding_.message = {"a thread calls through a pointer that holds no __device__ function",
                                "线程通过指针调用函数，但指针指向的不是 __device__ 函数"};
            finding_.help = {"look for a pointer that was never set, or that was read from outside its table.",
                             "看看这个指针是不是没有赋过值，或者是从函数表之外读出来的。"};
        }
    }

private:
    void point_at(Text label) { finding_.locations.push_back(at(misuse_.reader_site, launch_, std::move(label))); }

    void point_at_tile(const Text& label) {
        finding_.kind = report::Kind::misaligned;
        point_at(say("in warp {}, {}", "在第 {} 个线程束里，{}", misuse_.warp, label));
        finding_.count = 1;
        finding_.counts_threads = false;
    }

    Finding& finding_;
    const machine::Launch& launch_;
    const Misuse& misuse_;
    Text who_;
};

}  // namespace

void explain_pointer_misuse(Finding& finding, const machine::Launch& launch, const Misuse& misuse,
                            const machine::Memory& memory) {
    MisuseExplanation explanation(finding, launch, misuse);
    switch (misuse.what) {
        case What::tile_start: return explanation.tile_start();
        case What::tile_stride: return explanation.tile_stride();
        case What::tile_overlap: return explanation.tile_overlap();
        case What::wrong_space: return explanation.wrong_space();
        case What::packed_variable: return explanation.packed_variable();
        case What::outside_argument: return explanation.outside_argument();
        case What::destroyed_object: return explanation.destroyed_object();
        case What::texture_shape: return explanation.texture_shape();
        default: return explanation.no_function(memory);
    }
}

}  // namespace warpsim::checks
