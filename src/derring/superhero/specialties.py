"""Feats that are taken for one kind of attack at a time."""

import re
from functools import lru_cache

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.character import listed
from derring.play.characters.feats import FEAT, POWER_FEAT
from derring.play.characters.lastings import Lasting, keep, lastings
from derring.play.characters.lists import Ranked, item_key, write_list
from derring.play.characters.traits import write_traits
from derring.play.hooks import POWER_RENAMED
from derring.play.powers.power import STUNT
from derring.play.rolls.named import roll_key
from derring.superhero.moments import Attempt

section = Section()

SPECIALIZATION, CRITICAL = "Attack Specialization", "Improved Critical"


@lru_cache(maxsize=1024)
def _times(key: str, name: str, subject: str) -> int:
    """0 unless it is this feat for this subject. Books put ranks between: `Attack Focus 2 (melee)`."""
    pattern = f"{re.escape(roll_key(name))}-+(?:([0-9]{{1,6}})-+)?{re.escape(roll_key(subject))}-*"
    found = re.fullmatch(pattern, roll_key(key))
    return int(found[1] or 1) if found else 0


def ranks_for(s: State, who: str, name: str, *subjects: str) -> int:
    """On the sheet or bought."""
    return _ranks_among(listed(s, who, "feats").items, lastings(s, who), name, subjects)


@lru_cache(maxsize=1024)
def _ranks_among(
    feats: tuple[Ranked, ...], bought: tuple[Lasting, ...], name: str, subjects: tuple[str, ...]
) -> int:
    held = [(each.key, each.ranks) for each in feats]
    held += [(each.about, each.amount) for each in bought if each.name == FEAT]
    held += [(f"{each.text} {each.about}", 1) for each in bought if each.name in (POWER_FEAT, STUNT)]
    return sum(ranks * _times(key, name, subject) for key, ranks in held for subject in subjects)


def ranks_with(s: State, attempt: Attempt, name: str) -> int:
    """For the power that this attack is made with, or else for `unarmed`."""
    return ranks_for(s, attempt.who, name, attempt.power or "unarmed")


@section.on(POWER_RENAMED)
def _follow_their_power(d: Draft, who: str, old: str, called: str) -> None:
    for name in (SPECIALIZATION, CRITICAL):
        new = f"{name} ({called})"
        had = listed(d, who, "feats").items
        items = tuple(
            Ranked(item_key(new), new, each.ranks * times) if (times := _times(each.key, name, old)) else each
            for each in had
        )
        if items != had:
            write_traits(d, who, {"feats": write_list(items)})
        held = (
            replace(each, about=item_key(new))
            if each.name == FEAT and _times(each.about, name, old)
            else each
            for each in lastings(d, who)
        )
        keep(d, who, tuple(held))
