"""Attack powers and weapons, as `arm` lines."""

import re

from msgspec.structs import asdict, replace

from derring.core.text import fold, in_quotes, slug
from derring.importers.found import Extra
from derring.importers.hero_designer.items import Item
from derring.importers.hero_designer.page import Page, keyed
from derring.importers.hero_designer.points import DICE_ADDERS, advantages, first_number
from derring.importers.texts import unique
from derring.rules.phase_turns.combat.arms import MOST_DICE, Arm, Damage

_HARMFUL = ("ENERGYBLAST", "HANDTOHANDATTACK", "RKA", "HKA")
ATTACKS = (*_HARMFUL, "EGOATTACK", "ENTANGLE", "FLASH", "DRAIN", "AID")
_MOVED = (
    "str",
    "dex",
    "con",
    "body",
    "int",
    "ego",
    "pre",
    "ocv",
    "dcv",
    "spd",
    "pd",
    "ed",
    "rec",
    "end",
    "stun",
)
"""What a Drain or an Aid can move (HC-23)."""
_WORKED_OUT = (
    *("REDUCEDEND", "INCREASEDEND", "COSTSEND", "HANDTOHANDATTACK", "NOSTRBONUS", "STRMINIMUM", "NORANGE"),
    *("RANGED", "ARMORPIERCING", "PENETRATING", "AUTOFIRE", "CHARGES", "BOECV", "REALWEAPON"),
)
"""Modifiers that leave the GM nothing to judge, unless they have adders or several levels."""


def write_arm(page: Page, arm: Arm) -> None:
    more = {key.replace("_", "-"): value for key, value in asdict(arm).items()}
    words = [in_quotes(more.pop("name")), str(more.pop("damage")), f"end={more.pop('end')}"]
    words += [key for key, value in more.items() if value is True]
    words += keyed(**{key: value for key, value in more.items() if value is not True})
    page.attacks.append(Extra("arm", arm.name, " ".join(words)))


def _dice(item: Item) -> Damage:
    pip, half, less = (bool(item.adder(kind)) for kind in DICE_ADDERS)
    return Damage(item.fields.number("LEVELS", low=0) + less, half, pip - less)


def _nnd(item: Item) -> Item | None:
    other = item.modifier("AVAD")
    return item.modifier("NND") or (other if other and other.adder("NND") else None)


def _has_no_rule(item: Item) -> str:
    """What keeps the table from working it out, if anything."""
    if _dice(item).dice > MOST_DICE:
        return f"it has over {MOST_DICE} dice"
    if item.kind == "FLASH" and item.option not in ("", "SIGHTGROUP") and not item.adder("SIGHTGROUP"):
        return "it does not blind"
    if item.kind in ("DRAIN", "AID") and fold(item.fields.text("INPUT")) not in _MOVED:
        return "it moves something other than one characteristic"
    unusual = item.modifier("ACV", "AVLD") or item.modifier("AVAD", "NND", "BOECV")
    if unusual and unusual is _nnd(item):
        fits = item.kind in (*_HARMFUL, "EGOATTACK") and not item.modifier("DOESBODY")
    else:
        fits = not unusual or (unusual.kind, unusual.option, item.kind) == ("BOECV", "MENTAL", "ENERGYBLAST")
    return "" if fits or not unusual else f"the table has no rule for its {unusual.title}"


def _ranged(item: Item, edition: str) -> bool:
    by_touch = ("HKA", "HANDTOHANDATTACK", "AID", *(("DRAIN",) if edition == "5" else ()))
    if item.modifier("NORANGE"):
        return False
    return item.kind not in by_touch or bool(item.modifier("RANGED", "RANGEBASEDONSTR"))


