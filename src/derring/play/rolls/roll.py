"""Rolls stay open (T-2): they are made, may be changed by spends, and land when they close."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from derring.core.chance import Dice, Throw
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.panels import Card, Die, Score, Term
from derring.core.pending import Pending, end, find
from derring.core.state import GM, State
from derring.core.text import possessive, secret, signed
from derring.dice.throws import roll as roll_faces
from derring.play.answers import wait_for_answers
from derring.play.characters.character import figure, is_hero, mention, name, sees, subject
from derring.play.conditions.condition import Condition, conditions
from derring.play.fights.clock import FIGHT, Fight
from derring.play.fights.turns import end_round
from derring.play.hooks import (
    CHECK,
    HANGS_ON,
    IN_WORDS,
    NATURAL_BONUS,
    ROLL_CLOSES,
    VERDICT,
)
from derring.play.rolls.expressions import MOST_SHOWN, drawn_dice
from derring.play.rolls.spotlight import spotlight

section = Section()


class Check(NamedTuple):
    """The game's dice. Under `under`, a check succeeds at or under its target, and a bonus raises that."""

    dice: Dice
    under: bool = False

    @property
    def is_d20(self) -> bool:
        return self.dice == Dice(1, 20)


BY_ROUTINE = "routine"

SURE = "sure"
"""Marks a roll that succeeds whatever its total."""
STEADY = "steady"
"""Marks a roll that no natural result fails by itself."""
LIFTED = "lifted"
"""Marks a roll whose natural result was raised to what it is, and was not thrown."""
COUNTED = "counted"
"""Marks such a roll from whose natural result nothing follows: no verdict, and no bonus."""
HALVED = "halved"
"""Marks a roll whose total is halved, rounding up."""
BY_DEGREES = "by-degrees"
"""Marks a roll that may do some good without succeeding, and so is not shown as a failure."""
NO_DIE = "no-die"
"""Marks a roll whose `natural` is a bare total, so that nothing follows from the game's own dice (SH-6)."""
OWN_DICE = "own-dice"
"""Marks such a roll that was thrown here, on other dice."""
TAKEN = "taken"
"""Marks a roll for which one of its terms stands in for the dice."""
THOROUGH = "thorough"
"""Marks a recovery check that removes every count of its condition."""


@section.record
class Roll(Pending, frozen=True):
    """A character's latest roll. Its id is theirs."""

    kind = "roll"
    shown_alike = True
    personal = remembered = True
    at_next = "closes"
    sort: str = "ability"
    label: str = ""
    nth: int = 0
    natural: int = 0
    lift: int = 0
    """How much of `natural` was added to the die that counts."""
    dice: tuple[Die, ...] = ()
    terms: tuple[Term, ...] = ()
    vs: int | None = None
    under: bool = False
    secret: bool = False
    announced: bool = False
    marks: tuple[str, ...] = ()
    action: str = ""
    """Names the action, where several rolls belong to one."""
    rival: str = ""
    """Whose roll it is opposed to. `vs` follows that roll while both are open."""
    loses_ties: bool = False
    outcome: str = ""
    """The result that it closed with."""
    floor: Term | None = None
    """The least that its dice count as, however often they are thrown, and why."""
    called: str = ""
    """The key of the figure that was rolled, where that is known."""

    @property
    def bonus(self) -> int:
        bonus = 0
        for term in self.terms:
            bonus += term.amount
        return bonus

    @property
    def total(self) -> int:
        total = self.natural
        for term in () if self.under else self.terms:
            total += term.amount
        return -(-total // 2) if HALVED in self.marks else total

    @property
    def itemised(self) -> tuple[Term, ...]:
        """All that is added to the dice as they lie."""
        if not self.lift:
            return self.terms
        floored = self.floor if self.floor and self.floor.amount == self.natural else None
        return Term(
            floored.label if floored else "high die" if self.under else "low die", self.lift
        ), *self.terms

    @property
    def margin(self) -> int:
        """By how much it meets its difficulty; below 0 if it does not."""
        if self.under:
            return (self.vs or 0) + self.bonus - self.natural
        return self.total - (self.vs or 0) - self.loses_ties

    @property
    def lacks_its_die(self) -> bool:
        """It was rolled elsewhere, and not on dice of its own here."""
        return NO_DIE in self.marks and OWN_DICE not in self.marks

    def knows_result(self, seat: str) -> bool:
        return seat == GM or not self.secret or self.announced

    def hides_effects(self, s: State, seat: str) -> bool:
        """Whether what follows as it closes would tell this seat a result that it does not know."""
        return not self.knows_result(seat) and bool(self.parent or HANGS_ON(s, self))

    def stamp(self) -> str:
        return f"roll {self.nth} at {self.total}"

    def finish(self, d: Draft) -> None:
        close_roll(d, self.who)

    def cancel(self, d: Draft) -> None:
        end(d, replace(self, outcome="none"))
        if parent := find(d, self.parent):
            parent.child_cancelled(d, self)

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.who):
            return None
        full = seat == GM or is_hero(s, self.who)
        outcome = result(s, self) if self.knows_result(seat) else "none"
        parent = find(s, self.parent) if self.open and outcome != "none" else None
        stakes = parent.stakes(s, self) if parent else ""
        partly = BY_DEGREES in self.marks or (stakes and parent and parent.partly_succeeds)
        failed = outcome == "failure" and not partly
        score = Score(
            self.total,
            self.dice if full else (),
            self.itemised if full else (),
            _against(s, self),
            "success" if outcome == "success" else "failure" if failed else "",
            self.announced,
        )
        more = IN_WORDS(s, self, outcome == "success") if outcome != "none" else ()
        stands = "They let it stand, so it can be closed." if self.open and self.passed else ""
        return Card(f"{name(s, self.who)}: {self.label or 'roll'}", (*more, stakes, stands), score=score)


