"""Time passes, in every game (SH-11)."""

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.errors import Unreadable
from derring.games import GAMES
from derring.play.sessions.intervals import SINGLE_THROWS


def table(text="", game="supers"):
    return play(text, play(f"game {game}\nhero Ash\nhero Bo\nnpc Thug\nsession"))


@pytest.mark.parametrize("game", GAMES)
def test_what_counts_turns_ends_and_one_undo_brings_it_back(game):
    host = table(
        """
        modify Ash rolls -2 rounds=500
        inflict Ash cursed until=turn-end
        inflict Ash marked until=fight
        inflict Ash famous until=session
        """,
        game,
    )
    before = host.state
    play("time 1 minute\nexpect Ash.is.cursed = no", host)
    play(
        "expect Ash.is.marked = yes\nexpect Ash.is.famous = yes",
        host,
    )
    assert any("−2" in line and line.endswith("ends.") for line in log(host))
    host.play("undo")
    assert host.state == before


@pytest.mark.parametrize("start", ["fight Ash Thug", "fight"])
def test_it_is_refused_in_a_fight_and_while_initiative_is_rolled(start):
    host = table(start)
    assert [each.rule for each in refusal(host, "time 1 hours").reasons] == ["SH-11"]
    assert not offers(host, "Let time pass")


def test_only_the_gm_has_it_and_its_form_asks_how_long_and_for_whom():
    host = table()
    assert {"amount", "unit", "names"} <= {each.name for each in offer(host, "Let time pass").blanks}
    assert not offers(host, "Let time pass", seat_of(host, "Ash"))
    refusal(host, "time 1 hour", seat_of(host, "Ash"))


def test_a_year_is_the_limit():
    host = table("time 365 days\ntime 8760 hours\ntime 1 Day all")
    assert "365 days" in str(refusal(host, "time 8761 hours"))
    for line in ("time 0 minutes", "time 2 weeks", "time 2", "time 1 hour Nobody"):
        with pytest.raises(Unreadable):
            host.play(line)


def test_heroes_called_time_and_days_keep_working():
    host = table("hero Time\nhero Days\nTime roll 2 [10]\nexpect Time.roll.total = 12\ntime 2 days Days Time")
    assert log(host)[-1] == "2 days pass for Days and Time."
    host.play("Time roll [3]", seat_of(host, "Time"))


def test_it_settles_only_what_concerns_those_named_and_counts_each_once():
    host = table(
        """
        hit Ash 0
        hit Bo 0
        inflict Bo cursed rounds=2
        time 1 minute Ash Ash [14] [1]
        expect Ash.is.bruised = yes
        expect Bo.is.cursed = yes
        """
    )
    assert len(host.history.last.throws) == 2
    play("Bo resist [20]", host)


def test_an_attack_by_someone_named_is_seen_through():
    table("Ash attack Thug [19]\ntime 1 minute Ash [14]\nexpect Thug.is.bruised = yes")


def test_round_long_benefits_end_and_fatigue_lands_and_is_left_to_the_gm_once():
    host = table(
        """
        Ash effort carry
        Bo effort move
        time 1 day
        expect Ash.lift-str = 8
        expect Ash.fatigue = fatigued
        expect Bo.fatigue-owed = 0
        """
    )
    assert sum("by rest" in line for line in log(host)) == 1
    assert offers(host, "Cancel Fatigue", who="Ash")
    play("time 1 minute Ash\nrefuse HP-10 Ash cancel-fatigue\nBo cancel-fatigue", host)


def test_players_learn_nothing_of_a_hidden_npc():
    host = table("npc Spy hidden\ninflict Spy bruised\ninflict Spy fatigued")
    seen = log(host, seat := seat_of(host, "Ash"))
    play("time 1 hour Spy\ntime 1 hour Ash Spy", host)
    assert log(host, seat) == [*seen, "1 hour passes for Ash."]


def test_many_checks_leave_few_throws_in_the_journal_and_undo_keeps_their_results():
    host = table("inflict Ash bruised count=900\ninflict Bo bruised count=900\ntime 10 hours")
    assert len(host.history.last.throws) == SINGLE_THROWS + 2
    assert 400 < host.fact("Bo.bruised.count") < 700
    after = host.state
    play("undo\ntime 10 hours", host)
    assert host.state == after


def test_the_table_says_where_it_stops_checking():
    host = table("inflict Ash bruised count=100000\ntime 365 days")
    assert host.fact("Ash.bruised.count") >= 99_000
    assert "stops at 1,000 checks" in log(host)[-1]
