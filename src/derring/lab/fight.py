"""`fight`: how will this go?"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from derring.advice.bench import own_spends
from derring.core.state import State
from derring.core.text import listing, percent, possessive, sounds_plural
from derring.lab.answers import Answer, Cell, Chart, Column, Sheet
from derring.lab.bots import BOTS, POLICIES, check_policies
from derring.lab.bots.arena import BOUGHT, fighters, pool_row
from derring.lab.bout import bots_of, described, prepare
from derring.lab.estimates import FEW
from derring.lab.fight_tally import Match, Tally, play_many
from derring.lab.figures import fight_count, wilson
from derring.lab.questions import LabQuestion, Work
from derring.play.characters.lists import item_key
from derring.play.hooks import POOLS
from derring.play.pools.pool import holder_name

if TYPE_CHECKING:
    Policy = str
else:
    Policy = Literal[tuple(POLICIES)]

SIDES = {"heroes": "The heroes", "npcs": "The NPCs"}
MOST_NAMED = 4
RESULTS = {"heroes": "Heroes win", "npcs": "NPCs win", "draws": "Draw"}
INTERVAL = Column("low", "95% low", "chance"), Column("high", "95% high", "chance")
OUTCOME = (
    Column("chance", "Heroes win", "chance"),
    *INTERVAL,
    Column("draws", "Draw", "chance"),
    Column("rounds", "Mean rounds"),
    Column("fights", "Fights"),
)


class Fights(LabQuestion, kw_only=True):
    """What every question that is answered by playing fights has."""

    games = tuple(BOTS)
    needs_characters = True
    long = True

    runs: Annotated[int, Meta(title="Fights to play", ge=1, le=10**9)] = 1000
    seed: Annotated[int, Meta(title="Seed for the dice")] = 1
    heroes: Annotated[Policy, Meta(title="How the heroes fight")] = "sensible"
    npcs: Annotated[Policy, Meta(title="How the NPCs fight")] = "sensible"
    most_rounds: Annotated[int, Meta(title="Rounds before it is a draw", ge=1, le=1000)] = 50

    def match(self, table: State, policies: dict[str, str], label: str = "") -> Match:
        check_policies(*policies.values())
        records = tuple(prepare(table).records())
        return Match(records, policies["heroes"], policies["npcs"], self.most_rounds, label)

    @property
    def policies(self) -> dict[str, str]:
        return {"heroes": self.heroes, "npcs": self.npcs}

    def assumed(self, table: State, used: dict[str, list[str]]) -> str:
        """`used` has the policies of each side."""
        sides = [f"{SIDES[side]} play {' or '.join(names)}." for side, names in used.items()]
        names = dict.fromkeys(name for names in used.values() for name in names)
        meanings = [f"{name.capitalize()}: {described(table, name)}" for name in names]
        meanings += bots_of(table).assumes(table)
        return " ".join([*sides, *meanings, f"A fight that outlasts round {self.most_rounds} is a draw."])


class Fight(Fights, kw_only=True):
    """Bots play a fight to its end, many times: who wins, how soon, who goes down and what is spent."""

    name = "fight"
    title = "How will this fight go?"

    def answer(self, table: State, work: Work) -> Answer:
        [tally] = play_many([self.match(table, self.policies)], self.runs, self.seed, work)
        unspent = _unspent(table, tally) if tally.runs else []
        unused = _unused(table, tally) if tally.runs else {}
        return Answer(
            self.title,
            (*_summary(tally, self.runs, unspent, unused), *never_bought(table, [tally])),
            self.assumed(table, {side: [policy] for side, policy in self.policies.items()}),
            tuple(sheet for sheet in _sheets(tally) if sheet.rows),
            {
                "runs": tally.runs,
                "seed": self.seed,
                "policies": self.policies,
                "wins": tally.results,
                "intervals": {side: list(wilson(wins, tally.runs)) for side, wins in tally.results.items()},
                "mean_rounds": tally.mean_rounds,
                "rounds": {str(rounds): times for rounds, times in sorted(tally.rounds.items())},
                "down": dict(sorted(tally.down.items())),
                "spent": dict(sorted(tally.spent.items())),
                "unspent": unspent,
                "unused": unused,
                "unbought": unbought(table, [tally]),
            },
            "sampled",
            tally.runs < self.runs,
            asides=_idle(unused),
        )


def share(tally: Tally, hits: int) -> tuple[float | None, float, float]:
    """A sampled chance, with the ends of its interval."""
    return tally.each_run(hits), *wilson(hits, tally.runs)


def outcome(tally: Tally) -> tuple[Cell, ...]:
    """The cells under `OUTCOME`."""
    draws = tally.each_run(tally.wins["draws"])
    return *share(tally, tally.wins["heroes"]), draws, tally.mean_rounds, tally.runs


def _most_first(counts: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _unspent(table: State, tally: Tally) -> list[str]:
    """The pools from which nothing was taken in any fight. All the heroes' pools of a kind count as one."""
    found = []
    for pool in POOLS.all(table):
        shared = {pool_row(table, pool, holder): holder for holder in pool.shared}
        if pool.personal and not any(
            row.endswith(f": {pool.many}") for row in tally.spent if row not in shared
        ):
            found.append(f"the heroes' {pool.many}")
        idle = (holder for row, holder in shared.items() if row not in tally.spent)
        found += [f"{holder_name(table, holder)}'s {pool.many}" for holder in idle]
    return found


