"""The rules as players read them. After a change, run `python docs/generate.py`."""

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
  + Using one of the set switches the others off, and the set's first use is no switch.
PW-5 Types: An effect is attack, control, defense, general, movement or sensory. That is a descriptor too.
PC-10 Characters: Power level is usually {power-level}, and each level gives {points-a-level} points. An
  ability rank costs {ability-cost}, a defense {defense-cost}, an advantage {advantage-cost}, Sidekick
  {sidekick-cost} and Lucky {lucky-cost}. A point buys {skill-ranks|1: one skill rank|*: # skill ranks}, and
  a rank of Equipment gives {equipment-points} points of gear. Having no Stamina costs
  {absent-stamina-cost}, and lacking another ability saves {absent-ability-refund}.
""")

using_section.explain("""
PW-6 Purpose: An effect does its own job. Another's takes a stunt or an alternate.
  + With a stunt, the job is done at the power's rank. Insubstantial already serves as Permeate, Protection as
    Enhanced Trait, Regeneration as Healing, Variable as anything, and anything as Feature.
PW-7 Senses: Perception range needs an accurate sense that the target is not concealed from.
PW-8 Power check: Roll 3dF + rank, or take 0 for the dice if it is routine. {power-criticals|yes: A natural
  ±3 counts as ±4.}
  + The rank is that of the power's strongest effect, with Strength if it is Strength-Based. Effects that are
    permanent, or slower than the first, do not count.
PW-9 Opposed checks: The higher wins, then the higher rank, then the GM decides.
  + If both are level, neither has won until the GM says `break-tie NAME`.
PW-10 Action: Slow is not for a fight. What you switch for free stays so until your next turn.
  {free-switches|any:|1: You have one such switch a turn.|*: You have # such switches a turn.}
PW-11 Range: Close is {reach} feet. Ranged is {short-range} feet, and twice or four times that at
  −{range-penalty} for each doubling.
  + Each Reach adds {reach} feet. A ranged use is refused beyond that, or while you are unaware. Each Extended
    Range doubles the distances, and Diminished Range halves them. Perception has no limit.
PW-12 Duration: Concentration takes a standard action each turn, and sustained a free one, or the effect
  ends.
  + The upkeep starts with your next turn, and the table takes the free action for you. An effect that goes
    without ends with the turn. `recreate` counts as upkeep, and continuous needs none.
PW-13 Permanent: It is always on, effort never improves it, and its checks are routine.
PW-14 One at a time: An effect that is on cannot be used again, unless Split shares its ranks. Multiattack
  takes {multiattack-targets|1: one target|*: up to # targets}.
  + Each Split allows one more target or use. A later use takes the spare ranks, or if there are none, an even
    share from the earlier ones.
PW-15 Defense checks: A willing target may forgo any but Toughness. Will gains {mind-switch-bonus} against
  Mind Switch.
PW-16 Immunity: The effect does nothing.
  + Immunity's `against=` lists the effects, effect types or descriptors that it covers, and an unarmed attack
    is Damage. With Limited to Half Effect, what it covers works at half its rank.
""")

fighting_section.explain("""
PC-1 Checks: Each {degree-size} of difference is a degree. A natural −3 fails. A +3 adds {natural-bonus},
  {passive-naturals|yes: even|*: though not} to Toughness, Fortitude and Will. On an attack it hits instead,
  and if the total hits too, it is {critical-bonus} harder to resist. Cover is −{partial-cover}, or
  −{total-cover} if total.
  + The natural −3 fails an attack, an active defense, an ability check or a skill check, and the +3 adds to
    the last three. Concealment counts as cover does. Against a secret difficulty, only the GM sees the
    degrees.
PC-2 Initiative: Roll 3dF + Agility, and add {improved-initiative} for each rank of Improved Initiative.
  Surprised, you take −{surprise-penalty} and are vulnerable.
  + Ties go to Dodge, then Agility, then Awareness, then a roll. The surprised are vulnerable until their own
    turn.
PC-3 Attack: Roll your skill against their Parry or Dodge; a tie hits. Then roll a power check against their
  passive defense. Each Accurate adds {accurate-bonus} to hit, and Inaccurate takes it off. Multiattack adds
  1 for each further degree of the hit, up to {multiattack-most}. A Dodge {area-dodge|avoids: avoids an
  Area|*: halves an Area's rank}.
  + Strength-Based adds Strength to the rank. For Damage, Multiattack adds bruises instead. Impervious ignores
    effects of its rank or lower, apart from their Penetrating ranks; it guards Toughness, or the defense
    named in its effect's `against`. A lasting effect that misses or is resisted ends.
PC-4 Damage: Meeting Toughness gives a bruise (−{bruise-penalty} Toughness), and the excess comes off HP.
  You have {starting-hp}: at 0 you are battered, below it dying, and at −{dead-below} dead. Dying, roll
  Fortitude each turn: {dying-stable} makes you stable, and less than {dying-holds} costs {dying-loss} HP. A
  minion has {minion-hp} HP, and is {minion-damage} after a failed defense. You heal 1 HP {healing-hours|1:
  hourly|*: in # hours}, and a bruise {bruise-hours|1: hourly|*: in # hours}.
  + The Fortitude check comes as your own turn starts. Any HP gained makes you stable too, and once stable you
    are incapacitated until you are back at 0. A minion who fails any passive defense takes the effect's worst
    result.
PC-5 Affliction: The degree of failure picks the condition. Check to shake off the milder ones as each turn
  ends, a third degree {shake-off-third|1: each round|*: every # rounds}, and sleep {shake-off-asleep|1:
  each round|*: every # rounds}.
  + The degree is the difference divided by {degree-size}, rounded up. Without `conditions=`, they are dazed,
    stunned and incapacitated. The check is the same defense again, against the Affliction's rank, as your own
    turn ends. The third degrees that take longer are incapacitated, paralyzed and unaware. Extra effort's
    fatigue comes on top of an Affliction's, and stays when that is shaken off.
PC-6 Other effects: Weaken takes the margin in points, {weaken-ability} to an ability's rank, and
  {weaken-returns|1: 1 returns|*: # return} each turn. Healing restores the margin over
  {healing-difficulty}. Regeneration restores its rank in HP {regeneration-rounds|1: each round|*: every #
  rounds}.
  + Weaken takes its points from the trait in `against=`, or else Strength, up to its rank in all. They return
    as the target's turns end. Healing's margin is in HP, and Regeneration is spread over its rounds. Nullify
    switches off each active power that shares a descriptor and is not Innate: the target throws once and adds
    each power's own rank, a tie goes to the higher rank, and otherwise the power stays. An effect with the
    Attack extra imposes the difference in ranks, up to its own, and the GM tells what those do.
PC-7 Conditions: Dazed, you have one action. Impaired is −{impaired-penalty} on checks, disabled
  −{disabled-penalty}, and hindered −{hindered-penalty} speed rank. Vulnerable halves active defenses, and
  defenseless makes them 0. Prone is −{prone-modifier} on your close attacks and on ranged ones at you, and
  +{prone-modifier} on close ones at you.
  + The dazed keep their free actions. No penalty lowers a bare `roll`. The fatigued are slowed as the
    hindered are, and only once however many such conditions apply. The active defenses are the results of
    Dodge and Parry, and halves round up.
""")
