"""The rules as players read them."""

from derring.core.module import Section

d20_contest_section = Section()
rank_contest_section = Section()
countering_section = Section()

countering_section.explain("""
CN-1 What counters what: Fire opposes water, cold heat, and darkness light, and the GM can add pairs. Magic
  counters magic, and mental counters mental. Nullify counters its own descriptors.
CN-2 Be ready: Ready a power as a standard action. It is good for one counter before your next turn.
CN-3 Reactions: They need no readying. You have one attempt against each use.
""")

d20_contest_section.explain("""
CN-9 Instant counter: A point takes the place of readying, if the power is aimed at you.
CN-10 The contest: Both roll d20 + rank. Beat their roll to cancel the power.
""")

rank_contest_section.explain("""
CN-4 Slow effects: They counter nothing in a fight.
CN-5 The contest: Their power check less yours is the power's new rank. At 0 it is cancelled.
CN-6 Ongoing effects: Use your power on one, {counters-a-round|1: once|*: # times} a round. Your result
  comes off its rank.
CN-7 Coming back: A permanent effect returns next round. Its owner can recreate any other that is still
  running.
CN-8 Conditions: They can be countered, unless their cause is physical.
CN-9 Instant counter: A point takes the place of readying{instant-counter|aimed-at-me: , if it is aimed at
  you}.
""")
