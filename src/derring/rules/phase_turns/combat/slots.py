"""A Multipower's slots, each of which holds a switchable power or an attack (HC-28)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag, Number, Speaker
from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.panels import Figure
from derring.core.state import State
from derring.core.text import fold, listing, possessive
from derring.errors import Reason
from derring.play.characters.character import name
from derring.play.characters.edits import SheetEdit
from derring.play.characters.notes import KeptPassage
from derring.play.hooks import SHEET
from derring.rules.phase_turns.characters.power_edits import (
    MULTIPOWERS,
    multipower_names,
    power_names,
    write_powers,
)
from derring.rules.phase_turns.characters.powers import Multipower, Powers, Slot, powers
from derring.rules.phase_turns.combat.arms import Arms
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.classes import classes_in
from derring.rules.phase_turns.combat.escapes import Escape

section = Section()

SLOTS = "Multipower slots"


def _candidates(speaker: Speaker) -> list[str]:
    attacks = speaker.state.of(Arms, speaker.so_far.get("target", "")).items
    return [*power_names(speaker), *(each.name for each in attacks)]


def _slot_names(speaker: Speaker) -> list[str]:
    held = powers(speaker.state, speaker.so_far.get("target", ""))
    return [each.name for whole in held.multipowers for each in whole.slots]


@section.move
class AddSlot(SheetEdit):
    """Put a switchable power or an attack in a Multipower. A variable slot can run on part of its points."""

    verb, rule = "add-slot", "HC-28"
    heading = SLOTS
    places = "more"
    slot: Annotated[str, KeptPassage("Power or attack", _candidates)]
    multipower: Annotated[str, KeptPassage("Multipower", multipower_names)]
    points: Annotated[int, Number("Active Points", 1)]
    variable: Annotated[bool, Flag("Variable, not fixed")] = False

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        held = powers(s, who)
        if held.multipowers and (own := [each.name for each in held.items or s.of(Arms, who).items]):
            move = cls(who, own[0], held.multipowers[0].name, held.multipowers[0].reserve)
            yield Offer(move, "Add a slot", asks=("slot", "multipower", "points", "variable"))

    def as_written(self, s: State, called: str) -> "AddSlot | None":
        if not (found := powers(s, self.target).slot(called)):
            return None
        whole, it = found
        return replace(self, slot=it.name, multipower=whole.name, points=it.points, variable=it.variable)

    def apply(self, d: Draft) -> None:
        held = powers(d, self.target)
        whole = next(each for each in held.multipowers if each.name == self.multipower)
        new = Slot(self.slot, self.points, self.variable)
        slots = tuple({fold(each.name): each for each in (*whole.slots, new)}.values())
        said = (
            f"A {new.points}-point slot of {possessive(name(d, self.target))} {whole.name} holds {new.name}."
        )
        write_powers(d, held.without_slot(new.name).with_multipower(replace(whole, slots=slots)), said)


@section.move
class DropSlot(SheetEdit):
    """Take a power or an attack out of its Multipower. It stays on the sheet."""

    verb, rule, late = "drop-slot", "HC-28", True
    heading = SLOTS
    places = "more"
    slot: Annotated[str, KeptPassage("Slot", _slot_names)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in [each for whole in powers(s, who).multipowers for each in whole.slots][:1]:
            yield Offer(cls(who, first.name), "Remove a slot", asks=("slot",))

    def apply(self, d: Draft) -> None:
        said = f"{possessive(name(d, self.target))} slot {self.slot} is no longer in a Multipower."
        write_powers(d, powers(d, self.target).without_slot(self.slot), said)


def filled(s: State, who: str, whole: Multipower) -> list[Slot]:
    """Its slots, less any whose attack has been taken off the sheet."""
    known = {fold(each.name) for each in powers(s, who).items}
    known |= {fold(each.name) for each in s.of(Arms, who).items}
    return [each for each in whole.slots if fold(each.name) in known]


@section.answers(FORBID, given=Powers)
def _needs_room(s: State, move: Move) -> Iterator[Reason]:
    if not isinstance(move, Attack | Escape) or not (held := s.get(Powers, move.who)):
        return
    attack = move.attack(s)
    if not (found := held.slot(attack.name)):
        return
    whole, slot = found
    needs, classes = slot.points, classes_in(attack)
    if slot.variable and classes and isinstance(move, Attack) and move.dc < 0:
        needs = -(-needs * (classes + move.dc) // classes)
    others = [each for each in held.running(whole) if fold(each.name) != fold(attack.name)]
    if needs > (free := whole.reserve - sum(map(held.draws, others))):
        way = f" Switch off {listing((each.name for each in others), 'or')} first." if others else ""
        yield Reason(
            "HC-28", f"The attack {attack.name} takes {needs} points, with {free} free in {whole.name}.{way}"
        )


@section.answers(SHEET)
def _on_the_sheet(s: State, who: str) -> Iterator[Figure]:
    held = powers(s, who)
    for whole in held.multipowers:
        slots = ", ".join(
            f"{each.name} {'up to ' if each.variable else ''}{each.points}" for each in filled(s, who, whole)
        )
        label = f"{whole.name} ({slots or 'no slots'})"
        yield Figure(label, f"{held.free(whole)} of {whole.reserve} free", MULTIPOWERS, name=whole.name)
