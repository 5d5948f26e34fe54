"""Reading a line as a move, and writing a move as a line, from the move's own declaration."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from derring.core.args import Flag, Pairs, Speaker, Word
from derring.core.assembly import MOVES
from derring.core.move import Field, Move, Rider, arguments
from derring.core.state import DISPLAY, GM, State
from derring.core.text import fold, listing, nearest, slug, unknown
from derring.errors import NotYours, Reason, Refused, Unreadable
from derring.games import left_out, where_to_find
from derring.play.characters.character import TABLE_WORDS, Name, must_be_named, named, plays, seen_by, spelled
from derring.play.characters.edits import SheetEdit, check_reach, check_start
from derring.script.words import split


class Line(Struct, frozen=True):
    """`move` is None for `undo` and `redo`, which act on the journal."""

    verb: str
    move: Move | None = None
    throws: tuple[str, ...] = ()
    force: bool = False


def bare(word: Word) -> str:
    """A word as a verb or keyword; empty if it is quoted or has a key, and so cannot be one."""
    return "" if word.quoted or word.key else fold(word.text)


def read_line(s: State, text: str, seat: str) -> Line:
    words, throws = split(text)
    if seat == DISPLAY:
        raise NotYours("The shared display makes no moves.")
    first = bare(words[0]) if words else ""
    if force := first == "force":
        if seat != GM:
            raise NotYours([Reason(rule, "Only the GM can force a move.", True) for rule in ("T-9", "T-6")])
        words = words[1:]
        first = bare(words[0]) if words else ""
    if not words:
        raise Unreadable("The line holds no move.")
    if first in ("undo", "redo"):
        if len(words) > 1 or throws:
            raise Unreadable(f'"{first}" takes nothing after it.')
        return Line(first)
    who, move, rest = read_verb(s, words, seat)
    read = read_arguments(move, rest, Speaker(s, seat, who, {}))
    check_reach(s, read)
    return Line(move.verb, read, throws, force)


def verb_at(s: State, words: Sequence[Word]) -> tuple[type[Move], Sequence[Word]] | None:
    moves = MOVES(s)
    if not words or (first := bare(words[0])) not in moves.first_words:
        return None
    if len(words) > 1 and (move := moves.verbs.get(f"{first} {bare(words[1])}")):
        return move, words[2:]
    return (move, words[1:]) if (move := moves.verbs.get(first)) else None


def read_verb(s: State, words: Sequence[Word], seat: str) -> tuple[str, type[Move], Sequence[Word]]:
    """Who moves, which move it is, and the words that are left."""
    if bare(words[0]) == "gm" and (then := verb_at(s, words[1:])) and then[0].by == "either":
        words = words[1:]
    found = verb_at(s, words)
    if found and found[0].by != "character":
        then = verb_at(s, words[1:])
        # A name that is also a verb is read as the name where the line goes on with a character's verb.
        meant = then and then[0].by != "gm" and named(s, words[0].text, seat)
        if not meant or _names_its_target(s, found[0], words[1], seat):
            if seat != GM:
                check_start(s, seat, *found)
            return "", *found
    mover = named(s, words[0].text, seat)
    if mover is None:
        raise _no_such_start(s, words, seat)
    if not plays(s, seat, mover.id):
        raise NotYours(f"{mover.name} is not yours to play.")
    found = verb_at(s, words[1:])
    if found is None:
        if reasons := left_out([bare(each) for each in words[1:3]], s.rules):
            raise Refused(reasons)
        raise _no_such_verb(s, words[1:], mover.name)
    if found[0].by == "gm":
        raise Unreadable(f'"{found[0].verb}" is the GM\'s line, and takes no name before it.')
    return mover.id, found[0].read_as(s, mover.id, found[1]), found[1]


def _names_its_target(s: State, move: type[Move], word: Word, seat: str) -> bool:
    """For a word that could be a verb. Where Note and Throw are heroes, `Note throw d6` is still Note's."""
    target = named(s, word.text, seat)
    if not target or (issubclass(move, SheetEdit) and word.text != target.name):
        return False
    return any(isinstance(field.arg, Name) for field in _shape(move).placed[:1])


