"""All of a mob's attack checks in one move. Each target then defends with their own dice (PR-7)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import FORBID, only_for
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Move
from derring.core.state import State
from derring.core.text import listing, possessive
from derring.errors import Reason
from derring.play.characters.character import mention, name
from derring.play.fights.volleys import Shot, tell_volley
from derring.play.powers.power import powers
from derring.play.powers.uses import Use
from derring.play.rolls.falls import throw_check
from derring.rules.powers.combat.attacks import Punch, strikes_of
from derring.rules.powers.combat.strikes import Strike, strikes
from derring.rules.powers.uses.declarations import UseEffect
from derring.superhero.calls import Call, hurdles
from derring.superhero.salvos import AttackAllWithPower, Salvo, still_waiting

section = Section()


@remembered
def _one_members(s: State, who: str, called: str, target: str, rank: int) -> Strike | None:
    """An attack that has yet to begin. None if the target is immune."""
    if not called:
        return Punch(target, who=who).felt(s)
    return next(iter(strikes_of(s, Use(who, called, target, rank, who=who))), None)


@section.record
class Checks(Salvo, frozen=True):
    kind = "attack-checks"
    rank: int = 0
    """Of the use as it was declared. A counter takes nothing from the other members'."""

    def _send(self, d: Draft, target: str) -> Strike | None:
        """One member's attack, with the dice of its check. None if the target is immune."""
        if self.power and (use := self.use(d)):
            before = {each.id for each in strikes(d)}
            self.resolve(d, d.change(use, target=target))
            strike = next((each for each in strikes(d) if each.id not in before), None)
        else:
            strike = _one_members(d, self.who, self.power, target, self.rank)
        fall = throw_check(d, self.who)
        if not strike:
            return None
        strike = replace(strike, fall=fall) if strike.step == "attack" else strike
        if strike.id:
            return d.put(strike)
        strike.start(d)
        return strike

    def throw(self, d: Draft, aimed: Sequence[str]) -> None:
        shots, immune = [], []
        for target in aimed:
            if not (strike := self._send(d, target)):
                immune.append(mention(d, target))
            elif d.worded and (fall := strike.fall) and (mine := strike.contest(d).mine):
                shots.append(Shot(target, fall.dice, mine.total(d, fall.natural)))
        if d.worded:
            tell_volley(d, self.who, self.power, shots, len(d.said))
        if immune:
            d.say(f"{possessive(name(d, self.who))} attacks do nothing to {listing(dict.fromkeys(immune))}.")


@section.answers(FORBID, given=Checks)
@only_for(UseEffect)
def _keeps_its_aim(s: State, move: UseEffect) -> Iterator[Reason]:
    """Another use would replace the one that the waiting attacks follow."""
    if s.all(Checks):
        yield from still_waiting(s, move.who)


@section.move
class MobAttack(AttackAllWithPower):
    """Throw every member's attack check on one action, spread over the targets, who then defend."""

    @classmethod
    def weapons(cls, s: State, who: str) -> list[str]:
        """One with a check of its own to pass, such as Unreliable, is used alone."""
        aimed = (UseEffect(each.name, who, who=who).plan(s) for each in powers(s, who))
        able = [
            each for each in aimed if each.rolls_to_hit and not hurdles(s, Call(who, each.held, each.effects))
        ]
        return [*(each.held.name for each in sorted(able, key=lambda each: -each.rank)), ""]

    def single(self, s: State, target: str) -> Move:
        if self.with_:
            return UseEffect(self.with_, target, who=self.who, seat=self.seat)
        return Punch(target, who=self.who, seat=self.seat)

    def salvo(self, s: State, targets: tuple[str, ...]) -> Checks:
        return Checks("", self.with_, targets, who=self.who)

    def declare(self, d: Draft, aimed: tuple[str, ...]) -> Salvo:
        salvo = super().declare(d, aimed)
        return d.change(salvo, rank=d.of(Use, self.who).rank) if self.with_ else salvo
