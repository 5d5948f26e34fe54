"""Feedback hurts a power's owner when what it has made is harmed."""

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.text import possessive
from derring.play.characters.character import mention
from derring.superhero.builds import build, rank_of
from derring.superhero.modifiers import ModifierRules
from derring.superhero.moments import BACKLASH, OBJECT_HARMED, Backlash

section = Section()


class Feedback(ModifierRules):
    name = "Feedback"


@section.on(OBJECT_HARMED)
def _felt(d: Draft, owner: str, power: str, by: str, rank: int) -> None:
    if effect := next(filter(Feedback.on, build(d, owner, power).effects), None):
        d.say(f"{possessive(mention(d, owner))} power {power} feeds the blow back.")
        toughness = Term(power, rank_of(d, owner, power, effect))
        BACKLASH(d, owner, rank, Backlash(Feedback.name, by, toughness))
