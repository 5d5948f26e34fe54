"""Rolls of one's own, each a modifier to the game's dice or dice of its own (SH-2)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Choice, Label, Speaker, Word, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import Record, State
from derring.core.text import possessive, signed, unknown, whole
from derring.errors import Reason, Unreadable
from derring.play.characters.character import does, figure, name, subject
from derring.play.characters.edits import SheetEdit
from derring.play.characters.modifiers import ROLL, modifiers, set_modifiers
from derring.play.hooks import CHECK, ROLLS
from derring.play.rolls.calls import SORTS, kind_in_words
from derring.play.rolls.expressions import DiceText, is_only_dice, looks_like_dice
from derring.play.rolls.named import NamedRoll, roll_called, roll_key
from derring.play.rolls.naturals import parts_of

section = Section()

GROUP, SKILLS = "Own rolls", "Skills"


class OwnRoll(Struct, frozen=True):
    name: str
    sort: str = "ability"
    modifier: int = 0
    dice: str = ""
    damage: str = ""
    base: str = ""
    """In a game that rolls under: a number, or the key of the sheet's roll, to which the modifier adds."""

    @property
    def key(self) -> str:
        return roll_key(self.name)

    @property
    def figure(self) -> str:
        return self.dice or f"{self.base.upper()}{signed(self.modifier)}"


@section.record
class OwnRolls(Record, frozen=True):
    kind = "own-rolls"
    personal = True
    items: tuple[OwnRoll, ...] = ()

    def as_built(self, s: State) -> "OwnRolls":
        return self


def own_rolls(s: State, who: str) -> dict[str, OwnRoll]:
    return {each.key: each for each in s.of(OwnRolls, who).items}


def sort_in_name(called: str) -> str:
    """The kind that a name such as `Wisdom save` holds, if any."""
    return next((each for each in SORTS if each in roll_key(called).split("-")), "")


def _bases(s: State, who: str) -> dict[str, NamedRoll]:
    """The game's own abilities that are rolled under."""
    return s.once(
        (_bases, who),
        lambda: {
            each.key: each
            for each in ROLLS(s, who)
            if each.is_target and each.sort == "ability" and each.group not in (GROUP, SKILLS)
        },
    )


def _based(who: str, own: OwnRoll, under: bool) -> NamedRoll:
    def target(s: State) -> int:
        number = whole(own.base)
        return own.modifier + (_bases(s, who)[own.base].figure(s) if number is None else number)

    group = SKILLS if own.sort == "skill" else GROUP
    why = Reason("SH-2", f"{own.name} is a number to roll under, and checks now roll over.", firm=True)
    against = () if under else (why,)
    return NamedRoll(
        own.key, own.name, own.sort, target, group, is_target=True, against=against, damage=own.damage
    )


def _named(s: State, who: str, own: OwnRoll) -> NamedRoll:
    """Dice such as `1d20+5` are only another way to write a modifier."""
    if own.base:
        return _based(who, own, CHECK(s).under)
    modifier, dice = own.modifier, own.dice
    if dice and (parts := parts_of(dice, CHECK(s))) and not parts.more:
        modifier, dice = parts.modifier, dice if parts.edge and CHECK(s).under else parts.edge
    return NamedRoll(own.key, own.name, own.sort, lambda s: modifier, GROUP, dice=dice, damage=own.damage)


@section.answers(ROLLS)
def _rolls(s: State, who: str) -> Iterator[NamedRoll]:
    return (_named(s, who, each) for each in s.of(OwnRolls, who).items)


