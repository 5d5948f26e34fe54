"""The d20 bots' shortcuts give the fights that `use`, `attack`, `resolve` and `close` give."""

import os
from contextlib import suppress
from random import Random

import pytest
from lab.test_exchanges import same_in_full, turns
from playing import play

from derring.errors import DerringError
from derring.superhero.catalog import CATALOG
from derring.superhero.feats import feat_homes
from derring.table.host import Host

SEEDS = 8 * int(os.environ.get("DERRING_SEEDS", "1"))
FIGURES = {
    "supers": ("attack-bonus", "damage-bonus", "defense-bonus", "toughness"),
    "supers-3e": ("strength", "stamina", "dodge", "parry", "ranged-attack", "close-attack"),
}


def any_power(random, catalog, attacks):
    kinds = [each.name for each in catalog.effects.values() if each.type == "attack" or not attacks]
    damage = "Blast" if "blast" in catalog.effects else "Damage"
    modifiers = ", ".join(each.name for each in random.sample(catalog.modifiers, random.randint(0, 2)))
    return (
        f'effect="{random.choice([damage, random.choice(kinds)])}" rank={random.randint(4, 10)} '
        f"descriptors={random.choice(['fire', 'water', 'light'])} {random.choice(['', 'range=ranged'])} "
        + (f'modifiers="{modifiers}"' if modifiers else "")
    )


def any_party(game, random):
    """Three heroes, two villains and a mob, with feats, effects and modifiers drawn at random."""
    host = Host.new(game + random.choice(["", "", " +hero-dice"]))
    mob = f"npc Goons {random.choice(['minion', ''])} count={random.choice([2, 4, 9])}"
    for line in ("hero Ash", "hero Bex", "hero Cor", "npc Vex", "npc Maul", mob):
        name = line.split()[1]
        host.play(" ".join([line, *(f"{each}={random.randint(4, 10)}" for each in FIGURES[game])]))
        host.play(f'set {name}.feats "{", ".join(random.sample(list(feat_homes()), 8))}"')
        for number in range(6):
            with suppress(DerringError):  # Not every modifier fits every effect.
                host.play(f"power {name} P{number % 3} {any_power(random, CATALOG(host.state), number < 5)}")
    host.play("session")
    return host.state


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(each, marks=pytest.mark.exhaustive) for each in range(1, SEEDS))]
)
@pytest.mark.parametrize("game", FIGURES)
def test_a_fight_between_any_sheets_goes_the_same_way_with_every_roll_made_in_full(game, seed):
    table = any_party(game, Random(seed))
    policy = ("sensible", "reckless", "sensible", "guarded")[seed % 4]
    (quick, ours), (full, theirs) = (turns(table, seed, policy, hurries) for hurries in (True, False))
    for (dice, records), (full_dice, full_records) in zip(ours, theirs, strict=True):
        assert (records ^ full_records, dice) == (set(), full_dice)
    assert quick._replace(moves=0) == full._replace(moves=0)
    if seed == 0:  # Some parties have no attack that can be hurried.
        assert quick.moves < full.moves


def test_an_aura_that_a_harmless_punch_sets_off_takes_nothing_from_the_attack_roll():
    table = play("""
        game supers-3e
        hero Ash strength=3 stamina=8 parry=8 close-attack=10
        npc Vex strength=5 stamina=2
        power Vex Shell effect=Protection rank=10 modifiers=Impervious
        power Vex Quills rank=6 modifiers="Aura, Multiattack"
        session
    """)
    same_in_full(table.state, "sensible", 2)
