"""Traits: the figures on a sheet, and the terms that change them for a while."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct

from derring.core.args import MOST, Arg, Choice, Number, Pairs, Speaker, Text, Word
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.state import GM, State
from derring.core.text import fold, slug
from derring.errors import Unreadable
from derring.play.characters.character import character, listed, spelled
from derring.play.characters.lists import read_list
from derring.play.hooks import ADJUST, FIGURE_MOVES, PANEL, SHEET, SHOWN_AS, TRAIT_SET, TRAITS

section = Section()

AUTO = "auto"
"""Given in place of a number, it makes a typed figure follow again."""


class NumberOrAuto(Number, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> Any:
        return AUTO if fold(word.text) == AUTO else super().read(word, speaker)


class Trait(Struct, frozen=True):
    name: str
    label: str
    default: int | str | Callable[[State, str], int] = 0
    low: int = -MOST
    choices: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    """Other names that it goes by. Its label is one already."""
    derived: bool = False
    """It follows from other traits, and is never stored."""
    key: bool = False
    """It stays in sight on the character."""
    group: str = "Traits"
    reader: Arg | None = None
    """Reads its value, where not just any text or number will do."""
    instead: "Trait | None" = None
    """What stands in for it in a game where another trait goes by its name."""
    ranked: bool = False
    """It is a list whose items have ranks. It is typed as text, and read with `listed`."""
    gives_way: bool = False
    """A counter may take its name, and is then what that fact means. A roster knows it by its label alone."""
    seldom: bool = False
    """While it is empty, only the editor shows it."""
    follows: str = ""
    """The label of what it follows until it is typed. A typed figure stays as it is."""

    @property
    def arg(self) -> Arg:
        if self.reader:
            return self.reader
        if self.choices:
            return Choice(self.label, self.choices, keyed=True)
        if isinstance(self.default, str):
            return Text(self.label, keyed=True)
        return (NumberOrAuto if self.follows else Number)(self.label, self.low, keyed=True)


class Adjust(NamedTuple):
    """All that is added comes first, then all that multiplies, rounding down."""

    plus: int = 0
    times: int | Fraction = 1
    to: int | None = None
    """What the trait is in all, whatever else would change it."""


def trait_called(s: State, word: str) -> Trait | None:
    wanted, known = slug(word), TRAITS.named(s)
    return known.get(wanted) or next(
        (each for each in known.values() if wanted == slug(each.label) or wanted in each.also), None
    )


def usual(s: State, name: str) -> int | None:
    """The number that a trait is for anyone whose sheet leaves it out, if there is one."""
    default = TRAITS.named(s)[name].default
    return default if isinstance(default, int) else None


def is_typed(s: State, who: str, name: str) -> bool:
    """Whether the sheet gives this figure itself, and does not leave it to its default."""
    sheet = character(s, who)
    return name in sheet.traits or (name in sheet.zeroed and _can_follow(s, name))


def _can_follow(s: State, name: str) -> bool:
    known = TRAITS.named(s).get(name)
    return bool(known and known.follows)


def typed_traits(s: State, who: str) -> dict[str, int | str]:
    """What a line would have to give, to make this sheet again."""
    sheet = character(s, who)
    return {name: 0 for name in sheet.zeroed if _can_follow(s, name)} | sheet.written


def stored(s: State, who: str, name: str) -> int | str:
    """A trait as the sheet has it."""
    sheet = character(s, who)
    value = sheet.traits.get(name)
    if value is not None:
        return value
    known = TRAITS.named(s).get(name)
    if known is None or (known.follows and name in sheet.zeroed):
        return 0
    if known.ranked:
        return listed(s, who, name).text
    return usual_for(s, who, known)


def usual_for(s: State, who: str, known: Trait) -> int | str:
    """What a trait is for this character, if their sheet leaves it out."""
    return known.default(s, who) if callable(known.default) else known.default


@remembered
def trait(s: State, who: str, name: str) -> int:
    """A number as it stands now."""
    value = int(stored(s, who, name))
    times: int | Fraction = 1
    for adjust in ADJUST(s, who, name):
        if adjust.to is not None:
            return adjust.to
        value += adjust.plus
        times *= adjust.times
    return value * times // 1


def reader(figure: Callable[[State, str, str], int], who: str, name: str) -> Callable[[State], int]:
    """One character's figure, to be read from any state."""
    return lambda s: figure(s, who, name)


