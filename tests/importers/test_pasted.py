"""Stat blocks that are pasted as text."""

import csv
import re
import shlex
import textwrap
import unicodedata
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from derring.core.text import in_quotes
from derring.errors import Unreadable
from derring.games import rules_of
from derring.importers.arrivals import Choice, bring
from derring.importers.formats import read
from derring.importers.pasted.blocks import LONGEST_PASTE, MOST_BLOCKS
from derring.importers.preview import preview
from derring.play.characters.notes import Notes
from derring.play.rolls.named import roll_key
from derring.superhero import points
from derring.table.host import Host

BLOCKS = Path(__file__).parent / "stat_blocks"
SAMPLES = Path(__file__).parents[3] / "shared" / "data" / "samples" / "supers-3e"
needs_samples = pytest.mark.skipif(
    not SAMPLES.is_dir(), reason="the SRD's stat blocks are not in this repository"
)
ABILITIES = "STR 1, STA 2, AGL 3, DEX 4, FGT 5, INT 0, AWE 0, PRE 0"

FIGURES = {
    "table": "power-level=10 strength=8 presence=-1 dodge=8 parry=8 toughness=12 will=9 initiative=8"
    " bonus.expertise-forest-fires=6 bonus.sleight-of-hand=6",
    "forum": "power-level=9 strength=6 intellect=1 dodge=8 toughness=9 fortitude=6 bonus.stealth=8",
    "hero-lab": "power-level=8 dexterity=4 dodge=8 parry=7 toughness=8 initiative=3 bonus.technology=8",
    "paragraph": "power-level=3 lacks=stamina presence=-1 parry=3 toughness=3 bonus.perception=5",
    "fan-2e": "power-level=8 str=26 cha=8 toughness=10 reflex=3 defense=16 initiative=5 bonus.notice=12",
    "hero-lab-2e": "power-level=7 dex=18 int=13 toughness=4 will=6 defense=19 attack-bonus=6 bonus.bluff=9",
}
ATTACKS = [
    ("table", "Fire Bolt", 8, 25),
    ("table", "Thrown Rock", 7, 23),
    ("table", "Unarmed", 8, 23),
    ("forum", "Unarmed", 8, 21),
    ("forum", "Deep Freeze", 8, 18),
    ("hero-lab", "Jolt", 5, 17),
    ("hero-lab", "Throw", 7, 16),
    ("paragraph", "Heavy Revolver", 3, 19),
    ("fan-2e", "Unarmed", 8, 23),
    ("fan-2e", "Blast", 7, 22),
    ("hero-lab-2e", "Marsh Light", 8, 21),
    ("hero-lab-2e", "Sling", 6, 17),
]


def game_of(layout):
    return "supers" if layout.endswith("2e") else "supers-3e"


def block(layout):
    return (BLOCKS / f"{layout}.txt").read_text(encoding="utf-8")


@cache
def pasted(text, game="supers-3e"):
    return read(text.encode(), "paste", rules_of(game))


def seated(text, game="supers-3e"):
    """A table with the character, and their name as a line spells it."""
    host, (sheet,) = Host.new(game, seed=1), pasted(text, game).characters
    bring(host, [Choice(sheet)], "paste")
    return host, in_quotes(sheet.name)


def notes(text):
    (kept,) = seated(text)[0].state.all(Notes)
    return " ".join(kept.shared)


def unread(text):
    (sheet,) = pasted(text).characters
    return [text[each.start : each.end] for each in sheet.pieces if not each.understood]


def strike(host, who, attack, rolled=True):
    """The bonus of an attack in a fight, and the difficulty of resisting it."""
    host.play_lines(f"npc Dummy\nsession\nfight {who} Dummy")
    using = "" if attack == "Unarmed" else f"with {in_quotes(attack)}"
    if using:
        host.play(f"{who} use {in_quotes(attack)} at Dummy")
    verb = "grab" if attack == "Telekinesis" else "attack"
    host.play(f"{who} {verb} Dummy {using} [12]" if rolled else "resolve")
    bonus = host.fact(f"{who}.roll.total") - 12 if rolled else None
    host.play_lines(("close\n" if rolled else "") + "Dummy resist [10]")
    return bonus, host.fact("Dummy.roll.vs")


