"""The rules as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

section = Section()

section.explain("""
T-1 Actions: Under rounds, your turn has a standard and a move action, two moves, or one full action. Free
  actions and reactions are not counted.
  + A bare `roll` costs nothing, and nothing is counted outside a fight.
T-2 Open rolls: A roll can be changed until it closes: when the GM says, at the next turn, or when you roll
  again. Only then does anything follow from it.
  + The GM says so with `close`. `announce` tells the result and leaves the roll open. Equalling the
    difficulty is a success.
T-3 Able to act: Stunned, you can only react. Unconscious, asleep, incapacitated or dying, you cannot even
  do that, unless a rule says so.
  + The dead can do nothing either. Being controlled is no bar, since the GM decides.
T-4 Real dice: You can give the faces for any throw.
  + Type them in square brackets. Impossible faces, or too many or too few, refuse the move before anything is
    paid.
T-5 Undo: You can take back your own last move if it rolled and revealed nothing. The GM can take back any.
  The button names all that it will take back, and the log marks the lines that were undone. An undone
  throw is used again.
  + The GM can `undo` and `redo` any number of whole moves. A kept throw comes up on that character's next
    throw of those dice, unless typed faces or `fresh-dice` discard it.
T-6 Override: The GM can allow what a rule forbids, and the log says so.
  + The GM alone has `force LINE`, which breaks a rule; `set FACT VALUE`; and `cancel`, for anything that
    waits. Pools stop at zero.
T-7 One round: It ends {round-edge|own-turn: as your next turn starts|*: at the top of the round}. Outside a
  fight, it ends when your roll closes.
  + Everyone's round ends at `next` outside a fight, and when a fight starts or ends.
T-8 Order: Adding or removing someone moves nobody's turn. Being moved in the order, or split from a mob,
  gives no second turn in a round. What was timed by someone who has left ends when it would have.
  + Hiding someone moves no turn either. If the one who is acting is removed, the next in order acts. A stun
    from someone who has left, for example, ends when their turn would have started.
    The Next button passes the turn of a minion who is down, unless they have something to roll.
T-9 Seats: You move for your own heroes, who share your pools.
  + Pools belong to a seat. The GM moves anyone by the same rules, and lines with no name are the GM's,
    except `undo` and those that write your own sheet (SH-10). An absent hero has no turns and no vote,
    and is dealt nothing.
T-10 Secrets: Against a secret difficulty you see your total, and the result once it is announced.
  Buttons {show-odds|yes: show|*: do not show} the odds. Advice on spending or saving, which expects
  {advice-checks|1: one more check|*: # more checks}, is {advice|yes: on|*: off}.
  + Players are never sent a secret difficulty, a hidden NPC, an NPC's figures or the GM's pools.
T-11 Sessions: The GM starts each one. If you are late, the GM deals you in once, with what you would have
  had at the start, less what you have been dealt since.
  + Only `session` starts one. `welcome NAME` deals a late hero in, with their share of the party's pool. Dice
    that a rest has given them count as dealt.
T-12 Your chance is yours: No player's move closes a roll that someone else could still spend on, or ends
  anyone's chance to react. Only the GM's moves do. If play is waiting on your roll, spend on it or tap "Let
  it stand". With nothing to spend, you hold nobody up, and neither does a chance that is secret.
T-13 Nothing is lost: You keep what you have earned and what you owe while your hero is absent or lent to
  another player, while an add-on is off, and when a removal is undone. A lent hero comes back with what
  they brought, as far as it is unspent. A move that must drop something says so first, and in the log.
""")
