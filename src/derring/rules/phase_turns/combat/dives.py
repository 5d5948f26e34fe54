"""Dive for Cover (HC-14)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Number
from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS, judge
from derring.core.module import Section
from derring.core.move import MORE, Cost, Keypad, Move, Odds, Offer
from derring.core.panels import Term
from derring.core.pending import Pending
from derring.core.state import Record, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import is_hero, mention, name, subject
from derring.play.conditions.condition import Condition, inflict, unable
from derring.play.fights.clock import Able, acting, fight
from derring.play.hooks import CAN_ANSWER
from derring.play.rolls.falls import make_roll
from derring.play.rolls.named import figures, named_rolls
from derring.play.rolls.roll import Roll, close_roll
from derring.rules.phase_turns.characters.sheet import THREE_DICE
from derring.rules.phase_turns.combat.blows import Blow
from derring.rules.phase_turns.combat.haymakers import WindUp
from derring.rules.phase_turns.combat.steps import in_time
from derring.rules.phase_turns.combat.to_hit import chance_under
from derring.rules.phase_turns.cycle.actions import end_throws, standing
from derring.rules.phase_turns.cycle.claims import claim_is_used, must_wait
from derring.rules.phase_turns.cycle.defenses import Borrowed
from derring.rules.phase_turns.cycle.interruptions import note_landed
from derring.rules.phase_turns.cycle.phases import phases
from derring.rules.phase_turns.cycle.prices import action_price

section = Section()

TAKES = section.ruling("dive-action", "HC-14", "What kind of action is a Dive for Cover?", "half", "full")
METRES = section.number("dive-metres", 2, "HC-14", "How many metres of a dive take 1 from its roll?", 1)
PRONE = section.ruling("dive-prone", "HC-14", "When does a diver end up prone?", "always", "on-success")


@section.record
class FailedDive(Record, frozen=True):
    """Kept while the attack that a character failed to get clear of is still coming."""

    kind = "failed-dive"
    personal = True
    attacker: str = ""


def _blow(attack: Blow | WindUp) -> Blow:
    return attack.blow if isinstance(attack, WindUp) else attack


def _coming_at(s: State, who: str) -> list[Blow | WindUp]:
    """The declared attacks that a character is in time to answer, with the next to be rolled last."""
    found: list[Blow | WindUp] = [each for each in s.all(WindUp) if who in each.blow.targets]
    for blow in sorted(s.all(Blow), key=lambda each: each.order):
        if who in blow.targets and not blow.attack.aid and (who not in blow.struck or in_time(s, blow, who)):
            found.append(blow)
    return found


def _answered(s: State, who: str) -> Blow | WindUp | None:
    tried = s.of(FailedDive, who).attacker
    return next((each for each in reversed(_coming_at(s, who)) if each.who != tried), None)


@section.on(MOVE_ENDS, given=FailedDive)
def _attack_is_over(d: Draft) -> None:
    for failed in d.all(FailedDive):
        if all(each.who != failed.attacker for each in _coming_at(d, failed.id)):
            d.drop(FailedDive, failed.id)


@section.answers(CAN_ANSWER)
def _can_dive(s: State, blow: Pending) -> Iterator[str]:
    """As with a defense, only heroes hold up a hero's attack."""
    if isinstance(blow, Blow) and blow.coming and is_hero(s, blow.who):
        for who in blow.struck:
            if is_hero(s, who) and not judge(s, Dive(METRES(s), who=who)).reasons:
                yield who


def _misses(d: Draft, attack: Blow | WindUp, who: str) -> None:
    if isinstance(attack, Blow):
        attack.miss(d, who)
    elif rest := tuple(each for each in attack.blow.targets if each != who):
        d.change(attack, blow=replace(attack.blow, target=rest[0], others=rest[1:]))
    else:
        attack.cancel(d)


@section.move
class Dive(Move):
    """Dive clear of a declared attack, on a DEX roll at −1 for each {dive-metres} m or part."""

    verb, rule, group = "dive", "HC-14", "Defenses"
    places = "card more"
    metres: Annotated[int, Number("Metres", 1)]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        attack = _answered(s, who)
        if attack and who in _blow(attack).struck and not any(unable(s, who)):
            # If all that is coming is hand to hand, a Dodge or a Block is the likelier answer.
            arms = (_blow(each).attack for each in _coming_at(s, who))
            place = attack.key if any(arm.area or arm.ranged for arm in arms) else MORE
            yield Offer(cls(METRES(s), who=who), "Dive for Cover", place, ("metres",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if not _coming_at(s, self.who):
            yield Reason("HC-14", f"No declared attack is coming at {name(s, self.who)}.", firm=True)
        elif not _answered(s, self.who):
            yield Reason("HC-14", f"{subject(s, self.who, 'has')} had one try against it.", firm=True)
        yield from must_wait(s, self.who)

    def price(self, s: State) -> Iterator[Cost]:
        yield Able(self.who)
        if fight(s):
            held = action_price(s, self.who, TAKES(s), "dive")
            borrows = self.who != acting(s) and held.halves > phases(s, self.who).left
            yield Borrowed(self.who) if borrows else held

    def throws(self, s: State) -> Sequence[Keypad]:
        return [*end_throws(s, self.who, self.price(s)), Keypad("DEX roll", THREE_DICE)]

    def _needs(self, s: State) -> tuple[int, list[Term]]:
        terms, target = figures(s, self.who, named_rolls(s, self.who)["dex"])
        return target or 0, [*terms, Term(f"{self.metres} m", -self.metres // METRES(s))]

    def odds(self, s: State) -> Odds:
        target, terms = self._needs(s)
        return Odds(chance_under(target + sum(each.amount for each in terms)), "to get clear")

    def apply(self, d: Draft) -> None:
        who, (target, terms) = self.who, self._needs(d)
        claim_is_used(d, who)
        note_landed(d, who)
        d.say(f"{subject(d, who, 'dives')} {self.metres} m for cover{standing(d, who)}.")
        make_roll(d, who, "ability", terms, label="a Dive for Cover", vs=target, announced=True, called="dex")
        close_roll(d, who, ends_round=False)
        clear = d.of(Roll, who).outcome == "success"
        if (attack := _answered(d, who)) and clear:
            d.say(f"{possessive(mention(d, attack.who))} attack misses {name(d, who)}.")
            _misses(d, attack, who)
        elif attack:
            d.put(FailedDive(who, attack.who))
        if clear or PRONE(d) == "always":
            d.say(f"{subject(d, who, 'is')} prone.")
            inflict(d, who, Condition("prone"))
