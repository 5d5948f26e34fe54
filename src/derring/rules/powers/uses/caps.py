"""The ranks that power level caps, as extra effort asks for them."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.traits import trait
from derring.play.hooks import CAPPED
from derring.play.powers.power import change_power, power, powers
from derring.superhero.builds import build
from derring.superhero.effects import boost_names, rules_for
from derring.superhero.sheet import ATTACKS, DEFENSES
from derring.superhero.uses.ranks import full_rank

section = Section()


@section.answers(CAPPED)
def _capped(s: State, who: str, called: str) -> Iterator[tuple[str, int]]:
    """A power that raises traits counts as on, since it could be switched on afterwards."""
    raises = bool(called) and any(each.name in boost_names() for each in build(s, who, called).effects)
    if raises:
        change_power(s := Draft(s), who, called, active=True)
    everything = raises or not called
    for held in powers(s, who) if everything else [power(s, who, called)]:
        for each in build(s, who, held.name).effects:
            if each.type == "attack" or rules_for(each).shields:
                yield f"{possessive(held.name)} rank", full_rank(s, who, held, each)
    for each_trait in ("strength", *DEFENSES, *ATTACKS) if everything else ():
        yield each_trait.replace("-", " ").capitalize(), trait(s, who, each_trait)
