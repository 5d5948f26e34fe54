"""The one form for an attack: what, at whom, and any maneuver or style. It stands for the other lines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

from msgspec.structs import asdict, astuple, replace

from derring.core.draft import Draft
from derring.core.engine import FORBID
from derring.core.memo import remembered
from derring.core.move import MORE, QUICK, Cost, Keypad, Move, Odds, Offer, arguments
from derring.core.pending import opened
from derring.core.state import State
from derring.core.text import listing
from derring.errors import Reason
from derring.play.characters.character import Character, Name, mention, sees
from derring.play.conditions.condition import is_down
from derring.play.fights.clock import acting, leading, place_in_turn
from derring.play.fights.targets import likeliest_target
from derring.play.fights.volleys import is_mob
from derring.play.hooks import CAN_ANSWER, CAN_COUNTER
from derring.play.powers.power import power, rank_now
from derring.play.powers.uses import Use, UsePower
from derring.play.rolls.roll_moves import MakesRoll
from derring.superhero import styles
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.maneuvers import Relay
from derring.superhero.modifiers import ModifierRules
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.strength_based import muscle
from derring.superhero.retries import barred
from derring.superhero.saves.choices import (
    AID_DEFENSE,
    Chosen,
    ManeuverName,
    Weapon,
    can_make,
    maneuver_line,
    use_line,
    weapons,
)
from derring.superhero.saves.contests import Contest, opens_contest
from derring.superhero.saves.forecasts import odds_unrolled
from derring.superhero.saves.hooks import ATTACKS
from derring.superhero.saves.sprays import Spray
from derring.superhero.saves.swings import Swing
from derring.superhero.saves.uses import first_effect, is_attack, is_likely_attack, rolls_at
from derring.superhero.sides import Opposed, Side
from derring.superhero.trades import trades

M = TypeVar("M", bound=Move)

_AIM = ("with_", "target", "others", "maneuver")
"""The fields that say what is done to whom. The rest are its options."""


class Strike(Relay, MakesRoll, Opposed):
    """A game gives it the line that rolls to hit, and any further fields of that line."""

    verb, rule = "strike", "T-1"
    prepares = hurries = shares_action = True
    kinds = ("attack", "skill", "power")
    places = "card turn more"
    swing: ClassVar[type[Swing]]
    spreads: ClassVar[tuple[type[ModifierRules], ...]] = (Area,)
    """The modifiers that give a power more than one target."""
    with_: Annotated[str, Weapon("With", after="with", none="Unarmed")] = ""
    target: Annotated[str, Name("At", after="at", others=True, usual=True)] = ""
    others: Annotated[tuple[str, ...], Name("And at", many=True, others=True)] = ()
    maneuver: Annotated[str, ManeuverName("Maneuver", keyed=True, none="none")] = ""
    power_attack: styles.PowerTrade = None
    accurate_attack: styles.AccurateTrade = None
    all_out_attack: styles.AllOutTrade = None
    defensive_attack: styles.DefensiveTrade = None
    charge: styles.Charge = False
    stance: styles.Stance = ""

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        yield from cls.answers(s, who, seat)
        if not (likely := s.ask(cls._likeliest, who, seat)):
            return
        form = Offer(likely[0], "Attack", MORE, note=cls.warning(s, who))
        if is_mob(s, who) and acting(s) == who:
            form = replace(form, label="One attack or maneuver", place=place_in_turn(s, likely[0]))
        for move in likely if acting(s) == who and not is_mob(s, who) else ():
            large = leading(s, replace(form, move=move, label=move.caption(s), at_once=True))
            if large.place != MORE:
                yield large
                form = replace(form, move=move, label="Other attack or maneuver", place=QUICK, leads=True)
                break
        yield form

    def unfold(self, s: State, offer: Offer) -> Offer:
        asks, advanced = _form(s, type(self), self.who, self.target)
        return replace(offer, asks=asks, advanced=advanced)

    @classmethod
    def _takes_several(cls, s: State, who: str, called: str) -> bool:
        return any(each.on(first_effect(s, who, called)) for each in cls.spreads)

    @classmethod
    def warning(cls, s: State, who: str) -> str:
        """What a character should know before any attack."""
        return ""

    @classmethod
    def answers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        """For a declared use, with what was chosen for it."""
        ready = [(each.key, each.shot.power, each.shot.target) for each in s.all(Spray) if each.who == who]
        if (use := opened(s, Use, who)) and use.target:
            ready.append((use.key, use.power, use.target))
        for place, called, target in ready:
            form, chosen = cls(called, target, who=who), s.of(Chosen, who)
            if chosen.power == called:
                form = form._with(dict(chosen.options) | {"maneuver": chosen.maneuver})
            if sees(s, seat, target) and isinstance(roll := form._act(s), Swing):
                roll = replace(roll, **dict.fromkeys(roll.idle(s), False))
                label, folded = f"Roll to {form.maneuver or 'hit'}", tuple(form._usable(s))
                yield Offer(roll, label, place, at_once=True, note=cls.warning(s, who), advanced=folded)

    @classmethod
    def _likeliest(cls, s: State, who: str, seat: str) -> list[Self]:
        """The last attack first, and then the others from the strongest down, with Damage first of equals."""
        last = s.of(Chosen, who)
        if not (target := likeliest_target(s, who, seat, next(iter(last.targets), ""))):
            return []
        again = last.power if s.get(Chosen, who) and not last.maneuver else None
        best = sorted(_strongest(s, who, target), key=lambda each: each != again)
        found = [cls(each, target, who=who, seat=seat) for each in best]
        if best[0] == again:
            there = (each for each in last.targets if s.get(Character, each) and sees(s, seat, each))
            others = tuple(each for each in there if each != target and not is_down(s, each))
            # One who has charged is there already.
            kept = found[0]._with(dict(last.options) | {"others": others, "charge": False})
            stale = kept._aiming(s) if target not in last.targets else []
            found[0] = kept._with(dict.fromkeys((*kept.idle(s), *stale)))
        return found

    def _with(self, values: dict[str, Any]) -> Self:
        """None empties a field."""
        defaults = _defaults(type(self))
        return replace(self, **{k: defaults[k] if v is None else v for k, v in values.items()})

    def _given(self) -> dict[str, Any]:
        values = asdict(self)
        return {name: values[name] for name, usual in _defaults(type(self)).items() if values[name] != usual}

    def _as(self, line: type[M], **more: Any) -> M:
        """Another line, with such of these fields as it has."""
        values = {"target": self.target, "other": self.target, **self._given(), **more}
        taken = {key: value for key, value in values.items() if key in line.__struct_fields__}
        return line(who=self.who, seat=self.seat, **taken)

    def _act(self, s: State) -> Move | None:
        """The maneuver or the attack roll. A power may need neither."""
        if self.maneuver:
            skill = self.maneuver.partition(" with ")[2]
            line = maneuver_line(s, self.maneuver)
            return self._as(line, skill=skill, defense=self.maneuver == AID_DEFENSE)
        rolled = not self.with_ or rolls_at(s, self.who, self.with_, self.target)
        return self._as(self.swing) if rolled else None

    def _use(self, s: State) -> UsePower | None:
        """A power that is on needs no declaring for a maneuver."""
        if not self.with_ or (self.maneuver and power(s, self.who, self.with_).active):
            return None
        return self._as(use_line(s), power=self.with_)

    def meant(self, s: State) -> Move:
        return self._use(s) or self._act(s) or self

    def _aiming(self, s: State) -> list[str]:
        """The options that go with the use of its power, such as distance."""
        taken = use.__struct_fields__ if (use := self._use(s)) else ()
        return [each.name for each in arguments(type(self)) if each.name in taken and each.name not in _AIM]

    def _usable(self, s: State) -> list[str]:
        """The options that go with this attack or maneuver."""
        if not isinstance(act := self._act(s), Swing):
            return []
        own = (each.name for each in arguments(type(act)) if each.name not in Swing.__struct_fields__)
        return [*act.styles_open(s), *own]

    def idle(self, s: State) -> list[str]:
        armed = not self.maneuver or any(
            can_make(s, self.who, w, self.maneuver) for w in weapons(s, self.who)
        )
        move = self if armed else replace(self, with_="")
        act = move._act(s)
        used = {"maneuver", *move._aiming(s), *move._usable(s)}
        if act:
            used -= set(act.idle(s))
        if armed:
            used.add("with_")
        if not act or arguments(type(act)):
            used.add("target")
        if self.with_ and not self.maneuver and self._takes_several(s, self.who, self.with_):
            used.add("others")
        return [each.name for each in arguments(type(self)) if each.name not in used]

    def _misfits(self, s: State) -> tuple[Reason, ...]:
        return _misfits(s, type(self), astuple(self))

    def _find_misfits(self, s: State) -> Iterator[Reason]:
        act = self._act(s)
        taken = {"maneuver", *(act.__struct_fields__ if act else ()), *(() if self.maneuver else _AIM)}
        taken.update(self._aiming(s))
        if self.maneuver or (act and not (self.with_ and self._takes_several(s, self.who, self.with_))):
            taken.discard("others")
        if "other" in taken:
            taken.add("target")
        for each in arguments(type(self)):
            if each.name not in taken and getattr(self, each.name) != each.default:
                what = self.maneuver or self.with_ or "an unarmed attack"
                words = "A second target" if each.name == "others" else f'"{each.word}"'
                yield Reason(self.rule, f"{words} does not go with {what}.", firm=True)
        if not self.target and (not act or arguments(type(act))):
            yield Reason(self.rule, "Name a target.", firm=True)
        if self.with_ and not self.maneuver and not is_attack(s, self.who, power(s, self.who, self.with_)):
            hint = " Choose a maneuver for it." if self.with_ in weapons(s, self.who) else ""
            yield Reason(self.rule, f"The power {self.with_} is not an attack.{hint}", firm=True)

    def _after_use(self, s: State) -> Move | None:
        """The roll that the declared use leads to, if any."""
        return self._act(s) or (self._as(Contest) if opens_contest(s, self.who) else None)

    def _waits(self, s: State) -> bool:
        """Whether anyone could answer the declared use. A hidden NPC can still counter it until it lands."""
        use = s.of(Use, self.who)
        return any(sees(s, self.seat, each) for each in (*CAN_COUNTER(s, use), *CAN_ANSWER(s, use)))

    def _ahead(self, s: State) -> tuple[State, Move | None, bool]:
        """The table once any use is declared, what comes next, and whether that is in the same tap."""
        # What is read from a trial is noted by the watcher that it was made under.
        return s.once((type(self), astuple(self), id(s.watcher)), lambda: self._look_ahead(s))

    def _look_ahead(self, s: State) -> tuple[State, Move | None, bool]:
        if self._misfits(s):
            return s, None, False
        if not (use := self._use(s)):
            return s, self._act(s), True
        if use.throws(s):
            # It has a throw of its own to pass first, as with Unreliable.
            return s, None, False
        trial = Draft(s, mover=self.who)
        for cost in list(use.price(s)):
            cost.pay(trial)
        use.apply(trial)
        then = self._after_use(trial)
        return trial, then, then is not None and not self._waits(trial)

    def caption(self, s: State) -> str:
        if self._misfits(s):
            return "Attack"
        act = self._act(s)
        if act and (self.maneuver or self.charge):
            words = act.caption(s)
        else:
            whom = listing(mention(s, each) for each in dict.fromkeys((self.target, *self.others)))
            words = f"Attack {whom}" + (f" with {self.with_}" if self.with_ else "")
        style = [f"{each.name} {amount}" for each, amount in trades(styles.style_of(self))]
        how = ", ".join(filter(None, [*style, self.stance, *self.remarks()]))
        return f"{words} ({how})" if how else words

    def remarks(self) -> Iterable[str]:
        """What its button says of the game's own fields."""
        return ()

    def prepare(self, d: Draft) -> None:
        if not self._misfits(d):
            self.meant(d).prepare(d)

    def forbid(self, s: State) -> Iterator[Reason]:
        if misfits := self._misfits(s):
            yield from misfits
            return
        ahead, then, now = self._ahead(s)
        if use := self._use(s):
            yield from (*use.forbid(s), *FORBID(s, use))
        if then:
            yield from (*then.forbid(ahead), *FORBID(ahead, then))
        if then and use:
            yield from (reason for cost in then.price(ahead) for reason in cost.forbid(ahead))
        if self.riders and not (now and isinstance(then, MakesRoll)):
            yield Reason(self.rule, f'There is no roll yet for "{self.riders[0]}".', firm=True)

    def price(self, s: State) -> Iterator[Cost]:
        if not self._misfits(s) and (use := self._use(s)):
            yield from use.price(s)
        ahead, then, now = self._ahead(s)
        if then and now:
            yield from then.price(ahead)

    def own_side(self, s: State) -> Side | None:
        ahead, then, _ = self._ahead(s)
        return then.own_side(ahead) if isinstance(then, Opposed) else None

    def kind_of_roll(self, s: State) -> str:
        ahead, then, _ = self._ahead(s)
        return then.kind_of_roll(ahead) if isinstance(then, MakesRoll) else self.kinds[0]

    def throws(self, s: State) -> Sequence[Keypad]:
        ahead, then, now = self._ahead(s)
        if not then and not self._misfits(s) and (use := self._use(s)):
            return use.throws(s)
        return self.still_thrown(s, then.throws(ahead)) if then and now else ()

    def odds(self, s: State) -> Odds | None:
        ahead, then, _ = self._ahead(s)
        if then or ahead is s:
            return then.odds(ahead) if then else None
        return odds_unrolled(ahead, ahead.of(Use, self.who), self.seat)

    def _remember(self, d: Draft) -> None:
        act, last = self._act(d), d.of(Chosen, self.who)
        targets = (self.target, *self.others)
        if self.with_ or not self.maneuver:
            options = tuple((key, value) for key, value in self._given().items() if key not in _AIM)
            d.put(Chosen(self.who, self.with_, targets, self.maneuver, options))
        elif hasattr(act, "target"):
            d.put(
                replace(last, targets=targets)
                if d.get(Chosen, self.who)
                else Chosen(self.who, "", targets, self.maneuver)
            )

    def apply(self, d: Draft) -> None:
        self._remember(d)
        goes_on = (use := self._use(d)) and not use.throws(d)
        self.meant(d).apply(d)
        if goes_on and (then := self._after_use(d)) and not self._waits(d):
            then.prepare(d)
            then.apply(d)


