"""Running a program that is already built: streams, exit statuses, reports, languages, interruptions."""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from command_line import MOODS, ROOT, WARPSIM, line_of, warpsim


@pytest.fixture
def reported(moods, tmp_path):
    def run(mood, *options):
        result = warpsim("--report", tmp_path / "report.json", *options, *moods, mood, cwd=MOODS.parent)
        return result, json.loads((tmp_path / "report.json").read_text())

    return run


def places(finding):
    return [(location["file"], location["line"]) for location in finding["locations"]]


def test_arguments_stdin_stdout_and_status_are_the_programs(moods):
    result = warpsim(*moods, "echo", "a b", "--help", "--", "$HOME", stdin="输入\n")
    assert (result.stdout, result.stderr, result.returncode) == ("[a b][--help][--][$HOME]输入\n", "", 7)


def test_a_clean_run_reports_its_launch(reported):
    result, report = reported("")
    assert (result.returncode, report["version"], report["findings"]) == (0, 1, [])
    assert report["launches"] == [{"kernel": "fill<int>", "grid": [1, 1, 1], "block": [32, 1, 1]}]


def test_an_error_names_the_device_line_and_the_readers_allocation(reported):
    result, report = reported("overrun")
    (finding,) = report["findings"]
    assert (result.returncode, finding["kind"], finding["severity"]) == (3, "out-of-bounds", "error")
    assert places(finding)[0] == ("moods.cu", line_of(MOODS, "the store"))
    assert ("moods.cu", line_of(MOODS, "the allocation")) in places(finding)
    assert finding["count"] == 8
    assert finding["text"]["en"] == result.stderr


@pytest.mark.parametrize(("mood", "kind"), [("launch", "invalid-launch"), ("peek", "device-pointer-on-host")])
def test_a_host_fault_is_at_the_readers_line(reported, mood, kind):
    result, report = reported(mood)
    assert (result.returncode, report["findings"][0]["kind"]) == (3, kind)
    assert places(report["findings"][0])[0] == ("moods.cu", line_of(MOODS, f"the {mood}"))


def test_no_checks_finds_nothing(reported):
    result, report = reported("overrun", "--no-checks")
    assert (result.returncode, report["findings"]) == (0, [])


def test_a_crash_still_leaves_the_report(reported):
    result, report = reported("abort")
    assert result.returncode == 128 + signal.SIGABRT
    assert "crashed" in result.stderr
    assert (report["program"], len(report["launches"])) == ({"signal": signal.SIGABRT}, 1)


@pytest.mark.parametrize("mood", ["null", "abort", "recursion"])
@pytest.mark.parametrize("options", [(), ("--no-checks",)], ids=["checked", "unchecked"])
def test_a_crash_in_host_code_is_shown_at_its_line(reported, mood, options):
    result, _ = reported(mood, *options)
    assert result.returncode == 128 + (signal.SIGABRT if mood == "abort" else signal.SIGSEGV)
    assert f"moods.cu:{line_of(MOODS, f'the {mood}')}\n" in result.stderr


def test_a_refusal_is_named_with_its_line(reported):
    result, report = reported("unsupported")
    assert (result.returncode, report["findings"]) == (2, [])
    assert "cudaIpcGetMemHandle" in result.stderr
    assert places(report["unsupported"][0]) == [("moods.cu", line_of(MOODS, "the refusal"))]


@pytest.mark.parametrize(
    ("environment", "start"),
    [
        ({"LC_ALL": "zh_CN.UTF-8", "LANG": "C"}, "错误["),
        ({"LC_ALL": "", "LC_MESSAGES": "zh_TW", "LANG": "C"}, "错误["),
        ({"LC_ALL": "", "LC_MESSAGES": "", "LANG": "zh_CN.UTF-8"}, "错误["),
        ({"LC_ALL": "de_DE.UTF-8", "LANG": "zh_CN.UTF-8"}, "error["),
    ],
)
def test_the_locale_picks_the_language(moods, environment, start):
    assert warpsim(*moods, "overrun", **environment).stderr.startswith(start)


def test_children_do_not_inherit_the_channel(moods):
    seen = warpsim(*moods, "child").stdout
    assert "PATH=" in seen
    assert not re.search("WARPSIM_SESSION|LD_PRELOAD|journal|tallies", seen)


def test_it_works_from_an_awkward_folder(moods, tmp_path):
    home = tmp_path / "my 工具: here"
    (home / "bin").mkdir(parents=True)
    program = shutil.copy(WARPSIM, home / "bin")
    assert "libcudart.so.13 is missing" in warpsim(*moods, program=program).stderr
    shutil.copytree(WARPSIM.parents[1] / "lib/warpsim", home / "lib/warpsim")
    assert warpsim(*moods, "overrun", program=program, TMPDIR=str(home)).returncode == 3


def test_a_program_that_misses_the_simulator_is_refused(moods):
    result = warpsim("--ptx", moods[1], shutil.which("true"))
    assert result.returncode == 2
    assert "-cudart shared" in result.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_process_or_file(moods, tmp_path, number):
    (tmp_path / "tmp").mkdir()
    command = [WARPSIM, "--report", tmp_path / "report.json", *moods, "hang"]
    with subprocess.Popen(
        command,
        env=os.environ | {"TMPDIR": str(tmp_path / "tmp")},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        started = [int(process.stdout.readline()) for _ in range(2)]
        process.send_signal(number)
        assert process.wait(60) == -number
    assert [pid for pid in started if Path(f"/proc/{pid}").exists()] == []
    assert list((tmp_path / "tmp").iterdir()) == []
    assert len(json.loads((tmp_path / "report.json").read_text())["launches"]) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a file"),
        (["nowhere.cu"], "there is no file nowhere.cu"),
        (["."], "is a folder"),
        (["notes.txt"], "not a .cu file"),
        (["-O3", "a.cu"], "--nvcc -O3"),
        (["--threads", "0", "a.cu"], "--threads takes a number from 1"),
        (["--timeout", "nan", "a.cu"], "--timeout takes a number"),
        (["--seed", "-1", "a.cu"], "--seed takes a number"),
        (["a.cu", "--report"], "--report"),
        (["--html", "a.cu"], "would write over a.cu"),
        (["--report", "nowhere/r.json", "a.cu"], "cannot write nowhere/r.json"),
        (["--report", "r", "--html", "./r", "a.cu"], "the same file"),
        (["--trace", "a.cu"], "would write over a.cu"),
        (["--html", "r", "--trace", "r", "a.cu"], "--trace and --html name the same file"),
        (["--ptx", "a.cu"], "exactly one program"),
        (["--ptx", "a.cu", "notes.txt"], "cannot run"),
    ],
)
def test_a_bad_command_line_gets_one_clear_line(tmp_path, arguments, message):
    for name in ("a.cu", "notes.txt"):
        (tmp_path / name).write_text("mine")
    result = warpsim(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert (tmp_path / "a.cu").read_text() == "mine"


def test_version_and_help():
    assert warpsim("--version").stdout == f"warpsim {os.environ['WARPSIM_TEST_VERSION']}\n"
    english, chinese = (set(re.findall(r"--[a-z-]+", warpsim("--help", LC_ALL=name).stdout)) for name in ("C", "zh"))
    assert english == chinese > {"--report", "--counters", "--html", "--no-checks", "--nvcc", "--ptx"}
    manual = (ROOT / "docs/warpsim.md").read_text()
    assert [option for option in english if f"`{option}" not in manual] == []
