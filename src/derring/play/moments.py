"""The closed list of moments to which a module can react, and the module that all of play/ builds."""

from derring.core.hooks import Moment, Question
from derring.core.panels import Meter, Widget

SESSION_STARTS: Moment[[]] = Moment()
HERO_ARRIVES: Moment[[str, bool, bool]] = Moment()
"""A hero is dealt into the session: who, whether first of their seat, and whether late."""
SEAT_REOPENS: Moment[[str]] = Moment()
"""A hero has a seat of their own again, which was dealt nothing this session."""
SPLITS: Moment[[str, str]] = Moment()
"""A mob, and the member who has just been split off with a copy of all that it has."""
SETUP_CHANGES: Moment[[]] = Moment()
"""A ruling or a number has changed."""
FIGHT_STARTS: Moment[[]] = Moment()
ENCOUNTER_ENDS: Moment[[]] = Moment()
NEW_ROUND: Moment[[]] = Moment()
"""The round number goes up, or `next` is said outside a fight."""
TURN_STARTS: Moment[[str]] = Moment()
TURN_ENDS: Moment[[str]] = Moment()
ROUND_ENDS: Moment[[str]] = Moment()
"""One character's round is over (T-7)."""
TRAIT_SET: Moment[[str, str, int | str]] = Moment()
"""Who, which trait, and what it was before."""
CONDITION_BEGINS: Moment[[str, str]] = Moment()
CONDITION_ENDS: Moment[[str, str]] = Moment()
FATIGUE_LANDS: Moment[[str]] = Moment()
FATIGUE_BOUGHT_OFF: Moment[[str, str]] = Moment()
"""A point has taken a step of fatigue back: whose, and the verb that bought that."""
POWER_STOPS: Moment[[str, str]] = Moment()
DENIED: Moment[[str, str]] = Moment()
"""The GM takes back what a character bought: who, and the verb that bought it."""

PANEL: Question[[str], Widget] = Question()
"""What to show on a character. Of an NPC's, players get only the tags marked public."""
SHEET: Question[[str], Widget] = Question()
"""More of the same, asked only when the character is opened."""
SHARED: Question[[str], Meter] = Question()
"""What this seat may see of the pools that are no one character's."""
