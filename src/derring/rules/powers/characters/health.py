"""Hit points and what their loss brings (PC-4), and what comes back with time (PC-6)."""

from collections.abc import Iterator

from derring.core.args import read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Meter
from derring.core.state import Record, State
from derring.play.characters.character import character, does, figure
from derring.play.characters.traits import Trait, loss_to_keep, stored, trait
from derring.play.conditions.condition import Condition, has, inflict, lift
from derring.play.hooks import PANEL, TRAIT_SET, TRAITS
from derring.play.sessions.intervals import set_waited

section = Section()

HP = section.number("starting-hp", 6, "PC-4", "How many HP does a character start with?", 1)
MINION_HP = section.number("minion-hp", 1, "PC-4", "How many HP does a minion start with?", 1)
DEAD_AT = section.number("dead-below", 3, "PC-4", "How far below 0 HP is a character dead?", 1)
REGENERATION = section.number(
    "regeneration-rounds", 10, "PC-6", "In how many rounds does Regeneration restore its rank in HP?", 1
)
section.number("weaken-returns", 1, "PC-6", "How many weakened points return each turn?")
section.number("weaken-ability", 2, "PC-6", "How many weakened points take one rank from an ability?", 1)
FROM_HP = "hp"
"""The source of the conditions that follow from HP."""
MENDING = "lost hp"
"""What the time towards natural healing is kept under. No condition has a space in its name."""


@section.record
class Health(Record, frozen=True):
    kind = "health"
    personal = True
    lost: int = 0
    mending: int = 0
    """Regeneration's ranks, added up each round, that have yet to make a whole HP."""


def _starting_hp(s: State, who: str) -> int:
    return MINION_HP(s) if character(s, who).minion else HP(s)


section.has(TRAITS, Trait("max-hp", "HP when unhurt", _starting_hp, low=1))


def hp(s: State, who: str) -> int:
    return trait(s, who, "max-hp") - s.of(Health, who).lost


@section.on(TRAIT_SET)
def _full_value_set(d: Draft, who: str, called: str, before: int | str) -> None:
    if called == "max-hp" and (health := d.get(Health, who)):
        d.change(health, lost=loss_to_keep(d, health.lost, int(stored(d, who, called)) - int(before)))


def set_hp(d: Draft, who: str, to: int) -> str:
    return change_hp(d, who, to - hp(d, who))


def change_hp(d: Draft, who: str, by: int) -> str:
    """Give the condition that it leaves, if any. Any gain stabilises."""
    if not by:
        return ""
    health = d.of(Health, who)
    d.put(Health(who, health.lost - by, health.mending))
    to = trait(d, who, "max-hp") - health.lost + by
    if by >= health.lost:
        set_waited(d, who, MENDING)
    below = "incapacitated" if by > 0 else "dying"
    state = "dead" if to <= -DEAD_AT(d) else below if to < 0 else "battered" if to == 0 else ""
    # Dying that the GM has inflicted outlasts a loss of HP.
    over = ("dying",) if by > 0 or state == "dead" else ()
    lift(d, who, lambda each: each.name != state and (each.source == FROM_HP or each.name in over))
    if state:
        inflict(d, who, Condition(state, source=FROM_HP))
    return state


def stabilise(d: Draft, who: str) -> None:
    lift(d, who, lambda each: each.name == "dying")
    if hp(d, who) < 0:
        inflict(d, who, Condition("incapacitated", source=FROM_HP))


def heal(d: Draft, who: str, amount: int) -> str:
    """Restore HP, and say how that went, in words that follow the character's name."""
    if has(d, who, "dead"):
        return does(d, who, "is past healing")
    gained, dying = min(amount, d.of(Health, who).lost), has(d, who, "dying")
    if gained <= 0:
        return does(d, who, "regains no HP")
    change_hp(d, who, gained)
    stable = f", and {does(d, who, 'is')} stable" if dying else ""
    return f"{does(d, who, 'regains')} {figure(d, who, f'{gained} ')}HP{stable}"


def _write(d: Draft, who: str, text: str) -> None:
    set_hp(d, who, read_number("HP", text))


section.fact("NAME.hp", _write)(hp)


@section.answers(PANEL)
def _bar(s: State, who: str) -> Iterator[Meter]:
    yield Meter("HP", hp(s, who), "bar", trait(s, who, "max-hp"))


def is_hurt(s: State, who: str) -> bool:
    return s.of(Health, who).lost > 0


def regenerate(d: Draft, who: str, rank: int) -> str:
    health = d.of(Health, who)
    gained, mending = divmod(health.mending + rank, REGENERATION(d))
    d.change(health, mending=mending if gained < health.lost else 0)
    return heal(d, who, gained) if gained else ""
