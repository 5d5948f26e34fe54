"""Switching add-ons between fights."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from derring.core.args import Choice, Speaker, Word
from derring.core.assembly import MODULES
from derring.core.draft import Draft
from derring.core.module import Module, Section
from derring.core.move import Move, Offer
from derring.core.pending import Pending, recall, waiting
from derring.core.rules import Rules
from derring.core.state import Record, State
from derring.errors import Reason
from derring.play.characters.character import Character, character, heroes
from derring.play.characters.lastings import ASIDE, Lastings, keep
from derring.play.fights.clock import in_fight
from derring.play.gm.losses import drop, would_drop
from derring.play.hooks import (
    BENEFITS,
    CHECK,
    HERO_ARRIVES,
    SESSION_STARTS,
    SETUP_CHANGES,
    SWITCHES,
)
from derring.play.pools.grants import Grants, Notice
from derring.play.sessions.session import session

section = Section()


class Switch(NamedTuple):
    """An add-on as one table sees it."""

    name: str
    title: str
    blurb: str
    on: bool
    why_not: str
    """Why it cannot be switched at this game, if it cannot."""
    needs_d20: bool = False


@section.record
class Shelved(Record, frozen=True):
    """An add-on that was switched off, and what it takes up again when it is switched on (T-13)."""

    kind = "shelved"
    session: int = 0
    dealt_in: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()
    """The keys of what was waiting, and is closed meanwhile."""
    grants: tuple[Grants, ...] = ()


def switches(s: State) -> list[Switch]:
    dice = CHECK(s).dice
    return [
        each._replace(why_not=f"+{each.name} needs a d20, and this table rolls {dice}.")
        if each.needs_d20 and not each.why_not and not CHECK(s).is_d20
        else each
        for each in SWITCHES(s)(s.rules.mix)
    ]


class AddOnName(Choice, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> str:
        return super().read(replace(word, text=word.text.removeprefix("+")), speaker)


@section.move
class SwitchAddOn(Move):
    """Switch an add-on on or off, between fights. Its records and settings are kept while it is off."""

    verb, rule, by, group = "add-on", "T-6", "gm", "Rulings"
    places = "more"
    name: Annotated[str, AddOnName("Add-on", lambda s: [each.name for each in switches(s)])]
    to: Annotated[str, Choice("Switch", ("on", "off"))]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in switches(s):
            if not each.why_not and not in_fight(s):
                to = "off" if each.on else "on"
                move = cls(each.name, to)
                lost = [each for each in _waiting_in(s, move.modules(s)) if not each.owed]
                yield Offer(move, f"Switch {to} {each.title}", note=would_drop(s, lost))

    def rules_after(self, s: State) -> Rules:
        return s.rules.of(s.rules.mix.switched(self.name, self.to == "on"))

    def modules(self, s: State) -> list[Module]:
        """Those that come or go."""
        before, after = MODULES(s), MODULES.of(self.rules_after(s))
        return [each for name, each in (before | after).items() if (name in before) != (name in after)]

    def switch(self, s: State) -> Switch:
        return next(each for each in switches(s) if each.name == self.name)

    def forbid(self, s: State) -> Iterator[Reason]:
        switch = self.switch(s)
        if switch.why_not:
            yield Reason(self.rule, switch.why_not, firm=True)
        elif switch.on == (self.to == "on"):
            yield Reason(self.rule, f"+{self.name} is already {self.to}.", firm=True)
        elif in_fight(s):
            yield Reason(self.rule, "Add-ons are switched between fights. End this one first.", firm=True)

    def apply(self, d: Draft) -> None:
        after, modules = self.rules_after(d), self.modules(d)
        d.say(f"{self.switch(d).title} is switched {self.to}. The table now plays {after.title}.")
        if self.to == "off":
            _put_away(d, self.name, modules)
        d.change(d.setup, game=after.name)
        if self.to == "on":
            _take_up(d, d.of(Shelved, self.name), modules)
            _deal_in(d, modules, d.of(Shelved, self.name))
            d.drop(Shelved, self.name)
        SETUP_CHANGES(d)


def _waiting_in(s: State, modules: Sequence[Module]) -> list[Pending]:
    theirs = {record for module in modules for record in module.records}
    verbs = {move.verb for module in modules for move in module.moves}
    buyers = {each.id for each in s.all(Grants) if each.items and each.items[-1].verb in verbs}
    return [
        each
        for each in waiting(s)
        if type(each) in theirs or (isinstance(each, Notice) and each.id in buyers)
    ]


def _rename_benefits(d: Draft, modules: Sequence[Module], old: str, new: str) -> None:
    names = {old + name: new + name for each in modules for hook, name in each.given if hook is BENEFITS}
    for held in d.all(Lastings):
        keep(d, held.id, tuple(replace(each, name=names.get(each.name, each.name)) for each in held.items))


def take_grants(d: Draft, verbs: Collection[str]) -> list[Grants]:
    """Take away the purchases that these verbs made, so that they can no longer be denied."""
    grants = []
    for bought in d.all(Grants):
        if theirs := tuple(each for each in bought.items if each.verb in verbs):
            if bought.items[-1] in theirs:
                d.drop(Notice, bought.id)
            d.change(bought, items=tuple(each for each in bought.items if each not in theirs))
            grants.append(Grants(bought.id, theirs))
    return grants


def _put_away(d: Draft, add_on: str, modules: Sequence[Module]) -> None:
    drop(d, [each for each in _waiting_in(d, modules) if not each.owed])
    owed = [d.change(each, open=False) for each in _waiting_in(d, modules)]
    if owed:
        d.say("What was waiting in it is kept until it is switched on again.")
    grants = take_grants(d, {move.verb for module in modules for move in module.moves})
    _rename_benefits(d, modules, "", ASIDE)
    now = session(d)
    d.put(Shelved(add_on, now.number, now.dealt_in, tuple(each.key for each in owed), tuple(grants)))


def _take_up(d: Draft, shelved: Shelved, modules: Sequence[Module]) -> None:
    _rename_benefits(d, modules, ASIDE, "")
    for owed in filter(None, (recall(d, key) for key in shelved.owed)):
        d.change(owed, open=True)
    for bought in shelved.grants if shelved.session == session(d).number else ():
        if d.get(Character, bought.id):
            items = sorted((*d.of(Grants, bought.id).items, *bought.items), key=lambda each: each.number)
            d.put(Grants(bought.id, tuple(items)))


def _react(d: Draft, modules: Iterable[Module], moment: object, *args: object) -> None:
    for module in modules:
        for hook, react in module.given:
            if hook is moment:
                react(d, *args)


def _deal_in(d: Draft, modules: Sequence[Module], shelved: Shelved) -> None:
    """Start the session for these modules alone. A hero who awaits `welcome` is dealt in by that."""
    now = session(d)
    if not now.number:
        return
    resumed = shelved.session == now.number
    if not resumed:
        _react(d, modules, SESSION_STARTS)
    dealt = [each for each in shelved.dealt_in if resumed and d.get(Character, each)]
    for hero in heroes(d):
        if hero.id in now.dealt_in and hero.id not in dealt:
            first = all(character(d, each).seat != hero.seat for each in dealt)
            dealt.append(hero.id)
            _react(d, modules, HERO_ARRIVES, hero.id, first, resumed)
