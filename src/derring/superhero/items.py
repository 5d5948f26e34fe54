"""Powers that are things: dropped, bent, broken or destroyed (PP-10)."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import Move
from derring.core.panels import Tag
from derring.core.state import Record, State
from derring.core.text import fold, possessive, unknown
from derring.errors import Reason
from derring.play.characters.character import name
from derring.play.hooks import PANEL, POWER_RENAMED, USE_RESOLVES
from derring.play.powers.power import Power, change_power, find_power, power, powers, switch_off
from derring.play.powers.uses import Use
from derring.superhero.builds import Effect, build
from derring.superhero.moments import SET_ASIDE

section = Section()

PICK_UP = "pick-up"
HARM = ("whole", "bent", "broken", "destroyed")
BROKEN, DESTROYED = HARM.index("broken"), HARM.index("destroyed")


class Item(Struct, frozen=True):
    key: str
    harm: int = 0
    dropped: bool = False

    @property
    def state(self) -> str:
        return "dropped" if self.dropped and self.harm < BROKEN else HARM[self.harm]

    @property
    def works(self) -> bool:
        return not self.dropped and self.harm < BROKEN


@section.record
class Items(Record, frozen=True):
    """Those of a character's that are not whole and in hand."""

    kind = "item-states"
    personal = True
    items: tuple[Item, ...] = ()


def creation(s: State, who: str, held: Power) -> Effect | None:
    """The effect by which a power makes an object, if it does."""
    return next((each for each in build(s, who, held.name).effects if each.name == "Create"), None)


def _sharing(s: State, who: str, held: Power) -> list[Power]:
    """Alternate powers are one thing, but a created object is a thing apart."""
    if creation(s, who, held):
        return [held]
    return [each for each in powers(s, who) if each.family == held.family and not creation(s, who, each)]


def item(s: State, who: str, held: Power) -> Item:
    return next((each for each in s.of(Items, who).items if each.key == held.key), Item(held.key))


def in_hand(s: State, who: str) -> list[Power]:
    """What a disarm or a smash may be after when it names nothing, the easiest to take first."""

    def has(held: Power, modifier: str) -> bool:
        return any(each.times(modifier) for each in build(s, who, held.name).effects)

    working = [each for each in powers(s, who) if item(s, who, each).works]
    gear = [each for each in working if build(s, who, each.name).equipment and each.range != "personal"]
    return [each for each in working if has(each, "Easily Removable")] + gear


def set_item(d: Draft, who: str, held: Power, new: Item) -> None:
    """What no longer works is switched off. What is permanent comes back on with it."""
    for each in _sharing(d, who, held):
        worked = item(d, who, each).works
        others = [other for other in d.of(Items, who).items if other.key != each.key]
        own = [replace(new, key=each.key)] if new.harm or new.dropped else []
        d.put(Items(who, (*others, *own)))
        lost = new.harm == DESTROYED if creation(d, who, each) else not new.works
        if lost and each.active:
            switch_off(d, who, each.name)
        elif new.works and not worked and each.duration == "permanent" and not each.alternate_of:
            change_power(d, who, each.name, active=True)


def unusable(s: State, who: str, held: Power) -> Iterator[Reason]:
    if not (now := item(s, who, held)).works and not creation(s, who, held):
        yield Reason(
            "PP-10", f"{possessive(name(s, who))} item {held.name} is {now.state}, and cannot be used."
        )


@section.answers(FORBID, given=Items)
def _out_of_use(s: State, move: Move) -> Iterator[Reason]:
    """Whatever move names it, such as a counter or a check, but for the one that picks it up."""
    if s.get(Items, move.who) and move.verb != PICK_UP:
        called = getattr(move, "power", "") or getattr(move, "with_", "")
        if held := find_power(s, move.who, called):
            yield from unusable(s, move.who, held)


@section.answers(SET_ASIDE)
def _out_of_hand(s: State, who: str, held: Power) -> Iterator[bool]:
    yield any(unusable(s, who, held))


@section.on(USE_RESOLVES, given=Items)
def _made_afresh(d: Draft, use: Use) -> None:
    if d.get(Items, use.who) and creation(d, use.who, held := power(d, use.who, use.power)):
        set_item(d, use.who, held, Item(held.key))


@section.on(POWER_RENAMED)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    if had := d.get(Items, who):
        now = (replace(each, key=fold(called)) if each.key == old else each for each in had.items)
        d.change(had, items=tuple(now))


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    for held in powers(s, who) if s.get(Items, who) else ():
        if (state := item(s, who, held).state) != "whole" and _sharing(s, who, held)[0] == held:
            yield Tag(f"{held.name} {state}", "owed", public=True)


def _write_state(d: Draft, who: str, word: str, text: str) -> None:
    held, state = power(d, who, word), fold(text)
    if state == "dropped":
        set_item(d, who, held, Item(held.key, min(item(d, who, held).harm, BROKEN - 1), True))
    elif state in HARM:
        set_item(d, who, held, Item(held.key, HARM.index(state)))
    else:
        raise unknown("state", text, (*HARM, "dropped"), listed=True)


section.fact("NAME.POWER.state", _write_state, last=True)(
    lambda s, who, word: item(s, who, power(s, who, word)).state
)
