"""The lines `attack`, `strike` and `hit`. A game takes each in, with any further fields of its own."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Flag, Number
from derring.core.draft import Draft
from derring.core.move import Move, Offer, arguments
from derring.core.state import State
from derring.core.text import signed
from derring.play.characters.character import Name, mention, subject
from derring.superhero.saves.hits import reach
from derring.superhero.saves.hooks import SAVES
from derring.superhero.saves.shots import Shot, plain_damage
from derring.superhero.saves.strikes import Strike
from derring.superhero.saves.swings import Swing

Bonus = Annotated[int | None, Number("Attack bonus, if not the sheet's", keyed=True, signed=True)]
Damage = Annotated[int | None, Number("Damage bonus, if not the sheet's", keyed=True, signed=True)]


class MakeAttack(Swing):
    verb, rule = "attack", "DC-2"
    bonus: Bonus = None
    damage: Damage = None

    def caption(self, s: State) -> str:
        using = f" with {self.with_}" if self.with_ else ""
        return f"{'Charge' if self.charge else 'Attack'} {mention(s, self.target)}{using}"

    def shot(self, s: State) -> Shot:
        shot = super().shot(s)
        if self.damage is None:
            return shot
        return replace(shot, blows=(replace(shot.blows[0], rank=self.damage), *shot.blows[1:]))

    def typed_bonus(self) -> int | None:
        return self.bonus

    def exert(self, d: Draft) -> None:
        """What attacking does to the attacker. It is done once for all of a mob's attacks."""

    def apply(self, d: Draft) -> None:
        super().apply(d)
        self.exert(d)


class AnyAttack(Strike):
    rule = "DC-2"
    bonus: Bonus = None
    damage: Damage = None

    def remarks(self) -> Iterator[str]:
        for what, amount in (("attack", self.bonus), ("damage", self.damage)):
            if amount is not None:
                yield f"{what} {signed(amount)}"


class Hazard(Move):
    verb, rule, by = "hit", "DC-3", "gm"
    places = "more"
    target: Annotated[str, Name("Who")]
    damage: Annotated[int, Number("Damage bonus", signed=True)]
    secret: Annotated[bool, Flag("Keep the difficulty secret")] = False

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        asks = tuple(each.name for each in arguments(cls) if each.name != "target")
        yield Offer(cls(who, 5), "Hit with no attack roll", asks=asks)

    def shot(self) -> Shot:
        return Shot("", self.target, plain_damage(self.damage), secret=self.secret)

    def apply(self, d: Draft) -> None:
        if reach(d, self.shot()):
            d.say(f"{subject(d, self.target, 'is')} hit, and must make a Toughness {SAVES(d).word}.")
