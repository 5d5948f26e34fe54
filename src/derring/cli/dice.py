"""`derring roll` and `derring odds`."""

import re
from bisect import bisect_left
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from derring import dice
from derring.cli.options import AsJson
from derring.cli.output import say, say_json
from derring.dice.hero import harm_odds, harm_of
from derring.dice.notation import parse
from derring.errors import Unreadable

Words = Annotated[list[str], typer.Argument(metavar="EXPR", help="Dice, such as 3d6+2, 4d6kh3 or 3dF.")]
Hero = Annotated[bool, typer.Option("--hero", help="Read d6s as HERO normal damage: STUN and BODY.")]

MOST_ROWS = 100
BAR_WIDTH = 40
RARE = Fraction(1, 20_000)


def roll(
    words: Words,
    faces: Annotated[
        str | None, typer.Option(metavar="FACES", help='Real dice, in the order rolled: "3 5".')
    ] = None,
    hero: Hero = False,
    as_json: AsJson = False,
) -> None:
    """Roll dice, such as 4d6kh3 or d20+7."""
    rolled = dice.roll(text := _expression(words), faces=faces)
    harm = harm_of(rolled) if hero else None
    if as_json:
        answer = {"expression": rolled.expression, "label": rolled.label, "total": rolled.total}
        thrown = [die._asdict() for die in rolled.dice]
        say_json({**answer, **_counts(text), **(harm._asdict() if harm else {}), "dice": thrown})
    else:
        say(f"{rolled}: {harm.stun} STUN and {harm.body} BODY" if harm else str(rolled))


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
    target, text = None if given is None else _target(option, given), _expression(words)
    found, body = harm_odds(text) if hero else (dice.odds(text), None)
    chance = None if target is None else (found.at_least if under is None else found.at_most)(target)
    if as_json:
        answer = {"expression": found.expression, "label": found.label, "mean": found.mean, **_counts(text)}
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
        say(f"Chance of {target} or {way}: {_with_exact(_percent(chance), chance)}")
    if body:
        _say_table(body, "BODY")
    for cutoff in dict.fromkeys(found.cutoffs):
        say(str(cutoff))


def _counts(text: str) -> dict[str, str]:
    return {"counts": counted} if (counted := parse(text).counted) else {}


def _say_table(found: dice.Odds, title: str) -> None:
    say("\n".join(_table(found, title)))
    say(f"Mean: {_with_exact(f'{float(found.mean):.2f}', found.mean)}")


def _percent(chance: Fraction) -> str:
    from derring.core.text import percent  # here, so that `roll` starts without `core`

    return percent(chance, 2)


def _expression(words: list[str]) -> str:
    for word in words:
        if re.match("--[a-z]", word):
            raise Unreadable(f"There is no option {word}. --help lists the options.")
    if len(words) > 2 and "*" not in words:
        files = {path.name for path in Path().glob("[!.]*")}
        if files and files <= set(words[1:-1]):
            raise Unreadable('The shell turned * into the names of files. Use quotes: "2d6 * 3".')
    return " ".join(words)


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
        at_least = _percent(found.at_least(band[0]))
        lines.append(f"{name:>{width}}  {_percent(chance):>7}  {at_least:>8}  {bar}".rstrip())
    return lines
