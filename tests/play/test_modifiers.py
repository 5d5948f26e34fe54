"""SH-7."""

from fractions import Fraction

import pytest
from playing import log, offer, play, refusal

from derring.core.engine import branches
from derring.core.state import GM
from derring.games import GAMES
from derring.play.hooks import TRAITS
from derring.play.rolls.roll import Roll, result
from derring.script.lines import read_line

FIGHT = "game supers\nhero Ash\nnpc Brute\nsession\nfight Ash Brute\n"


def tags(host, name="Ash", seat=GM):
    [one] = [each for each in host.view(seat).characters if each.name == name]
    return [tag.text for tag in one.tags if "left" not in tag.text]


def terms(host, who="ash"):
    return [(each.label, each.amount) for each in host.state.get(Roll, who).terms]


def nexts_until_it_ends(host, fact, gone):
    for count in range(12):
        if host.fact(fact) == gone:
            return count
        host.play("next")
    return None


@pytest.mark.parametrize(
    ("who", "time", "nexts"),
    [
        ("Ash", "until=turn-start", 2),
        ("Brute", "until=turn-start", 1),
        ("Ash", "until=turn-end", 3),
        ("Brute", "until=turn-end", 2),
        ("Ash", "rounds=1", 2),
        ("Brute", "rounds=3", 5),
        ("Brute", "rounds=2 until=turn-end", 4),
        ("Ash", "until=fight", None),
        ("Ash", "", None),
    ],
)
@pytest.mark.parametrize("edge", ["own-turn", "top-of-round"])
def test_when_it_ends(who, time, nexts, edge):
    start = f"{FIGHT}ruling round-edge {edge}\n"
    assert nexts_until_it_ends(play(f"{start}modify {who} will +2 {time}"), f"{who}.will", 0) == nexts
    assert (
        nexts_until_it_ends(play(f"{start}inflict {who} glowing {time}"), f"{who}.is.glowing", "no") == nexts
    )


def test_what_the_end_of_a_fight_and_of_a_session_leave():
    play(f"""{FIGHT}modify Ash will +1 rounds=9
modify Ash will +10 until=fight
modify Ash will +100 until=session
modify Ash will +1000
expect Ash.will = 1111
end-fight
expect Ash.will = 1100
session
expect Ash.will = 1000
undo
expect Ash.will = 1100
unmodify Ash will
expect Ash.will = 0
refuse SH-7 unmodify Ash will
refuse SH-7 modify Ash will +1 until=fight rounds=2
refuse SH-7 modify Ash will 0""")


def test_one_given_before_the_fight_counts_its_turns():
    host = play("game supers\nhero Ash\nnpc Brute\nmodify Ash will +2 rounds=2\nfight Brute Ash")
    assert nexts_until_it_ends(host, "Ash.will", 0) == 3


@pytest.mark.parametrize("start", ["game supers\nhero Ash\n", f"{FIGHT}next\nabsent Ash\n"])
def test_it_ends_for_one_who_takes_no_turns(start):
    assert nexts_until_it_ends(play(f"{start}modify Ash will +2 rounds=2"), "Ash.will", 0) == 2


def test_it_ends_for_one_who_is_not_in_the_order():
    host = play("game supers\nhero Ash\nnpc Brute\nfight Brute\nmodify Ash will +2 rounds=2")
    assert nexts_until_it_ends(host, "Ash.will", 0) == 2


def test_a_delayed_turn_counts_once():
    play("""
        game powers
        hero Ash
        npc Brute
        modify Ash will +2 rounds=2
        inflict Ash glowing until=turn-end
        fight Ash Brute
        Ash delay
        next
        expect turn = Ash
        expect Ash.will = 2
        expect Ash.is.glowing = yes
        next
        expect Ash.is.glowing = no
        next
        expect Ash.will = 0
    """)


def test_one_who_is_overtaken_at_the_start_has_it_back():
    play("""
        game supers
        hero Ash
        npc Brute
        session
        modify Brute will +2 until=turn-start
        modify Brute reflex +2 rounds=2
        fight
        Brute initiative [10]
        Ash initiative [5]
        expect Brute.will = 0
        Ash improve [9]
        close Ash
        expect turn = Ash
        expect Brute.will = 2
        next
        expect Brute.will = 0
        expect Brute.reflex = 2
    """)


