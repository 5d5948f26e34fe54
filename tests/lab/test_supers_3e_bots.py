"""`supers-3e` bots use what a character has, and the lab answers for that game."""

from fractions import Fraction

import pytest
from playing import play

from derring.lab.bout import play_out
from derring.lab.catalog import ask, load
from derring.lab.fight import Fight
from derring.lab.questions import Work

FOE = "npc Foe stamina=40 will=40"
FIGHT = "fight Ash Foe Bex"
AIMED = ["use It at Foe", "attack Foe with It"]


def table(ash, *lines, game="supers-3e"):
    start = [f"game {game}", f"hero Ash dexterity=10 {ash}", "hero Bex strength=20", FOE, "session"]
    return play("\n".join([*start, "set Ash.hero-points 0", *lines])).state


def power(effect, rank=10, more="range=ranged", called="It", who="Ash"):
    return f'power {who} {called} effect="{effect}" rank={rank} {more}'


def afflicted(conditions, faces):
    gas = power("Affliction", 10, f"range=perception defense=will conditions={conditions}", "Gas", "Foe")
    return [
        gas,
        "fight Foe Ash Bex",
        "Foe use Gas at Ash",
        "resolve",
        f"Ash resist [{faces}]",
        "close",
        "next",
    ]


@pytest.mark.parametrize(
    "line, made",
    [
        (power("Damage"), AIMED),
        (power("Affliction", more="range=ranged conditions=dazed,stunned,incapacitated"), AIMED),
        (power("Weaken", more="range=ranged against=toughness"), AIMED),
        (power("Damage", more="range=perception"), ["use It at Foe"]),
        (power("Damage", more='modifiers="Burst Area"'), ["use It at Foe"]),
        (power("Weaken", more="range=ranged against=presence"), ["attack Foe"]),
        (power("Affliction", more='conditions=hindered,immobile modifiers="Limited Degree"'), ["attack Foe"]),
        (power("Dazzle", more="against=visual"), ["attack Foe"]),
        (power("Flight", more=""), ["attack Foe"]),
        (power("Protection", more="duration=sustained"), ["use It", "attack Foe"]),
    ],
)
def test_a_power_is_used_if_the_table_works_out_what_it_does(turns, line, made):
    assert turns(table("", line, FIGHT), policy="plain") == made


def test_of_an_array_the_area_is_for_a_crowd_and_the_guard_stays_off(turns):
    array = [
        power("Damage"),
        power("Damage", 5, 'modifiers="Burst Area" alternate-of=It', "Wave"),
        power("Protection", 5, "duration=sustained alternate-of=It", "Shell"),
    ]
    assert turns(table("", *array, FIGHT), policy="plain") == AIMED
    crowd = table("", *array, "npc Thugs minion count=8", f"{FIGHT} Thugs")
    assert turns(crowd, policy="plain") == ["use Wave at Foe Thugs"]


def test_each_of_a_mob_attacks(turns):
    lines = ["game supers-3e", "hero Foe stamina=40", "npc Ash minion count=3", "fight Ash Foe"]
    state = play("\n".join(lines)).state
    assert turns(state) == ["attack Foe"] * 3


@pytest.mark.parametrize(
    "count, more, made",
    [
        (13, [], ["attack-all Foe count=6", "attack-all Foe count=6", "attack Foe"]),
        (2, ["inflict Foe staggered"], ["attack Foe"] * 2),
    ],
)
def test_a_mob_stops_to_look_at_what_it_has_done(turns, count, more, made):
    lines = ["game supers-3e", "hero Foe stamina=40", f"npc Ash minion count={count}", "fight Ash Foe", *more]
    assert turns(play("\n".join(lines)).state, policy="plain") == made


def test_takedown_follows_a_power_and_turns_to_a_minion(turns):
    lines = [
        "game supers-3e",
        "hero Ash dexterity=30 feats=Takedown",
        power("Damage", 20),
        "npc Thugs minion count=3",
        "fight Ash Thugs",
    ]
    assert turns(play("\n".join(lines)).state, policy="plain").count("attack Thugs with It") == 3


def test_a_high_bonus_is_traded_for_rank(turns):
    assert turns(table('strength=4 fighting=16 feats="Power Attack"', FIGHT)) == ["attack Foe power-attack=4"]


def test_one_who_can_hurt_nobody_aids_a_friend():
    state = table("fighting=20", power("Protection", 10, "modifiers=Impervious", who="Foe"), FIGHT)
    assert ("Ash", "teamwork") in play_out(state, 1, npcs="plain", most_rounds=3).used


@pytest.mark.parametrize("policy, first", [("sensible", "effort willpower compelled"), ("plain", None)])
def test_the_compelled_do_nothing_unless_extra_effort_frees_them(turns, policy, first):
    state = table("", *afflicted("dazed,compelled,controlled", 12))
    assert next(iter(turns(state, policy=policy)), None) == first
    assert "compelled" in ask(Fight(runs=1, most_rounds=1), state, Work()).assumes


