"""Rewrites the table of headline speeds in both READMEs, from the chapters' measured/."""

import re
import sys
from pathlib import Path

from book.sources.files import ROOT, BookError, read_text
from book.sources.measurements import read_labels, read_measurement
from book.sources.pages import Page, read_contents
from book.words import word

READMES = {"en": "README.md", "zh": "README.zh.md"}
# The chapters whose ladder ends beside a baseline that is worth matching.
LADDERS = (12, 13, 15, 16, 17, 18, 19, 20, 21, 22, 24)
# A reader's own GPU adds a file of another name, which must not change the README.
REFERENCE = "measured/h100.json"
TABLE = re.compile(r"(?<=<!-- headlines -->\n).*?(?=<!-- end of headlines -->)", re.DOTALL)


def _row(root: Path, page: Page, language: str) -> str:
    chapter = root / page.folder
    best = read_measurement(chapter / REFERENCE).rows[-1]
    if best.share is None:
        raise BookError(f"{chapter / REFERENCE}:1: the last row is the headline, and it has no baseline")
    labels = read_labels(chapter, language)
    title = read_text(page.source(language)).partition("\n")[0].removeprefix("# ")
    size, baseline = (labels.get(text, text) for text in (best.size, best.baseline))
    return f"| {page.number}. {title} | {size} | {baseline} | {best.share:.3f} |\n"


def table(root: Path, language: str, manifest: Path | None = None) -> str:
    pages = [page for page in read_contents(root, (), manifest).pages if page.number in LADDERS]
    head = [word(language, key) for key in ("headline-chapter", "size", "headline-baseline", "share")]
    return f"| {' | '.join(head)} |\n| --- | --- | --- | ---: |\n" + "".join(_row(root, p, language) for p in pages)


def updated_readme(root: Path, language: str, manifest: Path | None = None) -> str:
    path = root / READMES[language]
    text, found = TABLE.subn(lambda _: table(root, language, manifest), read_text(path))
    if found != 1:
        raise BookError(f"{path}:1 needs one pair of <!-- headlines --> and <!-- end of headlines --> lines")
    return text


def main() -> int:
    try:
        for language, name in READMES.items():
            (ROOT / name).write_text(updated_readme(ROOT, language), encoding="utf-8")
    except (BookError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
