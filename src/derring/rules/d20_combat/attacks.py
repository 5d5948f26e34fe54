"""The attack roll (DC-2), and strenuous actions (DC-4)."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated

from derring.core.args import Flag, Number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, MORE, Cost, Keypad, Move, Odds, Offer, Rider
from derring.core.panels import Term
from derring.core.pending import Pending, begin, children, end, opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Name, character, is_hero, mention, name, sees, subject
from derring.play.characters.lastings import Lasting, give, lasting, take
from derring.play.characters.modifiers import itemised
from derring.play.characters.traits import trait
from derring.play.conditions import fatigue
from derring.play.conditions.condition import SHRUGS_OFF, Condition, has, inflict, likeliest_target
from derring.play.fights.clock import Able, Deed, acting, action, fight
from derring.play.hooks import CHECK, CHECK_TERMS, SPLITS, VERDICT
from derring.play.powers.power import PowerName
from derring.play.powers.uses import Carrier, Declared, Use
from derring.play.rolls.roll import (
    LIFTED,
    STEADY,
    Roll,
    Rolling,
    changed,
    close_roll,
    make_roll,
    open_roll,
    result,
)
from derring.rules.d20_combat.damage import Hit
from derring.rules.d20_combat.sheet import tiredness

section = Section()

NATURALS = section.ruling(
    "natural-attacks", "DC-2", "Does a natural 1 always miss, and a natural 20 always hit?", "yes", "no"
)
CRITICAL = section.number("critical-damage", 5, "DC-2", "What does a critical hit add to damage?")
VOLLEY, PAID_FOR = "volley", "volley-paid-for"
"""How many attacks a mob has made this turn, and how many its actions have bought."""


def natural_twenty(roll: Roll) -> bool:
    return roll.natural == 20 and LIFTED not in roll.marks


@section.answers(VERDICT)
def _automatic(s: State, roll: Roll) -> Iterator[bool]:
    if roll.sort == "attack" and NATURALS(s) == "yes":
        if roll.natural == 1 and STEADY not in roll.marks:
            yield False
        elif natural_twenty(roll):
            yield True


@section.record
class Attack(Carrier, frozen=True):
    """An attack while its roll is open."""

    kind = "attack"
    at_next = "stays"
    target: str = ""
    damage: int = 0
    lethal: bool = False
    power: str = ""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.target)

    def carries(self, s: State, use: Declared) -> bool:
        return (self.who, self.power) == (use.who, use.power)

    def child_closed(self, d: Draft, child: Pending) -> None:
        end(d, self)
        target = name(d, self.target)
        if not isinstance(child, Roll) or child.outcome != "success":
            d.say(f"{subject(d, self.who, 'misses')} {target}.")
            return
        critical = natural_twenty(child) and child.margin >= 0 and CRITICAL(d) > 0
        d.say(f"{subject(d, self.who, 'hits')} {target}{': a critical hit!' if critical else '.'}")
        damage = self.damage + CRITICAL(d) if critical else self.damage
        begin(
            d, Hit("", self.who, damage, self.lethal, not is_hero(d, self.who), self.power, who=self.target)
        )


@section.on(SPLITS)
def _volley_stays_with_the_mob(d: Draft, mob: str, member: str) -> None:
    take(d, member, lambda each: each.name in (VOLLEY, PAID_FOR))


def strain(d: Draft, who: str) -> None:
    if has(d, who, "disabled") and not lasting(d, who, SHRUGS_OFF, "disabled"):
        d.say(f"The strain is too much: {subject(d, who, 'is')} dying.")
        inflict(d, who, Condition("dying"))


@section.move
class MakeAttack(Rolling):
    """Roll to hit, as a standard action; each member of a mob attacks on the one action. A hit calls for a
    Toughness save. To attack with a power, `use` it first, so that others can counter."""

    verb, rule, hurries = "attack", "DC-2", True
    kinds, shares_action = ("attack",), True
    target: Annotated[str, Name("Target", others=True)]
    with_: Annotated[str, PowerName("With the declared power", after="with")] = ""
    bonus: Annotated[int | None, Number("Attack bonus, if not the sheet's", keyed=True, signed=True)] = None
    damage: Annotated[int | None, Number("Damage bonus, if not the sheet's", keyed=True, signed=True)] = None
    lethal: Annotated[bool, Flag("Lethal")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        more = ("bonus", "damage", "lethal")
        note = (
            "This is strenuous, and brings on dying."
            if has(s, who, "disabled") and not lasting(s, who, SHRUGS_OFF)
            else ""
        )
        if (use := opened(s, Use, who)) and use.target and sees(s, seat, use.target):
            yield Offer(
                cls(use.target, use.power, who=who),
                "Roll to hit",
                use.key,
                at_once=True,
                note=note,
                advanced=more,
            )
        if target := likeliest_target(s, who, seat):
            place = MAIN if acting(s) == who else MORE
            yield Offer(cls(target, who=who), "Attack", place, ("target",), note=note, advanced=more)

    def caption(self, s: State) -> str:
        using = f" with {self.with_}" if self.with_ else ""
        return f"Attack {mention(s, self.target)}{using}"

    def _terms(self, s: State) -> list[Term]:
        who, more = self.who, CHECK_TERMS(s, self.who, "attack")
        if self.bonus is not None:
            return [Term("attack", self.bonus), *more]
        tired = tiredness(s, who)
        fresh = itemised(s, who, "attack", lambda s: trait(s, who, "attack-bonus") + tired)
        return [*fresh, Term(fatigue.fatigue(s, who), -tired), *more]

    def odds(self, s: State) -> Odds:
        if open_roll(s, self.who):
            self.prepare(s := Draft(s, mover=self.who))
        roll = Roll(self.who, "attack", who=self.who, terms=tuple(self._terms(s)))
        sides, against = CHECK(s).dice.sides, f"Against {mention(s, self.target)}"
        if not (self.by_gm or is_hero(s, self.target)):
            middle = changed(s, roll, {"natural": sides // 2 + 1})
            return Odds(
                Fraction(1, 2), f"to reach {middle.total}", note=f"{against}, whose Defense is secret"
            )
        vs = trait(s, self.target, "defense")
        ends = [result(s, changed(s, roll, {"natural": face, "vs": vs})) for face in range(1, sides + 1)]
        return Odds(Fraction(ends.count("success"), sides), "to hit", note=against)

    def _paid_for(self, s: State) -> int:
        """A saved table may hold only the attacks made, which came in whole volleys."""
        count = character(s, self.who).count
        return lasting(s, self.who, PAID_FOR) or ceil(lasting(s, self.who, VOLLEY) / count) * count

    def _in_volley(self, s: State) -> bool:
        return lasting(s, self.who, VOLLEY) < self._paid_for(s)

    def _count_in_volley(self, d: Draft) -> str:
        """Note one of a mob's attacks, and name the action that it belongs to."""
        paid = self._paid_for(d)
        if not self._in_volley(d):
            if (count := character(d, self.who).count) == 1 or not fight(d):
                return ""
            paid += count
        made = lasting(d, self.who, VOLLEY)
        take(d, self.who, lambda each: each.name in (VOLLEY, PAID_FOR))
        give(d, self.who, Lasting(PAID_FOR, amount=paid, until="turn-end"))
        give(d, self.who, Lasting(VOLLEY, amount=made + 1, until="turn-end"))
        return f"{VOLLEY} {paid}"

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.target == self.who:
            yield Reason("DC-2", "Nobody attacks themselves.", firm=True)
        if self.with_ and not ((use := opened(s, Use, self.who)) and use.power == self.with_):
            yield Reason(
                "DC-2", f"Declare the use of {self.with_} first, so that others can counter it.", firm=True
            )
        if self.with_ and (use := opened(s, Use, self.who)):
            if children(s, use):
                yield Reason("T-2", f"A counter against {use.power} has yet to close.", firm=True)
            if use.target not in ("", self.target):
                yield Reason("DC-2", f"{use.power} was aimed at {mention(s, use.target)}.")

    def price(self, s: State) -> Iterable[Cost]:
        paid = self.with_ or self._in_volley(s)
        return [Able(self.who)] if paid else action(s, self.who, "standard", self.rule)

    def throws(self, s: State) -> Sequence[Keypad]:
        return [Keypad("Attack", CHECK(s).dice)]

    def apply(self, d: Draft) -> None:
        who, target, use = self.who, self.target, d.of(Use, self.who)
        usual = use.rank if self.with_ else trait(d, who, "damage-bonus")
        close_roll(d, who, ends_round=False)
        damage = usual if self.damage is None else self.damage
        attack = begin(d, Attack("", target, damage, self.lethal, self.with_, who=who))
        if self.with_:
            use.finish(d)
        terms, volley = self._terms(d), self._count_in_volley(d)
        d.headline = len(d.said)
        label = f"an attack on {mention(d, target)}"
        vs = trait(d, target, "defense")
        make_roll(
            d,
            who,
            "attack",
            terms,
            parent=attack,
            label=label,
            vs=vs,
            secret=not is_hero(d, target),
            action=volley,
        )
        strain(d, who)


@section.move
class Strenuous(Rider):
    """Mark an action as strenuous. It makes a disabled character dying."""

    verb, rule, title = "strenuous", "DC-4", "Strenuous"

    @classmethod
    def joins(cls, move: type[Move]) -> bool:
        return issubclass(move, Deed)

    def offered(self, s: State) -> bool:
        return has(s, self.who, "disabled")

    def apply(self, d: Draft) -> None:
        strain(d, self.who)
