"""Stepping into an ally's place, as the target of a declared use or of an attack roll (SP-7)."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Offer
from derring.core.pending import Pending, find
from derring.core.state import GM, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import character, heroes, is_hero, mention, name, sees, subject
from derring.play.fights.clock import action
from derring.play.hooks import CAN_ANSWER, CHECK
from derring.play.powers.uses import Use
from derring.play.rolls.roll import Roll, change_roll, now_stands, open_roll
from derring.superhero.feats.interpose import cannot_interpose, is_ready, note_interposed
from derring.superhero.moments import ATTACK_TERMS
from derring.superhero.saves.attacks import Attack, defense, miss_chance

section = Section()

AFTER_THE_ROLL = section.ruling(
    "interpose-on-attacks", "SP-7", "Can Interpose answer an attack roll that is not announced?", "yes", "no"
)

Threat = Use | Attack


def _targets(threat: Threat) -> tuple[str, ...]:
    return (
        tuple(filter(None, (threat.target, *threat.others)))
        if isinstance(threat, Use)
        else (threat.shot.target,)
    )


def _is_in_time(s: State, threat: Threat) -> bool:
    if isinstance(threat, Use):
        return threat.open
    roll = open_roll(s, threat.who)
    return (
        AFTER_THE_ROLL(s) == "yes" and roll is not None and roll.parent == threat.key and not roll.announced
    )


def _may_take(s: State, who: str, threat: Threat) -> bool:
    aimed = bool(_targets(threat)) and not threat.involves(who)
    return aimed and not character(s, who).absent and _is_in_time(s, threat)


def _covered(s: State, who: str, threat: Threat) -> str:
    """Of several targets, the first who is on their side."""
    return min(_targets(threat), key=lambda each: is_hero(s, each) != is_hero(s, who))


def _is_foe_on_ally(s: State, who: str, threat: Threat) -> bool:
    return is_hero(s, threat.who) != is_hero(s, who) == is_hero(s, _covered(s, who, threat))


@section.answers(CAN_ANSWER)
def _could_step_in(s: State, pending: Pending) -> Iterator[str]:
    threat = find(s, pending.parent) if isinstance(pending, Roll) and pending.parent else pending
    if isinstance(threat, Use | Attack) and threat.who == pending.who and not character(s, threat.who).hidden:
        for each in heroes(s):
            if is_ready(s, each.id) and _may_take(s, each.id, threat) and _is_foe_on_ally(s, each.id, threat):
                yield each.id


@section.move
class StepIn(Move):
    """With Interpose, take an ally's place as the target of a declared use, or of an attack roll that has
    not been announced. It then meets your own Defense."""

    verb, rule = "interpose", "SP-7"
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if not is_ready(s, who):
            return
        move = cls(who=who, seat=seat)
        if (threat := move.threat(s)) and _is_foe_on_ally(s, who, threat):
            card = threat if isinstance(threat, Use) else s.of(Roll, threat.who)
            yield Offer(move, f"Interpose for {mention(s, _covered(s, who, threat))}", card.key)

    def threat(self, s: State) -> Threat | None:
        """The latest that this seat knows of, and before any other, one of a foe's on an ally."""
        threats: list[Threat] = [*s.all(Use), *s.all(Attack)]
        found = [
            each
            for each in threats
            if _may_take(s, self.who, each)
            and (self.seat == GM or all(sees(s, self.seat, who) for who in (each.who, *_targets(each))))
        ]
        return max(found, key=lambda each: (_is_foe_on_ally(s, self.who, each), each.order), default=None)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from cannot_interpose(s, self.who)
        if not self.threat(s):
            what = "declared use or unannounced attack" if AFTER_THE_ROLL(s) == "yes" else "declared use"
            yield Reason(self.rule, f"No {what} is aimed at someone else.", firm=True)

    def price(self, s: State) -> Iterable[Cost]:
        return action(s, self.who, "reaction")

    def throws(self, s: State) -> Sequence[Keypad]:
        threat = self.threat(s)
        concealed = isinstance(threat, Attack) and miss_chance(s, replace(threat.shot, target=self.who))
        return [Keypad("Miss chance", CHECK(s).dice)] if concealed else []

    def stamp(self, s: State) -> str:
        threat = self.threat(s)
        return f"{threat.key} {threat.order} at {_covered(s, self.who, threat)}" if threat else ""

    def apply(self, d: Draft) -> None:
        if not (threat := self.threat(d)):
            return
        ally = _covered(d, self.who, threat)
        note_interposed(d, self.who)
        d.say(f"{subject(d, self.who, 'steps')} in front of {name(d, ally)}.")
        if isinstance(threat, Use):
            first, *others = (self.who if each == ally else each for each in _targets(threat))
            d.change(threat, target=first, others=tuple(others), passed=())
        else:
            self.turn_on_self(d, threat)

    def turn_on_self(self, d: Draft, attack: Attack) -> None:
        """The die stands. The terms that came of who the target was give way to the new target's."""
        shot, roll = replace(attack.shot, target=self.who), d.of(Roll, attack.who)
        old, new = ATTACK_TERMS(d, attack.shot.attempt), ATTACK_TERMS(d, shot.attempt)
        kept = [each for each in roll.terms if each in new or each not in old]
        terms = (*kept, *(each for each in new if each.amount and each not in old))
        label = roll.label.replace(mention(d, attack.shot.target), mention(d, self.who))
        secret = not is_hero(d, self.who)
        roll = change_roll(d, roll, terms=terms, vs=defense(d, shot), secret=secret, label=label, passed=())
        d.say(f"{possessive(name(d, attack.who))} attack is on {name(d, self.who)}: {now_stands(d, roll)}")
        d.change(attack, shot=shot, astray=False).throw_miss_chance(d)
