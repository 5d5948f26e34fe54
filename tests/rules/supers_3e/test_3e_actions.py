"""The actions (ME-19), and the advantages that bear on them."""

import pytest
from playing import log, offer, offers, play, seat_of


def table(feats="", more="", order="Ash Bex Brute", theirs=""):
    return play(f"""
        game supers-3e
        hero Ash fighting=6 strength=6 dexterity=8 dodge=4 skills="Athletics 2, Acrobatics 9" feats="{feats}"
        hero Bex fighting=4 stamina=5 feats="{theirs}"
        npc Brute strength=3 dodge=5 fighting=4 will=1 skills="Athletics 4, Acrobatics 1, Insight 2"
        power Ash Bolt effect=Damage rank=8 range=ranged
        {more}
        session
        fight {order}
    """)


ROUND = "next\nnext\nnext"


@pytest.mark.parametrize(
    ("feats", "face", "gain"), [("", 3, 0), ("", 4, 2), ("", 13, 2), ("", 14, 5), ("Teamwork", 9, 5)]
)
def test_aid_helps_the_next_attack_by_its_degrees(feats, face, gain):
    play(
        f"Ash aid Bex [{face}]\nnext\nBex attack Brute [10]\nexpect Bex.roll.total = {14 + gain}",
        table(feats),
    )


def test_aid_to_defense_lasts_until_the_allys_next_turn_ends_and_does_not_stack():
    play(
        """
        Ash aid Bex defense [10]
        Ash effort surge
        Ash aid Bex defense [10]
        next
        expect Bex.parry = 6
        next
        expect Bex.parry = 4
        """,
        table(),
    )


@pytest.mark.parametrize(
    ("feats", "attack", "total"),
    [
        ("", "", 21),
        ("", "cover=partial", 21),
        ("", "distance=5", 23),
        ("", "distance=30", 20),
        ("Improved Aim", "", 26),
        ("Improved Aim", "distance=30", 23),
    ],
)
def test_aim(feats, attack, total):
    lines = f"Ash use Bolt at Brute {attack}\nAsh attack Brute with Bolt" if attack else "Ash attack Brute"
    host = play(f"Ash aim Brute\nexpect Ash.parry = 3\n{ROUND}\n{lines} [10]", table(feats))
    play(f"expect Ash.roll.total = {total}\nexpect Ash.parry = 6", host)


@pytest.mark.parametrize(
    ("feats", "face", "due"), [("", 3, 1), ("", 4, 0), ("", 13, 1), ("Improved Defense", 2, 0)]
)
def test_a_defender_must_beat_the_attack_and_a_low_die_gains_ten(feats, face, due):
    lines = f"Ash defend\nnext\nnext\nBrute attack Ash [15]\nclose\nAsh resist [{face}]\nclose"
    play(f"{lines}\nexpect Ash.saves-due = {due}", table(feats))


def test_a_natural_twenty_is_not_defended_against():
    play(
        "Ash defend\nnext\nnext\nBrute attack Ash [20]\nclose\nAsh resist [5]\nexpect Ash.roll.vs = 23",
        table(),
    )


def test_improving_a_defense_never_lowers_it():
    lines = "Ash defend\nnext\nnext\nBrute attack Ash [19]\nclose\nAsh resist [9]\nAsh improve [12]"
    play(f"{lines}\nexpect Ash.roll.total = 25", table())


@pytest.mark.parametrize(("feats", "hit", "theirs"), [("", 14, 17), ("Improved Trip", 16, 11)])
def test_trip(feats, hit, theirs):
    play(
        f"""
        Ash trip Brute [10]
        expect Ash.roll.total = {hit}
        close
        Ash contest [8]
        expect Ash.roll.total = 17
        close
        Brute resist [10]
        expect Brute.roll.total = {theirs}
        next
        next
        expect Brute.is.prone = yes
        Brute stand
        expect Brute.is.prone = no
        """,
        table(feats),
    )


