"""The rules as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

hero_points_section = Section()
victory_points_section = Section()
third_edition_section = Section()

hero_points_section.explain("""
HP-1 Start: Each {points-reset} you start with {points-start}, plus {points-for-luck} for each rank of Luck.
  + Where points last an adventure, a session deals them only to those who have had none in it.
HP-2 Earn and pay: The GM awards points for complications, setbacks, heroism and roleplay. A benefit costs
  one.
  + `deny` refunds no point for what was forced without one.
HP-3 Limit: Spending is a reaction. {points-a-benefit|0: There is no limit.|*: Each benefit takes # a
  round.}
  + HP-11 to HP-14 are one benefit.
HP-4 Improve Roll: Roll again and keep the better. A second die of {improve-lift} or less counts
  {improve-lift} more, and a 20 made so is {lifted-twenty|no: not|*: still} natural.
HP-5 In time: Improve a roll before its result is announced.
HP-6 Own rolls: You improve only your own, unless you have Luck Control.
  + Luck Control is a power with `effect="Luck Control"`.
HP-7 Heroic Feat: Have a feat, or one more rank of it, for a round. It cannot be a fortune feat.
  + `deny` refunds the point.
HP-8 Dodge: Multiply your dodge bonus by {dodge-times} for a round, or keep it while flat-footed or
  surprised.
  + You can do neither while stunned or helpless. The dodge counts against an open attack that is not yet
    announced.
HP-9 Instant Counter: Counter a power aimed at you, with no readying.
HP-10 Cancel Fatigue: Take back one step as it lands, even the last.
  + Buy it before your next move, and before the GM's `next`.
HP-11 Shake it off: End being stunned, or take back a step of fatigue.
HP-12 Recover from damage: Make an extra recovery check as a full action, or over two turns if you have one
  action.
  + The check has no bonus for earlier failures. The staggered and the disabled roll it in their next turn, or
    after a fight that ends first, with `recover finish`.
HP-13 Push on: For a round, strain does not make you dying while disabled.
HP-14 Thorough recovery: A successful check removes every bruise, or every injury.
HP-15 Escape Death: You, or someone you help, are stable at once.
  + Only the dying can be saved in this way.
HP-16 Inspiration: Ask for a hint{scene-edits|yes: , or a change to the scene}, {inspirations|0: as often as
  you like|1: once a session|*: # times a session}.
  + `deny` refunds the point.
""")

victory_points_section.explain("""
PC-9 Victory points: Each {points-reset} you start with {points-start}{points-for-luck|0:|*: , plus # for
  each rank of Luck}. As a reaction, one buys a second roll, an advantage until your next turn ends, a
  hint{scene-edits|yes: , a change to the scene}, an instant counter, freedom from a complication, or
  recovery from being dazed, stunned, tired or asleep. {improve-lift|0:|*: A second roll of # or less counts
  # more.} {points-a-benefit|0:|*: Each benefit takes at most # a round.} {inspirations|0:|1: You can buy
  one hint a session.|*: You can buy # hints a session.}
  + Only the pool limits spending. The better of the two rolls counts. The advantage is one rank, and the
    freedom is for this once. Recovery makes the exhausted fatigued, and the asleep exhausted.
""")

third_edition_section.explain("""
ME-15 Hero points: Each {points-reset} you start with {points-start}{points-for-luck|0:|*: , plus # for each
  rank of Luck}. As a reaction, one buys a second roll, an advantage until your next turn ends, a
  hint{scene-edits|yes: , a change to the scene}, an instant counter, or recovery from being dazed, stunned or
  tired. A second die of {improve-lift} or less counts {improve-lift} more, and a 20 made so is
  {lifted-twenty|no: not|*: still} natural. Each rank of Luck gives {luck-rolls|1: a free second roll|*: #
  free second rolls} a session, {luck-a-round|1: once|*: # times} a round. {points-a-benefit|0:|*: Each
  benefit takes at most # a round.} {inspirations|0:|1: You can buy one hint a session.|*: You can buy #
  hints a session.}
  + A roll is improved only once, and the better die counts. The advantage cannot be a fortune advantage. A
    point can also take back a step of fatigue as it lands, even the last.
""")
