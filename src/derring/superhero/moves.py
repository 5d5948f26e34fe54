"""The lines that build a power, change its rank and take it away (PW-1 to PW-5)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec.structs import replace

from derring.core.args import Flag, Words, read_number
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Offer
from derring.core.state import State
from derring.core.text import counted, fold, private, quote
from derring.errors import Reason, Unreadable
from derring.play.characters.character import is_hero, subject
from derring.play.powers import moves as plain
from derring.play.powers.moves import SavePower
from derring.play.powers.power import Power, PowerName, find_power, power, powers, rank_fact
from derring.superhero import legality
from derring.superhero.builds import DEFAULT_EFFECT, Build, Effect, build, having
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.drafts import (
    EFFECT_WORDS,
    MOST_EFFECTS,
    LaterEffects,
    drafts,
    later_effects,
    line_keys,
)
from derring.superhero.game import POINTS
from derring.superhero.modifiers.alternate_effect import ALTERNATE
from derring.superhero.modifiers.linked import joined
from derring.superhero.selections import at_rank
from derring.superhero.summaries import bill, forget_build, keep_build, likely_primary, rebuild, set_reasons

section = Section()


class Plan(NamedTuple):
    build: Build
    held: Power
    """The summary to build on."""
    kept: int
    """How many of its effects the power had already."""


def _tell(d: Draft, who: str, line: str) -> None:
    d.say(line if is_hero(d, who) else private(line))


@section.move
class BuildPower(SavePower):
    """Build a power, or change the one of that name. With `add`, give it one more effect. With `was`,
    rename one too."""

    rule = "PW-1"
    places = "more"
    add: Annotated[bool, Flag("Add this effect to the power of that name")] = False
    effect: Annotated[str, EFFECT_WORDS["effect"]] = ""
    descriptors: Annotated[tuple[str, ...], Words("Descriptors, such as fire, magic", keyed=True)] = ()
    base: Annotated[float | None, EFFECT_WORDS["base"]] = None
    action: Annotated[str, EFFECT_WORDS["action"]] = ""
    range: Annotated[str, EFFECT_WORDS["range"]] = ""
    duration: Annotated[str, EFFECT_WORDS["duration"]] = ""
    modifiers: Annotated[str, EFFECT_WORDS["modifiers"]] = ""
    against: Annotated[tuple[str, ...], EFFECT_WORDS["against"]] = ()
    defense: Annotated[str, EFFECT_WORDS["defense"]] = ""
    conditions: Annotated[tuple[str, ...], EFFECT_WORDS["conditions"]] = ()
    alternate_of: Annotated[str, PowerName("An alternate of", "target", keyed=True)] = ""
    equipment: Annotated[bool, Flag("It is equipment")] = False
    later: Annotated[dict[str, Any], LaterEffects("More effects")] = {}  # noqa: RUF012 - msgspec copies it

    @classmethod
    def beside(cls, s: State, who: str) -> Iterator[Offer]:
        more = [key for key in EFFECT_WORDS if key != "rank"] + ["equipment"]
        if powers(s, who):
            more += ["alternate_of", "add"]
        asks = ("power", "rank", "descriptors")
        yield Offer(cls(who, "", 1, new=True), "Add a power", asks=asks, advanced=tuple(more))

    def drafted(self, catalog: Catalog) -> list[Effect]:
        first = {key: getattr(self, key) for key in EFFECT_WORDS}
        first |= {key: value for key, value in self.later.items() if key in line_keys()}
        return [
            *drafts(catalog, first.pop("effect") or DEFAULT_EFFECT, **first),
            *later_effects(catalog, self.later),
        ]

    def plan(self, s: State, then: Sequence["BuildPower"] = ()) -> Plan:
        """The power that this line builds, with any that add to it. Any renaming has been done."""
        who, effects, held, equipment = self.target, [], Power(self.power), False
        if self.add:
            held, old = power(s, who, self.power), build(s, who, self.power)
            effects, equipment = list(old.effects), old.equipment
        kept, primary, descriptors = len(effects), held.alternate_of, held.descriptors
        for line in (self, *then):
            for effect in line.drafted(CATALOG(s)):
                effects = _with(effects, effect)
            leader = self.saved_name(line.alternate_of)
            if line.add and fold(leader) == held.key:
                effects[-1] = having(effects[-1], ALTERNATE)
            elif leader:
                primary, effects[0] = power(s, who, leader).family, having(effects[0], ALTERNATE)
            descriptors, equipment = descriptors + line.descriptors, equipment or line.equipment
        if effects[0].times(ALTERNATE) and not primary and not self.add:
            primary = likely_primary(s, who, self.power, effects)
        held = replace(held, descriptors=descriptors, alternate_of=primary)
        return Plan(Build(held.name, tuple(effects), equipment), held, kept)

    def forbid(self, s: State, then: Sequence["BuildPower"] = ()) -> Iterator[Reason]:
        taken = list(self.name_taken(s)) if self.was or not self.add else []
        yield from taken
        if taken and self.was:
            return
        if self.was or find_power(s, self.target, self.power):
            yield from plain.in_the_middle(s, self.target)
        self.rename(d := Draft(s))
        yield from _faults(d, self.target, self.plan(d, then))

    def save(self, d: Draft, then: Sequence["BuildPower"] = ()) -> Plan:
        self.rename(d)
        who, plan = self.target, self.plan(d, then)
        new, primary = plan.build, plan.held.alternate_of
        made = " and ".join(f"{each.name} {each.rank}" for each in new.effects)
        cost = counted(bill(d, who, new).total, "equipment point" if new.equipment else "point")
        beside = f", as an alternate of {power(d, who, primary).name}" if primary else ""
        _tell(d, who, f"{subject(d, who, 'has')} {new.name}{beside}: {made}, for {cost}.")
        rebuild(d, who, new, plan.held)
        return plan

    def apply(self, d: Draft) -> None:
        plan = self.save(d)
        who, new = self.target, plan.build
        for warning in dict.fromkeys(cautions(d, plan, new.effects[plan.kept :])):
            _tell(d, who, f"Warning: {warning}")
        namesake = next((each for each in CATALOG(d).names() if fold(each) == fold(new.name)), "")
        if not (self.effect or self.add) and namesake not in ("", DEFAULT_EFFECT):
            _tell(
                d,
                who,
                f"Warning: the effect of {new.name} is {DEFAULT_EFFECT} "
                f"unless effect={quote(namesake)} is given.",
            )


def _with(effects: list[Effect], new: Effect) -> list[Effect]:
    if len(effects) == MOST_EFFECTS:
        raise Unreadable(f"A power can have at most {MOST_EFFECTS} effects.")
    return joined(effects, new)


def _faults(s: State, who: str, plan: Plan) -> list[Reason]:
    """Why the build is illegal. What was forced earlier does not count against an added effect."""
    new, defense = plan.build, POINTS(s).at_best(s, who, "toughness")
    allowed = legality.reasons(s, build(s, who, new.name).effects, defense) if plan.kept else []
    found = [each for each in legality.reasons(s, new.effects, defense) if each not in allowed]
    return [*found, *set_reasons(s, who, new, plan.held.alternate_of)]


def cautions(s: State, plan: Plan, effects: tuple[Effect, ...]) -> Iterator[str]:
    yield from legality.warnings(s, effects)
    if plan.build.effects[0].times(ALTERNATE) and not plan.held.alternate_of:
        yield f"The power {plan.build.name} is priced as an Alternate Effect, but has no primary."
    for kind, _ in (pair for each in effects for pair in CATALOG(s).taken(each)):
        if kind.kind == "fifths" and plan.build.effects[0].times(ALTERNATE):
            yield f"{kind.name} counts only on the primary of an array."


@section.move
class DropPower(plain.DropPower):
    """Take a power off a character's sheet. Its dearest alternate, if it has any, becomes the primary."""

    def apply(self, d: Draft) -> None:
        super().apply(d)
        if heir := forget_build(d, self.target, self.power):
            _tell(
                d,
                self.target,
                f"The power {heir.name} is now a primary, and costs {counted(heir.cost, 'point')}.",
            )


def _write_rank(d: Draft, who: str, word: str, text: str) -> None:
    old = build(d, who, word)
    first = at_rank(old.effects[0], read_number("A rank", text, 0))
    new = replace(old, effects=(first, *old.effects[1:]))
    keep_build(d, who, new, replace(power(d, who, word), reduced=0))
    faults = legality.reasons(d, new.effects, POINTS(d).at_best(d, who, "toughness"))
    faults += set_reasons(d, who, new, power(d, who, word).alternate_of)
    for message in dict.fromkeys(each.message for each in faults):
        _tell(d, who, f"Warning: {message}")


section.fact("NAME.POWER.rank", _write_rank)(rank_fact)
section.fact("NAME.POWER.cost")(lambda s, who, word: power(s, who, word).cost)
section.fact("NAME.POWER.type")(lambda s, who, word: build(s, who, word).effects[0].type)
