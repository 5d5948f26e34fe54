"""A team attack: hits are held, and the last attacker gathers them into one (PP-12)."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.state import Record, State
from derring.core.text import listing, possessive
from derring.play.characters.character import Character, character, is_hero, mention, subject
from derring.play.fights.clock import takes_turns
from derring.play.hooks import PANEL, ROUND_ENDS, SPLITS
from derring.superhero.defenses import passive_defense
from derring.superhero.moments import TRIGGERED, Attempt

section = Section()

RANKS_APART, GREAT_DEGREES = 5, 3


class Hit(Struct, frozen=True):
    attempt: Attempt
    degrees: int

    @property
    def rank(self) -> int:
        return self.attempt.blows[0].rank


@section.record
class Held(Record, frozen=True):
    """A character's hits that wait for the rest of the team."""

    kind = "team-hits"
    personal = True
    items: tuple[Hit, ...] = ()


def open_to(s: State, who: str) -> list[str]:
    """The words of a team attack that are of use to a character."""
    hero = is_hero(s, who)

    def on_side(each: Character) -> bool:
        return each.hero == hero and not each.absent

    first_two = islice(filter(on_side, s.all(Character)), 2)
    words = ["team"] if sum(each.count for each in first_two) > 1 else []
    holding = any(on_side(character(s, each.id)) for each in s.all(Held))
    return [*words, "team_last"] if holding else words


def _joins(held: Hit, last: Attempt) -> bool:
    one, other = held.attempt.effect, last.effect
    alike = (one.name, passive_defense(one)) == (other.name, passive_defense(other))
    return alike and held.attempt.target == last.target and abs(held.rank - last.blows[0].rank) <= RANKS_APART


def _gather(d: Draft, last: Attempt) -> list[Hit]:
    found: list[Hit] = []
    for held in d.all(Held):
        if takes_turns(d, held.id):
            found += (each for each in held.items if _joins(each, last))
            if left := tuple(each for each in held.items if not _joins(each, last)):
                d.change(held, items=left)
            else:
                d.drop(Held, held.id)
    return found


def join(d: Draft, attempt: Attempt, degrees: int) -> int | None:
    """Count an attack that hit by so many degrees, or 0. Give the ranks it gains, if it goes on itself."""
    own = [Hit(attempt, degrees)] if degrees else []
    if attempt.style.team:
        if own:
            d.put(Held(attempt.who, (*d.of(Held, attempt.who).items, *own)))
            d.say(f"{subject(d, attempt.who, 'holds')} the hit for a team attack.")
        return None
    if not (hits := sorted(own + _gather(d, attempt), key=lambda each: -each.rank)):
        return None
    best, *others = hits
    more = 2 if sum(each.degrees for each in others) >= GREAT_DEGREES else 1 if others else 0
    if others:
        helpers = listing(dict.fromkeys(mention(d, each.attempt.who) for each in others))
        d.say(f"{possessive(mention(d, best.attempt.who))} attack gains +{more} from {helpers}.")
    if best in own:
        return more
    first, *rest = best.attempt.blows
    style = replace(best.attempt.style, team=False, slam=False)
    TRIGGERED(
        d, replace(best.attempt, blows=(replace(first, rank=first.rank + more), *rest), style=style), "effect"
    )
    return None


@section.on(ROUND_ENDS, given=Held)
def _lapses(d: Draft, who: str) -> None:
    if d.get(Held, who):
        d.drop(Held, who)
        d.say(f"{possessive(mention(d, who))} team attack came to nothing.")


@section.on(SPLITS)
def _stays_with_the_mob(d: Draft, mob: str, member: str) -> None:
    d.drop(Held, member)


@section.answers(PANEL)
def _tag(s: State, who: str) -> Iterator[Tag]:
    if s.get(Held, who):
        yield Tag("Holding a hit for the team", "good")
