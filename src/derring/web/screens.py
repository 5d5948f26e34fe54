"""A seat's view, drawn as panels of HTML. Nothing here knows a game or a rule."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup
from msgspec.structs import replace

from derring.core.panels import Figure, Meter
from derring.core.state import State
from derring.core.text import listing, quote, signed, whole
from derring.lab.bout import BOTS
from derring.play.characters import must_be_named
from derring.play.powers import powers
from derring.play.quotes import BUILDER
from derring.play.rolling import Called
from derring.table.view import Blank, LogLine, Offer, View, Waiting, Why

T = TypeVar("T")
COLOURS = 8
"""How many badge colours the style sheet has."""
REMEMBERED = 4096
"""How many drawn pieces of each sort are kept."""


class Sorted(NamedTuple):
    """A view's offers by where they stand."""

    main: dict[str, list[Offer]]
    quick: dict[str, list[Offer]]
    more: dict[str, list[Offer]]
    cards: dict[int, list[Offer]]


def panels(
    view: View,
    name: str = "",
    focus: Collection[str] = frozenset(),
    builds: Mapping[str, list[str]] | None = None,
) -> dict[str, str]:
    """Each panel's HTML by the id of its element. `focus` names the sheets that are open."""
    offers = sort_offers(view.offers)
    mine = {each.name for each in view.characters if each.mine}
    cards = gather_calls(view.waiting, offers.cards)[::-1]
    answerable = {index for index, each in cards if each.who in mine or offers.cards[index]}
    if view.role == "player":
        cards.sort(key=lambda card: (mine.isdisjoint(card[1].card.waits_on), not offers.cards[card[0]]))
    context = {"view": view, "name": name, "focus": focus, "offers": offers}
    context |= {"cards": cards, "answerable": answerable, "builds": builds or {}}
    context["bots"] = view.game.partition(" +")[0] in BOTS
    player, role = view.role == "player", view.role
    own = tuple(
        (each, tuple(offers.main[each.name]), tuple(offers.quick[each.name]))
        for each in view.characters
        if each.mine
    )
    return {
        "now": _panel("now", **context),
        "table-moves": _same_panel("table-moves", offers=tuple(offers.main[""])),
        "quick-moves": _same_panel("quick-moves", offers=tuple(offers.quick[""]), role=role),
        "pools": _same_panel("pools", meters=view.meters),
        "cast": _same_panel("own", heroes=own) if player else _panel("cast", **context),
        "party": _same_panel("party", characters=view.characters, round=bool(view.round)) if player else "",
        "waiting": _panel("waiting", **context),
        "last": _same_panel("last", lines=view.log[-1:]),
        "undo": _same_panel("undo", undo=view.undo, redo=view.redo, role=role),
        "sheet": _panel("sheet", **context) if focus else "",
        "log": "".join(map(_log_line, view.log)),
    }


def _panel(panel: str, /, **context: Any) -> str:
    return render(f"panels/{panel}.html", **context).strip()


_same_panel = lru_cache(maxsize=2 * REMEMBERED)(_panel)
"""For a panel that depends on a few values alone, which seldom change."""


def buildable(s: State, view: View, focus: Collection[str]) -> dict[str, list[str]]:
    """Each open sheet on which this seat can use the power builder, with the names of its powers."""
    return {
        each.name: [held.name for held in powers(s, must_be_named(s, each.name).id)]
        for each in view.characters
        if each.mine and each.name in focus and BUILDER.all(s)
    }


def render(template: str, **context: Any) -> str:
    return _template(template).render(context)


@cache
def _template(name: str) -> Template:
    template = _templates().get_template(name)
    # Jinja walks a chain of globals on every render, which costs as much as a small panel does.
    template.globals = dict(template.globals)
    return template


def _remembered(part: str, name: str) -> Callable[..., Markup]:
    """A macro that is drawn once for each value: most of a screen is as it was before the move."""

    @lru_cache(maxsize=REMEMBERED)
    def draw(*args: Hashable, **options: Hashable) -> Markup:
        return Markup(getattr(_macros(part), name)(*args, **options))

    def call(*args: Any, **options: Any) -> Markup:
        return draw(*[tuple(each) if type(each) is list else each for each in args], **options)

    return call


