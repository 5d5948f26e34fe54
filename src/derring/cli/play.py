"""`derring play`: a table in the terminal."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Annotated

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from derring.cli.options import Data, HouseRules
from derring.cli.output import complain, say
from derring.cli.tables import UnknownTable, find_table
from derring.core.assembly import MOVES
from derring.core.state import GM
from derring.core.text import fold, listing, unknown
from derring.errors import DerringError, Unreadable, exit_status
from derring.files import decode, doubts, encoding_of
from derring.games import GAMES, rules_of
from derring.importers.lines import import_line
from derring.play.characters.character import named
from derring.script.help import reference
from derring.store import Folder
from derring.table import house_rules
from derring.table.host import Host
from derring.table.scripts import Script, load_rules

HINT = 'Type a move, "show" for the table, "? FACT" for a figure, "help" for every line, or "quit".'
FIRST_HINT = f'Start with "game" and one of {listing(GAMES, "or")}. This table is not saved.'
OWN_LINES = {
    "import FILE [as NAME] [npc] [update] [encoding=NAME]": "Add the characters in a save or a roster.",
    "rules FILE": "Load a file of house rules.",
    "mechanic FILE": "Load a mechanic of your own, or replace the one of its name.",
    "game GAME [+ADD-ON…]": "Start an empty table, unless this one is saved.",
    "expect FACT = VALUE": "Complain unless it is so.",
    "refuse RULE LINE": "Complain unless that rule refuses the line.",
    "? FACT": "Show a figure.",
    "show": "Show the table.",
    "help [VERB]": "List every line, or those with a word in them.",
    "quit": "Leave the table.",
}
"""What the terminal takes besides moves."""


class _Lines(Completer):
    def __init__(self, script: Script) -> None:
        self.script = script

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed, host = document.text_before_cursor, self.script.host
        starts = (f"game {each}" for each in GAMES)
        for line in host.complete(typed) if host else (each for each in starts if each.startswith(typed)):
            yield Completion(line, -len(typed), display=line[typed.rfind(" ") + 1 :])


def _open(folder: Folder, wanted: str, game: str | None) -> Host:
    """The saved table, which is made if it is new and has a game."""
    try:
        found = find_table(folder, wanted)
    except UnknownTable as error:
        if not game:
            raise Unreadable(f"{error} To make it, add --game GAME.") from None
        return Host(folder.open(folder.create(wanted, Host.new(game))))
    host = Host(folder.open(found.id))
    if game and rules_of(game).name != found.game:
        raise Unreadable(
            f'"{wanted}" exists, and plays {found.game}. Leave out --game, or choose another name.'
        )
    return host


def _typed(script: Script) -> Iterator[str | bytes]:
    """Each line from the prompt, or from a pipe as it came."""
    if not sys.stdin.isatty():
        yield from sys.stdin.buffer
        return
    earlier = [entry.line for entry in script.host.history.recent if entry.seat == GM] if script.host else []
    session = PromptSession[str](history=InMemoryHistory(earlier[1:]), completer=_Lines(script))
    say(HINT if script.host else FIRST_HINT)
    while True:
        try:
            yield session.prompt("> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _show(host: Host) -> Iterator[str]:
    view = host.view(focus=())
    yield f"{view.title}. {view.clock}."
    for each in view.characters:
        parts = [
            *(f"{meter.label} {meter.value:.12g}" for meter in each.meters),
            *(tag.text for tag in each.tags),
        ]
        name = f"{each.name} ×{each.count}" if each.count > 1 else each.name
        yield f"{'>' if each.acting else ' '} {name}  {', '.join(parts)}".rstrip()
    yield from (f"  {meter.label} {meter.value:.12g}" for meter in view.meters)
    for waiting in view.waiting:
        yield f"Waiting: {waiting.card.title}" + (
            f", {waiting.card.score.total}" if waiting.card.score else ""
        )


def _help(host: Host, about: str) -> list[str]:
    lines = [*((each.usage, each.help) for each in reference(host.state)), *OWN_LINES.items()]
    found = [f"{usage}\n    {words}" for usage, words in lines if about in fold(usage)]
    if not found:
        raise unknown("verb", about, MOVES(host.state).verbs)
    return found


def _decoded(piped: bytes, place: str) -> str:
    encoding = encoding_of(piped, "the input")
    for doubt in doubts(encoding):
        complain(f"{place}: {doubt}")
    return decode(piped, "the input", encoding)


def _answer(script: Script, line: str, stored: bool) -> Iterator[str]:
    word, _, rest = fold(line).partition(" ")
    host = script.host
    if host and "\n" in line.strip():
        yield from (said.gm for entry in host.play_lines(line) for said in entry.log)
    elif host and word == "help" and not (rest and named(host.state, word)):
        yield from _help(host, rest)
    elif host and (word, rest) == ("show", ""):
        yield from _show(host)
    elif host and word.startswith("?"):
        yield str(host.fact(line.strip()[1:]))
    elif stored and word == "game":
        raise Unreadable("This table is saved, and keeps its game. Quit to start another.")
    else:
        yield from script.run_line(line)


def play(
    table: Annotated[
        str | None,
        typer.Argument(metavar="TABLE", help="A saved table's name or id. Without one, nothing is saved."),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help='The game for a new table, such as "supers +hero-dice".'),
    ] = None,
    data: Data = None,
    rules: HouseRules = None,
) -> None:
    """Play at a table in the terminal, as the GM, with completion and history."""
    status = 0
    if rules and game:
        house_rules.read_file(rules, rules_of(game))  # so that a bad file makes no table
    with ExitStack() as stack:
        if table is not None:
            script = Script(host=_open(stack.enter_context(Folder(data)), table, game), importer=import_line)
        else:
            script = Script(host=Host.new(game) if game else None, rules=rules, importer=import_line)
        for said in load_rules(script.host, rules) if script.host and rules else ():
            say(said)
        for number, typed in enumerate(_typed(script), 1):
            try:
                line = typed if isinstance(typed, str) else _decoded(typed, f"line {number}")
                if fold(line) in ("quit", "exit"):
                    break
                for said in _answer(script, line, table is not None):
                    say(said)
            except DerringError as error:
                complain(str(error) if sys.stdin.isatty() else f"line {number}: {error}")
                status = 0 if sys.stdin.isatty() else max(status, exit_status(error))
    raise typer.Exit(status)
