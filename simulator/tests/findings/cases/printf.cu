// Formats that do not fit their arguments, output that does not fit the buffer, and correct calls that look like them.
#include <cuda_fp16.h>

#include <cfloat>
#include <cstdint>

#include "cases.cuh"

#pragma nv_diag_suppress 180, 181, 224, 225, 269, 549, 1290  // the compiler sees some of these mistakes too

/// A kernel that is one statement, and the case that runs it. `in` holds 0, 1, 2, ... as each type.
#define PRINTS(...) run([] __device__(Inputs in) { __VA_ARGS__; })

struct Inputs {
    const int* ints;
    const size_t* sizes;
    const float* floats;
    const char* chars;
};

template <typename Body>
__global__ void call(Body body, Inputs in) {
    body(in);
}

template <typename Body>
void run(Body body) {
    call<<<2, 3>>>(body, {counting(8), counting<size_t>(8), counting<float>(8), counting<char>(8)});
}

// says: %d takes an integer of 4 bytes, and is given a value of 8 bytes
// says: 5 more threads
CASE(size_as_int) { PRINTS(printf("%d\n", in.sizes[3])); }  // error[printf-format]
// says: value 1 after the format
CASE(constant_sizes_as_ints) { PRINTS(printf("%d %d\n", sizeof(int), sizeof(in))); }  // error[printf-format]
// says: value 1 after the format
CASE(three_constant_sizes) { PRINTS(printf("%d %d %d\n", 4UL, 8UL, 2UL)); }  // error[printf-format]
// says: value 2 after the format
CASE(int_as_long) { PRINTS(printf("%d %ld\n", in.ints[1], in.ints[2])); }  // error[printf-format]
// says: with %f or %g
CASE(float_as_int) { PRINTS(printf("%d %d\n", in.ints[1], in.floats[2])); }  // error[printf-format]
// says: %5.2f takes a floating-point number
CASE(int_as_float) { PRINTS(printf("%5.2f\n", in.ints[1])); }                    // error[printf-format]
CASE(two_ints_as_one_float) { PRINTS(printf("%f\n", in.ints[1], in.ints[2])); }  // error[printf-format]
CASE(size_as_float) { PRINTS(printf("%f\n", in.sizes[3])); }                     // error[printf-format]
CASE(float_as_long) { PRINTS(printf("%ld\n", in.floats[3])); }                   // warning[printf-format]
// says: a pointer with %p
CASE(pointer_as_int) { PRINTS(printf("%x\n", in.ints)); }  // error[printf-format]
// says: pass *p or p[i]
CASE(pointer_as_float) { PRINTS(printf("%f\n", in.floats)); }  // error[printf-format]
// says: a struct field by field
CASE(struct_as_floats) { PRINTS(printf("%f %f\n", make_float2(in.floats[1] + 1, 2))); }  // error[printf-format]
// says: __half2float
CASE(half_as_float) { PRINTS(printf("%f\n", __float2half(in.floats[1]))); }       // error[printf-format]
CASE(width_of_eight_bytes) { PRINTS(printf("%*d\n", in.sizes[3], in.ints[1])); }  // error[printf-format]

// says: value 2 after the format is missing
CASE(too_few) { PRINTS(printf("%d %d\n", in.ints[1])); }  // error[printf-format]
CASE(none_at_all) { PRINTS(printf("50% done\n")); }       // error[printf-format]
CASE(too_few_after_a_call_with_more) {
    PRINTS(printf("%d %d\n", in.ints[1], in.ints[2]); printf("%d %d\n", in.ints[3]));  // error[printf-format]
}
// The compiler stores nothing for these, and the first finds the value of the call before.
CASE(variable_with_no_value) {
    PRINTS(int unset; printf("%d\n", in.ints[1]); printf("%d\n", unset));  // error[uninitialized-read]
}
CASE(variable_with_no_value_among_others) {
    PRINTS(int unset; printf("%d %d %d\n", in.ints[1], unset, in.ints[2]));  // error[uninitialized-read]
}
CASE(last_variable_with_no_value) {
    PRINTS(double unset; printf("%d %f\n", in.ints[1], unset));  // error[uninitialized-read]
}
#define EIGHT(x) x, x, x, x, x, x, x, x
#define EIGHT_FIELDS "%d %d %d %d %d %d %d %d "
#define MOST_FIELDS EIGHT_FIELDS EIGHT_FIELDS EIGHT_FIELDS EIGHT_FIELDS
// says: at most 32
CASE(too_many) { PRINTS(printf(MOST_FIELDS "%d", EIGHT(1), EIGHT(2), EIGHT(3), EIGHT(4), 5)); }  // error[printf-format]

