"""With the advantage of that name, a contest of skill dazes for as long as demoralizing would last."""

from derring.core.state import State
from derring.superhero.maneuvers.demoralize import Demoralize


class Daze(Demoralize):
    name = "Daze"
    goal = "to daze"

    def condition(self, s: State, who: str, margin: int) -> str:
        return "dazed"
