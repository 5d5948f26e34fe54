"""What powers add to a sheet's traits, skills and feats."""

from collections.abc import Sequence

from derring.core.memo import remembered
from derring.core.state import State
from derring.play.characters.character import listed
from derring.play.characters.feats import FEAT, feat
from derring.play.characters.lastings import lastings
from derring.play.characters.lists import item_key
from derring.play.characters.traits import trait_called
from derring.play.powers.power import powers
from derring.play.rolls.named import roll_key
from derring.superhero.builds import Effect, build
from derring.superhero.effects import boost_names, rules_for
from derring.superhero.runs import homes_on, in_force

Boosts = Sequence[tuple[Effect, int]]


def boosts_now(s: State, who: str) -> Boosts:
    """The effects that add to figures and work on a character now, their own or lent."""
    return () if homes_on(s, who).isdisjoint(boost_names()) else _at_work(s, who)


@remembered
def _at_work(s: State, who: str) -> Boosts:
    on = [each for called in boost_names() for each in in_force(s, who, called)]
    found = [(effect, rank) for _, effect, rank in on if not rules_for(effect).works_while_off(effect)]
    for held in powers(s, who):
        for effect in build(s, who, held.name).effects:
            if rules_for(effect).works_while_off(effect) and all(each[:2] != (held, effect) for each in on):
                found.append((effect, effect.rank))
    return tuple(found)


def reshaped(s: State, boosts: Boosts, name: str) -> int:
    """What a change of size adds to a trait."""
    return sum(rules_for(effect).reshapes(s, effect, rank).get(name, 0) for effect, rank in boosts)


def enhanced(s: State, boosts: Boosts, *names: str) -> int:
    """The ranks that powers add to the trait, skill or feat that goes by these names."""
    if not boosts:
        return 0
    total = sum(reshaped(s, boosts, each) for each in names)
    for effect, rank in boosts:
        word = rules_for(effect).raises(effect)
        known = trait_called(s, word) if word else None
        if word and (word in names or (known.name if known else roll_key(word.replace("-(", "("))) in names):
            total += rank
    return total


@remembered
def feat_ranks(s: State, who: str, name: str) -> int:
    """From the sheet, from a point and from powers."""
    return feat(s, who, name) + enhanced(s, boosts_now(s, who), item_key(name))


def feat_subjects(s: State, who: str, name: str) -> set[str]:
    """What a character has this feat for, as keys of rolls: `stealth` for `Skill Mastery (Stealth)`."""
    keys = [each.key for each in listed(s, who, "feats").items]
    keys += [each.about for each in lastings(s, who) if each.name == FEAT]
    keys += [rules_for(effect).raises(effect) for effect, _ in boosts_now(s, who)]
    start = f"{roll_key(name)}-"
    return {key.removeprefix(start).strip("-") for key in map(roll_key, keys) if key.startswith(start)}
