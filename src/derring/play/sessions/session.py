"""Sessions, and heroes who arrive late (T-11)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Move, Offer
from derring.core.panels import Tag
from derring.core.pending import opened
from derring.core.state import Record, State
from derring.errors import Reason
from derring.play.characters.character import Character, Name, character, heroes, must_be_named, subject
from derring.play.characters.lastings import expire
from derring.play.fights.clock import FIGHT, in_fight
from derring.play.fights.initiative import Initiative
from derring.play.fights.settlement import Clearing, clear_the_way
from derring.play.fights.turns import end_encounter
from derring.play.hooks import HERO_ARRIVES, PANEL, POOLS, SESSION_STARTS
from derring.play.pools.pool import Lent, pools_of

section = Section()

SESSION = "session"


@section.record
class Session(Record, frozen=True):
    kind = "session"
    number: int = 0
    dealt_in: tuple[str, ...] = ()


def session(s: State) -> Session:
    return s.of(Session, SESSION)


def _deal_in(d: Draft, hero: Character, late: bool) -> None:
    now, had = session(d), pools_of(d, hero.seat)
    # One who was lent after their own seat was dealt in has brought this seat nothing of its own.
    here = (each for each in now.dealt_in if d.of(Lent, each).session != now.number)
    first = all(character(d, each).seat != hero.seat for each in here)
    d.change(now, dealt_in=(*now.dealt_in, hero.id))
    HERO_ARRIVES(d, hero.id, first, late)
    if not first and (lent := d.get(Lent, hero.id)):
        dealt = {pool: amount - had.get(pool, 0) for pool, amount in pools_of(d, hero.seat).items()}
        d.change(lent, brought={pool: max(lent.brought.get(pool, 0) + n, 0) for pool, n in dealt.items()})


@section.move
class StartSession(Clearing):
    """Start a session. It ends any fight, and deals the pools afresh."""

    verb, rule, by, group = "session", "T-11", "gm", "Session"
    places = "main quick more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        number = session(s).number + 1
        place = MAIN if number == 1 else MORE if in_fight(s) or opened(s, Initiative, FIGHT) else QUICK
        yield cls().offer(s, f"Start session {number}", place)

    def stamp(self, s: State) -> str:
        return f"session {session(s).number}"

    def apply(self, d: Draft) -> None:
        clear_the_way(d)
        end_encounter(d)
        now = d.put(Session(SESSION, session(d).number + 1))
        d.headline = len(d.said)
        d.say(f"Session {now.number} starts.")
        for each in d.all(Character):
            expire(d, each.id, "session")
        SESSION_STARTS(d)
        for hero in sorted(heroes(d), key=lambda each: d.get(Lent, each.id) is not None):
            _deal_in(d, hero, late=False)


@section.move
class Welcome(Move):
    """Give a late hero, and the party, what their presence at the start would have given."""

    verb, rule, by, group = "welcome", "T-11", "gm", "Session"
    places = "quick"
    target: Annotated[str, Name("Who", only_heroes=True)]

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        if not any(cls(who).forbid(s)):
            yield Offer(cls(who), "Welcome", QUICK)

    def forbid(self, s: State) -> Iterator[Reason]:
        hero = character(s, self.target)
        if not hero.hero:
            yield Reason("T-11", "Only a hero can be welcomed.", firm=True)
        elif not session(s).number:
            yield Reason("T-11", "No session has started.", firm=True)
        elif hero.id in session(s).dealt_in:
            yield Reason("T-11", f"{hero.name} has already been dealt into this session.")
        elif hero.absent:
            yield Reason("T-11", f"{hero.name} is still absent.")

    def apply(self, d: Draft) -> None:
        d.say(f"{subject(d, self.target, 'is')} welcomed to the session.")
        _deal_in(d, character(d, self.target), late=True)


@section.answers(PANEL)
def _not_dealt_in(s: State, who: str) -> Iterator[Tag]:
    if POOLS.all(s) and not any(Welcome(who).forbid(s)):
        yield Tag("not dealt in", "owed", "The GM's Welcome gives them what the session began with.")


def welcome_all(d: Draft, names: Iterable[str]) -> None:
    """Deal in those of these characters who are late heroes."""
    for move in (Welcome(must_be_named(d, each).id) for each in names):
        if not any(move.forbid(d)):
            move.apply(d)


section.fact("session")(lambda s: session(s).number)
