"""A progress bar on a terminal, which appears only once work has proved long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_PATIENCE_SECONDS = 0.7


@contextmanager
def progress_bar(quiet: bool) -> Iterator[Callable[[object, float], None] | None]:
    """Yields a function of what is being made and the share that is done, or None if nobody is watching."""
    if quiet or not sys.stderr.isatty():
        yield None
        return
    began, bars = time.monotonic(), []
    with ExitStack() as stack:

        def report(what: object, share: float) -> None:
            if time.monotonic() - began < _PATIENCE_SECONDS:
                return
            if not bars:
                from rich import console, progress

                name = progress.TextColumn("{task.description}", markup=False)
                columns = (
                    name,
                    progress.BarColumn(),
                    progress.TaskProgressColumn(),
                    progress.TimeRemainingColumn(),
                )
                bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
                bars.append((stack.enter_context(bar), bar.add_task("", total=1)))
            bar, task = bars[0]
            bar.update(task, description=str(what), completed=share)

        yield report