def test_a_member_split_off_takes_it_along():
    play("""
        game supers
        hero Ash
        npc Goons count=3
        fight Ash Goons
        modify Goons will +2 until=turn-end
        next
        split Goons as Bob
        expect Bob.will = 2
        next
        expect Bob.will = 0
        expect Goons.will = 0
    """)


def test_a_timed_condition_leaves_an_untimed_one():
    host = play(f"""{FIGHT}inflict Ash fatigued
inflict Ash bruised
inflict Ash exhausted until=turn-start
inflict Ash bruised count=2 rounds=1
inflict Ash glowing rounds=2
inflict Ash glowing rounds=3
expect Ash.fatigue = exhausted
expect Ash.bruised.count = 3
next
next
expect Ash.fatigue = fatigued
expect Ash.bruised.count = 1""")
    assert tags(host) == ["fatigued", "bruised", "glowing until next turn", "glowing for 2 rounds"]


@pytest.mark.parametrize("mix", [*GAMES, "phase-turns +extra-effort", "hero-dice +hero-points"])
def test_every_number_on_a_sheet_can_be_modified(mix):
    host = play(f"game {mix}\nhero Ash")
    for name, known in TRAITS.named(host.state).items():
        if not isinstance(known.default, str):
            before = host.fact(f"Ash.{name}")
            host.play(f"modify Ash {name} +3")
            assert host.fact(f"Ash.{name}") == before + 3, name
            host.play(offer(host, "unmodify").line)
            assert host.fact(f"Ash.{name}") == before, name


def test_no_trait_goes_below_what_a_sheet_could_have():
    play("game phase-turns\nhero Ash spd=2\nmodify Ash spd -5\nexpect Ash.spd = 0")


def test_what_rests_on_a_trait_follows_it():
    play("""
        game phase-turns
        hero Ash spd=3 stun=20
        npc Brute
        fight Ash Brute
        modify Ash spd +2
        expect Ash.phases = 5
        set Ash.spd 4
        expect Ash.phases = 6
        modify Ash stun +10 until=fight
        set Ash.stun 5
        end-fight
        expect Ash.is.unconscious = yes
    """)


def test_it_is_a_tag_and_a_term_with_its_reason():
    host = play("""
        game supers
        hero Ash dex=14 skills="Stealth 2"
        modify Ash dex +4 "potion"
        modify Ash stealth -1 rounds=2 "squeaky boots"
        modify Ash rolls +1 until=fight
        Ash roll stealth
    """)
    assert terms(host) == [("Stealth", 4), ("potion", 2), ("squeaky boots", -1), ("the GM", 1)]
    assert tags(host, seat="ash") == [
        "+4 Dexterity (potion)",
        "−1 Stealth (squeaky boots) for 2 rounds",
        "+1 all rolls until the fight ends",
    ]


def test_one_reason_is_cleared_and_another_stays():
    host = play('game supers\nhero Ash\nmodify Ash will +1 "calm"\nmodify Ash will +2 "Bless"')
    host.play(offer(host, "Clear +1 Will (calm)").line)
    assert host.fact("Ash.will") == 2


def test_an_npcs_are_the_gms_to_know():
    host = play(f'{FIGHT}modify Brute toughness +3 until=turn-start "braced"\nnext')
    assert "Brute's +3 Toughness (braced) ends." in log(host)
    assert not any("braced" in line for line in log(host, "ash"))
    host.play("undo")
    assert tags(host, "Brute", "ash") == []


def test_there_is_a_limit():
    host = play("game supers\nhero Ash\n" + "modify Ash will +1\n" * 30)
    assert "at most 30" in refusal(host, "modify Ash will +1").reasons[0].message


