"""Which files cmake/RunBenchmarks.cmake hashes, and when the book takes one of them to have changed."""

import json
import subprocess
from pathlib import Path

import pytest
from stand_ins import sha, write

from book.sources.files import ROOT
from book.sources.measurements import measurement_files, read_measurement
from book.sources.provenance import Sources

TEXT = "\ufeff// 甲; [a] ${b} \\\n\nint a;"


def measure(project, chapter, build, toolkit, inputs, text=TEXT):
    """Runs the script on a stand-in for a program that was built from `inputs`, and returns its hashes."""
    write(project, dict.fromkeys(inputs, text))
    write(toolkit, {"bin/nvcc": ""})
    files = {
        "runner": "#!/bin/sh\necho Test GPU\n",
        "a": """#!/bin/sh\necho '{"name": "a", "ms": 1}'\n""",
        "a.inputs": "".join(f"{path}\n" for path in inputs),
        "script.txt": "",
    }
    write(build, files)
    settings = {
        "runner": build / "runner",
        "toolkit": "13.0",
        "chapter": chapter,
        "project": project,
        "build": build,
        "nvcc": toolkit / "bin/nvcc",
        "programs": build / "a",
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["cmake", *definitions, "-P", ROOT / "cmake/RunBenchmarks.cmake"], check=True)
    return json.loads((chapter / "measured/test-gpu.json").read_text("utf-8"))["sources"]


@pytest.mark.parametrize("toolkit", ["my 书/.toolchain", "my 书/build/cuda", "cuda", "."])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_projects_headers_are_hashed_and_the_toolkits_are_not(tmp_path, toolkit, line_end):
    project, toolkit = tmp_path / "my 书", tmp_path / toolkit
    chapter = project / "chapters/01-demo"
    inputs = [chapter / "a.cu", project / "snippets/timer.cuh", toolkit / "include/cuda.h", project / "build/made.h"]
    hashes = measure(project, chapter, project / "build", toolkit, inputs, TEXT.replace("\n", line_end))
    assert hashes == {"a.cu": sha(TEXT), "../../snippets/timer.cuh": sha(TEXT)}


@pytest.mark.parametrize("build", ["course", "course/build", "elsewhere"])
def test_another_project_hashes_none_of_the_packages_headers(tmp_path, build):
    project = tmp_path / "course"
    inputs = [project / "a.cu", project / "common/b.h", tmp_path / "course-tools/include/hello-cuda/timer.cuh"]
    assert measure(project, project, tmp_path / build, tmp_path / "cuda", inputs).keys() == {"a.cu", "common/b.h"}


def test_a_checkout_may_be_reached_through_a_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.mkdir()
    link.symlink_to(real)
    inputs = [real / "01-demo/a.cu", link / "snippets/timer.cuh", real / ".toolchain/include/cuda.h"]
    hashes = measure(link, link / "01-demo", link / "build", link / ".toolchain", inputs)
    assert hashes.keys() == {"a.cu", "../snippets/timer.cuh"}


@pytest.mark.parametrize(
    ("hashed", "saved", "same"),
    [
        ("a\nb\n", b"a\r\nb\r\n", True),
        ("a\nb", b"a\r\nb", True),
        ("a\r\nb\r\n", b"a\nb\n", True),
        ("a\nb\n", b"\xef\xbb\xbfa\r\nb", True),
        ("a\nb\n", b"a\n\nb\n", False),
        ("a\nb\n", b"a\nb\xe9\n", False),
        ("a\nb\n", None, False),
    ],
)
def test_only_an_edit_is_a_change(tmp_path, hashed, saved, same):
    path = tmp_path / "a.cu"
    if saved is not None:
        path.write_bytes(saved)
    assert Sources({path: sha(hashed)}).changed() == ([] if same else [path])


def test_a_header_lacks_a_hash_only_if_it_is_certainly_included(tmp_path):
    source = """
        #include <cstdio>
        #ifdef STAND_INS
        #include "never.cuh"
        #endif
        /*
        #include "never.cuh" */
        #include "own.cuh"
    """
    files = {"one/a.cu": source, "one/own.cuh": '#include "timer.cuh"', "snippets/timer.cuh": '#include "timer.cuh"'}
    write(tmp_path, files | {"one/never.cuh": "", "snippets/own.cuh": ""})
    unhashed = Sources({tmp_path / "one/a.cu": sha(source)}).unhashed(tmp_path)
    assert [path.relative_to(tmp_path) for path in unhashed] == [Path("one/own.cuh"), Path("snippets/timer.cuh")]


def test_every_committed_measurement_hashes_shared_headers():
    paths = [path for chapter in ROOT.glob("chapters/*") for path in measurement_files(chapter)]
    assert paths
    for path in paths:
        sources = read_measurement(path).sources
        assert sources.changed() or not sources.unhashed(ROOT), f"measure {path} again"
