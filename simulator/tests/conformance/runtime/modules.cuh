#pragma once

#include <cstdio>

template <typename T>
__global__ void shared_template(T value) {
    printf("template: %d\n", value);
}

void run_second_file();
