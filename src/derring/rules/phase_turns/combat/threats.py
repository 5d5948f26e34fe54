"""A declared attack as it stands: who is in it, the numbers that it needs, and its card (HC-5, HC-26)."""

from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Odds
from derring.core.panels import Card, Term
from derring.core.pending import Pending
from derring.core.state import GM, State
from derring.core.text import listing
from derring.play.characters.character import figure, is_hero, mention, name, sees, subject
from derring.play.characters.modifiers import trait_terms
from derring.play.hooks import CHECK_TERMS
from derring.rules.phase_turns.combat import to_hit
from derring.rules.phase_turns.combat.arms import STRIKE, Arm, Damage
from derring.rules.phase_turns.combat.maneuvers import BY_STR, PLAIN, Maneuver
from derring.rules.phase_turns.combat.values import Attempt, ocv_terms
from derring.rules.phase_turns.cycle.defenses import guard, is_blocking
from derring.rules.phase_turns.cycle.interruptions import interruptions
from derring.rules.phase_turns.cycle.phases import defending, phases, title

section = Section()

FURTHER = section.number("further-block", 2, "HC-5", "What does each further block take from the roll?")
MARTIAL = section.number("martial-block-ocv", 2, "HC-5", "What does Martial Block add to OCV?")
BLOCK, TO_HIT, DAMAGE = "block", "to-hit", "roll-damage"


