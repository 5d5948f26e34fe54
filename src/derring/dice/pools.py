"""Reading one pool of dice, with its rerolls, explosions, keeps and counts."""

import re
from functools import cache, lru_cache

from derring.dice.terms import LARGEST, MOST_EXPLOSIONS, Count, Pool
from derring.errors import Unreadable

MOST_SIDES = 10_000
RAREST_STOP = 20  # a reroll that goes on must stop at one face in so many
COMPARE_TOTAL = "For the chance of a total, use odds with --vs N for N or more, or --under N for N or less"

_COMPARE = r"[<>]\s*=|[<>=≤≥]"
KEEP = r"(?P<rule>[kd]\s*[hl](?![^\W\d])|k(?=\s*[0-9])|(?<!\s)d(?=[0-9])|d(?=1\b))(?:\s*(?P<many>[0-9]+))?"
# An `x` that could be a times sign is not an explosion.
_X = r"x(?=k[hl0-9]|d[hl0-9]|cs|\W|$)(?!\s*[(0-9])|\s+x(?=\s*(?:$|[+*/),}\]]|k[hl]?\s*[0-9]))"
_MODIFIERS = rf"""(?ix)(?:\s*(?P<reroll>ro|rr?)\s*(?P<reroll_if>{_COMPARE})?\s*(?P<face>[0-9]+))?
    (?:\s*min\s*(?P<least>[0-9]+))?
    (?P<explodes>\s*!!?|{_X})?
    (?:\s*{KEEP})?
    (?:\s*(?P<cs>cs)?\s*(?P<count_if>{_COMPARE})\s*(?P<target>[0-9]+))?"""
_COUNTED = {
    ">=": "that reach {}",
    ">": "over {}",
    "<=": "of {} or less",
    "<": "under {}",
    "=": "that show {}",
}


@cache
def _modifiers() -> re.Pattern[str]:
    """Compiled on first use, as a plain roll does not need it."""
    return re.compile(_MODIFIERS)


def modifiers_at(text: str, start: int) -> str:
    """The rerolls, explosions, keeps and counts that stand here, after a pool's sides."""
    if text[start : start + 1] in ("", "+", "-", ")"):
        return ""
    found = _modifiers().match(text, start)
    return found[0] if found else ""


def number(digits: str) -> int:
    digits = digits.lstrip("0") or "0"
    if len(digits) > 16 or (value := int(digits)) > LARGEST:
        raise Unreadable(f"a number can be at most {LARGEST:,}")
    return value


@lru_cache(maxsize=256)
def read_pool(count: str, kind: str, modifiers: str = "") -> Pool:
    """From the parts of `4d6kh3`: `4`, `6` and `kh3`."""
    dice, kind = number(count) if count else 1, kind.upper()
    sides = 3 if kind == "F" else 100 if kind == "%" else number(kind)
    if dice < 1:
        raise Unreadable("a pool needs at least one die")
    if not 1 <= sides <= MOST_SIDES:
        raise Unreadable(f"a die has from 1 to {MOST_SIDES:,} sides")
    pool = Pool(f"{count}d{kind}", dice, sides, kind == "F", dice)
    found = _modifiers().match(modifiers) if modifiers else None
    return _modified(pool, found) if found else pool


def half_dice(count: str, kind: str, modifiers: str) -> Pool:
    """`2½d6` as one token, whose `dice` include the half."""
    if kind != "6" or modifiers:
        raise Unreadable("a half die is a d6, and takes no reroll, explosion, keep or count")
    whole = number(count)
    return Pool(f"{whole or ''}½d6", whole + 1, 6, False, whole + 1, is_plain=False, half=True)


