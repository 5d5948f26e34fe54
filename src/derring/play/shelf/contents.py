"""What is on a table's shelf, by name, and what may be put there."""

from collections.abc import Iterator, Sequence

from derring.core.args import Label, Speaker, Word
from derring.core.move import because
from derring.core.state import State
from derring.core.text import fold, unknown
from derring.errors import Reason
from derring.play.shelf.blocks import StatBlock
from derring.play.shelf.encounters import Encounter

Prepared = StatBlock | Encounter
NOUNS: dict[type[Prepared], str] = {Encounter: "encounter", StatBlock: "stat block"}
GROUP = "Stat blocks and encounters"
MOST_ON_A_SHELF = 1000


def prepared(s: State, called: str) -> Prepared | None:
    return s.get(Encounter, fold(called)) or s.get(StatBlock, fold(called))


def must_be_prepared(s: State, called: str) -> Prepared:
    if found := prepared(s, called):
        return found
    raise unknown("encounter or stat block", called, (each.name for kind in NOUNS for each in s.all(kind)))


def forbid_keeping(s: State, kind: type[Prepared], called: str, rule: str) -> Iterator[Reason]:
    """Why such a thing cannot be kept under this name. One of its own kind it would replace."""
    there = prepared(s, called)
    if there and not isinstance(there, kind):
        message = f"The {NOUNS[type(there)]} {there.name} has that name already."
        yield from because(f"{rule} PR-3 PR-4", message, firm=True)
    elif not there and sum(len(s.all(each)) for each in NOUNS) >= MOST_ON_A_SHELF:
        message = f"A table holds at most {MOST_ON_A_SHELF:,} stat blocks and encounters."
        yield Reason(rule, message, firm=True)


class PreparedName(Label, frozen=True):
    """Something on the shelf, of one of these kinds."""

    kinds: tuple[type[Prepared], ...] = tuple(NOUNS)
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for kind in self.kinds for each in speaker.state.all(kind)]

    def read(self, word: Word, speaker: Speaker) -> str:
        found = prepared(speaker.state, word.text)
        if found and type(found) in self.kinds:
            return found.name
        raise unknown(" or ".join(NOUNS[kind] for kind in self.kinds), word.text, self.choices(speaker))

    def usage(self, field: str) -> str:
        return "|".join(NOUNS[kind].split()[-1].upper() for kind in self.kinds)
