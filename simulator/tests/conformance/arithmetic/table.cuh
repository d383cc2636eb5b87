// Runs a table of operations over the operands in inputs.h, and prints a line for each.
//
// A program defines operations() as a list of the macros below. On the device each computes its result, and on the
// host it describes itself. An exact operation prints a digest of its results, and an approximate one whether they
// are all within its bound. With the argument NAME, or "all", the program prints every case instead: run that on a
// GPU and on the simulator, and compare.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "inputs.h"
#include "support.cuh"

/// An error is allowed if it is within the sum of these.
struct Bound {
    long double ulps = 0, relative = 0, absolute = 0;
};

struct Operation {
    std::string name;
    Kind result;
    std::vector<Kind> operands;
    std::function<long double(long double, long double)> reference;  ///< empty for an exact operation
    Bound bound;
};

struct Table {
    std::vector<Operation>* operations;
    const u64* operands;
    u64* results;

    __device__ u64 operand(Kind kind, int position) const {
        return operands[(kind * kMaxOperands + position) * kCases];
    }
    __device__ void put(u64 bits) {
        *results = bits;
        results += kCases;
    }
};

__host__ __device__ void operations(Table& table);

template <Kind K>
using Word = std::conditional_t<K == I16 || K == H || K == B, u16,
                                std::conditional_t<K == I64 || K == F64 || K == Mild64, u64, u32>>;
/// The C++ type in which an expression sees an operand.
template <Kind K>
using Value = std::conditional_t<K == F32 || K == Angle || K == Mild32, float,
                                 std::conditional_t<K == F64 || K == Mild64, double, Word<K>>>;

template <Kind K>
__device__ Value<K> value_of(const Table& table, int position) {
    return bits_as<Value<K>>(static_cast<Word<K>>(table.operand(K, position)));
}

#define CONSTRAINT_I16 "h"
#define CONSTRAINT_H "h"
#define CONSTRAINT_B "h"
#define CONSTRAINT_I32 "r"
#define CONSTRAINT_Count "r"
#define CONSTRAINT_Bit "r"
#define CONSTRAINT_H2 "r"
#define CONSTRAINT_B2 "r"
#define CONSTRAINT_I64 "l"
#define CONSTRAINT_F32 "f"
#define CONSTRAINT_Angle "f"
#define CONSTRAINT_Mild32 "f"
#define CONSTRAINT_F64 "d"
#define CONSTRAINT_Mild64 "d"
#define IN(K, position) CONSTRAINT_##K(value_of<K>(table, position))
#define LIST(...) __VA_ARGS__

#ifdef __CUDA_ARCH__
#define ROW(name, R, kinds, statement, reference, bound) \
    {                                                    \
        Value<R> result;                                 \
        LIST statement;                                  \
        table.put(bits_as<Word<R>>(result));             \
    }
#else
#define ROW(name, R, kinds, statement, reference, bound) \
    table.operations->push_back({name, R, {LIST kinds}, LIST reference, Bound{LIST bound}});
#endif

#define ASSEMBLY(R, text, ...) (asm volatile(text : "=" CONSTRAINT_##R(result) : __VA_ARGS__))
#define EXPRESSION(R, A, B, C, expression)                                                                         \
    ([[maybe_unused]] const auto a = value_of<A>(table, 0); [[maybe_unused]] const auto b = value_of<B>(table, 1); \
     [[maybe_unused]] const auto c = value_of<C>(table, 2); result = static_cast<Value<R>>(expression))
#define REFERENCE(expression) \
    ([]([[maybe_unused]] long double a, [[maybe_unused]] long double b) -> long double { return expression; })

// Any PTX text, with the result as %0. The kinds follow, the result's first.
#define TEXT1(name, text, R, A) ROW(name, R, (A), ASSEMBLY(R, text, IN(A, 0)), ({}), ())
#define TEXT2(name, text, R, A, B) ROW(name, R, (A, B), ASSEMBLY(R, text, IN(A, 0), IN(B, 1)), ({}), ())
#define TEXT3(name, text, R, A, B, C) ROW(name, R, (A, B, C), ASSEMBLY(R, text, IN(A, 0), IN(B, 1), IN(C, 2)), ({}), ())
#define TEXT4(name, text, R, A, B, C, D) \
    ROW(name, R, (A, B, C, D), ASSEMBLY(R, text, IN(A, 0), IN(B, 1), IN(C, 2), IN(D, 3)), ({}), ())

// One instruction.
#define PTX1(mnemonic, R, A) TEXT1(mnemonic, mnemonic " %0, %1;", R, A)
#define PTX2(mnemonic, R, A, B) TEXT2(mnemonic, mnemonic " %0, %1, %2;", R, A, B)
#define PTX3(mnemonic, R, A, B, C) TEXT3(mnemonic, mnemonic " %0, %1, %2, %3;", R, A, B, C)
#define PTX4(mnemonic, R, A, B, C, D) TEXT4(mnemonic, mnemonic " %0, %1, %2, %3, %4;", R, A, B, C, D)

// One instruction, held to a reference in a and b, and to a Bound's fields.
#define NEAR_PTX1(mnemonic, K, reference, ...) \
    ROW(mnemonic, K, (K), ASSEMBLY(K, mnemonic " %0, %1;", IN(K, 0)), REFERENCE(reference), (__VA_ARGS__))
