"""HERO Designer's .hdc files, of the 5th and 6th editions."""

import re
import textwrap
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from derring.core.rules import Rules
from derring.core.text import fold, listing
from derring.errors import Unreadable
from derring.files import decode
from derring.importers import markup
from derring.importers.fields import Fields, shown
from derring.importers.foreign import not_read
from derring.importers.found import Found, Sheet, need_game
from derring.importers.hero_designer.attacks import ATTACKS, write_attack
from derring.importers.hero_designer.figures import raises_figures, trait_key, write_figures
from derring.importers.hero_designer.items import FRAMEWORKS, Item, items
from derring.importers.hero_designer.martial_arts import write_martial_arts
from derring.importers.hero_designer.page import Arrival, Page, cut, reserve
from derring.importers.hero_designer.skills import is_skill, write_skills
from derring.importers.passages import COMPLICATIONS, MOST_PASSAGES, NOTES, passages
from derring.importers.texts import character_name, tidy
from derring.play.characters.notes import LONGEST_TEXT
from derring.play.hooks import TRAITS
from derring.rules.phase_turns import hero_combat
from derring.rules.phase_turns.characters.sheet import EDITION

_BOUGHT = {
    "SKILLS": "skill",
    "PERKS": "perk",
    "TALENTS": "talent",
    "POWERS": "power",
    "EQUIPMENT": "equipment",
}
_SETTINGS = ("BASIC_CONFIGURATION", "CHARACTER_INFO", "CHARACTERISTICS", "RULES", "TEMPLATE")
_READ = (*_BOUGHT, *_SETTINGS, "MARTIALARTS", "DISADVANTAGES")
_OTHER_SORTS = {
    "vehicle": "a vehicle",
    "base": "a base",
    "computer": "a computer",
    "ai": "a computer",
    "automaton": "an automaton",
}


def recognises(data: bytes) -> bool:
    return markup.root_tag(markup.glimpse(data)) in ("CHARACTER", "PREFAB")


def read(data: bytes, name: str, rules: Rules, encoding: str = "") -> Found:
    return read_with_account(data, name, rules, encoding)[0]


def read_with_account(
    data: bytes, name: str, rules: Rules, encoding: str = ""
) -> tuple[Found, list[Arrival]]:
    """Also gives how each of the file's entries arrived."""
    root = markup.parse_xml(decode(data, name, encoding), name)
    if root.tag == "PREFAB":
        raise Unreadable(
            f"{name}: this is a PREFAB, a list of parts, and not a character. Choose an .hdc file."
        )
    if root.tag != "CHARACTER" or root.find("CHARACTERISTICS") is None:
        raise not_read(name, "XML with no CHARACTERISTICS (so not a HERO Designer character)")
    need_game(rules, hero_combat.name, "phase-turns", name, "a HERO Designer character")
    template, warnings = _template(root, name), list[str]()
    _check_sort(root, template, name)
    edition = _edition(root, template, warnings)
    if edition != (usual := rules.defaults[EDITION.key]):
        warnings.append(
            f"This character is of the {edition}th edition, and a table plays the {usual}th "
            f"unless its edition ruling says {edition}. OCV and DCV are set from the file either way."
        )
    called = character_name(_fields(root, "CHARACTER_INFO", name).text("CHARACTER_NAME"), warnings)
    page = Page(edition, rules, warnings)
    traits = _traits(_write_bought(page, root, name), rules, warnings)
    write_martial_arts(page, items(root, "MARTIALARTS", name))
    complications = [each for each in items(root, "DISADVANTAGES", name) if each.kind not in FRAMEWORKS]
    page.entries += passages(COMPLICATIONS, [_complication(each) for each in complications], warnings)
    page.entries += passages(NOTES, list(_notes(root)), warnings)
    if others := [each.tag for each in root if each.tag not in _READ]:
        warnings.append(f"Other parts left out: {listing(others)}.")
    sheet = Sheet(called, traits, tuple(page.attacks), entries=tuple(page.entries))
    found = Found(f"HERO Designer, {edition}th edition", (sheet,), tuple(dict.fromkeys(warnings)))
    return found, page.arrivals


