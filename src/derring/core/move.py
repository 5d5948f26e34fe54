"""A move, declared once: its verb, arguments, price, the rules that can forbid it, and what it does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from inspect import get_annotations
from typing import ClassVar, NamedTuple

from msgspec import NODEFAULT, Struct

from derring.core.args import Arg, Choice, Flag, Word
from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.state import GM, State
from derring.errors import Reason

MAIN, QUICK, MORE = "main", "quick", "more"
"""Where an offer stands: a large button, a small one always in sight, or in the list of other moves."""
CARD, TURN = "card", "turn"
"""Among a move's `places`: on any card; and MAIN or QUICK, though in a fight only in its character's turn."""


def because(rules: str, message: str, firm: bool = False) -> list[Reason]:
    """One reason under each of several rules, such as `"T-1 T-3"`."""
    return [Reason(rule, message, firm) for rule in rules.split()]


class Cost(Struct):
    """One item of a price."""

    def label(self, s: State) -> str:
        return ""

    def forbid(self, s: State) -> Iterable[Reason]:
        return ()

    def pay(self, d: Draft) -> None:
        """Take the cost, as far as it can be taken: a forced move may be short."""


class Odds(NamedTuple):
    """What a seat may know of a move's chances: one figure, or a ladder where the target is secret."""

    chance: Fraction | None = None
    of: str = "to succeed"
    ladder: tuple[tuple[int, Fraction], ...] = ()
    note: str = ""


class Keypad(Struct, frozen=True):
    """A throw that a move will make, so that real dice or cubes can stand in for it."""

    label: str
    source: Dice | tuple[str, ...]


class Offer(Struct, frozen=True):
    """A move that a seat is shown. Whether it is allowed is the move's own business."""

    move: Move
    label: str
    place: str = MORE
    """MAIN, QUICK, MORE, or the key of the waiting thing that it answers."""
    asks: tuple[str, ...] = ()
    """The fields that its form lets a person fill in."""
    at_once: bool = False
    """A tap makes the move as it stands, although it has a form."""
    note: str = ""
    advanced: tuple[str, ...] = ()
    """More fields, which the form may fold away."""
    leads: bool = False
    """It comes before every other offer in its place."""
    about: str = ""
    """The label of the meter or figure beside which a sheet shows it."""
    picks: str = ""
    """The field under which its form lists the move's `picks`."""


class Pick(NamedTuple):
    """One way to fill in a form. What it would do for its character is found by trying it."""

    move: Move
    label: str
    note: str = ""
    last: bool = False
    """It comes after the others, however much it helps."""
    gist: str = ""
    """What it does, for when trying it finds no gain."""


class Gauge(NamedTuple):
    """One measure of how a character stands, such as `55%` and `to hit`."""

    reads: str
    what: str
    worth: float
    """More is better, and 1 is about a point on a roll that they will soon make."""


