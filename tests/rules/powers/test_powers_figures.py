"""Figures that rest on more than one thing: fatigue, Strength, abilities, several effects, and mobs."""

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.core.state import GM
from derring.script.lines import read_line

EFFORT = "Ash effort retry; next"
CLUB = 'power Ash Club rank=2 modifiers="Strength-Based" descriptors=water'


def table(lines, ash=""):
    return play(f"game powers\nhero Ash {ash}\nnpc Imp\nsession\n" + lines.replace("; ", "\n"))


def afflicted(condition):
    return f"inflict Ash {condition} rank=1"


def shaken(condition):
    return f"Ash shake-off {condition} [+ + +]; close"


@pytest.mark.parametrize(
    ("lines", "during", "condition", "after"),
    [
        ([EFFORT, afflicted("exhausted")], "exhausted", "exhausted", "fatigued"),
        ([EFFORT, afflicted("fatigued")], "fatigued", "fatigued", "fatigued"),
        ([afflicted("fatigued"), EFFORT], "exhausted", "fatigued", "fatigued"),
        ([afflicted("exhausted"), EFFORT], "asleep", "exhausted", "fatigued"),
        ([afflicted("fatigued"), EFFORT, EFFORT], "asleep", "fatigued", "exhausted"),
        ([EFFORT, afflicted("exhausted"), EFFORT], "asleep", "exhausted", "exhausted"),
        ([afflicted("fatigued"), EFFORT, afflicted("exhausted")], "exhausted", "exhausted", "fatigued"),
        ([afflicted("fatigued"), EFFORT, "Ash recover fatigue"], "fatigued", "fatigued", "none"),
        ([afflicted("exhausted"), "Ash recover fatigue"], "fatigued", "fatigued", "none"),
        ([afflicted("fatigued"), afflicted("exhausted")], "exhausted", "exhausted", "none"),
    ],
)
def test_pp17_shaking_off_fatigue_leaves_the_steps_of_extra_effort(lines, during, condition, after):
    host = table("; ".join(lines))
    assert host.fact("Ash.fatigue") == during
    play(f"force {shaken(condition)}".replace("; ", "\n"), host)
    assert host.fact("Ash.fatigue") == after


def test_an_afflictions_fatigue_can_be_countered_beside_that_of_effort():
    table(
        f"power Ash Rain rank=5 descriptors=water; {EFFORT}; inflict Ash fatigued rank=2 cause=fire; "
        "Ash counter Ash.fatigued with Rain [0 0 0]; close; "
        "expect Ash.fatigue = fatigued; expect Ash.fatigued.rank = 0"
    )


@pytest.mark.parametrize(
    ("strength", "power", "effort", "refused"),
    [
        (8, CLUB, "power Club", True),
        (8, CLUB, "carry", True),
        (7, CLUB, "power Club", False),
        (7, CLUB, "carry", False),
        (10, "power Ash Club rank=2", "carry", True),
        (0, "power Ash Club effect=Flight rank=2 rank-2=10", "power Club", True),
        (0, "power Ash Club effect=Flight rank=12 rank-2=3", "power Club", False),
        (8, "power Ash Club effect=Enhanced-Trait against=strength rank=2", "power Club", True),
    ],
)
def test_pc8_power_level_caps_whatever_an_effort_raises(strength, power, effort, refused):
    host = table(power, f"strength={strength}")
    play(f"{'refuse PC-8 ' if refused else ''}Ash effort {effort}", host)
    assert host.fact("Ash.fatigue-owed") == (0 if refused else 1)


def test_pp1_typed_figures_move_with_their_abilities():
    host = table(
        "set Ash.agl 5; set Ash.stamina 1", "agility=2 dodge=6 stamina=3 fortitude=4 ranged-attack=5"
    )
    figures = [host.fact(f"Ash.{each}") for each in ("dodge", "fortitude", "toughness", "ranged-attack")]
    assert figures == [9, 2, 1, 5]
    play("set Ash.lacks agility\nexpect Ash.dodge = 4", host)


@pytest.mark.parametrize(
    ("power", "total"),
    [
        (CLUB, 6),
        ("power Ash Club rank=2 descriptors=water effect-2=Affliction rank-2=7", 7),
        ("power Ash Club rank=2 descriptors=water effect-2=Immunity rank-2=30", 2),
        ("power Ash Club rank=2 descriptors=water effect-2=Create rank-2=9 action-2=slow", 2),
    ],
)
@pytest.mark.parametrize("line", ["counter Ash.dazed with Club", "check Club"])
def test_a_check_takes_the_strongest_effect_that_its_action_can_call_on(power, total, line):
    host = table(f"{power}; inflict Ash dazed rank=9 cause=fire; Ash {line} [0 0 0]", "strength=4")
    assert host.fact("Ash.roll.total") == total


