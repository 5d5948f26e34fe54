"""The effort bag (EB-1 to EB-12): each player's own bag of cubes, pulled for special effort."""

from derring.core.module import Module
from derring.rules.effort_bag import (
    abilities,
    bag,
    bidding,
    challenge,
    hangups,
    opening,
    plain,
    pulling,
    skills,
    text,
)

effort_bag = Module(
    "effort-bag",
    "Effort bag",
    bag.effort_bag_section,
    challenge.section,
    skills.section,
    pulling.section,
    abilities.section,
    opening.section,
    bidding.section,
    hangups.section,
    plain.section,
    text.section,
)
d10 = Module("d10", "d10", bag.d10_section)
