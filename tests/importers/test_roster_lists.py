"""A roster's Skills, Own rolls, Counters, Complications and Notes: in, and out again."""

import csv
import io

import pytest
from openpyxl import Workbook
from playing import play

from derring.errors import Unreadable
from derring.exporters.roster import write
from derring.games import GAMES
from derring.importers.arrivals import Choice, bring
from derring.importers.preview import preview
from derring.importers.roster import rows
from derring.importers.roster.lists import written
from derring.play.characters.complications import Complications
from derring.play.characters.counters import Counters
from derring.play.characters.notes import Notes
from derring.play.rolls.own import OwnRolls
from derring.superhero.builds import Builds
from derring.table.host import Host

CAST = '''hero Ash
npc Ogre
add-roll Ash Longsword attack +7 damage="1d8 + 4"
add-roll Ash "Wisdom save" ability -1
add-roll Ash "Bow, +1; ""Whisper"" d8" save "4d6kh3 + 1"
add-roll Ash "Lock (old) 2" skill +0
add-roll Ogre Club +6 damage=2d8+4
track Ash "Slots, level 1" 4 refill=long-rest
track Ash "=ammo" 20
track Ogre rage 3 refill=fight
complication Ash "=HYPERLINK(""x""), and worse; really"
complication Ash "Secret identity"
complication Ogre "Fears bells"
note Ash "-1 to everything # or so [sic]"
note Ash "'Tis Zoë's"
note Ash "Is a changeling" secret
note Ogre "Sleeps at noon"'''


def as_csv(*table):
    out = io.StringIO()
    csv.writer(out).writerows(table)
    return out.getvalue().encode()


def take(data, host, update=False):
    found = rows.read(data, "cast", host.state.rules)
    bring(host, [Choice(each, each.side == "npc", update) for each in found.characters], "cast")
    return found.warnings


def sheets(host):
    kinds = (OwnRolls, Counters, Complications, Notes)
    return {(kind, each.id): each for kind in kinds for each in host.state.all(kind)}


@pytest.mark.parametrize("game", GAMES)
def test_a_round_trip_loses_nothing_and_a_second_doubles_nothing(game):
    was, now = play(f"game {game}\n{CAST}"), Host.new(game)
    data = write(was.state, secrets=True)
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
    for update in (False, True):
        assert take(data, now, update) == ()
        assert sheets(now).keys() == sheets(was).keys()
        for key, record in sheets(was).items():
            if isinstance(record, OwnRolls):
                assert set(sheets(now)[key].items) == set(record.items)
            else:
                assert sheets(now)[key] == record


@pytest.mark.parametrize("figure", ["+-9", "2+3", '"+5 notice"'])
def test_no_roll_has_a_figure_that_a_roster_could_not_read_back(figure):
    with pytest.raises(Unreadable, match="neither one whole number"):
        Host.new("plain", ["Ash"]).play(f"add-roll Ash Grit {figure}")


@pytest.mark.parametrize("game", ["powers", "supers-3e"])
def test_built_powers_make_the_trip_and_a_shield_arrives_on(game):
    was = play(f"""
        game {game}
        hero Ash
        power Ash "Fire Bolt" rank=8 range=ranged descriptors=fire modifiers="Accurate 2"
        power Ash Ember effect=Weaken rank=2 against=strength alternate-of="Fire Bolt"
        power Ash Flare rank=3 modifiers=Area alternate-of="Fire Bolt"
        power Ash Field effect=Protection rank=6 duration=sustained modifiers=Impervious
        power Ash Pack effect=Flight rank=2 equipment effect-2=Senses rank-2=3
    """)
    now = Host.new(game)
    for update in (False, True):
        assert take(write(was.state, secrets=True), now, update) == ()
        assert [set(each.items) for each in now.state.all(Builds)] == [set(was.state.of(Builds, "ash").items)]
        assert (now.fact("Ash.points"), now.fact("Ash.toughness")) == (was.fact("Ash.points"), 6)


def test_the_fullest_sheet_makes_the_trip_too():
    was = play("game supers\nhero Ash\n" + "".join(f'note Ash "{n:x<1500}"\n' for n in range(10, 60)))
    take(write(was.state, secrets=True), now := Host.new("supers"))
    assert sheets(now) == sheets(was)


def test_without_secrets_there_is_no_sign_of_a_secret_note_or_of_an_npcs_sheet():
    text = write(play(f"game hero-dice\n{CAST}").state, secrets=False).decode()
    assert "Secret identity" in text
    assert [
        each for each in ("changeling", "Secret notes", "Club", "rage", "bells", "noon") if each in text
    ] == []


