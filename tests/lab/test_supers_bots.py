"""`supers` bots use what a character has, and a forecast says what they did not."""

from random import Random

import pytest
from conformance.scenes import in_play
from playing import play

from derring.lab.bots.arena import Arena
from derring.lab.bots.supers import SupersBots
from derring.lab.bout import play_out
from derring.lab.fight import Fight
from derring.lab.questions import Work
from derring.play.conditions.condition import conditions
from derring.play.fights.moves import Next
from derring.samples import sample

FOE = "npc Foe defense-bonus=0 toughness=40 fortitude=40 reflex=40 will=40"
FIGHT = "fight Ash Foe Bex"


def table(ash, *lines):
    start = ["game supers", f"hero Ash attack-bonus=10 {ash}", "hero Bex", FOE, "session"]
    return play("\n".join([*start, "set Ash.hero-points 0", *lines])).state


def power(effect, rank=10, more="", called="It"):
    return f'power Ash {called} effect="{effect}" rank={rank} {more}'


AIMED = ["use It at Foe", "attack Foe with It"]
POINT = "set Ash.hero-points 2"
CONTROLS = ["Ash use It at Foe", "Ash contest [20]", "close", "Foe resist [1]", "close", *["next"] * 3]
SNARED = ["power Foe Net effect=Snare rank=10", "fight Foe Ash Bex", "Foe use Net at Ash"]
SNARED += ["Foe attack Ash with Net [19]", "close", "Ash resist [2]", "next"]


@pytest.mark.parametrize(
    ("ash", "lines", "made"),
    [
        *(
            ("", [power(each), FIGHT], ["use It", "attack Foe"])
            for each in ("Force Field", "Growth", "Concealment")
        ),
        *(
            ("", [power(each), FIGHT], ["attack Foe"])
            for each in ("Flight", "Shrinking", "Teleport", "Boost")
        ),
        *(
            ("", [power(each), FIGHT], AIMED)
            for each in ("Blast", "Snare", "Stun", "Dazzle", "Paralyze", "Fatigue")
        ),
        ("", [power("Drain", more="against=str"), FIGHT], AIMED),
        ("", ["power Ash It rank=10", FIGHT], AIMED),
        ("", ["power Ash Teleport rank=10", FIGHT], ["attack Foe"]),
        ("str=40", [power("Blast", 2), FIGHT], ["attack Foe"]),
        ("", [power("Snare"), "inflict Foe bound", FIGHT], ["attack Foe"]),
        ("", [power("Mind Control"), FIGHT], ["use It at Foe"]),
        ("", [power("Mind Control"), "fight Ash Foe"], ["attack Foe"]),
        ("", [power("Mind Control"), "set Foe.will 0", FIGHT, *CONTROLS], ["concentrate It"]),
        ("", [power("Nullify", more="against=fire"), FIGHT], ["attack Foe"]),
        (
            "",
            [
                power("Nullify", more="against=fire"),
                'power Foe Wall effect="Force Field" rank=5 descriptors=fire',
                *("Foe use Wall", "resolve", FIGHT),
            ],
            AIMED,
        ),
        (
            "",
            [
                power("Blast", called="Ray"),
                power("Blast", 7, "modifiers=Area"),
                "npc Mob minion count=6",
                FIGHT + " Mob",
            ],
            ["use It at Foe Mob"],
        ),
        ("", [power("Healing"), "inflict Bex unconscious", FIGHT], ["use It at Bex"]),
        ("", [power("Telekinesis"), FIGHT], ["use It", "grab Foe with It"]),
        ("str=30", SNARED, ["escape break"]),
        ('skills="Escape Artist 12"', SNARED, ["escape"]),
        ("", ["inflict Ash prone", FIGHT], ["stand", "attack Foe"]),
        ('feats="Improved Pin"', [FIGHT], ["grab Foe"]),
        ('feats="Improved Pin"', ["fight Ash Foe"], ["attack Foe"]),
        ('feats="Improved Trip"', [FIGHT], ["trip Foe"]),
        ('feats="Sneak Attack, Startle" skills="Intimidate 9"', [FIGHT], ["feint Foe with Intimidate"]),
        ('str=14 feats="Power Attack"', [FIGHT], ["attack Foe power-attack=2"]),
        ('str=60 feats="Accurate Attack"', [FIGHT], ["attack Foe accurate-attack=4"]),
        ("feats=Leadership", [POINT, "inflict Bex dazed", FIGHT], ["lead Bex dazed"]),
        ('cha=14 feats="Inspire 3"', [POINT, FIGHT], ["inspire Bex"]),
        ("", ["inflict Ash controlled", FIGHT], []),
    ],
)
def test_what_a_bot_does_with_its_turn(turns, ash, lines, made):
    assert turns(table(ash, *lines)) == made


