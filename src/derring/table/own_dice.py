"""Setting up a table of the game that takes any dice."""

from derring.core.text import in_quotes
from derring.rules.plain.checks import DICE, ROLLS
from derring.table.host import Host


def set_dice(host: Host, dice: str, under: bool = False) -> None:
    """Give a new plain table these dice, if any are given, and have it roll under if asked."""
    if dice:
        host.play(f"ruling {DICE.key} {in_quotes(dice)}", final=True)
    if under:
        host.play(f"ruling {ROLLS.key} under", final=True)
