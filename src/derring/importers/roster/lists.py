"""The cells of a roster that list things: powers, notes, complications, rolls of one's own and counters."""

import re
from collections.abc import Callable, Iterator, Sequence

from derring.core.args import Arg, Choice, Number
from derring.core.limits import LONGEST_LIST
from derring.core.state import State
from derring.core.text import in_quotes, plain_signs, whole
from derring.errors import Unreadable
from derring.importers.found import Extra
from derring.importers.passages import COMPLICATIONS, MOST_PASSAGES, NOTES, SECRET_NOTES, passage
from derring.importers.roster.game_lists import read_items, written_items
from derring.importers.roster.powers import POWERS, read_powers, written_powers
from derring.importers.texts import excerpt
from derring.play.characters.complications import Complications
from derring.play.characters.counters import MOST_COUNTERS, REFILLS, Counter, Counters, NewCounter
from derring.play.characters.edits import SheetList
from derring.play.characters.notes import Notes, Passage
from derring.play.hooks import CHECK, SHEET_LISTS, TRAITS
from derring.play.rolls.calls import SORTS
from derring.play.rolls.expressions import DiceText, looks_like_dice
from derring.play.rolls.own import Base, NewRoll, OwnRoll, OwnRolls, RollFigure, sort_in_name

SKILLS, ROLLS, COUNTERS = "Skills", "Own rolls", "Counters"
MOST = {
    POWERS: LONGEST_LIST,
    SKILLS: LONGEST_LIST,
    ROLLS: LONGEST_LIST,
    COUNTERS: MOST_COUNTERS,
    **MOST_PASSAGES,
}
"""How many items a cell may hold, by its heading. Skills are here only for a game that has no such trait."""

_QUOTED = '"(?:[^"]|"")*+"'
_ITEM = re.compile(rf"(?:{_QUOTED}|\([^()]*+\)|[^,;])++")
_WORD = re.compile(rf"(?:{_QUOTED}|\S)++")


def game_lists(s: State) -> dict[str, SheetList]:
    return {each.move.heading: each for each in SHEET_LISTS.all(s)}


def limits(s: State) -> dict[str, int]:
    """`MOST`, after the game's own lists."""
    return dict.fromkeys(game_lists(s), LONGEST_LIST) | MOST


def read_cell(s: State, heading: str, lines: Sequence[str], warn: Callable[[str], None]) -> list[Extra]:
    prose, listed = heading in MOST_PASSAGES, game_lists(s).get(heading)
    items = (
        lines
        if prose or heading == POWERS or listed
        else [each.strip() for line in lines for each in _ITEM.findall(line)]
    )
    items = list(dict.fromkeys(filter(None, items)))
    if len(items) > (most := limits(s)[heading]):
        raise Unreadable(f"{len(items):,} items are more than the limit of {most}.")
    if heading == POWERS:
        return list(read_powers(s, items, warn))
    if listed:
        return read_items(listed, items)
    for each in items:
        _read(s, Passage(f'"{excerpt(each)}"'), each)
    if prose:
        return [passage(heading, each) for each in items]
    if heading == COUNTERS:
        return [_counter(s, each) for each in items]
    return [found for each in items for found in _roll(s, heading, each, warn)]


def _read(s: State, arg: Arg, text: str) -> str:
    return str(arg.read_text(text, s))


def _unquoted(word: str) -> str:
    return word[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, word) else word


def _parts(item: str, *keys: str) -> tuple[str, str, dict[str, str]]:
    """The name, the figure and the options in such as `Longsword +7 damage=1d8+4`."""
    if '"' not in item:
        item = re.sub(r" ?= ?", "=", item)
        item = re.sub(r"(d[0-9]+) ?([-+−–]) ?(?=[0-9])", r"\1\2", item)
        item = re.sub(r"(?<=[^\W\d]|[):]) ?\(?([-+−–]) ?([0-9]+)\)?$", r" \1\2", item)
    words, options = _WORD.findall(item), {}
    while words and (option := re.fullmatch(r"(\w+)=(.+)", words[-1])):
        if option[1].lower() not in keys:
            raise Unreadable(f'"{excerpt(words[-1])}" does not fit here. Only {"= and ".join(keys)}= can.')
        options[option[1].lower()] = _unquoted(option[2])
        words.pop()
    figure = plain_signs(_unquoted(words.pop())) if words else ""
    return _unquoted(" ".join(words).removesuffix(":")), figure, options


