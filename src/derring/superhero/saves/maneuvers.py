"""What the lines of the maneuvers that are contests have in common (SP-5). A game gives each its verb."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar

from derring.core.args import Speaker
from derring.core.draft import Draft
from derring.core.move import Cost, Keypad, Odds, because
from derring.core.panels import Term
from derring.core.pending import begin
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Character, Name, mention, subject
from derring.play.fights.clock import action
from derring.play.hooks import CHECK
from derring.play.powers.power import power
from derring.play.rolls.named import RollName
from derring.play.rolls.roll import close_roll
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.blows import Blow
from derring.superhero.boosts import feat_ranks
from derring.superhero.builds import Effect
from derring.superhero.maneuvers import ContestRules, ManeuverMove
from derring.superhero.maneuvers.aid import Aid
from derring.superhero.saves.attacks import attack_terms
from derring.superhero.saves.contests import odds_to_win
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.swings import Swing
from derring.superhero.saves.uses import first_effect
from derring.superhero.sides import Opposed, Side


class Forceful(ManeuverMove, Swing):
    """An attack roll that does no damage, and leads to a contest."""

    rules: ClassVar[ContestRules]

    def unfit(self, s: State) -> Iterable[Reason]:
        """Why the power that is named cannot make this maneuver."""
        raise NotImplementedError

    def caption(self, s: State) -> str:
        return f"{self.rules.name} {mention(s, self.target)}" + (f" with {self.with_}" if self.with_ else "")

    def roll_label(self, s: State) -> str:
        return f"an attack to {self.rules.name.lower()} {mention(s, self.target)}"

    def _effect(self, s: State) -> Effect:
        """It has the rank, reach and modifiers of the attack that it replaces."""
        blow = super().blows(s)[0]
        own = first_effect(s, self.who, self.with_) if self.with_ else blow.effect
        reach = "close" if own.range == "close" else "ranged"
        return Effect(self.rules.name, blow.rank, range=reach, modifiers=own.modifiers)

    def blows(self, s: State) -> tuple[Blow, ...]:
        effect = self._effect(s)
        return (Blow(effect, effect.rank),)

    def terms(self, s: State, shot: Shot) -> list[Term]:
        return [*super().terms(s, shot), *self.rules.attack_terms(s, self.who, self._effect(s))]

    def _already_on(self, s: State) -> bool:
        return bool(self.with_) and not self.use(s) and power(s, self.who, self.with_).active

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.with_ and (unfit := list(self.unfit(s))):
            yield from unfit
            return
        yield from Swing.forbid(self, s)
        yield from self.rules.forbid(s, self.who, self.target, self._effect(s))

    def undeclared(self, s: State) -> Iterator[Reason]:
        if not self._already_on(s):
            yield from super().undeclared(s)

    def is_paid_for(self, s: State) -> bool:
        return not self._already_on(s) and super().is_paid_for(s)


def open_contest(d: Draft, hit: Hit) -> None:
    """Begin one that needs no attack roll, and make the actor's roll."""
    by, verb = hit.shot.by, hit.shot.blows[0].effect.name.lower()
    close_roll(d, by, ends_round=False)
    d.headline = len(d.said)
    d.say(f"{subject(d, by, 'tries', mention)} to {verb} {mention(d, hit.who)}.")
    begin(d, hit).finish(d)


def contest_with(who: str, other: str, rules: ContestRules, *about: str) -> Hit:
    return Hit("", Shot(who, other, (Blow(Effect(rules.name, 0, against=about), 0),)), "contest", who=other)


class Skilled(ManeuverMove, Rolling, Opposed):
    """A skill against the target's, with no attack roll."""

    physical = False
    hurries = True
    kinds = ("skill",)
    rules: ClassVar[ContestRules]
    skills: ClassVar[dict[str, str]] = {}
    """The skills that will do, the usual one first, each with the feat that it needs."""
    target: Annotated[str, Name("Target", others=True)]

    def about(self, s: State) -> tuple[str, ...]:
        """What else the game's rolls need to know, such as a skill that is chosen."""
        return ()

    def _hit(self, s: State) -> Hit:
        return contest_with(self.who, self.target, self.rules, *self.about(s))

    def caption(self, s: State) -> str:
        return f"{self.rules.name} {mention(s, self.target)}"

    def own_side(self, s: State) -> Side | None:
        return self._hit(s).actors_side(s) if s.get(Character, self.target) else None

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.target == self.who:
            yield Reason(self.rule, f"Nobody can {self.verb} themselves.", firm=True)

    def price(self, s: State) -> Iterable[Cost]:
        return action(s, self.who, "standard", self.rule)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, [Keypad(self.rules.name, CHECK(s).dice)])

    def odds(self, s: State) -> Odds | None:
        return odds_to_win(s, self._hit(s), self.seat) if s.get(Character, self.target) else None

    def apply(self, d: Draft) -> None:
        open_contest(d, self._hit(d))


class Ploy(RollName, frozen=True):
    """The form suggests only the skills that the character can do it with."""

    skills: tuple[tuple[str, str], ...] = ()

    def choices(self, speaker: Speaker) -> Sequence[str]:
        s, who = speaker.state, speaker.who
        return [skill for skill, feat in self.skills if not feat or feat_ranks(s, who, feat)]


class BySkill(Skilled):
    """A feat lets another skill stand for the usual one."""

    rule = "SP-5"
    skill: str = ""

    def about(self, s: State) -> tuple[str, ...]:
        return (self.skill or next(iter(self.skills)),)

    def caption(self, s: State) -> str:
        return super().caption(s) + (f" with {self.skill}" if self.skill else "")

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if self.skill and self.skill not in self.skills:
            yield from because("SP-5 SP-7", f"Nobody can {self.verb} with {self.skill}.")
        elif (feat := self.skills.get(self.skill)) and not feat_ranks(s, self.who, feat):
            yield Reason("SP-7", f"{subject(s, self.who, 'needs')} {feat} to {self.verb} with {self.skill}.")


def aid_terms(s: State, who: str) -> tuple[Term, ...]:
    """Of a close attack on nobody, which neither gains from aid nor uses it up."""
    terms = attack_terms(s, Shot(who, "", (Blow(Effect(Aid.name, 0), 0),)))
    return tuple(each for each in terms if each.label != "aid")
