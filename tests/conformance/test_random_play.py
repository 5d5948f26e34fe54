"""Every allowed mix, played at random. DERRING_SEEDS=50 plays more."""

import os
from copy import copy
from random import Random

import pytest
from conformance.secrecy import check_secrets
from helpers.mixes import MIX_CASES
from wandering import pick, start

from derring.core.state import DISPLAY, GM
from derring.errors import DerringError
from derring.play.pools.pool import Pool
from derring.store import Folder
from derring.table.host import Host

MOVES = 60


def attempt(host, line, seat):
    try:
        return host.play(line, seat)
    except DerringError as error:
        return error


@pytest.mark.parametrize("seed", range(int(os.environ.get("DERRING_SEEDS", "1"))))
@pytest.mark.parametrize("mix", MIX_CASES)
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
            fresh = Host(Scratch(folder.open(id)))
            for each in (GM, seat):
                assert host.view(each, ()) == fresh.view(each, ()), "something stale was remembered"
            check_secrets(host, seat, random)
        assert made > MOVES // 3


class Scratch:
    """A stored journal to read from, with new entries kept in memory."""

    def __init__(self, stored):
        self.records, self.latest, self.stored, self.added = stored.records, stored.latest, stored, {}

    def append(self, entry):
        self.added[entry.number] = entry

    def entry(self, number):
        return self.added.get(number) or self.stored.entry(number)
