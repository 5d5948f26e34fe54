"""What the bots of games with d20 attacks and saves share: guards, and the choice of an attack."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.state import State
from derring.core.text import slug
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena, fighters
from derring.lab.bots.bot import MOST_STEPS
from derring.lab.bots.d20_exchanges import Exchange, declare
from derring.lab.bots.prospects import PREY, UNWILLED, Way, is_attack, level, look, ways, worth
from derring.lab.bots.reactions import ReadyBots
from derring.lab.bots.rounds import REELING
from derring.lab.bots.spends import may_spend, shortfall
from derring.lab.bots.tactics import Tactic, feat_choices
from derring.lab.bots.trades import Mood, good_trades, open_trades
from derring.play.characters.character import character, is_hero
from derring.play.characters.lastings import lastings
from derring.play.conditions.condition import barred, can_act, has, is_down
from derring.play.powers.power import Power, find_power, powers
from derring.play.powers.uses import Use, UsePower
from derring.play.rolls.roll import Roll
from derring.superhero.blows import Blow
from derring.superhero.catalog import CATALOG
from derring.superhero.courses import courses, given
from derring.superhero.effects.mind_control import CONTROLLED, MindControl
from derring.superhero.feats.takedown_attack import TakedownAttack
from derring.superhero.holds import holding
from derring.superhero.kinds import EffectKind
from derring.superhero.maneuvers.feint import FEINTED
from derring.superhero.saves.hooks import FREE_ATTACK, GUARDS
from derring.superhero.saves.mobs import MobAttack
from derring.superhero.saves.shots import Shot
from derring.superhero.saves.swings import Swing
from derring.superhero.saves.uses import UseAt, first_effect, needs_attack_roll
from derring.superhero.saves.volleys import in_volley, left_in_volley
from derring.superhero.styles import style_of
from derring.superhero.trades import RANK, traded

PATIENCE = 0.7
"""What is left of an attack's worth after each try, if it cannot put its target down. So fights end."""
FORLORN = 0.01
"""What is left of it once the table has been told that the target is immune or impervious."""
ABREAST = 6
"""So many of a mob attack before it looks at what they have done."""


def kind_of(s: State, held: Power) -> EffectKind | None:
    """None for free text."""
    return CATALOG(s).effects.get(slug(held.effect))


def _is_guard(s: State, held: Power) -> bool:
    """With no map, movement does nothing."""
    kind = kind_of(s, held)
    return kind is not None and kind.type not in ("attack", "movement") and held.range == "personal"


@remembered
def _is_free(s: State, who: str) -> bool:
    return not has(s, who, *UNWILLED) and can_act(s, who) and not any(barred(s, who, "standard"))


@remembered
def stops(s: State, shot: Shot) -> bool:
    """Whether its target is immune or impervious to all of it."""
    each_blow = (replace(shot, blows=(each,)) for each in shot.blows)
    return all(None in (GUARDS(s).felt(s, each), GUARDS(s).past_impervious(s, each)) for each in each_blow)


