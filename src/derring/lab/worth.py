"""What each kind of help is worth on one roll, alone and together."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from derring.advice.bench import own_spends
from derring.advice.helps import Help, Purchase, helps, pledges
from derring.advice.trials import MOST_THROWS, TooManyWays, Trial, Ways, fresh_roll
from derring.advice.wares import left_out
from derring.core.assembly import MOVES
from derring.core.state import State
from derring.core.text import listing, percent, slug
from derring.errors import Refused, Unreadable
from derring.lab.answers import Answer, Chart, Column, Sheet, distinct
from derring.lab.questions import LabQuestion, Work
from derring.play.hooks import CHECK

MOST = 1000
MOST_DIFFICULTIES = 100
MOST_OF_A_POOL = 2
MOST_MIXED = 2
MOST_PAIRED = 4
"""Up to so many spends are weighed in every combination, and up to so many in pairs."""
EFFORT = Purchase("effort", "extra effort", ())


class Aid(NamedTuple):
    """One combination: what is bought before the roll, and how often each later spend may be made."""

    before: tuple[Purchase, ...]
    counts: tuple[int, ...]
    parts: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.before) + sum(self.counts)

    @property
    def title(self) -> str:
        text = " + ".join(self.parts) or "no help"
        return text[0].upper() + text[1:]

    @property
    def key(self) -> str:
        return slug(" ".join(self.parts) or "no help").replace("-", "_")


def _most_on_a_roll(trial: Trial, help: Help) -> int:
    ways = trial.first
    for spent in range(MOST_OF_A_POOL):
        if not (ways := trial.after(next(iter(ways)), help)):
            return spent
    return MOST_OF_A_POOL


def _part(table: State, help: Help, count: int) -> str:
    """A game's own spend goes by the name of its pool."""
    if help.verb in own_spends(table.rules):
        return help.label if count == 1 else f"{help.label} twice"
    pool = help.price[0].pool
    return pool.one if count == 1 else pool.count(count)


def _aids(table: State, trial: Trial, before: list[Purchase], after: Sequence[Help], most: int) -> list[Aid]:
    """Each combination of up to `most` that the rules allow, the smallest first."""
    each_at_most = [_most_on_a_roll(trial, each) if most > 1 else 1 for each in after]
    starts = [each for n in range(min(len(before), most) + 1) for each in combinations(before, n)]
    starts = [each for each in starts if not _refusal(trial, *each)]
    every: list[tuple[int, ...]] = [()]
    for allowed in each_at_most:
        every = [(*counts, n) for n in range(allowed + 1) for counts in every if sum(counts) + n <= most]
    found = []
    for counts, bought in product(every, starts):
        spent = [_part(table, help, n) for help, n in zip(after, counts, strict=True) if n]
        found.append(Aid(bought, counts, (*(each.label for each in bought), *spent)))
    return sorted((aid for aid in found if aid.size <= most), key=lambda aid: aid.size)


def _refusal(trial: Trial, *bought: Purchase) -> str:
    try:
        trial.pledged(*bought)
    except Refused as refusal:
        return str(refusal)
    return ""


def _chances(trial: Trial, pools: Sequence[Help], vs: int) -> Callable[[Aid], Fraction]:
    """The chance of success with some help, spent in the best order."""

    def over(ways: Ways, counts: tuple[int, ...]) -> Fraction:
        return sum((chance * won for to, chance in ways.items() if (won := best(to, counts))), Fraction())

    @cache
    def best(standing: int, counts: tuple[int, ...]) -> Fraction | int:
        if trial.succeeds(standing, vs):
            return 1
        options = [
            over(trial.after(standing, help), (*counts[:n], counts[n] - 1, *counts[n + 1 :]))
            for n, help in enumerate(pools)
            if counts[n]
        ]
        return max(options) if options else 0

    return lambda aid: over(trial.pledged(*aid.before), aid.counts)


def _weighed(
    table: State, trial: Trial, before: list[Purchase], after: Sequence[Help], most: int, difficulties: range
) -> tuple[list[Aid], dict[int, list[Fraction]]]:
    """The combinations, and for each difficulty their chances."""
    aids = _aids(table, trial, before, after, most)
    return aids, {vs: list(map(_chances(trial, after, vs), aids)) for vs in difficulties}


def flat_bonus(chance: Fraction, unaided: Callable[[int], Fraction], most: int) -> Fraction | None:
    """The least bonus that gives this chance, on a straight line between whole ones, if any does."""
    if not 0 < chance <= unaided(most):
        return None
    if chance <= unaided(0):
        return Fraction()
    bonus = next(each for each in range(1, most + 1) if unaided(each) >= chance)
    return bonus - (unaided(bonus) - chance) / (unaided(bonus) - unaided(bonus - 1))


