"""Putting a game's modules together as its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from derring.core.hooks import Part
from derring.core.module import Fact, Module
from derring.core.move import Move, Rider, keywords
from derring.core.rules import Mix, Rules
from derring.core.settings import Setting
from derring.errors import Misdeclared


class Moves:
    """A game's moves, as the parser and the screens look them up. A later verb replaces an earlier one."""

    def __init__(self, modules: Sequence[Module]) -> None:
        self.home = {move: module for module in modules for move in module.moves}
        self.verbs = {move.verb: move for move in self.home if not issubclass(move, Rider)}
        self.first_words = {verb.partition(" ")[0] for verb in self.verbs}
        self.riders: dict[str, dict[str, type[Rider]]] = {}
        for rider in (move for move in self.home if issubclass(move, Rider)):
            for verb in (verb for verb, move in self.verbs.items() if rider.joins(move)):
                self.riders.setdefault(verb, {})[rider.verb] = rider
        names = {module.name for module in modules}
        self.lacking = {move for move in self.home if not names >= set(move.needs)}
        self.usable = [move for move in self.verbs.values() if move not in self.lacking]
        self.offering = [move for move in self.usable if _has_own(move, "offers")]
        self.beside = [move for move in self.usable if _has_own(move, "beside")]
        self.hurrying = any(move.hurries for move in self.usable)
        self.keywords = {word for move in self.home for word in keywords(move)}

    def with_riders(self, move: Move) -> list[Move]:
        known = self.riders.get(move.verb, {})
        return [move, *(known[word](who=move.who, seat=move.seat, host=move) for word in move.riders)]


MODULES: Part[dict[str, Module]] = Part()
MOVES: Part[Moves] = Part()
SETTINGS: Part[dict[str, Setting[Any]]] = Part()
FACTS: Part[list[Fact]] = Part()
"""In the order in which they are tried."""


def _has_own(move: type[Move], method: str) -> bool:
    return any(method in vars(each) for each in move.__mro__ if each is not Move)


def _as_cited(setting: Setting[Any], cites: Mapping[str, str]) -> Setting[Any]:
    """A borrowed setting stands under the game's own rule."""
    return replace(setting, rule=cites[setting.rule].split()[0]) if setting.rule in cites else setting


def assemble(
    mix: Mix,
    title: str,
    modules: Iterable[Module],
    of: Callable[[Mix], Rules],
    figures: Mapping[str, int | str],
    cites: Mapping[str, str],
) -> Rules:
    """`figures` are the game's own defaults. Raises `Misdeclared` for one that is no setting."""
    by_name = {module.name: module for module in modules}
    ordered = list(by_name.values())
    settings = {each.key: _as_cited(each, cites) for module in ordered for each in module.settings}
    if unknown := figures.keys() - settings.keys():
        raise Misdeclared(f'{mix} gives a default for "{min(unknown)}", which is none of its settings.')
    # The more a path spells out, the sooner it is tried; a later module's before an earlier one's.
    facts = [fact for module in reversed(ordered) for fact in module.facts]
    facts.sort(key=lambda fact: (fact.last, sum(map(str.isupper, fact.path))))
    given: dict[object, list[Any]] = {
        MODULES: [by_name],
        MOVES: [Moves(ordered)],
        SETTINGS: [settings],
        FACTS: [facts],
    }
    for module in ordered:
        for hook, each in module.given:
            given.setdefault(hook, []).append(each)
    defaults = {key: figures.get(key, each.default) for key, each in settings.items()}
    return Rules(mix, title, of, cites, defaults, given)
