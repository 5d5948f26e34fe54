"""Heroic and magical abilities, and backlash (EB-3, EB-12)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Arg, Choice, Flag, Label, Speaker, Word, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Keypad, Move, Odds, Offer
from derring.core.panels import Figure, Tag
from derring.core.state import GM, Record, State
from derring.core.text import fold, those, unknown
from derring.errors import Reason
from derring.play.characters.character import Name, figure, subject
from derring.play.characters.edits import SheetEdit
from derring.play.citations import also_under
from derring.play.facts import read_yes
from derring.play.fights.clock import action
from derring.play.hooks import PANEL, SHEET
from derring.play.powers.moves import no_longer_has
from derring.rules.effort_bag.pulls import cannot_pull, pull, pull_odds, pull_throws
from derring.rules.effort_bag.skills import Skill

section = Section()


class Ability(Struct, frozen=True):
    name: str
    magical: bool = False
    free: bool = False
    skill: str = ""
    safe: bool = False
    """Its backlash does not lose it."""
    lost: bool = False

    def __str__(self) -> str:
        marks = [
            "magical" if self.magical else "heroic",
            *those(free=self.free),
            self.skill,
            *those(lost=self.lost),
        ]
        return ", ".join(filter(None, marks))


@section.record
class Abilities(Record, frozen=True):
    kind = "abilities"
    personal = True
    items: tuple[Ability, ...] = ()
    activation: str = "none"
    backlash: int = 0

    def as_built(self, s: State) -> "Abilities":
        return Abilities(self.id, tuple(replace(each, lost=False) for each in self.items))


def abilities(s: State, who: str) -> tuple[Ability, ...]:
    return s.of(Abilities, who).items


def ability(s: State, who: str, called: str) -> Ability:
    for each in abilities(s, who):
        if fold(each.name) == fold(called):
            return each
    raise unknown("ability", called, (each.name for each in abilities(s, who)))


def _put(d: Draft, who: str, new: Ability) -> None:
    held = {fold(each.name): each for each in abilities(d, who)}
    d.change(d.of(Abilities, who), items=tuple({**held, fold(new.name): new}.values()))


def is_lost(s: State, who: str, called: str) -> Iterator[Reason]:
    if ability(s, who, called).lost:
        yield Reason("EB-3", f"The ability {called} is lost until the GM restores it.")


def backlash(d: Draft, who: str, spell: str) -> None:
    held = d.of(Abilities, who)
    d.change(held, backlash=held.backlash + 1)
    lost = next((each for each in held.items if each.name == spell and not each.safe), None)
    d.say(f"Backlash! {subject(d, who, f'loses {spell}' if lost else 'suffers for it')}.")
    if lost:
        _put(d, who, replace(lost, lost=True))


class AbilityName(Arg, frozen=True):
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [
            each.name for each in abilities(speaker.state, speaker.who or speaker.so_far.get("target", ""))
        ]

    def read(self, word: Word, speaker: Speaker) -> str:
        return ability(speaker.state, speaker.who or speaker.so_far.get("target", ""), word.text).name

    def usage(self, field: str) -> str:
        return "ABILITY"


@section.move
class GiveAbility(SheetEdit):
    """Give a character an ability. A `free` one takes no pull, and backlash does not lose a `safe` one."""

    verb, rule = "ability", "EB-3"
    heading = "Abilities"
    places = "more"
    ability: Annotated[str, Label("Name")]
    sort: Annotated[str, Choice("Kind", ("heroic", "magical"))]
    free: Annotated[bool, Flag("It takes no pull")] = False
    safe: Annotated[bool, Flag("Backlash does not lose it")] = False
    skill: Annotated[str, Skill("Its skill", keyed=True, of="target")] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        yield Offer(
            cls(who, "", "heroic"),
            "Add an ability",
            asks=("ability", "sort", "free", "skill"),
            advanced=("safe",),
        )

    def as_written(self, s: State, called: str) -> "GiveAbility":
        it = ability(s, self.target, called)
        sort = "magical" if it.magical else "heroic"
        return replace(self, ability=it.name, sort=sort, free=it.free, safe=it.safe, skill=it.skill)

    def apply(self, d: Draft) -> None:
        held = abilities(d, self.target)
        lost = not self.by_gm and any(each.lost and fold(each.name) == fold(self.ability) for each in held)
        new = Ability(self.ability, self.sort == "magical", self.free, self.skill, self.safe, lost)
        _put(d, self.target, new)
        d.say(figure(d, self.target, f"{subject(d, self.target, 'has')} {new.name} ({new})."))


@section.move
class DropAbility(SheetEdit):
    """Take an ability off a character's sheet."""

    verb, rule, late = "drop-ability", "EB-3", True
    heading = "Abilities"
    ability: Annotated[str, AbilityName("Ability")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        return (
            Offer(cls(who, first.name), "Remove an ability", asks=("ability",))
            for first in abilities(s, who)[:1]
        )

    def open_to_players(self, s: State) -> bool:
        return not ability(s, self.target, self.ability).lost

    def apply(self, d: Draft) -> None:
        held = d.of(Abilities, self.target)
        d.change(held, items=tuple(each for each in held.items if each.name != self.ability))
        d.say(no_longer_has(d, self.target, self.ability))


@section.move
class Restore(Move):
    """Give back a lost spell, or say that this form of backlash does not lose it."""

    verb, rule, by = "restore", "EB-3", "gm"
    target: Annotated[str, Name("Who")]
    ability: Annotated[str, AbilityName("Ability")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        return (
            Offer(cls(who, each.name), f"Restore {each.name}", QUICK)
            for each in abilities(s, who)
            if each.lost
        )

    def forbid(self, s: State) -> Iterator[Reason]:
        if not ability(s, self.target, self.ability).lost:
            yield Reason("EB-3", f"The ability {self.ability} is not lost.", firm=True)

    def apply(self, d: Draft) -> None:
        _put(d, self.target, replace(ability(d, self.target, self.ability), lost=False))
        d.say(figure(d, self.target, f"{subject(d, self.target, 'has')} {self.ability} again."))


@section.move
class Activate(Move):
    """Trigger an ability. Unless it is free, that takes a pull, and a red cube stops it."""

    verb, rule = "activate", "EB-3"
    ability: Annotated[str, AbilityName("Ability")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        return (
            Offer(cls(each.name, who=who), each.name, MORE if seat == GM else QUICK)
            for each in abilities(s, who)
        )

    def pulls(self, s: State) -> bool:
        return not ability(s, self.who, self.ability).free

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from is_lost(s, self.who, self.ability)
        if self.pulls(s):
            yield from also_under("EB-3", cannot_pull(s, self.who))

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "free")

    def throws(self, s: State) -> Sequence[Keypad]:
        return pull_throws(s, self.who) if self.pulls(s) else ()

    def odds(self, s: State) -> Odds | None:
        return pull_odds(s, self.who) if self.pulls(s) else None

    def apply(self, d: Draft) -> None:
        held = ability(d, self.who, self.ability)
        works = held.free or pull(d, self.who, f"for {held.name}", held.skill)
        d.change(d.of(Abilities, self.who), activation="triggered" if works else "failed")
        d.say(f"{subject(d, self.who, 'triggers' if works else 'fails to trigger')} {held.name}.")
        if held.magical and not works:
            backlash(d, self.who, held.name)


@section.answers(PANEL)
def _lost(s: State, who: str) -> Iterator[Tag]:
    return (
        Tag(f"{each.name} lost", "bad", "Until the GM restores it.")
        for each in abilities(s, who)
        if each.lost
    )


@section.answers(SHEET)
def _listed(s: State, who: str) -> Iterator[Figure]:
    yield from (Figure(each.name, str(each), "Abilities") for each in abilities(s, who))
    if times := s.of(Abilities, who).backlash:
        yield Figure("Times that backlash has struck", str(times), "Abilities")


def _write_lost(d: Draft, who: str, word: str, text: str) -> None:
    _put(d, who, replace(ability(d, who, word), lost=read_yes(text)))


def _write_backlash(d: Draft, who: str, text: str) -> None:
    d.change(d.of(Abilities, who), backlash=read_number("backlash", text, 0))


section.fact("NAME.ABILITY.lost", _write_lost)(lambda s, who, word: ability(s, who, word).lost)
section.fact("NAME.backlash", _write_backlash)(lambda s, who: s.of(Abilities, who).backlash)
section.fact("NAME.activation")(lambda s, who: s.of(Abilities, who).activation)
