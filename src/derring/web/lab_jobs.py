"""The lab's jobs on the server. Their work goes to other processes, which give way to the tables."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from functools import partial
from threading import Event
from typing import Literal, TypeVar

from msgspec import Struct, field

from derring.core.state import State
from derring.lab.answers import Answer, Sheet
from derring.lab.estimates import Estimate
from derring.lab.head_start import HeadStart
from derring.lab.questions import LabQuestion, Work
from derring.lab.subjects import depends_on
from derring.lab.workers import Pool, cores
from derring.web import limits
from derring.web.lab_tasks import Records, answer_of, chart_of, get_ready
from derring.web.problems import Denied, answer_to

T = TypeVar("T")


class Job(Struct):
    question: LabQuestion
    basis: Records = ()
    """What the answer depends on, if it was asked of a live table."""
    earlier: "Job | None" = None
    """The one before, kept so that a page that is watching it gets its results so far."""
    asked_at: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: secrets.token_urlsafe(9))
    stop: Event = field(default_factory=Event)
    progress: tuple[int, int] = (0, 0)
    so_far: Sequence[Estimate] = ()
    answer: Answer | None = None
    problem: str = ""
    task: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self.answer is None and not self.problem

    def is_behind(self, table: State) -> bool:
        """Whether the table has since changed in a way that could change the answer."""
        return depends_on(self.question, table) != self.basis

    def report(self, done: int, total: int) -> None:
        self.progress = done, total

    def estimate(self, so_far: Sequence[Estimate]) -> None:
        self.so_far = so_far


class Lab:
    """The latest job of each table, by its id, and of the lobby, by the empty one."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        self._pool: Pool | None = None
        self._fight_pool: Pool | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def warm_up(self) -> None:
        """Start the process that plays scripts, while the question is still being typed."""
        if not self._pool:
            self._pool = Pool(limits.LAB_PROCESSES, background=True)
            await asyncio.to_thread(self._pool.pool.submit, get_ready)

    def start(self, owner: str, question: LabQuestion, table: State | Callable[[], Records]) -> Job:
        if owner in self.jobs and self.jobs[owner].running:
            raise Denied(409, "The lab is still on your last question. Wait for it, or stop it.")
        if sum(each.running for each in self.jobs.values()) >= limits.LAB_JOBS:
            raise Denied(429, f"The lab is busy with {limits.LAB_JOBS} questions. Try again soon.")
        if earlier := self.jobs.pop(owner, None):
            earlier.earlier = None
        if len(self.jobs) >= limits.LAB_ANSWERS:
            del self.jobs[next(key for key, each in self.jobs.items() if not each.running)]
        basis = depends_on(question, table) if isinstance(table, State) else ()
        job = self.jobs[owner] = Job(question, basis, earlier)
        job.task = asyncio.create_task(self._run(job, table))
        return job

    async def make_way(self, owner: str) -> None:
        """Stop the owner's running job, and wait for its end."""
        while (job := self.jobs.get(owner)) and job.task and not job.task.done():
            job.stop.set()
            await asyncio.wait([job.task])

    def job(self, owner: str, id: str) -> Job:
        job = self.jobs.get(owner)
        while job and job.id != id:
            job = job.earlier
        if not job:
            raise Denied(404, "That answer is no longer kept. Ask again.")
        return job

    async def chart(
        self, answer: Answer, sheet: Sheet, kind: Literal["svg", "png"], narrow: bool, bare: bool
    ) -> bytes:
        return await self._elsewhere(partial(chart_of, answer, sheet, kind, narrow, bare))

    async def close(self) -> None:
        for job in self.jobs.values():
            job.stop.set()
        await asyncio.gather(*(job.task for job in self.jobs.values() if job.task))
        for pool in filter(None, (self._pool, self._fight_pool)):
            pool.abandon()
        self._pool = self._fight_pool = None

    async def _run(self, job: Job, table: State | Callable[[], Records]) -> None:
        timer = asyncio.get_running_loop().call_later(limits.LAB_SECONDS, job.stop.set)
        try:
            records = tuple(table.records()) if isinstance(table, State) else await self._elsewhere(table)
            if job.question.long:
                job.answer = await self._long_answer(job, records)
            else:
                job.answer = await self._elsewhere(partial(answer_of, job.question, records))
        except Exception as error:
            job.problem = getattr(answer_to(error).body, "message", "") or "The lab could not answer."
        finally:
            timer.cancel()

    async def _long_answer(self, job: Job, records: Records) -> Answer:
        if not self._fight_pool or self._fight_pool.broken:
            self._fight_pool = Pool(cores(), background=True)
        try:
            with closing(HeadStart(self._fight_pool)) as executor:
                work = Work(progress=job.report, stop=job.stop, so_far=job.estimate, executor=executor)
                return await asyncio.to_thread(answer_of, job.question, records, work)
        finally:
            if self._idle:
                self._idle.cancel()
            self._idle = asyncio.get_running_loop().call_later(limits.LAB_IDLE_SECONDS, self._rest)

    def _rest(self) -> None:
        """Give the workers' memory back. A job that is using them sets the timer again as it ends."""
        if self._fight_pool and not any(job.running and job.question.long for job in self.jobs.values()):
            self._fight_pool.abandon()
            self._fight_pool = None

    async def _elsewhere(self, task: Callable[[], T]) -> T:
        pool = self._pool = self._pool or Pool(limits.LAB_PROCESSES, background=True)
        try:
            return await asyncio.wrap_future(await asyncio.to_thread(pool.pool.submit, task))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise Denied(503, "The lab's process ended before its work did. Ask again.") from None
