"""On a GPU, time a chapter's kernels beside their baselines and write its measured/ folder."""

from launcher import cmake
from launcher.chapters import find_chapter
from launcher.project import LauncherError, locked, parser_for


def main(arguments: list[str]) -> int:
    parser = parser_for("bench", __doc__)
    parser.add_argument("chapter", nargs="?", help="its folder, name or number (default: every chapter)")
    name = parser.parse_args(arguments).chapter
    prefix = f"bench-{find_chapter(name)}" if name else "bench-"
    if cmake.gpu_name() is None:
        raise LauncherError("measuring needs a GPU with a driver for CUDA 13, and there is none here")
    known = cmake.target_names()
    chapters = sorted(target for target in known if target.startswith(prefix))
    if not chapters:
        raise LauncherError(f"{name or 'the book'} has no add_snippet line with BENCH")
    with locked("results"):
        # Compile everything first, so that no compiler competes with a measurement.
        folders = tuple(chapter.removeprefix("bench-") + "." for chapter in chapters)
        cmake.build(*sorted(target for target in known if target.startswith(folders) and target.endswith(".bench")))
        for chapter in chapters:  # in order, so that the last, which needs PyTorch, can hold up no other
            cmake.build(chapter)
    return 0