def test_cn1_a_later_nullify_counters_at_its_own_rank():
    table(
        "power Ash Hex rank=9 descriptors=poison effect-2=Nullify rank-2=3; "
        "inflict Ash dazed rank=9 cause=poison; "
        "Ash counter Ash.dazed with Hex [0 0 0]; close; expect Ash.dazed.rank = 6"
    )


@pytest.mark.parametrize(("counter", "left"), [(0, 8), (3, 5), (7, 1)])
def test_cn5_a_use_is_countered_at_its_rank_with_strength(counter, left):
    table(
        f"{CLUB} range=perception; power Imp Flame rank={counter} descriptors=fire; Imp ready Flame; "
        "Ash use Club at Imp; expect Ash.use.rank = 8; Imp counter with Flame [0 0 0] [0 0 0]; close; "
        f"expect Ash.use.rank = {left}; resolve; Ash clash [0 0 0] [0 0 0]; expect Ash.roll.total = {left}",
        "strength=6",
    )


@pytest.mark.parametrize(
    ("faces", "rows"),
    [
        ("[+ + +] [- - -] [+ + 0] [0 0 0]", [(2, False), (2, True)]),
        ("[+ + +] [+ + +] [+ + +] [+ + +]", [(4, False)]),
        ("[0 0 0] [0 0 0] [0 0 0] [0 0 0]", [(4, True)]),
    ],
)
def test_pc5_each_of_a_mob_shakes_off_alone(faces, rows):
    host = table("remove Imp; npc Thugs count=4; inflict Thugs dazed rank=2")
    assert len(offer(host, "Shake off dazed").throws) == 4
    host.play(f"Thugs shake-off dazed {faces}")
    seen = [(each.count, bool(each.tags)) for each in host.view().characters if not each.hero]
    assert sorted(seen) == rows


def test_pc4_each_of_a_dying_mob_has_their_own_fate():
    table(
        "npc Thugs count=3 fortitude=5; set Thugs.hp -2; Thugs shake-off dying [+ 0 0] [0 0 0] [- 0 0]; "
        'expect "Thugs 1".is.dying = no; expect "Thugs 2".is.dying = yes; expect Thugs.is.dead = yes'
    )


@pytest.mark.parametrize(("modifiers", "count", "dazed"), [("Subtle", 3, "yes"), ("Area", 4, "no")])
def test_cn8_a_counter_frees_one_of_a_mob_unless_it_has_area(modifiers, count, dazed):
    table(
        "npc Thugs count=4; inflict Thugs dazed rank=2 cause=fire; "
        f"power Imp Rain rank=5 descriptors=water modifiers={modifiers}; "
        "Imp counter Thugs.dazed with Rain; close; "
        f"expect Thugs.count = {count}; expect Thugs.is.dazed = {dazed}"
    )


def worn(power, uses, then):
    return table(
        f"power Ash Glow {power} descriptors=fire; power Imp Rain rank=4 descriptors=water; fight Ash Imp; "
        f"{uses}; next; Imp counter Ash.Glow with Rain [0 0 0]; close; {then}"
    )


def test_cn6_what_only_effort_kept_above_0_ends_with_it():
    uses = "Ash use Glow; resolve; Ash effort power Glow"
    host = worn("effect=Environment rank=4", uses, "expect Ash.Glow.active = yes; next")
    assert host.fact("Ash.Glow.active") == "no"


def test_cn6_it_is_the_effect_that_is_on_that_is_worn_down():
    worn(
        "rank=10 effect-2=Environment rank-2=3",
        "Ash use Glow effect=Environment",
        "expect Ash.Glow.active = no",
    )
    host = worn("rank=2 effect-2=Environment rank-2=7", "Ash use Glow effect=Environment", "")
    assert "Glow 3 of 7 on" in [tag.text for tag in host.view().characters[0].tags]


def test_cn6_the_weaker_of_two_effects_ends_first():
    uses = "Ash use Glow effect=Environment; resolve; Ash use Glow effect=Flight"
    host = worn("effect=Environment rank=7 effect-2=Flight rank-2=3", uses, "expect Ash.Glow.active = yes")
    assert log(host)[-1] == "The Flight in Ash's Glow has no rank left, and ends."


