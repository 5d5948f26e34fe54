"""From the words of a `power` line to an effect, with all that they leave unsaid filled in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from derring.core.args import MOST, Arg, Choice, Number, Pairs, Speaker, Text, Word, Words
from derring.core.state import State
from derring.core.text import fraction
from derring.errors import Unreadable
from derring.play.powers.power import ACTIONS, DURATIONS, RANGES
from derring.superhero.builds import DEFAULT_EFFECT, Effect, Modifier, quickest
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.effects import effect_homes, rules_for
from derring.superhero.homes import LineKey
from derring.superhero.kinds import RESISTED_BY, EffectKind
from derring.superhero.modifiers import modifier_homes
from derring.superhero.modifiers.attack import Attack, defenses_for
from derring.superhero.modifiers.aura import with_aura
from derring.superhero.prices import MOST_DOUBLINGS

MOST_EFFECTS = 50
_COUNTED = re.compile(r"(.*?\S)\s+[(x×]?([+-]?[0-9]{1,12})\)?")


@dataclass(frozen=True)
class EffectName(Arg):
    form = "choice"

    def choices(self, speaker: Speaker) -> list[str]:
        return sorted(each.name for each in CATALOG(speaker.state).effects.values())

    def read(self, word: Word, speaker: Speaker) -> str:
        return CATALOG(speaker.state).effect_kind(word.text).name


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
        found.append(draft(catalog, given.pop("effect", DEFAULT_EFFECT), **given))
    return found


def read_modifiers(catalog: Catalog, effect: str, text: str) -> dict[str, int]:
    """`"Area 2, subtle"` as `{"Area": 2, "Subtle": 1}`. One that is named twice is taken twice."""
    found: dict[str, int] = {}
    for item in filter(None, map(str.strip, re.split("[,;]", text))):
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


def _action(kind: EffectKind, duration: str, taken: dict[str, int]) -> str:
    homes = modifier_homes()
    if given := [homes[each].action for each in taken if each in homes and homes[each].action]:
        return quickest(given)
    if duration == "permanent":
        return "none"
    return "free" if kind.action == "none" else kind.action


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
    duration = duration or kind.duration
    action = action or _action(kind, duration, taken)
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
        tuple(Modifier(*each) for each in taken.items()),
        against,
        conditions,
        tuple(sorted((key, str(value)) for key, value in keyed.items() if value not in ("", None))),
    )
    effect = rules_for(effect).complete(kind, effect)
    if conditions and not kind.conditions:
        raise Unreadable(f"Only an Affliction has conditions, and this is {kind.name}.")
    return effect
