"""A hit lands: STUN and BODY past the defenses, or an effect of its own (HC-2 to HC-4, HC-9, HC-26)."""

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.panels import Card, Die, Score
from derring.core.pending import Pending
from derring.core.state import GM, State
from derring.dice.hero import Harm
from derring.errors import Unreadable
from derring.play.characters.cast import split_one
from derring.play.characters.character import Character, character, does, figure, is_hero, name, sees, subject
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Condition, has, inflict, is_down
from derring.play.rolls.spotlight import spotlight
from derring.rules.phase_turns.characters.sheet import EDITION
from derring.rules.phase_turns.characters.vitals import Full, full, is_lethal, lose, vital
from derring.rules.phase_turns.combat.advantages import SHUT, Barrier, barrier
from derring.rules.phase_turns.combat.arms import Arm
from derring.rules.phase_turns.combat.damage_dice import Rolled, dice_throws, roll_dice
from derring.rules.phase_turns.combat.effects import drain_and_aid, entangle, flash
from derring.rules.phase_turns.combat.effects.knockback import (
    KNOCKBACK,
    distance,
    knock_down,
    knockback_dice,
    knocks_back,
    moved,
)
from derring.rules.phase_turns.combat.effects.mental import mental_defense
from derring.rules.phase_turns.combat.reduction import reduction

section = Section()

NEEDS_RESISTANT = section.ruling(
    "killing-needs-resistant",
    "HC-3",
    "In the 5th edition, does a target with no resistant defense take a killing attack's STUN in full?",
    "yes",
    "no",
)
STUN_FOR_BODY = section.ruling(
    "stun-for-body", "HC-3", "Does a hit do at least 1 STUN for each BODY that gets through?", "no", "yes"
)
KNOCKED_OUT_STUN = section.ruling(
    "knocked-out-stun", "HC-4", "How much STUN do the knocked-out take, before defenses?", "normal", "double"
)
RECOIL = {
    "move-by": section.number(
        "move-by-recoil", 3, "HC-9", "The attacker takes one part in how many of a Move By?", 1
    ),
    "move-through": section.number(
        "move-through-recoil", 2, "HC-9", "The attacker takes one part in how many of a Move Through?", 1
    ),
}
EFFECTS = {
    "entangle": (entangle.strength, entangle.land),
    "flash": (flash.strength, flash.land),
    "drain": (drain_and_aid.strength, drain_and_aid.land),
    "aid": (drain_and_aid.strength, drain_and_aid.land),
}
"""For each kind of attack that does no STUN: how much of it reaches a target, and what that does to them."""


@section.record
class Hit(Pending, frozen=True):
    """The latest damage that a character took, after defenses. It never waits: it is kept to be shown."""

    kind = "wound"
    personal = remembered = True
    by: str = ""
    dice: tuple[Die, ...] = ()
    rolled: Harm = Harm(0, 0)
    taken: Harm = Harm(0, 0)
    effect: str = ""
    """The kind of attack, unless it is normal or killing."""

    def card(self, s: State, seat: str) -> Card | None:
        if not sees(s, seat, self.who):
            return None
        total, of = _reading(self.effect, self.rolled)
        score = Score(total, self.dice if seat == GM or is_hero(s, self.by) else (), against=of)
        title = f"{subject(s, self.who, 'is')} {'aided' if self.effect == 'aid' else 'hit'}"
        taken = figure(s, self.who, f"{self.taken.stun} STUN and {self.taken.body} BODY get through.")
        return Card(title, () if self.effect in EFFECTS else (taken,), score=score)


def _reading(effect: str, rolled: Harm) -> tuple[int, str]:
    """The figure that counts, and what it is."""
    if effect in ("entangle", "flash"):
        return rolled.body, f"BODY of {effect.title()}"
    if effect in EFFECTS:
        return rolled.stun, f"points of {effect.title()}"
    return rolled.stun, "STUN" if effect else f"STUN, and {rolled.body} BODY"


def _effect(attack: Arm) -> str:
    return "" if attack.does_body else "nnd" if attack.wounds and attack.nnd else attack.kind


class Strike(Struct, frozen=True):
    """One hit, whose dice are due."""

    by: str
    targets: tuple[str, ...]
    """Several for an area, who share the one damage roll."""
    attack: Arm
    """With every damage class added to its dice."""
    martial: bool = False
    maneuver: str = "strike"
    """A Move By or a Move Through hurts the attacker too."""


