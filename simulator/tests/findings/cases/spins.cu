// Spins on a plain flag whose loops have a body, and loops like them that end. The compiler moves the load out past a
// sleep or a clock only if the pointer is __restrict__.
#include "cases.cuh"

__global__ void sleeps(int* flag, int* out) {
    if (threadIdx.x == 32) *flag = 1;  // error[race]
    if (threadIdx.x != 0) return;
    while (*flag == 0) __nanosleep(100);  // error[race]
    *out = 1;
}
// says: volatile
CASE(spin_that_sleeps) { sleeps<<<1, 64>>>(zeros(1), fresh(1)); }

__global__ void backs_off(const int* __restrict__ flag, int* out) {
    unsigned pause = 8, rounds = 0;
    while (*flag == 0) __nanosleep(pause += ++rounds);  // error[deadlock]
    *out = rounds;
}
// says: volatile
CASE(spin_that_counts) { backs_off<<<2, 32>>>(zeros(1), fresh(1)); }

__global__ void times_its_wait(const int* __restrict__ flag, long long* out) {
    long long now = 0;
    while (*flag == 0) now = clock64();  // error[deadlock]
    *out = now;
}
// says: volatile
CASE(spin_that_reads_the_clock) { times_its_wait<<<1, 1>>>(zeros(1), fresh<long long>(1)); }

__global__ void gives_up(const int* __restrict__ flag, int* out, int patience) {
    int rounds = 0;
    while (*flag == 0 && ++rounds < patience) __nanosleep(100);
    const long long start = clock64();
    while (*flag == 0 && clock64() - start < patience) continue;
    *out = rounds;
}
CASE(waits_that_give_up) {
    int* out = fresh(1);
    gives_up<<<1, 1>>>(zeros(1), out, 100000);
    require(fetch(out) == 100000);
}

__global__ void finds_it_set(const int* __restrict__ flag, int* out) {
    int rounds = 0;
    do __nanosleep(++rounds);
    while (*flag == 0);
    *out = rounds;
}
CASE(flag_is_already_set) {
    int* out = fresh(1);
    finds_it_set<<<1, 1>>>(counting(2) + 1, out);
    require(fetch(out) == 1);
}
