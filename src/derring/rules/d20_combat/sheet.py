"""The figures on a sheet, and what conditions do to them (DC-1, DC-4, DC-6, DC-7)."""

from collections.abc import Iterator
from fractions import Fraction

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.state import State
from derring.play.characters.character import figure, subject
from derring.play.characters.feats import FEAT
from derring.play.characters.lastings import lasting
from derring.play.characters.traits import Adjust, Trait, stored, trait
from derring.play.conditions import fatigue
from derring.play.conditions.condition import ConditionKind, clear, has, is_down
from derring.play.hooks import ADJUST, CONDITIONS, PANEL, TIME_PASSES, TRAITS, TURN_STARTS
from derring.play.powers.power import powers
from derring.superhero.feats.dodge_focus import own_dodge_focus
from derring.superhero.feats.uncanny_dodge import off_guard

section = Section()

DEFENSE_BASE = section.number("defense-base", 10, "DC-1", "What is Defense before any bonus?")
STUNNED = section.number("stunned-defense", 2, "DC-4", "How much Defense does a stunned character lose?")
WEAKER = (
    section.number("fatigued-ability", 2, "DC-4", "How much Strength and Dexterity are lost while fatigued?"),
    section.number(
        "exhausted-ability", 6, "DC-4", "How much Strength and Dexterity are lost while exhausted?"
    ),
)
SLOWER = (
    section.number("fatigued-combat", 1, "DC-4", "How much attack and Defense are lost while fatigued?"),
    section.number("exhausted-combat", 3, "DC-4", "How much attack and Defense are lost while exhausted?"),
)
LAGS = section.number(
    "exhausted-speed", 2, "DC-4", "By how much is an exhausted character's speed divided?", 1
)

section.has(
    CONDITIONS,
    ConditionKind(
        "bruised", "−{damage-penalty} each on saves against nonlethal damage.", "DC-4", counts=True, harm=True
    ),
    ConditionKind(
        "injured", "−{damage-penalty} each on saves against lethal damage.", "DC-4", counts=True, harm=True
    ),
    ConditionKind("stunned", "No actions, no dodge bonus, −{stunned-defense} Defense.", "DC-4", "actions"),
    ConditionKind(
        "staggered", "One action a turn. More damage knocks out.", "DC-4", one_action=True, harm=True
    ),
    ConditionKind(
        "disabled", "One action a turn. A strenuous one brings on dying.", "DC-4", one_action=True, harm=True
    ),
    ConditionKind(
        "unconscious", "Helpless. Further damage is lethal.", "DC-4", "everything", implies=("helpless",)
    ),
    ConditionKind(
        "dying",
        "A Fortitude save at once, then hourly. Failure kills.",
        "DC-4",
        "everything",
        harm=True,
        implies=("helpless",),
        eases_to=("unconscious", "disabled"),
    ),
    ConditionKind(
        "fatigued",
        "−{fatigued-ability} Strength and Dexterity, −{fatigued-combat} attack and Defense.",
        "DC-4",
        harm=True,
    ),
    ConditionKind(
        "exhausted",
        "−{exhausted-ability} Strength and Dexterity, −{exhausted-combat} attack and Defense, slowed.",
        "DC-4",
        harm=True,
    ),
    ConditionKind("flat-footed", "No dodge bonus until their turn starts.", "DC-1", harm=True),
    ConditionKind("surprised", "No dodge bonus.", "DC-1", harm=True),
    ConditionKind("helpless", "No dodge bonus.", "DC-1"),
)


def modifier(score: int) -> int:
    return (score - 10) // 2


def _full_dodge(s: State, who: str) -> int:
    return max(int(stored(s, who, "defense-bonus")), 0) // 2 + trait(s, who, "dodge-focus")


def _defense(s: State, who: str) -> int:
    bonus = trait(s, who, "defense-bonus") + trait(s, who, "dodge-focus")
    return DEFENSE_BASE(s) + bonus - _full_dodge(s, who) + trait(s, who, "dodge")


_LOADS = (115, 130, 150, 175, 200, 230, 260, 300, 350, 400)
_GREAT_LOADS = {30: 1600, 35: 3000, 40: 6000, 45: 12000, 50: 24000, 55: 48000, 60: 100000}


