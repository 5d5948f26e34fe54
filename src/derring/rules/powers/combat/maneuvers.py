"""The lines of the maneuvers that are contests (PP-7 to PP-11)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec.structs import replace

from derring.core.args import Label, Number, Speaker
from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.module import Section
from derring.core.move import QUICK, Cost, Keypad, Move, Odds, Offer
from derring.core.pending import begin
from derring.core.state import State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import Character, Name, mention, name, sees, subject
from derring.play.characters.lastings import lastings
from derring.play.characters.traits import trait
from derring.play.fights.clock import action
from derring.play.powers.power import PowerName, find_power, known_powers, powers
from derring.play.powers.uses import Declaring
from derring.play.rolls.roll_moves import MakesRoll
from derring.rules.powers.combat.attacks import odds_of_step
from derring.rules.powers.combat.strikes import Strike, strikes
from derring.rules.powers.combat.wielded import Wielded
from derring.superhero.blows import Blow
from derring.superhero.boosts import feat_ranks
from derring.superhero.builds import Effect
from derring.superhero.effects import rules_named
from derring.superhero.effects.insubstantial import cannot_touch
from derring.superhero.feats.fast_grab import OPENING, FastGrab, lose_opening
from derring.superhero.items import in_hand
from derring.superhero.maneuvers import ContestRules, ManeuverMove, Relay, at_item
from derring.superhero.sides import Opposed, Side

section = Section()

NAMES = (
    *("Aid", "Aim", "Defend", "Demoralize", "Disarm", "Escape", "Feint"),
    *("Grab", "Pick Up", "Release", "Smash", "Stand", "Trip"),
)


class Tool(PowerName, frozen=True):
    """The form suggests only the powers that reach someone else."""

    def choices(self, speaker: Speaker) -> Sequence[str]:
        return [each.name for each in powers(speaker.state, speaker.who) if each.range != "personal"]


def _known_items(speaker: Speaker) -> list[str]:
    target = speaker.so_far.get("target")
    return [each.name for each in known_powers(speaker.state, speaker.seat, target)] if target else []


With = Annotated[str, Tool("With a power", after="with")]
ItemName = Annotated[str, Label("Their item", _known_items, keyed=True)]
Toughness = Annotated[int | None, Number("The item's Toughness", keyed=True)]


class Contested(ManeuverMove, Relay, Declaring, MakesRoll):
    """A line that throws the first step of a maneuver, or with a power declares a use."""

    target: Annotated[str, Name("Target", others=True)]

    @property
    def rules(self) -> ContestRules:
        rules = rules_named(self.verb.title())
        assert isinstance(rules, ContestRules)
        return rules

    def meant(self, s: State) -> Move:
        return self

    def caption(self, s: State) -> str:
        return f"{self.rules.name} {mention(s, self.target)}"

    def _plain(self, s: State) -> Effect:
        return Effect(self.rules.name, 0, range="perception")

    def _strike(self, s: State) -> Strike:
        effect = self._plain(s)
        strike = Strike("", "", self.target, (Blow(effect, effect.rank),), who=self.who)
        return strike if effect.range == "perception" else replace(strike, step="attack")

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.target == self.who:
            yield Reason(self.rule, f"Nobody can {self.verb} themselves.", firm=True)

    def price(self, s: State) -> Iterable[Cost]:
        free = self.rules.is_free(s, self.who, self.target)
        return action(s, self.who, "free" if free else "standard", self.rule)

    def throws(self, s: State) -> Sequence[Keypad]:
        self.prepare(s := Draft(s))
        return self._strike(s).keypads(s)

    def odds(self, s: State) -> Odds | None:
        self.prepare(s := Draft(s))
        odds = odds_of_step(s, self._strike(s), self.seat)
        return odds and odds._replace(note=f"Against {mention(s, self.target)}")

    def apply(self, d: Draft) -> None:
        strike = self._strike(d)
        d.say(f"{subject(d, self.who, 'tries', mention)} to {self.verb} {mention(d, self.target)}.")
        lose_opening(d, self.who)
        begin(d, strike).finish(d)


class Skilled(Contested, Opposed):
    """A skill against the target's, with no attack."""

    physical = False
    kinds = ("skill",)

    def own_side(self, s: State) -> Side | None:
        return self._strike(s).contest(s).mine if s.get(Character, self.target) else None

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, super().throws(s))


