"""Dice notation: rolling it, and its exact odds."""

from derring.dice.counts import weights
from derring.dice.exact import Cutoff, Odds, odds
from derring.dice.throws import Die, Roll, roll

__all__ = ["Cutoff", "Die", "Odds", "Roll", "odds", "roll", "weights"]
