"""Throwing and landing the steps of a use: the attack, then each effect against its defense (PC-3)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import MOVE_ENDS
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Card
from derring.core.pending import Pending, begin, children, end, opened, waiting
from derring.core.state import State
from derring.core.text import counted, listing, possessive
from derring.play.answers import wait_for_answers, yet_to_answer
from derring.play.characters.character import character, is_hero, mention, name, sees, subject
from derring.play.conditions.condition import has
from derring.play.hooks import CHECK
from derring.play.powers.power import find_power
from derring.play.powers.uses import Declared, Underway, being_countered, forget_what_has_landed
from derring.play.rolls import falls
from derring.play.rolls.falls import Fall
from derring.play.rolls.roll import COUNTED, SURE, Roll, close_roll, open_roll, say_roll
from derring.rules.powers.characters.conditions import BEST, WORST, degrees
from derring.rules.powers.combat import contests, teams
from derring.rules.powers.combat.steps import AREA_DODGE, MOST_HITS, Contest, Steps
from derring.superhero import mobs
from derring.superhero.blows import Blow
from derring.superhero.defenses import hostile, rolled_for
from derring.superhero.effects import rules_for
from derring.superhero.modifiers.area import halved
from derring.superhero.modifiers.impervious import past_impervious
from derring.superhero.modifiers.multiattack import extra_hits
from derring.superhero.moments import (
    ATTACK_DECIDED,
    ATTACK_NOTES,
    ATTEMPT_ENDS,
    BLOW_LANDS,
)
from derring.superhero.results import take_effect
from derring.superhero.runs import end_runs, runs
from derring.superhero.sides import Side

section = Section()


class Halt(NamedTuple):
    """Why a step needs no dice, and what goes on after it."""

    why: str
    blows: tuple[Blow, ...] = ()
    step: str = "effect"


@section.record
class Strike(Steps, frozen=True):
    """Each step throws both sides, and lands when both rolls have closed."""

    kind = "strike"
    at_next = "resolves"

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
            now.land(d)

    def card(self, s: State, seat: str) -> Card | None:
        if not any(is_hero(s, each) for each in (self.who, self.target)) and not (
            sees(s, seat, self.who) and sees(s, seat, self.target)
        ):
            return None
        # A mob's attacks on one target come in turn, on one card.
        queue = (
            [each for each in strikes(s) if each.fall and (each.who, each.target) == (self.who, self.target)]
            if self.fall
            else [self]
        )
        if self in queue[1:] and not children(s, self):
            return None
        more = f"{counted(len(queue) - 1, 'more attack')} to come" if queue[1:] else ""
        lines = (
            listing(each.effect.name for each in self.blows),
            "A critical hit" if self.critical else "",
            more,
        )
        on = () if children(s, self) else (mention(s, self.lead),)
        aim = "comes back on them" if self.backlash else f"at {mention(s, self.target)}"
        return Card(f"{self.title(s)} {aim}", (*lines, *ATTACK_NOTES(s, self)), on)

    def resolves_by_hand(self, s: State) -> bool:
        return False

    def step_throws(self, s: State) -> Sequence[Keypad]:
        self.close_rolls(ahead := Draft(s))
        now = opened(ahead, Strike, self.id)
        return now.keypads(ahead) if now else ()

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

    def arriving(self, s: State) -> "Strike | Halt":
        """At the rank that gets through for its next step, if there is anything to roll for."""
        blow = self.blows[0]
        if has(s, self.target, "dead"):
            return Halt(
                f"{subject(s, self.target, 'is')} past {'harm' if hostile(blow.effect) else 'healing'}."
            )
        if self.step != "effect" and not self.sweeps(s):
            return self
        if (rank := past_impervious(s, self.target, blow)) is None:
            return Halt(
                f"{subject(s, self.target, 'is')} impervious to {self.title(s)}.", self.blows[1:], self.step
            )
        if futile := rules_for(blow.effect).futile(s, self.target, self._cause(s)):
            return Halt(futile, self.blows[1:])
        return self._at_rank(rank)

    def _throw(self, d: Draft) -> None:
        now = self.arriving(d)
        if isinstance(now, Halt):
            d.say(now.why)
            self._go_on(d, now.blows, now.step)
        elif self.sweeps(d):
            now._roll_for_mob(d, self.blows[0].rank)
        else:
            now._roll(d)

    def _roll(self, d: Draft) -> None:
        mine, theirs, fixed = self.contest(d)
        fall = self.fall if self.attack_is_thrown else None
        if mine and theirs:
            self.oppose(d, mine, theirs, fall)
            return
        now = d.change(self, mine=(fixed, 0), theirs=(fixed if mine else 0, 0))
        if mine:
            mine.roll(d, now, fixed, fall=fall)
        elif theirs:
            theirs.roll(d, now, fixed, secret=not is_hero(d, self.source))
        else:
            now.land(d)

    def wins_ties(self, mine: Side, theirs: Side) -> bool:
        blow = self.blows[0]
        by_effect = self.step == "attack" or rules_for(blow.effect).wins_ties(blow, theirs)
        return by_effect or Contest(mine, theirs).wins_ties(self._maneuver)

    def oppose(
        self, d: Draft, mine: Side, theirs: Side, fall: Fall | None, answer: Fall | None = None
    ) -> None:
        """Open both rolls, with any dice that have been thrown for them."""
        now = d.change(self, mine=(0, 0), theirs=(0, 0))
        rolls = mine.roll(d, now, fall=fall), theirs.roll(d, now, fall=answer)
        falls.oppose(d, *rolls, self.wins_ties(mine, theirs))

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
            score = child.total, 0 if SURE in child.marks or COUNTED in child.marks else child.natural
            own = child.who == self.who and not self.backlash
            now = d.change(self, mine=score) if own else d.change(self, theirs=score)
            if not children(d, now):
                now.keep_or_land(d)

    def land(self, d: Draft) -> None:
        margin = self.mine[0] - self.theirs[0]
        if self.step in ("effect", "backlash"):
            if self.step == "effect" and self._maneuver:
                margin = self.contest(d).margin(self._maneuver, self.mine, self.theirs)
            self._take_effect(d, margin)
            return
        prevails = self._prevails(self.mine, self.theirs)
        if self.step == "dodge":
            d.say(f"{subject(d, self.target, 'is caught by' if prevails else 'dodges')} {self.title(d)}.")
            glancing = tuple(map(halved, self.blows)) if AREA_DODGE(d) == "halves" else ()
            self._arrive(d, self.blows if prevails else glancing)
        elif prevails:
            now = self._scored(d, margin)
            if d.worded:
                hits = subject(d, self.who, "hits", mention)
                d.say(f"{hits} {name(d, self.target)}{': a critical hit!' if now.critical else '.'}")
            ATTACK_DECIDED(d, now.attempt, True)
            replace(now, just_hit=True)._arrive(d, self.blows, degrees(d, max(margin, 0)))
        else:
            if d.worded:
                d.say(f"{subject(d, self.who, 'misses', mention)} {name(d, self.target)}.")
            ATTACK_DECIDED(d, self.attempt, False)
            self._arrive(d, ())

    def _scored(self, s: State, margin: int) -> "Strike":
        """As a hit by this margin. A minion scores a critical one only on another minion."""
        critical = self.style.finishing or (self.mine[1] == BEST and margin >= 0)
        outclassed = critical and character(s, self.who).minion and not character(s, self.target).minion
        more = extra_hits(s, self.blows[0].effect, margin, MOST_HITS(s))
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
            attempt = replace(self.attempt, blows=blows or self.blows)
            if (more := teams.join(d, attempt, by_degrees if blows else 0)) is None:
                now, blows = replace(self, took=self.took or bool(blows)), ()
            else:
                blows = (replace(blows[0], rank=blows[0].rank + more), *blows[1:])
        now._go_on(d, blows)

    def _take_effect(self, d: Draft, margin: int) -> None:
        cause, rest, who = self._cause(d, d.worded), self.blows[1:], self.target
        if self.members is not None:
            margins = [self.mine[0] - each for each in self.members]
            now = replace(self, members=None, took=self.took or max(margins, default=0) > 0)
            for row in mobs.sweep(d, who, cause, margins, bool(rest)):
                begin(d, replace(now, id="", target=row))._go_on(d, rest)
            now._go_on(d, ())
            return
        who, took, felled = take_effect(d, who, cause, margin, f"resists {cause.title}")
        now = replace(self, target=who, took=self.took or took, felled=felled)
        if took and not felled:
            BLOW_LANDS(d, now.attempt, margin)
        now._go_on(d, () if felled else rest)

    def _go_on(self, d: Draft, blows: tuple[Blow, ...], step: str = "effect") -> None:
        """Wait for the next effect that needs a roll, or end."""
        took = self.took
        while step == "effect" and blows and not rolled_for(blows[0].effect, self.forgone):
            effect, took, blows = blows[0].effect, True, blows[1:]
            d.say(f"{effect.name} reaches {name(d, self.target)}: the result is the GM's to tell.")
        others = []
        for each in d.all(Strike) if self.power and (took or not blows) else ():
            if each.id != self.id and each.who == self.who and each.power == self.power:
                others.append(d.change(each, took=True) if took and not each.took else each)
        if blows:
            d.change(self, blows=blows, step=step, took=took)
            return
        end(d, self)
        ATTEMPT_ENDS(d, self.attempt)
        if self.power and not took and not others:
            self._has_not_taken(d)

    def _has_not_taken(self, d: Draft) -> None:
        held = find_power(d, self.who, self.power)
        going = runs(d, self.who, held) if held else []
        if idle := [each for each in going if each.group == self.group]:
            d.say(f"{possessive(name(d, self.who))} power {self.power} has not taken hold, and ends.")
            going.remove(idle[-1])
            end_runs(d, self.who, self.power, going)

    def start(self, d: Draft) -> None:
        now = begin(d, self)
        if self.step == "effect":
            now._arrive(d, self.blows)
        elif self.took:
            now._go_on(d, self.blows, self.step)


@section.on(MOVE_ENDS, given=Underway)
def _counters_have_closed(d: Draft) -> None:
    for each in d.all(Strike):
        if each.thrown and (now := opened(d, Strike, each.id)):
            now.keep_or_land(d)
            forget_what_has_landed(d)


def strikes(s: State) -> list[Strike]:
    return [each for each in waiting(s) if isinstance(each, Strike)] if s.all(Strike) else []
