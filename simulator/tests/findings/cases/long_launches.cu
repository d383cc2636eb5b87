// What a launch that is stopped is told. judge.py gives a case whose name starts with "endless" a short --timeout.
#include "cases.cuh"

__global__ void nothing_much() {}
// says: of 2000000000 blocks finished (0%)
// says: it needs about
// says: just a lot of work
CASE(endless_supply_of_blocks) { nothing_much<<<2000000000, 64>>>(); }  // error[timeout]

__global__ void count_by(volatile int* out, unsigned odd_block) {
    const unsigned step = blockIdx.x == odd_block ? 2 : 1;
    for (unsigned i = 0; i != 9; i += step) out[blockIdx.x] = i;  // error[timeout]
}
// says: 39 of 40 blocks finished (97%)
// says: block (21,0,0)
// says: can end for this thread's data
CASE(endless_loop_in_one_block) { count_by<<<40, 1>>>(fresh(40), 21); }
