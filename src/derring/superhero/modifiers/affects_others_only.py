"""Affects Others Only lets a personal effect be lent, and keeps it from its owner."""

from derring.superhero.modifiers import UseRules


class AffectsOthersOnly(UseRules):
    name = "Affects Others Only"
    lends = spares_user = True
