"""The attack check, its criticals and its maneuvers (ME-3, ME-20)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.args import Choice, Number
from derring.core.engine import FORBID, only_for
from derring.core.module import Section
from derring.core.move import because
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import character
from derring.play.characters.modifiers import itemised
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.hooks import VERDICT
from derring.play.rolls.roll import Roll
from derring.superhero import styles
from derring.superhero.conditions import cannot_move
from derring.superhero.defenses import hostile
from derring.superhero.effects.concealment import concealment
from derring.superhero.effects.immunity import Immunity, named_by
from derring.superhero.effects.insubstantial import cannot_touch
from derring.superhero.feats import feat_homes
from derring.superhero.feats.precise_attack import ignores
from derring.superhero.homes import among
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.multiattack import Multiattack
from derring.superhero.modifiers.split import Split
from derring.superhero.moments import ATTACK_TERMS, Attempt
from derring.superhero.runs import in_force
from derring.superhero.saves import lines, mobs
from derring.superhero.saves.hooks import ATTACK_BONUS, ATTACKS, Attacks
from derring.superhero.saves.naturals import is_critical, sure_result
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.swings import Swing
from derring.superhero.saves.uses import first_effect
from derring.superhero.sheet import skill
from derring.superhero.uses.aims import COVER
from derring.superhero.uses.ranges import RANGES

section = Section()
section.explain("""
ME-3 An attack: Roll against {defense-base} + Parry, or at range {defense-base} + Dodge. A natural 1 misses. A
  natural 20 hits, and if its total does too it is critical: {critical-difficulty} harder to resist.
  Multiattack adds {multiattack-two} to that difficulty at two degrees, and {multiattack-three} at three. Each
  rank of Improved Critical adds {improved-critical} to the faces that can be critical.
  + Unarmed is Damage at your Strength. Only a 20 is sure to hit. A rolled hit on the defenseless is critical.
    An attack can be `routine` only against them, or against a minion if you are none. A Multiattack can
    instead be used at several targets, with a check for each at −1 for every target. A critical hit that
    adds or swaps an effect, and a Multiattack that covers an ally, are the GM's to run.
ME-4 Range: Close range is {reach} feet. A ranged attack has no penalty up to {short-range} feet for each
  rank, −{medium-range-penalty} up to {medium-range} feet a rank, −{long-range-penalty} up to {long-range},
  and reaches no further. Cover and concealment are each −{partial-cover}, or −{total-cover} if total.
  Perception range has no attack check.
  + Give `distance=`, `cover=` and `concealment=` on the `use` line, or the last two on `attack`. With no
    distance the target is in reach.
    Each Reach adds {reach} feet to close range, and each Extended Range doubles the three distances.
    Diminished Range makes them 10, 25 and 50 feet a rank, then 5, 10 and 25, then 2, 5 and 10. Perception
    range needs an accurate sense that the target is not concealed from.
ME-20 Maneuvers: A charge is a close attack at −{charge-penalty}. Power attack moves points from the attack to
  its rank, and accurate attack the reverse. All-out attack moves them from Dodge and Parry to the attack, and
  defensive attack the reverse. Anyone can move {trade-anyone}. The Power Attack advantage allows
  {power-attack-most}, and each of the other three {trade-most}.
  + Each needs an attack check. Dodge and Parry stay as they were changed for a round. No figure may go below
    0 or more than double.
