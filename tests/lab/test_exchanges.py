"""The `powers` bots' shortcuts give the fights that `use`, `attack`, `resolve` and `close` give."""

import pytest
from playing import play

from derring.lab.bots import bot
from derring.lab.bots.arena import Arena
from derring.lab.bout import play_out
from derring.lab.lineup import lined_up, rows_of
from derring.play.fights.last_rolls import Placing
from derring.play.fights.moves import Next
from derring.play.rolls.roll import Roll
from derring.play.rolls.spotlight import Spotlight
from derring.table.host import Host

AWKWARD = """
    game powers
    hero Ash stamina=5 dodge=5 parry=5 ranged-attack=6 feats="Power Attack, All-out Attack"
    power Ash Bolt rank=7 range=ranged modifiers="Fades, Homing, Multiattack"
    power Ash Daze effect=Affliction rank=6 range=ranged alternate-of=Bolt
    hero Bex strength=6 stamina=6 parry=6 close-attack=7 feats="Fast Grab, Interpose"
    power Bex Quills rank=3 modifiers=Aura
    hero Cor stamina=4 dodge=6 ranged-attack=7
    power Cor Gun rank=7 range=ranged modifiers="Unreliable, Ammunition, Distracting" shots=2
    hero Dee stamina=4 dodge=5 ranged-attack=6
    power Dee Flame rank=6 range=ranged descriptors=fire
    power Dee Probe rank=7 range=perception descriptors=psychic modifiers=Fades
    npc Tide stamina=6 dodge=5 parry=5 ranged-attack=6
    power Tide Wave rank=7 range=ranged descriptors=water modifiers=Tiring
    power Tide Shell effect=Protection rank=6 modifiers=Impervious
    npc Leech stamina=5 dodge=4 parry=4 close-attack=7
    power Leech Bite rank=6 modifiers=Area
    power Leech Knit effect=Regeneration rank=5
    power Leech Damp effect=Nullify rank=5 descriptors=psychic
    npc Goons minion count=4 ranged-attack=4
    power Goons Pistol rank=3 range=ranged descriptors=water
    session
"""


def turns(table, seed, policy, hurries):
    """How a fight ends, and at each turn the dice to come and the table, less its rolls."""
    seen, real = [], Arena.play

    def noting(self, move, *args, **named):
        if (made := real(self, move, *args, **named)) and isinstance(move, Next):
            records = {
                each for each in self.state.records() if not isinstance(each, Roll | Spotlight | Placing)
            }
            seen.append((hash(self.random.getstate()), records))
        return made

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Arena, "play", noting)
        patch.setattr(bot, "hurries", lambda s: hurries)
        return play_out(table, seed, policy, policy), seen


def same_in_full(table, policy, fights):
    for seed in range(fights):
        (quick, ours), (full, theirs) = (turns(table, seed, policy, hurries) for hurries in (True, False))
        for (dice, records), (full_dice, full_records) in zip(ours, theirs, strict=True):
            assert (records ^ full_records, dice) == (set(), full_dice)
        assert quick.moves < full.moves
        assert quick._replace(moves=0) == full._replace(moves=0)


@pytest.mark.parametrize(
    ("encounter", "policy", "fights"),
    [
        ("Smash and grab", "sensible", 1),
        *(
            pytest.param(encounter, policy, 4, marks=pytest.mark.exhaustive)
            for encounter in ("Cold storage", "Eye of the storm")
            for policy in ("sensible", "reckless")
        ),
    ],
)
def test_a_fight_goes_the_same_way_with_every_roll_made_in_full(encounter, policy, fights):
    empty = Host.new("powers").state
    same_in_full(lined_up(empty, rows_of(empty, encounter), True, 0), policy, fights)


@pytest.mark.parametrize(
    ("policy", "fights"),
    [
        ("sensible", 1),
        *(pytest.param(each, 6, marks=pytest.mark.exhaustive) for each in ("reckless", "guarded", "plain")),
    ],
)
def test_so_does_one_with_flaws_counters_and_holds(policy, fights):
    same_in_full(play(AWKWARD).state, policy, fights)
