"""Hitting the ground or a wall after knockback (HC-18)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Keypad, Move, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Name, name, subject
from derring.play.conditions.condition import has
from derring.rules.phase_turns.combat.arms import MOST_DICE, Arm, Damage
from derring.rules.phase_turns.combat.damage import wound
from derring.rules.phase_turns.combat.damage_dice import dice_throws, roll_dice
from derring.rules.phase_turns.combat.effects.knockback import Moved

section = Section()

GROUND = section.number("impact-ground", 4, "HC-18", "How many metres of knockback make a die of impact?", 1)
WALL = section.number("impact-wall", 2, "HC-18", "How many make a die against a wall?", 1)


@section.move
class Impact(Move):
    """After knockback, do a die for each {impact-ground} m, or for each {impact-wall} m against a wall."""

    verb, rule, by, group = "impact", "HC-18", "gm", "Conditions"
    places = "quick more"
    target: Annotated[str, Name("Who")]
    wall: Annotated[bool, Flag("Against a wall")] = False

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if (flight := s.get(Moved, who)) and flight.impact_due:
            near = has(s, who, "prone")
            for move, on in ((cls(who), "the ground"), (cls(who, wall=True), "a wall")):
                if (dice := move.attack(s).damage).dice:
                    note = f"{dice} for {flight.metres} m."
                    yield Offer(move, f"Impact with {on}", QUICK if near else MORE, note=note, leads=near)

    def attack(self, s: State) -> Arm:
        dice = s.of(Moved, self.target).metres // (WALL if self.wall else GROUND)(s)
        return Arm("Impact", Damage(min(dice, MOST_DICE)))

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (flight := s.of(Moved, self.target)).impact_due:
            message = f"No knockback has left {name(s, self.target)} with an impact to take."
            yield Reason("HC-18", message, firm=not flight.metres)

    def throws(self, s: State) -> Sequence[Keypad]:
        return dice_throws(s, self.attack(s))

    def apply(self, d: Draft) -> None:
        who, attack = self.target, self.attack(d)
        rolled = roll_dice(d, who, attack)
        on = "a wall" if self.wall else "the ground"
        d.say(f"{subject(d, who, 'hits')} {on}, for {rolled.harm.stun} STUN and {rolled.harm.body} BODY.")
        d.change(d.of(Moved, who), impact_due=False)
        wound(d, who, who, attack, rolled, whole=True)
