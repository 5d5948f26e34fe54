"""Two at once: the highest DEX chooses who goes first (PT-8)."""

from collections.abc import Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.move import MORE, QUICK, Move, Offer, because
from derring.core.panels import Card
from derring.core.pending import Pending, begin, opened, waiting
from derring.core.state import GM, State
from derring.core.text import listing, possessive
from derring.errors import Reason
from derring.play.characters.character import Name, character, does, mention, name, sees, subject
from derring.play.characters.traits import trait
from derring.play.conditions.condition import is_down, unable
from derring.play.fights.clock import FIGHT, acting, in_fight
from derring.play.hooks import CONDITION_BEGINS, FIGURE_MOVES
from derring.rules.phase_turns.cycle.phases import phases

section = Section()


@section.record
class Claims(Pending, frozen=True):
    """Those who want the same moment. They are kept by seating, so that who tapped first leaves no trace."""

    kind = "claims"
    claimants: tuple[str, ...] = ()
    chooser: str = ""
    """A claimant, or the GM; empty once the choice is made, or where there is none to make."""
    first: str = ""
    went: str = ""
    """Whoever went first, until their action has been seen through."""
    behind: tuple[str, ...] = ()
    """Those who lost the moment to them. Giving up the claim does not let them in any sooner."""

    def involves(self, who: str) -> bool:
        return who in self.claimants

    def go_on_without(self, d: Draft, who: str) -> None:
        drop_claim(d, who)

    def card(self, s: State, seat: str) -> Card | None:
        seen = [who for who in self.claimants if sees(s, seat, who)]
        if not seen:
            return None
        claim = does(s, seen[0], "claims") if len(seen) == 1 else "claim"
        title = f"{listing(name(s, who) for who in seen)} {claim} this moment"
        if self.went and not self.chooser:
            line = f"{possessive(mention(s, self.went))} action is seen through first."
            return Card(title, (line,), (name(s, self.went) if sees(s, seat, self.went) else "the GM",))
        who = self.chooser or self.first or seen[0]
        waits_on = name(s, who) if who in seen else "the GM"
        task = "chooses who goes first" if self.chooser else "goes first"
        line = subject(s, who, task) if who in seen else f"The GM {task}"
        return Card(title, (f"{line}.",), (waits_on,))


def _keep(d: Draft, claimants: list[str]) -> None:
    if not claimants and not d.of(Claims, FIGHT).went:
        d.drop(Claims, FIGHT)
        return
    best = max((trait(d, who, "dex") for who in claimants), default=0)
    quickest = [who for who in claimants if trait(d, who, "dex") == best]
    chooser = "" if len(claimants) < 2 else quickest[0] if len(quickest) == 1 else GM
    seated = tuple(sorted(claimants, key=lambda who: character(d, who).number))
    if claims := opened(d, Claims, FIGHT):
        d.change(claims, claimants=seated, chooser=chooser, first="")
    else:
        begin(d, Claims(FIGHT, seated, chooser))


def must_wait(s: State, who: str) -> list[Reason]:
    if not (claims := s.get(Claims, FIGHT)):
        return []
    if who in claims.claimants and claims.chooser:
        return [Reason("PT-8", "Several have claimed this moment, and who goes first is not chosen yet.")]
    if who in claims.claimants and claims.first not in ("", who):
        return [Reason("PT-8", f"{subject(s, claims.first, 'goes')} first.")]
    if who in (*claims.claimants, *claims.behind) and claims.went not in ("", who):
        return because("PT-8 T-12", f"{possessive(mention(s, claims.went))} action is not through yet.")
    return []


def claim_is_used(d: Draft, who: str) -> None:
    """A claimant acts. The others wait for whatever that sets going."""
    if (claims := d.get(Claims, FIGHT)) and who in claims.claimants:
        drop_claim(d, who)
        if rest := d.get(Claims, FIGHT):
            d.change(rest, went=who, behind=rest.claimants)


