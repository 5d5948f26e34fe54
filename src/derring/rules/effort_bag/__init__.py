"""The effort bag (EB-1 to EB-12): each player's own bag of cubes, pulled for special effort."""

from derring.core.module import Module
from derring.rules.effort_bag import (
    abilities,
    bag,
    bids,
    challenge,
    consequences,
    hangups,
    proposals,
    pull_requests,
    pulls,
    skills,
    text,
)

effort_bag = Module(
    "effort-bag",
    "Effort bag",
    bag.section,
    challenge.section,
    consequences.section,
    skills.section,
    pulls.section,
    abilities.section,
    proposals.section,
    bids.section,
    hangups.section,
    pull_requests.section,
    text.section,
)
