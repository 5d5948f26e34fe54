"""A use that is aimed at others, and how one that needs no attack roll reaches them (SP-8, SP-11)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.move import MAIN, MORE, Cost, Offer
from derring.core.pending import children, opened
from derring.core.state import State
from derring.core.text import fold, listing
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, mention
from derring.play.fights.clock import Able
from derring.play.gm.moves import Resolve
from derring.play.hooks import USE_RESOLVES
from derring.play.powers.power import Power, power
from derring.play.powers.uses import Use, UsePower
from derring.superhero.blows import Blow
from derring.superhero.builds import DEFAULT_EFFECT, UNPRICED, Effect, attacks_in_turn, build
from derring.superhero.calls import USE_PRICE, Call
from derring.superhero.defenses import hostile, passive_defense, rolled_for
from derring.superhero.effects import rules_for
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.aura import by_touch
from derring.superhero.modifiers.linked import groups
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.saves.attacks import Attack
from derring.superhero.saves.guards import opposition
from derring.superhero.saves.hits import reach
from derring.superhero.saves.hooks import FREE_ATTACK, LINKED
from derring.superhero.saves.shots import Shot
from derring.superhero.uses.aims import Aim, aimed_at, felt, is_willing

section = Section()


def _declared(s: State, who: str, called: str) -> Use | None:
    """The open use of this power, where it says which of several effects it calls on."""
    use = opened(s, Use, who) if s.get(Aim, who) else None
    return use if use and fold(use.power) == fold(called) else None


def _called_on(s: State, who: str, called: str) -> Sequence[Effect]:
    """The effects of its declared use, or else of its first attack. Those that are resisted come first."""
    effects = build(s, who, called).effects
    if _declared(s, who, called):
        effects = s.of(Aim, who).effects
    elif len(effects) > 1:
        group = min(groups(effects), key=lambda group: not any(hostile(effects[at]) for at in group))
        effects = tuple(effects[at] for at in group)
    return effects if len(effects) == 1 else sorted(effects, key=lambda each: not hostile(each))


def first_effect(s: State, who: str, called: str) -> Effect:
    return _called_on(s, who, called)[0]


def needs_attack_roll(effect: Effect) -> bool:
    return hostile(effect) and effect.range in ("close", "ranged") and not Area.on(effect)


def rolls_at(s: State, who: str, called: str, target: str) -> bool:
    """Whether a power needs an attack roll at this target. One that still has its hold needs none."""
    effect = first_effect(s, who, called)
    return needs_attack_roll(effect) and not rules_for(effect).needs_no_attack(s, who, called, target)


def is_attack(s: State, who: str, held: Power) -> bool:
    """Whether the attack form has this power."""
    effect = first_effect(s, who, held.name)
    if not UNPRICED.all(s):
        aimed = effect.type == "attack" or bool(effect.defense)
        return aimed and effect.range != "personal" and not by_touch(effect)
    # A lasting power that is free text may be anything.
    resisted = effect.defense and effect.home != DEFAULT_EFFECT
    aimed = held.duration == "instant" or "attack" in held.counts_as or bool(resisted)
    return aimed and held.range != "personal" and hostile(effect)


def is_likely_attack(s: State, who: str, held: Power) -> bool:
    """Whether the form may start on it. Of built powers, that is not what controls or reacts."""
    effect = first_effect(s, who, held.name)
    usual = bool(UNPRICED.all(s)) or attacks_in_turn(effect)
    return usual and is_attack(s, who, held) and (not held.active or effect.duration == "instant")


def blows_at(s: State, use: Use, target: str) -> tuple[Blow, ...]:
    """What a use of a built power brings to one of its targets. Those that are resisted come first."""
    blows = (Blow(*each) for each in aimed_at(s, use, target))
    return tuple(sorted(blows, key=lambda each: not hostile(each.effect)))


@remembered
def blows_of(s: State, who: str, called: str, rank: int) -> tuple[Blow, ...]:
    """What a power brings when it is used at this rank."""
    if (use := _declared(s, who, called)) and (blows := blows_at(s, replace(use, rank=rank), use.target)):
        first, *rest = blows
    else:
        gained, effects = rank - power(s, who, called).rank, _called_on(s, who, called)
        first, *rest = (Blow(each, max(each.rank + gained, 0) + muscle(s, who, each)) for each in effects)
    return first, *(each for each in rest if hostile(each.effect)), *LINKED(s, who, called)


def _unrolled_blows(s: State, use: Use, target: str) -> tuple[Blow, ...]:
    if not s.get(Aim, use.who):
        effect = first_effect(s, use.who, use.power)
        unrolled = hostile(effect) and not needs_attack_roll(effect)
        return blows_of(s, use.who, use.power, use.rank) if unrolled else ()
    willing, blows = is_willing(s, use, target), blows_at(s, use, target)
    holds = blows and rules_for(blows[0].effect).needs_no_attack(s, use.who, use.power, target)
    if not blows or (needs_attack_roll(blows[0].effect) and not (willing or holds)):
        return ()
    return tuple(each for each in blows if is_rolled_for(each.effect, willing))


def unrolled_shots(s: State, use: Use) -> Iterator[Shot]:
    """What a use sets going as it resolves."""
    for target in filter(None, (use.target, *use.others)):
        if blows := _unrolled_blows(s, use, target):
            area = bool(Area.on(blows[0].effect)) and hostile(blows[0].effect)
            secret, cover = not is_hero(s, use.who), s.of(Aim, use.who).cover
            yield Shot(use.who, target, blows, use.power, secret=secret, area=area, cover=cover)


def is_rolled_for(effect: Effect, willing: bool) -> bool:
    """Whether an effect that has reached its target needs a check. The willing forgo all but Toughness."""
    forgone = willing and hostile(effect) and passive_defense(effect) != "toughness"
    return not forgone and rolled_for(effect, False)


def attack_with(s: State, use: Use) -> Attack | None:
    """The attack roll that is being made for it."""
    made = (each for each in s.all(Attack) if (each.shot.by, each.shot.power) == (use.who, use.power))
    return next(made, None)


@section.on(USE_RESOLVES)
def _arrives(d: Draft, use: Use) -> None:
    # An attack roll that has been made for it stands in place of this.
    for shot in () if attack_with(d, use) else list(unrolled_shots(d, use)):
        # The log has been told of those who are immune to a built power.
        if not d.get(Aim, use.who) or any(rank is not None for _, rank in felt(d, use, shot.target)):
            reach(d, shot)


class UseAt(UsePower):
    """Pay a power's action and declare its use, at several if it has Area. Others may react until it is
    resolved."""

    places = "turn more"
    others: Annotated[tuple[str, ...], Name("At each of", many=True)] = ()

    def named(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.target, *self.others))))

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for offer in super().offers(s, who, seat):
            move = offer.move
            if not isinstance(move, cls) or not is_attack(s, who, power(s, who, move.power)):
                yield offer
            elif Area.on(first_effect(s, who, move.power)):
                move = replace(move, target="", others=move.named())
                yield replace(offer, move=move, place=MORE, asks=("others",))
            else:
                yield replace(offer, place=MORE)

    def caption(self, s: State) -> str:
        at = listing(mention(s, each) for each in self.named())
        return f"Use {self.power} at {at}" if at else f"Use {self.power}"

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from super().forbid(s)
        if len(self.named()) > 1 and not Area.on(first_effect(s, self.who, self.power)):
            yield Reason("SP-11", f"The power {self.power} has no Area, and so has one target.", firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        effect = first_effect(s, self.who, self.power)
        free = (
            FREE_ATTACK(s, self.who, self.power, self.target)[:1]
            if self.target and needs_attack_roll(effect)
            else []
        )
        action = (Able(self.who), *free) if free else tuple(super().price(s))
        yield from action
        effects = (effect, *(each.effect for each in LINKED(s, self.who, self.power)))
        yield from USE_PRICE(s, Call(self.who, power(s, self.who, self.power), effects, action))


def awaits_attack_roll(s: State, use: Use) -> bool:
    built = s.get(Aim, use.who)
    unopposed = built and (not use.target or is_willing(s, use, use.target))
    return not unopposed and rolls_at(s, use.who, use.power, use.target)


def _only_awaits_the_gm(s: State, use: Use) -> bool:
    """No attack roll, contest or counter comes next."""
    if children(s, use) or awaits_attack_roll(s, use):
        return False
    return all(shot.area or opposition(s, shot) is None for shot in unrolled_shots(s, use))


@section.move
class ResolveFirst(Resolve):
    """Carry out the declared use, or take the next step of whatever else waits to be resolved."""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield from (offers := list(super().offers(s, who, seat)))
        # The large button would otherwise be Next, which makes the heroes' saves for them.
        ready = {each.key for each in s.all(Use) if each.open and _only_awaits_the_gm(s, each)}
        for offer in [each for each in offers if each.place in ready][-1:]:
            yield replace(offer, place=MAIN, leads=True)
