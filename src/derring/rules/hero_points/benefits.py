"""What a point buys in every game that has them: a second roll, a hint or an edit."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from derring.core.args import Text
from derring.core.chance import Dice, Throw
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Offer
from derring.core.state import State
from derring.core.text import possessive, slug
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, name
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.hooks import CHECK, DENIED, DENIED_UNDER
from derring.play.pools.grants import deniable
from derring.play.powers.power import powers
from derring.play.rolls.effects import Rethrow
from derring.play.rolls.roll import LIFTED, NO_DIE, Roll, now_stands
from derring.play.rolls.spends import ThrownSpend
from derring.rules.hero_points.pool import POINTS, Bought, note_if_unpaid, refund

points_section = Section()
hero_points_section = Section()

LIFT = points_section.number(
    "improve-lift", 10, "HP-4", "A second die of this or less counts this much more.", high=10
)
LIFTED_TWENTY = hero_points_section.ruling(
    "lifted-twenty", "HP-4", "Is a second die of 10, counted as 20, a natural 20?", "no", "yes"
)
HINTS = points_section.number(
    "inspirations", 1, "HP-16", "How many times a session can a hero buy inspiration? 0 is no limit."
)
SCENE_EDITS = points_section.ruling(
    "scene-edits", "HP-16", "Can inspiration propose a change to the scene?", "no", "yes"
)


def _controls_luck(s: State, who: str) -> bool:
    return any(slug(each.effect) == "luck-control" for each in powers(s, who))


def _rethrow(s: State) -> Rethrow:
    return Rethrow(lift=LIFT(s), lifted_marks=(LIFTED,) if LIFTED_TWENTY(s) == "no" else ())


@points_section.move
class Improve(ThrownSpend, Bought):
    """Roll again and keep the better, before the GM announces the result."""

    verb, rule, benefit = "improve", "HP-4", "Improve Roll"
    places = "card"
    other: Annotated[str, Name("Whose roll", others=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who):
            for roll in s.all(Roll) if _controls_luck(s, who) else [s.of(Roll, who)]:
                if roll.open and (roll.dice or NO_DIE in roll.marks) and roll.who == who:
                    yield Offer(cls(who=who), "Improve Roll", roll.key)
                elif roll.open and roll.dice and is_hero(s, roll.who):
                    yield Offer(cls(roll.who, who=who), f"Luck Control by {name(s, who)}", roll.key)

    def roller(self, s: State) -> str:
        return self.other or self.who

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.roller(s) != self.who and not _controls_luck(s, self.who):
            yield Reason("HP-6", "Only a hero with Luck Control can improve someone else's roll.")
        if missing := self.needs_open_roll(s, "HP-5"):
            yield from missing
        elif self.roll(s).lacks_its_die:
            yield Reason("SH-6", "That total was rolled elsewhere. Give its die first.", firm=True)
        elif NO_DIE in self.roll(s).marks:
            yield Reason("SH-2", "That roll is on dice of its own, so a second one is for the GM.", firm=True)
        elif not self.roll(s).dice:
            yield Reason("HP-4", "No dice were thrown for that check.", firm=True)
        elif self.roll(s).announced:
            yield Reason("HP-5", "The GM has already announced the result.")

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Second roll", self.dice(s))]

    def dice(self, s: State) -> Dice:
        return CHECK(s).dice

    def changes(self, s: State, roll: Roll, throw: Throw) -> dict[str, Any]:
        return _rethrow(s).changes(s, roll, throw)

    def apply(self, d: Draft) -> None:
        roll, second = _rethrow(d).apply(d, self.who, self.roll(d))
        whose = "the roll" if roll.who == self.who else f"{possessive(name(d, roll.who))} roll"
        d.say(f"{name(d, self.who)} improves {whose} with {second}: {now_stands(d, roll)}")


class Inspired(Bought):
    rule, benefit = "HP-16", "Inspiration"

    def forbid(self, s: State) -> Iterator[Reason]:
        if 0 < HINTS(s) <= lasting(s, self.who, "inspired"):
            yield Reason("HP-16", f"{name(s, self.who)} has already had inspiration this session.")

    def ask(self, d: Draft, line: str, what: str, reminder: str) -> None:
        give(d, self.who, Lasting("inspired", until="session"))
        d.say(f"{name(d, self.who)} spends a {POINTS(d).one} {line}")
        note_if_unpaid(d, self.who)
        deniable(d, self, what, reminder)


@points_section.move
class Inspiration(Inspired):
    """Ask the GM for a hint."""

    verb = "inspiration"
    places = "more"
    question: Annotated[str, Text("What do you want to know?")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who):
            yield Offer(cls(who=who), "Inspiration", asks=("question",))

    def apply(self, d: Draft) -> None:
        line = f"on inspiration: {self.question}" if self.question else "on inspiration."
        what = f"inspiration ({self.question})" if self.question else "inspiration"
        self.ask(d, line, what, "Give a hint. How much it tells is up to you.")


@points_section.move
class Edit(Inspired):
    """Propose a change to the scene, where the table allows it. The GM may deny it."""

    verb = "edit"
    places = "more"
    change: Annotated[str, Text("The change")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and SCENE_EDITS(s) == "yes":
            yield Offer(cls("", who=who), "Edit the scene", asks=("change",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if SCENE_EDITS(s) == "no":
            yield Reason("HP-16", "This table does not allow scene edits.")
        yield from super().forbid(s)

    def apply(self, d: Draft) -> None:
        reminder = (
            "An edit cannot change what has happened or been described, or remove damage or an effect. "
            "Deny one that would wreck the adventure or make it too easy."
        )
        self.ask(d, f"to edit the scene: {self.change}", f"edit ({self.change})", reminder)


@points_section.on(DENIED)
def _refund(d: Draft, who: str, verb: str) -> None:
    if verb in (Inspiration.verb, Edit.verb):
        refund(d, who)


points_section.has(DENIED_UNDER, "HP-16")