class D20Bots(ReadyBots):
    swing: type[Swing]
    """The game's attack roll."""
    volley: type[MobAttack]
    use: type[UsePower]
    takedown = TakedownAttack.name
    """The feat that earns free attacks."""

    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._tries: Counter[tuple[str, str, str]] = Counter()
        self._in_vain: set[tuple[str, str, str]] = set()
        """Both are by attacker, power and target."""
        self._added = 0
        """The ranks that a trade gave the latest attack roll."""
        self._exchange = Exchange(self.stands)

    @classmethod
    def choices(cls, s: State, who: str) -> Iterator[str]:
        yield from (each.name for each in powers(s, who) if not (each.active and _is_guard(s, each)))
        yield from feat_choices(s, who)

    @classmethod
    def assumes(cls, s: State) -> Iterator[str]:
        for who in (each.id for each in fighters(s)):
            homes = (kind.home for each in powers(s, who) if (kind := kind_of(s, each)))
            if has(s, who, CONTROLLED) or MindControl.name in homes:
                yield "Someone who is controlled loses their turns and reactions, and does not change sides."
                return

    def tactics(self, who: str, target: str) -> Iterable[Tactic]:
        """What may be better than an attack, the best first."""
        raise NotImplementedError

    def after_attack(self, targets: Iterable[str]) -> None:
        """How its targets answer what has just landed."""

    def ways(self, who: str) -> tuple[Way, ...]:
        return ways(self.s, who)

    def is_proof(self, who: str, target: str) -> bool:
        """Whether the bot has seen each of its attacks do nothing to them."""
        in_vain = self._in_vain
        return bool(in_vain) and all((who, each.power, target) in in_vain for each in self.ways(who))

    def aimed(self, who: str, way: Way, targets: tuple[str, ...]) -> Move:
        return UseAt(way.power, targets[0], others=targets[1:], who=who)

    def is_free(self, who: str) -> bool:
        """Whether they could take a standard action of their own choice."""
        return _is_free(self.s, who)

    def helpers(self, who: str) -> list[str]:
        """The friends who are free to attack."""
        hero = is_hero(self.s, who)
        friends = (each.id for each in self.arena.standing if each.hero == hero and each.id != who)
        return [each for each in friends if self.is_free(each) and not self.kept_up(each)]

    def kept_up(self, who: str) -> list[Power]:
        """Those that take the bot's concentration to keep a standing foe in their grip."""
        s = self.s
        if not (on := [each for each in powers(s, who) if each.active and each.duration == "concentration"]):
            return []
        under = ((foe.id, each) for foe in self.foes(who) for each in courses(s, foe.id))
        gripping = {each.power for foe, each in under if each.by == who and given(s, foe, each)}
        return [each for each in on if each.key in gripping]

    def pushes(self, who: str) -> bool:
        return super().pushes(who) and self.is_free(who)

    def target(self, who: str) -> str:
        """A foe whom the bot has feinted or holds comes first."""
        begun = [each.about for each in lastings(self.s, who) if each.name == FEINTED]
        if gripped := holding(self.s, who):
            begun.append(gripped)
        if begun:
            return next((each.id for each in self.foes(who) if each.id in begun), "") or super().target(who)
        return super().target(who)

    def get_ready(self, who: str) -> None:
        for guard in powers(self.s, who):
            s = self.s
            if guard.active or guard.action not in ("free", "move") or not _is_guard(s, guard):
                continue
            # One of a set of alternates would only be switched off again by the attack.
            rivals = (each for each in powers(s, who) if each.family == guard.family)
            if not any(each.active or is_attack(s, who, each) for each in rivals) and self._suits(who, guard):
                self.attempt(Tactic(UseAt(guard.name, who=who)))

    def _suits(self, who: str, guard: Power) -> bool:
        """One who has only fists keeps their Strength."""
        s, kind = self.s, kind_of(self.s, guard)
        weakens = kind and any("str" in each.to and each.at(guard.rank) < 0 for each in kind.bonuses)
        return not weakens or any(is_attack(s, who, each) for each in powers(s, who))

    def strike(self, who: str, target: str) -> bool:
        if not self.is_free(who):
            return False
        if any(map(self.attempt, self.tactics(who, target))):
            self._follow_up(who, "")
        elif way := self._attack_once(who, target):
            self._follow_up(who, way.power)
        else:
            return False
        return True

    def _follow_up(self, who: str, power: str) -> None:
        """The attacks that take no action: the rest of a mob's, and those that a takedown earns."""
        for _ in range(MOST_STEPS):
            if self.arena.winner or not FREE_ATTACK(s := self.s, who, power, ""):
                return
            foes = (self.target(who), *(each.id for each in self.foes(who)))
            target = next((each for each in foes if each and FREE_ATTACK(s, who, power, each)), "")
            if not target or not (way := self._attack_once(who, target)):
                return
            power = way.power
            self.arena.note_use(who, self.takedown)

    def _attack_once(self, who: str, target: str) -> Way | None:
        for way, targets in self._ranked(who, target):
            if self._together(who, way, target) or self._alone(who, way, targets):
                self.answer()
                self._learn(who, way, targets)
                self.after_attack(targets)
                return way
        return None

    def _alone(self, who: str, way: Way, targets: tuple[str, ...]) -> bool:
        if not way.power:
            return self._swing(who, targets[0], "")
        how = declare if self.hurries and not self.s.open else None
        return self.play(self.aimed(who, way, targets), how=how)

    def stands(self, s: State, roll: Roll, blow: Blow | None) -> bool:
        """Whether nobody would spend on a roll. A save comes with the blow that it is against."""
        if not self.arena.has_any(who := roll.who) or not (short := shortfall(s, roll, (), blow)):
            return True
        return not may_spend(s, who, roll.sort, roll.natural, short, self.policy(who))

    def _together(self, who: str, way: Way, target: str) -> bool:
        """Several of a mob attack before it thinks again, unless the first hit is likely to be enough."""
        s = self.s
        if (size := character(s, who).count) == 1 or way.bonus is None or way.part or self.own:
            return False
        if character(s, target).minion or has(s, target, "staggered", *PREY):
            return False
        self._added, count = 0, min(left_in_volley(s, who) or size, ABREAST)
        if size > ABREAST:
            return count > 1 and self.play(self.volley((target,), way.power, count, who=who))
        for made in range(count):
            if (made and not self._goes_on(who, target)) or not self._alone(who, way, (target,)):
                return made > 0
            self.answer()
        return True

    def _goes_on(self, who: str, target: str) -> bool:
        return not self.arena.winner and not is_down(self.s, target) and in_volley(self.s, who)

    def _ranked(self, who: str, target: str) -> list[tuple[Way, tuple[str, ...]]]:
        """Each way that is worth anything, with its targets, the best first. Fists are the last resort."""
        s, known = self.s, self.ways(who)
        if len(known) == 1:
            return [(known[0], (target,))]
        match, found = level(known), []
        seen = self.foes(who) if any(way.area for way in known) else ()
        looks = {each: look(s, each) for each in [each.id for each in seen] or [target]}
        for way in known:
            targets = tuple(looks) if way.area else (target,)
            helped = way.makes_an_opening and bool(self.helpers(who))
            total = 0.0
            for each in targets:
                total += self._hope(who, way, each) * worth(s, who, way, looks[each], match, helped)
            if total > 0 or not way.power:
                found.append((total, way, targets))
        return [each[1:] for each in sorted(found, key=lambda each: -each[0])]

    def _hope(self, who: str, way: Way, target: str) -> float:
        if (key := (who, way.power, target)) in self._in_vain:
            return FORLORN
        return 1 if way.fells else PATIENCE ** self._tries[key]

    def _learn(self, who: str, way: Way, targets: tuple[str, ...]) -> None:
        """The table is told when what reaches someone does nothing to them."""
        s = self.s
        self.arena.note_use(who, *[each.power for each in way.blows if each.power])
        roll = s.get(Roll, who)
        # Only a hit brings its maker a save, as against an Aura.
        hit = roll.outcome == "success" or roll.sort == "save" if roll else self._exchange.hit
        reached = way.bonus is None or hit
        blows = (way.traded(0, self._added) if self._added and way.bonus is not None else way).blows
        for each in targets:
            self._tries[who, way.power, each] += 1
            if reached and powers(s, each) and stops(s, Shot(who, each, blows, way.power)):
                self._in_vain.add((who, way.power, each))

    def mood(self, who: str, target: str) -> Mood:
        if self.policy(who) == "reckless" or has(self.s, target, *REELING):
            return "bold"
        return "wary" if has(self.s, who, *REELING) else ""

    def _trades(self, who: str, target: str, power: str) -> Iterable[tuple[str, int]]:
        """Those that seem to help, the best first."""
        if self.policy(who) not in SPENDERS or not (held := open_trades(s := self.s, who)):
            return ()
        known, mood = self.ways(who), self.mood(who, target)
        way = next((each for each in known if each.power == power), None)
        return good_trades(s, who, held, way, look(s, target), level(known), mood) if way else ()

    def _swing(self, who: str, target: str, power: str) -> bool:
        alone = len(self.s.open) == bool(power)  # Nothing waits but the use that it goes on with.
        how = self._exchange.attack if self.hurries and alone and not self.may_react(target) else None
        move, self._added = self.swing(target, power, who=who), 0
        for field, amount in self._trades(who, target, power):
            if self.play(made := replace(move, **{field: amount}), how=how):
                self._added = max(traded(style_of(made), RANK), 0)
                return True
        return self.play(move, how=how)

    def land(self, use: Use) -> bool:
        s, who = self.s, use.who
        at_foe = use.target and is_hero(s, use.target) != is_hero(s, who) and find_power(s, who, use.power)
        rolled = at_foe and needs_attack_roll(first_effect(s, who, use.power))
        return bool(rolled and self._swing(who, use.target, use.power)) or super().land(use)
