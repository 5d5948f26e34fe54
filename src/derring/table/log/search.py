"""Finding words in a line, whatever their case and accents."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
_AS_TYPED = str.maketrans("‘’“”−", "''\"\"-")


class Search:
    """Words that must all be in a line, in any order. Each may be part of a longer word."""

    def __init__(self, text: str = "") -> None:
        self._words = set(_plain(text).split())

    def finds(self, line: str) -> bool:
        return all(map(_plain(line).__contains__, self._words))

    def marks(self, line: str) -> list[tuple[int, int]]:
        """Where each run of matches starts and ends in the line."""
        plain = _plain(line)
        # One letter may stand for several, as ß does, or for none, as an accent does.
        source = [at for at, letter in enumerate(line) for _ in _plain_letter(letter)] + [len(line)]
        spans = sorted(
            (source[found.start()], max(source[found.end()], source[found.end() - 1] + 1))
            for word in self._words
            for found in re.finditer(re.escape(word), plain)
        )
        runs: list[tuple[int, int]] = []
        for start, end in spans:
            if runs and start <= runs[-1][1]:
                runs[-1] = runs[-1][0], max(end, runs[-1][1])
            else:
                runs.append((start, end))
        return runs


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else "".join(map(_plain_letter, text))


@lru_cache(maxsize=4096)
def _plain_letter(letter: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", letter).casefold()).translate(_AS_TYPED)
