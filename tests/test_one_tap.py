"""What the buttons offer: above all, that each common move is in sight and takes one tap."""

import pytest
from playing import offer, play, seat_of

from derring.core.state import GM
from derring.games import GAMES
from derring.table.host import Host

FAILED = "Ash roll save +0 vs 18 [8]"
VOTE = (FAILED, "Ash ask-party")
FIGHT = "fight Ash Brute Bex"
WAVE = "power Ash Wave rank=8 range=ranged descriptors=water"
GLOW = "power Ash Glow effect=Environment rank=4 descriptors=light duration="
LIT = (FIGHT, "Ash use Glow", "resolve", "next")
KEPT_UP = (GLOW + "concentration", *LIT, "next", "next")
SMOKE = "power Brute Smoke effect=Environment rank=4 descriptors=darkness"
COUNTERED = (GLOW + "sustained", SMOKE, *LIT, "Brute counter Ash.Glow with Smoke [0 0 -]", "next", "next")
BLAST = "power Brute Blast rank=8 range=ranged descriptors="
READIED = (WAVE, FIGHT, "Ash ready Wave", "next", "Brute use Blast at Bex")
INVOKED = ("hangup Ash Pride", "invoke Ash Pride")
MOVES = [
    *[(game, "Ash", "Roll", ()) for game in GAMES],
    ("supers", "gm", "Award hero point", ()),
    ("supers", "Ash", "Improve Roll", (FAILED,)),
    ("supers", "Ash", "Cancel Fatigue", (FIGHT, "Ash effort surge", "next", "next", "next")),
    ("supers", "gm", "Announce", (FAILED,)),
    ("supers", "gm", "Next", (FIGHT,)),
    ("hero-dice", "Ash", "Add a die", (FAILED,)),
    ("hero-dice", "gm", "Free die", (FAILED,)),
    ("hero-dice", "Bex", "Agree", VOTE),
    ("hero-dice", "gm", "Table agrees", VOTE),
    ("hero-dice", "gm", "Award all a Hero Die", ()),
    ("hero-dice", "gm", "Short rest", ()),
    ("hero-dice", "gm", "Long rest", ()),
    ("powers", "Ash", "Ready Wave", (WAVE, FIGHT)),
    ("powers", "Ash", "Counter with Wave", (BLAST + "fire", *READIED)),
    ("powers", "gm", "water and sonic oppose", (BLAST + "sonic", *READIED)),
    ("powers", "Ash", "Concentrate on Glow", KEPT_UP),
    ("powers", "Ash", "Stop Glow", KEPT_UP),
    ("powers", "Ash", "Recreate Glow", COUNTERED),
    ("phase-turns", "Ash", "Half", (FIGHT,)),
    ("phase-turns", "Ash", "Full", (FIGHT,)),
    ("phase-turns", "Ash", "Attack Brute with Strike", (FIGHT,)),
    ("phase-turns", "Ash", "Hold 1 and end", (FIGHT, "Ash act full")),
    ("phase-turns", "Ash", "Resume", (FIGHT, "next", "Brute act half", "Ash act half")),
    ("phase-turns", "Ash", "Recover", (FIGHT, "Ash act half end=3")),
    ("effort-bag", "gm", "Pull", ()),
    ("effort-bag", "gm", "Invoke Pride", INVOKED[:1]),
    ("effort-bag", "Ash", "Accept", INVOKED),
    ("effort-bag", "Ash", "Veto", INVOKED),
]


def table(game, *lines):
    host = Host.new(game, ["Ash", "Bex"], lines=["npc Brute", *lines], seed=1)
    return host, {"gm": GM} | {names[0]: seat for seat, names in host.seats().items()}


@pytest.mark.parametrize(("game", "player", "label", "lines"), MOVES)
def test_a_common_move_is_one_tap(game, player, label, lines):
    host, seats = table(game, *lines)
    offer = next(each for each in host.view(seats[player]).offers if each.label == label)
    assert (offer.ask, offer.place == "more", offer.reasons) == (False, False, ())
    before = host.view().log
    host.play(offer.line, seats[player], stamp=offer.stamp)
    assert host.view().log != before


@pytest.mark.parametrize(
    ("lines", "label", "left"),
    [
        (["call all save vs 15"], "Cancel", []),
        (["call all save vs 15", "call Brute skill"], "Cancel for Bex", ["Ash", "Brute"]),
    ],
)
def test_cancel_on_a_call_drops_no_other_call(lines, label, left):
    host, _ = table("supers", *lines)
    host.play(next(each.line for each in host.view().offers if each.label == label))
    assert [each.who for each in host.view().waiting] == left


def test_a_player_is_not_asked_for_a_difficulty_that_the_gm_has_set():
    host, seats = table("supers", "call Ash save vs 15")
    for hero, asked in [("Ash", False), ("Bex", True)]:
        roll = next(each for each in host.view(seats[hero]).offers if each.label == "Roll")
        assert ("Difficulty" in [blank.label for blank in roll.blanks]) == asked


def test_a_dodge_that_gains_nothing_says_so():
    host, seats = table("supers")
    dodge = next(each for each in host.view(seats["Ash"]).offers if each.verb == "dodge")
    assert dodge.label == "Dodge"
    assert "add nothing" in dodge.note


def test_a_hero_sees_surge_once_their_action_is_spent_and_dodge_once_their_turn_is_over():
    host = play(f"game supers\nhero Ash\nhero Bex\nnpc Brute\nset Ash.defense-bonus 4\nsession\n{FIGHT}")

    def in_sight():
        offers = host.view(seat_of(host, "Ash")).offers
        return {each.verb for each in offers if each.place == "quick"} & {"effort surge", "dodge"}

    assert in_sight() == set()
    host.play(offer(host, "Standard action", who="Ash").line)
    assert in_sight() == {"effort surge"}
    host.play("next")
    assert in_sight() == {"dodge"}
