"""When to spend a limited pool, over the checks still to come."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Annotated, NamedTuple

from msgspec import Meta

from derring.advice.bench import own_spends
from derring.advice.plans import Plan, Stage, plan, prospect
from derring.advice.trials import fresh_roll, spread
from derring.advice.wares import Wares, not_budgeted, wares
from derring.core.state import State
from derring.core.text import counted, listing, plain_signs
from derring.errors import Unreadable
from derring.lab.answers import Answer, Chart, Column, Sheet
from derring.lab.policy_text import in_words
from derring.lab.questions import LabQuestion, Work
from derring.play.hooks import CHECK
from derring.play.pools.pool import PoolKind

MOST = 1000
MOST_RULES = 20_000
MOST_STEPS = 2_000_000
_ENTRY = re.compile(r"([+-]?[0-9]{1,9})(?:\s*[x\N{MULTIPLICATION SIGN}]\s*([0-9]{1,9}))?", re.IGNORECASE)


class Check(NamedTuple):
    """One entry of a mix."""

    vs: int
    stake: int = 1


class Advice(NamedTuple):
    """One line of the policy."""

    checks_left: int
    points: int
    vs: int
    stake: int
    rule: str


def read_mix(text: str) -> list[Check]:
    entries = []
    for word in plain_signs(text).split(","):
        if not (found := _ENTRY.fullmatch(word.strip())):
            raise Unreadable(
                f"The mix cannot hold {word.strip()[:20]!r}. Give difficulties with commas between them, "
                "and any stake after an x: 12,15x2,20x5."
            )
        entries.append(entry := Check(int(found[1]), int(found[2] or 1)))
        if abs(entry.vs) > MOST or not 1 <= entry.stake <= MOST:
            raise Unreadable(
                f"In the mix, {found[0]} is out of range: a difficulty is from -{MOST} to {MOST}, "
                f"and a stake from 1 to {MOST}."
            )
    if len(entries) > MOST:
        raise Unreadable(f"A mix holds at most {MOST:,} checks.")
    return entries


class Budget(LabQuestion, kw_only=True):
    """The best way to spend points or dice over the checks still to come, exactly."""

    name = "budget"
    title = "When should I spend?"
    games = ("supers", "supers-3e", "hero-dice", "powers")

    checks: Annotated[int, Meta(title="Checks to come", ge=0, le=MOST)] = 6
    bonus: Annotated[int, Meta(title="Bonus on each check", ge=-MOST, le=MOST)] = 0
    vs: Annotated[int | None, Meta(title="Difficulty", description="By default, about an even chance.")] = (
        None
    )
    points: Annotated[int, Meta(title="Points or dice to spend", ge=0, le=MOST)] = 2
    pool: Annotated[
        str,
        Meta(title="Pool", description="Its name, such as hero-dice. The usual one is the game's own."),
    ] = "usual"
    mix: Annotated[
        str,
        Meta(
            title="Mixed checks",
            description="Difficulties in order, with any stake after an x, such as 12,15x2,20x5. "
            "It stands in for the difficulty and the number of checks.",
        ),
    ] = ""
    shuffled: Annotated[bool, Meta(title="Draw each of the checks to come from the mix at random")] = False

    @classmethod
    def also_suits(cls, table: State) -> bool:
        return bool(own_spends(table.rules) or wares(table))

    @classmethod
    def examples(cls, table: State) -> dict[str, list[str]]:
        return {"pool": ["usual", *(each.pool.name for each in wares(table))]}

    def answer(self, table: State, work: Work) -> Answer:
        sold, run = self._wares(table), self._run(table)
        if (rules := sum(map(len, run)) * max(self.points, 1)) > MOST_RULES:
            raise _too_large(f"Its policy would have {rules:,} lines, and the limit is {MOST_RULES:,}")
        trial = fresh_roll(table, "ability", self.bonus)
        difficulties = {each.vs for entries in run for each in entries}
        checks = {vs: prospect(trial, sold, vs, self.points) for vs in difficulties}
        sizes = {vs: check.size for vs, check in checks.items()}
        if (steps := sum(sizes[each.vs] for entries in run for each in entries) * self.points) > MOST_STEPS:
            raise _too_large(f"It would take {steps:,} steps, and the limit is {MOST_STEPS:,}")
        stages = [[checks[each.vs]._replace(stake=each.stake) for each in entries] for entries in run]
        best = plan(stages, self.points)
        policy = list(self._rules(sold, run, stages, best))
        return self._told(
            sold.pool,
            run,
            best,
            policy,
            [*not_budgeted(table, sold), *filter(None, [CHECK(table).dice.cutoff])],
        )

    def _wares(self, table: State) -> Wares:
        found, asked = wares(table), self.pool.strip().lower()
        for each in found:
            if asked in ("", "usual", each.pool.name):
                return each
        if not found:
            none = f"{table.rules.name} has no points or dice to spend on a check."
            raise Unreadable(" ".join([none, *(not_budgeted(table) if own_spends(table.rules) else ())]))
        has = listing(each.pool.name for each in found)
        raise Unreadable(f"{table.rules.name} has no {asked[:60]}. It has {has}.")

    def _run(self, table: State) -> list[list[Check]]:
        """What each check may be."""
        if not self.mix.strip():
            if self.shuffled:
                raise Unreadable("There is no mix to draw from. Give one, such as 12,15x2,20x5.")
            return [[Check(self.bonus + spread(table)[1] if self.vs is None else self.vs)]] * self.checks
        if self.vs is not None:
            raise Unreadable("Give a difficulty or a mix, not both.")
        entries = read_mix(self.mix)
        return [entries] * self.checks if self.shuffled else [[each] for each in entries]

    def _rules(
        self, sold: Wares, run: list[list[Check]], stages: Sequence[Stage], best: Plan
    ) -> Iterator[Advice]:
        for done, (entries, stage, spends) in enumerate(zip(run, stages, best.spends, strict=True)):
            for entry, (check, chosen) in dict(
                zip(entries, zip(stage, spends, strict=True), strict=True)
            ).items():
                for held in range(self.points, 0, -1):
                    yield Advice(
                        len(run) - done, held, *entry, in_words(sold, check, chosen[held], self.points - held)
                    )

    def _told(
        self, pool: PoolKind, run: list[list[Check]], best: Plan, rules: list[Advice], notes: list[str]
    ) -> Answer:
        mixed = bool(self.mix.strip())
        staked = any(each.stake != 1 for entries in run for each in entries)

        def sentence(rule: Advice) -> str:
            left = f"{pool.count(rule.points)} and {counted(rule.checks_left, 'check')} left"
            stake = f" for a stake of {rule.stake}" if staked else ""
            check = f" against {rule.vs}{stake}," if mixed else ""
            return f"With {left},{check} {rule.rule}."

        def gain(what: str, values: list[Fraction]) -> str:
            return (
                f"Expect {float(values[-1]):.2f} {what}, against {float(values[0]):.2f} with none to spend."
            )

        opening = [each for each in rules if (each.checks_left, each.points) == (len(run), self.points)]
        which = (
            "Each is drawn at random from the mix."
            if self.shuffled
            else "They come in the order of the mix."
            if mixed
            else f"The difficulty is {run[0][0].vs}."
            if run
            else ""
        )
        summary = [gain("successes", best.successes)]
        if staked:
            summary.append(gain("in stakes", best.stakes))
        sheets = [self._worth_sheet(pool, best, staked)]
        if rules:
            sheets.append(_policy_sheet(pool, rules, mixed, staked))
        return Answer(
            f"Spending {pool.count(self.points)} over {counted(len(run), 'check')}",
            (*summary, *map(sentence, opening[:6]), *notes),
            f"The spending that wins the most {'stakes' if staked else 'checks'} on average. Each is an "
            f"ability check at {self.bonus:+} in a round of its own, and the hero knows its difficulty "
            f"and sees the roll before choosing. Only {pool.many} are spent, none are gained, and those "
            f"left over are worth nothing. No other price, such as fatigue, is counted. "
            f"Checks left include the one in hand. {which}".strip(),
            tuple(sheets),
            {
                "expected_successes": best.successes[-1],
                "expected_stakes": best.stakes[-1],
                "without_spending": best.successes[0],
                "pool": pool.name,
                "policy": [{**each._asdict(), "text": sentence(each)} for each in rules],
            },
        )

    def _worth_sheet(self, pool: PoolKind, best: Plan, staked: bool) -> Sheet:
        aim = Column("stakes", "Expected stakes") if staked else Column("successes", "Expected successes")
        return Sheet(
            f"What each {pool.one} adds",
            (Column("points", _capital(pool.many)), aim, Column("added", "Added by the last one")),
            tuple(
                (n, value, value - best.stakes[n - 1] if n else None) for n, value in enumerate(best.stakes)
            ),
            Chart("points", (aim.key,), aim.title, "bars"),
        )


def _policy_sheet(pool: PoolKind, rules: list[Advice], mixed: bool, staked: bool) -> Sheet:
    """Neighbouring counts of checks that share a rule share a row."""
    about = [Column("vs", "Difficulty")] if mixed else []
    if staked:
        about.append(Column("stake", "Stake"))
    rows = []
    in_order = sorted(rules, key=lambda each: (-each.points, each.vs, each.stake))
    for points, mine in groupby(in_order, lambda each: each.points):
        spans: list[tuple[Advice, int]] = []
        for each in mine:
            if spans and spans[-1][0][2:] == each[2:] and spans[-1][1] == each.checks_left + 1:
                spans[-1] = spans[-1][0], each.checks_left
            else:
                spans.append((each, each.checks_left))
        for each, fewest in sorted(spans, key=lambda span: -span[0].checks_left):
            left = f"{fewest} to {each.checks_left}" if fewest < each.checks_left else str(fewest)
            rows.append((points, left, *[getattr(each, column.key) for column in about], each.rule))
    columns = (
        Column("points", _capital(pool.many)),
        Column("checks_left", "Checks left", "text"),
        *about,
        Column("rule", "When the roll fails", "text"),
    )
    return Sheet("The policy", columns, tuple(rows))


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _too_large(why: str) -> Unreadable:
    return Unreadable(f"That is too large to answer exactly. {why}. Ask about fewer checks or points.")


QUESTION = Budget
