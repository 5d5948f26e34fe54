"""A form's line, wording, price, odds and throws follow its fields."""

from fractions import Fraction
from random import Random

import pytest
from conformance.secrecy import with_other_secrets
from helpers.mixes import cases
from playing import offer, play, seat_of
from wandering import WORDS, pick, start

from derring.core.state import GM
from derring.errors import DerringError, NotYours
from derring.games import GAMES
from derring.table.views.forms import fill, reworded
from derring.web.rendering.templates import setter

BRAWL = """
    game supers
    hero Ash attack-bonus=5
    hero Bex
    npc Smash defense-bonus=2
    npc "Old Viper" defense-bonus=8
    npc Lurker hidden
    session
    fight Ash Smash Bex "Old Viper"
"""


def filled(host, label, seat=GM, who=None, throws=(), **values):
    return fill(host.state, seat, offer(host, label, seat, who), values, throws)


def test_an_attack_names_its_target_and_has_that_targets_odds():
    host = play(BRAWL)
    first, other = (filled(host, "Attack", who="Ash", **each).offer for each in ({}, {"target": "Old Viper"}))
    assert (first.label, first.odds.text) == ("Attack Smash", "70% to hit")
    assert (other.label, other.odds.text) == ("Attack Old Viper", "40% to hit")
    assert filled(host, "Attack", who="Ash", bonus="-20").offer.odds.exact == "1/20"
    assert "on Old Viper" in host.play(other.line).log[0].gm


DUEL = """
    game phase-turns
    hero Ash ocv=7
    hero Bex dcv=9
    npc Smash dcv=7
    npc Viper dcv=9
    fight Ash Bex Smash Viper
"""


def test_an_attack_that_is_only_declared_has_the_odds_of_its_roll():
    host = play(DUEL)
    label, ash = "Attack Smash with Strike", seat_of(host, "Ash")
    changes = {}, {"target": "Viper"}, {"target": "Viper", "ocv": "+2"}
    odds = [filled(host, label, who="Ash", **each).offer.odds.exact for each in changes]
    assert odds == ["5/8", "3/8", "5/8"]
    seen = {filled(host, label, ash, target=each).offer.odds.text for each in ("Smash", "Viper")}
    assert seen == {"50% to hit if their DCV is 8"}
    assert filled(host, label, ash, target="Bex").offer.odds.exact == "3/8"
    host.play("ruling show-odds no")
    assert filled(host, label, who="Ash").offer.odds is None


def test_a_power_has_the_odds_of_its_roll_to_hit():
    host = play("game powers\nhero Ash\nnpc Smash\nnpc Viper dodge=2\npower Ash Blast rank=5 range=ranged")
    first, other = (filled(host, "Use Blast at Smash", target=each).offer for each in ("Smash", "Viper"))
    host.play(other.line)
    assert first.odds != other.odds == offer(host, "Roll to hit").odds


def test_a_player_gets_their_own_totals_and_not_an_npcs_defense():
    host = play(BRAWL)
    ash = seat_of(host, "Ash")
    odds = [filled(host, "Attack", ash, target=each).offer.odds for each in ("Smash", "Old Viper", "Bex")]
    assert [each.text for each in odds] == ["50% to reach 16", "50% to reach 16", "80% to hit"]
    hidden, nobody = (filled(host, "Attack", ash, target=each).problem for each in ("Lurker", "Lurkez"))
    assert hidden == nobody.replace("Lurkez", "Lurker") == 'Unknown name "Lurker".'


def test_a_rider_counts_in_the_odds():
    host = play("game powers\nhero Ash\nsession\ninflict Ash dazed rank=2 cause=affliction")
    odds = [filled(host, "Shake off dazed", effort=each).offer.odds.exact for each in ("", "on")]
    assert [Fraction(each) for each in odds] == [Fraction(4, 27), Fraction(10, 27)]


def test_a_rider_counts_in_the_price_and_the_throws():
    host = play(BRAWL.replace("supers", "supers +hero-dice"))
    plain, with_die = (filled(host, "Roll", who="Ash", **{"hero-die": each}).offer for each in ("", "on"))
    assert (plain.price, [each.shape for each in plain.throws]) == ((), ["d20"])
    assert (with_die.price, [each.shape for each in with_die.throws]) == (("1 Hero Die",), ["d20", "d6"])


