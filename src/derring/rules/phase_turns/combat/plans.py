"""What an attack comes to with its maneuver and every damage class: its dice and its END (HC-9, HC-16)."""

from msgspec.structs import replace

from derring.core.module import Section
from derring.core.state import State
from derring.rules.phase_turns.characters.sheet import EDITION
from derring.rules.phase_turns.combat.arms import (
    STR_A_DIE,
    Arm,
    Arms,
    arm,
    own_attack,
    plain_strike,
    str_dice,
    str_end,
    strength,
)
from derring.rules.phase_turns.combat.classes import (
    classes_in,
    with_classes,
)
from derring.rules.phase_turns.combat.levels import level_classes
from derring.rules.phase_turns.combat.maneuvers import BY_STR, Maneuver

section = Section()

HAYMAKER = section.number("haymaker-dc", 4, "HC-9", "How many damage classes does a Haymaker add?")
METRES_A_CLASS = {
    "move-by": section.number("move-by-metres", 10, "HC-9", "How much velocity adds a DC to a Move By?", 1),
    "move-through": section.number(
        "move-through-metres", 6, "HC-9", "How much velocity adds a DC to a Move Through?", 1
    ),
}


def used(s: State, who: str, called: str, made: Maneuver) -> Arm:
    """The attack that a maneuver is made with, at the END of one unpushed shot. STR is not yet added."""
    its_own = own_attack(s, who, made.name) if made.martial else None
    if made.kind in BY_STR and not its_own:
        return plain_strike(s, who)
    attack = its_own or arm(s, who, called)
    if made.kind == "move-by" and attack not in s.of(Arms, who).items:
        return replace(attack, damage=str_dice(s, _strength_behind(s, who, made)))
    takes_str = attack.adds_str or attack.str_min or made.kind in BY_STR
    if attack.charges or takes_str:
        own = 0 if attack.charges else attack.end
        return replace(attack, end=own + (str_end(s, who) if takes_str else 0))
    return attack


def _strength_behind(s: State, who: str, made: Maneuver) -> int:
    return (strength(s, who) + 1) // 2 if made.kind == "move-by" else strength(s, who)


def with_all_classes(
    s: State, who: str, attack: Arm, made: Maneuver, velocity: int = 0, more: int = 0
) -> Arm:
    """`more` are the classes that are pushed for, or given on the line."""
    skill = (HAYMAKER(s) if made.kind == "haymaker" else 0) + (0 if made.kind in BY_STR else made.dc)
    speed = velocity // METRES_A_CLASS[made.kind](s) if made.kind in METRES_A_CLASS else 0
    more += level_classes(s, who)
    if attack.adds_str:
        over = max(_strength_behind(s, who, made) - attack.str_min, 0)
        more += 4 * over // (STR_A_DIE(s) * (4 + attack.thinned))
    if EDITION(s) != "5":
        added = skill + speed + more
    elif attack.killing or attack.by_half_dice or attack.flash:
        added = min((skill // 2 if attack.killing else skill) + speed + more, max(classes_in(attack), 0))
    else:
        added = min(skill + more, classes_in(attack)) + speed
    return replace(attack, damage=with_classes(attack, added)) if added else attack
