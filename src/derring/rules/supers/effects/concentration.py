"""When a concentration or a sustained power goes off (SP-9)."""

from collections.abc import Iterator

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.panels import Tag
from derring.core.pending import begin
from derring.core.state import State
from derring.core.text import fold, possessive
from derring.play.characters.character import is_hero, name, subject
from derring.play.characters.lastings import lasting
from derring.play.characters.modifiers import itemised
from derring.play.conditions.condition import is_down
from derring.play.fights.clock import in_fight, takes_turns
from derring.play.hooks import (
    CONDITION_BEGINS,
    PANEL,
    POWER_RENAMED,
    POWER_STOPS,
    ROLLS,
    TURN_ENDS,
    TURN_MISSED,
    USE_RESOLVES,
)
from derring.play.powers.power import find_power, power, powers, rank_now, switch_off
from derring.play.powers.uses import Use
from derring.superhero import upkeep
from derring.superhero.runs import RUNS
from derring.superhero.saves.due import Save
from derring.superhero.sides import Side, side

section = Section()

BASE = section.number(
    "concentration-base",
    10,
    "SP-9",
    "Concentration is against a power's rank plus what?",
)
RANK = section.ruling(
    "concentration-rank",
    "SP-9",
    "Is Concentration against a power's rank as it stands, or the rank on the sheet?",
    "current",
    "sheet",
)
SKILL = "concentration"


@section.move
class Concentrate(upkeep.Concentrate):
    """Spend a standard action to keep a concentration power on for this turn."""

    rule = "SP-9"


@section.record
class Lapse(Save, frozen=True):
    """The Concentration check by which a stunned character keeps one power on."""

    kind = "concentration-save"
    power: str = ""

    def side(self, s: State) -> Side:
        skill = next(each for each in ROLLS(s, self.who) if each.key == SKILL)
        terms = itemised(s, self.who, skill.label, skill.figure)
        return side(s, self.who, "skill", f"a {skill.label} check", terms, SKILL)

    def difficulty(self, s: State) -> int:
        held = power(s, self.who, self.power)
        return BASE(s) + (rank_now(s, self.who, held) if RANK(s) == "current" else held.rank)

    def is_secret(self, s: State) -> bool:
        return not is_hero(s, self.who)

    def heading(self, s: State) -> str:
        return f"{name(s, self.who)} may lose {self.power}"

    def land(self, d: Draft, margin: int) -> None:
        if margin > 0:
            d.say(f"{possessive(name(d, self.who))} power {self.power} ends: the stun broke it.")
            switch_off(d, self.who, self.power)
        else:
            d.say(f"{subject(d, self.who, 'keeps')} {self.power} on.")


@section.on(CONDITION_BEGINS)
def _shaken_loose(d: Draft, who: str, called: str) -> None:
    if not (kept := [each for each in powers(d, who) if each.active and each.duration in upkeep.KEPT_UP]):
        return
    if is_down(d, who):
        upkeep.lapse(d, who, upkeep.KEPT_UP, "it could not be kept up", even_if_kept=True)
    elif called == "stunned":
        waiting = {each.power for each in d.all(Lapse) if each.who == who}
        for held in kept:
            if held.name not in waiting:
                begin(d, Lapse("", held.name, who=who))


@section.on(MOVE_ENDS, given=Lapse)
def _nothing_to_lose(d: Draft) -> None:
    for each in d.all(Lapse):
        if not ((held := find_power(d, each.who, each.power)) and held.active):
            each.cancel(d)


section.on(POWER_STOPS)(lambda d, who, key: _nothing_to_lose(d))


@section.on(POWER_RENAMED, given=Lapse)
def _renamed(d: Draft, who: str, old: str, called: str) -> None:
    for each in d.all(Lapse):
        if (each.who, fold(each.power)) == (who, old):
            d.change(each, power=called)


@section.on(USE_RESOLVES)
def _just_used(d: Draft, use: Use) -> None:
    if (held := power(d, use.who, use.power)).duration == "concentration":
        upkeep.note_kept(d, use.who, held)


section.on(TURN_ENDS, given=RUNS)(upkeep.lapse_without_concentration)


@section.on(TURN_MISSED)
def _not_there(d: Draft, who: str) -> None:
    if not takes_turns(d, who):
        upkeep.lapse_without_concentration(d, who)


@section.answers(PANEL)
def _debts(s: State, who: str) -> Iterator[Tag]:
    for held in powers(s, who) if in_fight(s) else ():
        if held.active and held.duration == "concentration" and not lasting(s, who, upkeep.KEPT, held.key):
            yield upkeep.concentration_tag(held)
