"""Faults in a file's keys and values, each taken by itself."""

import re
from collections.abc import Iterator
from typing import Any

from derring.core.text import UNFIT, listing, nearest, slug, unknown
from derring.rules.mechanics.definition import LONGEST_NAME
from derring.rules.mechanics.places import Fault, Place
from derring.rules.mechanics.schema import Shape

_TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool}
_WORD = re.compile(r"[^\W\d_][^\W_]*(-[^\W_]+)*")


def _takes(shape: Shape) -> str:
    """What a key takes, in words."""
    if "anyOf" in shape:
        return ", or ".join(map(_takes, shape["anyOf"]))
    if "enum" in shape:
        return listing((f'"{each}"' for each in shape["enum"]), "or")
    match shape["type"]:
        case "integer":
            return f"a whole number from {shape['minimum']} to {shape['maximum']}"
        case "string":
            return f"text in quotes, of up to {shape['maxLength']} characters"
        case "boolean":
            return "true or false"
        case "array":
            each = _takes(shape["items"]) if "enum" in shape["items"] else "names in quotes"
            return f"a list in square brackets, of {each}"
    if "properties" in shape:
        return "a heading in single square brackets, with keys under it"
    if "properties" in shape["additionalProperties"]:
        return "a heading with a name for each, such as [pools.grit] or [spends.dig-in]"
    return "pools and their amounts, such as { grit = 1 }"


def _takes_in_a_form(shape: Shape) -> str:
    """A form has no quotes. Text that stands in place of a number is dice."""
    if "anyOf" in shape:
        number, dice = shape["anyOf"]
        return f"{_takes(number)}, or dice of up to {dice['maxLength']} characters"
    return f"up to {shape['maxLength']} characters" if shape.get("type") == "string" else _takes(shape)


def faults_in(value: Any, shape: Shape, place: Place = ()) -> Iterator[Fault]:
    if "enum" in shape and isinstance(value, str):
        if value not in shape["enum"]:
            yield Fault(place, str(unknown("choice", value[:40], shape["enum"], listed=True)))
        return
    fitting = [each for each in shape.get("anyOf", [shape]) if _fits(value, each)]
    if not fitting:
        quoted = isinstance(value, str) and shape.get("type") in ("integer", "boolean")
        in_a_file = f"It takes {_takes(shape)}{', without quotes' if quoted else ''}."
        yield Fault(place, in_a_file, f"It takes {_takes_in_a_form(shape)}.")
        return
    shape = fitting[0]
    if isinstance(value, str) and UNFIT.search(value.replace("\n", " ")):
        yield Fault(place, "It holds a control character.")
    elif "properties" in shape:
        yield from _in_record(value, shape, place)
    elif isinstance(value, dict | list):
        yield from _in_collection(value, shape, place)


def in_name(name: str, place: Place) -> Iterator[Fault]:
    """A name has to stand as one word of a line."""
    if len(name) > LONGEST_NAME:
        yield Fault(place, f"A name can have at most {LONGEST_NAME} characters.")
    elif name != slug(name) or not _WORD.fullmatch(name):
        hint = f' Did you mean "{slug(name)}"?' if _WORD.fullmatch(slug(name)) else ""
        yield Fault(place, f"A name has small letters, digits and hyphens, and starts with a letter.{hint}")


def _fits(value: Any, shape: Shape) -> bool:
    if "enum" in shape or type(value) is not _TYPES[shape["type"]]:
        return False
    if shape["type"] == "integer":
        return bool(shape["minimum"] <= value <= shape["maximum"])
    return not isinstance(value, str) or len(value) <= shape["maxLength"]


def _in_record(values: dict[str, Any], shape: Shape, place: Place) -> Iterator[Fault]:
    keys = shape["properties"]
    strays = [key for key in values if key not in keys][:10]
    for key, value in values.items():
        if key in keys:
            yield from faults_in(value, keys[key], (*place, key))
        elif key in strays:
            yield Fault((*place, key), str(unknown("key", key[:40], keys, listed=True)))
    meant = {nearest(key[:40], keys) for key in strays}
    for key in shape["required"]:
        if key not in values and key not in meant:
            in_a_form = "Say how many points it adds." if keys[key].get("type") == "object" else ""
            yield Fault((*place, key), f"It is missing. It takes {_takes(keys[key])}.", in_a_form)


def _in_collection(values: dict[str, Any] | list[Any], shape: Shape, place: Place) -> Iterator[Fault]:
    most = shape.get("maxProperties") or shape.get("maxItems")
    if most and len(values) > most:
        yield Fault(place, f"There are {len(values):,}, and the limit is {most}.")
    elif isinstance(values, list):
        for value in values:
            yield from faults_in(value, shape["items"], place)
    else:
        for name, value in values.items():
            yield from in_name(name, (*place, name))
            yield from faults_in(value, shape["additionalProperties"], (*place, name))
