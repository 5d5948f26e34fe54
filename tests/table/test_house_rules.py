"""Files of house rules, and switching add-ons."""

import tomllib

import pytest
from playing import is_held

from derring.core.assembly import SETTINGS
from derring.errors import Refused, Unreadable
from derring.games import GAMES, add_ons_for
from derring.table import house_rules
from derring.table.host import Host

MIXES = [" +".join([game, *(each.name for each in add_ons_for(game))]) for game in GAMES]


def other(setting, default):
    values = list(setting.choices) or [setting.numbers[1], setting.numbers[0]]
    return next(each for each in [*values, *map(str, setting.numbers or ())] if each != default)


@pytest.mark.parametrize("mix", MIXES)
def test_every_setting_round_trips_in_one_move(mix):
    host = Host.new(mix, ["Ash"])
    before, rules = host.state, host.state.rules
    wanted = {key: other(each, rules.defaults[key]) for key, each in SETTINGS.of(rules).items()}
    wanted |= {key: before.settings[key] for key in wanted if is_held(before, key)}
    text = house_rules.write(rules, wanted)
    assert {k: v for section in tomllib.loads(text).values() for k, v in section.items()} == wanted
    host.play(house_rules.read(text, "f", rules).line)
    assert host.state.settings == wanted
    host.play("undo")
    assert host.state == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("no", ["no", "FALSE", "“No”", "'no' # why"])
@pytest.mark.parametrize("three", ["3", "+3", "3.0"])
def test_files_as_people_save_them(tmp_path, encoding, no, three):
    path = tmp_path / "f.toml"
    path.write_bytes(f"# Zoë’s\r\nShow_Odds = {no}\r\n[Any]\r\npoints-start={three}\r\n".encode(encoding))
    loaded = house_rules.read_file(path, Host.new("supers").state.rules)
    assert loaded == ("house-rules show-odds=no points-start=3", [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nshow-ods = no", 'f:2: .*"show-ods".*"show-odds".*"yes" or "no"'),
        ("show-odds = noo", 'f:1: show-odds .*"no".*yes or no'),
        ("points-start = −1", "f:1: points-start must be from"),
        ("show-odds = no\nshow-odds = yes", "f:2: .*twice"),
        ('show-odds = "no', "f:1: .*KEY = VALUE"),
        ("", "no house rule"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(Unreadable, match=message):
        house_rules.read(text, "f", Host.new("supers").state.rules)


def test_an_add_on_deals_once_and_keeps_its_settings():
    host = Host.new("supers", ["Ash"])
    before, points = host.state, host.fact("Ash.hero-points")
    host.play("add-on hero-dice on")
    dealt = Host.new("supers +hero-dice", ["Ash"]).fact("Ash.hero-dice")
    assert (host.fact("Ash.hero-dice"), host.fact("Ash.hero-points")) == (dealt, points)
    host.play("undo")
    assert host.state == before
    for line in ["redo", "award Ash hero-dice 1", "add-on hero-dice off", "add-on +hero-dice on"]:
        host.play(line)
    assert host.fact("Ash.hero-dice") == dealt + 1


def test_settings_outlast_a_switch():
    host = Host.new("hero-dice +hero-points", ["Ash"])
    for line in ["ruling points-start 4", "add-on hero-points off", "house-rules show-odds=no"]:
        host.play(line)
    host.play("add-on hero-points on")
    assert host.fact("ruling.points-start") == 4


def test_a_switch_is_refused_with_the_reason():
    host = Host.new("phase-turns", ["Ash"])
    with pytest.raises(Refused, match="needs a"):
        host.play("add-on hero-dice on")
    host.play("fight Ash")
    with pytest.raises(Refused, match="between fights"):
        host.play("force add-on effort-bag on")


@pytest.mark.parametrize(
    ("add_on", "line"), [("hero-points", "Ash feat Dodge"), ("extra-effort", "Ash effort carry")]
)
def test_switching_off_leaves_nothing_on_screen(add_on, line):
    def shown(host):
        view = host.view()
        return view.waiting, view.meters, [(each.tags, each.meters) for each in view.characters]

    host = Host.new(f"hero-dice +{add_on}", ["Ash"], lines=[line])
    host.play(f"add-on {add_on} off")
    assert shown(host) == shown(Host.new("hero-dice", ["Ash"]))


def test_a_borrowed_setting_stands_under_the_games_own_rule():
    host = Host.new("supers-3e")
    assert {each.key: each.rule for each in host.rulings()}["prone-modifier"] == "ME-12"
    assert "change an attack? (ME-12)" in house_rules.write(host.state.rules, host.state.settings)
