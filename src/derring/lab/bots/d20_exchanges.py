"""Seeing a d20 attack through in one move, for as long as no bot would spend on a roll."""

from collections.abc import Callable, Hashable

from msgspec.structs import replace

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS, apply
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.state import State
from derring.errors import Refused
from derring.lab.bots.outcomes import Outcome, outcome, trial
from derring.play.hooks import CHECK
from derring.play.powers.uses import Use
from derring.play.rolls.falls import dice_floor
from derring.play.rolls.roll import Roll, result, shown_dice
from derring.superhero.blows import Blow
from derring.superhero.saves.attacks import Attack, strike_home
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.shots import Shot

Stands = Callable[[State, Roll, Blow | None], bool]
"""Whether nobody would spend on this roll. A save comes with the blow that it is against."""


def _draft(s: State, chance: Chance) -> Draft:
    d = Draft(s, chance)
    d.worded = False
    return d


def declare(s: State, move: Move, chance: Chance) -> Draft:
    """Make the move that declares a use."""
    d = _draft(s, chance)
    d.drop(Use, move.who)
    found = outcome(d, move)
    if found.refused:
        raise Refused([])
    if found.throws:
        return apply(s, move, chance, worded=False)
    found.write(d)
    for each in found.opened:
        d.put(each)
    return d


@remembered
def _arrival(s: State, unseen: frozenset[Hashable], shot: Shot) -> Outcome:
    strike_home(d := trial(s, unseen), shot)
    MOVE_ENDS(d)
    return Outcome.of(d)


@remembered
def _plain_save(s: State, unseen: frozenset[Hashable], hit: Hit) -> Roll | None:
    """With no die and no difficulty as yet. None unless its die will count just as it falls."""
    side = hit.side(s := trial(s, unseen))
    if side.routine or side.lift or dice_floor(s, hit.who, side.sort, side.called):
        return None
    return replace(side.as_roll(s, 0, 0), secret=hit.is_secret(s))


class Exchange:
    def __init__(self, stands: Stands) -> None:
        self.stands = stands
        self.hit = False
        """Whether the last attack did, if its roll left no record."""

    def __call__(self, s: State, move: Move, chance: Chance) -> Draft:
        """What `attack`, `close`, `resolve` and `close` would do in turn."""
        d = _draft(s, chance)
        d.drop(Roll, move.who)
        found = outcome(d, move)
        if found.refused:
            raise Refused([])
        if found.throws != 1 or len(found.opened) != 2:
            return apply(s, move, chance, worded=False)
        attack, roll = found.opened
        if not isinstance(attack, Attack) or not isinstance(roll, Roll) or roll.floor or roll.marks:
            return apply(s, move, chance, worded=False)
        found.write(d)
        throw = chance.roll(move.who, dice := CHECK(d).dice)
        roll = replace(roll, natural=throw.total)
        if not self.stands(d, roll, None):
            d.put(attack)
            d.change(roll, dice=shown_dice(dice, throw))
            return d
        shot = attack.decide(d, replace(roll, open=False, outcome=result(d, roll)))
        self.hit = shot is not None
        if shot:
            self._arrive(d, shot)
        else:
            MOVE_ENDS(d)
        return d

    def _arrive(self, d: Draft, shot: Shot) -> None:
        """A hit arrives alike whatever its total, which counts only in the rolls that follow."""
        found = _arrival(d, d.callers.unseen, replace(shot, total=0, over=0))
        found.write(d)
        for each in found.opened:
            if not isinstance(each, Hit):
                d.put(each)
                continue
            hit = replace(each, shot=replace(each.shot, total=shot.total, over=shot.over))
            if (
                len(found.opened) == 1
                and hit.step == "effect"
                and (save := _plain_save(d, d.callers.unseen, each))
            ):
                self._save(d, hit, save)
            else:
                d.put(hit)

    def _save(self, d: Draft, hit: Hit, save: Roll) -> None:
        d.drop(Roll, hit.who)
        throw = d.chance.roll(hit.who, CHECK(d).dice)
        roll = replace(save, natural=throw.total, vs=hit.difficulty(d))
        if self.stands(d, roll, hit.shot.blows[0]):
            hit.child_closed(d, replace(roll, open=False, outcome=result(d, roll)))
            MOVE_ENDS(d)
        else:
            d.chance.kept = (d.chance.throws.pop(),)
            d.put(hit).throw(d)
