"""How a character stands in a fight, by which a pick-list finds the feats that would help."""

from collections.abc import Iterator

from msgspec.structs import replace

from derring.core.args import MOST
from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.module import Section
from derring.core.move import Gauge
from derring.core.pending import opened
from derring.core.state import GM, State
from derring.core.text import percent, signed, tell
from derring.play.characters.character import character, is_hero, sees
from derring.play.characters.feats import FEAT
from derring.play.characters.lastings import take
from derring.play.characters.traits import trait
from derring.play.fights.clock import acting, in_fight
from derring.play.fights.targets import likeliest_target
from derring.play.gm.moves import SHOW_ODDS
from derring.play.hooks import CHECK, GAUGES, TRAITS
from derring.play.powers.power import powers, rank_now
from derring.play.powers.uses import Use
from derring.play.rolls.roll import Roll, open_roll
from derring.superhero.defenses import hostile
from derring.superhero.modifiers.area import Area
from derring.superhero.saves.attacks import Attack, attack_terms, odds_to_hit
from derring.superhero.saves.due import saves_due
from derring.superhero.saves.hits import Hit
from derring.superhero.saves.hooks import ATTACKS, MORE_RANKS, as_met
from derring.superhero.saves.shots import Shot, plain_damage
from derring.superhero.saves.uses import blows_of, first_effect, needs_attack_roll

section = Section()

GAUGED: Part[str] = Part()
"""The traits that keep a character from being hit."""
_WAITING = 10
"""How much more a roll counts when the table is waiting for it."""


def _as_known(s: State, seat: str, target: str) -> State:
    """A player's trials are on an NPC with a blank sheet (T-10)."""
    if seat == GM or is_hero(s, target):
        return s
    (trial := Draft(s)).change(character(s, target), traits={}, lists={})
    take(trial, target, lambda each: each.name == FEAT)
    return trial


def _of_attack(s: State, shot: Shot, seat: str, weight: float) -> Iterator[Gauge]:
    how = f"with {shot.power}" if shot.power else "unarmed"
    if needs_attack_roll(shot.blows[0].effect):
        terms, sides = attack_terms(s, shot), CHECK(s).dice.sides
        bonus, odds = sum(each.amount for each in terms), odds_to_hit(s, shot, terms, seat)
        known = SHOW_ODDS(s) == "yes" and shot.target != shot.by and (seat == GM or is_hero(s, shot.target))
        if known and odds.chance is not None:
            yield Gauge(percent(odds.chance), f"to hit {how}", weight * sides * float(odds.chance))
        else:
            yield Gauge(signed(bonus), f"to hit {how}", weight * bonus)
        rolls = (Roll(shot.by, "attack", who=shot.by, natural=face + 1, vs=0) for face in range(sides))
        faces = sum(bool(ATTACKS(s).critical(s, shot, each)) for each in rolls)
        yield Gauge(str(faces), f"critical faces {how}", weight * faces / 4)
    elif Area.on(shot.blows[0].effect):
        yield Gauge("", f"several targets {how}, and no attack roll", weight * 2)
    more = MORE_RANKS(as_met(s, shot.attempt), shot.attempt)
    rank = shot.blows[0].rank + sum(each.amount for each in more)
    yield Gauge(
        signed(rank),
        f"{'damage' if shot.blows[0].effect.defense == 'toughness' else 'rank'} {how}",
        weight * rank,
    )


@section.answers(GAUGES)
def _attacks(s: State, who: str, seat: str) -> Iterator[Gauge]:
    """A declared attack counts most, and the rest by how hard they hit."""
    use = opened(s, Use, who)
    aimed = use.target if use and use.target and sees(s, seat, use.target) else ""
    target = aimed or likeliest_target(s, who, seat) or who
    s = _as_known(s, seat, target) if target != who else s
    ranks = {"": ATTACKS(s).unarmed(s, who)}
    ranks |= {
        each.name: rank_now(s, who, each)
        for each in powers(s, who)
        if hostile(first_effect(s, who, each.name))
    }
    for called, rank in ranks.items():
        weight = (max(rank, 0) + 1) / (max(*ranks.values(), 0) + 1) * (1.5 if acting(s) in ("", who) else 0.5)
        blows = blows_of(s, who, called, rank) if called else plain_damage(rank)
        declared = use is not None and use.power == called
        yield from _of_attack(s, Shot(who, target, blows, called), seat, _WAITING if declared else weight)


@section.answers(GAUGES)
def _thrown(s: State, who: str, seat: str) -> Iterator[Gauge]:
    """A roll that is thrown takes no new term, but it may yet become critical."""
    for attack in s.all(Attack):
        roll = open_roll(s, who) if attack.who == who else None
        if roll and ATTACKS(s).critical(s, attack.shot, replace(roll, vs=0)):
            yield Gauge("", f"makes the {roll.natural} a critical hit, if it hits", 5 * _WAITING)


@section.answers(GAUGES)
def _figures(s: State, who: str, seat: str) -> Iterator[Gauge]:
    aimed_at = any(use.open and use.target == who and sees(s, seat, use.who) for use in s.all(Use))
    weight = _WAITING if aimed_at else 1
    for each in GAUGED.all(s):
        yield Gauge(str(value := trait(s, who, each)), TRAITS.named(s)[each].label, weight * value)
    yield Gauge(signed(value := trait(s, who, "toughness")), "Toughness", weight * value)
    if not in_fight(s):
        yield Gauge(signed(value := trait(s, who, "initiative")), "initiative", value / 4)


@section.answers(GAUGES)
def _save(s: State, who: str, seat: str) -> Iterator[Gauge]:
    for save in saves_due(s, who)[:1]:
        bonus = sum(each.amount for each in save.side(s).terms)
        yield Gauge(signed(bonus), f"on the {save.label(s)}", _WAITING * bonus / 2)
        if isinstance(save, Hit) and save.step == "area":
            title = tell(save.shot.title(s), seat == GM) if sees(s, seat, save.shot.by) else "it"
            for margin, how in ((0, "made"), (1, "failed")):
                share = _share_felt(s, save, margin)
                reads = ("none", "half", "all")[min(round(share * 2), 2)]
                yield Gauge(reads, f"of {title} on a {how} save", -_WAITING * 10 * share)


def _share_felt(s: State, hit: Hit, margin: int) -> float:
    """Of an Area. It is tried at a rank that nothing stops, so that the real one stays secret."""
    blows = (replace(hit.shot.blows[0], rank=MOST),)
    replace(hit, shot=replace(hit.shot, blows=blows)).land(trial := Draft(s), margin)
    left = (each for each in trial.all(Hit) if each.who == hit.who and not s.get(Hit, each.id))
    return max((each.shot.blows[0].rank for each in left), default=0) / MOST
