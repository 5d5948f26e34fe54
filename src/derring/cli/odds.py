"""`derring odds`."""

import re
from bisect import bisect_left
from fractions import Fraction
from typing import Annotated

import typer

from derring import dice
from derring.cli.dice import Hero, Words, counts, expression
from derring.cli.options import AsJson
from derring.cli.output import say, say_json
from derring.core.text import percent
from derring.dice.hero import harm_odds
from derring.dice.notation import parse
from derring.errors import Unreadable

MOST_ROWS = 100
BAR_WIDTH = 40
PLACES = 2
RARE = Fraction(1, 20_000)


def odds(
    words: Words,
    vs: Annotated[str | None, typer.Option(metavar="N", help="Also give the chance of N or more.")] = None,
    under: Annotated[str | None, typer.Option(metavar="N", help="Also give the chance of N or less.")] = None,
    hero: Hero = False,
    as_json: AsJson = False,
) -> None:
    """Show the exact odds of a roll."""
    if vs is not None and under is not None:
        raise Unreadable("Give --vs or --under, not both.")
    option, way, given = ("vs", "more", vs) if under is None else ("under", "less", under)
    target, text = None if given is None else _target(option, given), expression(words)
    found, body = harm_odds(text) if hero else (dice.odds(text), None)
    chance = None if target is None else (found.at_least if under is None else found.at_most)(target)
    if as_json:
        answer = {"expression": found.expression, "label": found.label, "mean": found.mean, **counts(text)}
        against = {} if chance is None else {option: target, "chance": chance}
        harm = {"stun": dict(found), "body": dict(body), "body_mean": body.mean} if body else {}
        cutoffs = [cutoff._asdict() for cutoff in found.cutoffs]
        say_json({**answer, **against, "cutoffs": cutoffs, "distribution": dict(found), **harm})
        return
    heading = f"{found.label}: {found.expression}" if found.label else found.expression
    counted = parse(text).counted
    say(f"{heading} (counting {counted})" if counted else heading)
    _say_table(found, "STUN" if hero else "Total")
    if chance is not None:
        say(f"Chance of {target} or {way}: {_with_exact(percent(chance, PLACES), chance)}")
    if body:
        _say_table(body, "BODY")
    for cutoff in dict.fromkeys(found.cutoffs):
        say(str(cutoff))


def _say_table(found: dice.Odds, title: str) -> None:
    say("\n".join(_table(found, title)))
    say(f"Mean: {_with_exact(f'{float(found.mean):.2f}', found.mean)}")


def _target(option: str, text: str) -> int:
    number = text.strip().replace("−", "-")
    if not re.fullmatch("[-+]?[0-9]{1,16}", number):
        raise Unreadable(f"--{option} takes a whole number of up to 16 digits, not {text[:40]!r}.")
    return int(number)


def _with_exact(rounded: str, exact: Fraction) -> str:
    return f"{rounded} ({exact})" if 1 < exact.denominator < 10**12 else rounded


def _bands(found: dice.Odds) -> list[list[int]]:
    """The totals of each row. In a long table each thin tail is one row, and the rest are in even bands."""
    totals = list(found)
    if len(totals) <= (20 if found.cutoffs else MOST_ROWS):
        return [[total] for total in totals]
    first = bisect_left(totals, True, key=lambda total: found.at_least(total) <= 1 - RARE) - 1
    last = bisect_left(totals, True, key=lambda total: found.at_least(total) < RARE) - 1
    low, high = totals[first], totals[last]
    width = 1 if last - first < MOST_ROWS else (high - low) // (MOST_ROWS // 2) + 1
    bands: dict[float, list[int]] = {}
    for total in totals:
        band = -1 if total < low else float("inf") if total > high else (total - low) // width
        bands.setdefault(band, []).append(total)
    return list(bands.values())


def _table(found: dice.Odds, title: str) -> list[str]:
    bands = _bands(found)
    names = [str(band[0]) if len(band) == 1 else f"{band[0]} to {band[-1]}" for band in bands]
    chances = [found.at_least(band[0]) - found.at_least(band[-1] + 1) for band in bands]
    width, tallest = max(map(len, ["Total", *names])), max(chances)
    lines = [f"{title:>{width}}   Chance  At least"]
    for name, band, chance in zip(names, bands, chances, strict=True):
        bar = "█" * round(BAR_WIDTH * chance / tallest)
        at_least = percent(found.at_least(band[0]), PLACES)
        lines.append(f"{name:>{width}}  {percent(chance, PLACES):>7}  {at_least:>8}  {bar}".rstrip())
    return lines
