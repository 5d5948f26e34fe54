"""The figure that each effect shows (PP-5), and size, Insubstantial and Immortality (PP-13)."""

import pytest
from playing import log, play, refusal

from derring.play.characters.character import named
from derring.play.hooks import PANEL, SHEET

PERMANENT = "duration=permanent"


def table(lines, ash=""):
    return play(f"game powers\nhero Ash {ash}\nnpc Imp\nsession\n" + lines.replace("; ", "\n"))


def facts(host, *names):
    return [host.fact(f"Ash.{each}") for each in names]


def sheet(host):
    return " ".join(getattr(each, "label", "") for each in SHEET(host.state, named(host.state, "Ash").id))


@pytest.mark.parametrize(
    ("words", "figure", "shown"),
    [
        ("Damage rank=7", 7, "resisted by Toughness; worked out)"),
        ("Flight rank=6", 6, "speed rank 6 (1,900 feet a move, or 190 miles an hour)"),
        ("Movement rank=10 against=ground-speed", 10, "3,000 miles an hour"),
        ("Movement rank=4 against=swimming", 2, "speed rank 2 (120 feet a move"),
        ("Movement rank=2", 2, "sustained; the GM is reminded of Movement)"),
        ("Permeate rank=4", 2, "speed rank 2"),
        ('Permeate rank=4 modifiers="Not Strength Based"', -1, "speed rank -1 (15 feet"),
        ("Leaping rank=6", 4, "distance rank 4 (480 feet)"),
        ("Teleport rank=10", 10, "distance rank 10 (5.8 miles)"),
        ('"Remote Sensing" rank=7', 5, "distance rank 5 (960 feet)"),
        ("Environment rank=1", 0, "(30 feet)"),
        ('"Summon Object" rank=1', 8, "(1.5 miles)"),
        ("Transform rank=1", -5, "mass rank -5 (1.6 pounds)"),
        ('"Move Object" rank=8', 8, "(6.4 tons)"),
        ("Immortality rank=15", 7, "time rank 7 (13 minutes)"),
        ("Quickness rank=3", 3, "routine tasks 8 times as fast"),
        ("Variable rank=4", 20, "20 points"),
        ('"Mind Switch" rank=3', 15, "15 points"),
        ("Teleport rank=5000", 5000, "distance rank 5000; figure shown)"),
    ],
)
def test_pp5_each_effect_shows_a_figure_while_off(words, figure, shown):
    host = table(f"power Ash Go effect={words}", "strength=3")
    assert host.fact("Ash.Go.figure") == figure
    assert shown in sheet(host)


@pytest.mark.parametrize(("mass", "figures"), [(5, [3, 1]), (0, [8, 6]), (-3, [8, 6])])
def test_pp5_mass_slows_and_counts_as_no_less_than_0(mass, figures):
    host = table("power Ash Fly effect=Flight rank=6; power Ash Hop effect=Leaping rank=6", f"mass={mass}")
    assert facts(host, "Fly.figure", "Hop.figure") == figures


@pytest.mark.parametrize(
    ("words", "feet", "shown"),
    [
        ("modifiers=Area", 30, "a burst of 30 feet"),
        ('modifiers="Area 3" shape=cone', 120, "a cone of 120 feet"),
        ("modifiers=Area shape=cloud", 15, "a cloud of 15 feet"),
        ('modifiers="Area 2" shape=line', 120, "a line of 120 feet"),
        ("", 0, "resisted by Toughness; worked out)"),
    ],
)
def test_pp5_an_area_has_a_size(words, feet, shown):
    host = table(f"power Ash Boom rank=4 {words}")
    assert host.fact("Ash.Boom.area") == feet
    assert shown in sheet(host)


BODY = ("size", "mass", "strength", "stamina", "speed", "toughness")


@pytest.mark.parametrize(
    ("words", "on"),
    [
        ("Growth", [1, 5, 3, 3, 3, 3]),
        ("Shrinking", [-5, -1, -3, -3, -3, -3]),
        ('Growth modifiers="Remove Absolute Size Bonus 2" against=mass,stamina', [1, 2, 3, 0, 3, 0]),
        ('Shrinking modifiers="Remove Absolute Size Penalty" against=strength', [-5, -1, 0, -3, -3, -3]),
        ('Shrinking modifiers="Retain Size"', [-2, -1, -3, -3, 0, -3]),
    ],
)
def test_pp13_a_change_of_size_lasts_while_it_is_on(words, on):
    host = table(f"power Ash Go rank=3 effect={words}; Ash use Go; resolve")
    assert facts(host, *BODY) == on
    play("Ash stop Go", host)
    assert facts(host, *BODY) == [-2, 2, 0, 0, 0, 0]


def test_pp13_opposite_duration_is_large_until_it_is_on():
    table(
        'power Ash Go effect=Growth rank=2 modifiers="Opposite Duration"; expect Ash.size = 0; '
        "Ash use Go; resolve; expect Ash.size = -2; Ash stop Go; expect Ash.strength = 2"
    )


def test_pp13_immovable_mass_does_not_slow_flight():
    host = table(
        f"power Ash Big effect=Growth rank=3 {PERMANENT} modifiers=Immovable; "
        "power Ash Fly effect=Flight rank=6"
    )
    assert facts(host, "mass", "Fly.figure") == [5, 6]


