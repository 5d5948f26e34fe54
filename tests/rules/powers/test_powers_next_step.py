"""What is put first in a turn, and what the form of an attack says before it is made."""

from playing import offers, play, seat_of

from derring.core.state import GM

CAST = """game powers
hero Ash strength=4 ranged-attack=5
npc Brute dodge=5
power Ash Glide effect=Flight rank=2
"""
BOLT = "power Ash Bolt rank=6 range=ranged\n"
FIGHT = "fight Ash Brute\n"


def large(host):
    return [each.label for each in host.view(seat_of(host, "Ash")).offers if each.place == "main"]


def test_the_likeliest_attack_is_first_while_the_turn_has_room_for_it():
    assert large(play(CAST + FIGHT)) == ["Attack Brute unarmed", "Roll"]
    host = play(CAST + BOLT + FIGHT)
    assert large(host) == ["Use Bolt at Brute", "Roll"]
    assert large(play("Ash aim Brute", host)) == ["Roll"]


def test_whoever_cannot_act_is_not_led_to_attack():
    assert large(play(CAST + BOLT + FIGHT + "inflict Ash stunned")) == ["Roll"]


def test_a_powers_odds_are_given_before_it_is_declared_and_keep_the_npcs_dodge_back():
    host = play(CAST + BOLT + FIGHT)

    def odds(seat):
        return next(each.odds.text for each in offers(host, "use", seat) if "Bolt at" in each.label)

    assert odds(seat_of(host, "Ash")) == "63% to reach 5"
    before = odds(GM)
    play("Ash use Bolt at Brute", host)
    assert [each.odds.text for each in offers(host, "clash", GM)] == [before]


def test_powers_that_share_a_reminder_are_named_together():
    senses = "".join(f"power Ash {name} effect=Senses rank=1\n" for name in ("Nose", "Ear"))
    assert play(CAST + senses + FIGHT).view(GM).log[-1].text == "For the GM: Nose and Ear: Senses."
