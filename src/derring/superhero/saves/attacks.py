"""The attack roll, from its terms to the hit (DC-2)."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Keypad, Odds
from derring.core.panels import Term
from derring.core.pending import Pending, children, end
from derring.core.state import GM, State
from derring.play.characters.character import is_hero, mention, name, subject
from derring.play.hooks import CHECK, CHECK_TERMS
from derring.play.powers.uses import Carrier, Declared
from derring.play.rolls.falls import make_roll
from derring.play.rolls.roll import TAKEN, Roll, changed, result
from derring.superhero.builds import Effect
from derring.superhero.modifiers import modifiers_on
from derring.superhero.moments import ATTACK_DECIDED, ATTACK_TERMS, ATTEMPT_ENDS, Attempt
from derring.superhero.saves.hits import Hit, reach
from derring.superhero.saves.hooks import ATTACK_BONUS, ATTACKS, MISS_CHANCE, as_met
from derring.superhero.saves.naturals import sure_result
from derring.superhero.saves.shots import Shot

section = Section()


@section.answers(ATTACK_BONUS)
def _from_modifiers(s: State, attempt: Attempt) -> Iterator[Term]:
    return (Term(each.name, each.attack_bonus(s, attempt.effect)) for each in modifiers_on(attempt.effect))


@remembered
def _sheet_terms(s: State, who: str, power: str, effect: Effect) -> tuple[Term, ...]:
    return tuple(ATTACK_BONUS(s, Attempt(who, "", power, effect)))


def own_terms(s: State, shot: Shot, bonus: int | None = None) -> tuple[Term, ...]:
    """A typed `bonus` stands for the sheet's."""
    if bonus is not None:
        return (Term("attack", bonus),)
    return _sheet_terms(s, shot.by, shot.power, shot.blows[0].effect)


def attack_terms(s: State, shot: Shot, bonus: int | None = None) -> list[Term]:
    return [*own_terms(s, shot, bonus), *ATTACK_TERMS(s, shot.attempt), *CHECK_TERMS(s, shot.by, "attack")]


def defense(s: State, shot: Shot) -> int:
    attempt = shot.attempt
    return ATTACKS(s).defense(as_met(s, attempt), attempt)


def miss_chance(s: State, shot: Shot) -> int:
    return max(MISS_CHANCE(s, shot.attempt), default=0)


def keypads(s: State, shot: Shot) -> list[Keypad]:
    labels = ("Attack", "Miss chance") if miss_chance(s, shot) else ("Attack",)
    return [Keypad(each, CHECK(s).dice) for each in labels[shot.style.routine :]]


def odds_to_hit(s: State, shot: Shot, terms: list[Term], seat: str) -> Odds:
    roll = Roll(shot.by, "attack", who=shot.by, terms=tuple(terms))
    sides, against = CHECK(s).dice.sides, f"Against {mention(s, shot.target)}"
    known = seat == GM or is_hero(s, shot.target)
    if shot.style.routine and not known:
        return Odds(Fraction(1), f"to reach {roll.total}", note=f"{against}, whose Defense is secret")
    if not known:
        middle = changed(s, roll, {"natural": sides // 2 + 1})
        return Odds(Fraction(1, 2), f"to reach {middle.total}", note=f"{against}, whose Defense is secret")
    vs, seen = defense(s, shot), 1 - Fraction(miss_chance(s, shot), sides)
    faces = [0] if shot.style.routine else range(1, sides + 1)
    ends = [result(s, changed(s, roll, {"natural": face, "vs": vs})) for face in faces]
    return Odds(Fraction(ends.count("success"), len(faces)) * seen, "to hit", note=against)


@section.record
class Attack(Carrier, frozen=True):
    """An attack while its roll is open."""

    kind = "attack"
    at_next = "stays"
    shot: Shot
    astray: bool = False
    """Its second die has made it miss, whatever its roll comes to."""
    quiet: bool = False
    """It is one of a mob's, whose one line tells of it."""

    def involves(self, who: str) -> bool:
        return who in (self.who, self.shot.target)

    def carries(self, s: State, use: Declared) -> bool:
        return (self.who, self.shot.power) == (use.who, use.power)

    def stakes(self, s: State, child: Pending) -> str:
        return "The miss chance makes it miss." if self.astray else ""

    def throw(self, d: Draft, terms: list[Term], label: str, action: str = "") -> None:
        shot = self.shot
        vs, secret = defense(d, shot), not is_hero(d, shot.target)
        make_roll(
            d,
            self.who,
            "attack",
            terms,
            parent=self,
            routine=shot.style.routine,
            marks=(TAKEN,) if shot.style.routine else (),
            quiet=self.quiet,
            label=label,
            vs=vs,
            secret=secret,
            action=action,
        )
        self.throw_miss_chance(d)

    def throw_miss_chance(self, d: Draft) -> None:
        if most := miss_chance(d, self.shot):
            face = d.chance.roll(self.who, CHECK(d).dice).total
            d.say(f"The miss chance shows {face}: {'it goes astray' if face <= most else 'it is on target'}.")
            d.change(self, astray=face <= most)

    def child_closed(self, d: Draft, child: Pending) -> None:
        end(d, self)
        if not isinstance(child, Roll) or not (shot := self.decide(d, child)):
            return
        if isinstance(hit := strike_home(d, shot), Hit) and self.quiet:
            d.change(hit, roll=child)

    def decide(self, d: Draft, roll: Roll) -> Shot | None:
        """Its shot as this closed roll sends it home. One that misses ends here."""
        shot, told = self.shot, d.worded and not self.quiet
        if roll.outcome != "success" or self.astray:
            if told:
                d.say(f"{subject(d, self.who, 'misses')} {name(d, shot.target)}.")
            ATTACK_DECIDED(d, attempt := shot.attempt, False)
            ATTEMPT_ENDS(d, attempt)
            return None
        critical = ATTACKS(d).critical(d, shot, roll)
        if critical or told:
            how = ": a critical hit!" if critical else "."
            d.say(f"{subject(d, self.who, 'hits')} {name(d, shot.target)}{how}")
        secret, over, sure = not is_hero(d, self.who), max(roll.margin, 0), any(sure_result(roll))
        return replace(shot, secret=secret, total=roll.total, over=over, critical=critical, sure=sure)


def strike_home(d: Draft, shot: Shot) -> Pending | None:
    """Its attack roll has hit. Gives what now waits, if anything does."""
    ATTACK_DECIDED(d, shot.attempt, True)
    return reach(d, shot)


def judge_again(d: Draft, hit: Hit, gain: int) -> bool:
    """Whether one of a mob's hits, with no save rolled yet, misses a Defense that is so much higher."""
    if not hit.roll or children(d, hit):
        return False
    roll = replace(hit.roll, vs=(hit.roll.vs or 0) + gain, open=True)
    if misses := result(d, roll) != "success":
        end(d, hit)
        ATTEMPT_ENDS(d, hit.shot.attempt)
    else:
        critical = ATTACKS(d).critical(d, hit.shot, roll)
        d.change(hit, roll=roll, shot=replace(hit.shot, over=max(roll.margin, 0), critical=critical))
    return misses
