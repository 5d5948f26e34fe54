"""The rules as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

section = Section()

section.explain("""
EB-1 The bag: It lasts from week to week. Each session adds {session-yellow} yellow.
EB-2 A pull: Pull for an action that the GM has accepted. The cube is then {pulled-cubes}.
  + A plain pull earns what the GM says.
EB-3 Abilities: One takes a pull, unless it is free.
  + A lost spell waits to be restored.
EB-4 A challenge: Each side rolls a d{challenge-die} and adds a skill. Whoever is behind may bid {least-bid}
  or more. The {challenge-ties|initiator: challenger|*: last bidder} leads on a tie.
  + A number can stand in for the skill, and either counts as that side's first bid. A player's challenge or
    bid waits for the GM, who allows it in one tap or changes the figure. A player's bid needs a reason.
EB-5 An effort bid: Pull to {effort-bid|amount: add as much as their last bid did|*: draw level}.
EB-6 Overexertion: You have {most-efforts} effort bids. Past {safe-efforts}, say how you overdo it, and
  suffer strain if you win or something severe if you lose.
  + The mark, `strain` or `severe`, stays until `clear`.
EB-7 Hang-ups: Accept when yours is called out, and earn the next cube set aside: {aside-yellow} yellow,
  then {aside-green} green{aside-blue|0:|*: , # blue}{aside-red|0:|*: , # red}.
  + The cubes are set aside for each session. Once they are gone, accepting earns none.
EB-8 Veto: Refuse, and {veto-red} red goes into your bag.
EB-9 Yellow: The effort works.
EB-10 Green: It works, and {green-adds-yellow} yellow and {green-adds-blue} blue go into your bag.
EB-11 Blue: It works, and your skill rises by {epiphany-ranks} for good.
  + It raises the skill in use, or else the one `offered=`, or else one that the GM names.
EB-12 Red: It fails, and a bidder loses the challenge. Magic brings backlash, which loses the spell.
  + A `reverie` brings backlash too. A spell that is `safe` is not lost.
""")
