"""The rules for powers in play, as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

section = Section()

section.explain("""
PP-1 Skills: This is left to the GM.
""")

section.explain("""
PP-2 Steps: This is left to the GM.
""")

section.explain("""
PP-3 Trades: This is left to the GM.
""")

section.explain("""
PP-4 Advantages: This is left to the GM.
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
PP-15 Luck Control: This is left to the GM.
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
