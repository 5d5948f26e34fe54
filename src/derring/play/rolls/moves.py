"""The GM's lines for correcting, announcing and closing rolls, and the facts about them."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Choice, Flag, Number, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Move, Offer
from derring.core.panels import Term
from derring.core.pending import Pending, waiting
from derring.core.state import GM, State
from derring.core.text import listing, possessive, private, secret
from derring.errors import Reason, Unreadable
from derring.play.characters.character import Name, character, name, subject
from derring.play.fights.turns import close_all
from derring.play.hooks import CHECK
from derring.play.rolls.calls import SORTS, kind_in_words, usual_label
from derring.play.rolls.falls import with_die
from derring.play.rolls.roll import BY_DEGREES, NO_DIE, Roll, change_roll, now_stands, open_roll, result
from derring.play.rolls.spotlight import in_spotlight

section = Section()


def _none_open(s: State, who: str) -> Reason:
    return Reason("T-2", f"{subject(s, who, 'has')} no open roll." if who else "No roll is open.", firm=True)


@section.move
class Difficulty(Move):
    """Set or correct the difficulty of a roll that is open."""

    verb, rule, by, group = "difficulty", "T-2", "gm", "Rolls"
    late = True
    places = "card more"
    target: Annotated[str, Name("Whose roll")]
    vs: Annotated[int, Number("Difficulty")]
    secret: Annotated[bool, Flag("Secret")] = False

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if not (roll := open_roll(s, who)) or roll.rival:
            return
        if roll.vs is not None:
            place = MORE if roll.parent else roll.key
            yield Offer(cls(who, roll.vs, roll.secret), "Change difficulty", place, ("vs", "secret"))
        elif not roll.parent:
            yield Offer(cls(who, 10), "Set difficulty", roll.key, ("vs", "secret"))

    def forbid(self, s: State) -> Iterator[Reason]:
        if not open_roll(s, self.target):
            yield _none_open(s, self.target)

    def stamp(self, s: State) -> str:
        return _stamp(s, self.target)

    def apply(self, d: Draft) -> None:
        roll = change_roll(d, d.of(Roll, self.target), vs=self.vs, secret=self.secret)
        vs = secret(f"{self.vs} (secret)", "secret") if self.secret else self.vs
        d.say(f"The difficulty of {possessive(name(d, self.target))} roll is {vs}; {now_stands(d, roll)}")


@section.move
class ChangeKind(Move):
    """Correct the kind of a bare roll that is open. Its dice stay as they fell."""

    verb, rule, by, group = "roll kind", "T-2", "gm", "Rolls"
    late = True
    places = "card"
    target: Annotated[str, Name("Whose roll")]
    sort: Annotated[str, Choice("Kind", SORTS)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if (roll := open_roll(s, who)) and _is_bare(roll):
            yield Offer(cls(who, roll.sort), "Change kind", roll.key, ("sort",))

    def caption(self, s: State) -> str:
        return f"Make it {kind_in_words(self.sort)}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (roll := open_roll(s, self.target)):
            yield _none_open(s, self.target)
        elif not _is_bare(roll):
            yield Reason("T-2", "That roll belongs to another move, which gives it its kind.", firm=True)

    def stamp(self, s: State) -> str:
        return _stamp(s, self.target)

    def apply(self, d: Draft) -> None:
        roll = d.of(Roll, self.target)
        label = usual_label(self.sort) if roll.label == usual_label(roll.sort) else roll.label
        # What a natural result adds depends on the kind.
        roll = change_roll(d, replace(roll, sort=self.sort, label=label), natural=roll.natural)
        d.say(f"{possessive(name(d, self.target))} roll is {kind_in_words(self.sort)}; {now_stands(d, roll)}")


def _is_bare(roll: Roll) -> bool:
    return roll.sort in SORTS and not roll.parent and not roll.rival


@section.move
class Announce(Move):
    """Tell the table how a roll, or every open roll, has gone. Some spends are too late after this."""

    verb, rule, by, group = "announce", "T-2", "gm", "Rolls"
    places = "card quick more"
    target: Annotated[str, Name("Whose roll")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if sum(roll.open and not roll.announced and roll.sort != "initiative" for roll in s.all(Roll)) > 1:
            yield Offer(cls(), "Announce all", QUICK)

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if (roll := open_roll(s, who)) and not roll.announced and roll.sort != "initiative":
            yield Offer(cls(who), "Announce", roll.key)
        elif not roll and (closed := cls(who).rolls(s)):
            latest = in_spotlight(s, GM) == closed[0].key
            yield Offer(cls(who), "Announce last roll", QUICK if latest else MORE)

    def rolls(self, s: State) -> list[Roll]:
        if self.target:
            roll = s.get(Roll, self.target)
            return [roll] if roll and (roll.open or (roll.secret and not roll.announced)) else []
        return [each for each in waiting(s) if isinstance(each, Roll)]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.rolls(s):
            yield _none_open(s, self.target)

    def stamp(self, s: State) -> str:
        return _stamp(s, self.target)

    def apply(self, d: Draft) -> None:
        for roll in self.rolls(d):
            fails = "is short of a full success" if BY_DEGREES in roll.marks else "fails"
            outcome = {"success": "succeeds", "failure": fails}.get(result(d, roll), "stands")
            change_roll(d, roll, announced=True)
            d.say(f"{possessive(name(d, roll.who))} {roll.total} {outcome}.")


def _stamp(s: State, who: str) -> str:
    return f"roll {s.of(Roll, who).nth}" if who else ""


@section.move
class Close(Move):
    """Close a character's roll, or all that are open. What hangs on a roll lands now."""

    verb, rule, by, group = "close", "T-2", "gm", "Rolls"
    late = True
    places = "card quick"
    target: Annotated[str, Name("Whose roll")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        closing = [
            each for each in cls().closing(s) if not isinstance(each, Roll) or each.sort != "initiative"
        ]
        if len(closing) > 1:
            yield Offer(cls(), "Close all", QUICK)
        for each in closing:
            both = isinstance(each, Roll) and each.rival and len(closing) == 2 and open_roll(s, each.rival)
            yield Offer(cls(), "Close both", each.key) if both else Offer(cls(each.who), "Close", each.key)

    def closing(self, s: State) -> list[Pending]:
        return [each for each in waiting(s) if each.at_next == "closes" and self.target in ("", each.who)]

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.target and not self.closing(s):
            yield _none_open(s, self.target)

    def stamp(self, s: State) -> str:
        return _stamp(s, self.target)

    def apply(self, d: Draft) -> None:
        closing = self.closing(d) if d.worded else []
        close_all(d, self.target)
        if d.worded and not d.said:
            whose = listing(dict.fromkeys(possessive(character(d, each.who).name) for each in closing))
            rolls = "roll" if len(closing) == 1 else "rolls"
            d.say(private(f"Closed: {whose} {rolls}." if closing else "Nothing was open."))


def _latest(s: State, who: str) -> Roll:
    if not (roll := s.get(Roll, who)):
        raise Unreadable(f"The dice are not rolled yet for {character(s, who).name}.")
    return roll


def _write_total(d: Draft, who: str, text: str) -> None:
    roll, total = _latest(d, who), read_number("A total", text)
    if roll.under:
        change_roll(d, roll, natural=total)
    else:
        change_roll(d, roll, terms=(*roll.terms, Term("the GM", total - roll.total)))


def _write_natural(d: Draft, who: str, text: str) -> None:
    dice = CHECK(d).dice
    ends = () if dice.text else (dice.lowest, dice.highest)
    if not dice.can_total(natural := read_number(f"A natural {dice}", text, *ends)):
        raise Unreadable(f"{dice} cannot total {natural}.")
    roll = _latest(d, who)
    change_roll(d, roll, **with_die(d, roll, natural))


@section.fact("NAME.roll.natural", _write_natural)
def _natural(s: State, who: str) -> int | str:
    roll = _latest(s, who)
    return "none" if NO_DIE in roll.marks else roll.natural


section.fact("NAME.roll.total", _write_total)(lambda s, who: _latest(s, who).total)
section.fact("NAME.roll.vs")(lambda s, who: "none" if (vs := _latest(s, who).vs) is None else vs)
section.fact("NAME.roll.result")(lambda s, who: result(s, _latest(s, who)))
section.fact("NAME.roll.open")(lambda s, who: open_roll(s, who) is not None)
