"""MC-1, MC-6 and MC-7: pools, earning, and a table's own copy of each definition."""

import io
from pathlib import Path

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring import Table
from derring.core.state import DISPLAY, GM
from derring.errors import Refused, Unreadable
from derring.exporters.recap import recap
from derring.rules.mechanics.reader import read_mechanic
from derring.script.help import reference, rule_book
from derring.store import Folder, campaign
from derring.table.host import Host
from derring.table.mechanics import load_mechanic

GRIT = Path(__file__).parents[2] / "acceptance" / "grit.toml"
TABLE = "game plain\nhero Ash\nhero Bex\nsession"
BOOST = '[spends.{}]\ncost = {{ luck = 1 }}\neffect = "add"\namount = 2\n'


def load(host, body, name="mine"):
    load_mechanic(host, read_mechanic(f'name = "{name}"\n{body}', "mine.toml"))
    return host


def luck(keys="", more="", table=TABLE):
    return load(play(table), f"[pools.luck]\nstart = 2\n{keys}\n{more}")


def earning(on, keys="", table=TABLE):
    return luck("", f'[earns.fate]\non = "{on}"\ngain = {{ luck = 1 }}\n{keys}', table)


def refused(host, body, name="mine"):
    state, last = host.state, host.history.last
    with pytest.raises(Refused) as caught:
        load(host, body, name)
    assert (host.state, host.history.last, set(caught.value.rules)) == (state, last, {"MC-7"})
    return str(caught.value)


def rules(host):
    return {rule.title: rule.text for _, each in rule_book(host.state) for rule in each}


@pytest.mark.parametrize("holder", ["Ash", "party", "gm"])
@pytest.mark.parametrize(
    ("refill", "lines"),
    [
        ("session", {"session"}),
        ("fight", {"fight Ash Bex"}),
        ("short-rest", {"rest short", "rest long"}),
        ("long-rest", {"rest long"}),
        ("never", set()),
    ],
)
def test_a_pool_is_set_to_its_start_at_its_own_time(refill, lines, holder):
    host = luck(f'refill = "{refill}"\nholder = "{"seat" if holder == "Ash" else holder}"')
    assert host.fact(f"{holder}.luck") == 2
    for line in ("rest short", "rest long", "session", "fight Ash Bex"):
        play(f"set {holder}.luck 5\n{line}\nexpect {holder}.luck = {2 if line in lines else 5}", host)


def test_keep_extra_only_raises():
    host = luck("keep-extra = true")
    play("set Ash.luck 5\nset Bex.luck 0\nsession\nexpect Ash.luck = 5\nexpect Bex.luck = 2", host)


@pytest.mark.parametrize("refill", ["session", "fight", "long-rest", "never"])
def test_nothing_is_dealt_before_the_first_session_and_a_late_hero_is_dealt_in(refill):
    host = luck(f'refill = "{refill}"', table="game plain\nhero Ash")
    play("expect Ash.luck = 0\nsession\nexpect Ash.luck = 2\nhero Cy\nwelcome Cy\nexpect Cy.luck = 2", host)


def test_never_deals_once_even_to_one_who_is_late():
    host = luck('refill = "never"')
    play("set Ash.luck 0\nabsent Ash\nsession\npresent Ash\nwelcome Ash\nexpect Ash.luck = 0", host)


def test_a_rest_for_one_fills_only_their_pool_and_a_rest_has_its_button():
    host = luck('refill = "long-rest"', '[pools.hope]\nholder = "party"\nstart = 1\nrefill = "long-rest"')
    play("set Ash.luck 0\nset Bex.luck 0\nset party.hope 0\nrest long Ash", host)
    assert [host.fact(each) for each in ("Ash.luck", "Bex.luck", "party.hope")] == [2, 0, 0]
    assert offers(host, "Long rest")


def test_a_seat_of_two_heroes_is_dealt_once():
    play("seat Bex with Ash\nsession\nexpect Bex.luck = 2\nseat Bex\nexpect Bex.luck = 2", luck())


