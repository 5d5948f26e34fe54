"""The GM calls for a roll, of a kind or by name (T-2, SH-3)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Choice, Flag, Label, Number, Speaker, Text, Word
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import QUICK, Move, Offer
from derring.core.panels import Card
from derring.core.pending import Pending, begin, opened
from derring.core.state import State
from derring.core.text import secret, unknown
from derring.play.characters.character import ALL, Character, Name, heroes, name, sees
from derring.play.hooks import SPLITS
from derring.play.rolls.named import NamedRoll, labels, roll_called

section = Section()

SORTS = ("ability", "skill", "power", "attack", "save")


def kind_in_words(sort: str) -> str:
    return {"ability": "an ability check", "attack": "an attack", "save": "a save"}.get(
        sort, f"a {sort} check"
    )


def usual_label(sort: str) -> str:
    return "" if sort == "ability" else kind_in_words(sort)


@section.record
class Called(Pending, frozen=True):
    """The GM has asked a character for a roll. The roll that answers it takes its difficulty."""

    kind = "called"
    personal = True
    sort: str = "ability"
    label: str = ""
    vs: int | None = None
    secret: bool = False
    roll: str = ""
    """The named roll, if it is for one."""

    @property
    def what(self) -> str:
        if self.roll:
            return f"{self.roll} ({self.label})" if self.label else self.roll
        return self.label or kind_in_words(self.sort)

    def against(self) -> str:
        text = "" if self.vs is None else f" against {self.vs}"
        return secret(f"{text} (secret)") if self.secret else text

    def card(self, s: State, seat: str) -> Card | None:
        title = f"The GM calls for {self.what}{self.against()}"
        return Card(title, waits_on=(name(s, self.who),)) if sees(s, seat, self.who) else None


@section.on(SPLITS)
def _asks_the_member(d: Draft, mob: str, one: str) -> None:
    if call := opened(d, Called, mob):
        begin(d, replace(call, id=one, who=one))


def _anyones(s: State, names: Iterable[str], called: str) -> NamedRoll | None:
    return next(filter(None, (roll_called(s, who, called) for who in names)), None)


def _everyone(s: State) -> list[str]:
    return [each.id for each in s.all(Character)]


class CalledRoll(Label, frozen=True):
    """Anyone's named roll. One that is on no sheet must be quoted."""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return labels(speaker.state, (each.id for each in heroes(speaker.state)))

    def read(self, word: Word, speaker: Speaker) -> str:
        called = super().read(word, speaker)
        if not word.quoted and not _anyones(speaker.state, _everyone(speaker.state), called):
            raise unknown("roll", called, self.choices(speaker))
        return called


@section.move
class Call(Move):
    """Ask characters for a roll, against this difficulty. Each answers a named roll with their own figure."""

    verb, rule, by, group = "call", "T-2", "gm", "Rolls"
    places = "quick"
    names: Annotated[tuple[str, ...], Name("Who", also=("all",), many=True)]
    roll: Annotated[str, CalledRoll("Roll", keyed=True)] = ""
    sort: Annotated[str, Choice("Or any roll of this kind", SORTS)] = "ability"
    vs: Annotated[int | None, Number("Difficulty", after="vs")] = None
    secret: Annotated[bool, Flag("Secret difficulty")] = False
    label: Annotated[str, Text("What for", after="for")] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        asks = ("names", "roll", "sort", "vs", "secret", "label")
        yield Offer(cls(tuple(each.id for each in heroes(s))), "Call for a roll", QUICK, asks)

    def apply(self, d: Draft) -> None:
        everyone = [each.id for each in heroes(d)] if ALL in self.names else []
        names = list(dict.fromkeys([*everyone, *(each for each in self.names if each != ALL)]))
        # A hero's sheet names it where one can, so that the players learn nothing of an NPC's.
        named = _anyones(d, [*(each.id for each in heroes(d)), *names], self.roll) if self.roll else None
        sort, roll = (named.sort, named.label) if named else (self.sort, self.roll)
        for who in names:
            asked = begin(d, Called(who, sort, self.label, self.vs, self.secret, roll, who=who))
            d.say(f"The GM asks {name(d, who)} for {asked.what}{asked.against()}.")
