"""Each slip fails the build with its file, its line and a remedy. One book has a chapter for each."""

import pytest
from small_book import CHINESE, ENGLISH, SOURCE, SmallBook, block

END = ENGLISH.count("\n") + 2  # the line at which `added` puts its text


def added(text, language="en"):
    return {f"{language}.md": f"{ENGLISH if language == 'en' else CHINESE}\n{text}\n"}


def in_both(old, new):
    return {"en.md": ENGLISH.replace(old, new), "zh.md": CHINESE.replace(old, new)}


def alone(text, file="en.md"):
    return {"en.md": None, "zh.md": None, "CMakeLists.txt": "", file: text}


def figure(*lines):
    return {"figures/thread.py": "def draw(f):\n" + "".join(f"    {line}\n" for line in lines)}


# name: the chapter's files, the place reported, and words of the message.
SLIPS = {
    "missing-region": (in_both("region: kernel", "region: kernal"), "zh.md:7", "it has: kernel, body"),
    "unended-region": (
        {"add.cu": SOURCE.replace("// endregion: kernel\n", "")},
        "en.md:7",
        "add.cu:3 starts a region that never ends; add 'endregion: kernel'",
    ),
    "missing-file": (in_both("add.cu", "sum.cu"), "en.md:7", "sum.cu; paths start from"),
    "missing-emphasis": (in_both("1 + 2", "2 + 2"), "en.md:7", "contains '2 + 2'; correct :emphasize:"),
    "unknown-snippet": (in_both("{output} add", "{output} sum"), "en.md:12", "add the line add_snippet(sum)"),
    "too-many-lines": (in_both("{output} add", "{output} add\n:lines: 1-3"), "en.md:12", "there are 2 lines"),
    "unshown-snippet": (
        {"CMakeLists.txt": "add_snippet(add)\n# add_snippet(old)\nadd_snippet(hidden)\n"},
        "CMakeLists.txt:3",
        "no page shows the snippet hidden; add a {listing}",
    ),
    "typed-code": (added(block("cpp", "int x;")), f"en.md:{END}", "show it with {listing}"),
    "typed-bare": (added(block("", "1 + 2 = 3")), f"en.md:{END}", "typed into the page"),
    "typed-indented": (added("    int x;"), f"en.md:{END}", "typed into the page"),
    "typed-html": (added("<pre>int x;</pre>"), f"en.md:{END}", "typed into the page"),
    "typed-output": (added(block("console", "$ ./add", "3")), f"en.md:{END}", "output is typed"),
    "typed-rst": (alone("Title\n=====\n\n.. code-block:: cpp\n\n   int x;\n", "en.rst"), "en.rst:4", "typed"),
    "extra-heading": (added("## More"), f"en.md:{END}", "a level-2 heading, but"),
    "extra-listing": (added(block("{listing} add.cu"), "zh"), f"zh.md:{END}", "add it after line 15"),
    "other-level": ({"zh.md": CHINESE + "\n### 更多\n", **added("## More")}, f"en.md:{END}", "has a level-3"),
    "other-region": ({"zh.md": CHINESE.replace("n: kernel", "n: body")}, "en.md:7", "zh.md:7 has {listing}"),
    "no-alt": (in_both(":alt: A box\n", ""), "en.md:15", "add a line ':alt: …'"),
    "no-image-alt": ({**alone("# T\n\n![](a.svg)\n"), "a.svg": "<svg/>"}, "en.md:3", "no alt text"),
    "chinese-bold": (added("**注意：**这里", "zh"), f"zh.md:{END}", "as in **注意**：这里"),
    "chinese-wrap": (added("first\nline 第一行，\n第二行。", "zh"), f"zh.md:{END + 1}", "on one line"),
    "chinese-rst": (alone("标题\n====\n\n这是**重点**啊\n", "zh.rst"), "zh.rst:4", "escaped space"),
    "unknown-chapter": (added("See {chapter}`05-thread`."), f"en.md:{END}", "no chapter '05-thread'"),
    "absent-chapter": (added("See {chapter}`05-threads`."), f"en.md:{END}", "no chapter '05-threads'"),
    "unknown-term": (added("A {term}`kernal`."), f"en.md:{END}", "kernal"),
    "unknown-directive": (added(block("{listings} add.cu")), f"en.md:{END}", "listings"),
    "no-title": (alone("Just words.\n"), "en.md:1", "'# Title'"),
    "broken-figure": (figure("f.box(0, 0, 9, 9, tone='green')"), "en.md:15", "thread.py:2: ValueError"),
    "label-overflows": (figure("f.box(0, 0, 40, 30, ('ok', '太长的标签'))"), "zh.md:15", "enlarge its box"),
    "labels-overlap": (figure("f.text(0, 0, 'one')", "f.text(9, 0, 'two')"), "en.md:15", "overlaps 'one'"),
    "figure-too-wide": (figure("f.box(0, 0, 700, 30)"), "en.md:15", "on a phone"),
    "failed-test": ({}, "en.md:12", "failed; see why with ./hello test"),
    "test-not-run": ({}, "en.md:12", "has not run; use ./hello book"),
}
FOLDERS = {name: f"{number:02}-{name}" for number, name in enumerate(SLIPS, 1)}


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("rules"))
    for name, (files, _, _) in SLIPS.items():
        book.chapter(FOLDERS[name], files)
    book.result(FOLDERS["failed-test"], "add", status="failed")
    (book.root / "build/checked" / FOLDERS["test-not-run"] / "add/result.json").unlink()
    commands = block("console", "$ nvcc a.cu \\", "    -o a", "$ ./a")
    book.chapter("99-fine", added(f"**注意**：`a**b` 和 2 * 3，以及 \\*\\*。\n\n{commands}", "zh"))
    assert not book.build()
    return book.errors.splitlines()


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_reported(errors, name):
    _, place, words = SLIPS[name]
    about_it = [line for line in errors if line.startswith(f"chapters/{FOLDERS[name]}/")]
    assert any(line.startswith(f"chapters/{FOLDERS[name]}/{place}: ") and words in line for line in about_it), about_it


def test_a_sound_chapter_draws_no_complaint(errors):
    assert [line for line in errors if "99-fine" in line] == []


@pytest.mark.parametrize(
    ("folder", "files", "words"),
    [
        ("01-twice", {"en.rst": "Title\n=====\n"}, "01-twice/en.rst:1: en.md is the same page"),
        ("unnumbered", {}, "chapters/unnumbered/CMakeLists.txt:1: error: this folder is not named as a chapter"),
        ("7-prose", {"CMakeLists.txt": None, "add.cu": None}, "7-prose/en.md:1: error: this folder is not named"),
    ],
)
def test_a_misnamed_page_is_refused(tmp_path, folder, files, words):
    book = SmallBook(tmp_path)
    book.chapter(folder, files)
    assert not book.build()
    assert words in book.errors
