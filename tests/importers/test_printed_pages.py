"""Every character that Humans & Heroes publishes, against the abilities and defenses on its page."""

import html
import os
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from derring.importers.arrivals import Choice, bring
from derring.importers.formats import read_file
from derring.superhero.sheet import ABILITIES, DEFENSES
from derring.table.host import Host

SITE = os.environ.get("DERRING_HH_SITE", "")
pytestmark = pytest.mark.skipif(
    not SITE,
    reason="The game's pages are not part of the project: set DERRING_HH_SITE to a copy of them.",
)
LINK = re.compile(r'includeJsCharacterFile=\.\.%2F([^"&]+)"')
# What is printed, and what arrives.
DIFFERENT = {
    # Its save already counts its Growth in its abilities, and does not say so.
    "Ape": {"strength": (1, 2), "stamina": (-1, 0), "fortitude": (1, 2), "toughness": (1, 2)},
    # The page adds its ranks to 0, where its Presence is 1.
    "Battlesuit": {"will": (8, 9)},
    # The page leaves out the +4 Fortitude that its save describes.
    "Gaint Robot": {"fortitude": (0, 4)},
    # The vest is Limited to bullets, and counts until the GM says otherwise.
    "Police Officer": {"toughness": (2, 4)},
}


def printed():
    """Each save, and the figures that come before the link to it, if any do."""
    for page in sorted(Path(SITE, "examples", "characters").glob("*/*.html")):
        parts = LINK.split(page.read_text(encoding="utf-8"))
        for before, link in zip(parts[::2], parts[1::2], strict=False):
            text = " ".join(html.unescape(re.sub("<[^>]*>", " ", before)).split())
            if "Dodge" in text:
                yield Path(SITE, unquote(link)), text


def figures(text):
    """An ability that is printed as a sign is left out."""
    found = {}
    for names, start in ((ABILITIES, r"Strength \S+ Agility"), (DEFENSES, r"Defense ?:? Dodge")):
        block = text[re.search(start, text).start() :]
        for name in names:
            if value := re.search(rf"{name.title()} (?:[-+0-9]+=)?(-?[0-9]+)?", block)[1]:
                found[name] = int(value)
    return found


def test_characters_arrive_with_their_printed_figures():
    different, compared = {}, 0
    for save, text in printed():
        host = Host.new("powers")
        (sheet,) = read_file(save, host.state.rules).characters
        bring(host, [Choice(replace(sheet, name="Ash"))], save.name)
        compared += 1
        for name, value in figures(text).items():
            if (ours := host.fact(f"Ash.{name}")) != value:
                different.setdefault(save.stem, {})[name] = (value, ours)
    assert compared == 37
    assert different == DIFFERENT
