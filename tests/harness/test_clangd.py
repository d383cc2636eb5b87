"""clangd reads the CUDA files after plain CMake, with no set-up."""

import os
import shutil

import pytest
from scratch import ROOT, copy_project, run, succeed

CHAPTERS = ["06-vector-add", "20-tensor-cores", "23-libraries"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("clangd") / "my 你好 book"
    copy_project(root)
    shutil.copy(ROOT / ".clang-tidy", root)
    for chapter in CHAPTERS:
        shutil.copytree(ROOT / "chapters" / chapter, root / "chapters" / chapter)
    succeed("cmake", "-B", root.parent / "elsewhere", "-G", "Ninja", cwd=root)
    (root / "my-exercises").mkdir()
    return root


def errors_in(file):
    # As an editor starts it: outside the toolchain. The range leaves out a slow trial of every refactoring.
    result = run(shutil.which("clangd"), f"--check={file}", "--check-lines=9999", env={"PATH": os.defpath})
    assert "All checks completed" in result.stderr, result.stderr
    return [line for line in result.stderr.splitlines() if line.startswith("E[")]


@pytest.mark.parametrize(
    "name",
    [
        "chapters/06-vector-add/vector_add.cu",
        "chapters/20-tensor-cores/gemm.cu",
        "chapters/23-libraries/payments.cu",
        "snippets/tensor_core.cuh",
    ],
)
def test_the_books_files_have_no_false_errors(project, name):
    assert errors_in(project / name) == []


def test_a_new_answer_has_only_its_true_error(project):
    starter = min(project.glob("chapters/06-*/exercises/*/starter.cu")).read_text()
    answer = project / "my-exercises" / "answer.cu"
    answer.write_text(f'#include "check.cuh"\n{starter}\n__global__ void mine(int* a) {{ a[threadIdx.w] = 0; }}\n')
    (error,) = errors_in(answer)
    assert "no member named 'w'" in error
