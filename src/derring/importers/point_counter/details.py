"""What a row's free text says of its power. Where that is unclear, the row gains a doubt."""

import re

from derring.core.text import fold, listing
from derring.importers.fields import shown
from derring.importers.point_counter.rows import ALSO, LONGEST_TITLE, STAND_IN, Row, mentioned
from derring.play.powers.power import EFFECT_TYPES
from derring.rules.powers.figures import catalog
from derring.superhero.drafts import draft
from derring.superhero.effects import rules_named
from derring.superhero.effects.feature import IMPERVIOUS_TOUGHNESS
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
_SENSES = tuple(dict.fromkeys(each for kind, senses in SENSE_TYPES.items() for each in (kind, *senses)))
_TRAITS = (*ABILITIES, *DEFENSES, *ATTACKS, "close-combat", "ranged-combat", "speed")


def against(row: Row) -> list[str]:
    effect, text = row.kind.name, f"{row.name} {row.text}"
    if effect == "Immunity":
        parts = re.split(r"[,;/]| and ", fold(row.text).rpartition(":")[2])
        covers = [re.sub(r"^(immun\w+ )?(to |from )?| damage$", "", each.strip(" .")) for each in parts]
        found = [ALSO.get(each, each) for each in covers if 0 < len(each) <= LONGEST_TITLE][:20]
        known = {*DESCRIPTORS, *EFFECT_TYPES, *_SENSES, "own powers"}
        known |= {fold(each.name) for each in catalog.effects.values()}
        if odd := [shown(each) for each in found if each.removesuffix(" effects") not in known]:
            row.doubts.append(f"it stops only powers with the descriptor {listing(odd, 'or')}")
    elif effect in ("Enhanced Trait", "Weaken"):
        found = mentioned(text, _TRAITS)
        if effect == "Enhanced Trait" and found and row.modifiers["Limited"]:
            row.doubts.append(f"it is Limited, so it is not added to {listing(map(str.title, found))}")
            return []
        found = found if len(found) == 1 else []
    elif effect == "Movement":
        found = mentioned(text, row.kind.figures)
        if len(found) != 1 and row.base == 1 and not mentioned(text, ["slithering"]):
            row.doubts.append("its text does not make clear what speed it gives: give against=")
        return found if len(found) == 1 else []
    elif effect == "Feature":
        return mentioned(text, [IMPERVIOUS_TOUGHNESS])
    elif isinstance(rules := rules_named(effect), SizeChange):
        found = mentioned(row.notes.get(rules.keeper, ""), KEEPABLE)
        if len(found) != row.modifiers[rules.keeper]:
            return []
        row.notes.pop(rules.keeper, None)
        return found
    elif effect == "Nullify":
        found = mentioned(text, DESCRIPTORS)
    elif row.kind.about:
        found = mentioned(text, _SENSES)
        if effect == "Senses":  # Naming sight or hearing here would not be a new sense.
            return [each for each in found if each not in ("sight", "touch", "hearing")]
    else:
        return []
    if not found:
        row.doubts.append(f"its text does not make clear {row.kind.about.lower()}: give against=")
    return found


def descriptors(row: Row) -> list[str]:
    text = f"{row.name} {row.text}"
    dazzle = row.kind.name == "Affliction" and mentioned(text, ["dazzle"])
    return mentioned(text, dict.fromkeys((*DESCRIPTORS, *(_SENSES if dazzle else ()))))


def shape(row: Row) -> str:
    if not row.modifiers[Area.name]:
        return ""
    note = row.notes.get(Area.name, "")
    found = mentioned(note, SHAPES) if note else mentioned(f"{row.name} {row.text}", SHAPES)
    if len(found) != 1:
        row.doubts.append(f"its text does not make clear the Area's shape, so it is a {SHAPES[0]}")
        return ""
    if fold(note).partition(":")[0].strip(" .") == found[0]:
        del row.notes[Area.name]
    return found[0]


def limit(row: Row) -> str:
    kinds = (catalog.modifier_kind(row.kind.name, each) for each in row.modifiers)
    flaws = [each.name for each in kinds if each.side == "flaw"]
    if len(flaws) == 1 and flaws[0].startswith(STAND_IN):
        return row.notes.pop(flaws[0], "")
    if row.modifiers[Limited.name] and Limited.name not in row.notes:
        row.doubts.append("the save does not say how it is Limited: give limit=")
    return row.notes.pop(Limited.name, "")


def defense(row: Row) -> str:
    changers = [each for each in row.modifiers if catalog.modifier_kind(row.kind.name, each).changes_defense]
    if changers:
        text = " ".join(row.notes.get(each, "") for each in changers)
        found = mentioned(text, ("toughness", "fortitude", "will", "dodge"))
        if len(found) == 1:
            for each in changers:
                row.notes.pop(each, None)
    elif len(row.kind.defenses) > 1:
        found = mentioned(row.text, row.kind.defenses)
    else:
        return ""
    if len(found) == 1:
        return found[0]
    usual = draft(catalog, row.kind.name, row.rank, modifiers=row.taken).defense
    row.doubts.append(f"its text does not make clear which defense resists it, so {usual.title()} does")
    return ""


def conditions(row: Row) -> list[str]:
    if row.kind.name != "Affliction":
        return []
    known = row.kind.conditions
    degrees = known[: max(len(known) - row.modifiers["Limited Degree"], 1)]
    named = [mentioned(row.text, degree) for degree in degrees]
    most = 1 + row.modifiers["Extra Condition"]
    chosen = ["+".join(found[:most]) or degree[0] for found, degree in zip(named, degrees, strict=True)]
    if any(not 1 <= len(found) <= most for found in named):
        row.doubts.append(f"its text does not give one condition a degree, so they are {listing(chosen)}")
    return chosen
