"""A save's rows of powers and equipment as `power` lines. Much of a row is free text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from derring.core.text import fold, in_quotes, listing, slug, those
from derring.errors import Unreadable
from derring.importers.fields import Fields, shown
from derring.importers.found import Extra
from derring.importers.texts import unique
from derring.play.powers.power import ACTIONS, DURATIONS, EFFECT_TYPES, RANGES
from derring.rules.powers.figures import catalog
from derring.superhero.drafts import draft
from derring.superhero.effects import rules_named
from derring.superhero.effects.feature import IMPERVIOUS_TOUGHNESS
from derring.superhero.kinds import EffectKind
from derring.superhero.modifiers.alternate_effect import ALTERNATE
from derring.superhero.modifiers.area import SHAPES, Area
from derring.superhero.modifiers.limited import Limited
from derring.superhero.senses import SENSE_TYPES
from derring.superhero.sheet import ABILITIES, ATTACKS, DEFENSES
from derring.superhero.sizes import KEEPABLE, SizeChange

DESCRIPTORS = (
    *("acid", "air", "ballistic", "bludgeoning", "cold", "cosmic", "darkness", "disease", "divine", "earth"),
    *("electricity", "energy", "fire", "force", "gravity", "heat", "ice", "kinetic", "lightning", "magic"),
    *("magnetic", "mental", "piercing", "poison", "psychic", "radiation", "slashing", "sonic", "water"),
)
_ALSO = {"magical": "magic", "spell": "magic", "spellcasting": "magic", "flame": "fire"}
_ALSO |= {"electric": "electricity", "electrical": "electricity", "vision": "sight"}
_ALSO |= {"daze": "dazed", "stun": "stunned", "incapacitate": "incapacitated", "immobilized": "immobile"}
_SENSES = tuple(dict.fromkeys(each for kind, senses in SENSE_TYPES.items() for each in (kind, *senses)))
_TRAITS = (*ABILITIES, *DEFENSES, *ATTACKS, "close-combat", "ranged-combat", "speed")
_PARAMETERS = {"action": ACTIONS, "range": RANGES, "duration": DURATIONS}
_STAND_IN = "Other "
_LONGEST_TITLE = 32


class Row(Struct):
    kind: EffectKind
    rank: int
    equipment: bool
    name: str
    text: str
    skill: str
    base: float | None
    parameters: dict[str, str] = field(default_factory=dict)
    modifiers: Counter[str] = field(default_factory=Counter)
    notes: dict[str, str] = field(default_factory=dict)
    """What is written beside each modifier."""
    doubts: list[str] = field(default_factory=list)
    called: str = ""

    @property
    def range(self) -> str:
        return self.parameters.get("range", self.kind.range)

    @property
    def taken(self) -> str:
        return ", ".join(name if times == 1 else f"{name} {times}" for name, times in self.modifiers.items())


def read_row(fields: Fields, equipment: bool, warnings: list[str]) -> Row | None:
    """None, and a warning, for an effect that Derring does not have."""
    effect, name = fields.text("effect"), fields.text("name")
    if not effect:  # The first saves kept the effect under `name`.
        effect, name = name or fields.text("effect", needed=True), ""
    rank = fields.number("rank", low=0)
    try:
        kind = catalog.effect_kind(effect)
    except Unreadable:
        warnings.append(f"Left out: {shown(effect)}, rank {rank}, which is not an effect of ruleset 3.16.")
        return None
    row = Row(kind, rank, equipment, name, fields.text("text"), fields.text("skill"), fields.decimal("cost"))
    if fold(row.text) == "descriptors and other text":  # The point counter's prompt.
        row.text = ""
    for key, choices in _PARAMETERS.items():
        if (value := fold(fields.text(key))) in choices:
            row.parameters[key] = value
        elif value:
            row.doubts.append(f"the {key} {shown(value)} is not understood, so the effect's own is used")
    for each in fields.rows("Modifiers"):
        _take(row, each)
    row.doubts += (f"{each} is not understood" for each in fields.unread())
    _as_meant(row)
    try:
        draft(catalog, kind.name, rank, modifiers=row.taken, action=row.parameters.get("action", ""))
    except Unreadable as error:
        raise Unreadable(f"{fields.place}: {error}") from None
    return row


def _as_meant(row: Row) -> None:
    """Published saves buy permanent Enhanced Toughness as Protection, which costs the same."""
    if row.kind.name == "Protection" and _mentioned(row.text, ("enhanced-toughness", "enhanced-defense")):
        row.parameters = {"action": row.kind.action, "duration": row.kind.duration} | row.parameters
        row.kind, row.text = catalog.effect_kind("Enhanced Trait"), "Enhanced Toughness"


def _take(row: Row, fields: Fields) -> None:
    name, note = fields.text("name", needed=True), fields.text("text")
    times = fields.number("applications", 1, low=0)
    row.doubts += (f"{each} on {name} is not understood" for each in fields.unread())
    if fold(name) in ("permanent", "sustained"):  # Ruleset 2.7 has these two durations as modifiers.
        row.parameters["duration"] = fold(name)
        if (row.parameters.get("action") == "none") != (fold(name) == "permanent"):
            row.parameters.pop("action", None)
        return
    try:
        kind = catalog.modifier_kind(row.kind.name, name)
    except Unreadable:
        row.doubts.append(f"the modifier {shown(name)} is not understood, and is left out")
        return
    if kind.name.startswith(_STAND_IN):
        # The point counter lacks an effect's own modifiers, so people name them beside a stand-in.
        known = catalog.modifiers_of(row.kind.name)
        meant = [known.get(slug(each)) for each in re.split(",| and ", note)]
        own = [each for each in meant if each and each.effect and each.kind == kind.kind and not each.flat]
        if len(own) == len(meant) and sum(each.cost for each in own) == kind.cost * times:
            row.modifiers.update(each.name for each in own)
            return
    row.modifiers[kind.name] += times
    if note:
        row.notes[kind.name] = f"{row.notes.get(kind.name, '')} {note}".strip()


def _mentioned(text: str, known: Iterable[str]) -> list[str]:
    """Those of the known words that the text has, in the text's order."""
    words = " ".join(_ALSO.get(each, each) for each in re.findall(r"\w+", fold(text)))
    places = {each: f" {words} ".find(f" {each.replace('-', ' ')} ") for each in known}
    return sorted((each for each in places if places[each] >= 0), key=places.__getitem__)


