"""Building a seat's view from what that seat may see (T-10)."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable

from msgspec.structs import replace

from derring.core.assembly import MODULES, SETTINGS
from derring.core.cache import Memory, Watched
from derring.core.history import History
from derring.core.panels import Card, Figure, Meter, SheetRoll, Tag, Widget
from derring.core.pending import Pending, recall
from derring.core.state import DISPLAY, GM, State
from derring.core.text import counted, tell
from derring.errors import Reason
from derring.play.characters import character as cast
from derring.play.characters.edits import may_edit
from derring.play.conditions.condition import is_down
from derring.play.fights.clock import clock, fight
from derring.play.hooks import PANEL, SHARED, SHEET
from derring.play.rolls.roll import Roll, Spotlight
from derring.play.sessions.session import session
from derring.table.views.encounters import encounters
from derring.table.views.offers import AT_HAND, ON_ROWS, ON_SHEETS, Groups, Played, offers
from derring.table.views.undo import taken_back, undone
from derring.table.views.view import CharacterView, LogLine, OfferView, Ruling, View, Waiting, Why

MOST_SHEETS = 32
Part = Callable[[State, str], Iterable[Widget]]


class Memories:
    """What a table's views have left, for the next ones to build on."""

    def __init__(self) -> None:
        self.views: defaultdict[Hashable, Memory] = defaultdict(Memory)
        self._sheets: dict[str, Memory] = {}

    def sheet(self, who: str) -> Memory:
        """The GM's sheet follows the turn, and most of each still holds when its turn comes again."""
        found = self._sheets[who] = self._sheets.pop(who, Memory())
        if len(self._sheets) > MOST_SHEETS:
            del self._sheets[next(iter(self._sheets))]
        return found


def view(
    history: History,
    seat: str,
    focus: Collection[str] | None,
    drawn: bool,
    unfolded: Groups,
    memories: Memories,
) -> View:
    s, gm = history.state, seat == GM
    watched, now = memories.views[seat, focus is None, drawn].watch(s), fight(s)
    everyone, from_afar = s.once(_cast, lambda: _cast(memories.views[_cast].watch(s)))
    opened = {who for who, each in everyone.items() if focus is None or each.name in focus}
    sheets = {who: memories.sheet(who).watch(s) for who in opened} if drawn and gm else {}
    characters = (everyone if gm else from_afar).copy()
    for who in characters.keys() & (opened | watched.recall(_played, _played, seat)):
        its = sheets.get(who, watched)
        characters[who] = its.recall(who, _seen, seat, who, everyone[who], who in opened)
    cards = {each.key: card for each in s.waiting() if (card := _waiting(s, each, seat))}
    played = [Played(watched, "", "", ON_SHEETS if focus is None or "" in focus else AT_HAND)] if gm else []
    shut = ON_ROWS if drawn and gm else AT_HAND
    played += [
        Played(sheets.get(who, watched), who, each.name, ON_SHEETS if who in opened else shut, unfolded)
        for who, each in characters.items()
        if each.mine
    ]
    return View(
        game=s.rules.name,
        title=s.rules.title,
        role="gm" if gm else "display" if seat == DISPLAY else "player",
        session=session(s).number,
        round=now.round if now else 0,
        turn=cast.character(s, now.turn).name if now and cast.sees(s, seat, now.turn) else "",
        clock=clock(s).label(s, now) if now else "Free play",
        characters=tuple(characters.values()),
        meters=watched.recall(SHARED, lambda s: tuple(SHARED(s, seat))),
        waiting=tuple(cards.values()),
        last_throw=_last_throw(s, seat),
        offers=offers(seat, played, list(cards), memories.views[seat, offers]),
        undo=None if seat == DISPLAY else _undo(history, seat),
        redo=_redo(history) if gm else None,
        log=s.once(("log", gm), lambda: tuple(_log(history, gm))),
        encounters=watched.recall(encounters, encounters) if gm else (),
    )


def _played(s: State, seat: str) -> set[str]:
    return {each.id for each in s.all(cast.Character) if cast.plays(s, seat, each.id)}


def _waiting(s: State, it: Pending, seat: str) -> Waiting | None:
    seat = DISPLAY if it.shown_alike and seat != GM else seat
    return s.once((_waiting, it.key, seat), lambda: _with_card(s, it, seat))


def _with_card(s: State, it: Pending, seat: str) -> Waiting | None:
    if not (card := it.card(s, seat)):
        return None
    gm, sort = seat == GM, it.sort if isinstance(it, Roll) else ""
    step = bool(it.parent) or it.at_next == "resolves"
    return Waiting(it.kind, tell(cast.name(s, it.who), gm), _told(card, gm), sort, step)


def _last_throw(s: State, seat: str) -> Card | None:
    latest = recall(s, s.of(Spotlight, "gm" if seat == GM else "public").key)
    shown = latest and _waiting(s, latest, seat)
    return shown.card if shown else None


