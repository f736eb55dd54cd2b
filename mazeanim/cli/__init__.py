"""The command. This package is the only code that prints."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

DONE, FAILED, MISUSED, NO_PATH, INTERRUPTED = 0, 1, 2, 3, 130

_VERBS = ("solve", "batch", "generate")  # each is a module with `run`; without one, `render` runs


def main() -> NoReturn:
    """Set up the process, which a library must not do, and run the command."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # imports make many objects and no garbage
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()  # spares the collector a last walk over every module
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    from mazeanim.base.errors import MazeError, UsageError

    arguments = list(arguments)
    verb = next((word for word in arguments if word not in ("-q", "--quiet")), "")
    if verb in _VERBS:
        arguments.remove(verb)
    else:
        verb = "render"
    try:
        status: int = import_module(f"{__name__}.{verb}").run(arguments)
        sys.stdout.flush()
    except MazeError as error:
        return _fail(str(error), MISUSED if isinstance(error, UsageError) else FAILED)
    except MemoryError:
        return _fail("Out of memory. Use a smaller maze, --size or --cell.", FAILED)
    except KeyboardInterrupt:
        return _fail("Interrupted.", INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the flush at exit fails again
        if isinstance(error, BrokenPipeError):
            return DONE  # the reader has all that it wants
        return _fail(f"Cannot use {error.filename or 'standard output'}: {error.strerror}.", FAILED)
    return status


def _fail(message: str, status: int) -> int:
    print(f"mazeanim: {message}", file=sys.stderr)
    return status