@section.on(MOVE_ENDS, given=Claims)
def _seen_through(d: Draft) -> None:
    claims = d.get(Claims, FIGHT)
    went = claims.went if claims else ""
    if claims and went and not any(each.who == went and each.at_next == "resolves" for each in waiting(d)):
        if claims.claimants:
            d.change(claims, went="", behind=())
        else:
            d.drop(Claims, FIGHT)


def drop_claim(d: Draft, who: str) -> None:
    claims = d.of(Claims, FIGHT)
    if who in claims.claimants:
        rest = [each for each in claims.claimants if each != who]
        if claims.first in rest:
            d.change(claims, claimants=tuple(rest))
        else:
            _keep(d, rest)


@section.on(CONDITION_BEGINS, given=Claims)
def _claimant_falls(d: Draft, who: str, called: str) -> None:
    if is_down(d, who):
        drop_claim(d, who)


@section.on(FIGURE_MOVES, given=Claims)
def _dex_changed(d: Draft, who: str, called: str, before: int) -> None:
    if called == "dex" and (claims := d.of(Claims, FIGHT)).chooser:
        _keep(d, list(claims.claimants))


@section.move
class Claim(Move):
    """Claim this moment. If several do, the highest DEX among them chooses who goes first."""

    verb, rule = "claim", "PT-8"
    places = "quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if in_fight(s) and phases(s, who).left and who not in s.of(Claims, FIGHT).claimants:
            yield Offer(cls(who=who), "Claim the moment", QUICK if seat != GM and who != acting(s) else MORE)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not in_fight(s):
            yield Reason("PT-8", "There is no fight.", firm=True)
        elif self.who in s.of(Claims, FIGHT).claimants:
            yield Reason("PT-8", f"{subject(s, self.who, 'has')} already claimed this moment.", firm=True)
        if is_down(s, self.who):
            yield from unable(s, self.who)

    def apply(self, d: Draft) -> None:
        _keep(d, [*d.of(Claims, FIGHT).claimants, self.who])
        d.say(f"{subject(d, self.who, 'claims')} this moment.")


@section.move
class Withdraw(Move):
    """Give up a claim."""

    verb, rule, late = "withdraw", "PT-8", True
    places = "card more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if who in (claims := s.of(Claims, FIGHT)).claimants:
            yield Offer(cls(who=who), "Withdraw the claim", MORE if seat == GM else claims.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.who not in s.of(Claims, FIGHT).claimants:
            yield Reason("PT-8", f"{subject(s, self.who, 'has')} made no claim.", firm=True)

    def apply(self, d: Draft) -> None:
        drop_claim(d, self.who)
        d.say(f"{subject(d, self.who, 'lets')} the moment go.")


@section.move
class First(Move):
    """Choose which claimant goes first. At equal DEX the GM chooses."""

    verb, rule, by = "first", "PT-8", "either"
    places = "card"
    chosen: Annotated[str, Name("Who goes first")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        claims = s.of(Claims, FIGHT)
        for each in claims.claimants if claims.chooser == (who or GM) else ():
            if sees(s, seat, each):
                yield Offer(cls(each, who=who), f"{name(s, each)} first", claims.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        claims = s.of(Claims, FIGHT)
        if self.chosen not in claims.claimants:
            yield Reason("PT-8", f"{subject(s, self.chosen, 'has')} not claimed this moment.", firm=True)
        elif not claims.chooser:
            yield Reason("PT-8", "There is no choice to make.")
        elif claims.chooser != (self.who or GM):
            whose = "the GM's, at equal DEX" if claims.chooser == GM else possessive(name(s, claims.chooser))
            yield Reason("PT-8", f"The choice is {whose}.")

    def apply(self, d: Draft) -> None:
        d.change(d.of(Claims, FIGHT), chooser="", first=self.chosen)
        chooses = subject(d, self.who, "chooses") if self.who else "The GM chooses"
        d.say(f"{chooses}: {subject(d, self.chosen, 'goes', mention)} first.")


@section.fact("chooser")
def _chooser(s: State) -> str:
    who = s.of(Claims, FIGHT).chooser
    return "GM" if who == GM else character(s, who).name or "none"
