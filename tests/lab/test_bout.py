"""Bots play whole fights. Every sample is seeded, and is held to four standard errors."""

from collections import Counter
from importlib.resources import files
from math import sqrt
from random import Random

import pytest
from playing import play

from derring.errors import Unreadable
from derring.lab.bots import BOTS, POLICIES
from derring.lab.bots.arena import Arena
from derring.lab.bots.spends import is_serious, spends
from derring.lab.bout import bots_of, play_out, prepare
from derring.play.rolls.roll import Roll, open_roll

CHART = "phase-turns\nruling clock speed-chart"
GAMES = ["supers", "powers", "phase-turns", CHART]
FIGHTER = {"supers": "attack=5 damage=6", "powers": "strength=4", "phase-turns": "str=20 con=20 ocv=5"}
STRONGER = {"supers": "toughness=6", "powers": "stamina=3", "phase-turns": "spd=4 end=60 stun=40"}


def table(game, *lines):
    return play("\n".join([f"game {game}", *lines])).state


def duel(game, *lines, hero="", npc=""):
    sheet = FIGHTER[game.split()[0]]
    return table(game, f"hero Ash {sheet} {hero}", f"npc Foe {sheet} {npc}", *lines)


def wins(state, runs, *policies, **more):
    return Counter(play_out(state, seed, *policies, **more).winner for seed in range(runs))


def spent(state, *policies, runs=12, **more):
    return sum((Counter(play_out(state, seed, *policies, **more).spent) for seed in range(runs)), Counter())


def near(count, runs, chance):
    return abs(count - runs * chance) <= 4 * sqrt(runs * chance * (1 - chance))


def bots_at(state, policy="sensible", seed=0):
    return bots_of(state)(Arena(state, Random(seed)), policy, policy)


@pytest.fixture
def made(monkeypatch):
    """The moves that the bots make, as they make them."""
    moves, real = [], Arena.play

    def noting(self, move, *more):
        if allowed := real(self, move, *more):
            moves.append(move)
        return allowed

    monkeypatch.setattr(Arena, "play", noting)
    return moves


@pytest.mark.parametrize("game", GAMES)
def test_names_alone_fight_to_an_end(game):
    bout = play_out(table(game, "hero Ash", "npc Foe"), 1)
    assert {"heroes": "Foe", "npcs": "Ash"}[bout.winner] in bout.down
    assert 1 <= bout.rounds < 50


@pytest.mark.parametrize("game", BOTS)
def test_bots_take_over_at_any_line_of_a_session(game):
    first, *lines = (files("derring") / "samples" / f"{game}.play").read_text().splitlines()[1:]
    host, fought = play(first), 0
    for number, line in enumerate(lines):
        play(line, host)
        if fought or line == "session":
            before, policy = list(host.state.records()), list(POLICIES)[number % len(POLICIES)]
            assert play_out(host.state, number, policy, policy).winner != "draws", line
            assert list(host.state.records()) == before
            fought += 1
    assert fought > 5


@pytest.mark.parametrize("game", GAMES)
def test_one_seed_gives_one_result(game):
    first, second = ([play_out(duel(game), seed) for seed in range(-3, 4)] for _ in range(2))
    assert first == second
    assert first[:3] != first[:3:-1]


@pytest.mark.parametrize("game", GAMES)
def test_like_sides_win_equally_often(game):
    pool = {"supers": ["set Ash.hero-points 0"], "powers": ["set Ash.victory-points 0"]}.get(game, [])
    # These fights are so short that going first all but decides them.
    deadly = {"supers": "attack=30 damage=30", "powers": "strength=20 close-attack=9"}
    sheet = deadly.get(game, "str=60 ocv=9")
    won = wins(table(game, f"hero Ash {sheet}", f"npc Foe {sheet}", *pool), 600)
    assert won["draws"] == 0
    assert near(won["heroes"], 600, 0.5)


@pytest.mark.parametrize("game", GAMES)
def test_the_stronger_side_wins_more(game):
    edge = STRONGER[game.split()[0]]
    assert wins(duel(game, hero=edge), 60, "plain", "plain")["heroes"] > 40
    assert wins(duel(game, npc=edge), 60, "plain", "plain")["npcs"] > 40


