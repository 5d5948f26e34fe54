"""The power costs that the SRD prints for its archetypes and constructs (ME-17).

Each row has the printed cost, and then the words of a `power` line for each effect. A row that starts with
`|` is an alternate of the row before. The Martial Artist has no powers, and the Weapon Master's motorcycle is
no power. Where an archetype says to choose alternates, these rows choose some.
"""

import re

import pytest
from playing import play

from derring.core.text import signed
from derring.play.characters.character import must_be_named
from derring.superhero.builds import build
from derring.superhero.prices import price

PRINTED = {
    "Battlesuit": """
        84 Suit: Protection 11 modifiers="Impervious, Removable"; Flight 8; Communication 2; Immunity 10;
            Senses 12; Enhanced-Trait 12 against=strength; Blast 12 modifiers="Alternate Effect";
            Enhanced-Trait 2 against=dodge; Enhanced-Trait 4 against=fighting;
            Enhanced-Trait 2 against=ranged-attack
    """,
    "Construct": """
        17 Armored: Protection 11 modifiers="Impervious 6"
        30 Unliving: Immunity 30
        20 Elemental: Energy-Control 10
        20 Soldier: Damage 10 range=ranged
        20 Revenant: Immortality 5; Regeneration 10
        20 Wraith: Insubstantial 4
    """,
    "Crime Fighter": """
        1 Commlink: Feature 1 equipment
        2 Costume: Protection 2 equipment
        2 Grapple: Movement 1 against=swinging equipment
        12 Flash: Dazzle 3 modifiers="Area, Extra Condition" equipment
        | 1 Smoke: Concealment 4 modifiers="Area, Attack" shape=cloud equipment
        | 1 Gas: Affliction 4 range=ranged modifiers=Area shape=cloud conditions=dazed,stunned,asleep
            equipment
        | 1 Boomerangs: Damage 1 modifiers="Strength-Based, Ranged 4" equipment
    """,
    "Energy Controller": """
        12 Aura: Energy-Aura 3
        24 Bolt: Energy-Control 12
        | 1 Glare: Dazzle 12
        | 1 Burst: Damage 12 modifiers=Area
        | 1 Shapes: Create 12
        5 Proof: Immunity 5
        14 Wings: Flight 7
        20 Field: Protection 10 modifiers="Impervious, Sustained"
        1 Change: Feature 1
    """,
    # It prints each cost before Removable, and the discount beside it: 24 - 10, 21 - 4 and 10 - 2.
    "Gadgeteer": """
        14 Blaster: Blast 12 modifiers="Easily Removable"
        | 1 Glare: Dazzle 12
        17 Belt: Force-Field 10 modifiers="Impervious, Precise, Removable"
        8 Pack: Flight 5 modifiers=Removable
        2 Wits: Quickness 4 modifiers="Limited to One Type"
    """,
    "Mimic": """
        84 Copy: Variable 12 modifiers="Continuous, Move Action, Limited, Resistible"
    """,
    "Mystic": """
        32 Astral: Remote-Sensing 10 base=4 modifiers="Limited, Subtle 2"
        | 1 Float: Flight 4; Force-Field 12 modifiers=Impervious
        2 Sight: Senses 2
        24 Spells: Magic 12
        | 1 Bands: Snare 8
        | 1 Dispel: Nullify 12 modifiers=Broad
        | 1 Glare: Dazzle 12
        | 1 Lift: Move-Object 12
        | 1 Slumber: Sleep 12
    """,
    "Paragon": """
        18 Wings: Flight 9
        42 Hide: Enhanced-Trait 10 against=stamina; Immunity 10; Impervious-Toughness 12
        2 Haste: Quickness 2
        22 Might: Enhanced-Trait 10 against=strength; Power-Lifting 2
    """,
    "Powerhouse": """
        10 Shockwave: Damage 10 modifiers="Area, Limited"
        | 1 Groundstrike: Affliction 10 conditions=vulnerable,defenseless
            modifiers="Area, Instant Recovery, Limited Degree, Limited"
        10 Jump: Leaping 10
        44 Hide: Enhanced-Trait 10 against=stamina; Immunity 12; Impervious-Toughness 12
        20 Might: Enhanced-Trait 8 against=strength; Power-Lifting 4
    """,
    "Psychic": """
        2 Notice: Senses 2
        20 Grip: Move-Object 8 modifiers="Accurate 4"
        24 Field: Force-Field 12 modifiers=Impervious
        10 Float: Flight 5
        20 Telepathy: Mind-Reading 5; Communication 2 modifiers="Area, Linked"
        | 1 Mirage: Illusion 4 base=5 modifiers="Resistible, Selective"
        | 1 Lance: Mental-Blast 5
        | 1 Puppet: Mind-Control 5
    """,
    "Shapeshifter": """
        72 Shapes: Shapeshift 9
    """,
    "Speedster": """
        13 Flurry: Damage 3 modifiers="Strength-Based, Multiattack 5, Selective 5"
        | 1 Whirl: Damage 3 modifiers=Strength-Based partial="Area 5, Selective 5"
        22 Blur: Enhanced-Trait 11 against=dodge; Enhanced-Trait 11 against=parry
        28 Haste: Enhanced-Trait 3 against=improved-initiative; Quickness 10; Speed 15
        1 Skim: Movement 1 modifiers=Limited
        2 Climb: Movement 2 modifiers=Limited
    """,
    "Warrior": """
        2 Might: Power-Lifting 2
        10 Aquatic: Immunity 1; Swimming 6; Movement 1; Senses 1
        10 Fast: Quickness 5; Speed 5
        10 Jump: Leaping 10
        10 Keen: Senses 10
        10 Wind: Flight 5
    """,
    # It prints 10 for any two of its powers, and 15 for any weapon.
    "Weapon Master": """
        5 Blocking: Deflect 7 modifiers="Easily Removable"
        5 Cripple: Affliction 7 conditions=impaired,hindered,incapacitated modifiers="Easily Removable"
        5 Fast: Quickness 3; Speed 2
        5 Gadgets: Variable 1 modifiers="Easily Removable"
        5 Mend: Regeneration 5
        5 Junk: Damage 2 modifiers="Strength-Based, Ranged 5, Easily Removable"
        5 Ears: Senses 5
        5 Eyes: Senses 5
        5 Acrobat: Leaping 1; Movement 2
        15 Bow: Damage 5 modifiers="Ranged, Multiattack" equipment
        10 Quiver: Blast 5 equipment
        | 1 Flare: Dazzle 5 equipment
        | 1 Net: Snare 3 equipment
        | 1 Bomb: Blast 3 modifiers=Area equipment
        | 1 Gas: Sleep 5 equipment
        | 1 Line: Movement 1 against=swinging equipment
        15 Gun: Blast 5 modifiers=Multiattack equipment
        15 Daggers: Damage 2 modifiers="Strength-Based, Ranged 5, Multiattack 5" equipment;
            Enhanced-Trait 1 against=improved-critical; Enhanced-Trait 1 against=improved-defense;
            Enhanced-Trait 1 against=improved-disarm
        15 Sword: Damage 2 modifiers="Strength-Based, Multiattack 5, Penetrating 5" equipment;
            Enhanced-Trait 1 against=improved-defense; Enhanced-Trait 1 against=improved-disarm;
            Enhanced-Trait 1 against=improved-smash
        14 Whip: Damage 4 modifiers="Multiattack, Reach 3" equipment; Enhanced-Trait 1 against=improved-grab;
            Enhanced-Trait 1 against=improved-hold; Enhanced-Trait 1 against=improved-trip
        | 1 Swing: Movement 1 against=swinging equipment
    """,
    "Giant Robot": """
        24 Armor: Protection 12 modifiers=Impervious
        33 Giant: Growth 16 modifiers="Continuous, Permanent, Innate"
        30 Robot: Immunity 30
    """,
    "Robot": """
        16 Armor: Protection 10 modifiers="Impervious 6"
        30 Robot: Immunity 30
    """,
    "Zombie": """
        33 Undead: Immunity 30; Protection 3
    """,
}


