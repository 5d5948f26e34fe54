"""Checks, initiative and the steps of an attack (PC-1 to PC-3)."""

import pytest
from playing import log, offer, offers, play, refusal, seat_of


def table(text="", ash="", thug=""):
    host = play(f"""
        game powers
        hero Ash {ash}
        npc Thug {thug}
        power Ash Bolt rank=5 range=ranged descriptors=fire
        session
    """)
    return play(text, host)


@pytest.mark.parametrize("kind", ["attack", "ability", "skill"])
def test_a_natural_minus_three_fails(kind):
    table(f"Ash roll {kind} +9 vs 1 [- - -]\nexpect Ash.roll.result = failure")


@pytest.mark.parametrize("kind", ["save", "power"])
def test_a_natural_minus_three_does_not_fail_a_passive_defense_or_a_power_check(kind):
    table(f"Ash roll {kind} +9 vs 1 [- - -]\nexpect Ash.roll.result = success")


def test_a_natural_three_adds_one_but_on_an_attack_hits_instead():
    table("""
        Ash roll skill +0 [+ + +]
        expect Ash.roll.total = 4
        Ash roll attack +0 vs 9 [+ + +]
        expect Ash.roll.total = 3
        expect Ash.roll.result = success
        Ash roll save +0 [+ + +]
        expect Ash.roll.total = 3
        ruling passive-naturals yes
        Ash roll save +0 [+ + +]
        expect Ash.roll.total = 4
    """)


@pytest.mark.parametrize(("dodge", "hp"), [(3, 0), (4, 1)])
def test_a_natural_three_is_critical_only_if_it_also_meets_the_defense(dodge, hp):
    table(
        f"""
        Ash use Bolt at Thug
        Ash clash [+ + +] [0 0 0]
        Ash clash [0 0 0] [0 0 0]
        close
        expect Thug.hp = {hp}
        """,
        thug=f"dodge={dodge}",
    )


@pytest.mark.parametrize(
    ("traits", "faces", "result"),
    [
        ("dodge=0 parry=9", "[0 0 0] [0 0 0]", "hits"),
        ("dodge=1", "[0 0 0] [0 0 0]", "misses"),
        ("dodge=9", "[0 0 0] [- - -]", "hits"),
        ("dodge=-9", "[- - -] [- - -]", "misses"),
    ],
)
def test_a_ranged_attack_meets_a_rolled_dodge_and_a_tie_hits(traits, faces, result):
    host = table(f"Ash use Bolt at Thug\nresolve\nresolve {faces}\nclose", thug=traits)
    assert f"Ash {result} Thug." in log(host)


def test_an_unarmed_attack_is_strength_against_parry_and_takes_a_standard_action():
    table(
        """
        fight Ash Thug
        Ash attack Thug [0 0 0] [0 0 0]
        expect Thug.roll.total = 2
        Thug clash [0 0 0] [0 0 0]
        close
        expect Thug.hp = 3
        refuse T-1 Ash attack Thug
        """,
        ash="strength=3 fighting=2",
        thug="parry=2 dodge=9",
    )


def test_resolving_the_use_throws_nothing():
    table("Ash use Bolt at Thug\nrefuse T-4 resolve [0 0 0]")


def test_a_victory_point_turns_a_miss_into_a_hit():
    host = table("Ash use Bolt at Thug\nAsh clash [- 0 0] [0 0 0]\nrefuse PC-3 Ash clash")
    play("Ash improve [+ 0 0]\nAsh clash [0 0 0] [0 0 0]\nclose\nexpect Thug.hp = 1", host)


def test_an_open_counter_holds_the_attack_back():
    host = table("""
        power Thug Mist rank=1 action=reaction descriptors=water
        Ash use Bolt at Thug
        Thug counter with Mist [0 0 0] [0 0 0]
        refuse T-2 Ash clash
    """)
    assert not offers(host, "clash")


