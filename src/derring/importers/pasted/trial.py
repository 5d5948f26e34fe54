"""One character at a scratch table, where the game itself works out what the printed figures should be."""

from msgspec.structs import replace

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply
from derring.core.state import GM, State
from derring.errors import Refused, Unreadable
from derring.importers.arrivals import Choice, seat_all
from derring.importers.extras import extra_move
from derring.importers.found import Extra, Sheet
from derring.play.characters.character import listed, must_be_named
from derring.play.characters.lists import item_key, read_list, write_list
from derring.play.characters.traits import stored, trait, write_traits
from derring.play.facts import answer
from derring.play.powers.power import Powers, change_power
from derring.superhero.builds import Builds

_STAND_IN = Sheet("Stand-in")


class Trial:
    def __init__(self, empty: State) -> None:
        self.table = Draft(empty)
        seat_all(self.table, [Choice(_STAND_IN, npc=True)], "")
        self.who = must_be_named(self.table, _STAND_IN.name).id
        self._traits: dict[str, int | str] = {}
        self._extras: dict[str, Extra] = {}
        self._on: list[str] = []

    def sheet(self, name: str) -> Sheet:
        """All that has been tried and kept."""
        extras, on = tuple(self._extras.values()), tuple(self._on)
        return replace(_STAND_IN, name=name, traits=self._traits, extras=extras, powers_on=on)

    def trait(self, key: str) -> int:
        return trait(self.table, self.who, key)

    def write(self, key: str, value: int | str) -> None:
        self._traits[key] = value
        write_traits(self.table, self.who, {key: value})

    def shift(self, key: str, by: int) -> None:
        self.write(key, int(stored(self.table, self.who, key)) + by)

    def ranks(self, key: str, name: str) -> int:
        return listed(self.table, self.who, key).ranks(item_key(name))

    def add_ranks(self, key: str, *more: tuple[str, int]) -> None:
        """To the skills or the feats. One that is left with no ranks is taken off."""
        added = (f"{name} {ranks}" for name, ranks in more)
        items = read_list(", ".join([str(self._traits.get(key, "")), *added])).items
        self.write(key, write_list(each for each in items if each.ranks))

    def give(self, extra: Extra) -> str:
        """A power, or a change to one. Gives the reason if the table will not have it."""
        try:
            move = extra_move(self.table, GM, _STAND_IN, extra)
            self.table = Draft(apply(self.table.done(), move, Chance(), force=True).done())
        except (Refused, Unreadable) as error:
            return str(error)
        self._extras[extra.called] = extra
        return ""

    def rename(self, was: str, extras: list[Extra]) -> None:
        """`extras` are the power under its new name, and then its alternates."""
        new = {was: extras[0], **{each.called: each for each in extras[1:]}}
        kept = [new.get(called, each) for called, each in self._extras.items()]
        on, self._on, self._extras = [extras[0].called if each == was else each for each in self._on], [], {}
        self.table.drop(Powers, self.who)
        self.table.drop(Builds, self.who)
        for each in kept:
            self.give(each)
        for called in on:
            self.switch_on(called)

    def points(self) -> int | None:
        """None in a game that does not price characters."""
        try:
            return int(answer(self.table, f"{_STAND_IN.name}.points"))
        except Unreadable:
            return None

    def with_on(self, called: str) -> State:
        change_power(d := Draft(self.table), self.who, called, active=True)
        return d

    def switch_on(self, called: str) -> None:
        self._on.append(called)
        change_power(self.table, self.who, called, active=True)
