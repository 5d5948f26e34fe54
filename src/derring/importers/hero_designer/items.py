"""The entries of a file's lists, as plain records."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from derring.core.text import fold
from derring.errors import Unreadable
from derring.importers.fields import MOST_ROWS, Fields
from derring.importers.texts import tidy

FRAMEWORKS = ("LIST", "MULTIPOWER", "ELEMENTAL_CONTROL", "VPP")
_PARTS = ("MODIFIER", "ADDER", "NOTES")
_GENERIC = ("POWER", "TALENT", "SKILL", "PERK", "DISAD", "MODIFIER", "ADDER")
"""Other entries go by their tags: old files give characteristics no XMLID."""


class Item(Struct, frozen=True, eq=False):
    """A power, a skill or the like, or one of its modifiers or adders."""

    tag: str
    kind: str
    fields: Fields
    modifiers: tuple["Item", ...] = ()
    adders: tuple["Item", ...] = ()
    notes: str = ""
    compound: "Item | None" = None
    """The compound power that it is a part of."""
    framework: "Item | None" = None
    """The list, Multipower or the like that it is in."""

    @property
    def alias(self) -> str:
        return self.fields.text("ALIAS")

    @property
    def name(self) -> str:
        return self.fields.text("NAME") or (self.compound.name if self.compound else "")

    @property
    def title(self) -> str:
        return (self.name or self.alias or self.kind or self.tag)[:80]

    @property
    def levels(self) -> int:
        return self.fields.number("LEVELS", 0)

    @property
    def cost(self) -> float:
        return self.fields.decimal("BASECOST") or 0

    @property
    def option(self) -> str:
        return self.fields.text("OPTIONID").upper()

    @property
    def carried(self) -> bool:
        return self.yes("CARRIED") and all(each.carried for each in (self.compound, self.framework) if each)

    @property
    def multipower(self) -> "Item | None":
        return self.framework if self.framework and self.framework.kind == "MULTIPOWER" else None

    def yes(self, key: str, unsaid: str = "yes") -> bool:
        value = fold(self.fields.text(key)) or unsaid
        if value not in ("yes", "y", "true", "no", "n", "false"):
            raise self.fields.wrong(key, "Yes or No")
        return value in ("yes", "y", "true")

    def modifier(self, *kinds: str) -> "Item | None":
        return next((each for each in self.modifiers if each.kind in kinds), None)

    def adder(self, *kinds: str) -> "Item | None":
        return next((each for each in self.adders if each.kind in kinds), None)

    @property
    def details(self) -> list[str]:
        """What was chosen and typed for it, with its adders and modifiers."""
        own = [self.fields.text(key).lstrip("(") for key in ("INPUT", "OPTION_ALIAS", "COMMENTS")]
        parts = [each.text for each in (*self.adders, *self.modifiers) if each.alias]
        return [each for each in dict.fromkeys([*own, *parts, self.notes]) if each]

    @property
    def text(self) -> str:
        """Such as "Focus (OAF)" or "Flight 10 (Gestures)"."""
        head = f"{self.alias or self.kind} {self.levels}" if self.levels else self.alias or self.kind
        details = "; ".join(self.details)
        return f"{head} ({details})" if details else head


def _item(element: Element, place: str) -> Item:
    fields = Fields(element.attrib, place)
    kind = fields.text("XMLID").upper() if element.tag in _GENERIC else element.tag
    fields.place = place = f"{place}, {kind or element.tag}"
    modifiers, adders = (tuple(_item(each, place) for each in element.findall(tag)) for tag in _PARTS[:2])
    return Item(element.tag, kind, fields, modifiers, adders, tidy(element.findtext("NOTES", "")[:2000]))


def _opened(element: Element, item: Item, place: str) -> Iterator[Item]:
    if item.kind != "COMPOUNDPOWER":
        yield item
        return
    for each in element:
        if each.tag not in _PARTS:
            part = _item(each, place)
            part = replace(part, modifiers=part.modifiers + item.modifiers, notes=part.notes or item.notes)
            yield from _opened(each, replace(part, compound=item, framework=item.framework), place)


def items(root: Element, section: str, name: str) -> list[Item]:
    """Each with its framework's modifiers too. A compound power gives its parts."""
    elements, place = root.findall(f"{section}/*"), f"{name}, {section}"
    too_many = Unreadable(f"{place}: more than the limit of {MOST_ROWS} entries.")
    if len(elements) > MOST_ROWS:
        raise too_many
    found = [_item(each, place) for each in elements]
    frameworks = {key: each for each in found if (key := each.fields.text("ID"))}
    result: list[Item] = []
    for element, item in zip(elements, found, strict=True):
        parent = frameworks.get(item.fields.text("PARENTID"))
        # A pool's modifiers, and the private ones of any framework, are not its powers'.
        given = parent.modifiers if parent and parent.kind != "VPP" else ()
        shared = tuple(each for each in given if not each.yes("PRIVATE", "no"))
        whole = replace(item, modifiers=item.modifiers + shared, framework=parent) if parent else item
        result += _opened(element, whole, place)
        if len(result) > MOST_ROWS:
            raise too_many
    return result
