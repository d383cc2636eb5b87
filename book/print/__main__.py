"""Writes a PDF and an EPUB of each edition, from the chapters and the results of their tests."""

import argparse
import dataclasses
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import Error as BrowserError
from playwright.sync_api import sync_playwright

from book.build import Job, add_arguments, job_from, run_sphinx
from book.print.epub import write_epub
from book.print.fonts import cut_chinese_fonts
from book.print.mathematics import draw_formulas
from book.print.pdf import write_pdf
from book.print.requirements import find_chromium, missing_tools
from book.print.volume import assemble
from book.sources.files import BookError
from book.sources.pages import LANGUAGES, read_contents


def _print_edition(job: Job, language: str) -> list[str]:
    """Writes the edition's two files, and returns what is wrong."""
    pages_job = dataclasses.replace(job, out=job.out / "pages")
    stem = job.out / f"hello-cuda-{language}"
    try:
        pages = read_contents(job.root, job.only, job.manifest).pages
        if complaints := run_sphinx(pages_job, language, "print"):
            return complaints
        volume = assemble(pages, language, pages_job.out / language)
        cut_chinese_fonts(volume)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--font-render-hinting=none"])
            draw_formulas(browser, volume)
            write_epub(browser, volume, stem.with_suffix(".epub"))
            count = write_pdf(browser, volume, stem.with_suffix(".pdf"))
    except (BookError, OSError) as error:
        return [str(error)]
    except BrowserError as error:
        return [f"Chromium failed on the {language} edition: {error.message}"]
    print(f"Wrote {stem}.pdf ({count} pages) and {stem}.epub", flush=True)
    return []


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m book.print", description=__doc__)
    add_arguments(parser, out="print")
    parser.add_argument("--check-tools", action="store_true", help="only say what has to be installed")
    arguments = parser.parse_args()
    if missing := missing_tools():
        print(missing, file=sys.stderr)
        return 2
    if arguments.check_tools:
        return 0
    job = job_from(arguments, out="print")
    print("Printing the English and Chinese editions…", flush=True)
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda language: _print_edition(job, language), LANGUAGES))
    problems = dict.fromkeys(line for lines in results for line in lines)
    for problem in problems:
        print(problem.replace(f"{job.root}{os.sep}", ""), file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # with no traceback
    sys.exit(main())
