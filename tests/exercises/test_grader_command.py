"""./hello exercise as a reader and an author use it, in a scratch checkout with one exercise."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from hello_grade import HERE, ROOT, SOLUTION, WARPSIM

sys.path.append(str(ROOT / "tests/harness"))
from scratch import FRAME, copy_project, lock_what_is_installed


class Checkout:
    def __init__(self, root):
        self.root = root
        self.exercise = root / "chapters/01-demo/exercises/twice"
        self.copy = root / "my-exercises/twice.cu"
        shutil.copytree(HERE / "twice", self.exercise)
        copy_project(root, [*FRAME, "book/sources", "book/__init__.py", "book/words.py"])
        lock_what_is_installed(root)
        settings = {"HELLO_TOOLCHAIN": sys.prefix, "HELLO_WARPSIM": WARPSIM, "HELLO_CHAPTERS": "", "LC_ALL": "C.UTF-8"}
        self.env = os.environ | settings

    def start(self, *arguments, **variables):
        command = [self.root / "hello", "exercise", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.root, env=self.env | variables, **pipes)

    def run(self, status, *arguments, **variables):
        with self.start(*arguments, **variables) as process:
            text = process.communicate(timeout=600)[0]
        assert process.returncode == status, text
        assert "Traceback" not in text
        return text


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return Checkout(tmp_path_factory.mktemp("grader") / "a book 书")


@pytest.fixture
def checkout(scratch):
    shutil.rmtree(scratch.copy.parent, ignore_errors=True)
    shutil.copytree(HERE / "twice", scratch.exercise, dirs_exist_ok=True)
    return scratch


def test_from_the_starter_to_a_pass(checkout):
    assert "0 of 1 passed.\nNext: ./hello exercise twice" in checkout.run(0)
    first = checkout.run(1, "twice")
    assert "Double every element." in first
    assert "secret" not in first
    assert checkout.copy.read_bytes() == (checkout.exercise / "starter.cu").read_bytes()
    assert "翻倍（进行中）" in checkout.run(0, LC_ALL="zh_CN.UTF-8")

    from_windows = b"\xef\xbb\xbf" + SOLUTION.strip().replace("\n", "\r\n").encode()
    checkout.copy.write_bytes(from_windows)
    assert checkout.run(0, "twice").startswith("PASS twice")
    assert checkout.copy.read_bytes() == from_windows
    assert "1 of 1 passed." in checkout.run(0)
    checkout.copy.write_text("")
    assert "edited since it passed" in checkout.run(0)
    assert "It needs the names, parameters and markers" in checkout.run(1, "twice")
    assert checkout.copy.read_text() == ""


def test_a_named_file_is_graded_with_a_picture_and_leaves_no_progress(checkout):
    answer = checkout.root / "我的 answer.cu"
    answer.write_text(SOLUTION.replace("2 *", "3 *"))
    text = checkout.run(1, "twice", answer.name)
    assert "<html" in Path(unquote(re.search(r"file://(\S+)", text)[1])).read_text()
    assert not checkout.copy.parent.exists()


def test_watching_grades_each_save(checkout):
    with checkout.start("twice", "--watch") as process:

        def next_verdict():
            return "".join(iter(lambda: "" if "Ctrl-C" in (line := process.stdout.readline()) else line, ""))

        try:
            assert "FAIL twice" in next_verdict()
            saved = checkout.copy.with_suffix(".swap")
            saved.write_text(SOLUTION)
            saved.replace(checkout.copy)
            assert "PASS twice" in next_verdict()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["twise"], "did you mean twice?"),
        (["twice", "absent.cu"], "absent.cu: no such file"),
        (["--watch"], "needs the NAME"),
        (["twice", "--seed", "-1"], "--seed is a whole number"),
    ],
)
def test_a_mistaken_call_is_no_verdict(checkout, arguments, words):
    assert words in checkout.run(2, *arguments)
    assert not checkout.copy.exists()


def test_a_check_at_fault_is_no_verdict_and_leaves_the_progress(checkout):
    checkout.copy.parent.mkdir()
    checkout.copy.write_text(SOLUTION)
    checkout.run(0, "twice")
    (checkout.exercise / "check.cu").write_text('// level: 1\n#include "grader.cuh"\nvoid grader::check() {}\n')
    assert checkout.run(2, "twice").startswith("hello: check.cu compares nothing")
    assert "1 of 1 passed." in checkout.run(0)


def test_a_proof_is_kept_until_something_changes_and_can_fail(checkout):
    assert "no_guard.cu: fails with out-of-bounds" in checkout.run(0, "--prove")
    assert checkout.run(0, "--prove").count("unchanged") == 3
    near_miss = checkout.exercise / "wrong/no_guard.cu"
    (checkout.exercise / "starter.cu").write_text(SOLUTION)
    (checkout.exercise / "solution.cu").write_text(SOLUTION.replace("2 *", "3 *"))
    near_miss.write_text(near_miss.read_text().replace("out-of-bounds", "race"))
    text = checkout.run(1, "--prove", "twice")
    assert "solution.cu:1: error: the solution must pass" in text
    assert "starter.cu:1: error: this must fail with wrong-value, but it passes" in text
    assert "no_guard.cu:1: error: this must fail with race, but it fails with out-of-bounds" in text


def test_a_signal_stops_the_proofs_with_one_line(checkout):
    checkout.run(0, "twice", "chapters/01-demo/exercises/twice/solution.cu")
    extras = [checkout.exercise / f"wrong/more_{number}.cu" for number in range(100)]
    for extra in extras:
        shutil.copy(checkout.exercise / "wrong/no_guard.cu", extra)
    try:
        with checkout.start("--prove") as process:
            assert "twice/solution.cu: " in process.stdout.readline()
            process.terminate()
            rest = process.communicate(timeout=60)[0]
    finally:
        for extra in extras:
            extra.unlink()
    assert process.returncode == 128 + signal.SIGTERM
    assert [line for line in rest.splitlines() if not line.startswith("twice/")] == ["hello: stopped by SIGTERM"]
