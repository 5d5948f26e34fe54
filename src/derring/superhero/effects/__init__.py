"""One file for each effect that the table works out, under its name. Each overrides what differs."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from derring.core.draft import Draft
from derring.core.module import Sign
from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import counted
from derring.errors import Reason
from derring.play.characters.traits import Adjust
from derring.play.powers.quotes import Detail
from derring.superhero.blows import Agree, Blow, Cause, Landed
from derring.superhero.builds import DEFAULT_EFFECT, Effect
from derring.superhero.game import GAME
from derring.superhero.homes import Home, LineKey, find_homes
from derring.superhero.kinds import EffectKind, Measure
from derring.superhero.sides import Side


class Reading(NamedTuple):
    """The one figure that an effect shows."""

    value: int
    measure: Measure = ""


class EffectRules(Home):
    """As it stands, this is an effect whose result is left to the GM."""

    # Its figures

    needs: tuple[str, ...] = ()
    """The keys that its row in a game's table must give."""
    modifiers: tuple[str, ...] = ()
    """Modifiers of its own that it deals with itself. Each hides any namesake in modifiers/."""
    own_row: EffectKind | None = None
    """Its figures, if no game's table has them. It then joins every catalog."""

    only_shown = False
    """The table shows its figure, and what comes of using it is the GM's to tell."""

    def figure(self, s: State, who: str, kind: EffectKind, effect: Effect, rank: int) -> Reading:
        """What it shows at this rank, on or off (PP-5)."""
        if (speed := self.speed(s, who, effect, rank)) is not None:
            return Reading(speed, "speed")
        return Reading(kind.scale.times * rank + kind.scale.plus, kind.scale.measure)

    @classmethod
    def has_own(cls, method: str) -> bool:
        return getattr(cls, method) is not getattr(EffectRules, method)

    # Building it

    def works_on(self, kind: EffectKind, effect: Effect) -> bool:
        """Whether the table has anything to work out for these choices. If not, the GM is reminded of it."""
        return True

    def complete(self, kind: EffectKind, effect: Effect) -> Effect:
        """Fill in what the line left unsaid. Raises `Unreadable` for what makes no sense."""
        return effect

    def faults(self, effect: Effect) -> Iterable[Reason]:
        return ()

    def warnings(self, kind: EffectKind, effect: Effect) -> Iterable[str]:
        return ()

    def details(self, kind: EffectKind, modifiers: Collection[str]) -> Iterable[Detail]:
        """What else the builder asks. `modifiers` has the slugs of those that the game allows it."""
        return ()

    def keys_for(self, kind: EffectKind) -> tuple[LineKey, ...]:
        """Those of its `line_keys` that mean something for this row."""
        return self.line_keys

    def descriptors(self, effect: Effect) -> tuple[str, ...]:
        """Those that it adds to its power."""
        return ()

    # Using it

    purpose: Literal["", "harm", "heal", "guard"] = ""
    """What a bot uses it for. To harm is to put someone out of the fight."""
    for_user = False
    """With nobody named, it works on its user."""
    renews = False
    """While it is on it can be used again at the same targets, in place of the earlier use."""
    serves_as = ""
    """Another effect whose job it can do."""
    does_any_job = False
    anyones_job = False
    """Any effect can do its job."""
    names_senses = False
    """Whatever it names is a sense, so an unknown one is exotic."""
    sensory = False
    """The senses that it names are descriptors of it, whatever its type."""

    def wasted_on(self, s: State, who: str) -> bool:
        """Whether a bot should try something else on this target."""
        return False

    # Resisting it

    is_maneuver = False
    """It is no effect of a power's, but travels as one does."""
    has_defense = True
    usual_defense = ""
    """What resists it if its build names nothing."""
    always_rolled = False
    """It needs a check even on the willing."""
    has_odds = True
    goal = "to take hold"
    """What its odds are the odds of."""
    counts_hits = False
    """Multiattack adds to its result, and not to its check."""

    def needs_no_attack(self, s: State, who: str, called: str, target: str) -> bool:
        """Whether this character's power reaches the target without an attack check, for now."""
        return False

    def futile(self, s: State, who: str, cause: Cause) -> str:
        """A sentence on why there is nothing to roll for, if so."""
        return ""

    def opposition(self, s: State, who: str, cause: Cause) -> Side | int | None:
        """The check or the difficulty that it meets, if not the target's defense."""
        return None

    def defense_terms(self, s: State) -> Iterable[Term]:
        """What any defense against it gains."""
        return ()

    def wins_ties(self, blow: Blow, theirs: Side) -> bool:
        return False

    # When it lands

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed | None:
        """Settle the whole result here, or give None for `severity` and then `suffer`."""
        return None

    def severity(self, s: State, who: str, blow: Blow, margin: int) -> int | None:
        """How badly it goes, in the effect's own measure. None if nothing happens."""
        return GAME(s).degrees(s, margin) if margin > 0 else None

    def fells(self, s: State, who: str, amount: int) -> bool:
        """Whether this severity takes a member off a mob's count."""
        return False

    def suffer(self, d: Draft, who: str, cause: Cause, amount: int, agree: Agree) -> str:
        """Apply a severity, and say what it did, in words that follow the character's name."""
        return agree(f"fails to resist by {counted(amount, 'degree')}, and the result is the GM's to tell")

    # While it is on

    shields = False
    """Its rank is Toughness, which power level caps."""

    def raises(self, effect: Effect) -> str:
        """The trait, skill or feat to which it adds its rank."""
        return ""

    def reshapes(self, s: State, effect: Effect, rank: int) -> dict[str, int]:
        """What it adds at this rank to the traits that come with size."""
        return {}

    def works_while_off(self, effect: Effect) -> bool:
        """Whether it changes its owner's figures until it is switched on, and not afterwards."""
        return False

    def speed(self, s: State, who: str, effect: Effect, rank: int) -> int | None:
        """The speed rank that it gives at this rank."""
        return None

    def guard_terms(self, s: State, who: str, effect: Effect, descriptors: Iterable[str]) -> Iterable[Term]:
        """What this character's defense against another effect gains by it."""
        return ()

    # These are asked of every character, whether or not they have the effect.

    signs: tuple[Sign, ...] = ()
    """Its `turn_ends` and `new_round` do nothing unless one of these is on the table."""

    def adjust(self, s: State, who: str, called: str) -> Iterable[Adjust]:
        return ()

    def turn_ends(self, d: Draft, who: str) -> None:
        """Outside a fight, each round counts as a turn."""

    def new_round(self, d: Draft, who: str) -> None:
        pass

    def rounds_pass(self, d: Draft, who: str, rounds: int) -> None:
        """What so many turns and rounds would do, all at once (SH-11). The game tells of any healing."""

    def is_wearing_off(self, s: State, who: str) -> bool:
        """Whether the next round may change this character's figures."""
        return False


_LEFT_TO_THE_GM = EffectRules()


@cache
def effect_homes() -> dict[str, EffectRules]:
    return find_homes(__name__, EffectRules)


@cache
def maneuver_homes() -> dict[str, EffectRules]:
    return find_homes("derring.superhero.maneuvers", EffectRules)


def rules_named(name: str) -> EffectRules:
    return effect_homes().get(name) or maneuver_homes().get(name, _LEFT_TO_THE_GM)


@lru_cache(maxsize=1024)
def rules_for(effect: Effect) -> EffectRules:
    return rules_named(effect.home)


def renews(effect: Effect) -> bool:
    """Whether it can be used again while it is on. So can what controls, if it strikes as Damage does."""
    return rules_for(effect).renews or (effect.type, effect.plays_as) == ("control", DEFAULT_EFFECT)


@cache
def effects_with(method: str) -> tuple[EffectRules, ...]:
    return tuple(each for each in effect_homes().values() if each.has_own(method))


@cache
def boost_names() -> tuple[str, ...]:
    """The names of the effects that add to a sheet's figures."""
    return tuple(
        name
        for name, each in effect_homes().items()
        if each.shields or each.has_own("raises") or each.has_own("reshapes")
    )
