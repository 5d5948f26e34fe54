import codecs
import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from derring.errors import Unreadable
from derring.exporters.roster import write as write_roster
from derring.games import GAMES, rules_of
from derring.importers.found import Sheet
from derring.importers.roster import cells, rows
from derring.importers.roster.columns import MARKS, Headings
from derring.play.characters.character import Character
from derring.table.host import Host

CLEAN = "Name,Side,SPD,DEX\nZoë,hero,5,-3\nRené,NPC,3,14\n"
BOTH = (Sheet("Zoë", {"spd": 5, "dex": -3}, side="hero"), Sheet("René", {"spd": 3, "dex": 14}, side="npc"))


def read(data, game="phase-turns"):
    return rows.read(data.encode() if isinstance(data, str) else data, "cast", rules_of(game))


def workbook(**sheets):
    book, out = Workbook(), io.BytesIO()
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Old" else "visible"
        for row in lines:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.replace(",", each) for each in (",", ";", "\t", "|", " , ", "\xa0;")),
        *(CLEAN.replace("\n", each) for each in ("\r\n", "\r", "\r\r\n", ",,\n,,,\n")),
        *(CLEAN.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32-le", "cp1252")),
        codecs.BOM_UTF8 + CLEAN.encode("utf-8-sig"),
        "sep=:\r\n" + CLEAN.replace(",", ":"),
        "Heroes, villains and others\n\n" + CLEAN.replace(",", ";"),
        "Characters\n\n" + CLEAN,
        CLEAN.replace("5", "５").replace("14", "1.4E+01"),
        CLEAN.replace("Name,Side,SPD,DEX", "CHARACTER,type,speed,Dexterity (DEX)"),
        CLEAN.replace("Name", "Hero").replace("ë", "e\u0308"),
        CLEAN.replace("\nRené", "\nName,Side,SPD,DEX\nRené"),
        ',Name,,NPC,SPD,DEX\n, "Zoë" ,,,"5,0",−3\n,René,,x,+3,14.00\n',
        workbook(
            Cast=[
                ["Our cast"],
                [],
                [None, "Name", "Side", "SPD", "DEX"],
                [None, "Zoë", "PC", 5.0, -3],
                [None, "René", "Villain", "3", 14],
            ]
        ),
    ],
    # A workbook holds the time of day from its tenth byte, and each worker must give a case the same name.
    ids=lambda data: ascii(data[:10]),
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    found = read(data)
    assert (found.characters, found.warnings) == (BOTH, ())


@pytest.mark.parametrize(
    ("game", "heading", "trait"),
    [
        ("phase-turns +extra-effort", "Speed", "spd"),
        ("phase-turns +extra-effort", "Speed in feet", "movement"),
        ("supers", "Speed", "speed"),
        ("supers", "DEFENCE_BONUS", "defense-bonus"),
        ("powers", "AGL", "agility"),
    ],
)
def test_headings(game, heading, trait):
    assert read(f"Name,{heading}\nAce,4", game).characters[0].traits == {trait: 4}


@pytest.mark.parametrize("game", [*GAMES, "phase-turns +extra-effort +effort-bag", "hero-dice +hero-points"])
def test_every_trait_has_a_heading_of_its_own(game):
    headings = Headings(rules_of(game))
    assert [headings.meaning(headings.heading(each)) for each in headings.traits.values()] == list(
        headings.traits.values()
    )


def test_a_count_or_a_mark_makes_an_npc():
    found = read("Name,Type,Qty,Hidden,Important\nThug,minions,6,no,\nShade,,,TRUE,x\nAce,,1,,\n")
    assert found.characters == (
        Sheet("Thug", side="npc", count=6, marks=("minion",), stated=("count", *MARKS)),
        Sheet("Shade", side="npc", marks=("hidden", "important"), stated=("hidden", "important")),
        Sheet("Ace", stated=("count", "hidden", "important")),
    )


def test_all_that_is_left_out_is_listed():
    found = read("By,Sam\nName,Defense,Toughnes,,Type\n# to do\nAce,15,3,7,Brick\nTotal,15,3,7,\n", "supers")
    assert found.characters == (Sheet("Ace"),)
    assert found.warnings == (
        'Row 1 is above the header, and was left out: "By, Sam".',
        'Column "Defense" is worked out from other traits, and was left out.',
        'Column "Toughnes" is no trait of this game, and was left out. Did you mean "Toughness"?',
        "Column D has no heading, and was left out.",
        'Column "Type" says neither hero nor NPC, and was left out.',
        'Row 3 is a comment, and was left out: "# to do".',
        'Row 5 holds totals, and was left out: "Total, 15, 3, 7".',
    )


def test_every_visible_sheet_with_a_header_is_read():
    found = read(
        workbook(
            Notes=[["Bring snacks"]],
            Cast=[["Name"], ["Ace"]],
            Villains=[["Name"], ["Hex"]],
            Old=[["Name"], ["Ace"]],
        )
    )
    assert found.characters == (Sheet("Ace"), Sheet("Hex", side="npc"))
    assert found.warnings == (
        'Sheet "Notes" has no Name column, and was left out.',
        'Sheet "Old" is hidden, and was left out.',
    )


