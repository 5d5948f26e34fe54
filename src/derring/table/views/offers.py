"""Gathering a seat's offers from the modules, asking again only those that a move has affected."""

from collections.abc import Callable, Collection, Iterable
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from derring.core.assembly import MOVES
from derring.core.cache import Watched
from derring.core.move import MORE, Offer
from derring.core.state import GM, State
from derring.games import table
from derring.table.views.buttons import shown
from derring.table.views.view import OfferView

Source = Callable[..., Iterable[Offer]]


class _Placed(Struct, gc=False):
    rank: tuple[bool, bool, bool]
    card: str
    """The key of the waiting thing that it answers, if any."""
    offer: OfferView


def offers(
    s: Watched, seat: str, played: list[tuple[str, str]], focus: Collection[str] | None, cards: list[str]
) -> tuple[OfferView, ...]:
    """`played` has the id and name of each character, both empty for the table. `cards` are in sight."""
    found: list[_Placed] = []
    for who, name in played:
        found += s.recall((offers, who), _for_one, seat, who, name, focus is None or name in focus)
    found.sort(key=attrgetter("rank"))
    return tuple(
        [
            replace(each.offer, card=cards.index(each.card)) if each.card else each.offer
            for each in found
            if not each.card or each.card in cards
        ]
    )


def sources(s: State, seat: str, who: str) -> list[tuple[Source, tuple[str, ...]]]:
    """What makes a seat's offers for one character, or with no character for the table; and its arguments."""
    other = "gm" if who else "character"
    found: list[tuple[Source, tuple[str, ...]]] = [
        (move.offers, (who, seat)) for move in MOVES(s).offering if move.by != other
    ]
    if who and seat == GM:
        found += [(move.beside, (who,)) for move in MOVES(s).beside]
    return found


def _for_one(s: Watched, seat: str, who: str, name: str, opened: bool) -> list[_Placed]:
    found = []
    for at, (source, args) in enumerate(s.recall(sources, sources, seat, who)):
        found += s.recall(at, _from_source, source, args, seat, name, opened)
    return found


def _from_source(
    s: Watched, source: Source, args: tuple[str, ...], seat: str, name: str, opened: bool
) -> list[_Placed]:
    found = []
    for offer in source(s, *args):
        if opened or offer.place != MORE:
            offer.move.seat = seat
            found.append(s.recall(offer.label, _placed, offer, name))
    return found


def _placed(s: Watched, offer: Offer, name: str) -> _Placed:
    # Among the other moves, the game's own come before those that every table has.
    common = offer.place == MORE and MOVES(s).home[type(offer.move)] is table
    seen = shown(s, offer, name)
    rank = not offer.leads, offer.move.late, common
    return _Placed(rank, offer.place if seen.place == "card" else "", seen)
