"""The command language: quotes, case, signs, hints and lines that cannot be read."""

import pytest
from playing import play

from derring.errors import Unreadable
from derring.table.host import Host


def table(text=""):
    return play(text, play("game hero-dice\nhero Ash\nnpc Ogre\nsession"))


@pytest.mark.parametrize(
    "line",
    [
        "Ash roll skill -2 vs 10 [12]",
        "  ASH   Roll\tSKILL  -2  VS 10[12]  ",
        "ash roll skill −2 vs 10 [12]",
        "Ash roll skill - 2 vs +10 [12]",
        '“Ash” roll skill -2 vs 10 [12] # the "lock [of] Ash',
        "Ash\u00a0roll skill -2 vs 10 [12]\r\n",
    ],
)
def test_case_spacing_signs_and_comments_do_not_matter(line):
    assert (
        table().play(line).log[0].gm
        == "Ash rolls 10 for a skill check (d20 12, modifier −2) against 10: success."
    )


def test_any_number_may_have_a_typographic_minus():
    table("""
        hero Bex initiative=−1
        expect Bex.initiative = −1
        set Bex.initiative −3
        Bex roll −9 vs −4 [5]
        expect Bex.roll.total = −4
        expect Bex.roll.result = success
    """)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Élodie", "éLODIE"),
        ("Élodie", "E\u0301lodie"),
        ("Straße", "STRASSE"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("O’Neil", "o'neil"),
        ("影", "影"),
        ('"Old Tom"', "“old  tom”"),
        ('"Dr. #1 [x] = y"', '"dr. #1 [x] = y"'),
        ('"The ""Kid"""', '"the ""kid"""'),
        *(
            (f'"{word}"', f'"{word}"')
            for word in ("Next", "Roll", "Force", "Undo", "Game", "Expect", "Turn", "7")
        ),
        *((f'"{word}"', f'"{word}"') for word in ("Secret", "Free", "Save", "Hidden", "Absolute", "Ruling")),
    ],
)
def test_a_name_works_in_lines_facts_and_buttons(name, typed):
    host = table(f"""
        hero {name}
        welcome {typed}
        fight {typed} Ash
        expect turn = {typed}
        set {typed}.hero-dice 3
        damage {typed} 4 absolute
        {typed} soften
        refuse T-4 {typed} roll +1 [30]
        {typed} roll +1 [9]
        expect {typed}.roll.total = 10
        expect {typed}.hero-dice = 1
    """)
    for offer in host.view().offers:
        if offer.line and not offer.reasons:
            host.play(offer.line)
            host.play("undo")


def test_text_in_quotes_keeps_its_signs():
    entry = table().play("award Ash hero-dice 2 “her #1 [best] {idea}, a=b”")
    assert entry.log[0].public == "Ash gets 2 Hero Dice: her #1 [best] {idea}, a=b."


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("Ahs roll +1", "Ash"),
        ("Ash rol +1", "roll"),
        ("nxet", "next"),
        ("remove Orge", "Ogre"),
        ("Ash roll skil +1", "skill"),
        ("Ash roll +1 herodie", "hero-die"),
        ("Ash act standart", "standard"),
        ("award Ash hero-die", "hero-dice"),
        ("inflict Ash stuned", "stunned"),
        ("hero Bex initative=1", "initiative"),
        ("ruling short-rst when-below", "short-rest"),
        ("ruling short-rest when-belo", "when-below"),
        ("set Ash.hero-dise 1", "Ash.hero-dice"),
    ],
)
def test_a_slip_gets_the_nearest_match(line, hint):
    with pytest.raises(Unreadable, match=f'Did you mean "{hint}"'):
        table().play(line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "no move"),
        ("# only a comment", "no move"),
        ("[4]", "no move"),
        ("force", "no move"),
        ("Ash", "A verb must follow"),
        ("roll +1", "needs a character's name"),
        ("Ash next", "the GM's line"),
        ("Ash improve", r"\+hero-points add-on"),
        ('hero "Old Tom', "quotation mark"),
        ("Ash roll +1 [4", "bracket"),
        ("Ash roll +1 4]", "bracket"),
        ("Ash roll +1 vs", "needs something after it"),
        ("Ash roll +1 vs 1O", "whole number"),
        ("Ash roll +1.5", "whole number"),
        ("Ash roll +1 +2", "does not fit"),
        ("Ash roll +1 vs 5 vs 6", "twice"),
        ("Ash roll +1 hero-die hero-die", "twice"),
        ("Ash roll +99999999", "must be from"),
        ("Ash act", "is missing"),
        ("award Ash hero-dice -1", "must be from"),
        ("npc Rats count=0", "must be from"),
        ("npc Rats count=", "whole number"),
        ("power Ash Blast", "rank=N is missing"),
        ("Ash use Blast", "no powers"),
        ("undo 2", "nothing after it"),
        ("ruling dice-cap many", "whole number"),
        ('hero ""', "cannot be empty"),
        pytest.param("hero " + "a" * 81, "at most 80", id="long name"),
        pytest.param("next " * 500, "at most 2,000", id="long line"),
        ("hero A\x1b[31mb", "control character"),
        ("next\nnext", "control character"),
        ("import heroes.csv", "a line of scripts"),
    ],
)
def test_a_line_that_cannot_be_read_names_its_cause_and_changes_nothing(line, cause):
    host = table('hero "Next"')
    last = host.history.last
    with pytest.raises(Unreadable, match=cause):
        host.play(line)
    assert host.history.last is last


@pytest.mark.parametrize("name", ["ASH", "all", "Party", "gm", "none"])
def test_a_name_that_is_taken_is_refused(name):
    table(f"refuse T-9 hero {name}\nrefuse T-9 npc {name}")


@pytest.mark.parametrize(
    ("fact", "cause"),
    [
        ("", "not a fact"),
        ("Ash..roll", "not a fact"),
        ("Ahs.hero-dice", 'Did you mean "Ash"'),
        ("Ash.roll.totl", 'Did you mean "Ash.roll.total"'),
        ("Ash.is.stuned", 'Did you mean "stunned"'),
        ("Ash.roll.total", "not rolled yet"),
        ("Ogre.odds.hero-die", "no open roll"),
    ],
)
def test_a_fact_that_does_not_exist_is_never_guessed(fact, cause):
    with pytest.raises(Unreadable, match=cause):
        table("Ogre roll +0 vs 10\nclose").fact(fact)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [("As", ["Ash"]), ("Ash roll sk", ["Ash roll skill"]), ("rest ", ["rest short", "rest long"]), ("[", [])],
)
def test_completion_carries_a_line_on_by_one_word(typed, lines):
    assert table().complete(typed) == lines


@pytest.mark.parametrize("mix", ["SUPERS + Hero-Dice", "supers+hero-dice", "supers +hero-dice +hero-points"])
def test_a_mix_has_one_name(mix):
    assert Host.new(mix).view().game == "supers +hero-dice"


def test_force_after_the_name_is_told_where_it_goes():
    with pytest.raises(Unreadable, match="start of the line"):
        play("game supers\nhero Ash").play("Ash force act standard")


@pytest.mark.parametrize("called", ["Next", "allow-bid"])
def test_a_name_that_is_also_a_verb_needs_no_quotes_before_a_characters_verb(called):
    play(f"game effort-bag\nhero {called}\n{called} roll +1 [4]\nexpect {called}.roll.total = 5\nnext")
