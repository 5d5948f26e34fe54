"""Conditions, and what they leave a character able to do (T-3)."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Label, Speaker, Word
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, because
from derring.core.rules import Rules
from derring.core.state import Record, State, aspect_of
from derring.core.text import nearest, slug
from derring.errors import Reason, Unreadable
from derring.play.characters.character import subject
from derring.play.characters.timer import Timer
from derring.play.hooks import CONDITION_BEGINS, CONDITION_ENDS, CONDITION_LIFTED, CONDITIONS

section = Section()


class ConditionKind(Struct, frozen=True):
    name: str
    help: str = ""
    """What it does. `{setting}` stands for the table's own number."""
    rule: str = "T-3"
    stops: Literal["", "actions", "everything"] = ""
    one_action: bool = False
    counts: bool = False
    """Each further one adds to a count."""
    harm: bool = False
    """It is damage or fatigue, rather than an effect that could be thrown off."""
    implies: tuple[str, ...] = ()
    adjective: str = ""
    """For a name that cannot follow "is"."""
    eases_to: tuple[str, ...] = ()
    """What is left when it has been survived."""
    allows: Callable[[State], tuple[str, ...] | None] | None = None
    """The only kinds of action that it leaves at this table, besides free ones and reactions."""
    spares: tuple[str, ...] = ()
    """The verbs that it allows, whatever action they take."""
    catches_slips: bool = True
    """A word that is nearly its name is taken for a slip, and not for a condition of the table's own."""


class Condition(Struct, frozen=True):
    name: str
    count: int = 1
    rank: int = 0
    descriptors: tuple[str, ...] = ()
    cause: str = "physical"
    save: str = ""
    source: str = ""
    """What gave it, where that matters. One from each source is kept."""
    ends_with: str = ""
    """The character at the end of whose round it goes."""
    failures: int = 0
    secret: bool = False
    """Its rank is the GM's to know."""
    note: str = ""
    """What it is, in the GM's words."""
    timer: Timer | None = None
    """One that ends by itself is kept apart from any other of its name, which outlasts it."""
    origin: str = ""
    """The power that gave it, where each power's are kept apart."""
    degree: int = 0
    """How far that power has gone."""


@section.record
class Conditions(Record, frozen=True):
    kind = "conditions"
    personal = True
    items: tuple[Condition, ...] = ()


@aspect_of(Conditions)
@lru_cache(maxsize=4096)
def _held(held: Conditions | None) -> tuple[str, ...]:
    """Their names. One more bruise leaves these as they were."""
    return tuple(dict.fromkeys(each.name for each in held.items)) if held else ()


class Recovery(Protocol):
    """A game's check for getting over a condition, for other modules to buy."""

    def conditions(self, s: State, who: str) -> list[str]: ...
    def forbid(self, s: State, who: str, condition: str) -> Iterable[Reason]: ...
    def throws(self, s: State) -> Sequence[Keypad]: ...
    def roll_extra(self, d: Draft, who: str, condition: str) -> None: ...


TIMED = "a timed condition"
"""The sign of one that ends by itself."""
SHRUGS_OFF = "shrugs-off"
"""A lasting benefit that keeps the condition that it is about from getting worse."""
section.has(
    CONDITIONS,
    ConditionKind("stunned", "No actions, not even free ones, but may react.", stops="actions"),
    *(
        ConditionKind(each, "No actions and no reactions.", stops="everything")
        for each in ("unconscious", "asleep", "incapacitated", "dying", "dead")
    ),
    ConditionKind("controlled", "The GM says what they do."),
    ConditionKind("fatigued", "The first step of fatigue.", harm=True),
    ConditionKind("exhausted", "The second step of fatigue.", harm=True),
)


def described(s: State, condition: str) -> str:
    """The word that follows "is"."""
    return kind_of(s, condition).adjective or spelled_out(s, condition)


def spelled_out(s: State, condition: str) -> str:
    """A made-up one has its spaces back."""
    return condition if condition in CONDITIONS.named(s) else condition.replace("-", " ")


def kind_of(s: State, condition: str) -> ConditionKind:
    return CONDITIONS.named(s).get(condition) or ConditionKind(condition)


def conditions(s: State, who: str) -> tuple[Condition, ...]:
    found = s.get(Conditions, who)
    return found.items if found else ()


def condition(s: State, who: str, called: str) -> Condition | None:
    """Of several that share the name, the one that an effect gave at the highest rank."""
    found = [each for each in conditions(s, who) if each.name == called]
    return max(found, key=lambda each: (each.cause != "physical", each.rank)) if found else None


class _Effect(Struct, frozen=True):
    """What one character's conditions come to."""

    kinds: dict[str, ConditionKind]
    stops_acting: ConditionKind | None
    stops_reacting: ConditionKind | None


@lru_cache(maxsize=4096)
def _effect(rules: Rules, held: tuple[str, ...]) -> _Effect:
    known = {each.name: each for each in rules.given[CONDITIONS]}
    kinds: dict[str, ConditionKind] = {}
    names = list(held)
    for called in names:
        if called not in kinds:
            kinds[called] = known.get(called) or ConditionKind(called)
            names += kinds[called].implies
    stopping = [each for each in kinds.values() if each.stops]
    wholly = (each for each in stopping if each.stops == "everything")
    return _Effect(kinds, next(iter(stopping), None), next(wholly, None))


def in_effect(s: State, who: str) -> Mapping[str, ConditionKind]:
    """The character's conditions, and all that those imply."""
    return _effect(s.rules, s.aspect(Conditions, who, _held)).kinds


