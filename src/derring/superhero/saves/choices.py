"""What an attack's form lets a character choose from, and what they chose last."""

from collections.abc import Iterator, Sequence

from derring.core.args import Choice, Speaker
from derring.core.assembly import MOVES
from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS
from derring.core.module import Section
from derring.core.move import Move
from derring.core.state import Record, State
from derring.play.powers.power import PowerName, power, powers, rank_now
from derring.play.powers.uses import UsePower
from derring.superhero.boosts import feat_ranks
from derring.superhero.maneuvers import ManeuverMove
from derring.superhero.saves.maneuvers import Forceful, Skilled
from derring.superhero.saves.uses import is_attack

section = Section()

MANEUVERS = ("grab", "trip", "disarm", "feint", "demoralize", "aim", "aid", "defend")
AID_DEFENSE = "aid their defense"


@section.record
class Chosen(Record, frozen=True):
    """A character's latest attack, as its form had it."""

    kind = "chosen-attack"
    personal = True
    power: str = ""
    targets: tuple[str, ...] = ()
    maneuver: str = ""
    options: tuple[tuple[str, int | bool | str], ...] = ()
    """Its other fields, by name."""


@section.on(MOVE_BEGINS, given=Chosen)
def _used_without_the_form(d: Draft, move: Move) -> None:
    if isinstance(move, UsePower) and d.get(Chosen, move.who):
        held = power(d, move.who, move.power)
        if is_attack(d, move.who, held):
            d.put(Chosen(move.who, held.name, move.named()))


def use_line(s: State) -> type[UsePower]:
    """The game's own, which may take more than the shared one does."""
    line = MOVES(s).verbs[UsePower.verb]
    assert issubclass(line, UsePower)
    return line


def maneuver_line(s: State, maneuver: str) -> type[Move]:
    return MOVES(s).verbs[maneuver.split()[0]]


def can_make(s: State, who: str, called: str, maneuver: str) -> bool:
    """Whether a power can stand for Strength in a maneuver."""
    line = maneuver_line(s, maneuver)
    return issubclass(line, Forceful) and not any(line("", called, who=who).unfit(s))


def _maneuvers(s: State, who: str) -> Iterator[str]:
    for verb in MANEUVERS:
        if (line := MOVES(s).verbs.get(verb)) and issubclass(line, ManeuverMove):
            yield verb
            if issubclass(line, Skilled):
                others = (skill for skill, feat in line.skills.items() if feat and feat_ranks(s, who, feat))
                yield from (f"{verb} with {skill}" for skill in others)
            if AID_DEFENSE.startswith(verb):
                yield AID_DEFENSE


class ManeuverName(Choice, frozen=True):
    """One of the game's maneuvers, with each other skill that a feat lets the character make it with."""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return list(_maneuvers(speaker.state, speaker.who))


def weapons(s: State, who: str) -> list[str]:
    """The powers that can attack, or grab."""
    return [
        each.name
        for each in powers(s, who)
        if rank_now(s, who, each) and (is_attack(s, who, each) or can_make(s, who, each.name, MANEUVERS[0]))
    ]


class Weapon(PowerName, frozen=True):
    def choices(self, speaker: Speaker) -> Sequence[str]:
        return weapons(speaker.state, speaker.who)
