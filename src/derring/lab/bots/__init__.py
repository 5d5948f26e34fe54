"""Bots that play one side of a fight, each by a named policy."""

from typing import NamedTuple

from derring.core.text import unknown

BOTS = {
    "supers": "supers.SupersBots",
    "supers-3e": "supers_3e.Supers3eBots",
    "powers": "powers.PowersBots",
    "phase-turns": "phase_turns.PhaseBots",
    "hero-dice": "hero_dice.HeroDiceBots",
    "plain": "plain.PlainBots",
}
"""Where each game's bots are in this package. They are imported, with their game, when they first fight."""


class Habits(NamedTuple):
    """What a policy does in games with rounds, in those with phases, and in `hero-dice`."""

    rounds: str
    phases: str
    dice: str = "Only attacks, and spends nothing."


POLICIES = {
    "plain": Habits(
        "Only attacks, and gets back on its feet. It spends nothing.",
        "Only attacks, and gets back on its feet. It waits if it lacks the END.",
    ),
    "sensible": Habits(
        "Spends points and dice where they are likely to matter, shakes off stuns and counters.",
        "Chooses attacks and maneuvers, dodges, blocks, holds phases, and recovers when low on END.",
        "Spends a die on a near miss.",
    ),
    "reckless": Habits(
        "Uses extra effort, and spends on the first roll that goes wrong.",
        "Chooses attacks with no care for DCV, burns STUN for END, and uses any extra effort.",
        "Spends a die on any miss, and uses any extra effort.",
    ),
    "guarded": Habits("As plain, but readies a counter.", "As plain, but raises a Dodge each turn."),
}
SPENDERS = ("sensible", "reckless")
"""The policies that spend points and dice."""


def check_policies(*names: str) -> None:
    for name in names:
        if name not in POLICIES:
            raise unknown("policy", name, POLICIES, listed=True)