def _titles(row: Row) -> list[str]:
    """What a row might be called, best first: "Sensors: Darkvision" gives two, and "120 MPH" none."""
    if row.name and not row.name.startswith("("):
        return [row.name]
    parts = [each.strip() for each in re.split(r"\.(?:\s|$)|[(;]", row.text)[0].split(":")[:2]]
    found = [
        each[0].upper() + each[1:] for each in parts if each[:1].isalpha() and len(each) <= _LONGEST_TITLE
    ]
    if row.kind.name in ("Immunity", "Communication"):
        return [
            each if row.kind.name.lower() in fold(each) else f"{row.kind.name} ({each})" for each in found
        ]
    return found


def _give_names(rows: list[Row]) -> None:
    firsts = Counter(fold(title) for row in rows for title in _titles(row)[:1])
    taken: set[str] = set()
    for row in rows:
        titles = _titles(row) or [row.kind.name]
        row.called = unique(titles[-1] if firsts[fold(titles[0])] > 1 else titles[0], taken)


def _against(row: Row) -> list[str]:
    effect, text = row.kind.name, f"{row.name} {row.text}"
    if effect == "Immunity":
        parts = re.split(r"[,;/]| and ", fold(row.text).rpartition(":")[2])
        covers = [re.sub(r"^(immun\w+ )?(to |from )?| damage$", "", each.strip(" .")) for each in parts]
        found = [_ALSO.get(each, each) for each in covers if 0 < len(each) <= _LONGEST_TITLE][:20]
        known = {*DESCRIPTORS, *EFFECT_TYPES, *_SENSES, "own powers"}
        known |= {fold(each.name) for each in catalog.effects.values()}
        if odd := [shown(each) for each in found if each.removesuffix(" effects") not in known]:
            row.doubts.append(f"it stops only powers with the descriptor {listing(odd, 'or')}")
    elif effect in ("Enhanced Trait", "Weaken"):
        found = _mentioned(text, _TRAITS)
        if effect == "Enhanced Trait" and found and row.modifiers["Limited"]:
            row.doubts.append(f"it is Limited, so it is not added to {listing(map(str.title, found))}")
            return []
        found = found if len(found) == 1 else []
    elif effect == "Movement":
        found = _mentioned(text, row.kind.figures)
        if len(found) != 1 and row.base == 1 and not _mentioned(text, ["slithering"]):
            row.doubts.append("its text does not make clear what speed it gives: give against=")
        return found if len(found) == 1 else []
    elif effect == "Feature":
        return _mentioned(text, [IMPERVIOUS_TOUGHNESS])
    elif isinstance(rules := rules_named(effect), SizeChange):
        found = _mentioned(row.notes.get(rules.keeper, ""), KEEPABLE)
        if len(found) != row.modifiers[rules.keeper]:
            return []
        row.notes.pop(rules.keeper, None)
        return found
    elif effect == "Nullify":
        found = _mentioned(text, DESCRIPTORS)
    elif row.kind.about:
        found = _mentioned(text, _SENSES)
        if effect == "Senses":  # Naming sight or hearing here would not be a new sense.
            return [each for each in found if each not in ("sight", "touch", "hearing")]
    else:
        return []
    if not found:
        row.doubts.append(f"its text does not make clear {row.kind.about.lower()}: give against=")
    return found


