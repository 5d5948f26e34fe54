"""Illusion fools the senses that it names, until someone sees through it (PP-14).

Its figure `difficulty` is added to its rank. A row with one allows Will only against a Resistible Illusion.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Flag, Speaker
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Keypad, Odds, Offer
from derring.core.state import GM, State
from derring.core.text import fold, possessive
from derring.errors import Reason, Unreadable
from derring.play.characters.character import character, is_hero, seen_by
from derring.play.conditions.condition import unable
from derring.play.facts import Thing, ThingName
from derring.play.hooks import CHECK
from derring.play.powers.power import known_powers
from derring.play.rolls.falls import make_roll
from derring.play.rolls.named import figures, roll_called
from derring.play.rolls.roll_moves import Rolling
from derring.superhero.builds import Effect, build, rank_of
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.runs import runs
from derring.superhero.sides import Opposed, Side
from derring.superhero.tries import odds_against

section = Section()


class Illusion(EffectRules):
    name = "Illusion"
    names_senses = sensory = True


def _on(s: State, seat: str, thing: Thing) -> list[Effect]:
    """The Illusions in this power that are on."""
    for held in known_powers(s, seat, thing.whose):
        if held.key == fold(thing.called):
            effects = build(s, thing.whose, held.name).effects
            on = [effects[at] for run in runs(s, thing.whose, held) for at in run.group]
            on += [each for each in effects if each.duration == "permanent" and held.active]
            return [each for each in on if each.name == Illusion.name]
    return []


def _base(s: State) -> int:
    return int(CATALOG(s).effect_kind(Illusion.name).figures.get("difficulty", 0))


def _difficulty(s: State, seat: str, thing: Thing) -> int | None:
    ranks = (rank_of(s, thing.whose, thing.called, each) for each in _on(s, seat, thing))
    return max((_base(s) + each for each in ranks), default=None)


def _allows_will(s: State, seat: str, thing: Thing) -> bool:
    return not _base(s) or any(
        each.times("Resistible") or each.defense == "will" for each in _on(s, seat, thing)
    )


def _illusions(s: State, who: str, seat: str) -> list[Thing]:
    """Players are not told which of an NPC's powers are illusions."""
    others = [each.id for each in seen_by(s, seat) if each.id != who and (each.hero or seat == GM)]
    things = (
        Thing(other, held.name) for other in others for held in known_powers(s, seat, other) if held.active
    )
    return [each for each in things if _on(s, seat, each)]


class IllusionName(ThingName, frozen=True):
    def things(self, speaker: Speaker) -> list[Thing]:
        return _illusions(speaker.state, speaker.who, speaker.seat)

    def usage(self, field: str) -> str:
        return "OTHER.POWER"


@section.move
class Disbelieve(Rolling, Opposed):
    """Roll Insight to spot an Illusion, or Will to be rid of it, against its rank. It costs no action."""

    verb, rule, group = "disbelieve", "PP-14", "Powers"
    kinds = ("skill", "save")
    places = "more"
    thing: Annotated[Thing, IllusionName("What")]
    will: Annotated[bool, Flag("With Will, to overcome it")] = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for thing in _illusions(s, who, seat):
            if is_hero(s, thing.whose) != is_hero(s, who):
                label = f"Disbelieve {possessive(character(s, thing.whose).name)} {thing.called}"
                yield Offer(cls(thing, who=who), label, asks=("will",) * _allows_will(s, seat, thing))

    def own_side(self, s: State) -> Side:
        called = "will" if self.will else "insight"
        if not (roll := roll_called(s, self.who, called)):
            raise Unreadable(f"This game has no {called.title()}.")
        label = f"{roll.label} against {self.thing.called}"
        return Side(self.who, roll.sort, label, tuple(figures(s, self.who, roll).terms), called=called)

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.thing.whose == self.who or _difficulty(s, self.seat, self.thing) is None:
            yield Reason("PP-14", f"Nobody else has an Illusion called {self.thing.called} on.", firm=True)
        elif self.will and not _allows_will(s, self.seat, self.thing):
            yield Reason("PP-14", f"Will does not resist {self.thing.called}. Only Insight sees through it.")
        yield from unable(s, self.who, reacting=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self.still_thrown(s, [Keypad("Will" if self.will else "Insight", CHECK(s).dice)])

    def odds(self, s: State) -> Odds | None:
        rank = _difficulty(s, self.seat, self.thing)
        if rank is None or not (self.by_gm or is_hero(s, self.thing.whose)):
            return None
        if _base(s):
            return odds_against(s, self.own_side(s), rank, "to succeed")
        # The worst natural result fails a skill check by itself.
        worst = None if self.will else CHECK(s).dice.low * CHECK(s).dice.number
        return Odds(self.own_side(s).chance(s, lambda total, natural: total >= rank and natural != worst))

    def apply(self, d: Draft) -> None:
        check, rank, hidden = (
            self.own_side(d),
            _difficulty(d, self.seat, self.thing),
            not is_hero(d, self.thing.whose),
        )
        make_roll(
            d,
            self.who,
            check.sort,
            check.terms,
            called=check.called,
            label=check.label,
            vs=rank,
            secret=hidden,
        )
