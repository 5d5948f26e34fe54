"""The rules for sheets, as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

section = Section()

section.explain("""
SH-1 Named rolls: Each ability, save, defense and skill rolls by its name, at its figure as it stands.
  Conditions and modifiers are listed as terms, and a modifier that you type is added. A skill is its ranks
  plus its ability, and one that you lack is the ability alone, unless the game refuses it.
  + The name gives the roll its kind, whatever kind is typed beside it. Brackets and colons do not count,
    so `Expertise (Magic)` rolls as `expertise-magic`. In a game that has skills but no list of them,
    `roll skill lore` rolls one that no hero has.
SH-2 Rolls of your own: You can have more named rolls, each a modifier to the game's dice or dice of its
  own. One can carry damage, which is offered once it has been rolled.
  + Dice that start with the game's own, as `d20+1d4+5` and `2d20kh1+5` do, have a natural result and take
    every spend. Any other dice make a roll with no natural result, which also counts as your latest throw.
    With no kind given, a name that holds one, such as `Wisdom save`, has that kind, a roll with damage is
    an attack, and any other is an ability check. A critical hit's extra dice are left to you: change the
    damage in its form.
SH-3 Calls: The GM can call for a roll by name, and you answer in one tap with your own figure. The GM can
  roll for all the NPCs, or for everyone left, in one.
  + A roll of another name or kind leaves such a call waiting. Someone whose sheet lacks the roll types a
    modifier. A mob rolls once for its row, and a member who is split off before then rolls too.
SH-4 Any dice: Anyone can throw any dice, and the GM can do so in secret. A throw is logged and can be
  undone. It is not a roll, so it closes none and takes no spend.
  + Real faces go in one pair of brackets for each pool, or all in one, in the order rolled. A pool's
    rerolls and explosions go on in its brackets, or in more after the last pool's. The table throws any
    that are not given. A throw has at most 1,000 dice, and the faces of more than 60 are not listed. Of
    an NPC's throw, players see only the total.
SH-5 Advantage: In a d20 game you can throw two dice and keep the higher, or the lower. The kept die is the
  natural one. Given together, advantage and disadvantage cancel.
  + Both dice are one throw, such as `[4 17]`.
SH-6 Rolled elsewhere: A total that you rolled on paper or in another program can be opened as a roll.
  Spends that add work on it. One that needs the die itself waits until you say what it showed.
  + The total is taken as typed, and the log names any modifier that it must include. It answers a call as
    any roll does. Where checks roll under, the total is the dice. Initiative takes one as `total=N`.
SH-7 Modifiers that end: The GM can change a figure, or all your rolls, for a time. That shows as a tag, is
  a term in each roll that it touches, and ends by itself: as your next turn starts or ends, after some
  rounds, or with the fight or the session. Modifiers add up. A condition can be given the same times.
  + The end of a fight ends those that count turns. Outside a fight, each `next` counts as a turn for
    everyone, and the turn of someone absent counts where it would have come. A character has at most 30
    modifiers, and none takes a trait lower than a sheet could have it. An NPC's are the GM's to know.
SH-8 Counters: You can have named counters, such as hit points, spell slots or ammunition. Each fills again
  at its own time: as a fight starts, on a short or a long rest, with each session, or never. You cannot
  spend more than there is, or regain more than its full value.
  + A long rest is also a short one. A rest is for the heroes who are present, or for those named, and an
    NPC rests only when named. Tracking a name again changes its full value, and its time if one is given,
    and keeps what is spent. A counter cannot have the name of one of the game's own figures, and a
    character has at most 30. In Plain and with Hero Dice, damage with an amount comes off the counter `hp`
    as it closes, down to 0. A mob's counter is what each of its members has. An NPC's are the GM's to know.
SH-9 Complications and notes: When the GM brings one of your complications into play, you get one of the
  game's points or dice. You see your own notes, and the GM may keep others that you do not.
  + The reward comes from the game's own pool, before an add-on's. In a game with none it is the GM's to
    give. A complication that is not on the sheet can be brought in too. Other players see none of your
    notes, and a complication only once it has come into play. A character has at most 20 complications,
    50 notes and 50 secret notes, each of at most 1,500 characters.
SH-10 Your own sheet: {players-edit|never: Only the GM changes your sheet.|*: You can fill in, change and
  import your own hero from your phone}{players-edit|between-fights: , except in a fight.|always: , even in a
  fight.} Each change is in the log, and the GM can undo it. Pools, conditions and current figures stay the
  GM's.
  + A fight starts with the call for initiative. A power that is on stays on when it is saved unchanged.
    A player's change deals no points and heals nothing: one who is hurt keeps their current figure when its
    full value rises, and a lost ability stays lost.
    A table that was saved before this rule existed starts at `never`.
SH-11 Time passes: Outside a fight the GM can let minutes, hours or days go by. You recover as the game's
  rules say, with the table making any checks, and whatever lasts turns or rounds ends.
  + One move covers at most 365 days, and short stretches add up. Nothing can be spent on the table's
    checks, and a mob makes one for its whole row. What lasts until the fight or the session ends stays.
    Fatigue that is owed lands, and only the GM clears it.
""")
