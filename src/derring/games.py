"""The games and their add-ons. This is the only place that knows several rules modules.

They are named here by their paths under `derring.rules`, and imported when a table first needs them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import chain
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from derring import play
from derring.advice import notes
from derring.core.assembly import MODULES, MOVES, assemble
from derring.core.module import Module
from derring.core.move import because
from derring.core.rules import Mix, Rules
from derring.core.settings import Setting
from derring.core.state import KINDS
from derring.core.text import unknown
from derring.errors import Reason, Unreadable
from derring.play.characters import text as sheet_text
from derring.play.hooks import SWITCHES
from derring.play.sessions.add_ons import Switch
from derring.play.shelf import text as shelf_text

table = Module("table", "Table", *play.SECTIONS, notes.section)
sheets = Module("sheets", "Sheets", sheet_text.section, on_card=False)
prep = Module("prep", "Preparing", shelf_text.section, on_card=False)
EVERY_GAME = (table, sheets, prep)

D20, PLAIN = "d20.d20", "plain.modules"
EFFORT, BODILY_EFFORT = "extra_effort.effort", "extra_effort.bodily_effort"
POINTS, HERO_POINTS = "hero_points.points", "hero_points.hero_points"
HERO_DICE, EFFORT_BAG, COUNTERING = "hero_dice.modules", "effort_bag.effort_bag", "countering.countering"
MECHANICS = "mechanics.module.shared"

T = TypeVar("T")
Listed = tuple[Module | str, ...]
"""Modules, and paths to one module or a tuple of them. One that is shared is listed alike everywhere."""


def _found(given: T | str) -> T:
    if not isinstance(given, str):
        return given
    package, name = given.rsplit(".", 1)
    found: T = getattr(import_module(f"derring.rules.{package}"), name)
    return found


def _modules(listed: Iterable[Module | str]) -> list[Module]:
    found: list[Module | tuple[Module, ...]] = [_found(each) for each in listed]
    return [module for each in found for module in (each if isinstance(each, tuple) else (each,))]


class Game(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    listed: Listed
    figures: Mapping[str, int | str] = field(default_factory=dict)
    """Settings for which this game has a default of its own."""
    cites: Mapping[str, str] | str = field(default_factory=dict)
    leaves_out: Mapping[str, str] | str = field(default_factory=dict)
    """Verbs of a kindred game that this one refuses, each with the rules that say so."""
    dice: str = ""
    edition: str = ""
    like: str = ""
    """With `dice` and `edition`, the few words by which a newcomer knows it in the lobby."""

    @property
    def modules(self) -> list[Module]:
        return _modules(self.listed)


class AddOn(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    listed: Listed
    needs: str = ""
    beneath: Listed = ()
    """Those of its modules that give way to the game's, where both supply a trait."""
    dice: str = ""
    """What it throws or draws, for the lobby."""

    @property
    def modules(self) -> list[Module]:
        return _modules(self.listed)


