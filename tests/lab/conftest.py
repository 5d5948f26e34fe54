from random import Random

import pytest

from derring.core.pending import waiting
from derring.lab.bots.arena import Arena
from derring.lab.bout import bots_of
from derring.script.lines import write_line


@pytest.fixture
def turns(monkeypatch):
    """The lines of Ash's own moves, as the bots take these turns."""

    def take(state, *order, policy="sensible"):
        lines, real = [], Arena.play

        def noting(self, move, *more):
            line = write_line(self.state, move)
            if (made := real(self, move, *more)) and move.who == "ash":
                lines.append(line.removeprefix("Ash "))
            return made

        monkeypatch.setattr(Arena, "play", noting)
        arena = Arena(state, Random(5))
        bots = bots_of(state)(arena, policy, "plain")
        for who in order or ["ash"]:
            bots.take_turn(who)
        assert arena.winner or not waiting(arena.state)
        return lines

    return take
