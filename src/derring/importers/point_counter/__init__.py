"""Saves of the Humans & Heroes point counter."""
