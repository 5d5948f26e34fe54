"""Protection gives Toughness."""

from derring.superhero.effects import EffectRules


class Protection(EffectRules):
    name = "Protection"
    purpose = "guard"
    serves_as = "Enhanced Trait"
    shields = True
