"""Which PTX runs, and where the assembler's figures for it come from."""

import os
import re
import subprocess

import pytest
from command_line import warpsim

HUNGRY = """\
__device__ float smoothed(int rounds) {
    float v[96];
#pragma unroll
    for (int j = 0; j < 96; j++) v[j] = (threadIdx.x + j) % 7;
    for (int r = 0; r < rounds; r++) {
#pragma unroll
        for (int j = 0; j < 96; j++) v[j] = 0.5f * (v[j] + v[(j + 1) % 96]);
    }
    float sum = 0;
#pragma unroll
    for (int j = 0; j < 96; j++) sum += v[j];
    return sum;
}
"""
MAIN = """\
#include <cstdio>
__device__ float smoothed(int);
__device__ float out[1024];
__global__ void BOUNDS smooth(int rounds) { out[threadIdx.x] = smoothed(rounds); }
int main() {
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, smooth);
    smooth<<<1, 1024>>>(1);
    printf("%d %s", attributes.numRegs, cudaGetErrorName(cudaGetLastError()));
}
"""
ARCHITECTURE = """\
#include <cstdio>
__global__ void show() {
#ifdef __CUDA_ARCH__
    printf("%d", __CUDA_ARCH__);
#endif
}
int main() { show<<<1, 1>>>(); cudaDeviceSynchronize(); }
"""
REFUSED = "cudaErrorLaunchOutOfResources"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "whole.cu").write_text(HUNGRY + MAIN.replace("BOUNDS", ""))
    (tmp_path / "bounded.cu").write_text(HUNGRY + MAIN.replace("BOUNDS", "__launch_bounds__(1024)"))
    (tmp_path / "caller.cu").write_text(MAIN.replace("BOUNDS", ""))
    (tmp_path / "callee.cu").write_text(HUNGRY)
    return tmp_path


def build(folder, *arguments):
    """As the manual says to. Gives the messages, and the registers that they end on."""
    command = ["nvcc", "-arch=sm_80", "-lineinfo", "-g", "-cudart", "shared", "--keep", "--resource-usage"]
    built = subprocess.run([*command, *arguments, "-o", "program"], cwd=folder, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    return built.stderr, re.findall(r"sed (\d+) registers", built.stderr)[-1]


@pytest.mark.parametrize(
    ("sources", "flags", "outcome"),
    [
        (["whole.cu"], [], REFUSED),
        (["bounded.cu"], [], "cudaSuccess"),
        (["whole.cu"], ["-G"], "cudaSuccess"),
        (["caller.cu", "callee.cu"], ["-rdc=true"], REFUSED),
    ],
)
def test_the_registers_are_the_assemblers_from_source_and_from_ptx(folder, sources, flags, outcome):
    _, registers = build(folder, *sources, *flags)
    compiled = warpsim(*(f"--nvcc={flag}" for flag in flags), *sources, cwd=folder)
    prebuilt = warpsim(*(f"--ptx={source[:-3]}.ptx" for source in sources), "program", cwd=folder)
    for result in (compiled, prebuilt):
        assert result.stdout == f"{registers} {outcome}"
        assert result.returncode == (3 if outcome == REFUSED else 0)
        assert (f"{registers} registers each" in result.stderr) == (outcome == REFUSED)
        assert " info " not in result.stderr


def test_a_limit_on_registers_counts_however_it_is_made_known(folder):
    messages, registers = build(folder, "whole.cu", "-maxrregcount=48")
    fits = f"{registers} cudaSuccess"
    prebuilt = ["--ptx", "whole.ptx", "program"]
    assert "--nvcc -maxrregcount=N" in warpsim(*prebuilt, cwd=folder).stderr
    assert warpsim("--nvcc", "-maxrregcount=48", *prebuilt, cwd=folder).stdout == fits
    asked = warpsim("--nvcc", "-maxrregcount=48", "--nvcc", "--resource-usage", "whole.cu", cwd=folder)
    assert (asked.stdout, asked.stderr.count(f"Used {registers} registers")) == (fits, 1)

    (folder / "whole.resources").write_text(messages)
    kept = warpsim(*prebuilt, cwd=folder, PATH="")
    assert (kept.stdout, kept.stderr) == (fits, "")
    os.utime(folder / "whole.resources", (0, 0))
    assert warpsim(*prebuilt, cwd=folder).stdout.endswith(REFUSED)


def test_without_an_assembler_no_launch_fails_for_an_estimate(folder):
    build(folder, "whole.cu")
    result = warpsim("--ptx", "whole.ptx", "program", cwd=folder, PATH="")
    assert (result.returncode, result.stdout.split()[1]) == (0, "cudaSuccess")
    assert "ptxas is not on the PATH" in result.stderr


@pytest.mark.parametrize(
    ("codes", "architecture"),
    [
        (["75,code=sm_75", "80,code=sm_80", "100,code=sm_100"], "800"),
        (["75,code=sm_80", "80,code=compute_80"], "750"),
        (["75,code=compute_75", "80,code=sm_86"], "750"),
        (["75,code=compute_75", "80,code=compute_80"], "800"),
        (["90,code=sm_90", "100,code=sm_100"], "900"),
    ],
)
def test_of_several_architectures_the_devices_runs(tmp_path, codes, architecture):
    (tmp_path / "a.cu").write_text(ARCHITECTURE)
    result = warpsim(*(f"--nvcc=-gencode=arch=compute_{code}" for code in codes), "a.cu", cwd=tmp_path)
    assert (result.stdout, result.stderr) == (architecture, "")
