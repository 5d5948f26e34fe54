"""The rules as players read them."""

from derring.core.module import Section

section = Section()

section.explain("""
DC-1 Defense: It is {defense-base} + defense bonus + Dodge Focus. Half the bonus, and the Focus, are your
  dodge bonus, which you lose while flat-footed, surprised, stunned or helpless.
DC-2 Attack: As a standard action, roll d20 + attack against Defense. {natural-attacks|yes: A natural 1
  misses and a 20 hits.} A 20 that reaches Defense adds {critical-damage} damage.
DC-3 Toughness save: Save against {toughness-base} + damage. Failing bruises you, and each {damage-step}
  more is worse: stunned too, then staggered and stunned, then unconscious. Lethal damage adds injured,
  disabled or dying.
DC-4 Conditions: Each bruise or injury is −{damage-penalty} on such saves. A stun takes {stunned-defense}
  off Defense, and ends with {stun-ends|attackers-round: the attacker's|*: your own} round. Staggered or
  disabled, you have one action. Fatigued, you lose {fatigued-ability} Strength and Dexterity, and
  {fatigued-combat} attack and Defense. Exhausted, you lose {exhausted-ability} and {exhausted-combat}, and
  divide your speed by {exhausted-speed}. Dying, save against {dying-difficulty}, and {dying-step} more each
  time, or die; succeed by {dying-stable} to be stable.
DC-5 Recovery: Roll d20 + Constitution against {recovery-difficulty}, with +{recovery-bonus} for each
  earlier failure.
DC-6 Heavy load: It follows Strength, and is on your sheet.
DC-7 Power level: Twice it caps attack + damage, and defense + Toughness. Going over gets a warning.
DC-8 Initiative: Roll a d20{initiative-weight|0:|1: , plus your modifier|*: , plus # times your modifier}.
""")
