"""The rolls of a declared attack, and what can come between them (HC-1, HC-5, HC-26)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from derring.core.draft import Draft
from derring.core.engine import judge
from derring.core.module import Section
from derring.core.move import MORE, Keypad, Move, Odds, Offer
from derring.core.pending import Pending, opened
from derring.core.state import GM, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import character, name
from derring.play.conditions.condition import kind_of
from derring.play.hooks import CAN_ANSWER, CONDITION_BEGINS, SPLITS
from derring.rules.phase_turns.combat.blows import Blow
from derring.rules.phase_turns.combat.contests import disarm_odds
from derring.rules.phase_turns.combat.haymakers import not_yet_due
from derring.rules.phase_turns.combat.threats import BLOCK, DAMAGE, TO_HIT
from derring.rules.phase_turns.combat.to_hit import can_be_blocked, can_be_dodged
from derring.rules.phase_turns.cycle.claims import claim_is_used, must_wait
from derring.rules.phase_turns.cycle.defenses import DEFENSE_CHANGES, KNOWN, defense_offers
from derring.rules.phase_turns.cycle.interruptions import Interruption

section = Section()


def in_time(s: State, blow: Blow, who: str) -> bool:
    """Whether this target can still get in before it, even if it has hit."""
    if blow.coming:
        return True
    if blow.lands_at_once or blow.attack.aid:
        return False
    cut = opened(s, Interruption, who)
    return blow.hurried or bool(cut and cut.before and cut.of == blow.who)


def defenses_against(s: State, blow: Blow) -> Iterator[Offer]:
    """Those of its target's that could do any good."""
    if can_be_dodged(blow.attack):
        useful = KNOWN[:2] if can_be_blocked(blow.attack) else KNOWN[:1]
        yield from defense_offers(s, blow.target, blow.key, useful)


@section.answers(CAN_ANSWER)
def _can_defend(s: State, blow: Pending) -> Iterator[str]:
    """An NPC's phases are secret, so it holds nobody up. An NPC's own attack is the GM's to roll."""
    if isinstance(blow, Blow) and blow.coming and not blow.secret(s):
        defenses = defenses_against(s, blow)
        if any(not judge(s, each.move).reasons for each in defenses):
            yield blow.target


@section.on(SPLITS, given=Blow)
def _takes_their_attack(d: Draft, mob: str, member: str) -> None:
    for blow in d.all(Blow):
        if blow.who == mob and blow.coming > character(d, mob).count:
            rest = blow.coming - 1
            d.change(blow, coming=rest, thrown=blow.thrown[:rest])
            # It keeps the mob's place among what waits, and so interrupts nothing.
            d.change(blow, id=f"{blow.id} {member}", who=member, coming=1, thrown=blow.thrown[rest:])


@section.on(DEFENSE_CHANGES, given=Blow)
def _comes_before_the_roll(d: Draft, who: str) -> None:
    for blow in d.all(Blow):
        if blow.target != who or not can_be_dodged(blow.attack):
            continue
        if blow.thrown and in_time(d, blow, who):
            blow.judge_again(d)
        elif who not in blow.passed:
            # Putting up a defense is their answer.
            d.change(blow, passed=(*blow.passed, who))


@section.on(CONDITION_BEGINS, given=Blow)
def _stopped_short(d: Draft, who: str, called: str) -> None:
    for blow in d.all(Blow):
        if blow.who == who and kind_of(d, called).stops:
            d.say(f"{possessive(name(d, who))} attack on {name(d, blow.target)} comes to nothing.")
            blow.cancel(d)


class Step(Move):
    """One roll of a declared attack."""

    group = "Actions"
    places = "card more"
    label: ClassVar[str]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if blow := cls(who=who).blow(s):
            plain = blow.coming or (blow.does_damage and blow.attack.wounds)
            what = blow.attack.kind.title() if blow.does_damage else "contest"
            place = MORE if seat != GM and blow.held_up_by(s, seat) else blow.key
            yield Offer(cls(who=who), cls.label if plain else f"Roll the {what}", place)

    def blow(self, s: State) -> Blow | None:
        due = (each for each in s.all(Blow) if each.step(s) == self.verb and each.roller(s) == self.who)
        return min(due, key=lambda each: each.order, default=None)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (blow := self.blow(s)):
            yield Reason(self.rule, f'No attack waits on {name(s, self.who)} for "{self.verb}".', firm=True)
            yield from not_yet_due(s, self.who)
        elif blow.cut_in(s):
            yield Reason("PT-7", "An attack that interrupts this one comes first.")
        if self.verb != BLOCK:
            yield from must_wait(s, self.who)

    def throws(self, s: State) -> Sequence[Keypad]:
        blow = self.blow(s)
        return blow.step_throws(s) if blow else ()

    def odds(self, s: State) -> Odds | None:
        if not (blow := self.blow(s)) or (blow.thrown and self.verb == TO_HIT):
            return None
        if blow.coming:
            return blow.odds(s, self.verb, self.seat)
        return None if blow.does_damage else disarm_odds(s, blow.who, blow.target, self.seat, blow.dc)

    def apply(self, d: Draft) -> None:
        if blow := self.blow(d):
            if self.verb != BLOCK:
                claim_is_used(d, self.who)
            blow.take_step(d)


@section.move
class Block(Step):
    """Roll a Block that is up against the attacker's OCV, at −{further-block} for each further one."""

    verb, rule, label = BLOCK, "HC-5", "Roll to block"


@section.move
class ToHit(Step):
    """Roll the declared attack: at or under {to-hit-base} + OCV − DCV."""

    verb, rule, label, hurries = TO_HIT, "HC-1", "Roll to hit", True


@section.move
class RollDamage(Step):
    """Roll each hit's dice, any half die, then a killing attack's multiplier; or a Disarm's contest."""

    verb, rule, label = DAMAGE, "HC-2", "Roll damage"
