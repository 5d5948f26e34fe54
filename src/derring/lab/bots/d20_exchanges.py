"""Seeing a d20 attack through in one move, for as long as no bot would spend on a roll.

All that does not depend on the dice comes from rehearsing the game's own moves, so no rule is written here.
"""

from collections.abc import Callable

from msgspec.structs import replace

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS, apply
from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.replays import Rehearsal, rehearsed, replay, rewrite, unworded
from derring.core.state import State
from derring.lab.bots.recipes import carry_out, recipe_of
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


def declare(s: State, move: Move, chance: Chance) -> Draft:
    """Make the move that declares a use. Nothing may be waiting."""
    d = unworded(s, chance)
    d.drop(Use, move.who)  # It is about to be replaced, and would only tell like uses apart.
    replay(d, carry_out, recipe_of(move))
    MOVE_ENDS(d)
    return d


def _plain_attack(found: Rehearsal[None]) -> tuple[Attack, Roll] | None:
    """None unless it threw one die, which counts just as it falls."""
    match found.opened:
        case Attack() as attack, Roll(floor=None, marks=()) as roll if found.throws == 1:
            return attack, roll
    return None


@remembered
def _plain_save(s: State, hit: Hit) -> Roll | None:
    """With no die and no difficulty as yet. None unless its die will count just as it falls."""
    side = hit.side(s)
    if side.routine or side.lift or dice_floor(s, hit.who, side.sort, side.called):
        return None
    return replace(side.as_roll(s, 0, 0), secret=hit.is_secret(s))


class Exchange:
    def __init__(self, stands: Stands) -> None:
        self.stands = stands
        self.hit = False
        """Whether the last attack did, if its roll left no record."""

    def attack(self, s: State, move: Move, chance: Chance) -> Draft:
        """What `attack`, `close`, `resolve` and `close` would do in turn."""
        d = unworded(s, chance)
        d.drop(Roll, move.who)
        found = rehearsed(d, carry_out, recipe_of(move))
        if not (plain := _plain_attack(found)):
            return apply(s, move, chance, worded=False)
        rewrite(d, found.writes)
        throw = chance.roll(move.who, dice := CHECK(d).dice)
        attack, roll = plain[0], replace(plain[1], natural=throw.total)
        if self.stands(d, roll, None):
            shot = attack.decide(d, replace(roll, open=False, outcome=result(d, roll)))
            self.hit = shot is not None
            if shot:
                self._arrive(d, shot)
        else:
            d.put(attack)
            d.change(roll, dice=shown_dice(dice, throw))
        MOVE_ENDS(d)
        return d

    def _arrive(self, d: Draft, shot: Shot) -> None:
        """A hit arrives alike whatever its total, which counts only in the rolls that follow."""
        found = rehearsed(d, strike_home, replace(shot, total=0, over=0))
        rewrite(d, found.writes)
        for each in found.opened:
            if not isinstance(each, Hit) or each.shot.total is None:  # An Aura that it sets off has none.
                d.put(each)
                continue
            hit = replace(each, shot=replace(each.shot, total=shot.total, over=shot.over))
            if len(found.opened) == 1 and hit.step == "effect" and (save := _plain_save(d, each)):
                self._save(d, hit, save)
            else:
                d.put(hit)

    def _save(self, d: Draft, hit: Hit, save: Roll) -> None:
        d.drop(Roll, hit.who)
        throw = d.chance.roll(hit.who, CHECK(d).dice)
        roll = replace(save, natural=throw.total, vs=hit.difficulty(d))
        if self.stands(d, roll, hit.shot.blows[0]):
            hit.child_closed(d, replace(roll, open=False, outcome=result(d, roll)))
        else:
            d.chance.kept = (d.chance.throws.pop(),)  # So the save is made in full, on the same die.
            d.put(hit).throw(d)
