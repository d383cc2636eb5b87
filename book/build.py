"""Renders both editions of the book from the chapters and the results of their tests."""

import argparse
import hashlib
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import jinja2

from book import editions
from book.drawing.script import run_script
from book.licenses import others_works
from book.out_of_date import out_of_date
from book.sources.files import ROOT, BookError, read_text
from book.sources.pages import FRONT_PAGE, LANGUAGES, read_contents
from book.words import LANGUAGE_TAGS, LOCALES, word


@dataclass(frozen=True)
class Job:
    root: Path
    checked: Path
    out: Path
    draft: bool = False
    only: list[str] = field(default_factory=list)
    manifest: Path | None = None

    def cache(self, language: str) -> Path:
        """Sphinx's saved state. It lies outside `out`, which gets published."""
        key = hashlib.sha256(os.fsencode(self.out)).hexdigest()[:8]
        return self.root / "build" / "doctrees" / f"{key}-{language}"


def add_arguments(parser: argparse.ArgumentParser, out: str = "html") -> None:
    add = parser.add_argument
    add("--checked", type=Path, metavar="DIR", help="the tests' results (default: build/checked)")
    add("--manifest", type=Path, metavar="FILE", help="CMake's list of chapters (default: build/manifest.json)")
    add("--out", type=Path, metavar="DIR", help=f"where the book goes (default: build/{out})")
    add("--draft", action="store_true", help="show a placeholder for each missing result")
    add("--only", nargs="+", default=[], metavar="CHAPTER", help="leave the other chapters out")
    add("--root", type=Path, default=ROOT, metavar="DIR", help="holds chapters/ and book/")


def job_from(arguments: argparse.Namespace, out: str = "html") -> Job:
    root = arguments.root.resolve()
    checked = (arguments.checked or root / "build" / "checked").resolve()
    folder = (arguments.out or root / "build" / out).resolve()
    manifest = arguments.manifest and arguments.manifest.resolve()
    return Job(root, checked, folder, arguments.draft, arguments.only, manifest)


def run_sphinx(job: Job, language: str, builder: str = "html") -> list[str]:
    """Builds one edition into `job.out / language`, and returns Sphinx's complaints."""
    settings = {
        "language": LOCALES[language],
        "book_checked": job.checked,
        "book_draft": int(job.draft),
        "book_manifest": job.manifest or "",
        "book_only": ",".join(job.only),
    }
    command = [sys.executable, "-m", "sphinx", "--quiet", "--no-color", "--fail-on-warning"]
    command += ["--builder", builder, "--conf-dir", str(ROOT)]
    command += ["--doctree-dir", str(job.cache(language)), str(job.root), str(job.out / language)]
    command += [f"--define={name}={value}" for name, value in settings.items()]
    # Sphinx refuses a locale that is not installed, and the book owes nothing to the builder's.
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "1"}
    result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
    if result.returncode == -signal.SIGKILL:
        raise BookError(f"Sphinx was killed on the {language} edition, as happens when the system runs out of memory.")
    if result.returncode not in (0, 1):
        raise BookError(f"Sphinx failed on the {language} edition:\n{result.stderr}")
    return (result.stderr.splitlines() or ["Sphinx failed"]) if result.returncode else []


def _write_root_pages(out: Path) -> None:
    loader = jinja2.FileSystemLoader(ROOT / "book" / "theme")
    templates = jinja2.Environment(loader=loader, autoescape=True)
    templates.globals.update(word=word, tags=LANGUAGE_TAGS)
    cover = ROOT / FRONT_PAGE / "figures" / "cover.py"
    covers = {language: run_script(cover, language).svg(word(language, "title")) for language in LANGUAGES}
    (out / "index.html").write_text(templates.get_template("root.html").render(covers=covers), "utf-8")
    licenses = templates.get_template("licenses.html").render(own=read_text(ROOT / "LICENSE"), works=others_works())
    (out / "licenses.html").write_text(licenses, "utf-8")
    (out / ".nojekyll").touch()  # or GitHub Pages hides _static/


def _render(job: Job) -> list[str]:
    contents = read_contents(job.root, job.only, job.manifest)
    with ThreadPoolExecutor() as pool:
        complaints = list(pool.map(lambda language: run_sphinx(job, language), LANGUAGES))
    _write_root_pages(job.out)
    outlines = {language: editions.load_outlines(job.cache(language)) for language in LANGUAGES}
    for line in out_of_date(job.root, [chapter.folder for chapter in contents.chapters]):
        print(line, flush=True)
    return [
        *(line for lines in complaints for line in lines),
        *editions.differences(contents.pages, outlines),
        *([] if job.draft and not job.only else editions.unshown_snippets(contents.chapters, outlines)),
    ]


def build(job: Job) -> bool:
    """Renders what has changed, prints what is wrong, and returns whether all is well."""
    started = time.monotonic()
    print("Rendering the English and Chinese editions…", flush=True)
    try:
        problems = _render(job)
    except (BookError, OSError) as error:
        problems = [str(error)]
    # A page in one language is in both editions, and would be reported twice.
    for problem in dict.fromkeys(problems):
        print(problem.replace(f"{job.root}{os.sep}", ""), file=sys.stderr)
    if problems:
        print("The book has errors: see above.", file=sys.stderr)
    else:
        print(f"Rendered in {time.monotonic() - started:.1f} s: {job.out / 'index.html'}", flush=True)
    return not problems


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m book.build", description=__doc__)
    add_arguments(parser)
    return 0 if build(job_from(parser.parse_args())) else 1


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # with no traceback
    sys.exit(main())
