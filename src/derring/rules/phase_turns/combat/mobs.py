"""All of a mob's rolls to hit in one move, spread over several targets (PR-7)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import MAIN, Cost, Keypad, Offer
from derring.core.pending import begin
from derring.core.state import GM, State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.fights.volleys import AttackAll, Shot, tell_volley
from derring.rules.phase_turns.combat.arms import arms
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.cycle.actions import at_hand

section = Section()


@section.move
class MobAttack(AttackAll):
    """Pay for one attack, and roll every member's to hit. The targets can defend until damage is rolled."""

    distance: Annotated[int, Number("Distance, in metres", 0, keyed=True)] = 0
    ocv: Annotated[int, Number("OCV modifier", keyed=True, signed=True)] = 0

    @classmethod
    def weapons(cls, s: State, who: str) -> list[str]:
        held = (each.name for each in arms(s, who))
        return [each for each in held if Attack("", with_=each, who=who).goes_in_volley(s)]

    def placed(self, s: State, offer: Offer) -> Offer:
        near = at_hand(s, self.who, GM)
        return replace(offer, place=MAIN, leads=True) if near else replace(offer, at_once=False)

    def _single(self, s: State) -> Attack:
        aim = self.targets[0], (), self.weapon(s)
        return Attack(*aim, distance=self.distance, ocv=self.ocv, who=self.who, seat=self.seat)

    def forbid(self, s: State) -> Iterator[Reason]:
        single = self._single(s)
        yield from (*super().forbid(s), *single.forbid(s), *FORBID(s, single))

    def price(self, s: State) -> list[Cost]:
        return self._single(s).price(s)

    def throws(self, s: State) -> Sequence[Keypad]:
        return [*self._single(s).throws(s), *super().throws(s)]

    def apply(self, d: Draft) -> None:
        single = self._single(d)
        plan, at = single.plan(d), len(d.said)
        if not single.commit(d, plan):
            d.say(f"{subject(d, self.who, 'makes')} no attack after all.")
            return
        shots = [
            Shot.of(target, roll, roll.outcome == "success")
            for target, count in Counter(self.spread(d)).items()
            for roll in begin(d, replace(plan.blow, target=target, coming=count)).roll_in_volley(d)
        ]
        tell_volley(d, self.who, single.with_, shots, at)
