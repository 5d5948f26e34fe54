"""Files of house rules: written as TOML, and read however a person has edited and saved them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from derring.core.assembly import MODULES, SETTINGS
from derring.core.rules import Rules
from derring.core.settings import Setting
from derring.core.text import listing, nearest, quote, slug, unknown
from derring.errors import Unreadable
from derring.files import read_text
from derring.games import home_of_setting
from derring.script.words import numbered_lines

# A TOML parser would refuse bare words and curly quotes, and would not say which line a key is on.
_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_WORD = r"""(?:"[^"]*"|'[^']*'|[^"'#=])"""
_PAIR = re.compile(rf"({_WORD}++)=({_WORD}*+)(?:#.*)?")
_SECTION = re.compile(r"\[[^\[\]=]+\]\s*(?:#.*)?")
_TRUTHS = {"true": "yes", "false": "no"}


class Loaded(NamedTuple):
    line: str
    """The one move that the file comes to."""
    skipped: list[str]
    """A sentence for each key that belongs to a game or add-on which the table lacks."""


def write(rules: Rules, settings: Mapping[str, int | str]) -> str:
    lines = [
        f"# Derring house rules for {rules.name}.",
        "# A key that is left out stays as the table has it.",
    ]
    modules = MODULES.of(rules).values()
    home = {each.key: module for module in modules for each in module.settings}
    for module in modules:
        own = [SETTINGS.of(rules)[each.key] for each in module.settings if home[each.key] is module]
        if own:
            lines += ["", f"[{slug(module.name)}]"]
        for each in own:
            lines += [
                "",
                f"# {each.question} ({each.rule})",
                f"# Takes {_takes(each)}. Default: {_toml(rules.defaults[each.key])}.",
                f"{each.key} = {_toml(settings[each.key])}",
            ]
    return "\n".join(lines) + "\n"


def _toml(value: int | str) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value)


def _takes(setting: Setting[Any]) -> str:
    if setting.tidy:
        return f"any text like {listing(map(_toml, setting.choices), 'or')}"
    numbers = [f"a whole number from {setting.numbers[0]} to {setting.numbers[1]}"] if setting.numbers else []
    return listing([*map(_toml, setting.choices), *numbers], "or")


def read_file(path: Path, rules: Rules) -> Loaded:
    return read(read_text(path), str(path), rules)


def read(text: str, name: str, rules: Rules) -> Loaded:
    values, skipped = read_values(text, name, SETTINGS.of(rules))
    if not values:
        raise Unreadable("\n".join([*skipped, f"{name}: there is no house rule in it for {rules.name}."]))
    return Loaded(" ".join(["house-rules", *(f"{k}={quote(str(v))}" for k, v in values.items())]), skipped)


def read_values(
    text: str, name: str, settings: Mapping[str, Setting[Any]]
) -> tuple[dict[str, int | str], list[str]]:
    """The values, and what was skipped. The error names every line that is at fault."""
    values: dict[str, int | str] = {}
    skipped, faults = [], []
    for number, raw in numbered_lines(text):
        line = raw.replace("\ufeff", "").translate(_QUOTES).strip()
        if not line or line.startswith("#") or _SECTION.fullmatch(line):
            continue
        try:
            key, given = _pair(line)
            if key in settings:
                value = _value(settings[key], given)
                if values.setdefault(key, value) != value:
                    raise Unreadable(f"{key} is set twice, to {values[key]} and to {value}.")
            elif home := home_of_setting(key):
                skipped.append(f"{name}:{number}: {key} is skipped: it belongs to {home}.")
            else:
                raise _no_such_key(key, settings)
        except Unreadable as error:
            faults.append(f"{name}:{number}: {error}")
    if len(faults) > 10:
        faults[10:] = [f"{name}: and {len(faults) - 10} more."]
    if faults:
        raise Unreadable("\n".join(faults))
    return values, skipped


def _pair(line: str) -> tuple[str, str]:
    if not (found := _PAIR.fullmatch(line)):
        raise Unreadable('This line is not KEY = VALUE, such as show-odds = "no".')
    key, value = (part.strip().strip("\"'").strip() for part in (found[1].rpartition(".")[2], found[2]))
    return slug(key), re.sub(r"(?<=[0-9])_(?=[0-9]{3})", "", value)


def _value(setting: Setting[Any], given: str) -> int | str:
    truth = _TRUTHS.get(slug(given), "")
    return setting.read(truth if truth in setting.choices else given)


def _no_such_key(key: str, settings: Mapping[str, Setting[Any]]) -> Unreadable:
    if hint := nearest(key, settings):
        return Unreadable(f"{unknown('key', key, [hint])} It takes {_takes(settings[hint])}.")
    return unknown("key", key, settings, listed=True)
