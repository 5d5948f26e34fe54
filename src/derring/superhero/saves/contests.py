"""The actor's roll in a contest (SP-4)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Odds, Offer
from derring.core.pending import children, opened
from derring.core.state import GM, State
from derring.errors import Reason
from derring.play.characters.character import is_hero, mention, name
from derring.play.hooks import CHECK
from derring.play.powers.uses import Use
from derring.play.rolls.roll import Roll
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.effects import rules_for
from derring.superhero.maneuvers import bonus
from derring.superhero.saves.guards import opposition
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.hooks import SAVES
from derring.superhero.saves.uses import unrolled_shots
from derring.superhero.sides import Opposed, Side, in_all
from derring.superhero.tries import odds_against

section = Section()


def _waiting(s: State, who: str) -> Hit | None:
    mine = (each for each in s.all(Hit) if each.step == "contest" and each.shot.by == who)
    return min((each for each in mine if not children(s, each)), key=lambda each: each.order, default=None)


def _declared(s: State, who: str) -> Hit | None:
    """The contest that a declared use would start with no attack roll."""
    use = opened(s, Use, who)
    for shot in unrolled_shots(s, use) if use else ():
        if (
            not shot.area
            and rules_for(shot.blows[0].effect).opposition(s, shot.target, shot.cause(s)) is not None
        ):
            return Hit("", shot, "contest", who=shot.target)
    return None


def opens_contest(s: State, who: str) -> bool:
    """Whether this character's next contest is that of their declared use."""
    return not _waiting(s, who) and _declared(s, who) is not None


def odds_to_win(s: State, hit: Hit, seat: str) -> Odds:
    """Over both rolls, or where the other's bonus is secret, the chance of each total."""
    own, against = hit.actors_side(s), f"Against {mention(s, hit.who)}"
    if isinstance(vs := opposition(s, hit.shot), int):
        return odds_against(s, own, vs, rules_for(hit.shot.blows[0].effect).goal)
    if not (seat == GM or is_hero(s, hit.who)):
        return odds_against(s, own, None, "")._replace(note=against)
    theirs = hit.side(s)
    needs, answers = int(SAVES(s).ties_resist(s, bonus(own), bonus(theirs))), theirs.ways(s)
    ways = own.ways(s)
    won = sum(
        [count * other for count, total, _ in ways for other, answer, _ in answers if total - answer >= needs]
    )
    return Odds(
        Fraction(won, in_all(ways) * in_all(answers)), rules_for(hit.shot.blows[0].effect).goal, note=against
    )


@section.move
class Contest(Rolling, Opposed):
    """Make your roll in a contest, after a hit or to resolve your declared use. The other then resists."""

    verb, rule, hurries = "contest", "SP-4", True
    kinds = ("power", "ability", "skill")
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if hit := cls(who=who)._hit(s):
            place = hit.key if hit.id else s.of(Use, who).key
            how = "for" if isinstance(opposition(s, hit.shot), int) else "against"
            yield Offer(cls(who=who), f"Roll {how} {mention(s, hit.who)}", place)

    def _hit(self, s: State) -> Hit | None:
        return _waiting(s, self.who) or _declared(s, self.who)

    def own_side(self, s: State) -> Side | None:
        return hit.actors_side(s) if (hit := self._hit(s)) else None

    def kind_of_roll(self, s: State) -> str:
        return own.sort if (own := self.own_side(s)) else self.kinds[0]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not (hit := self._hit(s)):
            yield Reason(self.rule, f"No contest waits on {name(s, self.who)}.", firm=True)
        elif not hit.id and children(s, use := s.of(Use, self.who)):
            yield Reason("T-2", f"A counter against {use.power} has yet to close.", firm=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, [Keypad("Contest", CHECK(s).dice)])

    def odds(self, s: State) -> Odds | None:
        return odds_to_win(s, hit, self.seat) if (hit := self._hit(s)) else None

    def stamp(self, s: State) -> str:
        return f"roll {s.of(Roll, self.who).nth}"

    def apply(self, d: Draft) -> None:
        if not _waiting(d, self.who):
            d.of(Use, self.who).finish(d)
        if hit := _waiting(d, self.who):
            d.headline = len(d.said)
            hit.finish(d)
        elif d.chance.given:
            # Real dice that turn out not to be needed are no mistake of the thrower's.
            d.chance.roll(self.who, CHECK(d).dice)
