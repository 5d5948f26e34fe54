"""The sheet that a file's entries are written on, and the account of how each of them arrived."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec import Struct, field

from derring.core.limits import LONGEST_LIST
from derring.core.rules import Rules
from derring.core.text import in_quotes
from derring.importers.found import Extra
from derring.importers.hero_designer.items import Item
from derring.importers.hero_designer.points import active_points, end_cost
from derring.importers.texts import unique
from derring.play.characters.notes import LONGEST_TEXT
from derring.rules.phase_turns.characters.listed import HEADING
from derring.rules.phase_turns.characters.power_edits import POWERS
from derring.rules.phase_turns.combat.arms import POINTS_AN_END

How = Literal["whole", "partly", "listed"]
"""`partly` works at the table, with a part left to the GM. `listed` is text alone."""


class Arrival(NamedTuple):
    item: Item
    how: How


def cut(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"


def keyed(**values: int | str) -> list[str]:
    """The `key=value` words of a line, for the values that are not empty."""
    return [
        f"{key}={in_quotes(value) if isinstance(value, str) else value}"
        for key, value in values.items()
        if value
    ]


class Page(Struct):
    edition: str
    rules: Rules
    warnings: list[str]
    attacks: list[Extra] = field(default_factory=list)
    entries: list[Extra] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    powers: set[str] = field(default_factory=set)
    """The names of attacks, switchable powers and maneuvers, which the table must tell apart."""
    _listed: set[str] = field(default_factory=set)
    _multipowers: dict[Item, str] = field(default_factory=dict)
    _written: Counter[str] = field(default_factory=Counter)

    def write(self, verb: str, called: str, words: list[str], heading: str, text: str) -> None:
        self._written[verb] += 1
        if self._written[verb] > LONGEST_LIST:
            self.warnings.append(f"There is no room for {called}: a sheet's list holds {LONGEST_LIST} items.")
        else:
            self.entries.append(Extra(verb, called, " ".join([in_quotes(called), *words]), heading, text))

    def end(self, item: Item, usually: bool = True) -> int:
        return end_cost(item, self.edition, int(self.rules.defaults[POINTS_AN_END.key]), usually)

    def leave(self, item: Item, sort: str, title: str = "", text: str = "", how: How = "listed") -> None:
        """List it for the GM, with the file's text for it."""
        called, text = unique(title or item.title, self._listed), cut(text or item.text)
        words = [] if text == called else [in_quotes(text)]
        self.write(
            "add-listed", called, [*words, f"kind={sort}"], HEADING, called + " (in part)" * (how == "partly")
        )
        self.arrivals.append(Arrival(item, how))

    def works(self, item: Item, sort: str, called: str, left: list[str]) -> None:
        """It is on the sheet as `called`, apart from what is `left` to the GM."""
        if left := list(dict.fromkeys(filter(None, left))):
            self.leave(item, sort, called, "; ".join(left), "partly")
        else:
            self.arrivals.append(Arrival(item, "whole"))

    def switch_when_needed(self, item: Item, text: str, adds: dict[str, int]) -> None:
        """A bonus for some occasions, as a power that is off."""
        called, does = unique(item.title, self.powers), [f"{n:+} {key.upper()}" for key, n in adds.items()]
        words = keyed(text=cut(text), **adds)
        self.write("add-switchable", called, words, POWERS, f"{called} ({', '.join(does)}, off)")
        self.arrivals.append(Arrival(item, "partly"))

    def slot(self, item: Item, called: str) -> None:
        """Put an attack or a switchable power in its Multipower, if it has one."""
        if not (whole := item.multipower):
            return
        if whole not in self._multipowers:
            named = self._multipowers[whole] = unique(whole.title, self.powers)
            text = f"{named} ({reserve(whole)} points)"
            self.write("add-multipower", named, [str(reserve(whole))], "Multipowers", text)
        named, points = self._multipowers[whole], self.slot_points(item)
        words = [in_quotes(named), str(points)]
        words += [] if (item.compound or item).yes("ULTRA_SLOT") else ["variable"]
        self.write("add-slot", called, words, f"Slots of {named}", f"{called} ({points})")

    def slot_points(self, item: Item) -> int:
        """An advantage on the whole Multipower is paid for outside its reserve."""
        shared = tuple(each.kind for each in item.multipower.modifiers) if item.multipower else ()
        return max(active_points(item, self.edition, but=shared), 1)


def reserve(multipower: Item) -> int:
    return max(int(multipower.cost) + multipower.levels, 1)
