"""What the server's lab sends to other processes: setting a table up, answering, and drawing a chart."""

from collections.abc import Sequence
from typing import Literal

from derring.core.state import Record, State
from derring.errors import DerringError, Unreadable
from derring.games import rules_of
from derring.lab import catalog
from derring.lab.answers import Answer, Sheet
from derring.lab.questions import LabQuestion, Work
from derring.rules.mechanics.definition import Mechanic
from derring.samples.gallery import from_gallery
from derring.script.lines import bare
from derring.script.words import split
from derring.table.host import Host
from derring.table.mechanics import file_named, load_mechanic
from derring.table.own_dice import set_dice
from derring.table.scripts import Script
from derring.web.routes.house_rules import Upload

Records = tuple[Record, ...]


class Pasted(Script):
    """A script that came over HTTP, and so may read no path."""

    def __init__(self, seed: int, house_rules: Upload | None) -> None:
        super().__init__(seed)
        self.house_rules = house_rules

    def run_line(self, line: str) -> list[str]:
        words, throws = split(line)
        first = bare(words[0]) if words else ""
        if first in ("import", "rules"):
            raise Unreadable(
                f'"{first}" reads a file, which a pasted script cannot. Use `derring lab` for that.'
            )
        if self.host and (called := file_named(self.host.state, words, throws)):
            # Only the gallery's can be named.
            load_mechanic(self.host, from_gallery(called.removesuffix(".toml")))
            return []
        log = super().run_line(line)
        if first == "game" and self.host:
            _adopt(self.host, self.house_rules)
        return log


def _adopt(host: Host, house_rules: Upload | None) -> None:
    if house_rules:
        host.play(house_rules.read(host.state.rules).line)


def set_up(
    game: str,
    script: str,
    house_rules: Upload | None,
    seed: int,
    mechanics: Sequence[Mechanic] = (),
    dice: str = "",
) -> Records:
    """The script's last table, or with no script an empty one of the game. Either gets the mechanics."""
    pasted = Pasted(seed, house_rules)
    try:
        if script:
            for _ in pasted.run_text(script, "Script"):
                pass
        else:
            pasted.host = Host.new(game)
        assert pasted.host
        for mechanic in mechanics:
            load_mechanic(pasted.host, mechanic)
        if not script:
            _adopt(pasted.host, house_rules)  # They may set the mechanics' numbers.
        set_dice(pasted.host, dice)
    except DerringError as error:
        raise Unreadable(str(error)) from None  # Not every error can cross between processes.
    return tuple(pasted.host.state.records())


def answer_of(question: LabQuestion, records: Records, work: Work | None = None) -> Answer:
    return catalog.ask(question, State.holding(records, rules_of), work or Work())


def chart_of(answer: Answer, sheet: Sheet, kind: Literal["svg", "png"], narrow: bool, bare: bool) -> bytes:
    from derring.lab.charts import draw

    return draw(answer, sheet, kind, narrow, bare)


def get_ready() -> None:
    """To find this function, a process must import all that a script needs."""
