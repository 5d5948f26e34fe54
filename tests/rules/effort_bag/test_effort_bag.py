"""EB-1 to EB-12. Each case is a sentence and a script, with `;` between its lines."""

import pytest
from playing import log, offer, play, refusal, seat_of

START = """game effort-bag; hero Ash skills="climb 2"; hero Bex; npc Cliff; hangup Ash Pride
ability Ash Leap heroic skill=jump; ability Ash Ward magical; ability Ash Glow magical free; session; """
FULL = "set Ash.bag.yellow 5; set Ash.bag.green 1; set Ash.bag.blue 1; set Ash.bag.red 1; "
OPEN = FULL + "Ash challenge Cliff using=climb against=4 [5] [7]; "
TWICE = OPEN + "Ash bid effort [yellow]; Cliff bid 3; "
TAKE = "invoke Ash Pride; Ash accept; "


def table(script=""):
    return play("\n".join(line.strip() for line in (START + script).split(";")))


CASES = {
    "EB-1 the bag lasts, and a session adds a yellow": FULL
    + "session; expect Ash.bag.yellow = 6; expect Ash.bag.red = 1",
    "EB-1 the GM adds and removes any cube": "cubes Ash blue 2; cubes Ash blue -1; expect Ash.bag.blue = 1",
    "EB-1 an absent hero gets nothing": "absent Ash; session; expect Ash.bag.yellow = 1",
    "EB-1 a late hero is welcomed": "hero Cy; expect Cy.bag.yellow = 0; welcome Cy; expect Cy.bag.yellow = 1;"
    "expect Cy.aside = 3",
    "EB-2 a spent cube leaves the bag empty": "Ash pull [yellow]; refuse EB-2 Ash pull",
    "EB-2 a returned cube stays": "ruling pulled-cubes returned; Ash pull; expect Ash.bag.yellow = 1",
    "EB-2 each cube is as likely as another": FULL + "expect Ash.odds.doom = 1/8",
    "EB-3 an ability takes a pull": "Ash activate Leap; expect Ash.activation = triggered;"
    "refuse EB-3 Ash activate Leap; refuse EB-2 Ash activate Leap",
    "EB-3 a free one takes none": "Ash activate Glow; expect Ash.bag.yellow = 1",
    "EB-3 a lost spell waits for the GM": "set Ash.Ward.lost yes; session; refuse EB-3 Ash activate Ward;"
    "restore Ash Ward; Ash activate Ward",
    "EB-4 each side adds a skill or number": OPEN + "expect Ash.score = 7; expect Cliff.score = 11",
    "EB-4 only the side behind bids, 1 or more": OPEN + "refuse EB-4 Cliff bid 1; refuse EB-4 Ash bid 0",
    "EB-4 settling ends the bids": OPEN
    + "expect challenge.winner = none; settle; expect challenge.winner = Cliff; refuse EB-4 Ash bid 9",
    "EB-4 the initiator leads a tie": OPEN + "Ash bid 5; Cliff bid 1; expect challenge.leader = Ash",
    "EB-4 or the last bidder does": OPEN
    + "ruling challenge-ties last-bidder; Ash bid 5; Cliff bid 1; expect challenge.leader = Cliff",
    "EB-5 effort adds their last bid": OPEN
    + "Ash bid 5; Cliff bid 3; Ash bid effort [yellow]; expect Ash.score = 15",
    "EB-5 or draws level": OPEN
    + "ruling effort-bid level; Ash bid 5; Cliff bid 3; Ash bid effort [yellow]; expect Ash.score = 14",
    "EB-6 one effort bid costs nothing": TWICE + "settle; expect Ash.consequence = none",
    "EB-6 a second needs a description": TWICE + "refuse EB-6 Ash bid effort [yellow]",
    "EB-6 a winner's strain stays until cleared": TWICE
    + 'Ash bid effort "hard" [yellow]; settle; consequence Ash "A sprain"; session;'
    "expect Ash.is.strain = yes; clear Ash strain; expect Ash.is.strain = no",
    "EB-6 there is no third, and a loser's is severe": TWICE
    + 'Ash bid effort "hard" [yellow]; Cliff bid 1; refuse EB-6 Ash bid effort "more"; settle;'
    "expect Ash.consequence = severe",
    "EB-7 yellow, yellow, green, then nothing": TAKE * 2
    + "expect Ash.bag.green = 0; "
    + TAKE * 2
    + "expect Ash.bag.yellow = 3; expect Ash.bag.green = 1",
    "EB-7 a session replaces what is left": TAKE + "session; expect Ash.aside = 3",
    "EB-7 the GM changes the list": "aside Ash blue; " + TAKE + "expect Ash.bag.blue = 1",
    "EB-7 nobody invokes their own, or accepts unasked": "refuse EB-7 Ash invoke Ash Pride;"
    "refuse EB-7 Ash accept",
    "EB-8 a veto adds only a red": "invoke Ash Pride; Ash veto; expect Ash.bag.red = 1; expect Ash.aside = 3;"
    "refuse EB-8 Ash veto",
    "EB-9 yellow only works": "Ash activate Leap [yellow]; expect Ash.activation = triggered;"
    "expect Ash.skill.jump = 0",
    "EB-10 green adds a yellow and a blue": OPEN
    + "Ash bid effort [green]; expect Ash.score = 11; expect Ash.bag.yellow = 6; expect Ash.bag.blue = 2",
    "EB-11 the skill in use rises, and the score does not": FULL
    + "Ash challenge Cliff using=climb against=4 offered=lore [5] [7]; Ash bid effort [blue];"
    "expect Ash.skill.climb = 3; expect Ash.skill.lore = 0; expect Ash.score = 11",
    "EB-11 or else the one offered": FULL
    + "Cliff challenge Ash using=4 against=0 offered=lore [5] [1]; Ash bid effort [blue];"
    "expect Ash.skill.lore = 1",
    "EB-11 with neither the GM names one": FULL
    + "Ash pull [blue]; next; epiphany Ash lore; expect Ash.skill.lore = 1",
    "EB-11 an ability's skill rises": FULL + "Ash activate Leap [blue]; expect Ash.skill.jump = 1",
    "EB-12 red loses at once, and counts as overexertion": TWICE
    + 'Ash bid effort "hard" [red]; expect challenge.winner = Cliff; expect Ash.consequence = severe;'
    "expect Ash.backlash = 0",
    "EB-12 a heroic ability only fails": FULL
    + "Ash activate Leap [red]; expect Ash.activation = failed; expect Ash.Leap.lost = no",
    "EB-12 magic brings backlash": FULL
    + "Ash activate Ward [red]; expect Ash.backlash = 1; expect Ash.Ward.lost = yes",
    "EB-12 a safe spell is kept": FULL
    + "ability Ash Ward magical safe; Ash activate Ward [red]; expect Ash.backlash = 1;"
    "expect Ash.Ward.lost = no",
    "EB-12 a reverie loses its spell": FULL
    + "Ash challenge Cliff using=0 against=4 reverie spell=Ward [1] [7]; Ash bid effort [red];"
    "expect Ash.Ward.lost = yes",
    "EB-12 the spell may be the challenged side's": FULL
    + "Cliff challenge Ash using=4 against=0 reverie spell=Ward [7] [1]; Ash bid effort [red];"
    "expect Ash.Ward.lost = yes; refuse EB-3 Cliff challenge Ash spell=Ward",
    "EB-4 nobody leads a cancelled challenge": OPEN + "cancel; expect challenge.leader = none",
    "EB-4 the winner still leads a settled one": OPEN + "settle; expect challenge.leader = Cliff",
    "EB-6 a cleared consequence is gone": TWICE
    + 'Ash bid effort "hard" [yellow]; settle; session; expect Ash.consequence = strain; clear Ash strain;'
    "expect Ash.consequence = none; undo; expect Ash.consequence = strain",
    "EB-11 any pull in a challenge raises its skill": OPEN
    + "set Ash.bag.blue 2; Ash pull [blue]; Ash activate Ward [blue]; expect Ash.skill.climb = 4;"
    "expect Ash.score = 7",
    "EB-11 but not one with a skill of its own": OPEN
    + "Ash activate Leap [blue]; expect Ash.skill.jump = 1; expect Ash.skill.climb = 2",
    "EB-11 nor a bystander's, nor one after it": OPEN
    + "set Bex.bag.blue 1; Bex pull [blue]; epiphany Bex lore; settle; Ash pull [blue]; epiphany Ash lore;"
    "expect Ash.skill.climb = 2",
    "T-6 a pull forced from an empty bag is a yellow": OPEN
    + "set Bex.bag.yellow 0; ability Bex Leap heroic; force Bex activate Leap; force Bex pull [yellow];"
    "expect Bex.activation = triggered; refuse T-4 force Bex pull [red]; expect Bex.bag.yellow = 0",
    "T-6 and so is an effort bid": "Ash pull; Ash challenge Cliff using=climb against=4 [5] [7];"
    "force Ash bid effort; expect Ash.score = 11; expect Ash.bag.yellow = 0",
    "T-6 a hero's answer can be forced with no invocation": "force Ash accept; force Ash veto;"
    "expect Ash.bag.yellow = 2; expect Ash.bag.red = 1; refuse EB-8 force Cliff veto",
    "T-5 an undone cube comes out again": "set Ash.bag.yellow 99; set Ash.bag.red 1; Ash pull [red]; undo;"
    "expect Ash.bag.red = 1; Ash pull; expect Ash.bag.red = 0",
    "T-5 unless it has left the bag": "set Ash.bag.red 1; Ash pull [red]; undo; set Ash.bag.red 0; Ash pull;"
    "expect Ash.bag.yellow = 0",
}


