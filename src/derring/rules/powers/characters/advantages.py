"""The advantages that a sheet can pick from. The table works out only those that its rules name."""

from derring.core.module import Section
from derring.play.characters.feats import listed_feats
from derring.play.hooks import FEATS

section = Section()

section.has(
    FEATS,
    *listed_feats(
        """Accurate Attack, All-out Attack, Attractive, Beginner's Luck, Close Attack, Defensive Attack,
        Defensive Roll, Diehard, Equipment, Evasion, Extraordinary Effort, Fast Grab, Improved Aim,
        Improved Defense, Improved Disarm, Improved Grab, Improved Hold, Improved Initiative, Improved Trip,
        Improvised Tools, Inspire, Instant Up, Interpose, Jack of All Trades, Lucky, Meekness, Move-by Action,
        Power Attack, Prone Fighting, Ranged Attack, Seize Initiative, Sidekick, Skill Mastery…, Teamwork,
        Ultimate Effort…, Uncanny Dodge"""
    ),
)
