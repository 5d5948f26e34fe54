"""The panel that holds one character's moves, rolls and figures, or the GM's own moves."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from derring.core.panels import Figure, SheetRoll
from derring.core.pending import waiting
from derring.core.state import State
from derring.play.characters.character import Character, must_be_named, name
from derring.play.conditions.moves import Inflict
from derring.play.fights.clock import acting
from derring.play.hooks import BUILDER
from derring.play.powers.power import powers
from derring.play.rolls.checks import MakeRoll
from derring.table.views.view import CharacterView, OfferView, View
from derring.web.rendering.templates import Panel, frame, grouped, having, lacking, panel, same_panel

PARTS = ("sheet-head", "sheet-rolls", "sheet-moves", "sheet-figures")
"""Each is sent only when it changes."""
SELDOM = "Sheet"
"""The group of moves that change the sheet itself, which comes last."""
Offers = tuple[OfferView, ...]


def followed(s: State) -> frozenset[str]:
    """The GM's focus until they choose one: whoever has the floor, or else the first at the table."""
    cut_in = max((each for each in waiting(s) if each.takes_floor), key=lambda each: each.order, default=None)
    who = cut_in.who if cut_in else acting(s) or next((each.id for each in s.all(Character)), "")
    return frozenset([name(s, who) if who else ""])


def buildable(s: State, view: View, focus: Collection[str]) -> dict[str, list[str]]:
    """Each open sheet on which this seat can use the power builder, with the names of its powers."""
    return {
        each.name: [held.name for held in powers(s, must_be_named(s, each.name).id)]
        for each in (view.characters if focus and BUILDER.all(s) else ())
        if each.mine and each.name in focus
    }


def shown(view: View, focus: Collection[str]) -> CharacterView | None:
    """Of several in the focus, the one who is acting."""
    opened = [each for each in view.characters if each.name in focus]
    return max(opened, key=lambda each: each.acting, default=None)


def gm_moves(more: Offers) -> dict[str, Panel]:
    return {
        "sheet-head": same_panel("sheet-head", it=None),
        "sheet-moves": _moves(grouped(more), unfolded=True),
    }


def sheet(
    view: View, it: CharacterView, main: Offers, quick: Offers, more: Offers, builds: Sequence[str] | None
) -> dict[str, Panel]:
    gm, offers = view.role == "gm", (*main, *quick, *more)
    beside = tuple(having(offers, "about"))
    main, quick = tuple(lacking(main, "about")), tuple(lacking(quick, "about"))
    groups = grouped(more)
    if not gm:  # A player's likeliest moves are on Now. They are here too, so that a search finds them.
        groups.insert(0, ("Likeliest moves", [*main, *quick]))
    marks = tuple([each for each in quick if each.verb == Inflict.verb]) if gm else ()  # Beside the name.
    names = {each.name for each in it.rolls}
    rolling = tuple([each for each in it.figures if each.label in names])
    form = _roll_form(offers)
    tiles, (before, after) = (
        _tiles(it.rolls, rolling, bool(form)),
        frame("sheet-rolls", who=it.name, form=form),
    )
    return {
        "sheet-head": same_panel(
            "sheet-head",
            it=it,
            main=main if gm else (),
            quick=tuple([each for each in quick if each not in marks]) if gm else (),
            marks=marks,
            beside=beside,
            heroes=() if gm else tuple([each.name for each in view.characters if each.mine]),
        ),
        "sheet-rolls": (before, tiles, after) if tiles else "",
        "sheet-moves": _moves(each for each in groups if each[0] != SELDOM),
        "sheet-figures": (
            same_panel(
                "sheet-figures",
                who=it.name,
                mine=it.mine,
                beside=beside,
                figures=tuple([each for each in it.figures if each.label not in names]),
                rolling=tuple(having(rolling, "fact")),
                builds=None if builds is None else tuple(builds),
            ),
            *_moves(each for each in groups if each[0] == SELDOM),
        ),
    }


def _moves(groups: Iterable[tuple[str, list[OfferView]]], unfolded: bool = False) -> tuple[str, ...]:
    return tuple(
        same_panel(
            "sheet-moves",
            group=group,
            allowed=tuple(lacking(offers, "reasons")),
            forbidden=tuple(having(offers, "reasons")),
            unfolded=unfolded,
        )
        for group, offers in groups
        if offers
    )


def says_the_same(roll: SheetRoll, value: str) -> bool:
    return value.replace("-", "−") == roll.adds.replace("-", "−").removeprefix("+")


@lru_cache(maxsize=256)
def _tiles(rolls: tuple[SheetRoll, ...], figures: tuple[Figure, ...], live: bool) -> str:
    """The rolls by group, each with its figure where that says something else: Strength 16 rolls at +3."""
    values = {each.label: each.value for each in figures}

    def score(roll: SheetRoll) -> str:
        value = values.get(roll.name, "")
        return "" if says_the_same(roll, value) else value

    groups = [(group, [(each, score(each)) for each in some]) for group, some in grouped(rolls)]
    return panel("sheet-tiles", rolls=groups, live=live)


def _roll_form(offers: Offers) -> OfferView | None:
    """The offer whose form takes the name of any roll."""
    return next(
        (
            each
            for each in offers
            if each.verb == MakeRoll.verb
            and any(blank.name == "roll" and blank.kind != "fixed" for blank in each.blanks)
        ),
        None,
    )