@pytest.mark.parametrize("layout", FIGURES)
def test_each_layout_gives_its_printed_figures(layout):
    host, who = seated(block(layout), game_of(layout))
    printed = dict(each.split("=") for each in FIGURES[layout].split())
    assert {key: str(host.fact(f"{who}.{key}")) for key in printed} == printed


@pytest.mark.parametrize(("layout", "attack", "bonus", "difficulty"), ATTACKS)
def test_each_listed_attack_works_in_a_fight(layout, attack, bonus, difficulty):
    assert strike(*seated(block(layout), game_of(layout)), attack) == (bonus, difficulty)


def wrapped(text, width):
    return "\n".join(textwrap.fill(each, width, expand_tabs=False) for each in text.splitlines())


MANGLED = {
    "upper": str.upper,
    "lower": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "cells on lines": lambda text: text.replace("\t", "\r\n"),
    "typeset": lambda text: (
        re.sub('"([^"]*)"', r"“\1”", text).replace("'", "’").replace(" -1", " −1").replace("fl", "ﬂ")
    ),
    "coloured": lambda text: f"\x1b[1m{text}\x1b[0m",
    "narrow": lambda text: wrapped(text, 34),
    "hyphenated": lambda text: text.replace("Protection", "Protec-\ntion").replace("Move-by", "Move-\nby"),
}


def gist(text, game):
    (sheet,) = pasted(text, game).characters
    return repr((sheet.name, sheet.traits, [each.rest for each in sheet.extras], sheet.powers_on)).lower()


@pytest.mark.parametrize("how", MANGLED)
def test_how_the_text_was_copied_makes_no_difference(how):
    for layout in FIGURES:
        assert gist(MANGLED[how](block(layout)), game_of(layout)) == gist(block(layout), game_of(layout))


def test_the_pieces_hold_every_word_in_order():
    text = "From my notes:\n" + "\n\n".join(map(block, ["table", "forum", "paragraph"]))
    found = pasted(text)
    assert [each.name for each in found.characters] == ["Emberwing", "Rime", "Night Porter"]
    pieces = [piece for each in found.characters for piece in each.pieces]
    between = [text[one.end : other.start] for one, other in pairwise(pieces)]
    assert all(one.start < one.end <= other.start for one, other in pairwise(pieces))
    assert set(re.findall(r"\w+", " ".join(between))) <= {"b"}  # The forum's markup.


def test_what_is_not_understood_is_marked_warned_of_and_kept():
    powers = "Powers\nGlow: Luminosity 4\nZap: Damage 3, Sparkly"
    text = f"Ash PL 5\n{ABILITIES}\n{powers}\nSkills\nStealth 2, Yodel 3"
    assert unread(text) == ["Glow: Luminosity 4", "Sparkly", "Yodel 3"]
    assert '"Glow: Luminosity 4", "Sparkly" and "Yodel 3"' in pasted(text).warnings[-1]
    assert all(each in notes(text) for each in ("Glow: Luminosity 4", "Zap: Damage 3, Sparkly", "Yodel 3"))


def test_an_attack_works_although_its_power_was_not_understood():
    text = f"Ash PL 5\n{ABILITIES}\nPowers\nGlow: Luminosity 4\nOffense\nGlow +6 Ranged, Damage 4"
    assert strike(*seated(text), "Glow") == (6, 19)


def test_an_attack_with_no_printed_effect_can_hit_and_does_no_damage():
    text = f"Ash PL 5\n{ABILITIES}\nPowers\nCopy: Variable 4\nOffense\nCopy +6 Ranged, see below"
    host, who = seated(text)
    assert strike(host, who, "Copy") == (6, 14)
    host.play("close")
    assert host.fact("Dummy.bruised.count") == 0
    assert any("left to the GM" in each for each in pasted(text).warnings)


def test_a_defense_that_is_printed_as_immune_is():
    host, who = seated(block("paragraph"))
    assert host.fact(f"{who}.immune.fortitude") == "yes"


def test_options_are_kept_and_not_given():
    text = f"Ash PL 5\n{ABILITIES}\nAdvantages\nEvasion\nPlus choose one of the following:\nTaunt, Startle"
    assert pasted(text).characters[0].traits["feats"] == "Evasion"
    assert "Taunt, Startle" in notes(text)


