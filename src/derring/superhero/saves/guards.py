"""What stands between a blow and its save, and how hard that save is."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.state import State
from derring.play.characters.character import subject
from derring.superhero.blows import Blow
from derring.superhero.effects import rules_for
from derring.superhero.effects.insubstantial import insubstantial
from derring.superhero.saves.hooks import GUARDS, SAVES
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side


def felt(d: Draft, shot: Shot) -> Iterator[Blow]:
    """Its blows, without those to which the target is immune."""
    for blow in shot.blows:
        one = replace(shot, blows=(blow,))
        if (rank := GUARDS(d).felt(d, one)) is None:
            how = "untouched by" if insubstantial(d, shot.target) else "immune to"
            d.say(f"{subject(d, shot.target, 'is')} {how} {one.title(d)}.")
        else:
            yield replace(blow, rank=rank)


def past_impervious(s: State, shot: Shot) -> Shot | None:
    """With its first blow as it gets through, if it does."""
    first, *rest = shot.blows
    rank = GUARDS(s).past_impervious(s, shot)
    if rank == first.rank:
        return shot
    return None if rank is None else replace(shot, blows=(replace(first, rank=rank), *rest))


def opposition(s: State, shot: Shot) -> Side | int | None:
    return rules_for(shot.blows[0].effect).opposition(s, shot.target, shot.cause(s))


def area_difficulty(s: State, shot: Shot) -> int:
    return SAVES(s).area_difficulty(s, shot.blows[0])


def save_difficulty(s: State, shot: Shot) -> int:
    blow = shot.blows[0]
    return SAVES(s).base(s, blow) + blow.rank + shot.critical + GUARDS(s).multiattack(s, shot)


def as_failed(s: State, shot: Shot, margin: int) -> int:
    """What a save's margin counts as."""
    return max(margin, SAVES(s).least_failure(s, shot)) if margin > 0 else margin
