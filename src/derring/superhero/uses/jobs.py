"""An effect does its own job, with a few exceptions (PW-6)."""

from collections.abc import Iterator, Sequence

from derring.core.args import Arg, Speaker, Word
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.lastings import lasting
from derring.play.powers.power import STUNT, Power
from derring.superhero.builds import Effect, build
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import rules_for, rules_named
from derring.superhero.uses.alternates import others_of_set


class JobName(Arg, frozen=True):
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in CATALOG(speaker.state).effects.values()]

    def read(self, word: Word, speaker: Speaker) -> str:
        return CATALOG(speaker.state).effect_kind(word.text.lower().removesuffix(" (toughness)")).name

    def usage(self, field: str) -> str:
        return "EFFECT"


def _own_job(effect: Effect, job: str) -> bool:
    return job in (effect.name, rules_for(effect).serves_as) or rules_named(job).anyones_job


def doing(s: State, effects: tuple[Effect, ...], job: str) -> tuple[Effect, ...]:
    """Effects as they work on a job. One that is not their own is done in its usual way, at their rank."""
    if any(_own_job(each, job) for each in effects):
        return effects
    source, kind = effects[0], CATALOG(s).effect_kind(job)
    reach = kind.range if "personal" in (source.range, kind.range) else source.range
    always_on = kind.duration == "permanent"
    action, duration = ("free", "sustained") if always_on else (kind.action, kind.duration)
    defense = kind.defenses[0] if kind.defenses else ""
    return (Effect(kind.name, source.rank, kind.type, action, reach, duration, defense),)


def not_its_job(s: State, who: str, held: Power, job: str) -> Iterator[Reason]:
    effects = build(s, who, held.name).effects
    if lasting(s, who, STUNT, held.key) or any(
        _own_job(each, job) or rules_for(each).does_any_job for each in effects
    ):
        return
    way = "That takes a power stunt or an Alternate Effect."
    for other in others_of_set(s, who, held):
        if any(each.name == job for each in build(s, who, other.name).effects):
            way = f"Use its alternate, {other.name}."
    yield Reason("PW-6", f"{held.name} cannot do the job of {job}. {way}")
