"""A character's own line for a roll, bare or by name (T-2, SH-1, SH-5)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Choice, Flag, Number, Text, Word
from derring.core.chance import Dice, Throw, every_throw
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Keypad, Move, Odds, Offer
from derring.core.panels import Term
from derring.core.pending import end, opened
from derring.core.state import GM, State
from derring.errors import Reason
from derring.play.characters.character import character, name
from derring.play.characters.lastings import Lasting, Lastings, give, lastings_in_force, take
from derring.play.characters.modifiers import on_all_rolls
from derring.play.fights.clock import acting
from derring.play.hooks import CHECK, UNOFFERED
from derring.play.rolls.calls import SORTS, Called, usual_label
from derring.play.rolls.expressions import keypads, looks_like_dice, throw_dice
from derring.play.rolls.falls import ROUTINE, Fall, dice_floor, make_roll, throw_check
from derring.play.rolls.named import NamedRoll, RollName, adds, figures, named_rolls, roll_called, roll_key
from derring.play.rolls.naturals import Parts, parts_of
from derring.play.rolls.own import OwnRolls
from derring.play.rolls.pledges import taking_dice
from derring.play.rolls.roll import NO_DIE, OWN_DICE, Roll, changed, result, shown_dice
from derring.play.rolls.roll_moves import Rolling
from derring.play.rolls.throws import DAMAGE_DUE, ThrowDice, keep_throw

section = Section()

TWO_D20 = Dice(2, 20, each=True)
ATTACKS_IN_SIGHT = 3


class Aim(Struct, frozen=True):
    """What a roll is for, once the call that it answers has been counted."""

    sort: str
    label: str
    named: NamedRoll | None
    vs: int | None
    secret: bool
    call: Called | None
    key: str = ""
    dice: str = ""
    marks: tuple[str, ...] = ()
    """These three are the named roll's."""


class FreeRoll(Rolling):
    """A roll that belongs to no other move, and may answer the GM's call."""

    group, kinds, any_kind = "Rolls", SORTS, True

    def aim(self, s: State, sort: str, roll: str, vs: int | None, secret: bool, label: str) -> Aim:
        # A roll of one's own may be called Attack.
        word = roll or (sort if sort and s.get(OwnRolls, self.who) else "")
        named = roll_called(s, self.who, word, sort if roll else "") if word else None
        call = opened(s, Called, self.who)
        if not named and not call:
            return Aim(sort or "ability", label or (sort and usual_label(sort)), None, vs, secret, None)
        if call and call.roll:
            asked = roll_called(s, self.who, call.roll)
            if named is None and sort in ("", call.sort):
                named = asked
            elif not (named and asked and named.key == asked.key):
                call = None
        sort = named.sort if named else sort or (call.sort if call else "ability")
        if call and call.vs is not None and (vs is None or not self.by_gm):
            vs, secret = call.vs, call.secret
        what, why = named.label if named else call.roll if call else "", label or (call.label if call else "")
        label = f"{what} ({why})" if what and why else what or why or usual_label(sort)
        own = (named.key, named.dice, named.marks) if named else ()
        return Aim(sort, label, named, vs, secret, call, *own)

    def begin(self, d: Draft, aim: Aim) -> None:
        if aim.call:
            end(d, aim.call)
        if d.get(Lastings, self.who):
            take(d, self.who, lambda each: each.name == DAMAGE_DUE)
        if aim.named and aim.named.damage:
            give(d, self.who, Lasting(DAMAGE_DUE, f"{aim.named.label} damage", until="turn-end"))


