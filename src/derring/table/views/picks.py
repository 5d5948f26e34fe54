"""A form's pick-list: each pick is tried on a copy of the table, and those that help come first."""

from collections.abc import Iterator

from msgspec import Struct

from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.engine import judge
from derring.core.move import MAIN, MORE, QUICK, Gauge, Move, Offer, arguments
from derring.core.state import State
from derring.core.text import percent, tell
from derring.errors import NotYours, Unreadable
from derring.play.characters.character import must_be_named, plays
from derring.play.hooks import GAUGES
from derring.table.views.buttons import odds_of

_URGENCY = {MAIN: 0.9, QUICK: 0.9, MORE: 0.3}
_ANSWERS_A_CARD = 10
_POINTS = 20
"""What certainty is worth."""


class PickView(Struct, frozen=True):
    label: str
    values: dict[str, str]
    """By the names of the form's blanks."""
    helps: str
    """The most that it does just now, or if the table finds nothing, what it is for."""
    note: str


def pick_list(s: State, seat: str, called: str, verb: str) -> list[PickView]:
    """Raises `NotYours` for another seat's character."""
    mover = must_be_named(s, called, seat)
    if not plays(s, seat, mover.id):
        raise NotYours(f"{mover.name} is not yours to play.")
    if verb not in MOVES(s).verbs:
        raise Unreadable("That move has no form.")
    picks = [each for each in MOVES(s).verbs[verb].picks(s, mover.id) if not any(each.move.forbid(s))]
    before, found = _gauges(s, mover.id, seat) if picks else {}, []
    for pick in picks:
        pick.move.apply(trial := Draft(s))
        gain, helps = max(_gains(before, _gauges(trial.done(), mover.id, seat)), default=(0, pick.gist))
        view = PickView(pick.label, _values(s, pick.move), helps, pick.note)
        found.append(((pick.last, -gain), view))
    return [view for _, view in sorted(found, key=lambda each: each[0])]


def _values(s: State, move: Move) -> dict[str, str]:
    given = ((field, getattr(move, field.name)) for field in arguments(type(move)))
    return {field.word: field.arg.show(value, s) if value else "" for field, value in given}


def _gains(before: dict[str, Gauge], after: dict[str, Gauge]) -> Iterator[tuple[float, str]]:
    for what, now in after.items():
        if what not in before:
            if not now.reads:
                yield now.worth, what
        elif now.worth > (was := before[what]).worth:
            yield round(now.worth - was.worth, 6), f"{was.reads} → {now.reads} {what}"


def _gauges(s: State, who: str, seat: str) -> dict[str, Gauge]:
    """The game's own, and what the seat's buttons would show. So nothing secret is among them."""
    found = [*GAUGES(s, who, seat)]
    for move in MOVES(s).offering:
        if move.by != "gm" and not move.late:
            found += [each for offer in move.offers(s, who, seat) for each in _of_offer(s, offer, seat)]
    return {each.what: each for each in found}


def _of_offer(s: State, offer: Offer, seat: str) -> Iterator[Gauge]:
    move, urgency = offer.move, _URGENCY.get(offer.place, _ANSWERS_A_CARD)
    move.seat = seat
    offer = move.unfold(s, offer)
    label = tell(offer.label, move.by_gm)
    yield Gauge("", f"adds “{label}”", urgency)
    for field in arguments(type(move)):
        if field.name in (*offer.asks, *offer.advanced):
            yield Gauge("", f"adds the option “{field.arg.label}”", urgency * 0.9)
    verdict = judge(s, move)
    if price := " + ".join(filter(None, (tell(each.label(s), move.by_gm) for each in verdict.costs))):
        yield Gauge("", f"“{label}” costs: {price}", urgency * 0.8)
    if not verdict.reasons and not price:
        yield Gauge("", f"“{label}” is free", urgency * 0.8)
    if (odds := odds_of(s, move, verdict)) and odds.chance is not None:
        yield Gauge(percent(odds.chance), f"{odds.of} ({label})", urgency * _POINTS * float(odds.chance))