@pytest.mark.parametrize("sentence", CASES)
def test_the_rule_holds(sentence):
    table(CASES[sentence])


def test_a_player_pulls_once_for_an_accepted_action_with_the_confirmed_skill():
    host = table(FULL)
    seat = seat_of(host, "Ash")
    assert "not accepted" in str(refusal(host, "Ash pull", seat))
    host.play("allow-pull Ash skill=climb")
    assert "not confirmed" in str(refusal(host, "Ash pull skill=lore", seat))
    host.play("Ash pull [blue]", seat)
    play("expect Ash.skill.climb = 3", host)
    assert "T-5" in str(refusal(host, "undo", seat))
    assert "not accepted" in str(refusal(host, "Ash pull", seat))


def test_the_offer_of_an_effort_bid_says_where_it_leaves_the_scores():
    host = table(OPEN)
    assert "11 to 11" in offer(host, "Bid effort", seat_of(host, "Ash")).note


@pytest.mark.parametrize(
    "line", ["settle", "cubes Ash blue", "restore Ash Ward", "invoke Ash Pride", "Ash bid 1"]
)
def test_a_player_moves_neither_for_the_gm_nor_for_another(line):
    host = table(OPEN)
    assert "T-9" in str(refusal(host, line, seat_of(host, "Bex")))


