"""Where faces come from: the operating system, a random generator, or real dice."""

import os
import re
from collections.abc import Iterable
from typing import Protocol

from derring.dice.labels import quoted
from derring.dice.terms import Pool
from derring.errors import Unreadable

FUDGE_FACES = {"-": -1, "0": 0, "+": 1}

_WORD = 2**32
# Unused random words. Popping is atomic, so threads never share one; a forked child starts afresh.
_words: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_words.clear)


class Generator(Protocol):
    """As much of `random.Random` as dice need."""

    def randint(self, a: int, b: int, /) -> int: ...


def from_system(pool: Pool, count: int, first: bool = True) -> list[int]:
    sides, lowest = pool.sides, -1 if pool.fudge else 1
    fair = _WORD - _WORD % sides  # words from here up would favour the low faces
    faces: list[int] = []
    while count:
        try:
            word = _words.pop()
        except IndexError:
            _words.extend(memoryview(os.urandom(2048)).cast("I"))
            continue
        if word < fair:
            faces.append(word % sides + lowest)
            count -= 1
    return faces


def from_generator(rng: Generator, pool: Pool, count: int, first: bool = True) -> list[int]:
    lowest, highest = (-1, 1) if pool.fudge else (1, pool.sides)
    return [rng.randint(lowest, highest) for _ in range(count)]


class Given:
    """The faces of real dice, handed out in order."""

    def __init__(self, faces: str | Iterable[int | str]) -> None:
        if isinstance(faces, str):
            faces = faces.strip().removeprefix("[").removesuffix("]").replace(",", " ").split()
        if not isinstance(faces, Iterable):
            raise Unreadable('Faces are given as a list or as text, such as "3 5".')
        self.faces = list(faces)
        self.used = 0

    def take(self, pool: Pool, count: int, first: bool = True) -> list[int]:
        start, self.used = self.used, self.used + count
        taken = [_read(face, pool) for face in self.faces[start : self.used]]
        if len(taken) < count:
            raise Unreadable(
                f"Too few faces: {len(self.faces)} given, and {pool.text} needs {count - len(taken)} more."
            )
        return taken

    def finish(self) -> None:
        if self.used < len(self.faces):
            raise Unreadable(f"Too many faces: {len(self.faces)} given, and the roll uses {self.used}.")


def _read(face: object, pool: Pool) -> int:
    if isinstance(face, str):
        text = face.replace("−", "-").replace("–", "-")
        if pool.fudge and text in FUDGE_FACES:
            return FUDGE_FACES[text]
        if not pool.fudge and re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= pool.sides:
            return int(text)
        shown = quoted(face)
    elif type(face) is int:
        if -1 <= face <= 1 if pool.fudge else 1 <= face <= pool.sides:
            return face
        shown = str(face) if abs(face) < _WORD else "so large a number"
    else:
        shown = f"a {type(face).__name__}"
    if pool.fudge:
        raise Unreadable(f"A Fudge die shows +, 0 or -, not {shown}.")
    raise Unreadable(f"A d{pool.sides} shows 1 to {pool.sides}, not {shown}.")