@pytest.mark.parametrize("game", ["hero-dice", "phase-turns"])
@pytest.mark.parametrize(
    "cell",
    [
        "Stealth +5, Animal Handling -1",
        "Stealth: + 5; Animal Handling (−1)",
        "Stealth+5\nAnimal Handling –1,",
    ],
)
def test_skills_become_rolls_in_a_game_with_no_list(game, cell):
    assert take(as_csv(["Name", "Skills"], ["Ash", cell]), host := Host.new(game)) == ()
    assert (host.fact("Ash.bonus.stealth"), host.fact("Ash.bonus.animal-handling")) == (5, -1)
    assert '"Stealth +5, Animal Handling -1"' in write(host.state, secrets=False).decode()


def test_skills_stay_ranks_in_a_game_that_lists_them():
    take(as_csv(["Name", "Dex", "Skills"], ["Ash", 14, "Stealth 5\nClimb 1"]), host := Host.new("supers"))
    assert (host.fact("Ash.bonus.stealth"), sheets(host)) == (7, {})


def test_a_skill_with_no_modifier_is_left_out_with_a_warning():
    data = as_csv(["Name", "Skills"], ["Ash", "Stealth 13-, Cooking, Lore (old, new) +2"])
    warnings = take(data, host := Host.new("phase-turns"))
    assert [each.split('"')[1] for each in warnings] == ["Stealth 13-", "Cooking"]
    assert [each.name for each in host.state.of(OwnRolls, "ash").items] == ["Lore (old, new)"]


def test_each_line_of_a_workbooks_cell_is_a_note():
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Name", "GM notes", "Notes", "Complication", "Complication"])
    book.active.append(["Ash", "A spy", "Tall, grim; kind_x000D_\n\n=1+1\nTall, grim; kind", "Vain", "Poor"])
    book.save(out)
    take(out.getvalue(), host := Host.new("powers"))
    assert {title: list(each) for title, each in written(host.state, "ash").items() if each} == {
        "Complications": ["Vain", "Poor"],
        "Notes": ["Tall, grim; kind", "=1+1"],
        "Secret notes": ["A spy"],
    }


def test_an_update_keeps_what_is_spent_and_a_power_that_a_note_is_named_for():
    host = play("game supers\nhero Ash\npower Ash Blast rank=5\ntrack Ash ki 4\nAsh spend ki 3")
    data = as_csv(["Name", "Counters", "Notes"], ["Ash", "ki 6", "Blast"])
    [seen] = preview(host.state, rows.read(data, "cast", host.state.rules), "cast").characters
    assert seen.entries == {"Counters": ["ki 6"], "Notes": ["Blast"]}
    assert [each.after for each in seen.changes] == ["ki 6 refill=never", "Blast"]
    take(data, host, update=True)
    assert (host.fact("Ash.ki"), host.fact("Ash.Blast.rank")) == (3, 5)


@pytest.mark.parametrize(
    ("heading", "cell", "message"),
    [
        ("Notes", "x" * 1501, "at most 1,500 characters"),
        ("Notes", "x\n" * 50_001, "100,000 for a list"),
        ("Notes", "\n".join(map(str, range(51))), "51 items are more than the limit of 50"),
        ("Complications", "\n".join(map(str, range(21))), "limit of 20"),
        ("Counters", "arrows", "needs a name and then a full value"),
        ("Counters", "ki 0", "from 1 to"),
        ("Counters", "ki 3 refill=dawn", '"dawn"'),
        ("Own rolls", "Axe +3 dmg=1d6", '"dmg=1d6" does not fit'),
        ("Own rolls", "Axe +3 damage=2000d6", "at most 1,000 dice"),
    ],
    ids=range(9),
)
def test_a_wrong_cell_is_refused_with_its_place(heading, cell, message):
    with pytest.raises(Unreadable, match=rf"row 2, column B \({heading}\)") as caught:
        take(as_csv(["Name", heading], ["Ash", cell]), Host.new("hero-dice"))
    assert message in str(caught.value)


def test_a_roster_of_too_many_items_is_refused():
    notes = "\n".join(map(str, range(50)))
    with pytest.raises(Unreadable, match=r"row 202, .* limit of 10,000 items"):
        take(as_csv(["Name", "Notes"], *([f"Hero {n}", notes] for n in range(201))), Host.new("supers"))
