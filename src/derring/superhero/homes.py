"""A home is the one file that holds all of an effect's, a modifier's or a feat's rules."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from derring.core.args import Arg
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import slug
from derring.errors import Misdeclared
from derring.play.characters.lists import item_key
from derring.superhero.builds import Builds, Effect

H = TypeVar("H", bound="Home")


class TableNumber(Struct, frozen=True):
    """A number that the game declares as a setting. Call it with a state for its value at that table."""

    key: str

    def __call__(self, s: State) -> int:
        return int(s.settings[self.key])


class LineKey(Struct, frozen=True):
    """A `key=value` that a home adds to the `power` line. Call it with an effect for the value, or ""."""

    key: str
    arg: Arg
    everywhere: bool = False
    """The builder asks it of every effect, and not only beside its home."""

    def __call__(self, effect: Effect) -> str:
        return dict(effect.keyed).get(self.key, "") if effect.keyed else ""

    def put(self, effect: Effect, value: str) -> Effect:
        return replace(effect, keyed=tuple(sorted({**dict(effect.keyed), self.key: value}.items())))

    def owners(self, s: State) -> tuple[Builds, ...]:
        """The builds of all who have an effect with a value for it."""
        return _with_key(self.key, *s.all(Builds))


@lru_cache(maxsize=256)
def _with_key(key: str, *sheets: Builds) -> tuple[Builds, ...]:
    return tuple(
        sheet
        for sheet in sheets
        if any(dict(each.keyed).get(key) for built in sheet.items for each in built.effects)
    )


class Home:
    name = ""
    """As the games' data spells it."""
    line_keys: tuple[LineKey, ...] = ()
    section: Section | None = None
    """Its file's own moves, records and answers to hooks, if that declares a `section`."""

    @classmethod
    def numbers(cls) -> set[str]:
        """The keys of the settings that it reads."""
        members = {name: each for base in reversed(cls.__mro__) for name, each in vars(base).items()}
        return {each.key for each in members.values() if isinstance(each, TableNumber)}


def find_homes(package: str, family: type[H]) -> dict[str, H]:
    """Each file's rules, in order of name. Raises `Misdeclared` for a file that is not named for them."""
    found: dict[str, H] = {}
    for file in sorted(each.name for each in iter_modules(import_module(package).__path__)):
        module = import_module(f"{package}.{file}")
        classes = [each for each in vars(module).values() if isinstance(each, type)]
        homes = [each() for each in classes if issubclass(each, family) and item_key(each.name) == slug(file)]
        if len(homes) != 1:
            raise Misdeclared(f"{package}.{file} needs one {family.__name__} whose name is the file's.")
        homes[0].section = getattr(module, "section", None)
        found[homes[0].name] = homes[0]
    return found


def among(family: Mapping[str, H], names: Collection[str]) -> list[H]:
    """The homes that go by any of these names, in the family's order."""
    return [each for each in family.values() if each.name in names]


def sections_of(homes: Iterable[Home]) -> list[Section]:
    return list(dict.fromkeys(each.section for each in homes if each.section))


def check_numbers(homes: Iterable[Home], *sections: Section) -> None:
    """Raises `Misdeclared` unless these declare every setting that the homes read."""
    declared = {setting.key for each in sections for setting in each.settings}
    for home in homes:
        if missing := home.numbers() - declared:
            raise Misdeclared(f'{home.name} reads "{min(missing)}", which is none of the game\'s settings.')
