"""The rules as players read them."""

from derring.core.module import Section

phase_turns_section = Section()
hero_combat_section = Section()

phase_turns_section.explain("""
PT-1 Speed: {speed-limit|none: It has no limit.|*: It is at most #.}
PT-2 A turn starts: You recover, and get a phase for each point of Speed, less any debt. Held phases
  {held-phases|lapse: are lost|*: are kept, up to your Speed}.
PT-3 Prices: In half phases, a half action costs {half-phase-halves}, an attack {attack-halves}, a full
  action {full-phase-halves}, and a zero-phase one {zero-phase-halves}. An odd half left after an attack is
  {attack-ends-phase|yes: lost|*: kept}.
PT-4 Defenses: One lasts until your next turn, and doubles your prices. Raised after acting, it costs
  {late-defense|back-pay: what it would have added|*: half a phase}, and in another's turn
  {out-of-turn-halves|1: half a phase|*: # halves} more.
PT-5 Forgoing: You can give up phases, but a turn keeps {shortest-turn}.
PT-6 Constant powers: They cost END as each phase begins, and for at least {shortest-turn} a turn.
PT-7 Held actions: Take them at any time. Interrupting costs {interrupt-halves|1: half a phase|*: # halves}
  more, once.
PT-8 Two at once: The highest DEX chooses who goes first, or the GM at equal DEX. The others who claimed
  the moment wait until that action is through.
PT-9 Abort: If you cannot pay for a defense, borrow {abort-cost|1: a phase|*: half a phase} from your next
  turn. It lasts until this turn ends.
PT-10 Changing defense: It costs {change-defense-halves|1: half a phase|*: # halves}, and prices stay
  doubled.
PT-11 Stunned: Your defense drops. Recovering costs {unstun-halves|1: half a phase|*: # halves}, which
  cannot be borrowed.
PT-12 A change of Speed: It adds or takes phases at once, and makes no debt.
PT-13 Order: Turns go by DEX, by seating, or by 3d6 at or under {check-base} + DEX/{check-divisor}, with the
  highest success first.
""")

hero_combat_section.explain("""
HC-1 To hit: Roll 3d6 at or under {to-hit-base} + OCV − DCV. A roll of {always-hits} or less always hits,
  and one of {always-misses} or more misses.
HC-2 Normal damage: STUN is the sum. BODY is 0 for a 1, 2 for a 6, and otherwise 1. All defense counts. A
  plain strike has a die for each {str-a-die} STR.
HC-3 Killing damage: BODY is the sum, less resistant defense. STUN is that sum × {edition|6: 1d3|*: (1d6 −
  1)}, less all defense. In the 5th edition, a target with no resistant defense
  {killing-needs-resistant|yes: takes that STUN in full|*: still takes its defense off that STUN}.
HC-4 Stunned and out: More STUN than your CON stuns you. At 0 you are out: you recover each phase down to
  −{recover-each-phase}, each turn to −{recover-each-turn}, and {turns-a-minute|1: each turn|*: every #
  turns}, a minute, to −{recover-each-minute}. You come round with END equal to your STUN. At minus your
  full BODY you are dead.
HC-5 Dodge and Block: Dodge is +{dodge-dcv} DCV, and Martial Dodge +{martial-dodge-dcv}. Block rolls against
  the attacker's OCV, at −{further-block} for each further one. Martial Block adds {martial-block-ocv} OCV
  and {martial-block-dcv} DCV.
HC-6 END: You pay 1 for each {str-an-end} STR or {points-an-end} Active Points. Each {end-a-die} that you
  lack is 1d6 STUN. A recovery is a {recovery-action}-phase action, at {recovery-dcv} DCV.
HC-7 Speed Chart: {clock|phase-cycle: It is not in use.|*: It is in use: you take one phase at a time from
  segment 12, by DEX, with no doubling or surcharge. Everyone recovers after segment 12.}
""")
