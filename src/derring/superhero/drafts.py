"""From the words of a `power` line to an effect, with all that they leave unsaid filled in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from derring.core.args import MOST, Arg, Choice, Number, Pairs, Speaker, Text, Word, Words
from derring.core.state import State
from derring.core.text import fraction, listing, slug
from derring.errors import Unreadable
from derring.play.powers.power import ACTIONS, DURATIONS, RANGES
from derring.superhero.builds import DEFAULT_EFFECT, Effect, Modifier, quickest
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.effects import effect_homes, rules_for
from derring.superhero.homes import LineKey
from derring.superhero.kinds import RESISTED_BY, EffectKind, ModifierKind
from derring.superhero.modifiers import BY_RANK, modifier_homes
from derring.superhero.modifiers.attack import Attack, defenses_for
from derring.superhero.modifiers.aura import Aura, with_aura
from derring.superhero.prices import MOST_DOUBLINGS

MOST_EFFECTS = 50
_COUNTED = re.compile(r"(.*?\S)\s+[(x×]?([+-]?[0-9]{1,12})\)?")


@dataclass(frozen=True)
class EffectName(Arg):
    form = "choice"

    def choices(self, speaker: Speaker) -> list[str]:
        return CATALOG(speaker.state).names()

    def read(self, word: Word, speaker: Speaker) -> str:
        catalog = CATALOG(speaker.state)
        return (catalog.ready.get(slug(word.text)) or catalog.effect_kind(word.text)).name


@dataclass(frozen=True)
class BaseCost(Arg):
    def read(self, word: Word, speaker: Speaker) -> float:
        found = fraction(word.text)
        if found is None or abs(found) > MOST:
            raise Unreadable(
                f'{self.label} must be a number up to {MOST:,}, such as 2 or 0.5, not "{word.text}".'
            )
        return round(float(found), 6)

    def show(self, value: float | None, state: State) -> str:
        return "" if value is None else f"{value:f}".rstrip("0").rstrip(".")

    def write(self, value: float | None, state: State) -> str:
        return self.show(value, state)

    def usage(self, field: str) -> str:
        return "N"


EFFECT_WORDS: dict[str, Arg] = {
    "effect": EffectName("Effect", keyed=True),
    "rank": Number("Rank", 0, keyed=True),
    "base": BaseCost("Base cost", keyed=True),
    "action": Choice("Action", ACTIONS, keyed=True),
    "range": Choice("Range", RANGES, keyed=True),
    "duration": Choice("Duration", DURATIONS, keyed=True),
    "modifiers": Text("Modifiers, such as Area 2, Subtle", keyed=True),
    "against": Words("What it covers, raises or drains", keyed=True),
    "defense": Choice("Resisted by", RESISTED_BY, keyed=True),
    "conditions": Words("Conditions, by degree", keyed=True),
}
"""The keys of a line that describe one effect."""
_NUMBERED = re.compile(r"(.+)-([2-9]|[1-9][0-9]{1,5})")


@cache
def line_keys() -> dict[str, LineKey]:
    """Those that the homes add."""
    homes = [*effect_homes().values(), *modifier_homes().values()]
    return {each.key: each for home in homes for each in home.line_keys}


def _arg(key: str) -> Arg | None:
    return line_keys()[key].arg if key in line_keys() else EFFECT_WORDS.get(key)


class _LaterWords(dict[str, Arg]):
    """It lists the homes' keys and the second effect's, and knows those of any later one."""

    def __missing__(self, key: str) -> Arg:
        return self[f"{key.rpartition('-')[0]}-2"]


@cache
def _later_words() -> _LaterWords:
    added = {key: each.arg for key, each in line_keys().items()}
    return _LaterWords(added | {f"{key}-2": arg for key, arg in (EFFECT_WORDS | added).items()})


@dataclass(frozen=True)
class LaterEffects(Pairs):
    """The keys that homes add, and the effects after the first, as in `effect-2=Weaken rank-2=4`."""

    noun = "key"

    def keys(self, state: State) -> dict[str, Arg]:
        return _later_words()

    def key_for(self, key: str, state: State, beside: Sequence[str] = ()) -> str | None:
        numbered = _NUMBERED.fullmatch(key)
        return key if key in line_keys() or (numbered and _arg(numbered[1])) else None

    def usage(self, field: str) -> str:
        return " ".join([*(f"{key}=…" for key in line_keys()), "effect-2=EFFECT rank-2=N…"])


def later_effects(catalog: Catalog, words: dict[str, Any]) -> list[Effect]:
    """In the order of their numbers."""
    numbered: dict[int, dict[str, Any]] = {}
    for word, value in words.items():
        if parts := _NUMBERED.fullmatch(word):
            numbered.setdefault(int(parts[2]), {})[parts[1]] = value
    found = []
    for number, given in sorted(numbered.items()):
        if "rank" not in given:
            raise Unreadable(f"Each effect needs a rank, and rank-{number}=N is missing.")
        found += drafts(catalog, given.pop("effect", DEFAULT_EFFECT), **given)
    return found


def _items(text: str) -> list[str]:
    return [each.strip() for each in re.split("[,;]", text) if each.strip()]


def read_modifiers(catalog: Catalog, effect: str, text: str) -> dict[str, int]:
    """`"Area 2, subtle"` as `{"Area": 2, "Subtle": 1}`. One that is named twice is taken twice."""
    found: dict[str, int] = {}
    for item in _items(text):
        counted = _COUNTED.fullmatch(item)
        kind, times = (
            catalog.modifier_kind(effect, counted[1] if counted else item),
            int(counted[2]) if counted else 1,
        )
        found[kind.name] = found.get(kind.name, 0) + times
        most = MOST_DOUBLINGS if kind.kind == "doubling" else MOST
        if times < kind.least or found[kind.name] > most:
            raise Unreadable(f'The number in "{item}" must be from {kind.least} to {most:,}.')
    return found


def _covering(catalog: Catalog, effect: str, text: str) -> list[str]:
    """Those that cover every rank, as they are named with no number."""
    kinds = [catalog.modifier_kind(effect, item) for item in _items(text) if not _COUNTED.fullmatch(item)]
    return [each.name for each in kinds if each.by_rank]


def _parameter(name: str, given: str, kinds: Sequence[ModifierKind]) -> str:
    """What the line gives for it, by its key or by a modifier such as Ranged."""
    named = [each.sets for each in kinds if each.records == name and each.sets]
    if named == ["continuous", "permanent"]:  # As stat blocks spell out the two steps.
        named = named[1:]
    if len(values := list(dict.fromkeys(filter(None, [given, *named])))) > 1:
        raise Unreadable(f"An effect has one {name}, and this one is given {listing(values)}.")
    return values[0] if values else ""


def _action(kind: EffectKind, duration: str, taken: dict[str, int]) -> str:
    homes = modifier_homes()
    if given := [homes[each].action for each in taken if each in homes and homes[each].action]:
        return quickest(given)
    if duration == "permanent":
        return "none"
    return "free" if kind.action == "none" else kind.action


def drafts(catalog: Catalog, name: str, rank: int, **words: Any) -> list[Effect]:
    """As `draft`, where the name may be a ready power's. The line's own words win over that power's."""
    if not (ready := catalog.ready.get(slug(name))):
        return [draft(catalog, name, rank, **words)]
    own = words.get("modifiers", "")
    kinds = [catalog.modifier_kind(ready.effect, each) for each in read_modifiers(catalog, ready.effect, own)]
    changed = {each.records for each in kinds} | {key for key, value in words.items() if value}
    if ready.duration and "duration" in changed:
        changed.add("action")
    keys = ("action", "range", "duration", "defense", "against", "conditions")
    usual = {key: getattr(ready, key) for key in keys if key not in changed}
    first = draft(catalog, ready.effect, rank, **words | usual | {"modifiers": f"{ready.modifiers}, {own}"})
    shared = {key: words[key] for key in ("action", "range", "duration", "modifiers") if key in words}
    return [first, *(draft(catalog, each, rank, **shared) for each in ready.also)]


