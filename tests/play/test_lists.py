import pytest
from playing import play

from derring.play.characters.character import listed
from derring.play.characters.lists import Ranked, read_list


@pytest.mark.parametrize(
    "text", ["Luck 2, Evasion", "Luck (2); Evasion", "Luck 2 Evasion", "Luck, Evasion, luck"]
)
def test_a_list_is_read_once_into_items(text):
    assert read_list(text).items == (Ranked("luck", "Luck", 2), Ranked("evasion", "Evasion", 1))


def test_a_sheet_keeps_the_items_and_gives_back_the_text():
    host = play('game supers\nnpc Goons count=2 feats="Luck (2); Evasion"\nsplit Goons as Bob')
    assert listed(host.state, "bob", "feats").by_key() == {"luck": 2, "evasion": 1}
    assert host.fact("Bob.feats") == "Luck (2); Evasion"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Luck, Smile :)", ["Luck", "Smile :)"]),
        ("Benefit (rich, Luck", ["Benefit (rich", "Luck"]),
        ("Benefit (a, b (c), d); Luck", ["Benefit (a, b (c), d)", "Luck"]),
    ],
)
def test_only_a_pair_of_brackets_holds_an_item_together(text, names):
    assert [each.name for each in read_list(text).items] == names