def _knockback_throws(s: State, hit: Strike) -> list[Keypad]:
    if not knocks_back(s, hit.attack):
        return []
    return [
        Keypad(f"Knockback on {name(s, who)}" if len(hit.targets) > 1 else "Knockback", dice)
        for who in hit.targets
        if (dice := knockback_dice(s, who, hit.attack, hit.martial)).number
    ]


def damage_throws(s: State, hit: Strike) -> list[Keypad]:
    return dice_throws(s, hit.attack) + _knockback_throws(s, hit)


class Cover(Struct, frozen=True):
    """All that stands between one attack's dice and one target, and how much they can take."""

    most: Full
    con: int
    stun: Barrier = SHUT
    body: Barrier = SHUT
    killing: bool = False
    times: int = 1
    """What the STUN that is rolled is multiplied by."""
    shield: int = 0
    """An Entangle's, which comes first."""
    stun_for_body: bool = False

    def past(self, rolled: Harm, counted: int = 0) -> Harm:
        """`counted` is the dice's BODY as normal damage, for an attack that penetrates."""
        stun = self.stun.past(max(self.times * rolled.stun - self.shield, 0), 0 if self.killing else counted)
        body = self.body.past(max(rolled.body - self.shield, 0), counted if self.killing else 0)
        return Harm(max(stun, body) if self.stun_for_body else stun, body)


@remembered
def cover(s: State, who: str, attack: Arm) -> Cover:
    most, con = full(s, who), trait(s, who, "con")
    if not attack.wounds:
        return Cover(most, con)
    times = 2 if KNOCKED_OUT_STUN(s) == "double" and has(s, who, "unconscious") else 1
    less = reduction(s, who, attack)
    if attack.mental:
        return Cover(most, con, barrier(s, who, attack, mental_defense(s, who), less), times=times)
    normal, resistant = (trait(s, who, each) for each in (("ed", "red") if attack.energy else ("pd", "rpd")))
    bare = attack.killing and not resistant and EDITION(s) == "5" and NEEDS_RESISTANT(s) == "yes"
    stun = barrier(s, who, attack, 0 if bare else normal + resistant, less)
    body = SHUT if attack.nnd else barrier(s, who, attack, resistant, less) if attack.killing else stun
    shield = entangle.shield(s, who, attack)
    return Cover(most, con, stun, body, attack.killing, times, shield, STUN_FOR_BODY(s) == "yes")


def strike(d: Draft, hit: Strike) -> None:
    """Roll one hit's dice and land it. Of a mob one member takes it, or all of them in an area."""
    attack, rolled = hit.attack, roll_dice(d, hit.by, hit.attack)
    if d.worded:
        total, of = _reading(_effect(attack), rolled.harm)
        d.say(f"{subject(d, hit.by, 'rolls')} {total} {of.replace(',', '')}.")
    if not rolled.harm.body:
        _pass_over_knockback(d, hit)
    farthest = 0
    for target in hit.targets:
        if attack.wounds:
            farthest = max(farthest, _wound_and_throw(d, hit, target, rolled))
        else:
            _land_effect(d, hit, target, rolled)
    if hit.maneuver in RECOIL and attack.does_body:
        stopped_dead = hit.maneuver == "move-through" and KNOCKBACK(d) == "on" and not farthest
        _recoil(d, hit, rolled, 1 if stopped_dead else RECOIL[hit.maneuver](d))


def _pass_over_knockback(d: Draft, hit: Strike) -> None:
    """With no BODY there is no knockback. A line may leave its throws out, but the keypads give them all."""
    spare, given = _knockback_throws(d, hit), len(d.chance.given) - len(d.chance.throws)
    if spare and given > 0 and given % len(damage_throws(d, hit)) == len(spare):
        for who in hit.targets:
            distance(d, hit.by, who, knockback_dice(d, who, hit.attack, hit.martial), 0)


def _one_of(d: Draft, target: str, whole: bool) -> str:
    return target if whole else split_one(d, target)


