"""Aid, aim, defend, stand, grab, trip, disarm, smash, feint and demoralize (PP-7 to PP-11)."""

import pytest
from playing import log, offer, play, seat_of

EVEN = "[0 0 0] [0 0 0]"


def fight(text="", ash="", brute="", more=""):
    host = play(f"""
        game powers
        hero Ash {ash}
        npc Brute {brute}
        hero Lux
        power Ash Grip effect="Move Object" rank=6
        power Ash Bolt rank=5 range=ranged
        power Brute Gun rank=4 range=ranged modifiers="Easily Removable"
        {more}
        session
        fight Ash Brute Lux
    """)
    return play(text, host)


def won(line):
    return f"Ash {line} [+ 0 0] [- 0 0]\nAsh clash {EVEN}\nclose\n"


@pytest.mark.parametrize(("bonus", "aid"), [(-4, -1), (-3, 0), (0, 1), (6, 1), (7, 2)])
def test_aid_goes_by_degrees_and_counts_once(bonus, aid):
    fight(
        f"""
        Ash aid Brute [0 0 0]
        next
        Brute attack Lux {EVEN}
        expect Brute.roll.total = {aid}
        force Brute attack Lux {EVEN}
        expect Brute.roll.total = 0
        """,
        f"close-attack={bonus}",
    )


def test_helpers_degrees_add_up_and_each_lasts_its_helpers_round():
    fight(
        """
        Ash aid Lux defense [0 0 0]
        expect Ash.roll.total = 4
        next
        Brute aid Lux defense [0 0 0]
        next
        expect Lux.dodge = 2
        expect Lux.parry = 2
        next
        expect Lux.dodge = 1
        next
        expect Lux.dodge = 0
        """,
        "close-attack=2 feats=Teamwork",
    )


def test_aid_outside_a_fight_outlasts_its_own_roll():
    fight(f"end-fight\nAsh aid Lux [0 0 0]\nclose\nLux attack Brute {EVEN}\nexpect Lux.roll.total = 1")


def test_teamwork_counts_in_a_team_attack():
    fight(f"Ash attack Brute team {EVEN}\nexpect Ash.roll.total = 2", "feats=Teamwork")


@pytest.mark.parametrize(("aim", "total"), [("Brute distance=5", 2), ("Brute distance=6", 1), ("Lux", 0)])
def test_an_aim_counts_on_its_target_from_the_next_turn(aim, total):
    fight(f"""
        Ash aim Brute
        expect Ash.is.vulnerable = yes
        next
        next
        next
        Ash use Bolt at {aim}
        expect Ash.aiming = none
        expect Ash.is.vulnerable = no
        Ash clash {EVEN}
        expect Ash.roll.total = {total}
    """)


def test_an_aim_gives_nothing_in_its_own_turn():
    fight(
        f"Ash aim Brute\nforce Ash attack Brute {EVEN}\nexpect Ash.roll.total = 0\nexpect Ash.aiming = none"
    )


@pytest.mark.parametrize(
    ("feats", "line", "aiming"),
    [
        ("", "Ash act move", "none"),
        ("Improved Aim", "Ash act move", "Brute"),
        ("Improved Aim", "force Ash defend", "none"),
        ("", "Ash roll perception [0 0 0]", "Brute"),
        ("", "set Ash.is.stunned yes", "none"),
        ("", "remove Brute", "none"),
    ],
)
def test_what_spoils_an_aim(feats, line, aiming):
    fight(f"Ash aim Brute\n{line}\nexpect Ash.aiming = {aiming}", f'feats="{feats}"')


@pytest.mark.parametrize(
    ("feats", "line", "total"),
    [("", "defend parry", 1), ("", "defend", -2), ("Improved Defense", "defend", 0)],
)
def test_defending_gives_the_dice_a_floor_for_a_round(feats, line, total):
    fight(
        f"""
        Ash {line}
        refuse PP-8 Ash attack Brute {EVEN}
        refuse PP-8 Ash trip Brute with Grip
        next
        Brute attack Ash [- - -] [- - 0]
        expect Ash.roll.total = {total}
        next
        next
        Ash roll parry [- - 0]
        expect Ash.roll.total = -2
        """,
        f'feats="{feats}"',
    )


