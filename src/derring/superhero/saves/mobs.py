"""All of a mob's attacks in one move (PR-7)."""

from collections.abc import Sequence

from msgspec.structs import replace

from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.move import Keypad, Move
from derring.core.pending import begin
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import character, is_hero, name
from derring.play.fights.clock import acting
from derring.play.fights.volleys import Shot, is_mob, tell_volley
from derring.play.hooks import CAN_ANSWER, USE_RESOLVES
from derring.play.powers.power import find_power, power, rank_now
from derring.play.powers.uses import Use
from derring.play.rolls.roll import Roll, close_roll, result
from derring.superhero.calls import Call, hurdles
from derring.superhero.salvos import AttackAllWithPower, Salvo
from derring.superhero.saves.attacks import Attack, keypads
from derring.superhero.saves.choices import use_line, weapons
from derring.superhero.saves.hits import after_feint
from derring.superhero.saves.hooks import ATTACKS
from derring.superhero.saves.lines import MakeAttack
from derring.superhero.saves.uses import first_effect, is_attack, needs_attack_roll
from derring.superhero.saves.volleys import count_in_volley, left_in_volley

section = Section()


def _swing(s: State, who: str, target: str, called: str = "") -> MakeAttack:
    """The game's own `attack` line."""
    line = MOVES(s).verbs[MakeAttack.verb]
    assert issubclass(line, MakeAttack)
    return line(target, called, who=who)


@section.record
class Swings(Salvo, frozen=True):
    kind = "swings"
    lethal: bool = False

    def step_throws(self, s: State) -> Sequence[Keypad]:
        """A member's miss chance comes straight after their attack."""
        found = []
        for attack, target in zip(super().step_throws(s), self.aimed(s), strict=True):
            found += [attack, *keypads(s, _swing(s, self.who, target, self.power).shot(s))[1:]]
        return found

    def throw(self, d: Draft, aimed: Sequence[str]) -> None:
        """Each roll closes at once, except the first hit for which a hero could step in."""
        close_roll(d, self.who, ends_round=False)
        at, shots, kept = len(d.said), [], None
        swings = {each: _swing(d, self.who, each, self.power) for each in dict.fromkeys(aimed)}
        for swing in map(swings.__getitem__, aimed):
            shot = after_feint(d, replace(swing.shot(d), lethal=self.lethal))
            attack = begin(d, Attack("", shot, quiet=True, who=self.who))
            terms = swing.terms(d, shot)
            if use := self.use(d):
                self.resolve(d, use)
                count_in_volley(d, self.who)
            attack.throw(d, terms, swing.roll_label(d))
            attack, roll = d.of(Attack, attack.id), d.of(Roll, self.who)
            hit = result(d, roll) == "success" and not attack.astray
            shots.append(Shot.of(swing.target, roll, hit))
            if hit and not kept and any(is_hero(d, each) for each in CAN_ANSWER(d, roll)):
                d.change(attack, quiet=False)
                kept = d.change(roll, open=False)
            else:
                close_roll(d, self.who, ends_round=False)
        if kept:
            begin(d, replace(kept, open=True, nth=d.of(Roll, self.who).nth + 1))
        if d.worded:
            tell_volley(d, self.who, self.power, shots, at)
        swings[aimed[0]].exert(d)


class MobAttack(AttackAllWithPower):
    """Roll every member's attack on one action, spread over the targets. Each hit calls for a save."""

    @classmethod
    def weapons(cls, s: State, who: str) -> list[str]:
        ranks = {
            each: rank_now(s, who, held)
            for each in weapons(s, who)
            if is_attack(s, who, held := power(s, who, each))
            and needs_attack_roll(effect := first_effect(s, who, each))
            # One with a throw of its own to pass, such as Unreliable, is used alone.
            and not hurdles(s, Call(who, held, (effect,)))
        }
        ranks[""] = ATTACKS(s).unarmed(s, who)
        return sorted(ranks, key=lambda each: -ranks[each])

    def ready(self, s: State) -> int:
        return max(left_in_volley(s, self.who), 0) or character(s, self.who).count

    def single(self, s: State, target: str) -> Move:
        if self.with_:
            return use_line(s)(self.with_, target, who=self.who, seat=self.seat)
        return replace(_swing(s, self.who, target), seat=self.seat)

    def salvo(self, s: State, targets: tuple[str, ...]) -> Swings:
        return Swings("", self.with_, targets, who=self.who)

    def declare(self, d: Draft, aimed: tuple[str, ...]) -> Salvo:
        salvo = super().declare(d, aimed)
        for _ in salvo.targets:
            count_in_volley(d, self.who)
        return salvo


def _is_a_members_attack(s: State, use: Use) -> bool:
    if not is_mob(s, use.who) or acting(s) != use.who or not find_power(s, use.who, use.power):
        return False
    return needs_attack_roll(first_effect(s, use.who, use.power))


@section.on(USE_RESOLVES)
def _resolved_unrolled(d: Draft, use: Use) -> None:
    rolled = d.mover == use.who or any(each.who == use.who for each in d.all(Attack))
    if not rolled and _is_a_members_attack(d, use):
        count_in_volley(d, use.who)
        d.say(f"No attack was rolled for that use of {possessive(name(d, use.who))} {use.power}.")


@section.on(MOVE_ENDS, given=Use)
def _the_rest_go_on(d: Draft) -> None:
    """A counter stops one member's attack. The action has paid for the others too."""
    for was in d.base.waiting():
        if type(was) is Use and d.of(Use, was.id).result == "cancelled" and _is_a_members_attack(d, was):
            count_in_volley(d, was.who)