def test_what_is_over_the_cap_is_lost():
    host = play("award Ash luck 5\nexpect Ash.luck = 3", luck("most = 3"))
    assert "no room for 4 luck more" in " ".join(log(host))


def test_a_pool_is_awarded_only_to_its_holder():
    play("refuse MC-1 award party luck", luck())
    host = luck('holder = "party"')
    play("refuse MC-1 award Ash luck\nrefuse MC-1 award all luck", host)
    play(f"{offer(host, 'Award the party 1 luck').line}\nexpect party.luck = 3", host)


def test_the_gms_pool_is_secret():
    doom = (
        '[pools.doom]\nholder = "gm"\nstart = 2\nmost = 3\n[earns.slip]\non = "failure"\ngain = { doom = 7 }'
    )
    host = play("Ash roll vs 10 [2]\nclose\naward gm doom\nset gm.doom 1", load(play(TABLE), doom))
    for seat in (DISPLAY, *host.seats()):
        assert "doom" not in repr(host.view(seat)).lower()
    assert "doom" not in recap(host.history.journal).lower()
    assert "Doom: started with 0, earned 3, spent 2" in recap(host.history.journal, secrets=True)
    assert [(each.label, each.value) for each in host.view(GM).meters] == [("GM's doom", 1)]


@pytest.mark.parametrize(
    ("on", "earns", "does_not"),
    [("natural-lowest", 1, 2), ("natural-highest", 20, 19), ("failure", 9, 10), ("success", 10, 9)],
)
def test_a_hero_earns_as_the_roll_closes(on, earns, does_not):
    host = play(f"Ash roll vs 10 [{does_not}]\nAsh roll vs 10 [{earns}]\nexpect Ash.luck = 2", earning(on))
    play(f"close\nexpect Ash.luck = 3\nnpc Vex\nVex roll vs 10 [{earns}]\nclose\nexpect Bex.luck = 2", host)


def test_rolls_narrows_an_earn_and_no_difficulty_is_no_failure():
    host = earning("failure", 'rolls = ["save"]')
    play(
        "Ash roll skill vs 10 [2]\nAsh roll save [2]\nAsh roll save vs 10 [2]\nclose\nexpect Ash.luck = 3",
        host,
    )


def test_it_is_judged_from_the_dice_that_count():
    host = earning("natural-lowest", table="game supers\nhero Ash\nsession")
    play("Ash roll [1]\nAsh improve [1]\nclose\nexpect Ash.luck = 2", host)


def test_the_lowest_is_that_of_the_tables_dice():
    host = earning("natural-lowest", table="game plain\nruling dice 4dF\nhero Ash\nsession")
    play("Ash roll [+ 0 0 0]\nAsh roll [- - - -]\nclose\nexpect Ash.luck = 3", host)


def test_a_roll_is_judged_by_the_dice_that_it_was_thrown_on():
    play("Ash roll [2]\nruling dice 2d6\nexpect Ash.luck = 2", earning("natural-lowest"))


def test_earning_gives_a_secret_result_away_only_once_the_roll_has_really_closed():
    spend = BOOST.format("boost").replace("luck = 1", "luck = 3") + 'when = "before"'
    for vs in (1, 10):
        host = play(f"Ash roll vs {vs} secret [2]", earning("failure", spend))
        assert refusal(host, "Ash roll boost", seat_of(host, "Ash")).rules == ("MC-2",)
        assert host.play("close").revealed


def test_the_recap_says_why_a_point_was_earned():
    host = play("Ash roll [1]\nAsh roll [7]", earning("natural-lowest"))
    assert "| +1 luck | Ash earns 1 luck: Fate." in recap(host.history.journal)


