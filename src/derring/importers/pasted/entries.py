"""A list of powers, cut into its entries. A line break may end one, or only be where the page was narrow."""

from collections.abc import Iterator
from typing import NamedTuple

from derring.importers.pasted.lists import OPTIONS
from derring.importers.pasted.spans import COMMA, Span, pattern
from derring.importers.pasted.vocabulary import Vocabulary

_POINTS = r"(?P<points>[0-9]{1,3}) ?(?:(?:power|equipment) )?(?:points?|pts?|[pe]p)\b\.*"
_COST = pattern(rf"(?:[•=]|--?|—) ?{_POINTS}")
_ALTERNATE = r"(?:(?:dynamic )?(?:alternate (?:effect|power)|A[EP])|DAE) ?[:-]"
_MARK = pattern(rf"(?:[•*-] ?|\. )*+(?:{_ALTERNATE} ?)?")
_WORDS = r"[^\W\d](?:[^\W\d]|[-']| ){0,30}"
_CUT = pattern(rf"{_COST.pattern}|(?P<line>\n|(?<=[).]) (?={_WORDS}:))|•|(?<=[,;.] )(?={_ALTERNATE})")
_NAME = pattern(r'"(?P<quoted>[^"]{1,60})":?|(?P<plain>[^\W\d][^:,;•()]{0,50}(?:\(_*\))?):')
_NAME_FIRST = pattern(r"(?P<name>[^\W\d][^0-9():]{0,50}) (?P<effects>\(_+\))\Z")
_RANK = pattern(r" [0-9]")
_UNFINISHED = pattern(r"(?:[,:;&]|\b(?:and|to|or|plus|with|by|on|of|linked|enhanced|and \w+))\Z")
_GOES_ON = pattern(r"(?:and|linked to|plus(?! choose))\b")
_ENDED = pattern(r"[0-9).\]]\Z")
_RANKED = pattern(r"[^\W\d][^0-9,;:\n]{0,50}[0-9]")


class Entry(NamedTuple):
    span: Span
    mark: Span
    """The bullet or the words that make it an alternate."""
    name: Span
    body: Span
    cost: int | None
    price: Span


def _name(span: Span, words: Vocabulary) -> tuple[Span, Span]:
    """The name, and the rest. `Limited: at night` is no name."""
    found = _NAME.match(span.source.bare, span.start, span.end)
    if not found or words.modifiers.get(found["plain"] or "") in ("Limited", "Quirk"):
        return span.before(0), span
    return span.of(found, "quoted" if found["quoted"] else "plain"), span.after(found.end()).trimmed()


def _starts_entry(last: Span, rest: Span, words: Vocabulary) -> bool:
    """Whether `rest`, which is on a new line, starts another entry."""
    tail, line = last.after(max(last.end - 24, last.start)), rest.before(rest.start + 200)
    if rest.match(_COST) or rest.match(_GOES_ON):
        return False
    if (mark := rest.match(_MARK)) and mark[0]:
        return True
    if tail.search(_UNFINISHED):
        return False
    name, _ = _name(line, words)
    if last.source.plain[last.start - 1] != "\n" and not any(each in last.raw for each in ":0123456789"):
        return False  # The start of a name, at the end of a line.
    if name and "\n" not in name.raw:
        return True
    return bool(tail.search(_ENDED) and (name or (line.match(_RANKED) and not _only_modifier(line, words))))


def _only_modifier(line: Span, words: Vocabulary) -> bool:
    ranked = line.match(_RANKED)
    return bool(
        line.match(words.modifiers.pattern) and ranked and not words.effects.pattern.search(ranked[0])
    )


def _spans(body: Span, words: Vocabulary) -> Iterator[Span]:
    start = body.start
    for cut in body.matches(_CUT, bare=True):
        last = body.at(max(start, cut.start() - 200), cut.start()).trimmed(" \n")
        if cut["points"]:
            yield body.at(start, start := cut.end())
        elif last.trimmed(" •*-") and (not cut["line"] or _starts_entry(last, body.after(cut.end()), words)):
            yield body.at(start, start := cut.start())
    yield body.after(start)


def _in_a_sentence(span: Span, words: Vocabulary) -> Iterator[Entry]:
    """In `Flight 6, Stinger (Ranged Damage 9)`, a name with effects in its brackets is an entry by itself."""
    none, rest = span.before(0), span
    for item in span.split(COMMA):
        found = _NAME_FIRST.match(span.source.bare, item.start, item.end)
        if not found or words.modifiers.get(found["name"]):
            continue
        aside = item.of(found, "effects")
        if any(aside.after(each.end()).match(_RANK) for each in aside.matches(words.effects.pattern)):
            if before := rest.before(item.start).trimmed():
                yield Entry(before, before.before(0), none, before, None, none)
            yield Entry(item, item.before(0), item.of(found, "name"), aside.opened(), None, none)
            rest = rest.after(item.end)
    if body := rest.trimmed():
        yield Entry(body, body.before(0), none, body, None, none)


def entries(body: Span, words: Vocabulary) -> Iterator[Entry]:
    """Up to any that are options to choose from."""
    for span in filter(None, (each.trimmed(" \n,;") for each in _spans(body, words))):
        if span.search(OPTIONS):
            return
        mark, cost = span.match(_MARK), span.search(_COST, bare=True)
        rest = span.at(mark.end() if mark else span.start, cost.start() if cost else span.end)
        price = span.of(cost) if cost else span.before(0)
        name, effects = _name(rest.trimmed(" \n,;.•"), words)
        if name or cost or rest.start > span.start:
            points = int(cost["points"]) if cost else None
            yield Entry(span, span.before(rest.start), name, effects, points, price)
        else:
            yield from _in_a_sentence(span, words)
