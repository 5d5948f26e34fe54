"""Finding the fact that a path such as `"Old Tom".roll.total` names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from derring.core.args import Arg, Speaker, Word
from derring.core.assembly import FACTS
from derring.core.module import Fact, Value
from derring.core.state import State
from derring.core.text import fold, in_quotes, possessive, quote, unknown
from derring.errors import Unreadable
from derring.play.characters.character import NOT_NAMES, character, must_be_named, named, spelled
from derring.play.characters.traits import trait_called
from derring.play.hooks import TRAITS

_PART = r'\s*(?:"((?:[^"]|"")*)"|([^."]+))\s*'
_PATH = re.compile(rf"{_PART}(?:\.{_PART})*")
_IN_WORDS = {
    "party": "the party's",
    "gm": "the GM's",
    "turn": "the turn",
    "round": "the round",
    "is": "being",
}


def parts(path: str) -> list[str]:
    path = re.sub("[“”„]", '"', path)
    if len(path) > 500 or not _PATH.fullmatch(re.sub(r'\s*([."])\s*', r"\1", " ".join(path.split()))):
        raise Unreadable(f'"{path[:80]}" is not a fact. One looks like Ash.roll.total or "Old Tom".fatigue.')
    return [bare.strip() or quoted.replace('""', '"') for quoted, bare in re.findall(_PART, path)]


def path_in(word: Word) -> str:
    """A form quotes the whole of a path; a person quotes only a name in it."""
    return word.text if word.raw == in_quotes(word.text) else word.raw


class Thing(NamedTuple):
    """Something of a character's, such as a power or a condition, by name."""

    whose: str
    called: str


class ThingName(Arg, frozen=True):
    """`Shade.Gloom`. A subclass says what the form suggests."""

    form = "choice"

    def things(self, speaker: Speaker) -> Iterable[Thing]:
        raise NotImplementedError

    def read(self, word: Word, speaker: Speaker) -> Thing:
        words = parts(path_in(word))
        if len(words) != 2:
            raise Unreadable(f'Name whose and what, as in Shade.Gloom, not "{word.text}".')
        return Thing(must_be_named(speaker.state, words[0], speaker.seat).id, words[1])

    def show(self, value: Thing, state: State) -> str:
        return f"{spelled(state, value.whose)}.{quote(value.called)}"

    def write(self, value: Thing, state: State) -> str:
        return self.show(value, state)

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [self.show(each, speaker.state) for each in self.things(speaker)]


def _matches(s: State, words: list[str]) -> Iterator[tuple[Fact, list[str]]]:
    who = named(s, words[0])
    for fact in FACTS(s):
        if len(fact.path) != len(words) or (fact.path[0] == "NAME" and who is None):
            continue
        pairs = list(zip(fact.path, words, strict=True))
        if all(part.isupper() or part == fold(word) for part, word in pairs):
            yield fact, [who.id if who and part == "NAME" else word for part, word in pairs if part.isupper()]


def look_up(s: State, path: str) -> tuple[Fact, list[str], Value]:
    """The fact, the words that stand for its capitals, and its value."""
    words = parts(path)
    matches = list(_matches(s, words))
    if (meant := trait_called(s, words[-1])) and meant.gives_way:
        matches.sort(key=lambda each: each[0].path[-1] == "TRAIT")
    for fact, given in matches:
        value = fact.read(s, *given)
        if value is not None:
            return fact, given, ("yes" if value else "no") if isinstance(value, bool) else value
    known = [".".join(fact.path) for fact in FACTS(s) if fact.path[-1] not in ("TRAIT", "COUNTER")]
    known += [f"NAME.{each}" for each in TRAITS.named(s)]
    first = fold(words[0])
    if len(words) > 1 and first not in NOT_NAMES and all(fact.path[0] != first for fact in FACTS(s)):
        must_be_named(s, words[0])
    if not named(s, words[0]):
        known = [each for each in known if not each.startswith("NAME")]
    raise unknown("fact", path, (each.replace("NAME", quote(words[0])) for each in known))


def is_built_in(s: State, word: str) -> bool:
    """Whether `NAME.word` is one of the game's own facts, so that nothing on a sheet can have that name."""
    known = trait_called(s, word)
    taken = any(fact.path == ("NAME", word) and not fact.last for fact in FACTS(s))
    return taken or bool(known and not known.gives_way)


def in_words(s: State, fact: Fact, given: Sequence[str]) -> str:
    """A fact as a sentence has it: "Ash's Attack bonus" for `Ash.attack-bonus`."""
    capitals, words = iter(given), []
    for part in fact.path:
        word = next(capitals) if part.isupper() else part
        if part == "NAME":
            words.append(possessive(character(s, word).name))
        elif part == "TRAIT" and (known := trait_called(s, word)):
            words.append(known.label)
        elif part in _IN_WORDS:
            words.append(_IN_WORDS[part])
        else:
            words.append(word if part.isupper() else word.replace("-", " "))
    return " ".join(words)


def answer(s: State, path: str) -> Value:
    return look_up(s, path)[2]


def read_yes(text: str) -> bool:
    if fold(text) not in ("yes", "no"):
        raise Unreadable(f'That is "yes" or "no", not "{text}".')
    return fold(text) == "yes"
