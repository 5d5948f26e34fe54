"""The one form for an attack, and the button that repeats the last (HC-1, HC-9, HC-16, HC-24)."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Odds, Offer, arguments
from derring.core.state import GM, State
from derring.core.text import listing, signed
from derring.play.characters.character import Character, character, name, sees
from derring.play.conditions.condition import has, is_down, unable
from derring.play.fights.clock import acting, in_fight
from derring.play.fights.targets import likeliest_target
from derring.rules.phase_turns.combat.arms import (
    STRIKE,
    Arm,
    arms,
    own_attack,
    str_dice,
    strength,
)
from derring.rules.phase_turns.combat.blows import Blow
from derring.rules.phase_turns.combat.charges import charges
from derring.rules.phase_turns.combat.declarations import CHOICES, FOLDED, Declaration, LastAttack
from derring.rules.phase_turns.combat.holds import grips_of, holds
from derring.rules.phase_turns.combat.maneuvers import (
    BY_STR,
    MOVING,
    PLAIN,
    cannot_make,
    expose,
)
from derring.rules.phase_turns.combat.martial_arts import martials
from derring.rules.phase_turns.combat.steps import defenses_against, in_time
from derring.rules.phase_turns.combat.threats import TO_HIT
from derring.rules.phase_turns.combat.to_hit import feels_range
from derring.rules.phase_turns.combat.values import dcv
from derring.rules.phase_turns.cycle.actions import at_hand
from derring.rules.phase_turns.cycle.phases import phases, title

section = Section()


def _still_there(s: State, target: str, seat: str) -> bool:
    one = s.get(Character, target)
    return bool(one and not one.absent and sees(s, seat, target) and not is_down(s, target))


def _first(held: Sequence[Arm]) -> str:
    return next((each for each in held if not each.aid), held[0]).name


@section.move
class Attack(Declaration):
    """Pay for an attack and declare it. The target may answer before it is rolled. A mob attacks together."""

    verb, rule, group = "attack", "HC-1", "Actions"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        held = arms(s, who)
        if move := cls._again(s, who, seat, held):
            asks = ["target", "others", "with_"] if held[1:] else ["target", "others"]
            if move.count:
                asks.append("count")
            never = {"distance": not any(map(feels_range, held)), "shots": all(e.autofire < 2 for e in held)}
            if martials(s, who):
                asks.append("maneuver")
            folded = tuple(each for each in FOLDED if not never.get(each) and each not in asks)
            near = in_fight(s) and at_hand(s, who, seat)
            at_once = near and not is_down(s, move.target)
            leads = near and at_hand(s, who, GM) and not (has(s, who, "grabbed") or has(s, who, "entangled"))
            place = MAIN if near else MORE
            if near and move.count and move.goes_in_volley(s):
                place, leads = QUICK, False
            yield Offer(move, move.caption(s), place, tuple(asks), at_once, advanced=folded, leads=leads)
        yield from s.ask(cls.answers, who, seat)

    @classmethod
    def answers(cls, s: State, who: str, seat: str) -> list[Offer]:
        found: list[Offer] = []
        for blow in s.all(Blow):
            if who in blow.struck and in_time(s, blow, who) and not any(unable(s, who)) and in_fight(s):
                found += defenses_against(s, blow)
                if phases(s, who).left and who != acting(s) and sees(s, seat, blow.who):
                    first = cls(blow.who, with_=_first(arms(s, who)), who=who)
                    found.append(Offer(first, "Strike first", blow.key))
        return found

    @classmethod
    def _again(cls, s: State, who: str, seat: str, held: Sequence[Arm]) -> "Attack | None":
        """Their last attack, as far as it can be made again; or else their first, at the likeliest target."""
        last, count = s.of(LastAttack, who), character(s, who).count
        move = cls(**{each: getattr(last, each) for each in CHOICES}, who=who, seat=seat)
        if all(each.name != last.with_ for each in held) or any(cannot_make(s, who, last.maneuver)):
            move = cls(last.target, with_=_first(held), who=who, seat=seat)
        if move.made(s).kind == "grab":
            move = move._on_the_held(s, seat)
        if move.target == who or not _still_there(s, move.target, seat):
            move = replace(move, target=likeliest_target(s, who, seat), others=(), distance=0, ocv=0)
        if not move.target:
            return None
        others = tuple(each for each in move.others if _still_there(s, each, seat))
        move = replace(move, others=others, count=count if count > 1 else None)._without_idle(s)
        attack = move.attack(s)
        left = charges(s, who, attack).left if attack.charges else 0
        shots = min(move.shots or attack.autofire, left or attack.autofire)
        return replace(move, shots=shots if shots < attack.autofire else None)

    def _on_the_held(self, s: State, seat: str) -> "Attack":
        """A Grab that has taken hold goes on as a squeeze. Of a mob it holds one member, by another name."""
        held = [each.target for each in grips_of(s, self.who) if _still_there(s, each.target, seat)]
        if not held:
            return self
        return replace(self, target=self.target if self.target in held else held[-1], squeeze=True)

    def _without_idle(self, s: State) -> "Attack":
        idle = set(self.idle(s)) - {"with_"}
        defaults: dict[str, Any] = {
            each.name: each.default for each in arguments(Attack) if each.name in idle
        }
        return replace(self, **defaults)

    def goes_in_volley(self, s: State) -> bool:
        """Whether it is a plain roll to hit one target, and then its dice."""
        made, attack = self.made(s), self.attack(s)
        return made.kind == PLAIN and not (made.falls or attack.area or attack.aid)

    def idle(self, s: State) -> list[str]:
        kind, attack = self.made(s).kind, self.attack(s)
        applies = {
            "others": kind == "multiple" or attack.area,
            "with_": kind not in BY_STR and not own_attack(s, self.who, self.maneuver),
            "squeeze": kind == "grab" and attack.name == STRIKE,
            "distance": feels_range(attack),
            "velocity": kind in MOVING,
            "shots": attack.autofire > 1,
            "push": attack.end and kind != "trip",
            "dc": kind != "trip",
            "ocv": not attack.aid,
        }
        return [field for field, does in applies.items() if not does]

    def caption(self, s: State) -> str:
        made, attack = self.made(s), self.attack(s)
        whom = listing(name(s, each) for each in dict.fromkeys((self.target, *self.others)))
        # With the plain strike, the maneuver's name is enough.
        bare = attack.name == STRIKE and made.kind not in BY_STR
        named = not bare and made.name != attack.name and (made.martial or made.kind not in (PLAIN, *BY_STR))
        squeezes = self.squeeze and holds(s, self.who, self.target)
        remarks = (
            made.name if named else "",
            f"{1 + len(self.others)} attacks" if made.kind == "multiple" and self.others else "",
            "squeeze" if self.squeeze and not squeezes else "",
            f"{self.distance} m away" if self.distance else "",
            f"velocity {self.velocity}" if self.velocity else "",
            f"{self.shots} of {attack.autofire} shots" if self.shots and attack.autofire else "",
            f"push {self.push}" if self.push else "",
            f"{signed(self.dc)} DC" if self.dc else "",
            f"{signed(self.ocv)} OCV" if self.ocv else "",
        )
        how = f" ({words})" if (words := ", ".join(filter(None, remarks))) else ""
        if made.kind in BY_STR:
            return f"{'Squeeze' if squeezes else title(made.kind)} {whom}{how}"
        return f"{'Aid' if attack.aid else 'Attack'} {whom} with {made.name if bare else attack.name}{how}"

    def preview(self, s: State) -> str:
        blow = self.blow(s)
        expose(after := Draft(s), self.who, blow.maneuver)
        value = f"{'OMCV' if blow.attack.mental else 'OCV'} {sum(each.amount for each in blow.ocv_terms(s))}"
        dice = str(blow.attack) if blow.does_damage else ""
        if use := {"grab": "to hold on", "disarm": "in the contest"}.get(blow.maneuver.kind):
            dice = ", ".join(filter(None, [dice, f"{str_dice(s, strength(s, self.who), blow.dc)} {use}"]))
        values = [value if blow.coming else "", f"DCV {dcv(after, self.who)}"]
        return " · ".join(filter(None, [*(each.replace("-", "−") for each in values), dice]))

    def odds_ahead(self, s: State) -> Odds | None:
        blow = self.blow(s)
        return blow.odds(s, TO_HIT, self.seat) if blow.coming else None
