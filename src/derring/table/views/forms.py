"""Filling in an offer's form: the line that it makes, and what that move would say, cost and risk."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import lcm

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import read_number
from derring.core.assembly import MOVES
from derring.core.engine import Verdict, apply, branches, judge
from derring.core.move import Keypad, Move, Odds, arguments
from derring.core.pending import waiting
from derring.core.state import State
from derring.core.text import in_quotes, listing, tell
from derring.errors import Refused, Unreadable
from derring.play.gm.moves import SHOW_ODDS, Set
from derring.play.gm.rehearsal import Enough, Rehearsal
from derring.play.rolls.advances import held, held_throws, quick_odds, used_by
from derring.play.rolls.roll import Roll, open_roll, result
from derring.play.rolls.spends import Outcome, odds_from
from derring.script.lines import read_line
from derring.table.views.buttons import chances, judged, keypads, odds_of
from derring.table.views.offers import ON_CARDS, sources
from derring.table.views.view import Blank, OfferView

Value = str | tuple[str, ...]
MOST_BRANCHES = 3000
"""A form does not wait for more."""


class Filled(Struct, frozen=True):
    offer: OfferView
    """The offer as the form now has it, with no blanks. Its `line` ends with any throws."""
    problem: str = ""
    """Why the form makes no line yet."""
    idle: tuple[str, ...] = ()
    """The blanks to hide, which the line leaves out."""
    preview: str = ""
    """The figures that the move comes to."""


def fill(
    s: State, seat: str, offer: OfferView, values: Mapping[str, Value], throws: Sequence[str] = ()
) -> Filled:
    """`values` are by the blanks' names, and one that is left out stays as offered. A flag is "on" or "".

    Each of `throws` is what one pair of brackets holds. Raises `NotYours` for another seat's move.
    """
    changes = [
        (_offered(blank), values[blank.name])
        for blank in offer.blanks
        if blank.kind in ("text", "number", "choice", "many")
        and values.get(blank.name, _offered(blank)) != _offered(blank)
    ]
    plain = OfferView(
        reworded(offer.label, changes) or offer.verb.capitalize(),
        offer.verb,
        "",
        offer.who,
        note=offer.note if reworded(offer.note, changes) == offer.note else "",
        throws=offer.throws,
        stamp=offer.stamp,
    )
    try:
        text, move = _read(s, seat, offer, values, throws)
        unused = set(move.idle(s))
        if idle := tuple(each.word for each in arguments(type(move)) if each.name in unused):
            text, move = _read(s, seat, offer, {**values, **dict.fromkeys(idle, "")}, throws)
        verdict = judge(s, move)
        filled = replace(
            judged(plain, move, verdict),
            label=tell(move.caption(s), move.by_gm) or plain.label,
            line=text,
            odds=chances(_odds(s, move, verdict), move.by_gm),
            throws=keypads(_throws(s, move, throws), move.by_gm),
        )
    except Unreadable as error:
        return Filled(plain, str(error))
    return Filled(filled, idle=idle, preview=tell(move.preview(s), move.by_gm))


def _read(
    s: State, seat: str, offer: OfferView, values: Mapping[str, Value], throws: Sequence[str]
) -> tuple[str, Move]:
    text = line_of(offer, values, throws)
    if (move := read_line(s, text, seat).move) is None:
        raise Unreadable("That move has no form.")
    return text, move


def _offered(blank: Blank) -> Value:
    return blank.values if blank.kind == "many" else blank.value


def _each(value: Value) -> list[str]:
    return [each.strip() for each in ([value] if isinstance(value, str) else value) if each.strip()]


def line_of(offer: OfferView, values: Mapping[str, Value], throws: Sequence[str] = ()) -> str:
    words = [_words(blank, _each(values.get(blank.name, _offered(blank)))) for blank in offer.blanks]
    if offer.verb == Set.verb and words and not words[-1]:
        words[-1] = in_quotes("")  # An emptied figure is set to nothing.
    return " ".join(filter(None, [*(words or [offer.line]), *(f"[{each}]" for each in throws)]))


def _words(blank: Blank, given: list[str]) -> str:
    if blank.kind == "fixed" or (blank.kind == "flag" and given):
        return blank.prefix
    if not given:
        if blank.required and blank.kind != "flag":
            raise Unreadable(f"{blank.label} is needed.")
        return ""
    if blank.bare:
        return given[0]
    if blank.kind == "number":
        return blank.prefix + str(read_number(blank.label, given[0]))
    return blank.prefix + " ".join(map(in_quotes, given))


def reworded(text: str, changes: Iterable[tuple[Value, Value]]) -> str:
    """Words that name the new values in place of the old. Empty if they name one that is now left out."""
    swaps = {listing(_each(old)): listing(_each(new)) for old, new in changes if _each(old)}
    if not swaps:
        return text
    olds = sorted(swaps, key=len, reverse=True)
    spellings = ["[- ]".join(map(re.escape, old.split("-"))) for old in olds]
    named = re.compile("|".join(rf"(?<![\w-])({each})(?![\w-])" for each in spellings), re.IGNORECASE)

    def new_for(found: re.Match[str]) -> str:
        new = swaps[olds[(found.lastindex or 1) - 1]]
        return new.replace("-", " ").title() if new.islower() and found[0].istitle() else new

    return named.sub(new_for, text) if all(map(new_for, named.finditer(text))) else ""


def _odds(s: State, move: Move, verdict: Verdict) -> Odds | None:
    if SHOW_ODDS(s) != "yes" or any(reason.firm for reason in verdict.reasons):
        return None
    if (move.riders or used_by(s, move)) and (own := move.odds(s)):
        return _with_extras(s, move, own)
    return odds_of(s, move, verdict) or _odds_ahead(s, move)


def _with_extras(s: State, move: Move, own: Odds | None) -> Odds | None:
    """A move's own odds know nothing of its riders, or of what was bought before it."""
    return (quick_odds(s, move) or _tried_out(s, move, own.chance is not None)) if own else None


