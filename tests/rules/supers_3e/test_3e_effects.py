"""The other effects, where the 3rd edition's SRD differs from the games whose homes it shares."""

import pytest
from playing import play

from derring.play.hooks import POWER_NOTES
from derring.play.powers.power import power

ON = "Ash use It\nresolve\n"


def table(words, more="", ash=""):
    return play(f"game supers-3e\nhero Ash {ash}\nnpc Hex\npower Ash It {words}\n{more}\nsession")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("effect=Flight rank=12", "speed rank 12 (16 miles a move, or 8,000 miles an hour)"),
        ("effect=Speed rank=3", "speed rank 3 (250 feet a move"),
        ("effect=Swimming rank=3", "speed rank 1 (60 feet a move"),
        ("effect=Burrowing rank=8", "speed rank 3 "),
        ("effect=Leaping rank=1", "distance rank -1 (15 feet)"),
        ("effect=Leaping rank=20", "(1,000 miles)"),
        ("effect=Teleport rank=9", "(2 miles)"),
        ("effect=Teleport rank=31", "(8,000,000 miles)"),
        ('effect="Move Object" rank=8', "mass rank 8 (6 tons)"),
        ("effect=Immortality rank=11", "time rank 8 (30 minutes)"),
        ("effect=Variable rank=4", "20 points"),
    ],
)
def test_measures_follow_the_table(words, shown):
    s = table(words, ash="mass=4").state
    assert shown in " ".join(POWER_NOTES(s, "ash", power(s, "ash", "It")))


def struck(host, words, due):
    play(f"power Hex Zap rank=6 range=perception {words}\nHex use Zap at Ash\nresolve", host)
    return play(f"expect Ash.saves-due = {due}", host)


@pytest.mark.parametrize(
    ("immunity", "attack", "due"),
    [
        ("rank=30 against=fortitude-effects", "effect=Affliction defense=fortitude", 0),
        ("rank=30 against=fortitude", "effect=Affliction defense=will", 1),
        ("rank=10 against=life-support", "effect=Weaken descriptors=poison", 0),
        ("rank=10 against=life-support", "descriptors=cold", 1),
        ("rank=2 against=cold,heat", "descriptors=cold", 1),
        ("rank=10 against=cold", "descriptors=cold", 0),
        ("rank=5 against=fire-damage", "descriptors=fire", 0),
        ("rank=5 against=fire-damage", "effect=Affliction descriptors=fire", 1),
        ("rank=5 against=entrapment", "effect=Snare", 0),
        ("rank=5 against=fatigue", "effect=Sleep", 0),
        ("rank=5 against=sensory-affliction", "effect=Dazzle", 0),
    ],
)
def test_immunity(immunity, attack, due):
    struck(table(f"effect=Immunity {immunity}"), attack, due)


def test_immunity_to_critical_hits():
    host = table("effect=Immunity rank=2 against=critical-hits")
    play("Hex attack Ash [20]\nclose\nAsh resist [10]\nexpect Ash.roll.vs = 15", host)


@pytest.mark.parametrize(
    ("form", "attack", "vs"),
    [
        (1, "descriptors=physical", 21),
        (2, "descriptors=piercing", None),
        (3, "descriptors=fire", 21),
        (4, "descriptors=fire", None),
        (4, 'modifiers="Affects Insubstantial"', 18),
        (4, 'modifiers="Affects Insubstantial 2"', 21),
        (4, "effect=Affliction defense=will", 16),
        (4, "effect=Dazzle", 16),
    ],
)
def test_insubstantial(form, attack, vs):
    host = struck(play(ON, table(f"effect=Insubstantial rank={form}")), attack, int(bool(vs)))
    if vs:
        play(f"Ash resist [10]\nexpect Ash.roll.vs = {vs}", host)


def test_nullify_reaches_the_incorporeal():
    more = "power Hex Zap effect=Nullify rank=6 range=perception descriptors=magic"
    host = play(ON, table("effect=Insubstantial rank=4 descriptors=magic", more))
    play(
        "Hex use Zap at Ash\nHex contest [15]\nclose\nAsh resist [2]\nclose\nexpect Ash.It.active = no", host
    )


@pytest.mark.parametrize(("against", "total"), [("sight", 5), ("all", 5), ("hearing", 10)])
def test_concealment_counts_against_a_punch(against, total):
    host = play(ON, table(f"effect=Concealment rank=10 against={against}"))
    play(f"Hex attack Ash [10]\nexpect Hex.roll.total = {total}", host)