def test_printed_figures_win_with_a_warning_on_their_piece():
    text = (
        f"Ash PL 5\n{ABILITIES}\nPowers\nZap: Ranged Damage 3\nSkills\nStealth 2 (+9)\n"
        "Offense\nZap +4 Ranged, Damage 5\nDefense\nToughness 6"
    )
    host, who = seated(text)
    assert [host.fact(f"{who}.{each}") for each in ("bonus.stealth", "toughness", "Zap.rank")] == [9, 6, 5]
    assert [
        each.warning.partition(". ")[0] for each in pasted(text).characters[0].pieces if each.warning
    ] == [
        "Stealth is printed as +9, but works out as +5",
        "The rank of Zap is printed as 5, but works out as 3",
        "Toughness is printed as 6, but works out as 2",
    ]


def test_the_warnings_that_a_piece_shows_are_listed():
    found = pasted(f"Ash\n{ABILITIES}\nSkills\nStealth 2 (+9), Yodel 3")
    level, *others = found.warnings
    assert "No power level" in level
    assert len(others) == 2
    assert set(found.characters[0].marked) == set(others)


def test_a_printed_figure_counts_the_powers_that_raise_it():
    host, who = seated(block("table"))
    host.play_lines(f'{who} stop "Furnace Heart"\n{who} stop "Cinder Cloak"')
    assert [host.fact(f"{who}.{each}") for each in ("strength", "dodge", "toughness")] == [2, 6, 5]


def test_a_printed_cost_picks_among_an_effects_base_costs():
    host, who = seated(f"Ash PL 5\n{ABILITIES}\nPowers\nScry: Remote Sensing 4 (visual) • 8 points.")
    assert host.fact(f"{who}.Scry.cost") == 8


@pytest.mark.parametrize(
    ("layout", "typed"), [("table", "parry=3 toughness=20 lacks=stamina"), ("fan-2e", "will=1 toughness=20")]
)
def test_an_update_gives_the_printed_figures_too(layout, typed):
    (sheet,) = pasted(block(layout), game_of(layout)).characters
    host = Host.new(game_of(layout), lines=[f"hero {sheet.name} {typed}"])
    bring(host, [Choice(sheet, update=True)], "paste")
    printed = dict(each.split("=") for each in FIGURES[layout].split())
    assert {key: str(host.fact(f"{sheet.name}.{key}")) for key in printed} == printed


def test_the_preview_says_what_is_absent_or_immune():
    (shown,) = preview(Host.new("supers-3e").state, pasted(block("paragraph")), "paste").characters
    assert (shown.traits["stamina"], shown.traits["fortitude"]) == ("none", "immune")


POWERS = {
    "Zap: Affliction 5 (Resisted by Dodge, Overcome by Will; Vision Impaired, Vision Disabled)": (
        "defense=dodge overcome=will conditions=vision-impaired,vision-disabled"
    ),
    "Zap: Affliction 5 (Resisted and overcome by Dodge)": "defense=dodge overcome=dodge",
    "Zap: Affliction 5, Resisted by Dodge and overcome by Sleight of Hand": "overcome=sleight-of-hand",
    '"Zap" Affliction 5 (Will; Dazed/Compelled) [5]': "defense=will conditions=dazed,compelled",
    "Zap: Affliction 5 (1st degree: Hindered, Dazed, 2nd degree: Immobilized, Prone; Extra Condition)": (
        "conditions=hindered+dazed,immobile+prone"
    ),
    '"Zap" Dazzle Auditory 5': "conditions=hearing-impaired,hearing-disabled,hearing-unaware",
    "Zap: Dazzle 5 (Visual and Auditory)": (
        "conditions=vision-impaired+hearing-impaired,vision-disabled+hearing-disabled,"
        "vision-unaware+hearing-unaware"
    ),
    "Zap: Cloud Area 2 Damage 5": 'shape=cloud modifiers="Area 2"',
    '"Zap" Damage 5 (Extras: Area- 60ft. Cone)': "shape=cone modifiers=Area",
    "Zap: Protection 5, Limited to ranged and area attacks": 'limit="ranged and area attacks" range=',
    "Flight 2, Zap (Ranged Affliction 5 (Resisted by Will), Cumulative), Speed 1": (
        "range=ranged defense=will modifiers=Cumulative"
    ),
    '"Wings" Flight 2 [4]\n"Zap" Damage 5 [5]': "effect=Damage",
}


