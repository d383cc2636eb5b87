"""Grade your answer to an exercise; with no name, show your progress."""

import argparse
from functools import partial
from pathlib import Path

from launcher import cmake
from launcher.exercises import session, workspace
from launcher.exercises.catalogue import find_exercise
from launcher.exercises.judge import PROGRAM, Judge, NoVerdict
from launcher.project import ROOT, parser_for
from manifest import read_manifest


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = parser_for("exercise", __doc__)
    parser.add_argument("name", nargs="?", metavar="NAME", help="the exercise")
    parser.add_argument("file", nargs="?", metavar="FILE", type=Path, help="default: my-exercises/NAME.cu")
    parser.add_argument("--watch", action="store_true", help="grade it again at every save")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the inputs of an earlier grading")
    parser.add_argument("--prove", action="store_true", help="for authors: test the exercise itself, or all of them")
    parser.add_argument("--gpu", action="store_true", help="with --prove: run the solutions on the GPU")
    options = parser.parse_intermixed_args(arguments)
    if options.seed is not None and not 0 <= options.seed < 2**32:
        parser.error(f"--seed is a whole number from 0 to {2**32 - 1}")
    if options.prove and (options.file or options.watch):
        parser.error("--prove takes neither FILE nor --watch")
    if options.gpu and not options.prove:
        parser.error("--gpu goes with --prove: an answer is graded on the simulator, which sees what a GPU does not")
    if options.watch and not options.name:
        parser.error("--watch needs the NAME of an exercise")
    return options


def succeeds(options: argparse.Namespace) -> bool:
    if not options.name and not options.prove:
        print(workspace.progress(cmake.manifest()))
        return True
    # A slip should not have to wait for the first build.
    if options.name and not PROGRAM.exists():
        find_exercise(options.name, cmake.manifest().exercises)
    if options.file:
        session.require_file(options.file)

    judge = Judge.build(options.gpu, options.seed)
    exercises = read_manifest(ROOT).exercises  # which the build has brought up to date
    if not options.name:
        return judge.prove(exercises)
    exercise = find_exercise(options.name, exercises)
    if options.prove:
        return judge.prove([exercise])
    if not options.file and workspace.start(exercise):
        session.introduce(exercise)
    answer = options.file or workspace.copy_of(exercise)
    grade = partial(session.grade_once, judge, exercise, answer, exercises)
    return session.watch(answer, grade) if options.watch else grade()


def main(arguments: list[str]) -> int:
    try:
        return 0 if succeeds(parse(arguments)) else 1
    except NoVerdict:
        return 2
