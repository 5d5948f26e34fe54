"""The server's processor time for a move and five rendered screens, at a table of ten in a fight. Linux only.

It compares today's server with an earlier release, installed in a virtual environment of its own, and then
bare sheets with the library's starters. The sides take turns, a fight at a time.

python benchmarks/screens.py VENV [GAME...]
"""

import asyncio
import json
import sys
import tempfile
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import NamedTuple

import httpx
from common import duration, machine
from tables import Server, cpu_seconds, five_screens, make_table

from derring.errors import Refused
from derring.table.host import Host

FIGHTS, TURNS, MOST_STEPS = 4, 25, 12
BARE = {
    "supers": "attack-bonus={0} damage-bonus={1} defense-bonus={0} toughness={1} fortitude=6 reflex=6 will=6",
    "powers": "fighting={0} strength={1} stamina={1} dodge={0} will=5",
    "phase-turns": "spd=4 dex=20 con=23 rec=10 end=50 stun=42 body=14 ocv={0} dcv={0} str={2} pd=20 ed=20",
    "supers-3e": "fighting={0} strength={1} stamina={1} dodge={0} will=5",
}
IN_THE_RELEASE = ("supers", "powers", "phase-turns")


class Step(NamedTuple):
    line: str
    public: bool
    acting: str


class Fight(NamedTuple):
    game: str
    setup: list[str]
    steps: list[Step]


class Side(NamedTuple):
    python: tuple[str, ...]
    fights: list[Fight]
    sheet: str
    """The GM's is "shut", "follows" the turn as on today's laptop, or is "asked" for at each turn."""


def bare(game):
    """Four heroes and six villains, with only the figures that a fight needs."""
    kinds = ["hero"] * 4 + ["npc"] * 6
    figures = [BARE[game].format(6 + at % 3, 9 - at % 3, 45 - at % 3 * 5) for at in range(len(kinds))]
    return [f"{kind} {kind.title()}{at} {figures[at]}" for at, kind in enumerate(kinds)]


def full(game):
    """The four starter heroes, and the six starter villains that come before the last."""
    script = (files("derring.samples") / "starters" / f"{game}.play").read_text("utf-8")
    blocks = [each.splitlines() for each in script.split("\n\n") if each.startswith(("hero ", "npc "))]
    return [line for block in blocks[:4] + blocks[-7:-1] for line in block if not line.startswith("shel")]


def fight(game, setup, seed, by_button):
    """Each in turn attacks, and every card is answered. Each line holds its dice, so all sides play alike."""
    setup, random = [*setup, "session"], Random(seed)
    host, steps = Host.new(game, lines=setup, seed=seed), []

    def play(line):
        try:
            entry = host.play(line)
        except Refused:
            return False
        dice = [f"[{' '.join(map(str, each.faces))}]" for each in entry.throws]
        steps.append(Step(" ".join([line, *dice]), entry.public, host.view(focus=()).turn))
        return True

    play("fight")
    for _ in range(TURNS):
        play("next")
        view = host.view(focus=())
        me = next(each for each in view.characters if each.acting)
        if not (foes := [each.name for each in view.characters if each.hero != me.hero and not each.down]):
            break
        large = [each for each in view.offers if each.who == me.name and each.place == "main"]
        buttons = [each.line for each in large if by_button and each.line and each.verb != "roll"]
        any(map(play, [*buttons, f"{me.name} attack {random.choice(foes)}"]))
        for _ in range(MOST_STEPS):
            view = host.view(focus=())
            answers = [each for each in view.offers if each.place == "card"]
            free = [each for each in answers if not (each.price or each.reasons or each.ask)]
            taps = [each.line for each in free if each.throws and each.verb != "abort"]
            if not any(map(play, taps or ["close"] * any(each.kind == "roll" for each in view.waiting))):
                break
    return Fight(game, setup, steps)


async def hear(socket, wanted):
    while (message := json.loads(await socket.recv()))["type"] != wanted:
        pass
    return message


async def cost(server, fight, sheet):
    with httpx.Client(trust_env=False, timeout=60) as client:
        table = make_table(server, client, fight.game, [], fight.setup)
    # Today's page asks for changes. The release knows of none, and sends what its own page gets.
    async with asyncio.timeout(300), five_screens(server, table, "html", changes=True) as (gm, *players):
        if sheet == "follows":
            await gm.send(json.dumps({"type": "unfold", "groups": []}))
            await gm.send(json.dumps({"type": "focus", "names": None}))
            await hear(gm, "panels")
        start, acting = cpu_seconds(server), ""
        for step in fight.steps:
            await gm.send(json.dumps({"type": "move", "line": step.line}))
            if (answer := await hear(gm, "answer"))["status"] != 200:
                sys.exit(f"{step.line} was not made: {answer}")
            for socket in players if step.public else ():
                await hear(socket, "panels")
            if sheet == "asked" and acting != (acting := step.acting):
                await gm.send(json.dumps({"type": "focus", "names": [acting]}))
                await hear(gm, "panels")
        return cpu_seconds(server) - start


def compare(*sides):
    """Each side's seconds a move. The first fight only warms its server up."""
    seconds = [0.0] * len(sides)
    with ExitStack() as stack:
        folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in sides]
        servers = [
            stack.enter_context(Server(at, python=side.python))
            for at, side in zip(folders, sides, strict=True)
        ]
        for nth in range(FIGHTS + 1):
            for at, side in enumerate(sides):
                spent = asyncio.run(cost(servers[at], side.fights[nth], side.sheet))
                seconds[at] += spent if nth else 0
    return [
        spent / sum(len(each.steps) for each in side.fights[1:])
        for spent, side in zip(seconds, sides, strict=True)
    ]


def fights(game, sheets, by_button):
    return [fight(game, sheets(game), seed, by_button) for seed in range(FIGHTS + 1)]


def tell(what, ours, theirs, against):
    print(f"{what:40}{duration(ours):>8}, {ours / theirs:.2f} times {against} {duration(theirs)}", flush=True)


def main(venv, *games):
    print(machine())
    release, today = (str(Path(venv, "bin", "python")), "-I"), (sys.executable,)
    for game in games or BARE:
        if game in IN_THE_RELEASE:
            same = fights(game, bare, by_button=False)
            for words, ours, its in (("no sheet", "shut", "shut"), ("the GM's sheet", "follows", "asked")):
                now, then = compare(Side(today, same, ours), Side(release, same, its))
                tell(f"{game}, with {words} open", now, then, "the release's")
        sides = [Side(today, fights(game, sheets, by_button=True), "follows") for sheets in (full, bare)]
        tell(f"{game}, with full sheets", *compare(*sides), "bare ones'")


if __name__ == "__main__":
    main(*sys.argv[1:])
