"""The rules as players read them."""

from derring.core.module import Section

using_section = Section()
building_section = Section()
fighting_section = Section()

building_section.explain("""
PW-1 A power: It has a name, descriptors, and effects with ranks and modifiers.
PW-2 Cost: A rank costs the base plus extras less flaws, and no less than {least-a-rank}; below 1, a point
  buys several ranks. Add flat modifiers. Alternate Effect takes off {alternate-effect-percent}%, Removable
  {removable-percent}% and Easily Removable {easily-removable-percent}%.
PW-3 Parameters: A change costs, for each rank, the new value less the old. A slow action is worth
  {price-slow}, full {price-full}, move {price-move}, free {price-free} and a reaction {price-reaction}.
  Ranged is worth {price-ranged}, perception {price-perception}, concentration {price-concentration},
  continuous {price-continuous} and the rest 0.
PW-4 Legal builds: The builder says why one is not. Of a set of alternates one is on, with
  {alternate-switches|1: one switch|*: # switches} a turn.
PW-5 Types: An effect is attack, control, defense, general, movement or sensory. That is a descriptor too.
PC-10 Characters: Power level is usually {power-level}, and each level gives {points-a-level} points. An
  ability rank costs {ability-cost}, a defense {defense-cost}, an advantage {advantage-cost}, Sidekick
  {sidekick-cost} and Lucky {lucky-cost}. A point buys {skill-ranks|1: one skill rank|*: # skill ranks}, and
  a rank of Equipment gives {equipment-points} points of gear. Having no Stamina costs
  {absent-stamina-cost}, and lacking another ability saves {absent-ability-refund}.
""")

using_section.explain("""
PW-6 Purpose: An effect does its own job. Another's takes a stunt or an alternate.
PW-7 Senses: Perception range needs an accurate sense that the target is not concealed from.
PW-8 Power check: Roll 3dF + rank, or take 0 for the dice if it is routine. {power-criticals|yes: A natural
  ±3 counts as ±4.}
PW-9 Opposed checks: The higher wins, then the higher rank, then the GM decides.
PW-10 Action: Slow is not for a fight. What you switch for free stays so until your next turn.
  {free-switches|any:|1: You have one such switch a turn.|*: You have # such switches a turn.}
PW-11 Range: Close is {reach} feet. Ranged is {short-range} feet, and twice or four times that at
  −{range-penalty} for each doubling.
PW-12 Duration: Concentration takes a standard action each turn, and sustained a free one, or the effect
  ends.
PW-13 Permanent: It is always on, effort never improves it, and its checks are routine.
PW-14 One at a time: An effect that is on cannot be used again, unless Split shares its ranks. Multiattack
  takes {multiattack-targets|1: one target|*: up to # targets}.
PW-15 Defense checks: A willing target may forgo any but Toughness. Will gains {mind-switch-bonus} against
  Mind Switch.
PW-16 Immunity: The effect does nothing.
""")

fighting_section.explain("""
PC-1 Checks: Each {degree-size} of difference is a degree. A natural −3 fails. A +3 adds {natural-bonus},
  {passive-naturals|yes: even|*: though not} to Toughness, Fortitude and Will. On an attack it hits instead,
  and if the total hits too, it is {critical-bonus} harder to resist. Cover is −{partial-cover}, or
  −{total-cover} if total.
PC-2 Initiative: Roll 3dF + Agility, and add {improved-initiative} for each rank of Improved Initiative.
  Surprised, you take −{surprise-penalty} and are vulnerable.
PC-3 Attack: Roll your skill against their Parry or Dodge; a tie hits. Then roll a power check against their
  passive defense. Each Accurate adds {accurate-bonus} to hit, and Inaccurate takes it off. Multiattack adds
  1 for each further degree of the hit, up to {multiattack-most}. A Dodge {area-dodge|avoids: avoids an
  Area|*: halves an Area's rank}.
PC-4 Damage: Meeting Toughness gives a bruise (−{bruise-penalty} Toughness), and the excess comes off HP.
  You have {starting-hp}: at 0 you are battered, below it dying, and at −{dead-below} dead. Dying, roll
  Fortitude each turn: {dying-stable} makes you stable, and less than {dying-holds} costs {dying-loss} HP. A
  minion has {minion-hp} HP, and is {minion-damage} after a failed defense.
PC-5 Affliction: The degree of failure picks the condition. Check to shake off the milder ones as each turn
  ends, a third degree {shake-off-third|1: each round|*: every # rounds}, and sleep {shake-off-asleep|1:
  each round|*: every # rounds}.
PC-6 Other effects: Weaken takes the margin in points, {weaken-ability} to an ability's rank, and
  {weaken-returns|1: 1 returns|*: # return} each turn. Healing restores the margin over
  {healing-difficulty}. Regeneration restores its rank in HP {regeneration-rounds|1: each round|*: every #
  rounds}.
PC-7 Conditions: Dazed, you have one action. Impaired is −{impaired-penalty} on checks, disabled
  −{disabled-penalty}, and hindered −{hindered-penalty} speed rank. Vulnerable halves active defenses, and
  defenseless makes them 0. Prone is −{prone-modifier} on your close attacks and on ranged ones at you, and
  +{prone-modifier} on close ones at you.
""")
