"""Several rolls in one move: the answers to a call (SH-3), or a mob's rolls by name (PR-7)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag, Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Move, Offer
from derring.core.pending import end, opened, waiting
from derring.core.state import State
from derring.core.text import possessive, secret
from derring.errors import Reason
from derring.play.characters.character import character, figure, is_hero, name, subject
from derring.play.fights.volleys import MOST_MEMBERS, AttackAll, Shot, is_mob, tell_volley
from derring.play.rolls.calls import Called
from derring.play.rolls.checks import MakeRoll
from derring.play.rolls.named import RollName, named_rolls
from derring.play.rolls.roll import Roll, close_roll

section = Section()


@section.move
class RollCalled(Move):
    """Roll for everyone who has yet to answer a call, or only for the NPCs, each with their own figure."""

    verb, rule, by, group = "roll-called", "SH-3", "gm", "Rolls"
    places = "card"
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


@section.move
class AttackAllByName(AttackAll):
    """Make one of a mob's attack rolls for every member, spread over the targets. A game that works out
    attacks has its own form of this line."""

    vs: Annotated[int | None, Number("Difficulty, if all the targets have one", after="vs")] = None

    @classmethod
    def weapons(cls, s: State, who: str) -> list[str]:
        return [each.label for each in named_rolls(s, who).values() if each.sort == "attack"]

    def _single(self, s: State) -> MakeRoll:
        return MakeRoll(roll=self.weapon(s), vs=self.vs, who=self.who, seat=self.seat)

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from list(self.misfits(s)) or self._single(s).forbid(s)

    def throws(self, s: State) -> Sequence[Keypad]:
        own = () if any(self.misfits(s)) else self._single(s).throws(s)
        return [Keypad(member.label, each.source) for member in super().throws(s) for each in own]

    def apply(self, d: Draft) -> None:
        close_roll(d, self.who, ends_round=False)
        first = len(d.said)
        shots = [_one_members(d, self._single(d), target) for target in self.spread(d)]
        tell_volley(d, self.who, self.weapon(d), shots, first)


def _one_members(d: Draft, line: MakeRoll, target: str = "") -> Shot:
    """Make and close a roll. The mob's one line tells of it, in place of its own."""
    at = len(d.said)
    line.apply(d)
    del d.said[at : at + 1]
    close_roll(d, line.who, ends_round=False)
    roll = d.of(Roll, line.who)
    return Shot.of(target, roll, None if roll.outcome == "none" else roll.outcome == "success")


@section.move
class RollEach(Move):
    """Make a roll, such as one to resist an area, once for every member of a mob. What comes of the
    results is the GM's to apply."""

    verb, rule, group = "roll-each", "PR-7", "Rolls"
    places = "card more"
    roll: Annotated[str, RollName("Figure")] = ""
    modifier: Annotated[int, Number("Modifier", signed=True)] = 0
    vs: Annotated[int | None, Number("Difficulty", after="vs")] = None

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_mob(s, who):
            call, label = opened(s, Called, who), f"Roll for each of {name(s, who)}"
            if call:
                yield Offer(cls(who=who), label, call.key, ("modifier",), at_once=True)
            else:
                yield Offer(cls(who=who), label, asks=("roll", "modifier", "vs"))

    def _single(self, s: State) -> MakeRoll:
        """With all that it takes from a call, which the first member's roll ends."""
        line = MakeRoll(roll=self.roll, modifier=self.modifier, vs=self.vs, who=self.who, seat=self.seat)
        aim = line.aimed(s)
        return replace(line, sort=aim.sort, roll=aim.key, vs=aim.vs, secret=aim.secret)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not 1 < character(s, self.who).count <= MOST_MEMBERS:
            yield Reason(self.rule, f"This is for a mob of 2 to {MOST_MEMBERS}.", firm=True)
        yield from self._single(s).forbid(s)

    def throws(self, s: State) -> Sequence[Keypad]:
        members, own = range(min(character(s, self.who).count, MOST_MEMBERS)), self._single(s).throws(s)
        return [Keypad(f"Member {n + 1}", each.source) for n in members for each in own]

    def apply(self, d: Draft) -> None:
        close_roll(d, self.who, ends_round=False)
        line, at, count = self._single(d), len(d.said), character(d, self.who).count
        what = f" for {label}" if (label := line.aimed(d).label) else ""
        rolls = [_one_members(d, line) for _ in range(count)]
        if rolls[0].hit is None:
            totals = ", ".join(each.reads for each in rolls)
            results = f": {secret(', '.join(each.told() for each in rolls), totals)}"
        else:
            made = f": {sum(bool(each.hit) for each in rolls)} made it"
            dice = ", ".join(each.told("made") for each in rolls)
            results = secret(f"{made} ({dice})", "" if line.secret else made)
        d.said.insert(at, f"{name(d, self.who)} ×{count} each roll{what}{results}.")
        d.headline = at