class Threat(Pending, frozen=True):
    """A mob's is several at once: `coming` have yet to be rolled, and `hits` have hit."""

    target: str = ""
    attack: Arm = Arm(STRIKE, Damage(0))
    """With every damage class added to its dice."""
    ocv: int = 0
    coming: int = 1
    hits: int = 0
    thrown: tuple[int, ...] = ()
    """The rolls that hit. They are judged again if "wait!" puts a defense before them."""
    hurried: bool = False
    """It was rolled without waiting for its target, whose defense is in time until it lands (T-12)."""
    others: tuple[str, ...] = ()
    """Who else is in its area, or still to come in a Multiple Attack."""
    maneuver: Maneuver = Maneuver()
    for_range: int = 0
    shots: int = 1
    squeeze: bool = False
    dc: int = 0
    """More dice for its contest, or for holding on."""

    @property
    def targets(self) -> tuple[str, ...]:
        """Everyone who is named."""
        return self.target, *self.others

    @property
    def in_turn(self) -> bool:
        return self.maneuver.kind == "multiple"

    @property
    def struck(self) -> tuple[str, ...]:
        """Those whom the roll that is due is for."""
        return (self.target,) if self.in_turn else self.targets

    @property
    def does_damage(self) -> bool:
        return self.maneuver.kind not in BY_STR or self.squeeze

    @property
    def has_dice(self) -> bool:
        return self.does_damage or self.maneuver.kind == "disarm"

    @property
    def has_sure_effect(self) -> bool:
        """A hit holds, fells or shoves its target, which takes no dice."""
        return self.maneuver.falls or self.maneuver.kind in ("grab", "trip", "shove")

    @property
    def lands_at_once(self) -> bool:
        """That effect comes with the hit, unless it waits with the dice for a late defense (T-12)."""
        return self.has_sure_effect and not (self.hurried and self.has_dice)

    def involves(self, who: str) -> bool:
        return who == self.who or who in self.targets

    def stamp(self) -> str:
        return f"attack on {self.target}"

    def step(self, s: State) -> str:
        """The verb that is due."""
        if not self.coming:
            return DAMAGE
        return BLOCK if to_hit.can_be_blocked(self.attack) and is_blocking(s, self.target) else TO_HIT

    def roller(self, s: State) -> str:
        return self.target if self.step(s) == BLOCK else self.who

    def held_up_by(self, s: State, seat: str) -> str:
        """Who is known to have cut in before it, with an attack or a "wait!", and has yet to finish."""
        later = [each.who for each in s.all(type(self)) if each.order > self.order and each.who != self.who]
        shouted = [
            each.who
            for each in interruptions(s)
            if each.before and each.of == self.who and each.who not in (*self.passed, self.roller(s))
        ]
        return next((each for each in (*later, *shouted) if sees(s, seat, each)), "")

    def whom(self, s: State) -> str:
        return listing(mention(s, each) for each in self.struck)

    def _how(self) -> str:
        """Such as `Legsweep: 5d6`, or `Sword (Haymaker): 2d6 killing`."""
        made, arm = self.maneuver.name, self.attack.name
        if not self.does_damage:
            return made
        called = made if arm == STRIKE else arm if made in (STRIKE, arm) else f"{arm} ({made})"
        return f"{called}: {self.attack}"

    def card(self, s: State, seat: str) -> Card | None:
        if not (seen := [name(s, each) for each in self.struck if sees(s, seat, each)]):
            return None
        number = self.coming or self.hits
        times = f" {number} times" if number > 1 else ""
        does = "aids" if self.attack.aid else "attacks" if self.coming else "hits"
        plain = self.maneuver.kind == PLAIN
        lines = [figure(s, self.who, self._how(), "" if plain else title(self.maneuver.kind))]
        if self.in_turn and (later := [name(s, each) for each in self.others if sees(s, seat, each)]):
            lines.append(f"Then {listing(later)}.")
        due = self.held_up_by(s, seat) or self.roller(s)
        waits = name(s, due) if sees(s, seat, due) else "the GM"
        return Card(f"{subject(s, self.who, does, mention)} {listing(seen)}{times}", tuple(lines), (waits,))

    def ocv_terms(self, s: State) -> tuple[Term, ...]:
        return _ocv_terms(s, self.who, self.target, self.attack, self.maneuver, self.ocv, self.for_range)

    def needs(self, s: State, step: str) -> tuple[int, list[Term]]:
        """The number to roll at or under to block or to hit, and the terms that raise it."""
        base = to_hit.TO_HIT(s)
        if step != BLOCK:
            more = CHECK_TERMS(s, self.who, "attack")
            return base - to_hit.against(s, self.attack, self.target), [*self.ocv_terms(s), *more]
        further = Term("further block", -FURTHER(s) * phases(s, self.target).blocks)
        terms = [*_block_terms(s, self.target, self.who, further), *CHECK_TERMS(s, self.target, "attack")]
        return base - sum(each.amount for each in self.ocv_terms(s)), terms

    def needed(self, s: State, step: str = TO_HIT) -> int:
        vs, terms = self.needs(s, step)
        return vs + sum([each.amount for each in terms])

    def highest(self, s: State, step: str = TO_HIT) -> int:
        """The highest throw that succeeds."""
        return to_hit.highest_hit(s, self.needed(s, step))

    def odds(self, s: State, step: str, seat: str) -> Odds:
        aim, value = (
            ("to block", "OCV") if step == BLOCK else ("to hit", "DMCV" if self.attack.mental else "DCV")
        )
        if seat == GM or not self.secret(s):
            return Odds(to_hit.chance_to_hit(s, self.needed(s, step)), aim)
        return to_hit.ladder(s, sum(each.amount for each in self.needs(s, step)[1]), aim, value)

    def secret(self, s: State) -> bool:
        return not (is_hero(s, self.who) and (self.attack.area or is_hero(s, self.target)))


@remembered
def _block_terms(s: State, who: str, against: str, further: Term) -> tuple[Term, ...]:
    up, own = defending(s, who), guard(s, who)
    adds = own.ocv if own else MARTIAL(s) if up == "martial-block" else 0
    return tuple(ocv_terms(s, who, (Term(title(up), adds), further), Attempt(against)))


@remembered
def _ocv_terms(
    s: State, who: str, target: str, attack: Arm, made: Maneuver, ocv: int, for_range: int
) -> tuple[Term, ...]:
    own = (Term("modifier", ocv), Term(made.name, made.ocv))
    if attack.mental:
        return *trait_terms(s, who, "omcv", "OMCV"), *(each for each in own if each.amount)
    return tuple(ocv_terms(s, who, own, Attempt(target, attack.ranged, for_range)))
