"""Where one rule of the powers game meets another, with values worked out by hand."""

import pytest
from playing import log, play, refusal

from derring.errors import Unreadable

TABLE = """
game powers
hero Ash stamina=2 agility=1
npc Thug will=1 dodge=9
power Ash Stare rank=5 range=perception
session
"""
ENHANCED = 'power Ash More effect="Enhanced Trait" rank=3 duration=permanent against='
IMMUNE = "power Thug Suit effect=Immunity rank=5 against="
DROP = "power Ash Rock effect=Create rank=6; Ash use Rock at Thug; "


def table(lines):
    return play(TABLE + "\n".join(lines.split("; ")))


CASES = {
    "PC-4 losing HP does not end inflicted dying": "inflict Ash dying; Ash shake-off dying [000]; close; "
    "expect Ash.hp = 5; expect Ash.is.dying = yes; set Ash.hp 6; expect Ash.is.dying = no",
    "PC-4 the dead are no longer dying": "inflict Ash dying; set Ash.hp -3; expect Ash.is.dying = no",
    "PC-6 Protection does not stack with enhanced Toughness": ENHANCED
    + "toughness; expect Ash.toughness = 5; power Ash Skin effect=Protection rank=6; "
    "expect Ash.toughness = 6",
    "PC-7 no Dodge for the defenseless against a dropped object": "inflict Thug asleep; "
    + DROP
    + "Ash clash [000]; Ash clash [000]; expect Thug.roll.total = 0",
    "PC-7 half a Dodge for the vulnerable against a dropped object": "inflict Thug vulnerable; "
    + DROP
    + "Ash clash [+++] [000]; Ash clash [000] [000]; expect Thug.roll.total = 5",
    "PC-9 a point's advantage adds to attacks": 'Ash feat "Close Attack"; expect Ash.close-attack = 1; '
    'expect Ash.ranged-attack = 0; Ash feat "Ranged Attack"; expect Ash.ranged-attack = 1',
    "PC-9 a point's advantage adds to a typed initiative": "set Ash.initiative 4; "
    'Ash feat "Improved Initiative"; expect Ash.initiative = 5',
    "PC-10 an ability is enhanced by its short name": ENHANCED + "agl; expect Ash.dodge = 4",
    "PC-10 enhanced Defensive Roll adds to Protection": ENHANCED
    + '"Defensive Roll"; power Ash Skin effect=Protection rank=6; expect Ash.toughness = 9',
    "PC-10 enhanced Improved Initiative": ENHANCED + '"Improved Initiative"; expect Ash.initiative = 4',
    "PW-7 an unknown sense is exotic": "power Thug Nose effect=Senses rank=1 against=magic; "
    "power Ash Dull effect=Nullify rank=9 descriptors=exotic; Ash counter Thug.Nose with Dull [000]; "
    "close; expect Thug.Nose.active = no",
    "PW-7 accurate hearing is auditory": 'power Thug Ear effect=Senses rank=2 against="accurate hearing"; '
    "power Ash Dull effect=Nullify rank=9 descriptors=exotic; "
    "power Ash Hush effect=Nullify rank=9 descriptors=auditory; "
    "refuse CN-1 Ash counter Thug.Ear with Dull; Ash counter Thug.Ear with Hush",
    "PW-7 a sense may be hyphenated": IMMUNE
    + "auditory; power Ash Shriek rank=3 descriptors=ultrasonic-hearing; Ash use Shriek at Thug; resolve; "
    "expect Ash.use.result = immune",
    "PW-11 ranged needs perception": "power Ash Bolt rank=3 range=ranged; inflict Ash unaware; "
    "refuse PW-11 Ash use Bolt at Thug",
    "PW-15 Will has +10 against Mind Switch": 'power Ash Swap effect="Mind Switch" rank=9 range=perception; '
    "Ash use Swap at Thug; Ash clash [000] [000]; expect Thug.roll.total = 11",
    "PW-16 an effect's name may be hyphenated": IMMUNE
    + 'move-object; power Ash Grip effect="Move Object" rank=3; Ash use Grip at Thug; resolve; '
    "expect Ash.use.result = immune",
    "PW-16 half effect halves an unarmed attack": IMMUNE
    + 'Damage modifiers="Limited to Half Effect"; set Ash.strength 8; set Thug.parry 0; '
    "Ash attack Thug [000] [000]; Ash clash [000] [000]; close; expect Thug.hp = 2",
    "CN-1 Nullify counters what it is against": "power Thug Runes effect=Protection rank=3 descriptors=tech; "
    "power Ash Jam effect=Nullify rank=6 against=tech; Ash counter Thug.Runes with Jam [000]; close; "
    "expect Thug.Runes.active = no",
}


@pytest.mark.parametrize("lines", CASES.values(), ids=CASES)
def test_the_rule_holds(lines):
    table(lines)


@pytest.mark.parametrize("faces", ["", "[+++] [---]"])
def test_immunity_stops_an_unarmed_attack_with_no_check(faces):
    host = table(f"{IMMUNE}Damage; set Ash.strength 9; Ash attack Thug {faces}; next; expect Thug.hp = 6")
    assert "Thug is immune to Ash's punch." in log(host)
    assert "rolls" not in str(log(host))


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("Ash check Stare vs 5 routine [000]", {"T-4", "PW-8"}),
        ("Thug check Skin vs 5 [000]", {"T-4", "PW-8", "PW-13"}),
        ("Ash check Stare against Thug.Skin [000] [000]", {"T-4", "PW-8", "PW-13"}),
        ("Ash check Stare vs 5 [000] [000]", {"T-4"}),
    ],
)
def test_faces_for_a_routine_check_cite_why_it_is_routine(line, rules):
    assert set(refusal(table("power Thug Skin effect=Protection rank=2"), line).rules) == rules


@pytest.mark.parametrize(
    ("words", "warned"), [("Flight", True), ("Flight effect=Damage", False), ("Damage", False)]
)
def test_a_power_named_after_an_effect_that_it_is_not_gets_a_warning(words, warned):
    assert ("Warning" in str(log(table(f"power Ash {words} rank=3")))) is warned


@pytest.mark.parametrize(
    ("roll", "told"),
    [
        ("+5 vs 5 [0 0 0]", "1 degree of success"),
        ("+9 vs 5 [0 0 0]", "2 degrees of success"),
        ("-2 vs 5 [0 0 0]", "3 degrees of failure"),
        ("+20 vs 5 [- - -]", "1 degree of failure"),
    ],
)
def test_pc1_a_check_shows_its_degrees_unless_its_difficulty_is_secret(roll, told):
    assert table(f"Ash roll {roll}").view().last_throw.lines == (told,)
    assert table(f"Ash roll secret {roll}").view("ash").last_throw.lines == ()


def test_pc8_effort_goes_with_a_shake_off():
    plain, pushed = (
        table(f"inflict Ash dazed rank=4; Ash shake-off dazed {word} [000]") for word in ("", "effort")
    )
    assert pushed.fact("Ash.roll.total") == plain.fact("Ash.roll.total") + 1


def test_a_word_of_this_game_in_the_wrong_place_is_not_said_to_be_another_game_s():
    with pytest.raises(Unreadable, match="does not fit here"):
        table("Ash roll").play("Ash act standard effort")