GAMES = {
    game.name: game
    for game in (
        Game(
            "supers",
            "Supers",
            "d20 superheroes who push past their limits with hero points and extra effort.",
            (
                D20,
                EFFORT,
                BODILY_EFFORT,
                POINTS,
                HERO_POINTS,
                "supers.combat",
                "supers.in_play",
                COUNTERING,
                "countering.d20_contest",
            ),
            cites="supers.CITES",
            dice="d20",
            edition="2nd edition",
            like="Superheroes with saves against damage",
        ),
        Game(
            "supers-3e",
            "Supers 3e",
            "d20 superheroes with point-built powers, degrees of success, hero points and extra effort.",
            (
                D20,
                "supers_3e.building",
                "supers_3e.using",
                "supers_3e.combat",
                "supers_3e.particulars",
                "supers_3e.feats",
                EFFORT,
                "extra_effort.third_edition_effort",
                POINTS,
                "hero_points.third_edition_points",
                COUNTERING,
                "countering.bonus_contest",
            ),
            figures={
                "impaired-penalty": 2,
                "disabled-penalty": 5,
                "prone-modifier": 5,
                "effort-ranks": 1,
                "points-for-luck": 0,
                "points-a-benefit": 0,
                "inspirations": 0,
                "scene-edits": "yes",
            },
            cites="supers_3e.CITES",
            leaves_out="supers_3e.LEFT_OUT",
            dice="d20",
            edition="3rd edition",
            like="Superheroes with degrees of success",
        ),
        Game(
            "hero-dice",
            "Hero Dice",
            "Pools of d6 to add to any d20 roll: one for each player, one for the party and one for the GM.",
            (D20, HERO_DICE, "hero_dice.critical_failures"),
            dice="d20 + d6",
            edition="Any edition",
            like="Bonus dice for your own d20 game",
        ),
        Game(
            "phase-turns",
            "Phase Turns",
            "3d6 combat without segments. The table counts every half phase: held, spent or owed.",
            ("phase_turns.phase_turns", "phase_turns.hero_combat", "phase_turns.hero_in_play"),
            dice="3d6",
            edition="5th or 6th edition",
            like="Tactical fights, with STUN and BODY",
        ),
        Game(
            "powers",
            "Powers",
            "Build powers from effects, price them, use them and counter them, on three Fudge dice.",
            (
                "powers.building",
                "powers.using",
                "powers.fighting",
                "powers.in_play",
                EFFORT,
                "extra_effort.ranked_effort",
                POINTS,
                "hero_points.victory_points",
                COUNTERING,
                "countering.rank_contest",
            ),
            figures={
                "effort-bonus": 1,
                "effort-ranks": 1,
                "points-start": 2,
                "points-for-luck": 0,
                "points-a-benefit": 0,
                "improve-lift": 0,
                "inspirations": 0,
                "scene-edits": "yes",
            },
            cites={f"EE-{n}": f"EE-{n} PC-8" for n in range(1, 12)}
            | {f"HP-{n}": f"HP-{n} PC-9" for n in range(1, 17)},
            dice="3dF",
            edition="Version 3.16",
            like="Superheroes with point-built powers",
        ),
        Game(
            "effort-bag",
            "Effort Bag",
            "Pull a cube for special effort. Hang-ups fill your bag, and every veto adds a doom.",
            ("effort_bag.game.d10", EFFORT_BAG),
            dice="d10 + cubes",
            edition="Story game",
            like="Push your luck, and risk a doom",
        ),
        Game(
            "plain",
            "Plain",
            "Any dice, rolled over or under, with sheets and rounds. Bring a heroic mechanic of your own.",
            (D20, PLAIN),
            dice="any dice",
            edition="Any game",
            like="Your own dice and your own mechanic",
        ),
    )
}

ADD_ONS = {
    add_on.name: add_on
    for add_on in (
        AddOn(
            "hero-points",
            "Hero points",
            "A few points that buy a second roll, a feat or a hint.",
            (POINTS, HERO_POINTS),
            D20,
            dice="reroll",
        ),
        AddOn(
            "hero-dice",
            "Hero Dice",
            "Pools of d6 to add to a roll, with a party pool to vote on.",
            (HERO_DICE,),
            D20,
            dice="+d6",
        ),
        AddOn(
            "extra-effort",
            "Extra effort",
            "A benefit now, paid for in fatigue next round.",
            (EFFORT, BODILY_EFFORT),
            beneath=(BODILY_EFFORT,),
            dice="no dice",
        ),
        AddOn(
            "effort-bag",
            "Effort bag",
            "A bag of cubes for each player, to pull from for special effort.",
            (EFFORT_BAG,),
            dice="cubes",
        ),
    )
}


def _has(game: Game, add_on: AddOn) -> bool:
    return all(each in game.listed for each in add_on.listed)


def _why_not(game: Game, add_on: AddOn) -> str:
    if add_on.needs and add_on.needs not in game.listed:
        return f"+{add_on.name} needs a {_modules([add_on.needs])[0].title} game, and {game.name} is not one."
    if not _has(game, add_on) and any(each in game.listed for each in add_on.listed):
        return f"+{add_on.name} cannot join {game.name}, which has its own."
    return ""


def add_ons_for(game: str) -> list[AddOn]:
    """Those that can join a game, and are not part of it already."""
    return [
        each for each in ADD_ONS.values() if not _has(GAMES[game], each) and not _why_not(GAMES[game], each)
    ]


