"""tools/record.sh, and the chapters' scripts that use it."""

import json
import os
import shutil
import subprocess

import pytest
from stand_ins import TOOLS, sha, write

from book.sources.files import ROOT
from book.sources.provenance import transcript_sources

CHAPTER = "chapters/01-demo"
SOURCES = {
    "a.cu": '#include <cstdio>\n#include "parts/own.cuh"\n// #include "unused.cuh"\n',
    "parts/own.cuh": '\ufeff#include "near.cuh"\n#ifdef TIMED\n  # include <timer.cuh>\n#endif',
    "parts/near.cuh": '#include "own.cuh"\n',
    "b.cu": "// 乙\n",
    "../02-other/c.cu": "",
    "../../snippets/timer.cuh": '#include "check.cuh"\n',
    "../../snippets/check.cuh": "// checks\n",
    "../../snippets/unused.cuh": "// unused\n",
}
FIRST = "transcript first a.cu\nshow 'echo new'\n"


class Project:
    def __init__(self, folder):
        self.root, self.tools, self.temporary = folder / "my 你好 book", folder / "bin", folder / "tmp &"
        self.recorded = self.root / CHAPTER / "recorded"
        self.temporary.mkdir()
        write(self.tools, TOOLS)
        write(self.root, {"tools/record.sh": (ROOT / "tools/record.sh").read_text("utf-8")})

    def run(self, script):
        environment = os.environ | {"PATH": f"{self.tools}:{os.environ['PATH']}", "TMPDIR": str(self.temporary)}
        result = subprocess.run(script, env=environment, capture_output=True, text=True, timeout=120)
        assert not list(self.temporary.iterdir())
        return result

    def record(self, commands):
        head = '#!/usr/bin/env bash\nsource "$(dirname "$0")/../../../tools/record.sh"\n'
        write(self.recorded, {"record.sh": head + commands})
        return self.run(self.recorded / "record.sh")

    def written(self):
        return {path.name: path.read_text("utf-8") for path in self.recorded.iterdir() if path.name != "record.sh"}


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path)
    write(made.root / CHAPTER, SOURCES)
    return made


def test_a_transcript_holds_each_command_and_what_it_printed(project):
    result = project.record(r"""
        compile -O3 a b
        transcript first a.cu
        show './a; echo "$PWD/a.cu" >&2; echo'
        show 'yes | head -n 1'
        show_failing 'echo wrong; exit 3'
        transcript second b.cu
        run_under env WHO=you
        show 'test -x b && ls snippets/check.cuh && echo $WHO'
        show_as 'as typed' echo as run
        save
    """)
    assert result.returncode == 0, result.stderr
    written = project.written()
    assert written.keys() == {"first.txt", "second.txt", "sources.json"}
    assert written["first.txt"] == (
        '$ ./a; echo "$PWD/a.cu" >&2; echo\nprinted\na.cu\n\n$ yes | head -n 1\ny\n$ echo wrong; exit 3\nwrong\n'
    )
    assert written["second.txt"] == (
        "$ test -x b && ls snippets/check.cuh && echo $WHO\nsnippets/check.cuh\nyou\n$ as typed\nas run\n"
    )
    assert not (project.root / CHAPTER / "a").exists()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_transcript_gets_the_hashes_of_its_own_sources(project, line_end):
    write(project.root / CHAPTER, {name: text.replace("\n", line_end) for name, text in SOURCES.items()})
    assert project.record(FIRST + "transcript second b.cu ../02-other/c.cu\nsave").returncode == 0
    first = ["a.cu", "parts/own.cuh", "parts/near.cuh", "../../snippets/timer.cuh", "../../snippets/check.cuh"]
    assert json.loads(project.written()["sources.json"]) == {
        "version": 1,
        "transcripts": {
            "first.txt": {name: sha(SOURCES[name]) for name in first},
            "second.txt": {name: sha(SOURCES[name]) for name in ("b.cu", "../02-other/c.cu")},
        },
    }
    write(project.root, {"snippets/check.cuh": "// edited\n"})
    changed = {name: sources.changed() for name, sources in transcript_sources(project.recorded).items()}
    assert changed == {"first.txt": [project.root / "snippets/check.cuh"], "second.txt": []}


@pytest.mark.parametrize(
    ("commands", "message"),
    [
        (FIRST + "show 'echo why; exit 3'\nsave", "'echo why; exit 3' failed with exit status 3"),
        (FIRST + "show 'false | cat'\nsave", "failed with exit status 1"),
        (FIRST + "show_failing false\nshow 'exit 2'\nsave", "failed with exit status 2"),
        (FIRST + "show_failing ./absent\nsave", "failed with exit status 127"),
        (FIRST + "run_under timeout 0.1\nshow_failing 'sleep 9'\nsave", "failed with exit status 124"),
        (FIRST + "compile absent a\nsave", "nvcc failed on absent.cu"),
        (FIRST + "false\nsave", "nothing was recorded"),
        (FIRST + "kill -INT $$\nsave", "nothing was recorded"),
        (FIRST + "kill -TERM $$\nsave", "nothing was recorded"),
        (FIRST, "did not reach a call of save"),
        (FIRST + FIRST + "save", "two transcripts named first"),
        (FIRST + "transcript second absent.cu\nsave", "there is no source absent.cu"),
        (FIRST + "transcript second\nsave", "names no source"),
        (FIRST + "transcript second.txt b.cu\nsave", "not 'second.txt'"),
        ("show true\nsave", "belongs to no transcript"),
        ("save", "no transcript to save"),
    ],
)
def test_a_failed_recording_leaves_the_old_one_alone(project, commands, message):
    old = {"first.txt": "old\n", "sources.json": "old hashes\n"}
    write(project.recorded, old)
    result = project.record(commands)
    assert result.returncode != 0
    assert message in result.stderr
    assert project.written() == old


def test_recording_needs_a_gpu(project):
    write(project.tools, {"nvidia-smi": "#!/bin/sh\nexit 6\n"})
    result = project.record(FIRST + "save")
    assert result.returncode == 1
    assert "needs an NVIDIA GPU" in result.stderr
    assert project.written() == {}


# A chapter may record without the library. The build then says that its transcripts have no hashes.
FOLDERS = sorted(
    path.parent for path in ROOT.glob("chapters/*/recorded/record.sh") if b"tools/record.sh" in path.read_bytes()
)
each_chapter = pytest.mark.parametrize("folder", FOLDERS, ids=[folder.parent.name for folder in FOLDERS])


@each_chapter
def test_every_committed_transcript_has_its_hashes(folder):
    hashed = {name for name, sources in transcript_sources(folder).items() if sources.hashes}
    assert hashed == {path.name for path in folder.glob("*.txt")}, "record them with record.sh: docs/recording.md"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("book"))
    ignored = shutil.ignore_patterns("exercises", "figures", "sources.json")
    for name in ("chapters", "snippets"):
        shutil.copytree(ROOT / name, made.root / name, ignore=ignored)
    return made


@each_chapter
def test_a_chapters_script_writes_all_its_transcripts(book, folder):
    copy = book.root / folder.relative_to(ROOT)
    result = book.run(copy / "record.sh")
    assert result.returncode == 0, result.stderr
    assert transcript_sources(copy).keys() >= {path.name for path in folder.glob("*.txt")}
