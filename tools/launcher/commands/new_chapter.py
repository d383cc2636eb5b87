"""Make a chapter that already builds and passes."""

import re
import shutil

from launcher import cmake
from launcher.project import CHAPTERS, ROOT, LauncherError, locked, parser_for
from manifest import Manifest

TEMPLATE = ROOT / "tools" / "chapter-template"


def name_folder(name: str, manifest: Manifest) -> re.Match[str]:
    """The new folder's name, matched with the rule for chapters: its groups are the number and the name."""
    following = max((chapter.number for chapter in manifest.chapters), default=0) + 1
    rule = re.compile(manifest.chapter_pattern)
    named = rule.fullmatch(name) or rule.fullmatch(f"{following:02}-{name}")
    if not named and rule.fullmatch(f"30-{name}"):
        raise LauncherError(f"{following - 1} is the last number; choose a free one, as in 30-{name}")
    # A name that starts with a digit is more likely a mistyped number.
    if not named or not named[2][0].isalpha():
        raise LauncherError(
            f"'{name}' cannot name a folder. Use small letters, digits and hyphens, as in sparse-matrices"
        )
    for chapter in manifest.chapters:
        if chapter.number == int(named[1]) or chapter.name == named[2]:
            raise LauncherError(f"chapters/{chapter.id} already exists; choose another name or number")
    return named


def main(arguments: list[str]) -> int:
    parser = parser_for("new-chapter", __doc__)
    parser.add_argument("name", help="such as sparse-matrices, which takes the next number, or 30-sparse-matrices")
    name = parser.parse_args(arguments).name
    with locked("chapters"):
        named = name_folder(name, cmake.manifest())
        folder = CHAPTERS / named[0]
        shutil.copytree(TEMPLATE, folder, ignore=shutil.ignore_patterns("__pycache__", ".*"), copy_function=shutil.copy)
    title = named[2].replace("-", " ").capitalize()
    for page in folder.glob("*.md"):
        page.write_text(page.read_text(encoding="utf-8").replace("@TITLE@", title), encoding="utf-8")
    print(f"Made chapters/{folder.name}/. Edit en.md and zh.md there, then:")
    print(f"  ./hello check {folder.name}    checks its programs")
    print("  ./hello serve    shows the book as you write")
    return 0
