"""Pools of points or dice, and the purchases that the GM may deny."""
