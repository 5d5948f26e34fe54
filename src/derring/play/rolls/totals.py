"""A total that was rolled on paper or in another program, opened as a roll (SH-6)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Choice, Flag, Number, Text
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Move, Offer
from derring.core.pending import opened
from derring.core.state import GM, State
from derring.core.text import listing, possessive, signed
from derring.errors import Reason
from derring.play.characters.character import figure, is_hero, name, subject
from derring.play.characters.modifiers import on_all_rolls
from derring.play.hooks import CHECK, SKILLS
from derring.play.rolls.calls import SORTS, Called
from derring.play.rolls.checks import Aim, FreeRoll
from derring.play.rolls.falls import ELSEWHERE, Fall, make_roll, with_die
from derring.play.rolls.named import RollName, figures
from derring.play.rolls.roll import NO_DIE, Roll, change_roll, now_stands, open_roll, say_roll

section = Section()


def _forbid_natural(s: State, natural: int) -> Iterator[Reason]:
    dice = CHECK(s).dice
    if not dice.can_total(natural):
        yield Reason("T-4", f"{dice} cannot total {natural}.", firm=True)


@section.move
class Rolled(FreeRoll):
    """Open a total that was rolled elsewhere as a roll. A spend that needs the die waits for `natural`."""

    verb, rule = "rolled", "SH-6"
    places = "quick more"
    total: Annotated[int | None, Number("Total")]
    sort: Annotated[str, Choice("Kind", SORTS)] = ""
    roll: Annotated[str, RollName("Figure that it was for")] = ""
    natural: Annotated[int | None, Number("What the die showed", keyed=True)] = None
    vs: Annotated[int | None, Number("Difficulty", after="vs")] = None
    secret: Annotated[bool, Flag("Secret difficulty")] = False
    label: Annotated[str, Text("What for", after="for")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        # A game with no sheet of its own is played beside another, where the dice may be.
        beside = seat != GM and CHECK(s).is_d20 and not SKILLS.all(s)
        asks = ("total",) if opened(s, Called, who) else ("total", "sort")
        more = (
            ("roll", "natural", "vs", "secret", "label") if seat == GM else ("roll", "natural", "vs", "label")
        )
        yield Offer(cls(None, who=who), "Type a total", QUICK if beside else MORE, asks, advanced=more)

    def aimed(self, s: State) -> Aim:
        return self.aim(s, self.sort, self.roll, self.vs, self.secret, self.label)

    def kind_of_roll(self, s: State) -> str:
        return self.aimed(s).sort

    def caption(self, s: State) -> str:
        return f"I rolled {self.total}"

    def die(self, s: State) -> int | None:
        """Where checks roll under, the total is the dice."""
        return self.total if CHECK(s).under else self.natural

    def forbid(self, s: State) -> Iterator[Reason]:
        if named := self.aimed(s).named:
            yield from named.against
        if (natural := self.die(s)) is not None:
            yield from _forbid_natural(s, natural)
        if self.natural not in (None, natural):
            yield Reason("SH-6", "In this game the total is what the dice show.", firm=True)

    def apply(self, d: Draft) -> None:
        who, aim, total = self.who, self.aimed(d), self.total or 0
        self.begin(d, aim)
        terms, vs, left_out = [], aim.vs, on_all_rolls(d, who)
        if CHECK(d).under:  # Terms change the target, and so are no part of the total.
            terms, target = figures(d, who, aim.named) if aim.named else (left_out, None)
            vs, left_out = target if vs is None else vs, []
        fall = Fall(total, (), ELSEWHERE)
        roll = make_roll(
            d,
            who,
            aim.sort,
            terms,
            fall=fall,
            quiet=True,
            vs=vs,
            secret=aim.secret,
            label=aim.label,
            called=aim.key,
            marks=(NO_DIE,),
        )
        if (natural := self.die(d)) is None:
            say_roll(d, roll, fall.how)
        else:
            roll = change_roll(d, roll, **with_die(d, roll, natural))
            say_roll(d, roll, f"{CHECK(d).dice} {natural} {fall.how}")
        if left_out:
            words = listing(f"{each.label} {signed(each.amount)}" for each in left_out)
            d.say(figure(d, who, f"The total is taken as typed, so it must include {words}."))


@section.move
class GiveDie(Move):
    """Say what the die showed in a total that was rolled somewhere else. The total stays as it is."""

    verb, rule, group = "rolled natural", "SH-6", "Rolls"
    places = "card more"
    natural: Annotated[int | None, Number("What the die showed")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (roll := open_roll(s, who)) and roll.lacks_its_die:
            yield Offer(
                cls(None, who=who), "Give the die", roll.key if is_hero(s, who) else MORE, ("natural",)
            )

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (roll := open_roll(s, self.who)) or not roll.lacks_its_die:
            yield Reason(
                "SH-6", f"{subject(s, self.who, 'has')} no open total that lacks its die.", firm=True
            )
        elif self.natural is not None:
            yield from _forbid_natural(s, self.natural)

    def stamp(self, s: State) -> str:
        return f"roll {s.of(Roll, self.who).nth}"

    def apply(self, d: Draft) -> None:
        roll = d.of(Roll, self.who)
        roll = change_roll(d, roll, **with_die(d, roll, self.natural or 0))
        d.revealed = True
        die = figure(d, self.who, f"a natural {roll.natural}", "its die")
        d.say(f"{possessive(name(d, self.who))} roll has {die}: {now_stands(d, roll)}")
