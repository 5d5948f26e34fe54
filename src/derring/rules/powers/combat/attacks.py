"""The lines that carry an attack on, and how a use that resolves becomes one (PC-3)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import starmap
from typing import Annotated

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import MORE, Cost, Keypad, Odds, Offer
from derring.core.panels import Term
from derring.core.pending import begin, children, opened
from derring.core.state import GM, State
from derring.core.text import possessive
from derring.errors import Reason
from derring.play.characters.character import Name, is_hero, mention, name, plays, subject
from derring.play.characters.traits import trait
from derring.play.conditions.condition import has
from derring.play.fights.clock import acting, action, leading
from derring.play.fights.targets import likeliest_target
from derring.play.fights.volleys import is_mob
from derring.play.hooks import CHECK, USE_RESOLVES
from derring.play.powers.power import power, powers
from derring.play.powers.uses import Declaring, Use, being_countered
from derring.play.rolls.pledges import taking_dice
from derring.play.rolls.roll import Roll
from derring.play.rolls.roll_moves import MakesRoll
from derring.rules.powers.combat.strikes import Strike, strikes
from derring.rules.powers.combat.styles import Swing, attack_note, styled
from derring.superhero import styles
from derring.superhero.blows import Blow
from derring.superhero.builds import Effect, attacks_in_turn, build, plain_blow
from derring.superhero.conditions import cannot_move
from derring.superhero.defenses import hostile, rolled_for
from derring.superhero.effects import rules_for
from derring.superhero.effects.immunity import rank_felt
from derring.superhero.effects.insubstantial import cannot_touch
from derring.superhero.modifiers.area import Area, can_be_dodged
from derring.superhero.modifiers.check_required import counters_against
from derring.superhero.modifiers.unreliable import flicker_of
from derring.superhero.sides import Opposed, Side
from derring.superhero.stances import take_stance
from derring.superhero.uses.aims import Aim, Reach, attack_terms, reached

section = Section()


def _leading(s: State, use: Use) -> Effect:
    effects = s.of(Aim, use.who).effects or build(s, use.who, use.power).effects
    return min(effects, key=lambda each: not hostile(each))


def _strike(s: State, use: Use, reach: Reach) -> Strike:
    # The effect that has to be aimed leads.
    blows = sorted(starmap(Blow, reach.effects), key=lambda each: not hostile(each.effect))
    aim = s.of(Aim, use.who)
    first = blows[0].effect
    area, aimed = bool(Area.on(first)), hostile(first) and not reach.forgone
    attacks = aimed and not area and first.range != "perception"
    attacks = attacks and not rules_for(first).needs_no_attack(s, use.who, use.power, reach.target)
    dodged = aimed and can_be_dodged(first) and not has(s, reach.target, "immobile")
    return Strike(
        "",
        use.power,
        reach.target,
        styled(s, use.who, aim.style, blows),
        "attack" if attacks else "dodge" if dodged else "effect",
        power(s, use.who, use.power).descriptors,
        tuple(starmap(Term, reach.attack_terms)),
        aim.group,
        area,
        reach.forgone,
        took=any(each.duration != "instant" and each.range == "personal" for each in aim.effects),
        style=aim.style,
        who=use.who,
    )


def strikes_of(s: State, use: Use) -> tuple[Strike, ...]:
    reaches = reached(s, use)
    aimless = not (use.target or use.again or s.of(Aim, use.who).object)
    if aimless and rules_for(first := _leading(s, use)).for_user:
        reaches = [Reach(use.who, ((first, use.rank),))]
    return tuple(_strike(s, use, reach) for reach in reaches if reach.effects)


@section.on(USE_RESOLVES)
def _send_out(d: Draft, use: Use) -> None:
    for strike in strikes_of(d, use):
        strike.start(d)


def odds_of_step(s: State, strike: Strike, seat: str) -> Odds | None:
    """The whole chance where the seat knows both sides, and otherwise that of each total of its own."""
    if seat == GM or (is_hero(s, strike.source) and is_hero(s, strike.target)):
        chance, of = strike.chance(s), rules_for(strike.blows[0].effect).goal
        if chance is not None and strike.step == "dodge":
            return Odds(1 - chance, "to dodge")
        return None if chance is None else Odds(chance, "to hit" if strike.step == "attack" else of)
    own = next((each for each in strike.contest(s)[:2] if each and is_hero(s, each.who)), None)
    if own is None or strike.sweeps(s):
        return None
    return own.ladder(s)


def odds_to_hit(s: State, use: Use, seat: str) -> Odds | None:
    """Of a declared use's attack check, if it has one. An Immunity is not given away."""
    reach = Reach(use.target, ((_leading(s, use), use.rank),), attack_terms(s, use, use.target))
    strike = _strike(s, use, reach)
    return odds_of_step(s, strike, seat) if strike.step == "attack" else None


