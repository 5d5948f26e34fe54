"""The rows of a game's tables of effects and modifiers."""

from typing import Literal

from msgspec import Struct, field

Measure = Literal["", "speed", "distance", "mass", "time", "haste", "points"]
"""What a figure is a rank of. With none it is the effect's rank, and no more."""
When = Literal["declared", "attacked", "turn", "first-turn"]
"""When the GM is reminded: as it is declared, as its owner is attacked, or as a turn of theirs starts."""
RESISTED_BY = ("toughness", "fortitude", "will", "dodge")
REFLEX = "reflex"
"""Stands for Dodge in a game that has no such save."""


class Scale(Struct, frozen=True, forbid_unknown_fields=True):
    """How an effect's figure follows from its rank (PP-5)."""

    measure: Measure = ""
    times: int = 1
    plus: int = 0


class Bonus(Struct, frozen=True, forbid_unknown_fields=True):
    """What an effect adds to some traits or rolls while it is on."""

    to: tuple[str, ...]
    each: int = 1
    every: int = 1
    """It adds `each` for every so many ranks."""
    rounds_up: bool = False
    totals: tuple[int, ...] = ()
    """In place of `each`: what it comes to at each step. It goes no further than the last."""

    def at(self, rank: int) -> int:
        steps = -(-rank // self.every) if self.rounds_up else rank // self.every
        return (0, *self.totals)[min(steps, len(self.totals))] if self.totals else steps * self.each


class EffectKind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    type: str
    action: str
    range: str
    duration: str
    base: float = 0
    """Its cost a rank."""
    plays_as: str = ""
    """The effect whose home it shares, if not its namesake's."""
    options: tuple[float, ...] = ()
    """The lowest base that its options have, and the highest if there is one."""
    flat: int = 0
    least_per_rank: int | None = None
    godhood: bool = False
    free_parameters: bool = False
    """Its parameters change for nothing, even to or from instant."""
    never_free: bool = False
    """It cannot be bought up to a free action or a reaction."""
    never_quicker: bool = False
    """It takes at least a standard action."""
    own_reaction: int = 0
    """What its action is worth, where that is a reaction with no Aura."""
    defenses: tuple[str, ...] = ()
    """Those that it may be resisted by; the first unless another is chosen."""
    about: str = ""
    """What `against=` means for it."""
    conditions: tuple[tuple[str, ...], ...] = ()
    """What it can give at each degree. The first of each is the default."""
    by_sense: dict[str, str] = field(default_factory=dict)
    """The one condition that it gives instead, for each sense that `against=` can name."""
    stacks: bool = False
    """Each failure makes its victim worse than before, whoever caused that."""
    tires: bool = False
    """Its degrees are steps of the victim's own fatigue."""
    physical: bool = False
    """What it gives is escaped, and no later save ends it."""
    new_save_rounds: int = 0
    """How many rounds pass between the new saves that it brings, if it brings any."""
    new_save: str = ""
    """What those are made with, if not its defense."""
    users_clock: bool = False
    """What it takes comes back on its user's turns, and not on its victim's."""
    scale: Scale = Scale()
    """A row that names a measure here is shown on the sheet by it, and needs no home for that."""
    bonuses: tuple[Bonus, ...] = ()
    figures: dict[str, float] = field(default_factory=dict)
    """Any others that its home reads, which says what they mean."""
    played: bool = False
    """The table works it out, so it has a home in effects/. Any other is left to the GM."""
    reminder: When = "declared"
    """When that matters, unless the table works it out or shows its figure."""
    notes: str = ""

    @property
    def home(self) -> str:
        return self.plays_as or self.name

    @property
    def bases(self) -> tuple[float, float | None]:
        low, *high = self.options or (self.base, self.base)
        return low, high[0] if high else None


class Ready(Struct, frozen=True, forbid_unknown_fields=True):
    """A well-known power, such as Blast. Naming it fills in these words of a line, and builds its effect."""

    name: str
    effect: str
    base: float
    """What it comes to a rank. It is only shown."""
    action: str = ""
    range: str = ""
    duration: str = ""
    defense: str = ""
    modifiers: str = ""
    against: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    """More effects that come with it, at the same rank."""
    asks: tuple[str, ...] = ()
    """The keys that the builder shows for it, though its effect folds them away."""
    notes: str = ""


class ModifierKind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    side: Literal["extra", "flaw"]
    kind: Literal["rank", "doubling", "flat", "free", "share", "array", "fifths"] = "free"
    """`array` pays for a place in an array. `fifths` counts for each 5 points of a power and its array."""
    effect: str = ""
    """The one effect that has it. There it hides a general modifier of the same name."""
    cost: int = 0
    flat: int = 0
    """What it costs once, however many times it is taken."""
    share: tuple[int, int] = (0, 1)
    least: int = 1
    most: int | None = None
    cap: Literal["", "rank", "half-defense"] = ""
    records: str = ""
    """The parameter whose change it only records, and which is charged in its place."""
    sets: str = ""
    """The value that naming it gives that parameter. It is then not kept as a modifier."""
    steps: int = 0
    """How far each of it moves that parameter, unless the line gives a value."""
    by_rank: bool = False
    """With no number, it is taken once for each rank."""
    whole_power: bool = False
    gives_range: bool = False
    """It is for effects that start out personal, and makes them close."""
    shares_permanent: bool = False
    """It gives a range even to a permanent effect."""
    keeps_price: bool = False
    """The action that it gives its effect is not charged for."""
    changes_defense: bool = False
    types: tuple[str, ...] = ()
    ranges: tuple[str, ...] = ()
    durations: tuple[str, ...] = ()
    """These three are what the effect must be, as built. Empty means anything."""
    suits: tuple[str, ...] = ()
    """Ranges outside which it is allowed, but pointless."""
    needs: tuple[str, ...] = ()
    """The effect must have one of these too."""
    excludes: tuple[str, ...] = ()
    played: bool = False
    """It has a home in modifiers/."""
    plays_as: str = ""
    """The modifier whose home it shares, if not its namesake's."""
    reminds: bool = False
    """In this game there is more to it than the table works out, so the GM is reminded of it too."""
    built_in: bool = False
    """It changes only a price or a parameter, or its effect's home deals with it."""
    reminder: When = "declared"
    """When it matters, if it is the GM's to apply."""
    notes: str = ""

    @property
    def home(self) -> str:
        return self.plays_as or self.name
