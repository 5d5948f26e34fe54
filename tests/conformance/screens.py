"""A screen asks only for the offers in sight, and must lack none of them."""

from derring.core.assembly import MOVES
from derring.core.move import CARD, MAIN, QUICK, TURN
from derring.core.pending import Pending
from derring.core.state import DISPLAY, GM
from derring.play.characters.character import Character, plays
from derring.play.fights.clock import acting, has_turn
from derring.table.views.offers import place_of, places
from derring.web.rendering.screens import panels


def check_screen(host, fresh, seat, random):
    """`fresh` is the same table with nothing remembered."""
    focus = {random.choice(host.view(seat, ()).characters).name}
    assert panels(host.view(seat, focus, drawn=True), focus=focus) == panels(
        fresh.view(seat, focus), focus=focus
    )
    whole = fresh.view(seat, focus, drawn=True).offers
    group = random.choice(whole).group if whole else ""
    folded = host.view(seat, focus, drawn=True, unfolded=frozenset([group])).offers
    for each, full in zip(folded, whole, strict=True):
        assert each == full or (each.label == full.label and full.place == "more" and full.group != group)
    check_places(host.state, seat)
    for each in host.state.every(Pending) if seat != GM else ():
        assert not each.shown_alike or each.card(host.state, seat) == each.card(host.state, DISPLAY)


def check_places(s, seat):
    played = [each.id for each in s.all(Character) if plays(s, seat, each.id)]
    for who in [*played, ""] if seat == GM else played:
        for move in MOVES(s).offering:
            if move.by != ("gm" if who else "character"):
                offers = list(move.offers(s, who, seat))
                _check(s, who, move, "offers", offers)
                on_cards = [each for each in move.answers(s, who, seat) if place_of(each) == CARD]
                assert on_cards == [each for each in offers if place_of(each) == CARD]
        for move in MOVES(s).beside if who and seat == GM else ():
            _check(s, who, move, "beside", move.beside(s, who))


def _check(s, who, move, method, offers):
    declared = places(move, method)
    if TURN in declared and (has_turn(s, who) or not acting(s)):
        declared |= {MAIN, QUICK}
    assert {place_of(each) for each in offers} <= declared, f"{move.__name__}.places leaves one out"
