"""Declaring an attack: what it comes to, what forbids it and what it costs (HC-1, HC-9, HC-16, HC-24)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from derring.core.args import Flag, Number, Speaker
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Cost, Keypad, because
from derring.core.state import Record, State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import Character, Name, character, figure, mention, subject
from derring.play.rolls.roll_moves import MakesRoll
from derring.rules.phase_turns.combat.arms import (
    MOST_SHOTS,
    Arm,
    ArmName,
    Arms,
    arms,
    own_attack,
)
from derring.rules.phase_turns.combat.blows import Blow, stopped
from derring.rules.phase_turns.combat.charges import Charges
from derring.rules.phase_turns.combat.classes import (
    cannot_push,
    pushed_classes,
    pushed_end,
)
from derring.rules.phase_turns.combat.haymakers import action_length, declare
from derring.rules.phase_turns.combat.maneuvers import (
    BY_STR,
    PLAIN,
    Maneuver,
    ManeuverName,
    cannot_make,
    expose,
    maneuver,
)
from derring.rules.phase_turns.combat.plans import used, with_all_classes
from derring.rules.phase_turns.combat.refunds import note_declared
from derring.rules.phase_turns.combat.to_hit import for_range
from derring.rules.phase_turns.cycle.actions import end_throws, standing
from derring.rules.phase_turns.cycle.phases import title
from derring.rules.phase_turns.cycle.prices import phase_action

section = Section()

FOLDED = ("maneuver", "squeeze", "distance", "velocity", "shots", "push", "dc", "ocv")


@section.record
class LastAttack(Record, frozen=True):
    """The choices of a character's last attack, which its button repeats."""

    kind = "last-target"
    personal = True
    target: str = ""
    others: tuple[str, ...] = ()
    with_: str = ""
    maneuver: str = ""
    squeeze: bool = False
    distance: int = 0
    velocity: int = 0
    shots: int | None = None
    push: int = 0
    dc: int = 0
    ocv: int = 0


CHOICES = ("target", "others", "with_", *FOLDED)


class Target(Name, frozen=True):
    def choices(self, speaker: Speaker) -> Sequence[str]:
        s, who = speaker.state, speaker.who
        aids = any(each.aid for each in s.of(Arms, who).items)
        own = character(s, who)
        friends = {each.name for each in s.all(Character) if each.hero == own.hero}
        return [*sorted(super().choices(speaker), key=friends.__contains__), *([own.name] if aids else [])]


class Plan(Struct, frozen=True):
    """All of a declaration that follows from its choices and its maker's sheet."""

    attack: Arm
    """What it is made with, before any damage classes are added."""
    blow: Blow
    shots: int
    """At all of its targets."""
    end: int
    length: str
    reasons: tuple[Reason, ...]


