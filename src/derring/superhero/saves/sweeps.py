"""An Area on a mob. Every member makes every save at once, so none of those rolls stays open."""

from collections.abc import Sequence

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad
from derring.core.pending import begin, end
from derring.core.state import State
from derring.core.text import listing
from derring.play.characters.character import character, figure, subject
from derring.play.conditions.condition import has
from derring.play.hooks import CHECK, SPLITS
from derring.play.powers.uses import Carrier, Declared
from derring.superhero.effects import rules_for
from derring.superhero.mobs import befall
from derring.superhero.moments import ATTEMPT_ENDS, BLOW_LANDS
from derring.superhero.saves.due import Save
from derring.superhero.saves.guards import area_difficulty, as_failed, past_impervious, save_difficulty
from derring.superhero.saves.hooks import GUARDS, SAVES, SHOT_LANDS, as_met
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side

section = Section()

MOST_TOLD = 20
"""The log leaves out the dice of a larger mob."""
Members = dict[int, Shot]
"""What is still to land on each member, by their place among the throws. Its target is their row."""


@section.record
class Sweep(Save, Carrier, frozen=True):
    kind = "sweep"
    shot: Shot

    def involves(self, who: str) -> bool:
        return who in (self.who, self.shot.by)

    def carries(self, s: State, use: Declared) -> bool:
        return (self.shot.by, self.shot.power) == (use.who, use.power)

    def side(self, s: State) -> Side:
        return SAVES(s).area_save(as_met(s, self.shot.attempt), self.shot)

    def difficulty(self, s: State) -> int:
        return area_difficulty(s, self.shot)

    def is_secret(self, s: State) -> bool:
        return self.shot.secret

    def heading(self, s: State) -> str:
        return f"{subject(s, self.who, 'faces')} {self.shot.title(s)}"

    def notes(self, s: State) -> tuple[str, ...]:
        return (f"Each member then {SAVES(s).word}s against its effect, in the same throw.",)

    def label(self, s: State) -> str:
        return f"{super().label(s)} for each"

    def step_throws(self, s: State) -> Sequence[Keypad]:
        members = range(1, character(s, self.who).count + 1)
        return [Keypad(f"{save} {n}", CHECK(s).dice) for save in self._saves(s) for n in members]

    def _saves(self, s: State) -> list[str]:
        later = (SAVES(s).save(s, replace(self.shot, blows=(each,))) for each in self.shot.blows)
        return [each.label.removeprefix("a ") for each in (self.side(s), *later)]

    def throw(self, d: Draft) -> None:
        end(d, self)
        shot, count, saves = self.shot, character(d, self.who).count, self._saves(d)
        thrown = [[d.chance.roll(self.who, CHECK(d).dice).total for _ in range(count)] for _ in saves]
        told = (f"{save} ({', '.join(map(str, faces))})" for save, faces in zip(saves, thrown, strict=True))
        dice = figure(d, self.who, f", with dice for {listing(told)}") if count <= MOST_TOLD else ""
        d.say(f"{subject(d, self.who, SAVES(d).word + 's')} against {shot.title(d)}{dice}.")
        side, vs = self.side(d), self.difficulty(d)
        dodged = (SAVES(d).margin(d, side.as_roll(d, face, vs)) >= 0 for face in thrown[0])
        left = (GUARDS(d).after_area(d, shot, each) for each in dodged)
        members = {at: replace(shot, blows=blows) for at, blows in enumerate(left)}
        for faces in thrown[1:]:
            rows = dict.fromkeys(each.target for each in members.values())
            parted = [{at: each for at, each in members.items() if each.target == row} for row in rows]
            members = {at: each for row in parted for at, each in _land(d, row, faces).items()}
        ATTEMPT_ENDS(d, shot.attempt)


def _margin(s: State, shot: Shot, face: int) -> int:
    side = SAVES(s).save(as_met(s, shot.attempt), shot)
    return as_failed(s, shot, -SAVES(s).margin(s, side.as_roll(s, face, save_difficulty(s, shot))))


def _land(d: Draft, members: Members, faces: list[int]) -> Members:
    """Land the next blow on one row. Gives those who are left."""
    row = next(iter(members.values())).target
    caught: list[tuple[int, Shot, int]] = []
    for at, shot in members.items():
        if shot.blows:
            idle = has(d, row, "dead") or rules_for(shot.blows[0].effect).futile(d, row, shot.cause(d))
            through = None if idle else past_impervious(d, shot)
            caught.append((at, through or shot, _margin(d, through, faces[at]) if through else 0))
    left = {at: replace(shot, blows=shot.blows[1:]) for at, shot in members.items()}
    causes = [(replace(shot.cause(d), area=True), margin) for _, shot, margin in caught]
    by_rank = any(GUARDS(d).rank_matters(d, shot) for _, shot, _ in caught)
    for now, places in befall(d, row, causes, by_rank):
        for place in places:
            at = caught[place][0]
            left[at] = replace(left[at], target=now)
        if now:
            _, shot, margin = caught[places[0]]
            BLOW_LANDS(d, (fallen := replace(shot, target=now)).attempt, margin)
            SHOT_LANDS(d, fallen, margin)
    return {at: shot for at, shot in left.items() if shot.target and shot.blows}


@section.on(SPLITS, given=Sweep)
def _still_caught(d: Draft, mob: str, member: str) -> None:
    for each in d.all(Sweep):
        if each.who == mob:
            begin(d, Sweep("", replace(each.shot, target=member), who=member))
