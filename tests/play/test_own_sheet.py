"""SH-10: what a player may write on their own sheet, and when."""

import pytest
from playing import log, play, refusal

from derring.errors import NotYours, Unreadable
from derring.games import GAMES

CAST = "hero Ash\nhero Bex\nnpc Brute\nnpc Lurker hidden\nsession\n"
LINES = {
    "supers": [
        "set {}.will 6",
        "sheet {} will=6 dex=14",
        "add-skill {} Stealth 5",
        "add-feat {} Evasion",
        "add-roll {} Grapple +9",
        "power {} Blast rank=8",
    ],
    "powers": ["power {} Bolt rank=10 range=ranged", 'set {}.skills "Stealth 5"'],
    "phase-turns": ["arm {} Blast 10d6", "set {}.full-stun 40"],
    "effort-bag": ["ability {} Spark magical", "hangup {} Pride", "set {}.skill.climb 3"],
}
each_line = pytest.mark.parametrize(("game", "line"), [(g, each) for g in LINES for each in LINES[g]])


def table(game, more=""):
    return play(f"game {game}\n{CAST}{more}")


@each_line
def test_a_player_writes_what_the_gm_would_and_it_is_logged_and_undone(game, line):
    host, by_gm = table(game), table(game)
    before = host.state
    entry = host.play(line.format("Ash"), "ash")
    by_gm.play(line.format("Ash"))
    assert host.state == by_gm.state != before
    assert entry.log[0].gm == "Ash's player changes the sheet."
    assert not any("The GM" in each.gm for each in entry.log)
    host.play("undo")
    assert host.state == before


@each_line
def test_any_other_name_gets_one_answer_whether_or_not_anyone_has_it(game, line):
    host = table(game)
    errors = [refusal(host, line.format(each), "ash") for each in ("Bex", "Brute", "Lurker", "Nobody")]
    assert {type(each) for each in errors} == {NotYours}
    assert len({str(each) for each in errors}) == 1


@each_line
@pytest.mark.parametrize(
    ("ruling", "in_a_fight", "allowed"),
    [("between-fights", True, False), ("always", True, True), ("never", False, False)],
)
def test_the_ruling_says_when(game, line, ruling, in_a_fight, allowed):
    host = table(game, f"ruling players-edit {ruling}\n" + ("fight Ash Brute" if in_a_fight else ""))
    if allowed:
        assert host.play(line.format("Ash"), "ash").changes
        return
    error = refusal(host, line.format("Ash"), "ash")
    assert "SH-10" in error.rules
    assert isinstance(error, NotYours) == (ruling == "never")
    assert host.play(line.format("Ash")).changes


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("supers", "set Ash.hero-points 9"),
        ("supers", "set Ash.fatigue 0"),
        ("supers", "set Ash.is.stunned no"),
        ("supers", "set Ash.count 3"),
        ("supers", "set Ash.hidden yes"),
        ("supers", "set round 3"),
        ("supers", "set Ash 3"),
        ("supers", "set Ash.odds.improve 1"),
        ("supers", "set Ash.roll.total 30"),
        ("supers", 'note Ash "A spy" secret'),
        ("supers", "inflict Ash stunned"),
        ("supers", "modify Ash will +5"),
        ("supers", "rename Ash Ember"),
        ("supers", "ruling players-edit always"),
        ("supers", "force set Ash.will 3"),
        ("supers", "drop-power Brute Guess"),
        ("powers", "set Ash.hp 99"),
        ("phase-turns", "set Ash.stun 99"),
        ("phase-turns", "set Ash.end 99"),
        ("hero-dice", "set Ash.hero-dice 9"),
        ("effort-bag", "set Ash.bag.red 0"),
    ],
)
def test_the_rest_stays_the_gms(game, line):
    assert isinstance(refusal(table(game), line, "ash"), NotYours)


def test_a_lent_hero_is_written_by_the_seat_that_plays_them():
    host = table("supers", "seat Bex with Ash")
    host.play("set Bex.will 3", "ash")
    assert host.fact("Bex.will") == 3
    assert isinstance(refusal(host, "set Bex.will 4", "bex"), NotYours)


def test_a_players_luck_deals_no_points_until_the_next_deal():
    host = table("supers")
    host.play("add-feat Ash Luck 2", "ash")
    assert host.fact("Ash.hero-points") == 1
    assert "Ash's Luck changes no hero points until the next deal" in " ".join(log(host))
    host.play("session")
    assert host.fact("Ash.hero-points") == 3


