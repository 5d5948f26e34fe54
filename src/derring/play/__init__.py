"""What every game shares: characters, rolls, turns, pools, conditions and powers. Rules modules meet here."""

from derring.play import answers, text
from derring.play.characters import (
    character,
    complications,
    counters,
    edits,
    lastings,
    modifiers,
    notes,
    roster,
    seats,
    sheet_moves,
    traits,
)
from derring.play.conditions import condition, fatigue
from derring.play.conditions import moves as condition_moves
from derring.play.fights import clock, initiative, last_rolls, timers, turns, volleys
from derring.play.fights import moves as fight_moves
from derring.play.gm import modifiers as modifier_moves
from derring.play.gm import moves as gm_moves
from derring.play.gm import rulings
from derring.play.pools import grants, pool
from derring.play.powers import moves as power_moves
from derring.play.powers import power, uses
from derring.play.rolls import (
    advances,
    calls,
    checks,
    group_rolls,
    named,
    own,
    roll,
    spends,
    spotlight,
    throws,
    totals,
)
from derring.play.rolls import moves as roll_moves
from derring.play.sessions import add_ons, downtime, intervals, rests, session
from derring.play.shelf import blocks, encounters, stage
from derring.play.shelf import edits as shelf_edits

SECTIONS = (
    character.section,
    last_rolls.section,
    roll.section,
    spotlight.section,
    lastings.section,
    pool.section,
    answers.section,
    condition.section,
    clock.section,
    turns.section,
    timers.section,
    calls.section,
    checks.section,
    advances.section,
    totals.section,
    throws.section,
    volleys.section,
    group_rolls.section,
    roll_moves.section,
    edits.section,
    sheet_moves.section,
    own.section,
    named.section,
    traits.section,
    spends.section,
    initiative.section,
    fight_moves.section,
    session.section,
    downtime.section,
    intervals.section,
    counters.section,
    rests.section,
    roster.section,
    fatigue.section,
    power.section,
    power_moves.section,
    condition_moves.section,
    modifiers.section,
    modifier_moves.section,
    uses.section,
    complications.section,
    notes.section,
    gm_moves.section,
    rulings.section,
    grants.section,
    seats.section,
    add_ons.section,
    blocks.section,
    encounters.section,
    stage.section,
    shelf_edits.section,
    text.section,
)
"""Of the module that every table has. Its buttons, tags and reactions come in this order."""
