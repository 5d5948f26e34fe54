"""What effects and conditions do (PC-4 to PC-7)."""

import pytest
from playing import log, offers, play, refusal, seat_of


def table(text="", thug=""):
    return play(text, play(f"game powers\nhero Ash\nnpc Thug {thug}\nsession"))


def struck(build, then="", thug="", before=""):
    """Ash's power meets Thug's defense with blank dice on both sides."""
    host = table(before, thug)
    play(f"power Ash It range=perception {build}\nAsh use It at Thug\nAsh clash [000] [000]\nclose", host)
    return play(then, host)


def rounds(count):
    return "\nnext" * count + "\n"


@pytest.mark.parametrize(
    ("rank", "bruises", "hp", "state"),
    [
        (1, 0, 6, ""),
        (2, 1, 6, ""),
        (5, 1, 3, ""),
        (8, 1, 0, "battered"),
        (10, 1, -2, "dying"),
        (11, 1, -3, "dead"),
    ],
)
def test_damage_costs_a_bruise_and_the_difference_in_hp(rank, bruises, hp, state):
    checks = (
        f"expect Thug.bruised.count = {bruises}\nexpect Thug.hp = {hp}\nexpect Thug.toughness = {2 - bruises}"
    )
    for each in ("battered", "dying", "dead"):
        checks += f"\nexpect Thug.is.{each} = {'yes' if each == state else 'no'}"
    struck(f"rank={rank}", checks, "toughness=2")


@pytest.mark.parametrize("worst", ["dead", "incapacitated"])
def test_a_minion_who_fails_takes_the_worst_result(worst):
    before = f"expect Thug.hp = 1\nruling minion-damage {worst}"
    struck("rank=1", f"expect Thug.is.{worst} = yes", "minion", before)
    struck("effect=Affliction rank=1", "expect Thug.is.incapacitated = yes", "minion")


def test_a_single_attack_takes_one_from_a_mob():
    struck("rank=1", "expect Thug.count = 2\nexpect Thug.is.dead = no", "minion count=3")
    struck("rank=1", 'expect Thug.hp = 6\nexpect "Thug 1".hp = 5', "count=3")


@pytest.mark.parametrize(
    ("faces", "hp", "dying"), [("+00", -1, "no"), ("000", -1, "yes"), ("-00", -2, "yes")]
)
def test_the_dying_check_fortitude_as_their_turn_starts(faces, hp, dying):
    table(
        f"""
        fight Ash Thug
        set Thug.hp -1
        next
        resolve [{faces}]
        close
        expect Thug.hp = {hp}
        expect Thug.is.dying = {dying}
        """,
        "fortitude=5",
    )


def test_healing_restores_the_margin_over_two_and_stabilises():
    table("""
        power Ash Mend effect=Healing rank=3
        set Thug.hp -2
        Ash use Mend at Thug
        Ash clash [0 0 0]
        close
        expect Thug.hp = -1
        expect Thug.is.dying = no
        set Ash.hp 5
        Ash use Mend
        resolve
        Ash clash [+ + 0]
        close
        expect Ash.hp = 6
    """)


def test_regeneration_restores_its_rank_every_ten_rounds():
    table(f"power Ash Knit effect=Regeneration rank=3\nset Ash.hp 1\nfight Ash{rounds(10)}expect Ash.hp = 4")


@pytest.mark.parametrize(("rank", "condition"), [(3, "hindered"), (4, "prone"), (6, "prone"), (7, "asleep")])
def test_an_affliction_gives_the_condition_of_its_degree(rank, condition):
    struck(
        f"effect=Affliction rank={rank} conditions=hindered,prone,asleep",
        f"expect Thug.{condition}.rank = {rank}",
    )


def test_a_tie_resists_an_affliction():
    struck("effect=Affliction rank=2", "expect Thug.is.dazed = no", "fortitude=2 will=2")


def test_an_afflictions_condition_can_be_countered():
    then = "power Ash Cure effect=Nullify rank=3 descriptors=magic\nAsh counter Thug.dazed with Cure [000]"
    struck("effect=Affliction rank=3 descriptors=magic", f"{then}\nclose\nexpect Thug.is.dazed = no")


@pytest.mark.parametrize(("faces", "still"), [("++0", "no"), ("+00", "yes")])
def test_a_check_against_the_rank_comes_at_the_end_of_each_own_turn(faces, still):
    then = f"next\nrefuse T-2 resolve\nnext\nresolve [{faces}]\nclose\nexpect Thug.is.dazed = {still}"
    struck("effect=Affliction rank=2", then, before="fight Ash Thug")


def test_a_third_degree_gets_its_check_each_minute():
    struck("effect=Affliction rank=7", f"fight Thug{rounds(9)}refuse T-2 resolve\nnext\nresolve [000]")


