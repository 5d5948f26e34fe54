"""A declared attack: answered by its target, then rolled to block, to hit and for its effect (HC-26)."""

from collections.abc import Sequence

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.pending import end
from derring.core.state import GM, State
from derring.core.text import counted, listing, possessive
from derring.play.answers import wait_for_answers
from derring.play.characters.character import character, is_hero, mention, name, subject
from derring.play.conditions.condition import can_act
from derring.play.fights.clock import in_fight
from derring.play.rolls.falls import make_roll
from derring.play.rolls.roll import Roll, change_roll, close_roll
from derring.rules.phase_turns.characters.sheet import THREE_DICE, goes_unseen
from derring.rules.phase_turns.combat import to_hit
from derring.rules.phase_turns.combat.contests import disarm, disarm_throws, shove
from derring.rules.phase_turns.combat.damage import Strike, damage_throws, strike
from derring.rules.phase_turns.combat.holds import grab
from derring.rules.phase_turns.combat.states import knock_down
from derring.rules.phase_turns.combat.threats import BLOCK, TO_HIT, Threat
from derring.rules.phase_turns.cycle.defenses import is_blocking
from derring.rules.phase_turns.cycle.interruptions import note_landed, take_the_floor
from derring.rules.phase_turns.cycle.phases import phases

section = Section()

MOST_KEYPADS = 24