@pytest.mark.parametrize(
    ("game", "hero", "npc", "chance"),
    [
        # 11 to 19 hit and the save needs 15; a 20 is critical and it needs 20.
        ("supers", "toughness=99", "defense-bonus=1", 9 / 20 * 14 / 20 + 1 / 20 * 19 / 20),
        # 11 or less on 3d6, then 2d6 above 6.
        ("phase-turns", "spd=1 pd=99", "pd=6", 135 / 216 * 21 / 36),
        # Of 729 pairs of 3dF, 435 tie or favour the attacker; only both at -3 is lost to a natural.
        ("powers", "strength=20 stamina=99", "", 434 / 729),
    ],
)
def test_a_one_blow_fight_agrees_with_the_exact_odds(game, hero, npc, chance):
    state = table(game, f"hero Ash {hero}", f"npc Foe minion {npc}", "fight Ash Foe")
    won = wins(state, 1000, "plain", "plain", most_rounds=1)
    assert won["npcs"] == 0
    assert near(won["heroes"], 1000, chance)


@pytest.mark.parametrize(
    ("game", "armor"), [("supers", "toughness=99"), ("powers", "stamina=99"), ("phase-turns", "pd=99")]
)
def test_a_stalemate_is_a_quick_draw(game, armor):
    bout = play_out(duel(game, hero=armor, npc=armor), 1, most_rounds=10_000)
    assert (bout.winner, bout.rounds, bout.down) == ("draws", 10_000, ())
    assert bout.moves < 40


def test_rounds_count_from_where_the_bots_take_over():
    state = duel("phase-turns", "fight Ash Foe", "set round 70", hero="stun=999", npc="stun=999")
    bout = play_out(state, 1, "plain", "plain", most_rounds=3)
    assert (bout.winner, bout.rounds) == ("draws", 3)
    assert bout.moves >= 6 * 3


@pytest.mark.parametrize("game", FIGHTER)
def test_a_mob_is_down_when_all_of_it_is(game):
    huge = {"supers": "toughness=99", "powers": "stamina=99", "phase-turns": "pd=99"}[game]
    bout = play_out(duel(game, hero=huge, npc="count=3"), 1, "reckless", "reckless", 200)
    assert (bout.winner, bout.down) == ("heroes", ("Foe",))
    assert {each.partition(":")[0] for each in bout.spent} <= {"Ash", "Foe"}


def test_a_side_that_is_already_down_has_lost():
    bout = play_out(duel("supers", "inflict Ash unconscious"), 1)
    assert (bout.winner, bout.rounds, bout.down) == ("npcs", 0, ("Ash",))


def test_those_outside_the_order_take_no_part():
    state = duel("supers", "npc Onlooker", "fight Ash Foe", hero="toughness=99")
    assert play_out(state, 1).winner == "heroes"


@pytest.mark.parametrize(
    ("game", "lines", "cause"),
    [
        ("effort-bag", ["hero Ash", "npc Foe"], "plays effort-bag"),
        ("supers", ["hero Ash"], "no NPC is present"),
        ("powers", ["hero Ash", "npc Foe", "absent Ash"], "no hero is present"),
        ("supers", ["hero Ash", "npc Foe", "fight Ash"], "no NPC is in the order"),
    ],
)
def test_a_table_that_cannot_fight_is_refused(game, lines, cause):
    with pytest.raises(Unreadable, match=cause):
        prepare(table(game, *lines))


def test_an_unknown_policy_is_refused():
    with pytest.raises(Unreadable, match="sensible"):
        play_out(duel("supers"), 1, npcs="sensibel")


@pytest.mark.parametrize("game", FIGHTER)
def test_a_hidden_npc_is_no_target_until_it_attacks(game, made):
    play_out(duel(game, "fight Ash Foe", npc="hidden"), 1, "plain", "plain")
    assert [move.verb for move in made[:3]] == ["next", "reveal", "attack"]
    assert made[2].who == "foe"


@pytest.mark.parametrize(
    ("game", "secret"), [("supers", "toughness"), ("powers", "hp"), ("phase-turns", "stun")]
)
def test_secret_figures_do_not_change_the_target(game, secret):
    def targets(weak):
        state = duel(
            game, "npc Other", f"set Foe.{secret} 6", f"set Other.{secret} 6", f"set {weak}.{secret} 1"
        )
        return [bots_at(state, seed=seed).target("ash") for seed in range(12)]

    assert targets("Foe") == targets("Other")
    assert set(targets("Foe")) == {"foe", "other"}


@pytest.mark.parametrize(
    ("game", "lines", "least"),
    [
        ("supers", (), 5),
        ("supers", ("ruling damage-step 3",), 3),
        ("supers-3e", (), 6),
        ("supers-3e", ("ruling degree-size 3",), 4),
        ("powers", (), 2),
        ("hero-dice", (), 5),
    ],
)
def test_a_failed_save_is_serious_from_the_tables_own_second_degree(game, lines, least):
    s, save = table(game, *lines), Roll("ash", "save", who="ash")
    assert [is_serious(s, save, short) for short in (least - 1, least)] == [False, True]


