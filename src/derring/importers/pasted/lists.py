"""A stat block's skills, advantages and complications."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from derring.core.limits import LONGEST_LIST
from derring.importers.pasted.claims import Reading
from derring.importers.pasted.spans import COMMA, LINE, Span, cased, pattern
from derring.importers.pasted.vocabulary import Names
from derring.play.characters.complications import MOST_COMPLICATIONS
from derring.play.characters.notes import LONGEST_TEXT

OPTIONS = pattern(r"\b(?:plus )?choose \w{1,9} of the following")
"""What follows it is not on the sheet until someone chooses."""
_SUBJECT = r"(?::? ?\([^()]{1,80}\)|: ?[^\W\d](?:[^\W\d]|[-'&/]| (?=[^\W\d]|&)){0,60}+){0,2}"
_OF_A_POWER = r"(?: [0-9]{1,2}(?= [0-9]))?"
"""The 3 in `Close Combat: Claws: Damage 3 4 (+9)`."""
_SKILL_FIGURES = (
    r":? ?(?:(?P<ranks>[0-9]{1,2})\b(?: ranks?)?(?: ?\((?P<total>[+-]?[0-9]{1,2})(?P<more>[^()]{0,60})\))?"
    r"|\(?(?P<only>[+-][0-9]{1,2})\b\)?)\*?"
)
_SKILL = pattern(
    rf"(?P<name>[^\W\d](?:[^\W\d]|[-']| (?=[^\W\d])){{0,40}}+)(?P<subject>{_SUBJECT})"
    rf"(?P<power>{_OF_A_POWER}){_SKILL_FIGURES}"
)
_WORD = pattern(r"(?<![\w'-])[^\W\d]")
_FEAT = pattern(
    r"(?P<name>[^\W\d][^0-9():.]{1,40}?)(?: (?P<ranks>[0-9]{1,2}))?"
    r"(?: ?\((?P<subject>[^()]{1,100})\)|: ?(?P<after>[^()0-9.]{1,60}))?(?: (?P<last>[0-9]{1,2}))?\*?\Z"
)
_MOST_WORDS = 4
_NEXT_COMPLICATION = pattern(r"\n(?=[-•*]|[^\n:.,]{1,60}(?::|\) ?-| -))")


class Item(NamedTuple):
    span: Span
    name: str
    ranks: int | None
    total: int | None = None


def _named(name: str, subject: str) -> str:
    """As a sheet's list takes it, where a comma or a number would end the item."""
    subject = " ".join(re.sub(r"[():]", " ", re.sub(r"\s*[,;]\s*", "/", subject)).split())
    return f"{name} ({cased(subject)})" if subject else name


def _number(text: str | None) -> int | None:
    return int(text) if text else None


def skills(r: Reading, body: Span, known: Names) -> Iterator[Item]:
    reached, count = body.start, 0
    for word in body.matches(_WORD, bare=True):
        if word.start() < reached or not (found := body.after(word.start()).match(_SKILL)):
            continue
        span = body.of(found)
        name, subject = " ".join(found["name"].split()), found["subject"]
        if found["power"] and subject.count(":") > 1:
            subject = subject.rpartition(":")[0]
        if not (start := known.pattern.match(name)) or (count := count + 1) > LONGEST_LIST // 2:
            continue
        name, reached = _named(known.get(start[0]), name[start.end() :] + subject), found.end()
        item = Item(span, name, _number(found["ranks"]), _number(found["total"] or found["only"]))
        open_ended = "choose" in name.lower() or bool((found["more"] or "").strip("*"))
        r.claim(span, f"Skill: {name}", note=open_ended)
        yield item


def _feat_spans(body: Span, known: Names) -> Iterator[Span]:
    """A line break ends a feat only if each line has one."""
    parts = body.split(COMMA)
    for part in parts:
        lines = part.split(LINE)
        joined = (found := part.match(_FEAT)) and known.get(found["name"])
        listed = len(parts) == 1 or all(each.match(known.pattern) for each in lines)
        yield from lines if listed and not joined else [part]


def feats(r: Reading, body: Span, known: Names, all_known: bool) -> Iterator[Item]:
    """Unless the game lists them all, any few words are taken for one."""
    if options := body.search(OPTIONS):
        body = body.before(options.start())
    for span in list(_feat_spans(body, known))[: LONGEST_LIST // 2]:
        if not (found := span.match(_FEAT)):
            continue
        name, subject = " ".join(found["name"].split()), found["subject"] or found["after"] or ""
        if not known.get(name) and (all_known or len(name.split()) > _MOST_WORDS or name.lower() == "none"):
            continue
        ranks = int(found["ranks"] or found["last"] or (subject if subject.isdecimal() else 1))
        name = _named(known.get(name) or cased(name), "" if subject.isdecimal() else subject)
        r.claim(span, f"{'Advantage' if all_known else 'Feat'}: {name}{f' {ranks}' if ranks != 1 else ''}")
        yield Item(span, name, ranks)


def complications(r: Reading, body: Span) -> Iterator[str]:
    for span in body.split(_NEXT_COMPLICATION)[:MOST_COMPLICATIONS]:
        if 0 < len(text := span.text.lstrip("-* ")) <= LONGEST_TEXT:
            r.claim(span, "Complication")
            yield text
