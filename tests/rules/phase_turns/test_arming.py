"""The `arm` line and its form."""

import pytest
from helpers.phase_table import table
from msgspec.structs import replace
from playing import play, refusal

from derring.core.state import GM
from derring.errors import Unreadable
from derring.play.characters.counters import counter
from derring.rules.phase_turns.combat.arm_edits import GiveArm
from derring.rules.phase_turns.combat.arms import arm
from derring.table.views.buttons import shown_once
from derring.table.views.forms import fill


@pytest.mark.parametrize(
    ("words", "end"),
    [
        ("8d6", 4),
        ("8d6 flash", 4),
        ("2d6 killing", 3),
        ("4d6 mental", 4),
        ("4d6 nnd=sealed", 4),
        ("4d6 entangle", 4),
        ("3½d6 drain=str", 3),
        ("4d6 aid=str", 4),
        ("4d6 mental active=60", 6),
        ("8d6 charges=4", 0),
    ],
)
def test_hc16_end_follows_the_active_points(words, end):
    assert arm(play(f"arm Ash It {words}", table()).state, "ash", "It").end == end


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("It 2d6 killing flash", "killing and flash"),
        ("It 2d6 drain=str aid=str", "drain and aid"),
        ("It 2d6 entangle piercing", "no use for piercing"),
        ("Stun 2d6 charges=3", "another name"),
    ],
)
def test_words_that_do_not_go_together_are_refused(line, says):
    assert says in str(refusal(table(), f"arm Ash {line}"))


def test_only_a_trait_with_a_step_can_be_drained():
    with pytest.raises(Unreadable, match="luck"):
        table().play("arm Ash It 2d6 drain=luck", GM)


@pytest.mark.parametrize("line", ["arm Ash Gun 2d6", "disarm Ash Gun"])
def test_hc24_charges_are_a_counter_that_goes_when_they_do(line):
    host = play(
        "arm Ash Gun 2d6 charges=8\nset Ash.Gun 3\narm Ash Gun 3d6 charges=8\nexpect Ash.Gun = 3", table()
    )
    play(f"session\nexpect Ash.Gun = 8\n{line}", host)
    assert not counter(host.state, "ash", "Gun")


def test_the_form_has_one_choice_of_kind_and_folds_the_advantages():
    s = table().state
    form = shown_once(s, next(GiveArm.beside(s, "ash")), "Ash")
    in_sight = [each.name for each in form.blanks if each.kind != "fixed" and not each.advanced]
    assert in_sight == ["attack", "dice", "kind", "energy", "end", "ranged"]
    # A page sends the blanks back without their choices.
    form = replace(form, blanks=tuple(replace(each, choices=()) for each in form.blanks))
    filled = fill(s, GM, form, {"attack": "Web", "kind": "entangle", "energy": "on"})
    assert arm(play(filled.offer.line, table()).state, "ash", "Web").entangle
    assert "energy" not in filled.offer.line
    assert "energy" in filled.idle