def test_its_numbers_are_settings_and_its_rules_follow_them():
    host = earning("natural-lowest")
    play(
        "ruling luck-start 4\nruling luck-for-fate 3\nsession\nAsh roll [1]\nclose\nexpect Ash.luck = 7", host
    )
    assert rules(host)["Luck"].startswith("Each player is dealt 4.")
    assert rules(host)["Fate"].endswith("earns 3 luck.")


def test_its_text_stays_text():
    odd = "{luck-start} {{x}} {a|b: #} <b>{"
    story = f'[spends.ask]\ntitle = "{odd}"\ncost = {{ luck = 1 }}\neffect = "story"\ntext = "{odd}"'
    before = BOOST.format("boost") + f'when = "before"\ntitle = "{odd}!"'
    host = load(play(TABLE), f'blurb = "{odd}"\n[pools.luck]\ntitle = "{odd}?"\n{story}\n{before}')
    assert rules(host)["About this mechanic"] == odd
    assert rules(host)[odd].count(odd) == 2
    assert f"{odd}!" in repr(host.view(GM))
    assert any(odd in each.help for each in reference(host.state))


@pytest.mark.parametrize("mark", [r"\u0001a\u0002b\u0003", r"\u0004"])
def test_the_marks_of_secrets_cannot_come_from_a_file(mark):
    with pytest.raises(Unreadable, match="title"):
        luck(f'title = "{mark}"')


def test_loading_again_replaces_the_definition_and_keeps_the_pools():
    host = play(
        "set Ash.luck 7\nruling luck-start 3\nruling luck-most 8", luck("most = 9", BOOST.format("old"))
    )
    load(host, "[pools.luck]\nstart = 1\nmost = 9\n[pools.hope]\nstart = 4\n" + BOOST.format("new"))
    play("expect Ash.luck = 7\nexpect Ash.hope = 4\nexpect ruling.luck-start = 1", host)
    play("expect ruling.luck-most = 8\nAsh roll [3]\nAsh new\nexpect Ash.luck = 6", host)
    with pytest.raises(Unreadable, match="Unknown verb"):
        host.play("Ash old")


def test_undo_and_redo_cross_loading_replacing_and_unloading():
    host = play(TABLE)
    states = [host.state, load(host, "[pools.luck]\nstart = 2").state, load(host, "[pools.hope]").state]
    states.append(play(offer(host, "Unload Mine").line, host).state)
    assert not host.state.setup.mechanics
    for line, path in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in path:
            host.play(line)
            assert (host.state, host.state.rules.mix, host.state.settings) == (
                state,
                state.rules.mix,
                state.settings,
            )


def test_what_is_unloaded_starts_afresh():
    host = play("set Ash.luck 0\nunload mine", luck('refill = "never"'))
    assert load(host, '[pools.luck]\nstart = 2\nrefill = "never"').fact("Ash.luck") == 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("[pools.hero-points]", 'pools.hero-points: the table has the pool "hero-points" already'),
        ("[pools.toughness]", "pools.toughness: this game has a figure"),
        ("[pools.ammo]", "pools.ammo: Ash's sheet has a counter"),
        ("[pools.hero-dice]", "switched off"),
        ("[pools.points]", 'The setting "points-start" is taken'),
        ("[pools.luck]\n" + BOOST.format("improve"), 'such as "improve-2"'),
        ("[pools.luck]\n" + BOOST.format("undo"), "spends.undo"),
        ("[pools.luck]\n" + BOOST.format("secret") + 'when = "before"', "on the line of a roll"),
    ],
)
def test_a_clash_is_refused_with_its_key(body, words):
    host = play("game supers +hero-dice\nhero Ash\ntrack Ash Ammo 6\nsession\nadd-on hero-dice off")
    assert words in refused(host, body)


def test_nothing_takes_a_loaded_name_later():
    host = luck("", "[pools.hero-dice]")
    assert "pools.luck" in refused(host, "[pools.luck]", "other")
    play("refuse SH-8 track Ash Luck 3\nrefuse T-6 add-on hero-dice on", host)
    play("add-on hero-points on\nexpect Ash.luck = 2", host)