def test_pp13_without_stamina_growth_goes_to_its_defenses():
    host = table(f"power Ash Big effect=Growth rank=4 {PERMANENT}", "lacks=stamina")
    assert facts(host, "stamina", "fortitude", "toughness") == [0, 4, 4]


def test_pp13_a_trait_to_keep_must_be_named():
    host = table('power Ash Go effect=Growth rank=2 modifiers="Remove Absolute Size Bonus"')
    assert "does nothing until against= names" in " ".join(log(host))


@pytest.mark.parametrize(("reach", "size", "total"), [("ranged", 1, -3), ("ranged", -4, 2), ("close", 1, 0)])
def test_pp13_size_counts_on_ranged_attacks(reach, size, total):
    host = table(
        f"power Ash Zap rank=3 range={reach}; Ash use Zap at Imp; Ash clash [0 0 0] [0 0 0]", f"size={size}"
    )
    assert host.fact("Ash.roll.total") == total


def test_a_counter_can_still_be_called_size():
    table("track Ash Size 4; expect Ash.Size = 4; expect Imp.size = -2")


def ghost(who, rank):
    return f"power {who} Mist effect=Insubstantial rank={rank} {PERMANENT}"


@pytest.mark.parametrize(
    ("form", "words", "immune"),
    [
        (1, "descriptors=physical", False),
        (2, "descriptors=physical", True),
        (2, "modifiers=Strength-Based", True),
        (2, "descriptors=fire", False),
        (2, "descriptors=physical modifiers=Area", False),
        (3, "descriptors=physical modifiers=Area", True),
        (3, "effect=Affliction descriptors=physical", False),
        (4, "descriptors=fire", True),
        (4, "effect=Affliction", True),
        (4, "effect=Affliction defense=will", False),
        (4, 'modifiers="Affects Insubstantial 3"', True),
        (4, 'modifiers="Affects Insubstantial 4"', False),
    ],
)
def test_pp13_what_passes_through_the_insubstantial(form, words, immune):
    host = table(f"{ghost('Imp', form)}; power Ash Zap rank=5 {words}; Ash use Zap at Imp; resolve")
    assert ("immune" in " ".join(log(host))) == immune


@pytest.mark.parametrize("form", [1, 2])
def test_pp13_from_rank_2_punches_go_neither_way(form):
    host = table(f"{ghost('Imp', form)}; Ash attack Imp")
    assert ("immune" in " ".join(log(host))) == (form == 2)


@pytest.mark.parametrize("words", ["2", '1 modifiers="Absent Strength"'])
def test_pp13_the_gaseous_cannot_punch(words):
    assert "no unarmed attack" in str(refusal(table(ghost("Ash", words)), "Ash attack Imp"))


def test_pp13_affects_corporeal_caps_the_incorporeal():
    zap = f"{ghost('Ash', 4)}; power Ash Zap rank=5 range=perception"
    assert "immune" in " ".join(log(table(f"{zap}; Ash use Zap at Imp; resolve")))
    table(
        f'{zap} modifiers="Affects Corporeal 2"; Ash use Zap at Imp; Ash clash [0 0 0] [0 0 0]; '
        "expect Ash.roll.total = 2"
    )


DIES = "inflict Ash bruised; inflict Ash exhausted; set Ash.hp -3"


def test_pp13_immortality_revives_unhurt_and_with_no_points():
    host = table(f"power Ash Ever effect=Immortality rank=15; {DIES}; time 12 minutes")
    assert facts(host, "is.dead", "victory-points") == ["yes", 2]
    assert "revives in 48 seconds" in str(PANEL(host.state, named(host.state, "Ash").id))
    play("time 1 minute", host)
    assert facts(host, "is.dead", "is.bruised", "fatigue", "hp", "victory-points") == [
        "no",
        "no",
        "none",
        6,
        0,
    ]
    play("set Ash.hp -3\ntime 12 minutes\nexpect Ash.is.dead = yes", host)


def test_pp13_an_original_body_waits_for_the_gm():
    host = table(f'power Ash Ever effect=Immortality rank=15 modifiers="Original Body"; {DIES}; time 1 day')
    assert host.fact("Ash.is.dead") == "yes"
    assert "until the GM says" in " ".join(log(host))


@pytest.mark.parametrize(("words", "immune"), [("descriptors=visual", True), ("descriptors=mental", False)])
def test_immunity_to_sensory_effects_stops_a_dazzle(words, immune):
    host = table(
        'power Imp Visor effect=Immunity rank=5 against="sensory effects"; '
        f"power Ash Zap effect=Affliction rank=5 {words}; Ash use Zap at Imp; resolve"
    )
    assert ("immune" in " ".join(log(host))) == immune


@pytest.mark.parametrize(("rank", "ignored"), [(5, True), (6, False)])
def test_a_feature_makes_natural_toughness_impervious(rank, ignored):
    host = table(
        "power Imp Hide effect=Feature rank=5 against=impervious-toughness; expect Imp.Hide.cost = 10; "
        f"power Ash Zap rank={rank} range=perception; Ash use Zap at Imp; Ash clash"
    )
    assert ("is impervious" in " ".join(log(host))) == ignored


def test_pp5_a_shape_needs_an_area():
    assert "shape= does nothing without Area" in " ".join(log(table("power Ash Zap rank=2 shape=cone")))
