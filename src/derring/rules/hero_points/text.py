"""The rules as players read them."""

from derring.core.module import Section

hero_points_section = Section()
victory_points_section = Section()

hero_points_section.explain("""
HP-1 Start: Each {points-reset} you start with {points-start}, plus {points-for-luck} for each rank of Luck.
HP-2 Earn and pay: The GM awards points for complications, setbacks, heroism and roleplay. A benefit costs
  one.
HP-3 Limit: Spending is a reaction. {points-a-benefit|0: There is no limit.|*: Each benefit takes # a
  round.}
HP-4 Improve Roll: Roll again and keep the better. A second die of {improve-lift} or less counts
  {improve-lift} more, and a 20 made so is {lifted-twenty|no: not|*: still} natural.
HP-5 In time: Improve a roll before its result is announced.
HP-6 Own rolls: You improve only your own, unless you have Luck Control.
HP-7 Heroic Feat: Have a feat, or one more rank of it, for a round. It cannot be a fortune feat.
HP-8 Dodge: Multiply your dodge bonus by {dodge-times} for a round, or keep it while flat-footed or
  surprised.
HP-9 Instant Counter: Counter a power aimed at you, with no readying.
HP-10 Cancel Fatigue: Take back one step as it lands, even the last.
HP-11 Shake it off: End being stunned, or take back a step of fatigue.
HP-12 Recover from damage: Make an extra recovery check as a full action, or over two turns if you have one
  action.
HP-13 Push on: For a round, strain does not make you dying while disabled.
HP-14 Thorough recovery: A successful check removes every bruise, or every injury.
HP-15 Escape Death: You, or someone you help, are stable at once.
HP-16 Inspiration: Ask for a hint{scene-edits|yes: , or a change to the scene}, {inspirations|0: as often as
  you like|1: once a session|*: # times a session}.
""")

victory_points_section.explain("""
PC-9 Victory points: Each {points-reset} you start with {points-start}{points-for-luck|0:|*: , plus # for
  each rank of Luck}. As a reaction, one buys a second roll, an advantage until your next turn ends, a
  hint{scene-edits|yes: , a change to the scene}, an instant counter, freedom from a complication, or
  recovery from being dazed, stunned, tired or asleep. {improve-lift|0:|*: A second roll of # or less counts
  # more.} {points-a-benefit|0:|*: Each benefit takes at most # a round.} {inspirations|0:|1: You can buy
  one hint a session.|*: You can buy # hints a session.}
""")
