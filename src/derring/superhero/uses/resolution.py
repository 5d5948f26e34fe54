"""What resolving a use does to its power: it is on, or its target was immune (PW-12, PW-14, PW-16)."""

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.text import listing, possessive
from derring.play.characters.character import mention, subject
from derring.play.hooks import USE_RESOLVES
from derring.play.powers.power import change_power, end_worn_out, power
from derring.play.powers.uses import Use
from derring.superhero.builds import rank_of
from derring.superhero.effects import renews
from derring.superhero.modifiers.split import make_room
from derring.superhero.runs import Run, Running, keep_runs
from derring.superhero.upkeep import note_kept
from derring.superhero.uses.aims import Aim, felt, targets
from derring.superhero.uses.switches import SWITCHED_ON, note_switch

section = Section()


def _is_immune(d: Draft, use: Use, target: str) -> bool:
    """Whether the target is immune to all of it. The log is told of any part."""
    effects = felt(d, use, target)
    shrugged = [effect.name for effect, rank in effects if rank is None]
    whole = len(shrugged) == len(effects)
    if shrugged:
        part = "" if whole else f"the {listing(shrugged)} in "
        d.say(f"{subject(d, target, 'is')} immune to {part}{possessive(mention(d, use.who))} {use.power}.")
    return whole and bool(shrugged)


@section.on(USE_RESOLVES)
def _resolves(d: Draft, use: Use) -> None:
    held, aim = power(d, use.who, use.power), d.of(Aim, use.who)
    if use.again:
        note_kept(d, use.who, held)
        return
    immune = [_is_immune(d, use, each) for each in targets(use)]
    going = [each for each in d.of(Running, use.who).items if each.power == held.key]
    if immune and all(immune):
        d.change(use, result="immune")
        if not going and held.duration != "permanent":
            change_power(d, use.who, held.name, active=False, reduced=0)
    elif use.duration != "instant":
        new = Run(held.key, aim.group, use.duration, targets(use), aim.shares)
        if any(map(renews, aim.effects)):
            going = [each for each in going if (each.group, each.targets) != (new.group, new.targets)]
        ranks = rank_of(d, use.who, held.name, aim.effects[0])
        keep_runs(d, use.who, held.key, [*make_room(going, new, ranks), new])
        note_kept(d, use.who, held)
        if aim.free:
            note_switch(d, use.who, held, SWITCHED_ON)
        end_worn_out(d, use.who)
