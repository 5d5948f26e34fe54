"""T-9 seats, T-10 secrets and T-11 sessions."""

import re

import msgspec
import pytest
from playing import log, offer, offers, play, refusal

from derring.core.state import DISPLAY
from derring.errors import NotYours, Unreadable
from derring.table.host import Host


def table(text="", game="hero-dice"):
    return play(text, play(f"game {game}\nhero Ash\nhero Bex\nnpc Ogre\nsession"))


def seen(host, seat="ash"):
    return msgspec.json.encode(host.view(seat)).decode()


@pytest.mark.parametrize("line", ["Bex roll +0", "Ogre roll +0", "Bex agree"])
def test_t9_a_player_moves_only_for_their_own_characters(line):
    assert refusal(table(), line, "ash").rules == ("T-9",)


@pytest.mark.parametrize(
    "line",
    [
        *["next", "close", "announce", "session", "fight", "end-fight", "resolve", "agreed", "fresh-dice"],
        *["hero Cor", "remove Bex", "absent Ash", "welcome Ash", "award Ash hero-dice", "rest long"],
        *["damage Bex 3", "clear Ash stunned", "ruling dice-cap 99", "power Bex Blast rank=9"],
    ],
)
def test_t9_a_line_with_no_name_is_the_gms_alone(line):
    assert isinstance(refusal(table(), line, "ash"), NotYours)


def test_t9_a_player_is_offered_only_their_own_moves():
    host = table("Bex roll +0")
    assert {each.who for each in host.view("ash").offers} == {"Ash"}


def test_t9_the_shared_display_makes_no_moves():
    host = table()
    assert host.view(DISPLAY).offers == ()
    assert isinstance(refusal(host, "undo", DISPLAY), NotYours)


def test_t9_the_gm_moves_for_a_hero_under_the_same_rules():
    host = table("fight Bex Ash")
    assert refusal(host, "Ash act move").reasons == refusal(host, "Ash act move", "ash").reasons


def test_t9_two_heroes_of_one_seat_share_a_pool_and_a_vote():
    host = table("hero Cor\nseat Cor with Ash\nsession\nexpect party.hero-dice = 4\nexpect gm.hero-dice = 4")
    host.play("Cor roll +0 hero-die", "ash")
    play("expect Ash.hero-dice = 4\nBex roll +0\nBex ask-party\nCor agree\nBex hero-die party", host)
    play("award all hero-dice\nexpect Cor.hero-dice = 5", host)


def test_t9_an_absent_hero_is_skipped_until_they_are_back():
    table("""
        fight Ash Bex Ogre
        absent Bex
        next
        expect turn = Ogre
        present Bex
        next
        next
        expect turn = Bex
        absent Bex
        expect turn = Ogre
    """)


def test_t9_an_absent_hero_has_no_vote():
    table("absent Bex\nAsh roll +0\nAsh ask-party\nrefuse T-9 Bex object\nAsh hero-die party")


def test_t9_an_absent_hero_gets_nothing_when_a_session_starts():
    table(
        "absent Bex\nsession\nexpect Bex.hero-dice = 0\nexpect party.hero-dice = 2\nexpect gm.hero-dice = 2"
    )


@pytest.mark.parametrize("seat", ["ash", "bex", DISPLAY])
@pytest.mark.parametrize(
    "then", ["", "Ash hero-die [3]", "Ash hero-die [3]\nundo", "close", "Ash ask-party", "next\nundo\nredo"]
)
def test_t10_a_player_sees_the_same_whatever_the_secret_difficulty(seat, then):
    easy, hard = (table(f"Ash roll save +2 vs {vs} secret [9]\n{then}") for vs in (5, 25))
    assert seen(easy, seat) == seen(hard, seat)
    assert seen(easy, "@gm") != seen(hard, "@gm")


def test_t10_nor_does_a_called_roll_give_it_away():
    easy, hard = (table(f"call Ash save vs {vs} secret") for vs in (5, 25))
    assert seen(easy) == seen(hard)
    for host in (easy, hard):
        host.play("Ash roll +2 [9]", "ash")
    assert seen(easy) == seen(hard)


def test_t10_players_see_the_total_and_once_it_is_announced_the_result():
    host = table("Ash roll +2 vs 777 secret [9]")
    assert (host.view("ash").last_throw.score.total, "fail" in seen(host)) == (11, False)
    host.play("announce")
    assert log(host, "ash")[-1] == "Ash's 11 fails."
    assert "777" not in seen(host)


