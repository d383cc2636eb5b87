"""The launcher's commands, other than book and test."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
from scratch import WITH_GPU, put, succeed

from launcher import toolchain


def test_run_keeps_the_programs_output_arguments_and_status(checkout, tmp_path):
    (tmp_path / "我的 file.cu").write_text("""
        #include "check.cuh"
        __global__ void greet() { printf("from the device\\n"); }
        int main(int, char** argv) { greet<<<1, 1>>>(); CUDA_CHECK(cudaDeviceSynchronize()); puts(argv[1]); return 5; }
    """)
    result = checkout.hello("run", "我的 file.cu", "--sim", "--", "--gpu $x", cwd=tmp_path)
    assert (result.status, result.stdout) == (5, "from the device\n--gpu $x\n")
    assert "running on the simulator" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["我的 file.cu"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGKILL])
def test_a_signal_is_named_and_leaves_no_process_or_file(checkout, tmp_path, number):
    source, temporary = tmp_path / "waits.cu", tmp_path / "tmp"
    source.write_text("""
        #include <cstdlib>
        int main() { return system("mktemp; exec sleep 1000"); }
    """)
    temporary.mkdir()
    with subprocess.Popen(
        [checkout.root / "hello", "run", "--gpu", source],
        env=checkout.env | WITH_GPU | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: number == signal.SIGKILL or signal.signal(number, signal.SIG_DFL),
    ) as call:
        assert call.stdout.readline().startswith(str(temporary))
        call.send_signal(number)
        _, errors = call.communicate(timeout=120)  # until all who could write have gone
    if number != signal.SIGKILL:
        assert (call.returncode, errors.splitlines()[-1]) == (128 + number, f"hello: stopped by {number.name}")
    assert "Traceback" not in errors
    assert list(temporary.iterdir()) == []


def test_exec_hands_over_the_callers_own_environment(checkout, tmp_path):
    seen = checkout.hello("exec", "sh", "-c", 'echo "$TMPDIR"; env | grep "^HELLO_RUN_$$_"', TMPDIR=str(tmp_path))
    assert seen.stdout == f"{tmp_path}\n"
    assert list(tmp_path.iterdir()) == []


def test_run_prefers_a_gpu(checkout, tmp_path):
    result = checkout.hello("run", checkout.chapter / "host.cu", "--", "a b", cwd=tmp_path, FAULT="exit", **WITH_GPU)
    assert "running on the GPU (NVIDIA GeForce RTX 4070 Ti)" in result.stderr
    assert result.stdout.startswith("got 'a b' at")
    assert result.status == 7


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run", "absent.cu"], "absent.cu: no such file"),
        (["run"], "name a .cu file"),
        (["run", "VERSION"], "VERSION is not a .cu file"),
        (["run", "chapters/01-demo/sum.cu", "7"], "a program's own arguments go after --"),
        (["run", "chapters/01-demo/sum.cu", "--gpu"], "there is no GPU"),
        (["bench"], "measuring needs a GPU"),
        (["bench", "absent"], "there is no chapter 'absent'. The chapters are: 01-demo"),
        (["accept", "absent"], "there is no snippet 'absent'"),
        (["new-chapter", "demo"], "chapters/01-demo already exists"),
        (["new-chapter", "01-other"], "chapters/01-demo already exists"),
        (["new-chapter", "../Up There"], "cannot name a folder"),
    ],
)
def test_a_slip_gets_one_message(checkout, arguments, words):
    checkout.hello("check")
    result = checkout.hello(*arguments, CUDA_VISIBLE_DEVICES="")
    assert (result.status, result.stdout) == (2, "")
    assert words in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_exec_adds_nothing(checkout, tmp_path):
    result = checkout.hello("exec", "sh", "-c", "cat; pwd; command -v warpsim; exit 9", cwd=tmp_path, stdin="typed\n")
    assert (result.status, result.stderr) == (9, "")
    assert result.stdout.splitlines()[:2] == ["typed", str(tmp_path)]
    assert result.stdout.endswith("/warpsim\n")
    assert checkout.hello("exec", "no-such-command").status == 127
    assert checkout.hello("exec", "sh", "-c", "yes | head -1").stderr == ""


def test_every_command_has_help(checkout):
    for file in (checkout.root / "tools/launcher/commands").glob("[a-z]*.py"):
        assert f"  {file.stem.replace('_', '-')} " in checkout.hello("--help").stdout
    for command in ("book", "test", "run", "exec", "lint", "bench", "new-chapter", "package"):
        result = checkout.hello(command, "--help")
        assert result.status == 0
        assert result.stdout.startswith(f"usage: ./hello {command}")


@pytest.mark.parametrize("name", ["sum", "01-demo.sum", "chapters/01-demo/sum.cu"])
def test_accept_rewrites_the_file_and_shows_the_difference(checkout, name):
    with checkout.changed("sum.out", "start\n1 + 2 = 4\nend\n") as path:
        result = checkout.hello("accept", name)
        assert path.read_text() == "start\n1 + 2 = 3\nend\n"
    assert result.status == 0
    assert "- 1 + 2 = 4\n+ 1 + 2 = 3\n" in result.stdout


@pytest.mark.parametrize("fault", ["crash", "finding", "exit"])
def test_accept_refuses_a_faulty_run(checkout, fault):
    with checkout.changed("sum.out", "mine\n") as path:
        assert checkout.hello("accept", "sum", FAULT=fault).status == 1
        assert path.read_text() == "mine\n"


def test_a_new_chapter_passes(checkout):
    folder = checkout.root / "chapters/02-sparse-matrices"
    try:
        assert "chapters/02-sparse-matrices" in checkout.hello("new-chapter", "sparse-matrices").stdout
        assert (folder / "en.md").read_text().startswith("# Sparse matrices\n")
        assert (folder / "zh.md").read_text().startswith("# Sparse matrices\n")
        result = checkout.hello("check", "2")
        assert result.status == 0
        assert "Tests: 1 passed, 0 failed, 0 skipped" in result.stdout
    finally:
        shutil.rmtree(folder)


def test_bench_writes_the_rows_and_hashes_of_a_sound_run(checkout):
    measured = checkout.chapter / "measured" / "rtx-4070-ti.json"
    assert checkout.hello("bench", "demo", FAULT="exit", **WITH_GPU).status == 1
    assert not measured.exists()
    result = checkout.hello("bench", "demo", **WITH_GPU)
    assert result.status == 0, result.text
    common = {"size": "2^10 floats", "baseline": "copy", "baseline_ms": 1}
    sources = ["fault.h", "host.cu", *(f"../../snippets/{name}.cuh" for name in ("bench", "check", "timer"))]
    assert json.loads(measured.read_text()) == {
        "gpu": "NVIDIA GeForce RTX 4070 Ti",
        "toolkit": "13.0",
        "sources": {name: hashlib.sha256((checkout.chapter / name).read_bytes()).hexdigest() for name in sources},
        "rows": [{"name": "first; [try]", "ms": 2.5, **common}, {"name": "best", "ms": 1.25, "bytes": 8192, **common}],
    }


def test_bench_stops_rather_than_go_without_cublas(checkout):
    if toolchain.has_cublas():
        pytest.skip("this toolchain has cuBLAS")
    with checkout.changed("baseline.cuh", "#include <cublas_v2.h>\n"):
        result = checkout.hello("bench", **WITH_GPU)
    assert result.status == 2
    assert "measuring 01-demo needs cuBLAS" in result.stderr


PYTORCH_SCRIPT = """
import ctypes, json, sys, torch
print(json.dumps({"name": torch.NAME, "ms": ctypes.CDLL(sys.argv[1]).seven()}))
"""


def test_a_benchmark_compiles_for_the_books_architecture_or_a_newer_one(checkout):
    source = (checkout.chapter / "host.cu").read_text()
    with checkout.changed("host.cu", f"#if __CUDA_ARCH__ && __CUDA_ARCH__ < 800\n#error too old\n#endif\n{source}"):
        result = checkout.hello("exec", "cmake", "--build", "build", "--target", "01-demo.host.bench")
    assert result.status == 0, result.text


def test_a_benchmark_that_needs_cublas_fails_without_it(checkout):
    if os.path.exists(f"{sys.prefix}/lib/libcublas.so"):
        pytest.skip("this toolchain has cuBLAS")
    lines = (checkout.chapter / "CMakeLists.txt").read_text()
    with checkout.changed("CMakeLists.txt", f"{lines}add_snippet(other SOURCES sum.cu NEEDS cublas BENCH)\n"):
        checkout.hello("exec", "cmake", "build")
        result = checkout.hello("exec", "cmake", "--build", "build", "--target", "bench-01-demo", **WITH_GPU)
    assert result.status != 0
    assert "01-demo.other needs cuBLAS" in result.text


def test_bench_gives_a_library_to_the_first_python_that_has_pytorch(checkout, tmp_path):
    for name, module in (("absent", "raise ImportError"), ("present", "NAME = 'stand-in'")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "torch.py").write_text(module)
    python = tmp_path / "present" / "python3"
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{python.parent}" exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    without = WITH_GPU | {"PYTHONPATH": str(tmp_path / "absent")}
    lines = (checkout.chapter / "CMakeLists.txt").read_text().replace(" BENCH", "")
    with (
        checkout.changed("seven.cu", 'extern "C" int seven() { return 7; }\nint main() {}\n'),
        checkout.changed("time_it.py", PYTORCH_SCRIPT) as script,
        checkout.changed("measured/rtx-4070-ti.json", None) as measured,
        checkout.changed("CMakeLists.txt", lines + "add_snippet(seven BENCH PYTORCH time_it.py)\n"),
    ):
        refused = checkout.hello("bench", "demo", **without)
        assert refused.status == 1
        assert "needs PyTorch, and no python3 on the PATH can import torch" in refused.text
        assert not measured.exists()
        result = checkout.hello("bench", "demo", PATH=f"{python.parent}:{os.environ['PATH']}", **without)
        assert result.status == 0, result.text
        written = json.loads(measured.read_text())
        assert written["rows"] == [{"name": "stand-in", "ms": 7}]
        assert written["sources"].keys() == {"seven.cu", "time_it.py"}
        assert written["sources"]["time_it.py"] == hashlib.sha256(script.read_bytes()).hexdigest()


def test_lint_finds_a_fault_in_a_header_that_passed_before(checkout):
    (checkout.root / ".clang-tidy").write_text("Checks: '-*,modernize-use-nullptr'\nWarningsAsErrors: '*'\n")
    (checkout.root / ".clang-format").write_text("DisableFormat: true\n")
    (checkout.root / ".gitignore").write_text("/build/\n")
    succeed("git", "init", "-q", cwd=checkout.root)
    first = checkout.hello("lint", "chapters/01-demo/sum.cu")
    assert first.status == 0, first.text
    assert "clang-tidy chapters/01-demo/sum.cu" in first.stdout
    assert "clang-tidy" not in checkout.hello("lint", "chapters/01-demo/sum.cu").stdout
    with checkout.changed("fault.h", "inline bool fault_is(const char* name) { return name == 0; }\n"):
        result = checkout.hello("lint", "chapters/01-demo/sum.cu")
    assert result.status == 1
    assert "fault.h:1:57: error: use nullptr" in result.stdout


def test_lint_checks_the_types_of_two_chapters_scripts_of_one_name(checkout):
    succeed("git", "init", "-q", cwd=checkout.root)
    other = checkout.root / "notes" / "02-other" / "figures" / "ring.py"
    put(other, b'SIZE: int = "wide"\n')
    with checkout.changed("figures/ring.py", "SIZE: int = 1\n") as script:
        result = checkout.hello("lint", script, other)
    other.unlink()
    assert result.status == 1
    assert "02-other/figures/ring.py:1: error: Incompatible types" in result.stdout
    assert "Duplicate module" not in result.stdout


def test_lint_checks_new_javascript_and_its_types_outside_tests(checkout):
    (checkout.root / ".gitignore").write_text("node_modules/\nbuild/\n")
    succeed("git", "init", "-q", cwd=checkout.root)
    untyped, typed = "export const twice = (x) => 2 * x;\n", "/** @param {number} x */\n"
    for name, text, failure in [
        ("new.js", typed + untyped, None),
        ("new.js", untyped, "failed in typescript"),
        ("tests/new.js", untyped, None),
        ("tests/new.js", "const unused = 1;\n", "failed in eslint"),
    ]:
        with checkout.changed(name, text):
            result = checkout.hello("lint", f"chapters/01-demo/{name}")
        assert (failure or "Lint: clean") in result.text
