"""A device: several powers that Removable counts as one, as those of a suit of armor (ME-17)."""

from typing import NamedTuple

from derring.core.args import Label
from derring.core.text import fold
from derring.superhero.builds import Build
from derring.superhero.homes import LineKey

DEVICE = LineKey("device", Label("The device that it is part of", keyed=True))


class Tally(NamedTuple):
    """What Removable has counted of a device so far."""

    points: int = 0
    off: int = 0


def device_of(made: Build) -> str:
    return next((fold(called) for each in made.effects if (called := DEVICE(each))), "")