def _write_bought(page: Page, root: Element, name: str) -> dict[str, int]:
    """Gives the figures that always count."""
    bought = {each: sort for section, sort in _BOUGHT.items() for each in items(root, section, name)}
    figures, strength = write_figures(
        page, items(root, "CHARACTERISTICS", name), [each for each in bought if raises_figures(each)]
    )
    # Levels with the one attack that they are bought with are that weapon's OCV.
    weapons = {each.compound for each in bought if each.kind in ATTACKS and each.compound}
    built_in = [
        each
        for each in bought
        if each.kind == "COMBAT_LEVELS" and each.option.startswith("SINGLE") and each.compound in weapons
    ]
    page.arrivals += (Arrival(each, "whole") for each in built_in)
    figures["LEVELS"] = write_skills(
        page, [each for each in bought if is_skill(each) and each not in built_in]
    )
    for each, sort in bought.items():
        if each.kind in ATTACKS:
            ocv = sum(level.levels for level in built_in if level.compound is each.compound)
            write_attack(page, each, strength, ocv, sort)
        elif not (raises_figures(each) or is_skill(each) or each.kind in ("LIST", "MULTIPOWER")):
            page.leave(each, sort, text=_power_text(each))
            if each.kind in ("DAMAGEREDUCTION", "DAMAGENEGATION"):
                page.warnings.append(
                    f"The power {each.title} is only listed: the table takes no damage off for it."
                )
    return figures


def _power_text(item: Item) -> str:
    whole = item.multipower
    return item.text + (f", a slot of {whole.title}, whose reserve is {reserve(whole)}" if whole else "")


def _complication(item: Item) -> str:
    about = item.fields.text("INPUT")
    head = ": ".join(dict.fromkeys(filter(None, (item.name, item.alias, about)))) or item.title
    chosen = (
        each.fields.text("OPTION_ALIAS").strip("()") or each.alias for each in (*item.adders, *item.modifiers)
    )
    terms = "; ".join(filter(None, (item.fields.text("OPTION_ALIAS"), *chosen)))
    return cut(" ".join(filter(None, (head, terms and f"({terms})", item.notes))))


def _notes(root: Element) -> Iterator[str]:
    for each in root.findall("CHARACTER_INFO/*"):
        head = each.tag.rstrip("12345").replace("_", " ").capitalize()[:40]
        text = tidy((each.text or "")[: MOST_PASSAGES[NOTES] * LONGEST_TEXT])
        yield from (f"{head}: {part}" for part in textwrap.wrap(text, LONGEST_TEXT - len(head) - 2))


def _fields(root: Element, tag: str, name: str) -> Fields:
    found = root.find(tag)
    return Fields({} if found is None else found.attrib, f"{name}, {tag}")


def _template(root: Element, name: str) -> str:
    return (
        Fields(root.attrib, name).text("TEMPLATE")
        or _fields(root, "BASIC_CONFIGURATION", name).text("TEMPLATE")
        or _fields(root, "TEMPLATE", name).text("extends")
    )


def _check_sort(root: Element, template: str, name: str) -> None:
    """Other things than people have other characteristics and bases, and rules that a table lacks."""
    tags = {each.tag for each in root.findall("CHARACTERISTICS/*")}
    built_in = re.fullmatch(r"builtin\.(\w+?)(6e)?(\.hdt)?", fold(template))
    sort = _OTHER_SORTS.get(built_in[1], "") if built_in else ""
    if "BASESIZE" in tags:
        sort = "a base"
    elif "SIZE" in tags:
        sort = "a vehicle"
    elif not built_in and {"INT", "DEX", "SPD"} <= tags and not tags & {"STR", "CON", "BODY", "STUN"}:
        sort = "a computer"
    if sort:
        called = _fields(root, "CHARACTER_INFO", name).text("CHARACTER_NAME")
        raise Unreadable(
            f"{name}: {shown(called) if called else 'this'} is {sort}, and a table has no rules for one. "
            "Add it by hand as an NPC, with the figures that the fight needs."
        )


def _edition(root: Element, template: str, warnings: list[str]) -> str:
    if re.search(r"6e(\.hdt)?$", fold(template)):
        return "6"
    if fold(template).startswith("builtin."):
        return "5"
    edition = "5" if root.find("CHARACTERISTICS/OCV") is None else "6"
    warnings.append(
        f"The template, {shown(template)}, does not tell the edition. "
        f"The characteristics are those of the {edition}th, and its usual bases are assumed."
    )
    return edition


def _traits(figures: dict[str, int], rules: Rules, warnings: list[str]) -> dict[str, int | str]:
    traits: dict[str, int | str] = {}
    lowest = {each.name: each.low for each in rules.given[TRAITS]}
    for tag, value in figures.items():
        key = trait_key(tag)
        traits[key] = max(value, lowest[key])
        if value < lowest[key]:
            warnings.append(
                f"{tag} is {value} in the file, and is raised to {lowest[key]}, the least allowed."
            )
    return traits