@cache
def _defaults(line: type[Strike]) -> dict[str, object]:
    return {each.name: each.default for each in arguments(line)}


@remembered
def _misfits(s: State, line: type[Strike], values: tuple[Any, ...]) -> tuple[Reason, ...]:
    """Every method of the move asks."""
    return tuple(line(**dict(zip(line.__struct_fields__, values, strict=True)))._find_misfits(s))


@remembered
def _form(s: State, line: type[Strike], who: str, target: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The fields that are asked, and those that are folded away."""
    armed = weapons(s, who)
    asks = ["with_", "target"] if armed else ["target"]
    if any(line._takes_several(s, who, each) for each in armed):
        asks.append("others")
    forms = [line(each, target, who=who) for each in ("", *armed)]
    options = [*(each._aiming(s) for each in forms), *(each._usable(s) for each in forms)]
    return tuple(asks), ("maneuver", *dict.fromkeys(name for names in options for name in names))


@remembered
def _strongest(s: State, who: str, target: str) -> tuple[str, ...]:
    """The likely attacks, with "" for unarmed, the strongest first. Among equals, Damage leads."""
    ranks = {
        each: rank_now(s, who, held) + muscle(s, who, first_effect(s, who, each))
        for each in weapons(s, who)
        if is_likely_attack(s, who, held := power(s, who, each)) and not any(barred(s, who, each, (target,)))
    }
    harmless = {each for each in ranks if first_effect(s, who, each).home != DEFAULT_EFFECT}
    ranks[""] = ATTACKS(s).unarmed(s, who)
    return tuple(sorted(ranks, key=lambda each: (-ranks[each], each in harmless)))
