"""The reference of lines, and completion, from the moves' own declarations."""

from contextlib import suppress
from functools import lru_cache
from inspect import cleandoc
from typing import NamedTuple

from derring.core.args import Flag, Pairs, Speaker, Word
from derring.core.assembly import MODULES, MOVES
from derring.core.module import Rule
from derring.core.move import Move, arguments
from derring.core.settings import with_numbers
from derring.core.state import GM, State
from derring.core.text import fold, quote
from derring.errors import DerringError
from derring.games import EVERY_GAME, table
from derring.play.characters.character import named, plays, seen_by, spelled
from derring.script.lines import bare, prefix, read_arguments, read_verb, usage
from derring.script.words import split

MOST_COMPLETIONS = 40


class Usage(NamedTuple):
    group: str
    usage: str
    help: str
    rule: str
    module: str = table.name


_JOURNAL = (
    Usage("Rulings", "undo", "Take back the last whole move. Its throws are kept for the next time.", "T-5"),
    Usage("Rulings", "redo", "Put back the move that was last undone.", "T-5"),
    Usage("Rulings", "force LINE", "Carry out a line although a rule forbids it.", "T-6"),
)


@lru_cache(maxsize=4096)
def _doc(move: type[Move]) -> str:
    return " ".join(cleandoc(move.__doc__ or "").split())


def help_for(move: type[Move], s: State) -> str:
    return with_numbers(_doc(move), s)


def group_of(move: type[Move], s: State) -> str:
    return move.group or MOVES(s).home[move].title


def _usage(move: type[Move], line: str, s: State) -> Usage:
    rule = ", ".join(s.rules.cited(move.rule))
    return Usage(group_of(move, s), line, help_for(move, s), rule, MOVES(s).home[move].name)


def reference(s: State, riders_inline: bool = True) -> list[Usage]:
    """Every line of this table's game, group by group. A word that rides on a line also has its own row."""
    found = [_usage(move, usage(move, s, riders_inline), s) for move in MOVES(s).usable]
    riders = dict.fromkeys(
        rider for known in MOVES(s).riders.values() for rider in known.values() if rider.listed
    )
    for rider in (each for each in riders if each not in MOVES(s).lacking):
        hosts = "|".join(move.verb for move in MOVES(s).usable if rider.joins(move))
        found.append(_usage(rider, f"NAME {hosts} … {rider.verb}", s))
    found += _JOURNAL
    groups = list(dict.fromkeys(each.group for each in found))
    return sorted(found, key=lambda each: groups.index(each.group))


def rule_book(s: State) -> list[tuple[str, list[Rule]]]:
    """The table's rules under their headings, with its own numbers and rulings. The game's own come first."""
    own = [each for each in MODULES(s).values() if each not in EVERY_GAME]
    book: dict[str, list[Rule]] = {}
    for module in (*own, *EVERY_GAME):
        filled = (rule._replace(text=with_numbers(rule.text, s)) for rule in module.text)
        book.setdefault(module.title, []).extend(filled)
    for rules in book.values():
        rules.sort(key=lambda rule: rule_order(rule.number))
    return [(title, rules) for title, rules in book.items() if rules]


def rule_order(number: str) -> tuple[str, int]:
    """T-2 comes before T-10."""
    letters, _, digits = number.partition("-")
    return letters, int(digits)


def complete(s: State, text: str, seat: str) -> list[str]:
    start = text.rfind('"') if text.count('"') % 2 else len(text)
    start = text.rfind(" ", 0, start) + 1
    done, begun = text[:start], fold(text[start:]).replace('"', "")
    try:
        words = list(split(done)[0])
        options = _next_words(s, words[1:] if words and bare(words[0]) == "force" else words, seat)
    except DerringError:
        return []
    fitting = (each for each in dict.fromkeys(options) if fold(each).replace('"', "").startswith(begun))
    return [done + each for each in fitting if "=" in begun or "=" not in each[:-1]][:MOST_COMPLETIONS]


def _next_words(s: State, words: list[Word], seat: str) -> list[str]:
    mover = named(s, words[0].text, seat) if words else None
    said = [bare(word) for word in (words[1:] if mover else words)]
    verbs = [m.verb.split() for m in MOVES(s).usable if m.by != ("gm" if mover else "character")]
    options = [verb[len(said)] for verb in verbs if len(verb) > len(said) and verb[: len(said)] == said]
    if not words:
        names = [spelled(s, each.id) for each in seen_by(s, seat) if plays(s, seat, each.id)]
        return [*names, *options, "undo", "redo", "force"] if seat == GM else [*names, "undo"]
    with suppress(DerringError):
        who, move, rest = read_verb(s, words, seat)
        options += _next_arguments(move, list(rest), Speaker(s, seat, who, {}))
    return options


def _next_arguments(move: type[Move], words: list[Word], speaker: Speaker) -> list[str]:
    with suppress(DerringError):
        read_arguments(move, words, speaker)
    s, options = speaker.state, []
    for field in arguments(move):
        if field.name in speaker.so_far and not field.arg.many and not isinstance(field.arg, Pairs):
            continue
        choices = [quote(each) for each in field.arg.choices(speaker)]
        if words and field.arg.after and bare(words[-1]) == field.arg.after:
            return choices
        if isinstance(field.arg, Pairs):
            options += [f"{key}=" for key in field.arg.listed(s)]
        elif field.arg.keyed:
            options += [prefix(field), *(prefix(field) + each for each in choices)]
        elif field.arg.after or isinstance(field.arg, Flag):
            options.append(prefix(field).strip())
        elif field.required and field.name not in speaker.so_far:
            return choices
        else:
            options += choices
    return [*options, *(word for word, each in MOVES(s).riders.get(move.verb, {}).items() if each.listed)]
