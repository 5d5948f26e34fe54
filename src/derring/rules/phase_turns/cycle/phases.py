"""A character's phases. They are counted in halves, so every number here is of half phases."""

from functools import lru_cache

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import Record, State, aspect_of
from derring.core.text import fraction
from derring.errors import Unreadable
from derring.play.characters.traits import trait
from derring.play.conditions.condition import is_down
from derring.rules.phase_turns.characters.sheet import cycling

section = Section()

SPEED_LIMIT = section.ruling("speed-limit", "PT-1", "Is there a highest Speed?", "none", numbers=(1, 1000))
SHORTEST = section.number(
    "shortest-turn", 2, "PT-5", "How many phases does a turn keep, however many are forgone?"
)


@section.record
class Phases(Record, frozen=True):
    """All of this is since the character's latest turn started."""

    kind = "phases"
    personal = True
    had_turn: bool = False
    left: int = 0
    used: int = 0
    repaid: int = 0
    """Borrowed before this turn, and taken from it."""
    debt: int = 0
    not_taken: int = 0
    """A loss of Speed for which there were no phases to take."""
    acted: bool = False
    defense: str = ""
    doubled: bool = False
    """A half-turn defense has been up, so actions cost double."""
    back_pay: int = 0
    """What such a defense would have added to the actions that were taken without one."""
    aborted_to: str = ""
    blocks: int = 0

    @property
    def defending(self) -> str:
        return self.aborted_to or self.defense


def phases(s: State, who: str) -> Phases:
    return s.of(Phases, who)


@aspect_of(Phases)
@lru_cache(maxsize=4096)
def _up(held: Phases | None) -> str:
    return held.defending if held else ""


def defending(s: State, who: str) -> str:
    """The defense that they have up, if any."""
    return s.aspect(Phases, who, _up)


def halves(count: int) -> str:
    return f"{count // 2 or ''}½" if count % 2 else str(count // 2)


def in_words(count: int) -> str:
    return f"{halves(count)} phase{'' if count in (1, 2) else 's'}"


def read_halves(text: str, least: int = 0) -> int:
    """A number of phases as it is typed, such as 1.5."""
    value = fraction(text)
    if value is None or not least <= 2 * value <= 2000 or (2 * value).denominator != 1:
        raise Unreadable(
            f'Phases are counted in halves, from {halves(least)} to 1,000, so "{text}" will not do.'
        )
    return int(2 * value)


@lru_cache(maxsize=256)
def title(defense: str) -> str:
    return defense.replace("-", " ").title()


def capped(s: State, speed: int) -> int:
    return speed if (limit := SPEED_LIMIT(s)) == "none" else min(speed, int(limit))


def speed(s: State, who: str) -> int:
    return capped(s, trait(s, who, "spd"))


def shortest_turn(s: State, who: str) -> int:
    return 2 * min(SHORTEST(s), speed(s, who))


def constant_end(s: State, who: str, used: int) -> int:
    """What constant powers cost for the phases that using so many more halves would begin (PT-6)."""
    if not (upkeep := trait(s, who, "constant-end")) or is_down(s, who) or not cycling(s):
        return 0
    before = phases(s, who).used
    return upkeep * ((before + used + 1) // 2 - (before + 1) // 2)


def use_up(d: Draft, held: Phases, count: int) -> int:
    """Take so many halves. Gives the END that constant powers then cost, which is yet to be paid."""
    count = min(count, held.left)
    end = constant_end(d, held.id, count) if count else 0
    d.change(held, left=held.left - count, used=held.used + count)
    return end
