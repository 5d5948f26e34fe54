"""Powers that are switched on and off, and the Multipowers that limit how many run (HC-27, HC-28)."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import Record, State, hash_by_id
from derring.core.text import fold, signed
from derring.play.characters.traits import Adjust, trait
from derring.play.hooks import ADJUST, FIGURE_MOVES, TRAITS

section = Section()

UPKEEP = "constant-end"


class Power(Struct, frozen=True):
    name: str
    adds: dict[str, int] = {}
    """By trait, at full strength."""
    end: int = 0
    """For each phase."""
    on: bool = False
    text: str = ""
    points: int = 0
    """How much of a variable slot it runs on. With none, it runs on all."""
    starts_on: bool | None = None
    """Whether it was written as on. None where that was not stored, and `on` must stand in."""

    def as_built(self) -> "Power":
        on = self.on if self.starts_on is None else self.starts_on
        return replace(self, on=on, points=0, starts_on=on)


class Slot(Struct, frozen=True):
    name: str
    """That of a power or an attack."""
    points: int
    variable: bool = False


class Multipower(Struct, frozen=True):
    name: str
    reserve: int
    slots: tuple[Slot, ...] = ()


@section.record
class Powers(Record, frozen=True):
    kind = "switched-powers"
    personal = True
    items: tuple[Power, ...] = ()
    multipowers: tuple[Multipower, ...] = ()

    __hash__ = hash_by_id

    def power(self, called: str) -> Power | None:
        return next((each for each in self.items if fold(each.name) == fold(called)), None)

    def multipower(self, called: str) -> Multipower | None:
        return next((each for each in self.multipowers if fold(each.name) == fold(called)), None)

    def slot(self, called: str) -> tuple[Multipower, Slot] | None:
        slots = ((whole, each) for whole in self.multipowers for each in whole.slots)
        return next((each for each in slots if fold(each[1].name) == fold(called)), None)

    def draws(self, power: Power) -> int:
        """The points of a reserve that it takes while it is on."""
        if not (found := self.slot(power.name)):
            return 0
        slot = found[1]
        return min(power.points, slot.points) if slot.variable and power.points else slot.points

    def running(self, whole: Multipower) -> list[Power]:
        return [power for each in whole.slots if (power := self.power(each.name)) and power.on]

    def free(self, whole: Multipower) -> int:
        return whole.reserve - sum(map(self.draws, self.running(whole)))

    def gives(self, power: Power) -> dict[str, int]:
        """What it adds while it is on, its END included. Part of a slot gives that part, rounded down."""
        adds, end = dict(power.adds), power.end
        if power.points and (found := self.slot(power.name)):
            part, whole = self.draws(power), found[1].points
            adds = {name: int(amount * part / whole) for name, amount in adds.items()}
            end = end and max(end * part // whole, 1)
        return {**adds, UPKEEP: end} if end else adds

    def with_power(self, new: Power) -> "Powers":
        held = {fold(each.name): each for each in (*self.items, new)}
        return replace(self, items=tuple(held.values()))

    def with_multipower(self, new: Multipower) -> "Powers":
        held = {fold(each.name): each for each in (*self.multipowers, new)}
        return replace(self, multipowers=tuple(held.values()))

    def without_slot(self, called: str) -> "Powers":
        if not (found := self.slot(called)):
            return self
        whole, slot = found
        return self.with_multipower(replace(whole, slots=tuple(each for each in whole.slots if each != slot)))

    def crowded_out(self, first: str = "") -> Iterator[Power]:
        """The powers that are on and have no room. The one named is served first, then each in order."""
        for whole in self.multipowers:
            left = whole.reserve
            for each in sorted(self.running(whole), key=lambda each: each.name != first):
                if self.draws(each) > left:
                    yield each
                else:
                    left -= self.draws(each)

    def as_built(self, s: State) -> "Powers":
        built = replace(self, items=tuple(each.as_built() for each in self.items))
        for each in list(built.crowded_out()):
            built = built.with_power(replace(each, on=False, starts_on=False))
        return built


def powers(s: State, who: str) -> Powers:
    return s.of(Powers, who)


def put_powers(d: Draft, new: Powers, first: str = "") -> list[str]:
    """Switches off whatever a reserve has no room for, and returns their names."""
    who, stopped = new.id, list(new.crowded_out(first))
    for each in stopped:
        new = new.with_power(replace(each, on=False))
    moved = dict.fromkeys(name for each in (*powers(d, who).items, *new.items) for name in each.adds)
    before = {name: trait(d, who, name) for name in moved}
    d.put(new)
    for name, stood in before.items():
        if trait(d, who, name) != stood:
            FIGURE_MOVES(d, who, name, stood)
    return [each.name for each in stopped]


def in_words(s: State, gives: dict[str, int]) -> str:
    known = TRAITS.named(s)
    return ", ".join(
        f"{amount} END a phase" if name == UPKEEP else f"{signed(amount)} {known[name].label}"
        for name, amount in gives.items()
    )


@section.answers(ADJUST)
def _while_on(s: State, who: str, called: str) -> Iterable[Adjust]:
    if not (held := s.get(Powers, who)):
        return ()
    return [
        Adjust(held.gives(each).get(called, 0))
        for each in held.items
        if each.on and (called in each.adds or called == UPKEEP)
    ]