@pytest.mark.parametrize(
    ("feats", "lines", "hit", "force"),
    [
        ("", "Ash disarm Brute", 16, 16),
        ("Improved Disarm", "Ash disarm Brute", 18, 16),
        ("", "Ash use Bolt at Brute\nAsh disarm Brute with Bolt", 15, 18),
    ],
)
def test_disarm(feats, lines, hit, force):
    host = play(f"{lines} [12]\nexpect Ash.roll.total = {hit}\nclose\nAsh contest [10]", table(feats))
    play(
        f"expect Ash.roll.total = {force}\nclose\nBrute resist [10]\nclose\nexpect Brute.is.disarmed = yes",
        host,
    )


def grabbed(face=6, feats="", **more):
    return play(f"Ash grab Brute [10]\nclose\nBrute resist [{face}]\nclose", table(feats, **more))


@pytest.mark.parametrize(
    ("face", "restrained", "bound"), [(11, "no", "no"), (6, "yes", "no"), (5, "no", "yes")]
)
def test_a_grab_restrains_or_binds(face, restrained, bound):
    held = "no" if restrained == bound else "yes"
    play(
        f"""
        expect Brute.is.restrained = {restrained}
        expect Brute.is.bound = {bound}
        expect Brute.is.immobile = {held}
        expect Ash.is.vulnerable = {held}
        expect Ash.is.hindered = {held}
        """,
        grabbed(face),
    )


@pytest.mark.parametrize(("face", "bound", "holding"), [(12, "yes", "Brute"), (13, "no", "none")])
def test_a_second_grab_binds_or_loses_the_hold(face, bound, holding):
    lines = f"{ROUND}\nAsh grab Brute [10]\nclose\nBrute resist [{face}]\nclose"
    play(f"{lines}\nexpect Brute.is.bound = {bound}\nexpect Ash.holding = {holding}", grabbed())


@pytest.mark.parametrize(
    ("feats", "face", "held"), [("", 8, "yes"), ("", 9, "no"), ("Improved Hold", 13, "yes")]
)
def test_escape_is_a_move_action_against_the_holders_strength(feats, face, held):
    lines = f"next\nnext\nBrute escape [{face}]\nclose\nBrute act standard"
    play(f"{lines}\nexpect Brute.is.immobile = {held}", grabbed(feats=feats))


def test_release():
    play("Ash release\nexpect Brute.is.immobile = no\nexpect Ash.is.hindered = no", grabbed())


@pytest.mark.parametrize(("feats", "vs"), [("Improved Grab", 16), ("Grabbing Finesse", 18)])
def test_some_holders_are_not_vulnerable(feats, vs):
    play(
        f"expect Brute.roll.vs = {vs}\nexpect Ash.holding = Brute\nexpect Ash.parry = 6", grabbed(feats=feats)
    )


def test_fast_grab_follows_an_unarmed_hit_for_no_action_and_no_roll():
    host = play("Ash attack Brute [10]\nclose\nBrute resist [20]\nclose", table("Fast Grab"))
    host.play(offer(host, "Fast Grab on Brute").line)
    play("Brute resist [6]\nclose\nexpect Ash.holding = Brute", host)


def test_move_object_grabs_with_its_rank():
    lines = "Ash use Grip at Brute\nAsh grab Brute with Grip [15]\nclose\nBrute resist [10]"
    play(f"{lines}\nexpect Brute.roll.vs = 19", table(more='power Ash Grip effect="Move Object" rank=9'))


def test_a_minion_who_fails_is_bound():
    lines = "Ash grab Thug [10]\nclose\nThug resist [15]\nclose\nexpect Thug.is.bound = yes"
    play(lines, table(more="npc Thug minion"))


@pytest.mark.parametrize(
    ("feats", "how"), [("", ""), ("Agile Feint", "with Acrobatics"), ("Startle", "with Intimidation")]
)
def test_a_feint_exposes_to_the_actors_next_attack_alone(feats, how):
    play(
        f"""
        Ash feint Brute {how} [15]
        close
        Brute resist [10]
        next
        Bex attack Brute [2]
        expect Bex.roll.vs = 14
        next
        next
        Ash attack Brute [2]
        expect Ash.roll.vs = 12
        """,
        table(feats),
    )


def test_another_skill_needs_its_advantage():
    play("refuse ME-19 Ash feint Brute with Acrobatics\nrefuse ME-21 Ash daze Brute", table())


