"""Effects that are bought before a roll. Each is held until its character makes a roll that it fits."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from derring.core.assembly import MOVES
from derring.core.chance import every_throw
from derring.core.draft import Draft
from derring.core.engine import branches
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Odds
from derring.core.panels import Tag
from derring.core.state import State
from derring.errors import Refused
from derring.play.characters.character import figure, subject
from derring.play.characters.lastings import Lasting, give, keep, lastings
from derring.play.hooks import CHECK, PANEL, ROLL_MADE
from derring.play.rolls.checks import MakeRoll
from derring.play.rolls.effects import Effect
from derring.play.rolls.roll import Roll, changed, result

section = Section()

_HELD = "bought-before"


class Advance(Struct, frozen=True):
    name: str
    """The word that buys it on a roll's line."""
    label: str
    effect: Callable[[State], Effect]
    kinds: tuple[str, ...] = ()
    """With none, any kind of roll."""
    marks: tuple[str, ...] = ()

    def fits(self, s: State, roll: Roll) -> bool:
        return (not self.kinds or roll.sort in self.kinds) and not self.effect(s).unfit(roll)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.effect(s).throws(s, self.label)


ADVANCES: Part[Advance] = Part()


class Hold(Cost):
    """Costs are paid before a move is carried out, so its roll finds this waiting."""

    who: str
    name: str

    def pay(self, d: Draft) -> None:
        give(d, self.who, Lasting(_HELD, self.name, until="session"))


def held(s: State, who: str) -> list[Advance]:
    if not (known := ADVANCES.named(s)):
        return []
    return [known[each.about] for each in lastings(s, who) if each.name == _HELD and each.about in known]


def _use(d: Draft, who: str, advance: Advance) -> None:
    items = list(lastings(d, who))
    items.remove(next(each for each in items if (each.name, each.about) == (_HELD, advance.name)))
    keep(d, who, tuple(items))


def _bring_brackets_forward(d: Draft, advance: Advance) -> None:
    """Its brackets come after those of the move's own throws, some of which may be yet to make."""
    if not (d.chance.given and d.move):
        return
    before = 0
    for part in MOVES(d).with_riders(d.move):
        if part is not d.move and part.verb == advance.name:
            break
        before += len(part.throws(d.base))
    if (later := before - len(d.chance.throws)) > 0:
        d.chance.pass_over(later)


@section.on(ROLL_MADE, given=_HELD)
def _redeem(d: Draft, who: str) -> None:
    if not (bought := held(d, who)):
        return
    on_line = d.move.riders if d.move else ()
    # In the order of their brackets: those on the line, and then those that were held already.
    for advance in sorted(bought, key=lambda each: (*on_line, each.name).index(each.name)):
        if not advance.fits(d, roll := d.of(Roll, who)):
            continue
        _use(d, who, advance)
        if advance.throws(d):
            _bring_brackets_forward(d, advance)
        first = roll.natural - roll.lift
        _, told = advance.effect(d).apply(d, who, replace(roll, marks=roll.marks + advance.marks))
        if d.headline == len(d.said):
            d.headline += 1  # The roll's own line follows.
        gained = f" on a throw of {first}, for {told}" if roll.dice else f", for {told}"
        d.say(f"{subject(d, who, 'uses')} {advance.label}{figure(d, who, gained)}.")


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    return (
        Tag(f"{each.label} is ready", "good", "It joins the next roll that it fits.") for each in held(s, who)
    )


def used_by(s: State, move: Move) -> list[Advance]:
    """Those that its character holds already, and that this move would use. Found by trying it."""
    if not (had := held(s, move.who)) or not move.throws(s):
        return []
    try:
        _, after = next(branches(s, replace(move, riders=()), force=True))
    except Refused:
        return []
    for left in held(after, move.who):
        if left in had:
            had.remove(left)
    return had


def held_throws(s: State, move: Move) -> list[Keypad]:
    """The throws that come after the move's own, and its riders'."""
    return [keypad for each in used_by(s, move) for keypad in each.throws(s)]


def quick_odds(s: State, move: Move) -> Odds | None:
    """Of a bare or named roll, with all that was bought before it. Any other move must be tried out."""
    known = ADVANCES.named(s)
    if not isinstance(move, MakeRoll) or not known.keys() >= set(move.riders):
        return None
    parts, roll = move.parts(s, move.aimed(s)), move.unthrown(s)
    if not roll or not parts or parts.edge:
        return None
    effects = [each.effect(s) for each in (*(known[word] for word in move.riders), *used_by(s, move))]
    thrown = [CHECK(s).dice, *filter(None, (each.dice(s) for each in effects))]
    if not all(each.has_odds for each in thrown):
        return None
    ways = [
        (count, changed(s, roll, {"natural": throw.total}))
        for count, throw in every_throw(move.who, CHECK(s).dice)
    ]
    for effect in effects:
        ways = _after(s, ways, effect)
    won = sum(share for share, each in ways if result(s, each) == "success")
    return Odds(Fraction(won, sum(share for share, _ in ways)), note=max(each.cutoff for each in thrown))


def _after(s: State, ways: list[tuple[int, Roll]], effect: Effect) -> list[tuple[int, Roll]]:
    """Rolls that differ only in how their dice lie are counted as one."""
    found: dict[tuple[int, int, tuple[str, ...]], tuple[int, Roll]] = {}
    for share, roll in ways:
        for count, after in effect.ways(s, roll):
            key = after.natural, after.bonus, after.marks
            found[key] = share * count + (found[key][0] if key in found else 0), after
    return list(found.values())
