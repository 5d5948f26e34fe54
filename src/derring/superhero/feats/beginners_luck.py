"""Beginner's Luck buys ranks in one skill until the encounter ends."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Speaker
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.lastings import Lasting, give, lastings_in_force
from derring.play.characters.lists import Ranked
from derring.play.rolls.named import NamedRoll, RollName, named_rolls, roll_called
from derring.superhero.feats import FeatRules
from derring.superhero.homes import TableNumber
from derring.superhero.purchases import Purchase

section = Section()

RANKS = TableNumber("beginners-ranks")
BEGINNER = "beginners-luck"


class BeginnersLuck(FeatRules):
    name = "Beginner's Luck"


def lucky_ranks(s: State, who: str) -> dict[str, int]:
    """The ranks that a character has at least, by the key of the skill."""
    return {each.about: each.amount for each in lastings_in_force(s, who) if each.name == BEGINNER}


def lucky_skills(s: State, who: str) -> Iterator[Ranked]:
    """The same, as the items of a sheet."""
    return (
        Ranked(each.about, each.text, each.amount)
        for each in lastings_in_force(s, who)
        if each.name == BEGINNER
    )


class _SkillName(RollName, frozen=True):
    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [
            each.label for each in named_rolls(speaker.state, speaker.who).values() if each.sort == "skill"
        ]

    def usage(self, field: str) -> str:
        return "SKILL"


def _bought(s: State, skill: NamedRoll) -> Lasting:
    label = f"{BeginnersLuck.name}: {skill.label}"
    return Lasting(BEGINNER, skill.key, RANKS(s), "encounter", label, text=skill.label)


@section.move
class TryYourHand(Purchase):
    """Spend a point to have at least {beginners-ranks} ranks in a skill until the fight ends."""

    verb, feat = BEGINNER, BeginnersLuck.name
    places = "more"
    skill: Annotated[str, _SkillName("Skill")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if cls.open_to(s, who):
            yield Offer(cls("", who=who), cls.feat, asks=("skill",))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if not self.skill:
            return
        if not (skill := roll_called(s, self.who, self.skill)) or skill.sort != "skill":
            yield Reason(self.rule, f"{self.skill} is not a skill.", firm=True)
            return
        give(after := Draft(s), self.who, _bought(s, skill))
        if (roll_called(after, self.who, self.skill) or skill).figure(after) <= skill.figure(s):
            has = subject(s, self.who, "has")
            yield Reason(self.rule, f"{has} {RANKS(s)} ranks or more in {skill.label} already.")

    def apply(self, d: Draft) -> None:
        if skill := roll_called(d, self.who, self.skill):
            give(d, self.who, _bought(d, skill))
            has = subject(d, self.who, "has")
            d.say(f"{has} {self.feat}: {RANKS(d)} ranks in {skill.label} for the scene.")