@pytest.mark.parametrize(
    ("game", "full", "now"), [("phase-turns", "full-stun", "stun"), ("powers", "max-hp", "hp")]
)
def test_a_higher_full_value_heals_nobody_who_is_hurt(game, full, now):
    host = table(game, f"set Ash.{now} 0")
    down = host.view().characters[0].tags
    host.play(f"set Ash.{full} 90", "ash")
    host.play(f"set Bex.{full} 90", "bex")
    assert (host.fact(f"Ash.{now}"), host.fact(f"Bex.{now}")) == (0, 90)
    assert host.view().characters[0].tags == down != ()
    host.play(f"set Ash.{full} 5", "ash")
    assert host.fact(f"Ash.{now}") == 0


def test_a_counter_that_has_run_down_stays_there_when_its_player_raises_it():
    host = table("hero-dice", "track Ash hp 30\nAsh spend hp 12")
    host.play("track Ash hp 40", "ash")
    assert host.fact("Ash.hp") == 18


@pytest.mark.parametrize("line", ["set Ash.spd 13", "sheet Ash spd=13"])
def test_a_player_keeps_to_the_campaigns_limits(line):
    assert refusal(table("phase-turns", "ruling speed-limit 6"), line, "ash").rules == ("PT-1",)


def test_a_lost_ability_stays_lost():
    host = table("effort-bag", "ability Ash Spark magical\nset Ash.Spark.lost yes")
    host.play("ability Ash Spark magical free", "ash")
    assert host.fact("Ash.Spark.lost") == "yes"
    assert isinstance(refusal(host, "drop-ability Ash Spark", "ash"), NotYours)


def test_a_player_cannot_shed_a_modifier_with_its_roll():
    host = table("hero-dice", "add-roll Ash Bow +5\nadd-roll Ash Axe +2\nmodify Ash Bow -2")
    assert isinstance(refusal(host, "drop-roll Ash Bow", "ash"), NotYours)
    assert host.play("drop-roll Ash Axe", "ash").changes


@pytest.mark.parametrize("game", ["supers", "powers"])
def test_a_running_power_saved_unchanged_stays_on(game):
    line = "power Ash Wings rank=4 effect=Flight duration=sustained"
    host = table(game, f"{line}\nset Ash.Wings.active yes")
    host.play(line, "ash")
    assert host.fact("Ash.Wings.active") == "yes"


def test_many_traits_end_as_given_though_one_rests_on_another():
    host = table("powers", "set Ash.fortitude 3\nset Ash.dodge 2\nsheet Ash stamina=4 fortitude=8 agility=1")
    assert [host.fact(f"Ash.{each}") for each in ("stamina", "fortitude", "dodge")] == [4, 8, 3]


def test_one_skill_or_feat_is_added_changed_and_dropped():
    host = table("powers", 'set Ash.skills "Stealth 5, Expertise (Magic) 2"')
    play('add-skill Ash "expertise: magic" 7\nadd-skill Ash Insight 3\ndrop-skill Ash stealth', host)
    assert host.fact("Ash.skills") == "Expertise (Magic) 7, Insight 3"
    play('add-feat Ash Evasion\nadd-feat Ash "Close Attack" 2\nadd-feat Ash Luck\ndrop-feat Ash luck', host)
    assert host.fact("Ash.feats") == "Evasion, Close Attack 2"
    for line in ('add-skill Ash "Climb, Swim" 2', "drop-feat Ash Luck"):
        with pytest.raises(Unreadable):
            host.play(line)


def test_a_game_without_the_list_says_so():
    assert "no feats" in str(refusal(table("effort-bag"), "add-feat Ash Luck"))


def test_an_npcs_sheet_is_written_out_of_the_players_sight():
    host = table("supers", "sheet Brute will=7\nadd-skill Brute Stealth 9\ndrop-skill Brute Stealth")
    assert not any("Will" in each or "Stealth" in each for each in log(host, "ash"))


@pytest.mark.parametrize("game", GAMES)
def test_a_hero_may_be_called_sheet(game):
    host = play(f"game {game}\nhero Sheet\nsession")
    assert host.play("Sheet throw 1d6", "sheet").throws