@pytest.mark.parametrize(
    ("modifiers", "total"), [("Accurate 2", 4), ("Inaccurate", -2), ("Strength-Based", 0)]
)
def test_accurate_and_inaccurate_change_the_attack(modifiers, total):
    table(f"""
        power Ash Jab rank=2 modifiers="{modifiers}"
        Ash use Jab at Thug
        Ash clash [0 0 0] [0 0 0]
        expect Ash.roll.total = {total}
    """)


def test_perception_range_needs_no_attack_and_strength_adds_to_a_strength_based_effect():
    table(
        """
        power Ash Stare rank=2 range=perception modifiers=Strength-Based
        Ash use Stare at Thug
        Ash clash [0 0 0] [0 0 0]
        close
        expect Thug.hp = 1
        """,
        ash="strength=3",
        thug="dodge=20",
    )


@pytest.mark.parametrize(("ruling", "dodge", "hp"), [("avoids", 4, 6), ("avoids", 3, 2), ("halves", 4, 4)])
def test_an_area_allows_a_dodge_against_its_rank(ruling, dodge, hp):
    table(
        f"""
        ruling area-dodge {ruling}
        power Ash Boom rank=4 modifiers=Area
        Ash use Boom at Thug
        Ash clash [0 0 0]
        {"Ash clash [0 0 0] [0 0 0]" * (hp < 6)}
        close
        expect Thug.hp = {hp}
        """,
        thug=f"dodge={dodge}",
    )


def test_an_area_against_a_mob_is_one_move_and_one_line():
    host = table("""
        npc Goons count=4 minion
        power Ash Boom rank=1 modifiers=Area
        Ash use Boom at Goons
        Ash clash [000] [+00] [000] [000] [++0] [000] [000] [000] [-00]
        close
        expect Goons.count = 2
    """)
    assert log(host)[-1] == "Goons ×4: 1 out of the way, 1 unharmed and 2 down."


def test_a_mob_is_parted_only_as_far_as_fates_differ():
    table("""
        npc Guards count=3
        power Ash Boom rank=4 modifiers=Area
        Ash use Boom at Guards
        Ash clash [000] [000] [000] [000] [000] [000] [+00]
        close
        expect "Guards 1".count = 2
        expect "Guards 1".hp = 2
        expect Guards.count = 1
        expect Guards.hp = 3
    """)


def test_linked_effects_share_an_attack_and_are_resisted_apart():
    table("""
        power Ash Taser effect=Damage rank=2 modifiers=Linked
        power Ash Taser add effect=Affliction rank=2 modifiers=Linked
        Ash use Taser at Thug
        Ash clash [0 0 0] [0 0 0]
        Ash clash [- - 0] [+ 0 0]
        Ash clash [0 0 0] [0 0 0]
        close
        expect Thug.hp = 6
        expect Thug.is.dazed = yes
    """)


@pytest.mark.parametrize(
    ("condition", "dodge", "attack"),
    [("vulnerable", 3, 0), ("impaired", 4, 0), ("disabled", 3, 0), ("prone", 5, -1)],
)
def test_conditions_change_the_attack_and_the_active_defense(condition, dodge, attack):
    table(
        f"""
        inflict Thug {condition}
        Ash use Bolt at Thug
        Ash clash [0 0 0] [0 0 0]
        expect Thug.roll.total = {dodge}
        expect Ash.roll.total = {attack}
        """,
        thug="dodge=5",
    )


def test_a_reroll_is_halved_too_for_the_vulnerable():
    table(
        """
        inflict Ash vulnerable
        Thug attack Ash [0 0 0] [0 0 0]
        Ash improve [+ + 0]
        expect Ash.roll.total = 4
        """,
        ash="parry=5",
    )


def test_the_defenseless_make_no_active_defense():
    host = table("inflict Thug asleep\nAsh use Bolt at Thug\nAsh clash [0 0 0]\nclose", thug="dodge=9")
    assert "Ash hits Thug." in log(host)


