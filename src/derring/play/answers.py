"""Nobody's tap takes another's chance (T-12): who can still answer what waits, and letting it stand."""

from collections.abc import Iterator

from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.pending import Pending, waiting
from derring.core.state import GM, State
from derring.core.text import listing, tell
from derring.errors import Reason, Refused
from derring.play.characters.character import character, name, present_seats, subject
from derring.play.hooks import CAN_ANSWER, FOR_OTHERS

section = Section()


def _able(s: State, pending: Pending) -> list[str]:
    """Every seat's view asks the same."""
    return s.once((CAN_ANSWER, pending), lambda: CAN_ANSWER(s, pending))


def yet_to_answer(s: State, pending: Pending, seat: str) -> list[str]:
    """Those of other seats whom this seat must wait for before it ends something. The GM waits for nobody."""
    if seat == GM:
        return []
    able = (character(s, who) for who in _able(s, pending) if who not in pending.passed)
    return [each.id for each in able if each.seat != seat and not each.absent]


def wait_for_answers(d: Draft, pending: Pending, what: str) -> None:
    """Refuse the move that is under way, if it would take another seat's chance."""
    if able := yet_to_answer(d, pending, d.seat):
        whom = listing(dict.fromkeys(name(d, who) if character(d, who).hero else "the GM" for who in able))
        raise Refused([Reason("T-12", tell(f"This waits for {whom} to let {what} stand.", gm=False), True)])


@section.move
class LetStand(Move):
    """Say that you will not spend on your open roll, or react to what is declared, so that play can go on."""

    verb, rule, group, late = "let-stand", "T-12", "Rolls", True
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        # It is of use only where another player could be kept waiting.
        if seat != GM and ((hurrying := MOVES(s).hurrying) or FOR_OTHERS.all(s)):
            move = cls(who=who)
            chances = [each for each in move.chances(s) if hurrying or each.who != who]
            if chances and len(present_seats(s)) > 1:
                yield Offer(move, "Let it stand", chances[-1].key)

    def chances(self, s: State) -> list[Pending]:
        return [each for each in waiting(s) if self.who not in each.passed and self.who in _able(s, each)]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.chances(s):
            yield Reason(self.rule, f"Nothing waits for {name(s, self.who)} to answer it.", firm=True)

    def stamp(self, s: State) -> str:
        return " ".join(each.stamp() for each in self.chances(s))

    def apply(self, d: Draft) -> None:
        for each in self.chances(d):
            d.change(each, passed=(*each.passed, self.who))
        d.say(f"{subject(d, self.who, 'lets')} it stand.")
