"""Building powers in the 3rd edition: prices, arrays, Removable and what is illegal (ME-17, PW-4)."""

import pytest
from helpers.command import outcome
from playing import log, play, refusal

from derring.errors import Stopped, Unreadable
from derring.play.characters.character import must_be_named
from derring.play.hooks import BUILDER, DESIGNS
from derring.play.powers.power import powers
from derring.rules.supers_3e.figures import catalog
from derring.script.help import reference
from derring.superhero.builds import build
from derring.superhero.drafts import drafts
from derring.superhero.legality import reasons
from derring.superhero.modifiers.area import SHAPE
from derring.superhero.prices import price
from derring.superhero.treatments import of_modifier, reminders
from derring.table.quotes import line_to_save


def table(*lines):
    return play("\n".join(["game supers-3e", "hero Ash", "npc Brute", *lines]))


def cost(words):
    return table(f"power Ash It {words}").fact("Ash.It.cost")


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("rank=5 range=perception", 15),
        ("rank=5 modifiers=Reaction", 20),
        ("effect=Insubstantial rank=2 action=reaction", 12),
        ("effect=Nullify rank=5 duration=concentration", 10),
        ('effect=Nullify rank=5 modifiers="Concentration, Sustained"', 15),
        ("effect=Flight rank=5 modifiers=Concentration", 5),
        ("effect=Luck-Control rank=2 action=free", 4),
        ("effect=Concealment rank=4 modifiers=Attack", 8),
        ("effect=Teleport rank=4 modifiers=Attack range=ranged", 12),
        ('effect=Healing rank=4 modifiers="Affects Objects"', 12),
        ('effect=Flight rank=4 modifiers="Affects Others"', 12),
        ('effect=Protection rank=7 modifiers="Limited 2"', 3),
        ('effect=Protection rank=10 modifiers="Limited 9"', 2),
        ('effect=Variable rank=2 modifiers="Limited 4"', 10),
        ('effect=Senses rank=1 modifiers="Activation 2"', 1),
        ("rank=6 modifiers=Penetrating", 12),
        ('rank=6 modifiers="Penetrating 1"', 7),
        ('effect=Blast rank=7 partial="Area 4"', 18),
        ('effect=Blast rank=12 partial="Tiring 4"', 20),
        ('effect=Enhanced-Trait rank=4 against="Close Combat (Swords)"', 2),
        ('rank=98 modifiers="Removable, Indestructible"', 79),
        ('rank=2 modifiers="Removable, Indestructible"', 2),
        ("effect=Snare rank=4 modifiers=Close", 8),
        ('effect=Super-Speed rank=4 modifiers="Limited, Dynamic"', 7),
        ("effect=Force-Field rank=4 duration=continuous", 8),
        ("effect=Burrowing rank=4 modifiers=Ranged", 8),
        ('effect=Senses rank=4 modifiers="Affects Others, Area"', 12),
        ('effect=Immunity rank=4 modifiers="Affects Others, Ranged"', 12),
        ('rank=4 modifiers="Increased Range 2"', 12),
        ('rank=4 range=ranged modifiers="Increased Range"', 8),
        ('rank=4 modifiers="Increased Duration"', 8),
        ('effect=Blast rank=4 modifiers="Increased Range"', 12),
        ('effect=Mental-Blast rank=4 modifiers="Reduced Range"', 12),
        ('effect=Force-Field rank=4 modifiers="Increased Duration"', 8),
        ('effect=Flight rank=4 modifiers="Increased Action"', 4),
        ('effect=Teleport rank=4 modifiers="Attack, Increased Range"', 12),
    ],
)
def test_me_17_prices(words, points):
    assert cost(words) == points


def test_every_effect_and_sample_power_is_legal_and_costs_its_base():
    s = table().state
    for each in BUILDER(s).options(s).effects:
        effects = drafts(catalog, each.name, 10)
        assert (each.name, price(s, effects).total, reasons(s, effects)) == (each.name, each.base * 10, [])


def test_every_modifier_is_priced_and_has_a_treatment():
    s = table().state
    for row in catalog.modifiers:
        [effect] = drafts(catalog, row.effect or "Damage", 10, modifiers=row.name)
        assert price(s, [effect]).total > 0
        reminded = row.name in {each.name for each in reminders(catalog, effect)}
        assert reminded or of_modifier(row) == "worked-out", row.name


