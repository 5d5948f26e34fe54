"""Extra effort (EE-1 to EE-11): one benefit now, paid for in fatigue next round."""

from derring.core.module import Module
from derring.rules.extra_effort import (
    alternates,
    benefits,
    body,
    denials,
    price,
    ranks,
    stunts,
    text,
    third_edition,
    traits,
    willpower,
)

effort = Module(
    "effort",
    "Extra effort",
    price.section,
    denials.section,
    benefits.section,
    stunts.section,
    text.effort_section,
)
bodily_effort = Module("extra-effort", "Extra effort", body.section, willpower.section, text.body_section)
ranked_effort = Module(
    "ranked-effort", "Extra effort", traits.section, ranks.section, text.ranked_effort_section
)
third_edition_effort = Module(
    "effort-3e",
    "Extra effort",
    traits.section,
    willpower.section,
    third_edition.section,
    alternates.section,
    text.third_edition_section,
)
