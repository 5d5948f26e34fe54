"""Faults in what a definition's keys mean together."""

from collections.abc import Iterator

from derring.core.text import listing, unknown
from derring.dice import odds
from derring.dice.notation import parse
from derring.dice.terms import pools_in
from derring.dice.work import check_work
from derring.errors import Unreadable
from derring.rules.mechanics.definition import (
    LONGEST_NAME,
    ON_A_ROLL,
    ONLY_WITH,
    Mechanic,
    Points,
    Pool,
    Spend,
)
from derring.rules.mechanics.places import Fault, Place
from derring.rules.mechanics.shapes import in_name

# Odds are worked out for each button, so these are far below the limits of `derring odds`.
MOST_DICE = 20
MOST_TOTALS = 1_000
MOST_STEPS = 5_000_000

_UNSET = Spend(name="", effect="add")


def faults_of(mechanic: Mechanic) -> Iterator[Fault]:
    pools = {pool.name: pool for pool in mechanic.pools}
    yield from in_name(mechanic.name, ("name",))
    if not pools and not mechanic.spends:
        empty = "It has no pool and no spend."
        yield Fault((), f"{empty} Start one with a heading such as [pools.grit].", f"{empty} Add one.")
    if mechanic.dice:
        yield from _in_dice(mechanic.dice, ("dice",), on_buttons=False)
    for pool in mechanic.pools:
        yield from _in_pool(pool, ("pools", pool.name))
    for spend in mechanic.spends:
        place = ("spends", spend.name)
        yield from _in_price(spend, pools, place)
        yield from _in_effect(spend, place)
        yield from _in_timing(spend, place)
        yield from _in_group(spend, mechanic, place)
    for earn in mechanic.earns:
        gain = ("earns", earn.name, "gain")
        yield from _in_points(earn.gain, pools, gain)
        if not earn.gain:
            yield Fault(gain, "It gains nothing. Name a pool and an amount, such as { grit = 1 }.")


def _in_pool(pool: Pool, place: Place) -> Iterator[Fault]:
    if pool.most is not None and pool.start > pool.most:
        yield Fault((*place, "start"), f"It starts with {pool.start}, but holds at most {pool.most}.")


def _in_points(points: Points, pools: dict[str, Pool], place: Place) -> Iterator[Fault]:
    for name, _ in points:
        if name not in pools:
            advice = "" if pools else f" Add the heading [pools.{name}]."
            yield Fault((*place, name), f"{unknown('pool', name, pools, listed=True)}{advice}")


def _in_price(spend: Spend, pools: dict[str, Pool], place: Place) -> Iterator[Fault]:
    yield from _in_points(spend.cost, pools, (*place, "cost"))
    yield from _in_points(spend.gives, pools, (*place, "gives"))


def _in_effect(spend: Spend, place: Place) -> Iterator[Fault]:
    for key, effects in ONLY_WITH.items():
        if spend.effect not in effects and getattr(spend, key) != getattr(_UNSET, key):
            fits = listing((f'"{each}"' for each in effects), "or")
            yield Fault(
                (*place, key), f'It means nothing with the effect "{spend.effect}". It goes with {fits}.'
            )
    amount = (*place, "amount")
    if spend.effect == "add" and spend.amount in (None, ""):
        ask = "Say how much it adds: a number such as 2, or dice such as"
        yield Fault(amount, f'{ask} "d6".', f"{ask} d6.")
    elif spend.effect == "add" and isinstance(spend.amount, str):
        yield from _in_dice(spend.amount, amount, on_buttons=True)
    elif spend.effect == "at-least" and not isinstance(spend.amount, int):
        yield Fault(amount, "Give the number that the dice count as, such as 10.")
    elif spend.effect == "clear" and not spend.conditions:
        ask = "List the conditions that it can end, such as"
        yield Fault((*place, "conditions"), f'{ask} ["stunned"].', f"{ask} stunned.")
    if not all(0 < len(each) <= LONGEST_NAME for each in spend.conditions):
        yield Fault((*place, "conditions"), f"A condition has from 1 to {LONGEST_NAME} characters.")


def _in_timing(spend: Spend, place: Place) -> Iterator[Fault]:
    if spend.effect not in ON_A_ROLL:
        if spend.once_per == "roll":
            choices = 'The choices are "round", "fight" and "session".'
            yield Fault((*place, "once-per"), f'The effect "{spend.effect}" is on no roll. {choices}')
    elif spend.effect == "advantage" and spend.when != "before":
        late = 'Advantage is bought "before" the roll. After it, use the effect "reroll".'
        yield Fault((*place, "when"), late)


def _in_group(spend: Spend, mechanic: Mechanic, place: Place) -> Iterator[Fault]:
    if not spend.group:
        return
    yield from in_name(spend.group, (*place, "group"))
    first = next(each for each in mechanic.spends if each.group == spend.group)
    if spend.once_per != first.once_per:
        shared = f'It shares the limit of {first.name}, which is once per "{first.once_per}".'
        yield Fault((*place, "once-per"), shared)


def _in_dice(text: str, place: Place, on_buttons: bool) -> Iterator[Fault]:
    try:
        dice = parse(text)
    except Unreadable as error:
        yield Fault(place, str(error))
        return
    pools = pools_in(dice.term)
    if dice.label or not pools:
        yield Fault(place, 'It takes dice and nothing else, such as "d6" or "2d6kh1".')
    elif on_buttons and (count := sum(pool.dice for pool in pools)) > MOST_DICE:
        yield Fault(place, f"It throws {count:,} dice, and the limit is {MOST_DICE}.")
    elif on_buttons:
        try:
            size = check_work(dice.term)
            if size.totals > MOST_TOTALS or size.steps > MOST_STEPS:
                raise Unreadable("they would take too long for a button. Use fewer or smaller dice")
            odds(text)
        except Unreadable as error:
            yield Fault(place, f"Its odds cannot be shown: {str(error).rstrip('.')}.")
