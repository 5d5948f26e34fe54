"""The rules as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

hero_dice_section = Section()
criticals_section = Section()

hero_dice_section.explain("""
HD-1 Pools: Each session you have {dice-start} dice. For each player, the party has {dice-party} and the GM
  {dice-gm}. Nothing carries over.
  + A session wipes the pools, and deals for the players who are present. You can spend only what is there.
HD-2 Add a die: Add a d{hero-die-sides} to {hero-die-target|own: your own|*: anyone's} roll, before or
  after, until it closes.
HD-3 To an action: An action takes {dice-an-action|1: one die|*: # dice}, from whichever pool.
  + A mob's attacks are one action, and every bare roll is its own. Other bonuses add to the die.
HD-5 The party pool: Everyone present must agree. One objection ends the vote.
  + `ask-party` opens a vote on your roll or damage, and play goes on meanwhile. The other players `agree` or
    `object`, or the GM says `agreed`. A vote buys one spend, which is paid when it is made.
HD-6 Awards: Your pool holds {dice-cap}. The rest go to the party.
  + The party's pool has no cap.
HD-7 Absolute damage: {soften-dice|1: One die makes|*: # dice make} it ordinary.
  + You can `soften` it whether or not the amount is known.
HD-8 Heroic Save: For {heroic-save-dice|1: one die|*: # dice}, a save {absolute-bonus|succeeds: succeeds|*:
  gains +#}.
  + That is an Absolute bonus. Here and in HD-7, `party=N` takes N of the dice from the party.
HD-9 One more: A die already on the save {one-more-die|no: does not count|*: counts} towards that. A free
  die {free-die-discount|no: never counts|*: is treated like any other}.
  + A save that is known to have succeeded cannot be bought. A secret one can, at the same price either way.
HD-10 Players only: NPCs get no Heroic Saves, and cannot soften damage.
HD-11 Short rest: With {short-rest|when-empty: no dice|*: fewer}, you have {short-rest-dice} again.
HD-12 Long rest: With fewer, you have {long-rest-dice} again.
  + Rests never lower a pool, and they leave the shared ones alone.
HD-13 A free die: The GM, or an ability, can give one that comes from no pool.
  + `hero-die free` otherwise counts as a die. A player needs the trait `free-die=yes`.
HD-14 The GM's pool: It pays for NPCs' dice, and is never refilled in a session.
  + Its button reminds the GM to save it for weak or dull foes, unless the NPC is `important`.
""")

criticals_section.explain("""
HD-4 Critical failure: A natural 1 {critical-failure|never: is only a 1.|attacks: misses on an attack,
  unless a Hero Die is on it.|*: fails whatever the total, unless a Hero Die is on it.}
  + With a die or a Heroic Save on the roll, only the total counts.
""")
