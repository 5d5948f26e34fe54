"""Every advantage, with what the table does about it, and the figures of those that no action has."""

from collections.abc import Iterator

from derring.core.module import Section
from derring.core.state import State
from derring.core.text import counted
from derring.play.characters.feats import listed_feats
from derring.play.characters.lists import item_key
from derring.play.hooks import FEATS, SUBJECTS
from derring.play.powers.power import powers
from derring.play.rolls.named import named_rolls
from derring.rules.supers_3e.gists import GISTS
from derring.superhero.feats import feat_homes, inspire, seize_initiative
from derring.superhero.feats.attractive import CHARM
from derring.superhero.feats.leadership import ENDED_BY_LEADERS
from derring.superhero.feats.minion import BUILT_ON, Minion
from derring.superhero.feats.skill_mastery import ROUTINE_RESULT
from derring.superhero.saves import gauges
from derring.superhero.saves.uses import first_effect, needs_attack_roll
from derring.superhero.treatments import FEAT_KINDS, FeatKind, Treatment

section = Section()
section.explain("""
ME-21 Advantages: Attractive adds {attractive-bonus}, or {very-attractive-bonus} at 2 ranks, where looks
  count. Beginner's Luck buys {beginners-ranks} ranks in a skill. Inspire buys your allies +{inspire-bonus} a
  rank on their checks for a round, up to +{inspire-most}, once a fight. A Minion is built on {minion-points}
  points a rank, and a Sidekick on {sidekick-points}. Teamwork adds {teamwork-check} to the check to aid, and
  Improved Defense {improved-defense} to a defender's. Improved Aim gives +{improved-aim-close} in reach, and
  +{improved-aim-ranged} further. Improved Hold takes {improved-hold} from an escape.
  + Leadership buys an end to an ally's daze, stun or first step of fatigue. Takedown repeats an attack that
    downs a minion, on another minion. The GM is reminded of each advantage that the table does not work out.
""")

ATTRACTIVE = section.number("attractive-bonus", 2, "ME-21", "What does Attractive add?")
VERY_ATTRACTIVE = section.number("very-attractive-bonus", 5, "ME-21", "What does Attractive 2 add?")
MINION = section.number("minion-points", 15, "ME-21", "How many points does a rank of Minion build?")
SIDEKICK = section.number("sidekick-points", 5, "ME-21", "How many points does a rank of Sidekick build?")
section.number("beginners-ranks", 5, "ME-21", "How many ranks in a skill does Beginner's Luck give?")
section.number("inspire-bonus", 1, "ME-21", "What does each rank of Inspire add to an ally's checks?")
section.number("luck-rolls", 1, "ME-15", "How many second rolls a session does each rank of Luck give?")
section.number("luck-a-round", 1, "ME-15", "How many times a round can Luck be used?", 1)
section.number("inspire-most", 5, "ME-21", "What is the most that Inspire adds?")

section.has(ROUTINE_RESULT, lambda s: 10)
section.has(gauges.GAUGED, "dodge", "parry")
section.has(CHARM, lambda s, ranks: VERY_ATTRACTIVE(s) if ranks > 1 else ATTRACTIVE(s) * ranks)
section.has(
    BUILT_ON,
    lambda s, feat, ranks: counted(ranks * (MINION if feat == Minion.name else SIDEKICK)(s), "point"),
)
section.has(ENDED_BY_LEADERS, "dazed", "fatigued", "stunned")

_BY_TREATMENT: dict[Treatment, str] = {
    "worked-out": """Accurate Attack, Agile Feint, All-out Attack, Attractive, Beginner's Luck, Close Attack,
        Daze…, Defensive Attack, Defensive Roll, Diehard, Equipment, Evasion, Extraordinary Effort, Fast Grab,
        Grabbing Finesse, Improved Aim, Improved Critical…, Improved Defense, Improved Disarm, Improved Grab,
        Improved Hold, Improved Initiative, Improved Trip, Inspire, Instant Up, Interpose, Jack-of-all-trades,
        Leadership, Luck, Power Attack, Prone Fighting, Ranged Attack, Seize Initiative, Skill Mastery…,
        Startle, Takedown, Taunt, Teamwork, Ultimate Effort…, Uncanny Dodge, Fearless, Precise Attack…""",
    "figure": "Languages…, Minion…, Sidekick…",
    "attacked": "Redirect, Weapon Bind, Weapon Break",
    "turn": """Chokehold, Favored Environment…, Hide in Plain Sight, Improved Smash, Improvised Weapon,
        Move-by Action, Quick Draw, Set-up, Throwing Mastery""",
    "first-turn": """Animal Empathy, Artificer, Assessment, Benefit…, Connected, Contacts, Eidetic Memory,
        Fascinate…, Favored Foe…, Great Endurance, Improvised Tools, Inventor, Ritualist, Second Chance…,
        Tracking, Trance, Well-informed""",
}
_UNLIMITED = """Benefit, Close Attack, Defensive Roll, Equipment, Improved Initiative, Improvised Weapon,
    Languages, Luck, Minion, Ranged Attack, Set-up, Sidekick, Throwing Mastery"""
_MOST_RANKS: dict[str, int | None] = {
    **{each.name: None for each in listed_feats(_UNLIMITED)},
    "Attractive": 2,
    "Evasion": 2,
    "Improved Critical": 4,
    "Inspire": 5,
    "Takedown": 2,
}
_LISTED = sorted((each, how) for how, names in _BY_TREATMENT.items() for each in listed_feats(names))

section.has(
    FEATS, *(each._replace(most=_MOST_RANKS.get(each.name, 1), gist=GISTS[each.name]) for each, _ in _LISTED)
)
section.has(FEAT_KINDS, *(FeatKind(each.name, how) for each, how in _LISTED))

_IN_OTHER_FORMS = {"Inspire", "Seize Initiative"}
HOMES = [
    home
    for each, _ in _LISTED
    if each.name not in _IN_OTHER_FORMS and (home := feat_homes().get(item_key(each.name)))
]
SECTIONS = [
    section,
    gauges.section,
    inspire.bonus_section,
    inspire.scene_section,
    seize_initiative.outright_section,
]


@section.answers(SUBJECTS)
def _subjects(s: State, who: str, called: str) -> Iterator[str]:
    if called == "Improved Critical":
        yield from (
            each.name for each in powers(s, who) if needs_attack_roll(first_effect(s, who, each.name))
        )
        yield "unarmed"
    elif called == "Skill Mastery":
        rolls = named_rolls(s, who).values()
        yield from (each.label for each in rolls if each.sort == "skill" and not each.untrained)
    elif called == "Precise Attack":
        yield from (f"{reach}, {what}" for reach in ("Close", "Ranged") for what in ("Cover", "Concealment"))
    elif called == "Daze":
        yield from ("Deception", "Intimidation")
