"""Every allowed mix, played at random. DERRING_SEEDS=50 plays more."""

import os
from copy import copy
from itertools import combinations
from random import Random

import msgspec
import pytest
from wandering import pick, start

from derring.core.draft import Draft
from derring.core.state import DISPLAY, GM
from derring.errors import DerringError
from derring.games import GAMES, add_ons_for
from derring.play.characters import Character
from derring.play.pools import Pool
from derring.play.powers import Powers
from derring.play.traits import TRAITS, stored
from derring.store import Folder
from derring.table import Host

MOVES = 60
MIXES = [
    " +".join([game, *(each.name for each in chosen)])
    for game in GAMES
    for count in range(len(add_ons_for(game)) + 1)
    for chosen in combinations(add_ons_for(game), count)
]


def with_other_secrets(host):
    """The same table, but for every figure that T-10 keeps from the players."""
    d = Draft(host.state)
    for npc in (each for each in d.all(Character) if not each.hero):
        numbers = [name for name, each in TRAITS.named(d).items() if not each.derived]
        traits = {name: value + 3 for name in numbers if isinstance(value := stored(d, npc.id, name), int)}
        d.change(npc, traits=npc.traits | traits, name=npc.name + " in disguise" * npc.hidden)
        if held := d.get(Powers, npc.id):
            d.change(
                held, items=tuple(msgspec.structs.replace(each, rank=each.rank + 3) for each in held.items)
            )
    for record in list(d.records()):
        if getattr(record, "secret", False) and not getattr(record, "announced", False):
            fields = {name: getattr(record, name, None) for name in ("vs", "damage")}
            d.change(record, **{name: value + 7 for name, value in fields.items() if value is not None})
        if isinstance(record, Pool) and record.id.endswith(GM):
            d.change(record, amount=record.amount + 3)
    twin = copy(host)
    twin.history = copy(host.history)
    twin.history.state = d.done()
    return twin


def attempt(host, line, seat):
    try:
        return host.play(line, seat)
    except DerringError as error:
        return error


@pytest.mark.parametrize("seed", range(int(os.environ.get("DERRING_SEEDS", "1"))))
@pytest.mark.parametrize("mix", MIXES)
def test_the_table_keeps_its_promises(mix, seed, tmp_path):
    random = Random(f"{mix} {seed}")
    with Folder(tmp_path) as folder:
        id = folder.create(mix, start(mix, seed))
        host, made = Host(folder.open(id), seed), 0
        for _ in range(MOVES):
            seat, offer, line = pick(host, random)
            forced = offer.allow and random.random() < 0.5
            before, last = host.state, host.history.last
            print(f"{seat}: {'force ' * forced}{line}")

            # A twin, read back from the disk, makes the same move with the same dice.
            twin = Host(Scratch(folder.open(id)))
            twin.random = copy(host.random)
            assert twin.state == before

            outcome, echo = (attempt(each, "force " * forced + line, seat) for each in (host, twin))
            assert twin.state == host.state
            if line == offer.line:
                allowed = forced or not offer.reasons
                assert isinstance(outcome, DerringError) != allowed, f"the offer was wrong: {outcome}"
            if isinstance(outcome, DerringError):
                assert (host.state, host.history.last, str(echo)) == (before, last, str(outcome))
                continue
            made += 1
            assert echo.log == outcome.log != ()
            assert all(pool.amount >= 0 for pool in host.state.all(Pool))
            assert any(each.line and not each.reasons for each in host.view(GM, ()).offers)

            if outcome.kind == "move":
                twin.play("undo")
                assert twin.state == before
                twin.play("redo")
                assert twin.state == host.state

            seat = random.choice([DISPLAY, *host.seats(), *host.seats()])
            seen = msgspec.json.encode(host.view(seat))
            assert seen == msgspec.json.encode(with_other_secrets(host).view(seat))
            assert rb"\u000" not in seen
        assert made > MOVES // 3


class Scratch:
    """A stored journal to read from, with new entries kept in memory."""

    def __init__(self, stored):
        self.records, self.latest, self.stored, self.added = stored.records, stored.latest, stored, {}

    def append(self, entry):
        self.added[entry.number] = entry

    def entry(self, number):
        return self.added.get(number) or self.stored.entry(number)
