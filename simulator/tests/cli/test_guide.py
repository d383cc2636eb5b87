"""What a course's guide adds, and what warpsim does without one."""

import json
import os
import pty
import shutil
import subprocess

import pytest
from command_line import COURSE, HERE, MOODS, WARPSIM, line_of, warpsim

GUIDE = json.loads((COURSE / "guide.json").read_text())


@pytest.fixture
def overrun(moods, tmp_path):
    def run(**environment):
        result = warpsim("--report", tmp_path / "report.json", *moods, "overrun", **environment)
        assert result.returncode == 3, result.stderr
        return result.stderr, json.loads((tmp_path / "report.json").read_text())["findings"][0]

    return run


def lines(finding):
    return [(os.path.basename(place["file"]), place["line"]) for place in finding["locations"]]


def test_a_finding_names_its_section_and_the_report_links_to_it(overrun):
    errors, finding = overrun()
    assert errors.endswith('See lesson 4, "Past the <end>".\n')
    assert finding["text"]["zh"].endswith("参见第 4 课“越界访问”。\n")
    assert finding["link"] == {"en": "en/4.html#end", "zh": "zh/4.html#end"}


@pytest.mark.parametrize("address", ["file:///course", "file:///course/"])
def test_the_guides_variable_gives_the_address(overrun, address):
    assert overrun(COURSE_URL=address, LC_ALL="zh")[0].endswith(" file:///course/zh/4.html#end\n")


def test_a_helpers_line_is_skipped_in_any_copy_of_its_folder(overrun):
    assert ("moods.cu", line_of(MOODS, "the allocation")) in lines(overrun()[1])


def test_without_a_guide_there_are_no_sections_helpers_or_headers(overrun):
    errors, finding = overrun(WARPSIM_GUIDE="", COURSE_URL="file:///course")
    assert ("lesson" in errors, "file:" in errors, "link" in finding) == (False, False, False)
    assert ("device_array.cuh", line_of(COURSE / "include/device_array.cuh", "the helper's own line")) in lines(finding)
    result = warpsim(MOODS, WARPSIM_GUIDE="")
    assert (result.returncode, "device_array.cuh: No such file" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("environment", "ending"),
    [({}, "13, or ask your tutor.\n"), ({"LC_ALL": "zh"}, "13，或请教助教。\n"), ({"WARPSIM_GUIDE": ""}, " 13.\n")],
)
def test_a_missing_nvcc_gets_the_guides_advice(tmp_path, environment, ending):
    assert warpsim(HERE / "pasted/clean.cu", PATH=str(tmp_path), **environment).stderr.endswith(ending)


def on_a_terminal(command):
    leader, follower = pty.openpty()
    subprocess.run(command, stderr=follower, env=os.environ | {"LC_ALL": "C"}, check=False, timeout=600)
    os.write(follower, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(leader, 4096)
    os.close(leader)
    os.close(follower)
    return shown.decode()


def test_the_guide_beside_the_command_moves_with_it(moods, tmp_path, monkeypatch):
    monkeypatch.delenv("WARPSIM_GUIDE")
    home = tmp_path / "my tools"
    (home / "bin").mkdir(parents=True)
    program = shutil.copy(WARPSIM, home / "bin")
    shutil.copytree(WARPSIM.parents[1] / "lib/warpsim", home / "lib/warpsim")
    alone = warpsim(*moods, "overrun", program=program)
    assert (alone.returncode, "See " in alone.stderr) == (3, False)

    shutil.copytree(COURSE, home / "share/warpsim")
    assert "file:" not in on_a_terminal([program, *moods, "overrun"])
    (home / "share/warpsim/site").mkdir()
    assert f"{home.resolve().as_uri()}/share/warpsim/site/en/4.html#end" in on_a_terminal([program, *moods, "overrun"])
    piped = warpsim(MOODS, "--", "overrun", program=program).stderr
    assert ("lesson 4" in piped, "file:" in piped) == (True, False)


def test_a_guide_from_notepad_with_a_kind_from_the_future_is_read(overrun, tmp_path):
    guide = GUIDE | {"sections": GUIDE["sections"] | {"not-a-kind-yet": {}}}
    (tmp_path / "guide.json").write_text(json.dumps(guide, indent=1), encoding="utf-8-sig", newline="\r\n")
    assert "lesson 4" in overrun(WARPSIM_GUIDE=str(tmp_path / "guide.json"))[0]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (None, "there is no file"),
        ("", "it is not JSON"),
        ('{"version": 1,\n"include": [', "line 2"),
        ("[1]", "it has no version"),
        ({"version": 2}, "it has version 2, and this warpsim reads version 1"),
        ({"includes": []}, "includes is not a field"),
        ({"include": "include"}, "include should be a list"),
        ({"include": ["include", ""]}, "include[1] should be a string"),
        ({"helpers": [[]]}, "helpers[0] should be a list of one file or more"),
        ({"site": None}, "site should be an object"),
        ({"sections": {"race": {"part": {"en": "lesson 5"}}}}, "sections.race.part.zh is missing"),
    ],
)
def test_a_damaged_guide_gets_one_clear_line(tmp_path, damage, message):
    guide = tmp_path / "guide.json"
    if damage is not None:
        guide.write_text(damage if isinstance(damage, str) else json.dumps(GUIDE | damage))
    result = warpsim(MOODS, WARPSIM_GUIDE=str(guide))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert str(guide) in result.stderr
    assert message in result.stderr
    assert "无法使用指南" in warpsim(MOODS, WARPSIM_GUIDE=str(guide), LC_ALL="zh").stderr


def test_kinds_lists_what_a_guide_may_have_sections_for():
    kinds = warpsim("--kinds").stdout.splitlines()
    assert ("race" in kinds, "out-of-bounds" in kinds, "unsupported" in kinds) == (True, True, False)