_NATURAL = "natural"


def with_natural(s: State, sort: str, natural: int | None, terms: Iterable[Term]) -> tuple[Term, ...]:
    kept = []
    for term in terms:
        if term.amount and term.label != _NATURAL:
            kept.append(term)
    if natural is not None and (bonuses := NATURAL_BONUS(s, sort, natural)) and (bonus := sum(bonuses)):
        kept.append(Term(_NATURAL, bonus))
    return tuple(kept)


def open_roll(s: State, who: str) -> Roll | None:
    roll = s.get(Roll, who)
    return roll if roll and roll.open else None


def result(s: State, roll: Roll) -> str:
    """`success`, `failure`, or `none` where there is nothing to measure it against."""
    if not roll.open:
        return roll.outcome
    if SURE in roll.marks:
        return "success"
    if roll.rival and SURE in (other := s.of(Roll, roll.rival)).marks and other.rival == roll.who:
        return "failure"
    if NO_DIE not in roll.marks and COUNTED not in roll.marks and (decided := VERDICT(s, roll)):
        return "success" if decided[0] else "failure"
    return "none" if roll.vs is None else "success" if roll.margin >= 0 else "failure"


def shown_dice(dice: Dice, throw: Throw, extra: bool = False) -> tuple[Die, ...]:
    """Where the faces are unknown or too many, one die shows the total."""
    faces = throw.faces if len(throw.faces) <= MOST_SHOWN else ()
    if dice.text and faces:
        return drawn_dice(roll_faces(dice.text, faces=faces), extra)
    return _as_they_lie(dice, faces or (throw.total,), extra)


@lru_cache(maxsize=1024)
def _as_they_lie(dice: Dice, faces: tuple[int, ...], extra: bool) -> tuple[Die, ...]:
    return tuple([Die(dice.shape, _face(face, dice), extra=extra) for face in faces])


def _face(face: int, dice: Dice) -> str:
    return {1: "+", 0: "0", -1: "−"}.get(face, signed(face)) if dice.fudge else str(face)


def raised(natural: int, floor: Term | None) -> int:
    return max(natural, floor.amount) if floor else natural


