"""SH-8: counters and rests, in every game."""

import pytest
from playing import log, offer, offers, play, refusal

from derring.core.panels import Meter
from derring.core.state import DISPLAY, GM
from derring.errors import Unreadable
from derring.games import GAMES

TIMES = ("fight", "short-rest", "long-rest", "session", "never")


def table(text="", game="supers"):
    return play(text, play(f"game {game}\nhero Ash\nhero Bex\nnpc Ogre\nsession"))


def meters(host, who, seat=GM):
    return next(each for each in host.view(seat).characters if each.name == who).meters


@pytest.mark.parametrize("game", GAMES)
def test_a_counter_is_spent_and_regained_between_nothing_and_full(game):
    host = table('track Ash "Spell slots" 4\nAsh spend spell-slots\nAsh spend "SPELL slots" 2', game)
    assert host.fact("Ash.spell-slots") == 1
    assert Meter("Spell slots", 1, "bar", 4, last=True) in meters(host, "Ash", "bex")
    assert refusal(host, "Ash spend spell-slots 2", "ash").rules == ("SH-8",)
    play("force Ash spend spell-slots 2\nexpect Ash.spell-slots = 0\nAsh regain spell-slots 9", host)
    assert log(host)[-1] == "Ash regains 4 Spell slots, and has 4 of 4."
    play("undo\nexpect Ash.spell-slots = 0", host)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("line", "filled"),
    [
        ("fight Ash Bex Ogre", {"fight"}),
        ("rest short", {"short-rest"}),
        ("rest long", {"short-rest", "long-rest"}),
        ("session", {"session"}),
    ],
)
def test_each_fills_at_its_own_time(game, line, filled):
    spent = "".join(f"track Ash per-{each} 3 refill={each}\nAsh spend per-{each}\n" for each in TIMES)
    host = table(f"{spent}track Ash arrows 3\nAsh spend arrows\n{line}", game)
    assert {each for each in TIMES if host.fact(f"Ash.per-{each}") == 3} == filled
    assert host.fact("Ash.arrows") == 2


@pytest.mark.parametrize("game", ["supers", "hero-dice"])
@pytest.mark.parametrize(
    ("who", "after"), [("", [3, 2, 2]), ("Bex", [2, 3, 2]), ("Ogre", [2, 2, 3]), ("all Ogre", [3, 2, 3])]
)
def test_a_rest_is_for_the_heroes_present_or_those_named(game, who, after):
    everyone = ("Ash", "Bex", "Ogre")
    spent = "".join(f"track {each} ki 3 refill=short-rest\n{each} spend ki\n" for each in everyone)
    host = table(f"{spent}absent Bex\nrest short {who}", game)
    assert [host.fact(f"{each}.ki") for each in everyone] == after


def test_rests_have_buttons_once_something_would_fill():
    assert offers(table("track Ash arrows 20"), "rest") == []
    assert offer(table("track Ash ki 2 refill=long-rest"), "Long rest").line == "rest long"


def test_between_fights_the_rests_are_one_plain_button_each_and_next_makes_room():
    host = table("session", "hero-dice")
    bar = {each.label: each for each in host.view(GM).offers if not each.who and each.place == "quick"}
    assert [label for label in bar if "rest" in label.lower()] == ["Short rest", "Long rest"]
    assert not any(bar[each].blanks for each in ("Short rest", "Long rest"))
    assert offer(host, "Next").place == offer(host, "Rest only some").place == "more"
    assert offer(table("session", "supers"), "Next").place == "quick"


def test_a_rest_does_no_more_in_powers():
    table(
        "inflict Ash fatigued\nset Ash.victory-points 0\nrest long\n"
        "expect Ash.is.fatigued = yes\nexpect Ash.victory-points = 0",
        "powers",
    )