class Worth(LabQuestion, kw_only=True):
    """The exact chance at each difficulty with each kind of help, and the flat bonus that it is worth."""

    name = "worth"
    title = "What is a point worth?"
    games = ("supers", "supers-3e", "hero-dice", "powers", "phase-turns", "effort-bag", "plain")

    bonus: Annotated[int, Meta(title="Bonus on the roll", ge=-MOST, le=MOST)] = 0
    kind: Annotated[Literal["skill", "ability", "power", "attack", "save"], Meta(title="Kind of roll")] = (
        "skill"
    )
    lowest: Annotated[
        int | None, Meta(title="Lowest difficulty", description="By default, where the dice begin to matter.")
    ] = None
    highest: Annotated[
        int | None, Meta(title="Highest difficulty", description="By default, a little past their reach.")
    ] = None

    def answer(self, table: State, work: Work) -> Answer:
        dice, under = CHECK(table)
        difficulties, pools = self._difficulties(table), helps(table, self.kind)
        trial, before = fresh_roll(table, self.kind, self.bonus), [*pledges(table, self.kind)]
        notes = left_out(table, [*before, *pools], self.kind)
        if EFFORT.verb in MOVES(table).riders.get("roll", ()):
            if refusal := _refusal(trial, EFFORT):
                notes.append(f"Extra effort is left out. {refusal}")
            else:
                before.insert(0, EFFORT)
        spends = len(pools) + len(before) - (EFFORT in before)
        most = MOST if spends <= MOST_MIXED else 2 if spends <= MOST_PAIRED else 1
        try:
            aids, chances = _weighed(table, trial, before, pools, most, difficulties)
        except TooManyWays:
            if not own_spends(table.rules):
                raise
            most, trial = 1, fresh_roll(table, self.kind, self.bonus, MOST_THROWS * spends)
            aids, chances = _weighed(table, trial, before, pools, most, difficulties)
        if most < MOST:
            notes.append(f"Spends are weighed only {'singly' if most == 1 else 'singly and in pairs'}.")
        if len(aids) == 1:
            notes.append("This table has no extra effort, points or dice for such a roll.")

        @cache
        def unaided(vs: int) -> Fraction:
            return _chances(trial, (), vs)(Aid((), (), ()))

        def worth(chance: Fraction, vs: int) -> Fraction | None:
            reach = abs(vs) + abs(self.bonus) + 2 * max(abs(dice.lowest), abs(dice.highest))
            return flat_bonus(chance, lambda more: unaided(vs + more if under else vs - more), reach)

        bonuses = {vs: [worth(chance, vs) for chance in row[1:]] for vs, row in chances.items()}
        even = min(difficulties, key=lambda vs: abs(unaided(vs) - Fraction(1, 2)))
        across = Column("vs", "Target" if under else "Difficulty")
        summary = [f"Against {even}, the chance with no help is {percent(chances[even][0])}."]
        for aid, chance, bonus in zip(aids[1:], chances[even][1:], bonuses[even], strict=True):
            like = "more than any flat bonus gives" if bonus is None else f"like a flat {float(bonus):+.3g}"
            if len(aid.parts) == 1:
                summary.append(
                    f"{aid.title}: {percent(chance)}, {like}." if chance else f"{aid.title}: no chance."
                )
        keys = distinct(aid.key for aid in aids)
        sheets = (
            Sheet(
                "The chance of success",
                (across, *(Column(key, aid.title, "chance") for key, aid in zip(keys, aids, strict=True))),
                tuple((vs, *row) for vs, row in chances.items()),
                Chart("vs", keys, "Chance of success"),
            ),
            Sheet(
                "The least flat bonus that gives the same chance",
                (across, *(Column(key, aid.title) for key, aid in zip(keys[1:], aids[1:], strict=True))),
                tuple((vs, *row) for vs, row in bonuses.items()),
                Chart("vs", keys[1:], "Flat bonus"),
            ),
        )
        assumes = ["One roll by a fresh hero who knows the difficulty."]
        if EFFORT in before:
            assumes.append("Extra effort is declared with the roll, and its fatigue is not counted.")
        if pools:
            spent = (
                listing(dict.fromkeys(cost.pool.many for each in pools for cost in each.price)) or "nothing"
            )
            assumes.append(f"The hero spends {spent} after seeing a failure, in the best order.")
        if own_spends(table.rules):
            assumes.append("Every price can be paid, and a friend buys what is only for another's roll.")
        if dice.cutoff:
            assumes.append(dice.cutoff)
        if len(aids) > 1:
            assumes.append("A bonus is blank where there is no chance, or none gives so good a one.")
        return Answer(
            f"What help is worth on {self.kind} rolls at {self.bonus:+}",
            (*summary, *notes),
            " ".join(assumes),
            sheets if len(aids) > 1 else sheets[:1],
            {
                "chances": {
                    key: {str(vs): row[n] for vs, row in chances.items()} for n, key in enumerate(keys)
                },
                "flat_bonuses": {
                    key: {str(vs): row[n] for vs, row in bonuses.items()} for n, key in enumerate(keys[1:])
                },
            },
        )

    def _difficulties(self, table: State) -> range:
        dice, under = CHECK(table)
        low, high = dice.lowest, dice.highest
        beyond = max((high - low + 1) // 2, 1)
        if under:
            low, high = low - self.bonus - beyond, high - self.bonus
        else:
            low, high = low + self.bonus, high + self.bonus + beyond
        lowest = self.lowest if self.lowest is not None else low
        highest = self.highest if self.highest is not None else max(high, lowest)
        lowest = min(lowest, highest) if self.lowest is None else lowest
        if lowest > highest:
            raise Unreadable(f"The lowest difficulty, {lowest}, is above the highest, {highest}.")
        if max(abs(lowest), abs(highest)) > 2 * MOST:
            raise Unreadable(f"A difficulty is from -{2 * MOST} to {2 * MOST}.")
        if self.lowest is None and self.highest is None:
            return range(lowest, highest + 1, (highest - lowest) // MOST_DIFFICULTIES + 1)
        if highest - lowest >= MOST_DIFFICULTIES:
            raise Unreadable(
                f"That is {highest - lowest + 1} difficulties, and the limit is {MOST_DIFFICULTIES}."
            )
        return range(lowest, highest + 1)


QUESTION = Worth
