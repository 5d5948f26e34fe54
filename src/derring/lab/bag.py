"""Epiphanies and dooms, over a run of pulls or a campaign."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta

from derring.core.args import read_number
from derring.core.state import State
from derring.core.text import counted, fold, listing, percent, possessive, unknown
from derring.dice.work import MOST_DIGITS
from derring.errors import Unreadable
from derring.lab.answers import Answer, Cell, Chart, Column, Sheet
from derring.lab.bag_pulls import BLUE, MOST_STEPS, NO_CUBES, RED, Cubes, Run, session_brings
from derring.lab.figures import mean_of, wilson
from derring.lab.questions import LabQuestion, Work
from derring.play.characters.character import Character, heroes, must_be_named
from derring.rules.effort_bag.bag import COLOURS, bag

MOST_CUBES = 1_000
MOST_SAMPLED = 5_000_000
SOME_CUBES = "yellow=2,green=1,red=1"

Tally = list[dict[int, Fraction]]
"""After each session, the chance of each count."""


def read_cubes(text: str) -> Cubes:
    cubes: dict[str, int] = {}
    for part in filter(str.strip, text.split(",")):
        word, equals, count = part.partition("=")
        if not equals:
            raise Unreadable(
                f"Give cubes as colours and counts, such as yellow=2,red=1, not {part.strip()!r}. "
                "A hero's name will do at a table that has heroes."
            )
        if (colour := fold(word)) not in COLOURS:
            raise unknown("colour", word.strip(), COLOURS, listed=True)
        if colour in cubes:
            raise Unreadable(f"The {colour} cubes are given twice.")
        cubes[colour] = read_number(f"The count of {colour} cubes", count.strip(), 0, MOST_CUBES)
    return tuple(cubes.get(colour, 0) for colour in COLOURS)


def _told(cubes: Cubes) -> str:
    return (
        listing(f"{count} {colour}" for colour, count in zip(COLOURS, cubes, strict=True) if count)
        or "nothing"
    )


def _bag_told(cubes: Cubes, owner: Character | None) -> str:
    if any(cubes):
        return f"{possessive(owner.name) if owner else 'a'} bag of {_told(cubes)}"
    return f"{possessive(owner.name) if owner else 'an'} empty bag"


class BagOdds(LabQuestion, kw_only=True):
    """Epiphanies and dooms over a run of pulls, or over a campaign with a habit of accepting and vetoing."""

    name = "bag"
    title = "What will come out of the bag?"
    games = ("effort-bag",)
    takes_characters = True

    cubes: Annotated[
        str,
        Meta(
            title="Cubes in the bag at first",
            description="Colours and counts, or the name of a hero whose bag it is.",
            max_length=200,
        ),
    ] = SOME_CUBES
    pulls: Annotated[int, Meta(title="Pulls (in a campaign, each session)", ge=0, le=1_000_000)] = 3
    sessions: Annotated[int, Meta(title="Sessions of a campaign (0 for one run of pulls)", ge=0, le=200)] = 0
    accepts: Annotated[int, Meta(title="Hang-ups accepted each session", ge=0, le=100)] = 0
    vetoes: Annotated[int, Meta(title="Hang-ups vetoed each session", ge=0, le=100)] = 0
    sample: Annotated[int, Meta(title="Runs to sample (0 for the exact answer)", ge=0, le=1_000_000)] = 0
    seed: Annotated[int, Meta(title="Seed, when sampling", ge=0)] = 1

    @classmethod
    def examples(cls, table: State) -> dict[str, list[str]]:
        return {"cubes": [*(each.name for each in heroes(table)), SOME_CUBES]}

    def reads_characters(self) -> bool:
        return bool(self.cubes.strip()) and "=" not in self.cubes

    def _owner(self, table: State) -> Character | None:
        """The hero whose bag it is, unless the cubes are counted out."""
        if not self.reads_characters() or not table.all(Character):
            return None
        owner = must_be_named(table, self.cubes.strip())
        if not owner.hero:
            raise Unreadable(f"There is no bag for {owner.name}: only heroes have one.")
        return owner

    def answer(self, table: State, work: Work) -> Answer:
        if (self.accepts or self.vetoes) and not self.sessions:
            raise Unreadable(
                "Accepts and vetoes are counted by the session, so give a number of sessions too."
            )
        gains = session_brings(table, self.accepts, self.vetoes) if self.sessions else NO_CUBES
        owner = self._owner(table)
        start = tuple(bag(table, owner.id).values()) if owner else read_cubes(self.cubes)
        run = Run.at(table, start, gains, self.sessions or 1, self.pulls)
        blues, reds, runs = self._sampled(run, work) if self.sample else self._exact(run)
        figure = float if runs else Fraction
        facts: dict[str, object] = {"pulls_made": sum(run.made())} | ({"runs": runs} if runs else {})
        for key, tally in (("epiphanies", blues[-1]), ("dooms", reds[-1])):
            facts[key] = {str(count): figure(chance) for count, chance in tally.items()}
            facts[f"expected_{key}"] = figure(mean_of(tally))
        sheets = [_counts(blues[-1], reds[-1], runs)]
        drawn_from = _bag_told(start, owner)
        pulls = counted(self.pulls, "pull")
        title = f"{pulls} from {drawn_from}"
        assumes = (
            f"A pulled cube is {'spent' if run.spent else 'returned'}, "
            f"and a green adds {_told(run.green_adds)}. "
            "The player goes on pulling after a doom, and stops only when the bag is empty."
        )
        if self.sessions:
            title = f"{counted(self.sessions, 'session')} of {pulls}, starting with {drawn_from}"
            assumes += (
                f" Each session's refresh, {counted(self.accepts, 'accept')} and "
                f"{counted(self.vetoes, 'veto', 'vetoes')} add {_told(gains)}, before its pulls."
            )
            sheets.append(_by_session(blues, reds, runs))
        summary = self._summary(run, blues[-1], reds[-1], runs)
        method: Literal["exact", "sampled"] = "sampled" if runs else "exact"
        return Answer(title, summary, assumes, tuple(sheets), facts, method, runs < self.sample)

    def _exact(self, run: Run) -> tuple[Tally, Tally, int]:
        if run.is_too_large():
            raise Unreadable(
                f"That is too large to work out exactly: the limits are {MOST_STEPS:,} steps "
                f"and fractions of {MOST_DIGITS:,} digits. Ask about fewer pulls, "
                "or set sample to a number of runs, such as 10000."
            )
        return run.exact(BLUE), run.exact(RED), 0

    def _sampled(self, run: Run, work: Work) -> tuple[Tally, Tally, int]:
        if (steps := self.sample * (sum(run.made()) + run.sessions)) > MOST_SAMPLED:
            raise Unreadable(
                f"That would sample {steps:,} pulls and sessions, and the limit is {MOST_SAMPLED:,}. "
                "Ask about fewer runs or fewer pulls."
            )
        seen = [(Counter[int](), Counter[int]()) for _ in range(run.sessions)]
        for runs, sessions in enumerate(islice(run.samples(self.seed), self.sample), 1):
            for (blues, reds), (blue, red) in zip(seen, sessions, strict=True):
                blues[blue] += 1
                reds[red] += 1
            if runs % 1000 == 0:
                work.progress(runs, self.sample)
            if work.stop.is_set():
                break
        epiphanies, dooms = (
            [{count: Fraction(each[count], runs) for count in sorted(each)} for each in tally]
            for tally in zip(*seen, strict=True)
        )
        return epiphanies, dooms, runs

    def _summary(
        self, run: Run, blues: dict[int, Fraction], reds: dict[int, Fraction], runs: int
    ) -> tuple[str, ...]:
        lines = [
            f"Expect {float(mean_of(blues)):.2f} epiphanies and {float(mean_of(reds)):.2f} dooms.",
            f"The chance of at least one epiphany is {percent(1 - blues.get(0, Fraction()))}, "
            f"and of at least one doom {percent(1 - reds.get(0, Fraction()))}.",
        ]
        if (made := sum(run.made())) < (asked := run.pulls * run.sessions):
            lines.append(f"The bag runs empty, which allows {made:,} of the {counted(asked, 'pull')}.")
        if runs:
            lines.append(f"These figures are sampled from {counted(runs, 'run')}, with 95% intervals.")
        return tuple(lines)


def _counts(blues: dict[int, Fraction], reds: dict[int, Fraction], runs: int) -> Sheet:
    columns = [Column("count", "How many")]
    for key in ("epiphanies", "dooms"):
        columns.append(Column(key, key.capitalize(), "chance"))
        if runs:
            columns += [
                Column(f"{key}_{end}", f"{key.capitalize()}, {end}", "chance") for end in ("low", "high")
            ]
    rows = []
    for count in range(min(*blues, *reds), max(*blues, *reds) + 1):
        row: list[Cell] = [count]
        for chance in (blues.get(count, Fraction()), reds.get(count, Fraction())):
            row += (float(chance), *wilson(int(chance * runs), runs)) if runs else (chance,)
        rows.append(tuple(row))
    chart = Chart("count", ("epiphanies", "dooms"), "Chance", "bars")
    return Sheet("The chance of each count", tuple(columns), tuple(rows), chart)


def _by_session(blues: Tally, reds: Tally, runs: int) -> Sheet:
    figure = float if runs else Fraction
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (session, figure(mean_of(blue)), figure(mean_of(red)))
        for session, (blue, red) in enumerate(zip(blues, reds, strict=True), 1)
    )
    columns = (Column("session", "Session"), Column("epiphanies", "Epiphanies"), Column("dooms", "Dooms"))
    chart = Chart("session", ("epiphanies", "dooms"), "So far, on average")
    return Sheet("Session by session, on average", columns, rows, chart)


QUESTION = BagOdds
