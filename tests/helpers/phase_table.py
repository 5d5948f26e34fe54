"""A table of phase turns: two heroes and a guard, each of Speed 4 unless told otherwise."""

from playing import play


def table(ash="", bex="", guard="", ruling="", game="phase-turns"):
    """`ruling` may hold several, with commas between."""
    lines = [f"game {game}", *(f"ruling {each}" for each in ruling.split(",") if each)]
    for who, traits in (("hero Ash", ash), ("hero Bex", bex), ("npc Guard", guard)):
        lines.append(f"{who} {traits}" if "spd=" in traits else f"{who} spd=4 {traits}")
    return play("\n".join([*lines, "session"]))


def fight(order="Ash Bex Guard", **setup):
    return play(f"fight {order}", table(**setup))
