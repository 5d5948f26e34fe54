"""A screen asks only for the offers in sight, and must lack none of them."""

import re

from msgspec import convert

from derring.core.assembly import MOVES
from derring.core.move import CARD, MAIN, QUICK, TURN
from derring.core.pending import Pending
from derring.core.state import DISPLAY, GM
from derring.play.characters.character import Character, plays
from derring.play.fights.clock import acting, has_turn
from derring.table.views.offers import place_of, places
from derring.table.views.unopened import Tapped, blanks_of
from derring.table.views.view import OfferView, Unopened
from derring.web.rendering.screens import panels


def check_screen(host, fresh, seat, random):
    """`fresh` is the same table with nothing remembered."""
    focus = {random.choice(host.view(seat, ()).characters).name}
    drawn, every = host.view(seat, focus, drawn=True), fresh.view(seat, focus)
    assert _as_seen(drawn, focus) == _as_seen(every, focus)
    check_forms(host.state, seat, drawn.offers, every.offers, random)
    whole = fresh.view(seat, focus, drawn=True).offers
    group = random.choice(whole).group if whole else ""
    folded = host.view(seat, focus, drawn=True, unfolded=frozenset([group])).offers
    for each, full in zip(folded, whole, strict=True):
        assert each == full or (each.label == full.label and full.place == "more" and full.group != group)
    check_places(host.state, seat)
    for each in host.state.every(Pending) if seat != GM else ():
        assert not each.shown_alike or each.card(host.state, seat) == each.card(host.state, DISPLAY)


def _as_seen(view, focus):
    """`check_forms` looks at what the buttons hold for the page's script."""
    return {id: re.sub(r"data-offer='[^']*'", "", html) for id, html in panels(view, focus=focus).items()}


def check_forms(s, seat, drawn, every, random):
    """A button is the whole view's offer but for its form, and opening it gives that."""
    wholes = {_but_for_its_form(each): each.blanks for each in reversed(every)}
    for each in drawn:
        blanks = wholes[_but_for_its_form(each)]
        assert each.blanks == blanks[: len(each.blanks)]
        assert isinstance(each, Unopened) == any(blank.kind != "fixed" for blank in blanks), each.label
    if unopened := [each for each in drawn if isinstance(each, Unopened)]:
        one = random.choice(unopened)
        assert (
            blanks_of(s, seat, convert(one, Tapped, from_attributes=True)) == wholes[_but_for_its_form(one)]
        )


def _but_for_its_form(offer):
    return tuple(getattr(offer, name) for name in OfferView.__struct_fields__ if name != "blanks")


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
