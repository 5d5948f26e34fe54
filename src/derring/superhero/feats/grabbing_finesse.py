"""Grabbing Finesse lets Dexterity stand for Strength in a grab, and keeps a holder from being vulnerable."""

from derring.superhero.feats import FeatRules


class GrabbingFinesse(FeatRules):
    name = "Grabbing Finesse"
