"""`derring roll`."""

from typing import Annotated

import typer

from derring import dice
from derring.cli.dice import Hero, Words, counts, expression
from derring.cli.options import AsJson
from derring.cli.output import say, say_json
from derring.dice.hero import harm_of


def roll(
    words: Words,
    faces: Annotated[
        str | None, typer.Option(metavar="FACES", help='Real dice, in the order rolled: "3 5".')
    ] = None,
    hero: Hero = False,
    as_json: AsJson = False,
) -> None:
    """Roll dice, such as 4d6kh3 or d20+7."""
    rolled = dice.roll(text := expression(words), faces=faces)
    harm = harm_of(rolled) if hero else None
    if as_json:
        answer = {"expression": rolled.expression, "label": rolled.label, "total": rolled.total}
        thrown = [die._asdict() for die in rolled.dice]
        say_json({**answer, **counts(text), **(harm._asdict() if harm else {}), "dice": thrown})
    else:
        say(f"{rolled}: {harm.stun} STUN and {harm.body} BODY" if harm else str(rolled))