def _no_such_start(s: State, words: Sequence[Word], seat: str) -> Unreadable:
    first = bare(words[0])
    if first == "import" or (first == "mechanic" and not verb_at(s, words[1:])):
        return Unreadable(
            f'"{first}" is a line of scripts and "derring play" only. The GM\'s Menu has the same.'
        )
    if first in TABLE_WORDS:
        return Unreadable(f'"{first}" cannot be used here.')
    if any(verb.split()[0] == first and move.by == "character" for verb, move in MOVES(s).verbs.items()):
        return Unreadable(f'"{first}" needs a character\'s name before it.')
    if words[0].quoted or ((after := verb_at(s, words[1:])) and after[0].by != "gm"):
        must_be_named(s, words[0].text, seat)
    if home := where_to_find(first, s.rules):
        return Unreadable(home)
    verbs = [move.verb for move in MOVES(s).usable if move.by != "character"]
    return unknown(
        "name or verb", words[0].raw, [*(each.name for each in seen_by(s, seat)), *verbs, "undo", "redo"]
    )


def _no_such_verb(s: State, words: Sequence[Word], mover: str) -> Unreadable:
    if not words:
        return Unreadable(f"What does {mover} do? A verb must follow the name.")
    verbs = [move.verb for move in MOVES(s).usable if move.by != "gm"]
    first = bare(words[0])
    if first == "force":
        return Unreadable('"force" goes at the start of the line, before the name.')
    if seconds := [verb.split()[1] for verb in verbs if verb.startswith(f"{first} ")]:
        if len(words) > 1:
            return unknown(f'word after "{first}":', words[1].raw, seconds, listed=True)
        return Unreadable(f'"{first}" must be followed by {listing(seconds, "or")}.')
    if home := where_to_find(first, s.rules):
        return Unreadable(home)
    return unknown("verb", words[0].raw, verbs)


class _Shape(Struct, frozen=True):
    placed: tuple[Field, ...]
    keywords: dict[str, Field]
    keys: dict[str, Field]
    pairs: Field | None
    required: tuple[Field, ...]


@lru_cache(maxsize=4096)
def _shape(move: type[Move]) -> _Shape:
    fields = arguments(move)
    keywords = {f.arg.after or f.word: f for f in fields if f.arg.after or isinstance(f.arg, Flag)}
    keys = {f.word: f for f in fields if f.arg.keyed}
    pairs = next((f for f in fields if isinstance(f.arg, Pairs)), None)
    placed = tuple(f for f in fields if f not in (*keywords.values(), *keys.values(), pairs))
    return _Shape(placed, keywords, keys, pairs, tuple(f for f in fields if f.required))


def read_arguments(move: type[Move], words: Sequence[Word], speaker: Speaker) -> Move:
    shape, values = _shape(move), speaker.so_far
    known_riders = MOVES(speaker.state).riders.get(move.verb, {})
    riders: list[str] = []
    rest = iter(words)
    for word in rest:
        keyword = bare(word)
        due = _due(shape, word, speaker) if shape.required else None
        is_keyword = keyword in shape.keywords or keyword in known_riders
        if due and due.arg.takes_rest(speaker):
            text = " ".join(each.raw if each.key or not each.quoted else each.text for each in (word, *rest))
            _keep(due, Word(text, text, word.quoted, ""), speaker)
        elif word.key:
            _read_keyed(move, word, speaker, [each.key for each in words])
        elif due and (not is_keyword or due.arg.fits(word, speaker)):
            _keep(due, word, speaker)
        elif keyword in known_riders and not _gives_way(known_riders[keyword], shape, word, speaker):
            riders.append(keyword)
            if riders.count(keyword) > 1:
                raise Unreadable(f'"{keyword}" is given twice.')
        elif (field := shape.keywords.get(keyword)) and (field.arg.after or field.arg.fits(word, speaker)):
            value = word if isinstance(field.arg, Flag) else next(rest, None)
            if value is None:
                raise Unreadable(
                    f'"{keyword}" needs something after it. The line is: {usage(move, speaker.state)}'
                )
            _keep(field, value, speaker)
        else:
            _keep(_place_for(move, word, speaker), word, speaker)
    for field in shape.required:
        if field.name not in values:
            missing = _usage_of(field, speaker.state)
            raise Unreadable(f"{missing} is missing. The line is: {usage(move, speaker.state)}")
    return move(who=speaker.who, seat=speaker.seat, riders=tuple(riders), **values)


def _gives_way(rider: type[Rider], shape: _Shape, word: Word, speaker: Speaker) -> bool:
    unfilled = (field for field in shape.placed if field.name not in speaker.so_far)
    return rider.gives_way and any(field.arg.fits(word, speaker) for field in unfilled)


