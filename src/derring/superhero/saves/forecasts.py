"""The odds of an attack that needs no attack roll."""

from fractions import Fraction

from derring.core.draft import Draft
from derring.core.move import Odds
from derring.core.state import GM, State
from derring.play.characters.character import is_hero, mention
from derring.play.powers.uses import Use
from derring.superhero.saves.hits import Hit, reach
from derring.superhero.saves.uses import unrolled_shots
from derring.superhero.tries import odds_against


def odds_unrolled(s: State, use: Use, seat: str) -> Odds | None:
    """That its one target fails the first save. Those of an Area, or of a secret target, are not given."""
    shots = list(unrolled_shots(s, use))
    if len(shots) != 1 or shots[0].area or not (seat == GM or is_hero(s, shots[0].target)):
        return None
    trial, failed = Draft(s), Fraction(0)
    if isinstance(hit := reach(trial, shots[0]), Hit):
        failed = 1 - (odds_against(trial, hit.side(trial), hit.difficulty(trial), "").chance or failed)
    return Odds(failed, "to take hold", note=f"Against {mention(s, shots[0].target)}")
