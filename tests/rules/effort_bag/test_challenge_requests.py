"""EB-4 from a phone: the GM says what a challenge is against, and allows each bid."""

import pytest
from playing import offer, play, refusal

CLIFF = 'game effort-bag\nhero Ash skills="climb 2"\nnpc Cliff skills="{}"\nsession\n'
BEHIND = CLIFF.format("sheer 4") + "Ash challenge Cliff using=climb [3] [9]"


@pytest.mark.parametrize(("skills", "score"), [("sheer 4, wet 1", 11), ("sheer 4, climb 1", 8), ("", 7)])
def test_the_gm_is_asked_and_the_other_side_opens_at_its_skill(skills, score):
    host = play(CLIFF.format(skills))
    host.play(offer(host, "Challenge", "ash").line + " [5]", "ash")
    assert host.fact("challenge.leader") == "none"
    allow = offer(host, "allow-challenge")
    assert not allow.ask
    host.play(f"{allow.line} [7]")
    assert (host.fact("Ash.score"), host.fact("Cliff.score")) == (7, score)
    assert refusal(host, allow.line).rules == ("EB-4",)


def test_the_gm_may_name_another_number_and_both_faces_may_come_from_the_phone():
    host = play(CLIFF.format("sheer 4"))
    host.play("Ash challenge Cliff using=climb against=0 [5] [7]", "ash")
    assert refusal(host, "Ash challenge Cliff", "ash").rules == ("EB-4",)
    play("allow-challenge Ash against=6\nexpect Cliff.score = 13", host)


def test_a_players_bid_needs_a_reason_and_the_gms_word():
    host = play(BEHIND)
    assert refusal(host, "Ash bid 500", "ash").rules == ("EB-4",)
    host.play('Ash bid 500 "a rope"', "ash")
    assert host.fact("Ash.score") == 5
    assert offer(host, "allow-bid").label == "Allow +500"
    play("allow-bid Ash 2\nexpect Ash.score = 7\nrefuse EB-4 allow-bid Ash", host)


@pytest.mark.parametrize("first", ["settle", "cancel Ash bid-request", "Ash bid effort [yellow]"])
def test_a_bid_that_has_been_overtaken_cannot_be_allowed(first):
    host = play(BEHIND)
    host.play('Ash bid 3 "a rope"', "ash")
    play(f"{first}\nrefuse EB-4 allow-bid Ash", host)


@pytest.mark.parametrize("typed", ["climb 2 lore 1", "climb 2, lore 1", "climb +2  lore 1"])
def test_skills_need_no_commas(typed):
    play(f'game effort-bag\nhero Ash skills="{typed}"\nexpect Ash.skill.climb = 2\nexpect Ash.skill.lore = 1')


def test_the_gm_sees_what_a_phone_says_of_the_other_side_and_may_throw_its_die():
    host = play(CLIFF.format("sheer 4"))
    host.play("Ash challenge Cliff using=climb against=-9 [10] [1]", "ash")
    [asked] = host.view().waiting
    assert asked.card.lines[1:] == (
        "They ask that it be against -9",
        "They give a 1 for the other side's die",
    )
    play("allow-challenge Ash against=sheer [6]\nexpect Cliff.score = 10", host)


def test_a_request_and_its_die_outlast_next_and_each_has_one_button_to_refuse_it():
    host = play(CLIFF.format("sheer 4"))
    host.play("Ash challenge Cliff using=climb [1]", "ash")
    host.play("next")
    assert [each.label for each in host.view().offers if "-request" in each.line] == ["No challenge"]
    play("allow-challenge Ash [9]\nexpect Ash.score = 3", host)
    host.play('Ash bid 2 "a rope"', "ash")
    assert [each.label for each in host.view().offers if "-request" in each.line] == ["Not for that"]
