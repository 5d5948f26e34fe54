"""Nullify switches off the powers that share a descriptor with it."""

from collections.abc import Collection


def nullifies(own: Collection[str], theirs: Collection[str]) -> bool:
    """By the descriptors of each. Nullify is itself an attack, which counts only if it has no other."""
    wanted = set(own) - {"innate"}
    return "innate" not in theirs and not (wanted - {"attack"} or wanted).isdisjoint(theirs)