def _use_up(d: Draft, who: str, offered: Sequence[Keypad]) -> None:
    """Real dice that turn out not to be needed are no mistake of the thrower's."""
    for _ in offered[len(d.chance.throws) : len(d.chance.given)]:
        d.chance.roll(who, CHECK(d).dice)


def _closed(s: State, these: list[Strike]) -> State:
    d = Draft(s)
    for each in these:
        each.close_rolls(d)
    return d


@section.move
class Clash(Opposed):
    """Throw both sides' dice for the next step of an attack, the attacker's first, closing the last step.
    Either side may. For the attacker it also resolves their declared use."""

    verb, rule, hurries = "clash", "PC-3", True
    places = "card"

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        move = cls(who=who, seat=seat)
        if flicker := flicker_of(s, who):
            yield Offer(move, flicker.step_label(s), flicker.key)
            return
        ahead, strike = move._next(s)
        if strike is None or any(move.forbid(s)):
            return
        if use := move._declared(s):
            yield Offer(move, strike.step_label(ahead), use.key, note=f"This resolves {use.power}.")
            return
        if who == strike.lead or not plays(s, seat, strike.lead):
            shown = opened(s, Strike, strike.id)
            shown = shown if shown and shown.card(s, seat) else move._mine(s)[0]
            # It stands on the roll that this seat is looking at: its own, or else the latest.
            rolls = [each for each in children(s, shown) if each.card(s, seat)]
            under = max(rolls, key=lambda each: (plays(s, seat, each.who), each.order), default=shown)
            yield Offer(move, strike.step_label(ahead), under.key)

    def _mine(self, s: State) -> list[Strike]:
        return [each for each in strikes(s) if each.involves(self.who)]

    def _declared(self, s: State) -> Use | None:
        use = opened(s, Use, self.who)
        return use if use and use.target and not use.again and not self._waiting(s)[1] else None

    def _waiting(self, s: State) -> tuple[State, Strike | None]:
        """The table once the last step has closed, and what is next for this character then."""
        mine = self._mine(s)
        if any(children(s, each) for each in mine):
            # A draft tells its own watcher what is read from it, so no other watcher may have this one.
            s = s.once((_closed, id(s.watcher), *mine), partial(_closed, s, mine))
            mine = self._mine(s)
        return s, mine[0] if mine else None

    def _next(self, s: State) -> tuple[State, Strike | None]:
        """As `_waiting`, or else how the declared use looks to start. An Immunity is not given away."""
        if not (use := self._declared(s)):
            return self._waiting(s)
        willing = use.target == use.who or use.target in s.of(Aim, use.who).forgone
        strike = _strike(s, use, Reach(use.target, ((_leading(s, use), use.rank),), (), willing))
        return s, strike if strike.step != "effect" or rolled_for(strike.blows[0].effect, willing) else None

    def forbid(self, s: State) -> Iterator[Reason]:
        if flicker_of(s, self.who):
            return
        rolls = [roll for each in self._mine(s) for roll in children(s, each) if isinstance(roll, Roll)]
        if not all(roll.knows_result(self.seat) for roll in rolls):
            yield Reason("T-10", "The GM has yet to announce or close the last roll.", firm=True)
        elif (use := self._declared(s)) and counters_against(s, use):
            yield Reason("T-2", f"A counter against {use.power} has yet to close.", firm=True)
        elif countered := [each for each in self._mine(s) if being_countered(s, each)]:
            yield Reason("T-2", f"A counter against {countered[0].power} has yet to close.", firm=True)
        elif not self._next(s)[1]:
            yield Reason("PC-3", f"No attack has a roll left for {name(s, self.who)} to make.", firm=True)

    def throws(self, s: State) -> Sequence[Keypad]:
        if flicker := flicker_of(s, self.who):
            return flicker.step_throws(s)
        ahead, strike = self._next(s)
        keypads = strike.keypads(ahead) if strike else []
        if keypads and taking_dice(s, self) and (own := self.own_side(s)):
            del keypads[0 if strike and strike.contest(ahead).mine == own else -1]
        return keypads

    def own_side(self, s: State) -> Side | None:
        ahead, strike = self._next(s)
        sides = strike.contest(ahead)[:2] if strike and not strike.sweeps(ahead) else ()
        return next((each for each in sides if each and each.who == self.who), None)

    def odds(self, s: State) -> Odds | None:
        if flicker_of(s, self.who):
            return None
        if use := self._declared(s):
            if not (self.by_gm or is_hero(s, use.target)):
                return None
            use.finish(s := Draft(s))
        ahead, strike = self._waiting(s)
        return odds_of_step(ahead, strike, self.seat) if strike else None

    def stamp(self, s: State) -> str:
        if flicker := flicker_of(s, self.who):
            return flicker.power
        # Another target's step changes nothing here, so two can tap at once.
        return f"roll {s.of(Roll, self.who).nth}, steps {[each.steps for each in self._mine(s)]}"

    def apply(self, d: Draft) -> None:
        if flicker := flicker_of(d, self.who):
            flicker.finish(d)
            return
        offered, use = self.throws(d), self._declared(d)
        for each in self._mine(d):
            each.close_rolls(d)
        if use:
            use.finish(d)
        if mine := self._mine(d):
            mine[0].finish(d)
        _use_up(d, self.who, offered)


