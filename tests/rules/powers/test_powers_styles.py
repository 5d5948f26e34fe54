"""Steps, trades, maneuvers and triggers (PP-2, PP-3, PP-12, PP-18), and the advantages that meet them."""

import pytest
from msgspec import json
from playing import log, offer, offers, play, refusal, seat_of

from derring.core.cache import Watched
from derring.core.state import GM
from derring.rules.powers.combat.strikes import Strike
from derring.rules.powers.combat.teams import Held, open_to
from derring.superhero.modifiers.homing import Misses
from derring.table.views.forms import fill

EVEN = "[0 0 0] [0 0 0]"


def fight(text="", ash="", lux="", brute="", more="", order="Ash Lux Brute"):
    host = play(f"""
        game powers
        hero Ash strength=4 close-attack=6 ranged-attack=6 dodge=5 parry=5 {ash}
        hero Lux strength=3 close-attack=6 {lux}
        npc Brute close-attack=6 ranged-attack=6 parry=3 dodge=3 toughness=3 {brute}
    """)
    play(more, host)
    play(f"session\nfight {order}", host)
    return play(text.replace("EVEN", EVEN), host)


def folded(host, label, who="Ash"):
    return {each.name for each in offer(host, label, who=who).blanks if each.advanced}


def can_counter(host):
    return any(each.verb == "counter with" and not each.reasons for each in host.view(GM).offers)


def test_clash_with_no_step_due_is_refused():
    fight("refuse PC-3 Ash clash")


@pytest.mark.parametrize("player", [False, True])
def test_only_the_gms_clash_ends_the_chance_to_counter(player):
    host = fight(
        "Brute ready Wave\nnext\nAsh use Bolt at Brute",
        more="power Ash Bolt rank=5 range=ranged descriptors=fire\n"
        "power Brute Wave rank=5 range=ranged descriptors=water\noppose fire water",
        order="Brute Ash Lux",
    )
    assert can_counter(host)
    host.play("Ash clash", seat_of(host, "Ash") if player else GM)
    assert can_counter(host) == player


@pytest.mark.parametrize(("target", "total"), [("", 4), ("minion", 5)])
def test_a_minion_scores_a_critical_hit_only_on_a_minion(target, total):
    play(f"""
        game powers
        npc Thug minion strength=4
        npc Mark {target}
        Thug attack Mark [+ + +] [0 0 0]
        Thug clash {EVEN}
        expect Thug.roll.total = {total}
    """)


@pytest.mark.parametrize(("reach", "first"), [("close", "inflict Brute immobile"), ("perception", "")])
def test_an_area_that_allows_no_dodge(reach, first):
    fight(
        f"{first}\nAsh use Boom at Brute\nAsh clash EVEN\nclose\nexpect Brute.hp = 4",
        more=f"power Ash Boom rank=5 range={reach} modifiers=Area",
    )


def test_evasion_counts_against_an_area_alone():
    fight(
        """
        Ash use Boom at Brute
        resolve
        Brute clash [0 0 0]
        expect Brute.roll.total = 5
        next
        Lux attack Brute EVEN
        expect Brute.roll.total = 3
        """,
        brute='feats="Evasion 2"',
        more="power Ash Boom rank=5 modifiers=Area",
    )


def test_prone_fighting_helps_only_at_close_range():
    fight(
        """
        inflict Ash prone
        Ash attack Brute EVEN
        expect Ash.roll.total = 6
        next
        Lux attack Ash EVEN
        expect Lux.roll.total = 6
        next
        force Lux use Bolt at Ash
        Lux clash EVEN
        expect Lux.roll.total = -1
        """,
        ash='feats="Prone Fighting"',
        more="power Lux Bolt rank=1 range=ranged",
    )


