"""Opening a challenge. A player asks for one, and the GM says what it is against (EB-4)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag, Speaker, Word
from derring.core.chance import Dice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Cost, Keypad, Move, Offer
from derring.core.panels import Card, Term
from derring.core.pending import Pending, begin, opened
from derring.core.state import GM, State
from derring.core.text import fold, possessive, signed, whole
from derring.errors import Reason
from derring.play.characters.character import Name, figure, is_hero, mention, name, sees, subject
from derring.play.characters.lists import item_key
from derring.play.characters.modifiers import on_all_rolls, on_roll
from derring.play.fights.clock import action
from derring.play.fights.targets import likeliest_target
from derring.play.rolls.named import roll_key
from derring.rules.effort_bag.abilities import AbilityName, abilities, ability, is_lost
from derring.rules.effort_bag.challenge import (
    CHALLENGE,
    Aftermath,
    Challenge,
    Side,
    running,
    settle,
)
from derring.rules.effort_bag.game import is_the_game
from derring.rules.effort_bag.skills import Skill, skill, skills

section = Section()

SIDES = section.number(
    "challenge-die", 10, "EB-4", "How many sides has the die that opens a challenge?", 2, 100
)


@section.record
class Proposal(Pending, frozen=True):
    """A challenge as its first side has opened it. Its id is theirs."""

    kind = "challenge-request"
    personal = True
    at_next = "stays"
    cancel_label = "No challenge"
    other: str = ""
    using: str = "0"
    against: str = ""
    offered: str = ""
    reverie: bool = False
    spell: str = ""
    faces: tuple[int, ...] = ()
    """The dice that are already thrown, the challenger's first."""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.other)

    def card(self, s: State, seat: str) -> Card | None:
        title = f"{name(s, self.who)} asks to challenge {mention(s, self.other)}"
        lines = [f"With {self.using}, and a {self.faces[0]} on the die"]
        if self.against:
            lines.append(f"They ask that it be against {self.against}")
        if len(self.faces) > 1:
            lines.append(f"They give a {self.faces[1]} for the other side's die")
        if self.reverie:
            lines.append("A reverie")
        return Card(title, tuple(lines), ("the GM",)) if sees(s, seat, self.who) else None


def _answering(s: State, who: str, using: str) -> str:
    """What a side meets a challenge with, unless the GM says: the same skill, or else its best."""
    known = skills(s, who)
    same = item_key(using)
    return (same if same in known else max(known, key=known.__getitem__, default="0")).replace("-", " ")


def caster_of(s: State, who: str, other: str, spell: str) -> str:
    """Whose spell a challenge is about: the challenger's, unless only the other side has it."""
    having = (each for each in (who, other) if any(fold(a.name) == fold(spell) for a in abilities(s, each)))
    return next(having, who)


class Spell(AbilityName, frozen=True):
    """The GM may name either side's spell, and a player only their own."""

    def read(self, word: Word, speaker: Speaker) -> str:
        other = speaker.so_far.get("other", "") if speaker.seat == GM else ""
        return ability(speaker.state, caster_of(speaker.state, speaker.who, other, word.text), word.text).name


class Opposing(Skill, frozen=True):
    """A skill of whoever the named hero has asked to challenge."""

    def owner(self, speaker: Speaker) -> str:
        return speaker.state.of(Proposal, speaker.so_far.get("target", "")).other


