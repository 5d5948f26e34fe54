"""The rules for powers in play, as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

section = Section()

section.explain("""
PP-1 Skills: A skill adds its ranks to its ability, and some cannot be used without ranks. Outside a fight,
  `routine` takes 0 for the dice.
  + Athletics builds on Strength; Acrobatics and Stealth on Agility; Sleight of Hand and Vehicles on
    Dexterity; Insight, Perception and Tracking on Awareness; Deception, Intimidation and Persuasion on
    Presence; and the rest on Intellect. Investigation, Sleight of Hand, Technology, Tracking, Treatment and
    Vehicles need ranks. `Expertise (Magic)` rolls as `expertise-magic`. A defense that you type is its
    total, and afterwards moves with its ability.
""")

section.explain("""
PP-2 Steps: This is left to the GM.
""")

section.explain("""
PP-3 Trades: This is left to the GM.
""")

section.explain("""
PP-4 Advantages: An advantage works whether it is on the sheet, comes from Enhanced Trait or was gained with
  a victory point. Its move is offered only to those who have it.
  + Attractive: `attractive` adds its rank to Deception or Persuasion. Beginner's Luck: for a point, a skill
    has at least 5 ranks until the fight ends. Defensive Roll is lost while you are vulnerable or defenseless.
    Diehard: you are stable as your turn starts, with no check. Extraordinary Effort: unless exhausted, you
    can make a second effort in a round, for a second step of fatigue. Inspire: once a fight, for an action
    and a point, the dice of the others on your side are at least 0 for a round. The heroes are one side, and
    the NPCs the other. Jack of All Trades: no skill needs ranks. Lucky: each rank is a point a session, only
    for `improve` and Luck Control, and spent first. Meekness: `meek` lowers an open total to no less than 0,
    except for Fortitude, Toughness or a natural −3; the new total has no natural result. Seize Initiative:
    until somebody acts, a point buys +10 initiative, or the first place in an order that was typed. Skill
    Mastery allows `routine` for its skill in a fight. Ultimate Effort: for a point, `ultimate` on `roll` or
    `clash` takes 3, not natural, for the dice of its skill or defense. The sheet shows what the ranks of
    Languages, Minion and Sidekick come to.
""")

section.explain("""
PP-5 Figures: This is left to the GM.
""")

section.explain("""
PP-6 Story flaws: This is left to the GM.
""")

section.explain("""
PP-7 Aid: This is left to the GM.
""")

section.explain("""
PP-8 Aim, defend and stand: This is left to the GM.
""")

section.explain("""
PP-9 Grab: This is left to the GM.
""")

section.explain("""
PP-10 Trip, disarm and smash: This is left to the GM.
""")

section.explain("""
PP-11 Feint and demoralize: This is left to the GM.
""")

section.explain("""
PP-12 Maneuvers: This is left to the GM.
""")

section.explain("""
PP-13 Bodies: This is left to the GM.
""")

section.explain("""
PP-14 Minds: This is left to the GM.
""")

section.explain("""
PP-15 Luck Control: For a victory point, `jinx` throws another's open roll again and keeps the worse.
  `bestow` hands a point to another hero.
  + A lucky point is spent first, and is still one when it is handed over. A jinx cannot take dice below
    their floor, or lower an initiative once the fight has started. The power's other uses are the GM's.
""")

section.explain("""
PP-16 Supply: This is left to the GM.
""")

section.explain("""
PP-17 Afflictions: This is left to the GM.
""")

section.explain("""
PP-18 Triggers: This is left to the GM.
""")

section.explain("""
PP-19 Prices of a use: This is left to the GM.
""")