@cache
def _macros(part: str) -> object:
    return _templates().get_template(f"parts/{part}.html").module


PIECES = {
    name: _remembered(part, name)
    for part, name in (("offers", "offer"), ("character", "character"), ("card", "card"), ("drawn", "meter"))
}


@lru_cache(maxsize=4 * REMEMBERED)
def _log_line(line: LogLine) -> str:
    return render("parts/log.html", it=line)


def sort_offers(offers: Iterable[Offer]) -> Sorted:
    found = Sorted(defaultdict(list), defaultdict(list), defaultdict(list), defaultdict(list))
    beside = {"main": found.main, "quick": found.quick}
    for offer in offers:
        if offer.place == "card" and offer.card is not None:
            found.cards[offer.card].append(offer)
        else:
            beside.get(offer.place, found.more)[offer.who].append(offer)
    return found


def gather_calls(waiting: Iterable[Waiting], answers: dict[int, list[Offer]]) -> list[tuple[int, Waiting]]:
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
        answers[first] = list({offer.line: offer for offer in answers[first] + answers[index]}.values())
    return list(cards.items())


def grouped(items: Iterable[T], attribute: str = "group") -> list[tuple[str, list[T]]]:
    """Groups in the order in which they first appear."""
    groups: dict[str, list[T]] = defaultdict(list)
    for item in items:
        groups[getattr(item, attribute)].append(item)
    return list(groups.items())


def is_spend(offer: Offer) -> bool:
    return bool(offer.price or offer.odds)


def cited(reasons: Iterable[Why]) -> list[tuple[str, str]]:
    """Each message once, with all its rules."""
    return [(message, ", ".join(why.rule for why in whys)) for message, whys in grouped(reasons, "message")]


def waiting_in_words(waiting: Iterable[Waiting]) -> str:
    """Each title once, with everyone that it waits on."""
    said = []
    for title, cards in grouped((each.card for each in waiting), "title"):
        names = dict.fromkeys(name for card in cards for name in card.waits_on)
        said.append(f"{title} (waits on {listing(names)})" if names else title)
    return " · ".join(said)


def setter(figure: Figure, who: str) -> Offer:
    """The form by which the GM changes a figure."""
    stored = figure.stored or figure.value
    number = whole(stored)
    value = (
        Blank("value", figure.label, "text", value=stored)
        if number is None
        else Blank("value", figure.label, "number", value=str(number), required=True)
    )
    start = Blank("set", "", "fixed", prefix=f"set {figure.fact}")
    return Offer(f"Set {figure.label}", "set", "", who, ask=True, blanks=(start, value))


def amount(number: float) -> str:
    """A quantity as players write it: 2½."""
    if number * 2 % 2 == 1:
        return f"{'−' * (number < 0)}{int(abs(number)) or ''}½"
    return f"{number:.10g}".replace("-", "−")


def pips(meter: Meter) -> list[tuple[str, str]]:
    """The left and right half of each pip, named by the part that fills it."""
    halves = [part for part, size in meter.parts or [("left", meter.value)] for _ in range(round(size * 2))]
    halves += ["empty"] * (round((meter.top or 0) * 2) - len(halves))
    return list(zip_longest(halves[::2], halves[1::2], fillvalue="empty"))


def spilled(parts: Iterable[tuple[str, float]]) -> list[str]:
    """A bag's cubes one by one, with every colour coming before any second of a colour."""
    heaps = ([colour] * min(int(count), 6) for colour, count in parts)
    return [colour for layer in zip_longest(*heaps) for colour in layer if colour]


def colour(name: str) -> int:
    return crc32(name.encode()) % COLOURS


def initials(name: str) -> str:
    return "".join(word[0] for word in name.split()[:2]).upper()


def as_json(offer: Offer) -> str:
    """An offer for the page's script, which fills in its blanks."""
    return msgspec.json.encode(offer).decode()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("derring.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    filters = (
        amount,
        as_json,
        cited,
        colour,
        grouped,
        initials,
        pips,
        quote,
        setter,
        signed,
        spilled,
        waiting_in_words,
    )
    templates.filters.update({each.__name__: each for each in filters})
    templates.globals.update(PIECES)
    templates.tests["spend"] = is_spend
    return templates
