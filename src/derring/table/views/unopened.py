"""Building the form of an offer that a screen has drawn without it."""

from msgspec import Struct

from derring.core.cache import Watched
from derring.core.move import CARD
from derring.core.state import GM, State
from derring.core.text import tell
from derring.errors import NotYours, Reason, Refused
from derring.play.characters.character import must_be_named, plays
from derring.table.views.buttons import shown
from derring.table.views.offers import ON_CARDS, ON_SHEETS, place_of, sources
from derring.table.views.seat import cards_of
from derring.table.views.view import Blank


class Tapped(Struct, frozen=True):
    """The fields of an offer by which it is found again."""

    who: str
    verb: str
    label: str
    line: str
    stamp: str = ""
    card: int | None = None


def blanks_of(s: State, seat: str, tapped: Tapped) -> tuple[Blank, ...]:
    """Raises `NotYours` for another seat's character, and `Refused` if the offer is no longer made."""
    who = must_be_named(s, tapped.who, seat).id if tapped.who else ""
    if not (plays(s, seat, who) if who else seat == GM):
        raise NotYours("That move is not yours to make.")
    cards = list(cards_of(s, seat))
    found: dict[tuple[bool, bool], tuple[Blank, ...]] = {}
    for source in sources(s, seat, who, ON_SHEETS | ON_CARDS):
        for offer in source.offers(s, *source.args):
            offer.move.seat = seat
            in_sight = place_of(offer) != CARD or offer.place in cards
            if in_sight and (offer.move.verb, tell(offer.label, seat == GM)) == (tapped.verb, tapped.label):
                whole = shown(Watched(s), offer.move.unfold(s, offer), tapped.who, drawn=False)
                if whole.line == tapped.line:
                    card = cards.index(offer.place) if offer.place in cards else None
                    # Two cards may have the same button, and a card's index changes as others go.
                    found.setdefault((whole.stamp == tapped.stamp, card == tapped.card), whole.blanks)
    if not found:
        raise Refused([Reason("T-2", "The table moved on before that tap arrived. Look again.", firm=True)])
    return found[max(found)]