def built(archetype):
    """A table at which Ash has its powers, and their printed costs."""
    lines, costs, primary = ["game supers-3e", "hero Ash"], {}, ""
    for row in re.sub(r"\n {12}", " ", PRINTED[archetype]).strip().splitlines():
        alternate, cost, name, effects = re.fullmatch(r" *(\| )?(\d+) (\w+): (.*)", row).groups()
        primary, costs[name] = primary if alternate else name, int(cost)
        for at, each in enumerate(effects.split("; ")):
            effect, rank, *words = each.split(" ", 2)
            place = ["add"] if at else [f"alternate-of={primary}"] if alternate else []
            lines.append(" ".join([f"power Ash {name}", *place, f"effect={effect} rank={rank}", *words]))
    return play("\n".join(lines)), costs


@pytest.mark.parametrize("archetype", PRINTED)
def test_me_17_gives_the_printed_costs(archetype):
    host, costs = built(archetype)
    assert {name: host.fact(f"Ash.{name}.cost") for name in costs} == costs


@pytest.mark.parametrize(
    ("archetype", "total"),
    [("Energy Controller", 79), ("Gadgeteer", 42), ("Mystic", 64), ("Powerhouse", 85), ("Speedster", 67)],
)
def test_arrays_and_devices_add_up_to_the_printed_total_for_powers(archetype, total):
    assert built(archetype)[0].fact("Ash.points") == total


def test_the_battlesuit_is_itemised_as_printed():
    """The last three effects are its Tactical Computer, at 12."""
    s = built("Battlesuit")[0].state
    items = price(s, build(s, must_be_named(s, "Ash").id, "Suit").effects).items
    amounts = [each.amount for each in items if each.style == "heading"]
    assert amounts == ["22", "16", "8", "10", "12", "24", "1", "2", "8", "2", signed(-21)]


def test_the_warriors_unique_weapon_is_a_misprint():
    """It is offered for 3 Strength, or 6 points, which it would cost only if Removable rounded down."""
    play("""
        game supers-3e
        hero Ash
        power Ash Blade rank=3 modifiers="Penetrating 5, Strength-Based, Easily Removable"
        expect Ash.Blade.cost = 4
    """)