def _due(shape: _Shape, word: Word, speaker: Speaker) -> Field | None:
    """The next argument that must be given, unless this word is for an optional one before it."""
    free = [field for field in shape.placed if field.name not in speaker.so_far]
    at = next((at for at, field in enumerate(free) if field.required), None)
    return None if at is None or any(field.arg.fits(word, speaker) for field in free[:at]) else free[at]


def _keep(field: Field, word: Word, speaker: Speaker) -> None:
    values = speaker.so_far
    value = True if isinstance(field.arg, Flag) else field.arg.read(word, speaker)
    if field.arg.many:
        values[field.name] = (*values.get(field.name, ()), value)
    elif field.name in values:
        raise Unreadable(f'"{field.arg.after or field.word}" is given twice.')
    else:
        values[field.name] = value


def _place_for(move: type[Move], word: Word, speaker: Speaker) -> Field:
    shape, rules, free = _shape(move), speaker.state.rules, []
    for field in shape.placed:
        if field.arg.many or field.name not in speaker.so_far:
            if field.arg.fits(word, speaker):
                return field
            free.append(field)
    known = [*shape.keywords, *MOVES.of(rules).riders.get(move.verb, ())]
    known += [choice for field in free for choice in field.arg.choices(speaker)]
    if home := where_to_find(bare(word), rules):
        raise Unreadable(home)
    hint = nearest(word.text, known)
    raise Unreadable(
        f'"{word.text}" does not fit here. '
        + (f'Did you mean "{hint}"?' if hint else f"The line is: {usage(move, speaker.state)}")
    )


def _read_keyed(move: type[Move], word: Word, speaker: Speaker, beside: list[str]) -> None:
    shape, s = _shape(move), speaker.state
    pairs = shape.pairs.arg if shape.pairs and isinstance(shape.pairs.arg, Pairs) else None
    if field := shape.keys.get(word.key):
        _keep(field, word, speaker)
    elif shape.pairs and pairs and (key := pairs.key_for(word.key, s, beside)):
        given = speaker.so_far.get(shape.pairs.name, {})
        if key in given:
            raise Unreadable(f'"{key}" is given twice.')
        value = pairs.keys(s)[key].read(word, speaker)
        speaker.so_far[shape.pairs.name] = dict(sorted({**given, key: value}.items()))
    elif known := [*shape.keys, *(pairs.listed(s) if pairs else ())]:
        raise unknown(pairs.noun if pairs else "key", word.key, known, listed=True)
    else:
        raise Unreadable(f'"{word.raw}" does not fit here. The line is: {usage(move, s)}')


def prefix(field: Field) -> str:
    """What stands before an argument's value."""
    if isinstance(field.arg, Flag):
        return field.word
    return f"{field.word}=" if field.arg.keyed else f"{field.arg.after} " if field.arg.after else ""


def is_blank(value: object) -> bool:
    return value is None or value is False or value in ("", (), {})


def write_argument(s: State, field: Field, value: Any) -> str:
    """One argument as a line has it; empty if it can be left out."""
    if is_blank(value) or (not field.required and value == field.default):
        return ""
    if isinstance(field.arg, Flag):
        return field.word
    if isinstance(field.arg, Pairs):
        return " ".join(f"{key}={field.arg.keys(s)[key].write(each, s)}" for key, each in value.items())
    return prefix(field) + " ".join(
        field.arg.write(each, s) for each in (value if field.arg.many else [value])
    )


def head(s: State, move: Move) -> str:
    return f"{spelled(s, move.who)} {move.verb}" if move.who else move.verb


def write_line(s: State, move: Move) -> str:
    words = [head(s, move)]
    for field in arguments(type(move)):
        if (value := getattr(move, field.name)) is not field.default:
            words.append(write_argument(s, field, value))
    return " ".join(filter(None, [*words, *move.riders]))


def _usage_of(field: Field, s: State) -> str:
    if isinstance(field.arg, Pairs):
        return field.arg.usage_at(s)
    value = "" if isinstance(field.arg, Flag) else field.arg.usage(slug(field.word))
    return prefix(field) + value + ("…" if field.arg.many else "")


def usage(move: type[Move], s: State, with_riders: bool = True) -> str:
    who = {"character": "NAME", "either": "[NAME]", "gm": ""}[move.by]
    fields = [_usage_of(f, s) if f.required else f"[{_usage_of(f, s)}]" for f in arguments(move)]
    riders = [
        f"[{word}]"
        for word, rider in MOVES(s).riders.get(move.verb, {}).items()
        if with_riders and rider.listed and rider not in MOVES(s).lacking
    ]
    return " ".join(filter(None, [who, move.verb, *fields, *riders]))