def _descriptors(row: Row) -> list[str]:
    text = f"{row.name} {row.text}"
    dazzle = row.kind.name == "Affliction" and _mentioned(text, ["dazzle"])
    return _mentioned(text, dict.fromkeys((*DESCRIPTORS, *(_SENSES if dazzle else ()))))


def _shape(row: Row) -> str:
    if not row.modifiers[Area.name]:
        return ""
    note = row.notes.get(Area.name, "")
    found = _mentioned(note, SHAPES) if note else _mentioned(f"{row.name} {row.text}", SHAPES)
    if len(found) != 1:
        row.doubts.append(f"its text does not make clear the Area's shape, so it is a {SHAPES[0]}")
        return ""
    if fold(note).partition(":")[0].strip(" .") == found[0]:
        del row.notes[Area.name]
    return found[0]


def _limit(row: Row) -> str:
    kinds = (catalog.modifier_kind(row.kind.name, each) for each in row.modifiers)
    flaws = [each.name for each in kinds if each.side == "flaw"]
    if len(flaws) == 1 and flaws[0].startswith(_STAND_IN):
        return row.notes.pop(flaws[0], "")
    if row.modifiers[Limited.name] and Limited.name not in row.notes:
        row.doubts.append("the save does not say how it is Limited: give limit=")
    return row.notes.pop(Limited.name, "")


def _defense(row: Row) -> str:
    changers = [each for each in row.modifiers if catalog.modifier_kind(row.kind.name, each).changes_defense]
    if changers:
        text = " ".join(row.notes.get(each, "") for each in changers)
        found = _mentioned(text, ("toughness", "fortitude", "will", "dodge"))
        if len(found) == 1:
            for each in changers:
                row.notes.pop(each, None)
    elif len(row.kind.defenses) > 1:
        found = _mentioned(row.text, row.kind.defenses)
    else:
        return ""
    if len(found) == 1:
        return found[0]
    usual = draft(catalog, row.kind.name, row.rank, modifiers=row.taken).defense
    row.doubts.append(f"its text does not make clear which defense resists it, so {usual.title()} does")
    return ""


