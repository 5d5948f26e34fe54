"""The rules as players read them."""

from derring.core.module import Section

effort_section = Section()
body_section = Section()
ranked_effort_section = Section()

effort_section.explain("""
EE-1 When: It is a free action. In a fight, it must be your own turn.
EE-2 How often: You can make it {efforts-a-round|1: once|*: # times} a round, for one benefit.
EE-6 Power: A power that is not permanent gains {effort-ranks|1: a rank|*: # ranks} for a round.
EE-7 Stunt: A power gains one feat until the encounter ends or you switch it off. The GM may deny it.
EE-9 Surge: You get one more standard action, or phase, this turn.
EE-10 Fatigue: Next round you drop {effort-fatigue|1: one step|*: # steps}. The third step stops you.
""")

body_section.explain("""
EE-3 Check: Add {effort-bonus} to an ability, skill or power check. Declare it {effort-after-roll|no: with
  the roll|*: any time before the result is announced}.
EE-4 Carry: Strength counts {effort-carry} higher for carrying, for a round.
EE-5 Move: You move {effort-move} times as fast for a round.
EE-8 Willpower: In a d20 game, make an extra save against {willpower-base} + a lasting effect's rank. Its
  fatigue waits while you are controlled.
EE-11 No cap: Power level limits none of this.
""")

ranked_effort_section.explain("""
EE-3 Check: Add {effort-bonus} to a skill or defense check. Declare it {effort-after-roll|no: with the
  roll|*: any time before the result is announced}.
PC-8 Other benefits: Take an extra defense check, a retry, or +{effort-trait} Strength or speed rank. A
  stunt costs at most {stunt-points} more than its power. Power level caps the result.
""")