@pytest.mark.parametrize(("ruling", "points"), [("nearest", 17), ("up", 16)])
def test_ruling_removable_fifths(ruling, points):
    host = table("power Ash Belt rank=21 modifiers=Removable", f"ruling removable-fifths {ruling}")
    assert host.fact("Ash.Belt.cost") == points


def test_a_devices_powers_share_one_discount_as_they_come_and_go():
    def costs():
        return [each.cost for each in powers(host.state, "ash")]

    part = "power Ash {} effect=Protection rank={} modifiers=Removable device={}".format
    host = table(part("Plate", 7, "Suit"), part("Visor", 7, "suit"), part("Shield", 7, "Shield"))
    assert costs() == [6, 5, 6]
    host.play(part("Pin", 1, "Suit"))
    host.play(part("Cape", 3, "Suit"))
    assert (sum(costs()), min(costs())) == (18 - 4 + 6, 1)
    host.play("drop-power Ash Visor")
    assert sum(costs()) == 11 - 2 + 6
    host.play("power Ash Plate effect=Protection rank=7")
    assert sum(costs()) == 7 + 4 - 1 + 6


def test_a_game_that_prices_each_power_alone_says_so():
    with pytest.raises(Stopped, match="prices each power alone"):
        play("game powers\nhero Ash\npower Ash Plate rank=7 modifiers=Removable device=Suit")


def test_removable_counts_the_alternates_as_they_come_and_go():
    host = table('power Ash Gun rank=12 modifiers="Easily Removable"')
    for line, points in [
        ("power Ash Stun effect=Affliction rank=12 alternate-of=Gun", 6),
        ("power Ash Stun effect=Affliction rank=12", 8),
        ("power Ash Stun effect=Affliction rank=12 alternate-of=Gun", 6),
        ("drop-power Ash Stun", 8),
    ]:
        host.play(line)
        assert host.fact("Ash.Gun.cost") == points
    host.play("power Ash Dart rank=3 alternate-of=Gun modifiers=Removable")
    assert "Warning: Removable counts only on the primary of an array." in log(host)


def test_dynamic_powers_cost_a_point_more_and_are_on_together():
    host = table(
        "power Ash Wings effect=Flight rank=5 modifiers=Dynamic",
        "power Ash Field effect=Force-Field rank=10 modifiers=Dynamic alternate-of=Wings",
        "power Ash Haste effect=Speed rank=10 alternate-of=Wings",
    )
    assert [host.fact(f"Ash.{each}.cost") for each in ("Wings", "Field", "Haste")] == [11, 2, 1]
    assert "Wings, at 10" in str(refusal(host, "power Ash Bolt rank=11 alternate-of=Wings"))
    play(
        """
        Ash use Wings
        resolve
        Ash use Field
        resolve
        expect Ash.Wings.active = yes
        expect Ash.Field.active = yes
        Ash use Haste
        resolve
        expect Ash.Wings.active = no
        expect Ash.Field.active = no
        """,
        host,
    )


SUIT = (
    'power Ash Suit effect=Protection rank=8 modifiers="Impervious, Removable" effect-2=Flight rank-2=8'
    " effect-3=Enhanced-Trait rank-3=5 against-3=strength"
)


def test_an_alternate_within_a_power_replaces_only_the_effect_before_it():
    host = table(SUIT)
    assert "Enhanced Trait, at 10" in str(refusal(host, "power Ash Suit add rank=11 alternate-of=Suit"))
    play(
        """
        power Ash Suit add effect=Speed rank=10 alternate-of=Suit
        Ash use Suit effect=Flight
        resolve
        Ash use Suit effect=Enhanced-Trait
        resolve
        expect Ash.strength = 5
        Ash use Suit effect=Speed
        resolve
        expect Ash.strength = 0
        expect Ash.toughness = 8
        refuse PW-14 Ash use Suit effect=Flight
        """,
        host,
    )


@pytest.mark.parametrize(
    "words",
    [
        "effect=Protection rank=2 alternate-of=Bolt",
        "rank=2 alternate-of=Hide",
        "rank=2 duration=sustained",
        "effect=Flight rank=2 range=ranged",
        'rank=2 modifiers="Penetrating 3"',
        "effect=Flight rank=2 defense=will",
        "rank=2 modifiers=Wings",
        "effect=Deflect rank=2 action=move",
        "rank=2 modifiers=Indestructible",
        "effect=Affliction rank=2 modifiers=Concentration duration=concentration",
    ],
)
def test_pw_4_refuses(words):
    host = table("power Ash Bolt rank=9", "power Ash Hide effect=Protection rank=9")
    play(f"refuse PW-4 power Ash It {words}", host)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("modifiers=Ranged range=perception", "An effect has one range"),
        ("partial=Area", "Say how many ranks Area is on"),
        ('partial="Subtle 2"', "Subtle is not priced by the rank"),
    ],
)
def test_words_that_make_no_sense_are_named(words, why):
    with pytest.raises(Unreadable, match=why):
        table().play(f"power Ash It rank=4 {words}")