def test_a_secret_result_does_not_change_a_spend():
    def choices(defense):
        lines = ["session", "set Ash.hero-points 3", "fight Ash Foe"]
        states = [
            duel("supers +hero-dice", *lines, f"Ash attack Foe [{face}]", npc=f"defense-bonus={defense}")
            for face in (2, 9, 17)
        ]
        return [[move.verb for move in spends(s, open_roll(s, "ash"), "sensible")] for s in states]

    assert choices(-20) == choices(40) == [["improve"], ["hero-die", "improve"], []]


@pytest.mark.parametrize("game", ["supers +hero-dice", "powers", "phase-turns +extra-effort"])
def test_plain_spends_nothing_and_reckless_makes_efforts(game):
    used = spent(duel(game), "reckless", "plain")
    assert used["Ash: extra efforts"] > 6
    assert not [each for each in used if each.startswith("Foe") and each != "Foe: recoveries"]


def test_sensible_keeps_its_last_point_for_a_bad_save():
    missed = duel("supers", "session", "fight Ash Foe", "Ash attack Foe [2]")
    assert [move.verb for move in spends(missed, open_roll(missed, "ash"), "reckless")] == ["improve"]
    assert not list(spends(missed, open_roll(missed, "ash"), "sensible"))
    bots = bots_at(duel("supers", "session", "fight Foe Ash", "hit Ash 6", "Ash resist [2]"))
    bots.answer()
    assert bots.arena.spent == {"Ash: hero points": 1}


def test_both_sides_spend_hero_dice():
    used = spent(duel("supers +hero-dice", "session", "set gm.hero-dice 5"))
    assert used["Ash: Hero Dice"] > 0
    assert used["the GM: Hero Dice"] > 0


@pytest.mark.parametrize("game", ["supers", "powers"])
def test_sensible_shakes_off_a_stun(game, made):
    state = duel(game, "session", "fight Ash Foe", "inflict Ash stunned")
    play_out(state, 1, most_rounds=1)
    assert [move.verb for move in made[:2]] == ["recover stunned", "attack"]


@pytest.mark.parametrize("game", ["supers", "powers"])
def test_counters(game):
    lines = [
        f"power {who} rank=8 range=ranged descriptors={kind}"
        for who, kind in (("Ash Wave", "water"), ("Foe Flame", "fire"))
    ]
    tough = "toughness=8" if game == "supers" else "stamina=8"
    state = duel(game, *lines, "session", "fight Foe Ash", hero=tough, npc=tough)
    guarded = spent(state, "guarded", "plain")
    assert guarded["Ash: readied counters"] >= guarded["Ash: counters"] > 0
    assert spent(state, "sensible", "plain")["Ash: counters"] > 0
    assert not spent(state, "plain", "plain")


def test_sensible_raises_a_force_field_and_heals(made):
    lines = [
        "power Ash Bubble effect=Protection rank=5 duration=sustained",
        "power Ash Mend effect=Healing rank=5",
    ]
    play_out(duel("powers", "hero Bex", *lines, "set Bex.hp -1", "fight Ash Foe Bex"), 1, most_rounds=1)
    assert [(move.power, move.target) for move in made if move.who and move.verb == "use"] == [
        ("Bubble", ""),
        ("Mend", "bex"),
    ]


@pytest.mark.parametrize(
    ("game", "guarded"),
    [("phase-turns", ["defend", *["attack"] * 4]), (CHART, ["attack", "defend"] * 2)],
)
def test_guarded_is_plain_with_a_dodge(game, guarded, made):
    def turn(policy):
        made.clear()
        state = duel(game, "fight Ash Foe", hero="spd=4 end=99 stun=999", npc="stun=999")
        play_out(state, 1, policy, "plain", most_rounds=2)
        return [move.verb for move in made if move.who == "ash" and move.verb in ("attack", "defend")]

    assert turn("guarded")[: len(guarded)] == guarded
    assert set(turn("plain")) == {"attack"}


@pytest.mark.parametrize("game", ["phase-turns", CHART])
def test_sensible_aborts_only_when_hurt(game):
    for stun, aborts in ((20, 0), (5, 1)):
        bots = bots_at(
            duel(game, f"set Ash.stun {stun}", "set Foe.dex 20", "fight Foe Ash", "Foe attack Ash")
        )
        bots.answer()
        assert bots.arena.spent["Ash: aborts"] == aborts


@pytest.mark.parametrize(
    ("policy", "verb"), [("sensible", "recover"), ("plain", "next"), ("reckless", "attack")]
)
def test_what_each_does_without_end(policy, verb, made):
    play_out(duel("phase-turns", "fight Ash Foe", "set Ash.end 0"), 1, policy, most_rounds=1)
    assert made[0].verb == verb
