"""`sweep`: the same fight across a grid of traits, rulings, numbers or policies."""

import re
from itertools import product
from typing import Annotated, NamedTuple

from msgspec import Meta

from derring.advice.bench import without_mechanics
from derring.core.assembly import SETTINGS
from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply
from derring.core.state import GM, State
from derring.core.text import in_quotes, percent, plain_signs, slug, unknown, whole
from derring.errors import DerringError, Unreadable
from derring.lab.answers import Answer, Chart, Column, Sheet
from derring.lab.bots.arena import fighters
from derring.lab.fight import OUTCOME, SIDES, Fights, never_bought, outcome
from derring.lab.fight_tally import Match, Tally, play_many
from derring.lab.figures import fight_count
from derring.lab.questions import Work
from derring.play.characters.character import seats, spelled
from derring.play.characters.traits import stored
from derring.play.hooks import POOLS
from derring.play.pools.pool import PoolKind
from derring.play.sessions.session import session
from derring.script.lines import read_line

MOST_POINTS = 400
_RANGE = re.compile(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})(?:\s+step\s+(\d{1,9}))?", re.IGNORECASE)
_FORM = "Write NAME=VALUES, with a list such as 2,4,6, or a range such as 2..8 or 10..30 step 5."
TELLING_TRAITS = {
    "supers": "toughness",
    "supers-3e": "stamina",
    "powers": "stamina",
    "phase-turns": "spd",
    "hero-dice": "initiative",
    "plain": "initiative",
}
"""For each game, a trait that sways a fight, to make examples of."""
HERO_POLICIES, NPC_POLICIES = "heroes=plain,sensible,reckless", "npcs=plain,sensible"

Value = int | str
Point = tuple[Value, ...]


class Axis(NamedTuple):
    key: str
    verb: str
    """`set`, `ruling`, or `policy`, which is no line."""
    values: tuple[Value, ...]

    def column(self, key: str) -> Column:
        numbers = all(isinstance(value, int) for value in self.values)
        return Column(key, self.key, "number" if numbers else "text")


def read_axis(table: State, text: str) -> Axis:
    key, _, given = (part.strip() for part in text.rpartition("="))
    if not key or not given:
        fault = f'"{text}" does not say what to vary.' if text else "Vary what?"
        raise Unreadable(f"{fault} {_FORM} Try {_examples(table)[0]}")
    values = tuple(dict.fromkeys(value for part in given.split(",") for value in _values(part.strip())))
    if not all(isinstance(value, int) for value in values):
        values = tuple(map(str, values))
    if "." in key:
        return Axis(key, "set", values)
    if slug(key) in SIDES:
        return Axis(slug(key), "policy", tuple(dict.fromkeys(slug(str(value)) for value in values)))
    if slug(key) in SETTINGS(table):
        return Axis(slug(key), "ruling", values)
    error = unknown("ruling or number", key, [*SETTINGS(table), *SIDES])
    raise Unreadable(f"{error} A trait takes a name before it. Try {_examples(table)[0]}")


def _examples(table: State) -> list[str]:
    """A trait of the first hero and of the first NPC, around its present value, and the heroes' policies."""
    called, found = TELLING_TRAITS.get(table.rules.mix.game), []
    for hero in (True, False):
        first = next((each for each in fighters(table) if each.hero == hero), None)
        if first and called:
            key, now = f"{spelled(table, first.id)}.{called}", int(stored(table, first.id, called))
            values = [each for each in range(now - 3, now + 4) if _can_set(table, key, each)]
            if values:
                found.append(f"{key}={values[0]}..{values[-1]}")
    for key in list(_starts(table))[:1]:
        found.append(f"{key}=0..{min(table.settings[key] + 3, 20)}")
    return [*found, HERO_POLICIES]


def _starts(table: State) -> dict[str, PoolKind]:
    """The pools of the table's own mechanics, by the number that says how much of each is dealt."""
    usual = POOLS.all(State({}, without_mechanics(table.rules), {}))
    return {f"{pool.name}-start": pool for pool in POOLS.all(table) if pool not in usual}


def _dealt(table: State, keys: list[str]) -> State:
    """A running session has dealt its pools already, so a new start would otherwise change nothing."""
    d = Draft(table)
    for key, pool in _starts(table).items() if session(table).number else ():
        for holder in (pool.shared or seats(table)) if key in keys else ():
            pool.set(d, holder, 0)
            pool.add(d, holder, table.settings[key])
    return d.done()


def _can_set(table: State, key: str, value: int) -> bool:
    try:
        _changed(table, "set", key, value)
    except DerringError:
        return False
    return True


def _changed(table: State, verb: str, key: str, value: Value) -> State:
    move = read_line(table, f"{verb} {key} {in_quotes(str(value))}", GM).move
    return apply(table, move, Chance()).done() if move else table


