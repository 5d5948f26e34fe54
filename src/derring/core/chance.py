"""The one source of randomness: given faces, kept throws, then a live or seeded generator."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from random import Random, SystemRandom

from msgspec import Struct

from derring.core.text import counted, fold, listing, plain_signs, whole
from derring.dice import weights
from derring.errors import Reason, Refused

_FUDGE = {"+": 1, "0": 0, "-": -1, "+1": 1, "1": 1, "-1": -1}
LIVE = SystemRandom()


class Dice(Struct, frozen=True, gc=False):
    """Like dice, thrown together. Fudge dice have three sides, -1 to +1."""

    number: int
    sides: int
    fudge: bool = False
    each: bool = False
    """The single faces matter, so a total cannot stand for them."""

    @property
    def low(self) -> int:
        return -1 if self.fudge else 1

    @property
    def high(self) -> int:
        return self.low + self.sides - 1

    @property
    def shape(self) -> str:
        """The name of one of them."""
        return "dF" if self.fudge else f"d{self.sides}"

    def __str__(self) -> str:
        return _notation(self)


@lru_cache(maxsize=256)
def _notation(dice: Dice) -> str:
    return f"{dice.number if dice.number != 1 else ''}{dice.shape}"


class Throw(Struct, frozen=True, gc=False):
    """What some dice or a bag gave. `faces` is empty where only the total is known."""

    who: str
    kind: str
    total: int = 0
    faces: tuple[int, ...] = ()
    drawn: str = ""


@lru_cache(maxsize=256)
def every_throw(who: str, dice: Dice) -> tuple[tuple[int, Throw], ...]:
    """Each throw that can be told from the others, with the number of ways to make it."""
    if dice.each:
        every = product(range(dice.low, dice.high + 1), repeat=dice.number)
        return tuple((1, Throw(who, str(dice), sum(faces), faces)) for faces in every)
    return tuple(
        (ways, Throw(who, str(dice), total, (total,) if dice.number == 1 else ()))
        for total, ways in enumerate(weights(dice.number, dice.sides), dice.low * dice.number)
    )


def _unfit(message: str) -> Refused:
    return Refused([Reason("T-4", message, firm=True)])


def read_faces(who: str, dice: Dice, given: str) -> Throw:
    """The throw that the text between square brackets stands for."""
    text = plain_signs(given).replace(",", " ").strip()
    if text.startswith("="):
        total = whole(text[1:])
        if dice.each and dice.number > 1:
            raise _unfit(f"The single faces of {dice} matter here: give all {dice.number}.")
        if total is None or not dice.low * dice.number <= total <= dice.high * dice.number:
            raise _unfit(f"{dice} cannot total {text[1:].strip() or 'nothing'}.")
        return Throw(who, str(dice), total, (total,) if dice.number == 1 else ())
    words = text.split()
    if dice.fudge and len(words) == 1 and len(text) == dice.number:
        words = list(text)
    if len(words) != dice.number:
        raise _unfit(f"{dice} needs {counted(dice.number, 'face')}, not {len(words)}.")
    faces = []
    for word in words:
        face = _FUDGE.get(word) if dice.fudge else whole(word)
        if face is None or not dice.low <= face <= dice.high:
            shows = "+, 0 or -" if dice.fudge else f"1 to {dice.sides}"
            raise _unfit(f"A {dice.shape} shows {shows}, not {word}.")
        faces.append(face)
    return Throw(who, str(dice), sum(faces), tuple(faces))


class Chance:
    """The throws of one move. An empty pair of brackets leaves that throw to the table."""

    __slots__ = ("given", "kept", "random", "throws")

    def __init__(
        self, random: Random = LIVE, given: Sequence[str] = (), kept: tuple[Throw, ...] = ()
    ) -> None:
        self.random = random
        self.given = given
        self.kept = kept
        self.throws: list[Throw] = []

    def roll(self, who: str, dice: Dice) -> Throw:
        kind = _notation(dice)
        given, kept = self._next(who, kind) if self.given or self.kept else ("", None)
        if given:
            throw = read_faces(who, dice, given)
        elif kept and (kept.faces or not dice.each):
            throw = kept
        else:
            sides, low, bits = dice.sides, -1 if dice.fudge else 1, self.random.getrandbits
            faces: list[int] = []
            while len(faces) < dice.number:  # As `randrange` does it, at a third of the cost.
                if (face := bits(sides.bit_length())) < sides:
                    faces.append(low + face)
            throw = Throw(who, kind, sum(faces), tuple(faces))
        self.throws.append(throw)
        return throw

    def draw(self, who: str, bag: Mapping[str, int]) -> str:
        """One thing from a bag that is not empty, each as likely as any other."""
        given, kept = self._next(who, "bag")
        held = {name: count for name, count in bag.items() if count > 0}
        if given:
            drawn = fold(given)
            if drawn not in held:
                raise _unfit(f"The bag holds {listing(held)}, and no {drawn}.")
        elif kept and kept.drawn in held:
            drawn = kept.drawn
        else:
            [drawn] = self.random.sample(list(held), 1, counts=held.values())
        self.throws.append(Throw(who, "bag", drawn=drawn))
        return drawn

    def set_apart(self, count: int) -> bool:
        """Where the next brackets hold more than so many faces, the rest are a throw of their own."""
        at = len(self.throws)
        words = self.given[at].replace(",", " ").split() if at < len(self.given) else []
        if len(words) <= count or words[0].startswith("="):
            return False
        apart = " ".join(words[:count]), " ".join(words[count:])
        self.given = (*self.given[:at], *apart, *self.given[at + 1 :])
        return True

    def pass_over(self, count: int) -> None:
        """So many of the next brackets are for later throws. This one takes the pair after them, if any."""
        at, given = len(self.throws), list(self.given)
        if at < len(given):
            given.insert(at, given.pop(at + count) if at + count < len(given) else "")
            self.given = given

    def use_up_kept(self) -> None:
        """Count the kept throws as this move's own, so that undoing it keeps them again."""
        if self.given:
            self.finish()
        self.throws, self.kept = list(self.kept), ()

    def finish(self) -> None:
        if len(self.given) > len(self.throws):
            made = {0: "no throw", 1: "one throw"}.get(len(self.throws), f"{len(self.throws)} throws")
            raise _unfit(f"This move makes {made}, but the line gives {len(self.given)}.")

    def _next(self, who: str, kind: str) -> tuple[str, Throw | None]:
        given = self.given[len(self.throws)].strip() if len(self.throws) < len(self.given) else ""
        for index, throw in enumerate(self.kept):
            if throw.who == who and throw.kind == kind:
                self.kept = self.kept[:index] + self.kept[index + 1 :]
                return given, throw
        return given, None
