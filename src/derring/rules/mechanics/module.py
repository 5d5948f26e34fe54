"""A definition as an ordinary module, and loading and unloading one (MC-7)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Choice
from derring.core.draft import Draft
from derring.core.module import Module, Section
from derring.core.move import Move, Offer, because
from derring.core.rules import Mix
from derring.core.state import State
from derring.core.text import listing
from derring.errors import Refused
from derring.play.hooks import SETUP_CHANGES
from derring.play.pools.pool import declare_pool
from derring.play.sessions.add_ons import take_grants
from derring.rules.mechanics import clashes, earns, pools, spends
from derring.rules.mechanics.definition import Mechanic
from derring.rules.mechanics.numbers import settings_of
from derring.rules.mechanics.reader import read_mechanic
from derring.rules.mechanics.text import rule_text
from derring.rules.mechanics.writer import write_mechanic

section = Section()

MOST_MECHANICS = 12


@lru_cache(maxsize=256)
def _definition(text: str) -> Mechanic:
    return read_mechanic(text, "a loaded mechanic")


def loaded(mix: Mix) -> list[Mechanic]:
    """In the order in which they were first loaded."""
    return [_definition(text) for text in mix.mechanics]


def _without(mix: Mix, called: str) -> Mix:
    return replace(mix, mechanics=tuple(text for text in mix.mechanics if _definition(text).name != called))


def with_mechanic(mix: Mix, mechanic: Mechanic) -> Mix:
    """The mix with this definition, in place of any of its name. Nothing is checked."""
    texts = {_definition(text).name: text for text in mix.mechanics}
    return replace(mix, mechanics=tuple((texts | {mechanic.name: write_mechanic(mechanic)}).values()))


@lru_cache(maxsize=256)
def module_of(mechanic: Mechanic, title: str = "") -> Module:
    module = Module(f"mechanic-{mechanic.name}", title or mechanic.label)
    kinds = {each.name: pools.pool_kind(each) for each in mechanic.pools}
    for kind in kinds.values():
        declare_pool(module, kind)
    module.settings += settings_of(mechanic)
    module.text += rule_text(mechanic)
    module.has(earns.EARNS, *mechanic.earns)
    spends.declare_spends(module, mechanic, kinds)
    return module


def modules_of(mix: Mix, beside: Iterable[Module]) -> list[Module]:
    """One for each definition, after the one that they share. Each has a heading of its own."""
    modules, titles = [shared], {each.title for each in (*beside, shared)}
    for each in loaded(mix):
        title = f"{each.label} (mechanic {each.name})" if each.label in titles else each.label
        titles.add(title)
        modules.append(module_of(each, title))
    return modules


def _held(mix: Mix) -> set[tuple[str, str]]:
    """A pool that changes hands is another pool."""
    return {(pool.name, pool.holder) for each in loaded(mix) for pool in each.pools}


def _play(d: Draft, mix: Mix) -> None:
    """Change the table's mechanics. A house number goes if the figure that it stood in for has changed."""
    before, after = d.rules, d.rules.of(mix)
    was, now = _held(before.mix), _held(mix)
    pools.forget(d, {called for called, _ in was - now})
    bought = [
        {(spend.name, spend.cost) for each in loaded(m) for spend in each.spends} for m in (before.mix, mix)
    ]
    take_grants(d, {verb for verb, _ in bought[0] - bought[1]})
    house = {k: v for k, v in d.setup.house.items() if before.defaults.get(k) == after.defaults.get(k)}
    if dropped := [key for key in d.setup.house if key not in house]:
        d.say(f"The house rule for {listing(dropped)} no longer applies.")
    d.change(d.setup, mechanics=mix.mechanics, house=house)
    pools.deal_new(d, {called for called, _ in now - was})
    SETUP_CHANGES(d)


def load(d: Draft, mechanic: Mechanic) -> None:
    """Raises `Refused` under MC-7, with every clash."""
    mix = d.rules.mix
    others, after = _without(mix, mechanic.name), with_mechanic(mix, mechanic)
    new = {called for called, _ in _held(after) - _held(mix)}
    faults = [*clashes.with_rules(mechanic, d.rules.of(others)), *clashes.with_records(mechanic, d, new)]
    if len(after.mechanics) > MOST_MECHANICS:
        faults.append(f"A table holds at most {MOST_MECHANICS} mechanics. Unload one first.")
    if faults:
        raise Refused([reason for fault in faults for reason in because("MC-7", fault, firm=True)])
    again = " again, and its pools keep what they hold" if others != mix else ""
    d.say(f"The mechanic {mechanic.label} is loaded{again}.")
    _play(d, after)


def _names(s: State) -> list[str]:
    return [each.name for each in loaded(s.rules.mix)]


@section.move
class Unload(Move):
    """Take a mechanic off the table, with whatever its pools hold."""

    verb, rule, by, group, late = "unload", "MC-7", "gm", "Rulings", True
    places = "more"
    mechanic: Annotated[str, Choice("Mechanic", _names)]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in loaded(s.rules.mix):
            yield Offer(cls(each.name), f"Unload {each.label}", note="Its pools are lost.")

    def apply(self, d: Draft) -> None:
        called = next(each.label for each in loaded(d.rules.mix) if each.name == self.mechanic)
        d.say(f"The mechanic {called} is unloaded.")
        _play(d, _without(d.rules.mix, self.mechanic))


shared = Module("mechanics", "Mechanics", section, pools.section, earns.section, spends.section)
