// The first three kernels of workloads.cu in OpenCL, to time Oclgrind and PoCL on the same work.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>

#include "reference.h"

const char* kSource = R"(
kernel void add(global const float* a, global const float* b, global float* out) {
    int i = get_global_id(0);
    if (i < (1 << 20)) out[i] = a[i] + b[i];
}
kernel void reduce(global const float* a, global const float* b, global float* out) {
    local float part[256];
    int t = get_local_id(0);
    part[t] = a[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int h = 128; h > 0; h /= 2) {
        if (t < h) part[t] += part[t + h];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) out[get_group_id(0)] = part[0];
}
kernel void matmul(global const float* a, global const float* b, global float* out) {
    local float tile_a[16][16], tile_b[16][16];
    int x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int base = 0; base < 256; base += 16) {
        tile_a[y][x] = a[row * 256 + base + x];
        tile_b[y][x] = b[(base + y) * 256 + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k) sum += tile_a[y][k] * tile_b[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * 256 + col] = sum;
})";

int main() {
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, nullptr) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr)) {
        std::fputs("no OpenCL device\n", stderr);
        return 2;
    }
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_program program = clCreateProgramWithSource(context, 1, &kSource, nullptr, nullptr);
    clBuildProgram(program, 1, &device, "", nullptr, nullptr);

    using Shape = std::array<size_t, 2>;
    auto run = [&](const char* name, auto loop, Shape global, Shape local, int inputs, int outputs) {
        std::vector<float> a = make_input(inputs, 3), b = make_input(inputs, 5), got(outputs);
        cl_mem buffers[] = {clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, inputs * sizeof(float), a.data(), nullptr),
                            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, inputs * sizeof(float), b.data(), nullptr),
                            clCreateBuffer(context, CL_MEM_READ_WRITE, outputs * sizeof(float), nullptr, nullptr)};
        cl_kernel kernel = clCreateKernel(program, name, nullptr);
        for (int i = 0; i < 3; ++i) clSetKernelArg(kernel, i, sizeof(cl_mem), static_cast<void*>(&buffers[i]));
        double ms = best_ms([&] {
            clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global.data(), local.data(), 0, nullptr, nullptr);
            clFinish(queue);
        });
        clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, outputs * sizeof(float), got.data(), 0, nullptr, nullptr);
        return report(name, ms, loop, a, b, got);
    };
    bool ok = run("add", add_loop, {kCount, 1}, {256, 1}, kCount, kCount);
    ok &= run("reduce", reduce_loop, {kCount, 1}, {256, 1}, kCount, kCount / 256);
    ok &= run("matmul", matmul_loop, {kSide, kSide}, {16, 16}, kSide * kSide, kSide * kSide);
    return ok ? 0 : 1;
}