def unbought(table: State, tallies: Sequence[Tally]) -> list[str]:
    """The spends of the table's own mechanics that nobody bought in any fight."""
    used = {each for tally in tallies for each in tally.used}
    idle = [title for verb, title in own_spends(table.rules).items() if (BOUGHT, verb) not in used]
    return idle if any(tally.runs for tally in tallies) else []


def never_bought(table: State, tallies: Sequence[Tally]) -> list[str]:
    idle = listing(unbought(table, tallies), "or")
    return [f"The bots never bought {idle}, which these figures therefore leave out."] if idle else []


def _unused(table: State, tally: Tally) -> dict[str, list[str]]:
    """For each fighter, the powers and feats that played no part in any fight."""
    bots, found = bots_of(table), {}
    for each in fighters(table):
        if idle := [n for n in bots.choices(table, each.id) if (each.name, item_key(n)) not in tally.used]:
            found[each.name] = idle
    return found


def _idle(unused: dict[str, list[str]]) -> tuple[str, ...]:
    idle = "; ".join(f"{possessive(who)} {listing(names)}" for who, names in unused.items())
    return (f"The bots made no use of {idle}.",) if idle else ()


def _most_often_down(down: dict[str, int], runs: int) -> str:
    most = max(down.values())
    names = sorted(name for name, times in down.items() if times == most)
    verb = "go" if names[1:] or sounds_plural(names[0]) else "goes"
    who = f"{len(names)} of the fighters" if len(names) > MOST_NAMED else listing(names)
    return (
        f"{who} {verb} down most often, {'each ' if names[1:] else ''}in {percent(most / runs, 1)} of fights."
    )


def _summary(tally: Tally, asked: int, unspent: list[str], unused: dict[str, list[str]]) -> tuple[str, ...]:
    runs, wins = tally.runs, tally.results
    if not runs:
        return ("It was stopped before any fight ended.",)
    low, high = wilson(wins["heroes"], runs)
    heroes, npcs, draws = (percent(count / runs, 1) for count in wins.values())
    drawn = f" {draws} are drawn." if wins["draws"] else ""
    said = [
        f"The heroes win {heroes} of {fight_count(runs)} "
        f"(95% interval {percent(low, 1)} to {percent(high, 1)}), and the NPCs {npcs}.{drawn}",
        f"A fight takes {tally.mean_rounds:.1f} rounds on average.",
    ]
    if runs < min(FEW, asked):
        said.insert(1, "That is too few fights to go by.")
    if tally.down:
        said.append(_most_often_down(tally.down, runs))
    if unspent:
        said.append(
            f"The bots never spent {listing(unspent, 'or')}, which these figures therefore leave out."
        )
    said += _idle(unused)
    if runs < asked:
        said.append(f"It was stopped after {runs:,} of {asked:,}.")
    return tuple(said)


def _sheets(tally: Tally) -> tuple[Sheet, ...]:
    counts = Column("fights", "Fights"), Column("chance", "Chance", "chance"), *INTERVAL
    lengths = range(min(tally.rounds, default=1), max(tally.rounds, default=0) + 1)

    def sheet(title: str, first: Column, rows: list[tuple[str | int, int]]) -> Sheet:
        return Sheet(
            title,
            (first, *counts),
            tuple((label, times, *share(tally, times)) for label, times in rows),
            Chart(first.key, ("chance",), "Chance", "bars", band=("low", "high")),
        )

    return (
        sheet(
            "Who wins",
            Column("result", "Result", "text"),
            [(RESULTS[side], wins) for side, wins in tally.results.items()],
        ),
        sheet("Rounds taken", Column("rounds", "Rounds"), [(each, tally.rounds[each]) for each in lengths]),
        sheet("Who goes down", Column("name", "Character", "text"), [*_most_first(tally.down)]),
        Sheet(
            "What is spent",
            (Column("what", "Spent", "text"), Column("mean", "In a fight"), Column("total", "In all")),
            tuple((what, tally.each_run(total), total) for what, total in sorted(tally.spent.items())),
            Chart("what", ("mean",), "Spent in a fight, on average", "bars"),
        ),
    )


QUESTION = Fight
