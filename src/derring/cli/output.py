"""Writing to the terminal, where users' text must stay text."""

import codecs
import io
import re
import sys
import time
from fractions import Fraction

# Controls other than tab and newline, line separators, marks that reorder text, and lone surrogates.
_HARMFUL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

_PLAIN = {"−": "-", "–": "-", "—": "-", "×": "*", "“": '"', "”": '"', "‘": "'", "’": "'", "…": "..."}
_PLAIN |= {"½": "1/2", "→": "->", "·": "-", "█": "#"}


def harmless(text: str) -> str:
    """The text, with anything that a terminal would obey written out, as `\\x1b` is."""
    return _HARMFUL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "") -> None:
    print(harmless(text))


def complain(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def say_json(value: object) -> None:
    """Print one JSON value, in ASCII, with exact figures as fractions in strings."""
    import json

    print(json.dumps(value, default=_fraction))


def _fraction(value: object) -> str:
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no form in JSON")
    return str(value)


def when(made: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(made))


def prepare_streams() -> None:
    """Let a terminal that lacks a character show a plain one, or its escape, in its place."""
    codecs.register_error("derring.plain", _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="derring.plain")


def _plain(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN.get(letter) or ascii(letter)[1:-1] for letter in lacking), error.end
