"""What has reached its target, from the first save to the last effect (DC-3, SP-4)."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Card, Term
from derring.core.pending import Pending, begin, children, end, opened
from derring.core.state import State
from derring.play.characters.character import character, mention, name, sees, subject
from derring.play.conditions.condition import has, is_down
from derring.play.hooks import CHECK
from derring.play.powers.uses import Carrier, Declared
from derring.play.rolls.roll import Roll, close_roll, say_roll
from derring.superhero.blows import Blow
from derring.superhero.effects import rules_for
from derring.superhero.maneuvers import ContestRules
from derring.superhero.maneuvers.feint import follows_feint, spend_feint
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.moments import ATTACK_NOTES, ATTEMPT_ENDS, BLOW_LANDS
from derring.superhero.results import take_effect
from derring.superhero.saves.due import Save
from derring.superhero.saves.guards import (
    area_difficulty,
    as_failed,
    felt,
    opposition,
    past_impervious,
    save_difficulty,
)
from derring.superhero.saves.hooks import (
    DEFLECTED,
    DEFLECTS,
    FELLED,
    GUARDS,
    MORE_RANKS,
    SAVES,
    SHOT_LANDS,
    as_met,
)
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.sweeps import Sweep
from derring.superhero.sides import Side, side

section = Section()

Step = Literal["deflect", "area", "contest", "effect"]
MOST_CONTESTS = 20
"""Each member of a mob has a contest of their own against an Area, up to so many."""


@section.record
class Hit(Save, Carrier, frozen=True):
    """It waits on its target's save, or in a contest first on the actor's roll."""

    kind = "hit"
    shot: Shot
    step: Step = "effect"
    contest: tuple[int, int] | None = None
    """The actor's total and bonus, once their roll has closed."""
    roll: Roll | None = None
    """The attack roll of one of a mob. It closed at once, so a dodge still counts against it."""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.shot.by)

    def carries(self, s: State, use: Declared) -> bool:
        # Once the save is rolled, the target has answered it another way.
        return (self.shot.by, self.shot.power) == (use.who, use.power) and not children(s, self)

    def is_due(self, s: State) -> bool:
        return self.step != "contest" and super().is_due(s)

    def side(self, s: State) -> Side:
        shot = self.shot
        met = as_met(s, shot.attempt)
        if self.step == "deflect":
            check = next(iter(DEFLECTS(met, shot)), Side(self.who, "power", "a check", ()))
            return check._replace(contested=True)
        if self.step == "area":
            return SAVES(s).area_save(met, shot)
        opposed = opposition(met, shot)
        if isinstance(opposed, Side):
            return opposed._replace(contested=True)
        if isinstance(rules := rules_for(shot.blows[0].effect), ContestRules):
            return rules.their_check(met, self.who, shot.cause(s))
        return SAVES(s).save(met, shot)

    def actors_side(self, s: State) -> Side:
        shot = self.shot
        blow, rules = shot.blows[0], rules_for(shot.blows[0].effect)
        if isinstance(rules, ContestRules):
            own = rules.own_check(s, self.who, shot.cause(s), ())
        else:
            own = side(s, shot.by, "power", blow.power or shot.power, [Term("rank", blow.rank)])
        return own._replace(contested=isinstance(opposition(s, shot), Side))

    def difficulty(self, s: State) -> int:
        if self.contest:
            return self.contest[0]
        if self.step == "deflect":
            return self.shot.total or 0
        return (area_difficulty if self.step == "area" else save_difficulty)(s, self.shot)

    def loses_ties(self, s: State) -> bool:
        if not self.contest:
            return self.step == "deflect" and self.side(s).loses_ties
        return not SAVES(s).ties_resist(s, self.contest[1], sum(each.amount for each in self.side(s).terms))

    def is_secret(self, s: State) -> bool:
        """A total that it meets has been seen, unless its roller is hidden."""
        return not sees(s, "", self.shot.by) if self.contest or self.step == "deflect" else self.shot.secret

    def heading(self, s: State) -> str:
        if self.contest or self.shot.area:
            return f"{subject(s, self.who, 'faces')} {self.shot.title(s)}"
        return f"{subject(s, self.who, 'is')} hit"

    def notes(self, s: State) -> tuple[str, ...]:
        return tuple(ATTACK_NOTES(s, self))

    def card(self, s: State, seat: str) -> Card | None:
        if self.step != "contest":
            return super().card(s, seat)
        if children(s, self) or not all(sees(s, seat, each) for each in (self.who, self.shot.by)):
            return None
        return Card(f"{self.shot.title(s)} on {mention(s, self.who)}", (), (mention(s, self.shot.by),))

    def step_label(self, s: State) -> str:
        return f"{self.shot.title(s)}" if self.step == "contest" else super().step_label(s)

    def step_throws(self, s: State) -> Sequence[Keypad]:
        if self.step != "contest" or children(s, self):
            return super().step_throws(s)
        return [Keypad(mention(s, self.shot.by), CHECK(s).dice)]

    def finish(self, d: Draft) -> None:
        if self.step != "contest":
            super().finish(d)
            return
        rolled = bool(children(d, self))
        close_roll(d, self.shot.by, ends_round=False)
        if not rolled and (now := opened(d, Hit, self.id)):
            if isinstance(vs := opposition(d, now.shot), int):
                now.actors_side(d).roll(d, now, vs)
            else:
                say_roll(d, now.actors_side(d).roll(d, now))

    def child_closed(self, d: Draft, child: Pending) -> None:
        if self.step != "contest":
            super().child_closed(d, child)
        elif isinstance(child, Roll) and child.vs is not None:
            end(d, self)
            # An effect takes hold from a margin of 1, and its user succeeds from 0.
            _take_hold(
                d, self.shot, max(SAVES(d).margin(d, child) + 1, 1) if child.outcome == "success" else 0
            )
        elif isinstance(child, Roll):
            end(d, self)
            begin(d, Hit("", self.shot, "effect", (child.total, child.bonus), who=self.who))

    def land(self, d: Draft, margin: int) -> None:
        shot = self.shot
        if has(d, self.who, "dead"):
            d.say(f"{subject(d, self.who, 'is')} past harm.")
            ATTEMPT_ENDS(d, shot.attempt)
        elif self.step == "deflect":
            # A check of one's own defense turns nothing aside.
            verb = "avoid" if self.side(d).sort == "save" else "deflect"
            how = f"fails to {verb}" if margin > 0 else f"{verb}s"
            d.say(f"{subject(d, self.who, how)} {shot.title(d)}.")
            DEFLECTED(d, shot, margin <= 0)
            if margin > 0:
                arrive(d, shot)
                _pass_undeflected(d)
            else:
                ATTEMPT_ENDS(d, shot.attempt)
        elif self.step == "area":
            left = GUARDS(d).after_area(d, shot, margin <= 0)
            whole = left == shot.blows and margin > 0
            how = "is caught by" if whole else "ducks half of" if left else "evades"
            d.say(f"{subject(d, self.who, how)} {shot.title(d)}.")
            _go_on(d, shot, left)
        else:
            _take_hold(d, shot, margin if self.contest else as_failed(d, shot, margin))


