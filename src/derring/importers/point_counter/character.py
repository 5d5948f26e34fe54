"""Saves of the Humans & Heroes point counter, in JSON or XML, and its published characters."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from derring.core.args import LONGEST_NAME, MOST
from derring.core.draft import Draft
from derring.core.rules import Rules
from derring.core.text import fold, listing, signed, slug
from derring.files import decode
from derring.importers import markup
from derring.importers.arrivals import Choice, seat_all
from derring.importers.fields import Fields, once_each, shown
from derring.importers.foreign import not_read
from derring.importers.found import Found, Sheet, need_game
from derring.importers.point_counter.powers import lines
from derring.importers.point_counter.rows import Row, read_row
from derring.importers.point_counter.script import unwrap
from derring.importers.point_counter.story import story
from derring.importers.texts import character_name, tidy
from derring.play.characters.character import must_be_named
from derring.play.characters.lists import read_list
from derring.rules.powers import building
from derring.rules.powers.characters.levels import DEARER, capped_figures
from derring.rules.powers.game import SHEETS
from derring.superhero.points import A_LEVEL, total
from derring.superhero.sheet import ABILITIES, DEFENSES
from derring.table.host import Host

RULESET = (3, 16)
"""The one whose prices Derring has."""
_LISTS = ("POWERS", "EQUIPMENT", "ADVANTAGES", "SKILLS")
_OWN_PARTS = ("Hero", "Defenses", "ruleset")
_ABSENT = ("--", "-", "–", "—", "−−")


def recognises(data: bytes) -> bool:
    start = markup.glimpse(data)
    if tag := markup.root_tag(start):
        return tag == "DOCUMENT"
    # Any JSON object, or a save with something around it: a roster's errors would only mislead.
    return bool(re.search(r'\A\{\s*["}]|"(hero|abilities)"\s*:\s*\{', start, re.IGNORECASE))


def read(data: bytes, name: str, rules: Rules, encoding: str = "") -> Found:
    text, warnings = decode(data, name, encoding), list[str]()
    if text.lstrip().startswith("<"):
        save = Fields(_as_json(markup.parse_xml(text, name), name), name)
    else:
        save = Fields(markup.parse_json(unwrap(text, name, warnings), name), name)
    if save.get("Abilities") is None or all(save.get(each) is None for each in _OWN_PARTS):
        raise not_read(name, "another program's file (not a Humans & Heroes save)")
    need_game(rules, building.name, "powers", name, "a Humans & Heroes save")
    ruleset = _ruleset(save)
    written = "{}.{}".format(*ruleset)
    if ruleset != RULESET:
        warnings.append(
            f"The save is for ruleset {written}, which is {'older' if ruleset < RULESET else 'newer'} than "
            "Derring's 3.16. Prices and defenses follow 3.16, and may differ from the point counter's."
        )
    called = _name(save.group("Hero"), warnings)
    traits = _figures(save, warnings)
    skills = list(_listed(save.rows("Skills"), "subtype", warnings))
    feats = list(_listed(save.rows("Advantages"), "text", warnings))
    traits |= {key: ", ".join(items) for key, items in (("skills", skills), ("feats", feats)) if items}
    rows = [
        row
        for section in ("Powers", "Equipment")
        for fields in save.rows(section)
        if (row := read_row(fields, section == "Equipment", warnings))
    ]
    extras = tuple(lines(rows, warnings))
    warnings += _aims(rows, read_list(", ".join(skills)).by_key())
    traits["power-level"] = _power_level(Sheet(called, traits, extras), name, rules)
    save.get("version")
    sheet = Sheet(called, traits, extras, entries=tuple(story(save, warnings)))
    warnings += (f"Not understood: {each}." for each in save.unread())
    return Found(f"Humans & Heroes, ruleset {written}", (sheet,), tuple(warnings))


def _power_level(sheet: Sheet, name: str, rules: Rules) -> int:
    """A save holds none. As in the point counter, it is the lowest that the character fits."""
    d = Draft(Host.new(rules.name).state)
    seat_all(d, [Choice(sheet)], name)
    s = d.done()
    who = must_be_named(s, sheet.name).id
    return min(max(1, -(-total(s, who) // A_LEVEL(s)), *(value for _, value in capped_figures(s, who))), MOST)


def _as_json(root: Element, name: str) -> dict[str, object]:
    """An XML save in the shape of a JSON one."""

    def row(element: Element) -> dict[str, object]:
        modifiers = [row(each) for each in element if each.tag == "MODIFIER"]
        others = {each.tag: each.text or "" for each in element if each.tag != "MODIFIER"}
        return {**element.attrib, **others, **({"Modifiers": modifiers} if modifiers else {})}

    def section(element: Element) -> object:
        if element.tag in _LISTS:
            return [row(each) for each in element]
        if element.tag in ("ABILITIES", "DEFENSES"):
            place = f"{name}, {element.tag.title()}"
            values: list[tuple[str, object]] = [
                (each.tag.title(), Fields(each.attrib, f"{place}, {each.tag.title()}").text("value", True))
                for each in element
            ]
            return once_each(values, place)
        return row(element) if element.tag == "HERO" else element.text or ""

    return once_each([*root.attrib.items(), *((each.tag.title(), section(each)) for each in root)], name)


def _ruleset(save: Fields) -> tuple[int, int]:
    found = re.fullmatch(r"[v+]?([0-9]{1,4})(?:\.([0-9]{1,4}))?", save.text("ruleset").lower() or "2.7")
    if not found:
        raise save.wrong("ruleset", "like 3.16")
    return int(found[1]), int(found[2] or 0)


def _name(hero: Fields, warnings: list[str]) -> str:
    called = character_name(hero.text("name"), warnings)
    if level := hero.number("transcendence", 0):
        warnings.append(f"Transcendence {level} is not used.")
    if (image := hero.text("image")) and "images/sirocco." not in fold(image):
        warnings.append(f"The picture is not kept: {shown(image)}.")
    warnings += (f"Not understood in Hero: {each}." for each in hero.unread())
    return called


def _figures(save: Fields, warnings: list[str]) -> dict[str, int | str]:
    """Abilities, and defenses as final figures: the save holds the ranks bought."""
    abilities, defenses = save.group("Abilities"), save.group("Defenses")
    lacks = [each for each in ABILITIES if abilities.get(each) in _ABSENT]
    figures = {each: 0 if each in lacks else abilities.number(each.title(), 0) for each in ABILITIES}
    bought = [each for each in DEFENSES if each != "toughness"]
    for title, group, keys in (("Abilities", abilities, ABILITIES), ("Defenses", defenses, bought)):
        if missing := [each.title() for each in keys if group.get(each) is None]:
            warnings.append(f"{title} gives no {listing(missing, 'or')}: 0 ranks are assumed.")
        warnings += (f"Not understood in {title}: {each}." for each in group.unread())
    figures |= {each: figures[SHEETS.builds_on(each)] + defenses.number(each.title(), 0) for each in bought}
    return {**figures, **({"lacks": ", ".join(lacks)} if lacks else {})}


def _item(name: str, detail: str) -> str:
    """A skill or an advantage as a list on the sheet spells it."""
    name, detail = (tidy(re.sub("[,;()]", " ", each))[:LONGEST_NAME] for each in (name, detail))
    return f"{name} ({detail})" if detail else name


def _listed(rows: list[Fields], detail_key: str, warnings: list[str]) -> Iterator[str]:
    for row in rows:
        name, detail = row.text("name", needed=True), row.text(detail_key)
        if detail and slug(name) in DEARER:  # Priced by its bare name.
            warnings.append(f"{name}: the note {shown(detail)} is not kept.")
            detail = ""
        ability = row.get("ability")
        if fold(name) == "other" and detail:  # It builds on Intellect unless it names another ability.
            named = isinstance(ability, str) and fold(ability) in ABILITIES and fold(ability) != "intellect"
            name, detail = detail, str(ability) if named else ""
        item = _item(name, detail)
        yield f"{item} {row.number('rank', 1, low=0)}"
        warnings += (f"Not understood in {item}: {each}." for each in row.unread())


def _aims(rows: list[Row], skills: dict[str, int]) -> Iterator[str]:
    """A save ties each attack to one skill, where a table uses the best for them all."""
    for row in rows:
        if row.skill and row.range in ("close", "ranged"):
            kind = f"{row.range.title()} Combat"
            best = max((ranks for key, ranks in skills.items() if key.startswith(slug(kind))), default=0)
            own = skills.get(next(iter(read_list(f"{_item(kind, row.skill)} 1").by_key())), 0)
            if own != best:
                yield (
                    f"{row.called}: the table adds the best {kind} skill, {signed(best)}, "
                    f"where the save gives this attack {signed(own)}."
                )
