"""Countering (CN-1 to CN-10): one power against another."""

from derring.core.module import Module
from derring.rules.countering import contests, declared, endings, opposites, targets, text, wear

countering = Module("countering", "Countering", opposites.section, declared.section, text.countering_section)
rank_contest = Module(
    "rank-contest",
    "Countering",
    contests.rank_contest_section,
    targets.section,
    wear.section,
    text.rank_contest_section,
)
d20_contest = Module("d20-contest", "Countering", contests.d20_contest_section, text.d20_contest_section)
bonus_contest = Module(
    "bonus-contest",
    "Countering",
    contests.bonus_contest_section,
    targets.section,
    endings.section,
    text.bonus_contest_section,
)
