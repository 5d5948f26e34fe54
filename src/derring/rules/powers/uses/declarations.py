"""The `use` line, which here carries the style of an attack (PP-3, PP-12)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Odds, Offer
from derring.core.pending import opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.fights.clock import acting
from derring.play.fights.volleys import is_mob
from derring.play.powers.uses import Use
from derring.rules.powers.combat.attacks import odds_to_hit
from derring.rules.powers.combat.styles import Swing, attack_note
from derring.superhero import styles
from derring.superhero.blows import Blow
from derring.superhero.builds import rank_of
from derring.superhero.defenses import hostile
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.uses.declarations import Declaration
from derring.superhero.uses.plans import Plan

section = Section()

MOST_TARGETS = section.number(
    "multiattack-targets", 5, "PW-14", "How many targets can a Multiattack take?", 1
)


@section.move
class UseEffect(Declaration):
    """Pay a power's action and declare its use. Others may react until the GM resolves it."""

    power_attack: styles.PowerTrade = None
    accurate_attack: styles.AccurateTrade = None
    all_out_attack: styles.AllOutTrade = None
    defensive_attack: styles.DefensiveTrade = None
    charge: styles.Charge = False
    slam: styles.Slam = False
    finishing: styles.Finishing = False
    team: styles.Team = False
    team_last: styles.TeamLast = False

    @classmethod
    def may_lead(cls, s: State, who: str, plan: Plan) -> bool:
        return not (is_mob(s, who) and plan.rolls_to_hit)

    @classmethod
    def offer_of(cls, s: State, who: str, seat: str, plan: Plan) -> Offer:
        offer = super().offer_of(s, who, seat, plan)
        if "target" not in offer.asks or not isinstance(offer.move, cls):
            return offer
        more = (*offer.advanced, *offer.move._swing(s, plan).open_to(s, seat))
        return replace(offer, note=attack_note(s, who) if plan.harms else "", advanced=more)

    @classmethod
    def most_targets(cls, s: State, plan: Plan) -> int:
        return MOST_TARGETS(s)

    def _swing(self, s: State, plan: Plan) -> Swing:
        effect = min(plan.effects, key=lambda each: not hostile(each))
        rank = min(self.shares(plan), default=rank_of(s, self.who, plan.held.name, effect))
        return Swing(self.who, self.named(), Blow(effect, rank + muscle(s, self.who, effect)))

    def styles_open(self, s: State, seat: str) -> tuple[str, ...]:
        return self._swing(s, self.plan(s)).open_to(s, seat)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if (style := styles.style_of(self)) != styles.PLAIN:
            yield from self._swing(s, self.plan(s)).forbid(s, style)

    def odds(self, s: State) -> Odds | None:
        """In its user's turn, for an attack on one target with nothing to pass or resolve first."""
        if acting(s) != self.who or len(self.named()) != 1 or opened(s, Use, self.who) or self.throws(s):
            return None
        self.declare(trial := Draft(s), self.plan(s))
        return odds_to_hit(trial, trial.of(Use, self.who), self.seat)