def test_immortality_revives_by_the_table_with_no_hero_points():
    host = play("inflict Ash bruised\ninflict Ash dead\ntime 29 minutes", table("effect=Immortality rank=11"))
    play("expect Ash.is.dead = yes\ntime 1 minutes\nexpect Ash.is.dead = no", host)
    play("expect Ash.bruised.count = 0\nexpect Ash.hero-points = 0", host)


def test_an_illusion_is_seen_through_by_insight_at_10_more_than_its_rank():
    host = play(ON, table("effect=Illusion rank=4 against=sight"))
    play("refuse PP-14 Hex disbelieve Ash.It will\nHex disbelieve Ash.It [10]\nexpect Hex.roll.vs = 14", host)
    host = play(ON, table("effect=Illusion rank=4 modifiers=Resistible"))
    play("Hex disbelieve Ash.It will [10]\nexpect Hex.roll.vs = 14", host)


def read(face):
    return f"Ash use It at Hex\nAsh contest [10]\nclose\nHex resist [{face}]\nclose\n"


@pytest.mark.parametrize(("face", "depth"), [(16, 0), (15, 1), (11, 1), (10, 2), (5, 3)])
def test_mind_reading_is_a_contest_whose_degrees_are_the_readers(face, depth):
    play(
        read(face)
        + f"expect Hex.mind-read.count = {depth}\nexpect Ash.It.active = {'yes' if depth else 'no'}",
        table('effect="Mind Reading" rank=5'),
    )


def test_a_will_check_shuts_the_reader_out_at_any_depth():
    host = play("fight Ash Hex\n" + read(5) + "next\nnext", table('effect="Mind Reading" rank=5'))
    play("Hex shake-off mind-read [15]\nexpect Hex.roll.vs = 15\nclose\nexpect Ash.It.active = no", host)


def test_a_reader_who_loses_by_two_degrees_needs_effort():
    host = play(
        "set Hex.will 5\nfight Ash Hex\n" + read(15) + "next\nnext", table('effect="Mind Reading" rank=5')
    )
    play(read(16) + "next\nnext\nrefuse PP-14 Ash use It at Hex", host)


def test_luck_control_does_only_what_it_was_bought_for():
    host = table('effect="Luck Control" rank=1 against=jinx', "hero Bex")
    play(
        "refuse PP-15 Ash bestow Bex\nHex roll +0 vs 10 [15]\nAsh jinx Hex [3]\nexpect Hex.roll.total = 3",
        host,
    )


def test_summon_brings_a_dazed_minion():
    host = table("effect=Summon rank=2 summons=Hex")
    play("expect Hex.absent = yes\n" + ON + "expect Hex.absent = no\nexpect Hex.is.dazed = yes", host)


def test_variable_grants_five_points_a_rank():
    more = "power Ash Hide effect=Protection rank=5 from=It\npower Ash Plate effect=Protection rank=6 from=It"
    host = table("effect=Variable rank=1", more)
    play(
        "refuse PP-16 Ash use It grant=Plate\nAsh use It grant=Hide\nresolve\nexpect Ash.toughness = 5", host
    )


@pytest.mark.parametrize(("words", "face", "due"), [("", 2, 0), ("", 1, 1), ("distance=150", 3, 1)])
def test_deflect_defends_another_with_its_rank(words, face, due):
    host = play(f"Ash use It at Bex {words}\nresolve", table("effect=Deflect rank=4", "hero Bex"))
    play(f"Hex attack Bex [15]\nclose\nBex resist [{face}]\nclose\nexpect Bex.saves-due = {due}", host)


def test_deflect_lasts_a_round_and_never_stops_a_natural_20():
    host = play("fight Ash Hex\n" + ON + "next", table("effect=Deflect rank=20"))
    play("Hex attack Ash [20]\nclose\nAsh resist [19]\nexpect Ash.roll.vs = 20\nclose\nnext\nnext", host)
    play("Hex attack Ash [12]\nclose\nAsh resist [19]\nexpect Ash.roll.vs = 15", host)


def test_speed_is_a_speed_rank():
    play(ON + "expect Ash.speed = 8", table("effect=Speed rank=8"))


def test_move_object_does_damage_only_if_it_is_damaging():
    attack = "Ash use It at Hex\nAsh attack Hex with It [15]\nclose\n"
    play(attack + "expect Hex.saves-due = 0", table('effect="Move Object" rank=8'))
    host = table('effect="Move Object" rank=8 modifiers=Damaging')
    for _ in range(2):
        play(attack + "Hex resist [19]\nexpect Hex.roll.vs = 23\nclose\nnext", host)
    play("Ash use It at Hex\nAsh grab Hex with It [15]\nclose\nHex resist [2]\nexpect Hex.roll.vs = 18", host)
