"""Following a stunt's fatigue, so that `deny` can take it back, or the point that bought it off (EE-7)."""

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.play.characters.lastings import Lasting, give, keep, lastings
from derring.play.conditions import fatigue
from derring.play.hooks import DENIED, FATIGUE_BOUGHT_OFF, FATIGUE_LANDS
from derring.play.pools.grants import add_to_grant
from derring.rules.extra_effort.price import EFFORT_TELLS, STEPS, Owed

section = Section()

NOTE = "tired-before"
"""Its amount is the step of fatigue that there was to be without the stunt. It is about one of these stages,
or else about the verb that bought the fatigue off."""
OWED, LATEST, EARLIER = "", "the latest landing", "an earlier landing"


def note_fatigue(d: Draft, who: str) -> None:
    without = fatigue.step(d, who) + d.of(Owed, who).total - STEPS(d)
    give(d, who, Lasting(NOTE, OWED, without, until="session"))


def _notes(d: Draft, who: str, stage: str) -> list[Lasting]:
    return [each for each in lastings(d, who) if (each.name, each.about) == (NOTE, stage)]


def _move_on(d: Draft, who: str, notes: list[Lasting], stage: str) -> None:
    if notes:
        keep(
            d, who, tuple(replace(each, about=stage) if each in notes else each for each in lastings(d, who))
        )


@section.on(FATIGUE_LANDS)
def _more_lands(d: Draft, who: str) -> None:
    _move_on(d, who, _notes(d, who, LATEST), EARLIER)


@section.on(EFFORT_TELLS)
def _its_own_lands(d: Draft, who: str) -> None:
    _move_on(d, who, _notes(d, who, OWED), LATEST)


@section.on(FATIGUE_BOUGHT_OFF)
def _bought_off(d: Draft, who: str, verb: str) -> None:
    for note in _notes(d, who, LATEST)[-1:]:
        add_to_grant(d, who, note.grant)
        _move_on(d, who, [note], verb)


def take_back(d: Draft, who: str) -> None:
    """Undo the latest stunt's fatigue, be it owed, landed or bought off. Other fatigue stays."""
    note = [each for each in lastings(d, who) if each.name == NOTE][-1]
    if bought_off := note.about not in (OWED, LATEST, EARLIER):
        DENIED(d, who, note.about)
    for _ in range(STEPS(d) - bought_off):
        if note.about == OWED and (owed := d.of(Owed, who)).steps:
            d.change(owed, steps=owed.steps - 1)
        elif fatigue.step(d, who) > note.amount:
            fatigue.rouse(d, who)
