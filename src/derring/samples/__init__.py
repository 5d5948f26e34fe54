"""A table in mid-fight for each game, for a newcomer to look around. Each is a script beside this file."""

from importlib.resources import files

from derring.core.text import unknown
from derring.games import GAMES
from derring.table.host import Host

UNDOABLE = 3


def sample(game: str) -> Host:
    if game not in GAMES:
        raise unknown("game", game, GAMES, listed=True)
    lines = files(__name__).joinpath(f"{game}.play").read_text("utf-8").splitlines()
    _game, *moves = (line for line in lines if line.strip() and not line.startswith("#"))
    host = Host.new(game, lines=moves[:-UNDOABLE])
    for line in moves[-UNDOABLE:]:
        host.play(line)
    return host