@section.move
class Feint(Skilled):
    """Roll Deception, as a standard action, to leave someone vulnerable to your next attack."""

    verb, rule = "feint", "PP-11"


@section.move
class Demoralize(Skilled):
    """Roll Intimidation, as a standard action, to leave someone impaired or disabled for a round."""

    verb, rule = "demoralize", "PP-11"


class Forceful(Contested):
    """An attack, and then Strength or a power's rank."""

    kinds: ClassVar[tuple[str, ...]] = ("attack",)
    with_: With = ""
    item: ItemName = ""
    toughness: Toughness = None

    def _about(self, s: State) -> Effect:
        """With no item named, it is after what is easiest to take, unless a Toughness tells of another."""
        effect = Effect(self.rules.name, trait(s, self.who, "strength"))
        if not self.rules.takes_item:
            return effect
        likely = [each.name for each in in_hand(s, self.target)] if self.toughness is None else []
        return at_item(effect, self.item or next(iter(likely), ""), self.toughness)

    def _plain(self, s: State) -> Effect:
        return self.rules.aimed(s, self.who, self.target, self._about(s), armed=False)

    def meant(self, s: State) -> Move:
        if not self.with_:
            return self
        return Wielded(self.with_, self.target, maneuver=self._about(s), who=self.who, seat=self.seat)

    def caption(self, s: State) -> str:
        return super().caption(s) + (f" with {self.with_}" if self.with_ else "")

    def rolls_now(self, s: State) -> bool:
        return not self.with_

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if self.item and not self.rules.takes_item:
            yield Reason(self.rule, "Only a disarm or a smash is after an item.", firm=True)
        elif self.item and not find_power(s, self.target, self.item):
            yield Reason(
                self.rule, f'"{self.item}" is not an item of {possessive(name(s, self.target))}.', True
            )
        elif self.toughness is not None and self.verb != Smash.verb:
            yield Reason(self.rule, "Only a smash is against Toughness.", firm=True)
        elif self.with_:
            yield from reasons_against(s, self.meant(s))
            if self.riders:
                yield Reason(
                    self.rule, f'With a power there is no roll yet for "{self.riders[0]}".', firm=True
                )
        else:
            yield from cannot_touch(s, self.who)
            yield from self.rules.forbid(s, self.who, self.target, self._plain(s))

    def price(self, s: State) -> Iterable[Cost]:
        return self.meant(s).price(s) if self.with_ else super().price(s)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.meant(s).throws(s) if self.with_ else super().throws(s)

    def odds(self, s: State) -> Odds | None:
        return self.meant(s).odds(s) if self.with_ else super().odds(s)

    def apply(self, d: Draft) -> None:
        if self.with_:
            self.meant(d).apply(d)
        else:
            super().apply(d)


def reasons_against(s: State, move: Move) -> Iterator[Reason]:
    yield from move.forbid(s)
    yield from FORBID(s, move)


@section.move
class Grab(Forceful):
    """Attack, then roll Strength against Strength to hold someone, or to tighten a hold in a later turn."""

    verb, rule = "grab", "PP-9"
    places = "quick"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if feat_ranks(s, who, FastGrab.name):
            cls("", who=who)._close_attack(s := Draft(s))
            for target in (each.about for each in lastings(s, who) if each.name == OPENING):
                if s.get(Character, target) and sees(s, seat, target):
                    yield Offer(cls(target, who=who), f"Fast Grab {mention(s, target)}", QUICK)

    def _close_attack(self, d: Draft) -> None:
        for each in strikes(d):
            if each.who == self.who and not each.power:
                each.close_rolls(d)

    def prepare(self, d: Draft) -> None:
        super().prepare(d)
        self._close_attack(d)


@section.move
class Trip(Forceful):
    """Attack, then roll Strength against Acrobatics to leave someone prone."""

    verb, rule = "trip", "PP-10"


@section.move
class Disarm(Forceful):
    """Attack, then roll Strength against Strength to make someone drop an item."""

    verb, rule = "disarm", "PP-10"


@section.move
class Smash(Forceful):
    """Attack, then roll Strength against the Toughness of someone's item or created object."""

    verb, rule = "smash", "PP-10"
