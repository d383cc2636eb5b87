"""Runs that something outside the program ends: a signal, a kill, a full folder. And progress, in a terminal."""

import os
import pty
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from command_line import HERE, WARPSIM, warpsim

SOURCE = HERE / "programs/endings.cu"
PRIVATE_MOUNTS = ["unshare", "--mount", *([] if os.geteuid() == 0 else ["--map-root-user"])]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("endings")
    subprocess.run(["nvcc", "-arch=sm_80", "-cudart", "shared", "--keep", SOURCE, "-o", "a"], cwd=folder, check=True)
    return ["--ptx", folder / "endings.ptx", folder / "a", "--"]


def start(*arguments, tmpdir, stderr=subprocess.PIPE, **environment):
    def hear_everything():
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
            signal.signal(number, signal.SIG_DFL)

    return subprocess.Popen(
        [WARPSIM, *arguments],
        env=os.environ | {"TMPDIR": str(tmpdir), "LC_ALL": "C"} | environment,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        start_new_session=True,
        preexec_fn=hear_everything,
    )


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGKILL])
def test_a_signal_is_named_and_leaves_no_process_or_file(program, tmp_path, number):
    with start(*program, "family", tmpdir=tmp_path) as process:
        family = [int(process.stdout.readline()) for _ in range(2)]
        process.send_signal(number)
        _, errors = process.communicate(timeout=120)  # until all who could write have gone
    assert process.returncode == -number
    assert number == signal.SIGKILL or f"stopped by {number.name}" in errors
    assert [pid for pid in family if is_running(pid)] == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_a_kill_while_compiling_leaves_nothing(tmp_path, kill):
    with start(SOURCE, "--", "family", tmpdir=tmp_path) as process:
        while process.poll() is None and not list(tmp_path.glob("*/0/*.ii")):
            time.sleep(0.01)
        kill(process.pid, signal.SIGKILL)
        process.communicate(timeout=120)
    assert list(tmp_path.iterdir()) == []


def test_a_kill_of_the_program_is_put_down_to_memory(program):
    result = warpsim(*program, "killed")
    assert result.returncode == 128 + signal.SIGKILL
    assert re.search(r"killed \(SIGKILL\).* memory.* \d+ MiB.*\n.*--no-checks", result.stderr)
    assert "crashed" not in result.stderr


@pytest.mark.parametrize(("limit", "words"), [("-v 1000000", "ulimit -v"), ("-d 200000", "no more memory")])
def test_memory_that_the_system_refuses_is_no_crash(program, limit, words):
    result = warpsim("-c", f'ulimit {limit}; exec "$@"', "sh", WARPSIM, *program, "shadows", program="sh")
    assert (result.returncode, "crashed" in result.stderr) == (2, False)
    assert words in result.stderr


def test_a_kill_of_the_compiler_is_put_down_to_memory(tmp_path):
    (tmp_path / "nvcc").write_text('#!/bin/sh\n[ "$1" = --version ] || kill -9 $$\necho release 13.0,\n')
    (tmp_path / "nvcc").chmod(0o755)
    result = warpsim(SOURCE, PATH=str(tmp_path))
    assert result.returncode == 2
    assert re.search("the compiler was killed.* memory", result.stderr)


# In turn it is too small for anything, for preprocessing, for compiling, for the session, and for the journal.
@pytest.mark.parametrize(
    ("size", "prebuilt"), [("4k", False), ("1m", False), ("3m", False), ("32k", True), ("256k", True)]
)
def test_a_full_temporary_folder_is_named(program, tmp_path, size, prebuilt):
    mount = f'mount -t tmpfs -o size={size} none "$TMPDIR"'
    environment = os.environ | {"TMPDIR": str(tmp_path), "LC_ALL": "C"}
    if subprocess.run([*PRIVATE_MOUNTS, "sh", "-c", mount], env=environment, capture_output=True).returncode != 0:
        pytest.skip("this user may not mount a small file system")
    script = f'{mount} && "$@"; echo "status $?"; ls -A "$TMPDIR"'
    command = [*PRIVATE_MOUNTS, "sh", "-c", script, "sh", WARPSIM, *(program if prebuilt else [SOURCE, "--"])]
    result = subprocess.run([*command, "launches"], env=environment, capture_output=True, text=True, timeout=600)
    assert result.stdout == "status 2\n"
    assert re.fullmatch(f"warpsim: .*{tmp_path}: No space left on device.*TMPDIR.*\n", result.stderr)


@pytest.mark.parametrize(
    ("environment", "share"),
    [
        ({"TERM": "xterm"}, r"\d+ of 2000000000 blocks finished \(\d+%\) in .*it needs about \d"),
        ({"TERM": "dumb", "LC_ALL": "zh_CN.UTF-8"}, r"2000000000 个线程块已完成 \d+ 个.*总共需要约 \d"),
    ],
)
def test_a_terminal_shows_progress_and_ctrl_c_says_how_far_it_got(program, tmp_path, environment, share):
    screen, terminal = pty.openpty()
    with start("--threads=1", *program, "blocks", tmpdir=tmp_path, stderr=terminal, **environment) as process:
        os.close(terminal)

        def read_until(pattern):
            shown = b""
            while not re.search(pattern, shown.decode(errors="replace")):
                shown += os.read(screen, 4096)  # fails once warpsim has gone
            return shown.decode()

        progress = read_until(rf"\] {share}.*nothing_much")
        process.send_signal(signal.SIGINT)
        assert re.search(f"nothing_much .*{share}", read_until("SIGINT"))
    os.close(screen)
    assert ("\x1b" in progress) == (environment["TERM"] != "dumb")


def test_a_pipe_gets_no_progress(program):
    result = warpsim("--timeout=2.6", *program, "blocks")
    assert result.stderr.startswith("error[timeout]: the kernel was still running after 2.6 s")
