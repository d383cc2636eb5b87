#include <cstring>

#include "report/names.h"
#include "runtime/api/arguments.h"
#include "runtime/properties.h"

namespace warpsim::runtime {
namespace {

[[noreturn]] void reject(report::Text reason, report::Text help, cudaError_t code = cudaErrorInvalidValue) {
    fail(code, {.reason = std::move(reason), .help = std::move(help), .kind = report::Kind::invalid_launch});
}

void check_sizes(const Function& function, machine::Dim3 grid, machine::Dim3 block) {
    if (grid.x == 0 || grid.y == 0 || grid.z == 0) {
        reject(say("its grid is {} x {} x {}, which is no blocks", "网格的大小是 {} x {} x {}，一个线程块也没有",
                   grid.x, grid.y, grid.z),
               {"round the division up, as in (n + threads - 1) / threads, and skip the launch when n is 0.",
                "除法要向上取整，如 (n + threads - 1) / threads；n 为 0 时不要启动。"});
    }
    if (block.x == 0 || block.y == 0 || block.z == 0) {
        reject(say("its block is {} x {} x {}, which is no threads", "线程块的大小是 {} x {} x {}，一个线程也没有",
                   block.x, block.y, block.z),
               {"make every dimension of the block at least 1.", "线程块的每一维至少为 1。"});
    }
    const report::Text more_blocks{"use smaller blocks, such as 256 threads, and more of them.",
                                   "改用小一些的线程块（比如 256 个线程），同时增加线程块的个数。"};
    if (block.count() > kMaxThreadsPerBlock) {
        reject(say("its block has {} threads, and the limit is {}", "线程块有 {} 个线程，而上限是 {}", block.count(),
                   kMaxThreadsPerBlock),
               more_blocks);
    }
    const std::uint32_t blocks[] = {grid.x, grid.y, grid.z}, threads[] = {block.x, block.y, block.z};
    for (int axis = 0; axis < 3; ++axis) {
        const std::string name(1, static_cast<char>('x' + axis));
        if (threads[axis] > kMaxBlock[axis]) {
            reject(say("blockDim.{} is {}, and the limit is {}", "blockDim.{} 是 {}，而上限是 {}", name, threads[axis],
                       kMaxBlock[axis]),
                   more_blocks);
        }
        if (blocks[axis] > kMaxGrid[axis]) {
            reject(say("gridDim.{} is {}, and the limit is {}", "gridDim.{} 是 {}，而上限是 {}", name, blocks[axis],
                       kMaxGrid[axis]),
                   {"check the number for overflow; put the long dimension in x, or use a grid-stride loop.",
                    "检查这个数是否溢出；把最长的一维放在 x 上，或者改用网格跨步循环。"});
        }
    }
    if (block.count() > function.thread_bound()) {
        reject(say("its block has {} threads, and its __launch_bounds__ allow {}",
                   "线程块有 {} 个线程，而它的 __launch_bounds__ 只允许 {} 个", block.count(), function.thread_bound()),
               {"use smaller blocks, or raise the bound.", "改用小一些的线程块，或者放宽这个界限。"});
    }
}

}  // namespace

Function& resolve_function(Call& call, const void* host_stub) {
    require(host_stub != nullptr, cudaErrorInvalidDeviceFunction);
    Function* function = call.runtime.modules.function(host_stub);
    if (function == nullptr) {
        fail(cudaErrorInvalidResourceHandle,
             {{"the function is not a __global__ one", "这个函数不是 __global__ 函数"}});
    }
    if (function->kernel != nullptr) return *function;
    Device& device = call.runtime.device;
    const std::lock_guard lock(device.machine_mutex);
    call.runtime.modules.decode(*function, device.machine.program());
    if (function->kernel == nullptr) {
        refuse(say("none of the PTX files that warpsim was given holds kernel {}",
                   "交给 warpsim 的 PTX 文件里都没有核函数 {}", report::readable_name(function->name)));
    }
    return *function;
}

KernelCall make_kernel_call(Call& call, const void* host_stub, dim3 grid, dim3 block, std::size_t shared_bytes,
                            void** arguments, bool cooperative) {
    const Function& function = resolve_function(call, host_stub);
    KernelCall result{.function = &function,
                      .grid = {grid.x, grid.y, grid.z},
                      .block = {block.x, block.y, block.z},
                      .dynamic_shared = static_cast<std::uint32_t>(shared_bytes),
                      .arguments = std::vector<std::byte>(function.kernel->parameter_bytes),
                      .cooperative = cooperative};
    check_sizes(function, result.grid, result.block);
    if (shared_bytes > function.max_dynamic_shared()) {
        reject(say("it asks for {} bytes of dynamic shared memory, and may have {}",
                   "它申请了 {} 字节的动态共享内存，而最多只能有 {} 字节", shared_bytes, function.max_dynamic_shared()),
               {"ask for less, or raise cudaFuncAttributeMaxDynamicSharedMemorySize with cudaFuncSetAttribute.",
                "少申请一些，或者用 cudaFuncSetAttribute 调高 cudaFuncAttributeMaxDynamicSharedMemorySize。"});
    }
    if (cooperative) require_resources(result);
    const std::uint32_t resident = function.occupancy(result.block.count(), shared_bytes) * machine::kMultiprocessors;
    if (cooperative && result.grid.count() > resident) {
        reject(say("all {} blocks of a cooperative launch must be resident at once, and {} fit",
                   "协作启动要求 {} 个线程块同时驻留，而设备只容得下 {} 个", result.grid.count(), resident),
               {"size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor.",
                "用 cudaOccupancyMaxActiveBlocksPerMultiprocessor 来确定网格的大小。"},
               cudaErrorCooperativeLaunchTooLarge);
    }
    for (std::size_t i = 0; const machine::Parameter& parameter : function.kernel->parameters) {
        if (arguments == nullptr || arguments[i] == nullptr) {
            reject(
                say("argument {} is missing", "缺少第 {} 个参数", i + 1),
                {"pass an array that holds the address of each argument.", "传入一个数组，依次存放每个参数的地址。"});
        }
        std::memcpy(result.arguments.data() + parameter.offset, arguments[i++], parameter.size);
    }
    return result;
}

}  // namespace warpsim::runtime