@section.record
class Blow(Threat, frozen=True):
    kind = "blow"
    at_next = "resolves"

    def resolves_by_hand(self, s: State) -> bool:
        return False

    def step_label(self, s: State) -> str:
        return f"Roll {possessive(name(s, self.who))} attack"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        if not self.coming:
            if self.does_damage:
                one = damage_throws(s, self.as_strike())
            else:
                one = disarm_throws(s, self.who, self.target, self.dc)
            return (one * self.hits)[:MOST_KEYPADS]
        if self.step(s) == BLOCK:
            return [Keypad("Block", THREE_DICE)]
        return () if self.thrown else [Keypad("To hit", THREE_DICE)] * min(self.coming, MOST_KEYPADS)

    def cut_in(self, s: State) -> "Blow | None":
        """An attack that was declared in an interruption of this one, and so comes first."""
        later = (each for each in s.all(Blow) if each.order > self.order and each.who != self.who)
        return max(later, key=lambda each: each.order, default=None)

    def finish(self, d: Draft) -> None:
        if first := self.cut_in(d):
            first.finish(d)
        else:
            self.take_step(d)

    def take_step(self, d: Draft) -> None:
        if in_fight(d):
            take_the_floor(d, self.who, interrupts=False)
        step = self.step(d)
        (self._to_hit if step == TO_HIT else self._block if step == BLOCK else self._damage)(d)

    def go_on_without(self, d: Draft, who: str) -> None:
        if who != self.who and (rest := [each for each in self.targets if each != who]):
            if self.in_turn and who == self.target:
                self._turn_to(d, rest)
            else:
                d.change(self, target=rest[0], others=tuple(rest[1:]))
        else:
            self.cancel(d)

    def miss(self, d: Draft, who: str) -> None:
        """It misses one who has dived clear. In a Multiple Attack, that miss ends the rest."""
        named = self.targets
        rest = named[: named.index(who)] if self.in_turn else tuple(each for each in named if each != who)
        if rest:
            d.change(self, target=rest[0], others=rest[1:])
        else:
            end(d, self)

    def _roll(self, d: Draft, step: str, label: str, quiet: bool = False) -> Roll:
        # Each step hangs on the last, so these rolls close at once. Only what was bought before joins them.
        who, (vs, terms) = self.target if step == BLOCK else self.who, self.needs(d, step)
        make_roll(
            d, who, "attack", terms, label=label, vs=vs, secret=self.secret(d), announced=True, quiet=quiet
        )
        close_roll(d, who, ends_round=False)
        return d.of(Roll, who)

    def _block(self, d: Draft) -> None:
        if goes_unseen(d, self.target):
            blocked = bool(at_or_under(d, self.target, self.highest(d, BLOCK), 1))
        else:
            blocked = self._roll(d, BLOCK, "a block").outcome == "success"
        held = phases(d, self.target)
        if blocked:
            d.change(held, blocks=held.blocks + 1)
            d.say(f"{subject(d, self.target, 'blocks')} {mention(d, self.who)}.")
            self._keep(d, self.coming - 1, self.hits, self.thrown[1:])
        else:
            held = d.change(held, aborted_to="")
            if is_blocking(d, self.target):
                d.change(held, defense="")
            d.say(f"{subject(d, self.target, 'misses')} the block, and it is down.")
            if self.thrown:
                self.judge_again(d)

    def _to_hit(self, d: Draft) -> None:
        if self.thrown:
            self.judge_again(d)
            return
        if goes_unseen(d, self.who):
            self._land(d, at_or_under(d, self.who, self.highest(d), self.coming), self.coming)
            return
        wait_for_answers(d, self, f"{possessive(mention(d, self.who))} attack")
        rolls = self._rolls_to_hit(d, quiet=self.coming > 1)
        hits = [each.natural for each in rolls if each.outcome == "success"]
        if len(rolls) > 1:
            d.change(rolls[-1], label=f"the last of {len(rolls)} attacks on {self.whom(d)} ({len(hits)} hit)")
            d.say(f"{subject(d, self.who, 'rolls')} {', '.join(str(each.natural) for each in rolls)} to hit.")
        hurried = d.seat != GM and not all(is_hero(d, each) for each in self.struck)
        replace(self, hurried=hurried)._land(d, hits, len(rolls))

    def _rolls_to_hit(self, d: Draft, quiet: bool) -> list[Roll]:
        return [self._roll(d, TO_HIT, f"an attack on {self.whom(d)}", quiet) for _ in range(self.coming)]

    def roll_in_volley(self, d: Draft) -> list[Roll]:
        """Roll to hit before its target has answered, whose defense is therefore in time until it lands."""
        rolls, now = self._rolls_to_hit(d, quiet=True), replace(self, hurried=True)
        thrown = tuple(each.natural for each in rolls if each.outcome == "success")
        if self.step(d) == BLOCK:
            now._keep(d, len(thrown), 0, thrown)
        else:
            now._keep(d, 0, self.hits_from(d, thrown), thrown)
        return rolls

    def hits_from(self, s: State, thrown: Sequence[int]) -> int:
        if self.shots == 1:
            return len(thrown)
        needed = self.needed(s)
        return sum(to_hit.shots_that_hit(s, needed, each, self.shots) for each in thrown)

    def judge_again(self, d: Draft) -> None:
        """The rolls that hit stand, but a Block comes first, and they must meet the DCV as it is now."""
        thrown = self.thrown[: self.coming or self.hits]
        now = replace(self, coming=len(thrown), hits=0)
        if now.step(d) == BLOCK:
            d.put(now)
            return
        vs, highest = self.needs(d, TO_HIT)[0], self.highest(d)
        d.say(f"Judged again: {possessive(name(d, self.who))} {listing(map(str, thrown))} to hit.")
        self._land(d, [each for each in thrown if each <= highest], len(thrown))
        if (roll := d.of(Roll, self.who)).sort == "attack" and roll.natural == thrown[-1]:
            change_roll(d, roll, vs=vs)

    def _land(self, d: Draft, thrown: list[int], out_of: int) -> None:
        hits = self.hits_from(d, thrown)
        if d.worded:
            self._tell(d, hits, out_of)
        now = self._without_dice(d) if hits and self.lands_at_once else self
        now._keep(d, 0, hits if self.has_dice else 0, tuple(thrown))

    def _tell(self, d: Draft, hits: int, out_of: int) -> None:
        how = (
            "misses"
            if not hits
            else f"lands {counted(hits, 'hit')} on"
            if out_of * self.shots > 1
            else "hits"
        )
        whom = self.whom(d) if self.struck[1:] else name(d, self.target)
        d.say(f"{subject(d, self.who, how)} {whom}.")
        if not hits and self.attack.area:
            d.say("The GM says where it lands.")
        if not hits and self.in_turn and self.others:
            d.say("That ends the Multiple Attack.")

    def _without_dice(self, d: Draft) -> "Blow":
        """Land such effects. Of a mob they take one member, who then takes the dice as well."""
        note_landed(d, self.who)
        kind, struck = self.maneuver.kind, []
        for target in self.struck:
            if kind in ("grab", "shove"):
                target = (grab if kind == "grab" else shove)(d, self.who, target, self.dc)
            struck.append(knock_down(d, target) if kind == "trip" or self.maneuver.falls else target)
        others = self.others if self.in_turn else tuple(struck[1:])
        return replace(self, target=struck[0], others=others, hurried=False)

    def as_strike(self) -> Strike:
        return Strike(self.who, self.struck, self.attack, self.maneuver.martial, self.maneuver.kind)

    def _damage(self, d: Draft) -> None:
        if self.has_sure_effect and not self.lands_at_once:
            self._without_dice(d)._damage(d)
            return
        end(d, self)
        note_landed(d, self.who)
        for _ in range(self.hits):
            if self.does_damage:
                strike(d, self.as_strike())
            else:
                disarm(d, self.who, self.target, self.dc)
        for theirs in d.all(Blow):
            if theirs.who in self.struck:
                d.put(theirs.by_those_left(d))
        if self.in_turn and self.others and not stopped(d, self.who):
            self._turn_to(d, self.others)

    def by_those_left(self, d: Draft) -> "Blow":
        """Without the attacks of a mob's members who have fallen."""
        if (lost := self.coming - character(d, self.who).count) <= 0:
            return self
        d.say(f"{subject(d, self.who, 'loses')} {counted(lost, 'attack')} with those who fell.")
        return replace(self, coming=self.coming - lost)

    def _turn_to(self, d: Draft, rest: Sequence[str]) -> None:
        """The next of a Multiple Attack. Of a mob, those go on who have yet to miss."""
        count = min(self.coming or len(self.thrown) or self.hits, character(d, self.who).count)
        coming, hits = (0, count) if self.attack.aid else (count, 0)
        passed = tuple(each for each in self.passed if each != rest[0] or each == self.target)
        fresh = replace(self, coming=coming, hits=hits, thrown=(), hurried=False, passed=passed)
        d.change(fresh, target=rest[0], others=tuple(rest[1:]))

    def _keep(self, d: Draft, coming: int, hits: int, thrown: tuple[int, ...]) -> None:
        if coming or hits:
            d.change(self, coming=coming, hits=hits, thrown=thrown)
        else:
            end(d, self)


def at_or_under(d: Draft, who: str, highest: int, times: int) -> list[int]:
    """The throws that succeed, where no roll is kept."""
    found = []
    for _ in range(times):
        if (total := d.chance.roll(who, THREE_DICE).total) <= highest:
            found.append(total)
    return found


def stopped(d: Draft, who: str) -> bool:
    """Whether this move has left them unable to act, as paying END that one lacks can."""
    return not can_act(d, who) and can_act(d.base, who)