// says: %c
CASE(char_as_string) { PRINTS(printf("%s\n", in.chars[5])); }    // error[printf-format]
CASE(size_as_string) { PRINTS(printf("%s\n", in.sizes[5])); }    // error[printf-format]
CASE(float_as_string) { PRINTS(printf("%s\n", in.floats[5])); }  // error[printf-format]
// says: strlen + 1
CASE(string_with_no_end) { PRINTS(printf("%s\n", in.chars + 1)); }  // error[printf-format]

// says: write %llu
CASE(size_modifier) { PRINTS(printf("%zu\n", in.sizes[1])); }                    // error[printf-format]
CASE(precision_from_an_argument) { PRINTS(printf("%.*f\n", 2, in.floats[1])); }  // error[printf-format]
CASE(char_modifier) { PRINTS(printf("%hhu\n", in.chars[1])); }                   // error[printf-format]
// says: write %%
CASE(percent_sign) { PRINTS(printf("%d%\n", in.ints[1])); }  // warning[printf-format]

__device__ __noinline__ void log_value(const char* format, int value) {
    printf(format, value);  // error[printf-format]
}
CASE(format_chosen_at_run_time) { PRINTS(log_value(threadIdx.x == 2 ? "%f\n" : "%d\n", in.ints[1])); }

__global__ void greet() {
    printf("thread %d of block %d says hello, at some length\n", threadIdx.x, blockIdx.x);  // warning[printf-format]
}
// says: of 16384 calls were lost
// says: cudaLimitPrintfFifoSize
CASE(lines_lost) {
    cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 512 << 10);
    greet<<<64, 256>>>();
}

__global__ void dots() {
    printf(".");  // warning[printf-format]
}
// says: on a GPU
CASE(short_lines_that_a_gpu_would_lose) { dots<<<512, 256>>>(); }

CASE(many_lines_in_a_larger_buffer) {
    cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 32 << 20);
    dots<<<512, 256>>>();
}

CASE(promotions) {
    PRINTS(printf("%c %d %hd %d %f %u\n", in.chars[7] + 'a', in.chars[1], short(in.ints[2]), in.ints[1] > 0,
                  in.floats[1], in.ints[3]));
}
CASE(padding) { PRINTS(printf("%d %lu %d %f %*d %p\n", 1, in.sizes[1], 2, 0.5, 4, in.ints[1], in.ints)); }
CASE(constants) { PRINTS(printf("%d %d %f %lld %g %e %d%%\n", 0, 0, 0.0, 0LL, DBL_TRUE_MIN, -1.0, 100)); }
CASE(constants_that_the_compiler_stores_as_one) {
    PRINTS(printf("%d %d\n", 1, 0); printf("%d %d %d %d %d\n", 1, 2, 3, 4, in.ints[1]); printf("%f\n", in.floats[1]));
}
CASE(as_many_as_a_gpu_takes) { PRINTS(printf(MOST_FIELDS, EIGHT(1), EIGHT(2), EIGHT(3), EIGHT(4))); }
CASE(more_values_than_needed) { PRINTS(printf("%d\n", in.ints[1], in.floats[1])); }
CASE(bits_of_a_number) {
    PRINTS(printf("%llx %x %f\n", __double_as_longlong(in.floats[3]), __float_as_uint(in.floats[3]),
                  __longlong_as_double(in.sizes[1] << 62)));
}
CASE(halves_of_a_long) { PRINTS(printf("%x %x\n", unsigned(in.sizes[1]), unsigned(in.sizes[1] >> 32))); }
CASE(string_cut_short) { PRINTS(printf("%.7s %s\n", in.chars + 1, static_cast<const char*>(nullptr))); }

// The compiler makes one call of these, and fills its buffer on the way there.
__global__ void merged(const int* ints, const float* floats) {
    switch (threadIdx.x) {
        case 0: printf("%d %d\n", ints[1], ints[2]); break;
        case 1: printf("%f\n", floats[1]); break;
        case 2: printf("nothing\n"); break;
        default: printf("%s %d\n", "text", ints[2]);
    }
}
CASE(calls_that_the_compiler_merges) { merged<<<1, 4>>>(counting(4), counting<float>(4)); }

__global__ void beside_an_array(const int* ints, int n) {
    {
        long long sums[6] = {};
        for (int i = 0; i < n; ++i) sums[ints[i] % 6] += i;
        n = static_cast<int>(sums[n % 6]);
    }
    for (int i = 0; i < 3; ++i) printf("%d %d %f\n", i, n, 0.5 * i);
}
CASE(buffer_in_the_place_of_an_array) { beside_an_array<<<1, 2>>>(counting(8), 8); }
