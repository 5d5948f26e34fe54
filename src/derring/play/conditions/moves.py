"""The GM's lines for conditions, and their facts and tags."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Choice, Flag, Label, Number, Words, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import QUICK, Move, Offer
from derring.core.panels import Tag
from derring.core.settings import with_numbers
from derring.core.state import State
from derring.core.text import secret, slug
from derring.errors import Reason, Unreadable
from derring.play.characters.character import Name, is_hero, subject
from derring.play.characters.timer import Rounds, Timer, Until, forbid_timer, timer_for
from derring.play.conditions import fatigue
from derring.play.conditions.condition import (
    Condition,
    ConditionName,
    amend,
    clear,
    condition,
    conditions,
    count_of,
    described,
    has,
    inflict,
    kind_of,
    meant_instead,
    spelled_out,
)
from derring.play.facts import read_yes
from derring.play.hooks import PANEL
from derring.play.powers.power import near_power

section = Section()

CAUSES = ("affliction", "poison", "disease", "fire", "physical")


def afflict(d: Draft, who: str, new: Condition) -> None:
    """Give a condition, keeping the steps of fatigue in their order."""
    if new.name in ("fatigued", "exhausted"):
        fatigue.suffer(d, who, new)
    else:
        inflict(d, who, new)


@section.move
class Inflict(Move):
    """Give a condition, the game's or a made-up one. With no time, it lasts until something removes it."""

    verb, rule, by, group = "inflict", "T-3", "gm", "Conditions"
    places = "quick"
    target: Annotated[str, Name("Who")]
    condition: Annotated[str, ConditionName("Condition")]
    count: Annotated[int, Number("How many", 1, keyed=True)] = 1
    rank: Annotated[int, Number("Rank of the effect", 0, keyed=True)] = 0
    descriptors: Annotated[tuple[str, ...], Words("Descriptors", keyed=True)] = ()
    cause: Annotated[str, Choice("Cause", CAUSES, keyed=True)] = ""
    save: Annotated[str, Label("Roll that shakes it off", keyed=True)] = ""
    secret: Annotated[bool, Flag("Keep its rank secret")] = False
    until: Until = ""
    rounds: Rounds = None

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        more = ("count", "rank", "descriptors", "cause", "save", "secret")
        yield Offer(cls(who, ""), "Condition", QUICK, ("condition", "until", "rounds"), advanced=more)

    def forbid(self, s: State) -> Iterator[Reason]:
        return forbid_timer(self.until, self.rounds)

    def apply(self, d: Draft) -> None:
        cause = self.cause or ("affliction" if self.rank else "physical")
        new = Condition(
            self.condition,
            self.count,
            self.rank,
            self.descriptors,
            cause,
            slug(self.save),
            secret=self.secret,
            timer=timer_for(self.until, self.rounds),
        )
        d.say(f"{subject(d, self.target, 'is')} {_told(d, self.target, new, described(d, new.name))}.")
        afflict(d, self.target, new)


@section.move
class Clear(Move):
    """Remove a condition, or some counts of it."""

    verb, rule, by, group = "clear", "T-3", "gm", "Conditions"
    places = "more"
    target: Annotated[str, Name("Who")]
    condition: Annotated[str, ConditionName("Condition")]
    count: Annotated[int | None, Number("How many", 1, keyed=True)] = None

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for called in dict.fromkeys(each.name for each in conditions(s, who)):
            asks = ("count",) if count_of(s, who, called) > 1 else ()
            yield Offer(cls(who, called), f"Clear {spelled_out(s, called)}", asks=asks, at_once=True)

    def apply(self, d: Draft) -> None:
        had = count_of(d, self.target, self.condition)
        left = max(had - (self.count or had), 0)
        called = described(d, self.condition)
        now = f"is now {called} ×{left}" if left else f"is {'no longer' if had else 'not'} {called}"
        d.say(f"{subject(d, self.target, now)}.")
        clear(d, self.target, self.condition, self.count)


def _told(s: State, who: str, each: Condition, called: str) -> str:
    rank = f" (rank {each.rank})" if each.rank else ""
    return (
        called
        + (f": {each.note}" if each.note else "")
        + (f" ×{each.count}" if each.count > 1 else "")
        + (secret(rank) if each.secret or not is_hero(s, who) else rank)
        + (f" {each.timer}" if each.timer else "")
    )


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    shown: dict[tuple[str, str, Timer | None], Condition] = {}
    for each in conditions(s, who):
        if each.rank >= shown.get(key := (each.name, each.note, each.timer), each).rank:
            shown[key] = each
    for each in shown.values():
        yield Tag(
            _told(s, who, each, spelled_out(s, each.name)),
            "bad",
            with_numbers(kind_of(s, each.name).help, s),
            public=True,
        )


def _called(s: State, who: str, word: str) -> str:
    """Any word may be a condition that the character lacks, unless it looks like a slip."""
    called = slug(word)
    if not has(s, who, called) and (meant := meant_instead(s, called) or near_power(s, who, word)):
        raise Unreadable(f'Unknown condition or power "{word}". Did you mean "{meant}"?')
    return called


def _write_is(d: Draft, who: str, word: str, text: str) -> None:
    if not read_yes(text):
        clear(d, who, slug(word))
    elif not has(d, who, slug(word)):
        afflict(d, who, Condition(slug(word)))


def _write_count(d: Draft, who: str, word: str, text: str) -> None:
    called = slug(word)
    more = read_number("A count", text, 0) - count_of(d, who, called)
    if more < 0:
        clear(d, who, called, -more)
    elif old := condition(d, who, called):
        amend(d, who, old, replace(old, count=old.count + more))
    elif more:
        afflict(d, who, Condition(called, more))


def _write_rank(d: Draft, who: str, word: str, text: str) -> None:
    if not (old := condition(d, who, slug(word))):
        raise Unreadable(f'"{word}" is neither a power nor a condition of that character.')
    amend(d, who, old, replace(old, rank=read_number("A rank", text, 0)))


@section.fact("NAME.is.CONDITION", _write_is)
def _is(s: State, who: str, word: str) -> bool:
    return has(s, who, _called(s, who, word))


@section.fact("NAME.CONDITION.count", _write_count)
def _count(s: State, who: str, word: str) -> int:
    return count_of(s, who, _called(s, who, word))


@section.fact("NAME.CONDITION.rank", _write_rank, last=True)
def _rank(s: State, who: str, word: str) -> int:
    found = condition(s, who, _called(s, who, word))
    return found.rank if found else 0
