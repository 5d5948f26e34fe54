"""Pasted text in plain characters, and stretches of it that know their place in the paste."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from copy import copy
from functools import lru_cache
from typing import NamedTuple

LONGEST_ASIDE = 600
"""A bracket that is not closed within so many characters is taken for a slip."""
_PLAIN = {
    **dict.fromkeys("‘’‚′`´", "'"),
    **dict.fromkeys("“”„″«»", '"'),
    **dict.fromkeys("‐‑‒−–", "-"),
    **dict.fromkeys("·●▪■◦♦\uf0b7", "•"),
    **dict.fromkeys("\n\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xad\u200b\u2060\ufeff", ""),
    "―": "—",
}
_BBCODE = r"\[/?(?:b|i|u|size|colou?r|font|center|spoiler|quote|list|\*)(?:=[^\]\n]{0,40})?\]"
_BROKEN_WORD = r"(?<![^\W\d])(?P<head>[^\W\d]{1,20})-[ \t]?\r?\n(?=(?P<tail>[^\W\d]{1,20}))"
_TOKEN = re.compile(
    rf"(?P<markup>{_BBCODE}|\*\*|\x1b\[[0-9;]{{0,20}}m)|{_BROKEN_WORD}|\r\n|.",
    re.IGNORECASE | re.DOTALL,
)


@lru_cache(maxsize=1024)
def _plain(letter: str) -> str:
    if letter in _PLAIN:
        return _PLAIN[letter]
    if unicodedata.category(letter)[0] in "CZ" and letter not in "\u200c\u200d":
        return " "
    return unicodedata.normalize("NFKC", letter) if "ﬀ" <= letter <= "ﬆ" else letter


def _letters(pasted: str, words: Collection[str]) -> Iterator[tuple[str, int]]:
    """A word that a hyphen breaks at the end of a line is joined, without the hyphen if it is in `words`."""
    for found in _TOKEN.finditer(pasted):
        if found["head"]:
            whole = unicodedata.normalize("NFKC", found["head"] + found["tail"]).lower() in words
            kept = found["head"] + ("" if whole else "-")
        else:
            kept = "" if found["markup"] else found[0][0]
        for at, letter in enumerate(kept, found.start()):
            yield from ((each, at) for each in _plain(letter))


def _masked(plain: str) -> str:
    letters, opened = list(plain), []
    for at, letter in enumerate(plain):
        if letter in "([":
            opened.append(at)
        elif letter in ")]" and opened and at - (start := opened.pop()) < LONGEST_ASIDE:
            letters[start : at + 1] = ["(", *"_" * (at - start - 1), ")"]
    return "".join(letters)


class Text:
    def __init__(self, pasted: str, words: Collection[str] = ()) -> None:
        letters: list[str] = []
        self.places: list[int] = []
        """Where each character of `plain` is in the paste."""
        for letter, at in _letters(pasted, words):
            if letter == "\n" and letters[-1:] == [" "]:
                del letters[-1], self.places[-1]
            if letter not in " \n" or (letters and letters[-1] not in " \n"):
                letters.append(letter)
                self.places.append(at)
        self.plain = "".join(letters)
        """With one kind of each quote, dash and bullet, and one space or line break between words."""
        self.bare = _masked(self.plain)
        """The same, with underscores for whatever is in brackets."""

    @property
    def whole(self) -> "Span":
        return Span(self, 0, len(self.plain))


class Span(NamedTuple):
    source: Text
    start: int
    end: int

    def __bool__(self) -> bool:
        return self.end > self.start

    @property
    def raw(self) -> str:
        return self.source.plain[self.start : self.end]

    @property
    def text(self) -> str:
        """On one line."""
        return " ".join(self.raw.split())

    def at(self, start: int, end: int) -> "Span":
        return Span(self.source, start, end)

    def of(self, found: re.Match[str], group: int | str = 0) -> "Span":
        return self.at(*found.span(group))

    def before(self, place: int) -> "Span":
        return self.at(self.start, max(place, self.start))

    def after(self, place: int) -> "Span":
        return self.at(min(place, self.end), self.end)

    def opened(self) -> "Span":
        """What a pair of brackets holds, to be read as if they were not there."""
        source, start, end = copy(self.source), self.start + 1, self.end - 1
        source.bare = source.bare[:start] + _masked(source.plain[start:end]) + source.bare[end:]
        return Span(source, start, end)

    def trimmed(self, edges: str = " \n,;.•|:") -> "Span":
        start = self.end - len(self.raw.lstrip(edges))
        return self.at(start, start + len(self.raw.strip(edges)))

    def _in(self, bare: bool) -> tuple[str, int, int]:
        return self.source.bare if bare else self.source.plain, self.start, self.end

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(*self._in(False))

    def search(self, pattern: re.Pattern[str], bare: bool = False) -> re.Match[str] | None:
        return pattern.search(*self._in(bare))

    def matches(self, pattern: re.Pattern[str], bare: bool = False) -> Iterator[re.Match[str]]:
        return pattern.finditer(*self._in(bare))

    def split(self, pattern: re.Pattern[str], bare: bool = True) -> list["Span"]:
        """The trimmed parts that are not empty. With `bare`, nothing in brackets is split."""
        cuts = [self.start, *(at for each in self.matches(pattern, bare) for at in each.span()), self.end]
        parts = (self.at(*pair).trimmed() for pair in zip(cuts[::2], cuts[1::2], strict=True))
        return [each for each in parts if each]


def pattern(source: str) -> re.Pattern[str]:
    """In any letter case. A space in `source` stands for a space or a line break."""
    return re.compile(source.replace(" ", r"\s"), re.IGNORECASE | re.MULTILINE)


def cased(name: str) -> str:
    """A name that is all in one case gets a capital for each word, unless it is letters such as SMG."""
    if (name.isupper() or name.islower()) and re.search("[aeiouy]", name, re.IGNORECASE):
        return re.sub(r"[^\W\d][\w']*", lambda word: word[0].capitalize(), name)
    return name


COMMA, LINE = pattern("[,;]"), pattern(r"\n")
