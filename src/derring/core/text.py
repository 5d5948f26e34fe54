"""Words: comparing them, suggesting them, and keeping the GM's part of a sentence from the players."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from derring.errors import Unreadable

# Lines may hold no control characters, so these marks cannot come from a user.
_SECRET = re.compile("\x01([^\x02]*)\x02([^\x03]*)\x03")
_PRIVATE = "\x04"
_WHOLE = re.compile(r"[+-]?[0-9]{1,12}(\.0*)?")
FORMULA = re.compile("'*[-=+@＝＋－＠]")
"""How a cell starts if a spreadsheet would run it, behind any guarding apostrophes."""
UNFIT = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069]")
"""What no text of a user's may hold: control characters, lone surrogates, and marks that turn text around."""
_BARE = re.compile(r"[^\s\"“”„\[\]#=.,]+")


def secret(gm: str, public: str = "") -> str:
    """Part of a sentence that reads one way to the GM and another to everyone else."""
    return f"\x01{tell(gm, gm=True)}\x02{tell(public, gm=False)}\x03"


def private(text: str, masked: str = "") -> str:
    """Words that keep their whole sentence from the players. A refusal shows `masked` in their place."""
    return _PRIVATE + secret(text, masked)


def has_secrets(text: str) -> bool:
    return "\x01" in text


def is_private(text: str) -> bool:
    return _PRIVATE in text


def tell(text: str, gm: bool) -> str:
    """The finished wording for the GM, or for anyone else."""
    if "\x01" not in text:
        return text
    return _SECRET.sub(lambda part: part[1 if gm else 2], text).replace(_PRIVATE, "")


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """The form in which words are compared: case, spacing and the shape of an apostrophe do not count."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().replace("’", "'").split())


@lru_cache(maxsize=4096)
def slug(word: str) -> str:
    """As `fold`, and a space is as good as a hyphen."""
    return fold(word).replace(" ", "-").replace("_", "-")


def quote(text: str) -> str:
    """Text as a line must spell it."""
    return text if _BARE.fullmatch(text) else in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + re.sub('["“”„]', '""', text) + '"'


def guarded(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def nearest(word: str, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    spelled = {fold(each): each for each in known}
    found = difflib.get_close_matches(fold(word), spelled, n=1, cutoff=cutoff)
    return spelled[found[0]] if found else None


def unknown(what: str, word: str, known: Iterable[str], listed: bool = False) -> Unreadable:
    """The error for a word that is none of those known, with the nearest as a hint."""
    known = list(known)
    message = f'Unknown {what} "{word}".'
    if hint := nearest(word, known):
        message += f' Did you mean "{hint}"?'
    if listed and known:
        message += f" The choices are {listing(known)}."
    return Unreadable(message)


def plain_signs(text: str) -> str:
    return text.replace("−", "-").replace("–", "-")


@lru_cache(maxsize=1024)
def whole(text: str) -> int | None:
    """A whole number however it is signed, or None."""
    text = plain_signs(text.strip())
    return int(text.partition(".")[0]) if _WHOLE.fullmatch(text) else None


def fraction(text: str) -> Fraction | None:
    """`2.5`, `5/2` or `2½` by value, or None."""
    text = plain_signs(text.strip()).replace("½", ".5")
    if not re.fullmatch(r"[+-]?([0-9]{1,99}/0*[1-9][0-9]{0,99}|[0-9]{0,99}\.?[0-9]{1,99})", text):
        return None
    return Fraction(text)


@lru_cache(maxsize=256, typed=True)
def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def possessive(name: str) -> str:
    """`Ash's`, but `Guards'`. The ending tells nothing of a name that is kept secret."""
    if not has_secrets(name):
        return name + ("'" if name.endswith("s") else "'s")
    gm, public = ("'" if tell(name, each).endswith("s") else "'s" for each in (True, False))
    return name + (gm if gm == public else secret(gm, public))


def sounds_plural(name: str) -> bool:
    """`Guards` and `Henchmen` do; `Horde` and `Boss` do not."""
    return fold(name).endswith(("s", "men", "people", "folk")) and not fold(name).endswith(("ss", "us"))


def plural_verb(verb: str) -> str:
    """`roll` for `rolls`, `miss` for `misses`, `are` for `is`."""
    odd = {"is": "are", "has": "have", "dies": "die"}
    return odd.get(verb) or re.sub("(?:(?<=ch|sh|ss)|(?<=o))es$|s$", "", re.sub("ies$", "ys", verb))


def those(**words: bool) -> list[str]:
    """The words that apply, such as the flags of a line."""
    return [word for word, applies in words.items() if applies]


def listing(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Rounded, but never to a certainty that it is not."""
    return _percent(*chance.as_integer_ratio(), places)


@lru_cache(maxsize=2048)
def _percent(top: int, bottom: int, places: int) -> str:
    rounded, sign, step = float(round(Fraction(100 * top, bottom), places)), "", 10.0**-places
    if 0 < top < bottom and rounded in (0, 100):
        sign, rounded = ("<", step) if rounded == 0 else (">", 100 - step)
    return f"{sign}{rounded:.{places}f}%"
