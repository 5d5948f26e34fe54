"""A player's import does what their own lines could, and no more (SH-10)."""

from playing import play

from derring.importers.found import Extra, Sheet
from derring.importers.own_sheet import fill
from derring.play.powers.power import powers

WINGS = Extra("power", "Wings", "Wings rank=4 effect=Flight")


def filled(host, *extras):
    return fill(host, "ash", "Ash", Sheet("Cy", extras=extras), "cy.json")[1]


def test_a_power_that_only_the_gm_could_allow_is_left_out_and_the_old_one_kept():
    host = play("game powers\nhero Ash\npower Ash Bolt rank=5\npower Ash Spark rank=2")
    dear = Extra("power", "Spark", "Spark rank=20 alternate-of=Bolt")
    warnings = filled(host, dear, WINGS)
    assert {each.name: each.rank for each in powers(host.state, "ash")} == {"Bolt": 5, "Spark": 2, "Wings": 4}
    assert warnings[0].startswith("The GM has to add Spark") and "PW-4" in warnings[0]


def test_a_power_that_is_on_stays_on():
    host = play(f"game powers\nhero Ash\npower Ash {WINGS.rest}\nset Ash.Wings.active yes")
    filled(host, WINGS)
    assert host.fact("Ash.Wings.active") == "yes"


def test_a_permanent_power_that_was_switched_off_stays_off():
    hide = Extra("power", "Hide", "Hide rank=4 effect=Protection")
    host = play(f"game powers\nhero Ash\npower Ash {hide.rest}\nset Ash.Hide.active no")
    filled(host, hide)
    assert host.fact("Ash.Hide.active") == "no"
