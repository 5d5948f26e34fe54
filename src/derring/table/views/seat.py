"""Building a seat's view from what that seat may see (T-10)."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable

from msgspec.structs import replace

from derring.core.assembly import MODULES, SETTINGS
from derring.core.cache import Memory, Watched
from derring.core.history import History
from derring.core.hooks import Question
from derring.core.panels import Card, Figure, Meter, SheetRoll, Tag, Widget
from derring.core.pending import recall, waiting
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
from derring.table.views.offers import AT_HAND, EVERYWHERE, ON_ROWS, Groups, Played, offers
from derring.table.views.undo import taken_back, undone
from derring.table.views.view import CharacterView, LogLine, OfferView, Ruling, View, Waiting, Why

MOST_SHEETS = 32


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
    everyone = s.once(_cast, lambda: _cast(memories.views[_cast].watch(s)))
    opened = {who for who, each in everyone.items() if focus is None or each.name in focus}
    sheets = {who: memories.sheet(who).watch(s) for who in opened} if drawn and gm else {}
    characters = {
        who: sheets.get(who, watched).recall(who, _seen, seat, who, each, who in opened)
        for who, each in everyone.items()
        if gm or not each.hidden
    }
    cards = {
        each.key: Waiting(
            each.kind,
            tell(cast.name(s, each.who), gm),
            _told(card, gm),
            each.sort if isinstance(each, Roll) else "",
            bool(each.parent) or each.at_next == "resolves",
        )
        for each in s.once("waiting", lambda: waiting(s))
        if (card := each.card(s, seat))
    }
    played = [Played(watched, "", "", EVERYWHERE if focus is None or "" in focus else AT_HAND)] if gm else []
    shut = ON_ROWS if drawn and gm else AT_HAND
    played += [
        Played(sheets.get(who, watched), who, each.name, EVERYWHERE if who in opened else shut, unfolded)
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
        last_throw=_last_throw(s, seat, cards),
        offers=offers(seat, played, list(cards)),
        undo=None if seat == DISPLAY else _undo(history, seat),
        redo=_redo(history) if gm else None,
        log=s.once(("log", gm), lambda: tuple(_log(history, gm))),
        encounters=watched.recall(encounters, encounters) if gm else (),
    )


def _last_throw(s: State, seat: str, cards: dict[str, Waiting]) -> Card | None:
    key = s.of(Spotlight, "gm" if seat == GM else "public").key
    if key in cards:
        return cards[key].card
    latest = recall(s, key)
    card = latest.card(s, seat) if latest else None
    return card and _told(card, seat == GM)


def _told(card: Card, gm: bool) -> Card:
    return replace(
        card,
        title=tell(card.title, gm),
        lines=tuple(filter(None, (tell(line, gm) for line in card.lines))),
        waits_on=tuple(tell(each, gm) for each in card.waits_on),
        meters=tuple(replace(each, label=tell(each.label, gm)) for each in card.meters),
        score=card.score and replace(card.score, against=tell(card.score.against, gm)),
    )


def _cast(s: Watched) -> dict[str, CharacterView]:
    """Everyone as the GM sees them with no sheet open, in the order of turns. Other views start from this."""
    now = fight(s)
    order = {who: index for index, who in enumerate(now.order if now else ())}
    found = {}
    for each in sorted(s.all(cast.Character), key=lambda each: order.get(each.id, len(order))):
        widgets = s.recall((PANEL, each.id), _all_widgets, PANEL, each.id)
        standing = each.id in order, now is not None and now.turn == each.id
        found[each.id] = s.recall(each.id, _character, each.id, widgets, *standing)
    return found


def _all_widgets(s: Watched, question: Question[[str], Widget], who: str) -> list[Widget]:
    return [each for part in question.answers(s) for each in s.recall(part, _widgets, part, who)]


def _widgets(s: State, part: Callable[[State, str], Iterable[Widget]], who: str) -> list[Widget]:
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
        whole = _with(whole, _all_widgets(s, SHEET, who))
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
