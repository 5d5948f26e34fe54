import re

import pytest
from playing import is_held, offer, play

from derring.core.assembly import SETTINGS
from derring.core.chance import Chance
from derring.core.engine import apply
from derring.core.module import Section
from derring.core.state import GM
from derring.games import GAMES, add_ons_for
from derring.rules.supers.powers.catalog import CATALOG_ROWS
from derring.script.help import reference, rule_book
from derring.script.lines import read_line
from derring.table.host import Host


def book(host):
    return {rule.number: rule.text for _, rules in rule_book(host.state) for rule in rules}


def test_every_numbered_rule_has_text():
    counts = {
        "T": 13,
        "SH": 11,
        "PR": 7,
        "EE": 11,
        "HP": 16,
        "DC": 8,
        "SP": 11,
        "HD": 14,
        "CN": 10,
        "PT": 13,
        "HC": 30,
        "PW": 16,
        "PC": 10,
        "PP": 19,
        "EB": 12,
        "ME": 21,
    }
    written = {number for game in GAMES for number in book(Host.new(game))}
    assert written == {f"{letters}-{n}" for letters, count in counts.items() for n in range(1, count + 1)} | {
        "MC-8"
    }


def test_no_rule_of_phase_turns_is_worded_twice():
    numbers = [rule.number for _, rules in rule_book(Host.new("phase-turns").state) for rule in rules]
    assert len(numbers) == len(set(numbers))


def values_to_try(setting, usual):
    """Every choice; and of its numbers the usual one and its neighbours, the least, and 0, 1 and 2."""
    if not setting.numbers:
        return setting.choices
    low, high = setting.numbers
    near = {usual - 1, usual, usual + 1} if isinstance(usual, int) else set()
    return [*setting.choices, *(each for each in sorted({low, 0, 1, 2, *near}) if low <= each <= high)]


MIXES = [*GAMES, *(f"{game} +{each.name}" for game in GAMES for each in add_ons_for(game))]


@pytest.mark.parametrize("mix", MIXES)
def test_every_value_of_every_setting_gives_players_different_rules_to_read(mix):
    usual, unseen = Host.new(mix).state, []
    for key, setting in SETTINGS(usual).items():
        books = {}
        for value in () if is_held(usual, key) else values_to_try(setting, usual.settings[key]):
            table = apply(usual, read_line(usual, f"ruling {key} {value}", GM).move, Chance()).done()
            text = " ".join(rule.text for _, rules in rule_book(table) for rule in rules)
            assert not re.search("[{}|#]", text)
            if (other := books.setdefault(text, value)) != value:
                unseen.append(f"{key}: {other} reads as {value} does")
    assert unseen == []


@pytest.mark.parametrize("game", GAMES)
def test_every_blank_of_the_help_is_filled_under_every_ruling(game):
    host = Host.new(" +".join([game, *(each.name for each in add_ons_for(game))]))
    for ruling in host.rulings():
        for choice in () if is_held(host.state, ruling.key) else ruling.choices:
            host.play(f"ruling {ruling.key} {choice}")
            assert [each.help for each in reference(host.state) if re.search("[{}|#]", each.help)] == []


def test_a_rules_detail_is_kept_out_of_the_text_that_the_card_prints():
    section = Section()
    section.explain("XX-1 Reach: Roll d20\n  +2 to hit.\n  + A tie\n    misses.\nXX-2 Rest: Sleep.")
    assert section.text == [
        ("XX-1", "Reach", "Roll d20 +2 to hit.", "A tie misses."),
        ("XX-2", "Rest", "Sleep.", ""),
    ]


def test_every_effect_and_modifier_of_supers_says_what_it_does():
    rows = [*CATALOG_ROWS.effects.values(), *CATALOG_ROWS.modifiers]
    assert [each.name for each in rows if not each.notes] == []


def test_a_price_below_zero_has_a_true_minus():
    assert "A slow action is worth −2, full −1, move 1," in book(Host.new("powers"))["PW-3"]


def test_rule_text_and_help_show_the_tables_own_numbers_and_rulings():
    host = play("""
        game hero-dice
        hero Ash
        session
        ruling hero-die-sides 8
        ruling hero-die-target anyone
        ruling absolute-bonus 7
        Ash roll
    """)
    assert book(host)["HD-2"].startswith("Add a d8 to anyone's roll")
    assert book(host)["HD-8"] == "For 2 dice, a save gains +7."
    assert "d8" in offer(host, "Add a die").help


def test_a_house_price_reprices_the_powers_already_built():
    play("""
        game powers
        hero Ash
        power Ash Bolt rank=10 range=ranged modifiers=Removable
        expect Ash.Bolt.cost = 16
        ruling price-ranged 2
        ruling removable-percent 50
        expect Ash.Bolt.cost = 15
    """)
