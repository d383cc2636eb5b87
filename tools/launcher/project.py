"""Where things are, and what every command needs: errors, messages, locks and handing over."""

import argparse
import fcntl
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from launcher import supervision

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
CHAPTERS = ROOT / "chapters"
CORES = len(os.sched_getaffinity(0))


class LauncherError(Exception):
    """A failure that is shown as one message, with no traceback."""

    def __init__(self, message: str, status: int = 2) -> None:
        super().__init__(message)
        self.status = status


def say(message: str) -> None:
    """Stdout belongs to the program that a command runs."""
    print(f"hello: {message}", file=sys.stderr, flush=True)


def parser_for(command: str, description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(prog=f"./hello {command}", description=description, allow_abbrev=False)


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keep other ./hello processes from the same work. Take "results" before "build", never after."""
    try:
        BUILD.mkdir(exist_ok=True)
        lock = (BUILD / f".{name}.lock").open("w")
    except OSError as error:
        raise LauncherError(f"cannot write in {BUILD}: {error.strerror}") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("waiting for another ./hello in this checkout")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def status_of(program: str, returncode: int) -> int:
    """As a shell would give it. Names the signal, if one ended the program."""
    if returncode == -signal.SIGKILL:
        say(f"{program} was killed (SIGKILL), which is how the system ends a process when memory runs out")
    elif returncode < 0 and returncode != -signal.SIGPIPE:
        say(f"{program} was ended by a signal: {signal.strsignal(-returncode)}")
    return returncode if returncode >= 0 else 128 - returncode


def hand_over(command: Sequence[str | Path]) -> NoReturn:
    """Become the command, so that its output, signals and exit status are the launcher's."""
    supervision.release()
    # Python ignores these, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(command[0], [str(word) for word in command])
    except FileNotFoundError as error:
        raise LauncherError(f"{command[0]}: command not found", 127) from error
    except OSError as error:
        raise LauncherError(f"{command[0]}: {error.strerror}", 126) from error
