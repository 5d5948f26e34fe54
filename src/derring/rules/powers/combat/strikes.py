"""A use on its way to one target: the attack, then each effect against its defense (PC-3)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Card, Term
from derring.core.pending import Pending, begin, children, end, opened, waiting
from derring.core.state import State
from derring.core.text import listing, possessive
from derring.play.answers import wait_for_answers, yet_to_answer
from derring.play.characters.character import character, does, is_hero, mention, name, sees, subject
from derring.play.characters.roster import split_one
from derring.play.conditions.condition import has
from derring.play.hooks import CHECK
from derring.play.powers.power import find_power
from derring.play.powers.uses import Carrier, Declared, Underway, being_countered, forget_what_has_landed
from derring.play.rolls.roll import Roll, close_roll, open_roll, oppose, say_roll
from derring.rules.powers.characters.conditions import BEST, WORST, decided, degrees
from derring.rules.powers.combat import contests, mobs, teams
from derring.superhero.blows import Blow, Cause
from derring.superhero.builds import Group
from derring.superhero.defenses import hostile, passive_defense, result_of, rolled_for
from derring.superhero.effects import rules_for
from derring.superhero.maneuvers import ContestRules, bonus
from derring.superhero.maneuvers.feint import as_met_by
from derring.superhero.modifiers.area import halved
from derring.superhero.modifiers.impervious import past_impervious
from derring.superhero.modifiers.multiattack import Multiattack, extra_hits
from derring.superhero.moments import (
    ATTACK_DECIDED,
    ATTACK_NOTES,
    ATTACK_TERMS,
    ATTEMPT_ENDS,
    BLOW_LANDS,
    Attempt,
    Backlash,
)
from derring.superhero.runs import end_runs, runs
from derring.superhero.sides import Side, side
from derring.superhero.styles import PLAIN, Style

section = Section()

CRITICAL = section.number("critical-bonus", 1, "PC-1", "How much harder to resist is a critical hit?")
section.number("healing-difficulty", 2, "PC-6", "What is a Healing check against?")
section.number("multiattack-most", 2, "PC-3", "What is the most that Multiattack adds?")
AREA_DODGE = section.ruling(
    "area-dodge", "PC-3", "Does a Dodge avoid an Area effect, or halve its rank?", "avoids", "halves"
)
KEYPADS = 12
"""A mob's dice get keypads up to this many. A line can give more."""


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


