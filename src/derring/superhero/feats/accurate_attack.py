"""Accurate Attack trades more rank for the attack bonus."""

from derring.superhero.trades import ATTACK, RANK, TradeRules


class AccurateAttack(TradeRules):
    name = "Accurate Attack"
    field = "accurate_attack"
    pays, gains = RANK, ATTACK
