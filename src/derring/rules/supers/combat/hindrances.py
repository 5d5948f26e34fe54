"""The conditions that powers and maneuvers bring, and what each takes away (SP-3)."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import Move
from derring.core.panels import Term
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import subject
from derring.play.characters.skills import skill_called
from derring.play.characters.traits import Adjust
from derring.play.conditions.condition import ConditionKind, has, in_effect
from derring.play.hooks import ADJUST, CHECK_TERMS, CONDITIONS, ROLL_TERMS
from derring.play.powers.power import power
from derring.play.powers.uses import UsePower
from derring.rules.supers.powers.catalog import effect_kind
from derring.superhero.feats.prone_fighting import prone_terms
from derring.superhero.maneuvers import attacked_by
from derring.superhero.moments import ATTACK_TERMS, Attempt
from derring.superhero.saves.hooks import MISS_CHANCE

section = Section()

Amount = Callable[[State], int]


def _loss(condition: str, key: str, amount: int, what: str) -> Amount:
    return section.number(
        f"{condition}-{key}", amount, "SP-3", f"What does being {condition} take from {what}?"
    )


SHAKEN = _loss("shaken", "penalty", 2, "attacks, saves and checks")
PANICKED = _loss("panicked", "penalty", 2, "attacks, saves and checks")
SICKENED = _loss("sickened", "penalty", 2, "attacks and checks")
SLOWED = _loss("slowed", "penalty", 1, "attack, Defense and Reflex")
ENTANGLED = _loss("entangled", "combat", 2, "attack and Defense")
PRONE = _loss("prone", "attack", 4, "one's own close attacks")
BLINDED_SKILLS = _loss("blinded", "skills", 4, "Strength and Dexterity skills")
PRONE_CLOSE = section.number("prone-close", 4, "SP-3", "What does a close attack gain on someone prone?")
PRONE_RANGED = section.number("prone-ranged", 4, "SP-3", "What does a ranged attack lose on someone prone?")
BLINDED_MISS = section.number(
    "blinded-miss", 10, "SP-3", "Up to what face does a second d20 make a blinded attacker miss?", high=20
)
FASCINATED = section.ruling(
    "fascinated-acts", "SP-3", "Which actions can a fascinated character take?", "free-only", "any"
)
PANIC = section.ruling("panicked-attacks", "SP-3", "Can a panicked character attack?", "no", "yes")
BLINDED_DODGE = section.ruling(
    "blinded-dodge", "SP-3", "What becomes of a blinded character's dodge bonus?", "lost", "kept"
)

_FROM_CHECKS = {"shaken": SHAKEN, "panicked": PANICKED, "sickened": SICKENED}
_FROM_ROLLS = {
    **dict.fromkeys(("attack", "ability", "skill", "power"), _FROM_CHECKS),
    "save": {"shaken": SHAKEN, "panicked": PANICKED},
}
_FROM_TRAITS = {
    "attack-bonus": {"slowed": SLOWED, "entangled": ENTANGLED},
    "defense": {
        "slowed": SLOWED,
        "entangled": ENTANGLED,
        "pinned": _loss("pinned", "defense", 4, "Defense"),
        "blinded": _loss("blinded", "defense", 2, "Defense"),
    },
    "reflex": {"slowed": SLOWED},
    "dex": {"entangled": _loss("entangled", "dex", 4, "Dexterity")},
    "initiative": {"deafened": _loss("deafened", "initiative", 4, "initiative")},
}
_LAGS = {
    each: section.number(f"{each}-speed", 2, "SP-3", f"By how much is speed divided while {each}?", 1)
    for each in ("slowed", "entangled", "blinded")
}

_HELD_FAST = "Helpless, with Defense {helpless-flat-defense}."
section.has(
    CONDITIONS,
    ConditionKind("dazed", "Free actions only.", "SP-3", allows=lambda s: ()),
    ConditionKind(
        "fascinated",
        "Free actions only, unless the table rules otherwise.",
        "SP-3",
        allows=lambda s: () if FASCINATED(s) == "free-only" else None,
    ),
    ConditionKind("shaken", "−{shaken-penalty} on attacks, saves and checks.", "SP-3"),
    ConditionKind("panicked", "−{panicked-penalty} on saves and checks, and cannot attack.", "SP-3"),
    ConditionKind("sickened", "−{sickened-penalty} on attacks and checks.", "SP-3"),
    ConditionKind(
        "nauseated", "One move action a turn.", "SP-3", one_action=True, allows=lambda s: ("move",)
    ),
    ConditionKind(
        "slowed",
        "One action a turn, −{slowed-penalty} attack, Defense and Reflex, and speed ÷ {slowed-speed}.",
        "SP-3",
        one_action=True,
    ),
    ConditionKind(
        "entangled",
        "−{entangled-combat} attack and Defense, −{entangled-dex} Dexterity, and speed ÷ {entangled-speed}.",
        "SP-3",
    ),
    ConditionKind("grappling", "No dodge bonus, except against the one held.", "SP-3"),
    ConditionKind("pinned", "No dodge bonus, −{pinned-defense} Defense, and speed 0.", "SP-3"),
    ConditionKind(
        "helpless",
        "No dodge bonus, and can only take free actions or try to escape.",
        "SP-3",
        allows=lambda s: (),
        spares=("escape",),
    ),
    ConditionKind("bound", _HELD_FAST, "SP-3", implies=("helpless",)),
    ConditionKind("paralyzed", _HELD_FAST, "SP-3", implies=("helpless",)),
    ConditionKind(
        "prone",
        "−{prone-attack} on close attacks. Attackers have +{prone-close} close and −{prone-ranged} at range.",
        "SP-3",
    ),
    ConditionKind(
        "blinded",
        "No dodge bonus, −{blinded-defense} Defense, −{blinded-skills} on Strength and Dexterity skills, and "
        "speed ÷ {blinded-speed}. Their attacks miss on 1 to {blinded-miss} of a second d20.",
        "SP-3",
    ),
    ConditionKind("deafened", "−{deafened-initiative} initiative.", "SP-3"),
    ConditionKind("disarmed", "Has lost hold of a weapon. The GM says what that changes.", "SP-5"),
)


def _losses(s: State, who: str, amounts: Mapping[str, Amount] | None) -> list[Term]:
    if not amounts:
        return []
    return [Term(each, -amounts[each](s)) for each in in_effect(s, who) if each in amounts]


def trait_losses(s: State, who: str, called: str) -> list[Term]:
    return _losses(s, who, _FROM_TRAITS.get(called))


@section.answers(CHECK_TERMS, given=tuple(name for each in _FROM_ROLLS.values() for name in each))
def _on_rolls(s: State, who: str, sort: str) -> list[Term]:
    return _losses(s, who, _FROM_ROLLS.get(sort))


@section.answers(ROLL_TERMS)
def _on_skills(s: State, who: str, key: str) -> Iterator[Term]:
    if has(s, who, "blinded") and (skill := skill_called(s, key)) and skill.ability in ("str", "dex"):
        yield Term("blinded", -BLINDED_SKILLS(s))


@section.answers(ADJUST)
def _on_traits(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called in _FROM_TRAITS:
        yield from (Adjust(each.amount) for each in trait_losses(s, who, called))
    elif called in ("speed", "fly-speed"):
        yield from (Adjust(times=Fraction(1, lag(s))) for each, lag in _LAGS.items() if has(s, who, each))
        if has(s, who, "pinned"):
            yield Adjust(times=0)


@section.answers(ATTACK_TERMS)
def _on_attacks(s: State, attempt: Attempt) -> Iterator[Term]:
    yield from trait_losses(s, attempt.who, "attack-bonus")
    if has(s, attempt.who, "prone") or has(s, attempt.target, "prone"):
        yield from prone_terms(s, attempt, PRONE(s), PRONE_CLOSE(s), PRONE_RANGED(s))


@section.answers(MISS_CHANCE, given="blinded")
def _sees_nobody(s: State, attempt: Attempt) -> Iterator[int]:
    if has(s, attempt.who, "blinded"):
        yield BLINDED_MISS(s)


def _attacks(s: State, move: Move) -> bool:
    """A power that is free text attacks only by its attack roll."""
    if isinstance(move, UsePower) and not effect_kind(power(s, move.who, move.power).effect):
        return False
    return bool(attacked_by(s, move))


@section.answers(FORBID, given="panicked")
def _panics(s: State, move: Move) -> Iterator[Reason]:
    if has(s, move.who, "panicked") and PANIC(s) == "no" and _attacks(s, move):
        yield Reason("SP-3", f"{subject(s, move.who, 'is')} panicked, and cannot attack.")
