"""Where jobs run: on this machine or on a Dask cluster, behind one Executor interface."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from mazeanim.base.errors import MazeError
from mazeanim.batch.entries import Failure
from mazeanim.batch.job import Job, Rendered
from mazeanim.batch.recipe import Recipe
from mazeanim.batch.worker import dismiss, perform

_CONNECT_SECONDS, _FIRST_WORKER_SECONDS = 10, 60

Tag = TypeVar("Tag")


class Pool(NamedTuple):
    executor: Executor
    run: str  # tells this run's worker processes from another's
    width: int  # how many jobs are handed over at a time, which bounds the memory
    files_of: Callable[[Recipe], Any]  # what `perform` gets as the recipe's files

    def results(self, jobs: Iterable[tuple[Tag, Job, Recipe]]) -> Iterator[tuple[Tag, Rendered | Failure]]:
        """Each job's result, as it comes."""
        done: SimpleQueue[Future[Rendered | Failure]] = SimpleQueue()
        tags: dict[Future[Rendered | Failure], Tag] = {}

        def next_result() -> tuple[Tag, Rendered | Failure]:
            future = done.get()
            if future.cancelled():
                raise MazeError("The scheduler was lost. Run the command again: it resumes from here.")
            if error := future.exception():
                return tags.pop(future), Failure(f"The worker failed: {type(error).__name__}: {error}")
            return tags.pop(future), future.result()

        for tag, job, recipe in jobs:
            future = self.executor.submit(perform, self.run, job, self.files_of(recipe))
            tags[future] = tag
            future.add_done_callback(done.put)
            while len(tags) >= self.width or not done.empty():
                yield next_result()
        while tags:
            yield next_result()


@contextmanager
def local_pool(jobs: int | None) -> Iterator[Pool]:
    """Each thread only waits on a worker process, which starts when it is first needed."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads, run = jobs or cores, os.urandom(8).hex()
    with ThreadPoolExecutor(threads) as executor:
        try:
            yield Pool(executor, run, 2 * threads + 1, lambda recipe: None)
        finally:
            dismiss(run)


@contextmanager
def cluster_pool(address: str, jobs: int | None) -> Iterator[Pool]:
    """A recipe's files are the result of a task: they travel once, and outlive the worker that has them."""
    run = os.urandom(8).hex()
    with _connected(address) as client:
        try:
            try:
                client.wait_for_workers(1, _FIRST_WORKER_SECONDS)
            except TimeoutError:
                raise MazeError(f"{address} has no workers. Start some: dask worker {address}") from None
            width = jobs or max(4 * sum(client.nthreads().values()), 64)  # more workers may join
            files_of = cache(lambda recipe: client.submit(dict, recipe.files, pure=False))
            yield Pool(client.get_executor(pure=False), run, width, files_of)
        finally:
            with suppress(Exception):  # workers that cannot be told end by themselves
                client.run(dismiss, run, on_error="ignore")


def _connected(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise MazeError(
            "--scheduler needs Dask. Install mazeanim with its extra, mazeanim[cluster]."
        ) from None
    connect: Any = distributed.Client
    try:
        return connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise MazeError(
            f"Cannot reach a Dask scheduler at {address}: {error}. Check that it runs, and its address."
        ) from None
