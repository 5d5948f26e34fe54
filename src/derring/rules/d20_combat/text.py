"""The rules as players read them."""

from derring.rules.d20_combat.sheet import combat

combat.explain("""
DC-1 Defense: {defense-base} + defense bonus + Dodge Focus. Half the bonus, and the Focus, are your dodge
  bonus, lost while flat-footed, surprised, stunned or helpless.
DC-2 Attack: A standard action: d20 + attack against Defense. {natural-attacks|yes: A natural 1 misses and a
  20 hits.} A 20 that reaches Defense adds {critical-damage} damage.
DC-3 Toughness save: Against {toughness-base} + damage. Failing bruises you; each {damage-step} more is
  worse: stunned too, then staggered and stunned, then unconscious. Lethal damage adds injured, disabled or
  dying.
DC-4 Conditions: Each bruise or injury is −{damage-penalty} on such saves. Staggered or disabled, you have
  one action. Dying, save against {dying-difficulty} or die; succeed by {dying-stable} to be stable.
DC-5 Recovery: d20 + Constitution against {recovery-difficulty}, +{recovery-bonus} for each earlier failure.
DC-6 Heavy load: It follows Strength, and is on your sheet.
DC-7 Power level: Twice it caps attack + damage, and defense + Toughness. Going over gets a warning.
DC-8 Initiative: d20{initiative-weight|0:|1: , plus your modifier|*: , plus # times your modifier}.
""")