def test_an_inflicted_condition_is_rolled_for_only_when_the_gm_says():
    host = table(f"inflict Ash dazed rank=1\nfight Ash{rounds(3)}refuse T-2 resolve")
    assert refusal(host, "Ash shake-off dazed", seat_of(host, "Ash")).reasons[0].rule == "PC-5"
    play("Ash shake-off dazed [+00]\nclose\nexpect Ash.is.dazed = no", host)


def test_extra_effort_buys_a_check():
    table(
        "inflict Ash controlled rank=1\nAsh effort willpower controlled [+00]\n"
        "close\nexpect Ash.is.controlled = no"
    )


def test_weaken_takes_the_margin_up_to_its_rank_and_a_point_returns_each_turn():
    again = "Ash use It at Thug\nAsh clash [000] [000]\nclose"
    then = f"expect Thug.dodge = 5\n{again}\nexpect Thug.dodge = 4\nfight Thug\nnext\nexpect Thug.dodge = 5"
    struck("effect=Weaken rank=4 against=dodge", then, "dodge=8 fortitude=1 will=1")


def test_two_weakened_points_take_a_rank_of_an_ability():
    struck("effect=Weaken rank=5", "expect Thug.strength = 2", "strength=4")


def test_resistance_comes_off_the_power_check():
    struck("rank=5", "expect Thug.hp = 3", before="power Thug Hide effect=Resistance rank=2")


@pytest.mark.parametrize(
    ("build", "hp"), [("rank=2", 6), ("rank=3", 4), ('rank=2 modifiers="Penetrating 2"', 5)]
)
def test_impervious_ignores_its_rank_or_lower_unless_penetrated(build, hp):
    table(f"""
        power Thug Plate effect=Protection rank=4 modifiers="Impervious 2"
        power Ash It range=perception {build}
        Ash use It at Thug
        Ash clash [++0] [-00]
        close
        expect Thug.hp = {hp}
    """)


def test_the_attack_extra_imposes_the_margin_in_ranks():
    host = struck("effect=Teleport rank=5 modifiers=Attack", thug="fortitude=2 will=2")
    assert "3 ranks of Teleport" in log(host)[-1]


def test_nullify_switches_off_what_it_beats_and_never_what_is_innate():
    before = """
        power Thug Runes effect=Protection rank=3 descriptors=magic
        power Thug Ward effect=Senses rank=9 descriptors=magic
        power Thug Scales effect=Protection rank=1 descriptors=magic modifiers=Innate
        power Thug Vest effect=Protection rank=1 descriptors=tech
    """
    then = "\n".join(
        f"expect Thug.{each}.active = {'no' if each == 'Runes' else 'yes'}"
        for each in ("Runes", "Ward", "Scales", "Vest")
    )
    struck("effect=Nullify rank=4 descriptors=magic", then, before=before)


@pytest.mark.parametrize(("faces", "on"), [("[+00] [000]", "yes"), ("[-00] [000]", "no")])
def test_a_lasting_effect_stays_on_only_if_it_lands(faces, on):
    host = table(f"""
        power Ash Grip effect="Move Object" rank=4
        Ash use Grip at Thug
        Ash clash {faces}
        close
        expect Ash.Grip.active = {on}
    """)
    assert any("the GM's to tell" in line for line in log(host)) == (on == "yes")
    assert not offers(host, "clash")


@pytest.mark.parametrize(
    ("condition", "implied"),
    [
        ("staggered", "dazed hindered"),
        ("battered", "dazed hindered"),
        ("exhausted", "impaired hindered"),
        ("incapacitated", "defenseless stunned unaware"),
        ("dying", "defenseless stunned unaware"),
        ("asleep", "defenseless stunned"),
        ("paralyzed", "defenseless immobile"),
        ("prone", "hindered"),
    ],
)
def test_a_condition_brings_others(condition, implied):
    table(f"inflict Ash {condition}\n" + "\n".join(f"expect Ash.is.{each} = yes" for each in implied.split()))


@pytest.mark.parametrize("condition", ["hindered", "fatigued", "exhausted"])
def test_being_slowed_costs_a_speed_rank(condition):
    table(f"inflict Ash {condition}\nexpect Ash.speed = -1")


def test_the_dazed_have_one_action():
    table("fight Ash\ninflict Ash dazed\nAsh act standard\nrefuse PC-7 Ash act move")


def test_the_paralyzed_take_no_physical_action():
    table("""
        power Ash Kick rank=1
        power Ash Probe rank=1 descriptors=mental
        inflict Ash paralyzed
        refuse PC-7 Ash act move
        refuse PC-7 Ash attack Thug
        refuse PC-7 Ash use Kick at Thug
        Ash use Probe at Thug
    """)


def test_a_mobs_forced_area_that_falls_on_itself_is_rolled_for_once():
    host = play("""
        game powers
        npc Thugs count=3 stamina=2
        force power Thugs Mist effect=Healing rank=4 modifiers="Area, Attack"
        Thugs use Mist
        resolve
        Thugs clash
    """)
    assert "No attack has a roll left" in str(refusal(host, "Thugs clash"))