def _told(card: Card, gm: bool) -> Card:
    return replace(
        card,
        title=tell(card.title, gm),
        lines=tuple(filter(None, (tell(line, gm) for line in card.lines))),
        waits_on=tuple(tell(each, gm) for each in card.waits_on),
        meters=tuple(replace(each, label=tell(each.label, gm)) for each in card.meters),
        score=card.score and replace(card.score, against=tell(card.score.against, gm)),
    )


def _cast(s: Watched) -> tuple[dict[str, CharacterView], dict[str, CharacterView]]:
    """Everyone in the order of turns, with no sheet open: whole, and as all who do not play them see them."""
    now, ids = fight(s), tuple([each.id for each in s.all(cast.Character)])
    order = {who: index for index, who in enumerate(now.order if now else ())}
    widgets: dict[str, list[Widget]] = {who: [] for who in ids}
    for part in PANEL.answers(s):
        for who, some in s.recall(part, _of_everyone, part, ids):
            widgets[who] += some
    everyone, from_afar = {}, {}
    for who in sorted(ids, key=lambda who: order.get(who, len(order))):
        standing = who in order, now is not None and now.turn == who
        everyone[who] = whole = s.recall(who, _character, who, widgets[who], *standing)
        if not whole.hidden:
            from_afar[who] = s.recall((_seen, who), _seen, DISPLAY, who, whole, False)
    return everyone, from_afar


def _of_everyone(s: Watched, part: Part, ids: tuple[str, ...]) -> list[tuple[str, list[Widget]]]:
    return [(who, some) for who in ids if (some := s.recall(who, _widgets, part, who))]


def _widgets(s: State, part: Part, who: str) -> list[Widget]:
    return list(part(s, who))


def _character(s: State, who: str, widgets: list[Widget], fighting: bool, acting: bool) -> CharacterView:
    each = cast.character(s, who)
    plain = CharacterView(
        each.name, each.hero, True, acting, fighting, each.absent, each.hidden, count=each.count
    )
    return _with(replace(plain, down=is_down(s, who)), widgets)


def _with(character: CharacterView, widgets: list[Widget]) -> CharacterView:
    return replace(
        character,
        meters=(*character.meters, *[each for each in widgets if isinstance(each, Meter)]),
        tags=(*character.tags, *[each for each in widgets if isinstance(each, Tag)]),
        figures=(*character.figures, *[each for each in widgets if isinstance(each, Figure)]),
        rolls=(*character.rolls, *[each for each in widgets if isinstance(each, SheetRoll)]),
    )


def _seen(s: Watched, seat: str, who: str, whole: CharacterView, opened: bool) -> CharacterView:
    gm = seat == GM
    if not gm and not whole.hero:
        whole = replace(whole, meters=(), figures=(), tags=tuple([tag for tag in whole.tags if tag.public]))
    elif opened:
        parts = [s.recall(part, _widgets, part, who) for part in SHEET.answers(s)]
        whole = _with(whole, [each for some in parts for each in some])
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


def history_stamp(history: History, verb: str, seat: str) -> str:
    # A player can undo only their own last move, and an entry's number would count the GM's secret ones.
    return f"{verb} {history.last.undo if verb == 'undo' else history.last.redo}" if seat == GM else ""


def _from_journal(history: History, verb: str, seat: str, note: str, reasons: list[Reason]) -> OfferView:
    why = tuple(Why(reason.rule, reason.message) for reason in reasons)
    return OfferView(
        verb.capitalize(), verb, verb, note=note, reasons=why, stamp=history_stamp(history, verb, seat)
    )


def _undo(history: History, seat: str) -> OfferView:
    reasons, note = history.forbid_undo(seat), ""
    if not reasons:
        said = taken_back(history.entry(history.to_undo(seat)))
        note = said.gm if seat == GM else said.public
    return _from_journal(history, "undo", seat, note, reasons)


def _redo(history: History) -> OfferView:
    reasons, note = history.forbid_redo(), ""
    if not reasons:
        note = taken_back(history.entry(history.entry(history.last.redo).target)).gm
        if kept := history.last.kept:
            note += f" ({counted(len(kept), 'throw')} kept)"
    return _from_journal(history, "redo", GM, note, reasons)


def _log(history: History, gm: bool) -> list[LogLine]:
    gone = undone([*history.recent_public, *history.recent])
    return [
        LogLine(text, entry.kind, gm and text != said.public, entry.number in gone)
        for entry in (history.recent if gm else history.recent_public)
        for said in entry.log
        if (text := said.gm if gm else said.public)
    ]


def rulings(s: State) -> list[Ruling]:
    return [
        Ruling(
            each.key,
            SETTINGS(s)[each.key].rule,
            each.question,
            module.title,
            str(each(s)),
            str(s.rules.defaults[each.key]),
            each.choices,
            each.numbers,
            each.tidy is not None,
        )
        for module in MODULES(s).values()
        for each in module.settings
    ]