def draft(
    catalog: Catalog,
    name: str,
    rank: int,
    *,
    base: float | None = None,
    action: str = "",
    range: str = "",
    duration: str = "",
    modifiers: str = "",
    defense: str = "",
    against: tuple[str, ...] = (),
    conditions: tuple[str, ...] = (),
    **keyed: object,
) -> Effect:
    """The effect that was asked for, legal or not. `keyed` is for the keys that homes add."""
    kind = catalog.effect_kind(name)
    taken = read_modifiers(catalog, kind.name, modifiers)
    kinds = [catalog.modifier_kind(kind.name, each) for each in taken]
    covering = _covering(catalog, kind.name, modifiers)
    keyed |= dict.fromkeys(covering, BY_RANK)
    taken = {
        each.name: rank if each.name in covering else taken[each.name] for each in kinds if not each.sets
    }
    range = _parameter("range", range, kinds)
    duration = _parameter("duration", duration, kinds) or kind.duration
    action = _parameter("action", action, kinds) or _action(kind, duration, taken)
    if slug(Aura.name) in catalog.modifiers_of(kind.name):
        taken = with_aura(kind, action, taken)
    usual = defenses_for(kind, Attack.name in taken)
    if not defense and any(each.changes_defense for each in kinds):
        defense = next(each for each in ("will", "fortitude", "dodge") if each not in usual)
    reaches = kind.range == "personal" and any(each.gives_range for each in kinds)
    effect = Effect(
        kind.name,
        rank,
        "attack" if Attack.name in taken else kind.type,
        action,
        range or ("close" if reaches else kind.range),
        duration,
        defense or next(iter(usual), ""),
        base,
        tuple(
            Modifier(each, n, catalog.modifier_kind(kind.name, each).plays_as) for each, n in taken.items()
        ),
        against,
        conditions,
        tuple(sorted((key, str(value)) for key, value in keyed.items() if value not in ("", None))),
        kind.plays_as,
    )
    effect = rules_for(effect).complete(kind, effect)
    if conditions and not kind.conditions:
        raise Unreadable(f"Only an Affliction has conditions, and this is {kind.name}.")
    return effect
