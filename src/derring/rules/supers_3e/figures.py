"""The game's tables of effects and modifiers, and the prices that a table may change (ME-17)."""

from pathlib import Path

from derring.core.module import Section
from derring.core.state import State
from derring.core.text import slug
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.legality import ANY_DEFENSE
from derring.superhero.prices import PRICES, Prices, parameter_prices

section = Section()
section.explain("""
PW-1 A power: It has a name, descriptors and one or more effects, each with a rank and modifiers.
  + `effect=` also takes a sample power, such as Blast or Snare, and builds what that is made of.
ME-17 Costs: An effect's base cost, plus its extras and less its flaws, is its cost a rank, and is at least
  {least-a-rank}. At 0 a point buys two ranks, at −1 three, and so on. Flat modifiers come next, and an effect
  costs at least 1. An alternate costs {price-alternate-effect}, and Dynamic adds {price-dynamic} to it or to
  its primary. For each 5 points of a power and its alternates, rounded {removable-fifths|nearest:to the
  nearest|up:up}, Removable takes off {price-removable} and Easily Removable {price-easily-removable}.
  + Impervious and Penetrating cost their number, which by default is the rank. Variable costs at least 5 a
    rank. Attack changes no price. `partial="Area 4"` pays for a modifier on only some ranks, or on Strength's
    too. Removable powers with the same `device=` are counted together, and share its discount.
PW-3 Parameters: Changing a parameter costs, a rank, the new value less the old. A standard action, close or
  personal range, and sustained or permanent duration are 0. A slow action is {price-slow}, a full one
  {price-full}, a move {price-move}, a free one or none {price-free}, and a reaction {price-reaction}. Ranged
  is {price-ranged} and perception {price-perception}. Concentration is {price-concentration} and continuous
  {price-continuous}, but an instant effect pays {price-prolonged} for concentration.
  + Increased Range, Reduced Range, Increased Duration and Increased Action each move their parameter a step,
    unless the line gives its value.
PW-4 Legal builds: An alternate is worth no more than its primary, and neither is permanent. Only a personal
  effect that takes no action can be permanent. An attack cannot be a move or a free action, and Deflect takes
  at least a standard one.
  + A personal effect gains a range only through Affects Others or Attack, and nothing becomes personal.
    A permanent effect can have Affects Others, and the GM says who shares it.
    Nothing becomes instant, and an instant effect can become only concentration. An alternate that is added
    within a power takes the place of the effect before it. Dynamic powers of one array can be on together,
    and the GM sees that they share its points. `defense=` changes what resists an effect for nothing, and the
    GM says when that is worth paying for Alternate Resistance.
""")
section.has(ANY_DEFENSE, True)

VALUES = parameter_prices(section, reaction=3, perception=2)
PROLONGED = section.number(
    "price-prolonged", 1, "PW-3", "What does concentration cost an instant effect, a rank?", high=100
)
LEAST = section.number("least-a-rank", -3, "ME-17", "How low can flaws take the cost a rank?", -100, 100)
AMOUNTS = {
    name: section.number(f"price-{slug(name)}", amount, "ME-17", question, high=most)
    for name, amount, most, question in (
        ("Alternate Effect", 1, 100, "What does an alternate cost?"),
        ("Dynamic", 1, 100, "What does it cost to make a power of an array Dynamic?"),
        ("Removable", 1, 5, "What does Removable take off for each 5 points?"),
        ("Easily Removable", 2, 5, "What does Easily Removable take off for each 5 points?"),
    )
}
FIFTHS = section.ruling(
    "removable-fifths", "ME-17", "How are a Removable power's points / 5 rounded?", "nearest", "up"
)
CREDIT = "Figures from the 3rd edition's SRD (OGL 1.0a)."
catalog = Catalog.read(Path(__file__).with_name("data"), CREDIT)


def _fifths(s: State, points: int) -> int:
    return (points + (4 if FIFTHS(s) == "up" else 2)) // 5


section.has(CATALOG, catalog)
section.has(PRICES, Prices(VALUES, LEAST, {}, AMOUNTS, _fifths, PROLONGED))
