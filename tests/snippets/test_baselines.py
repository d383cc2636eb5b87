"""A benchmark that lacks its baseline fails, names it, and prints no row."""

import os
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("HELLO_TEST_BUILD", ROOT / "build")) / "programs"


@pytest.mark.parametrize(
    ("chapter", "name", "missing"),
    [
        ("12-coalescing", "ladder", "cub::DeviceTransform"),
        ("13-transpose", "transpose", "cuBLAS"),
        ("15-histogram", "ladder", "CUB"),
        ("16-reduction", "ladder", "CUB"),
        ("17-scan", "ladder", "CUB"),
        ("18-stencil", "ladder", "the checks at full size"),
        ("19-matmul", "matmul", "cuBLAS"),
        ("20-tensor-cores", "gemm", "cuBLAS"),
        ("21-hopper", "rehearsal", "cuBLAS"),
        ("24-attention", "ladder", "PyTorch"),
    ],
)
def test_a_build_without_the_baseline_refuses_before_it_uses_a_gpu(chapter, name, missing):
    assert (ROOT / "chapters" / chapter).is_dir()
    assert PROGRAMS.is_dir()
    program = PROGRAMS / chapter / name / name
    if not program.is_file():
        pytest.skip(f"this build leaves out {chapter}.{name}")
    result = subprocess.run([program, "--bench"], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"--bench needs {missing},")
    assert "./hello bench" in result.stderr


def preprocess(folder, *arguments, source):
    command = [os.environ.get("CXX", "c++"), "-E", "-dM", "-xc++", f"-I{folder}", f"-I{ROOT / 'snippets'}"]
    return subprocess.run([*command, *arguments, "-"], input=source, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("flags", "installed", "used"),
    [(["-DHELLO_BENCH"], True, True), (["-DHELLO_BENCH"], False, False), ([], True, False)],
)
def test_only_a_benchmark_includes_cublas_and_only_if_it_is_there(tmp_path, flags, installed, used):
    (tmp_path / "cuda_runtime.h").touch()
    if installed:
        (tmp_path / "cublas_v2.h").write_text("#define SAW_CUBLAS\n")
    elif preprocess(tmp_path, source="#include <cublas_v2.h>\n").returncode == 0:
        pytest.skip("cuBLAS is among this compiler's own headers")
    result = preprocess(tmp_path, *flags, source='#include "cublas_baseline.cuh"\n')
    assert f"#define HELLO_CUBLAS {int(used)}\n" in result.stdout, result.stderr
    assert ("SAW_CUBLAS" in result.stdout) == used


def test_no_other_back_end_stands_in_for_pytorchs_flash_attention(monkeypatch, capsys):
    torch = MagicMock()
    for name in ("torch", "torch.nn.attention", "torch.nn.functional"):
        monkeypatch.setitem(sys.modules, name, torch)
    torch.scaled_dot_product_attention.side_effect = RuntimeError("No available kernel.")
    monkeypatch.setattr(sys, "argv", ["with_pytorch.py", "attention.so"])
    with pytest.raises(SystemExit, match="PyTorch flash attention does not run here: No available kernel"):
        runpy.run_path(str(ROOT / "chapters/24-attention/with_pytorch.py"), run_name="__main__")
    torch.sdpa_kernel.assert_called_once_with(torch.SDPBackend.FLASH_ATTENTION)
    assert capsys.readouterr().out == ""
