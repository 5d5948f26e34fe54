"""Every moment, question and part by which packages meet. The engine's own three are in core/engine.py.

A moment's types are what its reactions are handed, after the draft. A question's are its arguments, after
the state, and then its answer. Every file may import this one, so it names their types in annotations alone.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from derring.core.hooks import Moment, Part, Question
from derring.core.move import Cost, Gauge
from derring.core.panels import Meter, Term, Widget
from derring.core.pending import Pending
from derring.core.rules import Mix
from derring.core.state import State
from derring.errors import Reason

if TYPE_CHECKING:
    from derring import dice
    from derring.play.characters.edits import SheetList
    from derring.play.characters.feats import Feat, PowerFeat
    from derring.play.characters.lists import Ranked
    from derring.play.characters.skills import Skill
    from derring.play.characters.traits import Adjust, Trait
    from derring.play.conditions.condition import Condition, ConditionKind, Recovery
    from derring.play.fights.clock import Clock
    from derring.play.fights.initiative import InitiativeRule
    from derring.play.pools.pool import PoolKind
    from derring.play.powers.designs import Design
    from derring.play.powers.power import Might, Power
    from derring.play.powers.quotes import Builder
    from derring.play.powers.uses import Declared, Use
    from derring.play.rolls.named import NamedRoll
    from derring.play.rolls.roll import Check, Roll
    from derring.play.sessions.add_ons import Switch


class _Traits(Part["Trait"]):
    def all(self, s: State) -> list[Trait]:
        supplied = super().all(s)
        taken = {word for each in supplied for word in each.also}
        return [each.instead if each.instead and each.name in taken else each for each in supplied]

    def stand_in(self, s: State, name: str) -> Trait | None:
        return next((each.instead for each in super().all(s) if each.name == name), None)


class _Check(Part["Check | Callable[[State], Check]"]):
    """A game supplies its `Check`, or a function that finds it from the table's settings."""

    def __call__(self, s: State) -> Check:
        found = s.rules.given[self][-1]
        check: Check = found(s) if callable(found) else found
        return check


# Sessions and seats

SESSION_STARTS: Moment[[]] = Moment()
HERO_ARRIVES: Moment[[str, bool, bool]] = Moment()
"""A hero is dealt into the session: who, whether first of their seat, and whether late."""
SEAT_REOPENS: Moment[[str]] = Moment()
"""A hero has a seat of their own again, which was dealt nothing this session."""
RULING_CHANGES: Moment[[str]] = Moment()
"""The ruling or number of this key is about to change."""
SETUP_CHANGES: Moment[[]] = Moment()
"""A ruling or a number has changed."""
TIME_PASSES: Moment[[str, int]] = Moment()
"""Time goes by outside a fight, once this character's round is over: who, and how many seconds."""
REVIVED: Moment[[str]] = Moment()
"""This character has come back from death by a power of their own, and starts afresh."""
RESTS: Moment[[str, list[str], bool]] = Moment()
"""A rest is taken: `short` or `long`, by whom, and whether that is the whole party."""
TIME_NOTES: Question[[], str] = Question()
"""What the GM should know before letting time pass."""
SWITCHES: Part[Callable[[Mix], list[Switch]]] = Part()
"""Every add-on, for a mix."""

# Characters

TRAITS = _Traits()
"""The figures that a sheet can have."""
ADJUST: Question[[str, str], Adjust] = Question()
"""What changes this character's trait just now."""
SHOWN_AS: Question[[str, str], str] = Question()
"""The word that a sheet shows in place of this character's figure, such as "immune"."""
TRAIT_SET: Moment[[str, str, int | str]] = Moment()
"""Who, which trait, and what the sheet had before."""
FIGURE_MOVES: Moment[[str, str, int]] = Moment()
"""A number has been set or modified: whose, which, and where it stood before, with all that adjusted it."""
COUNTER_RISES: Moment[[str, str]] = Moment()
"""A counter is about to be filled or added to: whose, and its key."""
SHEET_LISTS: Part[SheetList] = Part()
"""The game's own lists on a sheet. Each may name the items of those before it."""
SKILLS: Part[Skill] = Part()
"""The skills that the game lists."""
LEAST_RANKS: Question[[str], Ranked] = Question()
"""A skill in which this character has at least so many ranks for now, whatever their sheet says."""
FEATS: Part[Feat] = Part()
"""The feats or advantages that the game lists. A sheet may hold others."""
SUBJECTS: Question[[str, str], str] = Question()
"""What this character could take the feat of this name for."""
POWER_FEATS: Question[[str, Power], PowerFeat] = Question()
"""What a point or a stunt could add to this character's power."""
SPLITS: Moment[[str, str]] = Moment()
"""A mob, and the member who has just been split off with a copy of all that it has."""
STAGED: Moment[[str, dict[str, str]]] = Moment()
"""A character who has just been made from a stat block, and all who came with them, by their block's id."""
BENEFITS: Part[str] = Part()
"""The names of an add-on's lastings that are put aside while it is off: at least those with a tag."""
UNOFFERED: Part[str] = Part()
"""Words of the table's own lines that this game has no use for. They can be typed, but have no button."""

