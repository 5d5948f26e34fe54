"""Senses gives the senses that it names, of which the accurate ones can find a target (PW-7)."""

from derring.core.state import State
from derring.core.text import slug
from derring.play.conditions.condition import has
from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules
from derring.superhero.kinds import EffectKind
from derring.superhero.runs import in_force
from derring.superhero.senses import BOUGHT, SENSE_WORDS, TYPE_OF, senses_named

_ACCURATE = ("sight", "touch", "sonar", "radar")


class Senses(EffectRules):
    name = "Senses"
    names_senses = True

    def works_on(self, kind: EffectKind, effect: Effect) -> bool:
        return any(each in _ACCURATE or each.startswith(BOUGHT) for each in map(slug, effect.against))


def accurate_senses(s: State, who: str, touching: bool) -> set[str]:
    if has(s, who, "unaware"):
        return set()
    found = {"sight", "touch"}
    for held, effect, _ in in_force(s, who, Senses.name):
        for each in senses_named(held, effect):
            if each in _ACCURATE or each.startswith(BOUGHT):
                found.add(each.removeprefix(BOUGHT))
    for kind, word in SENSE_WORDS.items():
        if has(s, who, f"{word}-unaware"):
            found = {each for each in found if TYPE_OF.get(each) != kind}
    return found if touching else found - {"touch"}