class NewRoll(Label, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> str:
        called = super().read(word, speaker)
        if whole(called) is not None or is_only_dice(called):
            raise Unreadable(f'"{called}" is a figure. The roll needs a name before it, such as Stealth.')
        return called


class RollFigure(DiceText, frozen=True):
    """A modifier, kept with its sign, or dice."""

    def fits(self, word: Word, speaker: Speaker) -> bool:
        return whole(word.text) is not None or super().fits(word, speaker)

    def read(self, word: Word, speaker: Speaker) -> str:
        if whole(word.text) is not None:
            return f"{read_number(self.label, word.text):+}"
        dice = super().read(word, speaker)
        if not looks_like_dice(dice):
            raise Unreadable(f'"{dice}" is neither one whole number, such as +5, nor dice, such as 2d6+1.')
        return dice

    def write(self, value: str, state: State) -> str:
        return value if whole(value) is not None else super().write(value, state)

    def usage(self, field: str) -> str:
        return "FIGURE"


class Base(Label, frozen=True):
    """A number, or an ability that is rolled under."""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return list(_bases(speaker.state, speaker.so_far.get("target", "")))

    def read(self, word: Word, speaker: Speaker) -> str:
        if not CHECK(speaker.state).under:
            raise Unreadable("A base is for a game whose rolls must come at or under a number.")
        if whole(word.text) is not None:
            return str(read_number(self.label, word.text, 0))
        key = roll_key(word.text)
        for each in _bases(speaker.state, speaker.so_far.get("target", "")).values():
            if key in (each.key, *each.also):
                return each.key
        raise unknown("base", word.text, self.choices(speaker), listed=True)


@section.move
class AddRoll(SheetEdit, kw_only=True):
    """Give a character a named roll, or change one. Its figure is a modifier, or dice such as 2d6+1."""

    verb, rule = "add-roll", "SH-2"
    heading = GROUP
    places = "more"
    roll: Annotated[str, NewRoll("Name of the roll")]
    sort: Annotated[str, Choice("Kind", SORTS)] = ""
    figure: Annotated[str, RollFigure("Modifier, or dice")]
    damage: Annotated[str, DiceText("Damage dice", keyed=True)] = ""
    base: Annotated[str, Base("Base: a characteristic or a number", keyed=True)] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        asks = ("roll", "sort", "figure", *(("base",) if CHECK(s).under else ()), "damage")
        yield Offer(cls(who, roll="", figure=""), "Add a roll", asks=asks)

    def as_written(self, s: State, called: str) -> "AddRoll":
        own = own_rolls(s, self.target)[roll_key(called)]
        figure = own.dice or f"{own.modifier:+}"
        return replace(self, roll=own.name, sort=own.sort, figure=figure, damage=own.damage, base=own.base)

    def forbid(self, s: State) -> Iterator[Reason]:
        taken = roll_called(s, self.target, self.roll)
        if self.base and whole(self.figure) is None:
            yield Reason("SH-2", "A roll with a base takes a modifier, and not dice.", firm=True)
        own = taken and (taken.group == GROUP or (taken.is_target and taken.key in own_rolls(s, self.target)))
        if taken and not (own or taken.untrained or taken.gives_way):
            message = (
                f"{taken.label} is on {possessive(name(s, self.target))} sheet already. Change it there."
            )
            yield Reason("SH-2", message, firm=True)

    def apply(self, d: Draft) -> None:
        who, number, had = self.target, whole(self.figure), own_rolls(d, self.target)
        sort = self.sort or self._usual_sort(d)
        new = OwnRoll(
            self.roll, sort, number or 0, self.figure if number is None else "", self.damage, self.base
        )
        d.put(OwnRolls(who, tuple({**had, new.key: new}.values())))
        damage = f", with {new.damage} damage" if new.damage else ""
        d.say(
            figure(
                d, who, f"{subject(d, who, 'has')} {new.name} {new.figure}, {kind_in_words(sort)}{damage}."
            )
        )

    def _usual_sort(self, s: State) -> str:
        """What it was, or else what its name or its damage says."""
        if earlier := roll_called(s, self.target, self.roll):
            return earlier.sort
        return sort_in_name(self.roll) or ("attack" if self.damage else "skill" if self.base else "ability")


class OwnRollName(Label, frozen=True):
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in own_rolls(speaker.state, speaker.so_far.get("target", "")).values()]

    def read(self, word: Word, speaker: Speaker) -> str:
        if found := own_rolls(speaker.state, speaker.so_far["target"]).get(roll_key(word.text)):
            return found.name
        raise unknown("roll of their own", word.text, self.choices(speaker))


@section.move
class DropRoll(SheetEdit):
    """Take a roll of their own off a character's sheet."""

    verb, rule, late = "drop-roll", "SH-2", True
    heading = GROUP
    places = "more"
    roll: Annotated[str, OwnRollName("Roll")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in s.of(OwnRolls, who).items[:1]:
            yield Offer(cls(who, first.name), "Remove a roll", asks=("roll",))

    def open_to_players(self, s: State) -> bool:
        """The GM's modifiers to the roll would go with it."""
        return all((each.on, each.key) != (ROLL, roll_key(self.roll)) for each in modifiers(s, self.target))

    def apply(self, d: Draft) -> None:
        who, key = self.target, roll_key(self.roll)
        d.put(OwnRolls(who, tuple(each for each in d.of(OwnRolls, who).items if each.key != key)))
        d.say(figure(d, who, f"{name(d, who)} no longer {does(d, who, 'has')} {self.roll}."))
        held = modifiers(d, who)
        for each in (lost := [each for each in held if (each.on, each.key) == (ROLL, key)]):
            d.say(figure(d, who, f"With it goes {each.what}."))
        set_modifiers(d, who, (each for each in held if each not in lost))
