"""Breaking out of a hold or an Entangle (HC-12, HC-21)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Number, Speaker
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, MORE, Cost, Keypad, Move, Odds, Offer, because
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import mention, subject
from derring.play.conditions.condition import has, unable
from derring.play.fights.clock import fight
from derring.rules.phase_turns.combat.arms import STRIKE, Arm, ArmName, Arms, str_end
from derring.rules.phase_turns.combat.charges import Charges
from derring.rules.phase_turns.combat.classes import cannot_push, pushed_classes, pushed_end
from derring.rules.phase_turns.combat.contests import (
    Side,
    chance_of_body,
    contest_odds,
    contest_throws,
    side,
    wins,
)
from derring.rules.phase_turns.combat.damage_dice import dice_throws
from derring.rules.phase_turns.combat.effects.entangle import Entangle, attack_entangle
from derring.rules.phase_turns.combat.haymakers import HAYMAKER, action_length
from derring.rules.phase_turns.combat.holds import Grip, grips_on, let_go
from derring.rules.phase_turns.combat.maneuvers import (
    ESCAPE,
    PLAIN,
    Maneuver,
    ManeuverName,
    cannot_make,
    expose,
    maneuver,
)
from derring.rules.phase_turns.combat.martial_arts import martials
from derring.rules.phase_turns.combat.plans import used, with_all_classes
from derring.rules.phase_turns.cycle.actions import at_hand, end_throws, standing
from derring.rules.phase_turns.cycle.interruptions import note_landed
from derring.rules.phase_turns.cycle.prices import phase_action

section = Section()

ON_AN_ENTANGLE = (ESCAPE, PLAIN, HAYMAKER)
"""What a maneuver must work as, to be used on one. A hold takes only the first."""


def _useful(s: State, who: str) -> list[str]:
    entangled = s.get(Entangle, who) is not None
    kinds = ON_AN_ENTANGLE if entangled else (ESCAPE,)
    own = [each.name for each in martials(s, who) if each.works_as in kinds]
    return [*own, HAYMAKER] if entangled else own


class EscapeManeuver(ManeuverName, frozen=True):
    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [self.show(each, speaker.state) for each in _useful(speaker.state, speaker.who)]


@section.move
class Escape(Move):
    """As an attack, try to break a hold in a contest of STR, or strike the Entangle that you are in."""

    verb, rule, group = "escape", "HC-12", "Actions"
    places = "main more"
    with_: Annotated[str, ArmName("Attack the Entangle with", after="with")] = ""
    maneuver: Annotated[str, EscapeManeuver("Maneuver", keyed=True, none="None")] = ""
    push: Annotated[int, Number("Push, in points", 0, keyed=True)] = 0

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        held, entangled = grips_on(s, who), s.get(Entangle, who)
        if not held and not entangled:
            return
        place = MAIN if at_hand(s, who, seat) or not (fight(s) or any(unable(s, who))) else MORE
        escapes = (each for each in martials(s, who) if each.works_as == ESCAPE)
        best = max(escapes, key=lambda each: each.dc, default=None)
        trained, more = best.name if best else "", ("maneuver", "push") if _useful(s, who) else ("push",)
        if held:
            yield Offer(cls("", trained, who=who), "Escape the hold", place, more, True, leads=True)
        if entangled:
            move, asks = cls(STRIKE, trained, who=who), ("with_", *more) if s.get(Arms, who) else more
            yield Offer(move, "Escape the Entangle", MORE if held else place, asks, True, leads=True)

    def _grip(self, s: State) -> Grip | None:
        """The hold that it is against, if it is not against an Entangle."""
        names_a_blow = self.with_ or (self.maneuver and self._made(s).kind != ESCAPE)
        if names_a_blow and s.get(Entangle, self.who):
            return None
        return next(iter(grips_on(s, self.who)), None)

    def _made(self, s: State) -> Maneuver:
        return maneuver(s, self.who, self.maneuver)

    def _sides(self, s: State, grip: Grip) -> tuple[Side, Side]:
        return side(s, self.who, self._made(s).dc + pushed_classes(s, self.push)), side(s, grip.by, grip.dc)

    def attack(self, s: State) -> Arm:
        """What an Entangle is attacked with, with every damage class."""
        made = self._made(s)
        plain = used(s, self.who, self.with_ or STRIKE, made)
        return with_all_classes(s, self.who, plain, made, more=pushed_classes(s, self.push))

    def _end(self, s: State) -> int:
        return str_end(s, self.who) if self._grip(s) else self.attack(s).end

    def forbid(self, s: State) -> Iterator[Reason]:
        grip, made = self._grip(s), self._made(s)
        if not grip and not s.get(Entangle, self.who):
            why = f"{subject(s, self.who, 'is')} neither grabbed nor entangled."
            if has(s, self.who, "grabbed", "entangled"):
                why = "The table does not know how strong that hold is, so the GM says when it ends."
            yield from because("HC-12 HC-21", why, firm=True)
            return
        if self.maneuver and made.kind != ESCAPE:
            yield from cannot_make(s, self.who, self.maneuver)
            if made.kind not in ON_AN_ENTANGLE or (grip and made != Maneuver()):
                yield from because("HC-12 HC-15", f"{made.name} is no use in this escape.", firm=True)
        if grip and self.with_ not in ("", STRIKE):
            yield Reason("HC-12", "A hold is broken by STR, and not with an attack.", firm=True)
        elif not grip and not self.attack(s).does_body:
            yield Reason("HC-21", "Only a normal or a killing attack wears an Entangle away.", firm=True)
        yield from cannot_push(s, self.push, self._end(s))

    def price(self, s: State) -> Iterator[Cost]:
        length = action_length(s, self._made(s).kind)
        yield from phase_action(s, self.who, length, "escape", self._end(s) + pushed_end(s, self.push))
        if not self._grip(s) and (attack := self.attack(s)).charges:
            yield Charges(self.who, attack, 1)

    def throws(self, s: State) -> Sequence[Keypad]:
        grip = self._grip(s)
        own = contest_throws(s, *self._sides(s, grip)) if grip else dice_throws(s, self.attack(s))
        return [*end_throws(s, self.who, self.price(s)), *own]

    def odds(self, s: State) -> Odds | None:
        if grip := self._grip(s):
            return contest_odds(s, *self._sides(s, grip), self.seat, "to escape")
        if (held := s.get(Entangle, self.who)) and (attack := self.attack(s)).does_body:
            return Odds(chance_of_body(attack, held.against(attack) + held.body), "to break it at once")
        return None

    def apply(self, d: Draft) -> None:
        who, grip = self.who, self._grip(d)
        against = f"{possessive(mention(d, grip.by))} hold" if grip else "the Entangle"
        d.say(f"{subject(d, who, 'strains')} against {against}{standing(d, who)}.")
        note_landed(d, who)
        if not grip or self._made(d).martial:
            expose(d, who, self._made(d))
        if not grip:
            attack_entangle(d, who, self.attack(d))
        elif wins(d, *self._sides(d, grip)):
            d.say(f"{subject(d, who, 'breaks')} free of {mention(d, grip.by)}.")
            let_go(d, grip)
        else:
            d.say(f"{subject(d, who, 'is')} still held.")
