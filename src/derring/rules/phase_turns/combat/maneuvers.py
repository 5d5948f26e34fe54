"""The maneuvers, and the DCV that one leaves its maker with (HC-9, HC-10, HC-15)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from derring.core.args import Label, Speaker, Word
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.settings import Setting
from derring.core.state import Record, State
from derring.core.text import nearest, signed, slug
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.traits import Adjust
from derring.play.fights.clock import in_fight
from derring.play.hooks import ADJUST, ENCOUNTER_ENDS, PANEL, TURN_STARTS
from derring.rules.phase_turns.characters.sheet import EDITION
from derring.rules.phase_turns.combat.martial_arts import DEFENDS_AS, WORKS_AS, martial, martials
from derring.rules.phase_turns.combat.values import HALF, LEFT_OF
from derring.rules.phase_turns.cycle.phases import title

section = Section()

PLAIN, ESCAPE = "strike", "escape"
BY_STR = ("grab", "disarm", "trip", "shove")
MOVING = ("move-by", "move-through")
NOT_IN_THE_5TH = ("trip", "shove")
OLD_NAMES = {"sweep": "multiple", "rapid-fire": "multiple"}


def _penalties(value: str, amounts: dict[str, int]) -> dict[str, Setting[int]]:
    return {
        kind: section.number(
            f"{kind}-{value.lower()}", amount, "HC-9", f"What does a {title(kind)} take from {value}?"
        )
        for kind, amount in amounts.items()
    }


OCV = _penalties("OCV", {"move-by": 2, "grab": 1, "disarm": 2, "trip": 1, "shove": 1})
DCV = _penalties("DCV", {"haymaker": 5, "move-by": 2, "move-through": 3, "grab": 2, "trip": 2, "shove": 1})
THROUGH_OCV = section.number(
    "move-through-metres-an-ocv", 10, "HC-9", "How much velocity takes 1 OCV from a Move Through?", 1
)
MULTIPLE_OCV = section.number(
    "multiple-ocv", 2, "HC-9", "What does each attack after the first take from a Multiple Attack's OCV?"
)
WHICH_DCV = section.ruling(
    "maneuver-dcv", "HC-10", "Of several maneuvers in one turn, whose DCV counts?", "worst", "latest"
)


class Maneuver(Struct, frozen=True, cache_hash=True):
    """One as it is made, standard or martial."""

    name: str = "Strike"
    kind: str = PLAIN
    ocv: int = 0
    dcv: int = 0
    halves_dcv: bool = False
    martial: bool = False
    dc: int = 0
    """A martial maneuver's own."""
    falls: bool = False


def maneuver(s: State, who: str, called: str, velocity: int = 0, attacks: int = 1) -> Maneuver:
    """A name that is not one of theirs gives the plain Strike; `cannot_make` refuses it."""
    if own := martial(s, who, called):
        return Maneuver(own.name, own.works_as, own.ocv, own.dcv, False, True, own.dc, own.falls)
    if (kind := _standard(called)) in ("", PLAIN):
        return Maneuver()
    if kind == "multiple":
        return Maneuver("Multiple Attack", kind, -MULTIPLE_OCV(s) * (attacks - 1), halves_dcv=True)
    ocv = velocity // THROUGH_OCV(s) if kind == "move-through" else OCV[kind](s) if kind in OCV else 0
    return Maneuver(title(kind), kind, -ocv, -DCV[kind](s) if kind in DCV else 0)


def _standard(called: str) -> str:
    kind = OLD_NAMES.get(slug(called), slug(called)) if called else ""
    return kind if kind in WORKS_AS and kind != ESCAPE else ""


def _in_this_edition(s: State, kind: str) -> bool:
    return kind not in NOT_IN_THE_5TH or EDITION(s) != "5"


def open_to(s: State, who: str) -> list[str]:
    """What they can attack with besides the plain Strike, their own first."""
    own = {each.name: each.works_as for each in martials(s, who)}
    common = {kind: kind for kind in WORKS_AS[1:] if not (own and martial(s, who, kind))}
    attacks = {name: kind for name, kind in (own | common).items() if kind not in (ESCAPE, *DEFENDS_AS)}
    return [name for name, kind in attacks.items() if _in_this_edition(s, kind)]


def cannot_make(s: State, who: str, called: str) -> Iterator[Reason]:
    if not called:
        return
    made = maneuver(s, who, called)
    if not made.martial and not _standard(called):
        hint = f' Did you mean "{meant}"?' if (meant := nearest(called, open_to(s, who))) else ""
        yield Reason("HC-15", f'{subject(s, who, "has")} no maneuver called "{called}".{hint}', firm=True)
    elif made.kind == ESCAPE:
        yield Reason("HC-15", f'{made.name} is not an attack. It goes with "escape".', firm=True)
    elif made.kind in DEFENDS_AS:
        yield Reason("HC-15", f'{made.name} is not an attack. It goes with "defend".', firm=True)
    elif not _in_this_edition(s, made.kind):
        yield Reason("HC-9", f"The 5th edition has no {title(made.kind)}.")


class ManeuverName(Label, frozen=True):
    """Any name is read, so that another's martial maneuver is refused under its rule."""

    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [self.show(each, speaker.state) for each in open_to(speaker.state, speaker.who)]

    def read(self, word: Word, speaker: Speaker) -> str:
        called = super().read(word, speaker)
        own = martial(speaker.state, speaker.who, called)
        return own.name if own else _standard(called) or called

    def show(self, value: str, state: State) -> str:
        return title(value) if value in WORKS_AS else value

    def write(self, value: str, state: State) -> str:
        return value if value in WORKS_AS else super().write(value, state)


@section.record
class Exposure(Record, frozen=True):
    """What the maneuvers since a character's turn started do to their DCV."""

    kind = "maneuver-dcv"
    personal = True
    dcv: int = 0
    maneuver: str = ""
    halved: bool = False


def expose(d: Draft, who: str, made: Maneuver) -> None:
    """Take on the DCV of a maneuver that is declared. Outside a fight no turn would end it."""
    if not in_fight(d):
        return
    was = d.get(Exposure, who)
    halved = made.halves_dcv or bool(was and was.halved)
    if was and was.dcv <= made.dcv and WHICH_DCV(d) == "worst":
        now = Exposure(who, was.dcv, was.maneuver, halved)
    else:
        now = Exposure(who, made.dcv, made.name, halved)
    if now != was:
        d.put(now)


@section.answers(ADJUST)
def _adjust(s: State, who: str, called: str) -> list[Adjust]:
    return [Adjust(now.dcv)] if called == "dcv" and (now := s.get(Exposure, who)) and now.dcv else []


@section.answers(LEFT_OF)
def _halved(s: State, who: str, called: str) -> list[Fraction]:
    return [HALF] if called == "dcv" and (now := s.get(Exposure, who)) and now.halved else []


@section.on(TURN_STARTS)
def _guard_is_back(d: Draft, who: str) -> None:
    d.drop(Exposure, who)


@section.on(ENCOUNTER_ENDS, given=Exposure)
def _forget(d: Draft) -> None:
    for each in d.all(Exposure):
        d.drop(Exposure, each.id)


@section.answers(PANEL)
def _tags(s: State, who: str) -> Iterator[Tag]:
    if now := s.get(Exposure, who):
        until = "Until their next turn."
        if now.dcv:
            yield Tag(f"{signed(now.dcv)} DCV ({now.maneuver})", "good" if now.dcv > 0 else "bad", until)
        if now.halved:
            yield Tag("half DCV (Multiple Attack)", "bad", until)