def _counter(s: State, item: str) -> Extra:
    called, figure, options = _parts(item, "refill")
    if not called or whole(figure) is None:
        raise Unreadable(f'"{excerpt(item)}" needs a name and then a full value, as in "hp 30".')
    called, full = _read(s, NewCounter("Its name"), called), _read(s, Number("A full value", 1), figure)
    rest = f"{in_quotes(called)} {full}"
    if "refill" in options:
        rest += f" refill={_read(s, Choice('Time to refill', tuple(REFILLS)), options['refill'])}"
    return Extra("track", called, rest, COUNTERS, item)


def _usual_sort(heading: str, called: str, damage: str) -> str:
    return sort_in_name(called) or ("attack" if damage else "skill" if heading == SKILLS else "ability")


def _roll(s: State, heading: str, item: str, warn: Callable[[str], None]) -> Iterator[Extra]:
    called, figure, options = _parts(item, "kind", "damage", *(["base"] if CHECK(s).under else []))
    if CHECK(s).under and called and figure.isdigit() and "base" not in options:
        warn(f'"{excerpt(item)}" was taken as a modifier, and not as the number to roll under.')
    if not called or (whole(figure) is None and not looks_like_dice(figure)):
        warn(f'"{excerpt(item)}" is not a name and then a modifier, as in "Stealth +5", and was left out.')
        return
    called, figure = _read(s, NewRoll("Its name"), called), _read(s, RollFigure("A modifier"), figure)
    damage = options.get("damage", "") and _read(s, DiceText("Damage"), options["damage"])
    sort = _read(s, Choice("Kind", SORTS), options.get("kind") or _usual_sort(heading, called, damage))
    rest = f"{in_quotes(called)} {sort} {RollFigure('').write(figure, s)}"
    if "base" in options:
        rest += f" base={_read(s, Base('A base'), options['base'])}"
    yield Extra("add-roll", called, rest + (f" damage={in_quotes(damage)}" if damage else ""), heading, item)


def _spelled(called: str) -> str:
    return called if re.fullmatch(r"(?:[^\W\d]|[ '])+", called) else in_quotes(called)


def _dice(text: str) -> str:
    return text if re.fullmatch(r"[-+\w]+", text) else in_quotes(text)


def _written_roll(heading: str, roll: OwnRoll) -> str:
    words = [_spelled(roll.name), _dice(roll.dice) if roll.dice else f"{roll.modifier:+}"]
    if roll.sort != _usual_sort(heading, roll.name, roll.damage):
        words.append(f"kind={roll.sort}")
    if roll.base:
        words.append(f"base={roll.base}")
    return " ".join([*words, f"damage={_dice(roll.damage)}"] if roll.damage else words)


def _written_counter(counter: Counter) -> str:
    return f"{_spelled(counter.name)} {counter.full} refill={counter.refill}"


def written(s: State, who: str) -> dict[str, Sequence[str]]:
    """A character's items under each heading, as `read_cell` reads them."""
    rolls, notes = s.of(OwnRolls, who).items, s.of(Notes, who)
    skills = [each for each in rolls if each.sort == "skill" and "skills" not in TRAITS.named(s)]
    return {
        POWERS: list(written_powers(s, who)),
        **{heading: list(written_items(s, who, each)) for heading, each in game_lists(s).items()},
        SKILLS: [_written_roll(SKILLS, each) for each in skills],
        ROLLS: [_written_roll(ROLLS, each) for each in rolls if each not in skills],
        COUNTERS: [_written_counter(each) for each in s.of(Counters, who).items],
        COMPLICATIONS: [each.text for each in s.of(Complications, who).items],
        NOTES: notes.shared,
        SECRET_NOTES: notes.secret,
    }
