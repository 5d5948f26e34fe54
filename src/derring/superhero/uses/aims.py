"""Whom a declared use is aimed at, and with which of its effects."""

from collections.abc import Iterator
from typing import NamedTuple

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move, Offer
from derring.core.pending import waiting
from derring.core.state import Record, State
from derring.core.text import listing, possessive, signed
from derring.errors import Reason
from derring.play.characters.character import figure, is_hero, mention, name, sees, subject
from derring.play.hooks import USE_NOTES
from derring.play.powers.power import power
from derring.play.powers.uses import Use, latest_use
from derring.superhero.builds import Effect, Group
from derring.superhero.effects.concealment import concealment
from derring.superhero.effects.immunity import rank_felt
from derring.superhero.modifiers.split import share_out
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.styles import PLAIN, Style
from derring.superhero.uses.ranges import RANGES, range_penalty

section = Section()

COVER = ("partial", "total")


@section.record
class Aim(Record, frozen=True):
    """What is known of a character's latest use of a built power."""

    kind = "aim"
    personal = True
    group: Group = ()
    effects: tuple[Effect, ...] = ()
    """As they work in this use, which a stunt can change."""
    shares: tuple[int, ...] = ()
    """With Split, each target's ranks."""
    spread: bool = False
    """A Multiattack is spread over its targets."""
    cover: str = ""
    concealment: str = ""
    object: str = ""
    free: bool = False
    forgone: tuple[str, ...] = ()
    above: int = 0
    """How far the use's rank stands above its first effect's, by Strength or a stronger Linked effect."""
    style: Style = PLAIN


class Reach(NamedTuple):
    """A use arriving at one target. Linked effects arrive together, on one attack check."""

    target: str
    effects: tuple[tuple[Effect, int], ...]
    """Each with its rank after Strength, Split and any counter, unless the target is immune to it."""
    attack_terms: tuple[tuple[str, int], ...] = ()
    """Range, cover and concealment, each with its label."""
    forgone: bool = False
    """The target is willing, and has forgone the defenses that can be (PW-15)."""


def targets(use: Use) -> tuple[str, ...]:
    return (use.target, *use.others) if use.target else ()


def is_willing(s: State, use: Use, target: str) -> bool:
    return target == use.who or target in s.of(Aim, use.who).forgone


def _range_penalty(s: State, use: Use) -> int:
    effects = () if use.again else s.of(Aim, use.who).effects
    return min((range_penalty(s, use.who, use.power, each, use.distance) for each in effects), default=0)


def attack_terms(s: State, use: Use, target: str) -> tuple[tuple[str, int], ...]:
    aim, hidden = s.of(Aim, use.who), concealment(s, use.who, target, use.distance)
    if use.distance is None and not (aim.cover or aim.concealment or aim.spread or hidden):
        return ()
    partial, total = RANGES(s).cover(s)
    off = {"": 0, "partial": -partial, "total": -total}
    terms = {
        "range": _range_penalty(s, use),
        "cover": off[aim.cover],
        "concealment": min(off[aim.concealment], off[hidden]),
        "several targets": -len(targets(use)) if aim.spread else 0,
    }
    return tuple((label, amount) for label, amount in terms.items() if amount)


def aimed_at(s: State, use: Use, target: str) -> list[tuple[Effect, int]]:
    """Each effect that is aimed at a target, with its rank after Strength, Split and any counter."""
    aim, found = s.of(Aim, use.who), []
    for effect in aim.effects:
        if effect.range != "personal" or target == use.who:
            rank = effect.rank + use.rank - aim.above - aim.effects[0].rank
            if aim.shares and rank > 0 and target in targets(use):
                rank = share_out(rank, aim.shares)[targets(use).index(target)]
            found.append((effect, max(rank + muscle(s, use.who, effect), 0)))
    return found


def felt(s: State, use: Use, target: str) -> list[tuple[Effect, int | None]]:
    """The same, with its rank as the target feels it; None where they are immune."""
    words = power(s, use.who, use.power).descriptors
    return [
        (each, rank_felt(s, target, use.who, words, each, rank)) for each, rank in aimed_at(s, use, target)
    ]


def reached(s: State, use: Use) -> list[Reach]:
    """For a use that has just resolved. The immune are left out, and a recreation reaches nobody."""
    found = []
    for target in () if use.again else targets(use):
        if effects := tuple((effect, rank) for effect, rank in felt(s, use, target) if rank):
            found.append(Reach(target, effects, attack_terms(s, use, target), is_willing(s, use, target)))
    return found


section.fact("NAME.use.range-penalty")(lambda s, who: _range_penalty(s, latest_use(s, who)))


@section.answers(USE_NOTES)
def _notes(s: State, use: Use) -> Iterator[str]:
    if use.again:
        yield "Back to its full rank"
        return
    aim = s.of(Aim, use.who)
    what = listing(each.name for each in aim.effects)
    if aim.shares and use.others:
        what += f", split {' + '.join(map(str, share_out(max(use.rank - aim.above, 0), aim.shares)))}"
    yield figure(s, use.who, what)
    if aim.object:
        yield f"At {aim.object}"
    if penalty := _range_penalty(s, use):
        yield f"{use.distance:,} feet{figure(s, use.who, f': {signed(penalty)}')}"
    yield from (
        f"{degree.capitalize()} {what}"
        for what, degree in (("cover", aim.cover), ("concealment", aim.concealment))
        if degree
    )
    if aim.forgone:
        yield f"Willing: {listing(mention(s, each) for each in aim.forgone)}"


def _declared_at(s: State, who: str, seat: str) -> list[Use]:
    if not s.all(Use):
        return []
    uses = [each for each in waiting(s) if isinstance(each, Use) and sees(s, seat, each.who)]
    return [each for each in uses if who != each.who and who in targets(each)]


def _only_toughness(s: State, use: Use) -> bool:
    return {each.defense for each in s.of(Aim, use.who).effects} - {""} == {"toughness"}


@section.move
class ForgoDefense(Move):
    """Accept the use that is declared at you, with no defense. A Toughness check is never forgone."""

    verb, rule, group = "forgo-defense", "PW-15", "Powers"
    places = "card more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for use in _declared_at(s, who, seat)[-1:]:
            if who not in s.of(Aim, use.who).forgone:
                if is_hero(s, who) == is_hero(s, use.who) and not _only_toughness(s, use):
                    yield Offer(cls(who=who), f"{subject(s, who, 'is')} willing", use.key)
                else:
                    yield Offer(cls(who=who), "Forgo the defense")

    def forbid(self, s: State) -> Iterator[Reason]:
        uses = _declared_at(s, self.who, self.seat)
        if not uses:
            yield Reason("PW-15", f"No power has been declared at {name(s, self.who)}.", firm=True)
        elif self.who in s.of(Aim, uses[-1].who).forgone:
            yield Reason("PW-15", f"{subject(s, self.who, 'has')} already forgone it.", firm=True)
        elif _only_toughness(s, uses[-1]):
            yield Reason("PW-15", "A Toughness check cannot be forgone.")

    def apply(self, d: Draft) -> None:
        use = _declared_at(d, self.who, self.seat)[-1]
        aim = d.of(Aim, use.who)
        d.change(aim, forgone=(*aim.forgone, self.who))
        d.say(f"{subject(d, self.who, 'does')} not resist {possessive(name(d, use.who))} {use.power}.")
