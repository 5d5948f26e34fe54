"""Characteristics and defenses: those that always count, and the powers that can be switched."""

import re
from collections import Counter

from derring.core.text import fold, listing, signed, those
from derring.errors import Unreadable
from derring.importers.hero_designer.items import Item
from derring.importers.hero_designer.page import Arrival, Page, cut, keyed, reserve
from derring.importers.hero_designer.points import quarters
from derring.importers.texts import unique
from derring.rules.phase_turns.characters.power_edits import POWERS
from derring.rules.phase_turns.characters.sheet import nearest
from derring.rules.phase_turns.combat.reduction import REDUCTIONS

PRIMARIES = ("STR", "DEX", "CON", "BODY", "INT", "EGO", "PRE")
_VALUES = ("OCV", "DCV", "OMCV", "DMCV")
SIXTH = {"SPD": 2, "PD": 2, "ED": 2, "REC": 4, "END": 20, "STUN": 20} | dict.fromkeys(_VALUES, 3)
CHARACTERISTICS = (*PRIMARIES, *SIXTH)
_KEYS = {"BODY": "full-body", "END": "full-end", "STUN": "full-stun", "KB": "kb-resistance"}
_ARMOR = {
    "PDLEVELS": "RPD",
    "EDLEVELS": "RED",
    "MDLEVELS": "MENTAL-DEFENSE",
    "POWDLEVELS": "POWER-DEFENSE",
    "FDLEVELS": "FLASH-DEFENSE",
}
_OTHER_DEFENSES = {f"{each}DEFENSE": f"{each}-DEFENSE" for each in ("MENTAL", "POWER", "FLASH")}
DEFENSES = (
    "ARMOR",
    "FORCEFIELD",
    "DAMAGERESISTANCE",
    "COMBAT_LUCK",
    "KBRESISTANCE",
    "DAMAGEREDUCTION",
    *_OTHER_DEFENSES,
    "PD",
    "ED",
)
_SIZES = ("DENSITYINCREASE", "GROWTH", "SHRINKING")
_GROWTH = ("LARGE", "ENORMOUS", "HUGE", "GIGANTIC", "GARGANTUAN", "COLOSSAL")
_A_STEP_OF_GROWTH = {
    "STR": 15,
    "CON": 5,
    "PRE": 5,
    "PD": 3,
    "ED": 3,
    "BODY": 3,
    "STUN": 6,
    "KB": 6,
    "DCV": -2,
}
_COMBAT_LUCK = 3
_SWITCHES = ("FOCUS", "OIHID", "COSTSEND", "NONPERSISTENT", "GESTURES", "INCANTATIONS", "RESTRAINABLE")
"""Limitations with which a power can be off, but works in full while it is on."""
_NO_LIMITS = (
    *(*_SWITCHES, "MASS", "REALARMOR", "VISIBLE", "PERCEIVABLE", "SIDEEFFECTS", "ALWAYSON", "UNIFIEDPOWER"),
    *("EXTRATIME", "CONCENTRATION", "INCREASEDEND", "NOFIGURED"),
)
_IN_THE_FIGURES = ("RESISTANT", "HARDENED", "IMPENETRABLE", "NOFIGURED", "ALWAYSON")
_LOCATIONS = re.compile(r"\b(locations?|locs?)\b\W*[0-9]", re.IGNORECASE)


def trait_key(tag: str) -> str:
    return _KEYS.get(tag, tag.lower())


def _reduction(item: Item) -> dict[str, int]:
    """Nothing, if the file does not say how much, or against what."""
    level = re.fullmatch(r"LVL(25|50|75)(NORMAL|RESISTANT|MENTAL)?", item.option)
    if not level:
        return {}
    sort = "mental" if level[2] == "MENTAL" else fold(item.fields.text("INPUT"))
    key = f"{'resistant-' if level[2] == 'RESISTANT' and sort != 'mental' else ''}{sort}-reduction"
    return {key.upper(): int(level[1])} if key in REDUCTIONS else {}


def raises_figures(item: Item) -> bool:
    if item.kind == "DAMAGEREDUCTION":
        return bool(_reduction(item))
    if item.kind == "FLASHDEFENSE":  # Only sight can be flashed at the table.
        return item.option in ("", "SIGHTGROUP")
    return item.kind in (*CHARACTERISTICS, *DEFENSES, *_SIZES)


def _bases(of: Counter[str]) -> dict[str, int]:
    """The 5th edition's, apart from the combat values."""
    return {
        "SPD": 1 + of["DEX"] // 10,
        "PD": nearest(of["STR"], 5),
        "ED": nearest(of["CON"], 5),
        "REC": nearest(of["STR"], 5) + nearest(of["CON"], 5),
        "END": 2 * of["CON"],
        "STUN": of["BODY"] + nearest(of["STR"], 2) + nearest(of["CON"], 2),
    }


