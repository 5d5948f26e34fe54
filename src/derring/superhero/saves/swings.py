"""What the lines that roll to hit have in common."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from derring.core.draft import Draft
from derring.core.move import Cost, Keypad, Odds
from derring.core.panels import Term
from derring.core.pending import begin, children, end, opened
from derring.core.state import State
from derring.errors import Reason
from derring.play.characters.character import Name, mention, subject
from derring.play.characters.lastings import lasting
from derring.play.fights.clock import Able, action
from derring.play.powers.power import PowerName, power, rank_now
from derring.play.powers.uses import Use
from derring.play.rolls.roll import close_roll, open_roll
from derring.play.rolls.roll_moves import Rolling
from derring.superhero import styles
from derring.superhero.blows import Blow
from derring.superhero.defenses import hostile
from derring.superhero.feats.takedown_attack import follows_through
from derring.superhero.modifiers.area import Area
from derring.superhero.saves.attacks import Attack, attack_terms, keypads, odds_to_hit, own_terms
from derring.superhero.saves.bounds import bad_trades, suits
from derring.superhero.saves.hits import after_feint
from derring.superhero.saves.hooks import ATTACKS, FREE_ATTACK
from derring.superhero.saves.shots import Shot, plain_damage
from derring.superhero.saves.sprays import Spray, keep_the_rest, shot_at, spray_at
from derring.superhero.saves.uses import blows_of, first_effect
from derring.superhero.saves.volleys import count_in_volley, in_volley
from derring.superhero.stances import CHARGE, STANCE, cannot_charge, stance_of, take_stance
from derring.superhero.trades import trade_homes
from derring.superhero.uses.aims import Aim, targets

_REST_OF_A_CHARGE = {"standard": "move", "move": "standard"}
"""What makes a full action of one that has been paid for."""


class Swing(Rolling):
    """A standard action, unless a declared use has paid for it."""

    hurries = shares_action = True
    kinds = ("attack",)
    target: Annotated[str, Name("Target", others=True)]
    with_: Annotated[str, PowerName("With the declared power", after="with")] = ""
    power_attack: styles.PowerTrade = None
    accurate_attack: styles.AccurateTrade = None
    all_out_attack: styles.AllOutTrade = None
    defensive_attack: styles.DefensiveTrade = None
    charge: styles.Charge = False
    stance: styles.Stance = ""

    def style(self, s: State) -> styles.Style:
        """A stance counts on every attack for as long as it is held."""
        style, held = styles.style_of(self), stance_of(s, self.who)
        return replace(style, stance=held) if held and not self.stance else style

    def styles_open(self, s: State) -> tuple[str, ...]:
        """The fields of a style that this line's form should show."""
        shot = self.shot(s)
        shown = [each.field for each in trade_homes() if each.most(s, self.who) and suits(each, shot)]
        if not any(self._bad_charge(s, shot)):
            shown.append("charge")
        if styles.STYLES(s).stances and not stance_of(s, self.who):
            shown.append("stance")
        return tuple(shown)

    def typed_bonus(self) -> int | None:
        """What stands for the sheet's attack bonus, if anything."""
        return None

    def use(self, s: State) -> Use | None:
        use = opened(s, Use, self.who) if self.with_ else None
        return use if use and use.power == self.with_ else None

    def spray(self, s: State) -> Spray | None:
        return spray_at(s, self.who, self.with_, self.target) if self.with_ and not self.use(s) else None

    def _one_of_several(self, s: State) -> Shot | None:
        """Its share of a use at several targets."""
        if (use := self.use(s)) and use.others and s.get(Aim, self.who):
            return shot if (shot := shot_at(s, use, self.target)).blows else None
        return spray.shot if (spray := self.spray(s)) else None

    def rank(self, s: State) -> int:
        """Of the power, as it was declared or would be."""
        return use.rank if (use := self.use(s)) else rank_now(s, self.who, power(s, self.who, self.with_))

    def blows(self, s: State) -> tuple[Blow, ...]:
        if not self.with_:
            return plain_damage(ATTACKS(s).unarmed(s, self.who))
        if one := self._one_of_several(s):
            return one.blows
        if hostile(effect := first_effect(s, self.who, self.with_)):
            return blows_of(s, self.who, self.with_, self.rank(s))
        return plain_damage(self.rank(s), "ranged" if effect.range == "ranged" else "close")

    def shot(self, s: State) -> Shot:
        shot = Shot(self.who, self.target, self.blows(s), self.with_, self.style(s))
        return replace(shot, spread=one.spread) if self.with_ and (one := self._one_of_several(s)) else shot

    def terms(self, s: State, shot: Shot) -> list[Term]:
        return attack_terms(s, shot, self.typed_bonus())

    def roll_label(self, s: State) -> str:
        return f"an attack on {mention(s, self.target)}"

    def odds(self, s: State) -> Odds | None:
        if open_roll(s, self.who):
            self.prepare(s := Draft(s, mover=self.who))
        return odds_to_hit(s, shot := self.shot(s), self.terms(s, shot), self.seat)

    def _bad_charge(self, s: State, shot: Shot) -> Iterator[Reason]:
        if (effect := shot.blows[0].effect).range != "close":
            yield Reason("PP-12", "A charge needs a close attack.", firm=True)
        if self.with_ and follows_through(s, self.who):
            yield Reason("PP-12", "A free attack cannot be a charge.")
        yield from cannot_charge(s, self.who, effect)

    def _bad_style(self, s: State) -> Iterator[Reason]:
        shot = self.shot(s)
        yield from bad_trades(s, shot, sum(each.amount for each in own_terms(s, shot, self.typed_bonus())))
        if self.charge:
            yield from self._bad_charge(s, shot)
        if (held := stance_of(s, self.who)) not in ("", shot.style.stance):
            yield Reason("PP-12", f"{subject(s, self.who, 'keeps')} the {held} stance for a round.")

    def forbid(self, s: State) -> Iterator[Reason]:
        if styles.style_of(self) != styles.PLAIN:
            yield from self._bad_style(s)
        if self.target == self.who:
            yield Reason(self.rule, "Nobody attacks themselves.", firm=True)
        if not self.with_:
            return
        if Area.on(first_effect(s, self.who, self.with_)):
            yield Reason("SP-11", f"The power {self.with_} has an Area, and needs no attack roll.", firm=True)
        yield from self.undeclared(s)

    def undeclared(self, s: State) -> Iterator[Reason]:
        """Why the power that is named is not ready for this roll."""
        if self.spray(s):
            return
        if not (use := self.use(s)):
            why = f"Declare the use of {self.with_} first, so that others can counter it."
            yield Reason(self.rule, why, firm=True)
        elif children(s, use):
            yield Reason("T-2", f"A counter against {use.power} has yet to close.", firm=True)
        if use and use.target and self.target not in targets(use):
            yield Reason(self.rule, f"The power {use.power} was aimed at {mention(s, use.target)}.")

    def is_paid_for(self, s: State) -> bool:
        """Whether the use of a power has paid for it. Switching on one that is no attack has not."""
        if not self.with_:
            return False
        is_attack = hostile(first_effect(s, self.who, self.with_))
        return is_attack or power(s, self.who, self.with_).action in ("standard", "full")

    def _price_of_charge(self, s: State) -> Iterable[Cost]:
        """A full action, less what has been paid. A mob's members run in together."""
        paid = "standard" if in_volley(s, self.who) else ""
        if paid and lasting(s, self.who, STANCE, CHARGE):
            return [Able(self.who)]
        if self.is_paid_for(s):
            paid = power(s, self.who, self.with_).action
        return action(s, self.who, _REST_OF_A_CHARGE.get(paid, "full"), "PP-12")

    def price(self, s: State) -> Iterable[Cost]:
        if self.charge and styles.STYLES(s).full_charge:
            return self._price_of_charge(s)
        if self.is_paid_for(s):
            return [Able(self.who)]
        if free := FREE_ATTACK(s, self.who, self.with_, self.target):
            return [Able(self.who), free[0]]
        return action(s, self.who, "standard", self.rule)

    def throws(self, s: State) -> Sequence[Keypad]:
        return keypads(s, self.shot(s))

    def apply(self, d: Draft) -> None:
        close_roll(d, self.who, ends_round=False)
        attack = begin(d, Attack("", after_feint(d, shot := self.shot(d)), who=self.who))
        terms = self.terms(d, shot)
        if spray := self.spray(d):
            end(d, spray)
        elif use := self.use(d):
            keep_the_rest(d, use, self.target)
            use.finish(d)
        volley = "" if spray else count_in_volley(d, self.who)
        take_stance(d, self.who, attack.shot.style)
        d.headline = len(d.said)
        attack.throw(d, terms, self.roll_label(d), volley)
