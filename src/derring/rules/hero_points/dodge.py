"""Buying a better Defense (HP-8)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Offer
from derring.core.pending import Pending, find
from derring.core.state import GM, State
from derring.core.text import counted, possessive
from derring.errors import Reason
from derring.play.characters.character import is_hero, name, subject
from derring.play.characters.feats import FEAT
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.characters.traits import Adjust, trait
from derring.play.conditions.condition import has, is_down
from derring.play.fights.clock import acting, fight
from derring.play.hooks import ADJUST, BENEFITS
from derring.play.rolls.roll import Roll, change_roll, told_result
from derring.rules.hero_points.pool import Bought
from derring.superhero.dodges import denied_dodge
from derring.superhero.feats.uncanny_dodge import off_guard
from derring.superhero.saves.attacks import Attack, defense, judge_again
from derring.superhero.saves.hits import Hit

section = Section()

TIMES = section.number("dodge-times", 2, "HP-8", "By how much does a point multiply the dodge bonus?", 1, 100)


class Dodging(Bought):
    rule, benefit, needs = "HP-8", "Dodge", ("d20-combat",)

    def forbid(self, s: State) -> Iterator[Reason]:
        if has(s, self.who, "stunned", "helpless") or is_down(s, self.who):
            yield Reason("HP-8", f"{subject(s, self.who, 'is')} stunned or helpless, and cannot dodge.")

    def _met_by(self, s: State, attack: Pending) -> int:
        """Defense as this attack finds it, which a feint or a hold can change."""
        return defense(s, attack.shot) if isinstance(attack, Attack) else trait(s, self.who, "defense")

    def defend(self, d: Draft, benefit: Lasting, told: str) -> None:
        """Give the benefit. As a reaction, it counts against an open attack that is not yet announced,
        and against a mob's hits whose saves are still due."""
        before = d.snapshot()
        give(d, self.who, benefit)
        d.say(f"{name(d, self.who)} spends a hero point to {told}: Defense {trait(d, self.who, 'defense')}.")
        for roll in d.all(Roll):
            attack = find(d, roll.parent) if roll.open and roll.sort == "attack" else None
            if not attack or attack.who == self.who or not attack.involves(self.who):
                continue
            if roll.vs is not None and not roll.announced:
                gain = self._met_by(d, attack) - self._met_by(before, attack)
                after = change_roll(d, roll, vs=roll.vs + gain)
                d.say(f"That counts against {possessive(name(d, roll.who))} attack{told_result(d, after)}.")
        mine = [each for each in d.all(Hit) if each.who == self.who and each.roll]
        gains = [defense(d, each.shot) - defense(before, each.shot) for each in mine]
        if missed := sum(judge_again(d, each, gain) for each, gain in zip(mine, gains, strict=True)):
            d.say(f"That turns aside {counted(missed, 'hit')}.")


@section.move
class Dodge(Dodging):
    """Multiply the dodge bonus by {dodge-times} until your next round."""

    verb = "dodge"
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and not off_guard(s, who):
            gain = trait(s, who, "dodge") * (TIMES(s) - 1)
            if gain:
                exposed = fight(s) and seat != GM and acting(s) != who
                yield Offer(cls(who=who), f"Dodge: Defense {gain:+}", QUICK if exposed else MORE)
            else:
                why = "With no dodge bonus" if denied_dodge(s, who) else "By this sheet"
                yield Offer(cls(who=who), "Dodge", MORE, note=f"{why}, it would add nothing to Defense.")

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if off_guard(s, self.who):
            yield Reason("HP-8", f"{subject(s, self.who, 'has')} no dodge bonus, and can only buy it back.")

    def apply(self, d: Draft) -> None:
        self.defend(d, Lasting("dodging", label=f"dodge ×{TIMES(d)}"), "dodge")


@section.move
class KeepDodge(Dodging):
    """Keep the dodge bonus while flat-footed or surprised, until your next turn."""

    verb = "keep-dodge"
    places = "quick"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and off_guard(s, who):
            yield Offer(cls(who=who), "Keep dodge bonus", QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if not off_guard(s, self.who):
            yield Reason("HP-8", f"{subject(s, self.who, 'has')} not been denied the dodge bonus.")

    def apply(self, d: Draft) -> None:
        kept = Lasting(FEAT, "uncanny-dodge", until="turn", label="keeps dodge")
        self.defend(d, kept, "keep the dodge bonus")


@section.answers(ADJUST)
def _doubled(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called == "dodge" and lasting(s, who, "dodging"):
        yield Adjust(times=TIMES(s))


section.has(BENEFITS, "dodging", FEAT)
