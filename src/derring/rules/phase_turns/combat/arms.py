"""The attacks on a sheet: their dice and their END (HC-2, HC-3, HC-6)."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from derring.core.args import Arg, Speaker, Word
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.state import Record, State
from derring.core.text import fold, plain_signs, unknown
from derring.errors import Unreadable
from derring.play.characters.traits import trait
from derring.play.hooks import SHEET
from derring.rules.phase_turns.characters.sheet import nearest
from derring.rules.phase_turns.characters.vitals import VITALS
from derring.rules.phase_turns.combat.martial_arts import WITH_OWN_DICE, martial

section = Section()

STR_A_DIE = section.number("str-a-die", 5, "HC-2", "How much STR gives a plain strike one die?", 1)
STR_AN_END = section.number("str-an-end", 10, "HC-6", "How much STR used costs 1 END?", 1)
POINTS_AN_END = section.number(
    "points-an-end", 10, "HC-6", "How many Active Points of a power cost 1 END?", 1
)
POINTS_A_CLASS = section.number("points-a-dc", 5, "HC-16", "How many Active Points is a damage class?", 1)
MOST_DICE = 99
MOST_SHOTS = 100
STRIKE = "Strike"
KINDS = ("killing", "mental", "entangle", "flash", "drain", "aid")
MOVABLE = ("str", "dex", "con", "int", "ego", "pre", "ocv", "dcv", "spd", "pd", "ed", "rec", *VITALS)
"""What a Drain or an Aid can move."""


class Damage(Struct, frozen=True, cache_hash=True):
    """`2½d6+1` is two dice, a half die and 1."""

    dice: int
    half: bool = False
    plus: int = 0

    @property
    def most(self) -> int:
        return max(6 * self.dice + 3 * self.half + self.plus, 0)

    def __str__(self) -> str:
        dice = f"{self.dice or ''}½" if self.half else str(self.dice)
        return f"{dice}d6{self.plus:+}" if self.plus else f"{dice}d6"


def read_damage(text: str) -> Damage:
    found = re.fullmatch(
        r"([0-9]{0,2}) ?(½|\.5|1/2)?(?:d6)?([+-][0-9]{1,2})?", plain_signs(text.strip().lower())
    )
    if not found or not (found[1] or found[2] or "d6" in text.lower()):
        raise Unreadable(
            f'Damage looks like 8d6, 2d6+1 or 2½d6, with at most {MOST_DICE} dice, not "{text}".'
        )
    return Damage(int(found[1] or not found[2]), bool(found[2]), int(found[3] or 0))


class Arm(Struct, frozen=True, cache_hash=True, dict=True):
    name: str
    damage: Damage
    killing: bool = False
    energy: bool = False
    end: int = 0
    ocv: int = 0
    ranged: bool = False
    adds_str: bool = False
    mental: bool = False
    entangle: bool = False
    flash: bool = False
    drain: str = ""
    aid: str = ""
    """These two are the trait that it moves."""
    piercing: bool = False
    penetrating: bool = False
    nnd: str = ""
    """The condition that keeps it out."""
    autofire: int = 0
    area: bool = False
    charges: int = 0
    str_min: int = 0
    """Only the STR over this adds to it."""
    thinned: int = 0
    """The quarters of advantages by which each damage class takes more STR."""

    @cached_property
    def kind(self) -> str:
        """One of `KINDS`, or `normal`."""
        return next((each for each in KINDS if getattr(self, each)), "normal")

    @cached_property
    def wounds(self) -> bool:
        """Whether it does STUN, as against having an effect of its own."""
        return not (self.entangle or self.flash or self.drain or self.aid)

    @cached_property
    def does_body(self) -> bool:
        """Whether it is a normal or killing attack that can do BODY."""
        return self.wounds and not (self.mental or self.nnd)

    @property
    def by_half_dice(self) -> bool:
        """Whether a damage class is half of one of its dice."""
        return bool(self.mental or self.nnd or self.drain or self.aid or self.entangle)

    def __str__(self) -> str:
        words = (
            key.replace("_", "-") + ("" if value is True else f" {value}")
            for key in ("killing", "energy", *QUALITIES)
            if (value := getattr(self, key))
        )
        return " ".join([str(self.damage), *words])


QUALITIES = Arm.__struct_fields__[Arm.__struct_fields__.index("ranged") :]


@section.record
class Arms(Record, frozen=True):
    kind = "attacks"
    personal = True
    items: tuple[Arm, ...] = ()

    def as_built(self, s: State) -> "Arms":
        return self


@remembered
def arms(s: State, who: str) -> tuple[Arm, ...]:
    """The character's attacks, then the plain strike that everyone has, then those of martial maneuvers."""
    own = s.of(Arms, who).items
    if all(fold(each.name) != fold(STRIKE) for each in own):
        own += (plain_strike(s, who),)
    return tuple(sorted(own, key=lambda each: bool(martial(s, who, each.name))))


def plain_strike(s: State, who: str) -> Arm:
    return Arm(STRIKE, str_dice(s, strength(s, who)), end=str_end(s, who))


def strength(s: State, who: str) -> int:
    return max(trait(s, who, "str"), 0)


def str_dice(s: State, points: int, more: int = 0) -> Damage:
    """The dice of a plain strike with so much STR, and so many more damage classes."""
    dice, over = divmod(points, STR_A_DIE(s))
    return Damage(min(max(dice + more, 0), MOST_DICE), 2 * over > STR_A_DIE(s) and dice + more >= 0)


def str_end(s: State, who: str) -> int:
    return end_for(strength(s, who), STR_AN_END(s))


def own_attack(s: State, who: str, called: str) -> Arm | None:
    """The dice of the martial strike or grab of this name, if an attack has its name too."""
    if not (it := martial(s, who, called)) or it.works_as not in WITH_OWN_DICE:
        return None
    return next((each for each in s.of(Arms, who).items if fold(each.name) == fold(it.name)), None)


def end_for(points: int, per: int) -> int:
    """To the nearest, with a half in the character's favour, and at least 1 for any points at all."""
    return max(-nearest(-points, per), 1) if points else 0


def active_points(s: State, attack: Arm) -> int:
    """Those of its dice, with nothing for advantages (HC-16)."""
    dice, a_class = attack.damage, POINTS_A_CLASS(s)
    if attack.killing:
        return a_class * max(3 * dice.dice + 2 * dice.half + dice.plus, 0)
    half_dice = 2 * dice.dice + dice.half
    return a_class * half_dice if attack.by_half_dice else nearest(a_class * half_dice, 2)


def arm(s: State, who: str, called: str) -> Arm:
    for each in arms(s, who):
        if fold(called) in ("", fold(each.name)):
            return each
    raise unknown("attack", called, (each.name for each in arms(s, who)), listed=True)


def put_arm(d: Draft, who: str, new: Arm) -> None:
    held = {fold(each.name): each for each in d.of(Arms, who).items}
    d.put(Arms(who, tuple({**held, fold(new.name): new}.values())))


class ArmName(Arg, frozen=True):
    form = "choice"

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in arms(speaker.state, speaker.who or speaker.so_far.get("target", ""))]

    def read(self, word: Word, speaker: Speaker) -> str:
        return arm(speaker.state, speaker.who or speaker.so_far.get("target", ""), word.text).name

    def usage(self, field: str) -> str:
        return "ATTACK"


@section.answers(SHEET)
def _listed(s: State, who: str) -> Iterator[Figure]:
    for each in arms(s, who):
        yield Figure(each.name, f"{each}, {each.end} END", "Attacks")
