"""What the table does about each effect, modifier and feat. It follows from the homes and the data."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from derring.core.hooks import Part
from derring.core.rules import Rules
from derring.core.state import State
from derring.core.text import slug
from derring.play.characters.lists import item_key
from derring.play.rolls.named import roll_key
from derring.superhero.builds import Effect
from derring.superhero.catalog import Catalog
from derring.superhero.effects import rules_for, rules_named
from derring.superhero.feats import feat_homes
from derring.superhero.kinds import EffectKind, ModifierKind, When
from derring.superhero.modifiers import modifier_homes

Treatment = Literal["worked-out", "figure"] | When
"""It is worked out, its figure is shown, or the GM is reminded of it at such a moment."""

REACTION = "Reaction"
IN_WORDS: dict[Treatment, str] = {
    "worked-out": "worked out",
    "figure": "figure shown",
    "declared": "the GM is reminded when it is declared",
    "attacked": "the GM is reminded when its owner is attacked",
    "turn": "the GM is reminded as its owner's turn starts",
    "first-turn": "the GM is reminded as its owner's first turn starts",
}


class FeatKind(NamedTuple):
    """A feat that a game lists, with what the table does about it unless it has a home."""

    name: str
    otherwise: Treatment


FEAT_KINDS: Part[FeatKind] = Part()


class Reminder(NamedTuple):
    """A part of a built effect that is the GM's to apply."""

    name: str
    when: When
    flaw: bool = False


def of_effect(kind: EffectKind) -> Treatment:
    rules = rules_named(kind.home)
    if rules.name and not rules.only_shown:
        return "worked-out"
    return "figure" if rules.only_shown or kind.scale.measure else kind.reminder


def as_built(catalog: Catalog, effect: Effect) -> Treatment:
    """An effect may be worked out for some of its choices, and be the GM's for the rest."""
    kind = catalog.effect_kind(effect.name)
    return of_effect(kind) if rules_for(effect).works_on(kind, effect) else kind.reminder


def of_modifier(row: ModifierKind) -> Treatment:
    """One that changes only a price or a parameter is worked out by the builder."""
    if row.reminds:
        return row.reminder
    home = modifier_homes()[row.home] if row.played else None
    rules = rules_named(row.effect)
    played = (home and not home.left_to_gm) or (row.home in rules.modifiers and not rules.only_shown)
    return "worked-out" if played or row.records or row.changes_defense or row.built_in else row.reminder


def of_feat(kind: FeatKind) -> Treatment:
    home = feat_homes().get(item_key(kind.name))
    if home is None:
        return kind.otherwise
    return "figure" if home.only_shown else "worked-out"


def feat_treatment(s: State, called: str) -> Treatment | None:
    """For a name as a sheet has it, such as `Skill Mastery (Stealth)`. None if the game does not know it."""
    return _feat_treatment(s.rules, called)


@lru_cache(maxsize=1024)
def _feat_treatment(rules: Rules, called: str) -> Treatment | None:
    key = f"{roll_key(called)}-"
    known = [each for each in rules.given.get(FEAT_KINDS, ()) if key.startswith(f"{roll_key(each.name)}-")]
    return of_feat(max(known, key=lambda each: len(each.name))) if known else None


def _moment(effect: Effect, when: When, flaw: bool = False) -> When:
    """A permanent effect is never declared, and an instant one is never on.

    A flaw also has its notice when it would count against an attack (PP-6), so it need not come at each.
    """
    if effect.duration == "instant":
        return "declared"
    if effect.duration != "permanent" or when != "declared":
        return when
    rules = rules_for(effect)
    guards = rules.purpose == "guard" and not rules.has_own("turn_ends")
    return "attacked" if guards and not flaw else "first-turn"


def awaits_trigger(catalog: Catalog, effect: Effect) -> bool:
    """Whether it was bought as a reaction, whose trigger is the GM's to judge."""
    if effect.action != "reaction" or effect.times("Aura"):
        return False
    row = catalog.modifiers_of(effect.name).get(slug(REACTION))
    return bool(row and row.reminds)


def reminders(catalog: Catalog, effect: Effect) -> Iterator[Reminder]:
    own = as_built(catalog, effect)
    if own != "worked-out" and own != "figure":
        yield Reminder(effect.name, _moment(effect, own))
    if awaits_trigger(catalog, effect):
        yield Reminder(REACTION, "attacked")
    for row, _ in catalog.taken(effect):
        idle = row.played and not modifier_homes()[row.home].works_on(effect)
        if idle or of_modifier(row) != "worked-out":
            flaw = row.side == "flaw"
            yield Reminder(row.name, _moment(effect, row.reminder, flaw), flaw)
