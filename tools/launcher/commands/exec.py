"""Run any command with the toolchain and a current warpsim on the PATH."""

import os

from launcher import cmake
from launcher.project import hand_over, parser_for


def main(arguments: list[str]) -> int:
    command = arguments[1:] if arguments[:1] == ["--"] else arguments
    if not command or command[0] in ("-h", "--help"):
        parser = parser_for("exec", __doc__)
        parser.add_argument("command", nargs="+", help="the command and its arguments")
        parser.parse_args(command[:1])
    toolchain, *others = os.get_exec_path()
    os.environ["PATH"] = os.pathsep.join([toolchain, str(cmake.simulator().parent), *others])
    if any(word.startswith("book.") for word in command):
        cmake.manifest()  # which "python -m book.build" and its kin read
    hand_over(command)
