"""The effort bag (EB-1 to EB-12): each player's own bag of cubes, pulled for special effort."""

from derring.core.module import Module
from derring.rules.effort_bag import (
    abilities,
    bag,
    bids,
    challenge,
    hangups,
    plain,
    proposals,
    pulls,
    skills,
    text,
)

effort_bag = Module(
    "effort-bag",
    "Effort bag",
    bag.effort_bag_section,
    challenge.section,
    skills.section,
    pulls.section,
    abilities.section,
    proposals.section,
    bids.section,
    hangups.section,
    plain.section,
    text.section,
)
d10 = Module("d10", "d10", bag.d10_section)
