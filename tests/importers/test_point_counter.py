"""Humans & Heroes saves, read back as facts from a table."""

import json

import pytest

from derring.errors import Unreadable
from derring.games import rules_of
from derring.importers import formats
from derring.importers.arrivals import Choice, bring
from derring.play.characters.character import named
from derring.play.facts import answer
from derring.play.powers.power import power
from derring.superhero.builds import build
from derring.table.host import Host

BOLT = {"effect": "Damage", "name": "Fire Bolt", "range": "Ranged", "rank": 8}
SAVE = {
    "Hero": {"name": "Zoë"},
    "Abilities": {"Strength": 3, "Agility": 2, "Fighting": 1, "Dexterity": 2, "Stamina": "--"}
    | {"Intellect": 0, "Awareness": 0, "Presence": -1},
    "Powers": [BOLT | {"Modifiers": [{"name": "Increased Range", "applications": 1}]}],
    "Equipment": [{"effect": "Protection", "text": "vest", "rank": 4}],
    "Advantages": [{"name": "Equipment", "rank": 1}],
    "Skills": [
        {"name": "Ranged Combat", "subtype": "Bolts", "rank": 4},
        {"name": "Ranged Combat", "subtype": "Darts, small", "rank": 2},
    ],
    "Defenses": {"Dodge": 3, "Parry": 0, "Will": 2, "Fortitude": 0},
    "ruleset": "3.16",
    "version": 2,
}
XML = """<?xml version="1.0" encoding="UTF-8"?>
<Document ruleset="3.16" version="2"><Hero name="Zoë"/>
<Abilities><Strength value="3"/><Agility value="2"/><Fighting value="1"/><Dexterity value="2"/>
<Stamina value="--"/><Intellect value="0"/><Awareness value="0"/><Presence value="-1"/></Abilities>
<Powers><Row effect="Damage" name="Fire Bolt" range="Ranged" rank="8">
<Modifier name="Increased Range" applications="1"/></Row></Powers>
<Equipment><Row effect="Protection" text="vest" rank="4"/></Equipment>
<Advantages><Row name="Equipment" rank="1"/></Advantages>
<Skills><Row name="Ranged Combat" subtype="Bolts" rank="4"/>
<Row name="Ranged Combat" subtype="Darts, small" rank="2"/></Skills>
<Defenses><Dodge value="3"/><Parry value="0"/><Will value="2"/><Fortitude value="0"/></Defenses></Document>"""
JSON = json.dumps(SAVE, ensure_ascii=False)


def read(data, game="powers"):
    data = json.dumps(data) if isinstance(data, dict) else data
    return formats.read(data.encode() if isinstance(data, str) else data, "zoe", rules_of(game))


def seated(**changes):
    found, host = read(SAVE | changes), Host.new("powers")
    _, broken = bring(host, [Choice(found.characters[0])], "zoe")
    return host.state, " ".join([*found.warnings, *broken])


def effects(s, power):
    return build(s, named(s, "Zoë").id, power).effects


def test_a_save_gives_final_figures_and_priced_powers():
    s, warnings = seated()
    facts = {"dodge": 5, "will": 1, "toughness": 4, "lacks": "stamina", "ranged-attack": 6, "Vest.cost": 4}
    facts |= {'"Fire Bolt".cost': 16, "points": 14 + 30 + 16 + 1 + 3 + 5, "power-level": 8}
    assert {key: answer(s, f"Zoë.{key}") for key in facts} == facts
    assert warnings == ""


@pytest.mark.parametrize(
    "data",
    [
        XML,
        XML.encode("utf-16"),
        XML.encode("utf-16-be"),
        XML.encode("cp1252"),
        "\r\n " + XML.replace("Row", "ROW").replace('rank="8"', 'RANK=" +8 "'),
        JSON.encode("utf-8-sig"),
        JSON.encode("utf-32"),
        JSON.replace(": 8", ": 8.0").replace('"Dodge": 3', '" dodge ": "+3"').replace("Damage", " DAMAGE"),
    ],
    ids=range(8),
)
def test_however_it_was_saved(data):
    found = read(data)
    assert (found.format, found.characters) == (read(SAVE).format, read(SAVE).characters)
    assert len(found.warnings) == bool(found.guessed_encoding)


def test_a_published_character_is_read_as_data():
    assert read(f"var json = {JSON};\n// the end\n") == read(SAVE)


def test_a_published_characters_blanks_take_their_defaults_and_its_code_is_not_run():
    found = read(
        """var field = 'Maps';
if (asked) field = asked;
var knack = {
    "name": "Luck", "rank": 2
};
var json = {"ruleset": "3.16", "Hero": {"name": "field};"}, "Abilities": {}, "Advantages": [knack],
    "Skills": [{"name": "Expertise", "subtype": field + " of old", "rank": 4}]};
json.Skills.pop();"""
    )
    (sheet,) = found.characters
    assert sheet.name == "field};"
    assert (sheet.traits["skills"], sheet.traits["feats"]) == ("Expertise (Maps of old) 4", "Luck 2")
    assert found.warnings[0] == 'The choice of field is left at "Maps".'
    assert "never run" in found.warnings[1]


