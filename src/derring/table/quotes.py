"""The builder's form as `power` lines, and their price."""

from collections.abc import Sequence

from derring.core.state import GM, State
from derring.core.text import in_quotes
from derring.errors import Unreadable
from derring.play.hooks import BUILDER
from derring.play.powers.designs import Design, EffectDesign
from derring.play.powers.quotes import Builder, Quote
from derring.script.lines import read_line


def builder(s: State) -> Builder:
    if not BUILDER.all(s):
        raise Unreadable(f"Powers have no price in {s.rules.title}.")
    return BUILDER(s)


def quote(s: State, who: str, lines: Sequence[str]) -> Quote:
    """Nothing changes. A line that cannot be read raises `Unreadable`; an illegal build has reasons."""
    return builder(s).quote(s, who, [move for line in lines if (move := read_line(s, line, GM).move)])


def lines_to_price(design: Design, was: str, new: bool) -> list[str]:
    """A line for each effect, from the power's name on. `was` is the power that it replaces, if any."""
    first, *rest = (_effect(each) for each in design.effects)
    name = in_quotes(design.name)
    return [
        " ".join([name, *_whole(design, was, new), *first]),
        *(" ".join([name, "add", *each]) for each in rest),
    ]


def line_to_save(who: str, design: Design, was: str, new: bool) -> str:
    later = (word for at, each in enumerate(design.effects[1:], 2) for word in _effect(each, f"-{at}"))
    return " ".join(["power", in_quotes(who), lines_to_price(design, was, new)[0], *later])


def _whole(design: Design, was: str, new: bool) -> list[str]:
    words = _pairs(
        {"was": was, "descriptors": ", ".join(design.descriptors), "alternate-of": design.alternate_of}
    )
    return words + [word for word, on in (("new", new), ("equipment", design.equipment)) if on]


def _effect(effect: EffectDesign, ending: str = "") -> list[str]:
    modifiers = ", ".join(
        name if times == 1 else f"{name} {times}" for name, times in effect.modifiers.items()
    )
    return [
        f"rank{ending}={effect.rank}",
        *_pairs({"effect": effect.name, **effect.settings, "modifiers": modifiers}, ending),
    ]


def _pairs(values: dict[str, str], ending: str = "") -> list[str]:
    return [f"{key}{ending}={in_quotes(value)}" for key, value in values.items() if value.strip()]
