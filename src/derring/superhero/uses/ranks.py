"""The ranks that a power's effects bring to a check, and that they run at."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import figure, name
from derring.play.hooks import MIGHTS, POWER_WORN, RANKS_ON
from derring.play.powers.power import Might, Power
from derring.superhero.builds import Effect, build, rank_of, slowest
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.runs import Run, end_runs, group_label, runs

section = Section()


def full_rank(s: State, who: str, held: Power, effect: Effect) -> int:
    return max(rank_of(s, who, held.name, effect) + muscle(s, who, effect), 0)


@section.answers(MIGHTS)
def _mights(s: State, who: str, held: Power) -> Iterator[Might]:
    """A permanent effect is not called on, unless the power itself is permanent."""
    for each in build(s, who, held.name).effects:
        in_time = slowest((held.action, each.action)) == held.action
        if in_time and (each.duration != "permanent" or held.duration == "permanent"):
            yield Might(each.name, full_rank(s, who, held, each), bool(Area.on(each)))


def _rank_of_run(s: State, who: str, held: Power, run: Run) -> int:
    effects = build(s, who, held.name).effects
    lasting = [effects[at] for at in run.group if effects[at].duration != "instant"]
    return max(rank_of(s, who, held.name, each) for each in lasting or [effects[run.group[0]]])


@section.answers(RANKS_ON)
def _ranks_on(s: State, who: str, held: Power) -> Iterator[int]:
    yield from (_rank_of_run(s, who, held, each) for each in runs(s, who, held))
    for each in build(s, who, held.name).effects if held.duration == "permanent" else ():
        if each.duration == "permanent":
            yield rank_of(s, who, held.name, each)


@section.on(POWER_WORN)
def _weaker_effects_end(d: Draft, who: str, held: Power) -> None:
    going, effects = runs(d, who, held), build(d, who, held.name).effects
    if spent := [each for each in going if not _rank_of_run(d, who, held, each)]:
        for what in dict.fromkeys(group_label(effects, each.group) for each in spent):
            d.say(
                figure(
                    d,
                    who,
                    f"The {what} in {possessive(name(d, who))} {held.name} has no rank left, and ends.",
                )
            )
        end_runs(d, who, held.name, [each for each in going if each not in spent])
