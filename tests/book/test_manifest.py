"""What CMake writes in the manifest, as its reader sees it, and the commands that pages make of it."""

import json

import pytest
from small_book import SmallBook

from book.sources.commands import command_for
from manifest import ManifestError, read_manifest

CALLS = r"""# add_snippet(old)
add_snippet(bad FAILS_TO_COMPILE "expected a \";\" in C:\\x [第 1 行\t@text@")
add_snippet(two  # a remark (in brackets)
  SOURCES a.cu b.cu OPTIONS -DX ARGS 7 "a;b" "two\nlines" SEPARABLE)
foreach(size IN ITEMS 16 32)
  add_snippet(tile_${size} SOURCES tile.cu OPTIONS -DTILE=${size})
endforeach()
foreach(name IN ITEMS sums)
  add_snippet(${name} WARPSIM_OPTIONS --counters --html run.html ARGS 7)
endforeach()
if(FALSE)
  add_snippet(never)
endif()
add_snippet(hopper NEEDS sm_90a cublas OPTIONS -O3 SEPARABLE ARGS "a b")
"""
CHECKS = {
    "a-unranked": "// level: 4\n",
    "b-hard": "// level: 3\n",
    "c-windows": "\ufeff// level: 2 \r\nint x;\r\n",
    "d-easy": "// 第一题 // level: 3\n// level: 1",
    "_aside": "// level: 1\n",
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("manifest"))
    book.write("chapters/08-calls/CMakeLists.txt", CALLS)
    for name, text in CHECKS.items():
        book.write(f"chapters/10-3d-grids/exercises/{name}/check.cu", text)
    for stray in ("README.md", "_old/en.md", "10-3d-grids/exercises/notes.txt"):
        book.write(f"chapters/{stray}", "")
    book.configure()
    return book


@pytest.fixture(scope="module")
def manifest(book):
    return read_manifest(book.root)


@pytest.fixture(scope="module")
def snippets(manifest):
    return {snippet.name: snippet for snippet in manifest.snippets}


def test_chapters_have_a_number_and_a_name(book, manifest):
    assert [(each.folder, each.number, each.name) for each in manifest.chapters] == [
        (book.root / "chapters/08-calls", 8, "calls"),
        (book.root / "chapters/10-3d-grids", 10, "3d-grids"),
    ]
    assert manifest.misnamed == ""


@pytest.mark.parametrize("name", ["8", "08", "calls", "08-calls", "chapters/08-calls/"])
def test_a_chapter_goes_by_several_names(manifest, name):
    assert manifest.chapter(name).id == "08-calls"


@pytest.mark.parametrize("name", ["", "0", "1", "call", "_old"])
def test_another_name_gets_the_list(manifest, name):
    with pytest.raises(ManifestError, match=r"The chapters are: 08-calls, 10-3d-grids$"):
        manifest.chapter(name)


def test_snippets_are_those_that_cmake_ran_each_with_a_line(book, snippets):
    file = book.root / "chapters/08-calls/CMakeLists.txt"
    lines = {"bad": 2, "two": 3, "tile_16": 6, "tile_32": 6, "sums": 8, "hopper": 14}
    assert [(name, each.place) for name, each in snippets.items()] == [(k, f"{file}:{v}") for k, v in lines.items()]


def test_any_text_arrives_whole(snippets):
    assert snippets["bad"].settings["FAILS_TO_COMPILE"] == ['expected a ";" in C:\\x [第 1 行\t@text@']
    assert snippets["two"].settings == {
        "SOURCES": ["a.cu", "b.cu"],
        "OPTIONS": ["-DX"],
        "ARGS": ["7", "a;b", "two\nlines"],
        "SEPARABLE": [],
        "OUTPUT": ["exact"],
        "TIMEOUT": ["120"],
    }


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("two", "./hello run a.cu b.cu --nvcc -DX -- 7 'a;b' 'two\nlines'"),
        ("tile_32", "./hello run tile.cu --nvcc -DTILE=32"),
        ("sums", "./hello run sums.cu --counters -- 7"),
        (
            "hopper",
            "nvcc -Isnippets -gencode=arch=compute_90a,code=sm_90a -O3 -rdc=true -lcublas hopper.cu && ./a.out 'a b'",
        ),
    ],
)
def test_a_page_has_the_command_to_run(snippets, name, command):
    assert command_for(snippets[name], snippets[name].folder) == command


def test_exercises_come_easiest_first(manifest):
    found = [(each.name, each.level) for each in manifest.exercises]
    assert found == [("d-easy", 1), ("c-windows", 2), ("a-unranked", None), ("b-hard", 3)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "cannot read"),
        ("{", "is damaged"),
        (json.dumps({"version": 1}), "is damaged"),
        (json.dumps({"version": 2}), "of version 2, not 1"),
    ],
)
def test_a_file_that_cannot_be_used_gets_a_remedy(tmp_path, text, words):
    if text:
        (tmp_path / "manifest.json").write_text(text)
    with pytest.raises(ManifestError, match=f"{words}.*cmake -B build"):
        read_manifest(tmp_path, tmp_path / "manifest.json")
