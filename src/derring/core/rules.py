"""The rules that a state is played under. `core/assembly.py` makes them out of modules."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from derring.core.text import slug


class Mix(Struct, frozen=True):
    """What a table plays. `supers +hero-dice` is how its game and add-ons are typed and stored."""

    game: str
    add_ons: tuple[str, ...] = ()
    mechanics: tuple[str, ...] = ()
    """The whole text of each definition that is loaded. Only `games.py` looks inside."""

    @staticmethod
    def read(text: str, mechanics: tuple[str, ...] = ()) -> "Mix":
        game, *add_ons = (slug(word) for word in text.split("+"))
        return Mix(game, tuple(add_ons), mechanics)

    def switched(self, add_on: str, on: bool) -> "Mix":
        others = tuple(each for each in self.add_ons if each != add_on)
        return replace(self, add_ons=(*others, add_on) if on else others)

    def __str__(self) -> str:
        return " +".join([self.game, *self.add_ons])


class Rules(Struct, eq=False):
    """One mix, put together."""

    mix: Mix
    title: str
    of: Callable[[Mix], "Rules"]
    """Finds the rules of another mix."""
    cites: Mapping[str, str]
    """For rules that this game applies by way of its own: those that a refusal cites in their place."""
    defaults: dict[str, Any]
    given: dict[object, list[Any]]
    """For each hook, what the modules have given it, in their order."""
    named: dict[object, dict[str, Any]] = field(default_factory=dict)

    def cited(self, rule: str) -> list[str]:
        return self.cites.get(rule, rule).split(" ")

    @property
    def name(self) -> str:
        return str(self.mix)
