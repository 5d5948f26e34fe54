"""The rules of states and maneuvers, as players read them. After a change, run `python docs/generate.py`."""

from derring.core.module import Section

section = Section()

section.explain("""
HC-8 States: DCV is halved while you are prone, surprised, blind, grabbed or grabbing, and is 0 while you are
  entangled. OCV is halved while you are blind or entangled. Standing up is a {stand-action}-phase action.
  + Add every modifier first, and then halve the value, once at most and rounding up. A blind character's
    ranged attack has OCV 0.
HC-9 Maneuvers: Each is an attack. A Haymaker is at −{haymaker-dcv} DCV, and adds {haymaker-dc} DC. A Move By
  is at −{move-by-ocv} OCV and −{move-by-dcv} DCV, uses half STR, and adds a DC for each {move-by-metres} m of
  velocity. A Move Through is at −1 OCV for each {move-through-metres-an-ocv} m and −{move-through-dcv} DCV,
  and adds a DC for each {move-through-metres} m. You take 1/{move-by-recoil} of a Move By's damage yourself,
  and 1/{move-through-recoil} of a Move Through's. A Multiple Attack takes a full phase at half DCV, and all
  its attacks are at −{multiple-ocv} OCV for each after the first. A Grab is at −{grab-ocv} OCV and
  −{grab-dcv} DCV. A Disarm is at −{disarm-ocv} OCV, and needs a contest. {edition|6: A|*: In the 6th edition
  only, a} Trip is at −{trip-ocv} OCV and −{trip-dcv} DCV, and leaves its target prone; and a Shove is at
  −{shove-ocv} OCV and −{shove-dcv} DCV, and moves them 1 m for each {shove-str-a-metre} STR.
  + The run-up is an action of its own. Your defense counts against your share of the damage, and you take all
    of a Move Through if knockback is on and moves nobody. A Multiple Attack pays END for each name, and a
    miss, a block or a dive ends the rest. Grab, Disarm, Trip and Shove use STR, at its END, whatever attack
    is named. They do no damage, unless a Grab squeezes.
HC-10 A maneuver's DCV: It lasts until your next turn. Of several, the {maneuver-dcv} counts.
  + It adds to a defense, and outlasts being stunned. A plain Strike counts as 0, and a halving always stays.
HC-11 A Haymaker's delay: {haymaker-delay|opening: Until a Haymaker is rolled, interrupting it costs nothing
  more.|*: A Haymaker is a full-phase action.} It is lost if you are stunned or fall.
  + Its price is lost with it. On the Speed Chart the delay is real time: it is rolled once the next segment
    is over.
HC-12 Contests: Both sides throw their STR dice and count BODY. A tie goes to the one {contest-tie}. Escaping
  a grab is a contest, priced as an attack. The grabbed have −{grabbed-ocv} OCV against the grabber, who lets
  go when {stunned-grabber|yes: stunned or} knocked out.
  + An escape costs STR's END, and letting go is free. Someone with several holds on them escapes from one at
    a time, and from those before an Entangle, unless they name an attack.
HC-13 Range: A ranged attack cannot be blocked. It takes −{range-ocv} OCV beyond {range-metres} m, and as much
  again at each doubling. Brace cancels {brace-ocv} of that and halves DCV. Set gives +{set-ocv} OCV against
  one target.
  + Brace is a zero-phase action, and lasts until your next turn. Set is a full-phase action, and helps your
    ranged attacks on that target until you pay phases or END for anything else.
HC-14 Dive for Cover: Answer an attack with a {dive-action}-phase action, borrowed if need be. Roll DEX at −1
  for each {dive-metres} m or part: on a success, the attack misses you. You end prone
  {dive-prone|always: either way|*: if you succeed}.
  + You borrow as for an abort, and have one try against each attack. Any defense stays up. An attack with no
    other target is over.
HC-15 Martial maneuvers: Each works as a standard one, with its own OCV and DCV instead. Its DCs add to the
  damage, or as dice to its contest.
  + Only its owner may use it. A Grab's DCs are for holding on. With `falls`, a hit leaves the target prone.
    A block or a dodge is raised by its name, and its figures replace those of HC-5. A strike or a grab and
    an attack of the same name are one: choosing either brings the other.
HC-16 Damage classes: A DC is {points-a-dc} Active Points. It adds 1d6 of normal damage or Flash, ½d6 of
  another effect, or one killing step. You can push an attack by up to {most-push|1: 1 point|*: # points}, at
  {push-end} END each, and gain a DC for each {push-a-dc}.
  + The killing steps run 1d6, 1d6+1, 1½d6, 2d6. With `adds-str`, STR adds a DC for each {str-a-die}, and
    its END. Only an attack that costs END can be pushed, and each shot pays for the push. In the 5th edition,
    martial and Haymaker DCs count half on killing dice, and added DCs at most double an attack, apart from
    velocity on normal dice. With `str-min`, only the STR over that minimum adds. `thinned` counts the
    weapon's advantages in quarters, and each makes a DC take a quarter more STR.
HC-17 Skill levels: Each gives 1 OCV or 1 DCV, and a DC takes {levels-a-dc}. Moving them is free
  {move-levels|half-phase: in your turn before you act, and otherwise costs half a phase|*: at any time}.
  + They stay where they are put, and moving them is free outside a fight.
HC-26 Throws: Any STUN for lack of END comes first, then a Block, the roll to hit, and the dice of each hit.
  + An effect with no dice lands with the roll to hit. But if a player hits an NPC and has dice still to
    throw, as for a squeeze, it lands with those dice, so that the GM can still defend. Each hit throws its
    dice, any half die, a killing attack's multiplier, and then each target's knockback. In a contest, the one
    acting throws first. Dice that count BODY need their faces.
    A Block, a roll to hit and a Dive for Cover close at once. Only a spend that is bought before them joins.
""")
