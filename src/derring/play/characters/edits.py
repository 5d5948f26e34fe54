"""Moves that change what is written on a sheet, as against what has happened to its character."""

from typing import Annotated

from derring.core.move import Move
from derring.play.characters.character import Name


class SheetEdit(Move):
    by, group = "gm", "Sheet"
    target: Annotated[str, Name("Whose sheet")]
