"""The `use` line: what may be declared, at whom, and at what price (PW-5, PW-10 to PW-14)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.args import Choice, Flag, Label, Words
from derring.core.draft import Draft
from derring.core.memo import remembered
from derring.core.move import QUICK, Cost, Keypad, Offer, because
from derring.core.pending import begin
from derring.core.state import State
from derring.core.text import counted, listing
from derring.errors import Reason
from derring.play.characters.character import Name, character, figure, mention, subject
from derring.play.conditions.condition import has
from derring.play.fights.clock import acting, in_fight, leading, place_in_turn
from derring.play.fights.targets import likeliest_target
from derring.play.powers.power import power, powers
from derring.play.powers.uses import Use, UsePower, listed_action, too_slow
from derring.superhero import styles
from derring.superhero.builds import attacks_in_turn, build
from derring.superhero.calls import USE_PRICE, Call, hurdles, take_hurdles
from derring.superhero.effects import rules_for
from derring.superhero.effects.concealment import concealment
from derring.superhero.effects.variable import ask_for, cannot_grant, menu
from derring.superhero.grants import is_withheld
from derring.superhero.modifiers import is_lent, modifiers_on, spares_user
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.multiattack import Multiattack
from derring.superhero.modifiers.split import Split, share_out
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.runs import effect_labels, group_label, keep_runs, runs
from derring.superhero.stances import take_stance
from derring.superhero.uses.aims import COVER, Aim
from derring.superhero.uses.alternates import cannot_switch, others_of_set, switch
from derring.superhero.uses.jobs import JobName, doing, not_its_job
from derring.superhero.uses.plans import EffectOf, Plan, Shares, plans
from derring.superhero.uses.ranges import too_far
from derring.superhero.uses.switches import SWITCHED_OFF, no_switch_left, stays


def _can_start(plan: Plan) -> bool:
    return plan.duration != "permanent" and (plan.has_room or plan.renews)


def _always_ready(s: State, who: str, plan: Plan) -> bool:
    """An Aura that there is no switching on, or back to."""
    return plan.by_touch and plan.duration == "instant" and not others_of_set(s, who, plan.held)


def _ready(s: State, who: str) -> list[Plan]:
    found = [plan for held in powers(s, who) for plan in plans(s, who, held) if _can_start(plan)]
    return [each for each in found if not (_always_ready(s, who, each) or is_withheld(s, who, each.held))]


@remembered
def _likeliest(s: State, who: str, called: str, wanted: str, aimed: bool) -> Plan:
    """The part of a power that a line means, which may name an effect of it."""
    labels = effect_labels(build(s, who, called).effects)
    return min(
        plans(s, who, power(s, who, called)),
        key=lambda each: (
            all(labels[at] != wanted for at in each.group),
            each.duration == "permanent",
            aimed and each.personal,
            not each.has_room,
        ),
    )


class Declaration(UsePower):
    """A game's `use` line derives from this, and adds what goes with its attacks."""

    places = "turn more"
    others: Annotated[tuple[str, ...], Name("And at", many=True)] = ()
    effect: Annotated[str, EffectOf("Which effect", keyed=True)] = ""
    ranks: Annotated[tuple[int, ...], Shares("Ranks for each, such as 4,2", keyed=True)] = ()
    object: Annotated[str, Label("Or at an object", keyed=True)] = ""
    cover: Annotated[str, Choice("Cover", COVER, keyed=True)] = ""
    concealment: Annotated[str, Choice("Concealment", COVER, keyed=True)] = ""
    unseen: Annotated[bool, Flag("Not accurately perceived")] = False
    as_: Annotated[str, JobName("For the job of", keyed=True)] = ""
    grant: Annotated[tuple[str, ...], Words("Powers to grant, with commas between", keyed=True)] = ()

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        ready = s.ask(_ready, who)
        last, turn = s.of(Use, who).power, acting(s) == who
        attacks = [each for each in ready if any(map(attacks_in_turn, each.effects))]
        likeliest = max(attacks, key=lambda each: (each.held.name == last, each.rank), default=None)
        for plan in ready:
            offer = s.ask(cls.offer_of, who, seat, plan)
            if turn and plan is likeliest and cls.may_lead(s, who, plan):
                offer = leading(s, offer)
            elif in_fight(s):
                offer = replace(offer, place=place_in_turn(s, offer.move))
            yield offer
        if held := powers(s, who):
            asks = ("power", "as_", "target", "distance")
            yield Offer(cls(held[0].name, who=who), "Use a power for another job", asks=asks)

    @classmethod
    def may_lead(cls, s: State, who: str, plan: Plan) -> bool:
        """Whether the likeliest attack is the large button, where no other line makes it."""
        return False

    @classmethod
    def offer_of(cls, s: State, who: str, seat: str, plan: Plan) -> Offer:
        called, effects = plan.held.name, build(s, who, plan.held.name).effects
        effect = "" if len(plan.group) == len(effects) else effect_labels(effects)[plan.group[0]]
        target = likeliest_target(s, who, seat, s.of(Use, who).target) if plan.needs_target else ""
        move = cls(called, target, effect=effect, who=who)
        if known := menu(s, who, plan.held):
            note = f"It can grant {listing(f'{each.name} ({each.cost})' for each in known)}."
            return Offer(move, move._caption(s, plan), QUICK, ("grant",), note=note)
        if plan.personal or plan.by_touch:
            return Offer(move, move._caption(s, plan), QUICK)
        asks = ["target"]
        if any(plan.times(each) for each in (Area, Split, Multiattack)):
            asks.append("others")
        if plan.times(Split):
            asks.append("ranks")
        more = ("distance", "cover", "concealment", "unseen", "object")
        return Offer(move, move._caption(s, plan), QUICK, tuple(asks), advanced=more)

    @classmethod
    def most_targets(cls, s: State, plan: Plan) -> int:
        """Of a Multiattack."""
        return 1

    def plan(self, s: State) -> Plan:
        aimed = bool(self.target or self.object or any(self.others))
        plan = _likeliest(s, self.who, self.power, self.effect or self.as_, aimed)
        if plan.renews:
            plan = plan._replace(going=tuple(each for each in plan.going if each.targets != self.named()))
        if not self.as_:
            return plan
        return plan._replace(effects=doing(s, plan.effects, self.as_))

    def named(self) -> tuple[str, ...]:
        if not self.others:
            return (self.target,) if self.target else ()
        return tuple(dict.fromkeys(filter(None, (self.target, *self.others))))

    def targets(self, plan: Plan) -> tuple[str, ...]:
        """With nobody named, what heals or can be lent is for its user."""
        if named := self.named():
            return named
        own = all(rules_for(each).for_user or is_lent(each) for each in plan.effects) and not plan.harms
        return (self.who,) if own and not self.object else ()

    def _aimless(self, plan: Plan) -> bool:
        return not (self.targets(plan) or self.object) and plan.needs_target

    def caption(self, s: State) -> str:
        return self._caption(s, self.plan(s))

    def _caption(self, s: State, plan: Plan) -> str:
        effects, words = build(s, self.who, self.power).effects, f"Use {self.power}"
        if len(plan.group) < len(effects):
            words += f": {group_label(effects, plan.group)}"
        if self.as_:
            words += f" as {self.as_}"
        aimed = listing(filter(None, [*(character(s, each).name for each in self.named()), self.object]))
        return f"{words} at {aimed or 'nobody'}" if aimed or self._aimless(plan) else words

    def shares(self, plan: Plan) -> tuple[int, ...]:
        """Each target's ranks, or nothing where they all get the whole."""
        count = len(self.named()) or 1
        if self.ranks:
            return self.ranks
        if not plan.times(Split) or (plan.times(Area) and not plan.going):
            return ()
        held = [share for run in plan.going for share in run.shares]
        spare = plan.rank - sum(held)
        if spare < count:
            spare = plan.rank * count // (count + len(held))
        return share_out(spare, (1,) * count) if spare >= count else (1,) * count

    def forbid(self, s: State) -> Iterator[Reason]:
        plan = self.plan(s)
        held = plan.held
        if self.as_:
            yield from not_its_job(s, self.who, held, self.as_)
        elif plan.duration == "permanent":
            yield from because(
                "PW-13 PW-14 PW-10", f"The power {held.name} is permanent, and needs no switching on."
            )
        if plan.action == "slow" and in_fight(s):
            yield too_slow(held.name, "PW-10")
        if plan.duration != "instant":
            yield from stays(s, self.who, held, SWITCHED_OFF)
        if plan.is_switch:
            yield from no_switch_left(s, self.who)
        yield from cannot_switch(s, self.who, held, plan.group)
        if self._aimless(plan) and in_fight(s) and not self.by_gm:
            yield Reason(
                "PW-11", f"The power {held.name} needs a target or an object, or the action is wasted."
            )
        yield from self._out_of_reach(s, plan)
        if self.others or self.ranks or plan.going or plan.times(Split):
            yield from self._too_many(s, plan)
        if self.grant:
            yield from cannot_grant(s, self.who, held, self.grant)
        if self.named() and plan.by_touch:
            yield Reason("PP-18", f"The power {held.name} is an Aura, which works by itself on contact.")

    def _out_of_reach(self, s: State, plan: Plan) -> Iterator[Reason]:
        called, others = plan.held.name, [each for each in self.named() if each != self.who]
        only_own = plan.personal or any(m.only_user for each in plan.effects for m in modifiers_on(each))
        if only_own and (others or self.object):
            yield Reason("PW-11", f"The power {called} is personal, and works only on its user.")
        if self.who in self.targets(plan) and all(map(spares_user, plan.effects)):
            yield Reason("PW-11", f"The power {called} works only on others.")
        for effect in plan.effects:
            if effect.range != "personal" or plan.personal:
                yield from too_far(s, self.who, called, effect, self.distance)
        ranged = any(each.range == "ranged" for each in plan.effects)
        if ranged and (others or self.object) and has(s, self.who, "unaware"):
            text = f"{subject(s, self.who, 'is')} unaware, and cannot perceive a target for {called}."
            yield from because("PW-11 PC-7", text)
        if any(each.range == "perception" for each in plan.effects):
            lost = [each for each in others if concealment(s, self.who, each, self.distance) == "total"]
            if lost or self.unseen or self.concealment == "total":
                what = mention(s, lost[0]) if lost else "its target"
                text = f"The power {called} needs {what} to be perceived with an accurate sense."
                yield from because("PW-11 PW-7", text)

    def _too_many(self, s: State, plan: Plan) -> Iterator[Reason]:
        called, count, split = plan.held.name, len(self.named()) or 1, plan.times(Split)
        spread = plan.times(Multiattack) and not split
        most = self.most_targets(s, plan) if spread else 1 + split
        taken = sum(len(run.shares) or 1 for run in plan.going)
        if self.ranks and len(self.ranks) != count:
            yield Reason("PW-14", f"Give {counted(count, 'share')} of the ranks: one for each target.", True)
        elif self.ranks and not split:
            yield Reason("PW-14", f"The power {called} needs Split to share out its ranks.")
        elif plan.going and (not split or taken + count > most):
            yield Reason(
                "PW-14", f"The power {called} is already on, and cannot be used again until it ends."
            )
        elif count > most and not plan.times(Area):
            yield Reason(
                "PW-14",
                f"The power {called} takes {counted(most, 'target')} at most. Split or Area adds more.",
            )
        elif split and sum(self.shares(plan)) + taken > plan.rank:
            yield Reason(
                "PW-14",
                f"The power {called} has too few ranks for that{figure(s, self.who, f': {plan.rank}')}.",
            )

    def price(self, s: State) -> Iterator[Cost]:
        call = self._call(s, self.plan(s))
        yield from call.action
        yield from USE_PRICE(s, call)

    def action(self, s: State, plan: Plan) -> tuple[Cost, ...]:
        return tuple(listed_action(s, self.who, plan.action, "PW-10"))

    def _call(self, s: State, plan: Plan) -> Call:
        return Call(self.who, plan.held, plan.effects, self.action(s, plan))

    def throws(self, s: State) -> Sequence[Keypad]:
        return [keypad for each in hurdles(s, self._call(s, self.plan(s))) for keypad in each.keypads]

    def apply(self, d: Draft) -> None:
        plan = self.plan(d)
        self.declare(d, plan)
        take_hurdles(d, self._call(d, plan))

    def declare(self, d: Draft, plan: Plan) -> None:
        held, aimed, shares = plan.held, self.targets(plan), self.shares(plan)
        lost = 0 if held.active else held.reduced
        rank = sum(shares) or plan.rank + lost
        above = max(each.rank + muscle(d, self.who, each) for each in plan.effects) - plan.effects[0].rank
        use = Use(
            self.who,
            held.name,
            aimed[0] if aimed else "",
            max(rank + above, 0),
            self.distance,
            others=aimed[1:],
            # Calling on what is permanent switches nothing on.
            duration=plan.duration.replace("permanent", "instant"),
            full=min(rank, plan.effects[0].rank) + above + held.reduced - lost,
            who=self.who,
        )
        spread = len(aimed) > 1 and bool(plan.times(Multiattack)) and not shares and not plan.times(Area)
        hidden, style = "total" if self.unseen else self.concealment, styles.style_of(self)
        d.put(
            Aim(
                self.who,
                plan.group,
                plan.effects,
                shares,
                spread,
                self.cover,
                hidden,
                self.object,
                plan.is_switch,
                above=above,
                style=style,
            )
        )
        take_stance(d, self.who, style)
        ask_for(d, self.who, held, self.grant)
        keep_runs(d, self.who, held.key, runs(d, self.who, held))
        use = begin(d, use)
        if d.worded:
            self._tell(d, plan, use)
        switch(d, self.who, held, plan.group)

    def _tell(self, d: Draft, plan: Plan, use: Use) -> None:
        thing = f"{' and' if use.target else ' at'} {self.object}" if self.object else ""
        if self._aimless(plan):
            thing = " at nobody"
        job = figure(d, self.who, f" as {self.as_}") if self.as_ else ""
        d.say(f"{use.told(d)}{thing}{job}.")