def test_the_gm_sees_the_exact_chance_and_a_player_only_their_own_side():
    host = table("Ash use Bolt at Thug")
    # Of 729 pairs of throws, 141 are ties, and only the tie at -3 misses: 294 + 140.
    assert offer(host, "Roll to hit").odds.exact == "434/729"
    play("resolve", host)
    assert offer(host, "Roll to hit", seat_of(host, "Ash")).odds.ladder


def test_a_player_sees_no_figure_of_an_npc():
    host = table(
        """
        set Thug.max-hp 47
        power Thug Hide effect=Resistance rank=2
        power Thug Gas effect=Affliction rank=31 modifiers=Area
        Ash use Bolt at Thug
        Ash clash [+ + +] [0 0 0]
        Ash clash [0 0 0] [- 0 0]
        close
        expect Thug.hp = 43
        Thug use Gas at Ash
        Thug clash [0 0 0]
        """,
        thug="dodge=19",
    )
    seat = seat_of(host, "Ash")
    assert refusal(host, "Ash clash", seat).reasons[0].rule == "T-10"
    play("Thug clash [+ 0 0] [0 0 0]\nclose", host)
    shown = " ".join(log(host, seat)) + str(host.view(seat).characters)
    assert not [each for each in ("47", "43", "31", "+19", "Resistance") if each in shown]


def test_the_button_for_surprise_does_not_read_as_a_tag_on_the_row():
    assert offer(table("fight"), "Mark surprised", who="Thug").place == "quick"


def test_initiative_is_agility_and_improved_initiative_less_ten_for_surprise():
    table(
        """
        surprise Thug
        fight
        Ash initiative [0 0 0]
        expect Ash.roll.total = 3
        Thug initiative [0 0 0]
        expect Thug.roll.total = -1
        expect Thug.is.vulnerable = yes
        next
        expect Thug.is.vulnerable = no
        """,
        ash='agility=2 feats="Improved Initiative"',
        thug="agility=9",
    )


@pytest.mark.parametrize(
    ("thug", "faces"),
    [
        ("dodge=1", ""),
        ("agility=1 initiative=0 dodge=0", ""),
        ("awareness=1", ""),
        ("", "[000] [000] [000] [+00]"),
    ],
)
def test_a_tie_goes_to_dodge_agility_awareness_and_then_a_roll(thug, faces):
    table(f"fight\nresolve [0 0 0] [0 0 0] {faces}\nexpect turn = Thug", thug=thug)


def test_delaying_before_acting_moves_a_character_in_the_order():
    table("""
        hero Bo
        fight Ash Thug Bo
        Ash delay after Thug
        expect turn = Thug
        next
        expect turn = Ash
        Ash act move
        refuse PC-2 Ash delay
        next
        refuse PC-2 Bo delay
        next
        expect turn = Thug
        expect round = 2
    """)


def test_a_whole_fight():
    host = table("""
        power Thug Club rank=4
        fight Ash Thug
        Ash use Bolt at Thug
        Ash clash [+ 0 0] [0 0 0]
        Ash clash [0 0 0] [+ 0 0]
        next
        expect Thug.hp = 2
        Thug use Club at Ash
        Thug clash [0 0 0] [0 0 0]
        Ash clash [0 0 0] [- 0 0]
        Ash improve [+ + 0]
        next
        expect Ash.hp = 4
        Ash use Bolt at Thug
        Ash clash [0 0 0] [0 0 0]
        Ash clash [- - 0] [0 0 0]
        next
        expect Thug.is.dying = yes
        Thug shake-off dying [0 0 0]
        next
        expect Thug.is.dead = yes
        end-fight
    """)
    assert not offers(host, "clash")


def test_next_sees_an_attack_through():
    table("""
        power Ash Doom rank=30 range=perception
        Ash use Doom at Thug
        next
        expect Thug.is.dead = yes
    """)
