"""The one form for an attack or a maneuver: what, at whom and with which power. It stands for their lines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from derring.core.args import Choice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Cost, Keypad, Move, Odds, Offer
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Name, sees
from derring.play.fights.clock import place_in_turn
from derring.play.fights.targets import likeliest_target
from derring.play.powers.power import powers
from derring.play.powers.uses import Declaring
from derring.rules.powers.combat.attacks import Punch
from derring.rules.powers.combat.guards import Guard
from derring.rules.powers.combat.maneuvers import (
    Contested,
    Demoralize,
    Disarm,
    Feint,
    Forceful,
    Grab,
    ItemName,
    Smash,
    Toughness,
    Trip,
    With,
    reasons_against,
)
from derring.rules.powers.combat.styles import attack_note
from derring.rules.powers.uses.declarations import UseEffect
from derring.superhero import styles
from derring.superhero.holds import holding
from derring.superhero.maneuvers import ManeuverMove, Relay
from derring.superhero.maneuvers.aid import GiveAid
from derring.superhero.maneuvers.aim import TakeAim

section = Section()

_FORCEFUL: dict[str, type[Forceful]] = {each.verb: each for each in (Grab, Trip, Disarm, Smash)}
_SKILLED: dict[str, type[Contested]] = {each.verb: each for each in (Feint, Demoralize)}
_WORDING = (
    *((verb, verb.title()) for verb in (Punch.verb, *_FORCEFUL, *_SKILLED)),
    ("aid", "Aid an attack"),
    ("aid-defense", "Aid a defense"),
    ("aim", "Aim"),
    ("defend", "Defend with Dodge"),
    ("defend-parry", "Defend with Parry"),
)
_STYLES = tuple(each for each in styles.Style.__struct_fields__ if each in Punch.__struct_fields__)


@section.move
class Maneuver(Relay, Declaring):
    """Make an attack or any maneuver, as its own line would. To defend needs no target."""

    verb, rule, group = "maneuver", "PP-2", ManeuverMove.group
    places = "turn more"
    kind: Annotated[str, Choice("What", lambda s: dict(_WORDING), wording=_WORDING)]
    target: Annotated[str, Name("Target", others=True, usual=True)] = ""
    with_: With = ""
    item: ItemName = ""
    toughness: Toughness = None
    power_attack: styles.PowerTrade = None
    accurate_attack: styles.AccurateTrade = None
    all_out_attack: styles.AllOutTrade = None
    defensive_attack: styles.DefensiveTrade = None
    charge: styles.Charge = False
    slam: styles.Slam = False
    finishing: styles.Finishing = False
    team: styles.Team = False
    team_last: styles.TeamLast = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        held = holding(s, who)
        if target := held or likeliest_target(s, who, seat):
            kind = Grab.verb if held else Punch.verb
            move = cls(kind, target if sees(s, seat, target) else "", who=who, seat=seat)
            tools = any(each.range != "personal" for each in powers(s, who))
            asks = ("kind", "target", "with_") if tools else ("kind", "target")
            place, more = place_in_turn(s, Guard(who=who)), ("item", "toughness", *_STYLES)
            yield Offer(
                move,
                "Other attack or maneuver",
                place,
                asks,
                note=attack_note(s, who),
                advanced=more,
                leads=True,
            )

    def meant(self, s: State) -> Move:
        verb, _, other_way = self.kind.partition("-")
        move: Move
        if verb == Punch.verb:
            move = replace(self._attack, **self._style)
        elif verb in _FORCEFUL:
            move = _FORCEFUL[verb](self.target, self.with_, self.item, self.toughness)
        elif verb in _SKILLED:
            move = _SKILLED[verb](self.target)
        elif verb == GiveAid.verb:
            move = GiveAid(self.target, bool(other_way))
        else:
            move = TakeAim(self.target) if verb == TakeAim.verb else Guard(bool(other_way))
        return replace(move, who=self.who, seat=self.seat)

    @property
    def _attack(self) -> Punch | UseEffect:
        return (
            UseEffect(self.with_, self.target, who=self.who)
            if self.with_
            else Punch(self.target, who=self.who)
        )

    @property
    def _style(self) -> dict[str, Any]:
        """The trades and the like that are given."""
        return {each: value for each in _STYLES if (value := getattr(self, each))}

    @property
    def _complete(self) -> bool:
        return bool(self.target) or self.kind.startswith(Guard.verb)

    def idle(self, s: State) -> Iterator[str]:
        move, attacks = self.meant(s), self.kind == Punch.verb
        if isinstance(move, Guard):
            yield "target"
        if not (attacks or isinstance(move, Forceful)):
            yield "with_"
        if not (isinstance(move, Forceful) and move.rules.takes_item):
            yield "item"
        if not isinstance(move, Smash):
            yield "toughness"
        usable = self._attack.styles_open(s, self.seat) if attacks and self.target else ()
        yield from (each for each in _STYLES if each not in usable)

    def prepare(self, d: Draft) -> None:
        self.meant(d).prepare(d)

    def caption(self, s: State) -> str:
        return self.meant(s).caption(s) if self._complete else "Attack or maneuver"

    def forbid(self, s: State) -> Iterator[Reason]:
        move, attacks = self.meant(s), self.kind == Punch.verb
        if not self._complete:
            yield Reason(move.rule, f"Name whom to {self.kind.partition('-')[0]}.", firm=True)
        elif not isinstance(move, Forceful) and (self.item or self.toughness is not None):
            yield Reason(move.rule, "Only a disarm or a smash is after an item.", firm=True)
        elif not (attacks or isinstance(move, Forceful)) and self.with_:
            yield Reason(move.rule, f"To {move.verb} takes no power.", firm=True)
        elif self._style and not attacks:
            yield Reason(move.rule, "Only an attack takes a trade, a charge or the like.", firm=True)
        else:
            yield from reasons_against(s, move)

    def price(self, s: State) -> Iterable[Cost]:
        return self.meant(s).price(s) if self._complete else ()

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.meant(s).throws(s) if self._complete else ()

    def odds(self, s: State) -> Odds | None:
        return self.meant(s).odds(s) if self._complete else None

    def apply(self, d: Draft) -> None:
        self.meant(d).apply(d)
