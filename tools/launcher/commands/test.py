"""Build what has changed and run the tests; any option goes to CTest."""

from launcher import cmake, toolchain
from launcher.ctest import run_tests
from launcher.project import BUILD, hand_over, locked, parser_for

LISTING_OPTIONS = ("-N", "--show-only", "--print-labels")


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        parser = parser_for("test", __doc__)
        parser.add_argument("option", nargs="*", help="such as -R REGEX, -L snippet, -LE managed or -N")
        parser.print_help()
        return 0
    toolchain.require(*toolchain.everyday_layers())
    if any(argument.startswith(LISTING_OPTIONS) for argument in arguments):
        cmake.build_quietly("all")
        hand_over(["ctest", "--test-dir", BUILD, *arguments])
    with locked("results"):
        cmake.build("all")
        return run_tests(arguments)