""")

HOMES = among(
    feat_homes(),
    ("Accurate Attack", "All-out Attack", "Defensive Attack", "Improved Critical", "Power Attack"),
)
ROUTINE = 10
NO_CRITICALS = "critical-hits"
"""As an Immunity names them."""
ACTIVE = ("dodge", "parry")
Rank = Annotated[int | None, Number("Effect rank, if not the sheet's", keyed=True, signed=True)]
HINDRANCES = ("cover", "concealment")
Cover = Annotated[str, Choice("Cover", COVER, keyed=True)]
Concealment = Annotated[str, Choice("Concealment", COVER, keyed=True)]

BASE = section.number("defense-base", 10, "ME-3", "An attack is against Parry or Dodge plus what?")
CRITICAL = section.number("critical-difficulty", 5, "ME-3", "How much harder to resist is a critical hit?", 1)
section.number("improved-critical", 1, "ME-3", "How many faces does each rank of Improved Critical add?")
CHARGE = section.number("charge-penalty", 2, "ME-20", "What does a charge take from the attack?")
ANYONE = section.number("trade-anyone", 2, "ME-20", "How much can a maneuver move without its advantage?")
section.number("trade-most", 5, "ME-20", "How much can Accurate, All-out or Defensive Attack move?", 1)
section.number("power-attack-most", 5, "ME-20", "How much can Power Attack move?", 1)

section.answers(VERDICT)(lambda s, roll: sure_result(roll))


def _defense(s: State, attempt: Attempt) -> int:
    return BASE(s) + trait(s, attempt.target, "parry" if attempt.effect.range == "close" else "dodge")


def _critical(s: State, shot: Shot, roll: Roll) -> int:
    if shot.style.routine or (character(s, shot.by).minion and not character(s, shot.target).minion):
        return 0
    if not (has(s, shot.target, "defenseless") or is_critical(s, shot, roll)):
        return 0
    immune = (NO_CRITICALS in named_by(each) for _, each, _ in in_force(s, shot.target, Immunity.name))
    return 0 if any(immune) else CRITICAL(s)


section.has(ATTACKS, Attacks(lambda s, who: trait(s, who, "strength"), _defense, _critical))
section.has(
    styles.STYLES,
    styles.Styles(
        without_feat=ANYONE,
        charge=lambda s: styles.Shift(-CHARGE(s)),
        lowered=ACTIVE,
        raised=ACTIVE,
        paid_from=ACTIVE,
        rooted=("immobile",),
        full_charge=False,
    ),
)


@section.answers(ATTACK_BONUS)
def _on_the_sheet(s: State, attempt: Attempt) -> Iterator[Term]:
    who, reach = attempt.who, "close" if attempt.effect.range == "close" else "ranged"
    yield from itemised(s, who, f"{reach} attack", lambda s: trait(s, who, f"{reach}-attack"))
    called = f"{reach.title()} Combat"
    yield Term(called, skill(s, who, f"{called} ({attempt.power or 'unarmed'})"))


@section.answers(ATTACK_TERMS)
def _for_the_die(s: State, attempt: Attempt) -> Iterator[Term]:
    if attempt.style.routine:
        yield Term("routine", ROUTINE)


def _hindrance(s: State, attempt: Attempt, what: str, degree: str) -> Term:
    counts = degree and not ignores(s, attempt.who, attempt.effect.range, what)
    return Term(what, -RANGES(s).cover(s)[COVER.index(degree)] if counts else 0)


@section.answers(ATTACK_TERMS)
def _unseen(s: State, attempt: Attempt) -> Iterator[Term]:
    """An attack with a power has this from its use."""
    if attempt.target and not attempt.power:
        yield _hindrance(s, attempt, "concealment", concealment(s, attempt.who, attempt.target, None))


def allows_routine(s: State, who: str, target: str) -> bool:
    return has(s, target, "defenseless") or (character(s, target).minion and not character(s, who).minion)


@section.answers(FORBID)
@only_for(Swing)
def _not_routine(s: State, move: Swing) -> Iterator[Reason]:
    if not styles.style_of(move).routine:
        return
    if not allows_routine(s, move.who, move.target):
        yield Reason("ME-3", "A routine attack needs a defenseless target, or a minion if you are none.")


@section.move
class MakeAttack(lines.MakeAttack):
    """Make an attack check, as a standard action. Each member of a mob attacks on the one action. A hit calls
    for a resistance check. To attack with a power, `use` it first, so that others can counter."""

    rule = "ME-3"
    damage: Rank = None
    cover: Cover = ""
    concealment: Concealment = ""
    routine: styles.Routine = False

    def terms(self, s: State, shot: Shot) -> list[Term]:
        """Of the cover on this line and on its use, the greater counts. So it is with concealment."""
        terms = super().terms(s, shot)
        for what in (each for each in HINDRANCES if getattr(self, each)):
            given = _hindrance(s, shot.attempt, what, getattr(self, what))
            if given.amount < sum(each.amount for each in terms if each.label == what):
                terms = [*(each for each in terms if each.label != what), given]
        return terms

    def idle(self, s: State) -> list[str]:
        return [] if self.target and allows_routine(s, self.who, self.target) else ["routine"]

    def forbid(self, s: State) -> Iterator[Reason]:
        effect = first_effect(s, self.who, self.with_) if self.with_ else None
        if effect and not hostile(effect):
            yield Reason(self.rule, f"The power {self.with_} is not an attack.", firm=True)
        elif effect and (Area.on(effect) or effect.range == "perception"):
            rules = "ME-11" if Area.on(effect) else "ME-4"
            rules += " ME-3" if styles.style_of(self) == styles.PLAIN else " ME-20"
            yield from because(
                rules, f"The power {self.with_} has no attack check. Use it, and resolve that.", True
            )
        else:
            yield from super().forbid(s)
        if not effect:
            yield from cannot_touch(s, self.who)
            yield from cannot_move(s, self.who)


@section.move
class AnyAttack(lines.AnyAttack):
    """Make any attack or action against another, as its own lines would. With a power it declares the use,
    and goes on to the roll unless someone could counter or interpose."""

    rule, swing = "ME-3", MakeAttack
    spreads = (Area, Multiattack, Split)
    damage: Rank = None
    distance: Annotated[int | None, Number("Distance in feet", 0, keyed=True)] = None
    cover: Cover = ""
    concealment: Concealment = ""
    routine: styles.Routine = False

    def _aiming(self, s: State) -> list[str]:
        return super()._aiming(s) if self.with_ or self.maneuver else list(HINDRANCES)

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        if self.distance:
            yield f"{self.distance:,} feet"
        for what in HINDRANCES:
            if degree := getattr(self, what):
                yield f"{degree} {what}"
        if self.routine:
            yield "routine"


@section.move
class MobAttack(mobs.MobAttack):
    """Roll every member's attack on one action, spread over the targets. Each hit calls for a resistance
    check."""