def _odds_ahead(s: State, move: Move) -> Odds | None:
    """A move that only declares an attack has the odds of the roll that it leads to, if nobody answers it."""
    if not move.who:
        return None
    known = None if move.riders or held(s, move.who) else move.odds_ahead(s)
    if known or move.throws(s) or _would_tell(s, move):
        return known
    try:
        chance, d = next(branches(s, move, force=True))
    except Refused:
        return None
    after = d.done()
    begun = {each.key for each in waiting(after)} - {each.key for each in waiting(s)}
    if chance != 1 or not begun:
        return None
    for source in sources(after, move.seat, move.who, ON_CARDS):
        for offer in source.offers(after, *source.args):
            offer.move.seat = move.seat
            if offer.place in begun and offer.move.throws(after):
                own = offer.move.odds(after)
                return _with_extras(after, offer.move, own) if used_by(after, offer.move) else own
    return None


def _would_tell(s: State, move: Move) -> bool:
    """A move that is tried out closes its maker's open roll, and what that brings would show in the odds."""
    roll = open_roll(s, move.who)
    return roll is not None and roll.hides_effects(s, move.seat)


def _tried_out(s: State, move: Move, known: bool) -> Odds | None:
    """Of the roll that the move makes, if it always makes one. Against a secret, they are of each total."""
    if _would_tell(s, move):
        return None
    last, found = s.of(Roll, move.who).nth, []
    for chance, d in islice(branches(s, move, force=True), MOST_BRANCHES):
        roll = d.of(Roll, move.who)
        if roll.nth == last or roll.vs is None:
            return None
        found.append((chance, roll, result(d, roll) == "success"))
    if sum(chance for chance, _, _ in found) != 1:
        return None
    whole = lcm(*(chance.denominator for chance, _, _ in found))
    outcomes = [Outcome(int(chance * whole), roll, won) for chance, roll, won in found]
    return odds_from(outcomes, known and (move.by_gm or not any(each.roll.secret for each in outcomes)))


def _throws(s: State, move: Move, given: Sequence[str]) -> list[Keypad]:
    """Those that the move declares. Once the GM has given them all, any that those lead to come next."""
    found = [
        each
        for part in MOVES(s).with_riders(move)
        if type(part) not in MOVES(s).lacking
        for each in part.throws(s)
    ] + held_throws(s, move)
    if not move.by_gm or not found or len(given) < len(found) or not all(map(str.strip, given)):
        return found
    for count in range(len(found), len(given) + 1):
        chance = Rehearsal(given[:count], most=1)
        with suppress(Enough, Refused):
            apply(s, move, chance, force=True)
        found += [each.keypad(s) for each in chance.wanted]
    return found
