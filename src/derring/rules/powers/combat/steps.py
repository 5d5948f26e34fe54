"""The steps of a use on its way to one target: who rolls what in each, and its chances (PC-3, PP-2)."""

from fractions import Fraction
from typing import Literal, NamedTuple, Self

from msgspec.structs import replace

from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.character import character, mention
from derring.play.hooks import CHECK
from derring.play.powers.uses import Carrier
from derring.play.rolls.falls import Fall
from derring.rules.powers.characters.conditions import WORST, decided
from derring.rules.powers.combat import contests
from derring.superhero.blows import Blow, Cause
from derring.superhero.builds import Group
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import rules_for
from derring.superhero.maneuvers import ContestRules, bonus
from derring.superhero.maneuvers.feint import as_met_by
from derring.superhero.modifiers.impervious import past_impervious
from derring.superhero.modifiers.multiattack import Multiattack
from derring.superhero.moments import (
    ATTACK_TERMS,
    Attempt,
    Backlash,
)
from derring.superhero.shakes import KEYPADS
from derring.superhero.sides import Side, in_all, side
from derring.superhero.styles import PLAIN, Style

section = Section()

CRITICAL = section.number("critical-bonus", 1, "PC-1", "How much harder to resist is a critical hit?")
HEALING = section.number("healing-difficulty", 2, "PC-6", "What is a Healing check against?")
MOST_HITS = section.number("multiattack-most", 2, "PC-3", "What is the most that Multiattack adds?")
AREA_DODGE = section.ruling(
    "area-dodge", "PC-3", "Does a Dodge avoid an Area effect, or halve its rank?", "avoids", "halves"
)


class Contest(NamedTuple):
    """The checks of one step. `fixed` stands for a side that makes none."""

    mine: Side | None
    theirs: Side | None
    fixed: int = 0

    def wins_ties(self, maneuver: ContestRules | None) -> bool:
        """In some maneuvers the higher bonus does (PP-2)."""
        if not (maneuver and maneuver.bonus_wins_ties and self.mine and self.theirs):
            return False
        return bonus(self.mine) > bonus(self.theirs)

    def margin(self, maneuver: ContestRules, mine: tuple[int, int], theirs: tuple[int, int]) -> int:
        """By how much a maneuver wins, given each total and natural result (PC-1)."""
        margin = mine[0] - theirs[0]
        if mine[1] == WORST:
            return min(margin, -1)
        if theirs[1] == WORST and self.theirs and self.theirs.sort != "save":
            return max(margin, 1)
        return 1 if not margin and self.wins_ties(maneuver) else margin


