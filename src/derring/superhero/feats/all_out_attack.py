"""All-out Attack trades more of the active defenses for the attack bonus."""

from derring.superhero.trades import ATTACK, DEFENSES, TradeRules


class AllOutAttack(TradeRules):
    name = "All-out Attack"
    field = "all_out_attack"
    pays, gains = DEFENSES, ATTACK
