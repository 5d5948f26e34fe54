"""A game's effects and modifiers, held to their homes and found by name."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Self

from msgspec import Struct, toml

from derring.core.hooks import Part
from derring.core.text import listing, slug, unknown
from derring.errors import Misdeclared, Unreadable
from derring.play.powers.power import ACTIONS, DURATIONS, EFFECT_TYPES, RANGES
from derring.superhero.builds import Effect
from derring.superhero.effects import effect_homes, rules_named
from derring.superhero.homes import Home, among
from derring.superhero.kinds import REFLEX, RESISTED_BY, EffectKind, ModifierKind, Ready
from derring.superhero.modifiers import modifier_homes


class _Rows(Struct, forbid_unknown_fields=True):
    effect: tuple[EffectKind, ...] = ()
    modifier: tuple[ModifierKind, ...] = ()
    ready: tuple[Ready, ...] = ()
    partial: bool = False


class Catalog:
    """Raises `Misdeclared` if the tables and the homes disagree."""

    def __init__(
        self,
        effects: Iterable[EffectKind],
        modifiers: Iterable[ModifierKind],
        credit: str = "",
        ready: Iterable[Ready] = (),
        partial: bool = False,
    ):
        rows = [*effects, *(each.own_row for each in effect_homes().values() if each.own_row)]
        self.effects = {slug(each.name): each for each in rows}
        self.modifiers = list(modifiers)
        self.credit = credit
        self.partial = partial
        """Whether a modifier can go on only some of an effect's ranks."""
        self.devices = any(each.kind == "fifths" for each in self.modifiers)
        """Whether several powers can share one discount."""
        self.ready = {slug(each.name): each for each in ready}
        if twice := [name for name, count in Counter(slug(each.name) for each in rows).items() if count > 1]:
            raise Misdeclared(f"{self.effects[twice[0]].name} has its figures in two places.")
        general = {slug(each.name): each for each in self.modifiers if not each.effect}
        self._modifiers_of = {
            kind.name: general
            | {slug(each.name): each for each in self.modifiers if each.effect == kind.name}
            for kind in rows
        }
        if fault := next(self._disagreements(), ""):
            raise Misdeclared(fault)

    @classmethod
    def read(cls, folder: Path, credit: str) -> Self:
        """From the folder's TOML files."""
        files = sorted(each for each in folder.iterdir() if each.suffix == ".toml")
        tables = [toml.decode(each.read_bytes(), type=_Rows) for each in files]
        effects = [row for each in tables for row in each.effect]
        modifiers = [row for each in tables for row in each.modifier]
        ready = [row for each in tables for row in each.ready]
        return cls(effects, modifiers, credit, ready, any(each.partial for each in tables))

    def _disagreements(self) -> Iterator[str]:
        for kind in self.effects.values():
            yield from _unknown(kind, "type", [kind.type], EFFECT_TYPES)
            yield from _unknown(kind, "action", [kind.action], ACTIONS)
            yield from _unknown(kind, "range", [kind.range], RANGES)
            yield from _unknown(kind, "duration", [kind.duration], DURATIONS)
            yield from _unknown(kind, "defense", kind.defenses, (*RESISTED_BY, REFLEX))
            rules = rules_named(kind.home)
            if not rules.own_row:
                yield from _unmatched(kind, effect_homes(), "effects")
            elif rules.own_row.name != rules.name:
                yield f"{rules.name} gives the figures of {rules.own_row.name}."
            for key in rules.needs:
                if not getattr(kind, key):
                    yield f"{kind.name} needs {key}, which its row does not give."
        for ready in self.ready.values():
            yield from _unknown(ready, "effect", (ready.effect, *ready.also), self._modifiers_of)
        names = {each.home for each in self.modifiers}
        for row in self.modifiers:
            yield from _unknown(row, "type", row.types, EFFECT_TYPES)
            yield from _unknown(row, "range", row.ranges + row.suits, RANGES)
            yield from _unknown(row, "duration", row.durations, DURATIONS)
            yield from _unknown(row, "modifier", row.needs + row.excludes, names)
            if row.effect and row.effect not in self._modifiers_of:
                yield f"{row.name} belongs to {row.effect}, which is no effect."
            owner = self.effects.get(slug(row.effect))
            if row.home not in rules_named(owner.home if owner else "").modifiers:
                yield from _unmatched(row, modifier_homes(), "modifiers")

    def homes(self) -> list[Home]:
        """Those of its effects, and then those of its modifiers."""
        played = {each.home for each in self.modifiers if each.played}
        effects = {each.home for each in self.effects.values()}
        return [*among(effect_homes(), effects), *among(modifier_homes(), played)]

    def modifiers_of(self, effect: str) -> dict[str, ModifierKind]:
        return self._modifiers_of[effect]

    def names(self) -> list[str]:
        """Of all that `effect=` can name."""
        return sorted(
            [*(each.name for each in self.effects.values()), *(r.name for r in self.ready.values())]
        )

    def effect_kind(self, name: str) -> EffectKind:
        """A ready power's is that of the effect that it builds."""
        key = slug(name)
        if found := self.effects.get(slug(self.ready[key].effect) if key in self.ready else key):
            return found
        raise unknown("effect", name, self.names())

    def modifier_kind(self, effect: str, name: str) -> ModifierKind:
        """One that belongs to other effects is found too, so that it can be refused, or forced."""
        key, known = slug(name), self.modifiers_of(effect)
        if found := known.get(key) or next((each for each in self.modifiers if slug(each.name) == key), None):
            return found
        if found := next((each for each in known.values() if slug(each.home) == key), None):
            return found
        begun = [each.name for each in known.values() if slug(each.name).startswith(key + "-")]
        if len(begun) > 1:
            raise Unreadable(f'"{name}" could be {listing(begun, "or")}: say which.')
        raise unknown("modifier", name, begun or [each.name for each in known.values()])

    def taken(self, effect: Effect) -> list[tuple[ModifierKind, int]]:
        return [(self.modifier_kind(effect.name, each.name), each.times) for each in effect.modifiers]


def _unknown(
    row: EffectKind | ModifierKind | Ready, what: str, words: Iterable[str], known: Collection[str]
) -> Iterator[str]:
    return (f"{row.name}: {unknown(what, each, known)}" for each in words if each not in known)


def _unmatched(row: EffectKind | ModifierKind, homes: Collection[str], folder: str) -> Iterator[str]:
    if row.played and row.home not in homes:
        yield f"{row.name} is marked as played, and has no home in {folder}/."
    elif row.home in homes and not row.played:
        yield f"{row.name} has a home in {folder}/, and is not marked as played."


CATALOG: Part[Catalog] = Part()
