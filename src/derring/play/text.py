"""The rules as players read them."""

from derring.core.module import Section

section = Section()

section.explain("""
T-1 Actions: Under rounds, your turn has a standard and a move action, two moves, or one full action. Free
  actions and reactions are not counted.
T-2 Open rolls: A roll can be changed until it closes: when the GM says, at the next turn, or when you roll
  again. Only then does anything follow from it.
T-3 Able to act: Stunned, you can only react. Unconscious, asleep, incapacitated or dying, you cannot even
  do that, unless a rule says so.
T-4 Real dice: You can give the faces for any throw.
T-5 Undo: You can take back your own last move if it rolled and revealed nothing. The GM can take back any.
  The button names all that it will take back, and the log marks the lines that were undone. An undone
  throw is used again.
T-6 Override: The GM can allow what a rule forbids, and the log says so.
T-7 One round: It ends {round-edge|own-turn: as your next turn starts|*: at the top of the round}. Outside a
  fight, it ends when your roll closes.
T-8 Order: Adding or removing someone moves nobody's turn. Being moved in the order, or split from a mob,
  gives no second turn in a round. What was timed by someone who has left ends when it would have.
T-9 Seats: You move for your own heroes, who share your pools.
T-10 Secrets: Against a secret difficulty you see your total, and the result once it is announced.
  Buttons {show-odds|yes: show|*: do not show} the odds. Advice on spending or saving, which expects
  {advice-checks|1: one more check|*: # more checks}, is {advice|yes: on|*: off}.
T-11 Sessions: The GM starts each one. If you are late, the GM deals you in once, with what you would have
  had at the start, less what you have been dealt since.
T-12 Your chance is yours: No player's move closes a roll that someone else could still spend on, or ends
  anyone's chance to react. Only the GM's moves do. If play is waiting on your roll, spend on it or tap "Let
  it stand". With nothing to spend, you hold nobody up, and neither does a chance that is secret.
T-13 Nothing is lost: You keep what you have earned and what you owe while your hero is absent or lent to
  another player, while an add-on is off, and when a removal is undone. A lent hero comes back with what
  they brought, as far as it is unspent. A move that must drop something says so first, and in the log.
""")