def say_roll(d: Draft, roll: Roll, how: str = "") -> None:
    if not d.worded:
        return
    who, terms, how = roll.who, roll.itemised, "no dice" if TAKEN in roll.marks else how
    line = f"{subject(d, who, 'rolls')} {roll.total}{f' for {roll.label}' if roll.label else ''}"
    if how or terms or not is_hero(d, who):
        working = how or (f"{CHECK(d).dice!s} {roll.natural - roll.lift}" if roll.dice else BY_ROUTINE)
        for term in terms:
            working = f"{working}, {term.label} {signed(term.amount)}"
        line += figure(d, who, f" ({working})")
    if roll.vs is not None:
        line = f"{line} {_against(d, roll)}"
    d.say(f"{line}{told_result(d, roll)}.")


def _against(s: State, roll: Roll) -> str:
    if roll.vs is None:
        return ""
    if roll.under:
        text, unknown = f"needing {roll.vs + roll.bonus} or less", roll.secret or not is_hero(s, roll.who)
    else:
        text, unknown = f"against {roll.vs}", roll.secret
    return secret(f"{text} (secret)", "against a secret difficulty") if unknown else text


def told_result(s: State, roll: Roll) -> str:
    """`: success`, for those who may know."""
    if (outcome := result(s, roll)) == "none":
        return ""
    if outcome == "failure" and BY_DEGREES in roll.marks:
        outcome = "short of a full success"
    return secret(f": {outcome}") if roll.secret and not roll.announced else f": {outcome}"


def changed(s: State, roll: Roll, fields: dict[str, Any]) -> Roll:
    """The roll as it would be. A new natural result brings its own bonus, and keeps to the floor."""
    if "natural" in fields and NO_DIE not in fields.get("marks", roll.marks):
        if (short := raised(fields["natural"], roll.floor) - fields["natural"]) > 0:
            fields = {**fields, "natural": fields["natural"] + short, "lift": fields.get("lift", 0) + short}
        natural = None if COUNTED in fields.get("marks", roll.marks) else fields["natural"]
        terms = with_natural(s, roll.sort, natural, fields.get("terms", roll.terms))
        fields = {**fields, "terms": terms}
    return replace(roll, **fields)


def change_roll(d: Draft, roll: Roll, **fields: Any) -> Roll:
    roll = d.put(changed(d, roll, fields))
    if not roll.open and not roll.parent and fields.keys() != {"announced"}:
        roll = d.change(roll, outcome=result(d, replace(roll, open=True)))
    spotlight(d, roll)
    if (
        roll.rival
        and (other := open_roll(d, roll.rival))
        and other.rival == roll.who
        and other.parent == roll.parent
    ):
        # Whoever let their roll stand against the old total may think again.
        d.change(other, vs=roll.total, passed=other.passed if other.vs == roll.total else ())
    return roll


def now_stands(s: State, roll: Roll) -> str:
    """The end of a sentence about a spend."""
    now = (_against(s, roll) or roll.natural) if roll.under else roll.total
    return f"now {now}{told_result(s, roll)}."


def as_it_lands(roll: Roll) -> Roll:
    """For what goes by totals, a sure success just meets its difficulty, if it did not."""
    if SURE not in roll.marks or roll.vs is None or roll.margin >= 0:
        return roll
    short = -roll.margin * (2 if HALVED in roll.marks else 1)
    return replace(roll, terms=(*roll.terms, Term(SURE, short)))


def close_roll(d: Draft, who: str, ends_round: bool = True) -> None:
    if not (roll := d.get(Roll, who)) or not roll.open:
        return
    if d.seat != GM:
        wait_for_answers(d, roll, f"{possessive(mention(d, who))} roll")
    parent = find(d, roll.parent) if roll.parent else None
    # What hangs on a roll gives its result away.
    tells = parent is not None or bool(HANGS_ON(d, roll))
    closed = replace(roll, open=False, outcome=result(d, roll), announced=roll.announced or tells)
    end(d, closed)
    if tells and roll.secret:
        d.revealed = True
    ROLL_CLOSES(d, closed)
    had = conditions(d, who) if parent else ()
    if parent:
        d.revealed = True
        parent.child_closed(d, as_it_lands(d.of(Roll, who)))
    if ends_round and not d.get(Fight, FIGHT):
        # What the roll has just brought lasts for the round that starts now.
        end_round(d, who, _brought(d, who, had) if parent else ())


def _brought(s: State, who: str, had: Sequence[Condition]) -> list[Condition]:
    return [each for each in conditions(s, who) if all(each is not old for old in had)]
