"""A mob's attacks in one tap: the form, the line of results and the card that every game shares (PR-7)."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Annotated, NamedTuple, Self

from msgspec.structs import replace

from derring.core.args import Label, Number, Speaker, Word
from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, MORE, Keypad, Move, Offer
from derring.core.panels import Card, Die
from derring.core.pending import Pending
from derring.core.state import State
from derring.core.text import counted, listing, secret, slug
from derring.errors import Reason, Unreadable
from derring.play.characters.character import Name, character, heroes, mention, sees, subject
from derring.play.conditions.condition import is_down
from derring.play.fights.clock import acting, fight, in_fight, leading
from derring.play.fights.targets import likeliest_target
from derring.play.hooks import CHECK
from derring.play.rolls.roll import Roll
from derring.play.rolls.spotlight import spotlight

section = Section()

MOST_MEMBERS = 100
"""So many roll in one move."""


class Shot(NamedTuple):
    """One member's roll."""

    target: str
    dice: tuple[Die, ...]
    total: int
    hit: bool | None = None
    """None where that is not known from the attacker's dice alone."""

    @classmethod
    def of(cls, target: str, roll: Roll, hit: bool | None = None) -> Self:
        return cls(target, roll.dice, roll.total, hit)

    @property
    def reads(self) -> str:
        return str(self.total).replace("-", "−")

    def told(self, success: str = "hit") -> str:
        faces = " ".join(each.face for each in self.dice)
        return " ".join(filter(None, [faces and f"[{faces}]", self.reads, success if self.hit else ""]))


@section.record
class Volley(Pending, frozen=True):
    """A mob's latest attacks. It never waits: it is kept to be shown, and for its button to repeat."""

    kind = "volley"
    personal = remembered = True
    with_: str = ""
    shots: tuple[Shot, ...] = ()

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(each.target for each in self.shots))

    def title(self, s: State) -> str:
        using = secret(f" with {self.with_}") if self.with_ else ""
        return f"{subject(s, self.who, 'makes')} {counted(len(self.shots), 'attack')}{using}"

    def results(self, s: State) -> Iterator[str]:
        """For each target. Only the GM is told the dice."""
        for target in self.targets:
            shots, whom = [each for each in self.shots if each.target == target], mention(s, target)
            told = [each.told() for each in shots]
            if not character(s, target).name:
                whom = "one who has left"
            if shots[0].hit is None:
                yield f"{secret(listing(told), listing(each.reads for each in shots))} against {whom}"
            else:
                hits, dice = sum(bool(each.hit) for each in shots), ", ".join(told)
                many = f"{hits} of {len(shots)} {'hits' if hits == 1 else 'hit'}"
                outcome = many if shots[1:] else "1 hits" if hits else "1 misses"
                yield f"{outcome} {whom}{secret(f' ({dice})')}"

    def card(self, s: State, seat: str) -> Card | None:
        lines = tuple(self.results(s))
        return Card(self.title(s), lines) if sees(s, seat, self.who) else None


def tell_volley(d: Draft, who: str, with_: str, shots: Sequence[Shot], at: int) -> None:
    """Put its one line at this place in what the move has said, before all that follows from it."""
    if shots:
        volley = d.put(Volley(who, with_, tuple(shots), who=who, open=False))
        d.said.insert(at, f"{volley.title(d)}: {'; '.join(volley.results(d))}.")
        d.headline, d.revealed = at, True
        spotlight(d, volley)


def is_mob(s: State, who: str) -> bool:
    return character(s, who).count > 1


def _likely_targets(s: State, who: str, seat: str) -> tuple[str, ...]:
    """Those of its last volley who still stand, or else every hero who does."""
    order = now.order if (now := fight(s)) else None
    for among in (s.of(Volley, who).targets, [each.id for each in heroes(s)]):
        there = (each for each in among if character(s, each).name and not character(s, each).absent)
        if standing := [each for each in there if not is_down(s, each) and (not order or each in order)]:
            return tuple(standing)
    return tuple(filter(None, [likeliest_target(s, who, seat)]))