def _modified(pool: Pool, found: re.Match[str]) -> Pool:
    if any(found.group("reroll", "least", "explodes", "count_if")):
        if pool.fudge:
            raise Unreadable("Fudge dice cannot be rerolled, raised or counted, or explode")
        pool = pool._replace(is_plain=False)
    if found["reroll"]:
        pool = _rerolled(pool, found["reroll"].lower() != "ro", _sign(found["reroll_if"]), found["face"])
    if found["least"]:
        least = number(found["least"])
        if not 1 <= least <= pool.sides:
            raise Unreadable(f"a d{pool.sides} has no {least} to be its minimum")
        pool = pool._replace(text=f"{pool.text}min{least}", least=least)
    if found["explodes"]:
        pool = _exploding(pool, "!!" if found["explodes"].endswith("!!") else "!")
    if found["rule"]:
        text, keep, highest = kept(found["rule"], found["many"], pool.dice)
        plain = pool.is_plain and keep == pool.dice
        pool = pool._replace(text=pool.text + text, keep=keep, highest=highest, is_plain=plain)
    if found["count_if"]:
        pool = _counted(pool, bool(found["cs"]), _sign(found["count_if"]), number(found["target"]))
    return pool


def _sign(text: str | None) -> str:
    sign = "".join((text or "=").split())
    return {"≤": "<=", "≥": ">="}.get(sign, sign)


def _meeting(sign: str, target: int, highest: int) -> range:
    """The values from 1 to `highest` that meet a comparison."""
    low = 1 if "<" in sign else target if "=" in sign else target + 1
    high = highest if ">" in sign else target if "=" in sign else target - 1
    return range(max(low, 1), min(high, highest) + 1)


def _rerolled(pool: Pool, until: bool, sign: str, digits: str) -> Pool:
    which = f"{'' if sign == '=' else sign}{number(digits)}"
    faces = _meeting(sign, number(digits), pool.sides)
    if not faces:
        raise Unreadable(f"a d{pool.sides} has no {which} to reroll")
    if until and len(faces) == pool.sides:
        raise Unreadable("it would be rerolled for ever")
    if until and (pool.sides - len(faces)) * RAREST_STOP < pool.sides:
        raise Unreadable(f"a reroll that goes on must stop at 1 face in {RAREST_STOP}, or more")
    return pool._replace(text=f"{pool.text}{'r' if until else 'ro'}{which}", reroll=faces, until=until)


def _exploding(pool: Pool, mark: str) -> Pool:
    if pool.sides == 1:
        raise Unreadable("a die with one side would explode for ever")
    if pool.until and pool.sides in pool.reroll:
        raise Unreadable(f"it could never explode, as every {pool.sides} is rerolled")
    if pool.least:
        raise Unreadable("dice with a minimum cannot explode")
    return pool._replace(text=pool.text + mark, explodes=True)


def kept(rule: str, many: str | None, among: int) -> tuple[str, int, bool]:
    """A keep or a drop: its tidy text, how many it keeps, and whether they are the highest."""
    rule, told = "".join(rule.lower().split()), number(many) if many else 1
    rule = {"k": "kh", "d": "dl"}.get(rule, rule)
    verb, keep = ("keep", told) if rule[0] == "k" else ("drop", among - told)
    if not 1 <= keep <= among:
        raise Unreadable(f"it would {verb} {told} of {among} {'die' if among == 1 else 'dice'}")
    return f"{rule}{told}", keep, rule in ("kh", "dl")


def _counted(pool: Pool, marked: bool, sign: str, target: int) -> Pool:
    apart = pool.explodes and "!!" not in pool.text
    if pool.explodes and not marked:
        raise Unreadable(
            f"{sign}{target} could say which dice explode, or which count. "
            f"To count them, write {pool.text}cs{sign}{target}"
        )
    if marked and sign == ">" and (pool.dice, pool.sides) == (1, 20):
        raise Unreadable(f"cs>{target} on a d20 could mark a critical hit, or count the die. Leave it out")
    if pool.keep < pool.dice and (apart or sign == "="):
        raise Unreadable("kept dice cannot be counted with = or after a single !")
    highest = pool.sides * (MOST_EXPLOSIONS + 1) if pool.explodes and not apart else pool.sides
    values = _meeting(sign, target, highest)
    if len(values) in (0, highest):
        raise Unreadable(
            f"{sign}{target} counts single dice, and no d{pool.sides} could "
            f"{'fail' if values else 'succeed'}. {COMPARE_TOTAL}"
        )
    return pool._replace(
        text=f"{pool.text}{'cs' if marked else ''}{sign}{target}",
        successes=Count(values, f"dice {_COUNTED[sign].format(target)}", apart),
    )