@pytest.mark.parametrize(("game", "listed"), [("powers", False), ("supers-3e", True)])
def test_help_names_partial_only_where_it_is_taken(game, listed):
    host = play(f"game {game}\nhero Ash")
    assert any(" partial=" in each.usage for each in reference(host.state)) == listed
    assert bool(host.complete("power Ash It rank=4 partial")) == listed


def test_powers_has_no_partial_modifiers():
    with pytest.raises(Unreadable, match="goes on all"):
        play("game powers\nhero Ash").play('power Ash It rank=4 partial="Area 2"')


def test_a_partial_modifier_says_that_it_is_played_on_every_rank():
    host = table('power Ash Rocket rank=7 partial="Area 4"')
    assert "Warning: Area is paid for on 4 of 7 ranks. The table plays it on all." in log(host)


def test_a_permanent_effect_that_affects_others_is_its_owners_and_the_gm_shares_it():
    host = table('power Ash Dome effect=Protection rank=4 modifiers="Affects Others"')
    [effect] = build(host.state, must_be_named(host.state, "Ash").id, "Dome").effects
    assert host.fact("Ash.toughness") == 4
    assert [each.name for each in reminders(catalog, effect)] == ["Affects Others"]


def test_a_step_with_nowhere_to_go_is_a_warning():
    assert "Warning: Reduced Range" in str(log(table('power Ash It rank=4 modifiers="Reduced Range"')))


def test_an_area_can_be_named_with_its_shape():
    s = table('power Ash Gas rank=4 modifiers="Cloud Area 2"').state
    [effect] = build(s, must_be_named(s, "Ash").id, "Gas").effects
    assert (SHAPE(effect), effect.times("Area")) == ("cloud", 2)


def test_impervious_with_no_number_follows_the_rank():
    host = table("power Ash Hide effect=Protection rank=4 modifiers=Impervious", "set Ash.Hide.rank 6")
    assert host.fact("Ash.Hide.cost") == 12


@pytest.mark.parametrize(
    "line",
    [
        SUIT + ' effect-4=Blast rank-4=5 modifiers-4="Alternate Effect"',
        'power Ash It effect=Protection rank=4 modifiers="Impervious 1, Sustained"',
        'power Ash It rank=2 modifiers="Strength-Based, Ranged 5, Area 2" partial="Area 5"',
        "power Ash It effect=Snare rank=4",
        'power Ash It effect=Blast rank=4 modifiers="Increased Range"',
        'power Ash It effect=Immunity rank=4 modifiers="Affects Others"',
        "power Ash It effect=Super-Speed rank=4",
        'power Ash It effect=Summon rank=4 modifiers="Heroic"',
        'power Ash It effect=Flight rank=4 modifiers="Affects Others"',
    ],
)
def test_the_builder_saves_a_power_as_it_opened_it(line):
    host = table(line)
    who = must_be_named(host.state, "Ash").id
    [design] = DESIGNS(host.state, who)
    before = build(host.state, who, design.name)
    host.play(line_to_save("Ash", design, design.name, False))
    assert build(host.state, who, design.name) == before


def test_the_builder_offers_no_empty_degree_and_asks_only_a_dazzle_for_its_sense():
    s = table().state
    asked = {e.name: {each.key: each for each in e.details} for e in BUILDER(s).options(s).effects}
    assert [pick.choices for pick in asked["Affliction"]["conditions"].picks] == list(
        catalog.effect_kind("Affliction").conditions
    )
    assert [asked[name]["against"].advanced for name in ("Affliction", "Snare", "Dazzle")] == [
        True,
        True,
        False,
    ]


def test_derring_cost_prices_by_the_game(capsys):
    code, out, _ = outcome(capsys, "cost", "--game", "supers-3e", "effect=Mental Blast", "rank=5")
    assert (code, out.split()[-2:]) == (0, ["20", "points"])
    code, _, error = outcome(capsys, "cost", "--game", "supers", "rank=5")
    assert code == 2
    assert "Powers have no price" in error
