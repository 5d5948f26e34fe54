"""Countering (CN-1 to CN-10): one power against another."""

from derring.rules.countering import declared, ongoing, text
from derring.rules.countering.contests import d20_contest, rank_contest
from derring.rules.countering.opposing import countering

__all__ = ["countering", "d20_contest", "declared", "ongoing", "rank_contest", "text"]