@pytest.mark.parametrize(
    ("ash", "line", "prone", "left"),
    [
        ("", "stand", "no", "refuse T-1"),
        ("agility=10", "stand quick [0 0 0]", "no", ""),
        ("agility=9", "stand quick [0 0 0]", "yes", "refuse T-1"),
        ('feats="Instant Up"', "stand", "no", ""),
    ],
)
def test_standing(ash, line, prone, left):
    fight(
        f"refuse PP-8 Ash stand\nset Ash.is.prone yes\nAsh {line}\nclose\nexpect Ash.is.prone = {prone}\n"
        f"{left} Ash act full",
        ash,
    )


@pytest.mark.parametrize(
    ("strength", "restrained", "bound"), [(0, "no", "no"), (1, "yes", "no"), (2, "no", "yes")]
)
def test_a_grab_goes_by_its_margin(strength, restrained, bound):
    fight(
        f"{won('grab Brute')}expect Brute.is.restrained = {restrained}\nexpect Brute.is.bound = {bound}",
        f"strength={strength}",
    )


@pytest.mark.parametrize(("dice", "state"), [("0 0 0", "bound"), ("- 0 0", "restrained"), ("- - 0", "")])
def test_a_later_grab_needs_no_attack(dice, state):
    fight(
        f"""{won("grab Brute")}
        refuse PP-9 Ash grab Brute {EVEN}
        next
        next
        next
        Ash grab Brute [{dice}] [0 0 0]
        close
        expect Brute.is.{state or "immobile"} = {"yes" if state else "no"}
        expect Ash.holding = {"Brute" if state else "none"}
        """,
        "strength=1",
    )


@pytest.mark.parametrize(
    "line", ["Ash release", "set Ash.is.stunned yes", "remove Brute", "absent Ash", "clear Brute restrained"]
)
def test_what_ends_a_hold(line):
    held = "expect Ash.is.hindered = yes\nexpect Ash.is.vulnerable = yes"
    fight(
        f"{won('grab Brute')}{held}\n{line}\n{held.replace('yes', 'no')}\nexpect Ash.holding = none",
        "strength=1",
    )


@pytest.mark.parametrize(("feats", "holding"), [("", "none"), ("Improved Hold", "Brute")])
def test_an_escape_takes_the_best_skill(feats, holding):
    fight(
        f"{won('grab Brute')}next\nBrute escape [0 0 0]\nclose\nexpect Ash.holding = {holding}",
        f'strength=1 feats="{feats}"',
        'skills="sleight of hand 1"',
    )


def test_a_fast_grab_is_free_and_needs_no_attack():
    host = fight(f"Ash attack Brute {EVEN}\nAsh clash {EVEN}", 'strength=1 feats="Fast Grab, Improved Grab"')
    assert offer(host, "Fast Grab Brute").line == "Ash grab Brute"
    play(
        f"Ash grab Brute {EVEN}\nclose\nexpect Ash.holding = Brute\n"
        "expect Ash.is.vulnerable = no\nAsh act move",
        host,
    )


def test_a_grab_takes_one_of_a_mob():
    fight(
        f'{won("grab Brute")}expect Brute.count = 2\nexpect "Brute 1".is.bound = yes', "strength=2", "count=3"
    )


def test_size_counts_in_a_grab_and_in_demoralizing():
    fight(f"Ash grab Brute {EVEN}\nAsh clash {EVEN}\nexpect Ash.roll.total = -2", brute="size=0")
    fight(f"Ash demoralize Brute {EVEN}\nexpect Ash.roll.total = -2", brute="size=0")


def test_the_insubstantial_cannot_be_grabbed():
    fight(
        f"set Brute.Mist.active yes\nrefuse PP-13 Ash grab Brute {EVEN}\n"
        "refuse PP-13 Ash grab Brute with Grip",
        more="power Brute Mist effect=Insubstantial rank=1",
    )


def test_an_aura_works_at_each_later_turn_of_a_holder():
    fight(
        f"{won('grab Brute')}Brute clash {EVEN}\nnext\nexpect Ash.hp = 5\nnext\nnext\n"
        f"Brute clash [- 0 0] [0 0 0]\nclose\nexpect Ash.hp = 4",
        "strength=1",
        more="power Brute Spikes rank=1 modifiers=Aura",
    )


