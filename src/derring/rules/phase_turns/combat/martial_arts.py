"""The martial maneuvers on a sheet (HC-15)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct

from derring.core.args import Choice, Flag, Label, Number, Speaker, Word
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer, Pick
from derring.core.panels import Figure
from derring.core.state import Record, State
from derring.core.text import fold, signed, slug, unknown
from derring.errors import Reason
from derring.play.characters.character import figure, subject
from derring.play.characters.edits import SheetEdit
from derring.play.hooks import SHEET
from derring.play.powers.moves import no_longer_has
from derring.rules.phase_turns.cycle.defenses import GUARDS, NOT_DEFENSES, Guard
from derring.rules.phase_turns.cycle.phases import title

section = Section()

WORKS_AS = (
    "strike",
    "haymaker",
    "move-by",
    "move-through",
    "multiple",
    "grab",
    "disarm",
    "trip",
    "shove",
    "escape",
)
DEFENDS_AS = ("block", "dodge")
WITH_OWN_DICE = ("strike", "grab")
"""Those that take their dice from an attack of the same name."""
_KINDS = (*WORKS_AS, *DEFENDS_AS)


class Martial(Struct, frozen=True):
    name: str
    ocv: int = 0
    dcv: int = 0
    dc: int = 0
    works_as: str = WORKS_AS[0]
    falls: bool = False

    def __str__(self) -> str:
        words = (
            f"{signed(self.ocv)} OCV",
            f"{signed(self.dcv)} DCV",
            f"{signed(self.dc)} DC" if self.dc else "",
            f"as {title(self.works_as)}" if self.works_as != WORKS_AS[0] else "",
            "the target falls" if self.falls else "",
        )
        return ", ".join(filter(None, words))


STANDARD = (
    Martial("Martial Strike", 0, 2, 2),
    Martial("Offensive Strike", -2, 1, 4),
    Martial("Defensive Strike", 1, 3),
    Martial("Legsweep", 2, -1, 1, falls=True),
    Martial("Martial Grab", -1, -1, 2, "grab"),
    Martial("Martial Disarm", -1, 1, 2, "disarm"),
    Martial("Martial Escape", 0, 0, 3, "escape"),
)


@section.record
class MartialArts(Record, frozen=True):
    kind = "martial-arts"
    personal = True
    items: tuple[Martial, ...] = ()

    def as_built(self, s: State) -> "MartialArts":
        return self


def martials(s: State, who: str) -> tuple[Martial, ...]:
    found = s.get(MartialArts, who)
    return found.items if found else ()


def martial(s: State, who: str, called: str) -> Martial | None:
    """The character's own maneuver of this name. Hyphens will do for its spaces."""
    if not (called and (held := martials(s, who))):
        return None
    exact = (each for each in held if fold(each.name) == fold(called))
    loose = (each for each in held if slug(each.name) == slug(called) != "")
    return next(exact, None) or next(loose, None)


def names_a_defense(called: str) -> bool:
    return slug(called) not in ("", *NOT_DEFENSES)


@section.answers(GUARDS, given=MartialArts)
def _guards(s: State, who: str) -> list[Guard]:
    if not (held := s.get(MartialArts, who)):
        return []
    return [Guard(slug(e.name), e.works_as, e.ocv, e.dcv) for e in held.items if e.works_as in DEFENDS_AS]


class MartialName(Label, frozen=True):
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in martials(speaker.state, speaker.so_far.get("target", ""))]

    def read(self, word: Word, speaker: Speaker) -> str:
        if found := martial(speaker.state, speaker.so_far.get("target", ""), word.text):
            return found.name
        raise unknown("martial maneuver", word.text, self.choices(speaker), listed=True)


@section.move
class GiveMartial(SheetEdit):
    """Give a character a martial maneuver, or change the one of that name."""

    verb, rule, group = "martial", "HC-15", "Martial arts"
    heading = "Martial arts"
    places = "more"
    maneuver: Annotated[str, Label("Name")]
    ocv: Annotated[int, Number("OCV", keyed=True, signed=True)] = 0
    dcv: Annotated[int, Number("DCV", keyed=True, signed=True)] = 0
    dc: Annotated[int, Number("Damage classes", keyed=True)] = 0
    as_: Annotated[
        str, Choice("Works as", _KINDS, keyed=True, wording=tuple((each, title(each)) for each in _KINDS))
    ] = WORKS_AS[0]
    falls: Annotated[bool, Flag("The target falls")] = False

    @classmethod
    def giving(cls, who: str, it: Martial) -> "GiveMartial":
        return cls(who, it.name, it.ocv, it.dcv, it.dc, it.works_as, it.falls)

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        asks = ("maneuver", "ocv", "dcv", "dc", "as_", "falls")
        yield Offer(cls(who, ""), "Add a martial maneuver", asks=asks, picks="maneuver")

    @classmethod
    def picks(cls, s: State, who: str) -> Iterator[Pick]:
        for each in STANDARD:
            if not martial(s, who, each.name):
                yield Pick(cls.giving(who, each), each.name, gist=str(each))

    def as_written(self, s: State, called: str) -> "GiveMartial | None":
        it = martial(s, self.target, called)
        return self.giving(self.target, it) if it else None

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.as_ in DEFENDS_AS:
            if not names_a_defense(self.maneuver):
                yield Reason("HC-15", f'"{self.maneuver}" cannot be the name of a defense.', firm=True)
            if self.dc or self.falls:
                yield Reason("HC-15", f"A {title(self.as_)} has no DCs, and fells nobody.", firm=True)

    def apply(self, d: Draft) -> None:
        new = Martial(self.maneuver, self.ocv, self.dcv, self.dc, self.as_, self.falls)
        held = {fold(each.name): each for each in martials(d, self.target)}
        d.put(MartialArts(self.target, tuple({**held, fold(new.name): new}.values())))
        d.say(figure(d, self.target, f"{subject(d, self.target, 'knows')} {new.name}: {new}."))


@section.move
class DropMartial(SheetEdit):
    """Take a martial maneuver off a character's sheet."""

    verb, rule, group, late = "drop-martial", "HC-15", "Martial arts", True
    heading = "Martial arts"
    places = "more"
    maneuver: Annotated[str, MartialName("Maneuver")]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        for first in martials(s, who)[:1]:
            yield Offer(cls(who, first.name), "Remove a martial maneuver", asks=("maneuver",))

    def apply(self, d: Draft) -> None:
        kept = tuple(each for each in martials(d, self.target) if each.name != self.maneuver)
        d.put(MartialArts(self.target, kept))
        d.say(no_longer_has(d, self.target, self.maneuver))


@section.answers(SHEET)
def _listed(s: State, who: str) -> Iterator[Figure]:
    for each in martials(s, who):
        yield Figure(each.name, str(each), "Martial arts")
