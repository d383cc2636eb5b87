"""Run any command with the toolchain and a current warpsim on the PATH."""

import os

from launcher import cmake, toolchain
from launcher.project import hand_over, parser_for

# What a reader runs. Any other command might use any tool, so it gets them all.
NEED_ONLY_THE_CORE = {"nvcc", "ptxas", "cuobjdump", "nvdisasm", "cmake", "ninja", "warpsim"}
TARGETS_THAT_NEED_MORE = {"book", "test"}


def main(arguments: list[str]) -> int:
    command = arguments[1:] if arguments[:1] == ["--"] else arguments
    if not command or command[0] in ("-h", "--help"):
        parser = parser_for("exec", __doc__)
        parser.add_argument("command", nargs="+", help="the command and its arguments")
        parser.parse_args(command[:1])
    if command[0] in NEED_ONLY_THE_CORE and TARGETS_THAT_NEED_MORE.isdisjoint(command):
        toolchain.require_libraries_for(command)
    else:
        toolchain.require(*toolchain.everyday_layers())
    tools, *others = os.get_exec_path()
    os.environ["PATH"] = os.pathsep.join([tools, str(cmake.simulator().parent), *others])
    if any(word.startswith("book.") for word in command):
        cmake.manifest()  # which "python -m book.build" and its kin read
    hand_over(command)
