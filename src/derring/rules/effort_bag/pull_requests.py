"""A plain pull, which a player makes only for an action that the GM has accepted (EB-2)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Text
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MAIN, MORE, QUICK, Cost, Keypad, Move, Odds, Offer
from derring.core.panels import Card
from derring.core.pending import Pending, begin, opened
from derring.core.state import GM, State
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, name, subject
from derring.play.characters.lists import item_key
from derring.play.fights.clock import action
from derring.play.gm.moves import Cancel
from derring.rules.effort_bag.bag import has_no_bag
from derring.rules.effort_bag.game import is_the_game
from derring.rules.effort_bag.pulls import cannot_pull, pull, pull_odds, pull_throws
from derring.rules.effort_bag.skills import Skill

section = Section()


@section.record
class PullRequest(Pending, frozen=True):
    """An action that a player would pull for."""

    kind = "pull-request"
    personal = True
    what: str = ""
    skill: str = ""
    accepted: bool = False

    def card(self, s: State, seat: str) -> Card:
        who, lines = name(s, self.who), (self.what, self.skill and f"With {self.skill}")
        return (
            Card(f"{who} may pull", lines, (who,))
            if self.accepted
            else Card(f"{who} asks to pull", lines, ("the GM",))
        )


@section.move
class AskToPull(Move):
    """Ask the GM to accept an action for a plain pull."""

    verb, rule = "ask-pull", "EB-2"
    places = "main"
    what: Annotated[str, Text("What for")] = ""
    skill: Annotated[str, Skill("Skill", keyed=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who) and seat != GM and not opened(s, PullRequest, who):
            yield Offer(
                cls(who=who), "Ask to pull", MAIN, ("what", "skill"), at_once=True, leads=is_the_game(s)
            )

    def forbid(self, s: State) -> Iterator[Reason]:
        return cannot_pull(s, self.who)

    def apply(self, d: Draft) -> None:
        begin(d, PullRequest(self.who, self.what, self.skill, who=self.who))
        d.say(f"{subject(d, self.who, 'asks')} to pull{f': {self.what}' if self.what else ''}.")


@section.move
class AllowPull(Move):
    """Accept an action for a plain pull, confirming its skill, so that the player can make it."""

    verb, rule, by = "allow-pull", "EB-2", "gm"
    places = "card more"
    target: Annotated[str, Name("Who", only_heroes=True)]
    bonus: Annotated[str, Text("What it gives")] = ""
    skill: Annotated[str, Skill("Skill", keyed=True, of="target")] = ""

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        asked = opened(s, PullRequest, who)
        if is_hero(s, who) and not (asked and asked.accepted):
            move = cls(who, skill=asked.skill if asked else "")
            yield Offer(move, "Allow a pull", asked.key if asked else MORE, ("bonus", "skill"), at_once=True)
        if asked:
            yield Offer(Cancel(who, asked.kind), "Not for that", asked.key)

    def forbid(self, s: State) -> Iterator[Reason]:
        return has_no_bag(s, self.target, "EB-2")

    def apply(self, d: Draft) -> None:
        what = self.bonus or d.of(PullRequest, self.target).what
        begin(d, PullRequest(self.target, what, self.skill, accepted=True, who=self.target))
        using = f" with {self.skill}" if self.skill else ""
        d.say(f"{name(d, self.target)} may pull{using}{f': {self.bonus}' if self.bonus else ''}.")


@section.move
class Pull(Move):
    """Pull a cube for special effort. It gives whatever bonus the GM names."""

    verb, rule = "pull", "EB-2"
    places = "card main quick"
    skill: Annotated[str, Skill("Skill", keyed=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if (asked := opened(s, PullRequest, who)) and asked.accepted:
            yield Offer(cls(who=who), "Pull", asked.key)
        elif is_hero(s, who) and seat == GM:
            place = MAIN if is_the_game(s) else QUICK
            yield Offer(cls(who=who), "Pull", place, ("skill",), at_once=True, leads=is_the_game(s))

    def forbid(self, s: State) -> Iterator[Reason]:
        yield from cannot_pull(s, self.who)
        asked = s.of(PullRequest, self.who)
        if not self.by_gm and not asked.accepted:
            yield Reason("EB-2", "The GM has not accepted an action for this pull.")
        elif not self.by_gm and self.skill and item_key(self.skill) != item_key(asked.skill):
            yield Reason("EB-2", f"The GM has not confirmed {self.skill} for this pull.")

    def price(self, s: State) -> Iterator[Cost]:
        return action(s, self.who, "reaction")

    def throws(self, s: State) -> Sequence[Keypad]:
        return pull_throws(s, self.who)

    def odds(self, s: State) -> Odds:
        return pull_odds(s, self.who)

    def apply(self, d: Draft) -> None:
        skill = self.skill or d.of(PullRequest, self.who).skill
        d.drop(PullRequest, self.who)
        pull(d, self.who, f"for {skill}" if skill else "for special effort", skill)
