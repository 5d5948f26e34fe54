"""The game's tables of effects and modifiers, and the prices that a table may change (PW-2, PW-3)."""

from pathlib import Path

from derring.core.module import Section
from derring.core.text import slug
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.modifiers.alternate_effect import ALTERNATE
from derring.superhero.prices import PRICES, Prices, parameter_prices

section = Section()

VALUES = parameter_prices(section, reaction=2, perception=3)
LEAST = section.number("least-a-rank", -3, "PW-2", "How low can flaws take the cost a rank?", -100, 100)
SHARES = {
    name: section.number(
        f"{slug(name)}-percent", share, "PW-2", f"What percentage does {name} take off?", high=100
    )
    for name, share in ((ALTERNATE, 50), ("Removable", 20), ("Easily Removable", 40))
}
CREDIT = "Figures from Humans & Heroes 3.16, by Ryan Worcester (CC BY-SA 3.0 and OGL 1.0a)."
catalog = Catalog.read(Path(__file__).with_name("data"), CREDIT)

section.has(CATALOG, catalog)
section.has(PRICES, Prices(VALUES, LEAST, SHARES))