def _conditions(row: Row) -> list[str]:
    if row.kind.name != "Affliction":
        return []
    known = row.kind.conditions
    degrees = known[: max(len(known) - row.modifiers["Limited Degree"], 1)]
    named = [_mentioned(row.text, degree) for degree in degrees]
    most = 1 + row.modifiers["Extra Condition"]
    chosen = ["+".join(found[:most]) or degree[0] for found, degree in zip(named, degrees, strict=True)]
    if any(not 1 <= len(found) <= most for found in named):
        row.doubts.append(f"its text does not give one condition a degree, so they are {listing(chosen)}")
    return chosen


def _primary(row: Row, earlier: list[Row]) -> str:
    if ALTERNATE not in row.modifiers:
        return ""
    earlier = [each for each in earlier if ALTERNATE not in each.modifiers]
    note = f" {fold(row.notes.get(ALTERNATE, ''))} "
    named = [each.called for each in earlier if f" {fold(each.called)} " in note]
    if not named:  # "to Blaster" for "Blaster Hurt"
        words = set(note.split()) - {"to", "of", "the"}
        named = [each.called for each in earlier if words and words <= set(fold(each.called).split())][:1]
    if named:
        del row.notes[ALTERNATE]
    else:
        row.doubts.append("the save does not name its primary exactly, so it is the latest power that fits")
    return max(named, key=len, default="")


def _joins(before: Row, row: Row) -> bool:
    """Whether two neighbours are one linked power, at the price of the two apart."""
    pair = (before, row)
    whole = any(catalog.modifier_kind(r.kind.name, m).whole_power for r in pair for m in r.modifiers)
    return (
        all("Linked" in each.modifiers and ALTERNATE not in each.modifiers for each in pair)
        and (before.range, before.equipment) == (row.range, row.equipment)
        and "next" not in fold(row.notes.get("Linked", "")).replace("previous and next", "")
        and not whole
    )


def lines(rows: list[Row], warnings: list[str]) -> Iterator[Extra]:
    _give_names(rows)
    joined = [n > 0 and _joins(rows[n - 1], row) for n, row in enumerate(rows)] + [False]
    unkept = []
    for n, row in enumerate(rows):
        if joined[n]:
            row.called = rows[n - 1].called
        if joined[n] or joined[n + 1]:
            row.notes.pop("Linked", None)
        elif "Linked" in row.modifiers:
            row.notes.pop("Linked", None)
            row.doubts.append("it is Linked, but comes in as a power of its own")
        values = {
            "effect": row.kind.name,
            "rank": str(row.rank),
            **row.parameters,
            "base": "" if row.base is None else f"{row.base:f}".rstrip("0").rstrip("."),
            "modifiers": row.taken,
            "descriptors": ",".join(_descriptors(row)),
            "shape": _shape(row),
            "limit": _limit(row),
            "against": ",".join(_against(row)),
            "defense": _defense(row),
            "conditions": ",".join(_conditions(row)),
            "alternate-of": _primary(row, rows[:n]),
        }
        words = [in_quotes(row.called), *those(add=joined[n])]
        words += [f"{key}={v if v.isalnum() else in_quotes(v)}" for key, v in values.items() if v]
        yield Extra("power", row.called, " ".join(words + those(equipment=row.equipment)))
        if row.notes:
            notes = listing(f"{name} ({shown(note)})" for name, note in row.notes.items())
            row.doubts.append(f"the GM applies what is written beside {notes}")
        warnings += (f"{row.called}: {each}." for each in row.doubts)
        if row.text and fold(row.text) not in fold(row.called):
            unkept.append(row.called)
    if unkept:
        warnings.append(f"The descriptions of these are not kept: {listing(dict.fromkeys(unkept))}.")
