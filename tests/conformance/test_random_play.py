"""Every allowed mix, played at random. DERRING_SEEDS=50 plays more."""

import os
from copy import copy
from random import Random

import pytest
from conformance.scenes import HERO_MOVES, in_play
from conformance.screens import check_screen
from conformance.secrecy import check_secrets
from helpers.mixes import MIX_CASES, cases
from wandering import pick, start

from derring.core import assembly
from derring.core.state import DISPLAY, GM
from derring.core.text import in_quotes
from derring.errors import DerringError
from derring.games import GAMES
from derring.play.characters.character import Character, listed
from derring.play.characters.feats import listed_feat
from derring.play.hooks import FEATS
from derring.play.pools.pool import Pool
from derring.play.powers.power import powers
from derring.rules.supers.powers.catalog import CATALOG_ROWS
from derring.script.help import reference
from derring.store import Folder
from derring.superhero.saves.uses import first_effect
from derring.table.host import Host

MOVES = 60
SEEDS = range(int(os.environ.get("DERRING_SEEDS", "1")))
AFRESH = 1 if "DERRING_SEEDS" in os.environ else 5
"""Every so many moves, views are drawn from nothing as well. That is slow, and stale parts tend to stay."""
OTHER_DICE = ["dice=max(d8!,d6!)", "dice=d% rolls=under", "dice=5d10>=8", "dice=4dF+1", "dice=200d100!kh50"]
FULL_SHEET = (
    "add-roll {} Jab +4 damage=1d6+2",
    "track {} Shots 6 refill=short-rest",
    'modify {} rolls +1 until=session "lucky"',
    'note {} "Owes the baker"',
    'note {} "Is the heir" secret',
)
IN_PLAY = {
    *("use", "attack", "clash", "next", "aid", "aim", "defend", "grab", "escape", "release", "trip", "stand"),
    *("disarm", "smash", "pick-up", "feint", "demoralize", "interpose", "inspire", "meek", "jinx", "bestow"),
    *("maneuver", "beginners-luck", "disbelieve", "reload", "prime", "flaw"),
    *("resist", "resist-all", "contest", "resolve", "concentrate", "lead"),
}


def attempt(host, line, seat):
    try:
        return host.play(line, seat)
    except DerringError as error:
        return error


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mix", MIX_CASES)
def test_the_table_keeps_its_promises(mix, seed, tmp_path):
    wander(start(mix, seed), seed, tmp_path)


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", GAMES)
def test_no_view_is_stale_after_any_move(game, tmp_path):
    wander(start(game, 0), 0, tmp_path, afresh=1)


@pytest.mark.parametrize("rules", cases(OTHER_DICE, OTHER_DICE[:1]))
def test_so_does_the_plain_game_on_other_dice(rules, tmp_path):
    host = start("plain +extra-effort", 0)
    host.play(f"house-rules {rules}")
    wander(host, 0, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", cases(GAMES, ["supers-3e", "hero-dice"]))
def test_it_keeps_them_with_full_sheets(game, seed, tmp_path):
    table = start(game, seed)
    for line in ("end-fight", "ruling players-edit always"):
        table.play(line)
    for each in table.view().characters:
        for line in FULL_SHEET:
            table.play(line.format(in_quotes(each.name)))
    verbs = {
        each.usage.removeprefix("[NAME] ").removeprefix("NAME ").split()[0]: each
        for each in reference(table.state)
    }
    of_sheets = {verb for verb, each in verbs.items() if each.rule.startswith("SH-")}
    assert len(wander(table, seed, tmp_path, {*of_sheets, "call"}) & of_sheets) >= 6


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["powers", pytest.param("supers", marks=pytest.mark.exhaustive)])
def test_it_keeps_them_with_powers_in_play(game, seed, tmp_path):
    """One walk may meet few of their moves, and then another is taken."""
    met = set()
    for walk in range(seed, seed + 3):
        if len(met) < 4:
            met |= wander(in_play(game, walk), walk, tmp_path, IN_PLAY) & IN_PLAY
    assert len(met) >= 4


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("clock", ["phase-cycle", "speed-chart"])
def test_it_keeps_them_with_hero_combat_in_play(clock, seed, tmp_path):
    table = in_play("phase-turns", seed)
    if clock == "speed-chart":
        for line in ("end-fight", "ruling clock speed-chart", "ruling edition 5", "fight by-dex"):
            table.play(line)
    assert len(wander(table, seed, tmp_path, HERO_MOVES) & HERO_MOVES) >= 6


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", cases(GAMES, ["hero-dice"]))
def test_it_keeps_them_with_a_shelf(game, seed, tmp_path):
    """Here too, another walk is taken if need be."""
    met = set()
    for walk in range(seed, seed + 3):
        if len(met) < 3:
            table = start(game, walk)
            table.play_lines("shelve Lurker as Spare\nencounter Docks add Spare count=2")
            usable = assembly.MOVES(table.state).usable
            verbs = {each.verb for each in usable if each.rule in ("PR-2", "PR-3", "PR-4")}
            met |= wander(table, walk, tmp_path, verbs, [""]) & verbs
    assert len(met) >= 3


def test_the_supers_sheets_have_every_effect_modifier_and_feat():
    s = in_play("supers", 0).state
    everyone = [each.id for each in s.all(Character)]
    effects = [first_effect(s, who, each.name) for who in everyone for each in powers(s, who)]
    feats = {listed_feat(s, each.name) for who in everyone for each in listed(s, who, "feats").items}
    lacking = {each.name for each in CATALOG_ROWS.effects.values() if each.played}
    lacking -= {each.name for each in effects}
    # One stands for all that raise an ability or a save.
    assert {each for each in lacking if not each.startswith("Enhanced")} == set()
    typed = " ".join(each.modifiers for who in everyone for each in powers(s, who))
    assert [each.name for each in CATALOG_ROWS.modifiers if each.name not in typed] == []
    assert feats == set(FEATS.all(s))


def wander(table, seed, tmp_path, often=(), whose=(), afresh=AFRESH):
    """Check each of so many random moves, and give the verbs of those that were made."""
    mix = table.state.rules.name
    random = Random(f"{mix} {seed}")
    with Folder(tmp_path) as folder:
        id = folder.create(mix, table)
        host, made, twins = Host(folder.open(id), seed), [], {}
        for _ in range(MOVES):
            seat, offer, line = pick(host, random, often=often, whose=whose)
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
            made.append(offer.verb)
            assert echo.log == outcome.log != ()
            assert all(pool.amount >= 0 for pool in host.state.all(Pool))
            assert any(each.line and not each.reasons for each in host.view(GM, ()).offers)

            if outcome.kind == "move":
                twin.play("undo")
                assert twin.state == before
                twin.play("redo")
                assert twin.state == host.state

            seat = random.choice([DISPLAY, *host.seats(), *host.seats()])
            if len(made) % afresh == 0:
                fresh = Host(Scratch(folder.open(id)))
                for each in (GM, seat):
                    assert host.view(each, ()) == fresh.view(each, ()), "something stale was remembered"
                    check_screen(host, fresh, each, random)
            check_secrets(host, seat, random, twins)
    assert len(made) > MOVES // 3
    return set(made)


class Scratch:
    """A stored journal to read from, with new entries kept in memory."""

    def __init__(self, stored):
        self.records, self.latest, self.stored, self.added = stored.records, stored.latest, stored, {}

    def append(self, entry):
        self.added[entry.number] = entry

    def entry(self, number):
        return self.added.get(number) or self.stored.entry(number)