@section.move
class MakeRoll(FreeRoll):
    """Roll the game's dice, bare or by the name of a figure on the sheet. It costs no action, and stays
    open until play moves on."""

    verb, rule = "roll", "T-2"
    sort: Annotated[str, Choice("Kind", SORTS)] = ""
    roll: Annotated[str, RollName("Figure")] = ""
    modifier: Annotated[int, Number("Modifier", signed=True)] = 0
    advantage: Annotated[bool, Flag("Advantage")] = False
    disadvantage: Annotated[bool, Flag("Disadvantage")] = False
    vs: Annotated[int | None, Number("Difficulty", after="vs")] = None
    secret: Annotated[bool, Flag("Secret difficulty")] = False
    label: Annotated[str, Text("What for", after="for")] = ""

    @classmethod
    def read_as(cls, s: State, who: str, words: Sequence[Word]) -> type[Move]:
        if not words or words[0].key or not looks_like_dice(words[0].text):
            return cls
        # A roll may be called D6 pool.
        known = named_rolls(s, who).values()
        return cls if any(roll_key(each.label) == roll_key(words[0].text) for each in known) else ThrowDice

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        call, ways = opened(s, Called, who), ("advantage", "disadvantage") if CHECK(s).is_d20 else ()
        edge = [each for each in ways if each not in UNOFFERED.all(s)]
        if call and call.roll and (named := roll_called(s, who, call.roll)):
            move, asks = cls(roll=named.label, who=who), ("modifier", *edge)
            yield Offer(move, f"Roll for {name(s, who)} {adds(s, who, named)}", call.key, asks, at_once=True)
            yield Offer(replace(move), move.caption(s), MAIN, asks, at_once=True)
        elif call:
            note = f"{call.roll} is not on this sheet, so give its modifier." if call.roll else ""
            yield Offer(
                cls(call.sort, who=who), f"Roll for {name(s, who)}", call.key, ("modifier", *edge), note=note
            )
        set_by_gm = call is not None and call.vs is not None and seat != GM
        aims = ("vs", "secret") if seat == GM else () if set_by_gm else ("vs",)
        asks = ("sort", "modifier", *edge, *aims)
        if call and call.roll:
            yield Offer(cls(who=who), "Another roll", MORE, asks, advanced=("roll", "label"))
        else:
            if not call and s.get(OwnRolls, who) and who == acting(s) and character(s, who).count == 1:
                yield from cls._attacks(s, who, asks[1:])
            # The GM rolls for many characters and against a difficulty, so starts from the form.
            move = cls(call.sort if call else "ability", who=who)
            yield Offer(move, "Roll", MAIN, asks, at_once=seat != GM, advanced=("roll", "label"))
        yield from _damage_offers(s, who)

    @classmethod
    def _attacks(cls, s: State, who: str, asks: tuple[str, ...]) -> Iterator[Offer]:
        """In their turn, their own attack rolls. The first is large, except while an attack is open."""
        own = [each for each in s.of(OwnRolls, who).items if each.sort == "attack" and each.damage]
        rolled = (roll := opened(s, Roll, who)) and roll.sort == "attack"
        for at, each in enumerate(own[:ATTACKS_IN_SIGHT]):
            move = cls(roll=each.name, who=who)
            place = QUICK if at or rolled else MAIN
            yield Offer(move, move.caption(s), place, asks, at_once=True)

    def aimed(self, s: State) -> Aim:
        return self.aim(s, self.sort, self.roll, self.vs, self.secret, self.label)

    def kind_of_roll(self, s: State) -> str:
        return self.aimed(s).sort

    def caption(self, s: State) -> str:
        named = self.aimed(s).named
        return f"Roll {named.label} {adds(s, self.who, named)}" if named else ""

    def parts(self, s: State, aim: Aim) -> Parts | None:
        """With the advantage that the line gives and the roll has. None for a roll on other dice."""
        if not (own := parts_of(aim.dice, CHECK(s))):
            return None
        if not (self.advantage or self.disadvantage):
            return own
        higher, lower = self.advantage or own.advantage, self.disadvantage or own.disadvantage
        return replace(own, advantage=higher and not lower, disadvantage=lower and not higher)

    def forbid(self, s: State) -> Iterator[Reason]:
        if (self.roll or self.sort or s.get(Called, self.who)) and (named := self.aimed(s).named):
            yield from named.against
        if (self.advantage or self.disadvantage) and not (CHECK(s).is_d20 and self.parts(s, self.aimed(s))):
            yield Reason("SH-5", "Advantage and disadvantage are for a roll of one d20.", firm=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        if not (parts := self.parts(s, aim := self.aimed(s))):
            return keypads(aim.dice)
        own = [] if taking_dice(s, self) else [Keypad("Roll", _dice(s, parts))]
        return [*own, *(keypads(parts.more) if parts.more else ())]

    def terms(self, s: State, aim: Aim) -> tuple[list[Term], int | None]:
        """With the difficulty, which a figure that is rolled under gives unless the GM has."""
        typed = Term("modifier", self.modifier)
        if not aim.named:
            return [typed, *on_all_rolls(s, self.who)], aim.vs
        terms, target = figures(s, self.who, aim.named)
        return [*terms, typed], target if aim.vs is None else aim.vs

    def unthrown(self, s: State) -> Roll | None:
        """The roll but for the game's dice, where they alone decide it and this seat knows what it needs."""
        aim = self.aimed(s)
        if (aim.vs is None and not aim.named) or not (parts := self.parts(s, aim)) or parts.more:
            return None
        terms, vs = self.terms(s, aim)
        if vs is None or (aim.secret and not self.by_gm) or not CHECK(s).dice.has_odds:
            return None
        who, under = self.who, CHECK(s).under
        roll = Roll(who, aim.sort, terms=tuple(terms), vs=vs, under=under, marks=aim.marks, who=who)
        return replace(roll, floor=dice_floor(s, who, aim.sort, aim.key))

    def odds(self, s: State) -> Odds | None:
        if not (roll := self.unthrown(s)) or not (parts := self.parts(s, self.aimed(s))):
            return None
        ways: Counter[int] = Counter()
        for count, throw in every_throw(self.who, _dice(s, parts)):
            ways[_natural(s, throw, parts)] += count
        won = (
            count
            for natural, count in ways.items()
            if result(s, changed(s, roll, {"natural": natural})) == "success"
        )
        return Odds(Fraction(sum(won), ways.total()), note=CHECK(s).dice.cutoff)

    def apply(self, d: Draft) -> None:
        who, aim = self.who, self.aimed(d)
        terms, vs = self.terms(d, aim)
        self.begin(d, aim)
        fall, marks = None, aim.marks
        if aim.dice or self.advantage or self.disadvantage:
            fall, marks = self._throw_other_dice(d, aim, terms)
        make_roll(
            d,
            who,
            aim.sort,
            terms,
            fall=fall,
            vs=vs,
            secret=aim.secret,
            label=aim.label,
            marks=marks,
            called=aim.key,
        )

    def _throw_other_dice(self, d: Draft, aim: Aim, terms: list[Term]) -> tuple[Fall | None, tuple[str, ...]]:
        """How they fell, and the roll's marks. Dice that are added to the game's own go among the `terms`."""
        who = self.who
        if not (parts := self.parts(d, aim)):
            keep_throw(d, who, thrown := throw_dice(d, who, aim.dice), aim.label)
            return Fall(thrown.total, thrown.dice, thrown.working), (*aim.marks, NO_DIE, OWN_DICE)
        fall = _two_dice(d, who, parts) if parts.edge else None
        if parts.more:
            fall = fall or (ROUTINE if taking_dice(d, self) else throw_check(d, who))
            thrown = throw_dice(d, who, parts.more)
            terms.insert(0, Term(thrown.working, thrown.total))
        return fall, aim.marks


def _dice(s: State, parts: Parts) -> Dice:
    return TWO_D20 if parts.edge else CHECK(s).dice


def _natural(s: State, throw: Throw, parts: Parts) -> int:
    if not parts.edge:
        return throw.total
    return max(throw.faces) if parts.advantage != CHECK(s).under else min(throw.faces)


def _two_dice(d: Draft, who: str, parts: Parts) -> Fall:
    throw = d.chance.roll(who, TWO_D20)
    natural = _natural(d, throw, parts)
    other = 1 - throw.faces.index(natural)
    dice = tuple(replace(die, counts=at != other) for at, die in enumerate(shown_dice(TWO_D20, throw)))
    edge = "advantage" if parts.advantage else "disadvantage"
    return Fall(natural, dice, f"d20 {natural} with {edge}, not {throw.faces[other]}")


def _damage_offers(s: State, who: str) -> Iterator[Offer]:
    """Under the roll while it is open, and in sight until the turn ends unless it is known to have failed."""
    for due in (each for each in lastings_in_force(s, who) if each.name == DAMAGE_DUE):
        named, roll = roll_called(s, who, due.about.removesuffix(" damage")), s.of(Roll, who)
        missed = roll.outcome == "failure" and (roll.announced or not roll.secret)
        if named and named.damage and not missed:
            move = ThrowDice(named.damage, due.about, who=who)
            yield Offer(
                move, f"Damage {named.damage}", roll.key if roll.open else QUICK, ("dice",), at_once=True
            )