def test_a_table_holds_only_so_many():
    host = play(TABLE)
    for n in range(12):
        load(host, f"[pools.pool{n}]", f"m{n}")
    assert "at most 12" in refused(host, "[pools.luck]")


def test_characters_keep_their_names():
    host = play(f'game plain\nhero Mechanic\nhero Grit\nhero Steady\nhero Unload\nsession\nmechanic "{GRIT}"')
    for who in ("Mechanic", "mechanic", "Grit", "Steady", "Unload"):
        play(f"{who} roll [4]\n{who} dig-in [1]\naward {who} grit\nexpect {who}.grit = 3\nclose", host)


def test_a_roll_named_like_a_spend_keeps_working():
    host = play(f'game plain\nhero Ash\nadd-roll Ash Steady +3\nsession\nmechanic "{GRIT}"')
    play("Ash roll Steady [4]\nexpect Ash.roll.total = 7\nexpect Ash.grit = 3", host)


def test_only_scripts_and_the_public_table_read_a_path():
    with pytest.raises(Unreadable, match="line of scripts"):
        play(TABLE).play(f'mechanic "{GRIT}"')
    table = Table("plain", ["Ash"])
    table.play(f'mechanic "{GRIT}"')
    assert table.fact("Ash.grit") == 3
    with pytest.raises(Unreadable, match=r"nowhere\.toml"):
        table.play("mechanic nowhere.toml")


def test_a_faulty_file_is_refused_under_its_rule(tmp_path):
    (path := tmp_path / "my file.toml").write_text('name = "mine"\n[pools.luck]\nstrat = 2')
    play(f"{TABLE}\nrefuse MC-7 mechanic {path}")


def test_a_campaign_restores_where_the_file_never_was(tmp_path):
    (path := tmp_path / "grit.toml").write_bytes(GRIT.read_bytes())
    host = play(f'{TABLE}\nmechanic "{path}"\nAsh roll [4]\nAsh dig-in [1]')
    path.unlink()
    with Folder(tmp_path / "elsewhere") as folder:
        id = campaign.restore(io.BytesIO(campaign.write("Ours", host)), "file", folder).id
        there = Host(folder.open(id))
        assert there.state == host.state
        play(
            "Ash try-again [9]\nexpect gm.threat = 1\nundo\nundo\nundo\nundo\nredo\nexpect Ash.grit = 3",
            there,
        )


def test_a_campaign_whose_mechanic_cannot_be_read_is_refused(tmp_path):
    data = campaign.write("Ours", luck()).replace(b"start = 2", b"strat = 2")
    with Folder(tmp_path) as folder, pytest.raises(Unreadable, match="strat"):
        campaign.restore(io.BytesIO(data), "file", folder)


def test_the_roll_button_knows_that_another_seat_could_still_spend():
    host = play("Ash roll [4]", luck("", BOOST.format("help-out") + 'target = "others"'))
    assert [each.rule for each in offer(host, "Roll", seat_of(host, "Ash")).reasons] == ["T-12"]


@pytest.mark.parametrize(("pools", "place"), [("ab", "quick"), ("abc", "more")])
def test_many_pools_do_not_crowd_the_gms_bar(pools, place):
    host = load(play(TABLE), "".join(f"[pools.{each}]\n" for each in pools))
    assert {each.place for each in host.view().offers if each.line.startswith("award all")} == {place}


@pytest.mark.parametrize(("many", "one"), [("Fate points", "Fate point"), ("{a|b} dice", "{a|b} die")])
def test_a_price_of_one_is_singular_in_the_rules(many, one):
    spend = BOOST.format("boost")
    assert f"Spend 1 {one} to" in rules(luck(f'title = "{many}"', spend))["Boost"]
    assert f"Spend 2 {many} to" in rules(luck(f'title = "{many}"', spend.replace("= 1", "= 2")))["Boost"]
