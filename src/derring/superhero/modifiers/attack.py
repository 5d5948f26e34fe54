"""Attack forces an effect on a target, who resists it and has ranks of it imposed on them."""

from derring.core.draft import Draft
from derring.core.state import State
from derring.core.text import counted, secret
from derring.play.characters.character import is_hero
from derring.superhero.blows import Agree, Blow, Cause, ranks_lost
from derring.superhero.effects import EffectRules
from derring.superhero.kinds import EffectKind
from derring.superhero.modifiers import ModifierRules


class _Imposed(EffectRules):
    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        return ranks_lost(s, who, blow, margin)

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        ranks = f"{counted(amount, 'rank')} of "
        imposed = f"{ranks if is_hero(d, who) else secret(ranks)}{cause.blow.effect.name} imposed"
        return agree(f"has {imposed}, as the GM tells it")


class Attack(ModifierRules):
    name = "Attack"
    action = "standard"
    defenses = ("fortitude", "will")
    result = _Imposed()


def defenses_for(kind: EffectKind, forced: bool) -> tuple[str, ...]:
    return Attack.defenses if forced and not kind.defenses else kind.defenses
