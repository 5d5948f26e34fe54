"""A game's tables and the homes of its effects and modifiers must agree."""

import pytest
from msgspec.structs import replace

from derring.errors import Misdeclared
from derring.rules.powers import HOMES, building, fighting, using
from derring.rules.powers.figures import catalog
from derring.rules.supers.powers.catalog import CATALOG_ROWS
from derring.rules.supers_3e.figures import catalog as third_edition
from derring.superhero.catalog import Catalog
from derring.superhero.effects import effect_homes, rules_named
from derring.superhero.homes import check_numbers
from derring.superhero.modifiers import modifier_homes

EFFECTS, MODIFIERS = list(catalog.effects.values()), catalog.modifiers


def changed(rows, called, **fields):
    return [replace(each, **fields) if each.name == called else each for each in rows]


@pytest.mark.parametrize(
    ("called", "fields", "fault"),
    [
        ("Morph", {"played": True}, "Morph is marked as played, and has no home in effects/"),
        ("Weaken", {"name": "Weakens"}, "Weakens is marked as played, and has no home in effects/"),
        ("Weaken", {"played": False}, "Weaken has a home in effects/, and is not marked as played"),
        ("Affliction", {"conditions": ()}, "Affliction needs conditions, which its row does not give"),
        ("Morph", {"name": "Growth"}, "Growth has its figures in two places"),
        ("Morph", {"type": "atack"}, 'Morph: Unknown type "atack"'),
        ("Morph", {"action": "standart"}, 'Morph: Unknown action "standart"'),
        ("Morph", {"range": "rangd"}, 'Morph: Unknown range "rangd". Did you mean "ranged"'),
        ("Morph", {"duration": "instnt"}, 'Morph: Unknown duration "instnt"'),
        ("Morph", {"defenses": ("will", "wil")}, 'Morph: Unknown defense "wil"'),
    ],
)
def test_an_effects_row_must_agree_with_its_home(called, fields, fault):
    with pytest.raises(Misdeclared, match=fault):
        Catalog(changed(EFFECTS, called, **fields), MODIFIERS)


@pytest.mark.parametrize(
    ("called", "fields", "fault"),
    [
        ("Subtle", {"played": True}, "Subtle is marked as played, and has no home in modifiers/"),
        ("Split", {"played": False}, "Split has a home in modifiers/, and is not marked as played"),
        ("Wings", {"effect": "Flying"}, "Wings belongs to Flying, which is no effect"),
        ("Subtle", {"types": ("atack",)}, 'Subtle: Unknown type "atack"'),
        ("Subtle", {"ranges": ("rangd",)}, 'Subtle: Unknown range "rangd"'),
        ("Subtle", {"suits": ("rangd",)}, 'Subtle: Unknown range "rangd"'),
        ("Subtle", {"durations": ("instnt",)}, 'Subtle: Unknown duration "instnt"'),
        ("Subtle", {"needs": ("Aurra",)}, 'Subtle: Unknown modifier "Aurra"'),
        ("Subtle", {"excludes": ("Aurra",)}, 'Subtle: Unknown modifier "Aurra"'),
    ],
)
def test_a_modifiers_row_must_agree_with_its_home(called, fields, fault):
    with pytest.raises(Misdeclared, match=fault):
        Catalog(EFFECTS, changed(MODIFIERS, called, **fields))


def test_some_game_has_a_row_for_every_modifier_that_its_effects_deal_with():
    for kind in EFFECTS:
        own = {each.name for each in (*MODIFIERS, *third_edition.modifiers) if each.effect == kind.name}
        assert own >= set(rules_named(kind.name).modifiers), kind.name


def test_an_effect_with_its_own_figures_cannot_have_a_row_too(monkeypatch):
    monkeypatch.setattr(rules_named("Damage"), "own_row", catalog.effect_kind("Damage"))
    with pytest.raises(Misdeclared, match="Damage has its figures in two places"):
        Catalog(EFFECTS, MODIFIERS)


def test_the_game_must_declare_every_number_that_a_home_reads():
    check_numbers(HOMES, building, using, fighting)
    with pytest.raises(Misdeclared, match='Mind Switch reads "mind-switch-bonus"'):
        check_numbers(HOMES, building, using)


def test_a_game_need_not_have_every_effect_that_has_a_home():
    assert list(Catalog([catalog.effect_kind("Damage")], []).effects) == ["damage"]


def test_every_home_is_used_by_some_game():
    effects = [*EFFECTS, *CATALOG_ROWS.effects.values(), *third_edition.effects.values()]
    assert set(effect_homes()) == {
        each.home for each in effects if each.played or rules_named(each.name).own_row
    }
    assert set(modifier_homes()) == {each.name for each in MODIFIERS if each.played}