@section.record
class Strike(Carrier, frozen=True):
    """Each step throws both sides, and lands when both rolls have closed."""

    kind = "strike"
    at_next = "resolves"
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

    def involves(self, who: str) -> bool:
        return who in (self.who, self.target)

    def carries(self, s: State, use: Declared) -> bool:
        return (self.who, self.power) == (use.who, use.power)

    def weaken(self, d: Draft, ranks: int) -> None:
        blows = tuple(replace(each, rank=max(each.rank - ranks, 0)) for each in self.blows)
        # A power check or an Area's difficulty that is already on the table holds the old rank.
        mine = (self.mine[0] - ranks, self.mine[1]) if self.step != "attack" else self.mine
        d.change(self, blows=blows, mine=mine)

    def keep_or_land(self, d: Draft) -> None:
        """Land a step whose rolls have closed, unless a counter must close first."""
        now = d.change(self, thrown=being_countered(d, self))
        if not now.thrown:
            now._land(d)

    def sweeps(self, s: State) -> bool:
        resisted = bool(passive_defense(self.blows[0].effect)) and not self.forgone
        return self.area and resisted and self.who != self.target and character(s, self.target).count > 1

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

    def _cause(self, s: State) -> Cause:
        return Cause(
            self.who,
            self.blows[0],
            self.descriptors,
            self.title(s),
            self.area,
            self.multiattack,
            power=self.power,
        )

    def card(self, s: State, seat: str) -> Card | None:
        if not any(is_hero(s, each) for each in (self.who, self.target)) and not (
            sees(s, seat, self.who) and sees(s, seat, self.target)
        ):
            return None
        lines = (listing(each.effect.name for each in self.blows), "A critical hit" if self.critical else "")
        on = () if children(s, self) else (mention(s, self.target if self.step == "dodge" else self.who),)
        aim = "comes back on them" if self.backlash else f"at {mention(s, self.target)}"
        return Card(f"{self.title(s)} {aim}", (*lines, *ATTACK_NOTES(s, self)), on)

    def resolves_by_hand(self, s: State) -> bool:
        return False

    def step_label(self, s: State) -> str:
        effect = self.blows[0].effect
        if self.sweeps(s):
            return f"Roll {effect.name} for the whole mob"
        if self.backlash:
            return f"Roll Toughness against the {self.backlash.name}"
        if self.step != "effect":
            return "Roll to hit" if self.step == "attack" else "Roll Dodge"
        defense = passive_defense(effect).title()
        return f"Roll {effect.name}{f' against {defense}' if defense else ''}"

    def contest(self, s: State) -> Contest:
        blow, who, target = self.blows[0], self.who, self.target
        effect, rules = blow.effect, rules_for(blow.effect)
        s, maneuver = as_met_by(s, self.attempt), self._maneuver
        if self.step == "attack":
            guard = contests.active_defense(s, target, "dodge" if effect.range == "ranged" else "parry")
            terms = [*self.terms, *ATTACK_TERMS(s, self.attempt)]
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
            return [
                Keypad(f"{mention(s, each.who)}: {each.label}", dice) for each in self.contest(s)[:2] if each
            ]
        dodges = self.step == "dodge" and contests.area_dodge(s, self.target) is not None
        defense = passive_defense(self.blows[0].effect).title()
        checks = ["Dodge", defense] if dodges else [defense]
        members = range(1, character(s, self.target).count + 1)
        theirs = [Keypad(f"Member {n}: {check}", dice) for n in members for check in checks]
        return [Keypad("Power check", dice), *(theirs if len(theirs) <= KEYPADS else ())]

    def step_throws(self, s: State) -> Sequence[Keypad]:
        self.close_rolls(ahead := Draft(s))
        now = opened(ahead, Strike, self.id)
        return now.keypads(ahead) if now else ()

    def chance(self, s: State) -> Fraction | None:
        """That the next step goes the attacker's way."""
        if self.sweeps(s) or not rules_for(self.blows[0].effect).has_odds:
            return None
        rank = past_impervious(s, self.target, self.blows[0]) if self.step == "effect" else 0
        if rank is None:
            return Fraction()
        now = (self._at_rank(rank) if self.step == "effect" else self).contest(s)
        mine = now.mine.ways(s) if now.mine else [(Fraction(1), now.fixed, 0)]
        theirs = now.theirs.ways(s) if now.theirs else [(Fraction(1), now.fixed if now.mine else 0, 0)]
        pairs = ((p * q, (a, m), (b, n)) for p, a, m in mine for q, b, n in theirs)
        if (maneuver := self._maneuver) and self.step == "effect":
            return sum((p for p, ours, others in pairs if now.margin(maneuver, ours, others) > 0), Fraction())
        return sum((p for p, ours, others in pairs if self._prevails(ours, others)), Fraction())

    def _prevails(self, mine: tuple[int, int], theirs: tuple[int, int]) -> bool:
        if self.step == "attack":
            return mine[0] >= theirs[0] if (sure := decided(mine[1], theirs[1])) is None else sure
        return mine[0] > theirs[0] or (self.step == "dodge" and theirs[1] == WORST)

    def _at_rank(self, rank: int) -> "Strike":
        return replace(self, blows=(replace(self.blows[0], rank=rank), *self.blows[1:]))

    def close_rolls(self, d: Draft) -> None:
        for roll in children(d, self):
            close_roll(d, roll.who, ends_round=False)

    def finish(self, d: Draft) -> None:
        # Closing their last rolls may end this, or bring a bruise that counts against it.
        for who in (self.who, self.target):
            if roll := open_roll(d, who):
                for each in filter(None, (roll, open_roll(d, roll.rival))):
                    # Another seat's roll stays open, unless this step needs that character's dice.
                    if not yet_to_answer(d, each, d.seat):
                        close_roll(d, each.who, ends_round=False)
        if not (now := opened(d, Strike, self.id)):
            return
        if now.thrown:
            for use in d.all(Underway):
                use.close_answers(d)
            _counters_have_closed(d)
        else:
            wait_for_answers(d, now, now.title(d))
            d.headline = len(d.said)
            d.change(now, steps=now.steps + 1, just_hit=False)._throw(d)

    def _throw(self, d: Draft) -> None:
        blow = self.blows[0]
        if has(d, self.target, "dead"):
            d.say(f"{subject(d, self.target, 'is')} past {'harm' if hostile(blow.effect) else 'healing'}.")
            self._go_on(d, ())
        elif self.step != "effect" and not self.sweeps(d):
            self._roll(d)
        elif (rank := past_impervious(d, self.target, blow)) is None:
            d.say(f"{subject(d, self.target, 'is')} impervious to {self.title(d)}.")
            self._go_on(d, self.blows[1:], step=self.step)
        elif futile := rules_for(blow.effect).futile(d, self.target, self._cause(d)):
            d.say(futile)
            self._go_on(d, self.blows[1:])
        elif self.sweeps(d):
            self._at_rank(rank)._roll_for_mob(d, blow.rank)
        else:
            self._at_rank(rank)._roll(d)

    def _roll(self, d: Draft) -> None:
        mine, theirs, fixed = self.contest(d)
        now = d.change(self, mine=(fixed, 0), theirs=(fixed if mine else 0, 0))
        if mine and theirs:
            blow = self.blows[0]
            wins_ties = self.step == "attack" or rules_for(blow.effect).wins_ties(blow, theirs)
            wins_ties = wins_ties or Contest(mine, theirs).wins_ties(self._maneuver)
            oppose(d, mine.roll(d, now), theirs.roll(d, now), wins_ties)
        elif mine:
            mine.roll(d, now, fixed)
        elif theirs:
            theirs.roll(d, now, fixed, secret=not is_hero(d, self.source))
        else:
            now._land(d)

    def _roll_for_mob(self, d: Draft, difficulty: int) -> None:
        """The attacker's roll stays open. Each member's dice are thrown, and only their results kept."""
        mine, theirs, _ = replace(self, step="effect").contest(d)
        dodge, dice, members = contests.area_dodge(d, self.target), CHECK(d).dice, []
        if mine and theirs:
            say_roll(d, mine.roll(d, self))
            for _ in range(character(d, self.target).count):
                dodged = False
                if self.step == "dodge" and dodge:
                    natural = dodge.counts(d, d.chance.roll(self.target, dice).total)
                    dodged = natural != WORST and dodge.total(d, natural) >= difficulty
                natural = d.chance.roll(self.target, dice).total
                total = theirs.total(d, 0 if theirs.routine else natural)
                if not dodged:
                    members.append(total)
                elif AREA_DODGE(d) == "halves":
                    members.append(total + self.blows[0].rank - halved(self.blows[0]).rank)
        d.change(self, step="effect", members=tuple(members))

    def child_closed(self, d: Draft, child: Pending) -> None:
        if isinstance(child, Roll):
            score = child.total, child.natural
            own = child.who == self.who and not self.backlash
            now = d.change(self, mine=score) if own else d.change(self, theirs=score)
            if not children(d, now):
                now.keep_or_land(d)

    def _land(self, d: Draft) -> None:
        margin, prevails = self.mine[0] - self.theirs[0], self._prevails(self.mine, self.theirs)
        target = name(d, self.target)
        if self._maneuver and self.step == "effect":
            margin = self.contest(d).margin(self._maneuver, self.mine, self.theirs)
        if self.step in ("effect", "backlash"):
            self._take_effect(d, margin)
        elif self.step == "dodge":
            d.say(f"{subject(d, self.target, 'is caught by' if prevails else 'dodges')} {self.title(d)}.")
            glancing = tuple(map(halved, self.blows)) if AREA_DODGE(d) == "halves" else ()
            self._arrive(d, self.blows if prevails else glancing)
        elif prevails:
            now = self._scored(d, margin)
            hits = subject(d, self.who, "hits", mention)
            d.say(f"{hits} {target}{': a critical hit!' if now.critical else '.'}")
            ATTACK_DECIDED(d, now.attempt, True)
            replace(now, just_hit=True)._arrive(d, self.blows, degrees(d, max(margin, 0)))
        else:
            d.say(f"{subject(d, self.who, 'misses', mention)} {target}.")
            ATTACK_DECIDED(d, self.attempt, False)
            self._arrive(d, ())

    def _scored(self, s: State, margin: int) -> "Strike":
        """As a hit by this margin. A minion scores a critical one only on another minion."""
        critical = self.style.finishing or (self.mine[1] == BEST and margin >= 0)
        outclassed = character(s, self.who).minion and not character(s, self.target).minion
        more = extra_hits(s, self.blows[0].effect, margin)
        return replace(self, critical=critical and not outclassed, multiattack=more, hit=self.blows[0].rank)

    def turn_on(self, d: Draft, who: str, blows: tuple[Blow, ...]) -> None:
        """Let the hit fall on someone else, as if they were defenseless."""
        style = replace(self.style, finishing=False)
        now = replace(self, target=who, style=style, exposed=True, just_hit=False, passed=())
        now._scored(d, self.mine[0])._go_on(d, blows)

    def _arrive(self, d: Draft, blows: tuple[Blow, ...], by_degrees: int = 1) -> None:
        """Go on with what has reached the target, unless it becomes part of a team's attack."""
        now = self
        if self.style.team or self.style.team_last:
            attempt = self.attempt._replace(blows=blows or self.blows)
            if (more := teams.join(d, attempt, by_degrees if blows else 0)) is None:
                now, blows = replace(self, took=self.took or bool(blows)), ()
            else:
                blows = (replace(blows[0], rank=blows[0].rank + more), *blows[1:])
        now._go_on(d, blows)

    def _take_effect(self, d: Draft, margin: int) -> None:
        blow, rest, who = self.blows[0], self.blows[1:], self.target
        cause, result = self._cause(d), result_of(blow.effect)
        if self.members is not None:
            margins = [self.mine[0] - each for each in self.members]
            now = replace(self, members=None, took=self.took or max(margins, default=0) > 0)
            for row in mobs.sweep(d, who, cause, margins, bool(rest)):
                begin(d, replace(now, id="", target=row))._go_on(d, rest)
            now._go_on(d, ())
            return
        took, felled = True, False
        if landed := rules_for(blow.effect).land(d, who, cause, margin):
            who, took = landed
        elif (amount := result.severity(d, who, blow, margin)) is None:
            d.say(f"{subject(d, who, 'resists')} {self.title(d)}.")
            took = False
        elif not self.area and mobs.thin(d, who, cause, amount, 1):
            d.say(f"One of {name(d, who)} goes down, leaving {character(d, who).count}.")
            rest, felled = (), True
        else:
            who = who if self.area else split_one(d, who)
            d.say(f"{name(d, who)} {result.suffer(d, who, cause, amount, partial(does, d, who))}.")
        now = replace(self, target=who, took=self.took or took, felled=felled)
        if took and not felled:
            BLOW_LANDS(d, now.attempt, margin)
        now._go_on(d, rest)

    def _go_on(self, d: Draft, blows: tuple[Blow, ...], step: str = "effect") -> None:
        """Wait for the next effect that needs a roll, or end."""
        took = self.took
        while step == "effect" and blows and not rolled_for(blows[0].effect, self.forgone):
            effect, took, blows = blows[0].effect, True, blows[1:]
            d.say(f"{effect.name} reaches {name(d, self.target)}: the result is the GM's to tell.")
        others = [
            each
            for each in strikes(d)
            if (each.who, each.power) == (self.who, self.power) and each.id != self.id
        ]
        for each in others if took else ():
            d.change(each, took=True)
        if blows:
            d.change(self, blows=blows, step=step, took=took)
            return
        end(d, self)
        ATTEMPT_ENDS(d, self.attempt)
        held = find_power(d, self.who, self.power)
        going = runs(d, self.who, held) if held and not took and not others else []
        if idle := [each for each in going if each.group == self.group]:
            d.say(f"{possessive(name(d, self.who))} {self.power} has not taken hold, and ends.")
            going.remove(idle[-1])
            end_runs(d, self.who, self.power, going)

    def start(self, d: Draft) -> None:
        if self.step == "effect":
            begin(d, self)._arrive(d, self.blows)
        else:
            begin(d, self)._go_on(d, self.blows, self.step)


@section.on(MOVE_ENDS)
def _counters_have_closed(d: Draft) -> None:
    for each in d.all(Strike):
        if each.thrown and (now := opened(d, Strike, each.id)):
            now.keep_or_land(d)
            forget_what_has_landed(d)


def strikes(s: State) -> list[Strike]:
    return [each for each in waiting(s) if isinstance(each, Strike)] if s.all(Strike) else []
