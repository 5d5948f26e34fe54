"""The advantages that a sheet can pick from, and what the table does about those that have no home."""

from derring.core.module import Section
from derring.core.text import counted
from derring.play.characters.feats import listed_feats
from derring.play.hooks import FEATS
from derring.superhero.feats.attractive import CHARM
from derring.superhero.feats.minion import BUILT_ON
from derring.superhero.feats.skill_mastery import ROUTINE_RESULT
from derring.superhero.treatments import FEAT_KINDS, FeatKind, Treatment

section = Section()

section.number("beginners-ranks", 5, "PP-4", "How many ranks in a skill does Beginner's Luck give?")

RANKS_A_LEVEL = 15
section.has(
    BUILT_ON, lambda s, feat, ranks: f"{counted(ranks, 'point')}, power level {1 + ranks // RANKS_A_LEVEL}"
)
section.has(ROUTINE_RESULT, lambda s: 0)
section.has(CHARM, lambda s, ranks: ranks)

_WITHOUT_A_HOME: dict[Treatment, str] = {
    # It only sets a budget, which points.py keeps.
    "worked-out": "Equipment",
    "attacked": """Beyond Mortal, Defensive Roll, Evasion, Improved Defense, Omnipresent, Prone Fighting,
        Uncanny Dodge""",
    "turn": """Accurate Attack, All-out Attack, Close Attack, Defensive Attack, Diehard, Extraordinary Effort,
        Fast Grab, Improved Aim, Improved Disarm, Improved Grab, Improved Hold, Improved Trip, Inspire,
        Instant Up, Interpose, Move-by Action, Perfect Focus, Power Attack, Quick Draw, Ranged Attack,
        Teamwork, Variable Modifier, Your Petty Rules Don't Apply to Me""",
    "first-turn": """Attractive, Beginner's Luck, Benefit…, Connected, Improved Initiative, Improvised Tools,
        Jack of All Trades, Languages…, Let There Be, Luck of the Gods, Lucky, Meekness, Minion…, Omniscient,
        Persistent Information, Seize Initiative, Sidekick, Skill Mastery…, Stay Like That, Supreme…,
        Ultimate Effort…""",
}
_LISTED = sorted((each, how) for how, names in _WITHOUT_A_HOME.items() for each in listed_feats(names))

NAMES = {each.name for each, _ in _LISTED}

section.has(FEATS, *(each for each, _ in _LISTED))
section.has(FEAT_KINDS, *(FeatKind(each.name, how) for each, how in _LISTED))
