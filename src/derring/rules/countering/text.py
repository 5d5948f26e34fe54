"""The rules as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

d20_contest_section = Section()
bonus_contest_section = Section()
rank_contest_section = Section()
countering_section = Section()

countering_section.explain("""
CN-1 What counters what: Fire opposes water, cold heat, and darkness light, and the GM can add pairs. Magic
  counters magic, and mental counters mental. Nullify counters its own descriptors.
  + `oppose A B` adds a pair, and `oppose A B off` removes it. Nullify never counters anything Innate. In
    `powers`, its own type, attack, counts only if it has no other descriptor.
CN-2 Be ready: Ready a power as a standard action. It is good for one counter before your next turn.
  + A full-action power takes a full action to ready. Countering does not switch your power on.
CN-3 Reactions: They need no readying. You have one attempt against each use.
""")

d20_contest_section.explain("""
CN-9 Instant counter: A point takes the place of readying, if the power is aimed at you.
CN-10 The contest: Both roll d20 + rank. Beat their roll to cancel the power.
  + If you do not beat it, the power is untouched.
""")

bonus_contest_section.explain("""
CN-9 Instant counter: A point takes the place of readying, if the power is aimed at you.
ME-16 The contest: Both roll d20 + rank, and if you win, the power is cancelled. You win a tie only with the
  higher bonus. The same two rolls end an active power or an Affliction's condition, for your power's usual
  action, {counters-a-round|1: once|*: # times} a round against each.
  + If you lose, the power is untouched. Against a condition, whoever caused it rolls with its rank; if nobody
    else at the table did, that die sets your difficulty. What has a physical cause cannot be countered.
    Without Area, you reach one member of a mob. A permanent power is on again when the next round starts.
""")

rank_contest_section.explain("""
CN-4 Slow effects: They counter nothing in a fight.
  + A slow effect cannot be readied or counter instantly, but outside a fight it can counter an ongoing
    effect.
CN-5 The contest: Their power check less yours is the power's new rank. At 0 it is cancelled.
  + The rank is never more than it was, and less than 0 counts as 0. A cancelled power's action stays spent.
CN-6 Ongoing effects: Use your power on one, {counters-a-round|1: once|*: # times} a round. Your result
  comes off its rank.
  + That limit is for each effect. It takes your power's usual action, in range of the thing affected, which
    for a personal power is you. Reductions add up. At 0 the effect ends, even if that comes only as an
    effort's rank runs out. Without Area, you reach one member of a mob.
CN-7 Coming back: A permanent effect returns next round. Its owner can recreate any other that is still
  running.
  + The permanent one is back at full rank when the round number goes up, as it does when a fight starts, or
    outside a fight at `next`. A recreation that is partly countered never leaves the effect weaker than it
    was. An effect that has ended needs a fresh use.
CN-8 Conditions: They can be countered, unless their cause is physical.
  + The cause counts as a descriptor, so water counters being on fire.
CN-9 Instant counter: A point takes the place of readying{instant-counter|aimed-at-me: , if it is aimed at
  you}.
""")
