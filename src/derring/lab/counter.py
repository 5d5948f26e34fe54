"""Rank against rank: cancelling a power as it is used, and wearing down one that is running."""

from collections import Counter
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from derring.core.state import State
from derring.core.text import counted, percent
from derring.lab.answers import Answer, Cell, Chart, Column, Sheet
from derring.lab.figures import mean_of
from derring.lab.questions import LabQuestion, Work
from derring.play.powers.power import Power
from derring.rules.countering.contests import CONTEST, Spread, leads, spread

MOST_TURNS = 100


def _dice(table: State) -> Spread:
    return spread(table, Power("any"))


def ranks_left(table: State, rank: int, against: int) -> dict[int, Fraction]:
    """The chance of each rank that a declared use is left with, where 0 is cancelled."""
    contest, dice = CONTEST(table), _dice(table)
    chances: dict[int, Fraction] = {}
    for lead, chance in leads(dice, dice).items():
        left = contest.rank_left(against, lead + against - rank - contest.edge(rank, against)) or 0
        chances[left] = chances.get(left, 0) + chance
    return dict(sorted(chances.items()))


def _cuts(table: State, rank: int) -> Counter[int]:
    """The ways for one attempt to take each number of ranks off an ongoing effect."""
    cuts: Counter[int] = Counter()
    for adds, ways in _dice(table):
        cuts[max(rank + adds, 0)] += ways
    return cuts


def turns_to_end(table: State, rank: int, against: int) -> dict[int, Fraction]:
    """The chance that an ongoing effect ends on each turn, up to `MOST_TURNS`."""
    cuts, running, ends = _cuts(table, rank), Counter({against: 1}), {}
    for turn in range(1, MOST_TURNS + 1):
        after: Counter[int] = Counter()
        for left, ways in running.items():
            for cut, more in cuts.items():
                after[max(left - cut, 0)] += ways * more
        if ended := after.pop(0, 0):
            ends[turn] = Fraction(ended, cuts.total() ** turn)
        running = after
    return ends


def mean_turns(table: State, rank: int, against: int) -> Fraction:
    """With no limit on the turns: an attempt that makes no mark is simply made again."""
    cuts, means = _cuts(table, rank), [Fraction(0)]
    for left in range(1, against + 1):
        later = sum(ways * means[left - cut] for cut, ways in cuts.items() if 0 < cut < left)
        means.append(Fraction(cuts.total() + later, cuts.total() - cuts[0]))
    return means[-1]


class CounterOdds(LabQuestion, kw_only=True):
    """The chance to cancel a power, the rank that it is left with, and the turns to wear it down."""

    name = "counter"
    title = "Will my counter work?"
    games = ("powers", "supers", "supers-3e")

    rank: Annotated[int, Meta(title="Rank of the counter", ge=1, le=100)] = 8
    against: Annotated[int, Meta(title="Rank of the power to be countered", ge=1, le=100)] = 10
    grid: Annotated[int, Meta(title="Highest rank in the grid", ge=1, le=40)] = 20

    def answer(self, table: State, work: Work) -> Answer:
        left = ranks_left(table, self.rank, self.against)
        cancel, wears = left.get(0, Fraction()), CONTEST(table).wears_down
        summary = [
            f"Rank {self.rank} cancels rank {self.against} as it is used {percent(cancel)} of the time.",
            f"On average it leaves rank {float(mean_of(left)):.1f}, counting a cancelled power as 0."
            if wears
            else "Otherwise the power goes ahead whole. This game has no wearing down.",
        ]
        sheets = [
            Sheet(
                "Rank left (0 is cancelled)",
                (Column("rank_left", "Rank left"), Column("chance", "Chance", "chance")),
                tuple(left.items()),
                Chart("rank_left", ("chance",), "Chance", "bars"),
            ),
            self._nearby(table),
            self._grid(table),
        ]
        facts: dict[str, object] = {
            "cancel": cancel,
            "rank_left": {str(rank): chance for rank, chance in left.items()},
            "expected_rank_left": mean_of(left),
        }
        assumes = "Nobody spends a point or extra effort, and each check adds only its power's rank."
        if wears:
            ends, mean = (
                turns_to_end(table, self.rank, self.against),
                mean_turns(table, self.rank, self.against),
            )
            beyond = 1 - sum(ends.values(), Fraction())
            sheets.insert(1, _wearing(ends, beyond))
            summary.append(f"As an ongoing effect, it takes {float(mean):.2f} turns on average to wear down.")
            if beyond > Fraction(1, 1000):
                summary.append(f"It outlasts {counted(MOST_TURNS, 'turn')} {percent(beyond)} of the time.")
            facts |= {
                "turns": {str(turn): chance for turn, chance in ends.items()},
                "turns_beyond": beyond,
                "expected_turns": mean,
            }
            assumes += (
                " Wearing down is one attempt a turn, at an effect that is neither permanent nor recreated."
            )
        return Answer(
            f"Rank {self.rank} against rank {self.against}", tuple(summary), assumes, tuple(sheets), facts
        )

    def _nearby(self, table: State) -> Sheet:
        rows = []
        for rank in range(max(self.against - 10, 1), self.against + 11):
            left = ranks_left(table, rank, self.against)
            rows.append((rank, left.get(0, Fraction()), mean_of(left)))
        columns = (
            Column("rank", "Rank of the counter"),
            Column("cancel", "Chance to cancel", "chance"),
            Column("expected_rank_left", "Rank left, on average"),
        )
        chart = Chart("rank", ("cancel",), "Chance to cancel")
        return Sheet(f"Other ranks against rank {self.against}", columns, tuple(rows), chart)

    def _grid(self, table: State) -> Sheet:
        ranks = range(1, self.grid + 1)
        columns = (Column(f"against_{rank}", f"vs {rank}", "chance") for rank in ranks)
        rows: tuple[tuple[Cell, ...], ...] = tuple(
            (rank, *(ranks_left(table, rank, against).get(0, Fraction()) for against in ranks))
            for rank in ranks
        )
        return Sheet("Chance to cancel, rank against rank", (Column("rank", "Counter"), *columns), rows)


def _wearing(ends: dict[int, Fraction], beyond: Fraction) -> Sheet:
    """The rows stop once fewer than one effect in 10,000 is still running."""
    rows, ended = [], Fraction()
    for turn, chance in ends.items():
        ended += chance
        rows.append((turn, chance, ended))
        if beyond and 1 - ended < Fraction(1, 10_000):
            break
    columns = (
        Column("turn", "Turn"),
        Column("chance", "Ends on this turn", "chance"),
        Column("by_then", "Has ended by then", "chance"),
    )
    chart = Chart("turn", ("chance",), "Chance", "bars") if rows else None
    return Sheet("Turns to wear down an ongoing effect", columns, tuple(rows), chart)


QUESTION = CounterOdds
