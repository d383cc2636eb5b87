"""Fails if a portable library's sources or objects reach the system other than through platform/."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# Of ISO C++, what a web page's worker lacks or only pretends to have.
HEADERS = {"barrier", "cfenv", "condition_variable", "csetjmp", "csignal", "future", "latch", "semaphore", "thread"}
FILE_HEADERS = {"fstream", "iostream"}
OTHERS_HEADERS = re.compile(r"fmt/.*|nlohmann/.*|cuda.*\.h|(driver|vector)_types\.h|cxxabi\.h")
WORDS = re.compile(r"__x86_64__|__linux__|gnu::target|__builtin_(?:cpu|ia32)_|\b(?:asm|__asm__)\b")
SYMBOLS = re.compile(
    r"(m(map|unmap|remap|protect|advise|incore|lock)|memfd_create|s?brk|sysconf|syscall|ioctl|prctl"
    r"|sig\w+|raise|kill|v?fork|exec[lv]\w*|posix_spawn\w*|system|popen|wait\w*|get[pt]id|_exit"
    r"|pthread_(create|join|detach|kill|sigmask|atfork|cond\w+|getattr_np)|sched_\w+|\w*sleep"
    r"|fe(get|set|hold|update)\w+|(secure_get|get|set|unset|put)env|environ|dl\w+|backtrace\w*|_Unwind_Backtrace"
    r"|open(at)?|close|p?read|p?write|lseek|[fl]?stat|access|readlink|opendir|__cpu_model)(64)?"
    r"|std::(thread|condition_variable)\b.*"
)
# A path alone is only text.
FILE_SYMBOLS = re.compile(
    r"f(re)?open(64)?|.*std::basic_([io]?fstream|filebuf)<.*"
    r"|std::filesystem::(?!(__cxx11::)?(path|filesystem_error|hash_value)\b).*"
)


def is_forbidden_include(line: str, may_use_files: bool) -> bool:
    if found := re.match(r'\s*#\s*include\s*"(.+?)"', line):
        return found[1].startswith(("native/", "cli/"))
    if found := re.match(r"\s*#\s*include\s*<(.+?)>", line):
        name = found[1]
        is_systems = "." in name and not OTHERS_HEADERS.fullmatch(name)
        return is_systems or name in HEADERS or (name in FILE_HEADERS and not may_use_files)
    return False


def faults_in_sources(folder: Path, may_use_files: bool) -> Iterator[str]:
    sources = sorted(path for path in folder.rglob("*") if path.suffix in (".h", ".cpp"))
    if not sources:
        sys.exit(f"{folder} holds no sources")
    for path in sources:
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            code = re.sub(r'"(\\.|[^"\\])*"|//.*', "", line)
            if is_forbidden_include(line, may_use_files) or WORDS.search(code):
                yield f"{path}:{number}: {line.strip()}"


def faults_in_objects(nm: str, objects: list[str], may_use_files: bool, allowed: str | None) -> Iterator[str]:
    command = [nm, "--undefined-only", "--demangle", "--print-file-name", *objects]
    for line in subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines():
        path, symbol = re.split(r":\s+[Uvw] ", line, maxsplit=1)
        if symbol == allowed:
            continue
        if SYMBOLS.fullmatch(symbol) or (FILE_SYMBOLS.fullmatch(symbol) and not may_use_files):
            yield f"{Path(path).name}: uses {symbol}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nm", default="nm")
    parser.add_argument("--may-use-files", action="store_true", help="allow the files of ISO C++")
    parser.add_argument("--allow", help="a symbol that this library may use")
    parser.add_argument("--expect", action="append", help="pass only if a fault holds this text")
    parser.add_argument("folder", type=Path)
    parser.add_argument("objects", nargs="+")
    options = parser.parse_args()

    faults = [
        *faults_in_sources(options.folder, options.may_use_files),
        *faults_in_objects(options.nm, options.objects, options.may_use_files, options.allow),
    ]
    if options.expect:
        faults = [f"did not find {text}" for text in options.expect if not any(text in fault for fault in faults)]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
