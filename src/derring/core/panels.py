"""What modules put on screen, as plain values. The pages draw these and know no rules."""

from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "good", "bad", "owed"]


class Meter(Struct, frozen=True, gc=False):
    """A quantity that is drawn: chips, dice, a bar up to `top`, a score beside the `top` one, or by
    its `parts`: pips, cubes, or a bag of cubes."""

    label: str
    value: float
    style: Literal["chips", "dice", "bar", "score", "pips", "cubes", "bag"]
    top: float | None = None
    parts: tuple[tuple[str, float], ...] = ()
    key: bool = True
    """It is on a character's row, as well as on their sheet."""
    last: bool = False
    """Few characters have it, so it follows the meters that line up from row to row."""


class Tag(Struct, frozen=True, gc=False):
    """A condition, a debt or a benefit in force. `public` lets players see it on an NPC."""

    text: str
    tone: Tone = "plain"
    detail: str = ""
    public: bool = False


class Figure(Struct, frozen=True, gc=False):
    """A line of a sheet. With `fact`, the GM can change it by `set`. `key` figures stay in sight.

    A passage of text, such as a note, is a label with no value.
    """

    label: str
    value: str
    group: str = "Traits"
    fact: str = ""
    stored: str = ""
    """What `set` would replace, where the value shown has terms on it."""
    key: bool = False
    seen_by: Literal["all", "player", "gm"] = "all"
    """Who may see it on a hero: every seat, only their own player and the GM, or the GM alone."""
    name: str = ""
    """The start of a label that goes on, in brackets, to describe the thing."""
    note: str = ""
    """A word on where the value comes from, for the open sheet."""
    folded: bool = False
    """It is seldom needed, so a screen may fold its group away."""


class SheetRoll(Struct, frozen=True, gc=False):
    """A figure that rolls when it is tapped. `name` is what the `roll` blank of the Roll form takes."""

    name: str
    adds: str
    """As players write it: `+6`, `13−` or `2d6+1`."""
    group: str
    line: str
    """Empty for a seat that does not play the character."""
    damage: str = ""
    untrained: bool = False
    """A skill in which the character has no ranks, so a screen may fold it away."""


Widget = Meter | Tag | Figure | SheetRoll


class Die(Struct, frozen=True, gc=False):
    """One die as it lies. `shape` is `d20`, `d6`, `dF` and so on, or `cube`."""

    shape: str
    face: str
    counts: bool = True
    extra: bool = False
    """It was bought, as a second die or an added one."""


class Term(Struct, frozen=True, gc=False):
    """A named part of a total."""

    label: str
    amount: int


class Score(Struct, frozen=True, gc=False):
    """A roll as one seat may see it. Whatever is kept from that seat is empty."""

    total: int | None
    """None for something drawn, which has no total."""
    dice: tuple[Die, ...] = ()
    terms: tuple[Term, ...] = ()
    against: str = ""
    result: Literal["", "success", "failure"] = ""
    announced: bool = False
    throw: bool = False
    """Dice that are not a roll, such as damage."""


class Card(Struct, frozen=True, gc=False, cache_hash=True):
    """Something that is waiting, or the last thing rolled."""

    title: str
    lines: tuple[str, ...] = ()
    waits_on: tuple[str, ...] = ()
    score: Score | None = None
    meters: tuple[Meter, ...] = ()
