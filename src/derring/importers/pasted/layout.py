"""Where each stat block starts, and where its sections are. Every block has one run of abilities."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from derring.importers.pasted.editions import ABILITIES, EDITIONS, Edition
from derring.importers.pasted.figures import Figure
from derring.importers.pasted.spans import LINE, Span, pattern

FEWEST_ABILITIES = 5
_NEAR = 80
"""The most characters between one ability and the next."""
_TITLE_WITHIN = 1500

HEADINGS = {
    "abilities": "abilities|attributes",
    "powers": "powers|devices",
    "equipment": "equipment|gear",
    "advantages": "advantages|feats",
    "skills": "skills",
    "offense": "offen[sc]e|attacks|combat",
    "defense": r"(?:defen[sc]es?|saves|saving throws)(?=:? ?(?:dodge|parry|tou|fort|ref|will))",
    "figures": r"(?=attack bonus:|defen[sc]e: ?[+0-9])",
    "complications": "complications",
    "other": "options|drawbacks|languages|background|notes|description|history|personality|tactics",
}
_HEADING = pattern(rf"\b(?:{'|'.join(f'(?P<{key}>{words})' for key, words in HEADINGS.items())})\b:?")
_SUM = r"(?:abilities|attributes|powers|advantages|feats|skills|defen[sc]es|combat|saves|drawbacks|total)"
_TERM = rf"{_SUM}:? ?-? ?[0-9]{{1,4}}(?:-{{1,2}}[0-9.]{{1,5}})?(?: ?pp)?(?: ?\([^()]{{0,40}}\))?"
_TOTALS = pattern(
    r"\b(?:(?:(?:character|power) points?(?: totals?)?|totals?|costs?):? ?)?"
    rf"{_TERM}(?:(?: |[-+•/,|]){{1,3}}{_TERM}){{3,9}}+"
    r"(?: ?= ?(?:total:? )?[0-9]{1,4}(?:/[0-9]{1,4})?(?: ?(?:pp|(?:power )?points))?)?"
)
_LEVEL = pattern(
    r"\(?(?<![^\W\d])(?:PL|power level):? ?(?P<level>[0-9]{1,2})\b\)?"
    r"(?:(?: |[;,(•]){1,3}(?:power points(?: spent)?:? )?[0-9]{1,4}(?:/[0-9]{1,4})?(?: ?(?:pp|points))?\)?)?"
)
_NAMED = pattern(r"^(?:name|character|hero):(?P<name>.+)")
_NO_NAME = pattern(rf"[^:\n]{{1,40}}: |(?:{HEADINGS['abilities']}):?$")
_THE_GAME = pattern(r"\b(?:toughness|tough|tou|fortitude|fort|PL ?[0-9]+|power level)\b")


class Section(NamedTuple):
    kind: str
    heading: Span
    body: Span


class Block(NamedTuple):
    whole: Span
    edition: Edition
    name: Span
    level: re.Match[str] | None
    abilities: list[Figure]


def _runs(text: Span) -> Iterator[list[Figure]]:
    run: list[Figure] = []
    for figure in ABILITIES.figures(text):
        again = not figure.label and any(each.key == figure.key for each in run)
        if run and (again or figure.span.start - run[-1].span.end > _NEAR or len(run) == 16):
            yield run
            run = []
        run.append(figure)
    yield run


def _edition(run: list[Figure]) -> Edition | None:
    keys = {each.key for each in run}
    for edition in EDITIONS if len(keys) >= FEWEST_ABILITIES else ():
        if keys <= edition.abilities.keys() and keys & set(edition.sure_signs):
            return edition
    return None


def _title(above: Span) -> tuple[Span, re.Match[str] | None]:
    """The name and the power level, in what comes before the abilities."""
    level = next(reversed(list(above.matches(_LEVEL))), None)
    if named := next(reversed(list(above.matches(_NAMED))), None):
        name = above.of(named, "name")
        return name.before(level.start()) if level and level.start() in range(*named.span()) else name, level
    lines = above.before(level.start() if level else above.end).split(LINE, bare=False)
    beside = bool(level and lines and "\n" not in above.at(lines[-1].end, level.start()).raw)
    names = lines if beside else [each for each in lines if not above.after(each.start).match(_NO_NAME)]
    return names[-1] if names else above.after(level.start() if level else above.end).before(0), level


def blocks(text: Span) -> list[Block]:
    found, reached = [], text.start
    for run in _runs(text):
        if edition := _edition(run):
            first = (run[0].label or run[0].span).start
            above = text.at(max(reached, first - _TITLE_WITHIN), first)
            for totals in above.matches(_TOTALS):
                above = above.after(totals.end())
            name, level = _title(above)
            start = min(name.start, level.start() if level else first)
            found.append(Block(text.after(start), edition, name.trimmed(" \n-,:(#*—"), level, run))
            reached = run[-1].span.end
    starts = [text.start, *(each.whole.start for each in found[1:]), text.end]
    found = [each._replace(whole=text.at(*ends)) for each, ends in zip(found, pairwise(starts), strict=False)]
    # Other games have the 2nd edition's six abilities too.
    return [each for each in found if each.edition is EDITIONS[0] or each.whole.search(_THE_GAME)]


def _is_heading(block: Span, found: re.Match[str], mixed_case: bool) -> bool:
    """Many a heading is also a word in a list, as in `Equipment 4` and `Close Combat: Unarmed`."""
    before = block.source.plain[max(found.start() - 8, block.start) : found.start()].lower()
    after = block.source.plain[found.end() : found.end() + 2]
    if before.endswith(("close\n", "ranged\n", "close-", ",\n", ":\n")) and found.lastgroup == "offense":
        return before.endswith(":\n")
    starts_line = not before or before.endswith("\n")
    if found.lastgroup == "figures":
        return starts_line
    if found[0].endswith(":"):
        return starts_line or bool(re.search(r"[0-9.)—-] $", before)) or found.lastgroup == "defense"
    if before.endswith(",\n") or not re.match(r'$|\n(?![0-9])| [^\W\d]| ["•]', after):
        return False
    if mixed_case:
        return found[0].isupper() or (starts_line and found[0][0].isupper() and after[:1] != " ")
    return starts_line


def sections(block: Block) -> list[Section]:
    """What follows the totals is in a section of its own, as is what comes before the first heading."""
    whole = block.whole.after(block.name.end)
    totals = next(reversed(list(whole.matches(_TOTALS))), None)
    mixed = not (whole.raw.isupper() or whole.raw.islower())
    heads = [
        (str(each.lastgroup), whole.of(each))
        for each in whole.matches(_HEADING, bare=True)
        if not (totals and each.start() in range(*totals.span())) and _is_heading(whole, each, mixed)
    ]
    heads += [("totals", whole.of(totals))] if totals else []
    heads = [("abilities", whole.before(0)), *sorted(heads, key=lambda each: each[1].start)]
    ends = [*(span.start for _, span in heads[1:]), whole.end]
    return [
        Section(kind, span, whole.at(span.end, end)) for (kind, span), end in zip(heads, ends, strict=True)
    ]
