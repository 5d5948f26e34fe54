"""Bringing the sheet's figures to the printed ones, which count the character's powers."""

import re
from collections.abc import Iterable, Mapping

from derring.core.text import listing, signed
from derring.importers.pasted.claims import Reading
from derring.importers.pasted.editions import THIRD, Edition
from derring.importers.pasted.effects import Part
from derring.importers.pasted.figures import Figure
from derring.importers.pasted.lists import Item
from derring.importers.pasted.powers import Listed
from derring.importers.pasted.trial import Trial
from derring.play.characters.lists import item_key
from derring.play.characters.traits import trait
from derring.play.powers.power import powers
from derring.play.rolls.named import roll_called
from derring.rules.supers_3e.gaps import is_immune
from derring.superhero.boosts import boosts_now, enhanced
from derring.superhero.builds import build
from derring.superhero.effects.immunity import Immunity
from derring.superhero.specialties import ranks_for

_CAN_BE_IMMUNE, _WHOLE_DEFENSE = ("fortitude", "will"), 30
"""The second is the rank of an Immunity to all that one of them resists."""
_TEN = 10
"""The 2nd edition's Defense before any bonus, and its average score."""
_IN_BRACKETS = re.compile(r"\(([+-]?[0-9]{1,3})(?:/([+-]?[0-9]{1,3}))?\)")
_FOCUS = re.compile(r"([+-][0-9]{1,2})\s(melee|ranged)|(melee|ranged):?\s([+-][0-9]{1,2})", re.IGNORECASE)
_EXPLAINED = re.compile(r"\s?\((?:DC\s|flat-footed:?\s|[-+0-9]|(?:melee|ranged):)[^()]*\)|", re.IGNORECASE)
_OWN_RANKS = {"attack-bonus": "attack-bonus", "defense": "defense-bonus"}
_SHIFTS = {**_OWN_RANKS, **{each: f"base-{each}" for each in ("fortitude", "reflex", "will")}}
"""The traits that the 2nd edition's ranks are bought in."""


def claim(r: Reading, figure: Figure, read_as: str) -> None:
    r.claim(figure.span, read_as, note=not (_EXPLAINED.fullmatch(figure.aside)))
    if figure.label:
        r.claim(figure.label, "Heading")


def abilities(r: Reading, edition: Edition, figures: Iterable[Figure]) -> dict[str, int | None]:
    """By trait, with None for one that is absent. Of two figures, the higher is the one with powers."""
    found: dict[str, int | None] = {}
    for figure in figures:
        key, value = edition.abilities[figure.key], max(figure.numbers, default=None)
        if edition is not THIRD and figure.signed and value is not None:
            scores = _IN_BRACKETS.search(figure.aside)
            value = max(int(each) for each in scores.groups() if each) if scores else _TEN + 2 * value
        if key not in found or not figure.signed:
            found[key] = value
        claim(r, figure, f"{figure.key.title()}: {'absent' if value is None else value}")
    if missing := [name.title() for name, key in edition.abilities.items() if key not in found]:
        r.warn(f"No figure was found for {listing(missing)}.")
    return found


def switch_on(trial: Trial, printed: Mapping[str, int]) -> None:
    """The powers that the printed figures count. An alternate is, if its figures are short without it."""
    for held in sorted(powers(trial.table, trial.who), key=lambda each: bool(each.alternate_of)):
        family = [each for each in powers(trial.table, trial.who) if each.family == held.family]
        if any(each.active for each in family):
            continue
        then = trial.with_on(held.name)
        raised = [key for key in printed if trait(then, trial.who, key) > trial.trait(key)]
        short = any(trait(then, trial.who, key) == printed[key] for key in raised)
        if short or (not held.alternate_of and (raised or _gives_ranks(trial, held.name))):
            trial.switch_on(held.name)


def _gives_ranks(trial: Trial, called: str) -> bool:
    return any(each.name == "Enhanced Trait" for each in build(trial.table, trial.who, called).effects)


def fit_abilities(trial: Trial, printed: Mapping[str, int]) -> None:
    for key, value in printed.items():
        if more := value - trial.trait(key):
            trial.shift(key, more)


def fit_feats(trial: Trial, feats: Iterable[Item]) -> None:
    """The printed list has those that powers give, too."""
    for name in dict.fromkeys(each.name for each in feats):
        lent = enhanced(trial.table, boosts_now(trial.table, trial.who), item_key(name))
        if lent := min(lent, trial.ranks("feats", name)):
            trial.add_ranks("feats", (name, -lent))


def fit_skills(r: Reading, trial: Trial, skills: Iterable[Item]) -> None:
    changes = {}
    for item in skills:
        roll = roll_called(trial.table, trial.who, item.name)
        if roll and item.total is not None and (now := roll.figure(trial.table)) != item.total:
            changes[item.name] = item.total - now
            if item.ranks is not None:
                r.differs(item.span, item.name, signed(item.total), signed(now))
    if changes:
        trial.add_ranks("skills", *changes.items())


def printed_defense(figure: Figure) -> int:
    value = max(figure.numbers)
    return value + _TEN if figure.key == "defense" and figure.signed else value


def _immunity(r: Reading, trial: Trial, figure: Figure) -> None:
    """To all that a defense resists. An Immunity is added, if no power or absent ability gives it."""
    key, label = figure.key, figure.key.title()
    if not is_immune(trial.table, trial.who, key):
        part = Part(Immunity.name, _WHOLE_DEFENSE, words={"against": key})
        trial.give(Listed(f"{label} Immunity", figure.span, [part]).extra())
        r.warn(f"{label} is printed as immune, so the power {label} Immunity is added.", figure.span)
    claim(r, figure, f"{label}: immune")


def fit_defense(r: Reading, trial: Trial, edition: Edition, figure: Figure) -> None:
    key, label = figure.key, figure.key.replace("-", " ").capitalize()
    if not figure.numbers:
        if edition is THIRD and key in _CAN_BE_IMMUNE:
            _immunity(r, trial, figure)
        return
    printed, now = printed_defense(figure), trial.trait(key)
    ranks_in = "" if edition is THIRD else _SHIFTS.get(key, "")
    if printed != now or ranks_in:
        trial.shift(ranks_in or key, printed - now)
    if printed != now and (key not in edition.bought or (printed < now and key not in _OWN_RANKS)):
        r.differs(figure.span, label, printed, now)
    claim(r, figure, f"{label}: {printed}")
    for found in _FOCUS.finditer(figure.aside) if key == "attack-bonus" else ():
        reach, bonus = (found[2] or found[3]).lower(), int(found[1] or found[4])
        if (now := printed + ranks_for(trial.table, trial.who, "Attack Focus", reach)) != bonus:
            trial.add_ranks("feats", (f"Attack Focus ({reach})", bonus - now))
            r.differs(figure.span, f"The {reach} attack bonus", signed(bonus), signed(now))
