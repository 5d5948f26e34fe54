"""A roster that names characters who are at the table: its preview, and the update."""

from msgspec.structs import astuple

from derring.importers.arrivals import Choice, bring
from derring.importers.formats import read
from derring.importers.preview import preview
from derring.table.host import Host

MARKS = ("count", "hidden", "minion", "important")


def table(*lines):
    return Host.new("phase-turns", ["Ash"], lines=lines)


def update(host, text):
    found = read(text.encode(), "cast", host.state.rules)
    return bring(host, [Choice(each, update=True) for each in found.characters], "cast")


def previewed(host, text):
    return preview(host.state, read(text.encode(), "cast", host.state.rules), "cast")


def marks(host):
    return [host.fact(f"Thug.{each}") for each in MARKS]


def test_the_count_and_marks_are_set_and_one_undo_takes_them_back():
    host = table("npc Thug")
    entry, _ = update(host, "Name,Count,Hidden,Minion,Important\nThug,4,yes,x,1\n")
    assert marks(host) == [4, "yes", "yes", "yes"]
    assert [each.name for each in host.view("ash").characters] == ["Ash"]
    assert not any(said.public for said in entry.log)
    host.play("undo")
    assert marks(host) == [1, "no", "no", "no"]


def test_marks_are_taken_off():
    host = table("npc Thug count=4 hidden minion important")
    entry, _ = update(host, "Name,Count,Hidden,Minion,Important\nThug,1,no,,0\n")
    assert marks(host) == [1, "no", "no", "no"]
    assert [said.public for said in entry.log if said.public] == ["Thug appears."]


def test_what_the_file_does_not_give_is_kept():
    host = table("npc Thug count=4 hidden minion important")
    update(host, "Name,Count,SPD\nThug,,3\n")
    assert marks(host) == [4, "yes", "yes", "yes"]


def test_what_a_hero_cannot_take_is_a_warning():
    host, text = table(), "Name,Hidden\nAsh,yes\n"
    assert (
        previewed(host, text).warnings
        == update(host, text)[1]
        == [
            "Ash: hidden was left out, as that is only for NPCs.",
            "Ash: Stays a hero: an update changes nobody's side.",
        ]
    )
    assert host.fact("Ash.hidden") == "no"


def test_the_preview_has_the_figures_that_will_stand_and_what_changes():
    host = table("npc Thug dex=17 spd=4 minion count=3")
    (thug,) = previewed(host, "Name,SPD,Hidden,Count\nThug,5,yes,2\n").characters
    assert (thug.traits["dex"], thug.count, thug.marks) == (17, 2, ["hidden", "minion"])
    assert [astuple(each) for each in thug.changes] == [
        ("Count", 3, 2),
        ("Hidden", "no", "yes"),
        ("SPD", 4, 5),
    ]
    assert (thug.as_new.traits["dex"], thug.as_new.marks) == (10, ["hidden"])
    assert marks(host) == [3, "no", "yes", "no"]


def test_the_preview_of_the_same_figures_has_no_changes():
    assert previewed(table("npc Thug dex=17"), "Name,DEX\nThug,17\n").characters[0].changes == []
