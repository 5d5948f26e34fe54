"""The GM's last word: resolving, cancelling, setting figures and granting fresh dice (T-5, T-6)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from derring.core.args import Arg, Choice, Speaker, Text, Word
from derring.core.assembly import MODULES
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, Keypad, Move, Offer
from derring.core.pending import Pending, find, waiting
from derring.core.state import DISPLAY, GM, State
from derring.core.text import fold, possessive, private
from derring.errors import Reason, Unreadable
from derring.play.characters.character import PARTY, Name, is_hero, must_be_named, name, named
from derring.play.characters.edits import SheetLine
from derring.play.facts import in_words, look_up, parts, path_in
from derring.play.powers.uses import Use
from derring.play.rolls.calls import Called

section = Section()

SHOW_ODDS = section.ruling("show-odds", "T-10", "Do the buttons show the odds?", "yes", "no")


def _kinds(s: State) -> list[str]:
    declared = (kind for module in MODULES.of(s.rules).values() for kind in module.records)
    kinds = [each.kind for each in declared if issubclass(each, Pending)]
    return list(dict.fromkeys([*kinds, *(each.kind for each in waiting(s))]))


def _is_request(pending: Pending) -> bool:
    """Whether it only hangs on something else, as a vote does on a roll."""
    return pending.at_next == "lapses" and bool(pending.parent)


class AboutWaiting(Move):
    by, group = "gm", "Waiting"
    target: Annotated[str, Name("Whose")] = ""
    what: Annotated[str, Choice("What", _kinds)] = ""

    def matching(self, s: State) -> list[Pending]:
        return [each for each in waiting(s) if self.target in ("", each.who) and self.what in ("", each.kind)]

    def nothing(self, s: State, to: str) -> Reason:
        whose = f" of {possessive(name(s, self.target))}" if self.target else ""
        return Reason(self.rule, f"Nothing{whose} waits to be {to}.", firm=True)


@section.move
class Resolve(AboutWaiting):
    """Carry out the declared use, or take the next step of whatever else waits to be resolved."""

    verb, rule = "resolve", "T-2"
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        for each in waiting(s):
            move = cls(each.who, each.kind)
            if each.at_next == "resolves" and each.resolves_by_hand(s) and move.chosen(s) == each:
                yield Offer(move, each.step_label(s), each.key)

    def chosen(self, s: State) -> Pending | None:
        found = [each for each in self.matching(s) if each.at_next == "resolves"]
        outer = [each for each in found if not each.parent] or found
        return next((each for each in reversed(outer) if isinstance(each, Use)), outer[0] if outer else None)

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.chosen(s):
            yield self.nothing(s, "resolved")

    def throws(self, s: State) -> Sequence[Keypad]:
        chosen = self.chosen(s)
        return chosen.step_throws(s) if chosen else ()

    def apply(self, d: Draft) -> None:
        if chosen := self.chosen(d):
            chosen.finish(d)


@section.move
class Cancel(AboutWaiting):
    """Drop a character's declared use or request, or else all that waits on them; with no name, all."""

    verb, rule, late = "cancel", "T-6", True
    places = "card more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        calls = [(each.what, each.vs, each.secret) for each in s.all(Called)]
        for each in waiting(s):
            if isinstance(each, Called) and len(calls) > 1:
                if len(set(calls)) == 1:
                    yield Offer(cls("", each.kind), "Cancel", each.key)
                else:
                    yield Offer(cls(each.who, each.kind), f"Cancel for {name(s, each.who)}", each.key)
            elif each.at_next in ("resolves", "stays") or isinstance(each, Called) or _is_request(each):
                yield Offer(cls(each.who, each.kind), each.cancel_label, each.key)
        if waiting(s):
            yield Offer(cls(), "Cancel all that is waiting", MORE)

    def matching(self, s: State) -> list[Pending]:
        """What belongs to nobody, as claims do, is found by anyone in it."""
        shared = [each for each in waiting(s) if not each.who and self.what in ("", each.kind)]
        return super().matching(s) or [each for each in shared if each.involves(self.target)]

    def forbid(self, s: State) -> Iterator[Reason]:
        if not self.matching(s):
            yield self.nothing(s, "cancelled")

    def apply(self, d: Draft) -> None:
        found = self.matching(d)
        uses = [each for each in found if isinstance(each, Use)]
        hosts = {each.key for each in found if each.at_next == "closes"}
        requests = [each for each in found if _is_request(each) and each.parent in hosts]
        for each in (uses or requests or found) if self.target else found:
            if now := find(d, each.key):
                card = now.card(d, self.seat)
                line = f"Cancelled: {card.title if card else now.kind.replace('-', ' ')}."
                line = line if now.card(d, DISPLAY) else private(line)
                if line not in d.said:  # One call for several rolls has a card for each.
                    d.say(line)
                now.cancel(d)


class FactName(Arg, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> str:
        path = path_in(word)
        if speaker.seat == GM:  # For a player, reading a fact could tell a secret by its error.
            look_up(speaker.state, path)
        return path

    def write(self, value: str, state: State) -> str:
        return value


@section.move
class Set(SheetLine):
    """Change any stored figure, named as its fact is. A player can set only their own hero's traits."""

    verb, rule, by, group = "set", "T-6", "gm", "Rulings"
    places = "more"
    fact: Annotated[str, FactName("Fact, such as Ash.fatigue")]
    value: Annotated[str, Text("Value")]

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield Offer(cls("", ""), "Set a figure", asks=("fact", "value"))

    @classmethod
    def name_in(cls, word: Word) -> str:
        return parts(path_in(word))[0]

    def whose(self, s: State) -> str:
        return must_be_named(s, parts(self.fact)[0]).id

    def open_to_players(self, s: State) -> bool:
        _, *rest = parts(self.fact)
        could_be = len(rest) == 1 or (len(rest) == 2 and fold(rest[0]) == "skill")
        return could_be and look_up(s, self.fact)[0].path[-1] in ("TRAIT", "SKILL")

    def apply(self, d: Draft) -> None:
        fact, given, _ = look_up(d, self.fact)
        if fact.write is None:
            raise Unreadable(f"{self.fact} is worked out from other figures, so it cannot be set.")
        first = parts(self.fact)[0]
        whose = named(d, first)
        what, value = in_words(d, fact, given), self.value or "nothing"
        line = f"The GM sets {what} to {value}." if self.by_gm else f"{what} is now {value}."
        d.say(line if fold(first) == PARTY[1:] or (whose and is_hero(d, whose.id)) else private(line))
        fact.write(d, *given, self.value)


@section.move
class FreshDice(Move):
    """Forget the throws that undo has kept, so that the next ones are new."""

    verb, rule, by, group = "fresh-dice", "T-5", "gm", "Rulings"
    places = "more"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield Offer(cls(), "Fresh dice")

    def apply(self, d: Draft) -> None:
        d.chance.use_up_kept()
        d.say("The GM grants fresh dice.")