def _why_fixed(mix: Mix, add_on: AddOn) -> str:
    """Why this table cannot switch it."""
    game = GAMES[mix.game]
    if _has(game, add_on):
        return f"+{add_on.name} is part of {game.name} itself."
    if (why := _why_not(game, add_on)) or add_on.name in mix.add_ons or not mix.mechanics:
        return why
    from derring.rules.mechanics import clashes, module

    for mechanic in module.loaded(mix):
        if any(clashes.with_rules(mechanic, rules_of(Mix(mix.game, (*mix.add_ons, add_on.name))))):
            return f"+{add_on.name} has a verb, pool or setting that the mechanic {mechanic.name} has taken."
    return ""


def _switches(mix: Mix) -> list[Switch]:
    return [
        Switch(
            each.name,
            each.title,
            each.blurb,
            each.name in mix.add_ons,
            _why_fixed(mix, each),
            each.needs == D20,
        )
        for each in ADD_ONS.values()
    ]


table.has(SWITCHES, _switches)


@lru_cache(maxsize=256)
def rules_of(mix: Mix | str) -> Rules:
    """Raises `Unreadable` for a mix that cannot work. An add-on that the game has already changes nothing."""
    if isinstance(mix, str):
        return rules_of(Mix.read(mix))
    if mix.game not in GAMES:
        raise unknown("game", mix.game, GAMES, listed=True)
    game = GAMES[mix.game]
    for word in mix.add_ons:
        if word not in ADD_ONS:
            raise unknown("add-on", word, ADD_ONS, listed=True)
        if why := _why_not(game, ADD_ONS[word]):
            raise Unreadable(why)
    chosen = [each for each in add_ons_for(game.name) if each.name in mix.add_ons]
    if (tidy := replace(mix, add_ons=tuple(each.name for each in chosen))) != mix:
        return rules_of(tidy)
    titles = [game.title, *(each.title for each in chosen)]
    beneath = _modules(module for each in chosen for module in each.beneath)
    above = [module for each in chosen for module in each.modules if module not in beneath]
    modules = [*EVERY_GAME, *beneath, *game.modules, *above]
    if mix.mechanics:
        from derring.rules.mechanics.module import loaded, modules_of

        titles += [each.label for each in loaded(mix)]
        modules += modules_of(mix, modules)
    return assemble(mix, " + ".join(titles), modules, rules_of, game.figures, _found(game.cites))


def _homes() -> Iterator[tuple[str, list[Module]]]:
    """Each is imported as it is reached."""
    yield from ((f"the +{each.name} add-on", each.modules) for each in ADD_ONS.values())
    yield from ((f"the {each.name} game", each.modules) for each in GAMES.values())


def every_module() -> list[Module]:
    return [*EVERY_GAME, *(module for _, each in _homes() for module in each)]


def knows_kind(kind: str) -> bool:
    """Whether any game has this kind of record. If so, it is among the `KINDS` afterwards."""
    return kind in KINDS or any(kind in KINDS for _ in chain(_modules([MECHANICS]), _homes()))


def every_setting() -> dict[str, Setting[Any]]:
    return {each.key: each for module in every_module() for each in module.settings}


def home_of_setting(key: str) -> str:
    """The add-on or game that has this setting, if any does."""
    found = (home for home, each in _homes() for m in each for setting in m.settings if setting.key == key)
    return next(found, "")


def left_out(words: Sequence[str], rules: Rules) -> list[Reason]:
    """Why this table's game refuses the verb that these words start with, if it has a rule for that."""
    game = GAMES[rules.mix.game]
    for verb in (" ".join(words[:2]), *words[:1]):
        if cited := _found(game.leaves_out).get(verb):
            return list(because(cited, f'{game.title} does not offer "{verb}".', True))
    return []


def where_to_find(word: str, rules: Rules) -> str:
    """For a word that this table lacks, a sentence on which game or add-on has it; otherwise empty."""
    if any(move.verb.split()[0] == word for move in MOVES.of(rules).home):
        return ""
    for home, modules in _homes():
        if any(
            move.verb.split()[0] == word
            for m in modules
            if m.name not in MODULES.of(rules)
            for move in m.moves
        ):
            return f'"{word}" belongs to {home}, and this table plays {rules.name}.'
    return ""
