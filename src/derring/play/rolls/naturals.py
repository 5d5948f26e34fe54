"""Finding the game's own dice in an expression, so that a roll on it has a natural result (SH-2)."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from derring.dice.notation import parse
from derring.dice.terms import FACES, Chain, Pool, Term, pools_in, reach
from derring.play.rolls.roll import Check


class Parts(Struct, frozen=True):
    """An expression that is the game's dice and something added to them."""

    advantage: bool = False
    disadvantage: bool = False
    modifier: int = 0
    more: str = ""
    """What is added, where it has dice in it. The modifier is then a part of it."""

    @property
    def edge(self) -> str:
        return "2d20kh1" if self.advantage else "2d20kl1" if self.disadvantage else ""


def _adds(term: Term, pool: Pool) -> bool:
    if not isinstance(term, Chain):
        return term is pool
    signed = (("+", term.first), *term.rest)
    only_sums = all(sign in ("+", "-") for sign, _ in signed)
    return only_sums and any(_adds(each, pool) for sign, each in signed if sign == "+")


def _after(text: str, check: Check) -> Parts | None:
    """Where the game's dice are an expression, this one must start with it, and then only add."""
    rest = text.removeprefix(check.dice.text)
    if rest == text or rest[:3] not in ("", " + ", " - ") or (rest and check.under):
        return None
    added = parse(f"0{rest}").term
    return Parts(more=rest.replace(" ", "")) if pools_in(added) else Parts(modifier=reach(added)[0])


@lru_cache(maxsize=1024)
def parts_of(text: str, check: Check) -> Parts | None:
    """None for an expression whose first dice are not the game's, or are not simply added."""
    if not text:
        return Parts()
    expression, own = parse(text), check.dice
    if own.text:
        return _after(expression.text, check)
    pools = pools_in(expression.term)
    if not pools or not _adds(expression.term, first := pools[0]) or expression.counted:
        return None
    altered = first.reroll or first.explodes or not first.at_face_value
    if altered or (first.keep, first.sides, first.fudge) != (own.number, own.sides, own.fudge):
        return None
    two = first.dice != first.keep
    if (two and not (check.is_d20 and first.dice == 2)) or (check.under and expression.term is not first):
        return None
    before, _, after = re.sub(r"\[[^]]*\]| ", "", expression.layout).partition(FACES)
    rest = f"{before.removesuffix(first.text)}0{after.replace(FACES, '')}"
    found = Parts(two and first.highest != check.under, two and first.highest == check.under)
    if len(pools) > 1:
        return replace(found, more=rest.removeprefix("0"))
    return replace(found, modifier=reach(parse(rest).term)[0])