@pytest.mark.parametrize(
    ("word", "feat", "most", "attack", "rank", "dodge"),
    [
        ("power-attack", "Power Attack", 2, 4, 6, 5),
        ("accurate-attack", "Accurate Attack", 3, 9, 1, 5),
        ("all-out-attack", "All-out Attack", 3, 9, 4, 2),
        ("defensive-attack", "Defensive Attack", 3, 3, 4, 8),
    ],
)
@pytest.mark.parametrize("line", ["attack Brute", "use Club at Brute"])
def test_each_trade(line, word, feat, most, attack, rank, dodge):
    club = "power Ash Club rank=4"
    fight(f"refuse PP-3 Ash {line} {word}=2\nAsh {line} {word}=1", more=club)
    fight(
        f"""
        refuse PP-3 Ash {line} {word}={most + 1}
        Ash {line} {word}={most} {"EVEN" if "attack" in line else ""}
        {"" if "attack" in line else "Ash clash EVEN"}
        expect Ash.roll.total = {attack}
        Ash clash EVEN
        expect Ash.roll.total = {rank}
        next
        next
        expect Ash.dodge = {dodge}
        expect Ash.parry = {dodge}
        next
        expect Ash.dodge = 5
        """,
        ash=f'feats="{feat}"',
        more=club,
    )


@pytest.mark.parametrize(
    ("trait", "word"),
    [
        ("close-attack", "power"),
        ("strength", "accurate"),
        ("parry", "all-out"),
        ("close-attack", "defensive"),
    ],
)
def test_what_pays_stays_above_nothing(trait, word):
    play(f"""
        game powers
        hero Ash dodge=5 {trait}=1
        npc Brute
        refuse PP-3 Ash attack Brute {word}-attack=1
    """)


def test_the_form_folds_in_only_what_applies():
    host = fight(more="power Ash Bolt rank=5 range=ranged\npower Ash Glare rank=5 range=perception")
    trades = {"power-attack", "accurate-attack", "all-out-attack", "defensive-attack"}
    aiming = {"distance", "cover", "concealment", "unseen", "object"}
    assert folded(host, "attack") == trades | {"charge", "slam", "team"}
    assert folded(host, "Use Bolt") - aiming == trades | {"team"}
    assert folded(host, "Use Glare") - aiming == {"team"}
    play(f"Ash attack Brute team {EVEN}\nnext\ninflict Brute defenseless", host)
    assert {"finishing", "team-last"} <= folded(host, "attack", "Lux")


@pytest.mark.parametrize("label", ["attack", "Use Club"])
def test_the_odds_follow_a_trade(label):
    host = fight(more="power Ash Club rank=4")
    form = offer(host, label, who="Ash")
    plain = fill(host.state, GM, form, {"target": "Brute"}).offer.odds.exact
    traded = fill(host.state, GM, form, {"target": "Brute", "power-attack": "1"}).offer
    play("set Ash.close-attack 5", host)
    assert traded.odds.exact == fill(host.state, GM, form, {"target": "Brute"}).offer.odds.exact != plain


def test_a_trade_shows_as_a_tag_until_it_ends():
    host = fight("Ash attack Brute all-out-attack=1 EVEN\nnext\nnext")
    tag = "All-out Attack: −1 Dodge and Parry"
    assert tag in str(host.view(GM).characters)
    assert tag not in str(play("next", host).view(GM).characters)


def test_a_name_is_not_taken_for_a_maneuver():
    host = fight("Ash use Boom at Brute Slam", more="npc Slam\npower Ash Boom rank=5 modifiers=Area")
    assert "Ash uses Boom at Brute and Slam." in log(host)


def test_a_charge_is_close_and_needs_legs():
    fight(
        """
        refuse PP-12 Ash use Bolt at Brute charge
        Ash attack Brute charge EVEN
        expect Ash.roll.total = 5
        next
        inflict Lux immobile
        refuse PP-12 Lux attack Brute charge
        """,
        more="power Ash Bolt rank=5 range=ranged",
    )


