"""`balance`: how many of these make it an even fight?"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from derring.core.state import State
from derring.core.text import listing, percent
from derring.errors import Unreadable
from derring.lab.answers import Answer, Chart, Column, Sheet
from derring.lab.count_search import chance, either_side, next_step
from derring.lab.encounter import MOST_EXAMPLES, Fresh
from derring.lab.estimates import Estimate, estimate
from derring.lab.fight import OUTCOME, Fights, outcome
from derring.lab.fight_tally import Tally, play_many
from derring.lab.figures import fight_count, wilson
from derring.lab.lineup import block_called, caveats, foe_names, lined_up, rows_of
from derring.lab.questions import Work
from derring.lab.workers import executor_for
from derring.play.shelf.blocks import StatBlock
from derring.play.shelf.encounters import Row


class Balance(Fights, kw_only=True):
    """Find how many of a stat block give the present heroes an even chance, or any that you name."""

    name = "balance"
    title = "How many make it an even fight?"

    block: Annotated[
        str, Meta(title="Stat block to count", description="Left out, it is the encounter's largest row")
    ] = ""
    encounter: Annotated[str, Meta(title="With the rest of this encounter")] = ""
    chance: Annotated[int, Meta(title="The heroes' chance, in percent", ge=1, le=99)] = 50
    most: Annotated[int, Meta(title="The most to try", ge=1, le=200)] = 40
    fresh: Fresh = False
    runs: Annotated[int, Meta(title="Fights at each of the nearest two counts", ge=1, le=10**9)] = 100

    @classmethod
    def examples(cls, table: State) -> dict[str, list[str]]:
        names = foe_names(table)
        return {"block": names[:MOST_EXAMPLES]} if names else {}

    def counted(self, table: State) -> StatBlock:
        if self.block.strip():
            return block_called(table, self.block)
        if not self.encounter.strip():
            raise Unreadable("How many of what? Name a stat block, an encounter or both.")
        return max(rows_of(table, self.encounter), key=lambda each: each[1].count or each[0].sheet.count)[0]

    def scene(self, table: State, count: int = 1) -> State:
        block = self.counted(table)
        rows = list(rows_of(table, self.encounter)) if self.encounter.strip() else []
        place = next((at for at, (each, _) in enumerate(rows) if each.id == block.id), len(rows))
        row = rows[place][1] if place < len(rows) else Row(block.id)
        rows[place : place + 1] = [(block, replace(row, count=count))]
        return lined_up(table, rows, self.fresh, self.seed)

    def answer(self, table: State, work: Work) -> Answer:
        called, target = self.counted(table).name, self.chance / 100
        tallies = self._search(table, work)
        done = next_step(tallies, target, self.most, self.runs) is None
        nearest = [count for count in either_side(tallies, target) if count] if done else []
        best = min(nearest, key=lambda count: abs(chance(tallies[count]) - target), default=None)
        played = sum(tally.runs for tally in tallies.values())
        summary = (
            self._summary(called, tallies, best) if best else [f"It was stopped after {played:,} fights."]
        )
        return Answer(
            self.title if self.chance == 50 else f"How many give the heroes a chance of {self.chance}%?",
            (*summary, *caveats(table, self.fresh)),
            self.assumed(self.scene(table), {side: [policy] for side, policy in self.policies.items()})
            + " The search takes more foes to be no easier.",
            (_sheet(called, tallies),),
            {
                "block": called,
                "target": target,
                "count": best,
                "runs": played,
                "seed": self.seed,
                "points": [
                    {"count": count, "wins": tally.results, "interval": list(_interval(tally))}
                    for count, tally in sorted(tallies.items())
                ],
            },
            "sampled",
            not done,
        )

    def _search(self, table: State, work: Work) -> dict[int, Tally]:
        tallies: dict[int, Tally] = {}

        def progress(done: int, _: int) -> None:
            """How many fights it will take is not known, so the total is the least that is still due."""
            played = sum(tally.runs for tally in tallies.values()) + done
            due = sum(self.runs - tallies[n].runs if n else self.runs for n in either_side(tallies, target))
            work.progress(played, played + max(due - done, 0))

        def so_far(latest: Sequence[Estimate]) -> None:
            """The count that is being tried, with the fights that it had before."""
            [more], before = latest, tallies.get(count, Tally())
            wins, runs = before.wins["heroes"] + more.wins, before.runs + more.runs
            work.so_far([estimate(f"Trying {called} ×{count}", wins, runs)])

        target, called = self.chance / 100, self.counted(table).name
        with executor_for(work, 2 * self.runs) as executor:
            watched = replace(work, progress=progress, so_far=so_far, executor=executor)
            while not work.stop.is_set() and (step := next_step(tallies, target, self.most, self.runs)):
                count, runs = step
                match = self.match(self.scene(table, count), self.policies)
                first = tallies[count].runs if count in tallies else 0
                [more] = play_many([match], runs - first, self.seed, watched, first)
                if more.runs:
                    tallies.setdefault(count, Tally()).add(more)
        return tallies

    def _summary(self, called: str, tallies: dict[int, Tally], best: int) -> list[str]:
        target = self.chance / 100
        under, over = either_side(tallies, target)
        wanted = "an even fight" if self.chance == 50 else f"a chance of {self.chance}%"
        if not under:
            said = [f"Even {called} ×1 is too many for {wanted}: {_told(tallies[best])}."]
        elif not over:
            said = [
                f"Even {called} ×{best}, the most tried, is too few for {wanted}: {_told(tallies[best])}."
            ]
        else:
            other = under + over - best
            said = [
                f"{called} ×{best} comes nearest to {wanted}: {_told(tallies[best])}.",
                f"Against {other}, {_told(tallies[other])}.",
            ]
        open_still = [
            str(count)
            for count, tally in sorted(tallies.items())
            if _interval(tally)[0] <= target <= _interval(tally)[1]
        ]
        if open_still not in ([], [str(best)]):
            said.append(f"These fights cannot rule out {self.chance}% at {listing(open_still, 'or')}.")
        if draws := tallies[best].wins["draws"]:
            said.append(f"At {best}, {percent(draws / tallies[best].runs)} are drawn, which is no win.")
        return said


def _interval(tally: Tally) -> tuple[float, float]:
    return wilson(tally.wins["heroes"], tally.runs)


def _told(tally: Tally) -> str:
    low, high = map(percent, _interval(tally))
    fights = fight_count(tally.runs)
    return f"the heroes win {percent(chance(tally))} of {fights} (95% interval {low} to {high})"


def _sheet(called: str, tallies: dict[int, Tally]) -> Sheet:
    return Sheet(
        f"The heroes' chance of winning, by the count of {called}",
        (Column("count", "Count"), *OUTCOME),
        tuple((count, *outcome(t)) for count, t in sorted(tallies.items())),
        Chart("count", ("chance",), "Heroes win", band=("low", "high")),
    )


QUESTION = Balance
