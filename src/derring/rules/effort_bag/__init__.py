"""The effort bag (EB-1 to EB-12): each player's own bag of cubes, pulled for special effort."""

from derring.rules.effort_bag import abilities, bidding, hangups, opening, plain, text
from derring.rules.effort_bag.bag import d10, effort_bag

__all__ = ["abilities", "bidding", "d10", "effort_bag", "hangups", "opening", "plain", "text"]