def write_traits(d: Draft, who: str, values: Mapping[str, int | str]) -> None:
    """Put them on the sheet, with nothing following from it."""
    sheet, known = character(d, who), TRAITS.named(d)
    traits, lists = dict(sheet.traits), dict(sheet.lists)
    for name, value in values.items():
        if name in known and known[name].ranked:
            lists[name] = read_list(str(value))
        elif value == AUTO and _can_follow(d, name):
            traits.pop(name, None)
        else:
            traits[name] = value
    zeroed = tuple(each for each in sheet.zeroed if each not in values)
    d.change(sheet, traits=dict(sorted(traits.items())), lists=dict(sorted(lists.items())), zeroed=zeroed)


def forget_traits(d: Draft, who: str, names: Collection[str]) -> None:
    """Take typed figures off the sheet, so that each is the usual one again."""
    sheet = character(d, who)
    traits = {name: value for name, value in sheet.traits.items() if name not in names}
    d.change(sheet, traits=traits, zeroed=tuple(each for each in sheet.zeroed if each not in names))


def set_trait(d: Draft, who: str, name: str, value: int | str) -> None:
    before, stood = stored(d, who, name), None if isinstance(value, str) else trait(d, who, name)
    write_traits(d, who, {name: value})
    TRAIT_SET(d, who, name, before)
    if stood is not None:
        FIGURE_MOVES(d, who, name, stood)


def set_traits(d: Draft, who: str, values: Mapping[str, int | str]) -> None:
    """Each ends as given, although setting one can move another that rests on it."""
    for name, value in values.items():
        set_trait(d, who, name, value)
    for name, value in values.items():
        if value not in (AUTO, stored(d, who, name)):
            set_trait(d, who, name, value)


def loss_to_keep(d: Draft, lost: int, rise: int) -> int:
    """What is lost of a figure whose full value has been set. A player's edit heals nothing (SH-10)."""
    return lost if d.seat == GM or lost <= 0 else max(lost + rise, 0)


class TraitPairs(Pairs, frozen=True):
    def keys(self, state: State) -> dict[str, Arg]:
        return {name: each.arg for name, each in TRAITS.named(state).items() if not each.derived}

    def key_for(self, key: str, state: State, beside: Sequence[str] = ()) -> str | None:
        found = trait_called(state, key)
        if found and found.name != key and found.name in beside:
            # That trait is given by its own name too, so this word can only mean the one that gave way.
            found = TRAITS.stand_in(state, key) or found
        return found.name if found and not found.derived else None

    def usage(self, field: str) -> str:
        return "trait=value…"


def _write(d: Draft, who: str, word: str, text: str) -> None:
    known = trait_called(d, word)
    if known is None or known.derived:
        raise Unreadable(f"{word} follows from other traits: set those instead.")
    set_trait(d, who, known.name, known.arg.read_text(text, d, who))


@section.fact("NAME.TRAIT", _write)
def _read(s: State, who: str, word: str) -> int | str | None:
    known = trait_called(s, word)
    if known is None:
        return None
    return stored(s, who, known.name) if isinstance(known.default, str) else trait(s, who, known.name)


def _figures(s: State, who: str, key: bool) -> Iterator[Figure]:
    for each in TRAITS.named(s).values():
        if each.key == key and not (each.seldom and not stored(s, who, each.name)):
            yield s.ask(_figure, who, each.name)


def _figure(s: State, who: str, name: str) -> Figure:
    known = TRAITS.named(s)[name]
    fact = "" if known.derived else f"{spelled(s, who)}.{name}"
    value, kept = str(_read(s, who, name)), fact and str(stored(s, who, name))
    value = next(iter(SHOWN_AS(s, who, name)), value)
    note = known.follows and ("typed" if is_typed(s, who, name) else f"follows {known.follows}")
    return Figure(known.label, value, known.group, fact, kept, known.key, note=note)


@section.answers(PANEL)
def _in_sight(s: State, who: str) -> Iterator[Figure]:
    return _figures(s, who, key=True)


@section.answers(SHEET)
def _on_the_sheet(s: State, who: str) -> Iterator[Figure]:
    return _figures(s, who, key=False)