def words(line):
    return dict(each.split("=") for each in shlex.split(line) if "=" in each)


@pytest.mark.parametrize("entry", POWERS)
def test_a_powers_entry_becomes_the_words_of_its_line(entry):
    text = f"Ash PL 5\n{ABILITIES}\nPowers\n{entry}"
    (line,) = (words(each.rest) for each in pasted(text).characters[0].extras if each.called == "Zap")
    wanted = words(f"rank=5 {POWERS[entry]}")
    assert {key: line.get(key, "") for key in wanted} == wanted
    assert unread(text) == []


def test_a_printed_difficulty_counts_strength():
    text = (
        f"Ash PL 5\n{ABILITIES}\nSkills\nClose Combat: Claws: Strength-based Damage 3 2 (+7)\n"
        "Powers\nClaws: Strength-based Damage 3 (DC 19)\nOffense\nClaws: Strength-based Damage 3, +7 (DC 19)"
    )
    assert strike(*seated(text), "Claws") == (7, 19)
    assert pasted(text).warnings == ()


@pytest.mark.parametrize("attack", ["Gaze: Affliction 4, +5 (DC Will 14)", "Gaze, +5 (DC Will 14)"])
def test_an_attack_is_resisted_by_the_defense_that_its_difficulty_names(attack):
    text = f"Ash PL 5\n{ABILITIES}\nOffense\n{attack}"
    assert words(pasted(text).characters[0].extras[0].rest)["defense"] == "will"
    assert strike(*seated(text), "Gaze") == (5, 14)


def priced(rest):
    """The points, the tags and the warnings of a character whose abilities cost 30."""
    text = f"Ash PL10\n{ABILITIES}\n{rest}"
    host, who = seated(text)
    return host.fact(f"{who}.points") - 30, points.warnings(host.state, "ash"), pasted(text).warnings


def test_a_devices_discount_is_rounded_once():
    suit = "Suit: Removable (-4 points)\nPlate: Protection 7 • 7 points\nEyes: Senses 7 • 7 points"
    assert priced(f"Powers\n{suit}\nSeal: Immunity 7 • 7 points") == (17, [], ())


def test_a_modifier_on_strengths_ranks_is_paid_for_on_those():
    flurry = "Flurry: Damage 3, Strength-based, Multiattack and Selective on 4 Damage • 11 points"
    assert priced(f"Powers\n{flurry}") == (11, [], ())


def test_a_combat_skill_goes_to_the_attack_that_needs_it_and_a_throw_needs_no_equipment():
    rest = "Skills: Ranged Combat: Thrown 4 (+8). Offense: Throw +8 (Ranged Damage 1)"
    moved = "Ash: Ranged Combat (Thrown) is now Ranged Combat (Throw), so that it adds to that."
    assert priced(rest) == (2, [], (moved,))
    assert strike(*seated(f"Ash PL10\n{ABILITIES}\n{rest}"), "Throw") == (8, 16)


def test_a_gun_at_strengths_rank_is_still_equipment():
    _, over, _ = priced("Offense: Pistol +4 (Ranged Damage 1)")
    assert over == ["Equipment comes to 2, and the advantage pays for 0."]


def test_an_attack_at_the_rank_of_an_unnamed_damage_is_that_power():
    rest = "Powers: Damage 2 (Strength-based). Offense: Slam +5 (Damage 1), Bite +5 (Damage 3)"
    assert priced(rest) == (2, [], ())
    assert seated(f"Ash PL10\n{ABILITIES}\n{rest}")[0].fact("Ash.Bite.cost") == 2


def test_abilities_that_run_together():
    traits = pasted("GOLEM\tPL5\nSTRSTAAGLDEXFGTINTAWEPRE\n12---2-13--0--").characters[0].traits
    assert [traits[each] for each in ("strength", "agility", "dexterity", "fighting")] == [12, -2, -1, 3]
    assert traits["lacks"] == "stamina, intellect, presence"


