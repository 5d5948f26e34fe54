"""Phases are conserved over random legal play. DERRING_SEEDS=50 plays more.

The ledger is the test's own: it is kept from Speed and from the prices that offers show before the tap.
"""

import os
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import pytest
from helpers.phase_table import table
from playing import play

from derring.core.state import GM

MOVES = 250
NAMES = ("Ash", "Bex", "Guard")
REC = 1
MUST_COME_UP = {"abort", "defend", "interruption", "unstun", "forgo", "speed", "effort surge"}
WEIGHTS = {
    "act": 1,
    "defend": 1.5,
    "abort": 2,
    "unstun": 12,
    "recover": 1,
    "claim": 0.5,
    "first": 9,
    "withdraw": 1,
    "resume": 3,
    "effort surge": 2,
    "forgo": 1,
}


def phases_in(price):
    """The phases in an itemised price, such as ("1 action", "1½ Dodge", "3 END")."""
    items = [re.match(r"(\d*)(½?) (?!END)", item) for item in " + ".join(price).split(" + ")]
    return sum(int(item[1] or 0) + Fraction(len(item[2]), 2) for item in items if item)


@dataclass
class Ledger:
    speed: int
    gained: Fraction = 0
    spent: Fraction = 0
    forgone: Fraction = 0
    lost: Fraction = 0
    borrowed: Fraction = 0
    this_turn: Fraction = 0
    untaken: Fraction = 0
    started: bool = False
    recoveries: int = 0

    @property
    def held(self):
        return self.gained - self.spent - self.forgone - self.lost + self.borrowed

    def change_speed(self, speed):
        change, self.speed = speed - self.speed, speed
        if self.started:
            due = change - self.untaken
            taken = max(due, 0) if change > 0 else max(change, -self.held)
            self.untaken = taken - due
            self.gained += taken

    def pay(self, price):
        from_held = min(price, self.held)
        self.this_turn += from_held
        self.borrowed += price - from_held
        self.spent += price

    def start_turn(self, keep):
        shortfall = max(min(2, self.speed) - self.this_turn, 0)
        kept = min(max(self.held - shortfall, 0), self.speed) if keep else 0
        self.lost += self.held - kept
        self.gained += self.speed
        self.this_turn = min(self.borrowed, self.held)
        self.borrowed -= self.this_turn
        self.untaken, self.started = 0, True
        self.recoveries += 1


def take_an_offer(host, books, random):
    """Tap one allowed offer, having first written down what it said that it would cost."""
    shown = host.view(GM, NAMES).offers
    allowed = [each for each in shown if each.verb in WEIGHTS and each.line and not each.reasons]
    if not allowed:
        return "nothing"
    [offer] = random.choices(allowed, [WEIGHTS[each.verb] for each in allowed])
    price, book = phases_in(offer.price), books.get(offer.who)
    if price:
        assert price <= book.held or offer.verb == "abort", f"{offer.line} is offered, but cannot be paid for"
        book.pay(price)
    if offer.verb == "forgo":
        book.forgone += Fraction(offer.line.split()[-1].strip('"'))
    elif offer.verb == "effort surge":
        book.gained += 1
    elif offer.verb == "recover":
        book.recoveries += 1
    host.play(offer.line)
    return "interruption" if any("interrupt" in item for item in offer.price) else offer.verb


def make_a_move(host, books, random, keep):
    who, chance = random.choice(NAMES), random.random()
    if chance < 0.14:
        host.play("next")
        books[host.fact("turn")].start_turn(keep)
        return "next"
    if chance < 0.19:
        # Often by way of Speed 1, which may take more phases than there are.
        for speed in [1] * random.randint(0, 1) + [random.randint(1, 7)]:
            host.play(f"set {who}.spd {speed}")
            books[who].change_speed(speed)
        return "speed"
    if chance < 0.22:
        host.play(f"inflict {who} stunned")
        return "stun"
    return take_an_offer(host, books, random)


@pytest.mark.parametrize("seed", range(int(os.environ.get("DERRING_SEEDS", "1"))))
@pytest.mark.parametrize("held", ["lapse", "keep"])
@pytest.mark.parametrize("others", ["", "abort-cost 0.5,attack-ends-phase no,late-defense half-phase"])
def test_phases_are_conserved_and_each_turn_has_one_free_recovery(held, others, seed):
    random, keep = Random(f"{held} {others} {seed}"), held == "keep"
    books = {who: Ledger(random.randint(1, 6)) for who in NAMES}
    traits = {
        who.lower(): f"spd={book.speed} dex={random.randint(10, 12)} rec={REC} end=999"
        for who, book in books.items()
    }
    host = table(
        **traits, ruling=f"held-phases {held},effort-fatigue 0,{others}", game="phase-turns +extra-effort"
    )
    # END starts empty and is never spent, so it counts the recoveries.
    play("\n".join([*(f"set {who}.end 0" for who in NAMES), "fight Ash Bex Guard"]), host)
    books["Ash"].start_turn(keep)

    made = Counter()
    while made.total() < MOVES or not made.keys() >= MUST_COME_UP:
        assert made.total() < 8 * MOVES, f"Never played: {MUST_COME_UP - made.keys()}"
        made[make_a_move(host, books, random, keep)] += 1
        for who, book in books.items():
            left, debt = (Fraction(host.fact(f"{who}.{each}")) for each in ("phases", "debt"))
            assert book.gained == book.spent + left + book.forgone + book.lost - debt
            assert left >= 0
            assert debt == book.borrowed
            assert host.fact(f"{who}.end") == REC * book.recoveries
