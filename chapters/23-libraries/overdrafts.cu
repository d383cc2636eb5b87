// Checks the kernels that use CUB's blocks and libcu++ against the CPU.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "compare.h"
#include "device_buffer.cuh"
#include "first_day.cuh"
#include "lowest.cuh"

// Each account begins with a deposit, so that an overdraft takes a while to come.
std::vector<int> random_changes(int accounts, int days) {
    std::minstd_rand random(23);
    std::vector<int> changes(accounts * days);
    for (int i = 0; i < accounts * days; ++i) {
        changes[i] = i % days == 0 ? 200 : static_cast<int>(random() % 199) - 100;
    }
    return changes;
}

bool check(int accounts, int days) {
    const std::vector<int> h_changes = random_changes(accounts, days);
    std::vector<int> h_lowest(accounts);
    int h_earliest = INT_MAX;
    for (int a = 0; a < accounts; ++a) {
        const Changes account(h_changes.data() + a * days, days);
        int balance = 0;
        for (const int change : account) {
            balance += change;
            h_lowest[a] = std::min(h_lowest[a], balance);
        }
        h_earliest = std::min(h_earliest, first_overdraft(account).value_or(INT_MAX));
    }

    const hello::DeviceBuffer<int> changes(h_changes);
    std::vector<int> got, expected;
    for (const auto kernel : {lowest_balance<cub::BLOCK_LOAD_DIRECT>,
                              lowest_balance<cub::BLOCK_LOAD_WARP_TRANSPOSE>}) {
        const hello::DeviceBuffer<int> lowest(accounts);
        kernel<<<accounts, kThreads>>>(changes.data(), days, lowest.data());
        CUDA_CHECK_LAUNCH();
        for (const int low : lowest.to_host()) got.push_back(low);
        for (const int low : h_lowest) expected.push_back(low);
    }

    const hello::DeviceBuffer<int> earliest(std::vector<int>{INT_MAX});
    earliest_overdraft<<<hello::ceil_div(accounts, 32), 32>>>(
        {changes.data(), changes.size()}, days, earliest.data());
    CUDA_CHECK_LAUNCH();
    got.push_back(earliest.to_host()[0]);
    expected.push_back(h_earliest);

    printf("%2d x %-4d ", accounts, days);
    return hello::report_match(got, expected);
}

int main() {
    const bool right =
        check(1, 1024) && check(2, 0) && check(1, 1) && check(35, 79) && check(3, 2500);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
