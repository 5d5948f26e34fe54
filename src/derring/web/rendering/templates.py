"""The templates, their filters, and the pieces that are drawn once for each value."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from itertools import filterfalse, zip_longest
from operator import attrgetter
from typing import Any, TypeVar
from zlib import crc32

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from derring.core.panels import Figure, Meter
from derring.core.text import in_quotes, quote, signed, whole
from derring.table.views.view import Blank, OfferView, Unopened, Why
from derring.web.rendering.environment import ScreenEnvironment

T = TypeVar("T")
COLOURS = 8
"""How many badge colours the style sheet has."""
REMEMBERED = 4096
"""How many drawn pieces of each sort are kept."""
Panel = str | tuple[str, ...]
"""HTML, whole or in pieces. A piece that a page already has is not sent to it again."""
SLOT = Markup("<slot>")


def render(template: str, **context: Any) -> str:
    return _templates(Environment).get_template(template).render(context)


def panel(name: str, /, **context: Any) -> str:
    template = _panel(name)
    values = template.new_context({**template.globals, **context}, shared=True)
    return "".join(template.root_render_func(values)).strip()


same_panel = lru_cache(maxsize=2 * REMEMBERED)(panel)
"""For a panel that depends on a few values alone. A long one is a `frame` with remembered pieces in it."""


@lru_cache(maxsize=256)
def frame(name: str, /, **context: Hashable) -> tuple[str, str]:
    """What comes before a template's `slot`, and what comes after."""
    before, _, after = panel(name, slot=SLOT, **context).partition(SLOT)
    return before, after


@cache
def _panel(name: str) -> Template:
    template = _templates(ScreenEnvironment).get_template(f"panels/{name}.html")
    # Jinja walks a chain of globals on every render, which costs as much as a small panel does.
    template.globals = dict(template.globals)
    return template


def _piece(part: str, name: str, kind: type[str] = Markup) -> Callable[..., str]:
    """A macro that is drawn once for each value: most of a screen is as it was before the move."""

    @lru_cache(maxsize=REMEMBERED)
    def draw(*args: Hashable, **options: Hashable) -> str:
        drawn = getattr(_macros(part), name)(*args, **options)
        return drawn if kind is Markup else kind(drawn)

    return draw


@cache
def _macros(part: str) -> object:
    return _templates(ScreenEnvironment).get_template(f"parts/{part}.html").module


icon = _piece("symbols", "icon")
badge, meter, score = (_piece("drawn", name) for name in ("badge", "meter", "score"))
offer = _piece("offers", "offer")
# These are sent as they are, and never stand in a template.
card, row, hero = (
    _piece("card", "card", str),
    _piece("character", "row", str),
    _piece("character", "hero", str),
)


def having(items: Iterable[T], field: str, other: str = "") -> list[T]:
    """Those with something in either field. Jinja's `selectattr` is many times slower."""
    return [*filter(_has(field, other), items)]


def lacking(items: Iterable[T], field: str, other: str = "") -> list[T]:
    return [*filterfalse(_has(field, other), items)]


@cache
def _has(field: str, other: str) -> Callable[[Any], object]:
    return (lambda each: getattr(each, field) or getattr(each, other)) if other else attrgetter(field)


def grouped(items: Iterable[T], attribute: str = "group") -> list[tuple[str, list[T]]]:
    """Groups in the order in which they first appear."""
    groups: dict[str, list[T]] = defaultdict(list)
    for item in items:
        groups[getattr(item, attribute)].append(item)
    return list(groups.items())


def cited(reasons: Iterable[Why]) -> list[tuple[str, str]]:
    """Each message once, with all its rules."""
    return [(message, ", ".join(why.rule for why in whys)) for message, whys in grouped(reasons, "message")]


def told(reasons: Iterable[Why]) -> str:
    return " ".join(dict.fromkeys(each.message for each in reasons))


def has_form(offer: OfferView) -> bool:
    return isinstance(offer, Unopened) or any(blank.kind != "fixed" for blank in offer.blanks)


def setter(figure: Figure, who: str) -> OfferView:
    """The form by which the GM changes a figure."""
    label, stored = figure.name or figure.label, figure.stored or figure.value
    number = whole(stored)
    value = (
        Blank("value", label, "text", value=stored)
        if number is None
        else Blank("value", label, "number", value=str(number), required=True)
    )
    start = Blank("set", "", "fixed", prefix=f"set {figure.fact}")
    return OfferView(f"Set {label}", "set", "", who, ask=True, blanks=(start, value))


def amount(number: float) -> str:
    """A quantity as players write it: 2½."""
    if number * 2 % 2 == 1:
        return f"{'−' if number < 0 else ''}{int(abs(number)) or ''}½"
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


def as_json(offer: OfferView) -> Markup:
    """An offer for the page's script, to stand between single quotes in a tag."""
    text = msgspec.json.encode(offer).decode()
    return Markup(text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;").replace(">", "&gt;"))


@cache
def _templates(kind: type[Environment]) -> Environment:
    templates = kind(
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
        has_form,
        having,
        in_quotes,
        initials,
        lacking,
        pips,
        quote,
        setter,
        signed,
        spilled,
        told,
    )
    templates.filters.update({each.__name__: each for each in filters})
    templates.globals.update(badge=badge, icon=icon, meter=meter, score=score, offer=offer)
    return templates
