"""A mob's attacks with a power. One member declares its use, so that a counter can stop that one (PR-7)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.move import Cost, Keypad, Move
from derring.core.panels import Card
from derring.core.pending import Pending, begin, end, opened
from derring.core.state import State
from derring.core.text import counted, listing, possessive
from derring.errors import Reason
from derring.play.characters.character import Character, character, mention, name, sees, subject
from derring.play.conditions.condition import unable
from derring.play.fights.volleys import AttackAll, Weapon, member_keypads
from derring.play.hooks import CAN_ANSWER
from derring.play.powers.uses import Use


class Salvo(Pending, frozen=True):
    """Attacks that are paid for. They wait only while a hero could answer the declared use."""

    at_next = "resolves"
    power: str = ""
    targets: tuple[str, ...] = ()
    """One for each member, except the one who declares the use."""

    def use(self, s: State) -> Use | None:
        use = opened(s, Use, self.who)
        return use if use and use.power == self.power else None

    def aimed(self, s: State) -> list[str]:
        """Each member's target. Attacks on one who has left go to the others in turn."""
        named = [*([use.target] if (use := self.use(s)) else []), *self.targets]
        there = [each for each in dict.fromkeys(named) if _is_there(s, each)]
        turned = (each if each in there else there[at % len(there)] for at, each in enumerate(named) if there)
        return list(turned)[: character(s, self.who).count]

    def title(self, s: State) -> str:
        whom = listing(mention(s, each) for each in dict.fromkeys(self.aimed(s))) or "nobody"
        return f"{subject(s, self.who, 'takes')} aim at {whom}"

    def card(self, s: State, seat: str) -> Card | None:
        lines = (f"{counted(len(self.aimed(s)), 'attack')} to roll. A counter stops one of them.",)
        return Card(self.title(s), lines, ("the GM",)) if sees(s, seat, self.who) else None

    def step_label(self, s: State) -> str:
        return f"Roll {possessive(name(s, self.who))} attacks"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        return member_keypads(s, self.aimed(s))

    def finish(self, d: Draft) -> None:
        if use := self.use(d):
            use.close_answers(d)
        end(d, self)
        aimed, paid = [] if any(unable(d, self.who)) else self.aimed(d), len(self.targets) + bool(self.use(d))
        if lost := paid - len(aimed):
            d.say(f"{subject(d, self.who, 'loses')} {counted(lost, 'attack')} that can no longer be made.")
        elif not all(_is_there(d, each) for each in self.targets):
            d.say(f"A target has left, so {subject(d, self.who, 'turns')} on the others.")
        if aimed:
            self.throw(d, aimed)
        elif use := self.use(d):
            use.cancel(d)

    def resolve(self, d: Draft, use: Use) -> None:
        at = len(d.said)
        use.finish(d)
        del d.said[at : at + 1]  # The line of results says that it went ahead.

    def throw(self, d: Draft, aimed: Sequence[str]) -> None:
        """Make the attacks. While the use is open, the first is its own."""
        raise NotImplementedError


def still_waiting(s: State, who: str) -> Iterator[Reason]:
    """Why a mob cannot declare anything more just now."""
    if any(each.who == who for each in s.every(Salvo)):
        yield Reason("PR-7", f"{possessive(name(s, who))} attacks have yet to be rolled.", firm=True)


def _is_there(s: State, who: str) -> bool:
    return (found := s.get(Character, who)) is not None and not found.absent


class AttackAllWithPower(AttackAll):
    """It is judged and priced as one member's attack."""

    prepares = True
    with_: Annotated[str, Weapon("With", after="with", none="Unarmed")] = ""

    def single(self, s: State, target: str) -> Move:
        """One member's line: the use of the power, or else the unarmed attack."""
        raise NotImplementedError

    def salvo(self, s: State, targets: tuple[str, ...]) -> Salvo:
        raise NotImplementedError

    def prepare(self, d: Draft) -> None:
        if not any(self.misfits(d)):
            self.single(d, self.targets[0]).prepare(d)

    def forbid(self, s: State) -> Iterator[Reason]:
        if misfits := [*self.misfits(s), *still_waiting(s, self.who)]:
            yield from misfits
            return
        for single in (self.single(s, each) for each in dict.fromkeys(self.spread(s))):
            yield from (*single.forbid(s), *FORBID(s, single))

    def price(self, s: State) -> Iterator[Cost]:
        if not any(self.misfits(s)):
            yield from self.single(s, self.targets[0]).price(s)

    def declare(self, d: Draft, aimed: tuple[str, ...]) -> Salvo:
        # It begins before the use, so that `next` takes it first.
        salvo = begin(d, self.salvo(d, aimed[1:] if self.with_ else aimed))
        if self.with_:
            at = len(d.said)
            self.single(d, aimed[0]).apply(d)
            del d.said[at : at + 1]  # The use names only its own target.
        return salvo

    def _waits(self, s: State) -> bool:
        return bool(self.with_ and (use := opened(s, Use, self.who)) and CAN_ANSWER(s, use))

    def throws(self, s: State) -> Sequence[Keypad]:
        if any(self.misfits(s)):
            return ()
        salvo = self.declare(trial := Draft(s, mover=self.who), self.spread(s))
        return () if self._waits(trial) else salvo.step_throws(trial)

    def apply(self, d: Draft) -> None:
        salvo = self.declare(d, self.spread(d))
        if self._waits(d):
            d.say(f"{salvo.title(d)}, with {self.with_}.")
        else:
            end(d, salvo)
            salvo.throw(d, salvo.aimed(d))