def test_one_player_invokes_and_the_other_answers():
    host = table()
    host.play("Bex invoke Ash Pride", seat_of(host, "Bex"))
    host.play("Ash accept", seat_of(host, "Ash"))
    play("expect Ash.bag.yellow = 2\nexpect Bex.bag.yellow = 1", host)


def test_two_heroes_on_one_seat_share_a_bag_and_do_not_invoke_each_other():
    table(
        "seat Bex with Ash; set Ash.bag.yellow 0; session; expect Bex.bag.yellow = 1;"
        "refuse EB-7 Bex invoke Ash Pride; Bex pull; refuse EB-2 Ash pull"
    )


def test_a_seat_is_refreshed_while_either_of_its_heroes_is_there():
    table("seat Bex with Ash; set Ash.bag.yellow 0; absent Ash; session; expect Bex.bag.yellow = 1")


@pytest.mark.parametrize("who", ["Ash", "Cliff"])
def test_removing_either_side_ends_the_challenge(who):
    table(OPEN + f"remove {who}; refuse EB-4 settle")


@pytest.mark.parametrize(("game", "first"), [("effort-bag", "Ask to pull"), ("supers +effort-bag", "Roll")])
def test_the_pull_comes_before_the_roll_in_its_own_game(game, first):
    host = play(f"game {game}\nhero Ash")
    shown = host.view(seat_of(host, "Ash")).offers
    assert next(each.label for each in shown if each.place == "main") == first


def test_strain_reads_as_a_sentence_in_the_log():
    host = play("game effort-bag\nhero Ash\ninflict Ash strain\nclear Ash strain")
    assert log(host)[-2:] == ["Ash is strained.", "Ash is no longer strained."]
