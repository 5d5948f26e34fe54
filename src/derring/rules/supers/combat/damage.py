"""The Toughness save, and what failing it does (DC-3)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Term
from derring.core.pending import Pending
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.character import character
from derring.play.conditions.condition import Condition, count_of, has, inflict
from derring.play.fights.clock import acting
from derring.rules.supers.combat.knockback import brace
from derring.superhero.blows import Agree, Blow, Cause
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.defenses import passive_defense
from derring.superhero.game import GAME, Game
from derring.superhero.moments import ATTACK_NOTES
from derring.superhero.saves import lines
from derring.superhero.saves.due import save
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.hooks import SAVES, Saves
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side

section = Section()

SAVE_BASE = section.number(
    "toughness-base", 15, "DC-3", "A Toughness save is against the damage bonus plus what?"
)
OTHER_BASE = section.number("save-base", 10, "DC-3", "Any other save is against the rank plus what?")
BAND = section.number(
    "damage-step", 5, "DC-3", "By how much more must a save fail for the next worse result?", 1
)
PENALTY = section.number(
    "damage-penalty", 1, "DC-4", "What does each bruise or injury take from a Toughness save?"
)
STUN_ENDS = section.ruling(
    "stun-ends",
    "DC-4",
    "Does a stun from damage end with the attacker's round, so that it costs a turn, or the victim's own?",
    "attackers-round",
    "own-round",
)
TIES = section.ruling("contest-ties", "SP-4", "Who wins a tied contest?", "resister", "actor", "higher-bonus")
MENTAL_BLAST = section.ruling(
    "mental-blast-save",
    "SP-8",
    "Is the save against Mental Blast as hard as one against damage, or as one against any other effect?",
    "damage",
    "other",
)
RESULTS = (
    (("bruised",), "injured"),
    (("bruised", "stunned"), "injured"),
    (("staggered", "stunned"), "disabled"),
    (("unconscious",), "dying"),
)
"""For each step of failure: what any damage does, and what lethal damage adds."""


ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


def is_lethal(s: State, who: str, meant: bool) -> bool:
    return meant or has(s, who, "unconscious", "dying")


def _save_against(s: State, shot: Shot) -> Side:
    who, effect = shot.target, shot.blows[0].effect
    if effect.home != DEFAULT_EFFECT:
        return save(s, who, passive_defense(effect) or effect.defense)
    wound = "injured" if is_lethal(s, who, shot.lethal) else "bruised"
    return save(s, who, passive_defense(effect), Term(wound, -PENALTY(s) * count_of(s, who, wound)))


def _base(s: State, blow: Blow) -> int:
    eased = blow.effect.name == "Mental Blast" and MENTAL_BLAST(s) == "other"
    return SAVE_BASE(s) if blow.effect.home == DEFAULT_EFFECT and not eased else OTHER_BASE(s)


def _ties_resist(s: State, actor: int, other: int) -> bool:
    return other >= actor if TIES(s) == "higher-bonus" else TIES(s) == "resister"


def degrees(s: State, margin: int) -> int:
    return abs(margin) // BAND(s) + 1


def _harm(s: State, who: str, margin: int) -> int | None:
    if margin <= 0:
        return None
    return len(RESULTS) if character(s, who).minion else min(degrees(s, margin), len(RESULTS))


def _wound(d: Draft, who: str, cause: Cause, degree: int, agree: Agree) -> str:
    brace(d, who, cause)
    usual, adds = RESULTS[degree - 1]
    results = [*usual, adds] if is_lethal(d, who, cause.lethal) else [*usual]
    if has(d, who, "staggered"):
        results.append("unconscious")
    clock = cause.by if STUN_ENDS(d) == "attackers-round" else who
    for each in dict.fromkeys(results):
        stun = Condition(each, source="damage", ends_with=clock or acting(d) or who)
        inflict(d, who, stun if each == "stunned" else Condition(each))
    return agree(f"is {listing(dict.fromkeys(results))}")


@section.answers(ATTACK_NOTES)
def _notes(s: State, hit: Pending) -> Iterator[str]:
    if isinstance(hit, Hit) and hit.shot.blows[0].effect.home == DEFAULT_EFFECT:
        yield "Lethal" if is_lethal(s, hit.who, hit.shot.lethal) else ""


section.has(GAME, Game(ABILITIES, degrees, _harm, _wound))
section.has(
    SAVES,
    Saves(
        save=_save_against,
        base=_base,
        area_save=lambda s, shot: save(s, shot.target, "reflex"),
        area_difficulty=lambda s, blow: OTHER_BASE(s) + blow.rank - blow.added,
        ties_resist=_ties_resist,
        serious=BAND,
    ),
)


@section.move
class Hazard(lines.Hazard):
    """Hit a character with no attack roll, as a fall or a blast does. They make a Toughness save."""

    lethal: Annotated[bool, Flag("Lethal")] = False

    def shot(self) -> Shot:
        return replace(super().shot(), lethal=self.lethal)
