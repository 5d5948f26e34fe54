"""All that one seat may see, as plain values. This is the JSON of the `view` route, and what pages draw."""

from typing import Literal

from msgspec import Struct

from derring.core.panels import Card, Figure, Meter, SheetRoll, Tag

Place = Literal["main", "quick", "more", "card"]


class Why(Struct, frozen=True, gc=False):
    rule: str
    message: str


class Throw(Struct, frozen=True, gc=False, cache_hash=True):
    """A throw that real dice can stand in for: `count` of `faces`, written between one pair of brackets.

    A line's pairs of brackets follow the order of its throws; `[]` leaves one to the table. A `count` of
    0 is as many as were thrown, where dice may explode or be rolled again.
    """

    label: str
    shape: str
    count: int
    faces: tuple[str, ...]
    by_total: bool
    """`[=11]` will do in place of the faces."""


class Blank(Struct, frozen=True, gc=False, omit_defaults=True, cache_hash=True):
    """One argument. In a line it is `prefix` and then its value, and it is left out when empty.

    Text and choices go in double quotes, with any quote inside doubled. A `flag` that is on is its `prefix`
    alone, as is a `fixed` blank, which is not shown. `many` takes several of its choices, in order.
    In JSON, a field that has its default is left out.
    """

    name: str
    label: str
    kind: Literal["fixed", "text", "number", "choice", "many", "flag"]
    prefix: str = ""
    value: str = ""
    values: tuple[str, ...] = ()
    """Those of `many` that start chosen."""
    repeats: bool = False
    """`many` may take a choice again."""
    choices: tuple[str, ...] = ()
    """For `text`, suggestions only."""
    required: bool = False
    low: int | None = None
    high: int | None = None
    advanced: bool = False
    """Seldom needed, so a form may fold it away."""
    note: str = ""
    """A flag's price, and any reason against it."""
    throws: tuple[Throw, ...] = ()
    """Throws that a flag adds when it is on."""
    picks: tuple[str, ...] = ()
    """The character's name and the verb with which to ask for a pick-list, if it has one."""
    usual: int | None = None
    """What a number counts as if it is left empty, where that is known."""
    clears: bool = False
    """A `choice` that starts on someone may be set to nobody."""
    wording: tuple[tuple[str, str], ...] = ()
    """Choices, each with what a form calls it. The choice "" is to choose none."""
    bare: bool = False
    """The choices are words of the line itself, and so are not quoted."""


class Chances(Struct, frozen=True, gc=False):
    """`text` fits on a button. `ladder` has the chance of reaching each number, where a target is secret."""

    text: str
    exact: str = ""
    note: str = ""
    ladder: tuple[tuple[int, str], ...] = ()


class OfferView(Struct, frozen=True, gc=False, cache_hash=True):
    """A move that this seat could make now, or the rules that forbid it."""

    label: str
    verb: str
    line: str
    """The move as it stands; empty if a blank must be filled first."""
    who: str = ""
    """The character who makes it, or beside whom the GM's move stands; empty for the whole table."""
    place: Place = "more"
    card: int | None = None
    """With `place` card: which of `waiting` it answers."""
    group: str = ""
    help: str = ""
    note: str = ""
    """A warning or reminder to show with it."""
    price: tuple[str, ...] = ()
    reasons: tuple[Why, ...] = ()
    allow: bool = False
    """It is forbidden, and the GM can make it all the same by putting `force` before the line."""
    ask: bool = False
    """A tap opens its form, rather than making the move."""
    blanks: tuple[Blank, ...] = ()
    """If it has a form: the whole line, in order, with spaces between."""
    throws: tuple[Throw, ...] = ()
    odds: Chances | None = None
    stamp: str = ""
    """Send it with the line, and a tap that comes too late is refused."""
    about: str = ""
    """The label of the meter or figure beside which a sheet shows it, or the name of its encounter."""


class Unopened(OfferView, frozen=True, gc=False, cache_hash=True):
    """On a screen, an offer whose form is built when it is opened. It may have some `blanks` already."""

    form: bool = True


class CharacterView(Struct, frozen=True, gc=False, cache_hash=True):
    name: str
    hero: bool
    mine: bool
    """This seat moves for them."""
    acting: bool = False
    fighting: bool = False
    absent: bool = False
    hidden: bool = False
    down: bool = False
    count: int = 1
    meters: tuple[Meter, ...] = ()
    tags: tuple[Tag, ...] = ()
    figures: tuple[Figure, ...] = ()
    rolls: tuple[SheetRoll, ...] = ()
    editable: bool = False
    """Their sheet is open, and this seat may change it just now (SH-10)."""


class Waiting(Struct, frozen=True, gc=False):
    kind: str
    who: str
    card: Card
    sort: str = ""
    """Of a roll: its kind, such as `attack` or `initiative`."""
    step: bool = False
    """It is part of an action that is under way, as a declared use or the save against an attack is."""


class EncounterView(Struct, frozen=True):
    """The offers that stage or dismiss it have its name as their `about`."""

    name: str
    cast: str
    """Its rows, in words."""
    notes: str
    staged: bool
    """Someone whom it staged is at the table."""


class LogLine(Struct, frozen=True, gc=False, cache_hash=True):
    text: str
    kind: Literal["move", "undo", "redo"] = "move"
    secret: bool = False
    """Only the GM reads it so."""
    undone: bool = False
    """Its move has been taken back."""


class Ruling(Struct, frozen=True):
    """A setting: `ruling KEY VALUE` changes it. One with no choices is a number from the rules."""

    key: str
    rule: str
    question: str
    group: str
    value: str
    default: str
    choices: tuple[str, ...]
    numbers: tuple[int, int] | None
    free: bool = False
    """It takes any text, and its choices are suggestions."""


class View(Struct, frozen=True):
    game: str
    title: str
    role: Literal["gm", "player", "display"]
    session: int
    round: int
    """0 outside a fight."""
    turn: str
    """Who is acting; empty outside a fight, or if this seat may not know."""
    clock: str
    """Where play stands, in words, such as "Round 2"."""
    characters: tuple[CharacterView, ...]
    """In the order of turns, and then those who are not fighting."""
    meters: tuple[Meter, ...]
    """Pools that are no one character's."""
    waiting: tuple[Waiting, ...]
    last_throw: Card | None
    """The latest roll or pull that this seat may see, open or not."""
    offers: tuple[OfferView, ...]
    undo: OfferView | None
    """Its `note` says all that it would take back, the weightiest first."""
    redo: OfferView | None
    log: tuple[LogLine, ...]
    """Oldest first."""
    encounters: tuple[EncounterView, ...] = ()
    """For the GM alone."""
