"""Traits, checks, conditions, costs and caps (ME-1, ME-2, ME-12, ME-17, ME-18)."""

import pytest
from playing import play, refusal


def table(sheet="", *lines):
    return play("\n".join(["game supers-3e", f"hero Ash {sheet}", "npc Brute", "session", *lines]))


def facts(host, names):
    return [host.fact(f"Ash.{each}") for each in names.split()]


def ash(host):
    return next(each for each in host.view().characters if each.name == "Ash")


def shown(host):
    return {each.label: each.value for each in ash(host).figures}


def test_me_1_defenses_build_on_abilities_and_a_typed_one_moves_with_its_own():
    host = table("agility=1 fighting=2 stamina=3 awareness=4 presence=9 dodge=6", "set Ash.agility 3")
    assert facts(host, "dodge parry fortitude toughness will initiative") == [8, 2, 3, 3, 4, 3]


def test_me_1_protection_and_defensive_roll_add_up():
    host = table(
        'stamina=3 feats="Defensive Roll 2"',
        "power Ash Plate effect=Protection rank=4",
        "power Ash Hide effect=Protection rank=1",
        "inflict Ash bruised count=2",
    )
    assert facts(host, "toughness bonus.toughness") == [10, 8]
    assert facts(play("inflict Ash asleep", host), "toughness") == [8]


@pytest.mark.parametrize("skill", ["Ranged Combat (Fire Bolt)", "Ranged Combat: fire bolt"])
def test_me_1_a_combat_skill_helps_only_its_own_attack(skill):
    host = table(
        f'dexterity=2 fighting=1 skills="{skill} 5" feats="Close Attack 3"',
        'power Ash "Fire Bolt" rank=4 range=ranged modifiers="Accurate 1"',
        "power Ash Dart rank=4 range=ranged",
        "power Ash Glare rank=4 range=perception",
    )
    assert host.fact('Ash."Fire Bolt".attack') == 9
    assert facts(host, "Dart.attack unarmed.attack Glare.attack") == [2, 4, "none"]
    assert shown(host)["Fire Bolt: ranged, Damage 4"] == "+9"


@pytest.mark.parametrize(
    ("raised", "fact", "value"),
    [
        ("strength", "bonus.athletics", 3),
        ("fighting", "unarmed.attack", 3),
        ("agility", "initiative", 3),
        ("dodge", "dodge", 3),
        ("awareness", "will", 3),
        ("Close Attack", "unarmed.attack", 3),
        ("Close Combat (Unarmed)", "unarmed.attack", 3),
        ("Improved Initiative", "initiative", 12),
        ("Defensive Roll", "toughness", 3),
        ("Expertise (Magic)", "bonus.expertise-magic", 3),
    ],
)
def test_an_enhanced_trait_counts(raised, fact, value):
    host = table("", f'power Ash Gift effect="Enhanced Trait" rank=3 against="{raised}" duration=permanent')
    assert facts(host, fact) == [value]


@pytest.mark.parametrize(
    ("power", "figures"),
    [
        ("effect=Growth rank=8", [8, 8, -4, 0, 1, -8, 4]),
        ("effect=Growth rank=3", [3, 3, -2, -2, 0, -3, 1]),
        ("effect=Shrinking rank=12", [-3, 0, 6, -5, -1, 12, -6]),
        ('effect=Shrinking rank=12 modifiers="Normal Strength"', [0, 0, 6, -5, 0, 12, 0]),
    ],
)
def test_a_change_of_size(power, figures):
    host = table("", f"power Ash Size {power}", "Ash use Size", "resolve")
    assert facts(host, "strength toughness parry size speed bonus.stealth bonus.intimidation") == figures


def test_a_construct_lacks_abilities_and_is_immune():
    host = table(
        'strength=5 agility=-1 lacks="stamina, intellect"',
        "power Ash Unliving effect=Immunity rank=30 against=fortitude",
        "power Brute Curse effect=Affliction rank=5 range=perception defense=will",
        "Brute use Curse at Ash",
        "resolve",
    )
    assert [shown(host)[each] for each in ("Stamina", "Fortitude", "Will")] == ["none", "immune", "immune"]
    assert facts(host, "stamina dodge saves-due immune.will points") == [0, -1, 0, "yes", 18]


def test_the_gm_is_told_of_a_debilitated_ability():
    assert "Agility debilitated" in [each.text for each in ash(table("agility=-6")).tags]
    assert not ash(table("agility=-5")).tags


def test_me_1_tied_initiative_goes_to_dodge_and_one_may_delay():
    host = play("""
        game supers-3e
        hero Ash agility=2
        npc Brute agility=2 dodge=5
        session
        fight
        Ash initiative [10]
        Brute initiative [10]
        expect turn = Brute
        Brute delay
    """)
    assert host.fact("turn") == "Ash"


@pytest.mark.parametrize(
    ("vs", "face", "degrees"),
    [
        *[(10, 10, 1), (10, 14, 1), (10, 15, 2), (5, 15, 3), (4, 19, 4), (-9, 19, 4)],
        *[(10, 9, -1), (10, 5, -1), (10, 4, -2), (20, 9, -3), (20, 4, -4), (40, 1, -4), (1, 1, 1)],
        *[(20, 20, 2), (25, 20, 1), (26, 20, -1), (60, 20, -3)],
    ],
)
def test_me_2_degrees(vs, face, degrees):
    host = table("", f"Ash roll +0 vs {vs} [{face}]")
    assert facts(host, "roll.degrees roll.result") == [degrees, "success" if degrees > 0 else "failure"]


