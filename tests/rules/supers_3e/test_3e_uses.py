"""Range (ME-4), keeping powers up (PW-10 to PW-16), and the modifiers that act as a power is used."""

import pytest
from playing import log, offer, play, refusal

from derring.core.state import GM
from derring.errors import Unreadable


def table(powers, lines="", order="Ash Brute"):
    built = "\n".join(f"power {each.strip()}" for each in powers.strip().splitlines())
    host = play("""
        game supers-3e
        hero Ash fighting=6 dexterity=4 strength=4 skills="Technology 6"
        hero Bex
        npc Brute stamina=10 will=2
    """)
    play(f"{built}\nsession\n{f'fight {order}' if order else ''}", host)
    return play(lines, host)


def bolt(modifiers="", more=""):
    return f'Ash Bolt effect=Damage rank=4 range=ranged modifiers="{modifiers}" {more}'


def told(host):
    return " ".join(log(host))


@pytest.mark.parametrize(
    ("modifiers", "edges"),
    [
        ("", (100, 200, 400)),
        ("Extended Range 2", (400, 800, 1600)),
        ("Diminished Range", (40, 100, 200)),
        ("Diminished Range 2", (20, 40, 100)),
        ("Diminished Range 3", (8, 20, 40)),
    ],
)
def test_the_ranges(modifiers, edges):
    short, medium, long = edges
    host = table(bolt(modifiers), f"refuse ME-4 Ash use Bolt at Brute distance={long + 1}", order="")
    for feet, penalty in ((short, 0), (short + 1, -2), (medium, -2), (medium + 1, -5), (long, -5)):
        play(f"Ash use Bolt at Brute distance={feet}\nexpect Ash.use.range-penalty = {penalty}", host)


@pytest.mark.parametrize(
    ("modifiers", "words", "total"),
    [
        ("", "cover=partial", 12),
        ("", "cover=total", 9),
        ("", "concealment=partial", 12),
        ("", "unseen", 9),
        ("", "distance=150 cover=partial concealment=total", 5),
        ("Accurate 2", "", 18),
        ("Inaccurate", "", 12),
    ],
)
def test_what_counts_on_the_attack(modifiers, words, total):
    host = table(bolt(modifiers), f"Ash use Bolt at Brute {words}\nAsh attack Brute with Bolt [10]")
    assert int(host.fact("Ash.roll.total")) == total


def test_close_range_is_five_feet_and_reach_adds_to_it():
    table(
        "Ash Whip effect=Damage rank=4 modifiers=Reach",
        "refuse ME-4 Ash use Whip at Brute distance=11\nAsh use Whip at Brute distance=10",
    )


def test_perception_range_has_no_attack_check_and_needs_its_target_perceived():
    table(
        "Ash Glare effect=Damage rank=4 range=perception",
        """
        refuse ME-4 Ash use Glare at Brute concealment=total
        Ash use Glare at Brute distance=9000
        resolve
        Brute resist [10]
        expect Brute.roll.vs = 19
        """,
    )


def test_strength_counts_once():
    table(
        "Ash Club effect=Damage rank=3 modifiers=Strength-Based",
        """
        Ash use Club at Brute
        Ash attack Brute with Club [10]
        close
        Brute resist [10]
        expect Brute.roll.vs = 22
        """,
    )


def test_linked_effects_share_an_attack_check():
    table(
        bolt() + "\nAsh Bolt add effect=Affliction rank=6 range=ranged defense=will modifiers=Linked",
        """
        Ash use Bolt at Brute
        Ash attack Brute with Bolt [10]
        close
        Brute resist [15]
        expect Brute.roll.vs = 19
        close
        Brute resist [15]
        expect Brute.roll.vs = 16
        """,
    )


def test_a_power_whose_attack_is_its_second_effect():
    table(
        "Ash Suit effect=Protection rank=3\nAsh Suit add effect=Damage rank=7 range=ranged",
        "Ash strike with Suit at Brute [10]\nclose\nBrute resist [10]\nexpect Brute.roll.vs = 22",
    )


