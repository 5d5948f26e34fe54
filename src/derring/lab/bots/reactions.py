"""How a d20 bot answers an attack that is under way: stepping in for a friend, or making sure of a save."""

from derring.lab.bots import SPENDERS
from derring.lab.bots.arena import Arena
from derring.lab.bots.prospects import UNWILLED
from derring.lab.bots.rounds import REELING, RoundBots
from derring.lab.bots.spends import has_any
from derring.lab.bots.tactics import has_feat
from derring.play.characters.character import Character, is_hero
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.powers.uses import Use
from derring.superhero.checks import taken_for
from derring.superhero.feats import written
from derring.superhero.feats.interpose import Interpose, is_ready
from derring.superhero.feats.ultimate_effort import Ultimate, UltimateEffort
from derring.superhero.saves.due import Resist, saves_due
from derring.superhero.saves.interposition import StepIn, Threat

TOUGHER = 3
"""By how much a bot's Toughness must pass a friend's, for it to take a blow in their place."""


class ReadyBots(RoundBots):
    def __init__(self, arena: Arena, heroes: str, npcs: str) -> None:
        super().__init__(arena, heroes, npcs)
        everyone = self.s.all(Character)
        self._shields = [each.id for each in everyone if has_feat(self.s, each.id, Interpose.name)]
        self._ultimate = [each.id for each in everyone if written(self.s, each.id, UltimateEffort.name)]

    def has_own_will(self, who: str) -> bool:
        return not has(self.s, who, *UNWILLED)

    def may_react(self, target: str) -> bool:
        """False only if no bot would answer an attack on them, other than by spending on a roll."""
        if target in self._ultimate:
            return True
        return bool(self._shields) and any(self._would_shield(who, target) for who in self._shields)

    def step(self) -> bool:
        if not (things := self.s.waiting()):
            return False
        if self._shields and any(self._interposes(each) for each in things if isinstance(each, Threat)):
            return True
        if (self._ultimate and self._makes_sure()) or (self.own and self._braces()):
            return True
        return super().step()

    def _interposes(self, begun: Threat) -> bool:
        s = self.s
        for who in self._shields:
            if is_hero(s, who) == is_hero(s, begun.who) or not is_ready(s, who):
                continue
            move = StepIn(who=who, seat=self.seat(who))
            if not (threat := move.threat(s)) or is_hero(s, threat.who) == is_hero(s, who):
                continue
            friend = threat.target if isinstance(threat, Use) else threat.shot.target
            if self._would_shield(who, friend) and self.play(move):
                self.arena.note_use(who, Interpose.name)
                return True
        return False

    def _would_shield(self, who: str, friend: str) -> bool:
        s = self.s
        if who == friend or is_hero(s, friend) != is_hero(s, who) or self.policy(who) not in SPENDERS:
            return False
        if has(s, who, *REELING, *UNWILLED) or not is_ready(s, who):
            return False
        return has(s, friend, *REELING) or self._hardiness(who) >= self._hardiness(friend) + TOUGHER

    def _hardiness(self, who: str) -> int:
        return trait(self.s, who, "toughness") - self.looks_hurt(who)

    def _braces(self) -> bool:
        """Buy something before a save."""
        due = (each.id for each in self.arena.standing if saves_due(self.s, each.id))
        return any(self.pledged(Resist(who=who, seat=self.seat(who))) for who in due)

    def _makes_sure(self) -> bool:
        """Ultimate Effort, on any save that it is for."""
        for who in self._ultimate:
            due = saves_due(s := self.s, who)
            if not due or self.policy(who) not in SPENDERS or not has_any(s, who):
                continue
            able = due[0].side(s).called in taken_for(s, who, UltimateEffort.name)
            if able and self.play(Resist(who=who, riders=(Ultimate.verb,))):
                self.arena.note_use(who, *(name for name, _ in written(self.s, who, UltimateEffort.name)))
                return True
        return False