def test_a_power_at_one_point_is_an_alternate_without_its_bullet():
    text = f"Ash PL 5\n{ABILITIES}\nPowers\nJets: Flight 6 • 12 points.\nZap: Ranged Damage 5 • 1 point."
    host, who = seated(text)
    assert host.fact(f"{who}.Zap.cost") == 1
    assert "an alternate of Jets" in pasted(text).warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        '"Come in," she said.\nHe did.',
        "Dear all, the game is on Tuesday. Bring strength and stamina.",
        "Goblin\nArmor Class 15\nSTR DEX CON INT WIS CHA\n8 (-1) 14 (+2) 10 (+0) 10 (+0) 8 (-1) 8 (-1)",
    ],
)
def test_other_text_is_no_stat_block(text):
    with pytest.raises(Unreadable, match="no stat block"):
        pasted(text, "supers")


@pytest.mark.parametrize(
    ("layout", "game", "said"),
    [
        ("table", "supers", "a 3rd edition stat block is for a table of the game supers-3e"),
        ("table", "powers", "a 3rd edition stat block is for a table of the game supers-3e"),
        ("fan-2e", "supers-3e", "a 2nd edition stat block is for a table of the game supers,"),
    ],
)
def test_the_wrong_edition_is_named(layout, game, said):
    with pytest.raises(Unreadable, match=said):
        read(block(layout).encode(), "f.txt", rules_of(game))


def test_a_stat_block_under_a_rosters_heading_is_a_stat_block():
    found = pasted(f"Character\nAsh PL 4\n{ABILITIES.replace(',', '')}")
    assert [(each.name, each.traits["fighting"]) for each in found.characters] == [("Ash", 5)]


def test_a_roster_that_holds_a_stat_block_is_a_roster():
    found = read(f'Name,Notes\nAsh,"Was PL 5: {ABILITIES}"\n'.encode(), "f", rules_of("supers-3e"))
    assert (found.format[:6], found.characters[0].traits) == ("Roster", {})


@pytest.mark.parametrize(
    "text", ["x" * (LONGEST_PASTE + 1), f"Ash\n{ABILITIES}\n" * (MOST_BLOCKS + 1)], ids=range(2)
)
def test_the_limits_are_stated(text):
    with pytest.raises(Unreadable, match="than the limit of"):
        pasted(text)


def rows(name):
    if not SAMPLES.is_dir():
        return [{"file": ""}]
    with (SAMPLES / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def sample(row):
    return seated((SAMPLES / row["file"]).read_text(encoding="utf-8"))


@needs_samples
@pytest.mark.parametrize("row", rows("expected.csv"), ids=lambda row: row["file"])
def test_the_samples_figures(row):
    host, who = sample(row)
    for key, printed in row.items():
        if printed == "none":
            assert key in host.fact(f"{who}.lacks")
        elif printed == "immune":
            assert host.fact(f"{who}.immune.{key}") == "yes"
        elif key == "skill-total" and printed:
            assert host.fact(f"{who}.bonus.{roll_key(row['skill'])}") == int(printed)
        elif key not in ("file", "skill", "skill-total"):
            assert host.fact(f"{who}.{key}") == int(printed), key


@needs_samples
def test_the_battlesuit_costs_what_is_printed():
    host, who = sample({"file": "battlesuit.txt"})
    assert (host.fact(f"{who}.points"), points.warnings(host.state, "battlesuit")) == (150, [])


@needs_samples
@pytest.mark.parametrize("row", rows("attacks.csv"), ids=lambda row: f"{row['file']} {row.get('name')}")
def test_the_samples_attacks(row):
    bonus, difficulty = strike(*sample(row), row["name"], rolled=bool(row["bonus"]))
    assert bonus == (int(row["bonus"]) if row["bonus"] else None)
    if row["rank"]:
        assert difficulty == int(row["rank"]) + (10 if row["name"] == "Telekinesis" else 15)


def test_accents_that_were_saved_apart_from_their_letters_are_joined():
    text = block("forum").replace("RIME", "RIMÉ").replace("Ice Thief", "Voleuse élevée")
    apart = unicodedata.normalize("NFD", text)
    assert apart != text
    assert pasted(apart) == pasted(text)