def _bought(item: Item, edition: str) -> dict[str, int]:
    kind, n, metres = item.kind, item.levels, 2 if edition == "5" else 1
    if kind in CHARACTERISTICS:
        resistant = kind in ("PD", "ED") and item.modifier("RESISTANT")
        return {"R" + kind if resistant else kind: item.fields.number("LEVELS")}
    if kind in _OTHER_DEFENSES:
        return {_OTHER_DEFENSES[kind]: n}
    match kind:
        case "COMBAT_LUCK":
            return dict.fromkeys(("RPD", "RED"), _COMBAT_LUCK * item.fields.number("LEVELS", 1, low=0))
        case "DAMAGEREDUCTION":
            return _reduction(item)
        case "KBRESISTANCE":
            return {"KB": n * metres}
        case "DENSITYINCREASE":
            return {"STR": 5 * n, "PD": n, "ED": n, "KB": 2 * n}
        case "SHRINKING":
            return {"DCV": 2 * n, "KB": -6 * n}
        case "GROWTH" if item.option in _GROWTH:
            return {tag: each * (_GROWTH.index(item.option) + 1) for tag, each in _A_STEP_OF_GROWTH.items()}
        case "GROWTH":
            return {"STR": 5 * n, "BODY": n, "STUN": n, "KB": 2 * n, "DCV": -2 * (n // 3)}
    given = {tag: item.fields.number(key, 0, low=0) for key, tag in _ARMOR.items()}
    return {tag: given[tag] for tag in ("RPD", "RED")} if kind == "DAMAGERESISTANCE" else given


def _totals(own: list[Item], bought: list[Item], edition: str) -> Counter[str]:
    """The figures of a character with these powers on."""
    totals = Counter(dict.fromkeys(PRIMARIES, 10))
    totals.update({each.kind: each.levels for each in own if each.kind in CHARACTERISTICS})
    figuring, converted = totals.copy(), Counter[str]()
    for each in bought:
        more = _bought(each, edition)
        (converted if each.kind == "DAMAGERESISTANCE" else totals).update(more)
        if each.kind in PRIMARIES and each.yes("AFFECTS_PRIMARY") and not each.modifier("NOFIGURED"):
            figuring.update(more)
    if edition == "5":
        values = {tag: nearest(totals["EGO" if "M" in tag else "DEX"], 3) for tag in _VALUES}
        totals.update(_bases(figuring) | values)
    else:
        totals.update(SIXTH)
    hardy = [each.kind for each in own if each.modifier("RESISTANT")]
    for tag in ("PD", "ED"):  # A table adds the two kinds, so a point is one or the other.
        moved = max(totals[tag] if tag in hardy else min(converted["R" + tag], totals[tag]), 0)
        totals.update({tag: -moved, "R" + tag: moved})
    return totals


def _check(page: Page, own: list[Item]) -> None:
    levels: dict[str, int] = {}
    for each in own:
        if each.kind in levels:
            raise Unreadable(f"{each.fields.place}: {each.kind} is given twice.")
        levels[each.kind] = each.fields.number("LEVELS")
        if each.kind not in CHARACTERISTICS:
            if each.levels:
                page.leave(each, "power", each.alias or each.kind, f"{signed(each.levels)} from the base")
        elif others := [m.title for m in each.modifiers if m.kind not in ("RESISTANT", "HARDENED")]:
            page.warnings.append(f"{each.kind} counts in full, whatever its {listing(others)}.")
            page.leave(each, "power", each.kind, f"Counted in full, at the usual END: {each.text}", "partly")
    optional = _VALUES if page.edition == "5" else _VALUES[2:]
    if missing := [each for each in CHARACTERISTICS if each not in (*levels, *optional)]:
        page.warnings.append(f"The file gives no {listing(missing, 'or')}: the base is assumed.")


def _limited(item: Item, edition: str) -> bool:
    """Whether it is a defense that works only at times, or on some of the body."""
    if item.kind not in (*DEFENSES, "DCV", "DMCV"):
        return False
    limits = [
        each
        for each in item.modifiers
        if each.kind not in _NO_LIMITS and "real armor" not in each.alias.lower()
    ]
    return bool(
        any(quarters(each, edition) < 0 for each in limits if not each.alias.lower().startswith("str min"))
        or item.modifier("REQUIRESASKILLROLL", "ACTIVATIONROLL", "SECTIONAL_DEFENSES")
        or _LOCATIONS.search(f"{item.title} {item.text}")
    )


def _upkeep(page: Page, item: Item) -> int:
    costs = item.modifier("COSTSEND")
    usually = item.kind in _SIZES or (item.kind, page.edition) == ("FORCEFIELD", "5")
    return 0 if costs and costs.option == "ACTIVATE" else page.end(item, usually)


def _why_off(item: Item, edition: str) -> str:
    if not (item.yes("AFFECTS_TOTAL") and item.carried):
        return "the file keeps it out of the totals"
    if _limited(item, edition):
        return "it is limited, or covers only some locations"
    if item.kind in _SIZES and not item.modifier("ALWAYSON"):
        return "it changes size or weight"
    if item.framework and item.framework.kind == "VPP":
        return "it is in a pool"
    return "it runs on charges" if item.modifier("CHARGES") else ""


def _switchable(page: Page, item: Item) -> bool:
    if _why_off(item, page.edition) or item.multipower or _upkeep(page, item):
        return True
    limited = any(quarters(each, page.edition) < 0 for each in item.modifiers if each.kind not in _NO_LIMITS)
    field = (item.kind, page.edition) == ("FORCEFIELD", "5") and not item.modifier("ALWAYSON")
    return limited or field or bool(item.modifier(*_SWITCHES))


def _toughened(page: Page, own: list[Item], counted: list[Item], quality: str) -> int:
    """A sheet's defenses are hardened or impenetrable all together, so the greater part decides."""

    def defense(figures: Counter[str]) -> int:
        return sum(figures[tag] for tag in ("PD", "ED", "RPD", "RED"))

    bare, total = _totals(own, [], page.edition), defense(_totals(own, counted, page.edition))
    part = sum(defense(Counter(_bought(each, page.edition))) for each in counted if each.modifier(quality))
    part += sum(
        bare[each.kind] + bare["R" + each.kind]
        for each in own
        if each.kind in ("PD", "ED") and each.modifier(quality)
    )
    if 0 < part < total:
        page.warnings.append(
            f"{part} of {total} points of defense are {quality.lower()}, "
            f"so {'all' if 2 * part > total else 'none'} count as that."
        )
    return int(2 * part > total > 0)


def _to_the_base(item: Item) -> list[str]:
    if not (item.modifiers and item.yes("ADD_MODIFIERS_TO_BASE", "no")):
        return []
    return [f"The GM applies {listing(each.title for each in item.modifiers)} to the base as well"]


def _left(item: Item) -> list[str]:
    """What the figures do not show of a power that always counts."""
    left = [each.text for each in item.modifiers if each.kind not in _IN_THE_FIGURES]
    return [*left, *_to_the_base(item), item.notes]


def write_figures(page: Page, own: list[Item], bought: list[Item]) -> tuple[dict[str, int], int]:
    """Gives the figures that always count, and STR with the powers that arrive on."""
    _check(page, own)
    switched = [each for each in bought if _switchable(page, each)]
    counted = [each for each in bought if each not in switched]
    always, fixed, used = _totals(own, counted, page.edition), counted.copy(), Counter[Item]()
    for each in fixed:
        page.works(each, "power", each.title, _left(each))
    for each in switched:
        called, off = unique(each.title, page.powers), _why_off(each, page.edition)
        if (whole := each.multipower) and not off:
            if used[whole] + page.slot_points(each) > reserve(whole):
                off = "its Multipower has no room for it"
            else:
                used[whole] += page.slot_points(each)
        if off:
            page.warnings.append(f"The power {called} arrives switched off: {off}.")
        else:
            counted.append(each)
        raised = _totals(own, [*fixed, each], page.edition)
        adds, end = {tag: n for tag in raised if (n := raised[tag] - always[tag])}, _upkeep(page, each)
        words = keyed(
            end=end,
            text=cut("; ".join([*each.details, *_to_the_base(each)])),
            **{trait_key(tag): n for tag, n in adds.items()},
        )
        does = [f"{signed(n)} {tag}" for tag, n in adds.items()] + [f"{end} END"] * bool(end)
        text = f"{called} ({', '.join([*does, 'off' if off else 'on'])})"
        page.write("add-switchable", called, [*those(on=not off), *words], POWERS, text)
        page.slot(each, called)
        page.arrivals.append(Arrival(each, "partly" if _limited(each, page.edition) else "whole"))
    figures = {tag: always[tag] for tag in (*CHARACTERISTICS, *_ARMOR.values(), "KB")}
    figures |= {tag: always[tag] for tag in map(str.upper, REDUCTIONS)}
    kinds = Counter(tag for each in bought if each.kind == "DAMAGEREDUCTION" for tag in _reduction(each))
    if any(times > 1 for times in kinds.values()):
        page.warnings.append("Damage Reductions of one kind add up at the table while they are on together.")
    figures |= {each: _toughened(page, own, counted, each) for each in ("HARDENED", "IMPENETRABLE")}
    return figures, _totals(own, counted, page.edition)["STR"]