class Weapon(Label, frozen=True):
    """Its form lists only what all the members can attack with at once."""

    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        line = MOVES(speaker.state).verbs[AttackAll.verb]
        known = line.weapons(speaker.state, speaker.who) if issubclass(line, AttackAll) else []
        return list(filter(None, known))

    def read(self, word: Word, speaker: Speaker) -> str:
        for each in (known := self.choices(speaker)):
            if slug(each) == slug(word.text):
                return each
        hint = f"Name {listing(known, 'or')}." if known else "Leave it out, or use it by its own line."
        raise Unreadable(f'"{word.text}" is no attack that each member simply rolls to hit. {hint}')


class AttackAll(Move):
    """A game says what a mob can attack with, what that costs, and how the attacks are made."""

    verb, rule, group = "attack-all", "PR-7", "Actions"
    targets: Annotated[tuple[str, ...], Name("Spread over", many=True, others=True)]
    with_: Annotated[str, Weapon("With", after="with")] = ""
    count: Annotated[int | None, Number("How many attack, if not all", 1, MOST_MEMBERS, keyed=True)] = None
    places = "main more"

    @classmethod
    def weapons(cls, s: State, who: str) -> list[str]:
        """What `with` can be, the likeliest first. The empty one is an unarmed attack."""
        raise NotImplementedError

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if not is_mob(s, who) or not (weapons := cls.weapons(s, who)):
            return
        if targets := _likely_targets(s, who, seat):
            last = s.get(Volley, who)
            move = cls(targets, last.with_ if last and last.with_ in weapons else weapons[0], who=who)
            if move.ready(s) > MOST_MEMBERS:
                move = replace(move, count=MOST_MEMBERS)
            asks = ("targets", "with_") if weapons[1:] else ("targets",)
            more = tuple(each for each in cls.__struct_fields__ if each not in AttackAll.__struct_fields__)
            offer = Offer(move, move.caption(s), MORE, asks, at_once=True, advanced=("count", *more))
            yield move.placed(s, offer) if in_fight(s) else replace(offer, at_once=False)

    def placed(self, s: State, offer: Offer) -> Offer:
        """Where its button stands in a fight."""
        large = leading(s, offer) if acting(s) == self.who else offer
        return large if large.place == MAIN else replace(offer, at_once=False)

    def weapon(self, s: State) -> str:
        """What `with` means. It is the likeliest if it is left out and nobody attacks unarmed."""
        weapons = self.weapons(s, self.who)
        return self.with_ or ("" if "" in weapons else next(iter(weapons), ""))

    def ready(self, s: State) -> int:
        """How many members have an attack to make."""
        return character(s, self.who).count

    def spread(self, s: State) -> tuple[str, ...]:
        """Each member's target. They are dealt out in turn, and then go target by target."""
        dealt = islice(cycle(self.targets), min(self.count or self.ready(s), MOST_MEMBERS))
        return tuple(sorted(dealt, key=self.targets.index))

    def caption(self, s: State) -> str:
        aimed = self.spread(s)
        whom = listing(mention(s, each) for each in dict.fromkeys(aimed))
        return f"{counted(len(aimed), 'attack')} on {whom}{f' with {self.with_}' if self.with_ else ''}"

    def misfits(self, s: State) -> Iterator[Reason]:
        """Why the line makes no sense, so that nothing else can be asked of it."""
        if not is_mob(s, self.who):
            yield Reason(self.rule, f"{subject(s, self.who, 'is')} not a mob.", firm=True)
        elif self.weapon(s) not in self.weapons(s, self.who):
            yield Reason(self.rule, f"{subject(s, self.who, 'has')} no attack to roll.", firm=True)
        if self.who in self.targets:
            yield Reason(self.rule, "Nobody attacks themselves.", firm=True)
        if (self.count or 1) > (ready := self.ready(s)):
            yield Reason(self.rule, f"Only {ready} of {mention(s, self.who)} can attack.", firm=True)
        elif (self.count or ready) > MOST_MEMBERS:
            yield Reason(self.rule, f"One move makes at most {MOST_MEMBERS} attacks. Give a count.", True)

    def forbid(self, s: State) -> Iterator[Reason]:
        return self.misfits(s)

    def throws(self, s: State) -> Sequence[Keypad]:
        return member_keypads(s, self.spread(s))

    def stamp(self, s: State) -> str:
        return f"roll {s.of(Roll, self.who).nth}"


def member_keypads(s: State, targets: Sequence[str]) -> list[Keypad]:
    return [Keypad(f"Member {n}, at {mention(s, each)}", CHECK(s).dice) for n, each in enumerate(targets, 1)]
