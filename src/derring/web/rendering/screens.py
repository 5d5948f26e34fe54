"""A seat's view, laid out as panels of HTML. Nothing here knows a game or a rule."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.panels import Card
from derring.core.rules import Mix
from derring.core.text import listing
from derring.lab.bots import BOTS
from derring.play.fights.initiative import Initiative
from derring.play.rolls.calls import Called
from derring.play.rolls.checks import MakeRoll
from derring.play.rolls.moves import Announce, Close
from derring.play.rolls.roll import Roll
from derring.table.views.view import CharacterView, EncounterView, LogLine, OfferView, View, Waiting
from derring.web.rendering import sheet
from derring.web.rendering.templates import (
    REMEMBERED,
    Panel,
    card,
    frame,
    grouped,
    has_form,
    having,
    hero,
    lacking,
    panel,
    row,
    same_panel,
)

OVER_THE_ROLLS = (Announce.verb, Close.verb)
"""The GM's quick moves that stand over the open rolls, and not with the others."""
CROWD = 3
"""So many rolls, or calls for one, fold to a line each."""


class Sorted(NamedTuple):
    """A view's offers by where they stand."""

    main: dict[str, tuple[OfferView, ...]]
    quick: dict[str, tuple[OfferView, ...]]
    more: dict[str, tuple[OfferView, ...]]
    cards: dict[int, tuple[OfferView, ...]]


def panels(
    view: View,
    name: str = "",
    focus: Collection[str] = frozenset(),
    builds: Mapping[str, list[str]] | None = None,
) -> dict[str, str]:
    """Each panel's HTML by the id of its element. `focus` names the sheet that is open."""
    return {
        id: each if isinstance(each, str) else "".join(each)
        for id, each in pieces(view, name, focus, builds).items()
    }


def pieces(
    view: View,
    name: str = "",
    focus: Collection[str] = frozenset(),
    builds: Mapping[str, list[str]] | None = None,
) -> dict[str, Panel]:
    """As `panels`, with the long ones in pieces."""
    offers, role, player = sort_offers(view.offers), view.role, view.role == "player"
    mine = having(view.characters, "mine")
    names = [each.name for each in mine]
    cards = gather_calls(view.waiting, offers.cards)[::-1]
    asked: list[OfferView] = []
    if player and cards:
        cards.sort(key=lambda each: (not _waits_on(each[1], names), not offers.cards[each[0]]))
        asked = [roll for who in names if (roll := promote_asked_roll(who, cards, offers, view.turn))]
    elif role == "gm" and cards[1:]:
        cards = next_step_first(cards, offers.cards)
    awaited = cards[0][1].card.title if player and cards and _waits_on(cards[0][1], names) else ""
    quick = tuple([each for each in offers.quick[""] if each.verb not in OVER_THE_ROLLS and not each.about])
    return {
        "now": same_panel(
            "now",
            title=name or view.title,
            clock=view.clock,
            turn=view.turn,
            yours=player and view.turn in names,
            waiting=waiting_in_words(tuple([each.card for _, each in cards])),
            awaited=bool(awaited),
        ),
        "table-moves": same_panel("table-moves", offers=offers.main[""]),
        "quick-moves": same_panel("quick-moves", offers=quick, role=role, forecast=_has_forecast(view)),
        "pools": same_panel("pools", meters=view.meters),
        "cast": _own(mine, offers) if player else _cast(view, offers),
        "party": _party(view) if player else "",
        "waiting": _waiting(view, offers, cards, names),
        "last": same_panel("last", lines=view.log[-1:]),
        "undo": same_panel("undo", undo=view.undo, redo=view.redo, role=role),
        "asked": same_panel("asked", title=awaited, rolls=tuple(asked), several=len(mine) > 1),
        **dict.fromkeys(sheet.PARTS, ""),
        **(_sheet(view, focus, cards, offers, builds or {}) if focus else {}),
        "log": _log(view.log),
    }


def _sheet(
    view: View,
    focus: Collection[str],
    cards: list[tuple[int, Waiting]],
    offers: Sorted,
    builds: Mapping[str, list[str]],
) -> dict[str, Panel]:
    if it := sheet.shown(view, focus):
        who = it.name
        main, quick = offers.main[who], offers.quick[who]
        more = offers.more[who]
        if view.role == "gm":
            asked = _asked_roll(who, cards, offers)  # The GM has it on its card, beside the panel.
            if asked.verb != MakeRoll.verb if asked else _in_an_action(who, cards, view.turn):
                main, quick = _with_roll_small(main, quick)
                if asked:  # Another attack would be the wrong tap while this one has a roll to come.
                    quick = (*[replace(each, place="quick") for each in main], *quick)
                    main = ()
            if (shown := _on_the_row(quick)) and not shown.about:
                quick, more = tuple([each for each in quick if each is not shown]), (*more, shown)
        return sheet.sheet(view, it, main, quick, more, builds.get(who))
    return sheet.gm_moves(offers.more[""]) if "" in focus and view.role == "gm" else {}


