"""The arguments of a move. One declaration reads a line, writes it back, and describes its form."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from derring.core.state import GM, State
from derring.core.text import fold, in_quotes, quote, slug, unknown, whole
from derring.errors import Unreadable

MOST = 1_000_000
"""The largest number that a line may hold."""
LONGEST_NAME = 80
_STARTS_A_NUMBER = frozenset("+-−–0123456789")


class Word(Struct, frozen=True, gc=False):
    """One word of a line. `text` has lost its quotes and any `key=`; `raw` is as typed."""

    text: str
    raw: str
    quoted: bool = False
    key: str = ""


class Speaker(Struct, frozen=True):
    """Who is giving the line, for which character, and the arguments read so far."""

    state: State
    seat: str
    who: str
    so_far: dict[str, Any]


class _Labelled(Struct, frozen=True):
    label: str


class Arg(_Labelled, frozen=True, kw_only=True):
    """By default an argument is told by its place. `after` and `keyed` make it `vs 15` and `rank=3`."""

    after: str = ""
    keyed: bool = False
    many: bool = False
    repeats: bool = False
    """With `many`, a form lets a value be given again."""
    none: str = ""
    """What a form calls leaving it out, where that is one of its choices."""

    form: ClassVar[str] = "text"

    def fits(self, word: Word, speaker: Speaker) -> bool:
        """Whether an optional argument should take this word."""
        return True

    def takes_rest(self, speaker: Speaker) -> bool:
        """Whether all that is left of the line is its one word, spaces and all."""
        return False

    def read(self, word: Word, speaker: Speaker) -> Any:
        raise NotImplementedError

    def read_text(self, text: str, state: State, who: str = "") -> Any:
        """Text that stands in no line, such as a file's, as if the GM had given it."""
        return self.read(Word(text, text), Speaker(state, GM, who, {}))

    def show(self, value: Any, state: State) -> str:
        """The value as a form shows it."""
        return str(value)

    def write(self, value: Any, state: State) -> str:
        """The value as a line spells it."""
        return quote(self.show(value, state))

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return ()

    def usage(self, field: str) -> str:
        return field.upper()


class Number(Arg, frozen=True):
    low: int = -MOST
    high: int = MOST
    signed: bool = False
    form = "number"

    def fits(self, word: Word, speaker: Speaker) -> bool:
        return not word.quoted and word.text[:1] in _STARTS_A_NUMBER

    def read(self, word: Word, speaker: Speaker) -> int:
        return read_number(self.label, word.text, self.low, self.high)

    def write(self, value: int, state: State) -> str:
        return f"{value:+}" if self.signed else str(value)

    def usage(self, field: str) -> str:
        return field.upper() if self.signed else "N"


def read_number(label: str, text: str, low: int = -MOST, high: int = MOST) -> int:
    number = whole(text)
    if number is None:
        raise Unreadable(f'{label} must be a whole number, not "{text}".')
    if not low <= number <= high:
        raise Unreadable(f"{label} must be from {low:,} to {high:,}, not {number:,}.")
    return number


class Choice(Arg, frozen=True):
    options: Sequence[str] | Callable[[State], Iterable[str]] = ()
    wording: tuple[tuple[str, str], ...] = ()
    """Options, each with what a form calls it. The option "" is to choose none."""
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return list(self.options(speaker.state)) if callable(self.options) else self.options

    def fits(self, word: Word, speaker: Speaker) -> bool:
        return slug(word.text) in map(slug, self.choices(speaker))

    def read(self, word: Word, speaker: Speaker) -> str:
        wanted = slug(word.text)
        for option in self.choices(speaker):
            if slug(option) == wanted:
                return option
        raise unknown(self.label.lower(), word.text, self.choices(speaker), listed=True)

    def usage(self, field: str) -> str:
        return field.upper() if callable(self.options) or not self.options else "|".join(self.options)


class Label(Arg, frozen=True):
    """A short name of the user's own, with any suggestions for the form."""

    suggest: Callable[[Speaker], Iterable[str]] | None = None

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return list(self.suggest(speaker)) if self.suggest else ()

    def read(self, word: Word, speaker: Speaker) -> str:
        text = " ".join(word.text.split())
        if not fold(text):
            raise Unreadable(f"{self.label} cannot be empty.")
        if len(text) > LONGEST_NAME:
            raise Unreadable(f"{self.label} can be at most {LONGEST_NAME} characters long.")
        return text


class Text(Arg, frozen=True):
    """A reason, a question or a description."""

    suggest: Callable[[Speaker], Iterable[str]] | None = None

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return list(dict.fromkeys(self.suggest(speaker))) if self.suggest else ()

    def fits(self, word: Word, speaker: Speaker) -> bool:
        return word.quoted or word.text[:1].isalpha()

    def read(self, word: Word, speaker: Speaker) -> str:
        return " ".join(word.text.split())

    def write(self, value: str, state: State) -> str:
        return in_quotes(value)

    def usage(self, field: str) -> str:
        return f'"{field}"'


class Words(Arg, frozen=True):
    """Several words with commas between, such as descriptors."""

    def read(self, word: Word, speaker: Speaker) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(fold, word.text.split(",")))))

    def show(self, value: tuple[str, ...], state: State) -> str:
        return ", ".join(value)

    def usage(self, field: str) -> str:
        return "a,b"


class Flag(Arg, frozen=True):
    """A word that is there or not: the name of its field."""

    one_of: tuple[str, str] | None = None
    """Flags that share this are one choice on a form: its label, and what to call having none of them."""
    form = "flag"


class Pairs(Arg, frozen=True):
    """Any number of `key=value` words whose keys depend on the game."""

    noun: ClassVar[str] = "trait"

    def keys(self, state: State) -> dict[str, Arg]:
        raise NotImplementedError

    def listed(self, state: State) -> Iterable[str]:
        """The keys that help and completion name."""
        return self.keys(state)

    def usage_at(self, state: State) -> str:
        """Its usage, where that depends on the game."""
        return self.usage("")

    def key_for(self, key: str, state: State, beside: Sequence[str] = ()) -> str | None:
        """The key that a typed one means, on a line that has the keys `beside`."""
        return key if key in self.keys(state) else None