@pytest.mark.parametrize(("first", "rank", "left"), [("", 7, 3), ("Ash act move", 8, 2)])
def test_a_slam_hurts_both(first, rank, left):
    fight(
        f"""
        {first}
        Ash attack Brute slam EVEN
        Ash clash EVEN
        expect Ash.roll.total = {rank}
        Ash clash [0 0 0]
        close
        expect Ash.hp = {left}
        """,
        ash="speed=7",
    )


def test_a_slam_that_misses_hurts_nobody():
    fight("Ash attack Brute slam [- - -] [0 0 0]\nclose\nrefuse PC-3 Ash clash")


@pytest.mark.parametrize(("dice", "dead"), [("[+ + 0] [- - 0]", "no"), ("[+ + 0] [- - -]", "yes")])
def test_a_finishing_attack_kills_at_three_degrees(dice, dead):
    fight(f"""
        refuse PP-12 Ash attack Brute finishing
        inflict Brute defenseless
        Ash attack Brute finishing [0 0 0]
        Ash clash {dice}
        expect Ash.roll.total = 7
        close
        expect Brute.is.dead = {dead}
    """)


@pytest.mark.parametrize(("dice", "rank"), [(EVEN, 5), ("[+ + 0] [- - 0]", 6), ("[- - -] [0 0 0]", 4)])
def test_only_the_highest_hit_of_a_team_goes_on(dice, rank):
    fight(f"""
        Ash attack Brute team EVEN
        next
        expect Brute.bruised.count = 0
        Lux attack Brute team-last {dice}
        close
        Ash clash EVEN
        expect Ash.roll.total = {rank}
        close
        refuse PC-3 Brute clash
    """)


@pytest.mark.parametrize("built", ["rank=10", "rank=4 effect=Affliction defense=will"])
def test_an_unlike_attack_gathers_nothing(built):
    host = fight(
        f"""
        Ash attack Brute team EVEN
        next
        Lux use Other at Brute team-last
        Lux clash EVEN
        Lux clash EVEN
        expect Lux.roll.total = {built.split()[0][5:]}
        next
        next
        """,
        brute="max-hp=20",
        more=f"power Lux Other {built}",
    )
    assert "Ash's team attack came to nothing." in log(host)


def test_an_effect_with_no_attack_check_helps_a_team_by_one_degree():
    fight(
        """
        Ash use Glare at Brute team
        next
        Lux attack Brute team-last EVEN
        Lux clash EVEN
        expect Lux.roll.total = 4
        """,
        more="power Ash Glare rank=2 range=perception",
    )


FLAMES = "power Ash Flames rank=5 modifiers=Aura\npower Ash Club rank=1"


def test_an_aura_follows_its_owners_unarmed_hit():
    fight(
        "Ash attack Brute EVEN\nAsh clash [- - 0] [0 0 0]\nAsh clash EVEN\nclose\nexpect Brute.hp = 4",
        more=FLAMES,
    )


@pytest.mark.parametrize(
    "lines", ["Ash attack Brute [- - -] [0 0 0]", "Ash use Club at Brute\nAsh clash EVEN\nAsh clash EVEN"]
)
def test_an_aura_needs_contact(lines):
    fight(f"{lines}\nclose\nrefuse PC-3 Ash clash", more=FLAMES)


def test_an_aura_is_no_free_attack():
    host = fight("refuse PP-18 Ash use Flames at Brute", more=FLAMES)
    assert not offers(host, "Use Flames")


def test_an_aura_takes_no_second_minion_for_one_that_has_fallen():
    fight(
        "Ash attack Goons EVEN\nAsh clash EVEN\nclose\nrefuse PC-3 Ash clash",
        more=f"npc Goons minion count=4\n{FLAMES}",
    )


def test_homing_tries_once_more_for_each_time_it_is_taken():
    miss = "Ash clash [- - -] [0 0 0]\nnext\nnext\nnext\n"
    fight(
        f"Ash use Dart at Brute\n{miss * 3}refuse PC-3 Ash clash\nAsh act standard",
        more='power Ash Dart rank=5 range=ranged modifiers="Homing 2"',
    )


