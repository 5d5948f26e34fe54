"""The arguments that `derring roll` and `derring odds` share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from derring.dice.notation import parse
from derring.errors import Unreadable

Words = Annotated[list[str], typer.Argument(metavar="EXPR", help="Dice, such as 3d6+2, 4d6kh3 or 3dF.")]
Hero = Annotated[bool, typer.Option("--hero", help="Read d6s as HERO normal damage: STUN and BODY.")]


def expression(words: list[str]) -> str:
    for word in words:
        if re.match("--[a-z]", word):
            raise Unreadable(f"There is no option {word}. --help lists the options.")
    if len(words) > 2 and "*" not in words:
        files = {path.name for path in Path().glob("[!.]*")}
        if files and files <= set(words[1:-1]):
            raise Unreadable('The shell turned * into the names of files. Use quotes: "2d6 * 3".')
    return " ".join(words)


def counts(text: str) -> dict[str, str]:
    """For JSON, which dice are counted, if any are."""
    return {"counts": counted} if (counted := parse(text).counted) else {}
