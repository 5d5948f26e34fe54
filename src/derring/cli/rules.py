"""`derring rules`: print a file of house rules, or check one."""

from pathlib import Path
from typing import Annotated

import typer

from derring.cli.output import complain, say
from derring.core.assembly import SETTINGS
from derring.core.text import counted, listing
from derring.errors import Unreadable
from derring.files import read_text
from derring.games import GAMES, every_setting, rules_of
from derring.table import house_rules


def rules(
    game: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME", help="A game and its add-ons, such as supers +hero-dice."),
    ] = None,
    check: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check this file, for the game if one is given.")
    ] = None,
) -> None:
    """Print every ruling and number of a game as a commented TOML file, or check such a file."""
    mix = rules_of(" ".join(game)) if game else None
    if check:
        settings = SETTINGS.of(mix) if mix else every_setting()
        values, skipped = house_rules.read_values(read_text(check), str(check), settings)
        for note in skipped:
            complain(note)
        if not values:
            raise Unreadable(f"{check}: there is no house rule in it to load.")
        say(f"{check}: {counted(len(values), 'setting')}, all valid.")
    elif mix:
        for line in house_rules.write(mix, mix.defaults).splitlines():
            say(line)
    else:
        raise Unreadable(f"Name a game ({listing(GAMES, 'or')}), or give --check FILE.")