def _own(mine: list[CharacterView], offers: Sorted) -> Panel:
    before, after = frame("own")
    return before, *[hero(each, offers.main[each.name]) for each in mine], after


def _asked_roll(who: str, cards: list[tuple[int, Waiting]], offers: Sorted) -> OfferView | None:
    """The roll that is asked of a character, or that their action leads to."""
    under_way = any(each.who == who and each.kind != Roll.kind for _, each in cards)
    free = [
        [
            offer
            for offer in offers.cards[index]
            if offer.who == who and not (offer.price or offer.reasons)
            # Letting a roll stand is no rival to the throw that follows from it.
            if offer.throws or not (under_way and each.kind == Roll.kind)
        ]
        for index, each in cards
        # The next step stands under the latest roll, which may be the target's.
        if who in each.card.waits_on or (under_way and (each.who == who or each.kind == Roll.kind))
    ]
    # A card with several answers is a choice, and no one of them is what is asked.
    return next((answers[0] for answers in free if len(answers) == 1 and answers[0].throws), None)


def _with_roll_small(main: sheet.Offers, quick: sheet.Offers) -> tuple[sheet.Offers, sheet.Offers]:
    """The large and the small buttons, with the bare Roll among the small."""
    rolls = [replace(each, place="quick", ask=True) for each in main if each.verb == MakeRoll.verb]
    return tuple([each for each in main if each.verb != MakeRoll.verb]), (*rolls, *quick)


def _in_an_action(who: str, cards: list[tuple[int, Waiting]], turn: str) -> bool:
    """Whether their attack or use waits, or a step of one at them. Roll would then be the wrong roll."""
    return any(
        (each.who == who and each.sort == "attack")
        or (who in (each.who, turn) and each.step and each.sort != "initiative")
        for _, each in cards
    )


def promote_asked_roll(
    who: str, cards: list[tuple[int, Waiting]], offers: Sorted, turn: str = ""
) -> OfferView | None:
    """The roll that is asked of a hero becomes their large button."""
    asked = _asked_roll(who, cards, offers)
    if asked is None:
        if _in_an_action(who, cards, turn):
            offers.main[who], offers.quick[who] = _with_roll_small(offers.main[who], offers.quick[who])
        return None
    bare = next((each for each in offers.main[who] if each.verb == MakeRoll.verb), None)
    others, quick = _with_roll_small(offers.main[who], offers.quick[who])
    if asked.verb == MakeRoll.verb and bare:
        asked = bare  # Roll answers the GM's call as it is.
    else:
        offers.quick[who] = quick
    offers.main[who] = (asked, *others)
    return asked


def _on_the_row(quick: Iterable[OfferView]) -> OfferView | None:
    """A row's one move is the GM's own, and takes one tap. One with no options, such as Reveal, is first."""
    own = [each for each in quick if each.line.startswith(f"{each.verb} ") and not (each.ask or each.reasons)]
    return min(own, key=has_form, default=None)


def _cast(view: View, offers: Sorted) -> Panel:
    found = [] if view.characters else [same_panel("cast", nobody=True, role=view.role)]
    for fighting, group in grouped(view.characters, "fighting"):
        before, after = frame(
            "cast",
            nobody=False,
            role=view.role,
            first=not found,
            fighting=fighting,
            in_fight=bool(view.round),
        )
        found += before, *[_row(each, offers.quick[each.name]) for each in group], after
    for name, staged in (("staged", True), ("unstaged", False)) if view.encounters else ():
        if some := _encounters(view, offers, staged):
            found.append(same_panel(name, encounters=some))
    return tuple(found)


@lru_cache(maxsize=REMEMBERED)
def _row(it: CharacterView, quick: sheet.Offers) -> str:
    return row(it, _on_the_row(quick))


def _encounters(view: View, offers: Sorted, staged: bool) -> tuple[tuple[EncounterView, sheet.Offers], ...]:
    """Those that are staged, or else those that can be, each with its buttons."""
    found = (
        (each, tuple([offer for offer in offers.quick[""] if offer.about == each.name]))
        for each in view.encounters
        if each.staged == staged
    )
    return tuple([(each, buttons) for each, buttons in found if buttons])


def _has_forecast(view: View) -> bool:
    return (
        view.role == "gm"
        and len({each.hero for each in view.characters}) > 1
        and Mix.read(view.game).game in BOTS
    )


def _party(view: View) -> Panel:
    before, after = frame("party", in_fight=bool(view.round))
    return before, *map(row, view.characters), after


