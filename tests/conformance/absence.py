"""T-13: what is put aside and taken up again leaves a table that plays the same."""

from copy import copy

from msgspec.structs import replace

from derring.core.journal import MemoryJournal
from derring.core.pending import waiting
from derring.core.state import GM
from derring.core.text import in_quotes
from derring.play.characters.character import heroes, seats
from derring.play.fights.clock import fight
from derring.play.pools.pool import Pool


class Forgetful(MemoryJournal):
    """A journal for a branch of play, which reads what is older from the real one."""

    def __init__(self, real):
        self.real, self.added = real, {}

    def append(self, entry):
        self.added[entry.number] = entry

    def entry(self, number):
        return self.added.get(number) or self.real.entry(number)


def branch(host):
    twin = copy(host)
    twin.random, twin.history = copy(host.random), copy(host.history)
    for name, value in vars(host.history).items():
        setattr(twin.history, name, value if name in ("state", "last") else copy(value))
    twin.history.journal = Forgetful(host.history.journal)
    return twin


def screens(host):
    """All that each seat sees and is offered, but for the story of how it came about."""
    return {seat: replace(host.view(seat), log=(), undo=None, redo=None) for seat in (GM, *host.seats())}


def earned(s):
    return {each for each in s.all(Pool) if each.amount}, [each for each in waiting(s) if each.owed]


def round_trips(host, random):
    """Each pair of lines that applies now, with the warning on the first one's button."""
    offers = [each for each in host.view(GM).offers if not each.reasons]
    for offer in offers:
        if offer.verb == "add-on" and offer.line.endswith(" off"):
            yield offer.line, offer.line.removesuffix("off") + "on", offer.note
    if present := heroes(host.state):
        hero = random.choice(present)
        name = in_quotes(hero.name)
        [warning] = [each.note for each in offers if (each.verb, each.who) == ("absent", hero.name)]
        # Being marked present joins a fight, even for one who was left out of it.
        if not (now := fight(host.state)) or hero.id in now.order:
            yield f"absent {name}", f"present {name}", warning
        yield f"remove {name}", "undo", ""
        others = [each for each in present if each.seat != hero.seat]
        if others and [each.id for each in seats(host.state)[hero.seat]] == [hero.id] == [hero.seat]:
            yield f"seat {name} with {in_quotes(random.choice(others).name)}", f"seat {name}", ""


def check_round_trips(host, random):
    before = screens(host)
    for away, back, warning in round_trips(host, random):
        twin = branch(host)
        said = " ".join(each.gm for each in twin.play(away).log)
        twin.play(back)
        if not warning:
            assert screens(twin) == before, away
        elif "turn ends" not in warning:
            assert "Broken off" in said, away
            assert earned(twin.state) == earned(host.state), away
