"""Homing attacks again after a miss, as its owner's next turn starts."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.state import Record, State
from derring.core.text import possessive
from derring.play.characters.character import Character, mention
from derring.play.fights.clock import in_fight, takes_turns
from derring.play.hooks import ENCOUNTER_ENDS, NEW_ROUND, PANEL, SPLITS, TURN_STARTS
from derring.play.powers.power import find_power
from derring.superhero.modifiers import ModifierRules
from derring.superhero.moments import ATTACK_DECIDED, TRIGGERED, Attempt
from derring.superhero.styles import Style

section = Section()


class Homing(ModifierRules):
    name = "Homing"


@section.record
class Misses(Record, frozen=True):
    """A character's attacks that have another try to come."""

    kind = "homing"
    personal = True
    items: tuple[Attempt, ...] = ()


@section.on(ATTACK_DECIDED)
def _missed(d: Draft, attempt: Attempt, hit: bool) -> None:
    if not hit and attempt.tries < Homing.on(attempt.effect):
        # What was traded for its rank stays with it. The rest was its owner's stance.
        style = Style(attempt.style.power_attack, attempt.style.accurate_attack)
        again = replace(attempt, tries=attempt.tries + 1, style=style)
        d.put(Misses(attempt.who, (*d.of(Misses, attempt.who).items, again)))


def _chasing(s: State, who: str) -> list[Attempt]:
    misses = (each for each in s.of(Misses, who).items if find_power(s, who, each.power))
    return [each for each in misses if s.get(Character, each.target) and takes_turns(s, each.target)]


@section.on(TURN_STARTS, given=Misses)
def _comes_round(d: Draft, who: str) -> None:
    if d.get(Misses, who):
        due = _chasing(d, who)
        d.drop(Misses, who)
        for each in due:
            d.say(f"{possessive(mention(d, who))} power {each.power} homes in on {mention(d, each.target)}.")
            TRIGGERED(d, each, "attack")


@section.on(NEW_ROUND, given=Misses)
def _outside_a_fight(d: Draft) -> None:
    for each in () if in_fight(d) else d.all(Misses):
        if takes_turns(d, each.id):
            _comes_round(d, each.id)


@section.on(ENCOUNTER_ENDS, given=Misses)
def _lost(d: Draft) -> None:
    for each in d.all(Misses):
        d.drop(Misses, each.id)


@section.on(SPLITS)
def _stays_with_the_mob(d: Draft, mob: str, member: str) -> None:
    d.drop(Misses, member)


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    return (Tag(f"{each.power} homing", "good") for each in _chasing(s, who))
