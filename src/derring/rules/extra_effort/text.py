"""The rules as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

effort_section = Section()
body_section = Section()
ranked_effort_section = Section()
third_edition_section = Section()

effort_section.explain("""
EE-1 When: It is a free action. In a fight, it must be your own turn.
EE-2 How often: You can make it {efforts-a-round|1: once|*: # times} a round, for one benefit.
EE-6 Power: A power that is not permanent gains {effort-ranks|1: a rank|*: # ranks} for a round.
  + A use that is already declared gains as much, if nobody has tried to counter it.
EE-10 Fatigue: Next round you drop {effort-fatigue|1: one step|*: # steps}. The third step stops you.
  + The steps are fatigued, exhausted and unconscious, or in `powers` asleep and in
    `supers-3e` incapacitated.
""")

_SURGE = """
EE-9 Surge: You get one more {} this turn.
  + That standard action can be half of a full one.
"""
body_section.explain(_SURGE.format("standard action, or phase,"))
ranked_effort_section.explain(_SURGE.format("standard action"))
third_edition_section.explain(_SURGE.format("standard action"))

_STUNT = """
EE-7 Stunt: A power gains {} until the encounter ends or you switch it off. The GM may deny it.
  + The power cannot be permanent. `drop-stunt POWER` also ends the stunt, as does switching to an alternate.
    `deny` takes the effort back, and refunds a point that bought off its fatigue.
"""
body_section.explain(_STUNT.format("one feat"))
ranked_effort_section.explain(_STUNT.format("one feat"))
third_edition_section.explain(_STUNT.format("an alternate"))

body_section.explain("""
EE-3 Check: Add {effort-bonus} to an ability, skill or power check. Declare it {effort-after-roll|no: with
  the roll|*: any time before the result is announced}.
  + The bonus never adds to an attack or a save.
EE-4 Carry: Strength counts {effort-carry} higher for carrying, for a round.
EE-5 Move: You move {effort-move} times as fast for a round.
EE-8 Willpower: In a d20 game, make an extra save against {willpower-base} + a lasting effect's rank. Its
  fatigue waits while you are controlled.
  + You save at once, with Will or the condition's `save=`, and success ends the effect.
EE-11 No cap: Power level limits none of this.
""")

ranked_effort_section.explain("""
EE-3 Check: Add {effort-bonus} to a skill or defense check. Declare it {effort-after-roll|no: with the
  roll|*: any time before the result is announced}.
PC-8 Other benefits: Take an extra defense check, a retry, or +{effort-trait} Strength or speed rank. A
  stunt costs at most {stunt-points} more than its power. Power level caps the result.
  + An effort that would take Strength, an attack's rank (Strength included), Protection or a defense past the
    cap is refused, so that no fatigue is paid for nothing.
""")

third_edition_section.explain("""
ME-14 Other benefits: Add {effort-bonus} to any check, declared {effort-after-roll|no: with the roll|*: any
  time before the result is announced}. Or take +{effort-trait} Strength or speed rank for a round, a retry,
  or an extra resistance check against {willpower-base} + a lasting effect's rank. A stunt is an Alternate
  Effect.
  + Attacks and resistance checks can take the bonus, though in a fight only in your own turn. Power level
    limits none of this. The extra resistance check can end even an Affliction's third degree, if you can
    still take a free action. A power has one stunt at a time. Given an `effect=`, the stunt is built as an
    alternate, which can cost no more than its source. It stays until the encounter ends or you drop
    it. With no effect, the GM applies it.
""")
