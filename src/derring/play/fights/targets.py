"""Whom an attack is likeliest to be aimed at."""

from derring.core.state import State
from derring.play.characters.character import is_hero, seen_by
from derring.play.conditions.condition import is_down
from derring.play.fights.clock import order_of


def likeliest_target(s: State, who: str, seat: str, last: str = "") -> str:
    """Whom a form for an attack starts on: someone on the other side, standing, in the fight and in sight.

    It is the `last` target if they will do, and otherwise the first.
    """
    hero = is_hero(s, who)
    ranks = s.once((_ranks, seat, hero), lambda: _ranks(s, seat, hero))
    best = next((each for each in ranks if each != who), "")
    return last if best and last != who and ranks.get(last) == ranks[best] else best


def _ranks(s: State, seat: str, hero: bool) -> dict[str, tuple[bool, ...]]:
    """For all of one side, the likeliest first."""
    order = set(order_of(s))
    present = (each for each in seen_by(s, seat) if not each.absent)
    ranks = {e.id: (e.hero == hero, is_down(s, e.id), e.id not in order, e.hidden) for e in present}
    return dict(sorted(ranks.items(), key=lambda pair: pair[1]))
