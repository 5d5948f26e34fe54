"""Making each listed attack work as printed, whether or not the power behind it was understood."""

import re

from derring.core.text import fold, signed
from derring.importers.pasted.attacks import Attack
from derring.importers.pasted.claims import Reading
from derring.importers.pasted.effects import Effects, Part
from derring.importers.pasted.powers import Listed, same_name
from derring.importers.pasted.spans import COMMA
from derring.importers.pasted.trial import Trial
from derring.importers.texts import unique
from derring.play.characters.character import listed
from derring.play.powers.power import power
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.defenses import hostile
from derring.superhero.modifiers.strength_based import StrengthBased
from derring.superhero.saves.attacks import attack_terms
from derring.superhero.saves.shots import Shot, plain_damage
from derring.superhero.saves.uses import blows_of, first_effect, needs_attack_roll
from derring.superhero.specialties import CRITICAL, SPECIALIZATION, ranks_for

_MOST_DETAILS = 12
_SUBJECT = re.compile(r"([^()]+) \((.+)\)")
UNARMED = ("unarmed", "unarmed attack")
_DAMAGE_BASE, _OTHER_BASE = 15, 10
"""What a printed difficulty adds to the rank."""


class Arms:
    def __init__(
        self, r: Reading, trial: Trial, effects: Effects, powers: list[Listed], attacks: list[Attack]
    ) -> None:
        self.r, self.trial, self.effects, self.powers = r, trial, effects, powers
        self.built = effects.built
        self.names = {"unarmed", *(fold(each.name) for each in powers)}
        self.used: set[str] = set()
        self.skills = listed(trial.table, trial.who, "skills").items
        """As printed."""
        self.attacks = {fold(each.name) for each in attacks}
        self.aside: dict[str, int] = {}
        """The rank of each power that left its name to an attack."""
        self.settled: set[str] = set()
        """The ranges at which some attack has its bonus already."""

    def fit(self, attack: Attack) -> None:
        self.r.passages.append(attack.span)
        if fold(attack.name) == "grab":
            self.r.claim(attack.span, "The grab action, which the table works out")
            return
        unarmed = fold(attack.name) in UNARMED
        called = self._unarmed(attack) if unarmed else self._own(attack) or self._made(attack)
        if called is None:
            return
        self.used.add(fold(called))
        blow = self._shot(called).blows[0]
        rolled = needs_attack_roll(blow.effect)
        if attack.bonus is not None and rolled:
            self._bonus(attack, called, attack.bonus)
        if (more := attack.critical - self._ranks(CRITICAL, called)) > 0:
            self.trial.add_ranks("feats", (f"{CRITICAL} ({called or 'Unarmed'})", more))
        bonus = f" {signed(self._adds(called))}" if rolled else ""
        read_as = f"Attack: {called or 'Unarmed'}{bonus}, {blow.effect.range}, rank {blow.rank}"
        for span in attack.spans:
            self.r.claim(span, read_as)

    def _shot(self, called: str) -> Shot:
        s, who = self.trial.table, self.trial.who
        if not called:
            return Shot(
                who, who, plain_damage(self.trial.trait("strength" if self.built else "damage-bonus"))
            )
        return Shot(who, who, blows_of(s, who, called, power(s, who, called).rank), called)

    def _adds(self, called: str) -> int:
        return sum(each.amount for each in attack_terms(self.trial.table, self._shot(called)))

    def _ranks(self, feat: str, called: str) -> int:
        return ranks_for(self.trial.table, self.trial.who, feat, called or "unarmed")

    def _rank(self, attack: Attack, is_damage: bool) -> int | None:
        """A difficulty counts the Strength that a rank such as `Strength-based Damage 3` leaves out."""
        if attack.difficulty is None or (attack.rank is not None and not is_damage):
            return attack.rank
        rank = attack.difficulty - (_DAMAGE_BASE if is_damage else _OTHER_BASE)
        return rank if attack.rank is None else max(rank, attack.rank)

    def _unarmed(self, attack: Attack) -> str | None:
        """Empty if it is the plain one. A harder blow is a power."""
        rank, plain = self._rank(attack, True), self._shot("").blows[0].rank
        if rank is None or rank == plain:
            return ""
        if not self.built:
            self.r.differs(attack.span, "Unarmed damage", rank, plain)
            self.trial.shift("damage-bonus", rank - plain)
            return ""
        if attack.bonus is not None:
            self._bonus(attack, "", attack.bonus)
        attack.name = "Unarmed Strike"
        self.r.warn(
            f"Unarmed is printed at rank {rank}, not Strength's {plain}. Use Unarmed Strike.", attack.span
        )
        return self._made(attack)

    def _own(self, attack: Attack) -> str | None:
        """The power of that name, if it makes such an attack. It takes the printed rank."""
        held = next((each for each in self.powers if same_name(each.name, attack.name)), None)
        held = held or self._unnamed(attack)
        if not held or fold(held.name) in self.used:
            return None
        effect = first_effect(self.trial.table, self.trial.who, held.name)
        is_damage = effect.defense == "toughness" or DEFAULT_EFFECT in (effect.name, effect.home)
        same = attack.effect in ("", effect.name, held.parts[0].effect) or (
            attack.effect == DEFAULT_EFFECT and is_damage
        )
        reaches = effect.range != "personal" and attack.reach in ("", effect.range)
        if not (same and reaches and hostile(effect)):
            self._step_aside(held)
            return None
        rank, now = self._rank(attack, is_damage), self._shot(held.name).blows[0].rank
        if rank is not None and rank != now:
            held.parts[0].rank += rank - now
            if self.trial.give(held.extra()):
                return None
            self.r.differs(attack.span, f"The rank of {held.name}", rank, now)
        self._describe(attack, Part(held.parts[0].effect, held.parts[0].rank), held.parts[0])
        return held.name

    def _unnamed(self, attack: Attack) -> Listed | None:
        """A power that is listed only as `Damage 1` takes the name of an attack at its rank and range."""
        held = next((each for each in self.powers if each.name == DEFAULT_EFFECT), None)
        if not held or fold(held.name) in self.attacks or attack.effect not in ("", DEFAULT_EFFECT):
            return None
        blow = self._shot(held.name).blows[0]
        if (blow.rank, blow.effect.range) != (self._rank(attack, True), attack.reach or "close"):
            return None
        self._rename(held, attack.name)
        return held

    def _rename(self, held: Listed, wanted: str) -> None:
        was, held.name = held.name, unique(wanted, self.names)
        alternates = (each.extra() for each in self.powers if each.primary is held)
        self.trial.rename(was, [held.extra(), *alternates])
        self.names.discard(fold(was))

    def _step_aside(self, held: Listed) -> None:
        """A power that is not the attack of its name leaves that name to the attack."""
        was = held.name
        self._rename(held, f"{was} Power")
        self.aside[fold(was)] = held.parts[0].rank
        self.r.warn(
            f"The power {was} is not the attack of that name, so it is called {held.name}.", held.span
        )

    def _describe(self, attack: Attack, part: Part, own: Part | None = None) -> None:
        """Read an attack's modifiers. Those that its own power lacks are not understood."""
        part.spans = list(attack.spans)
        for clause in attack.details.split(COMMA)[:_MOST_DETAILS]:
            self.effects.describe(part, clause)
        names = {each.rstrip(" 0123456789") for each in (own or part).modifiers}
        if all(each.rstrip(" 0123456789") in names for each in part.modifiers):
            attack.spans = part.spans

    def _made(self, attack: Attack) -> str | None:
        """A power for an attack that has none."""
        thrown = fold(attack.name).startswith("throw")
        reach = attack.reach or ("ranged" if thrown else "close")
        effect = attack.effect or DEFAULT_EFFECT
        if not self.built and effect == DEFAULT_EFFECT:
            effect = "Strike" if reach == "close" else "Blast"
        nameless = self.built and not attack.effect
        damages = attack.effect in ("", DEFAULT_EFFECT, "Strike", "Blast")
        rank = self._rank(attack, damages and not (nameless and attack.defense))
        part = Part(effect, max(rank or 0, 0))
        unknown = nameless and (rank is None or bool(attack.defense))
        if unknown:  # It can hit and be resisted, and does nothing that the table works out.
            part = Part(
                "Feature",
                part.rank or self.aside.get(fold(attack.name), 1),
                ["Attack"],
                {"action": "standard", "duration": "instant"},
            )
        if attack.reach or not attack.effect or effect == DEFAULT_EFFECT:
            part.words["range"] = reach
        if attack.defense and self.built:
            self.effects.resist(part, attack.span, attack.defense)
        self._describe(attack, part)
        # A blow or a throw at Strength's rank is Strength's, and so needs no equipment.
        by_hand = self.built and (thrown or reach == "close") and not part.modifiers
        if by_hand and part.effect == DEFAULT_EFFECT and 0 < part.rank == self.trial.trait("strength"):
            part.rank, part.modifiers = 0, [StrengthBased.name]
        wanted = f"{reach.title()} {attack.name}" if fold(attack.name) in self.names else attack.name
        held = Listed(unique(wanted, self.names), attack.span, [part], equipment=self.built)
        if refusal := self.trial.give(held.extra()):
            self.r.warn(f"The attack {attack.name} could not be built. {refusal}")
            return None
        if unknown:
            self.r.warn(
                f"The attack {held.name} has no printed effect, so what a hit does is left to the GM.",
                attack.span,
            )
        elif rank is None:
            message = f"The attack {held.name} has no printed rank, so it is {part} until you set one."
            self.r.warn(message, attack.span)
        elif rank < 0:
            self.r.warn(
                f"The attack {held.name} is printed at rank {rank}, and the lowest is {part.rank}.",
                attack.span,
            )
        return held.name

    def _move_skill(self, attack: Attack, skill: str, subject: str, ranks: int) -> bool:
        """A skill that names no attack, as `Ranged Combat (Pistols)`, goes to the one that needs it."""
        spoken_for = self.names | self.attacks
        for each in listed(self.trial.table, self.trial.who, "skills").items:
            found = _SUBJECT.fullmatch(each.name)
            if found and (found[1], each.ranks) == (skill, ranks) and fold(found[2]) not in spoken_for:
                self.trial.add_ranks("skills", (each.name, -ranks))
                self.r.warn(f"{each.name} is now {skill} ({subject}), so that it adds to that.", attack.span)
                return True
        return False

    def _bonus(self, attack: Attack, called: str, printed: int) -> None:
        now, reach = self._adds(called), self._shot(called).blows[0].effect.range
        subject, more = called or "Unarmed", printed - now
        if more and self.built:
            skill = f"{reach.title()} Combat"
            self.trial.add_ranks("skills", (f"{skill} ({subject})", more))
            if self._move_skill(attack, skill, subject, more):
                return
            # Such as Close Combat (Unarmed), for a punch at speed.
            if any(each.name.startswith(skill) and each.ranks == more for each in self.skills):
                return
        elif more:
            odd = 0 if reach in self.settled else more % 2
            focus = f"Attack Focus ({'melee' if reach == 'close' else reach})"
            self.trial.add_ranks("feats", (focus, odd), (f"{SPECIALIZATION} ({subject})", (more - odd) // 2))
        self.settled.add(reach)
        if self._adds(called) != printed:
            message = (
                f"The sheet cannot give {subject} its printed {signed(printed)}. Type that as its bonus."
            )
            self.r.warn(message, attack.span)
        elif more:
            self.r.differs(attack.span, f"The attack bonus of {subject}", signed(printed), signed(now))