class Steps(Carrier, frozen=True):
    """How far a use has come. `Strike` throws and lands each step."""

    power: str = ""
    target: str = ""
    blows: tuple[Blow, ...] = ()
    """Those still to land."""
    step: Literal["attack", "dodge", "effect", "backlash"] = "effect"
    descriptors: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    group: Group = ()
    """Where its effects stand in the power."""
    area: bool = False
    forgone: bool = False
    critical: bool = False
    multiattack: int = 0
    took: bool = False
    """Something of this use has taken hold, so its power stays on."""
    mine: tuple[int, int] = (0, 0)
    theirs: tuple[int, int] = (0, 0)
    """Each side's total and natural result, once its roll has closed."""
    members: tuple[int, ...] | None = None
    """The defense results of those in a mob whom an Area has caught."""
    steps: int = 0
    """How many have been thrown, which tells a second tap from the next one."""
    thrown: bool = False
    """This step's rolls have closed, and it lands once a counter has."""
    style: Style = PLAIN
    hit: int | None = None
    tries: int = 0
    felled: bool = False
    """These four are as in `Attempt`."""
    just_hit: bool = False
    """Nothing has been thrown since its attack check hit."""
    exposed: bool = False
    """Its target has stepped into it, and counts as defenseless."""
    backlash: Backlash | None = None
    fall: Fall | None = None
    """The dice of its attack check, which were thrown with the rest of a mob's."""

    @property
    def attack_is_thrown(self) -> bool:
        return self.step == "attack" and self.fall is not None

    @property
    def lead(self) -> str:
        """On whom its next step waits."""
        return self.target if self.step == "dodge" or self.attack_is_thrown else self.who

    def sweeps(self, s: State) -> bool:
        if not self.area or self.forgone or self.who == self.target:
            return False
        return bool(passive_defense(self.blows[0].effect)) and character(s, self.target).count > 1

    def title(self, s: State) -> str:
        what = self.backlash.name if self.backlash else self.power or "punch"
        if not self.power and self._maneuver:
            what = self._maneuver.name.lower()
        return f"{possessive(mention(s, self.who))} {what}"

    @property
    def _maneuver(self) -> ContestRules | None:
        return rules if isinstance(rules := rules_for(self.blows[0].effect), ContestRules) else None

    @property
    def attempt(self) -> Attempt:
        aim = self.who, self.target, self.power, self.blows[0].effect, self.blows, self.terms, self.style
        return Attempt(*aim, self.hit, self.critical, self.multiattack, self.tries, self.felled)

    @property
    def source(self) -> str:
        """Whose figures stand against the target."""
        return self.backlash.by if self.backlash else self.who

    def _cause(self, s: State, worded: bool = True) -> Cause:
        return Cause(
            self.who,
            self.blows[0],
            self.descriptors,
            self.title(s) if worded else "",
            self.area,
            self.multiattack,
            power=self.power,
        )

    def step_label(self, s: State) -> str:
        effect = self.blows[0].effect
        if self.sweeps(s):
            return f"Roll {effect.name} for the whole mob"
        if self.backlash:
            return f"Roll Toughness against the {self.backlash.name}"
        if self.attack_is_thrown:
            return f"Defend against {self.title(s)}"
        if self.step != "effect":
            return "Roll to hit" if self.step == "attack" else "Roll Dodge"
        defense = passive_defense(effect).title()
        return f"Roll {effect.name}{f' against {defense}' if defense else ''}"

    def contest(self, s: State) -> Contest:
        blow, who, target = self.blows[0], self.who, self.target
        effect, rules = blow.effect, rules_for(blow.effect)
        attempt, maneuver = self.attempt, rules if isinstance(rules, ContestRules) else None
        s = as_met_by(s, attempt)
        if self.step == "attack":
            guard = contests.active_defense(s, target, "dodge" if effect.range == "ranged" else "parry")
            terms = [*self.terms, *ATTACK_TERMS(s, attempt)]
            terms += maneuver.attack_terms(s, who, effect) if maneuver else ()
            return Contest(contests.attack(s, who, target, effect, terms), guard)
        if self.step == "dodge":
            return Contest(None, contests.area_dodge(s, target), blow.rank)
        if self.backlash:
            return Contest(None, contests.bracing(s, target, effect, self.backlash), blow.rank)
        terms = [Term("rank", blow.rank), Term("critical hit", CRITICAL(s) if self.critical else 0)]
        if not rules.counts_hits:
            terms.append(Term(Multiattack.name, self.multiattack))
        mine = side(s, who, "power", f"{self.power or 'a punch'} ({effect.name})", terms)
        if maneuver:
            mine = maneuver.own_check(s, target, self._cause(s), terms[1:])
        theirs = rules.opposition(s, target, self._cause(s))
        if isinstance(theirs, int):
            return Contest(mine, None, theirs)
        if theirs is None:
            if self.forgone and passive_defense(effect) != "toughness":
                return Contest(mine, None)
            theirs = contests.resisting(s, target, effect, self.descriptors, self.exposed)
        return (
            Contest(mine, None, theirs._replace(routine=True).total(s, 0))
            if who == target
            else Contest(mine, theirs)
        )

    def keypads(self, s: State) -> list[Keypad]:
        """The throws of the step that is next, as far as they can be told without anyone's figures."""
        dice = CHECK(s).dice
        if not self.sweeps(s):
            sides = self.contest(s)[1 if self.attack_is_thrown else 0 : 2]
            return [
                Keypad(f"{mention(s, each.who)}: {each.label}", dice)
                for each in sides
                if isinstance(each, Side)
            ]
        dodges = self.step == "dodge" and contests.area_dodge(s, self.target) is not None
        defense = passive_defense(self.blows[0].effect).title()
        checks = ["Dodge", defense] if dodges else [defense]
        members = range(1, character(s, self.target).count + 1)
        theirs = [Keypad(f"Member {n}: {check}", dice) for n in members for check in checks]
        return [Keypad("Power check", dice), *(theirs if len(theirs) <= KEYPADS else ())]

    def chance(self, s: State) -> Fraction | None:
        """That the next step goes the attacker's way."""
        if self.sweeps(s) or not rules_for(self.blows[0].effect).has_odds:
            return None
        rank = past_impervious(s, self.target, self.blows[0]) if self.step == "effect" else 0
        if rank is None:
            return Fraction()
        now = (self._at_rank(rank) if self.step == "effect" else self).contest(s)
        mine = now.mine.ways(s) if now.mine else [(1, now.fixed, 0)]
        if now.mine and self.fall and self.attack_is_thrown:
            mine = [(1, *now.mine.score(s, self.fall.natural))]
        theirs = now.theirs.ways(s) if now.theirs else [(1, now.fixed if now.mine else 0, 0)]
        pairs = ((p * q, (a, m), (b, n)) for p, a, m in mine for q, b, n in theirs)
        if (maneuver := self._maneuver) and self.step == "effect":
            won = sum([count for count, ours, others in pairs if now.margin(maneuver, ours, others) > 0])
        else:
            won = sum([count for count, ours, others in pairs if self._prevails(ours, others)])
        return Fraction(won, in_all(mine) * in_all(theirs))

    def _prevails(self, mine: tuple[int, int], theirs: tuple[int, int]) -> bool:
        if self.step == "attack":
            return mine[0] >= theirs[0] if (sure := decided(mine[1], theirs[1])) is None else sure
        return mine[0] > theirs[0] or (self.step == "dodge" and theirs[1] == WORST)

    def _at_rank(self, rank: int) -> Self:
        return replace(self, blows=(replace(self.blows[0], rank=rank), *self.blows[1:]))
