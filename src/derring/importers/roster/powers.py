"""The cell of a roster that lists powers, each on a line of its own as the `power` line has it."""

from collections.abc import Callable, Iterator, Sequence

from derring.core.assembly import MOVES
from derring.core.move import Field, arguments
from derring.core.state import State
from derring.core.text import in_quotes, quote
from derring.errors import Unreadable
from derring.importers.found import Extra
from derring.importers.texts import excerpt
from derring.play.powers.moves import GivePower
from derring.play.powers.power import powers
from derring.script.lines import write_argument
from derring.script.words import split

POWERS = "Powers"


def power_move(s: State) -> type[GivePower] | None:
    """None in a game whose powers do not fit on one plain line each."""
    move = MOVES(s).verbs.get(GivePower.verb)
    return move if move and issubclass(move, GivePower) else None


def _keyed(move: type[GivePower]) -> list[Field]:
    return [each for each in arguments(move) if each.arg.keyed and each.name != "was"]


def written_powers(s: State, who: str) -> Iterator[str]:
    """An alternate comes after the power that it names."""
    if move := power_move(s):
        for held in sorted(powers(s, who), key=lambda each: bool(each.alternate_of)):
            line = move(who, "", 1).as_written(s, held.name)
            words = (write_argument(s, each, getattr(line, each.name)) for each in _keyed(move))
            yield " ".join([quote(held.name), *filter(None, words)])


def _power(line: str, keys: Sequence[str] | None) -> Extra:
    """With no `keys` it is a built power, whose words are checked when its line is read."""
    words, throws = split(line)
    first = next((at for at, each in enumerate(words) if each.key), 0)
    called, pairs = " ".join(each.text for each in words[:first]), words[first:]
    if throws or not called or all(each.key != "rank" for each in pairs):
        raise Unreadable('It needs a name and a rank, as in "Fire Bolt rank=8 effect=Blast".')
    if keys is None:
        rest = " ".join([in_quotes(called), *(each.raw for each in pairs)])
        return Extra(GivePower.verb, called, rest, POWERS, line, unchecked=True)
    for each in pairs:
        if each.key not in keys:
            raise Unreadable(f'"{excerpt(each.raw)}" does not fit here. Only {"=, ".join(keys)}= can.')
    rest = " ".join([in_quotes(called), *(f"{each.key}={in_quotes(each.text)}" for each in pairs)])
    return Extra(GivePower.verb, called, rest, POWERS, line)


def read_powers(s: State, lines: Sequence[str], warn: Callable[[str], None]) -> Iterator[Extra]:
    move = power_move(s)
    keys = [each.word for each in _keyed(move)] if move else None
    for line in lines:
        try:
            yield _power(line, keys)
        except Unreadable as error:
            warn(f'"{excerpt(line)}" was left out. {error}')
