"""From the words of a `power` line to an effect, with all that they leave unsaid filled in."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from derring.core.args import MOST, Arg, Choice, Number, Pairs, Speaker, Text, Word, Words
from derring.core.state import State
from derring.core.text import fraction, slug
from derring.errors import Unreadable
from derring.play.powers.power import ACTIONS, DURATIONS, RANGES
from derring.superhero.builds import DEFAULT_EFFECT, Effect, Modifier, quickest
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.devices import DEVICE
from derring.superhero.effects import effect_homes, rules_for
from derring.superhero.homes import LineKey
from derring.superhero.kinds import RESISTED_BY, EffectKind
from derring.superhero.modifiers import modifier_homes
from derring.superhero.modifiers.attack import Attack, defenses_for
from derring.superhero.modifiers.aura import Aura, with_aura
from derring.superhero.selections import PARTIAL, parameter, read_modifiers, select, stepped

MOST_EFFECTS = 50


class EffectName(Arg, frozen=True):
    form = "choice"

    def choices(self, speaker: Speaker) -> list[str]:
        return CATALOG(speaker.state).names()

    def read(self, word: Word, speaker: Speaker) -> str:
        catalog = CATALOG(speaker.state)
        return (catalog.ready.get(slug(word.text)) or catalog.effect_kind(word.text)).name


class BaseCost(Arg, frozen=True):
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
    """Those that the homes add, `partial=` and `device=`."""
    homes = [*effect_homes().values(), *modifier_homes().values()]
    return {each.key: each for each in (*(key for home in homes for key in home.line_keys), PARTIAL, DEVICE)}


def arg_for(key: str) -> Arg | None:
    return line_keys()[key].arg if key in line_keys() else EFFECT_WORDS.get(key)


class _LaterWords(dict[str, Arg]):
    """It lists the homes' keys and the second effect's, and knows those of any later one."""

    def __missing__(self, key: str) -> Arg:
        return self[f"{key.rpartition('-')[0]}-2"]


@cache
def _later_words() -> _LaterWords:
    added = {key: each.arg for key, each in line_keys().items()}
    return _LaterWords(added | {f"{key}-2": arg for key, arg in (EFFECT_WORDS | added).items()})


class LaterEffects(Pairs, frozen=True):
    """The keys that homes add, and the effects after the first, as in `effect-2=Weaken rank-2=4`."""

    noun = "key"

    def keys(self, state: State) -> dict[str, Arg]:
        return _later_words()

    def key_for(self, key: str, state: State, beside: Sequence[str] = ()) -> str | None:
        numbered = _NUMBERED.fullmatch(key)
        return key if key in line_keys() or (numbered and arg_for(numbered[1])) else None

    def listed(self, state: State) -> list[str]:
        """A game without `partial=` or `device=` still reads it, so that it can say why it is refused."""
        has = {PARTIAL.key: CATALOG(state).partial, DEVICE.key: CATALOG(state).devices}
        return [key for key in _later_words() if has.get(key.removesuffix("-2"), True)]

    def usage_at(self, state: State) -> str:
        own = (f"{key}=…" for key in self.listed(state) if key in line_keys())
        return " ".join([*own, "effect-2=EFFECT rank-2=N…"])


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
    taken = read_modifiers(catalog, ready.effect, own)
    kinds = [catalog.modifier_kind(ready.effect, each) for each in taken]
    changed = {each.records for each in kinds} | {key for key, value in words.items() if value}
    if ready.duration and "duration" in changed:
        changed.add("action")
    keys = ("action", "range", "duration", "defense", "against", "conditions")
    usual = {key: getattr(ready, key) for key in keys if key not in changed}
    for key in ("action", "range", "duration"):
        if not parameter(key, words.get(key, ""), kinds) and getattr(ready, key):
            usual[key] = stepped(key, getattr(ready, key), kinds, taken) or usual.get(key, "")
    usual["modifiers"] = f"{ready.modifiers}, {own}"
    first = draft(catalog, ready.effect, rank, **words | usual)
    # What changes the cost a rank goes on each of its effects, and the rest is paid for once.
    shared: dict[str, Any] = {key: words[key] for key in ("action", "range", "duration") if key in words}
    shared["modifiers"] = ", ".join(
        f"{each.name} {taken[each.name]}"
        for each in kinds
        if each.kind in ("rank", "free") and not each.effect
    )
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
    partial: str = "",
    **keyed: object,
) -> Effect:
    """The effect that was asked for, legal or not. `keyed` is for the keys that homes add."""
    kind = catalog.effect_kind(name)
    kinds, chosen, marks = select(catalog, kind.name, rank, modifiers, partial)
    taken = {each.name: each.times for each in chosen}

    def settled(key: str, given: str, usual: str) -> str:
        return parameter(key, given, kinds) or stepped(key, usual, kinds, taken) or usual

    reaches = kind.range == "personal" and any(each.gives_range for each in kinds)
    range = settled("range", range, "close" if reaches else kind.range)
    duration = settled("duration", duration, kind.duration)
    action = settled("action", action, _action(kind, duration, taken))
    # Where an Aura costs nothing, it is only one trigger among many.
    if (aura := catalog.modifiers_of(kind.name).get(slug(Aura.name))) and (aura.cost or Aura.name in taken):
        chosen += [Modifier(each) for each in with_aura(kind, action, taken) if each not in taken]
    usual = defenses_for(kind, Attack.name in taken)
    if not defense and any(each.changes_defense for each in kinds):
        defense = next((each for each in ("will", "fortitude", "dodge") if each not in usual), "dodge")
    given = {key: str(value) for key, value in keyed.items() if value not in ("", None)}
    if DEVICE.key in given and not catalog.devices:
        raise Unreadable("This game prices each power alone. Build a device as one power of several effects.")
    effect = Effect(
        kind.name,
        rank,
        "attack" if Attack.name in taken else kind.type,
        action,
        range,
        duration,
        defense or next(iter(usual), ""),
        base,
        tuple(chosen),
        against,
        conditions,
        tuple(sorted((marks | given).items())),
        kind.plays_as,
    )
    effect = rules_for(effect).complete(kind, effect)
    if conditions and not kind.conditions:
        raise Unreadable(f"Only an Affliction has conditions, and this is {kind.name}.")
    return effect
