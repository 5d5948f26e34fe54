"""The GM's lines for modifiers (SH-7)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from derring.core.args import LONGEST_NAME, Label, Number, Speaker, Text, Word
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.state import State
from derring.core.text import fold, listing, possessive, slug, unknown
from derring.errors import Reason
from derring.play.characters.character import Name, figure, name, subject
from derring.play.characters.modifiers import ALL_ROLLS, ROLL, TRAIT, Modifier, modifiers, set_modifiers
from derring.play.characters.timer import Rounds, Until, forbid_timer, timer_for
from derring.play.characters.traits import trait_called
from derring.play.hooks import TRAITS
from derring.play.rolls.named import labels, roll_called
from derring.play.rolls.own import GROUP as OWN

section = Section()

MOST_MODIFIERS = 30
EVERY_ROLL = "all rolls"


class Subject(NamedTuple):
    on: str
    key: str
    label: str


def _subject(s: State, who: str, word: str) -> Subject | None:
    """A roll of the game's is changed through its trait, and so wherever that counts."""
    if slug(word) in (ALL_ROLLS, slug(EVERY_ROLL)):
        return Subject(ALL_ROLLS, "", EVERY_ROLL)
    roll, known = roll_called(s, who, word), trait_called(s, word)
    if known and not isinstance(known.default, str) and not (roll and roll.group == OWN):
        return Subject(TRAIT, known.name, known.label)
    return Subject(ROLL, roll.key, roll.label) if roll else None


class Modifiable(Label, frozen=True):
    def choices(self, speaker: Speaker) -> Sequence[str]:
        s = speaker.state
        numbers = [each.label for each in TRAITS.named(s).values() if not isinstance(each.default, str)]
        return list(dict.fromkeys([EVERY_ROLL, *numbers, *labels(s, [speaker.so_far.get("target", "")])]))

    def read(self, word: Word, speaker: Speaker) -> str:
        if found := _subject(speaker.state, speaker.so_far["target"], super().read(word, speaker)):
            return word.text if found.on == TRAIT else found.label
        raise unknown("trait or roll", word.text, [ALL_ROLLS, *self.choices(speaker)])

    def usage(self, field: str) -> str:
        return "WHAT"


@section.move
class Modify(Move):
    """Change a trait, a named roll or all `rolls` by an amount. With no time, it lasts until cleared."""

    verb, rule, by, group = "modify", "SH-7", "gm", "Conditions"
    places = "more"
    target: Annotated[str, Name("Who")]
    what: Annotated[str, Modifiable("To what")]
    amount: Annotated[int, Number("By how much", signed=True)]
    until: Until = ""
    rounds: Rounds = None
    why: Annotated[str, Text("Why")] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(cls(who, EVERY_ROLL, 2), "Modifier", asks=("what", "amount", "until", "rounds", "why"))

    def modifier(self, s: State) -> Modifier:
        on, key, label = _subject(s, self.target, self.what) or Subject(ROLL, self.what, self.what)
        return Modifier(on, key, label, self.amount, self.why, timer_for(self.until, self.rounds))

    def caption(self, s: State) -> str:
        return f"Give {name(s, self.target)} {self.modifier(s)}"

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from forbid_timer(self.until, self.rounds)
        if not self.amount:
            yield Reason("SH-7", "A modifier of 0 changes nothing.", firm=True)
        if len(self.why) > LONGEST_NAME:
            yield Reason("SH-7", f"A reason can be at most {LONGEST_NAME} characters long.", firm=True)
        if len(modifiers(s, self.target)) >= MOST_MODIFIERS:
            yield Reason("SH-7", f"A character can have at most {MOST_MODIFIERS} modifiers.", firm=True)

    def apply(self, d: Draft) -> None:
        who, new = self.target, self.modifier(d)
        d.say(figure(d, who, f"{subject(d, who, 'has')} {new}."))
        set_modifiers(d, who, (*modifiers(d, who), new))


class Modified(Modifiable, frozen=True):
    """It may be a roll that has since left the sheet."""

    def read(self, word: Word, speaker: Speaker) -> str:
        held = modifiers(speaker.state, speaker.so_far["target"])
        return (
            word.text
            if any(fold(each.label) == fold(word.text) for each in held)
            else super().read(word, speaker)
        )


@section.move
class Unmodify(Move):
    """Clear the modifiers to a trait, a roll or all `rolls`: every one, or those with this reason."""

    verb, rule, by, group = "unmodify", "SH-7", "gm", "Conditions"
    places = "more"
    target: Annotated[str, Name("Who")]
    what: Annotated[str, Modified("To what")]
    why: Annotated[str, Text("Only for this reason")] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for label, why in dict.fromkeys((each.label, each.why) for each in modifiers(s, who)):
            move = cls(who, label, why)
            yield Offer(move, f"Clear {listing(each.what for each in move.meant(s))}")

    def meant(self, s: State) -> list[Modifier]:
        about = _subject(s, self.target, self.what)
        return [
            each
            for each in modifiers(s, self.target)
            if (fold(each.label) == fold(self.what) or (about and about[:2] == (each.on, each.key)))
            and fold(self.why) in ("", fold(each.why))
        ]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.meant(s):
            yield Reason("SH-7", f"{subject(s, self.target, 'has')} no such modifier.", firm=True)

    def apply(self, d: Draft) -> None:
        who, gone = self.target, self.meant(d)
        for each in gone:
            d.say(figure(d, who, f"{possessive(name(d, who))} {each.what} is cleared."))
        set_modifiers(d, who, (each for each in modifiers(d, who) if each not in gone))
