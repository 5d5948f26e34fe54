"""The designer's form: its fields in plain words, and the way from their text to a definition and back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct, field

from derring.core.text import counted, slug, whole
from derring.errors import Unreadable
from derring.play.rolls.calls import SORTS
from derring.rules.mechanics import definition
from derring.rules.mechanics.definition import ON_A_ROLL, ONLY_WITH, Mechanic
from derring.rules.mechanics.writer import as_tables

Values = dict[str, str]
"""What is typed, by keys such as `title`, `spends.2.effect` and `spends.2.cost.1`."""


class Field(Struct, frozen=True):
    key: str
    label: str
    kind: Literal["text", "number", "choice", "flag", "list", "points"] = "text"
    choices: Mapping[str, str] = field(default_factory=dict)
    """The first is the default."""
    hint: str = ""
    folded: bool = False


class Part(Struct, frozen=True):
    title: str
    noun: str
    most: int
    fields: tuple[Field, ...]


def _choice(key: str, label: str, choices: dict[str, str], **rest: Any) -> Field:
    return Field(key, label, "choice", choices, **rest)


WORD = Field("name", "Its word in typed lines", hint="made from its name", folded=True)
KINDS = ", ".join(SORTS[:3]) + "…"
UNDER = _choice("under", "A check succeeds by", {"": "Rolling high", "on": "Rolling low"})
"""For the chart and the trial. It is a ruling of the table's, and no key of the file."""
HEAD = (
    Field("title", "Name of the mechanic"),
    Field("dice", "The game’s dice", hint="d20"),
    UNDER,
    Field("blurb", "What it is like", folded=True),
    Field("credit", "The game that it follows", folded=True),
    WORD,
)
HOLDERS = {"seat": "Each player", "party": "The party", "gm": "The GM, in secret"}
REFILLS = {
    "session": "Each session",
    "fight": "As a fight starts",
    "short-rest": "At a short rest",
    "long-rest": "At a long rest",
    "never": "Never",
}
EFFECTS = {
    "add": "Adds to a roll",
    "reroll": "Rolls again",
    "advantage": "Rolls twice at once",
    "at-least": "Raises low dice",
    "succeed": "Makes a roll succeed",
    "clear": "Ends a condition",
    "action": "Gives another action",
    "story": "Changes the story",
}
WHENS = {
    "open": "After the roll",
    "unannounced": "Before the GM tells",
    "before": "Before the roll",
}
TARGETS = {"own": "Oneself", "others": "Someone else", "anyone": "Anyone"}
PERIODS = {"": "No limit"} | {each: f"Once a {each}" for each in ("roll", "round", "fight", "session")}
TRIGGERS = {
    "natural-lowest": "The lowest dice",
    "natural-highest": "The highest dice",
    "failure": "A failure",
    "success": "A success",
}
POOL = (
    Field("title", "Name of the pool"),
    _choice("holder", "Who holds it", HOLDERS),
    Field("start", "Starts at", "number", hint="0"),
    _choice("refill", "Refills", REFILLS),
    Field("most", "Holds at most", "number", hint="no limit", folded=True),
    Field("keep-extra", "A refill never lowers it", "flag", folded=True),
    WORD,
)
SPEND = (
    Field("title", "Name on the button"),
    _choice("effect", "What it does", EFFECTS),
    Field("amount", "How much", "number", hint="2 or d6"),
    _choice("keep", "Which roll counts", {"better": "The better", "new": "The new one"}),
    Field("conditions", "Which conditions", "list", hint="dazed, stunned"),
    Field("text", "What the player may ask"),
    Field("cost", "Cost in", "points"),
    _choice("when", "When", WHENS),
    _choice("once-per", "How often", PERIODS),
    _choice("target", "Whom it helps", TARGETS, folded=True),
    Field("rolls", "Only these rolls", "list", hint=KINDS, folded=True),
    Field("lift", "New dice this low gain as much", "number", hint="0", folded=True),
    Field("gives", "Adds to", "points", folded=True),
    Field("fatigue", "Steps of fatigue", "number", hint="0", folded=True),
    Field("group", "Shares its limit with the group", folded=True),
    WORD,
)
OFF_A_ROLL = _choice("once-per", "How often", {key: PERIODS[key] for key in PERIODS if key != "roll"})
EARN = (
    Field("title", "Name of the reward"),
    _choice("on", "Earned on", TRIGGERS),
    Field("gain", "Gain in", "points"),
    Field("rolls", "Only these rolls", "list", hint=KINDS, folded=True),
    WORD,
)
PARTS = {
    "pools": Part("Points", "pool", definition.MOST_POOLS, POOL),
    "spends": Part("What they buy", "spend", definition.MOST_SPENDS, SPEND),
    "earns": Part("How more are earned", "reward", definition.MOST_EARNS, EARN),
}
BLANK = {
    "title": "My mechanic",
    "pools.1.title": "Daring",
    "pools.1.start": "3",
    "spends.1.title": "Try harder",
    "spends.1.cost.1": "1",
    "spends.1.amount": "d6",
    "spends.1.once-per": "roll",
}
"""The least that works, so that the rules and the chart are there from the start."""


class Box(Struct, frozen=True):
    """One control of the form."""

    key: str
    label: str
    field: Field
    value: str
    applies: bool
    pool: str = ""
    """For points, the row of their pool."""


