"""The rules that span both editions. Each Sphinx run leaves an outline of its pages for them."""

import difflib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from book.sources.pages import LANGUAGES, Page
from manifest import Chapter

_FILE = "outlines.json"


@dataclass
class Outline:
    items: list[tuple[str, int]]  # each heading, listing, output and figure, with its line
    snippets: list[str]  # the tests whose source or results the page shows


Outlines = dict[str, Outline]  # by docname


def save_outlines(cache: Path, outlines: Outlines) -> None:
    content = {docname: asdict(outline) for docname, outline in outlines.items()}
    (cache / _FILE).write_text(json.dumps(content), encoding="utf-8")


def load_outlines(cache: Path) -> Outlines:
    content = json.loads((cache / _FILE).read_text(encoding="utf-8"))
    return {docname: Outline(**outline) for docname, outline in content.items()}


def differences(pages: list[Page], editions: dict[str, Outlines]) -> Iterator[str]:
    """Where a page's two languages show different things."""
    for page in pages:
        if len(page.sources) < len(LANGUAGES):
            continue
        english, chinese = (editions[language][page.docname].items for language in LANGUAGES)
        matcher = difflib.SequenceMatcher(
            a=[item for item, _ in english], b=[item for item, _ in chinese], autojunk=False
        )
        for change, en_start, _, zh_start, _ in matcher.get_opcodes():
            if change == "equal":
                continue
            sides = [(page.sources["en"], english, en_start), (page.sources["zh"], chinese, zh_start)]
            (path, items, index), (other_path, others, other_index) = reversed(sides) if change == "insert" else sides
            item, line = items[index]
            if change == "replace":
                other_item, other_line = others[other_index]
                fault = f"{other_path}:{other_line} has {other_item}; make the two the same"
            else:
                after = others[other_index - 1][1] if other_index else 1
                fault = f"{other_path} does not; add it after line {after} there, or remove it here"
            yield f"{path}:{line}: ERROR: the editions differ: this has {item}, but {fault}"


def unshown_snippets(chapters: list[Chapter], editions: dict[str, Outlines]) -> Iterator[str]:
    shown = {test for pages in editions.values() for page in pages.values() for test in page.snippets}
    for chapter in chapters:
        for snippet in chapter.snippets:
            if snippet.test not in shown:
                yield (
                    f"{snippet.place}: ERROR: no page shows the snippet {snippet.name}; add a {{listing}}, "
                    "{output} or {diagnostic} of it to the chapter, or remove it"
                )
