"""What the maneuvers bring, with the feats that bear on them (SP-5, SP-7)."""

from collections.abc import Callable, Iterator
from functools import partial

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.play.characters.lastings import lasting
from derring.play.characters.traits import Adjust
from derring.play.conditions.condition import ConditionKind, Conditions, conditions, has, is_down
from derring.play.hooks import ADJUST, CONDITIONS
from derring.rules.supers.maneuvers.contests import CONTESTS
from derring.superhero.boosts import feat_ranks
from derring.superhero.dodges import DENIED_DODGE, KEEPS_DODGE
from derring.superhero.feats.grappling_finesse import GrapplingFinesse
from derring.superhero.feats.improved_aim import ImprovedAim
from derring.superhero.feats.improved_defense import ImprovedDefense
from derring.superhero.feats.teamwork import Teamwork
from derring.superhero.holds import HOLDING, holding
from derring.superhero.maneuvers import FIGURES, AidFigures, AimFigures, Figures, HoldFigures
from derring.superhero.maneuvers.defend import DEFENDING
from derring.superhero.maneuvers.feint import expose, follows_feint
from derring.superhero.moments import Attempt
from derring.superhero.saves.hooks import MEETS
from derring.superhero.saves.maneuvers import aid_terms
from derring.superhero.sides import Side

section = Section()

AID_DIFFICULTY = section.number(
    "aid-difficulty", 10, "SP-5", "What must an attack roll reach to aid someone?"
)
AID = section.number("aid-bonus", 2, "SP-5", "What does aid add to an attack, or to Defense?")
TEAMWORK = section.number(
    "teamwork-bonus", 1, "SP-7", "What does each rank of Teamwork add to the aid given?"
)
TEAMWORK_RANKS = section.number("teamwork-ranks", 3, "SP-7", "How many ranks of Teamwork count, at most?", 1)
AIM_CLOSE = section.number("aim-close", 5, "SP-5", "What does aiming add to a close attack?")
AIM_RANGED = section.number("aim-ranged", 2, "SP-5", "What does aiming add to a ranged attack?")
IMPROVED_AIM = section.number("improved-aim", 2, "SP-7", "By how much does Improved Aim multiply that?", 1)
DEFEND = section.number("defend-bonus", 4, "SP-5", "What does defending add to the dodge bonus?")
IMPROVED_DEFENSE = section.number(
    "improved-defense", 2, "SP-7", "What does each rank of Improved Defense add when defending?"
)
IMPROVED_DEFENSE_RANKS = section.number(
    "improved-defense-ranks", 2, "SP-7", "How many ranks of Improved Defense count, at most?", 1
)
BINDS_AT = section.number("grab-binds", 5, "SP-5", "By how much must a grab win to bind its target?", 1)

EXPOSED = "exposed"
section.has(CONDITIONS, ConditionKind(EXPOSED, "No dodge bonus, as while aiming.", "SP-5", harm=True))


def _aid(s: State, helper: str, degrees: int) -> int:
    ranks = min(feat_ranks(s, helper, Teamwork.name), TEAMWORK_RANKS(s))
    return AID(s) + TEAMWORK(s) * ranks if degrees > 0 else 0


def _aim(s: State, attempt: Attempt) -> int:
    amount = AIM_CLOSE(s) if attempt.effect.range == "close" else AIM_RANGED(s)
    return amount * (IMPROVED_AIM(s) if feat_ranks(s, attempt.who, ImprovedAim.name) else 1)


section.has(
    FIGURES,
    Figures(
        CONTESTS,
        AidFigures(
            lambda s, who: Side(who, "attack", "", aid_terms(s, who)),
            AID_DIFFICULTY,
            _aid,
            ("defense",),
            "Defense",
        ),
        AimFigures("full", _aim),
        HoldFigures(
            held=lambda s, margin: "bound" if margin >= BINDS_AT(s) else "pinned",
            tightest="bound",
            holder=lambda s, who: ("grappling",),
            slips=lambda s, who: has(s, who, "stunned", "helpless") or is_down(s, who),
        ),
        exposed=EXPOSED,
        demoralized=lambda s, who, margin: "shaken",
        disarmed="disarmed",
    ),
)


@section.answers(ADJUST)
def _defending(s: State, who: str, called: str) -> Iterator[Adjust]:
    if called == "dodge" and lasting(s, who, DEFENDING):
        ranks = min(feat_ranks(s, who, ImprovedDefense.name), IMPROVED_DEFENSE_RANKS(s))
        yield Adjust(DEFEND(s) + IMPROVED_DEFENSE(s) * ranks)


@section.answers(DENIED_DODGE)
def _exposed(s: State, who: str) -> Iterator[bool]:
    yield has(s, who, EXPOSED)


@section.answers(KEEPS_DODGE)
def _finesse(s: State, who: str, condition: str) -> Iterator[bool]:
    yield condition == "grappling" and feat_ranks(s, who, GrapplingFinesse.name) > 0


def _faces_the_one_held(d: Draft, who: str) -> None:
    d.put(Conditions(who, tuple(each for each in conditions(d, who) if each.source != HOLDING)))


@section.answers(MEETS)
def _as_it_finds_them(s: State, attempt: Attempt) -> Iterator[Callable[[Draft], None]]:
    if follows_feint(s, attempt):
        yield partial(expose, who=attempt.target)
    if attempt.who and holding(s, attempt.target) == attempt.who:
        yield partial(_faces_the_one_held, who=attempt.target)
