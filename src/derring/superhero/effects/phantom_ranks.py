"""Phantom Ranks count for the power that they name, but only against being countered (PP-16)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import fold
from derring.play.hooks import HARDER_TO_COUNTER, POWER_RENAMED
from derring.play.powers.power import Power
from derring.superhero.builds import Effect, rewrite_effects
from derring.superhero.effects import EffectRules
from derring.superhero.kinds import EffectKind
from derring.superhero.runs import in_force

section = Section()


class PhantomRanks(EffectRules):
    name = "Phantom Ranks"

    def warnings(self, kind: EffectKind, effect: Effect) -> Iterator[str]:
        if len(effect.against) != 1:
            yield f"{self.name} are for one power, named by against=."


@section.answers(HARDER_TO_COUNTER)
def _ranks(s: State, who: str, held: Power) -> Iterator[int]:
    return (rank for _, effect, rank in in_force(s, who, PhantomRanks.name) if held.key in effect.against[:1])


@section.on(POWER_RENAMED)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    def follow(effect: Effect) -> Effect:
        named = effect.name == PhantomRanks.name and effect.against[:1] == (old,)
        return replace(effect, against=(fold(called), *effect.against[1:])) if named else effect

    rewrite_effects(d, who, follow)
