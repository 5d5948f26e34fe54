"""Power Attack trades more of the attack bonus for rank."""

from derring.superhero.homes import TableNumber
from derring.superhero.trades import ATTACK, RANK, TradeRules


class PowerAttack(TradeRules):
    name = "Power Attack"
    field = "power_attack"
    pays, gains = ATTACK, RANK
    with_feat = TableNumber("power-attack-most")