@pytest.mark.parametrize(
    ("words", "speed"),
    [
        ("effect=Flight rank=5", 5),
        ("effect=Flight rank=1", 2),
        ("effect=Movement rank=5 against=ground-speed", 5),
        ("effect=Movement rank=5 against=swimming", 3),
        ("effect=Movement rank=5", 2),
        ("effect=Permeate rank=6", 4),
    ],
)
def test_pp5_speed_is_the_best_of_those_that_are_on(words, speed):
    table(
        f"power Ash Go {words}; expect Ash.speed = 2; Ash use Go; resolve; expect Ash.speed = {speed}; "
        f"inflict Ash hindered; expect Ash.speed = {speed - 1}; Ash stop Go; expect Ash.speed = 1",
        "speed=2 strength=3",
    )


def test_cn1_a_pair_is_removed_in_one_tap():
    host = table(
        "power Ash Ray rank=5 descriptors=energy; inflict Ash dazed rank=3 cause=poison; "
        "oppose energy poison; oppose Poison energy"
    )
    [undoing] = offers(host, "no longer oppose")
    host.play(undoing.line)
    play("refuse CN-1 Ash counter Ash.dazed with Ray\nrefuse CN-1 oppose energy poison off", host)


def test_cn1_a_pair_with_a_type_says_how_much_it_covers():
    assert "every attack effect" in log(table("oppose energy attack"))[-1]


def test_pc1_degrees_do_not_give_a_secret_difficulty_away():
    host = table("Ash roll +0 vs 7 secret [0 0 0]; announce")
    assert host.view().last_throw.lines == ("3 degrees of failure",)
    assert host.view("ash").last_throw.lines == ()


@pytest.mark.parametrize(
    ("line", "caption"),
    [
        ("Bolt at Ogre", "Use Bolt at Ogre"),
        ("Bolt at Imp Ogre", "Use Bolt at Imp and Ogre"),
        ('Bolt object="the door"', "Use Bolt at the door"),
        ("Bolt", "Use Bolt at nobody"),
        ("Wall", "Use Wall"),
    ],
)
def test_a_use_says_whom_it_is_aimed_at(line, caption):
    host = table("npc Ogre; power Ash Bolt rank=5; power Ash Wall effect=Create rank=3")
    assert read_line(host.state, f"Ash use {line}", GM).move.caption(host.state) == caption


def test_a_use_starts_on_the_last_target_while_they_stand():
    host = table("npc Ogre; power Ash Probe effect=Mind-Reading rank=5; power Ash Bolt rank=5")
    assert offer(host, "Use Probe", "ash").label == "Use Probe at Imp"
    play("Ash use Bolt at Ogre\ncancel Ash", host)
    assert offer(host, "Use Bolt", "ash").line == "Ash use Bolt at Ogre"
    host.play("inflict Ogre unconscious")
    assert offer(host, "Use Bolt", "ash").label == "Use Bolt at Imp"


def test_an_attack_on_nobody_is_refused_to_a_player_and_named_to_the_gm():
    host = table("power Ash Bolt rank=5; fight Ash Imp")
    assert "needs a target" in str(refusal(host, "Ash use Bolt", seat_of(host, "Ash")))
    assert host.play("Ash use Bolt").log[0].gm == "Ash uses Bolt at nobody."


def test_a_sheet_has_an_afflictions_conditions_and_defense_and_an_alternates_primary():
    host = table(
        "power Ash Bolt rank=8; "
        "power Ash Gas effect=Affliction rank=5 defense=will conditions=hindered,prone alternate-of=Bolt"
    )
    [label] = [
        each.label for each in host.view("ash").characters[0].figures if each.label.startswith("Gas (")
    ]
    assert label.endswith(
        "hindered, then prone, then incapacitated, resisted by Will; worked out; an alternate of Bolt)"
    )


def test_cn5_a_linked_effect_that_a_counter_leaves_at_0_does_not_come_on():
    table(
        "power Ash Glow rank=9 descriptors=fire effect-2=Environment rank-2=3 modifiers-2=Linked; "
        "power Imp Rain rank=4 descriptors=water; Imp ready Rain; Ash use Glow at Imp; "
        "Imp counter with Rain [0 0 0] [0 0 0]; close; resolve; expect Ash.Glow.active = no"
    )


def test_pc6_healing_reaches_one_of_a_mob():
    table(
        "npc Thugs count=4; set Thugs.hp 2; power Imp Mend effect=Healing rank=5; Imp use Mend at Thugs; "
        'Imp clash [0 0 0]; close; expect Thugs.hp = 2; expect "Thugs 1".hp = 5'
    )