class Declaration(MakesRoll):
    kinds = ("attack",)
    target: Annotated[str, Target("Target", others=True)]
    others: Annotated[tuple[str, ...], Target("And at", many=True, repeats=True, others=True)] = ()
    with_: Annotated[str, ArmName("With", after="with")] = ""
    count: Annotated[int | None, Number("How many attack", 1, keyed=True)] = None
    maneuver: Annotated[str, ManeuverName("Maneuver", keyed=True, none="none")] = ""
    squeeze: Annotated[bool, Flag("Squeeze, for STR damage")] = False
    distance: Annotated[int, Number("Distance, in metres", 0, keyed=True)] = 0
    velocity: Annotated[int, Number("Velocity, in metres", 0, keyed=True)] = 0
    shots: Annotated[int | None, Number("Shots", 1, keyed=True)] = None
    push: Annotated[int, Number("Push, in points", 0, keyed=True)] = 0
    dc: Annotated[int, Number("Extra DCs", keyed=True, signed=True)] = 0
    ocv: Annotated[int, Number("OCV modifier", keyed=True, signed=True)] = 0

    def plan(self, s: State) -> Plan:
        return _planned(s, astuple(self))

    def made(self, s: State) -> Maneuver:
        return self.plan(s).blow.maneuver

    def attack(self, s: State) -> Arm:
        return self.plan(s).attack

    def blow(self, s: State) -> Blow:
        return self.plan(s).blow

    def work_out(self, s: State) -> Plan:
        called = self.maneuver or (self.with_ if own_attack(s, self.who, self.with_) else "")
        made = maneuver(s, self.who, called, self.velocity, 1 + len(self.others))
        attack = used(s, self.who, self.with_, made)
        blow = self._blow(s, attack, made)
        shots = blow.shots * (1 + len(self.others)) if blow.in_turn else blow.shots
        end = (attack.end + pushed_end(s, self.push)) * shots
        reasons = tuple(self._faults(s, attack, made.kind, shots))
        return Plan(attack, blow, shots, end, action_length(s, made.kind), reasons)

    def _blow(self, s: State, attack: Arm, made: Maneuver) -> Blow:
        more, count = self.dc + pushed_classes(s, self.push), self.count or character(s, self.who).count
        named = (self.target, *self.others)
        squeeze = self.squeeze or (made.kind == "grab" and attack.name == made.name)
        return Blow(
            "",
            self.target,
            with_all_classes(s, self.who, attack, made, self.velocity, more),
            attack.ocv + self.ocv,
            coming=0 if attack.aid else count,
            hits=count if attack.aid else 0,
            others=self.others if made.kind == "multiple" else tuple(dict.fromkeys(named))[1:],
            maneuver=made,
            for_range=for_range(s, attack, self.distance),
            shots=self.shots or attack.autofire or 1,
            squeeze=squeeze,
            dc=made.dc + (0 if squeeze else more) if made.kind in BY_STR else 0,
            who=self.who,
        )

    def _faults(self, s: State, attack: Arm, kind: str, shots: int) -> Iterator[Reason]:
        yield from cannot_make(s, self.who, self.maneuver)
        if not attack.aid and self.who in (self.target, *self.others):
            yield Reason("HC-1", "Nobody attacks themselves.", firm=True)
        if (self.count or 1) > (count := character(s, self.who).count):
            yield Reason("HC-1", f"{subject(s, self.who, 'is')} only {count} strong.", firm=True)
        if self.others and kind != "multiple" and not attack.area:
            yield from because("HC-9 HC-24", "Several targets need a Multiple Attack or an area.", firm=True)
        if self.squeeze and kind != "grab":
            yield Reason("HC-9", "Only a Grab can squeeze.", firm=True)
        if (self.shots or 1) > (most := attack.autofire or 1):
            yield Reason(
                "HC-24",
                f"The attack {attack.name} has {f'only {most} shots' if most > 1 else 'no autofire'}.",
            )
        if shots > MOST_SHOTS:
            yield Reason("HC-24", f"One action makes at most {MOST_SHOTS} shots.", firm=True)
        yield from cannot_push(s, self.push, attack.end)

    def forbid(self, s: State) -> Iterable[Reason]:
        return self.plan(s).reasons

    def price(self, s: State) -> list[Cost]:
        plan = self.plan(s)
        what = "full-phase attack" if plan.length == "full" else "attack"
        costs = phase_action(s, self.who, plan.length, what, plan.end)
        return [*costs, Charges(self.who, plan.attack, plan.shots)] if plan.attack.charges else costs

    def throws(self, s: State) -> Sequence[Keypad]:
        return end_throws(s, self.who, self.price(s))

    def apply(self, d: Draft) -> None:
        plan = self.plan(d)
        if d.worded:
            self._tell(d, plan.blow)
        if self.commit(d, plan):
            declare(d, plan.blow)

    def _tell(self, d: Draft, blow: Blow) -> None:
        made, attack = blow.maneuver, blow.attack
        using = "" if made.kind in BY_STR else figure(d, self.who, f" with {attack.name}")
        if made.martial or made.kind != PLAIN:
            using += figure(
                d, self.who, f" ({made.name})", "" if made.kind == PLAIN else f" ({title(made.kind)})"
            )
        whom = listing(mention(d, each) for each in dict.fromkeys(blow.targets))
        attacks = subject(d, self.who, "aids" if attack.aid else "attacks")
        d.say(f"{attacks} {whom}{using}{standing(d, self.who)}.")

    def commit(self, d: Draft, plan: Plan) -> bool:
        """Take on what comes with declaring it. Gives whether it can still be made."""
        attack = plan.attack
        if d.worded:
            if not attack.aid:
                self._remember(d)
            note_declared(d, self.who, attack.name, plan.shots if attack.charges else 0)
        expose(d, self.who, plan.blow.maneuver)
        return not stopped(d, self.who)

    def _remember(self, d: Draft) -> None:
        chosen = {each: getattr(self, each) for each in CHOICES}
        now = replace(LastAttack(self.who, **chosen), with_=self.with_ or arms(d, self.who)[0].name)
        if d.get(LastAttack, self.who) != now:
            d.put(now)


@remembered
def _planned(s: State, fields: tuple[Any, ...]) -> Plan:
    """A move cannot be hashed, so its fields stand for it. Its class has no say in the plan."""
    return Declaration(**dict(zip(Declaration.__struct_fields__, fields, strict=True))).work_out(s)
