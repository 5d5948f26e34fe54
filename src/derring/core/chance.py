"""The one source of randomness: given faces, kept throws, then a live or seeded generator."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from random import Random, SystemRandom

from msgspec import Struct

from derring.core.text import counted, fold, listing, plain_signs, whole
from derring.dice import weights
from derring.dice.faces import Given
from derring.dice.notation import parse
from derring.dice.spread import MOST_TOTALS, spread_of
from derring.dice.terms import Pool, pools_in, reach
from derring.dice.throws import Roll, roll, roll_from
from derring.errors import Reason, Refused, Unreadable

_FUDGE = {"+": 1, "0": 0, "-": -1, "+1": 1, "1": 1, "-1": -1}
LIVE = SystemRandom()


class Dice(Struct, frozen=True, gc=False, cache_hash=True):
    """Like dice, thrown together. Fudge dice have three sides, -1 to +1."""

    number: int
    sides: int
    fudge: bool = False
    each: bool = False
    """The single faces matter, so a total cannot stand for them."""
    text: str = ""
    """Any other expression, which is still one throw. The fields above then tell only of its first pool."""

    @property
    def lowest(self) -> int:
        """The least total, with no explosion."""
        return spread_of(self.text).lowest if self.text else self.low * self.number

    @property
    def highest(self) -> int:
        """The greatest total, with no explosion. Dice that explode can pass it."""
        return spread_of(self.text).highest if self.text else self.high * self.number

    def can_total(self, total: int) -> bool:
        if not self.text:
            return self.lowest <= total <= self.highest
        if (ways := spread_of(self.text).ways) and min(ways) <= total <= max(ways):
            return total in ways
        low, high = reach(parse(self.text).term)
        return low <= total <= high and (not ways or bool(self.cutoff))

    @property
    def has_odds(self) -> bool:
        """Whether `every_throw` can list them."""
        return not self.text or bool(spread_of(self.text).ways)

    @property
    def cutoff(self) -> str:
        """For exploding dice, what must be said with their odds."""
        return spread_of(self.text).cutoff if self.text else ""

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
    return dice.text or f"{dice.number if dice.number != 1 else ''}{dice.shape}"


@lru_cache(maxsize=256)
def dice_of(text: str) -> Dice:
    """Any expression that has dice in it, as one throw."""
    expression = parse(text)
    first = pools_in(expression.term)[0]
    plain = expression.term is first and first.is_plain and first.dice * (first.sides - 1) < MOST_TOTALS
    return Dice(first.dice, first.sides, first.fudge, text="" if plain else expression.text)


class Throw(Struct, frozen=True, gc=False):
    """What some dice or a bag gave. `faces` is empty where only the total is known."""

    who: str
    kind: str
    total: int = 0
    faces: tuple[int, ...] = ()
    drawn: str = ""


@lru_cache(maxsize=1024)
def every_throw(who: str, dice: Dice) -> tuple[tuple[int, Throw], ...]:
    """Each throw that can be told from the others, with the number of ways to make it."""
    if dice.text:
        if not dice.has_odds:
            raise Unreadable(f"The odds of {dice} are too much work for the table, and are left to the GM.")
        return tuple(
            (ways, Throw(who, dice.text, total)) for total, ways in spread_of(dice.text).ways.items()
        )
    if dice.each:
        every = product(range(dice.low, dice.high + 1), repeat=dice.number)
        return tuple((1, Throw(who, str(dice), sum(faces), faces)) for faces in every)
    return tuple(
        (ways, Throw(who, str(dice), total, (total,) if dice.number == 1 else ()))
        for total, ways in enumerate(weights(dice.number, dice.sides), dice.low * dice.number)
    )


def _unfit(message: str) -> Refused:
    return Refused([Reason("T-4", message, firm=True)])


def _words(dice: Dice, given: str) -> list[str]:
    words = plain_signs(given).replace(",", " ").split()
    return list(words[0]) if dice.fudge and len(words) == 1 and len(words[0]) == dice.number else words


def _whole_throw(who: str, made: Roll) -> Throw:
    return Throw(who, made.expression, made.total, tuple(die.face for die in made.dice))


def _from_brackets(who: str, dice: Dice, brackets: list[str]) -> Throw:
    """An expression's faces, all in one pair of brackets or in one for each pool. It removes those it uses.

    A pool's rerolls and explosions go on in its own brackets, or come in more after the last pool's.
    """
    later, faces = pools_in(parse(dice.text).term), Given(())

    def take(pool: Pool, count: int, first: bool) -> list[int]:
        if first:
            del later[0]
        if faces.used == len(faces.faces) and (at := 0 if first else len(later)) < len(brackets):
            faces.faces += _words(Dice(count, pool.sides, pool.fudge), brackets.pop(at))
        return faces.take(pool, count)

    try:
        made = roll_from(dice.text, take)
        faces.finish()
    except Unreadable as error:
        raise _unfit(str(error)) from None
    return _whole_throw(who, made)


def read_faces(who: str, dice: Dice, given: str) -> Throw:
    """The throw that the text between square brackets stands for."""
    text = plain_signs(given).replace(",", " ").strip()
    if text.startswith("="):
        total = whole(text[1:])
        if dice.each and dice.number > 1:
            raise _unfit(f"The single faces of {dice} matter here: give all {dice.number}.")
        if total is None or not dice.can_total(total):
            raise _unfit(f"{dice} cannot total {text[1:].strip() or 'nothing'}.")
        return Throw(who, str(dice), total, (total,) if dice.number == 1 and not dice.text else ())
    if dice.text:
        return _from_brackets(who, dice, [text])
    words = _words(dice, text)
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


@lru_cache(maxsize=256)
def _thrower(dice: Dice) -> Callable[[str, Random], Throw]:
    """The quickest way to throw these dice. Faces are drawn as by `randrange`, at a third of the cost."""
    kind, sides, low, width = str(dice), dice.sides, dice.low, dice.sides.bit_length()

    def one(who: str, random: Random) -> Throw:
        while (face := random.getrandbits(width)) >= sides:
            pass
        return Throw(who, kind, low + face, (low + face,))

    def several(who: str, random: Random) -> Throw:
        faces, left = [], dice.number
        while left:
            if (face := random.getrandbits(width)) < sides:
                faces.append(low + face)
                left -= 1
        return Throw(who, kind, sum(faces), tuple(faces))

    def any_other(who: str, random: Random) -> Throw:
        return _whole_throw(who, roll(dice.text, rng=random))

    return any_other if dice.text else one if dice.number == 1 else several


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
        throw = self._settled(who, dice) if self.given or self.kept else None
        if throw is None:
            throw = _thrower(dice)(who, self.random)
        self.throws.append(throw)
        return throw

    def _settled(self, who: str, dice: Dice) -> Throw | None:
        given, kept = self._next(who, str(dice))
        if given:
            return self._read(who, dice, given)
        return kept if kept and (kept.faces or not dice.each) else None

    def _read(self, who: str, dice: Dice, given: str) -> Throw:
        if not dice.text or given.startswith("="):
            return read_faces(who, dice, given)
        at = len(self.throws)
        throw = _from_brackets(who, dice, rest := list(self.given[at:]))
        self.given = (*self.given[: at + 1], *rest)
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
