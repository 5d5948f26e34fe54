"""From the words of a `power` line to an effect, with all that they leave unsaid filled in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from derring.core.args import MOST, Arg, Choice, Number, Pairs, Speaker, Text, Word, Words
from derring.core.state import State
from derring.core.text import fraction, slug, unknown
from derring.errors import Unreadable
from derring.play.powers.power import ACTIONS, DURATIONS, RANGES
from derring.rules.powers.catalog import DEFAULT_EFFECT, EffectKind, effect_kind, effects, modifier_kind
from derring.rules.powers.characters.sheet import ABILITIES, ATTACKS, DEFENSES
from derring.rules.powers.legality import DEGREES, defenses_for
from derring.rules.powers.pricing import MOST_DOUBLINGS
from derring.superhero.builds import Effect, Modifier

RESISTED_BY = ("toughness", "fortitude", "will", "dodge")
MOST_EFFECTS = 50
_COUNTED = re.compile(r"(.*?\S)\s+[(x×]?([+-]?[0-9]{1,12})\)?")
_TRAIT_PRICES = dict.fromkeys(ABILITIES, 2.0) | dict.fromkeys([*DEFENSES, *ATTACKS], 1.0)
_TRAIT_PRICES |= {"close-combat": 0.5, "ranged-combat": 0.5}


@dataclass(frozen=True)
class EffectName(Arg):
    form = "choice"

    def choices(self, speaker: Speaker) -> list[str]:
        return sorted(each.name for each in effects().values())

    def read(self, word: Word, speaker: Speaker) -> str:
        return effect_kind(word.text).name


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
_NUMBERED = re.compile(rf"({'|'.join(EFFECT_WORDS)})-([2-9]|[1-9][0-9]{{1,5}})")


class _LaterWords(dict[str, Arg]):
    """It lists the second effect's keys, and knows those of any later one."""

    def __missing__(self, key: str) -> Arg:
        return EFFECT_WORDS[key.rpartition("-")[0]]


_LATER_WORDS = _LaterWords({f"{key}-2": arg for key, arg in EFFECT_WORDS.items()})


@dataclass(frozen=True)
class LaterEffects(Pairs):
    """The effects after the first, as in `effect-2=Weaken rank-2=4`."""

    noun = "key"

    def keys(self, state: State) -> dict[str, Arg]:
        return _LATER_WORDS

    def key_for(self, key: str, state: State, beside: Sequence[str] = ()) -> str | None:
        return key if _NUMBERED.fullmatch(key) else None

    def usage(self, field: str) -> str:
        return "effect-2=EFFECT rank-2=N…"


def later_effects(words: dict[str, Any]) -> list[Effect]:
    """In the order of their numbers."""
    numbered: dict[int, dict[str, Any]] = {}
    for word, value in words.items():
        key, _, digits = word.rpartition("-")
        numbered.setdefault(int(digits), {})[key] = value
    found = []
    for number, given in sorted(numbered.items()):
        if "rank" not in given:
            raise Unreadable(f"Each effect needs a rank, and rank-{number}=N is missing.")
        found.append(draft(given.pop("effect", DEFAULT_EFFECT), **given))
    return found


def read_modifiers(effect: str, text: str) -> dict[str, int]:
    """`"Area 2, subtle"` as `{"Area": 2, "Subtle": 1}`. One that is named twice is taken twice."""
    found: dict[str, int] = {}
    for item in filter(None, map(str.strip, re.split("[,;]", text))):
        counted = _COUNTED.fullmatch(item)
        kind, times = (
            modifier_kind(effect, counted[1] if counted else item),
            int(counted[2]) if counted else 1,
        )
        found[kind.name] = found.get(kind.name, 0) + times
        most = MOST_DOUBLINGS if kind.kind == "doubling" else MOST
        if times < kind.least or found[kind.name] > most:
            raise Unreadable(f'The number in "{item}" must be from {kind.least} to {most:,}.')
    return found


def _action(kind: EffectKind, duration: str, taken: dict[str, int]) -> str:
    if "Aura" in taken:
        return "reaction"
    if "Attack" in taken:
        return "standard"
    if duration == "permanent":
        return "none"
    return "free" if kind.action == "none" else kind.action


def _conditions(kind: EffectKind, given: tuple[str, ...], taken: dict[str, int]) -> tuple[str, ...]:
    if kind.name != "Affliction":
        if given:
            raise Unreadable(f"Only an Affliction has conditions, and this is {kind.name}.")
        return ()
    known = [each for degree in DEGREES for each in degree]
    for each in given:
        if each not in known:
            raise unknown("condition", each, known)
    if len(given) > len(DEGREES):
        raise Unreadable("An Affliction has one condition for each of its three degrees.")
    degrees = max(len(DEGREES) - taken.get("Limited Degree", 0), 1)
    return given + tuple(degree[0] for degree in DEGREES[len(given) : degrees])


def draft(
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
) -> Effect:
    """The effect that was asked for, legal or not."""
    kind = effect_kind(name)
    taken = read_modifiers(kind.name, modifiers)
    kinds = [modifier_kind(kind.name, each) for each in taken]
    duration = duration or kind.duration
    action = action or _action(kind, duration, taken)
    if action == "reaction" and not (kind.own_reaction or kind.free_parameters):
        taken.setdefault("Aura", 1)
    elif "Aura" in taken and action != "reaction":
        raise Unreadable(f"An Aura is a reaction, so it cannot have action={action}.")
    usual = defenses_for(kind, "Attack" in taken)
    if not defense and any(each.changes_defense for each in kinds):
        defense = next(each for each in ("will", "fortitude", "dodge") if each not in usual)
    if base is None and kind.name == "Enhanced Trait" and against:
        base = _TRAIT_PRICES.get(slug(against[0]))
    if kind.name == "Enhanced Trait" and len(against) > 1:
        raise Unreadable("An Enhanced Trait raises one trait. Add an effect for each of the others.")
    reaches = kind.range == "personal" and any(each.gives_range for each in kinds)
    return Effect(
        kind.name,
        rank,
        "attack" if "Attack" in taken else kind.type,
        action,
        range or ("close" if reaches else kind.range),
        duration,
        defense or next(iter(usual), ""),
        base,
        tuple(Modifier(*each) for each in taken.items()),
        against,
        _conditions(kind, conditions, taken),
    )
