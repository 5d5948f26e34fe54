"""The lines for bare rolls, and the GM's for announcing, closing and calling for them."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Choice, Flag, Number, Text, read_number
from derring.core.chance import Throw
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Keypad, Move, Offer
from derring.core.panels import Card, Term
from derring.core.pending import Pending, begin, end, opened, waiting
from derring.core.state import GM, State
from derring.core.text import listing, possessive, private, secret
from derring.errors import Reason, Unreadable
from derring.play.characters.character import ALL, Name, character, heroes, name, sees, subject
from derring.play.fights.turns import close_all
from derring.play.hooks import CHECK
from derring.play.rolls.roll import (
    BY_DEGREES,
    LIFTED,
    Roll,
    Rolling,
    Spotlight,
    change_roll,
    make_roll,
    now_stands,
    open_roll,
    result,
    shown_dice,
)

section = Section()

SORTS = ("ability", "skill", "power", "attack", "save")


def _label(sort: str) -> str:
    return {"ability": "an ability check", "attack": "an attack", "save": "a save"}.get(
        sort, f"a {sort} check"
    )


def _usual_label(sort: str) -> str:
    return "" if sort == "ability" else _label(sort)


@section.record
class Called(Pending, frozen=True):
    """The GM has asked a character for a roll. Their next bare roll takes its difficulty."""

    kind = "called"
    personal = True
    sort: str = "ability"
    label: str = ""
    vs: int | None = None
    secret: bool = False

    def against(self) -> str:
        text = "" if self.vs is None else f" against {self.vs}"
        return secret(f"{text} (secret)") if self.secret else text

    def card(self, s: State, seat: str) -> Card | None:
        title = f"The GM calls for {self.label or _label(self.sort)}{self.against()}"
        return Card(title, waits_on=(name(s, self.who),)) if sees(s, seat, self.who) else None


@section.move
class MakeRoll(Rolling):
    """Roll the game's dice. It costs no action, and stays open until play moves on."""

    verb, rule, group = "roll", "T-2", "Rolls"
    kinds, any_kind = SORTS, True
    sort: Annotated[str, Choice("Kind", SORTS)] = ""
    modifier: Annotated[int, Number("Modifier", signed=True)] = 0
    vs: Annotated[int | None, Number("Difficulty", after="vs")] = None
    secret: Annotated[bool, Flag("Secret difficulty")] = False
    label: Annotated[str, Text("What for", after="for")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if called := opened(s, Called, who):
            yield Offer(cls(called.sort, who=who), f"Roll for {name(s, who)}", called.key, ("modifier",))
        set_by_gm = called is not None and called.vs is not None and seat != GM
        asks = ("sort", "modifier") + (("vs", "secret") if seat == GM else () if set_by_gm else ("vs",))
        move = cls(called.sort if called else "ability", who=who)
        # The GM rolls for many characters and against a difficulty, so starts from the form.
        yield Offer(move, "Roll", MAIN, asks, at_once=seat != GM, advanced=("label",))

    def kind_of_roll(self, s: State) -> str:
        called = opened(s, Called, self.who)
        return self.sort or (called.sort if called else "ability")

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Roll", CHECK(s).dice)]

    def apply(self, d: Draft) -> None:
        sort, vs, hidden, label = self.sort or "ability", self.vs, self.secret, self.label
        if called := opened(d, Called, self.who):
            end(d, called)
            sort, label = self.sort or called.sort, label or called.label
            if vs is None or not self.by_gm:
                vs, hidden = (vs, hidden) if called.vs is None else (called.vs, called.secret)
        label = label or _usual_label(sort)
        make_roll(d, self.who, sort, [Term("modifier", self.modifier)], vs=vs, secret=hidden, label=label)


@section.move
class Call(Move):
    """Ask characters for a roll. Each rolls with their own modifier, against this difficulty."""

    verb, rule, by, group = "call", "T-2", "gm", "Rolls"
    names: Annotated[tuple[str, ...], Name("Who", also=("all",), many=True)]
    sort: Annotated[str, Choice("Kind", SORTS)] = "ability"
    vs: Annotated[int | None, Number("Difficulty", after="vs")] = None
    secret: Annotated[bool, Flag("Secret difficulty")] = False
    label: Annotated[str, Text("What for", after="for")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        asks = ("names", "sort", "vs", "secret", "label")
        yield Offer(cls(tuple(each.id for each in heroes(s))), "Call for a roll", QUICK, asks)

    def apply(self, d: Draft) -> None:
        names = [each.id for each in heroes(d)] if ALL in self.names else []
        names += [each for each in self.names if each != ALL]
        for who in dict.fromkeys(names):
            asked = begin(d, Called(who, self.sort, self.label, self.vs, self.secret, who=who))
            d.say(f"The GM asks {name(d, who)} for {self.label or _label(self.sort)}{asked.against()}.")


def _none_open(s: State, who: str) -> Reason:
    return Reason("T-2", f"{subject(s, who, 'has')} no open roll." if who else "No roll is open.", firm=True)


@section.move
class Difficulty(Move):
    """Set or correct the difficulty of a roll that is open."""

    verb, rule, by, group = "difficulty", "T-2", "gm", "Rolls"
    late = True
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
    target: Annotated[str, Name("Whose roll")]
    sort: Annotated[str, Choice("Kind", SORTS)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if (roll := open_roll(s, who)) and _is_bare(roll):
            yield Offer(cls(who, roll.sort), "Change kind", roll.key, ("sort",))

    def caption(self, s: State) -> str:
        return f"Make it {_label(self.sort)}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (roll := open_roll(s, self.target)):
            yield _none_open(s, self.target)
        elif not _is_bare(roll):
            yield Reason("T-2", "That roll belongs to another move, which gives it its kind.", firm=True)

    def stamp(self, s: State) -> str:
        return _stamp(s, self.target)

    def apply(self, d: Draft) -> None:
        roll = d.of(Roll, self.target)
        label = _usual_label(self.sort) if roll.label == _usual_label(roll.sort) else roll.label
        # What a natural result adds depends on the kind.
        roll = change_roll(d, replace(roll, sort=self.sort, label=label), natural=roll.natural)
        d.say(f"{possessive(name(d, self.target))} roll is {_label(self.sort)}; {now_stands(d, roll)}")


def _is_bare(roll: Roll) -> bool:
    return roll.sort in SORTS and not roll.parent and not roll.rival


@section.move
class Announce(Move):
    """Tell the table how a roll, or every open roll, has gone. Some spends are too late after this."""

    verb, rule, by, group = "announce", "T-2", "gm", "Rolls"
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
            latest = s.of(Spotlight, "gm").key == closed[0].key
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
        closing = self.closing(d)
        close_all(d, self.target)
        if not d.said:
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
    natural = read_number(f"A natural {dice}", text, dice.low * dice.number, dice.high * dice.number)
    roll, shown = _latest(d, who), shown_dice(dice, Throw(who, str(dice), natural))
    marks = tuple(mark for mark in roll.marks if mark != LIFTED)
    change_roll(d, roll, natural=natural, lift=0, marks=marks, dice=shown)


section.fact("NAME.roll.natural", _write_natural)(lambda s, who: _latest(s, who).natural)
section.fact("NAME.roll.total", _write_total)(lambda s, who: _latest(s, who).total)
section.fact("NAME.roll.result")(lambda s, who: result(s, _latest(s, who)))
section.fact("NAME.roll.open")(lambda s, who: open_roll(s, who) is not None)