def test_the_reckless_make_extra_effort_for_another_attack(turns):
    first, effort, second = turns(table("", FIGHT), policy="reckless")
    assert (first, second) == ("attack Foe", "attack Foe") and effort.startswith("effort")


def test_a_point_ends_a_stun(turns):
    state = table("", "set Ash.hero-points 1", *afflicted("dazed,stunned,incapacitated", 12))
    assert turns(state)[:2] == ["recover stunned", "attack Foe"]


@pytest.mark.parametrize("feats, spend", [("feats=Luck", "improve luck"), ("", "improve")])
def test_luck_is_spent_before_a_point(turns, feats, spend):
    state = table(feats, "set Ash.hero-points 1", FIGHT, "hit Ash 5", "Ash resist [3]")
    assert turns(state)[0] == spend


@pytest.mark.parametrize("also, first", [([], "stand"), (["inflict Ash dazed"], "attack Foe")])
def test_the_prone_stand_unless_that_is_their_only_action(turns, also, first):
    assert turns(table("", FIGHT, "inflict Ash prone", *also), policy="plain")[0] == first


@pytest.mark.parametrize(
    "ash, lines, made",
    [
        ('feats="Fast Grab"', [], "grab Foe"),
        ('feats="Improved Trip"', [], "trip Foe"),
        ("", [power("Move Object")], "grab Foe with It"),
        ('feats="Inspire 3"', ["set Ash.hero-points 2"], "inspire Bex"),
        ("feats=Leadership", ["set Ash.hero-points 1", "inflict Bex stunned"], "lead Bex stunned"),
    ],
)
def test_the_sensible_use_an_advantage_while_a_friend_can_gain(turns, ash, lines, made):
    state = table(f"fighting=20 {ash}", *lines, FIGHT)
    assert made in turns(state)
    assert turns(state, policy="plain") == ["attack Foe"]


def test_takedown_goes_on_through_the_minions(turns):
    state = table("strength=30 fighting=30 feats=Takedown", "npc Thugs minion count=3", "fight Ash Thugs")
    assert turns(state, policy="plain") == ["attack Thugs"] * 3


def test_a_fallen_friend_is_healed(turns):
    state = table("", power("Healing", more=""), FIGHT, "inflict Bex incapacitated")
    assert turns(state)[0] == "use It at Bex"


def test_the_dying_make_their_checks_and_the_fight_goes_on():
    lines = [
        "game supers-3e",
        "hero Ash stamina=30",
        "hero Bex stamina=-5",
        FOE,
        FIGHT,
        "inflict Bex dying",
    ]
    assert play_out(play("\n".join(lines)).state, 1, most_rounds=6)[:3] == ("draws", 6, ("Bex",))


def test_a_fight_in_which_nobody_can_be_hurt_ends_at_once():
    armour = [power("Protection", 10, "modifiers=Impervious", who=who) for who in ("Ash", "Foe")]
    bout = play_out(play("\n".join(["game supers-3e", "hero Ash", "npc Foe", *armour])).state, 1)
    assert (bout.winner, bout.moves < 30) == ("draws", True)


@pytest.mark.parametrize("against, ways", [(10, 153), (7, 210 + 19)])
def test_a_tied_counter_goes_to_the_higher_rank(against, ways):
    answer = ask(load("counter")(rank=8, against=against, grid=1), table(""), Work())
    assert answer.facts["cancel"] == Fraction(ways, 400)


def duel(hero, npc):
    lines = ["game supers-3e"]
    for kind, who, level in (("hero", "Ash", hero), ("npc", "Foe", npc)):
        figures = " ".join(
            f"{each}={level}" for each in ("stamina", "dexterity", "fighting", "dodge", "will")
        )
        lines += [f"{kind} {who} {figures}", power("Damage", level, who=who)]
    return play("\n".join([*lines, "session"])).state


@pytest.mark.exhaustive
def test_the_higher_power_level_wins_more():
    low, high = (sum(play_out(duel(each, 10), n).winner == "heroes" for n in range(20)) for each in (7, 13))
    assert low < 7 and high > 13


@pytest.mark.exhaustive
def test_a_one_blow_fight_agrees_with_the_exact_odds():
    """From 10 to 19 hits, and the check then fails on 14 faces. A 20 is critical, and allows no check."""
    state = play("game supers-3e\nhero Ash stamina=99\nnpc Foe minion\nfight Ash Foe").state
    won = sum(play_out(state, n, "plain", "plain", 1).winner == "heroes" for n in range(600))
    assert won / 600 == pytest.approx(10 / 20 * 14 / 20 + 1 / 20, abs=0.06)
