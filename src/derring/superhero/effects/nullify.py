"""Nullify switches off the powers that share a descriptor with it, each opposing it with its rank.

Where its row names a defense, it is a contest for the strongest of them alone, and that defense may stand in.
"""

from collections.abc import Collection

from derring.core.draft import Draft
from derring.core.panels import Term
from derring.core.state import State
from derring.core.text import possessive
from derring.play.characters.cast import split_one
from derring.play.characters.character import figure, name, subject
from derring.play.hooks import COUNTERS, HARDER_TO_COUNTER
from derring.play.powers.power import Power, find_power, powers, rank_on, switch_off
from derring.superhero.blows import Blow, Cause, Landed
from derring.superhero.builds import Effect
from derring.superhero.catalog import CATALOG
from derring.superhero.effects import EffectRules
from derring.superhero.retries import CONTEST_LOST
from derring.superhero.saves.hooks import SAVES
from derring.superhero.saves.shots import Shot
from derring.superhero.sides import Side, side

SIMULTANEOUS = "Simultaneous"


class Nullify(EffectRules):
    name = "Nullify"
    has_defense = has_odds = False
    always_rolled = True

    def descriptors(self, effect: Effect) -> tuple[str, ...]:
        return effect.against

    def futile(self, s: State, who: str, cause: Cause) -> str:
        if _nullifiable(s, who, cause):
            return ""
        return f"There is nothing of {possessive(name(s, who))} for {cause.title} to nullify."

    def opposition(self, s: State, who: str, cause: Cause) -> Side:
        found = _nullifiable(s, who, cause)
        check = side(
            s, who, "power", "a power check", [Term("rank", _resists_at(s, who, found[0]) if found else 0)]
        )
        if _is_contest(s, cause):
            save = SAVES(s).save(s, Shot(cause.by, who, (cause.blow,), cause.power))
            return max(save, check, key=lambda each: sum(term.amount for term in each.terms))
        return check._replace(routine=bool(found) and found[0].duration == "permanent")

    def wins_ties(self, blow: Blow, theirs: Side) -> bool:
        return blow.rank > theirs.terms[0].amount

    def land(self, d: Draft, who: str, cause: Cause, margin: int) -> Landed:
        if not (beaten := _beaten(d, who, cause, margin)):
            d.say(f"{subject(d, who, 'resists')} {cause.title}.")
            if margin <= 0:
                CONTEST_LOST(d, cause, who)
            return Landed(who, False)
        row = who if cause.area else split_one(d, who)
        for each in beaten:
            called = figure(d, row, each.name, "power") if each.duration == "permanent" else each.name
            d.say(f"{possessive(name(d, row))} power {called} is nullified.")
            switch_off(d, row, each.name)
        return Landed(who, True)


def nullifies(own: Collection[str], theirs: Collection[str]) -> bool:
    """By the descriptors of each. Nullify is itself an attack, which counts only if it has no other."""
    wanted = set(own) - {"innate"}
    return "innate" not in theirs and not (wanted - {"attack"} or wanted).isdisjoint(theirs)


def _resists_at(s: State, who: str, held: Power) -> int:
    return rank_on(s, who, held) + sum(HARDER_TO_COUNTER(s, who, held))


def _is_contest(s: State, cause: Cause) -> bool:
    return bool(CATALOG(s).effect_kind(cause.blow.effect.name).defenses)


def _reaches(s: State, cause: Cause, theirs: Power) -> bool:
    if not _is_contest(s, cause):
        return nullifies(cause.descriptors, theirs.counts_as)
    own = find_power(s, cause.by, cause.power)
    named = nullifies((*cause.descriptors, *cause.blow.effect.against), theirs.counts_as)
    return named or bool(own and any(COUNTERS(s, cause.by, own, theirs)))


def _nullifiable(s: State, who: str, cause: Cause) -> list[Power]:
    """The character's active powers that it could switch off, the strongest first."""
    found = [each for each in powers(s, who) if each.active and _reaches(s, cause, each)]
    return sorted(found, key=lambda each: -_resists_at(s, who, each))


def _beaten(s: State, who: str, cause: Cause, margin: int) -> list[Power]:
    found = _nullifiable(s, who, cause)
    if _is_contest(s, cause):
        return found[: None if cause.blow.effect.times(SIMULTANEOUS) else 1] if margin > 0 else []
    # The one throw stands for each of the powers, at its own rank (PW-9).
    ranks = [_resists_at(s, who, each) for each in found]
    paired = zip(found, ranks, strict=True)
    return [each for each, rank in paired if (margin + ranks[0] - rank, cause.blow.rank) > (0, rank)]
