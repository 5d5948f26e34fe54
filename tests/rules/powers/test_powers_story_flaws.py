"""Story flaws, and the GM's `flaw` (PP-6)."""

import pytest
from playing import offer, offers, play, refusal, seat_of

from derring.core.state import GM


def fight(build, then=""):
    cast = "game powers\nhero Ash strength=5 close-attack=2\nnpc Brute stamina=2"
    return play(f"{cast}\npower {build}\nsession\nfight Ash Brute\n{then}")


def notes(host, seat=GM):
    return [line for each in host.view(seat).waiting for line in each.card.lines if "For the GM" in line]


WARD = 'Brute Ward effect=Protection rank=8 modifiers=Limited limit="only against fire"'
PUNCH = "Ash attack Brute [000] [000]\nclose"


def test_a_guards_flaw_is_before_the_gm_alone_while_it_would_count():
    host = fight(WARD, f"expect Brute.Ward.notice = no\n{PUNCH}\nexpect Brute.Ward.notice = yes")
    assert notes(host) == ["For the GM: Brute has Ward: Limited (only against fire)."]
    assert not notes(host, seat_of(host, "Ash"))
    assert not offers(host, "flaw", seat_of(host, "Ash"))
    play("Ash clash [000] [000]\nclose\nexpect Brute.Ward.notice = no\nexpect Brute.hp = 6", host)


def test_flaw_leaves_it_out_until_next():
    host = fight(WARD, PUNCH)
    play(offer(host, "Flaw: Leave Ward out").line, host)
    play("expect Brute.toughness = 2\nrefuse PP-6 flaw Brute Ward\nnext\nexpect Brute.Ward.notice = no", host)
    assert not [tag for each in host.view(GM).characters for tag in each.tags if "left out" in tag.text]


def test_outside_a_fight_too():
    fight(WARD, "end-fight\nflaw Brute Ward\nexpect Brute.toughness = 2\nnext\nexpect Brute.toughness = 8")


def test_a_guard_that_would_not_count_has_no_notice():
    then = "power Ash Daze effect=Affliction rank=3 range=perception defense=will\nAsh use Daze at Brute"
    assert not notes(fight(WARD, f"{then}\nexpect Brute.Ward.notice = no"))


@pytest.mark.parametrize(("descriptor", "notice"), [("fire", "yes"), ("cold", "no")])
def test_an_immunity_has_its_notice_before_the_use_resolves(descriptor, notice):
    then = f"power Ash Bolt rank=3 descriptors={descriptor}\nAsh use Bolt at Brute"
    build = "Brute Hide effect=Immunity rank=5 against=fire modifiers=Quirk"
    fight(build, f"{then}\nexpect Brute.Hide.notice = {notice}")


@pytest.mark.parametrize(
    ("modifiers", "notice"),
    [
        ("Limited", "yes"),
        ("Quirk", "yes"),
        ("Side Effect", "yes"),
        ("Area", "yes"),
        ("Area, Selective", "no"),
        ("Subtle", "no"),
        ("Tiring", "no"),
        ("Inaccurate", "no"),
    ],
)
def test_which_declared_powers_have_a_notice(modifiers, notice):
    then = f"expect Ash.It.notice = no\nAsh use It at Brute\nexpect Ash.It.notice = {notice}"
    fight(f'Ash It rank=4 modifiers="{modifiers}"', then)


def test_flaw_cancels_a_declared_use_with_its_costs_paid():
    host = fight('Ash It rank=4 modifiers="Limited, Ammunition" shots=2', "Ash use It at Brute\nflaw Ash It")
    play("expect Ash.use.result = cancelled\nexpect Ash.It.shots = 1\nrefuse T-1 Ash act standard", host)


def test_nothing_waits_for_it_and_a_late_flaw_stops_the_attack():
    host = fight("Ash It rank=9 modifiers=Limited")
    host.play("Ash use It at Brute", seat_of(host, "Ash"))
    host.play("Ash clash [+00] [000]", seat_of(host, "Ash"))
    play("flaw Ash It\nrefuse PP-6 Ash use It at Brute\nnext\nexpect Brute.hp = 6", host)


def test_only_the_gm_says_it():
    host = fight(WARD)
    assert refusal(host, "flaw Brute Ward", seat_of(host, "Ash")).reasons
