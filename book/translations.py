"""Lists the translations that are missing or behind their original, or marks them current."""

import argparse
import json
import sys
from pathlib import Path

from book.sources.files import ROOT, BookError, read_json, text_digest
from book.sources.pages import LANGUAGES, Page, other_language, read_contents

# Beside a page's two files: which is the original, and its hash when it was last translated.
RECORD = "translated.json"


def record_path(page: Page) -> Path:
    return page.source("en").with_name(RECORD)


def _read_record(page: Page) -> tuple[str, str] | None:
    path = record_path(page)
    if not path.is_file():
        return None
    record = read_json(path)
    if record.get("original") not in LANGUAGES or "sha256" not in record:
        raise BookError(f"{path}:1 is damaged; delete it and run ./hello translations --mark")
    return record["original"], record["sha256"]


def stale_language(page: Page) -> str | None:
    """The language of the page's translation, if the original has changed since it was marked."""
    record = _read_record(page)
    if record is None or len(page.sources) < len(LANGUAGES):
        return None
    original, recorded = record
    return None if text_digest(page.sources[original]) == recorded else other_language(original)


def mark_current(page: Page, original: str | None) -> None:
    if len(page.sources) < len(LANGUAGES):
        raise BookError(f"{page.folder} is in one language only, so there is nothing to mark")
    original = original or (_read_record(page) or ("en", ""))[0]
    record = {"original": original, "sha256": text_digest(page.sources[original])}
    record_path(page).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def _state(page: Page) -> str | None:
    for language in LANGUAGES:
        if language not in page.sources:
            return f"missing   {page.folder}/{language}{page.source(language).suffix}"
    if stale := stale_language(page):
        original = page.sources[other_language(stale)].name
        return f"stale     {page.folder}/{page.sources[stale].name}: {original} has changed"
    return None if record_path(page).is_file() else f"unmarked  {page.folder}"


def _named(pages: list[Page], name: str) -> list[Page]:
    if name == "all":
        return [page for page in pages if len(page.sources) == len(LANGUAGES)]
    found = [page for page in pages if page.is_called(name)]
    if not found:
        raise BookError(f"there is no page {name!r}; use one of {', '.join(p.name for p in pages)}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(prog="./hello translations", description=__doc__)
    parser.add_argument("--mark", nargs="+", metavar="PAGE", help="such as 05-threads, or all")
    parser.add_argument("--original", choices=LANGUAGES, help="default: as before, or else en")
    parser.add_argument("--root", type=Path, default=ROOT, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    try:
        pages = read_contents(arguments.root.resolve()).pages
        if arguments.mark:
            for page in [page for name in arguments.mark for page in _named(pages, name)]:
                mark_current(page, arguments.original)
                print(f"current   {page.folder}")
        elif states := [state for page in pages if (state := _state(page))]:
            print(*states, sep="\n")
            print("Once a translation is up to date: ./hello translations --mark PAGE")
        else:
            print("Every translation is current.")
    except BookError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
