"""`derring cost`."""

from collections.abc import Iterator
from typing import Annotated

import typer
from msgspec import to_builtins

from derring.cli.options import AsJson
from derring.cli.output import say, say_json
from derring.core.state import State
from derring.core.text import counted, fold, in_quotes, slug, unknown
from derring.errors import Refused, Unreadable
from derring.play.characters.character import must_be_named
from derring.play.hooks import BUILDER
from derring.play.powers.quotes import Options, Quote
from derring.script.words import split
from derring.superhero.prices import PRICES
from derring.table.host import Host
from derring.table.quotes import quote

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="KEY=VALUE", help="As in a power line. The word add starts another effect."),
]
EXAMPLE = 'derring cost effect=Damage rank=10 range=ranged modifiers="Area 2, Subtle"'


def cost(
    words: Words = None,
    effects: Annotated[bool, typer.Option("--effects", help="List the effects.")] = False,
    modifiers: Annotated[
        bool, typer.Option("--modifiers", help="List the modifiers, or those that fit the effect named.")
    ] = False,
    power_level: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=1000, help="Warn by this power level.")
    ] = None,
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="Whose prices: powers or supers-3e.")
    ] = "powers",
    as_json: AsJson = False,
) -> None:
    """Price a power, such as effect=Damage rank=10 range=ranged, and say why if it is illegal."""
    s = _table(game, power_level)
    if effects or modifiers:
        _list(BUILDER(s).options(s), effects, modifiers, " ".join(words or ()), as_json)
        return
    if not words:
        raise Unreadable(f"Say what to price, as in: {EXAMPLE}")
    lines = list(_lines(words))
    if not all(" rank=" in fold(line) for line in lines):
        raise Unreadable(f"Each effect needs a rank, as in: {EXAMPLE}")
    found = quote(s, must_be_named(s, "Hero").id, lines)
    if as_json:
        reasons = [{"rule": each.rule, "message": each.message} for each in found.reasons]
        bill = {"total": found.total, "items": to_builtins(found.items)}
        say_json({**bill, "legal": not reasons, "reasons": reasons, "warnings": found.warnings})
    else:
        _print(found)
    if found.reasons:
        raise Refused(found.reasons)


def _table(game: str, power_level: int | None) -> State:
    level = "" if power_level is None else f" power-level={power_level}"
    if not PRICES.all(bare := Host.new(game).state):
        raise Unreadable(f"Powers have no price in {bare.rules.title}.")
    return Host.new(game, lines=[f"hero Hero{level}"]).state


def _lines(words: list[str]) -> Iterator[str]:
    """The shell has taken the quotes off each value, unless the whole was given as one word."""
    if len(words) == 1 and words[0].count("=") > 1:
        spelled = [each.raw for each in split(words[0])[0]]
    else:
        pairs = [word.partition("=") for word in words]
        spelled = [key + sign + in_quotes(value.strip('"')) if sign else key for key, sign, value in pairs]
    line = "power Hero Power"
    for word in spelled:
        if fold(word) == "add":
            yield line
            line = "power Hero Power"
        elif "=" not in word and fold(word) != "equipment":
            raise Unreadable(f'"{word}" needs a key before it, as in: {EXAMPLE}')
        line += f" {word}"
    yield line


def _print(found: Quote) -> None:
    rows = [
        (each.label if each.style == "heading" else f"  {each.label}", each.amount) for each in found.items
    ]
    rows.append(("Total", counted(found.total, "point")))
    width = max(len(label) + len(amount) for label, amount in rows) + 3
    for label, amount in rows:
        say(label + amount.rjust(width - len(label)))
    for warning in found.warnings:
        say(f"Warning: {warning}")


def _list(options: Options, effects: bool, modifiers: bool, named: str, as_json: bool) -> None:
    wanted = slug(named.removeprefix("effect="))
    chosen = [each for each in options.effects if wanted in ("", slug(each.name))]
    if not chosen:
        raise unknown("effect", named.removeprefix("effect="), (each.name for each in options.effects))
    fitting = [each for each in options.modifiers if not wanted or chosen[0].name in each.effects]
    if as_json:
        lists = ({"effects": chosen} if effects else {}) | ({"modifiers": fitting} if modifiers else {})
        say_json({**to_builtins(lists), "credit": options.credit})
        return
    for e in chosen if effects else ():
        about = ", ".join([e.type, e.action, e.range, e.duration])
        say(f"{e.name:<21}{e.base:g} a rank  {about}. {e.notes}".rstrip())
    for m in fitting if modifiers else ():
        most = "" if m.most == 1 else f", up to {m.most} times" if m.most else ", any number of times"
        only = f" ({m.effects[0]} only)" if len(m.effects) == 1 else ""
        say(f"{m.name:<30}{m.cost}{most}{only}. {m.notes}".rstrip())
    say(options.credit)
