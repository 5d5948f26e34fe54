"""Gathering a seat's offers from the modules, asking only for those in sight that a move has affected."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter, itemgetter

from msgspec import Struct
from msgspec.structs import replace

from derring.core.assembly import MOVES, Moves
from derring.core.cache import Memory, Watched
from derring.core.move import CARD, MAIN, MORE, QUICK, TURN, Move, Offer
from derring.core.state import GM, State
from derring.games import table
from derring.play.fights.clock import has_turn
from derring.play.rolls.checks import MakeRoll
from derring.script.help import group_of
from derring.table.views.buttons import named, shown
from derring.table.views.view import OfferView

Sight = frozenset[str]
"""The places whose offers are wanted."""
Groups = frozenset[str] | None
"""The groups that a character's sheet has unfolded; None for all. The rest are named, but not judged."""
ROW = "row"
"""In a sight: the GM's small buttons beside a character, but not the character's own."""
ON_CARDS = Sight({CARD})
ON_ROWS = Sight({ROW})
AT_HAND = Sight({MAIN, QUICK, TURN})
ON_SHEETS = AT_HAND | {MORE}
_WAITING, _WAITING_ON_SHEETS = AT_HAND - {TURN}, ON_SHEETS - {TURN}
MOST_SCREENS = 2048
"""For so many, what to ask is kept. A screen whose questions are made afresh loses its kept answers too."""


class Played(Struct, gc=False):
    """A character whom the seat moves for, or with no id and name the table."""

    s: Watched
    who: str
    name: str
    sight: Sight


class Viewer(Struct, frozen=True, gc=False):
    seat: str
    drawn: bool
    unfolded: Groups


class Source(Struct, frozen=True, gc=False, cache_hash=True):
    offers: Callable[..., Iterable[Offer]]
    args: tuple[str, ...]
    wanted: Sight


Cast = tuple[tuple[str, str], ...]
"""The ids and names of those whom a seat moves for."""


class _Asked(Struct, frozen=True, gc=False, eq=False):
    """One kind of answer to cards. Each who might give it has their place in the cast, source and name."""

    whom: list[tuple[int, Source, str]]


class _Placed(Struct, gc=False):
    rank: tuple[bool, bool, bool]
    card: str
    """The key of the waiting thing that it answers, if any."""
    offer: OfferView


def offers(
    s: State, viewer: Viewer, played: list[Played], cards: list[str], answers: Memory
) -> tuple[OfferView, ...]:
    """`cards` are the keys of those in sight. They come and go, so their `answers` are kept apart."""
    moves, seat = MOVES(s), viewer.seat
    found: list[_Placed] = []
    for each in played:
        asked = _sources(moves, seat, each.who, each.sight)
        found += each.s.recall_each((offers, each.who), _from_source, asked, each.name, viewer)
    if cards and played:
        kinds = _asked(moves, seat, tuple([(each.who, each.name) for each in played]))
        # A move that changes what waits does so for everyone, so these are kept by their kind.
        given = answers.watch(s).recall_each(offers, _from_each, kinds, viewer)
        for _, some in sorted(given, key=itemgetter(0)):
            found += some
    found.sort(key=attrgetter("rank"))
    return tuple(
        [
            _on_card(each.offer, cards.index(each.card)) if each.card else each.offer
            for each in found
            if not each.card or each.card in cards
        ]
    )


@lru_cache(maxsize=1024)
def _on_card(offer: OfferView, index: int) -> OfferView:
    """The same object each time, which is quicker to compare."""
    return replace(offer, card=index)


def sight_of(s: State, who: str, opened: bool, turn: str) -> Sight:
    """In a fight, what stands in sight only in a character's turn is not asked for outside it."""
    if turn in ("", who) or has_turn(s, who):
        return ON_SHEETS if opened else AT_HAND
    return _WAITING_ON_SHEETS if opened else _WAITING


