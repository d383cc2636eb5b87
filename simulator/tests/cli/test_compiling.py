"""From source files to a running program, through the real nvcc."""

import os
import shutil
import signal
import subprocess
import time

import pytest
from command_line import HERE, WARPSIM, line_of, warpsim

CALLER = """\
#include <cstdio>
#include "device_array.cuh"
#include "number.h"
__device__ int twice(int);
__global__ void show() { printf("%d\\n", twice(NUMBER) + EXTRA); }
int main() { show<<<1, 1>>>(); return cudaDeviceSynchronize(); }
"""


def test_a_notepad_file_runs_from_a_chinese_folder_and_leaves_nothing(tmp_path):
    folder = tmp_path / "我的 程序"
    folder.mkdir()
    shutil.copy(HERE / "pasted/notepad_bom_crlf.cu", folder / "第 1 个.cu")
    result = warpsim("第 1 个.cu", cwd=folder, TMPDIR=str(folder))
    assert (result.stdout, result.stderr, result.returncode) == ("结果：49\n", "", 0)
    assert [path.name for path in folder.iterdir()] == ["第 1 个.cu"]


@pytest.mark.parametrize("separable", [[], ["--nvcc", "-rdc=true", "--nvcc", "-G"]])
def test_files_of_one_name_call_each_other(tmp_path, separable):
    (tmp_path / "other").mkdir()
    (tmp_path / "a.cu").write_text(CALLER)
    (tmp_path / "other/a.cu").write_text("__device__ int twice(int x) { return 2 * x; }\n")
    (tmp_path / "other/number.h").write_text("#define NUMBER 20\n")
    result = warpsim("--nvcc", "-Iother", "--nvcc=-DEXTRA=2", *separable, "a.cu", "other/a.cu", cwd=tmp_path)
    assert (result.stdout, result.returncode) == ("42\n", 0), result.stderr
    assert ("-rdc=true" in result.stderr) == (not separable)


def test_optimised_host_code_keeps_the_readers_line():
    source = HERE / "programs/moods.cu"
    result = warpsim("--nvcc", "-O3", source, "--", "launch")
    assert f"--> {source}:{line_of(source, 'the launch')}" in result.stderr


def test_the_note_follows_nvccs_own_message():
    result = warpsim(HERE / "pasted/full_width_semicolon.cu")
    assert (result.returncode, result.stdout) == (2, "")
    assert 0 <= result.stderr.find("error") < result.stderr.find("U+FF1B")


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("no_break_spaces", ["U+00A0", "line 5", "plain space"]),
        ("full_width_semicolon", ["U+FF1B", "line 10", "Type ; "]),
        ("curly_quotes", ["U+201C", "line 14", 'Type " ']),
        ("saved_as_gbk", ["not UTF-8", "Save it as UTF-8"]),
        ("saved_as_utf16", ["not UTF-8", "Save it as UTF-8"]),
    ],
)
def test_a_pasted_file_is_explained(name, parts):
    first_note = warpsim("--explain", HERE / f"pasted/{name}.cu").stderr.splitlines()[0]
    assert [part for part in parts if part not in first_note] == []


def test_included_headers_are_explained_and_clean_files_are_not(tmp_path):
    (tmp_path / "a.cu").write_text('#include "b.h"\n')
    (tmp_path / "b.h").write_text('#include "a.cu"\nint x；\n')
    errors = warpsim("--explain", "a.cu", HERE / "pasted/clean.cu", cwd=tmp_path).stderr
    assert errors.startswith("note: b.h:2:")
    assert errors.count("\n") == 1


def test_a_missing_or_wrong_nvcc_is_named(tmp_path):
    source = HERE / "pasted/clean.cu"
    result = warpsim(source, PATH=str(tmp_path))
    assert (result.returncode, "nvcc is not on the PATH" in result.stderr) == (2, True)
    (tmp_path / "nvcc").write_text("#!/bin/sh\necho 'Cuda compilation tools, release 12.4, V12.4.131'\n")
    (tmp_path / "nvcc").chmod(0o755)
    result = warpsim(source, PATH=str(tmp_path))
    assert (result.returncode, "CUDA 12.4, and warpsim needs CUDA 13" in result.stderr) == (2, True)


def test_a_name_never_reaches_nvccs_shell(tmp_path):
    shutil.copy(HERE / "pasted/clean.cu", tmp_path / "$(touch made).cu")
    result = warpsim("$(touch made).cu", cwd=tmp_path)
    assert (result.returncode, "Rename" in result.stderr) == (2, True)
    assert not (tmp_path / "made").exists()


def test_a_comma_in_the_temporary_folder_is_named(tmp_path):
    (tmp_path / "a,b").mkdir()
    result = warpsim(HERE / "pasted/clean.cu", TMPDIR=str(tmp_path / "a,b"))
    assert (result.returncode, "holds the character ,. Rename" in result.stderr) == (2, True)


def test_ctrl_c_while_compiling_leaves_nothing(tmp_path):
    with subprocess.Popen(
        [WARPSIM, HERE / "programs/moods.cu"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not list(tmp_path.glob("*/0/*.ii")):
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_curand_runs_in_a_kernel_and_is_refused_on_the_host(tmp_path):
    source = HERE / "programs/random.cu"
    result = warpsim(source, "--nvcc", "-lcurand", cwd=tmp_path)
    # Philox4x32-10 of a zero counter and key, from the known answers that its authors publish with Random123.
    assert (result.stdout, result.returncode) == ("6627e8d5 e169c58d bc57ac4c 9b00dbd8\n", 2)
    assert "curandCreateGenerator" in result.stderr
    assert f"random.cu:{line_of(source, 'the refusal')}" in result.stderr