# Rolls

CHECK = _Check()
"""The game's dice."""
ROLLS: Question[[str], NamedRoll] = Question()
"""The figures of this character's sheet that roll by name. Of two with one name, the first counts."""
OTHER_SKILL: Question[[str, str], NamedRoll] = Question()
"""The roll for a skill of this name that is on neither the character's sheet nor the game's list."""
ANY_SKILL: Question[[str, str], NamedRoll] = Question()
"""In a game with no list of skills, the roll for any name that a line says is a skill's."""
CHECK_TERMS: Question[[str, str], Term] = Question()
"""What a character's state adds to a kind of check that the table works out. A bare roll does not ask."""
ROLL_TERMS: Question[[str, str], Term] = Question()
"""The same for one named roll, by its key."""
DICE_FLOOR: Question[[str, str, str], Term] = Question()
"""The least that a character's dice count as, and why. Asked with who, the kind of roll, and the key of
the figure that is rolled, such as a defense, or else with an empty one. The highest answer counts."""
NATURAL_BONUS: Question[[str, int], int] = Question()
"""What this natural result adds to this kind of roll."""
VERDICT: Question[[Roll], bool] = Question()
"""A success or failure that the dice decide by themselves, whatever the total."""
IN_WORDS: Question[[Roll, bool], str] = Question()
"""More for the card of a roll, to those who know whether it succeeds."""
THROW_READS: Question[[dice.Roll], str] = Question()
"""A sentence on what else the game reads in a throw of any dice, whose faces are all known."""
HANGS_ON: Question[[Roll], str] = Question()
"""What follows from this roll's result as it closes, besides its parent, and so gives that result away."""
ROLL_MADE: Moment[[str]] = Moment()
"""This character's dice have fallen, and the table has yet to be told."""
ROLL_CLOSES: Moment[[Roll]] = Moment()
"""A roll has closed with its outcome, and nothing has landed from it yet."""
CAN_ANSWER: Question[[Pending], str] = Question()
"""Who could still spend on this or react to it, as far as the players may know."""
FOR_OTHERS: Part[str] = Part()
"""The verbs of spends on another's roll, which keep the roller's own next move waiting (T-12)."""

# Pools

POOLS: Part[PoolKind] = Part()
"""The pools that can be awarded and spent."""
POINT_PRICE: Question[[str, str], Cost] = Question()
"""What it costs this character to buy a named benefit with one of the game's points."""
OWN_POINT: Question[[str, str], Cost] = Question()
"""A point that this character holds apart from the pool, and spends first on a named benefit."""
KEEPS_POINTS: Question[[str], bool] = Question()
"""Whether this character still has their points on coming back from death."""
DENIED_UNDER: Part[str] = Part()
"""The game's rules that let the GM deny a purchase."""
DENIED: Moment[[str, str]] = Moment()
"""The GM takes back what a character bought: who, and the verb that bought it."""

# Conditions

