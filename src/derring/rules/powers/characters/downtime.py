"""Natural healing, as time passes outside a fight (PC-4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import counted
from derring.play.characters.character import figure
from derring.play.conditions.condition import amend, conditions, count_of, has, lift
from derring.play.sessions.intervals import HOUR, intervals, leave_to_gm
from derring.rules.powers.characters.health import MENDING, Health, heal, hp, is_hurt
from derring.superhero.downtime import REST, Rest
from derring.superhero.sheet import lacks

section = Section()

HP_HOURS = section.number("healing-hours", 8, "PC-4", "In how many hours does 1 HP come back by itself?", 1)
BRUISE_HOURS = section.number("bruise-hours", 1, "PC-4", "In how many hours does one bruise fade?", 1)


def _heal_naturally(d: Draft, who: str, seconds: int) -> None:
    bruises = next((each for each in conditions(d, who) if each.name == "bruised" and not each.timer), None)
    if not (bruises or is_hurt(d, who)) or has(d, who, "dead", "dying"):
        return
    if lacks(d, who, "stamina"):
        leave_to_gm(d, "With no Stamina nobody heals naturally, and repairs are the GM's to make.")
        return
    if seconds >= HOUR:
        leave_to_gm(d, "Healing is at its plain rate. Rest, treatment and Unrecoverable are left to the GM.")
    heal(d, who, intervals(d, who, MENDING, seconds, HP_HOURS(d) * HOUR, d.of(Health, who).lost))
    if bruises:
        faded = intervals(d, who, "bruised", seconds, BRUISE_HOURS(d) * HOUR, bruises.count)
        if faded == bruises.count:
            lift(d, who, lambda each: each == bruises)
        else:
            amend(d, who, bruises, replace(bruises, count=bruises.count - faded))


def _results(s: State, was: State, who: str) -> Iterator[str]:
    if gained := hp(s, who) - hp(was, who):
        yield f"{'regains' if gained > 0 else 'loses'} {figure(s, who, f'{abs(gained)} ')}HP"
    if faded := count_of(was, who, "bruised") - count_of(s, who, "bruised"):
        yield f"loses {counted(faded, 'bruise')}"


section.has(REST, Rest(_heal_naturally, _results))
