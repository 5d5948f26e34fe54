"""What trades, a charge, a slam and a finishing attack need and do (PP-3, PP-12)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.engine import MOVE_BEGINS, only_for
from derring.core.module import Section
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import character, mention, sees, subject
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.characters.traits import trait
from derring.play.conditions.condition import Conditions, has
from derring.play.fights.moves import Act
from derring.rules.powers.characters.conditions import degrees
from derring.rules.powers.characters.health import DEAD_AT, set_hp
from derring.rules.powers.combat import teams
from derring.superhero.blows import Blow
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.defenses import hostile
from derring.superhero.dodges import DENIED_DODGE
from derring.superhero.modifiers import modifiers_on
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.non_lethal import NonLethal
from derring.superhero.moments import ATTEMPT_ENDS, BACKLASH, BLOW_LANDS, Attempt, Backlash
from derring.superhero.stances import cannot_charge, take_stance
from derring.superhero.styles import PLAIN, STYLES, Shift, Style, Styles
from derring.superhero.trades import ATTACK, DEFENSES, RANK, too_much, trade_homes, traded, trades

section = Section()

section.number("trade-most", 3, "PP-3", "How much can be traded with the trade's advantage?", 1)
section.number("power-attack-most", 2, "PP-3", "How much can be traded with Power Attack?", 1)
CHARGE = section.number("charge-penalty", 1, "PP-12", "What does a charge take from the attack check?")
RUN_UP, KILLING_DEGREES = 1, 3
_MOVED, _GUARDS = "moved", ("dodge", "parry")
section.has(
    STYLES, Styles(lambda s: 1, lambda s: Shift(-CHARGE(s)), _GUARDS, _GUARDS, _GUARDS, ("immobile",))
)


class Swing(NamedTuple):
    """An attack as it is declared, before any style."""

    who: str
    targets: tuple[str, ...]
    blow: Blow
    """The effect that has to be aimed."""

    @property
    def has_check(self) -> bool:
        effect = self.blow.effect
        aimed = hostile(effect) and effect.range in ("close", "ranged") and not Area.on(effect)
        return aimed and any(each != self.who for each in self.targets)

    def forbid(self, s: State, style: Style) -> Iterator[Reason]:
        if style != PLAIN:
            yield from self._bad_trades(s, style)
            yield from self._bad_maneuvers(s, style)

    def _bad_trades(self, s: State, style: Style) -> Iterator[Reason]:
        for trade, amount in trades(style):
            if not self.has_check:
                yield Reason("PP-3", f"{trade.name} needs an attack check.", firm=True)
            elif reasons := list(too_much(s, self.who, trade, amount)):
                yield from reasons
            elif self._left(s, style, trade.pays) <= 0:
                yield Reason("PP-3", f"{trade.name} must leave the {trade.pays} above 0.")

    def _left(self, s: State, style: Style, figure: str) -> int:
        effect = self.blow.effect
        if figure == RANK:
            return styled(s, self.who, style, (self.blow,))[0].rank
        if figure == DEFENSES:
            take_stance(s := Draft(s), self.who, style)
            return min(trait(s, self.who, each) for each in _GUARDS)
        bonus = trait(s, self.who, "ranged-attack" if effect.range == "ranged" else "close-attack")
        return (
            bonus + sum(each.attack_bonus(s, effect) for each in modifiers_on(effect)) + traded(style, ATTACK)
        )

    def _bad_maneuvers(self, s: State, style: Style) -> Iterator[Reason]:
        effect, rushes = self.blow.effect, style.charge or style.slam
        if (rushes or style.finishing) and not (self.has_check and effect.range == "close"):
            yield Reason("PP-12", "A charge, a slam or a finishing attack needs a close attack check.", True)
        if rushes:
            yield from cannot_charge(s, self.who, effect)
        if style.slam and effect.name != DEFAULT_EFFECT:
            yield Reason("PP-12", "Only Damage can be a slam.", firm=True)
        for each in self.targets if style.finishing else ():
            if not has(s, each, "defenseless"):
                yield Reason("PP-12", f"A finishing attack needs {mention(s, each)} to be defenseless.")
        if style.team and style.team_last:
            yield Reason("PP-12", "An attack is held for the team or is its last, and not both.", firm=True)
        elif (style.team or style.team_last) and not (hostile(effect) and len(self.targets) == 1):
            yield Reason("PP-12", "A team attack is an attack on one target.", firm=True)
        elif (style.team or style.team_last) and Area.on(effect) and character(s, self.targets[0]).count > 1:
            yield Reason("PP-12", "An Area on a whole mob cannot be part of a team attack.", firm=True)

    def open_to(self, s: State, seat: str) -> tuple[str, ...]:
        """The fields of `Style` that a form should show. Its target may yet be changed."""
        if not hostile(self.blow.effect):
            return ()
        tried = [each.field for each in trade_homes()] + ["charge", "slam"]
        shown = [each for each in tried if not any(self.forbid(s, replace(PLAIN, **{each: 1})))]
        helpless = (has(s, each.id, "defenseless") for each in s.all(Conditions) if sees(s, seat, each.id))
        if self.has_check and self.blow.effect.range == "close" and any(helpless):
            shown.append("finishing")
        return (*shown, *teams.open_to(s, self.who))


def attack_note(s: State, who: str) -> str:
    mob = character(s, who).count > 1
    return "This is one attack for the mob's whole action." if mob else ""


def styled(s: State, who: str, style: Style, blows: Sequence[Blow]) -> tuple[Blow, ...]:
    """At their ranks after a slam and any trade."""
    if style == PLAIN:
        return tuple(blows)
    first, *rest = blows
    if style.slam:
        rank = max(first.rank, trait(s, who, "speed")) + (RUN_UP if lasting(s, who, _MOVED) else 0)
        first = replace(first, rank=rank)
    more = traded(style, RANK)
    return tuple(
        replace(each, rank=max(each.rank + more, 0)) if hostile(each.effect) else each
        for each in (first, *rest)
    )


@section.answers(DENIED_DODGE)
def _off_guard(s: State, who: str) -> Iterator[bool]:
    yield has(s, who, "vulnerable", "defenseless")


@section.on(MOVE_BEGINS)
@only_for(Act)
def _runs_up(d: Draft, move: Act) -> None:
    if move.action == "move" and not lasting(d, move.who, _MOVED):
        give(d, move.who, Lasting(_MOVED, until="turn-end"))


@section.on(BLOW_LANDS)
def _finishes(d: Draft, attempt: Attempt, margin: int) -> None:
    lethal = attempt.style.finishing and margin > 0 and not NonLethal.on(attempt.effect)
    if lethal and degrees(d, margin) >= KILLING_DEGREES and not has(d, attempt.target, "dead"):
        set_hp(d, attempt.target, -DEAD_AT(d))
        d.say(f"It was a finishing attack: {subject(d, attempt.target, 'is')} dead.")


@section.on(ATTEMPT_ENDS)
def _impact(d: Draft, attempt: Attempt) -> None:
    if attempt.style.slam and attempt.hit is not None:
        BACKLASH(d, attempt.who, attempt.hit // 2, Backlash("slam", attempt.who))
