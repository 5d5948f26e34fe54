"""An attack or a use, on its way to one target."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from derring.core.memo import remembered
from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import mention
from derring.play.powers.power import find_power
from derring.superhero.blows import Blow, Cause
from derring.superhero.builds import plain_blow
from derring.superhero.effects import rules_for
from derring.superhero.moments import Attempt
from derring.superhero.styles import PLAIN, Style


class Shot(Struct, frozen=True):
    by: str
    """Empty for a fall or a blast that is nobody's."""
    target: str
    blows: tuple[Blow, ...]
    """Those still to land, in turn."""
    power: str = ""
    style: Style = PLAIN
    lethal: bool = False
    secret: bool = False
    """Its difficulties are the GM's to know."""
    area: bool = False
    """It needs no attack roll, and a first save halves it."""
    total: int | None = None
    over: int = 0
    """These two are the attack roll that hit, and by how much it passed Defense."""
    critical: int = 0
    """What a critical hit adds to each difficulty."""
    cover: str = ""
    """What its target has against an Area: `partial` or `total`."""
    spread: bool = False
    """It is one of a Multiattack's at several targets."""
    sure: bool = False
    """Its die hit by itself."""
    whole: tuple[Blow, ...] = ()
    """Its blows as they hit, before the target's guards. They are kept until the first has landed."""
    terms: tuple[Term, ...] = ()
    tries: int = 0
    """These two are for Homing: its range, cover and concealment, and how often it has missed."""

    @property
    def attempt(self) -> Attempt:
        first = self.blows[0]
        hit = None if self.total is None else first.rank
        return Attempt(
            self.by,
            self.target,
            self.power,
            first.effect,
            self.blows,
            self.terms,
            self.style,
            hit,
            bool(self.critical),
            tries=self.tries,
        )

    def title(self, s: State) -> str:
        """Such as `Ash's Blast`."""
        return self.cause(s).title

    def cause(self, s: State) -> Cause:
        return _cause(s, self.by, self.blows[0], self.power, self.lethal, self.critical)


@remembered
def _cause(s: State, by: str, blow: Blow, power: str, lethal: bool, critical: int) -> Cause:
    called = blow.power or power
    held = find_power(s, by, called) if called else None
    maneuver = blow.effect.name.lower() if rules_for(blow.effect).is_maneuver else ""
    title = f"{possessive(mention(s, by))} {maneuver or called or 'attack'}" if by else "the blow"
    words = held.descriptors if held else ()
    return Cause(by, blow, words, title, power=called, lethal=lethal, critical=critical)


@lru_cache(maxsize=256)
def plain_damage(rank: int, reach: str = "close") -> tuple[Blow, ...]:
    return (Blow(replace(plain_blow(rank), range=reach), rank),)
