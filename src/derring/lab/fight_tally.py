"""Many fights, counted. A run depends only on the seed and its index, so batching never shows in a tally."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from math import inf
from time import perf_counter

from msgspec import Struct, field

from derring.core.state import Record, State
from derring.games import rules_of
from derring.lab.bout import Bout, play_out
from derring.lab.estimates import MOST_SHOWN, Estimate, estimate
from derring.lab.questions import Work
from derring.lab.workers import in_order

BATCH_SECONDS = 0.15
"""Long enough to hide the cost of sending a batch, and short enough to stop soon."""


class Match(Struct, frozen=True):
    """A fight that is ready to play, in a form that can be sent to another process."""

    records: tuple[Record, ...]
    heroes: str
    npcs: str
    most_rounds: int
    label: str = ""
    """What sets it apart from a question's other matches."""


class Batch(Struct, frozen=True):
    place: int
    """Which of the matches this is."""
    match: Match
    seed: int
    runs: range


class Tally(Struct):
    runs: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    down: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)
    used: set[tuple[str, str]] = field(default_factory=set)

    def count(self, bout: Bout) -> None:
        self.runs += 1
        self.wins[bout.winner] += 1
        self.rounds[bout.rounds] += 1
        self.down.update(set(bout.down))
        self.spent.update(bout.spent)
        self.used |= bout.used

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.wins.update(other.wins)
        self.rounds.update(other.rounds)
        self.down.update(other.down)
        self.spent.update(other.spent)
        self.used |= other.used

    def estimate(self, label: str) -> Estimate:
        return estimate(label, self.wins["heroes"], self.runs)

    def each_run(self, total: int) -> float | None:
        return round(total / self.runs, 6) if self.runs else None

    @property
    def mean_rounds(self) -> float | None:
        return self.each_run(sum(rounds * times for rounds, times in self.rounds.items()))

    @property
    def results(self) -> dict[str, int]:
        return {side: self.wins[side] for side in ("heroes", "npcs", "draws")}


def seed_of(seed: int, run: int) -> int:
    return int.from_bytes(blake2b(f"{seed}:{run}".encode(), digest_size=8).digest())


def play_batch(batch: Batch, until: float = inf) -> tuple[Tally, float]:
    """Its tally, and the seconds that it took. `until` is as for `play_out`."""
    match, tally = batch.match, Tally()
    table = State.holding(match.records, rules_of)
    began = perf_counter()
    for run in batch.runs:
        seed = seed_of(batch.seed, run)
        tally.count(play_out(table, seed, match.heroes, match.npcs, match.most_rounds, until))
    return tally, perf_counter() - began


def play_many(matches: Sequence[Match], runs: int, seed: int, work: Work, first: int = 0) -> list[Tally]:
    """Play each match `runs` times, from run `first`. They take turns, so a stop leaves them about level."""
    tallies = [Tally() for _ in matches]
    total, done, seconds = runs * len(matches), 0, 0.0

    def batches() -> Iterator[Batch]:
        start = 0
        while start < runs:
            # Batches grow no faster than the evidence, and shrink at the end so that workers end together.
            fitting = int(BATCH_SECONDS * done / seconds) if seconds else 1
            size = max(1, min(fitting, done, (runs - start) // 4))
            for place, match in enumerate(matches):
                yield Batch(place, match, seed, range(first + start, first + start + size))
            start += size

    shown = sorted({round(n * (len(matches) - 1) / (MOST_SHOWN - 1)) for n in range(MOST_SHOWN)})
    work.progress(0, total)
    for batch, (tally, took) in in_order(play_batch, batches(), work, total):
        tallies[batch.place].add(tally)
        done, seconds = done + tally.runs, seconds + took
        work.so_far([tallies[n].estimate(matches[n].label) for n in shown if tallies[n].runs])
        work.progress(done, total)
    return tallies
