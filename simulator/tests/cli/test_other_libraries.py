"""The driver API and NVIDIA's libraries are refused by name, whether or not they are installed."""

import subprocess

import pytest
from command_line import warpsim

DRIVER = "#include <cuda.h>\nint main() { CUdeviceptr p; return cuMemAlloc(&p, 4); }\n"
NPP = 'extern "C" int nppsSet_32f();\nint main() { return nppsSet_32f(); }\n'


def run(folder, source, *options, **environment):
    (folder / "a.cu").write_text(source)
    return warpsim(*options, "a.cu", cwd=folder, **environment)


def make_library(folder, name, function):
    (folder / "library.cpp").write_text(f'extern "C" int {function}() {{ return 0; }}\n')
    flags = ["-shared", "-Xcompiler=-fPIC", "--no-device-link", "-cudart=none"]
    subprocess.run(["nvcc", *flags, "library.cpp", "-o", f"lib{name}.so"], cwd=folder, check=True)


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (DRIVER, [], "cuMemAlloc belongs to the CUDA driver API"),
        (DRIVER, ["--nvcc=-lcuda"], "cuMemAlloc belongs to the CUDA driver API"),
        ("#include <nvrtc.h>\nint main() { int a, b; return nvrtcVersion(&a, &b); }\n", [], "belongs to NVRTC"),
        (NPP, ["--nvcc=-lnpps"], "nppsSet_32f belongs to NPP"),
    ],
)
def test_a_source_is_refused(tmp_path, source, options, words):
    result = run(tmp_path, source, *options)
    assert (result.returncode, words in result.stderr) == (2, True), result.stderr


def test_an_installed_library_is_refused_in_chinese_too(tmp_path):
    make_library(tmp_path, "npps", "nppsSet_32f")
    result = run(tmp_path, NPP, "libnpps.so", LC_ALL="zh_CN.UTF-8", LD_LIBRARY_PATH=str(tmp_path))
    assert (result.returncode, "nppsSet_32f 属于 NPP" in result.stderr) == (2, True), result.stderr


def test_a_program_that_the_loader_cannot_start_is_refused(tmp_path):
    make_library(tmp_path, "cufft", "cufftPlan1d")
    (tmp_path / "a.cu").write_text('extern "C" int cufftPlan1d();\nint main() { return cufftPlan1d(); }\n')
    flags = ["-arch=sm_80", "-cudart=shared", "--no-device-link", "--keep", "-L.", "-lcufft"]
    subprocess.run(["nvcc", *flags, "a.cu", "-o", "a"], cwd=tmp_path, check=True)
    (tmp_path / "libcufft.so").unlink()
    result = warpsim("--ptx", "a.ptx", "a", cwd=tmp_path)
    assert result.returncode == 2
    assert "belongs to cuFFT" in result.stderr


def test_a_header_a_flag_or_a_name_alone_is_no_use_of_the_driver(tmp_path):
    source = '#include <cuda.h>\nextern "C" int cuMemory() { return 0; }\nint main() { return cuMemory(); }\n'
    result = run(tmp_path, source, "--nvcc=-lcuda")
    assert (result.returncode, result.stderr) == (0, "")


def test_another_mistake_keeps_the_compilers_words(tmp_path):
    result = run(tmp_path, "#include <cuda.h>\n#include <missing.h>\nint main() {}\n")
    assert result.returncode == 2
    assert "missing.h" in result.stderr
    assert "belongs to" not in result.stderr
