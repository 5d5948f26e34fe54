"""Supers, 3rd edition (ME-1 to ME-21). Powers are built as in `powers`, and played as in `supers`."""

from derring.core.module import Module
from derring.rules.supers_3e import (
    action_lines,
    actions,
    advantages,
    attacks,
    checks,
    conditions,
    damage,
    death,
    effects,
    figures,
    gaps,
    levels,
    modifiers,
    traits,
)
from derring.rules.supers_3e import uses as use_figures
from derring.superhero import (
    builder,
    builds,
    designs,
    holds,
    initiative,
    moves,
    points,
    rolls,
    runs,
    sheet,
    specialties,
    stances,
    summaries,
)
from derring.superhero import conditions as common_conditions
from derring.superhero.homes import Home, check_numbers, sections_of
from derring.superhero.maneuvers import demoralize
from derring.superhero.saves import attacks as attack_checks
from derring.superhero.saves import (
    bounds,
    choices,
    contests,
    declarations,
    due,
    hits,
    mobs,
    npcs,
    sprays,
    stand_ins,
    sweeps,
    triggers,
    uses,
    volleys,
)
from derring.superhero.uses import aims, alternates, flaws, notices, ranges, ranks, resolution, switches

HOMES: tuple[Home, ...] = (
    # The effects, modifiers, advantages and actions that this game plays.
    *effects.HOMES,
    *advantages.HOMES,
    *actions.HOMES,
    *modifiers.HOMES,
    *attacks.HOMES,
    *damage.HOMES,
)
CITES = {
    # The shared superhero rules are numbered as in `powers` and `supers`.
    "PP-4": "ME-21",
    **dict.fromkeys(("PP-7", "PP-8", "PP-9", "PP-10", "PP-11", "SP-5", "SP-7"), "ME-19"),
    "PC-8": "ME-14",
    **{f"EE-{n}": f"EE-{n} ME-14" for n in range(1, 12)},
    **{f"HP-{n}": f"HP-{n} ME-15" for n in range(1, 17)},
    "PC-5": "ME-7",
    "PP-17": "ME-7 PP-17",
    "PC-2": "ME-1",
    "PP-1": "ME-2",
    "PC-7": "ME-12",
    "PC-10": "ME-18",
    "DC-2": "ME-3",
    "DC-3": "ME-6",
    "SP-4": "ME-6 SP-4",
    "SP-11": "ME-11",
    "PP-3": "ME-20",
    "PP-12": "ME-20",
    "PW-9": "PW-8",
    "PW-11": "ME-4 PW-11",
    "CN-6": "ME-16 CN-6",
    "CN-8": "ME-16 CN-8",
}
LEFT_OUT = {
    "dodge": "ME-15 HP-8",
    "keep-dodge": "ME-15 HP-8",
    "recover damage": "ME-15 HP-12",
    "recover finish": "ME-15 HP-12",
    "push-on": "ME-15 HP-13",
    "recovery-check": "ME-15 HP-14",
    "escape-death": "ME-15 HP-15",
}

building = Module(
    "supers-3e-building",
    "Characters",
    sheet.section,
    builds.section,
    figures.section,
    summaries.section,
    moves.section,
    builder.section,
    designs.section,
    traits.section,
    rolls.section,
    gaps.section,
    points.section,
    levels.section,
    on_card=False,
)
using = Module(
    "supers-3e-using",
    "Powers",
    runs.section,
    use_figures.section,
    ranges.section,
    ranks.section,
    aims.section,
    switches.section,
    alternates.section,
    resolution.section,
    uses.section,
    declarations.section,
    notices.section,
    flaws.section,
    triggers.section,
    on_card=False,
)
combat = Module(
    "supers-3e-combat",
    "Combat",
    checks.section,
    common_conditions.section,
    conditions.section,
    initiative.section,
    due.section,
    hits.section,
    attack_checks.section,
    volleys.section,
    contests.section,
    sprays.section,
    sweeps.section,
    npcs.section,
    attacks.section,
    damage.section,
    death.section,
    mobs.section,
    stances.section,
    bounds.section,
    choices.section,
    actions.section,
    action_lines.section,
    holds.section,
    demoralize.turn_section,
    stand_ins.section,
    specialties.section,
    *effects.SECTIONS,
    *sections_of(HOMES),
)
particulars = Module(
    "supers-3e-effects", "Effects and modifiers", effects.section, modifiers.section, on_card=False
)
feats = Module("supers-3e-advantages", "Advantages", *advantages.SECTIONS, on_card=False)
check_numbers(HOMES, feats, building, using, combat, particulars)
