"""T-10: no player can tell a table from one whose secrets are all different."""

from copy import copy
from random import Random

import msgspec
import pytest
from msgspec.structs import replace
from wandering import fill

from derring.core.chance import Chance
from derring.core.draft import Draft
from derring.core.engine import apply
from derring.core.state import GM
from derring.core.text import in_quotes
from derring.errors import DerringError
from derring.play.characters.cast import add_character
from derring.play.characters.character import Character, heroes, plays
from derring.play.characters.complications import Complication, Complications
from derring.play.characters.notes import Notes
from derring.play.characters.traits import stored
from derring.play.conditions.condition import Conditions
from derring.play.hooks import TRAITS
from derring.play.pools.pool import Pool
from derring.play.rolls.roll import Roll
from derring.rules.countering.wear import Wearing
from derring.script.lines import read_line
from derring.superhero.courses import courses
from derring.table.views.seat import Memories

FIGURES = {
    "powers": ("rank", "cost"),
    "builds": ("rank",),
    "attacks": ("dice", "end", "ocv"),
    "vitals": ("end", "body"),
    "phases": ("left", "debt"),
    "conditions": ("rank",),
    "modifiers": ("amount",),
    "own-rolls": ("modifier",),
    "counters": ("full",),
    "martial-arts": ("ocv", "dcv", "dc"),
    "maneuver-dcv": ("dcv",),
    "grab-hold": ("rank",),
}
"""Where else an NPC's figures are kept: the kind of record, and the fields at any depth."""


def raised(value, fields):
    if type(value) is tuple:
        return tuple(raised(each, fields) for each in value)
    if not isinstance(value, msgspec.Struct):
        return value
    parts = msgspec.structs.asdict(value).items()
    return replace(value, **{k: v + 2 if k in fields and v else raised(v, fields) for k, v in parts})


def with_other_figures(s, record):
    other = raised(record, FIGURES[record.kind])
    if not isinstance(record, Conditions):
        return other
    # The rank of what a hero has done to an NPC is the hero's figure.
    known = {each.origin for each in courses(s, record.id) if each.by in {hero.id for hero in heroes(s)}}
    pairs = zip(record.items, other.items, strict=True)
    return replace(other, items=tuple(was if was.origin in known else now for was, now in pairs))


def with_other_secrets(host, seat, earlier=None):
    """Given the seat's `earlier` twin, the new one's view works out only what has changed since."""
    d = Draft(host.state)
    for notes in d.all(Notes):
        shared = notes.shared if plays(d, seat, notes.id) else ("Something else",)
        d.change(notes, shared=shared, secret=("Something else again",))
    for held in d.all(Complications):
        if not plays(d, seat, held.id):
            d.change(held, items=(*[each for each in held.items if each.played], Complication("Another")))
    npcs = {each.id: each for each in d.all(Character) if not each.hero}
    # Announcing a counter tells whether it ends the power, so that rank can no longer be any other.
    told = {each.thing.whose for each in d.all(Wearing) if d.of(Roll, each.who).announced}
    for record in list(d.records()):
        if record.id in npcs.keys() - told and record.kind in FIGURES:
            d.put(with_other_figures(d, record))
        if getattr(record, "secret", False) is True and not getattr(record, "announced", False):
            d.put(raised(record, ("vs", "damage")))
        if isinstance(record, Pool) and record.id.endswith(GM):
            d.change(record, amount=record.amount + 3)
    # Size is plain to see, and a term of the hero's own roll (PP-13).
    numbers = [name for name, each in TRAITS.named(d).items() if not each.derived and name != "size"]
    for npc in npcs.values():
        traits = {name: value + 3 for name in numbers if isinstance(value := stored(d, npc.id, name), int)}
        d.change(npc, traits=npc.traits | traits, name=npc.name + " in disguise" * npc.hidden)
    add_character(d, "One more in hiding", hero=False, hidden=True)
    twin = copy(host)
    twin._memories = earlier._memories if earlier else Memories()
    for record in earlier.state.records() if earlier else ():
        if d.get(type(record), record.id) == record:
            d.put(record)
    twin.history = copy(host.history)
    twin.history.state = d.done()
    return twin


def refusal(host, line, seat):
    try:
        apply(host.state, read_line(host.state, line, seat).move, Chance(Random(1)))
    except DerringError as error:
        return f"{type(error).__name__}: {error}"
    return None


def first_differences(*texts):
    lines = (msgspec.json.format(each).decode().split("\n") for each in texts)
    return str([pair for pair in zip(*lines, strict=False) if len(set(pair)) > 1][:3])


def check_secrets(host, seat, random, twins):
    twin = twins[seat] = with_other_secrets(host, seat, twins.get(seat))
    view = host.view(seat)
    seen, other = (msgspec.json.encode(each) for each in (view, twin.view(seat)))
    if seen != other:
        pytest.fail(first_differences(seen, other))
    assert b"\\u000" not in seen, "a mark of the GM's part of a sentence is showing"
    lines = [
        " ".join(filter(None, (fill(blank, random) for blank in offer.blanks))) or offer.line
        for offer in random.sample(view.offers, min(len(view.offers), 8))
    ]
    # The same lines, aimed at someone whom the seat should not know of.
    names = [in_quotes(each.name) for each in view.characters if not each.mine]
    hidden = [in_quotes(each.name) for each in host.state.all(Character) if each.hidden][:1]
    lines += [
        line.replace(name, unseen) for line in lines for name in names if name in line for unseen in hidden
    ]
    for line in lines:
        assert refusal(host, line, seat) == refusal(twin, line, seat), line
