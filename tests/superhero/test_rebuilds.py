"""Saving a power is one move, and loses nothing."""

import pytest
from playing import log, offer, play, refusal

from derring.core.state import GM
from derring.errors import Unreadable
from derring.play.powers.power import powers
from derring.script.lines import read_line, write_line
from derring.superhero.builds import build
from derring.table.quotes import quote

FIELD = "effect=Protection rank=8 duration=sustained"
games = pytest.mark.parametrize("game", ["powers", "supers"])


def running(game="powers", words=FIELD):
    return play(f"game {game}\nhero Ash\nnpc Imp\npower Ash Field {words}\nsession\nAsh use Field\nresolve")


def names(host):
    return [each.name for each in powers(host.state, "ash")]


@games
def test_saving_a_running_power_unchanged_changes_nothing(game):
    host = running(game)
    host.play('Ash effort stunt Field "dome"')
    before = host.state
    host.play(f"power Ash Field {FIELD}")
    assert host.state == before


@games
def test_a_running_power_takes_its_new_rank_and_stays_on(game):
    host = running(game)
    play("power Ash Field effect=Protection rank=9 duration=continuous\nexpect Ash.Field.active = yes", host)
    assert host.fact("Ash.Field.rank") == 9


@games
def test_a_power_that_no_longer_lasts_goes_off_and_the_log_says_so(game):
    host = running(game)
    play("power Ash Field effect=Damage rank=8\nexpect Ash.Field.active = no", host)
    assert log(host)[-1] == "That ends Ash's Field."


@games
def test_a_running_power_that_joins_a_set_gives_way_to_the_one_that_is_on(game):
    host = running(game)
    play(
        f"""
        power Ash Wings effect=Flight rank=8 duration=sustained
        Ash use Wings
        resolve
        power Ash Field {FIELD} alternate-of=Wings
        expect Ash.Field.active = no
        expect Ash.Wings.active = yes
        """,
        host,
    )


@pytest.mark.parametrize("duration", ["sustained", "permanent"])
def test_saving_restores_no_ranks_that_were_worn_down(duration):
    line = f"power Ash Field effect=Protection rank=8 duration={duration} descriptors=fire"
    play(
        f"""
        game powers
        hero Ash
        npc Imp
        {line}
        set Ash.Field.active yes
        power Imp Rain rank=3 descriptors=water
        Imp counter Ash.Field with Rain [0 0 0]
        close
        {line}
        expect Ash.toughness = 5
        """
    )


def test_only_the_effect_that_was_on_stays_on_when_the_effects_change_places():
    host = running(words=f"{FIELD} effect-2=Flight rank-2=3")
    host.play("power Ash Field effect=Flight rank=3 effect-2=Protection rank-2=7 duration-2=sustained")
    assert host.fact("Ash.toughness") == 7
    assert offer(host, "Use Field: Flight").reasons == ()


@games
def test_a_rename_keeps_one_power_with_all_that_it_had(game):
    host = running(game)
    play(
        f"""
        power Ash Spark rank=2 alternate-of=Field
        Ash effort stunt Field "dome"
        power Ash Shell was=Field {FIELD}
        expect Ash.Shell.active = yes
        expect Ash.Shell.stunts = 1
        """,
        host,
    )
    assert names(host) == ["Shell", "Spark"]
    assert "Shell: dome" in [tag.text for tag in host.view().characters[0].tags]
    play("Ash use Spark at Imp\nexpect Ash.Shell.active = no", host)


def test_a_rename_costs_nothing_and_is_not_done_twice():
    host, line = running(), f"power Ash Shell was=Field {FIELD}"
    points = host.fact("Ash.points")
    host.play(line)
    assert (host.fact("Ash.points"), host.fact("Ash.toughness")) == (points, 8)
    with pytest.raises(Unreadable, match="Field"):
        host.play(line)


def test_a_counter_that_is_open_follows_a_rename():
    play(
        f"""
        power Imp Rain rank=3 descriptors=water action=standard
        fight Imp Ash
        Imp counter Ash.Field with Rain [0 0 0]
        power Ash Shell was=Field {FIELD} descriptors=fire
        close
        expect Ash.Shell.rank = 5
        refuse CN-3 Imp counter Ash.Shell with Rain
        """,
        running(words=f"{FIELD} descriptors=fire"),
    )


@games
def test_a_declared_power_is_not_renamed(game):
    host = running(game)
    play("power Ash Bolt rank=3\nAsh use Bolt at Imp", host)
    assert "waits" in str(refusal(host, "force power Ash Zap was=Bolt rank=3"))


@games
def test_a_name_in_use_is_not_taken_without_asking(game):
    host = running(game)
    host.play("power Ash Bolt rank=3")
    assert "new" in [blank.prefix for blank in offer(host, "Add a power", who="Ash").blanks]
    assert "would replace it" in str(refusal(host, "power Ash BOLT new rank=5"))
    assert "Choose another name" in str(refusal(host, "force power Ash Bolt was=Field rank=5"))
    play("force power Ash Bolt new rank=5\nexpect Ash.Bolt.rank = 5", host)


@games
def test_new_is_still_a_name(game):
    play(f"game {game}\nhero New\npower New New rank=2\nexpect New.New.rank = 2")


def test_a_plain_power_has_a_form_that_starts_as_it_stands():
    host = running("hero-dice")
    before = host.state
    host.play(offer(host, "Change Field").line)
    assert host.state == before


def test_a_power_of_several_effects_is_judged_whole_and_undone_whole():
    host = play("game powers\nhero Ash\npower Ash Bolt rank=9\npower Ash Zap rank=8 alternate-of=Bolt")
    before, line = host.state, "power Ash Bolt rank=5 effect-2=Weaken rank-2=4 modifiers-2=Linked"
    apart = ["power Ash Bolt rank=5", "power Ash Bolt add effect=Weaken rank=4 modifiers=Linked"]
    assert quote(before, "ash", apart) == quote(before, "ash", [line])
    assert quote(before, "ash", apart).reasons == ()
    host.play(line)
    assert [each.name for each in build(host.state, "ash", "Bolt").effects] == ["Damage", "Weaken"]
    host.play("undo")
    assert host.state == before


def test_numbered_effects_come_in_order_and_are_written_back():
    host = play("game powers\nhero Ash")
    line = "power Ash X rank=1 " + " ".join(f"rank-{n}={n}" for n in range(12, 1, -1))
    move = read_line(host.state, line, GM).move
    assert read_line(host.state, write_line(host.state, move), GM).move == move
    host.play(line)
    assert [each.rank for each in build(host.state, "ash", "X").effects] == list(range(1, 13))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("effect-2=Weaken", "rank-2=N is missing"),
        ("rank-1=3", "Unknown key"),
        (" ".join(f"rank-{n}=1" for n in range(2, 52)), "at most 50 effects"),
    ],
)
def test_later_effects_that_cannot_be_read(words, cause):
    with pytest.raises(Unreadable, match=cause):
        play("game powers\nhero Ash").play(f"power Ash X rank=1 {words}")


def test_a_rename_to_a_name_in_use_is_quoted_as_the_power_that_it_is():
    host = play("game powers\nhero Ash\npower Ash Bolt rank=9\npower Ash Zap rank=4 alternate-of=Bolt")
    found = quote(host.state, "ash", ["power Ash Bolt was=Zap rank=4 alternate-of=Bolt"])
    assert ([each.rule for each in found.reasons], found.budget) == (["T-6"], "11 of 150 points spent")
