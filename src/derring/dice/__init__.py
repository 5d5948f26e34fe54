"""Dice notation: rolling it, and its exact odds."""

from derring.dice.counting import weights

__all__ = ["weights"]
