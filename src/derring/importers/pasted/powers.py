"""A stat block's powers and equipment, as `power` lines that the table has taken."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from derring.core.text import fold, in_quotes
from derring.importers.found import Extra
from derring.importers.pasted.claims import Reading
from derring.importers.pasted.effects import MOST_EFFECTS, Effects, Part
from derring.importers.pasted.entries import Entry, entries
from derring.importers.pasted.spans import COMMA, Span, cased, pattern
from derring.importers.pasted.trial import Trial
from derring.importers.pasted.vocabulary import squeezed
from derring.importers.texts import unique
from derring.play.powers.power import power
from derring.superhero.devices import DEVICE

MOST_POWERS = 40
_ARRAY = pattern(r"(?:[0-9]{1,3}[-\s]points? )?\barray\b(?: [0-9]{1,2})?(?: \([0-9]{1,3} points\))?")
_REMOVABLE = pattern(r"(?P<easily>easily )?removable(?: \(-(?P<off>[0-9]{1,3}) points?\))?")
_ALTERNATE = pattern(r"(?:(?<=\()|(?<=[(;] ))(?:alternate|array)(?=[;),])")
_NICKNAMED = pattern(
    r"(?P<name>[^\W\d][^():,]{0,50}) \((?P<effect>[^\W\d][^():,0-9]{1,40}) (?P<rank>[0-9]{1,2})\)"
)
_ARMOR = pattern(r"(?P<name>[^\W\d][^():,]{0,50}) \(\+(?P<rank>[0-9]{1,2}) toughness(?P<only>[^()]{0,40})\)")
_DEAR = 3
"""A power that costs this much, and is printed at 1 point, is an alternate whose bullet is missing."""


class Listed(Struct):
    name: str
    span: Span
    parts: list[Part]
    equipment: bool = False
    cost: int | None = None
    primary: "Listed | None" = None

    def extra(self) -> Extra:
        words = [in_quotes(self.name), *(part.line(place) for place, part in enumerate(self.parts, 1))]
        words += [f"alternate-of={in_quotes(self.primary.name)}"] if self.primary else []
        return Extra("power", self.name, " ".join(words + ["equipment"] * self.equipment))


def same_name(one: str, other: str) -> bool:
    return squeezed(one).removesuffix("s") == squeezed(other).removesuffix("s")


class Powers:
    def __init__(self, r: Reading, effects: Effects) -> None:
        self.r, self.effects = r, effects
        self.listed: list[Listed] = []

    def read(self, body: Span, equipment: bool) -> None:
        found = list(islice(entries(body, self.effects.words), 2 * MOST_POWERS))
        primary: Listed | None = None
        array: Entry | None = None
        for entry in found:
            self.r.passages.append(entry.span)
            new = list(self._listed(entry, equipment))[: MOST_POWERS - len(self.listed)]
            marked = bool(entry.mark and (array or not all(each.mark for each in found)))
            if not new:
                if (is_array := bool(entry.body.search(_ARRAY))) or not marked:
                    primary, array = None, entry if is_array else None
                continue
            alternate = entry.span.search(_ALTERNATE)
            if array and not primary:
                self._lead(new[0], array, named=bool(entry.name))
            if primary and (marked or alternate):
                for each in new:
                    each.primary = primary
                new[0].parts[0].spans += [entry.span.of(alternate)] if alternate else []
            else:
                primary, array = new[0], None if primary else array
            new[0].parts[0].spans += [entry.span.before(entry.body.start), entry.price]
            self.listed += new
        for at, entry in enumerate(found):
            self._device(entry, found[at + 1 :])

    def _listed(self, entry: Entry, equipment: bool) -> Iterator[Listed]:
        name, body, built = entry.name, entry.body, self.effects.built
        if body.search(_ARRAY, bare=True) and not body.search(self.effects.words.effects.pattern, bare=True):
            return
        if not name and (found := body.match(_NICKNAMED)) and (effect := self._effect(found["effect"])):
            name, parts = body.of(found, "name"), [Part(effect, int(found["rank"]), spans=[body.of(found)])]
            self.effects.describe(parts[0], body.after(found.end()))
        else:
            parts = self.effects.read(body, entry.cost)
        if equipment and not parts:
            yield from self._gear(entry)
        elif parts and built and (name or entry.mark or entry.cost):
            yield Listed(cased(name.text) or _own_name(parts[0]), entry.span, parts, equipment, entry.cost)
        else:
            for part in parts:
                called = cased(name.text) if name and part is parts[0] else _own_name(part)
                yield Listed(called, entry.span, [part], equipment and built)

    def _effect(self, called: str) -> str:
        """Empty if these words cannot be an effect."""
        words, called = self.effects.words, " ".join(called.split())
        free = not (self.effects.built or words.modifiers.get(called))
        return words.effects.get(called) or (cased(called) if free else "")

    def _gear(self, entry: Entry) -> Iterator[Listed]:
        """Armour is a power, and anything else a note."""
        self.r.passages.pop()
        for item in entry.span.split(COMMA):
            if found := item.match(_ARMOR):
                part = Part(
                    "Protection", int(found["rank"]), spans=[item], remarks=[item] * bool(found["only"])
                )
                yield Listed(cased(item.of(found, "name").text), item, [part], self.effects.built)
            else:
                self.r.claim(item, "Equipment, kept in the notes", note=True)

    def _lead(self, first: Listed, array: Entry, named: bool) -> None:
        """The first power of an array takes what its heading says of them all."""
        part = first.parts[0]
        first.name = first.name if named else cased(array.name.text) or first.name
        part.spans += [array.name, array.price]
        for found in array.body.matches(_ARRAY):
            part.spans.append(array.body.of(found) if array.name else array.body.before(found.end()))
        for clause in array.body.split(COMMA)[:MOST_EFFECTS]:
            self.effects.describe(part, clause)

    def _device(self, entry: Entry, later: list[Entry]) -> None:
        """`Armor: Removable (-21 points)` heads as many powers as its discount is for."""
        found = entry.body.match(_REMOVABLE)
        if not found or not found["off"] or found.end() != entry.body.end or not self.effects.built:
            return
        fifths, total, ends = int(found["off"]) // (2 if found["easily"] else 1), 0, []
        for each in later:
            total += each.cost or 0
            ends += [each.span.end] if round(total / 5) == fifths else []
        flaw = "Easily Removable" if found["easily"] else "Removable"
        for held in self.listed if ends else ():
            if entry.span.end <= held.span.start < ends[-1] and not held.primary and held.cost != 1:
                held.parts[0].modifiers.append(flaw)
                held.parts[0].words[DEVICE.key] = cased(entry.name.text) or "Device"
        if ends:
            self.r.claim(entry.span, f"A device: each of its powers is {flaw}", note=True)

    def give(self, trial: Trial, attacks: list[str]) -> list[Listed]:
        """Those that the table takes. One that is listed as an attack goes by that attack's name."""
        given: list[Listed] = []
        taken = {"unarmed"}
        for held in self.listed:
            held.name = unique(
                next((each for each in attacks if same_name(each, held.name)), held.name), taken
            )
            held.primary = held.primary if any(held.primary is each for each in given) else None
            self._complete(held)
            if refusal := trial.give(held.extra()):
                self.r.warn(f"{held.name} could not be built. {refusal}")
                taken.discard(fold(held.name))
                continue
            if given and held.cost == 1 and power(trial.table, trial.who, held.name).cost >= _DEAR:
                held.primary = given[-1].primary or given[-1]
                trial.give(held.extra())
                so = f"so it is an alternate of {held.primary.name}"
                self.r.warn(f"The power {held.name} is printed at 1 point, {so}.", held.span)
            given.append(held)
            self._claim(held)
        return given

    def _complete(self, held: Listed) -> None:
        for part in held.parts:
            if self.effects.built and any("linked to" in each.text.lower() for each in part.spans):
                part.modifiers = list(dict.fromkeys([*part.modifiers, "Linked"]))
            if not self.effects.built and not self.effects.words.effects.get(part.effect):
                part.words.setdefault("range", "personal")  # Or it would be offered as an attack.

    def _claim(self, held: Listed) -> None:
        beside = f", an alternate of {held.primary.name}" if held.primary else ""
        read_as = f"{held.name}{beside}: {'; '.join(map(str, held.parts))}"
        for part in held.parts:
            for span in filter(None, part.spans):
                self.r.claim(span, read_as, note=span in part.remarks)


def _own_name(part: Part) -> str:
    return str(part).partition(",")[0].rpartition(" ")[0]
