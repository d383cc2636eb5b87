"""The readers of regions and numbers, and the drawing library."""

import re
from xml.etree import ElementTree

import pytest

from book.drawing import Figure, Rect
from book.drawing.palette import DARK, LIGHT
from book.drawing.script import run_script
from book.sources.files import ROOT, BookError, read_text
from book.sources.measurements import format_number
from book.sources.regions import read_region
from book.words import WORDS


def test_a_region_loses_its_markers_and_its_indentation(tmp_path):
    path = tmp_path / "CMakeLists.txt"
    path.write_text("if(A)\n  # region: inner\n\n  b()\n    c()\n  # endregion: inner\nendif()\n")
    assert read_region(path, "inner") == [(4, "b()"), (5, "  c()")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x\n// endregion: a\n", "a.cu:2 ends the region 'a', which is not open"),
        ("// region: a\nx\n// endregion: a\n// region: a\n", "a.cu:4 starts a second region"),
        ("// region: a\n\n// endregion: a\n", "nothing to show"),
    ],
)
def test_bad_markers_are_refused(tmp_path, text, words):
    (tmp_path / "a.cu").write_text(text)
    with pytest.raises(BookError, match=words):
        read_region(tmp_path / "a.cu", "a")


def test_a_file_in_another_encoding_is_refused_with_its_line(tmp_path):
    (tmp_path / "a.cu").write_bytes("int x;\n// 线程\n".encode("gbk"))
    with pytest.raises(BookError, match=r"a\.cu:2 is not UTF-8"):
        read_text(tmp_path / "a.cu")


@pytest.mark.parametrize(
    ("value", "text"), [(2992.4, "2,992"), (51.34, "51.3"), (0.004567, "0.00457"), (9.999, "10.0")]
)
def test_numbers_have_three_figures(value, text):
    assert format_number(value) == text


def test_both_languages_of_a_word_take_the_same_values():
    assert [key for key, (english, chinese) in WORDS.items() if english.count("{}") != chinese.count("{}")] == []


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_every_tones_text_is_readable_on_its_fills(theme):
    def luminance(colour):
        channels = [value / 255 for value in bytes.fromhex(colour[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.05 + sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    for tone, colours in theme.items():
        for background in (colours.fill, colours.wash):
            darker, lighter = sorted(map(luminance, (colours.text, background)))
            assert lighter / darker >= 4.5, tone


def test_labels_stay_text_and_the_drawing_is_cropped():
    figure = Figure("zh")
    figure.box(-50, 100, 300, 40, ("unused", "启动 `k<<<1, 1>>>` & 等待"))
    svg = ElementTree.fromstring(figure.svg('a "box"'))
    assert "".join(svg.itertext()).strip().replace("\xa0", " ") == "启动 k<<<1, 1>>> & 等待"
    assert svg.get("aria-label") == 'a "box"'
    assert figure.bounds == Rect(-54, 96, 308, 48)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_manuals_example_draws_cleanly(tmp_path, language):
    example = re.search(r"```python\n(.*?)```", read_text(ROOT / "docs/drawing.md"), re.S)[1]
    (tmp_path / "example.py").write_text(example, "utf-8")
    figure = run_script(tmp_path / "example.py", language)
    assert figure.problems() == []
    assert figure.svg().count("<rect") == 14
