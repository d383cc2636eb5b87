/// @file
/// Testing and timing a matrix product, against one made in double precision.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "check.cuh"
#include "device_buffer.cuh"

namespace hello {

/// Numbers between -1 and 1, the same on every run.
template <typename T>
std::vector<T> random_elements(std::size_t count, std::uint64_t seed) {
    std::vector<T> values(count);
    for (T& value : values) {
        seed = seed * 6364136223846793005 + 1442695040888963407;
        value = float(seed >> 40) / (1 << 23) - 1;
    }
    return values;
}

/// Whether a sum of `k` products of such numbers is right but for rounding. The limit
/// is absolute, since a relative one would let a large sum hide a lost term. NaN fails.
inline bool within_rounding(double got, double want, int k) {
    return std::fabs(got - want) <= 1e-6 * k;
}

/// @cond
namespace detail {

template <bool kTransposedB, typename T>
__host__ __device__ double exact_element(const T* a, const T* b, std::size_t n,
                                         std::size_t k, std::size_t index) {
    const std::size_t row = index / n, column = index % n;
    double sum = 0;
    for (std::size_t i = 0; i < k; ++i) {
        const T other = kTransposedB ? b[column * k + i] : b[i * n + column];
        sum += double(float(a[row * k + i])) * float(other);
    }
    return sum;
}

// A warp is only eight columns wide, since each column may be a distant row of b.
constexpr int kExactWidth = 8, kExactHeight = 32;

template <bool kTransposedB, typename T>
__global__ void exact_product(const T* a, const T* b, double* c, int m, int n, int k) {
    const int row = blockIdx.y * kExactHeight + threadIdx.y;
    const int column = blockIdx.x * kExactWidth + threadIdx.x;
    if (row >= m || column >= n) return;
    const std::size_t i = std::size_t(row) * n + column;
    c[i] = exact_element<kTransposedB>(a, b, n, k, i);
}

}  // namespace detail
/// @endcond

/// Random matrices and their product. `Rules` has the inputs' type, `Element`;
/// `kTransposedB`, true if b is stored as n rows of k; `accepts(got, want, k)`; and
/// `call(product, a, b, c, m, n, k)`, which hands the pointers to a product.
template <typename Rules>
class ProductTest {
public:
    /// The product has m rows and n columns, and each element is a sum of k terms.
    ProductTest(int m, int n, int k)
        : m_(m),
          n_(n),
          k_(k),
          h_a_(random_elements<Element>(std::size_t(m) * k, 1)),
          h_b_(random_elements<Element>(std::size_t(k) * n, 2)),
          d_a_(h_a_),
          d_b_(h_b_),
          d_c_(std::size_t(m) * n),
          want_(flops() < 1e9 ? exact_on_host() : exact_on_device()) {}

    /// Ends the program unless `product` gets every element right.
    template <typename Product>
    void check(const char* name, const Product& product) const {
        CUDA_CHECK(cudaMemset(d_c_.data(), 0xff, d_c_.bytes()));  // NaN
        run(product);
        const std::vector<float> got = d_c_.to_host();
        for (std::size_t i = 0; i < got.size(); ++i) {
            if (Rules::accepts(got[i], want_[i], k_)) continue;
            std::fprintf(stderr, "%s, %d x %d x %d: element %zu is %g, not %g\n", name,
                         m_, n_, k_, i, got[i], want_[i]);
            std::exit(EXIT_FAILURE);
        }
    }

    /// Checks `product`, and then times it.
    template <typename Product>
    double checked_ms(const char* name, const Product& product) const {
        check(name, product);
        return median_ms([&] { run(product); });
    }

    /// Checks and times `product`, and prints its row beside the baseline's time.
    template <typename Product>
    void report(const char* name, const Product& product, const char* baseline,
                double baseline_ms) const {
        const std::string size = std::to_string(m_) + " × " + std::to_string(n_) +
                                 " × " + std::to_string(k_);
        const double ms = checked_ms(name, product);
        report_row({name, size, ms, baseline, baseline_ms, 0, flops()});
    }

private:
    using Element = typename Rules::Element;

    double flops() const { return 2.0 * m_ * n_ * k_; }

    template <typename Product>
    void run(const Product& product) const {
        Rules::call(product, d_a_.data(), d_b_.data(), d_c_.data(), m_, n_, k_);
    }

    std::vector<double> exact_on_host() const {
        std::vector<double> c(d_c_.size());
        for (std::size_t i = 0; i < c.size(); ++i) {
            c[i] = detail::exact_element<Rules::kTransposedB>(h_a_.data(), h_b_.data(),
                                                              n_, k_, i);
        }
        return c;
    }

    // For sizes that would take the host minutes.
    std::vector<double> exact_on_device() const {
        const DeviceBuffer<double> c(d_c_.size());
        const dim3 block(detail::kExactWidth, detail::kExactHeight);
        const dim3 grid(ceil_div(n_, block.x), ceil_div(m_, block.y));
        detail::exact_product<Rules::kTransposedB>
            <<<grid, block>>>(d_a_.data(), d_b_.data(), c.data(), m_, n_, k_);
        CUDA_CHECK_LAUNCH();
        return c.to_host();
    }

    int m_, n_, k_;
    std::vector<Element> h_a_, h_b_;
    DeviceBuffer<Element> d_a_, d_b_;
    DeviceBuffer<float> d_c_;
    std::vector<double> want_;
};

}  // namespace hello
