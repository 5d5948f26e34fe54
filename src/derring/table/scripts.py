"""Script files: lines of play, with `game`, `rules`, `mechanic`, `import`, `expect` and `refuse`."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from derring.core.args import Word
from derring.core.assembly import MOVES
from derring.core.journal import Entry
from derring.core.module import Value
from derring.core.text import fold, fraction, plain_signs
from derring.errors import DerringError, Failed, Refused, Stopped, Unreadable
from derring.files import decode, doubts, encoding_of, read_bytes
from derring.play.characters.character import named
from derring.script.lines import bare
from derring.script.words import numbered_lines, split
from derring.table import house_rules, mechanics
from derring.table.host import Host

_EXPECT = re.compile(r'((?:"[^"]*"|[^"=])+)=([^=].*)')


class Import(NamedTuple):
    """What an `import` line asks for."""

    line: str
    path: Path
    name: str | None
    npc: bool
    update: bool
    encoding: str = ""


Importer = Callable[[Host, Import], list[str]]
"""Carries out an `import` line and gives its log. The file readers sit above this layer, and supply one."""


class Script:
    """Runs lines one at a time. Each `game` line starts a new table in memory."""

    def __init__(
        self,
        seed: int | None = None,
        host: Host | None = None,
        rules: Path | None = None,
        importer: Importer | None = None,
    ) -> None:
        self.importer = importer
        self.seed = seed
        self.host = host
        self.rules = rules
        """House rules for each table that a `game` line starts."""
        self.folder = Path()
        self.checks = 0

    def run_file(self, path: Path, encoding: str = "") -> Iterator[str]:
        """The log, line by line."""
        self.folder = path.parent
        data = read_bytes(path)
        if not encoding:
            encoding = encoding_of(data, str(path))
            yield from (f"Warning: {path}: {each}" for each in doubts(encoding))
        yield from self.run_text(decode(data, str(path), encoding), str(path))

    def run_text(self, text: str, name: str = "script") -> Iterator[str]:
        for number, line in numbered_lines(text):
            try:
                yield from self.run_line(line)
            except DerringError as error:
                raise Stopped(f"{name}:{number}", error) from error
        if self.host is None:
            raise Unreadable(
                f'{name}: there is nothing to run. A script starts with a line such as "game supers".'
            )

    def run_line(self, line: str) -> list[str]:
        words, throws = split(line)
        if not words and not throws:
            return []
        first = bare(words[0]) if words else ""
        rest = " ".join(word.raw for word in words[1:])
        if first in ("game", "expect", "rules", "import") and throws:
            raise Unreadable(f'"{first}" takes no throws.')
        if first == "game":
            self.host = Host.new(rest.replace('"', ""), seed=self.seed)
            loaded = load_rules(self.host, self.rules) if self.rules else []
            return [f"A new table of {self.host.state.rules.title}.", *loaded]
        if self.host is None:
            raise Unreadable('There is no table yet. Start with a line such as "game supers".')
        if first == "rules" and not (words[2:] and named(self.host.state, first)):
            if len(words) == 1:
                raise Unreadable("The line is: rules FILE")
            path = words[1].text if words[1].quoted and not words[1].key and not words[2:] else rest
            if words[1].quoted or bare(words[1]) not in MOVES(self.host.state).verbs:
                return load_rules(self.host, self.folder / path)
        if file := mechanics.file_named(self.host.state, words, throws):
            return _log(mechanics.load_file(self.host, self.folder / file))
        if first == "import" and self.importer:
            return self.importer(self.host, _read_import(line, words[1:], self.folder))
        if first == "expect":
            self._expect(self.host, rest)
        elif first == "refuse":
            move = " ".join([*(word.raw for word in words[2:]), *(f"[{throw}]" for throw in throws)])
            return self._refuse(self.host, words[1].text if words[1:] else "", move)
        else:
            return _log(self.host.play(line))
        return []

    def _expect(self, host: Host, claim: str) -> None:
        if not (parts := _EXPECT.fullmatch(claim)):
            raise Unreadable("The line is: expect FACT = VALUE")
        wanted = " ".join(word.text for word in split(parts[2])[0])
        found = host.fact(parts[1])
        if not _same(found, wanted):
            raise Failed(f"Expected {parts[1].strip()} to be {wanted}, but it is {found}.")
        self.checks += 1

    def _refuse(self, host: Host, rule: str, line: str) -> list[str]:
        rule = plain_signs(rule).upper()
        if not re.fullmatch(r"[A-Z]+-[0-9]+", rule) or not line:
            raise Unreadable("The line is: refuse RULE LINE, with a rule such as T-1.")
        try:
            first = bare(words[0]) if (words := split(line)[0]) else ""
            if first == "mechanic" or (self.importer and first == "import"):
                self.run_line(line)
            else:
                host.play(line)
        except Refused as refusal:
            if rule not in refusal.rules:
                raise Failed(f"Expected a refusal under {rule}, but the reasons are: {refusal}") from None
            self.checks += 1
            return [f"Refused: {refusal}"]
        raise Failed(f"Expected a refusal under {rule}, but the move was made.")


def load_rules(host: Host, path: Path) -> list[str]:
    """Load a file of house rules as one move. Gives the log, and what was skipped."""
    loaded = house_rules.read_file(path, host.state.rules)
    return [*_log(host.play(loaded.line)), *loaded.skipped]


def _read_import(line: str, words: Sequence[Word], folder: Path) -> Import:
    usage = (
        "The line is: import FILE [as NAME] [npc] [update] [encoding=NAME], "
        "with quotes around anything that has spaces."
    )
    if not words:
        raise Unreadable(usage)
    name, encoding, flags, rest = None, "", set(), iter(words[1:])
    for word in rest:
        if bare(word) in ("npc", "update"):
            flags.add(bare(word))
        elif fold(word.key or "") == "encoding":
            encoding = word.text
        elif bare(word) == "as" and name is None and (called := next(rest, None)):
            name = called.raw if called.key else called.text
        else:
            raise Unreadable(f'"{word.text}" was not expected. {usage}')
    path = words[0].raw if words[0].key else words[0].text
    return Import(line.strip(), folder / path, name, "npc" in flags, "update" in flags, encoding)


def _log(entry: Entry) -> list[str]:
    return [said.gm for said in entry.log]


def _same(found: Value, wanted: str) -> bool:
    if isinstance(found, str):
        number = fraction(found)
        return fold(found) == fold(wanted) or (number is not None and number == fraction(wanted))
    return Fraction(found) == fraction(wanted)
