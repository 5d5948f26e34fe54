"""The rules as players read them."""

from derring.rules.extra_effort.body import body
from derring.rules.extra_effort.price import effort
from derring.rules.extra_effort.ranks import ranked_effort

effort.explain("""
EE-1 When: It is a free action. In a fight, it must be your own turn.
EE-2 How often: {efforts-a-round|1: Once|*: # times} a round, for one benefit.
EE-6 Power: +{effort-ranks} rank for a round, on a power that is not permanent.
EE-7 Stunt: A power gains one feat until the encounter ends or you switch it off. The GM may deny it.
EE-9 Surge: One more standard action, or phase, this turn.
EE-10 Fatigue: Next round you drop {effort-fatigue|1: one step|*: # steps}. The third step stops you.
""")

body.explain("""
EE-3 Check: +{effort-bonus} on an ability, skill or power check, declared {effort-after-roll|no: with the
  roll|*: any time before the result is announced}.
EE-4 Carry: Strength counts {effort-carry} higher for carrying, for a round.
EE-5 Move: Speed ×{effort-move} for a round.
EE-8 Willpower: In a d20 game, an extra save against {willpower-base} + a lasting effect's rank. Its fatigue
  waits while you are controlled.
EE-11 No cap: Power level limits none of this.
""")

ranked_effort.explain("""
EE-3 Check: +{effort-bonus} on a skill or defense check, declared {effort-after-roll|no: with the roll|*:
  any time before the result is announced}.
PC-8 Other benefits: An extra defense check, a retry, or +{effort-trait} Strength or speed rank. A stunt
  costs at most {stunt-points} more than its power. Power level caps the result.
""")
