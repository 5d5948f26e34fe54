"""Any line is played or gets one of Derring's own errors, and every screen can still be drawn."""

from random import Random

import pytest
from fuzz.spoilers import EXTREMES, SEEDS, UNPRINTABLE, attempt, look, mangle
from wandering import pick, start

from derring import odds, roll
from derring.core.state import GM
from derring.core.text import in_quotes
from derring.games import GAMES
from derring.script.help import reference
from derring.table.host import Host

DICE = ["4d6kh3+2", "2d20kl1-1", "(1d6+2)*3/2", "3d6!", "d%", "10d10"]
DICE += ["3dF", "2½d6", "2d6ro<3", "2d6rr1", "2d6min2", "4d6dl1", "d20+5 adv", "max(d8!, d6!)", "5d10cs>=8"]
DICE += ["{d8!,d6!}kh1", "/r 1d20[attack]+5[STR]", "[[2d6]]", "4d6 best three", "8d6 halved", "3#d20 notice"]
THROWN = ["throw {}", "throw {} [2]", "Ash roll {} vs 9", "add-roll Ash Axe +1 damage={}", "ruling dice {}"]


def extreme(host, random):
    """A line that sets a number of the table, or of a character, far from its usual value."""
    number = random.choice(EXTREMES)
    if random.random() < 0.4:
        ruling = random.choice(host.rulings())
        return f"ruling {ruling.key} {in_quotes(str(random.choice(ruling.choices or [number])))}"
    name = in_quotes(random.choice([each.name for each in host.view(GM, ()).characters] or ["Nobody"]))
    keys = [each for each in host.complete(f"set {name} {random.choice('abcdefilmprstw')}") if "=" in each]
    return random.choice(keys or [f"set {name} speed="]) + number


def odd_line(host, random):
    kind = random.random()
    if kind < 0.25:
        return GM, extreme(host, random)
    seat, _, line = pick(host, random)
    if kind < 0.35:
        verb = random.choice(reference(host.state)).usage.removeprefix("NAME ").split()[0]
        line = random.choice([f"{verb} {line}", f"{line} {verb}", f"{line.partition(' ')[0]} {verb} 1"])
    if kind < 0.7:
        line = mangle(line, random)
    return seat, "force " * (random.random() < (0.5 if seat == GM else 0.05)) + line


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_odd_lines_are_played_or_refused(game, seed):
    random, host, made = Random(f"{game} {seed}"), start(game, seed), 0
    for _ in range(80):
        seat, line = odd_line(host, random)
        print(f"{seat}: {line!r}")
        before = host.state
        host.complete(line[: random.randint(0, len(line))], seat)
        attempt(host.fact, mangle("Ash.roll.total", random))
        if entry := attempt(host.play, line, seat):
            made += 1
            assert not UNPRINTABLE.search("".join(said.gm for said in entry.log))
            look(host, random)
        else:
            assert host.state == before
    assert made


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", SEEDS)
def test_odd_dice_are_rolled_or_refused(seed):
    random = Random(seed)
    texts = [mangle(mangle(random.choice(DICE), random), random) for _ in range(500)]
    assert {attempt(roll, text) is None for text in texts} == {True, False}
    assert {attempt(odds, text) is None for text in texts[:40]} == {True, False}
    host = Host.new("plain", ["Ash"], seed=seed)
    lines = [random.choice(THROWN).format(in_quotes(text)) for text in texts[:100]]
    assert {attempt(host.play, line) is None for line in lines} == {True, False}
    look(host, random)
