"""What a module must declare, and the errors that it gets at load if it does not."""

import pkgutil
from importlib import import_module

import pytest

import derring
from derring import games
from derring.core.assembly import MODULES, assemble
from derring.core.draft import Draft
from derring.core.hooks import Moment
from derring.core.module import Module, Section
from derring.core.move import Move
from derring.core.pending import Pending, begin, waiting
from derring.core.rules import Mix
from derring.core.state import KINDS, Record, Setup, State
from derring.errors import Misdeclared
from derring.play.rolls.roll import Roll
from derring.rules.mechanics import module as mechanics
from derring.table.host import Host


def table_with(*modules, figures=()):
    rules = assemble(Mix("test"), "Test", modules, games.rules_of, dict(figures), {})
    return Draft(State({}, rules, rules.defaults))


def test_a_repeated_kind_is_an_error_and_replaces_nothing():
    class Second(Record, frozen=True):
        kind = "roll"

    with pytest.raises(Misdeclared, match='kind "roll": Roll has'):
        Section().record(Second)
    assert KINDS["roll"] is Roll


def test_a_record_that_no_module_lists_cannot_be_stored():
    class Stray(Record, frozen=True):
        kind = "stray"

    with pytest.raises(Misdeclared, match="Stray"):
        table_with().put(Stray("x"))


def test_a_misspelt_attribute_of_a_move_is_an_error():
    class Slip(Move):
        verb, rule, prepare_ = "slip", "T-1", True

    with pytest.raises(Misdeclared, match='Did you mean "prepare'):
        Section().move(Slip)


def test_a_default_for_an_unknown_setting_is_an_error():
    with pytest.raises(Misdeclared, match="points-strat"):
        table_with(figures={"points-strat": 2})


def test_reactions_run_in_the_order_that_the_module_lists():
    moment, early, late = Moment(), Section(), Section()
    late.on(moment)(lambda d: d.say("late"))
    early.on(moment)(lambda d: d.say("early"))
    moment(d := table_with(Module("one", "One", early, late)))
    assert d.said == ["early", "late"]


def test_every_section_and_record_is_in_a_game():
    mixes = [" +".join([game, *(each.name for each in games.add_ons_for(game))]) for game in games.GAMES]
    modules = {module for mix in mixes for module in MODULES.of(games.rules_of(mix)).values()}
    modules.add(mechanics.shared)
    parts = ("records", "moves", "settings", "facts", "given", "text")
    listed = {id(each) for module in modules for part in parts for each in getattr(module, part)}
    files = [each.name for each in pkgutil.walk_packages(derring.__path__, "derring.")]
    sections = [
        (file, value)
        for file in files
        if not file.endswith("__main__")
        for value in vars(import_module(file)).values()
        if type(value) is Section
    ]
    assert len(sections) > 50
    for file, section in sections:
        assert all(id(each) in listed for part in parts for each in getattr(section, part)), file
    assert {
        kind for kind in KINDS.values() if kind.__module__.startswith("derring") and id(kind) not in listed
    } == {Setup}


def test_switching_one_mechanic_off_leaves_what_waits_in_another(monkeypatch):
    monkeypatch.setattr("derring.core.state.KINDS", kinds := dict(KINDS))
    for file in ("draft", "pending"):
        monkeypatch.setattr(f"derring.core.{file}.KINDS", kinds)
    for called in ("luck", "nerve"):
        module = Module(called, called)

        @module.record
        class Wish(Pending, frozen=True):
            kind = f"{called}-wish"

        @module.move
        class MakeWish(Move):
            verb, rule, by, wish = f"wish-{called}", "T-1", "gm", Wish

            def apply(self, d):
                d.say(begin(d, self.wish("")).kind)

        monkeypatch.setitem(games.ADD_ONS, called, games.AddOn(called, called, "", (module,)))
    host = Host.new("supers +luck +nerve", lines=["wish-luck", "wish-nerve", "add-on luck off"])
    assert [each.kind for each in waiting(host.state)] == ["nerve-wish"]


def test_every_need_is_a_module_of_some_game():
    modules = games.every_module()
    needs = {need for module in modules for move in module.moves for need in move.needs}
    assert "d20-combat" in needs
    assert needs <= {module.name for module in modules}


def test_a_mix_is_the_same_value_however_it_is_typed():
    rules = games.rules_of("Supers+effort-bag + Hero Dice")
    assert rules.mix == Mix("supers", ("hero-dice", "effort-bag"))
    assert games.rules_of(rules.mix) is games.rules_of(rules.name) is rules
