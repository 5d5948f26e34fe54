"""Characters, the seats that play them, and who may know of them (T-9, T-10)."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from derring.core.args import Arg, Speaker, Word
from derring.core.assembly import MOVES
from derring.core.module import Section
from derring.core.state import GM, Record, State
from derring.core.text import fold, in_quotes, plural_verb, private, quote, secret, sounds_plural, unknown
from derring.play.characters.lists import NO_ITEMS, RankedList

section = Section()

ALL, PARTY = "@all", "@party"
NOT_NAMES = {"all": ALL, "party": PARTY, "gm": GM}
RESERVED = (*NOT_NAMES, "none")
TABLE_WORDS = ("undo", "redo", "force", "game", "expect", "refuse", "import")
"""Words that start a line but are no module's move."""


@section.record
class Character(Record, frozen=True):
    kind = "character"
    personal = True
    name: str = ""
    seat: str = ""
    """Empty for an NPC."""
    number: int = 0
    absent: bool = False
    hidden: bool = False
    minion: bool = False
    important: bool = False
    count: int = 1
    traits: dict[str, int | str] = {}  # noqa: RUF012 - msgspec copies an empty default
    mob: bool = False
    """It began as several, so its name may be a plural however few are left."""
    lists: dict[str, RankedList] = {}  # noqa: RUF012
    """The traits that are lists, such as skills and feats."""
    zeroed: tuple[str, ...] = ()
    """Figures that were left out when that meant 0. Where they would now follow, they count as typed."""
    size: int = 0
    """How many a mob was given, however many have since fallen or been split off."""

    @property
    def hero(self) -> bool:
        return bool(self.seat)

    @property
    def written(self) -> dict[str, int | str]:
        """Every trait that has been given, as a line would give it."""
        return {**self.traits, **{name: each.text for name, each in self.lists.items()}}

    def place(self) -> tuple[int, str]:
        return self.number, self.id

    def __hash__(self) -> int:
        return hash((self.id, self.count, *self.traits.values()))

    def as_built(self, s: State) -> "Character":
        count = max(self.size, self.count)
        return replace(self, name="", seat="", number=0, absent=False, count=count, size=0, mob=count > 1)


def character(s: State, who: str) -> Character:
    return s.of(Character, who)


def listed(s: State, who: str, name: str) -> RankedList:
    return s.of(Character, who).lists.get(name, NO_ITEMS)


def is_hero(s: State, who: str) -> bool:
    return bool(s.of(Character, who).seat)


def heroes(s: State) -> list[Character]:
    """Those who are present."""
    return [each for each in s.all(Character) if each.seat and not each.absent]


def seats(s: State) -> dict[str, list[Character]]:
    found: dict[str, list[Character]] = {}
    for each in s.all(Character):
        if each.seat:
            found.setdefault(each.seat, []).append(each)
    return found


def present_seats(s: State) -> dict[str, Character]:
    """Each seat that has a hero present, with the first of them."""
    found: dict[str, Character] = {}
    for hero in heroes(s):
        found.setdefault(hero.seat, hero)
    return found


def plays(s: State, seat: str, who: str) -> bool:
    return seat == GM or character(s, who).seat == seat


def sees(s: State, seat: str, who: str) -> bool:
    return seat == GM or not character(s, who).hidden


def seen_by(s: State, seat: str) -> list[Character]:
    return [each for each in s.all(Character) if seat == GM or not each.hidden]


def name(s: State, who: str) -> str:
    """For use in a sentence. A hidden NPC's name keeps the sentence from the players."""
    found = s.of(Character, who)
    return private(found.name, "someone") if found.hidden else found.name


def mention(s: State, who: str) -> str:
    """For a sentence that players get in any case. To them a hidden NPC is only "someone"."""
    found = s.of(Character, who)
    return secret(found.name, "someone") if found.hidden else found.name


def does(s: State, who: str, words: str) -> str:
    """Words that start with a verb, such as "is hit", made to agree with a mob such as "Guards"."""
    found = s.of(Character, who)
    if not (found.mob or found.count > 1) or not sounds_plural(found.name):
        return words
    verb, space, rest = words.partition(" ")
    return (secret(plural_verb(verb), verb) if found.hidden else plural_verb(verb)) + space + rest


def subject(s: State, who: str, words: str, called: Callable[[State, str], str] = name) -> str:
    """A name and the words that follow it: "Ash is hit", but "Guards are hit"."""
    found = s.of(Character, who)
    if not (found.hidden or found.mob or found.count > 1):
        return f"{found.name} {words}"
    return f"{called(s, who)} {does(s, who, words)}"


def figure(s: State, who: str, text: str, public: str = "") -> str:
    """Words that hold a character's figures, which for an NPC are the GM's alone."""
    return text if s.of(Character, who).seat else secret(text, public)


def named(s: State, text: str, seat: str = GM) -> Character | None:
    wanted = fold(text)
    found = s.get(Character, wanted)
    if found is None or fold(found.name) != wanted:
        found = next((each for each in s.all(Character) if fold(each.name) == wanted), None)
    return found if found and (seat == GM or not found.hidden) else None


def must_be_named(s: State, text: str, seat: str = GM) -> Character:
    if found := named(s, text, seat):
        return found
    raise unknown("name", text, (each.name for each in seen_by(s, seat)))


def spelled(s: State, who: str) -> str:
    """A name as a line or a fact must spell it."""
    text = character(s, who).name
    key = fold(text)
    plain = text[:1].isalpha() and key not in MOVES(s).keywords and key not in TABLE_WORDS
    return quote(text) if plain else in_quotes(text)


class Name(Arg, frozen=True):
    """A character that the speaker may know of, or one of the words in `also`."""

    also: tuple[str, ...] = ()
    only_heroes: bool = False
    others: bool = False
    """These two narrow what a form suggests. What is legal is the move's business."""
    usual: bool = False
    """Although a line may leave it out, a form has no choice of nobody."""
    form = "choice"

    def fits(self, word: Word, speaker: Speaker) -> bool:
        return fold(word.text) in self.also or named(speaker.state, word.text, speaker.seat) is not None

    def read(self, word: Word, speaker: Speaker) -> str:
        if fold(word.text) in self.also:
            return NOT_NAMES[fold(word.text)]
        return must_be_named(speaker.state, word.text, speaker.seat).id

    def show(self, value: str, state: State) -> str:
        return value[1:] if value in NOT_NAMES.values() else character(state, value).name

    def write(self, value: str, state: State) -> str:
        return value[1:] if value in NOT_NAMES.values() else spelled(state, value)

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [
            *(
                each.name
                for each in seen_by(speaker.state, speaker.seat)
                if (each.hero or not self.only_heroes) and not (self.others and each.id == speaker.who)
            ),
            *self.also,
        ]

    def usage(self, field: str) -> str:
        return "OTHER" if self.others else "NAME"
