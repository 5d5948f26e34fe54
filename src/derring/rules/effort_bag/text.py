"""The rules as players read them."""

from derring.core.module import Section

section = Section()

section.explain("""
EB-1 The bag: It lasts from week to week. Each session adds {session-yellow} yellow.
EB-2 A pull: Pull for an action that the GM has accepted. The cube is then {pulled-cubes}.
EB-3 Abilities: One takes a pull, unless it is free.
EB-4 A challenge: Each side rolls a d{challenge-die} and adds a skill. Whoever is behind may bid {least-bid}
  or more. The {challenge-ties|initiator: challenger|*: last bidder} leads on a tie.
EB-5 An effort bid: Pull to {effort-bid|amount: add as much as their last bid did|*: draw level}.
EB-6 Overexertion: You have {most-efforts} effort bids. Past {safe-efforts}, say how you overdo it, and
  suffer strain if you win or something severe if you lose.
EB-7 Hang-ups: Accept when yours is called out, and earn the next cube set aside: {aside-yellow} yellow,
  then {aside-green} green{aside-blue|0:|*: , # blue}{aside-red|0:|*: , # red}.
EB-8 Veto: Refuse, and {veto-red} red goes into your bag.
EB-9 Yellow: The effort works.
EB-10 Green: It works, and {green-adds-yellow} yellow and {green-adds-blue} blue go into your bag.
EB-11 Blue: It works, and your skill rises by {epiphany-ranks} for good.
EB-12 Red: It fails, and a bidder loses the challenge. Magic brings backlash, which loses the spell.
""")
