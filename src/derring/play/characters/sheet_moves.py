"""The lines that set many traits at once, or one skill or feat (SH-10)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar

from derring.core.args import Label, Number, Speaker, Word
from derring.core.draft import Draft
from derring.core.limits import LONGEST_LIST, list_is_full
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import listing, possessive, unknown
from derring.errors import Reason, Unreadable
from derring.play.characters.character import does, figure, listed, name, subject
from derring.play.characters.edits import SheetEdit
from derring.play.characters.feats import Feat
from derring.play.characters.lists import Ranked, item_key, read_list, write_list
from derring.play.characters.skills import Skill
from derring.play.characters.traits import AUTO, Trait, TraitPairs, set_traits
from derring.play.hooks import FEATS, SKILLS, TRAITS
from derring.play.rolls.named import roll_key

section = Section()

RANKS = Number("Ranks", -999_999, 999_999)


@section.move
class WriteSheet(SheetEdit):
    """Set several of a character's traits in one move. Those not named stay as they are. Where a figure
    follows an ability until it is typed, `auto` makes it follow again."""

    verb, rule = "sheet", "SH-10"
    traits: Annotated[dict[str, int | str], TraitPairs("Traits")]

    def apply(self, d: Draft) -> None:
        known = TRAITS.named(d)
        written = [_in_words(known[key], value) for key, value in self.traits.items()]
        d.say(figure(d, self.target, f"{possessive(name(d, self.target))} sheet has {listing(written)}."))
        set_traits(d, self.target, self.traits)


def _in_words(known: Trait, value: int | str) -> str:
    if known.follows and value == AUTO:
        return f"{known.label} following {known.follows}"
    return f"{known.label} {'none' if value == '' else value}"


def with_item(items: Iterable[Ranked], called: str, ranks: int | None) -> tuple[Ranked, ...]:
    """The list with this item added, or changed in its place. With no ranks it is taken off."""
    if not called:
        raise Unreadable("Each item of a list needs a name.")
    held = {each.key: each for each in items}
    key = next((each.key for each in held.values() if roll_key(each.name) == roll_key(called)), "")
    if ranks is None:
        return tuple(each for each in held.values() if each.key != key)
    new = Ranked(key, held[key].name, ranks) if key else Ranked(item_key(called), called, ranks)
    if read_list(write_list([new])).items != (new,):
        raise Unreadable(f'"{called}" would be read as several items. Leave out its commas and numbers.')
    if not key and len(held) >= LONGEST_LIST:
        raise list_is_full()
    return tuple({**held, new.key: new}.values())


def on_offer(s: State, trait: str) -> Sequence[Skill | Feat]:
    """What the game lists for one of a sheet's lists."""
    return SKILLS.all(s) if trait == "skills" else FEATS.all(s) if trait == "feats" else ()


class NewItem(Label, frozen=True):
    of: str = ""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in on_offer(speaker.state, self.of)]


class HeldItem(Label, frozen=True):
    of: str = ""
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in listed(speaker.state, speaker.so_far.get("target", ""), self.of).items]

    def read(self, word: Word, speaker: Speaker) -> str:
        for each in self.choices(speaker):
            if roll_key(each) == roll_key(word.text):
                return each
        raise unknown(self.label.lower(), word.text, self.choices(speaker))


class ListEdit(SheetEdit):
    rule = "SH-10"
    trait: ClassVar[str]

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.trait not in TRAITS.named(s):
            yield Reason("SH-10", f"This game's sheets have no {self.trait}.", firm=True)

    def write(self, d: Draft, called: str, ranks: int | None) -> None:
        who = self.target
        items = with_item(listed(d, who, self.trait).items, called, ranks)
        if ranks is None:
            d.say(figure(d, who, f"{name(d, who)} no longer {does(d, who, 'has')} {called}."))
        else:
            d.say(figure(d, who, f"{subject(d, who, 'has')} {called} {ranks}."))
        set_traits(d, who, {self.trait: write_list(items)})


@section.move
class AddSkill(ListEdit):
    """Give a character a skill, or change its ranks. A subject goes in brackets: "Craft (chemical)"."""

    verb, trait = "add-skill", "skills"
    skill: Annotated[str, NewItem("Skill", of="skills")]
    ranks: Annotated[int, RANKS]

    def apply(self, d: Draft) -> None:
        self.write(d, self.skill, self.ranks)


@section.move
class DropSkill(ListEdit):
    """Take a skill off a character's sheet."""

    verb, trait = "drop-skill", "skills"
    skill: Annotated[str, HeldItem("Skill", of="skills")]

    def apply(self, d: Draft) -> None:
        self.write(d, self.skill, None)


@section.move
class AddFeat(ListEdit):
    """Give a character a feat or an advantage, or change its ranks."""

    verb, trait = "add-feat", "feats"
    feat: Annotated[str, NewItem("Name", of="feats")]
    ranks: Annotated[int, Number("Ranks", 1, RANKS.high)] = 1

    def apply(self, d: Draft) -> None:
        self.write(d, self.feat, self.ranks)


@section.move
class DropFeat(ListEdit):
    """Take a feat or an advantage off a character's sheet."""

    verb, trait = "drop-feat", "feats"
    feat: Annotated[str, HeldItem("Name", of="feats")]

    def apply(self, d: Draft) -> None:
        self.write(d, self.feat, None)
