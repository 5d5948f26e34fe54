"""The joint odds of the STUN and BODY of normal damage."""

from fractions import Fraction
from math import comb
from typing import Annotated

from msgspec import Meta

from derring.core.state import State
from derring.core.text import percent
from derring.dice.counts import bytes_for, unpack
from derring.errors import Unreadable
from derring.lab.answers import Answer, Cell, Chart, Column, Sheet
from derring.lab.questions import LabQuestion, Work

MOST_DICE = 100


def normal_damage(dice: int) -> dict[tuple[int, int], Fraction]:
    """The chance of each (STUN, BODY) on so many d6. A 1 does no BODY, a 6 does 2, and the rest do 1."""
    if not 0 <= dice <= MOST_DICE:
        raise Unreadable(f"The odds of normal damage are given for 0 to {MOST_DICE} dice, not {dice}.")
    every = 6**dice
    size = bytes_for(every)
    width = 8 * size
    # The weights of the STUN of each number of dice that show 2 to 5, packed as in `dice.counts`.
    middles = [1]
    for _ in range(dice):
        pair = middles[-1] + (middles[-1] << width)
        middles.append(pair + (pair << 2 * width))
    chances: dict[tuple[int, int], Fraction] = {}
    # Turning every die over swaps the 1s with the 6s, so the upper half mirrors the lower.
    for body in range(dice + 1):
        packed = 0
        for sixes in range(body // 2 + 1):
            middle = body - 2 * sixes
            packed += comb(dice, middle) * comb(dice - middle, sixes) * middles[middle] << 3 * sixes * width
        row = unpack(packed, size, 3 * body + 1)
        # Each row is symmetric too.
        half = [Fraction(ways, every) for ways in row[: (len(row) + 1) // 2]]
        for stun, chance in enumerate(half + half[: len(row) // 2][::-1], dice + body):
            chances[stun, body] = chances[7 * dice - stun, 2 * dice - body] = chance
    return chances


class Damage(LabQuestion, kw_only=True):
    """The exact odds of the STUN and BODY of a normal attack, each alone and both at once."""

    name = "damage"
    title = "How much STUN and BODY will these dice do?"
    games = ("phase-turns",)

    dice: Annotated[int, Meta(title="Dice of normal damage", ge=1, le=MOST_DICE)] = 8
    stun: Annotated[int, Meta(title="STUN to reach", ge=0, le=6 * MOST_DICE)] = 30
    body: Annotated[int, Meta(title="BODY to reach", ge=0, le=2 * MOST_DICE)] = 9

    def answer(self, table: State, work: Work) -> Answer:
        joint = normal_damage(self.dice)
        stuns: dict[int, Fraction] = {}
        bodies: dict[int, Fraction] = {}
        both = Fraction()
        for (stun, body), chance in joint.items():
            stuns[stun] = stuns.get(stun, 0) + chance
            bodies[body] = bodies.get(body, 0) + chance
            if stun >= self.stun and body >= self.body:
                both += chance
        said = f"{self.dice}d6 rolls at least {self.stun} STUN and {self.body} BODY together"
        return Answer(
            self.title,
            (f"{said} in {percent(both, 2)} of hits.",),
            "The attack hits and does normal damage. Figures are as rolled, before defenses, and before "
            "any ruling that doubles STUN on the knocked-out or raises it to the BODY that gets through.",
            (_sheet("STUN", stuns), _sheet("BODY", bodies)),
            {"chance": both, "stun": dict(sorted(stuns.items())), "body": dict(sorted(bodies.items()))},
        )


def _sheet(title: str, chances: dict[int, Fraction]) -> Sheet:
    rows: list[tuple[Cell, ...]] = []
    at_least = Fraction(1)
    for amount, chance in sorted(chances.items()):
        rows.append((amount, chance, at_least))
        at_least -= chance
    key = title.lower()
    columns = (
        Column(key, title),
        Column("chance", "Chance", "chance"),
        Column("at_least", "At least", "chance"),
    )
    return Sheet(title, columns, tuple(rows), Chart(key, ("chance",), "Chance", "bars"))


QUESTION = Damage
