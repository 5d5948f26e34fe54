"""Diminished Range shortens the distances of a ranged effect, as the game's `RANGES` says."""

from derring.superhero.modifiers import ModifierRules


class DiminishedRange(ModifierRules):
    name = "Diminished Range"
