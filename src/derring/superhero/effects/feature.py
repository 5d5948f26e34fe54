"""A Feature is a knack so minor that any effect can do its job. One can make natural Toughness Impervious."""

from msgspec.structs import replace

from derring.core.text import slug
from derring.superhero.builds import Effect
from derring.superhero.effects import EffectRules
from derring.superhero.kinds import EffectKind

IMPERVIOUS_TOUGHNESS = "impervious-toughness"


class Feature(EffectRules):
    name = "Feature"
    needs = ("figures",)
    only_shown = anyones_job = True

    def complete(self, kind: EffectKind, effect: Effect) -> Effect:
        if effect.base is None and is_impervious(effect):
            return replace(effect, base=kind.figures[IMPERVIOUS_TOUGHNESS])
        return effect


def is_impervious(effect: Effect) -> bool:
    """Each rank of such a Feature is a rank of Impervious."""
    return IMPERVIOUS_TOUGHNESS in map(slug, effect.against)
