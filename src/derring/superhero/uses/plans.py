"""The part of a power that one use calls on, and the words of a line that choose it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from derring.core.args import Arg, Speaker, Word, read_number
from derring.core.memo import remembered
from derring.core.state import State
from derring.core.text import slug, unknown
from derring.errors import Unreadable
from derring.play.powers.power import Power
from derring.superhero.builds import Effect, Group, build, rank_of, slowest
from derring.superhero.defenses import hostile
from derring.superhero.effects import renews
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.aura import by_touch
from derring.superhero.modifiers.linked import groups
from derring.superhero.modifiers.split import Split
from derring.superhero.runs import Run, duration_of, effect_labels, runs


class EffectOf(Arg, frozen=True):
    """One effect of the power that the line has named."""

    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        called = speaker.so_far.get("power")
        return effect_labels(build(speaker.state, speaker.who, called).effects) if called else ()

    def read(self, word: Word, speaker: Speaker) -> str:
        if "power" not in speaker.so_far:
            raise Unreadable("Name the power before its effect.")
        for each in self.choices(speaker):
            if slug(each) == slug(word.text):
                return each
        raise unknown("effect", word.text, self.choices(speaker), listed=True)


class Shares(Arg, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> tuple[int, ...]:
        return tuple(read_number("A share of the ranks", each, 1) for each in word.text.split(","))

    def show(self, value: tuple[int, ...], state: State) -> str:
        return ",".join(map(str, value))

    def usage(self, field: str) -> str:
        return "N,N"


class Plan(NamedTuple):
    """The part of a power that one use calls on."""

    held: Power
    group: Group
    effects: tuple[Effect, ...]
    rank: int
    going: tuple[Run, ...]
    """Its earlier uses that are still on."""

    @property
    def duration(self) -> str:
        return duration_of(self.effects)

    @property
    def action(self) -> str:
        return _slowest_of(self.effects)

    @property
    def is_switch(self) -> bool:
        return self.action == "free" and self.duration not in ("instant", "permanent")

    @property
    def personal(self) -> bool:
        return all(each.range == "personal" for each in self.effects)

    @property
    def harms(self) -> bool:
        return any(each.type == "attack" for each in self.effects)

    @property
    def needs_target(self) -> bool:
        """It does nothing unless it is aimed. What controls or creates may be for a place."""
        aimed = (each for each in self.effects if each.range != "personal" and each.type != "control")
        return not self.by_touch and any(each.type == "attack" or each.defense for each in aimed)

    @property
    def by_touch(self) -> bool:
        return all(map(by_touch, self.effects))

    @property
    def rolls_to_hit(self) -> bool:
        """It is an attack on one target, with a check to hit, and is over in an instant."""
        first = min(self.effects, key=lambda each: not hostile(each))
        aimed = hostile(first) and first.range in ("close", "ranged") and not Area.on(first)
        return aimed and self.duration == "instant" and not self.by_touch

    @property
    def renews(self) -> bool:
        return any(map(renews, self.effects))

    @property
    def has_room(self) -> bool:
        return len(self.going) <= self.times(Split)

    def times(self, modifier: type[ModifierRules]) -> int:
        """Effects that go together have only what they all have."""
        return min(map(modifier.on, self.effects))


def _action_of(effect: Effect) -> str:
    """A lasting movement effect lists the action of travelling by it, and switching it on is free."""
    lasts = effect.type == "movement" and effect.duration != "instant"
    return "free" if lasts and effect.action != "slow" else effect.action


@lru_cache(maxsize=1024)
def _slowest_of(effects: tuple[Effect, ...]) -> str:
    return slowest(map(_action_of, effects))


@remembered
def plans(s: State, who: str, held: Power) -> tuple[Plan, ...]:
    effects, going = build(s, who, held.name).effects, runs(s, who, held)
    return tuple(
        Plan(
            held,
            group,
            tuple(effects[at] for at in group),
            rank_of(s, who, held.name, effects[group[0]]),
            tuple(each for each in going if each.group == group),
        )
        for group in groups(effects)
    )