def test_move_object_holds_at_its_rank_and_works_while_on():
    fight(f"""
        Ash grab Brute with Grip
        Ash clash {EVEN}
        Ash clash {EVEN}
        expect Ash.roll.total = 6
        next
        Brute escape [+ + 0]
        next
        next
        Ash trip Lux with Grip
        Ash clash {EVEN}
        close
        expect Lux.is.prone = no
        expect Ash.holding = Brute
        Ash stop Grip
        expect Brute.is.bound = no
    """)


@pytest.mark.parametrize(
    ("feats", "line", "total"),
    [
        ("", "trip", -1),
        ("Improved Trip", "trip", 0),
        ("", "disarm", -2),
        ("Improved Disarm", "disarm", -1),
        ("", "smash", -1),
    ],
)
def test_the_attack_of_each(feats, line, total):
    fight(f"Ash {line} Brute {EVEN}\nexpect Ash.roll.total = {total}", f'feats="{feats}"')


@pytest.mark.parametrize(
    ("strength", "dice", "prone"),
    [
        (1, "[- 0 0] [0 0 0]", "yes"),
        (0, EVEN, "no"),
        (9, "[- - -] [0 0 0]", "no"),
        (-5, "[0 0 0] [- - -]", "yes"),
    ],
)
def test_a_higher_bonus_wins_a_tied_trip_and_the_worst_dice_fail(strength, dice, prone):
    fight(
        f"Ash trip Brute [+ 0 0] [0 0 0]\nAsh clash {dice}\nclose\nexpect Brute.is.prone = {prone}",
        f"strength={strength}",
    )


def test_improved_trip_sets_skill_against_skill():
    fight(
        f"Ash trip Brute {EVEN}\nAsh clash {EVEN}\nexpect Ash.roll.total = 4\nexpect Brute.roll.total = 3",
        'skills="acrobatics 4" feats="Improved Trip"',
        "strength=3",
    )


def test_a_dropped_item_is_off_until_it_is_picked_up():
    host = fight(
        f"{won('disarm Brute item=Shield')}expect Brute.Shield.state = dropped\n"
        "expect Brute.toughness = 0\nnext",
        "strength=1",
        more='power Brute Shield effect=Protection rank=3 modifiers="Easily Removable"',
    )
    play(f"{offer(host, 'Pick up Shield').line}\nexpect Brute.toughness = 3\nrefuse T-1 Brute act full", host)


def test_degrees_of_smashing_add_up():
    host = fight("set Lux.toughness 30", "strength=3")
    for state in ("bent", "broken", "destroyed"):
        play(f"{won('smash Brute item=Gun toughness=2')}expect Brute.Gun.state = {state}\nnext", host)
        play(f"{'' if state == 'bent' else 'refuse PP-10'} Brute use Gun at Lux\nnext\nnext", host)
    play("set Brute.Gun.state whole\nnext\nBrute use Gun at Lux", host)


def test_a_created_object_needs_no_attack_and_its_feedback_is_felt():
    fight(
        f"""
        refuse PP-10 Ash smash Brute item=Wall {EVEN}
        set Brute.Wall.active yes
        Ash smash Brute item=Wall {EVEN}
        expect Brute.roll.total = 2
        Brute clash [0 0 0]
        expect Brute.Wall.state = bent
        close
        expect Brute.hp = 5
        """,
        "strength=3",
        more="power Brute Wall effect=Create rank=2 modifiers=Feedback",
    )


def test_a_feint_counts_in_each_step_of_the_actors_next_attack_only():
    fight(
        f"""
        Ash feint Brute [+ 0 0] [0 0 0]
        next
        expect Brute.is.vulnerable = no
        next
        Lux attack Brute {EVEN}
        expect Brute.roll.total = 6
        next
        Ash attack Brute {EVEN}
        expect Brute.roll.total = 3
        Ash clash {EVEN}
        expect Brute.roll.total = 3
        close
        force Ash attack Brute {EVEN}
        expect Brute.roll.total = 6
        """,
        "close-attack=3",
        'parry=6 stamina=3 feats="Defensive Roll 2"',
    )


