"""Stepping in front of a hit (PP-4)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Move, Offer
from derring.core.pending import Pending, children, opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Character, character, is_hero, mention, subject
from derring.play.conditions.condition import unable
from derring.play.fights.clock import action
from derring.play.hooks import CAN_ANSWER
from derring.rules.powers.combat.strikes import Strike, strikes
from derring.superhero.boosts import feat_ranks
from derring.superhero.effects.immunity import rank_felt
from derring.superhero.feats.interpose import Interpose, cannot_interpose, note_interposed

section = Section()


def _has_just_hit(s: State, strike: Strike) -> bool:
    """Its attack check hits as it stands, and nothing has been thrown since."""
    if strike.step == "attack" and children(s, strike):
        strike.close_rolls(ahead := Draft(s))
        now = opened(ahead, Strike, strike.id)
        return now is not None and now.just_hit
    return strike.just_hit


def _may_take(s: State, who: str, strike: Strike) -> bool:
    return not strike.involves(who) and not character(s, who).absent and _has_just_hit(s, strike)


def _would_take(s: State, who: str, strike: Strike) -> bool:
    if not feat_ranks(s, who, Interpose.name) or is_hero(s, who) != is_hero(s, strike.target):
        return False
    return not any(cannot_interpose(s, who)) and not any(unable(s, who, True)) and _may_take(s, who, strike)


@section.answers(CAN_ANSWER)
def _could_step_in(s: State, pending: Pending) -> Iterator[str]:
    if isinstance(pending, Strike):
        yield from (each.id for each in s.all(Character) if each.hero and _would_take(s, each.id, pending))


@section.move
class StepIn(Move):
    """With Interpose, take the hit that has just been scored on another, as if you were defenseless."""

    verb, rule, hurries = "interpose", "PP-4", True
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if feat_ranks(s, who, Interpose.name) and any(_would_take(s, who, each) for each in strikes(s)):
            move = cls(who=who)
            if (strike := move._strike(s)) and strike.card(s, seat):
                yield Offer(move, f"Take the hit for {mention(s, strike.target)}", strike.key)

    def _strike(self, s: State) -> Strike | None:
        hits = [each for each in strikes(s) if _may_take(s, self.who, each)]
        return min(hits, key=lambda each: is_hero(s, each.target) != is_hero(s, self.who), default=None)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from cannot_interpose(s, self.who)
        if not self._strike(s):
            yield Reason("PP-4", "No attack check has just hit someone else.", firm=True)

    def price(self, s: State) -> Iterable[Cost]:
        return action(s, self.who, "reaction")

    def stamp(self, s: State) -> str:
        strike = self._strike(s)
        return f"{strike.id} at {strike.target}" if strike else ""

    def apply(self, d: Draft) -> None:
        if not (strike := self._strike(d)):
            return
        strike.close_rolls(d)
        strike = d.of(Strike, strike.id)
        note_interposed(d, self.who)
        d.say(f"{subject(d, self.who, 'takes')} the hit for {mention(d, strike.target)}.")
        blows = []
        for each in strike.blows:
            rank = rank_felt(d, self.who, strike.who, strike.descriptors, each.effect, each.rank)
            if rank is not None:
                blows.append(replace(each, rank=rank))
        if not blows:
            d.say(f"{subject(d, self.who, 'is')} immune to {strike.title(d)}.")
        strike.turn_on(d, self.who, tuple(blows))
