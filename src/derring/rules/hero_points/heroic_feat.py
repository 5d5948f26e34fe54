"""A point buys a feat for a round (HP-7)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from derring.core.args import Flag, Label
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer, Pick
from derring.core.state import State
from derring.core.text import fold
from derring.errors import Reason
from derring.play.characters.character import is_hero, name
from derring.play.characters.feats import FEAT, POWER_FEAT, feat, listed_feat
from derring.play.characters.lastings import Lasting, give, lastings
from derring.play.characters.lists import item_key, read_list
from derring.play.hooks import BENEFITS, DENIED, DENIED_UNDER, FEATS, POWER_FEATS, SUBJECTS
from derring.play.pools.grants import deniable
from derring.play.powers.power import PowerName, powers
from derring.rules.hero_points.pool import POINTS, Bought, note_if_unpaid, refund

section = Section()

FORTUNE_FEATS = ("beginners-luck", "inspire", "leadership", "luck", "seize-initiative", "ultimate-effort")


def _key(typed: str) -> str:
    return next(iter(read_list(typed).by_key()), "")


def _ranks(s: State, who: str, key: str) -> int:
    """Those bought for a power count too."""
    bought = [each for each in lastings(s, who) if each.name == POWER_FEAT and _key(each.text) == key]
    return feat(s, who, key) + len(bought)


@section.move
class HeroicFeat(Bought):
    """Have a feat that you lack, or one more rank of a ranked one, for a round. The GM may deny it."""

    verb, rule, benefit = "feat", "HP-7", "Heroic Feat"
    places = "more"
    noun: ClassVar[str] = "feat"
    feat: Annotated[str, Label("Feat")]
    type: Annotated[
        str, Label("Type", lambda _: ("combat", "general", "skill", "power", "fortune"), keyed=True)
    ] = ""
    requires: Annotated[str, Label("Its prerequisite", keyed=True)] = ""
    ranked: Annotated[bool, Flag("It has ranks, though the table does not know it")] = False
    on: Annotated[str, PowerName("The power that it is for", keyed=True)] = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if is_hero(s, who):
            more = ("type", "requires", "ranked", *(("on",) if powers(s, who) else ()))
            yield Offer(cls("", who=who), "Heroic Feat", asks=("feat",), advanced=more, picks="feat")

    @classmethod
    def picks(cls, s: State, who: str) -> Iterator[Pick]:
        for known in FEATS.all(s):
            subjects = (f"{known.name} ({each})" for each in SUBJECTS(s, who, known.name))
            for called in subjects if known.subjects else [known.name]:
                ranks = feat(s, who, called)
                label = f"{called}, rank {ranks + 1}" if ranks else called
                yield Pick(cls(called, who=who), label, gist=known.gist)
        for held in powers(s, who):
            for each in POWER_FEATS(s, who, held):
                if not each.needs_leave and not listed_feat(s, each.name):
                    move = cls(each.name, on=held.name, who=who)
                    yield Pick(move, f"{each.name} on {held.name}", each.note, gist=each.gist)

    def caption(self, s: State) -> str:
        return f"Buy {self.lasts(s).label}"

    def forbid(self, s: State) -> Iterator[Reason]:
        who = name(s, self.who)
        named = read_list(self.feat.partition("(")[0]).by_key()
        if any(each in FORTUNE_FEATS for each in named) or fold(self.type) == "fortune":
            yield Reason("HP-7", f"{self.feat} is a fortune {self.noun}, which a point cannot buy.")
        most = known.most_ranks(s) if (known := listed_feat(s, self.feat)) else 1
        if most and not (self.ranked or self.on) and _ranks(s, self.who, _key(self.feat)) >= most:
            limit = "it is not ranked" if most == 1 else f"it has at most {most} ranks"
            yield Reason("HP-7", f"{who} already has {self.feat}, and {limit}.")
        for needed, ranks in read_list(self.requires).by_key().items():
            if _ranks(s, self.who, needed) < ranks:
                yield Reason("HP-7", f"{self.feat} needs {self.requires}, which {who} lacks.")
        if fold(self.type) == "power" and not self.on:
            yield Reason("HP-7", "A power feat must name its power.")

    def lasts(self, s: State) -> Lasting:
        if self.on:
            return Lasting(POWER_FEAT, fold(self.on), label=f"{self.feat} on {self.on}", text=self.feat)
        return Lasting(FEAT, _key(self.feat), label=self.feat)

    def apply(self, d: Draft) -> None:
        give(d, self.who, held := self.lasts(d))
        d.say(f"{name(d, self.who)} spends a {POINTS(d).one} on the {self.noun} {held.label}.")
        note_if_unpaid(d, self.who)
        deniable(
            d, self, f"{self.noun} ({held.label})", "They must have its prerequisite and be able to use it."
        )


@section.fact("NAME.feat.FEAT")
def _feat(s: State, who: str, word: str) -> int:
    return _ranks(s, who, item_key(word))


@section.on(DENIED)
def _refund(d: Draft, who: str, verb: str) -> None:
    if verb == HeroicFeat.verb:
        refund(d, who)


section.has(BENEFITS, POWER_FEAT)
section.has(DENIED_UNDER, "HP-7")
