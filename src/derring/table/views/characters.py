"""The characters in a view: their rows, and what an open sheet adds."""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat

from msgspec import Struct
from msgspec.structs import replace

from derring.core.cache import Watched
from derring.core.panels import Figure, Meter, SheetRoll, Tag, Widget
from derring.core.state import DISPLAY, GM, State
from derring.core.text import tell
from derring.play.characters import character as cast
from derring.play.characters.edits import may_edit
from derring.play.conditions.condition import is_down
from derring.play.fights.clock import fight
from derring.play.hooks import PANEL, SHEET
from derring.table.views.view import CharacterView

Part = Callable[[State, str], Iterable[Widget]]


class Everyone(Struct, frozen=True):
    """By their ids, in the order of turns, with no sheet open."""

    in_turn: list[str]
    """Dicts are equal in any order, and a new order must not pass for the old."""
    whole: dict[str, CharacterView]
    for_gm: dict[str, CharacterView]
    from_afar: dict[str, CharacterView]
    """As all who do not play them see them."""


def roll_call(s: Watched) -> Everyone:
    ids = tuple([each.id for each in s.all(cast.Character)])
    widgets = s.recall_each(PANEL, _of_everyone, tuple(PANEL.answers(s)), ids)
    return s.recall(Everyone, _everyone, ids, widgets)


def _of_everyone(s: Watched, part: Part, ids: tuple[str, ...]) -> tuple[tuple[str, Widget], ...]:
    return s.recall_each(part, _of_one, ids, part)


def _of_one(s: State, who: str, part: Part) -> list[tuple[str, Widget]]:
    return [*zip(repeat(who), part(s, who))]


def _everyone(s: Watched, ids: tuple[str, ...], widgets: tuple[tuple[str, Widget], ...]) -> Everyone:
    now = fight(s)
    order = {who: index for index, who in enumerate(now.order if now else ())}
    in_turn = sorted(ids, key=lambda who: order.get(who, len(order)))
    found = Everyone(in_turn, {}, {}, {})
    own: dict[str, list[Widget]] = {who: [] for who in in_turn}
    for who, widget in widgets:
        own[who].append(widget)
    for who, its in own.items():
        whole, found.for_gm[who], from_afar = s.recall(
            who, _character, who, its, who in order, now is not None and now.turn == who
        )
        found.whole[who] = whole
        if not whole.hidden:
            found.from_afar[who] = from_afar
    return found


def _character(
    s: Watched, who: str, widgets: list[Widget], fighting: bool, acting: bool
) -> tuple[CharacterView, CharacterView, CharacterView]:
    """Whole, for the GM, and from afar."""
    each = cast.character(s, who)
    plain = CharacterView(
        each.name, each.hero, True, acting, fighting, each.absent, each.hidden, is_down(s, who), each.count
    )
    whole = _with(plain, widgets)
    return whole, seen(s, GM, who, whole, False), seen(s, DISPLAY, who, whole, False)


def _widgets(s: State, part: Part, who: str) -> list[Widget]:
    return list(part(s, who))


def _with(character: CharacterView, widgets: Sequence[Widget]) -> CharacterView:
    return replace(
        character,
        meters=(*character.meters, *[each for each in widgets if isinstance(each, Meter)]),
        tags=(*character.tags, *[each for each in widgets if isinstance(each, Tag)]),
        figures=(*character.figures, *[each for each in widgets if isinstance(each, Figure)]),
        rolls=(*character.rolls, *[each for each in widgets if isinstance(each, SheetRoll)]),
    )


def seen(s: Watched, seat: str, who: str, whole: CharacterView, opened: bool) -> CharacterView:
    gm = seat == GM
    if not gm and not whole.hero:
        whole = replace(whole, meters=(), figures=(), tags=tuple([tag for tag in whole.tags if tag.public]))
    elif opened:
        whole = _with(whole, s.recall_each(SHEET, _widgets, tuple(SHEET.answers(s)), who))
    mine = cast.plays(s, seat, who)
    return replace(
        whole,
        mine=mine,
        editable=opened and mine and may_edit(s, seat),
        rolls=whole.rolls if mine else tuple([replace(each, line="") for each in whole.rolls]),
        tags=tuple(
            [replace(tag, text=tell(tag.text, gm), detail=tell(tag.detail, gm)) for tag in whole.tags]
        ),
        figures=whole.figures if gm else _for_players(whole.figures, mine),
    )


def _for_players(figures: Iterable[Figure], mine: bool) -> tuple[Figure, ...]:
    allowed = ("all", "player") if mine else ("all",)
    return tuple([replace(each, fact="", stored="") for each in figures if each.seen_by in allowed])
