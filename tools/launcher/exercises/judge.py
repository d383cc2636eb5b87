"""Building and calling hello-grade."""

import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from launcher import cmake
from launcher.exercises.catalogue import file_of
from launcher.project import BUILD, CORES, LauncherError, status_of
from manifest import Exercise

PROGRAM = BUILD / "bin" / "hello-grade"
PICTURES = BUILD / "exercises" / "pictures"
PROOFS = BUILD / "exercises" / "proofs"
VERDICTS = (0, 1)

Call = subprocess.CompletedProcess[bytes]


class NoVerdict(Exception):
    """Grading could not be done, and the reader has been told why."""


def _passed(call: Call) -> bool:
    if call.returncode == -signal.SIGPIPE:
        raise BrokenPipeError
    if status_of(PROGRAM.name, call.returncode) not in VERDICTS:
        raise NoVerdict
    return call.returncode == 0


@dataclass(frozen=True)
class Judge:
    warpsim: Path | None  # None runs on the GPU, where only values can be judged
    seed: int | None

    @staticmethod
    def build(gpu: bool, seed: int | None) -> "Judge":
        if gpu and not cmake.gpu_name():
            raise LauncherError("there is no GPU with a driver for CUDA 13 here")
        ready = cmake.ready_built_simulator()
        cmake.build_quietly("hello-grade", *([] if ready or gpu else ["warpsim"]))
        return Judge(None if gpu else ready or BUILD / "bin" / "warpsim", seed)

    def _call(self, exercise: Exercise, answer: Path, *options: str, stdout: int | None = None) -> Call:
        # Under this name, its complaints read as the launcher's.
        command = ["hello", *options, f"--warpsim={self.warpsim}" if self.warpsim else "--gpu"]
        command += [] if self.seed is None else [f"--seed={self.seed}"]
        command += ["--", str(exercise.folder), str(answer)]
        return subprocess.run(command, executable=PROGRAM, stdin=subprocess.DEVNULL, stdout=stdout, check=False)

    def grade(self, exercise: Exercise, answer: Path) -> bool:
        PICTURES.mkdir(parents=True, exist_ok=True)
        return _passed(self._call(exercise, answer, f"--picture={PICTURES / exercise.name}.html"))

    def _own_answers(self, exercise: Exercise) -> list[Path]:
        """On a GPU, where a mistake may go unnoticed, only the solution."""
        answers = [file_of(exercise, "solution.cu"), file_of(exercise, "starter.cu")]
        return [*answers, *sorted(exercise.folder.glob("wrong/*.cu"))] if self.warpsim else answers[:1]

    def prove(self, exercises: list[Exercise]) -> bool:
        stopped = threading.Event()

        def prove_one(exercise: Exercise, answer: Path) -> Call:
            if stopped.is_set():  # as after Ctrl-C, while the launcher waits for its processes to end
                raise NoVerdict
            call = self._call(exercise, answer, "--prove", f"--cache={PROOFS}", stdout=subprocess.PIPE)
            if call.returncode not in VERDICTS:
                stopped.set()
            return call

        tasks = [(exercise, answer) for exercise in exercises for answer in self._own_answers(exercise)]
        proved = 0
        pool = ThreadPoolExecutor(CORES)
        try:
            for future in [pool.submit(prove_one, *task) for task in tasks]:
                call = future.result()
                proved += _passed(call)
                print(call.stdout.decode(errors="replace"), end="", flush=True)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        print(f"Proved {proved} of {len(tasks)} files.")
        return 0 < proved == len(tasks)