def test_a_formula_gives_its_saved_result():
    parts = unzipped(workbook(Cast=[["Name", "SPD"], ["Ace", "=2+3"]]))
    sheet = parts["xl/worksheets/sheet2.xml"]
    parts["xl/worksheets/sheet2.xml"] = sheet.replace(b"<v />", b"<v>5</v>").replace(b"<v></v>", b"<v>5</v>")
    assert read(zipped(parts)).characters == (Sheet("Ace", {"spd": 5}),)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Name,SPD,Speed\nAce,1,2", "row 1: column B (SPD) and column C (Speed) both give SPD"),
        ("Name\nAce\n\nACE", 'row 4, column A (Name): "ACE" is also in row 2'),
        ("Name,SPD\nAce,5.5", 'row 2, column B (SPD): SPD must be a whole number, not "5.5"'),
        ("Name,DEX\nAce,1.234", 'row 2, column B (DEX): "1.234" could be thousands'),
        ("Name,DEX\nAce,1.000", '"1.000" could be thousands'),
        ("Name,DEX\nAce,5²", 'not "5²"'),
        ("Name,SPD\nAce,-1", "SPD must be from 0"),
        ("Name,SPD\nAce,5-Mar", 'not "5-Mar"'),
        ("Name,SPD\nAce,5,0", 'row 2, column C: "0" lies past the last heading'),
        ("Name,SPD,DEX\nAce,5", 'row 2, column C (DEX): the row "Ace, 5" ends before'),
        ('Name,SPD\nAce,"5\nHex,3', 'row 2, column B: a quote is not closed at the end of its cell: "5'),
        ("Name,SPD\n,5", 'row 2, column A (Name): there is no name for "5"'),
        ("Name\nparty", '"party" means something else'),
        ("Name\nA\x1b[2Jce" + "\n" * 200, '"A�[2Jce" holds a control character'),
        ("Name,Side,Count\nAce,hero,3", 'means a hero, but "3" in column C (Count) means an NPC'),
        ("Name,Side\nAce,hero\nHex,ally", 'row 3, column B (Side): "ally" is neither'),
        ("Name,Hidden\nAce,maybe", '"maybe" is neither yes nor no'),
        ("Ace,5", "no header"),
        ("", "no header"),
        ("Ace,hero,5\nHex,npc,3\nZed,villain,2", "no header"),
        ("Side,SPD\nhero,5\nnpc,3", "no header"),
        ("Name,DEX\nAce,(2)", 'not "(2)"'),
        ("Name,SPD\n", "no characters"),
        ("Name\n" + "\n".join(f"N{n}" for n in range(501)), "limit of 500 characters"),
        ("Name\n" + "x\n" * cells.MOST_ROWS, "limit of 5,000 rows"),
        ("Name" + ",x" * cells.MOST_COLUMNS, "limit of 500 columns"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
        (zipped({"notes.txt": "Name"}), "not an .xlsx workbook"),
        (zipped({"xl/workbook.xml": b" " * (cells.LARGEST_UNPACKED + 1)}), "limit of 16 MB"),
        (workbook()[:900], "damaged"),
        (workbook(A=[["Name", "SPD"], ["Ace", "=2+3"]]), '"=2+3" is a formula with no result'),
        (workbook(A=[["Name"], ["#REF!"]]), '"#REF!" is a formula\'s error'),
        (
            workbook(A=[["Name", "SPD"], ["Ace", datetime.date(2020, 3, 5)]]),
            'sheet "A", row 2, column B (SPD): "2020-03-05" is a date',
        ),
    ],
    ids=lambda each: ascii(each[:20]) if isinstance(each, str) else "bytes",
)
def test_a_wrong_file_is_refused_with_its_place(data, message):
    with pytest.raises(Unreadable) as caught:
        read(data)
    assert message in str(caught.value)


def test_an_export_reads_back_and_holds_no_formula():
    lines = [
        'hero "=1+1" dex=-3 spd=5 speed=40 skills="@SUM(A1), ""Zoë"""',
        'hero "\'-Ace"',
        "npc Thug count=6 minion hidden important str=15",
        "npc Total",
    ]
    state = Host.new("phase-turns +extra-effort +effort-bag", lines=lines).state
    data = write_roster(state, secrets=True)
    assert data.startswith(codecs.BOM_UTF8)
    assert b"\r\n'=1+1," in data
    assert b"\"'@SUM(A1)" in data
    found = rows.read(data, "cast", state.rules)
    assert [(each.name, each.traits, each.side == "hero", each.count) for each in found.characters] == [
        (each.name, each.written, each.hero, each.count) for each in state.all(Character)
    ]
    assert (found.characters[2].marks, found.warnings) == (("hidden", "minion", "important"), ())


def test_an_export_for_players_keeps_the_secrets():
    state = Host.new(
        "phase-turns", lines=["hero Ace spd=5", "npc Hex spd=4 dex=9 minion", "npc Shade hidden"]
    ).state
    data = write_roster(state, secrets=False)
    assert data.decode("utf-8-sig").splitlines() == [
        "Name,Side,Count,SPD,Left out",
        "Ace,hero,1,5,",
        "Hex,NPC,1,,Figures and marks. Save the roster with the GM's secrets to have them.",
    ]
    assert read(data).warnings == (
        "This roster was saved without the GM's secrets, so it has none of the NPCs' figures.",
    )


def test_an_export_for_players_does_not_hint_at_a_hidden_npc():
    alone, watched = (Host.new("supers", ["Ace"], lines=each).state for each in ([], ["npc Shade hidden"]))
    assert write_roster(watched, secrets=False) == write_roster(alone, secrets=False)


def test_a_placeholder_leaves_the_default_with_a_warning():
    found = read("Name,SPD\nAce,n/a")
    assert found.characters == (Sheet("Ace"),)
    assert found.warnings == ('Row 2, column B (SPD): "n/a" was taken as an empty cell.',)