def test_details_come_from_the_text():
    s, warnings = seated(
        Powers=[
            {"effect": "Enhanced Trait", "text": "Might: Strength", "cost": 2, "rank": 2},
            {"effect": "Immunity", "text": "fire damage and poison", "rank": 6},
            {"effect": "Affliction", "name": "Lull", "text": "Will: impaired, disabled, asleep", "rank": 5}
            | {"Modifiers": [{"name": "Other Rank Extra", "applications": 1, "text": "Cumulative"}]},
        ]
    )
    (lull,) = effects(s, "Lull")
    assert (lull.defense, lull.conditions) == ("will", ("impaired", "disabled", "asleep"))
    assert lull.times("Cumulative") == 1
    assert effects(s, "Might")[0].against == ("strength",)
    assert effects(s, "Immunity (Fire damage and poison)")[0].against == ("fire", "poison")
    assert warnings == "The descriptions of these are not kept: Might and Lull."


def test_linked_rows_are_one_power_and_names_are_unique():
    linked = {"Modifiers": [{"name": "Linked"}]}
    s, _ = seated(Powers=[BOLT | linked, BOLT | linked | {"effect": "Weaken", "name": "Rot"}, BOLT])
    assert [each.name for each in effects(s, "Fire Bolt")] == ["Damage", "Weaken"]
    assert answer(s, 'Zoë."Fire Bolt 2".rank') == 8


def test_whatever_is_not_understood_is_listed():
    odd = BOLT | {"action": "Triggered", "glow": 1, "Modifiers": [{"name": "Sparkly"}]}
    area = {"effect": "Flight", "rank": 1, "Modifiers": [{"name": "Area"}]}
    vague = [{"effect": each, "rank": 2} for each in ("Juggling", "Enhanced Trait", "Affliction")]
    _, warnings = seated(Powers=[odd, area, *vague], Pets=[])
    for words in ("triggered", "glow", "Sparkly", "Juggling", "Pets", "against=", "dazed", "Area cannot"):
        assert words in warnings


def test_an_old_save_keeps_its_effect_under_name():
    old = {key: SAVE[key] for key in ("Hero", "Abilities")} | {"Powers": [{"name": "Flight", "rank": 2}]}
    found = read(old)
    assert found.characters[0].extras[0].rest == '"Flight" effect=Flight rank=2'
    assert "2.7, which is older" in found.warnings[0]
    assert "3.9, which is older" in read(SAVE | {"ruleset": "3.9"}).warnings[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (f"```json\n{JSON}\n```", "line 1, column 1: damaged JSON"),
        ('var json = {"Hero": {"name": prompt("Who?")}};', '"prompt" comes from code'),
        (f"\nvar json = {JSON[:200]}", "stops short"),
        ('var a = \'b\';\nvar json = {"Hero": {"a": [' + "a," * 501, "limit of 500 blanks"),
        ('{"pets": 2}', "not a Humans & Heroes save"),
        (JSON.replace(": 8", ": NaN"), 'rank must be a whole number .*"NaN"'),
        (JSON[:200], "line 1, column .*stops short"),
        (XML[:300], "line 5, column .*stops short"),
        (SAVE | {"Powers": [BOLT | {"rank": 5.5}]}, 'Powers row 1: rank must be a whole number .*"5.5"'),
        (SAVE | {"Powers": [BOLT | {"rank": True}]}, "not true"),
        (SAVE | {"Powers": [{"effect": "Flight"}]}, "Powers row 1: rank is missing"),
        (SAVE | {"Skills": "many"}, 'Skills must be a list, not "many"'),
        (SAVE | {"Skills": [{"name": "Stealth"}] * 501}, "limit of 500 rows"),
        (JSON.replace('"Parry"', '"dodge"'), "given twice"),
        ('{"Hero": {"a": ' + "[" * 9999, "limit of 50 levels"),
        ("<Document>" + "<a>" * 9999, "limit of 50 levels"),
        ("<Document>" + "<a/>" * 50_000, "limit of 50,000 parts"),
        ('<!DOCTYPE Document [<!ENTITY a "b">]><Document>&a;</Document>', "DOCTYPE"),
    ],
    ids=range(18),
)
def test_bad_files(data, message):
    with pytest.raises(Unreadable, match=message):
        read(data)


def test_a_name_keeps_its_joiners_and_loses_terminal_codes():
    found = read(SAVE | {"Hero": {"name": "\x1b[31mZoe\u0308\n👩\u200d🚀\x1b[0m"}})
    assert found.characters[0].name == "Zoë 👩\u200d🚀"


def test_another_game_is_told_the_right_one():
    with pytest.raises(Unreadable, match="game powers, and this one plays supers"):
        read(SAVE, "supers")


def entries(information):
    data = json.dumps(SAVE | {"Information": information}).encode()
    found = formats.read(data, "save", rules_of("powers"))
    return [(each.heading, each.text) for each in found.characters[0].entries], found.warnings