def _land_effect(d: Draft, hit: Strike, target: str, rolled: Rolled) -> None:
    strength, land = EFFECTS[hit.attack.kind]
    if amount := strength(d, target, hit.attack, rolled):
        target, at = _one_of(d, target, hit.attack.area), len(d.said)
        # It is told before anything that follows from it.
        d.said.insert(at, land(d, hit.by, target, hit.attack, amount))
    else:
        d.say(f"Nothing gets through to {name(d, target)}.")
    moved(d, target, 0)
    _show(d, hit.by, target, hit.attack, rolled, Harm(0, 0))


def _wound_and_throw(d: Draft, hit: Strike, target: str, rolled: Rolled) -> int:
    """Give the metres that the target is knocked back."""
    attack, metres = hit.attack, -1
    if rolled.harm.body and knocks_back(d, attack):
        metres = distance(d, hit.by, target, knockback_dice(d, target, attack, hit.martial), rolled.harm.body)
    moved(d, target, 0)
    if (who := wound(d, hit.by, target, attack, rolled, whole=attack.area)) and metres >= 0:
        knock_down(d, _one_of(d, who, attack.area), metres)
    return max(metres, 0)


def _recoil(d: Draft, hit: Strike, rolled: Rolled, parts: int) -> None:
    share = Harm(rolled.harm.stun // parts, rolled.harm.body // parts)
    plain = Arm(hit.attack.name, hit.attack.damage, hit.attack.killing, hit.attack.energy)
    d.say(f"The blow comes back on {name(d, hit.by)}: {share.stun} STUN and {share.body} BODY.")
    known = cover(d, hit.by, plain)
    taken = known.past(share)
    who = _suffer(d, character(d, hit.by), known, taken, whole=False) or hit.by
    d.put(Hit(who, hit.by, rolled.dice, share, taken, who=who, open=False))
    moved(d, who, 0)


def wound(d: Draft, by: str, target: str, attack: Arm, rolled: Rolled, whole: bool) -> str:
    """Do STUN and BODY, to one of a mob or to the `whole` of it. Give who took it, as `_suffer` does."""
    known, struck = cover(d, target, attack), character(d, target)
    taken, one = known.past(rolled.harm, rolled.counted), struck
    _show(d, by, target, attack, rolled, taken)
    if known.shield and not (struck.minion and any(taken)):
        one = character(d, _one_of(d, target, whole))
    who = _suffer(d, one, known, taken, whole)
    if who and known.shield:
        entangle.take_hit(d, who, attack, rolled.harm)
    if who and who != target:
        spotlight(d, d.change(d.of(Hit, target), id=who, who=who))
    return who


def _show(d: Draft, by: str, who: str, attack: Arm, rolled: Rolled, taken: Harm) -> None:
    hit = d.put(Hit(who, by, rolled.dice, rolled.harm, taken, _effect(attack), who=who, open=False))
    if d.worded:
        spotlight(d, hit)


def _suffer(d: Draft, struck: Character, known: Cover, taken: Harm, whole: bool) -> str:
    """Give who took it, or nothing for a minion who has dropped out of a mob."""
    who = struck.id
    if not any(taken):
        d.say(f"Nothing gets through to {name(d, who)}.")
        return who
    if struck.count > 1 and not whole:
        if struck.minion:
            d.change(struck, count=struck.count - 1)
            fate = "dead" if is_lethal(d, who, taken.body) else "knocked out"
            d.say(f"One of {name(d, who)} is {fate}, leaving {struck.count - 1}.")
            return ""
        who = split_one(d, who)
    _hurt(d, who, known, taken, struck.minion)
    return who


def _hurt(d: Draft, who: str, known: Cover, taken: Harm, minion: bool) -> None:
    if d.worded:
        takes = does(d, who, f"takes {taken.stun} STUN and {taken.body} BODY")
        d.say(f"{name(d, who)} {figure(d, who, takes, does(d, who, 'is hurt'))}.")
    stun = max(taken.stun, vital(d, who, "stun")) if minion else taken.stun
    lose(d, who, stun=stun, body=taken.body, most=known.most)
    if taken.stun > known.con and not is_down(d, who):
        d.say(f"{subject(d, who, 'is')} stunned.")
        inflict(d, who, Condition("stunned"))


def _latest(s: State, who: str) -> Harm:
    if not (hit := s.get(Hit, who)):
        raise Unreadable(f"Nothing has hit {character(s, who).name} yet.")
    return hit.taken


section.fact("NAME.hit.stun")(lambda s, who: _latest(s, who).stun)
section.fact("NAME.hit.body")(lambda s, who: _latest(s, who).body)
