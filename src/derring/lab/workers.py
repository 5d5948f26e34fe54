"""Where batches of work run: in this process, in a pool of processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from multiprocessing.context import SpawnContext, SpawnProcess
from threading import Thread
from typing import Any, TypeVar

from derring.errors import DerringError, Unreadable
from derring.lab.cluster import Cluster
from derring.lab.executor import GLANCE, IN_FLIGHT, B, Executor
from derring.lab.questions import Work

T = TypeVar("T")

TINY = 24
"""So few runs end sooner than a pool starts."""
MOST_WORKERS = 61 if sys.platform == "win32" else 1024
_ABANDONED: deque[ProcessPoolExecutor] = deque(maxlen=4)
"""A pool's own thread ends with a traceback if the pool is collected before its futures are cancelled."""


class InProcess:
    window = 1

    def submit(self, job: Callable[[B], Any], batch: B) -> Any:
        return job(batch)

    def result(self, ticket: Any) -> Any:
        return ticket

    def close(self) -> None:
        pass


class _Spawner(SpawnContext):
    """Keeps the processes that it makes. It never forks, which is unsafe in a process that has threads."""

    def __init__(self) -> None:
        self.made: list[SpawnProcess] = []

    def Process(self, *args: Any, **keys: Any) -> SpawnProcess:  # type: ignore[override]
        self.made.append(process := SpawnProcess(*args, **keys))
        return process


class Pool:
    def __init__(self, workers: int, background: bool) -> None:
        """In the `background`, its workers give way to every other process."""
        self.window = IN_FLIGHT * workers
        self.broken = False
        self._spawner = _Spawner()
        self.pool = ProcessPoolExecutor(workers, self._spawner, _settle, (background,))

    def submit(self, job: Callable[[B], Any], batch: B) -> Future[Any]:
        with _deaf_children(), self._while_workers_live():
            return self.pool.submit(job, batch)

    def result(self, ticket: Future[Any]) -> Any:
        try:
            with self._while_workers_live():
                return ticket.result(GLANCE)
        except TimeoutError:
            return None

    def close(self) -> None:
        self.pool.shutdown(cancel_futures=True)

    def abandon(self) -> None:
        """End it without waiting: on a busy machine, a worker of low priority may take minutes to finish."""
        _ABANDONED.append(self.pool)
        self.pool.shutdown(wait=False, cancel_futures=True)
        for each in self._spawner.made:  # Python has `kill_workers` only from 3.14.
            if each.is_alive():
                each.kill()

    @contextmanager
    def _while_workers_live(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor:
            self.broken = True
            raise DerringError("A worker process ended before its work did. Try fewer workers.") from None


@contextmanager
def _deaf_children() -> Iterator[None]:
    """A child inherits the mask, so Ctrl-C cannot reach it even while it is starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle(background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    if not background:
        return
    if sys.platform == "win32":
        import ctypes

        this_process, idle_class = ctypes.c_void_p(-1), 0x40
        ctypes.windll.kernel32.SetPriorityClass(this_process, idle_class)
    else:
        os.nice(19)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, MOST_WORKERS)


def executor_for(work: Work, runs: int) -> AbstractContextManager[Executor]:
    return nullcontext(work.executor) if work.executor else closing(_new_executor(work, runs))


def _new_executor(work: Work, runs: int) -> Executor:
    if work.workers is not None and work.workers < 1:
        raise Unreadable(f"There must be at least 1 worker, not {work.workers}.")
    if work.scheduler:
        return Cluster(work.scheduler)
    workers = min(work.workers or cores(), MOST_WORKERS)
    if workers == 1 or runs <= TINY:
        return InProcess()
    return Pool(min(workers, runs), background=False)


def in_order(job: Callable[[B], T], batches: Iterable[B], work: Work, runs: int) -> Iterator[tuple[B, T]]:
    """Each batch with what `job` gave for it, never None, until they run out or the work is stopped.

    Keeping the order means that stopping early does not favour the runs that end soonest.
    """
    if work.stop.is_set():
        return
    waiting = iter(batches)
    flying: deque[tuple[B, Any]] = deque()
    with executor_for(work, runs) as executor:
        while not work.stop.is_set():
            while len(flying) < executor.window and (batch := next(waiting, None)) is not None:
                flying.append((batch, executor.submit(job, batch)))
            if not flying:
                return
            if (result := executor.result(flying[0][1])) is not None:
                yield flying.popleft()[0], result