CONDITIONS: Part[ConditionKind] = Part()
"""The conditions that the game knows."""
CONDITION_BEGINS: Moment[[str, str]] = Moment()
"""Who, and the name of a condition that they lacked until now."""
CONDITION_LIFTED: Moment[[str, Condition]] = Moment()
"""A condition has gone from this character, who may have another of that name."""
CONDITION_ENDS: Moment[[str, str]] = Moment()
"""Who, and the name of a condition of which none is left."""
RECOVERY: Part[Recovery] = Part()
"""The game's check for getting over a condition."""
LAST_STEP: Part[str] = Part()
"""The condition that the last step of fatigue brings."""
ANOTHER_EFFORT: Question[[str], list[Reason]] = Question()
"""Each answer allows this character one more extra effort in a round, unless it holds reasons why not."""
FATIGUE_PRICE: Question[[str], Cost] = Question()
"""One step of fatigue, owed until this character's round ends."""
FATIGUE_REFUNDED: Moment[[str, int]] = Moment()
"""One such step is given back: whose, and the step that they were on when they paid it."""
FATIGUE_LANDS: Moment[[str]] = Moment()
"""A step of fatigue that was owed has fallen due."""
RETRY_EARNED: Moment[[str]] = Moment()
"""This character has paid for another try at something that allows none."""
FATIGUE_BOUGHT_OFF: Moment[[str, str]] = Moment()
"""A point has taken a step of fatigue back: whose, and the verb that bought that."""

# Fights

CLOCKS: Part[Clock] = Part()
"""The last one that is in use decides who acts next, and what an action costs."""
INITIATIVE: Part[InitiativeRule] = Part()
"""How the order of a fight is rolled for."""
FIGHT_STARTS: Moment[[]] = Moment()
NEW_ROUND: Moment[[]] = Moment()
"""The round number goes up, or `next` is said outside a fight."""
TURN_STARTS: Moment[[str]] = Moment()
TURN_ENDS: Moment[[str]] = Moment()
TURN_MISSED: Moment[[str]] = Moment()
"""Play has gone by one who takes no turn: they are absent, dead or not in the order."""
KEEPS_TIME: Question[[], str] = Question()
"""The characters by whose turns something of another's is counted."""
PLACE_PASSED: Moment[[str]] = Moment()
"""Play has gone by the place of such a one, who has been removed."""
ROUND_ENDS: Moment[[str]] = Moment()
"""One character's round is over (T-7)."""
ENCOUNTER_ENDS: Moment[[]] = Moment()

# Powers

MIGHTS: Question[[str, Power], Might] = Question()
"""Those of a power's effects that its action can call on, in a game where it may have several."""
RANKS_ON: Question[[str, Power], int] = Question()
"""The rank of each effect that is on, in such a game."""
CAPPED: Question[[str, str], tuple[str, int]] = Question()
"""The figures that power level caps, each with its name: those that rest on a power, or with none, all."""
HARDER_TO_COUNTER: Question[[str, Power], int] = Question()
"""Ranks that this character's power has only against being countered."""
COUNTERS: Question[[str, Power, Power], bool] = Question()
"""Whether this character's power can counter the other, by their descriptors."""
IMPROVISED: Question[[str, Power], bool] = Question()
"""Whether this character has a power only for a while. It costs no points, and no stat block keeps it."""
STARTS_ON: Question[[Power], bool] = Question()
"""Whether a power that is not permanent is on as soon as it is written."""
POWER_NOTES: Question[[str, Power], str] = Question()
"""What else a sheet says of a power."""
POWER_WORN: Moment[[str, Power]] = Moment()
"""A power that is on may have fewer ranks than it had."""
POWER_RENAMED: Moment[[str, str, str]] = Moment()
"""Whose power it is, its old key, and its new name."""
POWER_STOPS: Moment[[str, str]] = Moment()
"""Whose power, and its key."""
BUILDER: Part[Builder] = Part()
"""A game without one has no builder: `BUILDER.all(s)` is empty."""
DESIGNS: Question[[str], Design] = Question()
"""Asked with the character."""
OUT_OF_RANGE: Question[[str, Power, int | None], Reason] = Question()
"""Why this character's power cannot reach something so many feet away. With no distance it is at hand."""
USE_NOTES: Question[[Use], str] = Question()
"""More lines for a declared use's card."""
CAN_COUNTER: Question[[Declared], str] = Question()
"""Who could counter this now, secretly or not."""
USE_RESOLVES: Moment[[Use]] = Moment()
"""A declared use takes effect."""

# Screens

PANEL: Question[[str], Widget] = Question()
"""What to show on a character. Of an NPC's, players get only the tags marked public."""
SHEET: Question[[str], Widget] = Question()
"""More of the same, asked only when the character is opened."""
GAUGES: Question[[str, str], Gauge] = Question()
"""How this character stands, as far as this seat may know. A pick-list asks before and after each pick."""
SHARED: Question[[str], Meter] = Question()
"""What this seat may see of the pools that are no one character's."""
