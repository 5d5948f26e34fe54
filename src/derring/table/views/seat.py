"""Building a seat's view from what that seat may see (T-10)."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from derring.core.assembly import MODULES, SETTINGS
from derring.core.cache import Memory, Watched
from derring.core.history import History
from derring.core.panels import Card, Meter
from derring.core.pending import Pending, recall
from derring.core.state import DISPLAY, GM, State
from derring.core.text import counted, tell
from derring.errors import Reason
from derring.play.characters import character as cast
from derring.play.fights.clock import clock, fight
from derring.play.hooks import SHARED
from derring.play.rolls.roll import Roll
from derring.play.rolls.spotlight import in_spotlight
from derring.play.sessions.session import session
from derring.table.views.characters import Everyone, roll_call, seen
from derring.table.views.encounters import encounters
from derring.table.views.offers import AT_HAND, ON_ROWS, ON_SHEETS, Groups, Played, Viewer, offers, sight_of
from derring.table.views.recent_log import RecentLog
from derring.table.views.undo import taken_back
from derring.table.views.view import CharacterView, OfferView, Ruling, View, Waiting, Why

MOST_SHEETS = 32


class Memories:
    """What a table's views have left, for the next ones to build on."""

    def __init__(self) -> None:
        self.views: defaultdict[Hashable, Memory] = defaultdict(Memory)
        self.logs = {gm: RecentLog(gm) for gm in (False, True)}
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
    watched = memories.views[seat, focus is None, drawn].watch(s)
    everyone, heading = s.once(_for_all, partial(_for_all, s, memories))
    characters = (everyone.for_gm if gm else everyone.from_afar).copy()
    opened = _in_focus(characters, focus)
    sheets = {who: memories.sheet(who).watch(s) for who in opened} if drawn and gm else {}
    for who in opened if gm else opened.union(watched.recall(_played, _played, seat)) & characters.keys():
        its = sheets.get(who, watched)
        characters[who] = its.recall(who, seen, seat, who, everyone.whole[who], who in opened)
    cards = cards_of(s, seat)
    played = [Played(watched, "", "", ON_SHEETS if focus is None or "" in focus else AT_HAND)] if gm else []
    for who, each in characters.items():
        if each.mine:
            on_a_row = drawn and gm and who not in opened
            sight = ON_ROWS if on_a_row else sight_of(s, who, who in opened, heading.turn)
            played.append(Played(sheets.get(who, watched), who, each.name, sight))
    return View(
        game=s.rules.name,
        title=s.rules.title,
        role="gm" if gm else "display" if seat == DISPLAY else "player",
        session=heading.session,
        round=heading.round,
        turn=characters[heading.turn].name if heading.turn in characters else "",
        clock=heading.clock,
        characters=tuple(characters.values()),
        meters=watched.recall(SHARED, _shared, seat),
        waiting=tuple(cards.values()),
        last_throw=_last_throw(watched, seat, cards),
        offers=offers(s, Viewer(seat, drawn, unfolded), played, list(cards), memories.views[seat, drawn]),
        undo=None if seat == DISPLAY else _undo(history, seat),
        redo=_redo(history) if gm else None,
        log=memories.logs[gm].lines(history),
        encounters=watched.recall(encounters, encounters) if gm else (),
    )


class _Heading(Struct, gc=False):
    session: int
    round: int = 0
    turn: str = ""
    clock: str = "Free play"


def _for_all(s: State, memories: Memories) -> tuple[Everyone, _Heading]:
    number, now = session(s).number, fight(s)
    heading = _Heading(number, now.round, now.turn, clock(s).label(s, now)) if now else _Heading(number)
    return roll_call(memories.views[roll_call].watch(s)), heading


def _in_focus(characters: dict[str, CharacterView], focus: Collection[str] | None) -> set[str]:
    if focus is None:
        return set(characters)
    return {who for who, each in characters.items() if each.name in focus} if focus else set()


def _played(s: State, seat: str) -> set[str]:
    return {each.id for each in s.all(cast.Character) if cast.plays(s, seat, each.id)}


def _shared(s: State, seat: str) -> tuple[Meter, ...]:
    return tuple(SHARED(s, seat))


def cards_of(s: State, seat: str) -> dict[str, Waiting]:
    """What a seat sees of all that waits, by key."""
    return {each.key: card for each in s.waiting() if (card := _waiting(s, each, seat))}


def _waiting(s: State, it: Pending, seat: str) -> Waiting | None:
    seat = DISPLAY if it.shown_alike and seat != GM else seat
    return s.once((_waiting, it, seat), partial(_with_card, s, it, seat))


def _with_card(s: State, it: Pending, seat: str) -> Waiting | None:
    if not (card := it.card(s, seat)):
        return None
    gm, sort = seat == GM, it.sort if isinstance(it, Roll) else ""
    step = bool(it.parent) or it.at_next == "resolves"
    return Waiting(it.kind, tell(cast.name(s, it.who), gm), _told(card, gm), sort, step)


def _last_throw(s: Watched, seat: str, cards: dict[str, Waiting]) -> Card | None:
    key = in_spotlight(s.real, seat)
    shown = cards.get(key) or s.recall(_ended, _ended, key, seat)
    return shown.card if shown else None


def _ended(s: State, key: str, seat: str) -> Waiting | None:
    latest = recall(s, key)
    return _waiting(s, latest, seat) if latest else None


def _told(card: Card, gm: bool) -> Card:
    return replace(
        card,
        title=tell(card.title, gm),
        lines=tuple(filter(None, (tell(line, gm) for line in card.lines))),
        waits_on=tuple(tell(each, gm) for each in card.waits_on),
        meters=tuple(replace(each, label=tell(each.label, gm)) for each in card.meters),
        score=card.score and replace(card.score, against=tell(card.score.against, gm)),
    )


def history_stamp(history: History, verb: str, seat: str) -> str:
    # A player can undo only their own last move, and an entry's number would count the GM's secret ones.
    return f"{verb} {history.last.undo if verb == 'undo' else history.last.redo}" if seat == GM else ""


@lru_cache(maxsize=256)
def _from_journal(verb: str, stamp: str, note: str, *reasons: Reason) -> OfferView:
    why = tuple(Why(reason.rule, reason.message) for reason in reasons)
    return OfferView(verb.capitalize(), verb, verb, note=note, reasons=why, stamp=stamp)


def _undo(history: History, seat: str) -> OfferView:
    reasons, note = history.forbid_undo(seat), ""
    if not reasons:
        said = taken_back(history.entry(history.to_undo(seat)))
        note = said.gm if seat == GM else said.public
    return _from_journal("undo", history_stamp(history, "undo", seat), note, *reasons)


def _redo(history: History) -> OfferView:
    reasons, note = history.forbid_redo(), ""
    if not reasons:
        note = taken_back(history.entry(history.entry(history.last.redo).target)).gm
        if kept := history.last.kept:
            note += f" ({counted(len(kept), 'throw')} kept)"
    return _from_journal("redo", history_stamp(history, "redo", GM), note, *reasons)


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