class Form:
    def __init__(self, values: Mapping[str, str]) -> None:
        self.values = dict(values)
        for name, part in PARTS.items():
            if len(self.rows(name)) > part.most:
                raise Unreadable(f"A mechanic can have at most {counted(part.most, part.noun)}.")

    @classmethod
    def of(cls, mechanic: Mechanic, keep_names: bool = False) -> "Form":
        """Unless `keep_names`, a word that follows from its title goes on following it."""
        tables = as_tables(mechanic)
        pools = {name: number for number, name in enumerate(tables.get("pools", {}), 1)}
        rows = {"": {key: value for key, value in tables.items() if key not in PARTS}}
        for part in PARTS:
            for number, (name, keys) in enumerate(tables.get(part, {}).items(), 1):
                rows[f"{part}.{number}."] = {"name": name, **keys}
        values: Values = {}
        for row, keys in rows.items():
            keys.setdefault("title", definition.Named(keys["name"]).label)
            if not keep_names and _word(keys["title"]) == keys["name"]:
                del keys["name"]
            for key, value in keys.items():
                if isinstance(value, dict):
                    values |= {f"{row}{key}.{pools[pool]}": str(points) for pool, points in value.items()}
                else:
                    values[row + key] = ", ".join(value) if isinstance(value, list) else str(value)
        return cls(values)

    def rows(self, part: str) -> list[str]:
        """The prefix of each of its rows' keys, such as `spends.2.`."""
        found = (key.split(".") for key in self.values)
        numbers = {words[1]: None for words in found if words[0] == part and len(words) > 2}
        return [f"{part}.{number}." for number in numbers]

    def add(self, part: str) -> None:
        taken = self.rows(part)
        row = next(row for n in range(1, len(taken) + 2) if (row := f"{part}.{n}.") not in taken)
        self.values[f"{row}title"] = ""
        if (points := {"spends": "cost", "earns": "gain"}.get(part)) and (pools := self.rows("pools")):
            self.values[f"{row}{points}.{_number(pools[0])}"] = "1"

    def remove(self, row: str) -> None:
        self.values = {key: value for key, value in self.values.items() if not key.startswith(row)}

    def title(self, row: str) -> str:
        return self.values.get(f"{row}title", "").strip()

    @property
    def under(self) -> bool:
        return self.values.get(UNDER.key) == "on"

    def name(self, row: str) -> str:
        return self.values.get(f"{row}name", "").strip() or _word(self.title(row))

    def boxes(self, row: str) -> Iterator[Box]:
        """The controls of a row, or with `""` those of the mechanic itself."""
        effect = self.values.get(f"{row}effect") or next(iter(EFFECTS))
        for each in PARTS[row.partition(".")[0]].fields if row else HEAD:
            key, applies = row + each.key, _applies(each.key, effect)
            if each.kind != "points":
                shown = OFF_A_ROLL if each.key == OFF_A_ROLL.key and effect not in ON_A_ROLL else each
                value = self.values.get(key, "")
                if shown.choices and value not in shown.choices:
                    value = next(iter(shown.choices))
                yield Box(key, each.label, shown, value, applies)
                continue
            for pool in self.rows("pools"):
                label, own = f"{each.label} {self.title(pool) or 'points'}", f"{key}.{_number(pool)}"
                yield Box(own, label, each, self.values.get(own, ""), applies, pool)

    def unnamed(self) -> dict[str, str]:
        """What is wrong with the names, which must be put right before there is a file to check."""
        faults = {}
        for rows in ([""], *map(self.rows, PARTS)):
            names = [self.name(row) for row in rows]
            for place, (row, name) in enumerate(zip(rows, names, strict=True)):
                if not name:
                    faults[f"{row}title"] = "Give it a name."
                elif name in names[:place]:
                    faults[f"{row}title"] = "Another has this name."
        return faults

    def tables(self) -> dict[str, Any]:
        """Plain values in the shape of a file, from the fields that apply."""
        tables = {"name": self.name(""), **self._keys("")}
        for part in PARTS:
            if rows := self.rows(part):
                tables[part] = {self.name(row): self._keys(row) for row in rows}
        return tables

    def key_of(self, path: tuple[str, ...]) -> str:
        """The control that stands for a key of the file, or the nearest to it."""
        row, rest = "", path
        if len(path) > 1 and path[0] in PARTS:
            row = next((each for each in self.rows(path[0]) if self.name(each) == path[1]), "")
            rest = path[2:]
        if not path:
            return ""
        key, *pool = rest or ("name",)
        if key == "name" and not self.values.get(f"{row}name"):
            key = "title"
        boxes = [box for box in self.boxes(row) if box.field.key == key and box.applies]
        exact = [box for box in boxes if box.pool and [self.name(box.pool)] == pool]
        return next((box.key for box in exact or boxes), f"{row}title" if row else "")

    def _keys(self, row: str) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        for box in self.boxes(row):
            key, text = box.field.key, box.value.strip()
            if not box.applies or not text or key in (WORD.key, UNDER.key):
                continue
            if not box.pool:
                keys[key] = _value(box.field, text)
            elif whole(text) != 0:
                keys.setdefault(key, {})[self.name(box.pool)] = _value(box.field, text)
        return keys


def _applies(key: str, effect: str) -> bool:
    """Advantage is always bought before the roll, so the form does not ask."""
    return effect in ONLY_WITH.get(key, (effect,)) and (key, effect) != ("when", "advantage")


def _word(title: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", slug(title)))
    return "-".join(words)[: definition.LONGEST_NAME].rstrip("-")


def _number(row: str) -> str:
    return row.split(".")[1]


def _value(field: Field, text: str) -> object:
    """Text that is no number stays text, for the reader to take as dice or to refuse."""
    if field.kind == "flag":
        return True
    if field.kind == "list":
        return [word.strip() for word in text.split(",") if word.strip()]
    if field.kind in ("number", "points") and (number := whole(text)) is not None:
        return number
    return text