def _take_hold(d: Draft, shot: Shot, margin: int) -> Hit | None:
    """Land its first blow, and go on to the rest."""
    was_down = is_down(d, shot.target)
    who, took, felled = take_effect(d, shot.target, shot.cause(d), margin, "shrugs it off")
    fallen = replace(shot, target=who, whole=())
    if took and not felled:
        BLOW_LANDS(d, fallen.attempt, margin)
        SHOT_LANDS(d, fallen, margin)
    if felled or (is_down(d, who) and not was_down):
        FELLED(d, fallen)
    return _go_on(d, fallen, () if felled else shot.blows[1:])


def after_feint(d: Draft, shot: Shot) -> Shot:
    """It uses up its maker's feint as it sets out, and keeps the benefit until it has landed."""
    if follows_feint(d, attempt := shot.attempt):
        shot = replace(shot, blows=tuple(replace(each, feinted=shot.target) for each in shot.blows))
    spend_feint(d, attempt)
    return shot


def reach(d: Draft, shot: Shot) -> Save | None:
    """It has hit, or needs no attack roll. Gives what now waits, if anything does."""
    if shot.total is None:
        shot = after_feint(d, shot)
    (first, *rest), attempt = shot.blows, shot.attempt
    more = sum([each.amount for each in MORE_RANKS(as_met(d, attempt), attempt)])
    added = more + muscle(d, shot.by, first.effect)
    shot = replace(shot, blows=(replace(first, rank=first.rank + more, added=added), *rest))
    if shot.total is not None:
        shot = replace(shot, whole=shot.blows)
        if DEFLECTS(d, shot):
            return begin(d, Hit("", shot, "deflect", who=shot.target))
    return arrive(d, shot)


@section.on(MOVE_ENDS, given=Hit)
def _pass_undeflected(d: Draft) -> None:
    """A hit that waits to be deflected goes on once its target can no longer try."""
    for hit in d.all(Hit):
        if hit.step == "deflect" and not children(d, hit) and not DEFLECTS(d, hit.shot):
            end(d, hit)
            arrive(d, hit.shot)


def arrive(d: Draft, shot: Shot) -> Save | None:
    blows = tuple(felt(d, shot))
    if not (shot.area and blows):
        return _go_on(d, shot, blows)
    shot = replace(shot, blows=blows)
    row = character(d, shot.target)
    if row.count > 1 and all(opposition(d, replace(shot, blows=(each,))) is None for each in blows):
        return begin(d, Sweep("", shot, who=row.id))
    if row.count > MOST_CONTESTS:
        d.say(f"The table plays the contest for {MOST_CONTESTS} of {name(d, row.id)}. The rest are the GM's.")
    hits = [begin(d, Hit("", shot, "area", who=row.id)) for _ in range(min(row.count, MOST_CONTESTS))]
    return hits[0]


def _go_on(d: Draft, shot: Shot, blows: tuple[Blow, ...]) -> Hit | None:
    """Wait for the first of these that calls for a roll, or end."""
    for at, blow in enumerate(blows):
        now = replace(shot, blows=blows[at:])
        if futile := rules_for(blow.effect).futile(d, shot.target, now.cause(d)):
            d.say(futile)
        elif through := past_impervious(d, now):
            step: Step = "effect" if opposition(d, through) is None else "contest"
            if step == "effect" and SAVES(d).forfeited(d, through) and not has(d, shot.target, "dead"):
                return _take_hold(d, through, as_failed(d, through, 1))
            return begin(d, Hit("", through, step, who=shot.target))
        else:
            d.say(f"{subject(d, shot.target, 'is')} impervious to {now.title(d)}.")
    ATTEMPT_ENDS(d, shot.attempt)
    return None
