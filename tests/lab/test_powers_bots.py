"""`powers` bots use what a character has, and a forecast says what they did not."""

from random import Random

import pytest
from playing import play

from derring.lab.bots import exchanges
from derring.lab.bots.arena import Arena
from derring.lab.bots.powers import PowersBots
from derring.lab.fight import Fight
from derring.lab.questions import Work
from derring.rules.powers.combat.strikes import strikes
from derring.script.lines import write_line

FOE = "npc Foe parry=-9 dodge=-9 toughness=20 fortitude=20"


def table(ash, *lines):
    start = ["game powers", f"hero Ash {ash}", "hero Bex", FOE, "session", "set Ash.victory-points 0"]
    return play("\n".join([*start, *lines])).state


@pytest.fixture
def turn(monkeypatch):
    """The lines of Ash's own moves in one turn."""

    def take(state, policy="sensible"):
        lines, real = [], Arena.play

        def noting(self, move, *more):
            line = write_line(self.state, move) if move.who == "ash" else ""
            if (made := real(self, move, *more)) and line:
                lines.append(line)
            return made

        monkeypatch.setattr(Arena, "play", noting)
        PowersBots(Arena(state, Random(1)), policy, policy).take_turn("ash")
        return lines

    return take


FIGHT = "fight Ash Foe Bex"


@pytest.mark.parametrize(
    ("ash", "lines", "made"),
    [
        ("strength=2 close-attack=8", [], ["Ash attack Foe"]),
        ('strength=2 close-attack=8 feats="Power Attack"', [], ["Ash attack Foe power-attack=2"]),
        ('strength=8 close-attack=2 feats="Accurate Attack"', [], ["Ash attack Foe accurate-attack=3"]),
        ("strength=2 close-attack=8", ["inflict Foe defenseless"], ["Ash attack Foe power-attack=1"]),
        (
            'strength=2 dodge=3 parry=3 feats="All-out Attack"',
            ["inflict Foe staggered", "inflict Ash fatigued"],
            ["Ash attack Foe all-out-attack=2"],
        ),
        (
            'strength=2 close-attack=4 feats="Defensive Attack"',
            ["set Ash.hp 2"],
            ["Ash attack Foe defensive-attack=1"],
        ),
        ('strength=2 feats="Improved Grab"', [], ["Ash grab Foe"]),
        ('strength=2 feats="Improved Grab"', ["absent Bex"], ["Ash attack Foe"]),
        ('strength=2 feats="Improved Trip"', [], ["Ash trip Foe"]),
        ('strength=2 feats="Fast Grab"', [], ["Ash attack Foe", "Ash grab Foe"]),
        ("strength=2", ['power Ash Grip effect="Move Object" rank=5'], ["Ash grab Foe with Grip"]),
        ('strength=2 feats="Improved Defense"', ["set Ash.hp 0"], ["Ash defend"]),
        ("strength=2", ["inflict Ash prone"], ["Ash stand", "Ash attack Foe"]),
        ("strength=6", ["power Ash Gas effect=Affliction rank=4"], ["Ash use Gas at Foe"]),
        ("strength=6", ["power Ash Gas effect=Affliction rank=4", "inflict Foe bruised"], ["Ash attack Foe"]),
        (
            "",
            ['power Ash Gun rank=4 modifiers="Ammunition" shots=1', "set Ash.Gun.shots 0"],
            ["Ash reload Gun"],
        ),
    ],
)
def test_what_a_sensible_bot_does(turn, ash, lines, made):
    assert turn(table(ash, *lines, FIGHT)) == made


def test_a_plain_bot_only_attacks(turn):
    state = table('strength=2 close-attack=8 feats="Power Attack, Improved Trip"', FIGHT)
    assert turn(state, "plain") == ["Ash attack Foe"]


def test_a_bot_that_is_held_tries_to_escape(turn):
    held = [
        "set Foe.strength 1",
        "fight Foe Ash Bex",
        "Foe grab Ash [+ + 0] [0 0 0]",
        "Foe clash [0 0 0] [0 0 0]",
        "next",
    ]
    assert turn(table("", *held))[0] == "Ash escape"


def test_a_forecast_lists_what_played_no_part():
    state = play("""
        game powers
        hero Ash close-attack=9 feats="Power Attack, Defensive Roll 2, Inspire, Benefit (Rich), Equipment"
        npc Foe strength=3 stamina=3
        power Ash Bolt rank=4
        power Ash Hide effect=Protection rank=3
        power Ash Tongues effect=Comprehend rank=1
        power Foe Sap effect=Weaken rank=2 against=strength
    """).state
    answer = Fight(runs=6).answer(state, Work(1))
    assert answer.facts["unused"] == {"Ash": ["Tongues", "Inspire", "Benefit (Rich)"], "Foe": ["Sap"]}
    assert "The bots made no use of Ash's Tongues, Inspire and Benefit (Rich); Foe's Sap." in answer.summary


@pytest.mark.parametrize("policy", ["plain", "sensible"])
@pytest.mark.parametrize("arms", ["", "power Goons Pistol effect=Damage rank=3 range=ranged"])
def test_every_member_of_a_mob_attacks(monkeypatch, arms, policy):
    steps, real = [], exchanges.take_step
    monkeypatch.setattr(exchanges, "take_step", lambda d, at, stands: (steps.append(at), real(d, at, stands)))
    cast = "hero Ash toughness=20\nhero Bex toughness=20\nnpc Goons minion count=6"
    arena = Arena(play(f"game powers\n{cast}\n{arms}\nsession\nfight Goons Ash Bex").state, Random(1))
    PowersBots(arena, policy, policy).take_turn("goons")
    attacks = [each for each in steps if each.step == "attack"]
    assert sorted(each.target for each in attacks) == 3 * ["ash"] + 3 * ["bex"]
    assert {each.power for each in attacks} == {"Pistol" if arms else ""}
    assert not strikes(arena.state)
