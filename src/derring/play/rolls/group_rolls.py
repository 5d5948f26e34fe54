"""The GM answers a call for several characters in one move (SH-3)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Flag
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Move, Offer
from derring.core.pending import end, opened, waiting
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import figure, is_hero, name, subject
from derring.play.rolls.calls import Called
from derring.play.rolls.checks import MakeRoll

section = Section()


@section.move
class RollCalled(Move):
    """Roll for everyone who has yet to answer a call, or only for the NPCs, each with their own figure."""

    verb, rule, by, group = "roll-called", "SH-3", "gm", "Rolls"
    npcs: Annotated[bool, Flag("Only the NPCs")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if len(everyone := cls().called(s)) > 1:
            if npcs := cls(True).called(s):
                yield Offer(cls(True), "Roll for the NPCs", npcs[0].key, leads=True)
            if len(npcs) < len(everyone):
                yield Offer(cls(), "Roll for everyone left", everyone[-1].key)

    def called(self, s: State) -> list[Called]:
        calls = [each for each in waiting(s) if isinstance(each, Called)] if s.all(Called) else []
        return [each for each in calls if not (self.npcs and is_hero(s, each.who))]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.called(s):
            yield Reason("SH-3", f"No {'NPC' if self.npcs else 'one'} has a call to answer.", firm=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        rolls = [MakeRoll(who=each.who) for each in self.called(s)]
        return [
            Keypad(name(s, roll.who), keypad.source)
            for roll in rolls
            if not any(roll.forbid(s))
            for keypad in roll.throws(s)
        ]

    def apply(self, d: Draft) -> None:
        for who in [each.who for each in self.called(d)]:
            roll = MakeRoll(who=who)
            if why := next(roll.forbid(d), None):
                end(d, d.of(Called, who))
                d.say(figure(d, who, f"{subject(d, who, 'makes')} no roll. {why.message}"))
                continue
            roll.prepare(d)
            call = opened(d, Called, who)
            lacking = call.roll if call and not roll.aimed(d).named else ""
            roll.apply(d)
            if lacking:
                d.say(
                    figure(
                        d,
                        who,
                        f"{lacking} is not on {possessive(name(d, who))} sheet, so nothing was added for it.",
                    )
                )
