"""Turning a module's offer into what a screen needs: its line, form, price, odds and the rules against it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import asdict, replace

from derring.advice.notes import advised
from derring.core.args import Arg, Choice, Flag, Number, Pairs, Speaker
from derring.core.assembly import MOVES
from derring.core.cache import Watched
from derring.core.chance import Dice
from derring.core.engine import Verdict, judge
from derring.core.move import MAIN, MORE, QUICK, Field, Keypad, Move, Odds, Offer, Rider, arguments
from derring.core.settings import with_numbers
from derring.core.state import State
from derring.core.text import percent, tell
from derring.dice.notation import parse
from derring.dice.terms import pools_in
from derring.play.characters.character import Name, name
from derring.play.characters.edits import SheetEdit
from derring.play.characters.traits import TraitPairs, usual
from derring.play.gm.moves import SHOW_ODDS
from derring.play.rolls.advances import held_throws, quick_odds, used_by
from derring.script.help import group_of, help_for
from derring.script.lines import head, is_blank, prefix, write_argument, write_line
from derring.table.views.view import Blank, Chances, OfferView, Place, Throw, Unopened, Why

_PLACES: dict[str, Place] = {MAIN: "main", QUICK: "quick", MORE: "more"}


def shown(s: Watched, offer: Offer, who: str, drawn: bool) -> OfferView:
    """One that answers a card has yet to be given the card's index. One that is `drawn` may be `Unopened`."""
    move, worded = offer.move, s.recall(_worded, _worded, offer, who, drawn)
    verdict = judge(s, move)
    if move.verb in MOVES(s).riders and not isinstance(worded, Unopened):
        riders = _riders(s, move, verdict)
        if not drawn:
            flags = tuple([_flag(s, each, verdict) for each in riders])
            blanks = worded.blanks + flags if offer.asks or offer.advanced or flags else ()
            worded = replace(worded, blanks=blanks)
        elif any(riders):
            worded = Unopened(**asdict(worded))
    return replace(
        judged(worded, move, verdict),
        odds=chances(odds_of(s, move, verdict), move.by_gm),
        # One that prepares is judged again at each change to what it would close.
        throws=s.recall(_throws, _throws, move) if move.prepares else _throws(s, move),
        stamp=move.stamp(s),
    )


def named(s: State, offer: Offer, who: str) -> OfferView:
    """One that is folded out of sight. It has neither a line nor a form, so nothing can be made of it."""
    move = offer.move
    return OfferView(tell(offer.label, move.by_gm), move.verb, "", who, group=group_of(type(move), s))


def shown_once(s: State, offer: Offer, who: str) -> OfferView:
    """For a form outside the view, which is drawn when it is asked for. It has no riders and no odds."""
    worded = replace(_worded(s, offer, who, drawn=False), throws=_throws(s, offer.move))
    return judged(worded, offer.move, judge(s, offer.move))


def judged(offer: OfferView, move: Move, verdict: Verdict) -> OfferView:
    """The offer with its move's price, and the rules against it."""
    return replace(
        offer,
        price=_price(verdict, move.by_gm),
        reasons=tuple([Why(reason.rule, reason.message) for reason in verdict.reasons]),
        allow=move.by_gm and bool(verdict.reasons) and not any(reason.firm for reason in verdict.reasons),
    )


def odds_of(s: State, move: Move, verdict: Verdict) -> Odds | None:
    if SHOW_ODDS(s) != "yes" or any(reason.firm for reason in verdict.reasons):
        return None
    # A move's own odds know nothing of what was bought before it.
    odds = quick_odds(s, move) if used_by(s, move) else move.odds(s)
    return advised(s, move, odds) if odds and not verdict.reasons else odds


def _worded(s: State, offer: Offer, who: str, drawn: bool) -> OfferView:
    """What seldom changes from one move to the next."""
    move, gm, fields = offer.move, offer.move.by_gm, (*offer.asks, *offer.advanced)
    complete = not any(f.required and is_blank(getattr(move, f.name)) for f in arguments(type(move)))
    ask = not complete or (bool(offer.asks) and not offer.at_once)
    if drawn:
        unopened = any(each in move.__struct_fields__ for each in fields)
        with_blanks = unopened and _is_filled_by_the_page(offer, fields, ask)
    else:
        unopened, with_blanks = False, bool(fields) or move.verb in MOVES(s).riders
    return (Unopened if unopened else OfferView)(
        label=tell(offer.label, gm),
        verb=move.verb,
        line=write_line(s, move) if complete else "",
        who=who,
        place=_PLACES.get(offer.place, "card"),
        group=group_of(type(move), s),
        help=help_for(type(move), s),
        note=tell(offer.note, gm),
        ask=ask,
        blanks=tuple(_blanks(s, offer)) if with_blanks else (),
        about=offer.about,
    )


def _is_filled_by_the_page(offer: Offer, fields: tuple[str, ...], ask: bool) -> bool:
    """One tap fills in the name of a sheet's roll, or a large button's last target or modifier."""
    return "roll" in fields or (offer.place == MAIN and ("target" if ask else "modifier") in fields)


def _throws(s: State, move: Move) -> tuple[Throw, ...]:
    return keypads((*move.throws(s), *held_throws(s, move)), move.by_gm)


def _price(verdict: Verdict, gm: bool) -> tuple[str, ...]:
    return tuple([tell(label, gm) for cost in verdict.costs if (label := cost.label(verdict.state))])