def _values(text: str) -> list[Value]:
    if found := _RANGE.fullmatch(plain_signs(text)):
        values = range(int(found[1]), int(found[2]) + 1, int(found[3] or 1) or -1)
        if not values or values.step < 0:
            raise Unreadable(f'"{text}" must run from low to high, in steps of 1 or more.')
        _check_size(len(values))
        return list(values)
    if not text or ".." in text:
        raise Unreadable(f'"{text}" is not a value or a range of whole numbers. {_FORM}')
    number = whole(text)
    return [text if number is None else number]


def _check_size(points: int) -> None:
    if points > MOST_POINTS:
        raise Unreadable(f"A sweep can have at most {MOST_POINTS} points; this one has {points:,}.")


def _named(axes: list[Axis], point: Point) -> str:
    return " and ".join(f"{axis.key}={value}" for axis, value in zip(axes, point, strict=True))


class Sweep(Fights, kw_only=True):
    """Play one fight across a grid of a trait, ruling, number or policy, and chart the chance of winning."""

    name = "sweep"
    title = "How does the result change?"

    vary: Annotated[
        str,
        Meta(
            title="What to vary",
            description=f"NAME.TRAIT=LOW..HIGH, a ruling with its values, or {HERO_POLICIES}",
        ),
    ]
    by: Annotated[str, Meta(title="A line for each of", description=f"Such as {NPC_POLICIES}")] = ""
    runs: Annotated[int, Meta(title="Fights at each point", ge=1, le=10**9)] = 200

    @classmethod
    def examples(cls, table: State) -> dict[str, list[str]]:
        return {"vary": _examples(table)}

    def answer(self, table: State, work: Work) -> Answer:
        axes = [read_axis(table, text.strip()) for text in [self.vary, *filter(None, [self.by.strip()])]]
        if len({slug(axis.key) for axis in axes}) < len(axes):
            raise Unreadable(f"{axes[0].key} is varied twice.")
        _check_size(len(axes[0].values) * len(axes[-1].values) ** (len(axes) - 1))
        points = [point[::-1] for point in product(*(axis.values for axis in reversed(axes)))]
        matches = [self._match_at(table, axes, point) for point in points]
        tallies = dict(zip(points, play_many(matches, self.runs, self.seed, work), strict=True))
        played = sum(tally.runs for tally in tallies.values())
        used = {side: [policy] for side, policy in self.policies.items()}
        used |= {axis.key: list(map(str, axis.values)) for axis in axes if axis.verb == "policy"}
        return Answer(
            self.title,
            (*_summary(axes, tallies, played, self.runs), *never_bought(table, [*tallies.values()])),
            self.assumed(table, used),
            (_sheet(axes, tallies),),
            {
                "runs": played,
                "seed": self.seed,
                "points": [
                    {
                        "at": {axis.key: value for axis, value in zip(axes, point, strict=True)},
                        "wins": tally.results,
                        "mean_rounds": tally.mean_rounds,
                    }
                    for point, tally in tallies.items()
                ],
            },
            "sampled",
            played < self.runs * len(points),
        )

    def _match_at(self, table: State, axes: list[Axis], point: Point) -> Match:
        policies = self.policies
        try:
            # Rulings go first, since they may bound a trait.
            for axis, value in sorted(zip(axes, point, strict=True), key=lambda each: each[0].verb):
                if axis.verb == "policy":
                    policies[axis.key] = str(value)
                else:
                    table = _changed(table, axis.verb, axis.key, value)
        except DerringError as error:
            raise Unreadable(f"With {_named(axes, point)}: {error}") from None
        dealt = _dealt(table, [axis.key for axis in axes])
        return self.match(dealt, policies, f"With {_named(axes, point)}")


def _summary(axes: list[Axis], tallies: dict[Point, Tally], played: int, runs: int) -> tuple[str, ...]:
    chances = {point: tally.wins["heroes"] / tally.runs for point, tally in tallies.items() if tally.runs}
    if not chances:
        return ("It was stopped before any fight ended.",)
    worst, best = min(chances, key=chances.__getitem__), max(chances, key=chances.__getitem__)
    asked = runs * len(tallies)
    return (
        f"The heroes win {percent(chances[best], 1)} throughout."
        if chances[worst] == chances[best]
        else f"The heroes win from {percent(chances[worst], 1)}, with {_named(axes, worst)}, "
        f"to {percent(chances[best], 1)}, with {_named(axes, best)}.",
        f"It was stopped after {played:,} of {asked:,} fights."
        if played < asked
        else f"Each point is {fight_count(runs)}, with a 95% interval.",
    )


def _sheet(axes: list[Axis], tallies: dict[Point, Tally]) -> Sheet:
    varied = [axis.column(key) for axis, key in zip(axes, ("vary", "by"), strict=False)]
    return Sheet(
        f"The heroes' chance of winning, by {' and '.join(axis.key for axis in axes)}",
        (*varied, *OUTCOME),
        tuple((*at, *outcome(t)) for at, t in tallies.items()),
        Chart(
            "vary",
            ("chance",),
            "Heroes win",
            "lines" if varied[0].kind == "number" else "bars",
            by="by" if len(axes) > 1 else "",
            band=("low", "high"),
        ),
    )


QUESTION = Sweep
