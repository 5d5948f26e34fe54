"""Each Split lets an effect's ranks be shared out to one more target."""

from itertools import accumulate, pairwise

from msgspec.structs import replace

from derring.superhero.modifiers import ModifierRules
from derring.superhero.runs import Run


class Split(ModifierRules):
    name = "Split"


def share_out(ranks: int, weights: tuple[int, ...]) -> tuple[int, ...]:
    """Whole ranks in these proportions. The first get what is left over."""
    edges = [-(-ranks * each // sum(weights)) for each in accumulate(weights, initial=0)]
    return tuple(end - start for start, end in pairwise(edges))


def make_room(going: list[Run], new: Run, ranks: int) -> list[Run]:
    """Earlier uses of a Split effect give up what a new one takes."""
    held = tuple(share for run in going if run.group == new.group for share in run.shares)
    left = max(ranks - sum(new.shares), len(held))
    if sum(held) <= left:
        return going
    shares = iter([1 + each for each in share_out(left - len(held), held)])
    return [
        replace(run, shares=tuple(next(shares) for _ in run.shares)) if run.group == new.group else run
        for run in going
    ]
