"""What a game needs to work out a stretch of time: intervals that add up, and dice for many checks."""

from random import Random

from derring.core.chance import Chance, Dice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import counted, listing, secret
from derring.play.characters.character import character, does, figure, name
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.hooks import CHECK, CONDITION_ENDS

section = Section()

MINUTE, HOUR, DAY = 60, 3_600, 86_400
_WAITED = "time-waited"
"""How much has gone towards the next interval of the condition or the figure that it is about."""

MOST_CHECKS = 1000
"""For one character in one move."""
SINGLE_THROWS = 200
"""How many throws of one move the journal holds one by one."""
_SEED = Dice(4, 100, each=True)


def waited(s: State, who: str, about: str) -> int:
    return lasting(s, who, _WAITED, about)


def set_waited(d: Draft, who: str, about: str, amount: int = 0) -> None:
    take(d, who, lambda each: (each.name, each.about) == (_WAITED, about))
    if amount:
        give(d, who, Lasting(_WAITED, about, amount, "taken"))


section.on(CONDITION_ENDS)(set_waited)


def intervals(d: Draft, who: str, about: str, passed: int, every: int, most: int) -> int:
    """How many intervals are now complete, up to `most`. Short of that, what is over counts next time."""
    count, over = divmod(waited(d, who, about) + passed, every)
    set_waited(d, who, about, over if count < most else 0)
    return max(min(count, most), 0)


def leave_to_gm(d: Draft, line: str) -> None:
    """Tell the GM once in a move, however many characters it holds for."""
    if (told := secret(line)) not in d.said:
        d.say(told)


class CheckDice:
    """The game's dice, for one character's checks in one stretch of time.

    Once the move has made many throws, one more seeds all the rest of theirs. So the journal's entry stays
    small, and undo still keeps every result.
    """

    def __init__(self, d: Draft, who: str) -> None:
        self.d, self.who, self.dice = d, who, CHECK(d).dice
        self.made = 0
        self._seeded: Chance | None = None

    @property
    def given(self) -> bool:
        """Whether the line has faces for the next throw."""
        return len(self.d.chance.throws) < len(self.d.chance.given)

    @property
    def spent(self) -> bool:
        return self.made >= MOST_CHECKS

    def throw(self) -> int:
        self.made += 1
        chance = self.d.chance
        if not self._seeded and len(chance.throws) >= SINGLE_THROWS and not self.given:
            self._seeded = Chance(Random(str(chance.roll(self.who, _SEED).faces)))
        return (self._seeded or chance).roll(self.who, self.dice).total

    def sum_up(self, results: list[str]) -> None:
        """Say in one line what came of it all. Each result starts with a verb, such as "is stable"."""
        d, who = self.d, self.who
        row = " for the whole row" if character(d, who).count > 1 else ""
        checks = figure(d, who, f", after {counted(self.made, 'check')}{row}") if self.made else ""
        if results:
            d.say(f"{name(d, who)} {listing(does(d, who, each) for each in results)}{checks}.")
        if self.spent:
            leave_to_gm(d, f"The table stops at {MOST_CHECKS:,} checks each. Any more are the GM's to make.")
