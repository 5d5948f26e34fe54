"""Skills, and the epiphanies that raise them for good (EB-11)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from derring.core.args import Label, Speaker, Word, read_number
from derring.core.draft import Draft
from derring.core.limits import LONGEST_LIST, list_is_full
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.panels import Card, Figure
from derring.core.pending import Pending, begin, end, oldest
from derring.core.state import GM, State
from derring.core.text import nearest, possessive
from derring.errors import Reason, Unreadable
from derring.play.characters.character import Name, figure, heroes, is_hero, listed, name, subject
from derring.play.characters.lists import item_key
from derring.play.characters.traits import Trait, set_trait
from derring.play.hooks import ANY_SKILL, OTHER_SKILL, PANEL, ROLLS, TRAITS
from derring.play.rolls.named import NamedRoll, roll_key
from derring.rules.effort_bag.game import is_the_game

section = Section()

RISE = section.number("epiphany-ranks", 1, "EB-11", "By how much does a blue cube raise a skill?")
SKILLS_IN_SIGHT = 6
section.has(TRAITS, Trait("skills", "Skills", "", ranked=True))


def skills(s: State, who: str) -> dict[str, int]:
    return listed(s, who, "skills").by_key()


def skill(s: State, who: str, called: str) -> int:
    return skills(s, who).get(item_key(called), 0)


def set_skill(d: Draft, who: str, called: str, rank: int) -> None:
    known = skills(d, who)
    now = {**known, item_key(called): rank}
    if len(now) > max(len(known), LONGEST_LIST):
        raise list_is_full()
    set_trait(d, who, "skills", ", ".join(f"{each.replace('-', ' ')} {n}" for each, n in now.items()))


class Skill(Label, frozen=True):
    """Any skill, known or not, of whoever moves or is named by the field `of`. A near miss must be quoted."""

    of: str = ""

    def owner(self, speaker: Speaker) -> str:
        return str(speaker.so_far.get(self.of, "")) if self.of else speaker.who

    def choices(self, speaker: Speaker) -> Sequence[str]:
        who = self.owner(speaker)
        if speaker.seat != GM and not is_hero(speaker.state, who):
            return ()
        return [each.replace("-", " ") for each in skills(speaker.state, who)]

    def read(self, word: Word, speaker: Speaker) -> str:
        called, known = super().read(word, speaker), self.choices(speaker)
        if "," in called or ";" in called:
            raise Unreadable(f'Name one skill, not "{called}".')
        if (
            not word.quoted
            and item_key(called) not in map(item_key, known)
            and (meant := nearest(called, known, 0.8))
        ):
            raise Unreadable(f'Did you mean "{meant}"? To make "{called}" a new skill, quote it.')
        return called


@section.record
class Epiphany(Pending, frozen=True):
    """A blue cube with no skill in use. It waits, through anything, for the GM to name one."""

    kind = "epiphany"
    at_next = "stays"
    owed = True

    def card(self, s: State, seat: str) -> Card:
        return Card(f"{subject(s, self.who, 'has')} an epiphany", ("Which skill rises?",), ("the GM",))


def enlighten(d: Draft, who: str, called: str) -> None:
    if not called:
        begin(d, Epiphany("", who=who))
        return
    set_skill(d, who, called, rank := skill(d, who, called) + RISE(d))
    d.say(f"{possessive(name(d, who))} skill in {called} rises{figure(d, who, f' to {rank}')}, for good.")


@section.move
class NameSkill(Move):
    """Name the skill that an epiphany raises."""

    verb, rule, by = "epiphany", "EB-11", "gm"
    target: Annotated[str, Name("Whose", only_heroes=True)]
    skill: Annotated[str, Skill("Skill", of="target")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        return (
            Offer(cls(who, ""), "Name the skill", each.key, ("skill",))
            for each in s.all(Epiphany)
            if each.who == who
        )

    def forbid(self, s: State) -> Iterator[Reason]:
        if not oldest(s, Epiphany, self.target):
            yield Reason("EB-11", f"{subject(s, self.target, 'has')} no epiphany waiting.")

    def apply(self, d: Draft) -> None:
        if epiphany := oldest(d, Epiphany, self.target):
            end(d, epiphany)
        enlighten(d, self.target, self.skill)


def _roll(who: str, label: str) -> NamedRoll:
    return NamedRoll(roll_key(label), label, "skill", partial(skill, who=who, called=label), "Skills")


@section.answers(ROLLS)
def _rolls(s: State, who: str) -> Iterator[NamedRoll]:
    return (_roll(who, each.name[:1].upper() + each.name[1:]) for each in listed(s, who, "skills").items)


@section.answers(OTHER_SKILL)
def _lacking(s: State, who: str, called: str) -> Iterator[NamedRoll]:
    """The game has no list, so a skill is one that some hero has."""
    for hero in heroes(s) if is_the_game(s) else ():
        for each in _rolls(s, hero.id):
            if each.key == roll_key(called):
                yield _roll(who, each.label)


@section.answers(ANY_SKILL)
def _any(s: State, who: str, called: str) -> Iterator[NamedRoll]:
    if is_the_game(s):
        yield _roll(who, called[:1].upper() + called[1:])


@section.answers(PANEL)
def _in_sight(s: State, who: str) -> Iterator[Figure]:
    if is_the_game(s):
        for called, rank in list(skills(s, who).items())[:SKILLS_IN_SIGHT]:
            yield Figure(called.replace("-", " ").capitalize(), str(rank), "Skills", key=True)


section.fact(
    "NAME.skill.SKILL", lambda d, who, word, text: set_skill(d, who, word, read_number("A skill", text))
)(skill)