def test_the_information_box_gives_complications_and_notes():
    story = "A sailor.\r\nComplications:\n\n- Foe: Eel\n- Fears fire\n\nHas a boat.\nComplication: Vain"
    assert entries(story)[0] == [
        *(("Complications", each) for each in ("Foe: Eel", "Fears fire", "Vain")),
        *(("Notes", each) for each in ("A sailor.", "Has a boat.")),
    ]
    assert entries("Complications, background and other information")[0] == []


def test_a_story_too_long_for_a_sheet_is_cut_with_a_warning():
    kept, warnings = entries("\n".join(f"Day {n}" for n in range(52)))
    assert len(kept) == 50
    assert 'A sheet holds 50 notes. Left out: 2 lines, from "Day 50".' in warnings


def test_a_skill_of_ones_own_keeps_its_ability():
    skills = [{"name": "Other", "subtype": "Juggling", "rank": 5, "ability": "Agility"}]
    found = formats.read(json.dumps(SAVE | {"Skills": skills}).encode(), "save", rules_of("powers"))
    bring(host := Host.new("powers"), [Choice(found.characters[0])], "save")
    assert (host.fact("Zoë.skills"), host.fact("Zoë.bonus.juggling")) == ("Juggling (Agility) 5", 7)


def one_power(effect, text="", *modifiers, **more):
    taken = [{"name": name, "text": note} for name, note in modifiers]
    s, warnings = seated(
        Powers=[{"effect": effect, "name": "It", "text": text, "rank": 4, "Modifiers": taken} | more]
    )
    return s, effects(s, "It")[0], warnings


@pytest.mark.parametrize(
    ("row", "against"),
    [
        (("Movement", "Ground Speed 4"), ("ground-speed",)),
        (("Movement", "Swimming (8 MPH)"), ("swimming",)),
        (("Movement", "Swinging"), ()),
        (("Feature", "Impervious Toughness 4"), ("impervious-toughness",)),
        (("Immunity", "From fire"), ("fire",)),
        (("Protection", "Actually Enhanced Toughness"), ("toughness",)),
        (("Growth", "", ("Remove Absolute Size Bonus", "keeps her mass")), ("mass",)),
    ],
)
def test_the_text_says_what_an_effect_is_about(row, against):
    assert one_power(*row)[1].against == against


@pytest.mark.parametrize(("note", "feet", "doubt"), [("Cloud", 15, False), ("Cone or Line", 30, True)])
def test_an_areas_shape_is_read_or_warned_of(note, feet, doubt):
    s, _, warnings = one_power("Damage", "", ("Area", note))
    assert answer(s, "Zoë.It.area") == feet
    assert ("Area" in warnings) == doubt


def test_a_dazzle_keeps_its_senses():
    s, effect, _ = one_power("Affliction", "Fortitude Visual Dazzle (Impaired, Disabled, Unaware)")
    assert "visual" in power(s, named(s, "Zoë").id, "It").descriptors
    assert effect.conditions == ("impaired", "disabled", "unaware")


@pytest.mark.parametrize(("effect", "name"), [("Growth", "Permanent"), ("Protection", "Sustained")])
def test_the_duration_modifiers_of_ruleset_2_7_are_read(effect, name):
    _, built, warnings = one_power(effect, "", (name, ""), action="None")
    assert (built.duration, built.action) == (name.lower(), "none" if name == "Permanent" else "free")
    assert "not understood" not in warnings


def test_growth_that_can_be_switched_off_arrives_off():
    assert answer(one_power("Growth")[0], "Zoë.size") == -2


def test_a_rosters_size_in_words_is_no_rank():
    (sheet,) = read("Name,Size,Mass rank\nImp,Large,5\n").characters
    assert sheet.traits == {"mass": 5}


def test_a_limit_comes_in_as_written():
    _, effect, warnings = one_power("Damage", "", ("Limited", 'Only at "night"; [0]'))
    assert (dict(effect.keyed), warnings) == ({"limit": 'Only at "night"; [0]'}, "")
    assert "give limit=" in one_power("Damage", "", ("Limited", ""))[2]


@pytest.mark.parametrize("stand_in", ["Other Flat Flaw", "Other Rank Flaw"])
def test_the_words_beside_a_powers_only_flaw_say_what_a_stand_in_means(stand_in):
    _, effect, warnings = one_power("Damage", "", (stand_in, "In a suit"))
    assert (dict(effect.keyed), warnings) == ({"limit": "In a suit"}, "")
    _, effect, warnings = one_power("Damage", "", ("Quirk", ""), (stand_in, "In a suit"))
    assert not effect.keyed
    assert "In a suit" in warnings


def test_an_extra_condition_joins_its_degree():
    text = "Will. Dazed and hindered, stunned and immobilized, asleep"
    _, effect, _ = one_power("Affliction", text, ("Extra Condition", ""))
    assert effect.conditions == ("dazed+hindered", "stunned+immobile", "asleep")
