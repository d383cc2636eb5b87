// Inclusive scans that read and write each element once. Blocks tell one another their
// sums on a board in global memory.
#pragma once

#include <cuda/atomic>

#include "ceil_div.cuh"
#include "tiles.cuh"

// region: board
enum State : unsigned {
    kNothing,  // The tile has not posted yet.
    kTotal,    // The sum is of this tile alone.
    kPrefix,   // The sum is of this tile and all before it.
};

struct Notice {
    State state;
    unsigned sum;
};

using Word = unsigned long long;
using AtomicWord = cuda::atomic_ref<Word, cuda::thread_scope_device>;

struct Board {
    Word* words;  // all zeros at the launch
    int spacing;  // words from one tile's notice to the next

    __device__ void post(int tile, State state, unsigned sum) const {
        AtomicWord(words[size_t(tile) * spacing])
            .store(Word{state} << 32 | sum, cuda::memory_order_relaxed);
    }

    __device__ Notice read(int tile) const {
        if (tile < 0) return {kPrefix, 0};
        const Word word =
            AtomicWord(words[size_t(tile) * spacing]).load(cuda::memory_order_relaxed);
        return {State(word >> 32), unsigned(word)};
    }
};
// endregion: board

// region: chain
// Called by one warp. Returns the sum of all the tiles before this one.
__device__ inline unsigned wait_in_chain(Board board, int tile, unsigned total) {
    Notice notice = board.read(tile - 1);
    while (notice.state != kPrefix) notice = board.read(tile - 1);
    if (threadIdx.x == 0) board.post(tile, kPrefix, notice.sum + total);
    return notice.sum;
}
// endregion: chain

// region: look_back
// Called by one warp. Returns the sum of all the tiles before this one.
__device__ inline unsigned look_back(Board board, int tile, unsigned total) {
    const int lane = threadIdx.x;
    if (lane == 0) board.post(tile, kTotal, total);

    unsigned before = 0;
    unsigned prefixes = 0;  // one bit for each lane that has found a prefix
    for (int other = tile - 1 - lane; prefixes == 0; other -= 32) {
        Notice notice = board.read(other);
        while (__any_sync(kAllLanes, notice.state == kNothing))
            notice = board.read(other);
        prefixes = __ballot_sync(kAllLanes, notice.state == kPrefix);
        const bool counts = prefixes == 0 || lane < __ffs(prefixes);
        before += __shfl_sync(kAllLanes, warp_scan(counts ? notice.sum : 0), 31);
    }

    if (lane == 0) board.post(tile, kPrefix, before + total);
    return before;
}
// endregion: look_back

// region: kernel
template <bool kLookBack>
__global__ void scan_once(const unsigned* in, unsigned* out, size_t n, Word* tickets,
                          Board board) {
    __shared__ int ticket;
    __shared__ unsigned earlier_tiles;
    if (threadIdx.x == 0) ticket = atomicAdd(tickets, 1);
    __syncthreads();
    const int tile = ticket;

    Share share = load_share(in, n, tile);
    const Sums sums = across_warps(scan_rows(share));
    if (threadIdx.x < 32) {
        const unsigned before = kLookBack ? look_back(board, tile, sums.total)
                                          : wait_in_chain(board, tile, sums.total);
        if (threadIdx.x == 0) earlier_tiles = before;
    }
    __syncthreads();
    store_share(out, n, tile, share, earlier_tiles + sums.before);
}
// endregion: kernel

// scratch holds the ticket counter, alone in its 128 bytes, and then the board.
template <bool kLookBack, int kSpacing>
void scan_in_one_pass(const unsigned* in, unsigned* out, size_t n, unsigned* scratch) {
    if (n == 0) return;
    constexpr int kTicketWords = 16;
    const size_t tiles = hello::ceil_div(n, kTile);
    Word* words = reinterpret_cast<Word*>(scratch);
    CUDA_CHECK(
        cudaMemsetAsync(words, 0, (kTicketWords + tiles * kSpacing) * sizeof(Word)));
    scan_once<kLookBack>
        <<<tiles, kThreads>>>(in, out, n, words, {words + kTicketWords, kSpacing});
    CUDA_CHECK_LAUNCH();
}
