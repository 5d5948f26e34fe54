"""What pricing a power costs as it gains alternates. In step with them, the last column stays level.

python benchmarks/pricing.py
"""

from functools import partial

from common import cpu_seconds, duration, machine, side_by_side

from derring.table.host import Host
from derring.table.quotes import quote

PRIMARY = 'power Ash Big rank=20 range=ranged modifiers="Area 2, Subtle"'
COUNTS = (6, 12, 25, 49)


def within(count):
    """The alternates are effects of the one power."""
    lines = [PRIMARY, *['power Ash Big add rank=3 range=ranged modifiers="Alternate Effect, Subtle"'] * count]
    return Host.new("powers", ["Ash"]).state, lines


def apart(count):
    """Each alternate is a power of its own, and the primary is priced again."""
    lines = [f"power Ash A{n} rank=3 range=ranged modifiers=Subtle alternate-of=Big" for n in range(count)]
    return Host.new("powers", ["Ash"], lines=[PRIMARY, *lines]).state, [PRIMARY]


def main():
    print(machine())
    for shape in (within, apart):
        sides = {}
        for count in COUNTS:
            state, lines = shape(count)
            sides[count] = partial(cpu_seconds, partial(quote, state, "ash", lines))
        for count, seconds in side_by_side(sides, rounds=3).items():
            each = duration(seconds / (count + 1))
            print(f"{shape.__name__:<7}{count:3} alternates {duration(seconds):>10} {each:>9} an effect")


if __name__ == "__main__":
    main()
