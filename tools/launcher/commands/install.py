"""Install layers of the toolchain now, and not when a command first needs them."""

from launcher import cmake, toolchain
from launcher.project import LauncherError, parser_for


def main(arguments: list[str]) -> int:
    parser = parser_for("install", __doc__)
    known = ", ".join(toolchain.layers())
    parser.add_argument("layer", nargs="*", help=f"any of {known} (default: all but cublas)")
    wanted = parser.parse_args(arguments).layer or toolchain.everyday_layers()
    for layer in wanted:
        if layer not in toolchain.layers():
            raise LauncherError(f"there is no layer '{layer}'. The layers are: {known}")
    if not toolchain.is_ours():
        raise LauncherError(f"./hello did not make the environment in {toolchain.PREFIX}, and never changes it")
    toolchain.require(*wanted)
    cmake.build_quietly("build.ninja")  # which also sets up clangd
    return 0
