"""Damage classes: adding to an attack's dice, and pushing (HC-16)."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.errors import Reason
from derring.rules.phase_turns.combat.arms import MOST_DICE, Arm, Damage

section = Section()

MOST_PUSH = section.number("most-push", 10, "HC-16", "How many points can pushing buy?")
PUSH_END = section.number("push-end", 1, "HC-16", "How much END does each point pushed cost?")
PUSH_A_CLASS = section.number("push-a-dc", 5, "HC-16", "How many points pushed add a damage class?", 1)


def _step(plus: int) -> int:
    """A pip either way is a killing step. Any more stay as they are."""
    return min(max(plus, -1), 1)


def classes_in(attack: Arm) -> int:
    dice = attack.damage
    if attack.killing:
        return 3 * dice.dice + 2 * dice.half + _step(dice.plus)
    return 2 * dice.dice + dice.half if attack.by_half_dice else dice.dice


def with_classes(attack: Arm, more: int) -> Damage:
    """Its dice with so many more damage classes, or fewer."""
    if not more:
        return attack.damage
    if (total := classes_in(attack) + more) < 0:
        return Damage(0)
    half, plus = attack.damage.half, attack.damage.plus
    if attack.killing:
        dice, over = divmod(total, 3)
        half, plus = over == 2, plus - _step(plus) + (over == 1)
    elif attack.by_half_dice:
        dice, half = total // 2, total % 2 == 1
    else:
        dice = total
    return Damage(min(dice, MOST_DICE), half, plus)


def pushed_classes(s: State, push: int) -> int:
    return push // PUSH_A_CLASS(s)


def pushed_end(s: State, push: int) -> int:
    return push * PUSH_END(s)


def cannot_push(s: State, push: int, end: int) -> Iterator[Reason]:
    """`end` is what the attack costs unpushed."""
    if push > MOST_PUSH(s):
        yield Reason("HC-16", f"Pushing buys at most {MOST_PUSH(s)} points.")
    if push and not end:
        yield Reason("HC-16", "Only an attack that costs END can be pushed.")
