"""The figures of the modifiers that act as a power is used."""

from derring.core.module import Section
from derring.rules.supers_3e.figures import catalog
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.check_required import CHECK_BASE
from derring.superhero.modifiers.unreliable import WORKS_FROM

section = Section()
section.explain("""
PP-6 Story flaws: A flaw that no rule works out, such as Limited, is put before the GM while its power is
  declared, or would count against an attack on its owner. If the flaw holds, the GM says so with `flaw`.
  + Nothing waits for it. `flaw` cancels the declared use, whose costs stay paid, or else leaves the power
    out until `next`. An Area that is not Selective has the same notice.
PP-18 Triggers: An Aura is a reaction that works, with no attack check, on whoever hits or is hit by its owner
  unarmed or in a grab. After a miss, Homing attacks again as its owner's next turn starts, once for each
  rank. Concentrating on an effect that is usually instant brings a new resistance check, with no attack
  check.
  + The trigger of any other reaction is the GM's to judge, and `use` then costs no action. Any other lasting
    effect ends if it misses or is resisted. Linked effects share one attack check, and each is resisted in
    turn.
PP-19 Prices of a use: Each Accurate adds {accurate-bonus} to an attack, and each Inaccurate takes it off.
  Fades takes a rank and Tiring a step of fatigue; Distracting leaves you vulnerable for a round, and
  Activation takes an action first. Unreliable needs {unreliable-needs} or more on a d20. Check Required rolls
  against {required-check} + its ranks, and its margin is the most ranks that you can use.
  + These are paid even if the use fails. Fades also takes a rank for each later turn on, and it all comes
    back after an hour unused. Tiring's step lands when your round ends. Activation is a move action, or a
    standard one if taken twice, paid by `prime` or the first use, and again after `stop`. Unreliable is
    thrown again in each later turn that the power is on. A natural 1 fails a required check. Check Required
    without `check=`, and any of these on a permanent effect, are story flaws (PP-6).
""")

HOMES = [each for each in catalog.homes() if isinstance(each, ModifierRules)]
section.number("accurate-bonus", 2, "PP-19", "What does each Accurate add, or Inaccurate take?")
NEEDS = section.number("unreliable-needs", 11, "PP-19", "What must Unreliable's die show?", 1)
BASE = section.number("required-check", 10, "PP-19", "What is a required check against, before its ranks?")
section.has(WORKS_FROM, lambda s: NEEDS(s))
section.has(CHECK_BASE, lambda s: BASE(s))