@section.move
class Punch(Declaring, MakesRoll):
    """Attack unarmed, as a standard action: close Damage at the rank of your Strength."""

    verb, rule = "attack", "PC-3"
    kinds = ("attack",)
    places = "turn more"
    target: Annotated[str, Name("Target", others=True)]
    power_attack: styles.PowerTrade = None
    accurate_attack: styles.AccurateTrade = None
    all_out_attack: styles.AllOutTrade = None
    defensive_attack: styles.DefensiveTrade = None
    charge: styles.Charge = False
    slam: styles.Slam = False
    finishing: styles.Finishing = False
    team: styles.Team = False
    team_last: styles.TeamLast = False

    @classmethod
    def offers(cls, s: State, who: str, seat: str) -> Iterator[Offer]:
        if target := likeliest_target(s, who, seat):
            move = cls(target, who=who)
            more = move.styles_open(s, seat)
            offer = Offer(move, move.caption(s), MORE, ("target",), note=attack_note(s, who), advanced=more)
            effects = (each for held in powers(s, who) for each in build(s, who, held.name).effects)
            leads = acting(s) == who and not is_mob(s, who) and not any(map(attacks_in_turn, effects))
            yield leading(s, offer) if leads else offer

    def caption(self, s: State) -> str:
        return f"Attack {mention(s, self.target)} unarmed"

    def forbid(self, s: State) -> Iterator[Reason]:
        if self.target == self.who:
            yield Reason("PC-3", "Nobody attacks themselves.", firm=True)
        yield from cannot_move(s, self.who)
        yield from self._swing(s).forbid(s, styles.style_of(self))
        yield from cannot_touch(s, self.who)

    def price(self, s: State) -> Iterable[Cost]:
        return action(s, self.who, "standard", self.rule)

    def _effect(self, s: State) -> Effect:
        return plain_blow(trait(s, self.who, "strength"))

    def _strike(self, s: State) -> Strike:
        effect, style = self._effect(s), styles.style_of(self)
        blows = styled(s, self.who, style, [Blow(effect, effect.rank)])
        return Strike("", "", self.target, blows, "attack", style=style, who=self.who)

    def _swing(self, s: State) -> Swing:
        effect = self._effect(s)
        return Swing(self.who, (self.target,), Blow(effect, effect.rank))

    def styles_open(self, s: State, seat: str) -> tuple[str, ...]:
        return self._swing(s).open_to(s, seat)

    def throws(self, s: State) -> Sequence[Keypad]:
        return self._strike(s).keypads(s)

    def odds(self, s: State) -> Odds | None:
        odds = odds_of_step(s, self._strike(s), self.seat)
        return odds and odds._replace(note=f"Against {mention(s, self.target)}")

    def felt(self, s: State) -> Strike | None:
        """None if its target is immune."""
        blow = (strike := self._strike(s)).blows[0]
        rank = rank_felt(s, self.target, self.who, (), blow.effect, blow.rank)
        return None if rank is None else replace(strike, blows=(Blow(blow.effect, rank),))

    def send(self, d: Draft) -> Strike | None:
        """Make it, up to its attack check."""
        strike = self.felt(d)
        take_stance(d, self.who, styles.style_of(self))
        return strike and begin(d, strike)

    def apply(self, d: Draft) -> None:
        if strike := self.send(d):
            strike.finish(d)
        else:
            d.say(f"{subject(d, self.target, 'is')} immune to {possessive(mention(d, self.who))} punch.")
            _use_up(d, self.who, self.throws(d))