def heavy_load(strength: int) -> int:
    """In pounds. Between the listed scores above 30, the one below counts."""
    if strength <= 10:
        return 10 * max(strength, 0)
    if strength <= 30:
        return _LOADS[(strength - 11) % 10] * (4 if strength > 20 else 1)
    return _GREAT_LOADS[min(strength - strength % 5, 60)] << max((min(strength, 200) - 60) // 5, 0)


section.has(
    TRAITS,
    Trait("attack-bonus", "Attack bonus", also=("attack", "atk"), group="Combat"),
    Trait(
        "damage-bonus",
        "Damage bonus",
        lambda s, who: modifier(trait(s, who, "str")),
        also=("damage", "dmg"),
        group="Combat",
    ),
    Trait("defense-bonus", "Defense bonus", also=("defence-bonus", "def"), group="Combat"),
    Trait("dodge-focus", "Dodge Focus", low=0, group="Combat"),
    Trait("defense", "Defense", _defense, derived=True, key=True, group="Combat"),
    Trait("dodge", "Dodge bonus", _full_dodge, derived=True, group="Combat"),
    Trait("toughness", "Toughness", also=("tough", "toughness-save"), key=True, group="Combat"),
    Trait("dex", "Dexterity", 10, group="Abilities"),
    Trait("con", "Constitution", 10, group="Abilities"),
    Trait(
        "heavy-load",
        "Heavy load in pounds",
        lambda s, who: heavy_load(trait(s, who, "lift-str")),
        derived=True,
    ),
)


def tiredness(s: State, who: str) -> int:
    """What fatigue takes from attack and Defense."""
    step = min(fatigue.step(s, who), 2)
    return SLOWER[step - 1](s) if step else 0


@section.answers(ADJUST)
def _conditions(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called in ("str", "dex") and (step := min(fatigue.step(s, who), 2)):
        yield Adjust(-WEAKER[step - 1](s))
    elif called == "speed" and has(s, who, "exhausted"):
        yield Adjust(times=Fraction(1, LAGS(s)))
    elif called == "attack-bonus":
        yield Adjust(-tiredness(s, who))
    elif called == "defense":
        yield Adjust(-tiredness(s, who) - (STUNNED(s) if has(s, who, "stunned") else 0))
    elif called == "dodge-focus":
        yield Adjust(own_dodge_focus(s, who) - int(stored(s, who, called)) + lasting(s, who, FEAT, called))
    elif called == "dodge" and (off_guard(s, who) or has(s, who, "stunned", "helpless") or is_down(s, who)):
        yield Adjust(times=0)


@section.on(TURN_STARTS)
def _finds_their_feet(d: Draft, who: str) -> None:
    if has(d, who, "flat-footed"):
        d.say(f"{subject(d, who, 'is')} no longer flat-footed.")
        clear(d, who, "flat-footed")


@section.on(TIME_PASSES)
def _time_passes(d: Draft, who: str, seconds: int) -> None:
    _finds_their_feet(d, who)


def over_the_caps(s: State, who: str) -> list[str]:
    """DC-7. Each pair trades one for one, so only its sum is capped. Bought benefits do not count."""
    sheet = {each: int(stored(s, who, each)) for each in ("attack-bonus", "defense-bonus", "toughness")}
    cap = 2 * int(stored(s, who, "power-level"))
    ranks = [each.rank for each in powers(s, who) if each.range != "personal" and each.duration == "instant"]
    sums = {
        "attack and save difficulty": sheet["attack-bonus"]
        + max([int(stored(s, who, "damage-bonus")), *ranks]),
        "defense and Toughness": sheet["defense-bonus"] + own_dodge_focus(s, who) + sheet["toughness"],
    }
    return [f"{pair} come to {total}, and the cap is {cap}" for pair, total in sums.items() if total > cap]


@section.answers(PANEL)
def _warning(s: State, who: str) -> Iterator[Tag]:
    if over := over_the_caps(s, who):
        yield Tag("over power level", "owed", figure(s, who, f"{'; '.join(over).capitalize()} (DC-7)."))


section.fact("NAME.over-power-level")(lambda s, who: bool(over_the_caps(s, who)))