def test_the_rules_against_a_move_follow_its_fields():
    host = play(BRAWL)
    assert filled(host, "Move in the order", who="Bex", after="Smash").offer.reasons == ()
    [why] = filled(host, "Move in the order", who="Bex", after="Bex").offer.reasons
    assert why.rule == "T-8"


def test_text_stays_text_and_what_cannot_be_read_is_named():
    host = play(BRAWL)
    host.play(filled(host, "Add NPC", name='The "Ace" [1] # hidden').offer.line)
    assert [each.name for each in host.view().characters if each.name.startswith("The")] == [
        'The "Ace" [1] # hidden'
    ]
    assert filled(host, "Add NPC", name=" ").problem == "Name is needed."
    assert "whole number" in filled(host, "Add NPC", name="Mob", count="2 hidden").problem


def test_an_emptied_figure_is_set_to_nothing():
    host = play('game supers\nhero Ash feats="Evasion"')
    [feats] = [each for each in host.view().characters[0].figures if each.label == "Feats"]
    host.play(fill(host.state, GM, setter(feats, "Ash"), {"value": ""}).offer.line)
    assert host.fact("Ash.feats") == ""


def test_another_seats_form_is_refused():
    host = play(BRAWL)
    with pytest.raises(NotYours):
        fill(host.state, seat_of(host, "Bex"), offer(host, "Attack", who="Ash"), {})


@pytest.mark.parametrize(
    ("label", "changes", "now"),
    [
        ("Attack Smash", [("Smash", "Viper")], "Attack Viper"),
        ("Attack Al with Alloy", [("Al", "Bo")], "Attack Bo with Alloy"),
        ("Fire before Ice", [("Fire", "Ice"), ("Ice", "Fire")], "Ice before Fire"),
        ("Short rest", [("short", "long")], "Long rest"),
        ("Abort to Martial Dodge", [("martial-dodge", "martial-block")], "Abort to Martial Block"),
        ("Use Blast at Smash", [("Smash", "")], ""),
        ("Use Blast", [("", "Smash")], "Use Blast"),
    ],
)
def test_a_button_never_names_a_value_that_was_changed(label, changes, now):
    assert reworded(label, changes) == now


def test_the_gms_keypad_goes_on_to_the_dice_that_the_last_ones_lead_to():
    host = play(BRAWL + "    hit Ash 5\n    hit Bex 5")
    wanted = [
        [each.label for each in filled(host, "Next", throws=given).offer.throws]
        for given in ([], ["20"], ["20", "3"], [""])
    ]
    assert wanted == [["Ash (d20)"], ["Ash (d20)", "Bex (d20)"], ["Ash (d20)", "Bex (d20)"], ["Ash (d20)"]]
    host.play(filled(host, "Next", throws=["20", "3"]).offer.line)
    assert (host.fact("Ash.roll.natural"), host.fact("Bex.roll.natural")) == (20, 3)


def random_values(form, random):
    values = {}
    for blank in form.blanks:
        if blank.kind == "fixed" or (random.random() < 0.5 and (blank.value or not blank.required)):
            continue
        if blank.kind == "flag":
            values[blank.name] = "on"
        elif blank.kind == "many":
            values[blank.name] = tuple(random.sample(blank.choices, min(2, len(blank.choices))))
        elif blank.kind == "number":
            values[blank.name] = str(random.randint(max(blank.low, -2), min(blank.high, 16)))
        else:
            values[blank.name] = random.choice(blank.choices or WORDS)
    return values


@pytest.mark.parametrize("mix", cases([*GAMES, "supers +hero-dice", "phase-turns +extra-effort"], GAMES))
def test_any_form_tells_the_truth_and_no_secret(mix):
    random, host, checked = Random(mix), start(mix, 1), 0
    for _ in range(25):
        seat = random.choice(list(host.seats()))
        twin = with_other_secrets(host, seat)
        for form in (each for each in host.view(seat).offers if each.blanks):
            values = random_values(form, random)
            assert fill(host.state, seat, form, values) == fill(twin.state, seat, form, values)
        seat, form, line = pick(host, random)
        told = fill(host.state, seat, form, random_values(form, random)).offer if form.blanks else None
        try:
            host.play(told.line if told and told.line else line, seat)
            refused = ()
        except DerringError as error:
            refused = getattr(error, "reasons", None)
        if told and told.line and refused is not None:
            checked += 1
            assert [each.message for each in told.reasons] == [each.message for each in refused], told.line
    assert checked