def test_a_feint_ends_with_the_actors_next_turn():
    turns = "next\n" * 6
    fight(
        f"Ash feint Brute [+ 0 0] [0 0 0]\n{turns}Ash attack Brute {EVEN}\nexpect Brute.roll.total = 6",
        "",
        "parry=6",
    )


@pytest.mark.parametrize(
    ("presence", "impaired", "disabled"), [(1, "no", "no"), (7, "yes", "no"), (8, "no", "yes")]
)
def test_demoralizing_lasts_a_round(presence, impaired, disabled):
    fight(
        f"""
        Ash demoralize Brute {EVEN}
        next
        expect Brute.is.impaired = {impaired}
        expect Brute.is.disabled = {disabled}
        next
        next
        expect Brute.is.impaired = no
        expect Brute.is.disabled = no
        """,
        f"presence={presence}",
        "awareness=1",
    )


@pytest.mark.parametrize(
    ("form", "line"),
    [
        (f"attack Brute power-attack=1 {EVEN}", f"attack Brute power-attack=1 {EVEN}"),
        ("attack Brute with Bolt", "use Bolt at Brute"),
        (f"grab Brute {EVEN}", f"grab Brute {EVEN}"),
        ("disarm Brute with Grip item=Gun", "disarm Brute with Grip item=Gun"),
        (f"feint Brute {EVEN}", f"feint Brute {EVEN}"),
        ("aid-defense Lux [0 0 0]", "aid Lux defense [0 0 0]"),
        ("aim Brute", "aim Brute"),
        ("defend-parry Brute", "defend parry"),
    ],
)
def test_the_form_does_what_each_line_does(form, line):
    by_form, by_line = (fight(f"Ash {each}", "fighting=4") for each in (f"maneuver {form}", line))
    assert (log(by_form), by_form.state) == (log(by_line), by_line.state)


def test_one_form_is_offered_and_the_rest_only_when_they_apply():
    def verbs(host, who):
        return [each.verb for each in host.view(seat_of(host, who)).offers if each.group == "Maneuvers"]

    host = fight(brute="strength=2")
    assert verbs(host, "Ash") == ["maneuver"]
    play(f"next\nBrute grab Ash {EVEN}\nBrute clash {EVEN}\nclose\nset Ash.is.prone yes", host)
    assert sorted(verbs(host, "Ash")) == ["escape", "maneuver", "stand"]


def test_a_player_is_not_told_an_npcs_strength():
    host = fight(f"next\nBrute grab Ash {EVEN}\nBrute clash {EVEN}\nnext\nnext", brute="strength=2")
    odds = offer(host, "Escape from Brute", seat_of(host, "Ash")).odds
    assert odds.ladder
    assert "to escape" not in odds.text


def test_one_who_has_attacked_cannot_defend_in_that_turn():
    fight(f"Ash attack Brute {EVEN}\nAsh effort surge\nrefuse PP-8 Ash defend")


def test_a_hold_can_be_released_as_soon_as_it_is_thrown():
    fight(f"Ash grab Brute {EVEN}\nAsh clash [+ 0 0] [0 0 0]\nAsh release\nexpect Brute.is.immobile = no")


def test_one_who_turns_insubstantial_slips_out_of_a_hold():
    fight(
        f"{won('grab Brute')}next\nBrute use Mist\nresolve\nexpect Ash.holding = none",
        "strength=1",
        more="power Brute Mist effect=Insubstantial rank=1",
    )


def test_a_dropped_item_makes_no_check_and_has_no_aura():
    fight(
        f"set Brute.Spikes.state dropped\nrefuse PP-10 Brute check Spikes [0 0 0]\n"
        f"{won('attack Brute')}refuse PC-3 Brute clash {EVEN}",
        more="power Brute Spikes rank=1 modifiers=Aura",
    )


def test_a_maneuver_with_a_power_pays_its_prices_and_shows_its_flaws():
    fight(
        "Ash trip Brute with Whip\nexpect Ash.Whip.shots = 0\nexpect Ash.Whip.notice = yes",
        more='power Ash Whip rank=3 modifiers="Ammunition, Limited" shots=1',
    )