#define NEAR_PTX2(mnemonic, K, reference, ...)                                                               \
    ROW(mnemonic, K, (K, K), ASSEMBLY(K, mnemonic " %0, %1, %2;", IN(K, 0), IN(K, 1)), REFERENCE(reference), \
        (__VA_ARGS__))

// A C++ expression in a, b and c.
#define CODE1(expression, R, A) ROW(#expression, R, (A), EXPRESSION(R, A, A, A, expression), ({}), ())
#define CODE2(expression, R, A, B) ROW(#expression, R, (A, B), EXPRESSION(R, A, B, B, expression), ({}), ())
#define CODE3(expression, R, A, B, C) ROW(#expression, R, (A, B, C), EXPRESSION(R, A, B, C, expression), ({}), ())
#define NEAR_CODE(expression, K, reference, ...) \
    ROW(#expression, K, (K, K), EXPRESSION(K, K, K, K, expression), REFERENCE(reference), (__VA_ARGS__))

/// With `split`, each warp runs the table twice, half of its lanes at a time.
__global__ void run_table(const u64* operands, u64* results, u32 split) {
    const u32 index = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll 1
    for (u32 turn = 0; turn <= split; ++turn) {
        Table table{nullptr, operands + index, results + index};
        if ((__popc(index) & split) == turn) operations(table);
        __syncwarp();
    }
}

/// Which of two double NaNs survives is the assembler's choice.
inline bool has_rival_nans(const Operation& operation, int index) {
    int nans = 0;
    for (int i = 0; i < static_cast<int>(operation.operands.size()); ++i) {
        nans += operation.operands[i] == F64 && layout_of(F64).is_nan(operand(F64, i, index));
    }
    return nans > 1;
}

inline u32 digest(const Operation& operation, const u64* results) {
    u64 hash = 0;
    for (int index = 0; index < kCases; ++index) {
        const bool any_nan =
            operation.result == F64 && std::isnan(bits_as<double>(results[index])) && has_rival_nans(operation, index);
        hash = mix(hash ^ (any_nan ? ~0ULL : results[index]));
    }
    return static_cast<u32>(hash);
}

inline bool is_within_bound(const Operation& operation, u64 result, int index) {
    const Layout f = layout_of(operation.result);
    const Kind kind = operation.operands[0];
    for (int shift = 0; shift <= (kind == H2 || kind == B2 ? 16 : 0); shift += 16) {
        const long double got = f.value(result >> shift);
        const long double want =
            operation.reference(f.value(operand(kind, 0, index) >> shift), f.value(operand(kind, 1, index) >> shift));
        if (std::isnan(got) != std::isnan(want)) return false;
        if (std::isnan(want)) continue;
        // Infinity counts as the number after the greatest.
        const long double beyond = ldexpl(1, f.bias() + 1);
        const auto finite = [&](long double x) { return fminl(fmaxl(x, -beyond), beyond); };
        const long double ulp = ldexpl(1, std::max(ilogbl(finite(want)), 1 - f.bias()) - f.fraction_bits);
        const Bound& bound = operation.bound;
        const long double allowed = bound.ulps * ulp + bound.relative * fabsl(finite(want)) + bound.absolute;
        if (fabsl(finite(got) - finite(want)) > allowed) return false;
    }
    return true;
}

inline void print_case(const Operation& operation, const u64* results, int index) {
    printf("%s:", operation.name.c_str());
    for (int i = 0; i < static_cast<int>(operation.operands.size()); ++i) {
        printf(" %llx", operand(operation.operands[i], i, index));
    }
    printf(" -> %llx\n", results[index]);
}

inline void print_summary(const Operation& operation, const u64* results) {
    if (!operation.reference) {
        printf("%08x %s\n", digest(operation, results), operation.name.c_str());
        return;
    }
    for (int index = 0; index < kCases; ++index) {
        if (is_within_bound(operation, results[index], index)) continue;
        printf("OUT OF BOUND ");
        return print_case(operation, results, index);
    }
    printf("in bound %s\n", operation.name.c_str());
}

int main(int argc, char** argv) {
    std::vector<Operation> list;
    Table table{&list, nullptr, nullptr};
    operations(table);

    std::vector<u64> all_operands;
    for (int row = 0; row < kKinds * kMaxOperands; ++row) {
        for (int index = 0; index < kCases; ++index) {
            all_operands.push_back(operand(static_cast<Kind>(row / kMaxOperands), row % kMaxOperands, index));
        }
    }
    DeviceArray<u64> operands(all_operands);
    const auto run = [&](u32 split) {
        DeviceArray<u64> results(list.size() * kCases);
        run_table<<<kCases / 128, 128>>>(operands.data(), results.data(), split);
        CUDA_CHECK(cudaGetLastError());
        return results.to_host();
    };
    const std::vector<u64> results = run(0);

    const std::string wanted = argc > 1 ? argv[1] : "";
    for (size_t row = 0; row < list.size(); ++row) {
        if (wanted.empty()) print_summary(list[row], &results[row * kCases]);
        if (wanted != "all" && wanted != list[row].name) continue;
        for (int index = 0; index < kCases; ++index) print_case(list[row], &results[row * kCases], index);
    }
    if (!wanted.empty()) return 0;

    const std::vector<u64> diverged = run(1);
    int differing = 0;
    for (size_t row = 0; row < list.size(); ++row) {
        differing += digest(list[row], &diverged[row * kCases]) != digest(list[row], &results[row * kCases]);
    }
    printf("%d operations differ in diverged warps\n", differing);
}
