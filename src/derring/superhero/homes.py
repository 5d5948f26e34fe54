"""A home is the one file that holds all of an effect's, a modifier's or a feat's rules."""

from dataclasses import dataclass
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import iter_modules
from typing import TypeVar

from derring.core.state import State
from derring.core.text import slug
from derring.errors import Misdeclared

H = TypeVar("H", bound="Home")


@dataclass(frozen=True)
class TableNumber:
    """A number that the game declares as a setting. Call it with a state for its value at that table."""

    key: str

    def __call__(self, s: State) -> int:
        return int(s.settings[self.key])


class Home:
    name = ""
    """As the games' data spells it."""

    @classmethod
    def numbers(cls) -> set[str]:
        """The keys of the settings that it reads."""
        return {each.key for _, each in getmembers(cls) if isinstance(each, TableNumber)}


def find_homes(package: str, family: type[H]) -> dict[str, H]:
    """Each file's rules, in order of name. Raises `Misdeclared` for a file that is not named for them."""
    found: dict[str, H] = {}
    for file in sorted(each.name for each in iter_modules(import_module(package).__path__)):
        classes = getmembers(import_module(f"{package}.{file}"), isclass)
        homes = [c() for _, c in classes if issubclass(c, family) and slug(c.name) == slug(file)]
        if len(homes) != 1:
            raise Misdeclared(f"{package}.{file} needs one {family.__name__} whose name is the file's.")
        found[homes[0].name] = homes[0]
    return found
