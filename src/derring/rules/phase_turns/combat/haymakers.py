"""A Haymaker's delay: an opening in the phase cycle, and a segment on the Speed Chart (HC-11)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Card
from derring.core.pending import Pending, begin, end, waiting
from derring.core.state import State, aspect_of
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import mention, name, sees, subject
from derring.play.conditions.condition import kind_of
from derring.play.fights.clock import FIGHT, Fight, in_fight
from derring.play.hooks import CONDITION_BEGINS, ENCOUNTER_ENDS, TURN_STARTS
from derring.rules.phase_turns.characters.sheet import cycling
from derring.rules.phase_turns.combat.blows import Blow
from derring.rules.phase_turns.cycle.clocks import SEGMENTS_A_TURN, Segment
from derring.rules.phase_turns.cycle.interruptions import LEAVES_OPENING

section = Section()

DELAY = section.ruling(
    "haymaker-delay", "HC-11", "What stands for a Haymaker's delay?", "opening", "full-phase"
)
HAYMAKER = "haymaker"


@section.record
class WindUp(Pending, frozen=True):
    """On the Speed Chart, a Haymaker until the end of the segment after its own."""

    kind = "wind-up"
    at_next = "stays"
    blow: Blow = Blow("")
    due: int = 0

    def involves(self, who: str) -> bool:
        return self.blow.involves(who)

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.blow.target):
            return None
        title = f"{subject(s, self.who, 'winds', mention)} up a Haymaker at {name(s, self.blow.target)}"
        lands = f"It is rolled once segment {(self.due - 1) % SEGMENTS_A_TURN + 1} is over."
        return Card(title, (lands, "The GM cancels it if the target moves."), ())


def _segments_so_far(s: State) -> int:
    return SEGMENTS_A_TURN * s.of(Fight, FIGHT).round + s.of(Segment, FIGHT).number


def action_length(s: State, kind: str) -> str:
    """What a maneuver of this kind is priced as."""
    return "full" if kind == "multiple" or (kind == HAYMAKER and DELAY(s) == "full-phase") else "attack"


def winds_up(s: State) -> bool:
    """Whether a Haymaker waits for the next segment."""
    return not cycling(s) and DELAY(s) == "opening" and in_fight(s)


def declare(d: Draft, blow: Blow) -> None:
    if blow.maneuver.kind == HAYMAKER and winds_up(d):
        begin(d, WindUp("", blow, _segments_so_far(d) + 1, who=blow.who))
    else:
        begin(d, blow)


def not_yet_due(s: State, who: str) -> Iterator[Reason]:
    if any(each.who == who for each in s.all(WindUp)):
        yield Reason("HC-11", "A Haymaker lands at the end of the next segment.", firm=True)


@section.on(TURN_STARTS, given=WindUp)
def _comes_due(d: Draft, who: str) -> None:
    # The latest attack is rolled first, so the earliest of these goes in last.
    for wound in sorted(d.all(WindUp), key=lambda each: -each.order):
        if wound.due < _segments_so_far(d):
            end(d, wound)
            begin(d, wound.blow.by_those_left(d))
            d.say(f"{possessive(name(d, wound.who))} Haymaker is due, before anyone acts.")


@aspect_of(Blow)
def _is_unrolled(blow: Blow | None) -> bool:
    return blow is not None and blow.maneuver.kind == HAYMAKER and bool(blow.coming)


def _unrolled(s: State, who: str) -> list[Blow]:
    return [each for each in s.among(Blow, _is_unrolled) if each.who == who]


@section.answers(LEAVES_OPENING)
def _opening(s: State, who: str) -> Iterator[bool]:
    if _unrolled(s, who) and DELAY(s) == "opening":
        yield True


@section.on(CONDITION_BEGINS, given=(WindUp, "prone"))
def _lost(d: Draft, who: str, called: str) -> None:
    """Whatever stops its maker ends any attack that is due, so only a fall need do that here."""
    if not waiting(d):
        return
    lost: list[Pending] = [*_unrolled(d, who)] if called == "prone" else []
    if called == "prone" or kind_of(d, called).stops:
        lost += [each for each in d.all(WindUp) if each.who == who]
    for each in lost:
        d.say(f"{possessive(name(d, who))} Haymaker is lost.")
        each.cancel(d)


@section.on(ENCOUNTER_ENDS, given=WindUp)
def _never_lands(d: Draft) -> None:
    for each in d.all(WindUp):
        d.say(f"{possessive(name(d, each.who))} Haymaker never lands.")
        each.cancel(d)
