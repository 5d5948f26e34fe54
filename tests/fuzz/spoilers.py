"""Spoiling good input at random. DERRING_SEEDS=50 spoils more."""

import os
import re
from contextlib import suppress

import msgspec

from derring.core.state import DISPLAY, GM
from derring.errors import DerringError
from derring.web.rendering import screens, sheet

SEEDS = range(int(os.environ.get("DERRING_SEEDS", "1")))
EXTREMES = ["0", "1", "-1", "99", "-99", "1000", "9999", "999999", "1000000", "-1000000"]
ODD_NUMBERS = ["1000001", "9" * 20, "9" * 400, "1e999", "nan", "0.5", "1/0", "-0", "²", "٣", "½", "1_0", ""]
ODD_WORDS = [
    *"\"'[]{}<>=,.:;#\\%-+*/()\x00\x1b\n\t\u202eßİ💥",
    *["null", "true", "[]", "{}", "[20]", "[1]", "[0]", "1000d1000", "9999d6", "0d0", "d1!", "vs", "x" * 300],
]
NUMBER = re.compile(r"\d+")
PIECE = re.compile(r"\w+|\W")
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


def mangle(text, random):
    """One change: most often to a number, since that gets past the parser."""
    numbers = list(NUMBER.finditer(text))
    if numbers and random.random() < 0.55:
        number = random.choice(numbers)
        new = random.choice(EXTREMES if random.random() < 0.7 else ODD_NUMBERS)
        return text[: number.start()] + new + text[number.end() :]
    pieces = PIECE.findall(text) or [""]
    at = random.randrange(len(pieces))
    new = random.choice(random.choice([EXTREMES, ODD_NUMBERS, ODD_WORDS, pieces, pieces]))
    pieces[at] = random.choice([new, new, "", pieces[at] + new, f"{pieces[at]} {new} "])
    return "".join(pieces)


def mangle_json(value, random):
    """One value, somewhere inside, is replaced or dropped."""
    if isinstance(value, dict | list) and value and random.random() < 0.93:
        changed = value.copy()
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        changed[key] = mangle_json(value[key], random)
        if random.random() < 0.1:
            del changed[key]
        return changed
    if isinstance(value, str) and random.random() < 0.7:
        return mangle(value, random)
    if isinstance(value, int) and random.random() < 0.7:
        return int(random.choice(EXTREMES))
    return random.choice([None, True, -1, 10**30, 0.5, "", "x", [], {}, [[]], [None], {"": {}}])


def attempt(action, *arguments):
    """The result, or None for one of Derring's own errors. Any other error fails the test."""
    with suppress(DerringError):
        return action(*arguments)


def look(host, random):
    """Every seat's view can be made, sent and drawn."""
    names = [each.name for each in host.view(GM, ()).characters]
    for seat in (GM, DISPLAY, *host.seats()):
        focus = frozenset([random.choice(["", *names])])
        view = host.view(seat, focus)
        msgspec.json.encode(view)
        screens.panels(view, name="Fuzz", focus=focus, builds=sheet.buildable(host.state, view, focus))