def test_homing_costs_no_action():
    fight(
        """
        Ash use Dart at Brute
        Ash clash [- - -] [0 0 0]
        next
        next
        next
        Ash clash EVEN
        Ash clash EVEN
        close
        expect Brute.hp = 4
        Ash act standard
        """.replace("EVEN", EVEN),
        more="power Ash Dart rank=5 range=ranged modifiers=Homing",
    )


@pytest.mark.parametrize(("before", "after", "dead"), [(6, -1, "no"), (0, -1, "no"), (-1, -10, "yes")])
def test_non_lethal_spares_those_who_were_standing(before, after, dead):
    fight(
        f"""
        set Brute.hp {before}
        Ash use Club at Brute
        Ash clash {"EVEN" if before >= 0 else "[0 0 0]"}
        Ash clash EVEN
        close
        expect Brute.hp = {after}
        expect Brute.is.dead = {dead}
        expect Brute.is.dying = no
        """,
        more="power Ash Club rank=12 modifiers=Non-Lethal",
    )


def guarded(text):
    return fight(text, lux="feats=Interpose", brute="strength=2", order="Brute Ash Lux")


def test_interpose_takes_one_hit_a_round():
    guarded("""
        refuse PP-4 Lux interpose
        Brute attack Ash EVEN
        Lux interpose
        Brute clash EVEN
        close
        expect Lux.hp = 4
        expect Ash.hp = 6
        force Brute attack Ash EVEN
        refuse PP-4 Lux interpose
    """)


@pytest.mark.parametrize(
    "lines", ["Brute attack Ash [- - -] [0 0 0]", "Brute attack Ash EVEN\nAsh clash EVEN"]
)
def test_interpose_needs_a_hit_whose_next_step_is_yet_to_come(lines):
    assert not offers(guarded(f"{lines}\nrefuse PP-4 Lux interpose"), "interpose")


def test_another_seat_waits_for_one_who_could_interpose():
    host = guarded("Brute attack Ash EVEN\nclose")
    assert offer(host, "Take the hit for Ash", seat_of(host, "Lux"))
    assert "waits for Lux" in str(refusal(host, "Ash clash", seat_of(host, "Ash")))
    host.play("Lux let-stand", seat_of(host, "Lux"))
    host.play("Ash clash", seat_of(host, "Ash"))


def test_a_member_split_off_takes_no_copy_of_what_the_mob_has_in_the_air():
    host = fight(
        """
        Goons use Dart at Ash
        Goons clash [- - -] [0 0 0]
        close
        force Goons attack Ash team [+ + +] [0 0 0]
        close
        split Goons
        """,
        more="npc Goons minion count=4\npower Goons Dart rank=2 range=ranged modifiers=Homing",
        order="Goons Ash",
    )
    shown = str(host.view(GM).characters)
    assert (shown.count("Dart homing"), shown.count("Holding a hit for the team")) == (1, 1)


def test_what_is_in_the_air_can_be_stored():
    host = fight(
        "Ash use Dart at Brute\nAsh clash [- - -] [0 0 0]\nnext\nLux attack Brute team slam EVEN\nclose",
        more="power Ash Dart rank=2 range=ranged modifiers=Homing",
    )
    for kind in (Misses, Held, Strike):
        [record] = host.state.all(kind)
        assert json.decode(json.encode(record), type=kind) == record


def test_what_is_read_for_a_team_attack_does_not_grow_with_the_crowd():
    def reads(count):
        host = play("game powers\n" + "".join(f"npc Goon{each}\n" for each in range(count)))
        watched = Watched(host.state)
        return watched.noting(open_to, watched, "goon0")

    assert reads(20) == reads(2)
    assert (reads(1)[0], reads(2)[0]) == ([], ["team"])
