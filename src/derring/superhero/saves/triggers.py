"""What a built power does after its use: an Aura's touch, Homing's next try, and each turn that it lasts."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Card, Term
from derring.core.pending import Pending, begin, end
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import Character, is_hero, mention, name, sees
from derring.play.characters.lastings import Lasting, give, take
from derring.play.hooks import USE_RESOLVES
from derring.play.powers.power import Power, find_power, power
from derring.play.powers.uses import Use
from derring.play.rolls.roll import close_roll
from derring.superhero.blows import Blow
from derring.superhero.builds import Effect, build
from derring.superhero.catalog import CATALOG
from derring.superhero.defenses import hostile, rolled_for
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.homing import Homing
from derring.superhero.moments import ATTACK_DECIDED, ATTEMPT_ENDS, BLOW_LANDS, TRIGGERED, Attempt
from derring.superhero.runs import Run, end_runs, runs
from derring.superhero.saves.attacks import Attack, attack_terms, keypads
from derring.superhero.saves.hits import reach
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.uses import attack_with
from derring.superhero.upkeep import CONCENTRATES
from derring.superhero.uses import aims
from derring.superhero.uses.ranks import full_rank

section = Section()

_TOOK = "took-hold"


@section.record
class Chase(Pending, frozen=True):
    """Homing's next attack check, until it is thrown."""

    kind = "chase"
    at_next = "resolves"
    shot: Shot

    def involves(self, who: str) -> bool:
        return who in (self.who, self.shot.target)

    def card(self, s: State, seat: str) -> Card | None:
        if not all(sees(s, seat, each) for each in (self.who, self.shot.target)):
            return None
        return Card(f"{self.shot.title(s)}, homing in on {mention(s, self.shot.target)}", (), ("the GM",))

    def step_label(self, s: State) -> str:
        return f"Roll to hit with {self.shot.power}"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        return keypads(s, self.shot)

    def finish(self, d: Draft) -> None:
        end(d, self)
        close_roll(d, self.who, ends_round=False)
        attack = begin(d, Attack("", self.shot, who=self.who))
        attack.throw(d, attack_terms(d, self.shot), f"an attack on {mention(d, self.shot.target)}")


@section.on(USE_RESOLVES)
def _keeps_its_aim(d: Draft, use: Use) -> None:
    if (attack := attack_with(d, use)) and Homing.on(attack.shot.blows[0].effect):
        terms = tuple(Term(*each) for each in aims.attack_terms(d, use, attack.shot.target))
        d.change(attack, shot=replace(attack.shot, terms=terms))


def _unrolled(s: State, who: str, held: Power, effects: Sequence[Effect], target: str) -> Shot:
    blows = tuple(Blow(each, full_rank(s, who, held, each)) for each in effects)
    return Shot(who, target, blows, held.name, secret=not is_hero(s, who), area=bool(Area.on(effects[0])))


@section.on(TRIGGERED)
def _starts(d: Draft, attempt: Attempt, step: Literal["attack", "effect"]) -> None:
    who, target, called = attempt.who, attempt.target, attempt.power
    if step == "effect":
        reach(d, _unrolled(d, who, power(d, who, called), [attempt.effect], target))
    else:
        shot = Shot(who, target, attempt.blows, called, attempt.style)
        begin(d, Chase("", replace(shot, terms=attempt.terms, tries=attempt.tries), who=who))


def _repeated(s: State, who: str, held: Power, run: Run) -> list[Effect]:
    """Those of its effects that are instant by nature, and that concentration brings again each turn."""
    effects = (build(s, who, held.name).effects[at] for at in run.group)
    kept = (each for each in effects if each.duration == "concentration" and rolled_for(each, False))
    return [each for each in kept if CATALOG(s).effect_kind(each.name).duration == "instant"]


@section.on(CONCENTRATES)
def _again(d: Draft, who: str, held: Power) -> None:
    for run in runs(d, who, held):
        effects = _repeated(d, who, held, run)
        for at, target in enumerate(run.targets) if effects else ():
            shot = _unrolled(d, who, held, effects, target)
            if run.shares:
                shot = replace(shot, blows=tuple(replace(each, rank=run.shares[at]) for each in shot.blows))
            if d.get(Character, target):
                reach(d, shot)


def _run_on(s: State, attempt: Attempt) -> tuple[Power, Run] | None:
    """The lasting use that this attempt is trying to bring to bear."""
    held = find_power(s, attempt.who, attempt.power) if attempt.power else None
    if not held or not held.active or not hostile(attempt.effect) or attempt.effect.duration == "instant":
        return None
    going = reversed(runs(s, attempt.who, held))
    return next(((held, each) for each in going if attempt.target in each.targets), None)


@section.on(BLOW_LANDS)
def _takes_hold(d: Draft, attempt: Attempt, margin: int) -> None:
    if _run_on(d, attempt):
        give(d, attempt.who, Lasting(_TOOK, attempt.target, until="taken"))


@section.on(ATTEMPT_ENDS)
def _ends_unless_it_holds(d: Draft, attempt: Attempt) -> None:
    if not (found := _run_on(d, attempt)):
        return
    who, (held, run) = attempt.who, found
    took = take(d, who, lambda each: (each.name, each.about) == (_TOOK, attempt.target))
    if not took and not _repeated(d, who, held, run):
        _let_go(d, attempt)


@section.on(ATTACK_DECIDED)
def _ends_if_it_misses(d: Draft, attempt: Attempt, hit: bool) -> None:
    if not hit:
        _let_go(d, attempt)


def _let_go(d: Draft, attempt: Attempt) -> None:
    if not (found := _run_on(d, attempt)):
        return
    who, (held, run) = attempt.who, found
    kept = [at for at, each in enumerate(run.targets) if each != attempt.target]
    shares = tuple(run.shares[at] for at in kept if run.shares)
    rest = replace(run, targets=tuple(run.targets[at] for at in kept), shares=shares)
    if not kept:
        d.say(f"{possessive(name(d, who))} power {held.name} has not taken hold, and ends.")
    left = (rest if each == run else each for each in runs(d, who, held))
    end_runs(d, who, held.name, [each for each in left if each is not rest or kept])
