"""Compile and run a CUDA program: on the GPU if there is one, otherwise on the simulator."""

import subprocess
import tempfile
from pathlib import Path

from launcher import cmake, toolchain
from launcher.project import ROOT, LauncherError, hand_over, parser_for, say, status_of

INCLUDE_HEADERS = f"-I{ROOT / 'snippets'}"
SOURCE_SUFFIXES = (".cu", ".cpp")
DOES_NOT_COMPILE = 2


def run_on_gpu(sources: list[str], program_arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory(prefix="hello-run-") as folder:
        program = Path(folder, "program")
        flags = ["-arch=native", INCLUDE_HEADERS, *(["-rdc=true"] if len(sources) > 1 else [])]
        command = [
            str(cmake.compiler()),
            f"--out={program}",
            "--link=-cudart=static",
            *(f"--flag={flag}" for flag in flags),
        ]
        if status_of("nvcc", subprocess.run([*command, *sources], stdin=subprocess.DEVNULL, check=False).returncode):
            if not all(Path(source).read_bytes().isascii() for source in sources):
                subprocess.run([cmake.simulator(), "--explain", *sources], check=False)  # a pasted character?
            return DOES_NOT_COMPILE
        return status_of("the program", subprocess.run([program, *program_arguments], check=False).returncode)


def main(arguments: list[str]) -> int:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    parser = parser_for("run", f"{__doc__} Any other option goes to warpsim, and implies --sim.")
    parser.usage = "./hello run FILE.cu... [--sim | --gpu] [warpsim's options] [-- ARGS]"
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--sim", action="store_true", help="use the simulator, even if there is a GPU")
    place.add_argument("--gpu", action="store_true", help="use the GPU, or fail")
    options, words = parser.parse_known_args(arguments[:end])

    sources = [word for word in words if word.endswith(SOURCE_SUFFIXES) and not word.startswith("-")]
    if not sources:
        given = f"{words[0]} is not a .cu file" if words else "name a .cu file"
        raise LauncherError(f"{given}: ./hello run FILE.cu [--sim | --gpu] [-- ARGS]")
    for source in sources:
        if not Path(source).is_file():
            raise LauncherError(f"{source}: no such file")
    others = [word for word in words if word not in sources]
    if others and not others[0].startswith("-"):
        raise LauncherError(f"'{others[0]}' is not a .cu file; a program's own arguments go after --")
    if options.gpu and others:
        raise LauncherError(f"{others[0]} is for the simulator, so it does not go with --gpu")

    gpu = None if options.sim or others else cmake.gpu_name()
    if gpu:
        say(f"running on the GPU ({gpu})")
        return run_on_gpu(sources, arguments[end + 1 :])
    if options.gpu:
        raise LauncherError("there is no GPU with a driver for CUDA 13 here; leave out --gpu to use the simulator")
    toolchain.require_libraries_for(others)
    warpsim = cmake.simulator()
    say("running on the simulator")
    hand_over([warpsim, "--nvcc", INCLUDE_HEADERS, *words, *arguments[end:]])
