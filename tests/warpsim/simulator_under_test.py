"""The warpsim that this build uses, and a program with a mistake for it to find."""

import os
import subprocess
from pathlib import Path

from book.sources.files import ROOT

WARPSIM = Path(os.environ.get("HELLO_TEST_WARPSIM", ROOT / "build/bin/warpsim"))

OVERRUN = """\
#include "device_buffer.cuh"
__global__ void fill(int* data) { data[threadIdx.x] = 1; }
int main() {
    hello::DeviceBuffer<int> data(32);
    fill<<<1, 40>>>(data.data());
    cudaDeviceSynchronize();
}
"""


def warpsim(*arguments, cwd=None, **variables):
    environment = os.environ | {"LC_ALL": "C"} | variables
    return subprocess.run(
        [WARPSIM, *arguments], cwd=cwd, env=environment, capture_output=True, encoding="utf-8", check=False, timeout=300
    )