def sources(s: State, seat: str, who: str, sight: Sight) -> tuple[Source, ...]:
    """What makes a seat's offers for one character, or with no character for the table."""
    return _sources(MOVES(s), seat, who, sight)


@lru_cache(maxsize=8 * MOST_SCREENS)
def _sources(moves: Moves, seat: str, who: str, sight: Sight) -> tuple[Source, ...]:
    found = []
    for move in moves.offering:
        if move.by != ("gm" if who else "character") and (wanted := _wanted(move, "offers", sight)):
            found.append(Source(_maker(move, wanted), (who, seat), wanted))
    for move in moves.beside if who and seat == GM else ():
        if wanted := _wanted(move, "beside", sight | {QUICK} if ROW in sight else sight):
            found.append(Source(move.beside, (who,), wanted))
    return tuple(found)


def _maker(move: type[Move], wanted: Sight) -> Callable[..., Iterable[Offer]]:
    home = next(each for each in move.__mro__ if {"answers", "offers"} & vars(each).keys())
    return move.answers if wanted == ON_CARDS and "answers" in vars(home) else move.offers


def _wanted(move: type[Move], method: str, sight: Sight) -> Sight:
    wanted = sight & places(move, method)
    return wanted | {MAIN, QUICK} if TURN in wanted else wanted


@lru_cache(maxsize=4096)
def places(move: type[Move], method: str) -> Sight:
    """As declared beside the method. An inherited declaration does not speak for a new method."""
    home = next(each for each in move.__mro__ if method in vars(each))
    return Sight(vars(home).get("places", Move.places).split())


def place_of(offer: Offer) -> str:
    return offer.place if offer.place in (MAIN, QUICK, MORE) else CARD


@lru_cache(maxsize=MOST_SCREENS)
def _asked(moves: Moves, seat: str, cast: Cast) -> tuple[_Asked, ...]:
    found = defaultdict(list)
    for at, (who, name) in enumerate(cast):
        for source in _sources(moves, seat, who, ON_CARDS):
            found[source.offers].append((at, source, name))
    return tuple(map(_Asked, found.values()))


def _from_each(s: Watched, asked: _Asked, viewer: Viewer) -> list[tuple[int, list[_Placed]]]:
    found = []
    for at, source, name in asked.whom:
        if made := [*source.offers(s, *source.args)]:
            found.append((at, _in_sight(s, made, source, name, viewer)))
    return found


def _from_source(s: Watched, source: Source, name: str, viewer: Viewer) -> list[_Placed]:
    made = [*source.offers(s, *source.args)]
    return _in_sight(s, made, source, name, viewer) if made else []


def _in_sight(s: Watched, made: list[Offer], source: Source, name: str, viewer: Viewer) -> list[_Placed]:
    found = []
    for offer in made:
        if place_of(offer) in source.wanted:
            offer.move.seat = viewer.seat
            if viewer.unfolded is None or not name or not _is_folded(s, offer, viewer.unfolded):
                found.append(s.recall((name, offer.label), _placed, offer, name, viewer.drawn))
            else:
                found.append(_Placed(_rank(s, offer), "", named(s, offer, name)))
    return found


def _is_folded(s: State, offer: Offer, unfolded: frozenset[str]) -> bool:
    """A sheet shows some outside their group: beside a figure, or as the form of its named rolls."""
    if offer.place != MORE or offer.about or offer.move.verb == MakeRoll.verb:
        return False
    return group_of(type(offer.move), s) not in unfolded


def _placed(s: Watched, offer: Offer, name: str, drawn: bool) -> _Placed:
    seen = shown(s, offer.move.unfold(s, offer), name, drawn)
    return _Placed(_rank(s, offer), offer.place if seen.place == "card" else "", seen)


def _rank(s: State, offer: Offer) -> tuple[bool, bool, bool]:
    # Among the other moves, the game's own come before those that every table has.
    common = offer.place == MORE and MOVES(s).home[type(offer.move)] is table
    return not offer.leads, offer.move.late, common