@lru_cache(maxsize=4096)
def _signs(rules: Rules, held: Conditions) -> frozenset[str]:
    """Their names, all that those imply, and their sources."""
    timed = (TIMED for each in held.items if each.timer)
    return frozenset((*_effect(rules, _held(held)).kinds, *timed, *(each.source for each in held.items)))


section.shows(Conditions, lambda s, held: _signs(s.rules, held))


def has(s: State, who: str, *called: str) -> bool:
    return not _effect(s.rules, s.aspect(Conditions, who, _held)).kinds.keys().isdisjoint(called)


@aspect_of(Conditions)
@lru_cache(maxsize=4096)
def _counts(held: Conditions | None) -> tuple[tuple[str, int], ...]:
    items = held.items if held else ()
    return tuple((name, sum(each.count for each in items if each.name == name)) for name in _held(held))


@aspect_of(Conditions)
@lru_cache(maxsize=4096)
def _total(held: Conditions | None) -> int:
    return sum(count for _, count in _counts(held))


def total_count(s: State, who: str) -> int:
    return s.aspect(Conditions, who, _total)


def count_of(s: State, who: str, called: str) -> int:
    return dict(s.aspect(Conditions, who, _counts)).get(called, 0)


def is_down(s: State, who: str) -> bool:
    return _effect(s.rules, s.aspect(Conditions, who, _held)).stops_reacting is not None


def can_act(s: State, who: str) -> bool:
    return _effect(s.rules, s.aspect(Conditions, who, _held)).stops_acting is None


def unable(s: State, who: str, reacting: bool = False) -> Sequence[Reason]:
    effect = _effect(s.rules, s.aspect(Conditions, who, _held))
    if not (kind := effect.stops_reacting if reacting else effect.stops_acting):
        return ()
    cannot = "react" if reacting else "act"
    return because(f"T-3 {kind.rule}", f"{subject(s, who, 'is')} {kind.name} and cannot {cannot}.")


def barred(s: State, who: str, action: str, verb: str = "") -> Iterator[Reason]:
    """Why a character's conditions leave them no standard, move or full action."""
    for kind in in_effect(s, who).values():
        left = kind.allows(s) if kind.allows and verb not in kind.spares else None
        if left is not None and action not in left:
            yield Reason(kind.rule, f"{subject(s, who, 'is')} {kind.name}, and can take no {action} action.")


def _keep(d: Draft, who: str, items: Iterable[Condition]) -> None:
    if kept := tuple(items):
        d.put(Conditions(who, kept))
    else:
        d.drop(Conditions, who)


def inflict(d: Draft, who: str, new: Condition) -> None:
    had, same = conditions(d, who), (new.name, new.source, new.timer, new.origin)
    for at, old in enumerate(had):
        if (old.name, old.source, old.timer, old.origin) == same:
            count = old.count + new.count if kind_of(d, new.name).counts or new.count > 1 else old.count
            merged = replace(new if new.rank or not old.rank else old, count=count, failures=old.failures)
            d.put(Conditions(who, (*had[:at], merged, *had[at + 1 :])))
            return
    d.put(Conditions(who, (*had, new)))
    if all(each.name != new.name for each in had):
        CONDITION_BEGINS(d, who, new.name)


def amend(d: Draft, who: str, old: Condition, new: Condition) -> None:
    _keep(d, who, (new if each == old else each for each in conditions(d, who)))


def lift(d: Draft, who: str, goes: Callable[[Condition], bool]) -> list[str]:
    """Remove conditions, and give the names of those that have now ended."""
    had = conditions(d, who)
    kept = [each for each in had if not goes(each)]
    if len(kept) == len(had):
        return []
    _keep(d, who, kept)
    ended = list(dict.fromkeys(each.name for each in had if all(left.name != each.name for left in kept)))
    for called in ended:
        CONDITION_ENDS(d, who, called)
    for each in had:
        if each not in kept:
            CONDITION_LIFTED(d, who, each)
    return ended


def clear(d: Draft, who: str, called: str, count: int | None = None) -> None:
    """Remove a condition, or only so many counts of it."""
    if count is None or count >= count_of(d, who, called):
        lift(d, who, lambda each: each.name == called)
        return
    while count and (old := condition(d, who, called)):
        if old.count > count:
            amend(d, who, old, replace(old, count=old.count - count, failures=0))
            return
        lift(d, who, old.__eq__)
        count -= old.count


def ease(d: Draft, who: str, called: str) -> tuple[str, ...]:
    """End a condition, leaving what it eases to."""
    clear(d, who, called)
    for left in kind_of(d, called).eases_to:
        inflict(d, who, Condition(left))
    return kind_of(d, called).eases_to


def meant_instead(s: State, called: str) -> str | None:
    """The game's own condition of which this is likely a slip."""
    known = CONDITIONS.named(s)
    guarded = (each.name for each in known.values() if each.catches_slips)
    return None if called in known else nearest(called, guarded, cutoff=0.88)


class ConditionName(Label, frozen=True):
    """Any condition, the game's own or not. A near miss of one of the game's must be quoted."""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return super().choices(speaker) if self.suggest else sorted(CONDITIONS.named(speaker.state))

    def read(self, word: Word, speaker: Speaker) -> str:
        called = slug(super().read(word, speaker))
        in_play = any(each.name == called for held in speaker.state.all(Conditions) for each in held.items)
        if not word.quoted and not in_play and (meant := meant_instead(speaker.state, called)):
            raise Unreadable(
                f'Did you mean "{meant}"? To make "{word.text}" a condition of your own, quote it.'
            )
        return called
