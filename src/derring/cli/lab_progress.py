"""A long question of the lab in the terminal: its progress bar, and Ctrl-C."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

from msgspec.structs import replace

from derring.lab.questions import Work


@contextmanager
def stoppable(work: Work) -> Iterator[None]:
    """Ctrl-C asks for the results so far. A second one gives them up."""

    def interrupted(*_: object) -> None:
        work.stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    if current_thread() is not main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, interrupted)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def watched(work: Work) -> Iterator[Work]:
    if not sys.stderr.isatty():
        yield work
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "Ctrl-C gives the results so far")
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield replace(work, progress=lambda done, total: bar.update(task, completed=done, total=total))
