"""The attacks that a stat block lists: `Blast +8 Ranged, Damage 12`, or `Unarmed, +8 (DC 17)`."""

from collections.abc import Iterator

from msgspec import Struct, field

from derring.core.text import whole
from derring.importers.pasted.spans import Span, cased, pattern
from derring.importers.pasted.vocabulary import Vocabulary

MOST_ATTACKS = 20
_NO_ATTACKS = ("grapple", "knockback", "flat-footed", "initiative", "init")
_SIGNED = r"(?<![\w-])(?<!damage )(?:[+-][0-9]{1,2}\b|--|—)\*?"
_BONUS = pattern(_SIGNED)
_CUT = pattern(
    rf"\n|(?<=\))[,;.]| (?=unarmed {_SIGNED})|"
    rf"(?<=[0-9*)]) (?=(?:[^\W\d]{{1,20}}\x20){{1,3}}{_SIGNED})"
)
_OWN_LINE = pattern(r"[^\n:()]{1,60}:[^\n()]{1,80}\(DC")
_NAME = pattern(r"[^\W\d][^:,(]{0,60}")
_REACH = pattern(
    r"\b(?:(?P<close>close|melee)|(?P<perception>perception(?:[-\s]ranged?)?)|(?P<ranged>ranged))\b"
)
_DIFFICULTY = pattern(r"\bDC(?: (?P<against>[a-z/]{3,20}))? (?P<dc>[0-9]{1,2})\b")
_DEFENSES = {"for": "fortitude", "wil": "will", "dod": "dodge", "dog": "dodge"}
_CRITICAL = pattern(r"\bcrit(?:ical|\.)?:? ?(?P<lowest>1[0-9]) ?- ?20\*?")
_RANK_AFTER = pattern(r" ?(?P<rank>[+-]?[0-9]{1,2})\b\*?")
_RANK_BEFORE = pattern(r"(?<=\()\+?(?P<rank>[0-9]{1,2})\b|\bstr (?P<strength>[0-9]{1,2})(?: grab)?")
_OR = pattern(r"(?<=[0-9]) or (?=[^\W\d]{1,20} [0-9])")
_DAMAGE = pattern(r"\bdamage:? (?=[+-][0-9]{1,2} \()")
_DAMAGE_WITH = pattern(r",? ?(?P<rank>[+-][0-9]{1,2}) \((?P<name>[^\W\d][^(),]{1,40})\)")


class Attack(Struct):
    name: str
    span: Span
    details: Span
    bonus: int | None = None
    reach: str = ""
    effect: str = ""
    rank: int | None = None
    difficulty: int | None = None
    defense: str = ""
    """The one that the difficulty names, as in `DC Will 18`."""
    critical: int = 0
    """How many faces below 20 are a critical."""
    spans: list[Span] = field(default_factory=list)
    """What has been understood."""


def _lines(body: Span) -> list[Span]:
    """One for each attack. What has no bonus is the rest of the one before, or the start of the next."""
    found: list[Span] = []
    parts = body.split(_CUT)[: 5 * MOST_ATTACKS]
    waiting: Span | None = None
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if part.search(_BONUS, bare=True) or part.match(_OWN_LINE):
            found.append(part.at((waiting or part).start, part.end))
            waiting = None
        elif not found or found[-1].raw.endswith(")") or (following and following.match(_BONUS)):
            waiting = part
        else:
            found[-1] = part.at(found[-1].start, part.end)
    return found


def _attack(line: Span, words: Vocabulary) -> Attack | None:
    bonus = line.search(_BONUS, bare=True)
    if not (found := line.before(bonus.start() if bonus else line.end).match(_NAME)):
        return None
    name = line.of(found).trimmed()
    if name.text.lower() in _NO_ATTACKS:
        return None
    attack = Attack(cased(name.text), line, line.after(name.end), spans=[name])
    if bonus:
        attack.bonus = whole(bonus[0].rstrip("*"))
        attack.spans.append(line.of(bonus))
    effect, _, rank = name.text.rpartition(" ")
    if rank.isdecimal() and words.effects.get(effect):
        attack.name = attack.effect = words.effects.get(effect)
        attack.rank = int(rank[:2])
    return attack


def _fill(attack: Attack, words: Vocabulary) -> None:
    details = attack.details
    if found := details.search(_REACH):
        attack.reach = str(found.lastgroup)
        attack.spans.append(details.of(found))
    if found := details.search(_RANK_BEFORE):
        attack.rank = int(found["rank"] or found["strength"])
        attack.spans.append(details.of(found))
    if found := details.search(words.attack_effects.pattern):
        attack.effect = words.attack_effects.get(found[0])
        attack.spans.append(details.of(found))
        if rank := details.after(found.end()).match(_RANK_AFTER):
            attack.rank = int(rank["rank"])
            attack.spans.append(details.of(rank))
    if found := details.search(_DIFFICULTY):
        attack.difficulty = int(found["dc"])
        attack.defense = _DEFENSES.get((found["against"] or "")[:3].lower(), "")
        attack.spans.append(details.of(found))
    if found := details.search(_CRITICAL):
        attack.critical = 20 - int(found["lowest"])
        attack.spans.append(details.of(found))


def attacks(body: Span, words: Vocabulary) -> Iterator[Attack]:
    for line in _lines(body):
        if not (attack := _attack(line, words)):
            continue
        other = attack.details.search(_OR)
        rest = line.after(other.end()) if other else line.before(0)
        effect = rest.match(words.attack_effects.pattern)
        if other and effect:
            attack.details = attack.details.before(other.start())
        _fill(attack, words)
        yield attack
        if other and effect:
            second = Attack(cased(effect[0]), line.after(other.start() + 1), rest, attack.bonus, attack.reach)
            second.spans.append(second.span.before(rest.start))
            _fill(second, words)
            yield second


def damage_list(body: Span) -> tuple[Span, list[Attack]]:
    """The 2nd edition's `Damage +2 (unarmed), +10 (Blast)`, and its attacks."""
    if not (heading := body.search(_DAMAGE)):
        return body.before(0), []
    found: list[Attack] = []
    end = heading.end()
    while each := body.after(end).match(_DAMAGE_WITH):
        span, end = body.at(each.start("rank") if found else heading.start(), each.end()), each.end()
        name = cased(body.of(each, "name").text)
        found.append(Attack(name, span, span.before(0), rank=int(each["rank"]), spans=[span]))
    return body.at(heading.start(), end), found
