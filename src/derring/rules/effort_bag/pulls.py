"""A pull, and what each colour does (EB-2, EB-9 to EB-12)."""

from collections.abc import Iterator, Sequence

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Odds
from derring.core.panels import Card, Die, Score
from derring.core.pending import Pending
from derring.core.state import State
from derring.core.text import listing, possessive
from derring.errors import Reason
from derring.play.characters.character import is_hero, name, subject
from derring.play.rolls.spotlight import spotlight
from derring.rules.effort_bag.bag import CUBES, add_cubes, bag, doom, has_no_bag
from derring.rules.effort_bag.challenge import skill_in_use
from derring.rules.effort_bag.skills import enlighten

section = Section()

PULLED = section.ruling(
    "pulled-cubes", "EB-2", "Does a pulled cube go back into the bag?", "spent", "returned"
)
GREEN_ADDS = {
    colour: section.number(
        f"green-adds-{colour}", 1, "EB-10", f"How many {colour} cubes does a green one add?"
    )
    for colour in ("yellow", "blue")
}
MEANING = {
    "yellow": "The effort works",
    "green": "It works, and the bag grows",
    "blue": "Epiphany!",
    "red": "Doom!",
}


@section.record
class Pulled(Pending, frozen=True):
    """A character's latest pull. It never waits: it is kept so that the cube stays on screen."""

    kind = "pulled"
    personal = remembered = True
    colour: str = "yellow"
    what_for: str = ""
    nth: int = 0

    def card(self, s: State, seat: str) -> Card:
        cube, doomed = Die("cube", self.colour), self.colour == "red"
        score = Score(None, (cube,), (), MEANING[self.colour], "failure" if doomed else "success")
        lines = (f"{self.what_for} · pull {self.nth}",)
        return Card(f"{subject(s, self.who, 'pulls')} {self.colour}", lines, score=score)


def cannot_pull(s: State, who: str) -> Iterator[Reason]:
    yield from has_no_bag(s, who, "EB-2")
    if is_hero(s, who) and not any(bag(s, who).values()):
        yield Reason("EB-2", f"{possessive(name(s, who))} bag is empty.")


def pull_throws(s: State, who: str) -> Sequence[Keypad]:
    held = tuple(colour for colour, count in bag(s, who).items() if count)
    return [Keypad("The cube", held)] if held else ()


def pull_odds(s: State, who: str) -> Odds:
    return Odds(doom(s, who), "doom")


def pull(d: Draft, who: str, what_for: str, skill: str = "") -> bool:
    """Pull a cube and do what it says. The effort works unless it is red."""
    held = bag(d, who)
    # A pull that the GM forces from an empty bag simply works.
    colour = d.chance.draw(who, held if any(held.values()) else {"yellow": 1})
    if PULLED(d) == "spent":
        add_cubes(d, who, colour, -1)
    meaning = MEANING[colour] if MEANING[colour].endswith("!") else f"{MEANING[colour]}."
    d.say(f"{subject(d, who, 'pulls')} {colour} {what_for}. {meaning}")
    nth = d.of(Pulled, who).nth + 1
    spotlight(d, d.put(Pulled(who, colour, what_for[0].upper() + what_for[1:], nth, who=who, open=False)))
    if colour == "green":
        for each, count in GREEN_ADDS.items():
            add_cubes(d, who, each, count(d))
        d.say(
            f"Into the bag go {listing(CUBES[each].count(count(d)) for each, count in GREEN_ADDS.items())}."
        )
    elif colour == "blue":
        enlighten(d, who, skill or skill_in_use(d, who))
    return colour != "red"


@section.fact("NAME.pulled")
def _pulled(s: State, who: str) -> str:
    latest = s.get(Pulled, who)
    return latest.colour if latest else "none"