def test_takedown_goes_on_while_minions_fall(turns):
    mob = "npc Mob minion count=3 toughness=-5"
    made = turns(table('str=40 feats="Takedown Attack"', mob, "set Ash.attack-bonus 30", "fight Ash Mob"))
    assert made == ["attack Mob"] * 3


def test_the_tough_step_in_front_of_the_frail(turns):
    ray = ["power Foe Ray effect=Blast rank=1", "fight Foe Ash Bex", "Foe use Ray at Bex"]
    assert turns(table("toughness=30 feats=Interpose", *ray), "foe") == ["interpose"]
    assert turns(table("feats=Interpose", *ray), "foe") == []


def test_the_controlled_use_willpower(turns):
    lines = ['power Foe Yoke effect="Mind Control" rank=30', "fight Foe Ash Bex", "Foe use Yoke at Ash"]
    state = table("", *lines, "Foe contest [20]", "close", "Ash resist [1]", "next")
    assert turns(state) == ["effort willpower controlled"]


def test_a_point_cancels_the_fatigue_that_a_power_brings(turns):
    lines = ["power Foe Sap effect=Fatigue rank=40", "set Foe.attack-bonus 30", "set Ash.hero-points 3"]
    assert "cancel-fatigue" in turns(table("", *lines, "fight Foe Ash"), "foe")


def test_a_bot_learns_that_a_foe_is_immune():
    arms = power("Blast", 20, "descriptors=fire"), power("Blast", 10, called="Other")
    state = table(
        "toughness=40",
        *arms,
        "power Foe Proof effect=Immunity rank=5 against=fire",
        "set Foe.toughness 5",
        "fight Ash Foe",
    )
    assert {("Ash", "it"), ("Ash", "other")} <= play_out(state, 1).used


def test_a_force_field_once_on_is_as_good_as_typed_toughness():
    """Up to the first stun, which may switch it off. This foe is too weak to stun in a few rounds."""

    def taken(ash, *lines):
        arena = Arena(table(ash, "set Foe.attack-bonus 30", *lines, "fight Ash Foe"), Random(3))
        bots = SupersBots(arena, "plain", "plain")
        for who in ("ash", "foe") * 6:
            bots.take_turn(who)
            arena.play(Next())
        return [(each.name, each.count) for each in conditions(arena.state, "ash")]

    assert taken("", power("Force Field", 12)) == taken("toughness=12") != taken("")


def test_a_forecast_names_what_was_not_used_and_what_control_means():
    feats = 'feats="Luck, Dodge Focus, Attack Focus (melee), Taunt, Lucky, Juggling"'
    arms = [
        power(each, called=each.split()[0])
        for each in ("Flight", "Protection", "Force Field", "Mind Control")
    ]
    answer = Fight(runs=1, most_rounds=2).answer(table(feats, *arms, FIGHT), Work(1))
    assert answer.facts["unused"] == {"Ash": ["Flight", "Taunt", "Lucky", "Juggling"]}
    assert "controlled loses their turns" in answer.assumes


@pytest.mark.exhaustive
@pytest.mark.parametrize("policy", ["plain", "sensible", "reckless", "guarded"])
def test_fights_of_whole_sheets_end(policy):
    assert all(play_out(sample("supers").state, seed, policy, policy).rounds < 50 for seed in range(4))
    # Here one who regenerates may be left facing one whom nothing of theirs can touch.
    assert (
        sum(play_out(in_play("supers", 0).state, seed, policy, policy).rounds < 50 for seed in range(4)) > 2
    )
