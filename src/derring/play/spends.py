"""A spend changes an open roll. Its odds come from making it down every branch of the dice."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import astuple, replace

from derring.core.engine import effects, judge
from derring.core.move import Move, Odds, because
from derring.core.state import GM, State
from derring.core.text import slug
from derring.errors import Reason, Unreadable
from derring.play.characters import character, is_hero, name
from derring.play.moments import table
from derring.play.rolls import SURE, Roll, open_roll, result


class Spend(Move):
    def roller(self, s: State) -> str:
        """Whose roll it is spent on."""
        return self.who

    def roll(self, s: State) -> Roll:
        """The roll. For `apply`, and for checks made once `needs_open_roll` has passed."""
        return s.of(Roll, self.roller(s))

    def needs_open_roll(self, s: State, rules: str = "") -> list[Reason]:
        """The GM can force a spend onto a closed roll, if nothing has landed from it."""
        roll = s.get(Roll, self.roller(s))
        if roll and roll.open:
            return []
        firm = roll is None or bool(roll.parent) or not roll.dice
        return because(f"T-2 {rules}", f"{name(s, self.roller(s))} has no open roll.", firm)

    def stamp(self, s: State) -> str:
        return f"roll {self.roll(s).nth}"

    def odds(self, s: State) -> Odds | None:
        roll = open_roll(s, self.roller(s))
        if not roll or not (self.by_gm or is_hero(s, roll.who)) or not (ways := self.outcomes(s)):
            return None
        if all(SURE in after.marks for _, after, _ in ways):
            return Odds(Fraction(1))
        if roll.vs is not None and (self.by_gm or not roll.secret):
            return Odds(self.chance(s))
        if roll.under:
            return None
        ladder = [
            (total, sum((chance for chance, after, _ in ways if after.total >= total), Fraction()))
            for total in sorted({after.total for _, after, _ in ways})
        ]
        return Odds(of="to reach", ladder=tuple(ladder))

    def chance(self, s: State) -> Fraction:
        """That the roll ends in success if this is taken now, and nothing more."""
        return sum((chance for chance, _, won in self.outcomes(s) if won), Fraction())

    def outcomes(self, s: State) -> list[tuple[Fraction, Roll, bool]]:
        move, roller = replace(self, seat=GM), self.roller(s)

        def walk() -> Iterator[tuple[Fraction, Roll, bool]]:
            if not any(reason.firm for reason in judge(s, move).reasons):
                for chance, d in effects(s, move):
                    after = d.of(Roll, roller)
                    yield chance, after, result(d, after) == "success"

        return s.once((type(move), astuple(move)), lambda: list(walk()))


@table.fact("NAME.odds.OFFER")
def odds_of(s: State, who: str, offer: str) -> Fraction | None:
    for move in s.rules.moves:
        if issubclass(move, Spend) and slug(offer) in (slug(move.verb), move.verb.split()[0]):
            spend = move(who=who)
            if not open_roll(s, spend.roller(s)) or not spend.outcomes(s):
                raise Unreadable(
                    f'{character(s, who).name} has no open roll that "{move.verb}" could change.'
                )
            return spend.chance(s)
    return None
