"""A teacher's project gets add_snippet through FetchContent."""

import json
import os

import pytest
from scratch import WARPSIM, check_course, copy_project, succeed, write_course


@pytest.fixture
def course(tmp_path):
    repository = tmp_path / "hello-cuda"
    copy_project(repository)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q", "-b", "main"], ["add", "."], ["commit", "-qm", "The working tree"]):
        succeed(*git, *command, cwd=repository)
    write_course(
        tmp_path / "course",
        f"""include(FetchContent)
        FetchContent_Declare(HelloCuda GIT_REPOSITORY {repository.as_uri()} GIT_TAG main)
        FetchContent_MakeAvailable(HelloCuda)""",
    )
    return tmp_path / "course"


def test_the_courses_tests_run_with_no_gpu(course):
    # Building the simulator a second time would take minutes; the next test shows that the course would.
    check_course(course, f"-DHELLO_WARPSIM={WARPSIM}", env=dict(os.environ))


def test_the_course_builds_the_simulator_and_none_of_the_book(course):
    succeed("cmake", "-B", "build", "-G", "Ninja", cwd=course)
    commands = succeed("ninja", "-C", "build", "-t", "commands", "snippets-course", cwd=course).stdout
    assert "bin/warpsim" in commands
    assert "libcudart.so.13" in commands
    guide = json.loads((course / "build/_deps/hellocuda-build/share/warpsim/guide.json").read_text())
    assert guide["include"] == [str(course / "build/_deps/hellocuda-src/snippets")]
    assert "Total Tests: 2" in succeed("ctest", "--test-dir", "build", "-N", cwd=course).stdout