def _waiting(view: View, offers: Sorted, cards: list[tuple[int, Waiting]], mine: list[str]) -> Panel:
    """What a player can answer comes right under Roll, then their small moves, then what they only watch."""
    player, several, last = view.role == "player", len(mine) > 1, view.last_throw
    shut = folded(cards) if cards and not player else ()
    above: list[str] = []
    below: list[str] = []
    for at, (index, each) in enumerate(cards):
        answers = offers.cards[index]
        answerable = player and (each.who in mine or bool(answers))
        (above if answerable else below).append(
            card(
                each.card,
                f"{each.kind} {each.who}",
                answers,
                each.who,
                several=several,
                brief=not answerable if player else index in shut or at > 0,
                yours=player and _waits_on(each, mine),
                shut=index in shut,
            )
        )
    if last and last.score and (last.score.total is None or (last.score.throw and cards)):
        above.insert(0, card(last, "last", past=True, brief=bool(cards)))
    elif last and not any(each.card.score for each in view.waiting):
        below.append(card(last, "last", past=True, brief=bool(cards)))
    for name in mine if player else [""]:
        small = offers.quick[name]
        own = lacking(small, "about") if name else [each for each in small if each.verb in OVER_THE_ROLLS]
        if own:
            above.append(same_panel("small-moves", name=name, offers=tuple(own), several=several))
    before, after = frame("waiting", quiet=not (player or cards or last))
    return before, *above, *below, after


def next_step_first(
    cards: list[tuple[int, Waiting]], answers: Mapping[int, sheet.Offers]
) -> list[tuple[int, Waiting]]:
    """Of one character's like cards, as a mob's hits are, any with a throw that is due comes first."""

    def is_held_up(each: tuple[int, Waiting]) -> bool:
        return not any(offer.throws and not (offer.price or offer.reasons) for offer in answers[each[0]])

    runs = groupby(cards, key=lambda each: (each[1].kind, each[1].who))
    return [each for _, run in runs for each in sorted(run, key=is_held_up)]


def folded(cards: list[tuple[int, Waiting]]) -> set[int]:
    """The rolls that fold to a line each: a crowd of them, and initiative once play has moved past it."""
    rolls = {index: each.sort for index, each in cards if each.kind in (Roll.kind, Called.kind)}
    initiative = {index for index, sort in rolls.items() if sort == "initiative"}
    others = rolls.keys() - initiative
    if len(others) >= CROWD:
        return set(rolls)
    calls = sum(each.kind == Initiative.kind for _, each in cards)  # Its buttons must stay in sight.
    return initiative if others or len(initiative) + calls >= CROWD else set()


def _waits_on(waiting: Waiting, names: list[str]) -> bool:
    return not set(names).isdisjoint(waiting.card.waits_on)


@lru_cache(maxsize=16)
def _log(lines: tuple[LogLine, ...]) -> Panel:
    """Every player has the same one."""
    return tuple(map(_log_line, lines))


@lru_cache(maxsize=4 * REMEMBERED)
def _log_line(line: LogLine) -> str:
    return panel("log-line", it=line)


def sort_offers(offers: Iterable[OfferView]) -> Sorted:
    found = Sorted(defaultdict(tuple), defaultdict(tuple), defaultdict(tuple), defaultdict(tuple))
    beside = {"main": found.main, "quick": found.quick}
    for offer in offers:
        if offer.card is not None:
            found.cards[offer.card] += (offer,)
        else:
            beside.get(offer.place, found.more)[offer.who] += (offer,)
    return found


def gather_calls(
    waiting: Iterable[Waiting], answers: dict[int, tuple[OfferView, ...]]
) -> list[tuple[int, Waiting]]:
    """The cards by their index. One call for several rolls becomes one card, with all their `answers`."""
    cards: dict[int, Waiting] = {}
    calls: dict[str, int] = {}
    for index, each in enumerate(waiting):
        first = calls.setdefault(each.card.title, index) if each.kind == Called.kind else index
        if first == index:
            cards[index] = each
            continue
        card = replace(each.card, waits_on=cards[first].card.waits_on + each.card.waits_on)
        cards[first] = replace(cards[first], card=card)
        each_once = {offer.line: offer for offer in answers[first] + answers[index]}.values()
        answers[first] = tuple(sorted(each_once, key=lambda offer: (not offer.throws, bool(offer.who))))
    return list(cards.items())


@lru_cache(maxsize=64)
def waiting_in_words(waiting: tuple[Card, ...]) -> str:
    """Each title once, with everyone that it waits on, unless it is about them already."""
    said = []
    for title, cards in grouped(waiting, "title"):
        names = dict.fromkeys(name for card in cards for name in card.waits_on)
        told = (
            not names or title.startswith(f"{listing(names)} is ") or title.endswith(f" at {listing(names)}")
        )
        said.append(title if told else f"{title} (waits on {listing(names)})")
    return " · ".join(said)