@pytest.mark.parametrize(
    ("feats", "line", "face", "condition"),
    [
        ("", "demoralize Brute", 17, "impaired"),
        ("", "demoralize Brute", 18, "disabled"),
        ("Taunt", "demoralize Brute with Deception", 10, "impaired"),
        ("Daze (Intimidation)", "daze Brute", 10, "dazed"),
    ],
)
def test_demoralizing_lasts_until_the_actors_next_turn_ends(feats, line, face, condition):
    host = play(f"Ash {line} [{face}]\nclose\nBrute resist [1]\n{ROUND}", table(feats))
    play(f"expect Brute.is.{condition} = yes\nnext\nexpect Brute.is.{condition} = no", host)


def test_winning_ties_does_not_bring_disabling_any_nearer():
    lines = "Ash demoralize Brute [12]\nclose\nBrute resist [1]\nclose\nexpect Brute.is.disabled = no"
    play(lines, table(more="set Ash.presence 5"))


def test_interpose_takes_a_hit_once_a_round():
    host = play("Brute attack Ash [15]\nclose", table(theirs="Interpose", order="Brute Ash Bex"))
    seat = seat_of(host, "Bex")
    host.play(offer(host, "Interpose for Ash", seat).line, seat)
    play(
        """
        expect Ash.saves-due = 0
        Bex resist [12]
        close
        expect Bex.bruised.count = 1
        Brute effort surge
        Brute attack Ash [15]
        close
        refuse ME-19 Bex interpose
        """,
        host,
    )


def test_interpose_needs_the_advantage_and_an_attack_check():
    host = table(theirs="Interpose", order="Brute Ash Bex")
    play(
        "hit Ash 3\nrefuse ME-19 Bex interpose\nBrute attack Bex [15]\nclose\nrefuse ME-19 Ash interpose",
        host,
    )


def test_catching_ones_breath_takes_the_whole_turn_once_a_fight_even_if_dazed():
    host = table(more="inflict Ash staggered\ninflict Ash bruised")
    assert offer(host, "Catch your breath")
    play(
        f"""
        Ash catch-breath
        expect Ash.is.staggered = no
        expect Ash.bruised.count = 1
        expect Ash.parry = 8
        refuse T-1 Ash act move
        {ROUND}
        expect Ash.parry = 6
        refuse ME-19 Ash catch-breath
        """,
        host,
    )


def test_catching_ones_breath_for_fatigue():
    play("Ash catch-breath fatigue\nexpect Ash.fatigue = fatigued", table(more="set Ash.fatigue exhausted"))


def test_one_who_interposes_takes_the_whole_hit_and_not_what_the_allys_armor_let_through():
    more = """power Ash Plate effect=Protection rank=20 modifiers=Impervious
        power Brute Claw effect=Damage rank=9 modifiers="Penetrating 2" """
    lines = "Brute use Claw at Ash\nBrute attack Ash with Claw [15]\nclose\nBex interpose\nBex resist [9]"
    play(f"{lines}\nexpect Bex.roll.vs = 24", table(more=more, theirs="Interpose", order="Brute Ash Bex"))


def test_fast_grab_names_no_hidden_target():
    host = play("Ash attack Lurk [10]\nclose", table("Fast Grab", "npc Lurk hidden"))
    assert not offers(host, "Fast Grab", seat_of(host, "Ash"))


@pytest.mark.parametrize(("face", "told"), [(3, "Ash fails to avoid"), (19, "Ash avoids")])
def test_a_defender_avoids_a_hit_and_deflects_nothing(face, told):
    host = play(f"Ash defend\nnext\nnext\nBrute attack Ash [15]\nclose\nAsh resist [{face}]\nclose", table())
    assert f"{told} Brute's attack." in " ".join(log(host))


@pytest.mark.parametrize(("rank", "total"), [(8, 19), (12, 22)])
def test_agile_feint_takes_the_better_of_acrobatics_and_speed(rank, total):
    host = table("Agile Feint", f"power Ash Dash effect=Speed rank={rank}")
    play(
        f"Ash use Dash\nresolve\nAsh feint Brute with Acrobatics [10]\nexpect Ash.roll.total = {total}", host
    )