@section.move
class Open(Move):
    """Open a challenge. Each side rolls a d{challenge-die} and adds a skill, or a number for an obstacle."""

    verb, rule = "challenge", "EB-4"
    places = "quick more"
    other: Annotated[str, Name("Whom or what", others=True)]
    using: Annotated[str, Skill("Your skill, or a number", keyed=True)] = "0"
    against: Annotated[str, Skill("Their skill, or a number", keyed=True, of="other")] = ""
    offered: Annotated[str, Skill("A skill that an epiphany would raise", keyed=True)] = ""
    reverie: Annotated[bool, Flag("A magical reverie")] = False
    spell: Annotated[str, Spell("The spell", keyed=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if not running(s) and not opened(s, Proposal, who) and (other := likeliest_target(s, who, seat)):
            more: tuple[str, ...] = ("offered", "reverie") if seat == GM else ("reverie",)
            if abilities(s, who):
                more += ("spell",)
            using = next(iter(skills(s, who)), "0").replace("-", " ")
            place = QUICK if is_hero(s, who) and is_the_game(s) else MORE
            asks = ("other", "using", "against") if seat == GM else ("other", "using")
            yield Offer(cls(other, using, who=who), "Challenge", place, asks, advanced=more)

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.other == self.who:
            yield Reason("EB-4", "A challenge needs two sides.", firm=True)
        if running(s):
            yield Reason("EB-4", "The GM has yet to settle the challenge that is running.")
        if opened(s, Proposal, self.who) and not self.by_gm:
            yield Reason("EB-4", f"The GM has yet to answer {possessive(name(s, self.who))} challenge.")
        if self.offered and not self.by_gm:
            yield Reason("EB-11", "It is for the GM to offer a skill.")
        if self.spell:
            yield from is_lost(s, caster_of(s, self.who, self.other, self.spell), self.spell)

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "free")

    def throws(self, s: State) -> Sequence[Keypad]:
        sides = (name(s, self.who), "The other side") if self.by_gm else (name(s, self.who),)
        return [Keypad(label, Dice(1, SIDES(s))) for label in sides]

    def apply(self, d: Draft) -> None:
        thrown = (self.who, self.other) if self.by_gm or len(d.chance.given) > 1 else (self.who,)
        faces = tuple(d.chance.roll(who, Dice(1, SIDES(d))).total for who in thrown)
        reverie = self.reverie or bool(self.spell)
        asked = Proposal(
            self.who,
            self.other,
            self.using,
            self.against,
            self.offered,
            reverie,
            self.spell,
            faces,
            who=self.who,
        )
        if self.by_gm:
            _start(d, asked)
        else:
            d.say(f"{subject(d, self.who, 'asks')} to challenge {mention(d, begin(d, asked).other)}.")


@section.move
class AllowChallenge(Move):
    """Open the challenge that a player has asked for, and say what the other side meets it with."""

    verb, rule, by = "allow-challenge", "EB-4", "gm"
    places = "card"
    target: Annotated[str, Name("Whose", only_heroes=True)]
    against: Annotated[str, Opposing("The other side's skill, or a number", keyed=True)] = ""
    offered: Annotated[str, Skill("A skill that an epiphany would raise", keyed=True, of="target")] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if asked := opened(s, Proposal, who):
            move = cls(who, asked.against or _answering(s, asked.other, asked.using))
            yield Offer(move, move.caption(s), asked.key, ("against",), at_once=True, advanced=("offered",))

    def caption(self, s: State) -> str:
        asked = s.of(Proposal, self.target)
        against = self.against or asked.against or _answering(s, asked.other, asked.using)
        figure = "" if whole(against) is not None else f" {signed(skill(s, asked.other, against))}"
        return f"Open it against {against}{figure}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if not opened(s, Proposal, self.target):
            yield Reason("EB-4", f"{subject(s, self.target, 'has')} asked for no challenge.", firm=True)
        elif running(s):
            yield Reason("EB-4", "The challenge that is running has yet to be settled.")

    def throws(self, s: State) -> Sequence[Keypad]:
        thrown = len(s.of(Proposal, self.target).faces) > 1
        return [] if thrown else [Keypad("The other side", Dice(1, SIDES(s)))]

    def apply(self, d: Draft) -> None:
        asked = d.of(Proposal, self.target)
        faces = asked.faces
        if len(faces) == 1 or d.chance.given:
            faces = (faces[0], d.chance.roll(asked.other, Dice(1, SIDES(d))).total)
        _start(d, replace(asked, against=self.against or asked.against, offered=self.offered, faces=faces))


def _start(d: Draft, asked: Proposal) -> None:
    d.drop(Proposal, asked.who)
    if earlier := running(d):
        settle(d, earlier, earlier.leader(d))
    d.headline = len(d.said)
    d.say(f"{subject(d, asked.who, 'challenges', mention)} {mention(d, asked.other)}.")
    against = asked.against or _answering(d, asked.other, asked.using)
    sides = (
        _opens(d, asked.who, asked.using, asked.faces[0]),
        _opens(d, asked.other, against, asked.faces[1]),
    )
    begin(d, Challenge(CHALLENGE, sides, asked.offered, asked.reverie, asked.spell, who=asked.who))


def _opens(d: Draft, who: str, using: str, face: int) -> Side:
    number = whole(using)
    bid, called = (skill(d, who, using), using) if number is None else (number, "")
    terms = [Term(called or "bonus", bid), *on_roll(d, who, roll_key(called)), *on_all_rolls(d, who)]
    bid = sum(term.amount for term in terms)
    d.put(Aftermath(who, face + bid))
    parts = f" (d{SIDES(d)} {face}, {', '.join(f'{each.label} {signed(each.amount)}' for each in terms)})"
    d.say(f"{subject(d, who, 'opens', mention)} with {face + bid}{figure(d, who, parts)}.")
    return Side(who, face + bid, bid, called)