def test_a_free_switch_stays_and_a_sustained_effect_lapses():
    table(
        "Ash Field effect=Protection rank=5 duration=sustained",
        """
        Ash use Field
        resolve
        refuse PW-10 Ash stop Field
        refuse PW-14 Ash use Field
        next
        next
        expect Ash.Field.active = yes
        inflict Ash stunned
        next
        expect Ash.Field.active = no
        """,
    )


def test_the_ruling_on_free_switches():
    table(
        "Ash Field effect=Protection rank=5 duration=sustained\nAsh Wings effect=Flight rank=3",
        "ruling free-switches 1\nAsh use Field\nresolve\nrefuse PW-10 Ash use Wings",
    )


@pytest.mark.parametrize(("modifiers", "still_on"), [("", "no"), ("Dynamic", "yes")])
def test_an_alternate_switches_its_primary_off_unless_both_are_dynamic(modifiers, still_on):
    table(
        f'Ash Wings effect=Flight rank=5 modifiers="{modifiers}"\n{bolt(modifiers, "alternate-of=Wings")}',
        f"Ash use Wings\nresolve\nnext\nnext\nAsh use Bolt at Brute\nexpect Ash.Wings.active = {still_on}",
    )


def test_concentration_brings_a_check_each_turn_until_it_is_let_go():
    table(
        bolt(more="duration=concentration"),
        """
        Ash use Bolt at Brute
        Ash attack Brute with Bolt [10]
        close
        Brute resist [15]
        next
        next
        Ash concentrate Bolt
        Brute resist [15]
        expect Brute.roll.vs = 19
        next
        next
        next
        expect Ash.Bolt.active = no
        """,
    )


def test_a_lasting_attack_that_misses_ends():
    lines = "Ash use Bolt at Brute\nAsh attack Brute with Bolt [1]\nclose\nexpect Ash.Bolt.active = no"
    table(bolt(more="duration=concentration"), lines)


def test_a_power_check_and_a_permanent_power():
    table(
        bolt() + "\nAsh Hide effect=Protection rank=3\nBrute Ray effect=Damage rank=4",
        """
        refuse PW-13 Ash use Hide
        Ash check Hide vs 13
        expect Ash.roll.total = 13
        Ash check Bolt against Brute.Ray [10] [10]
        expect Ash.roll.result = failure
        """,
    )


def test_the_willing_need_no_checks():
    host = table(
        "Ash Hex effect=Affliction rank=4 defense=will",
        "Ash use Hex at Bex\nBex forgo-defense\nresolve\nexpect Bex.saves-due = 0",
    )
    assert "the result is the GM's to tell" in told(host)


def test_immunity():
    host = table(
        """
        Ash Glare effect=Damage rank=4 range=perception descriptors=fire
        Brute Hide effect=Immunity rank=10 against=fire
        """,
        "Ash use Glare at Brute\nresolve\nexpect Ash.use.result = immune\nexpect Brute.saves-due = 0",
    )
    assert told(host).count("immune") == 1


def test_a_story_flaw_cancels_a_use():
    lines = """
        Ash use Bolt at Brute
        expect Ash.Bolt.notice = yes
        flaw Ash Bolt
        expect Ash.use.result = cancelled
    """
    table(bolt("Limited"), lines)


def test_a_flawed_guard_is_put_before_the_gm_while_it_counts():
    table(
        "Brute Hide effect=Protection rank=4 modifiers=Limited",
        """
        Ash attack Brute [15]
        close
        expect Brute.Hide.notice = yes
        flaw Brute Hide
        expect Brute.toughness = 10
        """,
    )


@pytest.mark.parametrize("modifier", ["Sense-Dependent", "Feedback", "Secondary Effect", "Side Effect"])
def test_the_gm_is_reminded_of_what_is_not_worked_out(modifier):
    host = table(bolt(modifier), "Ash use Bolt at Brute")
    assert f"For the GM: Bolt: {modifier}." in str(host.view(GM))


def test_a_reaction_is_put_before_the_gm_and_costs_no_action():
    host = table("Brute Spikes effect=Damage rank=3 action=reaction", "Ash attack Brute [15]\nclose")
    assert "Spikes: Reaction" in str(host.view(GM))
    play("Brute use Spikes at Ash\nexpect Brute.use.result = declared", host)


