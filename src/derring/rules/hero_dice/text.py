"""The rules as players read them."""

from derring.core.module import Section

hero_dice_section = Section()
criticals_section = Section()

hero_dice_section.explain("""
HD-1 Pools: Each session you have {dice-start} dice. For each player, the party has {dice-party} and the GM
  {dice-gm}. Nothing carries over.
HD-2 Add a die: Add a d{hero-die-sides} to {hero-die-target|own: your own|*: anyone's} roll, before or
  after, until it closes.
HD-3 To an action: An action takes {dice-an-action|1: one die|*: # dice}, from whichever pool.
HD-5 The party pool: Everyone present must agree. One objection ends the vote.
HD-6 Awards: Your pool holds {dice-cap}. The rest go to the party.
HD-7 Absolute damage: {soften-dice|1: One die makes|*: # dice make} it ordinary.
HD-8 Heroic Save: For {heroic-save-dice|1: one die|*: # dice}, a save {absolute-bonus|succeeds: succeeds|*:
  gains +#}.
HD-9 One more: A die already on the save {one-more-die|no: does not count|*: counts} towards that. A free
  die {free-die-discount|no: never counts|*: is treated like any other}.
HD-10 Players only: NPCs get no Heroic Saves, and cannot soften damage.
HD-11 Short rest: With {short-rest|when-empty: no dice|*: fewer}, you have {short-rest-dice} again.
HD-12 Long rest: With fewer, you have {long-rest-dice} again.
HD-13 A free die: The GM, or an ability, can give one that comes from no pool.
HD-14 The GM's pool: It pays for NPCs' dice, and is never refilled in a session.
""")

criticals_section.explain("""
HD-4 Critical failure: A natural 1 {critical-failure|never: is only a 1.|attacks: misses on an attack,
  unless a Hero Die is on it.|*: fails whatever the total, unless a Hero Die is on it.}
""")