def _blanks(s: State, offer: Offer) -> Iterator[Blank]:
    move = offer.move
    speaker = Speaker(s, move.seat, move.who, asdict(move))
    yield Blank("", "", "fixed", head(s, move))
    for field in arguments(type(move)):
        value, advanced = getattr(move, field.name), field.name in offer.advanced
        if not advanced and field.name not in offer.asks:
            if written := write_argument(s, field, value):
                yield Blank(field.word, field.arg.label, "fixed", written)
        elif isinstance(field.arg, Flag) and field.arg.one_of:
            yield from _one_of(move, field, field.arg.one_of, advanced)
        elif isinstance(field.arg, Pairs):
            for key, arg in field.arg.keys(s).items():
                blank = _blank(Field(key, key, arg, False, None), value.get(key), speaker, advanced)
                yield replace(blank, usual=usual(s, key)) if isinstance(field.arg, TraitPairs) else blank
        else:
            whose = move.whose(s) if isinstance(move, SheetEdit) else move.who
            picks = (name(s, whose), move.verb) if field.name == offer.picks else ()
            yield replace(_blank(field, value, speaker, advanced), picks=picks)
    for word in move.riders:
        yield Blank(word, "", "fixed", word)


def _one_of(move: Move, field: Field, group: tuple[str, str], advanced: bool) -> Iterator[Blank]:
    """The one choice for several flags, which stands where the first of them does."""
    flags = [
        each for each in arguments(type(move)) if isinstance(each.arg, Flag) and each.arg.one_of == group
    ]
    if field == flags[0]:
        label, none = group
        yield Blank(
            label.lower(),
            label,
            "choice",
            value=next((each.word for each in flags if getattr(move, each.name)), ""),
            choices=tuple(each.word for each in flags),
            advanced=advanced,
            clears=True,
            wording=(("", none), *((each.word, each.arg.label) for each in flags)),
            bare=True,
        )


def _blank(field: Field, value: object, speaker: Speaker, advanced: bool) -> Blank:
    arg: Arg = field.arg
    blank = Blank(field.word, arg.label, "text", prefix(field), required=field.required, advanced=advanced)
    if isinstance(arg, Flag):
        return replace(blank, kind="flag", value="on" if value else "")
    choices = tuple(arg.choices(speaker))
    if arg.many and isinstance(value, tuple):
        return replace(
            blank,
            kind="many",
            repeats=arg.repeats,
            values=tuple(arg.show(each, speaker.state) for each in value),
            choices=choices,
        )
    blank = replace(
        blank, kind=arg.form, value="" if is_blank(value) else arg.show(value, speaker.state), choices=choices
    )
    if arg.none:
        return replace(blank, clears=True, wording=(("", arg.none),))
    if isinstance(arg, Choice) and arg.wording:
        return replace(blank, wording=arg.wording)
    if isinstance(arg, Name):
        return replace(blank, clears=bool(value) and not (field.required or arg.usual))
    return replace(blank, low=arg.low, high=arg.high) if isinstance(arg, Number) else blank


def _riders(s: State, move: Move, plain: Verdict) -> Iterator[Rider]:
    for word, kind in MOVES(s).riders[move.verb].items():
        rider = kind(who=move.who, seat=move.seat, host=move)
        if kind not in MOVES(s).lacking and word not in move.riders and rider.offered(plain.state):
            yield rider


def _flag(s: State, rider: Rider, plain: Verdict) -> Blank:
    costs, word, gm = list(rider.price(plain.state)), rider.verb, rider.by_gm
    price = " + ".join(filter(None, (cost.label(plain.state) for cost in costs)))
    against = [f"{r.message} ({r.rule})" for cost in costs for r in cost.forbid(plain.state)][:1]
    note = tell(". ".join(filter(None, [price, *against, rider.note(s)])), gm)
    title = with_numbers(rider.title, s)
    return Blank(word, title, "flag", word, note=note, throws=keypads(rider.throws(s), gm))


def keypads(throws: Iterable[Keypad], gm: bool) -> tuple[Throw, ...]:
    return tuple([_throw(tell(each.label, gm), each.source) for each in throws])


@lru_cache(maxsize=256)
def _throw(label: str, source: Dice | tuple[str, ...]) -> Throw:
    if not isinstance(source, Dice):
        return Throw(label, "cube", 1, source, by_total=False)
    if not source.text:
        faces = _faces(source.sides, source.fudge)
        return Throw(label, source.shape, source.number, faces, by_total=not source.each)
    pools = pools_in(parse(source.text).term)
    count = 0 if any(pool.explodes or pool.reroll for pool in pools) else sum(pool.dice for pool in pools)
    faces = tuple(dict.fromkeys(face for pool in pools for face in _faces(pool.sides, pool.fudge)))
    called = label if source.text in label else f"{label}, {source.text}"
    return Throw(called, source.shape, count, faces, by_total=False)


def _faces(sides: int, fudge: bool) -> tuple[str, ...]:
    return ("-", "0", "+") if fudge else tuple(map(str, range(1, sides + 1)))


def chances(odds: Odds | None, gm: bool) -> Chances | None:
    if odds is None:
        return None
    note = tell(odds.note, gm)
    if odds.chance is not None:
        return Chances(f"{percent(odds.chance)} {odds.of}", str(odds.chance), note)
    number, chance = min(odds.ladder, key=lambda rung: _from_evens(rung[1]))
    ladder = tuple([(number, percent(chance)) for number, chance in odds.ladder])
    return Chances(
        f"{percent(chance)} {odds.of} {number}",
        note=note or f"The chance {odds.of} each number",
        ladder=ladder,
    )


def _from_evens(chance: Fraction) -> float:
    """Twice as far as it is from a half. Whole numbers keep a tie exact, and cost far less than fractions."""
    top, bottom = chance.as_integer_ratio()
    return abs(2 * top - bottom) / bottom