def test_an_aura_works_on_whoever_hits_its_owner():
    table(
        'Brute Fire effect="Energy Aura" rank=3',
        "Ash attack Brute [15]\nclose\nBrute resist [15]\nclose\nAsh resist [15]\nexpect Ash.roll.vs = 18",
    )


def test_homing_tries_again_once_at_the_same_range():
    host = table(
        bolt("Homing"),
        """
        Ash use Bolt at Brute distance=150
        Ash attack Brute with Bolt [2]
        next
        next
        resolve [3]
        expect Ash.roll.total = 5
        next
        next
        """,
    )
    assert told(host).count("homes in") == 1


@pytest.mark.parametrize("line", ["use Bolt at Brute", "strike with Bolt at Brute"])
@pytest.mark.parametrize(("face", "result"), [(10, "cancelled"), (11, "declared")])
def test_unreliable(line, face, result):
    table(bolt("Unreliable"), f"Ash {line} [{face}]\nexpect Ash.use.result = {result}")


def test_unreliable_is_thrown_again_each_turn():
    host = table(
        "Ash Wings effect=Flight rank=3 modifiers=Unreliable", "Ash use Wings [11]\nresolve\nnext\nnext"
    )
    play(f"{offer(host, 'Roll for Wings').line} [10]\nexpect Ash.Wings.active = no", host)


@pytest.mark.parametrize(("face", "fact"), [(6, "result = cancelled"), (8, "rank = 2"), (15, "rank = 4")])
def test_check_required(face, fact):
    lines = f"Ash use Bolt at Brute [{face}]\nexpect Ash.roll.vs = 12\nclose\nexpect Ash.use.{fact}"
    table(bolt("Check Required 2", "check=Technology"), lines)


def test_a_natural_1_fails_a_required_check():
    lines = "ruling required-check 0\nAsh use Bolt at Brute [1]\nclose\nexpect Ash.use.result = cancelled"
    table(bolt("Check Required", "check=Technology"), lines)


def test_the_attack_closes_a_required_check():
    table(
        bolt("Check Required 2", "check=Technology"),
        """
        Ash use Bolt at Brute [8]
        Ash attack Brute with Bolt [10]
        close
        Brute resist [10]
        expect Brute.roll.vs = 17
        """,
    )


@pytest.mark.parametrize(
    ("modifier", "then"),
    [
        ("Fades", "expect Ash.Bolt.rank = 3"),
        ("Tiring", "next\nnext\nexpect Ash.fatigue = fatigued"),
        ("Distracting", "expect Ash.is.vulnerable = yes"),
    ],
)
def test_the_prices_of_a_use(modifier, then):
    table(bolt(modifier), f"Ash use Bolt at Brute\nAsh attack Brute with Bolt [2]\nclose\n{then}")


def test_activation():
    host = table(bolt("Activation 2"))
    assert refusal(host, "Ash use Bolt at Brute").reasons
    play("Ash prime Bolt\nnext\nnext\nAsh use Bolt at Brute\nexpect Ash.use.result = declared", host)


@pytest.mark.parametrize("power", ['effect="Luck Control"', "effect=Create", 'effect="Energy Aura"'])
def test_what_controls_or_reacts_is_not_the_large_attack(power):
    host = table(f"Ash Knack {power} rank=9")
    lines = [each.line for each in host.view(GM).offers]
    assert not any(each.startswith("Ash strike with Knack") for each in lines)


def test_a_lent_effect_works_for_its_target():
    lines = "Ash use Ward at Bex\nresolve\nexpect Bex.toughness = 4\nexpect Bex.saves-due = 0"
    table('Ash Ward effect=Protection rank=4 duration=sustained modifiers="Affects Others"', lines)


def test_a_mob_throws_for_an_unreliable_weapon_one_at_a_time():
    host = play("""
        game supers-3e
        hero Ash
        npc Gang minion count=3
        power Gang Gun effect=Damage rank=3 range=ranged modifiers=Unreliable
        session
        fight Gang Ash
    """)
    with pytest.raises(Unreadable, match="use it by its own line"):
        host.play("Gang attack-all Ash with Gun")
