"""The command with which a reader runs a snippet."""

import shlex
from pathlib import Path

from manifest import Snippet


def command_for(snippet: Snippet, root: Path) -> str:
    """What a reader types at the root."""
    files = [path.relative_to(root, walk_up=True).as_posix() for path in snippet.sources]
    return _nvcc_command(snippet, files) if "NEEDS" in snippet.settings else _launcher_command(snippet, files)


def _nvcc_command(snippet: Snippet, files: list[str]) -> str:
    """./hello run would take the flags to mean the simulator, which cannot run a NEEDS snippet."""
    words = ["nvcc", "-Isnippets", *snippet.nvcc_flags, *files]
    return f"{shlex.join(words)} && {shlex.join(['./a.out', *snippet.settings.get('ARGS', [])])}"


def _launcher_command(snippet: Snippet, files: list[str]) -> str:
    settings = snippet.settings
    flags = list(settings.get("OPTIONS", []))
    if "SEPARABLE" in settings and len(files) == 1:  # several imply it
        flags.append("-rdc=true")
    words = ["./hello", "run", *files]
    words += [word for flag in flags for word in ("--nvcc", flag)]
    if "FINDS" in settings:
        words.append("--sim")  # a GPU would not report the finding
    if "--counters" in settings.get("WARPSIM_OPTIONS", []):
        words.append("--counters")
    if arguments := settings.get("ARGS"):
        words += ["--", *arguments]
    return shlex.join(words)
