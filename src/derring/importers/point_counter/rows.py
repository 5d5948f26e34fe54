"""A save's rows of powers and equipment, as they are read."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, field

from derring.core.text import fold, slug
from derring.errors import Unreadable
from derring.importers.fields import Fields, shown
from derring.play.powers.power import ACTIONS, DURATIONS, RANGES
from derring.rules.powers.figures import catalog
from derring.superhero.drafts import draft
from derring.superhero.kinds import EffectKind

ALSO = {"magical": "magic", "spell": "magic", "spellcasting": "magic", "flame": "fire"}
ALSO |= {"electric": "electricity", "electrical": "electricity", "vision": "sight"}
ALSO |= {"daze": "dazed", "stun": "stunned", "incapacitate": "incapacitated", "immobilized": "immobile"}
_PARAMETERS = {"action": ACTIONS, "range": RANGES, "duration": DURATIONS}
STAND_IN = "Other "
LONGEST_TITLE = 32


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
    if row.kind.name == "Protection" and mentioned(row.text, ("enhanced-toughness", "enhanced-defense")):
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
    if kind.name.startswith(STAND_IN):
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


def mentioned(text: str, known: Iterable[str]) -> list[str]:
    """Those of the known words that the text has, in the text's order."""
    words = " ".join(ALSO.get(each, each) for each in re.findall(r"\w+", fold(text)))
    places = {each: f" {words} ".find(f" {each.replace('-', ' ')} ") for each in known}
    return sorted((each for each in places if places[each] >= 0), key=places.__getitem__)
