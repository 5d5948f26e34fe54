"""The rules as players read them."""

from derring.rules.powers.modules import building, fighting, using

building.explain("""
PW-1 A power: It has a name, descriptors, and effects with ranks and modifiers.
PW-2 Cost: (Base + extras − flaws) × rank, plus flat modifiers. The builder itemises it.
PW-3 Parameters: A faster action, a longer range or a longer duration costs more a rank.
PW-4 Legal builds: The builder says why one is not. Of a set of alternates one is on, with
  {alternate-switches|1: one switch|*: # switches} a turn.
PW-5 Types: Attack, control, defense, general, movement or sensory. The type is a descriptor too.
PC-10 Characters: {points-a-level} points a power level. An ability rank costs {ability-cost}, a defense
  {defense-cost}, an advantage {advantage-cost}, and {skill-ranks} skill ranks 1.
""")

using.explain("""
PW-6 Purpose: An effect does its own job. Another's takes a stunt or an alternate.
PW-7 Senses: Perception range needs an accurate sense that the target is not concealed from.
PW-8 Power check: 3dF + rank; 0 for the dice if routine. {power-criticals|yes: A natural ±3 counts as ±4.}
PW-9 Opposed checks: The higher wins, then the higher rank, then the GM decides.
PW-10 Action: Slow is not for a fight. What you switch for free stays so until your next turn.
  {free-switches|any:|*: You have # such switches a turn.}
PW-11 Range: Close is {reach} feet. Ranged is {short-range} feet, and twice or four times that at
  −{range-penalty} for each doubling.
PW-12 Duration: Concentration takes a standard action each turn, and sustained a free one, or the effect
  ends.
PW-13 Permanent: Always on, never improved by effort, and its checks are routine.
PW-14 One at a time: An effect that is on cannot be used again, unless Split shares its ranks.
PW-15 Defense checks: A willing target may forgo any but Toughness.
PW-16 Immunity: The effect does nothing.
""")

fighting.explain("""
PC-1 Checks: Each {degree-size} of difference is a degree. A natural −3 fails and a +3 adds {natural-bonus},
  or on an attack, hits. Cover is −{partial-cover} or −{total-cover}.
PC-2 Initiative: 3dF + Agility. Surprised, −{surprise-penalty} and vulnerable.
PC-3 Attack: Your skill against their rolled Parry or Dodge; a tie hits. Then your power check against their
  passive defense.
PC-4 Damage: Meeting Toughness gives a bruise (−{bruise-penalty} Toughness), and the excess comes off HP.
  You have {starting-hp}: at 0 you are battered, below it dying, and at −{dead-below} dead.
PC-5 Affliction: The degree of failure picks the condition. Check to shake off the milder ones as each turn
  ends.
PC-6 Other effects: Weaken takes the margin in points. Healing restores the margin over
  {healing-difficulty}.
PC-7 Conditions: Dazed is one action. Impaired is −{impaired-penalty} and disabled −{disabled-penalty}.
  Vulnerable halves active defenses, and defenseless makes them 0.
""")
