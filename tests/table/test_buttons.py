"""Buttons say what they will do, and the likeliest is in sight."""

import pytest
from playing import offer, offers, play, refusal, seat_of

from derring.core.state import GM
from derring.web.rendering.screens import folded, gather_calls, promote_asked_roll, sort_offers

PARTY = "game supers\nhero Ash\nhero Bex\nhero Cor\nnpc Brute\nsession\n"
FIGHT = PARTY + "fight Brute Ash Bex\n"


def laid_out(host, seat=GM):
    view = host.view(seat)
    sorted_offers = sort_offers(view.offers)
    return gather_calls(view.waiting, sorted_offers.cards), sorted_offers


@pytest.mark.parametrize("label", ["Next", "End fight"])
@pytest.mark.parametrize("lines", ["hit Ash 5", "Brute attack Ash [20]"])
def test_the_gm_is_asked_before_the_table_throws_a_heros_dice(label, lines):
    button = offer(play(FIGHT + lines), label)
    assert (button.ask, len(button.throws)) == (True, 1)
    assert button.note.startswith("Ash must still roll.")


@pytest.mark.parametrize(("lines", "throws"), [("", 0), ("Brute attack Ash [1]", 0), ("hit Brute 5", 1)])
def test_next_is_otherwise_one_tap(lines, throws):
    button = offer(play(FIGHT + lines), "Next")
    assert (button.ask, len(button.throws)) == (False, throws)


@pytest.mark.parametrize(
    ("lines", "large"),
    [("", "Roll"), ("fight", "Initiative for Ash"), ("hit Ash 5", "Toughness save"), ("hit Bex 5", "Roll")],
)
def test_the_roll_that_is_asked_of_a_hero_is_their_large_button(lines, large):
    host = play(PARTY + lines)
    cards, buttons = laid_out(host, seat_of(host, "Ash"))
    promote_asked_roll("Ash", cards, buttons)
    assert [each.label for each in buttons.main["Ash"]] == [large]
    assert "Roll" in [each.label for each in buttons.main["Ash"] + buttons.quick["Ash"]]


def test_roll_is_small_while_a_heros_save_is_open():
    host = play(PARTY + "hit Ash 5\nAsh resist [3]")
    cards, buttons = laid_out(host, seat_of(host, "Ash"))
    promote_asked_roll("Ash", cards, buttons)
    assert (buttons.main["Ash"], buttons.quick["Ash"][0].label) == ((), "Roll")


def test_what_is_spent_or_out_of_reach_is_not_among_the_small_buttons():
    host = play("""
        game supers-3e
        hero Wisp
        npc Slag
        power Wisp Shroud effect="Force Field" rank=7 descriptors=water
        power Slag Crust effect="Force Field" rank=4 descriptors=fire
        fight Wisp Slag
        Wisp use Shroud
        resolve
        next
        Slag use Crust
        resolve
        Slag act standard
    """)
    for label in ("Counter Wisp's Shroud with Crust", "Stop Crust", "Standard action"):
        button = offer(host, label, who="Slag")
        assert (button.place, bool(button.reasons)) == ("more", True)


def test_a_late_hero_is_tagged_until_welcomed():
    def tags(host):
        return [tag.text for each in host.view().characters for tag in each.tags]

    host = play("game supers\nhero Ash\nsession\nhero Cy")
    assert tags(host) == ["not dealt in"]
    assert tags(play("welcome Cy", host)) == []


def test_the_roll_that_a_heros_own_power_leads_to_is_their_large_button():
    host = play("game powers\nhero Ash\nnpc Brute\npower Ash Blast rank=5\nAsh use Blast at Brute")
    cards, buttons = laid_out(host, seat_of(host, "Ash"))
    promote_asked_roll("Ash", cards, buttons)
    assert buttons.main["Ash"][0].label == "Roll to hit"


def test_a_free_die_on_an_open_roll_is_not_the_large_button():
    host = play("game hero-dice\nhero Ash\nsession\nAsh roll +0 [3]")
    cards, buttons = laid_out(host)
    assert offer(host, "Free die").throws
    promote_asked_roll("Ash", cards, buttons)
    assert buttons.main["Ash"][0].label == "Roll"


def test_leftover_initiative_folds_away_and_the_first_attack_does_not():
    host = play(PARTY + "fight\nBrute initiative [20]\nresolve [3] [2] [1]\nBrute attack Ash [15]")
    cards, _ = laid_out(host)
    shut = folded(cards)
    assert [(each.sort, at in shut) for at, each in cards] == [("initiative", True)] * 3 + [("attack", False)]


def test_a_closed_secret_roll_can_still_be_announced():
    host = play(PARTY + "Ash roll +0 vs 12 secret [15]\nclose")
    button = offer(host, "Announce last roll")
    assert button.place == "quick"
    assert host.play(button.line, stamp=button.stamp).log[0].public == "Ash's 15 succeeds."
    assert not offers(host, "Announce last roll")


def test_a_difficulty_is_corrected_from_what_it_was_and_stays_secret():
    host = play(PARTY + "Ash roll +0 vs 21 secret [15]")
    assert offer(host, "Change difficulty").line == "difficulty Ash 21 secret"


def test_changing_a_rolls_kind_brings_that_kinds_rules():
    host = play(PARTY + "Ash roll +30 vs 10 [1]")
    assert offer(host, "Change kind").line == "roll kind Ash ability"
    assert host.play("roll kind Ash attack").log[0].gm == "Ash's roll is an attack; now 31: failure."
    assert host.view().waiting[0].card.title == "Ash: an attack"
    host.play("Bex attack Brute [10]")
    assert refusal(host, "roll kind Bex skill").reasons[0].firm


def test_a_point_and_a_check_against_a_stun_are_called_different_things():
    host = play("game powers\nhero Ash\nsession\ninflict Ash stunned rank=3 cause=affliction")
    labels = {each.verb: each.label for each in host.view().offers if each.who == "Ash"}
    assert (labels["recover stunned"], labels["shake-off"]) == ("Recover from stunned", "Shake off stunned")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("set ash.attack-bonus 5", "The GM sets Ash's Attack bonus to 5."),
        ("set Ash.hero-points 3", "The GM sets Ash's hero points to 3."),
        ("set Ash.is.stunned yes", "The GM sets Ash's being stunned to yes."),
        ('set Ash.feats ""', "The GM sets Ash's Feats to nothing."),
        ("set round 3", "The GM sets the round to 3."),
        ("ruling show-odds no", "Ruling on T-10: Do the buttons show the odds? No."),
    ],
)
def test_the_log_has_words_and_not_keys(line, said):
    assert play(FIGHT).play(line).log[0].gm == said


def test_luck_counts_as_soon_as_it_is_on_the_sheet():
    play("""
        game supers
        hero Ash
        session
        set Ash.feats "Luck 20"
        set Ash.feats "Luck 2"
        expect Ash.hero-points = 3
        set Ash.feats "Luck 2, Evasion"
        expect Ash.hero-points = 3
        hero Dee
        set Dee.feats "Luck 1"
        welcome Dee
        expect Dee.hero-points = 2
        session
        expect Ash.hero-points = 3
    """)
