"""The feats that the table works out, with their ranks and subjects. Any other is left to the GM."""

from collections.abc import Callable, Iterator

from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.character import listed
from derring.play.characters.feats import FEAT, listed_feat, listed_feats
from derring.play.characters.lastings import lastings
from derring.play.characters.lists import item_key
from derring.play.hooks import FEATS, SHEET, SUBJECTS
from derring.play.powers.power import powers
from derring.rules.supers.feats.gists import GISTS
from derring.rules.supers.guards.figures import FULL_EVASION
from derring.rules.supers.maneuvers.figures import IMPROVED_DEFENSE_RANKS, TEAMWORK_RANKS
from derring.superhero.feats.sneak_attack import SneakAttack
from derring.superhero.saves.gauges import GAUGED
from derring.superhero.saves.uses import first_effect, needs_attack_roll

section = Section()

section.has(GAUGED, "defense")


def _sneak_ranks(s: State) -> int:
    return max(SneakAttack.most(s) - SneakAttack.base(s), 1)


_BY_MOST_RANKS: dict[int | Callable[[State], int] | None, str] = {
    1: """Accurate Attack, Acrobatic Bluff, All-out Attack, Beginner's Luck, Defensive Attack, Diehard,
        Grappling Finesse, Improved Aim, Improved Pin, Improved Trip, Instant Up, Interpose, Leadership,
        Power Attack, Prone Fighting, Seize Initiative, Startle, Takedown Attack, Taunt, Ultimate Effort…,
        Uncanny Dodge""",
    FULL_EVASION: "Evasion",
    IMPROVED_DEFENSE_RANKS: "Improved Defense",
    TEAMWORK_RANKS: "Teamwork",
    _sneak_ranks: "Sneak Attack",
    None: """Attack Focus…, Attack Specialization…, Defensive Roll, Dodge Focus, Improved Critical…,
        Improved Disarm, Improved Initiative, Inspire, Luck""",
}

section.has(
    FEATS,
    *sorted(
        each._replace(most=most, gist=GISTS[each.name])
        for most, names in _BY_MOST_RANKS.items()
        for each in listed_feats(names)
    ),
)


@section.answers(SUBJECTS)
def _subjects(s: State, who: str, called: str) -> Iterator[str]:
    if called == "Attack Focus":
        yield from ("melee", "ranged")
    elif called in ("Attack Specialization", "Improved Critical"):
        yield from (
            each.name for each in powers(s, who) if needs_attack_roll(first_effect(s, who, each.name))
        )
        yield "unarmed"


def _is_worked_out(s: State, called: str) -> bool:
    """One that needs a subject is not, without it."""
    known = listed_feat(s, called)
    return known is not None and not (known.subjects and item_key(called) == item_key(known.name))


@section.answers(SHEET)
def _left_to_the_gm(s: State, who: str) -> Iterator[Figure]:
    held = [each.name for each in listed(s, who, "feats").items]
    held += [each.label for each in lastings(s, who) if each.name == FEAT]
    if unknown := [each for each in dict.fromkeys(held) if not _is_worked_out(s, each)]:
        yield Figure(f"The table does not work out {listing(unknown)}, which the GM applies.", "", "Feats")