@pytest.mark.parametrize(
    ("again", "left", "after_a_rest"),
    [("38", 26, 38), ("38 refill=never", 26, 26), ("5", 0, 5)],
)
def test_tracking_again_keeps_what_is_spent(again, left, after_a_rest):
    host = table(f"track Ash mana 30 refill=long-rest\nAsh spend mana 12\ntrack Ash Mana {again}")
    assert host.fact("Ash.mana") == left
    assert play("rest long", host).fact("Ash.mana") == after_a_rest


@pytest.mark.parametrize(
    ("game", "taken"),
    [("powers", "hp"), ("phase-turns", "STUN"), ("supers", "fort"), ("hero-dice", '"Hero Dice"')],
)
def test_a_counter_cannot_take_the_name_of_a_fact(game, taken):
    assert refusal(table(game=game), f"force track Ash {taken} 5").rules == ("SH-8",)


def test_set_keeps_within_the_counter():
    host = table("track Ash ki 4\nset Ash.ki 1\nexpect Ash.ki = 1")
    assert refusal(host, "set Ash.ki 5").rules == refusal(host, "set Ash.ki -1").rules == ("SH-8", "T-6")


@pytest.mark.parametrize("line", ["Ash spend ki", "expect Ash.ki = 4", "untrack Ash ki", "track Ash 5 5"])
def test_an_untracked_counter_is_gone(line):
    host = table("track Ash ki 4\nuntrack Ash KI")
    with pytest.raises(Unreadable):
        host.fact("Ash.ki") if line.startswith("expect") else host.play(line, GM)


def test_the_thirty_first_counter_is_refused():
    host = table("".join(f"track Ash c{n} 1\n" for n in range(30)) + "track Ash c0 2")
    assert "at most 30" in str(refusal(host, "track Ash more 1"))


def test_spend_and_regain_are_one_tap_beside_the_bar():
    host = table("track Ash ki 4")
    for verb in ("spend", "regain"):
        button = offer(host, verb, "ash")
        assert (button.line, button.about, button.ask) == (f"Ash {verb} ki", "ki", False)
        assert "amount" in [blank.name for blank in button.blanks]
    assert offers(host, "spend", "bex") == []


@pytest.mark.parametrize("seat", ["ash", DISPLAY])
def test_an_npcs_counters_reach_no_player(seat):
    host = table(game="hero-dice")
    before = host.view(seat)
    play("track Ogre rage 7 refill=short-rest\nOgre spend rage 2\nrest short Ogre\nset Ogre.rage 1", host)
    after = host.view(seat)
    assert (after.characters, after.log) == (before.characters, before.log)


def test_a_member_of_a_mob_leaves_with_counters_of_their_own():
    host = table("npc Bandits count=3\ntrack Bandits bolts 5\nBandits spend bolts\nsplit Bandits as Red")
    assert "Bandits spend 1 bolts each, and have 4 of 5." in log(host)
    play("Red spend bolts 3\nexpect Red.bolts = 1\nexpect Bandits.bolts = 4", host)


@pytest.mark.parametrize("called", ["Rest", "Track", "Note", "Spend", "Regain", "Complication", "Long"])
def test_a_new_verb_takes_no_name_away(called):
    table(f"""hero {called}
        {called} roll +2 [9]
        expect {called}.roll.total = 11
        track {called} ki 3 refill=long-rest
        {called} spend ki
        expect {called}.ki = 2
        rest long {called}
        expect {called}.ki = 3
    """)


def test_capitals_tell_two_heroes_who_are_both_named_for_verbs_apart():
    table("""hero Track
        hero Spend
        track Track ki 3
        track Spend ki 5
        Track spend ki 2
        expect Track.ki = 1
        expect Spend.ki = 5
    """)


def test_a_fixed_counter_is_a_figure_with_no_bar_or_buttons():
    host = table("track Ash ac 17 refill=fixed\nexpect Ash.ac = 17", "plain")
    [ash] = [each for each in host.view().characters if each.name == "Ash"]
    assert [(each.label, each.value) for each in ash.figures if each.key] == [("ac", "17")]
    assert not ash.meters and not offers(host, "spend") and not offers(host, "regain")
    assert log(host)[-1] == "Ash has ac 17."