@pytest.mark.parametrize(
    ("game", "trait", "lines"),
    [
        ("supers", "attack-bonus", ["Ash attack Brute"]),
        ("supers", "toughness", ["hit Ash 3", "Ash resist"]),
        ("supers", "initiative", ["fight", "Ash initiative"]),
        ("supers", "will", ["inflict Ash controlled rank=4", "Ash effort willpower controlled"]),
        ("supers", "fortitude", ["inflict Ash dying", "Ash recovery-check dying"]),
        ("powers", "close-attack", ["Ash attack Brute"]),
        ("powers", "parry", ["Brute attack Ash"]),
        ("powers", "initiative", ["fight", "Ash initiative"]),
        ("powers", "fortitude", ["inflict Ash dazed rank=3", "Ash shake-off dazed"]),
        ("phase-turns", "ocv", ["arm Ash Punch 4d6", "Ash attack Brute with Punch", "Ash to-hit"]),
        ("phase-turns", "initiative", ["fight", "Ash initiative"]),
    ],
)
def test_it_is_a_term_in_the_games_own_rolls(game, trait, lines):
    start = [
        f"game {game}",
        "hero Ash",
        "npc Brute",
        "session",
        f'modify Ash {trait} +2 "x"',
        'modify Ash rolls -1 "y"',
    ]
    found = terms(play("\n".join([*start, *lines])))
    assert (found.count(("x", 2)), found.count(("y", -1))) == (1, 1)


def test_it_counts_in_a_bare_roll_and_a_challenge_but_no_throw():
    play("""
        game effort-bag
        hero Ash skills="climb 3"
        npc Cliff
        modify Ash rolls -1
        modify Ash climb +2
        Ash roll +1 [5]
        expect Ash.roll.total = 5
        Ash throw d10 [5]
        expect Ash.throw.total = 5
        Ash challenge Cliff using=climb against=2 [5] [5]
        expect Ash.score = 9
    """)


@pytest.mark.parametrize(
    ("game", "lines", "line"),
    [
        ("supers", [], "Ash attack Brute"),
        ("powers", ["inflict Ash dazed rank=1"], "Ash shake-off dazed"),
        ("phase-turns", ["arm Ash Punch 4d6", "Ash attack Brute with Punch"], "Ash to-hit"),
    ],
)
def test_the_odds_count_it(game, lines, line):
    s = play("\n".join([f"game {game}", "hero Ash", "npc Brute", "modify Ash rolls +2", *lines])).state
    move = read_line(s, line, GM).move
    won = sum(
        (chance for chance, d in branches(s, move) if result(d, d.of(Roll, "ash")) == "success"), Fraction()
    )
    assert move.odds(s).chance == won


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("lighter", ["rounds=2", "rank=3"])
def test_lighter_fatigue_outlasts_a_short_spell_of_worse(lighter, order):
    first, second = [f"inflict Ash fatigued {lighter}", "inflict Ash exhausted rounds=1"][::order]
    play(f"""
        game supers
        hero Ash
        {first}
        {second}
        expect Ash.fatigue = exhausted
        next
        expect Ash.fatigue = fatigued
    """)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("clear Ash bruised count=2", 2),
        ("clear Ash bruised count=3", 1),
        ("clear Ash bruised count=9", 0),
        ("set Ash.bruised.count 1", 1),
        ("set Ash.bruised.count 5", 5),
    ],
)
def test_timed_and_untimed_counts_are_counted_together(line, left):
    given = "inflict Ash bruised count=2\ninflict Ash bruised count=2 rounds=1"
    play(f"{FIGHT}{given}\n{line}\nexpect Ash.bruised.count = {left}")


def test_what_is_timed_goes_with_one_who_is_removed_and_comes_back_with_undo():
    play(f"""{FIGHT}
        modify Brute will +2 until=turn-end
        inflict Brute shaken until=turn-end
        next
        remove Brute
        npc Brute
        expect Brute.will = 0
        expect Brute.is.shaken = no
        undo
        undo
        expect Brute.will = 2
        expect Brute.is.shaken = yes
        next
        expect Brute.will = 0
        expect Brute.is.shaken = no
    """)


def test_a_made_up_condition_keeps_its_spaces():
    host = play(f'{FIGHT}inflict Ash "on fire" rounds=2\nexpect Ash.is.on-fire = yes')
    assert tags(host) == ["on fire for 2 rounds"]
    host.play(offer(host, "Clear on fire").line)
    assert log(host)[-1] == "Ash is no longer on fire."
