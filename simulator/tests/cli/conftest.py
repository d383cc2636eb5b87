import shutil
import subprocess

import pytest
from command_line import COURSE, MOODS


@pytest.fixture(scope="session")
def moods(tmp_path_factory):
    """The arguments that run moods.cu, built against a copy of the course's headers that no guide names."""
    folder = tmp_path_factory.mktemp("moods")
    shutil.copytree(COURSE / "include", folder / "copied")
    flags = ["-arch=sm_80", "-lineinfo", "-g", "-cudart", "shared", "--keep", "-Icopied"]
    subprocess.run(["nvcc", *flags, MOODS, "-o", "moods"], cwd=folder, check=True)
    return ["--ptx", folder / "moods.ptx", folder / "moods", "--"]
