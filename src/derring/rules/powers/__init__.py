"""Powers (PW-1 to PW-16), and the combat that they rest on (PC-1 to PC-10)."""

from derring.core.module import Module
from derring.rules.powers import figures, game, play_text, text
from derring.rules.powers.characters import (
    advantages,
    conditions,
    downtime,
    health,
    levels,
    recovery,
    skills,
)
from derring.rules.powers.combat import (
    attacks,
    contests,
    damage,
    form,
    guards,
    interposition,
    maneuver_figures,
    maneuvers,
    mobs,
    recoveries,
    sizes,
    steps,
    strikes,
    styles,
    surprise,
    teams,
    triggers,
    wielded,
)
from derring.rules.powers.uses import caps, checks, declarations, threats
from derring.rules.powers.uses import ranges as range_figures
from derring.superhero import (
    builder,
    builds,
    courses,
    designs,
    holds,
    hooks,
    initiative,
    items,
    minds,
    moves,
    points,
    readings,
    retries,
    rolls,
    runs,
    shakes,
    sheet,
    stances,
    summaries,
)
from derring.superhero import conditions as common_conditions
from derring.superhero import downtime as shared_downtime
from derring.superhero.effects import maneuver_homes
from derring.superhero.feats import feat_homes
from derring.superhero.homes import among, check_numbers, sections_of
from derring.superhero.uses import aims, alternates, flaws, notices, ranges, ranks, resolution, switches

HOMES = (
    *figures.catalog.homes(),
    *among(feat_homes(), advantages.NAMES),
    *among(maneuver_homes(), maneuvers.NAMES),
)

using = Module(
    "powers-using",
    "Powers",
    game.section,
    runs.section,
    ranges.section,
    range_figures.section,
    ranks.section,
    caps.section,
    aims.section,
    checks.section,
    switches.section,
    alternates.section,
    declarations.section,
    resolution.section,
    text.using_section,
)
building = Module(
    "powers-building",
    "Building powers",
    builds.section,
    sheet.section,
    figures.section,
    readings.section,
    summaries.section,
    moves.section,
    points.section,
    levels.section,
    builder.section,
    designs.section,
    text.building_section,
)
fighting = Module(
    "powers-combat",
    "Combat",
    surprise.section,
    conditions.section,
    common_conditions.section,
    skills.section,
    rolls.section,
    advantages.section,
    contests.section,
    health.section,
    hooks.section,
    damage.section,
    sizes.section,
    steps.section,
    strikes.section,
    attacks.section,
    mobs.section,
    wielded.section,
    maneuvers.section,
    form.section,
    stances.section,
    styles.section,
    teams.section,
    triggers.section,
    interposition.section,
    initiative.section,
    courses.section,
    minds.section,
    retries.section,
    shakes.section,
    recovery.section,
    shared_downtime.section,
    downtime.section,
    *sections_of(HOMES),
    guards.section,
    recoveries.section,
    maneuver_figures.section,
    holds.section,
    items.section,
    notices.section,
    threats.section,
    flaws.section,
    text.fighting_section,
)
in_play = Module("powers-play", "Powers in play", play_text.section, on_card=False)
check_numbers(HOMES, using, building, fighting)
