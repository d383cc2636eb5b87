"""Run one ./hello command. The shell script has already entered the toolchain and checked the command's name."""

import contextlib
import importlib
import os
import signal
import sys

from launcher.project import LauncherError, say
from launcher.supervision import Stopped, supervised
from manifest import ManifestError


def main() -> int:
    try:
        with supervised():
            command = importlib.import_module("launcher.commands." + sys.argv[1].replace("-", "_"))
            return int(command.main(sys.argv[2:]))
    except LauncherError as error:
        say(str(error))
        return error.status
    except BrokenPipeError:  # as in "./hello exercise | head"
        os._exit(128 + signal.SIGPIPE)
    except (ManifestError, OSError) as error:
        say(str(error))
        return 2
    except MemoryError:
        say("the system has run out of memory")
        return 2
    except KeyboardInterrupt as interruption:
        number = interruption.signal if isinstance(interruption, Stopped) else signal.SIGINT
        with contextlib.suppress(OSError):  # after SIGHUP there is no terminal
            say(f"stopped by {number.name}")
        return 128 + number


if __name__ == "__main__":
    sys.exit(main())
