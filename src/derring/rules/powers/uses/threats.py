"""What the GM's notices are told of this game's attacks (PP-6)."""

from derring.core.module import Section
from derring.core.pending import Pending
from derring.core.state import State
from derring.rules.powers.combat import contests
from derring.rules.powers.combat.strikes import Strike
from derring.superhero.blows import Blow
from derring.superhero.modifiers.aura import is_bodily
from derring.superhero.uses.notices import THREATS, Threat, Threats

section = Section()


def _under_way(s: State, strike: Pending) -> Threat | None:
    if not isinstance(strike, Strike):
        return None
    to_hit = strike.step != "effect"
    bodily = is_bodily(strike.attempt) and (to_hit or strike.hit is not None)
    return Threat(strike.who, strike.target, strike.blows, strike.descriptors, to_hit, bodily)


def _resistance(s: State, threat: Threat, blow: Blow) -> int:
    return contests.resisting(s, threat.target, blow.effect, threat.descriptors, False).total(s, 0)


section.has(THREATS, Threats(_under_way, _resistance))
