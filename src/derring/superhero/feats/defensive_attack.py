"""Defensive Attack trades more of the attack bonus for the active defenses."""

from derring.superhero.trades import ATTACK, DEFENSES, TradeRules


class DefensiveAttack(TradeRules):
    name = "Defensive Attack"
    field = "defensive_attack"
    pays, gains = ATTACK, DEFENSES
