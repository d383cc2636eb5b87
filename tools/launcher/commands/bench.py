"""On a GPU, time a chapter's kernels beside their baselines and write its measured/ folder."""

import re
import sys

from launcher import cmake, toolchain
from launcher.project import LauncherError, locked, parser_for
from manifest import Chapter

INCLUDES_CUBLAS = re.compile(rb'^\W*#\s*include\s*[<"]cublas', re.MULTILINE)


def needs_cublas(chapter: Chapter) -> bool:
    benchmarks = [snippet for snippet in chapter.snippets if "BENCH" in snippet.settings]
    sources = [source for snippet in benchmarks for source in (*snippet.sources, *snippet.folder.glob("*.cuh"))]
    return any(INCLUDES_CUBLAS.search(source.read_bytes()) for source in sources)


def agrees(question: str) -> bool:
    print(f"hello: {question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def provide_cublas(chapters: list[str], may_install: bool) -> None:
    lack = f"measuring {', '.join(chapters)} needs cuBLAS, which the toolchain lacks"
    if not toolchain.is_ours():
        raise LauncherError(
            f"{lack}. ./hello did not make the environment in {toolchain.PREFIX}, and never changes it: "
            "install libcublas-dev there yourself."
        )
    offer = f"a download of {toolchain.download_size('cublas')}"
    at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    if not (may_install or (at_terminal and agrees(f"{lack}. Install it ({offer})?"))):
        raise LauncherError(f"{lack}. To install it ({offer}), add --install-cublas.")
    toolchain.require("cublas")


def main(arguments: list[str]) -> int:
    parser = parser_for("bench", __doc__)
    parser.add_argument("chapter", nargs="?", help="its folder, name or number (default: every chapter)")
    parser.add_argument("--install-cublas", action="store_true", help="if a baseline needs it, without asking")
    options = parser.parse_args(arguments)
    manifest = cmake.manifest()
    chosen = [manifest.chapter(options.chapter)] if options.chapter else manifest.chapters
    if cmake.gpu_name() is None:
        raise LauncherError("measuring needs a GPU with a driver for CUDA 13, and there is none here")
    known = cmake.target_names()
    needy = [chapter.id for chapter in chosen if f"snippets-{chapter.id}" in known and needs_cublas(chapter)]
    if needy and not toolchain.has_cublas():
        provide_cublas(needy, options.install_cublas)
        known = cmake.target_names()
    chapters = [target for chapter in chosen if (target := f"bench-{chapter.id}") in known]
    if not chapters:
        raise LauncherError(f"{options.chapter or 'the book'} has no add_snippet line with BENCH")
    with locked("results"):
        # Compile everything first, so that no compiler competes with a measurement.
        folders = tuple(target.removeprefix("bench-") + "." for target in chapters)
        cmake.build(*sorted(target for target in known if target.startswith(folders) and target.endswith(".bench")))
        for target in chapters:  # in order, so that the last, which needs PyTorch, can hold up no other
            cmake.build(target)
    return 0
