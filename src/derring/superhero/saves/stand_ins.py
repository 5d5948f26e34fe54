"""Taking a hit that waits on an ally, in a game where Interpose comes after the attack has hit (ME-19)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Move, Offer
from derring.core.pending import Pending, children, end
from derring.core.state import GM, State
from derring.errors import Reason
from derring.play.characters.character import character, heroes, is_hero, mention, name, sees, subject
from derring.play.citations import also_under
from derring.play.fights.clock import action
from derring.play.hooks import CAN_ANSWER
from derring.superhero.feats.interpose import cannot_interpose, is_ready, note_interposed
from derring.superhero.saves.hits import Hit, arrive

section = Section()


def _may_take(s: State, who: str, hit: Hit) -> bool:
    """An attack check has hit someone else, and nothing has been rolled since."""
    rolled = bool(hit.shot.whole) and not hit.contest and not children(s, hit)
    return rolled and not hit.involves(who) and not character(s, who).absent


def _is_on_ally(s: State, who: str, hit: Hit) -> bool:
    return is_hero(s, hit.who) == is_hero(s, who)


@section.answers(CAN_ANSWER)
def _could_step_in(s: State, hit: Pending) -> Iterator[str]:
    if isinstance(hit, Hit) and is_hero(s, hit.who):
        yield from (each.id for each in heroes(s) if is_ready(s, each.id) and _may_take(s, each.id, hit))


@section.move
class TakeTheHit(Move):
    """With Interpose, once a round, take a hit that waits on an ally. You resist it in their place."""

    verb, rule, group = "interpose", "ME-19", "Maneuvers"
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if s.all(Hit) and is_ready(s, who):
            hit = cls(who=who, seat=seat).hit(s)
            if hit and _is_on_ally(s, who, hit):
                yield Offer(cls(who=who), f"Interpose for {mention(s, hit.who)}", hit.key)

    def hit(self, s: State) -> Hit | None:
        """The oldest that this seat knows of, and before any other, one on their own side."""
        found = (
            each
            for each in s.all(Hit)
            if _may_take(s, self.who, each) and (self.seat == GM or sees(s, self.seat, each.who))
        )
        return min(found, key=lambda each: (not _is_on_ally(s, self.who, each), each.order), default=None)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from also_under(self.rule, cannot_interpose(s, self.who))
        if not self.hit(s):
            yield Reason(self.rule, "No hit by an attack check waits on anyone else.", firm=True)

    def price(self, s: State) -> Iterable[Cost]:
        return action(s, self.who, "reaction")

    def stamp(self, s: State) -> str:
        return f"{hit.key} {hit.order}" if (hit := self.hit(s)) else ""

    def apply(self, d: Draft) -> None:
        if hit := self.hit(d):
            note_interposed(d, self.who)
            d.say(f"{subject(d, self.who, 'steps')} in front of {name(d, hit.who)}, and takes the hit.")
            end(d, hit)
            arrive(d, replace(hit.shot, target=self.who, blows=hit.shot.whole))
