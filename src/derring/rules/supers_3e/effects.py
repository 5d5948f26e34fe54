"""Where this edition's other effects differ from their shared homes, and the wording of them all."""

from collections.abc import Collection
from pathlib import Path

from msgspec import toml

from derring.core.module import Section
from derring.core.text import slug
from derring.rules.supers_3e import afflictions, recovery
from derring.rules.supers_3e.figures import catalog
from derring.superhero import courses, downtime, hooks, minds, readings, retries, shakes
from derring.superhero.builds import DEFAULT_EFFECT, Effect
from derring.superhero.defenses import passive_defense
from derring.superhero.effects import effect_homes
from derring.superhero.effects.affliction import is_snare
from derring.superhero.effects.growth import WEIGHTLESS
from derring.superhero.effects.immunity import COVERED, named_by
from derring.superhero.effects.insubstantial import GASEOUS, GETS_THROUGH, INCORPOREAL, is_solid
from derring.superhero.effects.nullify import Nullify
from derring.superhero.homes import among
from derring.superhero.measures import MEASURES
from derring.superhero.modifiers.affects_insubstantial import AffectsInsubstantial
from derring.superhero.modifiers.area import Area
from derring.superhero.senses import dazzles

section = Section()
section.explain("""
ME-8 Weaken: Lose as many points as you fail by, up to its rank in all. An ability drops a rank for every
  {weaken-ability|1: point|*: # points}. As each of your turns ends, {weaken-returns|1: one point returns|*: #
  points return}.
  + The table counts the points that a skill or a power loses, and the GM applies them. The GM also applies
    a Broad Weaken that is not Simultaneous, and says what an ability below −5 means.
ME-9 Healing: Roll its rank against {healing-difficulty}. Each degree of success removes one of dying,
  incapacitated, staggered, Damage's daze and a bruise, in that order. So does each
  {rest-minutes|1: minute|*: # minutes} of rest, unless you are dying. Regeneration removes its rank of them
  in every {regeneration-rounds} rounds, spread evenly, and starts with the bruises.
  + What an Affliction or fatigue has brought is no wound. With no Stamina, only Regeneration and Healing that
    Affects Objects mend you. With an Area, there is a check for each target. After a failed check, another
    try takes a minute or extra effort, and the GM holds you to that.
ME-10 Nullify: After a hit, contest its rank against the higher of their Will and the rank of their highest
  active power that it counters. A win switches that power off.
  + Simultaneous switches off every such power. After a loss by two degrees, another try in the scene takes
    extra effort unless it is Effortless, and the GM holds you to that.
PP-5 Measures: A sheet gives a rank of speed, distance, mass or time as the SRD's table has it. Flight and
  Speed are a speed rank, and Move Object lifts a mass rank.
PP-13 Bodies: From 2 ranks of Insubstantial, physical Damage passes through you and you have no unarmed
  attack. At 4, only Nullify, sensory effects and what Will resists reach you, and you need Affects
  Corporeal. Immortality brings you back unhurt, with no hero points, after time rank 19 less its rank.
  + Damage is physical if it is unarmed or Strength-based, or has a descriptor such as `physical`, `piercing`
    or `ballistic`. At 2 ranks, an Area still reaches you. Affects Insubstantial works at half rank, or in
    full at 2. The GM says who flows out of a snare, and when the dead return during a fight. An Immunity can
    also name `fortitude`, `will` or `toughness` for all that the defense resists, and `life-support`,
    `critical-hits`, `entrapment`, `fatigue`, `sensory-affliction` or a kind of Damage such as `fire-damage`.
    Cold, heat and radiation need 5 ranks each to cover more than the climate. Concealment hides from the
    senses in its `against=`, or from `all` but touch. One that names none is the GM's to apply.
SP-10 Deflect: For a round, each hit on the one whom you defend meets a check of its rank, as if they had
  taken the defend action.
  + They throw the die, with `resist`. Range counts as it does for an attack. Reflect and Redirect are the
    GM's to run.
PP-14 Minds: Mind Reading is a contest against Will, and reads deeper with each degree. Its target checks Will
  against {resistance-base} + rank as each of their turns ends, to end it. To see through an Illusion,
  `disbelieve` it with Insight against 10 + rank.
  + A reader who loses by two degrees needs extra effort to try again in that fight. Will serves only against
    an Illusion that is Resistible.
PP-15 Luck Control: Spend a point to `jinx` another's open roll, who throws again and keeps the worse, or to
  `bestow` it on a hero.
  + Each rank buys one use, and `against=jinx` or `against=bestow` allows only that one. Spending on another's
    behalf, negating a point, and paying to avoid a jinx are the GM's to run.
PP-16 Supply: The NPC that Summon `summons` is absent unless it is on, and dazed unless it is Active or
  Heroic. Powers `from` a Variable cost no points, and work only while it grants them, within 5 points a rank.
  + A minion acts last from the next round, until the GM moves it to an initiative of its own. The GM takes
    away one who is incapacitated.
""")

HOMES = among(effect_homes(), {each.home for each in catalog.effects.values()})
SECTIONS = (
    afflictions.section,
    recovery.section,
    *(each.section for each in (hooks, courses, minds, retries, shakes, downtime, readings)),
)
section.has(WEIGHTLESS, True)
section.has(
    MEASURES,
    toml.decode(
        (Path(__file__).parent / "data/ranks/measures.toml").read_bytes(), type=dict[str, tuple[float, ...]]
    ),
)

_PHYSICAL = {"ballistic", "bludgeoning", "bullets", "impact", "piercing", "slashing"}
_CLIMATES = {"cold", "heat", "radiation"}
_AGAINST_DAMAGE = 5
"""The ranks of Immunity that one kind of Damage takes."""
_ALSO_KNOWN_AS = {
    "life-support": {"disease", "poison", "suffocation"},
    "entrapment": {"grab", "snare"},
}


def _covers(immunity: Effect, marks: set[str], effect: Effect) -> bool:
    named, words = named_by(immunity), {*marks, passive_defense(effect)}
    if immunity.rank < len(named) + (_AGAINST_DAMAGE - 1) * len(named & _CLIMATES):
        named -= _CLIMATES
    steps = {each for step in effect.conditions for each in step.split("+")}
    if effect.home == DEFAULT_EFFECT:
        words |= {f"{each}-damage" for each in marks}
    if steps & {"fatigued", "exhausted"}:
        words.add("fatigue")
    if is_snare(effect):
        words.add("snare")
    if effect.conditions and "sensory" in marks:
        words.add("sensory-affliction")
    words |= {name for name, parts in _ALSO_KNOWN_AS.items() if parts & words}
    return bool(named & words)


def _gets_through(form: int, descriptors: Collection[str], effect: Effect, rank: int) -> int | None:
    if form >= INCORPOREAL:
        sensory = effect.type == "sensory" or dazzles(effect, descriptors)
        stopped = not (sensory or effect.home == Nullify.name or passive_defense(effect) == "will")
    else:
        solid = is_solid(descriptors, effect) or not _PHYSICAL.isdisjoint(map(slug, descriptors))
        in_a_cloud = form == GASEOUS and Area.on(effect)
        stopped = form >= GASEOUS and effect.home == DEFAULT_EFFECT and solid and not in_a_cloud
    return (rank * min(AffectsInsubstantial.on(effect), 2) // 2 or None) if stopped else rank


section.has(COVERED, _covers)
section.has(GETS_THROUGH, _gets_through)
