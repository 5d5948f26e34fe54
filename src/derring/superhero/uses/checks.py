"""Power checks, plain and opposed (PW-8, PW-9, PW-13)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from derring.core.args import Flag, Number, Speaker, Word
from derring.core.draft import Draft
from derring.core.move import Keypad, Offer, because
from derring.core.panels import Term
from derring.core.state import GM, State
from derring.core.text import fold, unknown
from derring.errors import Reason, Refused
from derring.play.characters.character import character, name, seen_by
from derring.play.facts import Thing, ThingName
from derring.play.hooks import CHECK, CHECK_TERMS
from derring.play.powers.power import PowerName, known_powers, mights, power, powers
from derring.play.rolls.falls import make_roll, oppose
from derring.play.rolls.roll import Roll, close_roll
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.feats.skill_mastery import ROUTINE_RESULT


def check_rank(s: State, side: Thing) -> int:
    return mights(s, side.whose, power(s, *side))[0].rank


def _is_permanent(s: State, side: Thing) -> bool:
    return power(s, *side).duration == "permanent"


def _rivals(s: State, who: str, seat: str) -> list[Thing]:
    others = [each.id for each in seen_by(s, seat) if each.id != who]
    return [Thing(other, each.name) for other in others for each in known_powers(s, seat, other)]


class RivalPower(ThingName, frozen=True):
    def things(self, speaker: Speaker) -> list[Thing]:
        return _rivals(speaker.state, speaker.who, speaker.seat)

    def read(self, word: Word, speaker: Speaker) -> Thing:
        whose, called = super().read(word, speaker)
        known = known_powers(speaker.state, speaker.seat, whose)
        for each in known:
            if each.key == fold(called):
                return Thing(whose, each.name)
        raise unknown("power", called, (each.name for each in known))

    def usage(self, field: str) -> str:
        return "OTHER.POWER"


def _roll(d: Draft, side: Thing, routine: bool, modifier: int = 0, **fields: Any) -> Roll:
    terms = [
        Term("rank", check_rank(d, side)),
        Term("modifier", modifier),
        *CHECK_TERMS(d, side.whose, "power"),
    ]
    if routine := routine or _is_permanent(d, side):
        terms += (Term("routine", result(d)) for result in ROUTINE_RESULT.all(d))
    return make_roll(d, side.whose, "power", terms, routine=routine, label=side.called, **fields)


class Check(Rolling):
    """Roll a power's rank against a difficulty, or against another's power. It costs no action."""

    verb, rule, group, hurries = "check", "PW-8", "Powers", True
    kinds = ("power",)
    places = "more"
    power: Annotated[str, PowerName("Power")]
    modifier: Annotated[int, Number("Modifier", signed=True)] = 0
    vs: Annotated[int | None, Number("Difficulty", after="vs")] = None
    against: Annotated[Thing | None, RivalPower("Against", after="against")] = None
    routine: Annotated[bool, Flag("Routine: no dice")] = False
    secret: Annotated[bool, Flag("Secret difficulty")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if held := powers(s, who):
            first = next((each for each in held if each.duration != "permanent"), held[0]).name
            more = ("modifier", "secret") if seat == GM else ("modifier",)
            yield Offer(cls(first, who=who), "Power check", asks=("power", "vs", "routine"), advanced=more)
            for rival in _rivals(s, who, seat)[:1]:
                move = cls(first, against=rival, who=who)
                yield Offer(move, "Opposed power check", asks=("power", "against"), advanced=("modifier",))

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.against and self.against.whose == self.who:
            yield Reason("PW-9", "An opposed check needs two characters.", firm=True)
        if self.against and (self.vs is not None or self.secret):
            yield Reason("PW-9", "A check is against a difficulty or against a power, not both.", firm=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        own = [] if self.routine else [Thing(self.who, self.power)]
        sides = [*own, self.against] if self.against else own
        return [Keypad(name(s, each.whose), CHECK(s).dice) for each in sides if not _is_permanent(s, each)]

    def _refuse_idle_faces(self, d: Draft, sides: list[Thing]) -> None:
        if len(d.chance.given) > (needed := len(self.throws(d))) and needed < len(sides):
            if permanent := [each.called for each in sides if _is_permanent(d, each)]:
                text = f"The power {permanent[0]} is permanent, so its check is routine and takes no faces."
                raise Refused(list(because("T-4 PW-8 PW-13", text, firm=True)))
            raise Refused(list(because("T-4 PW-8", "A routine check takes no faces.", firm=True)))

    def apply(self, d: Draft) -> None:
        own, rival = Thing(self.who, self.power), self.against
        self._refuse_idle_faces(d, [own, rival] if rival else [own])
        if not rival:
            _roll(d, own, self.routine, self.modifier, vs=self.vs, secret=self.secret)
            return
        close_roll(d, rival.whose)
        hidden = character(d, rival.whose).hidden
        mine = _roll(d, own, self.routine, self.modifier, quiet=True, secret=hidden)
        theirs = _roll(d, rival, False, quiet=True, secret=character(d, self.who).hidden)
        self.set_against(d, mine, theirs)

    def set_against(self, d: Draft, mine: Roll, theirs: Roll) -> None:
        """A tie goes to the higher bonus, and then to whoever did not start it."""
        oppose(d, mine, theirs, mine.bonus > theirs.bonus)
