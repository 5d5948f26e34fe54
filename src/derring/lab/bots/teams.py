"""What d20 bots do besides attack: throwing off what holds them, helping friends and setting foes up."""

from collections.abc import Iterable, Iterator

from derring.core.memo import remembered
from derring.core.move import Move
from derring.core.state import State
from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena, fighters
from derring.lab.bots.d20 import D20Bots
from derring.lab.bots.prospects import OPEN, UNWILLED
from derring.lab.bots.spends import has_any, leaves_some
from derring.lab.bots.tactics import Tactic, has_feat
from derring.play.characters.character import character, is_hero, listed
from derring.play.conditions import fatigue
from derring.play.conditions.condition import conditions, has, is_down
from derring.play.powers.power import Power, powers
from derring.rules.extra_effort.willpower import Willpower
from derring.rules.hero_points.recovery import CancelFatigue
from derring.superhero.boosts import feat_ranks
from derring.superhero.effects import rules_for
from derring.superhero.feats.inspire import Inspire, Spur
from derring.superhero.feats.leadership import Lead, Leadership
from derring.superhero.saves.uses import first_effect

WORTH_INSPIRING = 3
"""The least that Inspire must give, summed over the allies."""


@remembered
def _gifts(s: State, who: str) -> tuple[tuple[Power, ...], bool, int]:
    """What a character has for friends: powers that heal, Leadership, and ranks of Inspire."""
    heals = [each for each in powers(s, who) if rules_for(first_effect(s, who, each.name)).purpose == "heal"]
    return tuple(heals), has_feat(s, who, Leadership.name), feat_ranks(s, who, Inspire.name)


class TeamBots(D20Bots):
    disabling: tuple[str, ...]
    """What is worth extra effort to shake off."""
    idling: tuple[str, ...]
    """What is worth a leader's turn to end."""
    rousable: str
    """The condition of a fallen friend whom Healing can bring back into the fight."""

    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        self._done: set[tuple[str, str, str]] = set()

    def concentration(self, who: str, held: Power) -> Move:
        raise NotImplementedError

    def inspiration(self, who: str, helpers: list[str]) -> Spur:
        raise NotImplementedError

    def set_ups(self, who: str, target: str, helped: bool) -> Iterable[Tactic]:
        """Maneuvers that leave a foe open, the best first."""
        raise NotImplementedError

    def first_time(self, who: str, what: str, other: str = "") -> bool:
        """What wins no fight by itself is tried once, so that fights end."""
        first = (who, what, other) not in self._done
        self._done.add((who, what, other))
        return first

    def shake_off(self, who: str) -> None:
        super().shake_off(who)
        if not has(self.s, who, *self.disabling):
            return
        found = (each for each in conditions(self.s, who) if each.name in self.disabling and each.rank)
        held = next(found, None)
        if held and self.can_tire(who) and self.play(Willpower(held.name, who=who), "extra efforts"):
            self.answer()

    def after_attack(self, targets: Iterable[str]) -> None:
        for who in targets:
            tired = (step := fatigue.step(self.s, who)) and step >= self.too_tired(who)
            if tired and self.policy(who) in SPENDERS and has_any(self.s, who):
                self.play(CancelFatigue(who=who))
                self.answer()

    def tactics(self, who: str, target: str) -> Iterator[Tactic]:
        s = self.s
        if not powers(s, who) and not listed(s, who, "feats").items:
            return
        if (kept := self.kept_up(who)) and self.helpers(who):
            yield from (Tactic(self.concentration(who, each)) for each in kept)
        if self.policy(who) not in SPENDERS:
            return
        yield from self._for_friends(who)
        worth_it = not character(s, target).minion and not has(s, target, *OPEN, *UNWILLED)
        if worth_it and self.first_time(who, "set-up", target):
            yield from self.set_ups(who, target, bool(self.helpers(who)))

    def _for_friends(self, who: str) -> Iterator[Tactic]:
        s, hero = self.s, is_hero(self.s, who)
        heals, leads, ranks = _gifts(s, who)
        side = [each for each in fighters(s) if each.hero == hero] if heals or leads else []
        friends = [each.id for each in side if each.id != who and not each.minion]
        for held in heals:
            for each in friends:
                fallen = has(s, each, self.rousable) and not has(s, each, "dying", "dead")
                if fallen and self.first_time(who, "heal", each):
                    yield Tactic(self.use(held.name, each, who=who))
        if leads:
            idle = ((each, what) for each in friends for what in self.idling if has(s, each, what))
            yield from (
                Tactic(Lead(each, what, who=who), (Leadership.name,))
                for each, what in idle
                if not is_down(s, each)
            )
        if ranks and (who, "inspire", "") not in self._done:
            move = self.inspiration(who, self.helpers(who))
            spare = self.policy(who) == "reckless" or leaves_some(s, move)
            if ranks * len(move.others) >= WORTH_INSPIRING and spare and self.first_time(who, "inspire"):
                yield Tactic(move, (Inspire.name,))