def test_t10_a_closed_secret_roll_stays_untold_until_it_is_announced():
    host = table("Ash roll +2 vs 20 secret [9]\nclose")
    assert "fail" not in seen(host)
    assert log(play("announce Ash", host), "ash")[-1] == "Ash's 11 fails."


@pytest.mark.parametrize("seat", ["ash", DISPLAY])
def test_t10_a_hidden_npc_reaches_no_player(seat):
    host = table("npc Lurker hidden", "supers +hero-dice")
    for line in [
        *["fight", "Lurker initiative +40", "next", "Lurker roll +3 vs 10", "Lurker hero-die", "announce"],
        *["power Lurker Gaze rank=3", "Lurker use Gaze at Ash", "resolve", "force Lurker act full"],
        *["inflict Lurker stunned", "damage Lurker 3", "cancel", "set Lurker.str 20", "undo", "redo", "next"],
        *["call Lurker", "remove Lurker", "undo"],
    ]:
        host.play(line)
        assert not re.search("lurker|gaze", seen(host, seat), re.IGNORECASE), line
    assert "Lurker" in seen(play("reveal Lurker", host), seat)


def test_t10_no_turn_marker_shows_a_hidden_npc():
    view = table("npc Lurker hidden\nfight Lurker Ash").view("ash")
    assert (view.turn, [each.name for each in view.characters if each.acting]) == ("", [])


@pytest.mark.parametrize("line", ["Lurker roll +0", "Lurkr roll +0", "Ash use Blast at Lurker"])
def test_t10_naming_a_hidden_npc_is_like_naming_nobody(line):
    answers = []
    for setup in ("", "npc Lurker hidden"):
        with pytest.raises(Unreadable) as error:
            table(f"power Ash Blast rank=1\n{setup}").play(line, "ash")
        answers.append(str(error.value))
    assert answers[0] == answers[1]


def test_t10_completion_names_no_hidden_npc():
    host = table("npc Lurker hidden\npower Ash Blast rank=1")
    assert host.complete("Ash use Blast at L", "ash") == []
    assert host.complete("Ash use Blast at L") == ["Ash use Blast at Lurker"]


def test_t10_an_npcs_figures_reach_no_player():
    lines = "set Ogre.str {0}\npower Ogre Club rank={0}\nOgre use Club\ninflict Ogre hexed rank={0}\n"
    weak, strong = (table(f"{lines.format(n)}Ogre roll +{n} [{20 - n}]", "supers") for n in (4, 14))
    assert seen(weak) == seen(strong)


def test_t10_the_gms_pool_reaches_no_player():
    assert seen(table()) == seen(table("set gm.hero-dice 40\nforce award gm hero-dice 3"))
    assert [each.label for each in table().view().meters] == ["Party pool", "GM's pool"]


def test_t11_no_session_starts_by_itself():
    host = play("game hero-dice\nhero Ash\nexpect Ash.hero-dice = 0\nsession\nAsh roll +0 hero-die")
    reopened = Host(host.history.journal)
    assert (reopened.fact("session"), reopened.fact("Ash.hero-dice")) == (1, 4)


def test_t11_a_session_ends_any_fight():
    table("fight Ash Ogre\nsession\nexpect turn = none\nexpect round = 0")


@pytest.mark.parametrize("arrival", ["hero Cor", "hero Cor\nabsent Cor\nsession\npresent Cor"])
def test_t11_a_late_hero_is_welcomed_once(arrival):
    host = table(f"{arrival}\nexpect Cor.hero-dice = 0")
    assert [each.who for each in offers(host, "welcome")] == ["Cor"]
    play(f"{offer(host, 'welcome').line}\nexpect Cor.hero-dice = 5\nexpect party.hero-dice = 6", host)
    play("absent Cor\npresent Cor\nrefuse T-11 welcome Cor", host)
    assert offers(host, "welcome") == []


def test_t11_only_a_late_hero_is_welcomed():
    table("refuse T-11 welcome Ash\nrefuse T-11 welcome Ogre")
    play("game hero-dice\nhero Ash\nrefuse T-11 welcome Ash")


def test_t11_a_welcome_gives_every_pool_of_the_game():
    table("hero Cor\nwelcome Cor\nexpect Cor.hero-points = 1\nexpect Cor.hero-dice = 5", "supers +hero-dice")


def test_t9_a_shared_seat_is_spoken_of_in_the_plural():
    host = table("seat Bex with Ash\nset Ash.hero-points 0", "supers")
    assert refusal(host, "Ash dodge").reasons[0].message == "Ash and Bex have no hero points."