class Move(Struct, kw_only=True):
    """Subclasses declare arguments as fields annotated with an `Arg`. The docstring is the help."""

    who: str = ""
    seat: str = GM
    riders: tuple[str, ...] = ()

    verb: ClassVar[str]
    rule: ClassVar[str]
    by: ClassVar[str] = "character"
    """Whose line it is: a `character`'s, the `gm`'s, or `either`'s."""
    group: ClassVar[str] = ""
    """Its heading among the other moves; by default its module's title."""
    needs: ClassVar[tuple[str, ...]] = ()
    """Modules without which it is not offered, and is refused."""
    late: ClassVar[bool] = False
    """It ends or removes something, so its button comes after the others."""
    prepares: ClassVar[bool] = False
    hurries: ClassVar[bool] = False
    """It may close what another seat can still answer, so a player's offer of it is tried out (T-12)."""
    places: ClassVar[str] = f"{CARD} {MAIN} {QUICK} {MORE}"
    """Where this class's own `offers` and `beside` may put one. Screens ask only for those in sight."""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterable[Offer]:
        """What to show this seat. `who` is empty for the GM's own moves."""
        return ()

    @classmethod
    def answers(cls, s: State, who: str, seat: str) -> Iterable[Offer]:
        """Those of its `offers` that stand on cards. It is worth giving where the others are costly."""
        return cls.offers(s, who, seat)

    @classmethod
    def beside(cls, s: State, who: str) -> Iterable[Offer]:
        """The GM's own moves that concern one character, and stand beside them."""
        return ()

    @classmethod
    def picks(cls, s: State, who: str) -> Iterable[Pick]:
        """Asked only when its form is opened. None of them throws dice."""
        return ()

    @classmethod
    def read_as(cls, s: State, who: str, words: Sequence[Word]) -> type[Move]:
        """The move that a line with this verb means, given the words that follow it."""
        return cls

    def unfold(self, s: State, offer: Offer) -> Offer:
        """Its offer, with any note or form that is too costly to give while only its label is in sight."""
        return offer

    def prepare(self, d: Draft) -> None:
        """What happens before the move is judged, where `prepares` is set. It throws no dice."""

    def may_hurry(self, s: State) -> bool:
        """As `hurries`, where that depends on the table."""
        return self.hurries

    def forbid(self, s: State) -> Iterable[Reason]:
        return ()

    def price(self, s: State) -> Iterable[Cost]:
        return ()

    def apply(self, d: Draft) -> None:
        raise NotImplementedError

    def caption(self, s: State) -> str:
        """What its button says, where that names one of its fields and so must follow a form."""
        return ""

    def preview(self, s: State) -> str:
        """The figures that it comes to, which its form shows beside the price."""
        return ""

    def idle(self, s: State) -> Iterable[str]:
        """The fields that mean nothing beside the others' values. A form hides them, and leaves them out."""
        return ()

    def throws(self, s: State) -> Sequence[Keypad]:
        return ()

    def odds(self, s: State) -> Odds | None:
        return None

    def odds_ahead(self, s: State) -> Odds | None:
        """For its form, those of the roll that it leads to. Without them the form tries the move out."""
        return None

    def stamp(self, s: State) -> str:
        """Names the moment that the move answers, so that a tap on an old screen can be refused."""
        return ""

    @property
    def by_gm(self) -> bool:
        return self.seat == GM


class Rider(Move, kw_only=True):
    """One word that a module adds to another's move, with its own price. It applies after its host."""

    host: Move

    title: ClassVar[str]
    gives_way: ClassVar[bool] = False
    """Its word is read as one of the host's arguments if it can be, as for a skill of that name."""
    listed: ClassVar[bool] = True
    """False for a word that is known only so that its refusal can say why."""

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        """Whether it goes with such a move, by what that move can do."""
        raise NotImplementedError

    def offered(self, s: State) -> bool:
        return True

    def note(self, s: State) -> str:
        return ""


class Field(Struct, frozen=True):
    name: str
    word: str
    arg: Arg
    required: bool
    default: object


@lru_cache(maxsize=4096)
def _own_hints(base: type) -> dict[str, object]:
    """Read once for each class: `get_type_hints` reads every base again, which slows start-up."""
    return get_annotations(base, eval_str=True)


@lru_cache(maxsize=4096)
def arguments(move: type[Move]) -> tuple[Field, ...]:
    hints = {name: hint for each in reversed(move.__mro__) for name, hint in _own_hints(each).items()}
    defaults = dict(zip(reversed(move.__struct_fields__), reversed(move.__struct_defaults__), strict=False))
    found = []
    for name in move.__struct_fields__:
        word, default = name.strip("_").replace("_", "-"), defaults.get(name, NODEFAULT)
        for arg in getattr(hints[name], "__metadata__", ()):
            found.append(Field(name, word, arg, default is NODEFAULT, default))
    return tuple(found)


def keywords(move: type[Move]) -> Iterable[str]:
    """The words that mean something in this move's line, which a name must not be mistaken for."""
    yield from move.verb.split()
    for field in arguments(move):
        yield field.word if isinstance(field.arg, Flag) else field.arg.after
        if isinstance(field.arg, Choice) and not callable(field.arg.options):
            yield from field.arg.options