def test_me_2_a_natural_20_adds_no_degree_to_an_attack_and_routine_takes_10():
    host = table('skills="Athletics 3"', "Ash roll athletics vs 13 routine")
    assert facts(host, "roll.total roll.degrees") == [13, 1]
    assert facts(play("Ash attack Brute [20]", host), "roll.degrees") == [3]


@pytest.mark.parametrize(
    ("combined", "parts"),
    [
        ("staggered", "dazed hindered"),
        ("fatigued", "hindered"),
        ("exhausted", "impaired hindered"),
        ("incapacitated", "defenseless stunned unaware"),
        ("dying", "incapacitated defenseless stunned unaware"),
        ("asleep", "defenseless stunned"),
        ("paralyzed", "defenseless immobile"),
        ("prone", "hindered"),
        ("restrained", "vulnerable hindered"),
        ("bound", "defenseless immobile impaired"),
        ("blind", "vulnerable hindered"),
        ("entranced", "stunned"),
    ],
)
def test_me_12_a_combined_condition_has_its_parts(combined, parts):
    host = table("", f"inflict Ash {combined}")
    assert {host.fact(f"Ash.is.{each}") for each in parts.split()} == {"yes"}
    assert host.fact("Ash.is.prone") == ("yes" if combined == "prone" else "no")


def test_me_12_impaired_and_disabled_do_not_add_up_and_spare_a_bare_roll():
    host = table("", "inflict Ash impaired", "Ash roll +0 [10]")
    assert facts(host, "bonus.athletics bonus.will roll.total") == [-2, -2, 10]
    assert facts(play("inflict Ash disabled", host), "bonus.athletics bonus.will") == [-5, -5]
    assert facts(play("ruling impaired-resists no", host), "bonus.athletics bonus.will") == [-5, 0]


@pytest.mark.parametrize(
    ("prone", "lines", "total"),
    [
        ("Ash", ["Ash attack Brute [10]"], 5),
        ("Brute", ["Ash attack Brute [10]"], 15),
        ("Brute", ["Ash use Bolt at Brute", "Ash attack Brute with Bolt [10]"], 5),
        ("Ash", ["Ash use Bolt at Brute", "Ash attack Brute with Bolt [10]"], 10),
    ],
)
def test_me_12_prone(prone, lines, total):
    host = table("", "power Ash Bolt rank=1 range=ranged", f"inflict {prone} prone", *lines)
    assert facts(host, "roll.total") == [total]


@pytest.mark.parametrize("line", ["attack Brute", "grab Brute", "trip Brute", "aid Brute", "defend"])
def test_me_12_the_paralyzed_take_no_physical_action(line):
    assert "paralyzed" in str(refusal(table("", "inflict Ash paralyzed"), f"Ash {line}"))


@pytest.mark.parametrize(("feats", "dodge"), [("Evasion", 4), ("Uncanny Dodge", 7)])
def test_surprise_lasts_the_first_round(feats, dodge):
    host = table(f'dodge=7 feats="{feats}"', "surprise Ash", "fight Ash Brute", "next")
    assert facts(host, "is.stunned dodge") == ["yes", dodge]
    assert facts(play("next", host), "is.stunned dodge") == ["no", 7]


@pytest.mark.parametrize(
    ("sheet", "points"),
    [
        ("lacks=stamina", -10),
        ("strength=-2 intellect=3", 2),
        ('feats="Sidekick 3, Luck"', 4),
        ('skills="Stealth 3"', 2),
        ("awareness=1 will=4", 5),
        ("close-attack=4", 4),
    ],
)
def test_me_17_a_characters_cost(sheet, points):
    assert facts(table(sheet), "points") == [points]


def test_me_17_equipment_is_paid_for_by_its_advantage():
    host = table('feats="Equipment 2"', "power Ash Pistol rank=3 range=ranged equipment")
    assert (host.fact("Ash.points"), shown(host)["Equipment"]) == (2, "6 of 10")


@pytest.mark.parametrize(
    ("sheet", "power", "most"),
    [
        ('fighting=6 skills="Close Combat (Unarmed) 2" strength={}', "", 12),
        ("dexterity={}", 'rank=10 range=ranged modifiers="Accurate 2"', 6),
        ("fighting=8 strength={}", "rank=3 modifiers=Strength-Based", 9),
        ("dodge={}", "effect=Protection rank=12 duration=sustained", 8),
        ('parry={} feats="Defensive Roll 4"', "", 16),
        ("fortitude=11 will={}", "", 9),
        ("", "rank={} modifiers=Area", 10),
        ("", "effect=Affliction rank={} range=perception", 10),
        ('agility=5 skills="Stealth {}"', "", 15),
        ("presence={}", "", 20),
        ("pl=4 strength={}", "", 8),
        ("fighting=4 strength={}", "effect=Growth rank=8", 8),
    ],
)
def test_me_18_each_cap(sheet, power, most):
    for value, over in ((most, "no"), (most + 1, "yes")):
        host = table(sheet.format(value), *([f"power Ash Gift {power.format(value)}"] if power else []))
        assert facts(host, "over-level") == [over]
        assert ("Over power level" in [each.text for each in ash(host).tags]) == (over == "yes")


def test_me_18_alternates_do_not_count_together():
    host = table(
        "dodge=8",
        "power Ash Shield effect=Protection rank=10 duration=sustained",
        'power Ash Blur effect="Enhanced Trait" rank=10 against=dodge alternate-of=Shield',
    )
    assert facts(host, "over-level") == ["no"]


def test_a_fight_starts_for_one_who_has_shrunk_with_normal_strength():
    shrunk = 'power Ash Size effect=Shrinking rank=12 modifiers="Normal Strength"'
    assert table("", shrunk, "Ash use Size", "resolve", "fight Ash").fact("Ash.Size.notice") == "no"