def _arm(page: Page, item: Item) -> Arm:
    kind, given = item.kind, fold(item.fields.text("INPUT"))
    nnd, autofire, charges = _nnd(item), item.modifier("AUTOFIRE"), item.modifier("CHARGES")
    mental = kind == "EGOATTACK" or bool(item.modifier("BOECV"))
    shots = first_number(autofire.fields.text("OPTION_ALIAS")) if autofire else 0
    doubled = autofire and autofire.adder("DOUBLE")
    return Arm(
        unique(item.title, page.powers),
        _dice(item),
        killing=kind in ("HKA", "RKA") and not nnd,
        energy=kind in _HARMFUL and given in ("ed", "energy") and not (nnd or mental),
        end=page.end(item, usually=(kind, page.edition) != ("AID", "5")),
        ranged=_ranged(item, page.edition),
        adds_str=kind in ("HKA", "HANDTOHANDATTACK") and not item.modifier("NOSTRBONUS"),
        mental=mental,
        entangle=kind == "ENTANGLE",
        flash=kind == "FLASH",
        drain=given if kind == "DRAIN" else "",
        aid=given if kind == "AID" else "",
        piercing=kind in _HARMFUL and bool(item.modifier("ARMORPIERCING")),
        penetrating=kind in _HARMFUL and bool(item.modifier("PENETRATING")),
        nnd=(slug(nnd.fields.text("INPUT") or nnd.fields.text("COMMENTS"))[:40] or "immune") if nnd else "",
        autofire=shots * 2 ** min(max(doubled.levels, 0), 4) if doubled else shots,
        area=bool(item.modifier("AOE", "EXPLOSION")),
        charges=first_number(charges.fields.text("OPTION_ALIAS")) if charges else 0,
    )


def _left(item: Item, arm: Arm) -> list[str]:
    lost = {
        "ARMORPIERCING": not arm.piercing,
        "PENETRATING": not arm.penetrating,
        "AUTOFIRE": not arm.autofire,
        "CHARGES": not arm.charges,
    }
    modifiers = [
        each
        for each in item.modifiers
        if each.kind not in _WORKED_OUT or each.adders or each.levels > 1 or lost.get(each.kind)
    ]
    adders = [each for each in item.adders if each.kind not in (*DICE_ADDERS, "GENERIC_OBJECT")]
    clips = any(each.adder("CLIPS") for each in item.modifiers)
    unpriced = "It holds one clip, and the others are not in its Active Points" if clips else ""
    return [*(each.text for each in (*adders, *modifiers)), unpriced, item.notes]


def write_attack(page: Page, item: Item, strength: int, ocv: int, sort: str) -> None:
    """`ocv` is from the levels that are built into it."""
    if reason := _has_no_rule(item):
        page.warnings.append(f"The power {item.title} is only listed, for the GM: {reason}.")
        page.leave(item, sort)
        return
    arm = replace(_arm(page, item), ocv=ocv)
    left, given = _left(item, arm), fold(item.fields.text("INPUT"))
    plain = item.kind in _HARMFUL and not (arm.nnd or arm.mental or arm.energy)
    if plain and given not in ("pd", "physical") and (given or item.kind != "HANDTOHANDATTACK"):
        page.warnings.append(f"{arm.name}: the file does not say PD or ED, so it is physical.")
    if least := item.modifier("STRMINIMUM"):
        # A range, such as 6-14, is the price's bracket with no figure typed in.
        figures = re.findall(r"[0-9]{1,3}", least.fields.text("OPTION_ALIAS") or least.option) or ["0"]
        minimum = max(map(int, figures))
        if len(figures) > 1:
            page.warnings.append(f"{arm.name}: its STR Minimum is given as a range, so it is {minimum}.")
        if strength < minimum:
            left.append(f"STR {strength} is under its minimum of {minimum}")
        if arm.adds_str:
            adds = not least.adder("CANNOTADD")
            # HERO Designer thins what STR adds by the weapon's advantages.
            thinned = advantages(item, page.edition, ("REDUCEDEND",)) if adds else 0
            arm = replace(arm, adds_str=adds, str_min=minimum, thinned=thinned)
    elif arm.adds_str and any(re.match(r"str\.? min", fold(each.alias)) for each in item.modifiers):
        page.warnings.append(
            f"{arm.name}: its STR Minimum is typed as a limitation of one's own, so all of STR adds to it, "
            "as in HERO Designer."
        )
    write_arm(page, arm)
    page.slot(item, arm.name)
    page.works(item, sort, arm.name, left)
