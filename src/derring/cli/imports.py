"""`derring import`: what a file holds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from derring.cli.options import AsJson, Encoding
from derring.cli.output import say, say_json
from derring.core.text import counted
from derring.errors import Refused, Unreadable
from derring.importers.formats import read_file
from derring.importers.preview import Previewed, preview
from derring.table.host import Host


def _lines(one: Previewed) -> Iterator[str]:
    title = f"{one.name} ×{one.count}" if one.count > 1 else one.name
    yield f"{title} ({', '.join(['NPC', *one.marks])})" if one.side == "npc" else title
    figures = [(label, one.traits[key]) for key, label in one.labels.items()]
    if numbers := [f"{label} {value}" for label, value in figures if isinstance(value, int)]:
        yield f"  {', '.join(numbers)}"
    yield from (f"  {label}: {value}" for label, value in figures if isinstance(value, str))
    yield from (f"  {each.name}: {each.effect or 'rank'} {each.rank}" for each in one.powers)
    yield from (f"  {each.name}: {each.damage}" for each in one.attacks)
    yield from (f"  {title}: {'; '.join(texts)}" for title, texts in one.entries.items())


def show(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A save, a roster or a stat block.")],
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="The game to read it for, such as powers.")
    ],
    as_json: AsJson = False,
    encoding: Encoding = "",
) -> None:
    """Show the characters in a file, and what was not understood. Nothing is stored."""
    table = Host.new(game).state
    try:
        seen = preview(table, read_file(file, table.rules, encoding), str(file))
    except Refused as refusal:  # No move was asked for: it is the file that is wrong.
        raise Unreadable(str(refusal)) from None
    if as_json:
        shown = msgspec.to_builtins(seen)
        for each in shown["characters"]:
            del each["at_table"], each["labels"], each["changes"], each["as_new"], each["marked"]
        say_json(shown)
        return
    say(f"{file}: {seen.format}, {counted(len(seen.characters), 'character')}.")
    for one in seen.characters:
        say()
        for line in _lines(one):
            say(line)
    if seen.warnings:
        say()
    for warning in seen.warnings:
        say(f"Warning: {warning}")
