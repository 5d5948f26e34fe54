"""HD-1 to HD-14, and their rulings."""

import pytest
from playing import offer, offers, play, refusal

SETUP = "hero Ash\nhero Bex\nhero Cor\nnpc Ogre\nnpc Lich important\nsession"
FAILED_SAVE = "Ash roll save +0 vs 25 [2]"


def table(text="", game="hero-dice"):
    return play(text, play(f"game {game}\n{SETUP}"))


def pools(host):
    """Ash's, the party's and the GM's."""
    return tuple(host.fact(f"{each}.hero-dice") for each in ("Ash", "party", "gm"))


def test_hd1_a_session_deals_five_each_and_two_a_player_to_the_shared_pools():
    assert pools(table()) == (5, 6, 6)


def test_hd1_nothing_carries_over():
    assert pools(table("award Ash hero-dice 9\nOgre roll +0 hero-die\nsession")) == (5, 6, 6)


def test_hd1_the_numbers_are_settings():
    assert pools(table("ruling dice-start 3\nruling dice-party 1\nruling dice-gm 4\nsession")) == (3, 3, 12)


@pytest.mark.parametrize(
    ("pool", "line"),
    [
        ("Ash.hero-dice 0", "Ash hero-die"),
        ("Ash.hero-dice 0", "Ash roll +0 hero-die"),
        ("Ash.hero-dice 1", "Ash heroic-save"),
        ("Ash.hero-dice 1", "Ash roll save +0 heroic-save"),
        ("Ash.hero-dice 2", "Ash roll save +0 hero-die heroic-save"),
        ("party.hero-dice 0", "Ash hero-die party"),
        ("party.hero-dice 1", "Ash heroic-save party=2"),
        ("gm.hero-dice 0", "Ogre roll +0 hero-die"),
    ],
)
def test_hd1_a_spend_needs_the_dice(pool, line):
    table(f"{FAILED_SAVE}\nAsh ask-party\nagreed\nset {pool}\nrefuse HD-1 {line}")


@pytest.mark.parametrize("kind", ["", "ability", "skill", "power", "attack", "save"])
@pytest.mark.parametrize(
    "how", ["hero-die [8] [4]", "[8]\nAsh hero-die [4]", "[8]\nannounce\nAsh hero-die [4]"]
)
def test_hd2_a_die_adds_to_any_roll_before_or_after(kind, how):
    table(f"""Ash roll {kind} +3 vs 15 {how}
        expect Ash.roll.natural = 8
        expect Ash.roll.total = 15
        expect Ash.roll.result = success
        expect Ash.hero-dice = 4
    """)


@pytest.mark.parametrize("move", ["Ash attack Ogre", "hit Ash 0\nAsh resist"])
def test_hd2_a_die_can_be_bought_before_a_combat_roll(move):
    table(
        f"{move} hero-die [8] [4]\nexpect Ash.roll.total = 12\nexpect Ash.hero-dice = 4", "supers +hero-dice"
    )


def test_hd2_a_closed_roll_takes_none():
    assert set(refusal(table("Ash roll +0\nclose"), "Ash hero-die", "ash").rules) == {"HD-2", "T-2"}


def test_hd2_a_die_goes_on_ones_own_roll():
    table("Ash roll +0 [5]\nrefuse HD-2 Bex hero-die [3]\nrefuse HD-2 Bex hero-die Ash [3]")


@pytest.mark.parametrize("line", ["Bex hero-die [3]", "Bex hero-die Ash [3]"])
def test_hd2_by_ruling_it_goes_on_anyones_and_the_giver_pays(line):
    host = table("ruling hero-die-target anyone\nOgre roll +0\nAsh roll +0 [5]")
    assert offer(host, "hero-die", "bex").line == "Bex hero-die Ash"
    host.play(line, "bex")
    play("expect Ash.roll.total = 8\nexpect Bex.hero-dice = 4\nexpect Ash.hero-dice = 5", host)
    play("refuse HD-3 Ash hero-die\nrefuse HD-3 Cor hero-die Ash", host)


@pytest.mark.parametrize(
    ("roll", "odds"),
    [("+0 vs 13 [10]", "2/3"), ("+0 vs 17 [10]", "0"), ("+0 vs 11 [10]", "1"), ("+9 vs 14 [1]", "1/2")],
)
def test_hd2_the_odds_of_a_die_are_exact(roll, odds):
    host = table(f"Ash roll {roll}\nexpect Ash.odds.hero-die = {odds}")
    assert offer(host, "Add a die", "ash").odds.exact == odds


@pytest.mark.parametrize("first", ["", "free", "party"])
@pytest.mark.parametrize("second", ["", "free", "party"])
def test_hd3_an_action_takes_one_die_from_whichever_pool(first, second):
    ask = "Ash ask-party\nagreed"
    table(f"Ash roll +0\n{ask}\nAsh hero-die {first}\n{ask}\nrefuse HD-3 Ash hero-die {second}")


def test_hd3_rolls_that_belong_to_one_action_share_the_limit():
    table(
        """
        npc Rats count=3
        fight Rats Ash
        Rats attack Ash hero-die [2] [1]
        refuse HD-3 Rats attack Ash hero-die
        Rats attack Ash [2]
        refuse HD-3 Rats hero-die
        next
        next
        Rats attack Ash hero-die
        """,
        "supers +hero-dice",
    )


def test_hd3_each_bare_roll_is_an_action_of_its_own():
    table("fight Ash\nAsh roll +0 hero-die\nAsh roll +0 hero-die\nexpect Ash.hero-dice = 3")


def test_hd3_an_ability_may_allow_more():
    table("set Ash.more-dice 1\nAsh roll +0 hero-die\nAsh hero-die\nrefuse HD-3 Ash hero-die")


def test_hd3_the_die_stacks_with_other_bonuses():
    table(
        "Ash roll skill +1 effort hero-die [3] [4]\nAsh improve [15]\nexpect Ash.roll.total = 22",
        "supers +hero-dice",
    )


@pytest.mark.parametrize(
    ("ruling", "attack", "skill"),
    [("any-roll", "failure", "failure"), ("attacks", "failure", "success"), ("never", "success", "success")],
)
def test_a_natural_one_fails_as_the_ruling_says(ruling, attack, skill):
    table(f"""
        ruling critical-failure {ruling}
        Ash roll attack +20 vs 10 [1]
        expect Ash.roll.result = {attack}
        Ash roll skill +20 vs 10 [1]
        expect Ash.roll.result = {skill}
    """)


def test_the_add_on_brings_no_critical_failures():
    table("Ash roll skill +20 vs 10 [1]\nexpect Ash.roll.result = success", "supers +hero-dice")


@pytest.mark.parametrize("source", ["", "free"])
@pytest.mark.parametrize(("face", "result"), [(3, "failure"), (4, "success")])
def test_hd4_with_a_die_on_a_natural_one_the_total_decides(source, face, result):
    table(f"Ash roll +5 vs 10 [1]\nAsh hero-die {source} [{face}]\nclose\nexpect Ash.roll.result = {result}")


def test_hd5_every_present_player_must_agree_and_the_pool_pays_at_the_spend():
    host = table("Ash roll +0 [5]")
    host.play("Ash ask-party", "ash")
    assert offers(host, "agree", "ash") == []
    for seat in ("bex", "cor"):
        assert refusal(host, "Ash hero-die party", "ash").rules == ("HD-5",)
        host.play(offer(host, "Agree", seat).line, seat)
    assert pools(host) == (5, 6, 6)
    host.play("Ash hero-die party", "ash")
    assert pools(host) == (5, 5, 6)


def test_hd5_a_lone_player_agrees_by_asking():
    table("absent Bex\nabsent Cor\nAsh roll +0\nAsh ask-party\nAsh hero-die party")


def test_hd5_agreeing_twice_is_not_two_votes():
    table("Ash roll +0\nAsh ask-party\nBex agree\nBex agree\nAsh agree\nrefuse HD-5 Ash hero-die party")


def test_hd5_one_objection_ends_the_vote_and_a_new_one_starts_from_nothing():
    table("""
        Ash roll +0
        Ash ask-party
        Bex agree
        Cor object
        refuse HD-5 Cor agree
        refuse HD-5 agreed
        Ash ask-party
        Cor agree
        refuse HD-5 Ash hero-die party
    """)


def test_hd5_a_waiting_vote_blocks_nothing():
    table("fight Ash Bex\nAsh roll +0\nAsh ask-party\nBex roll +0\nAsh hero-die\nnext\nexpect turn = Bex")


def test_hd5_npcs_neither_ask_nor_vote():
    table("Ogre roll +0\nrefuse HD-5 Ogre ask-party\nAsh roll +0\nAsh ask-party\nrefuse HD-5 Ogre object")


def test_hd5_agreement_covers_one_spend():
    table(f"{FAILED_SAVE}\nAsh ask-party\nagreed\nAsh hero-die party\nrefuse HD-5 Ash heroic-save party=1")


@pytest.mark.parametrize(
    ("then", "spend"),
    [
        ("Ash roll +0", "Ash hero-die party"),
        ("Bex roll +0", "Bex hero-die party"),
        ("damage Ash 9 absolute", "Ash soften party=2"),
    ],
)
def test_hd5_agreement_covers_only_what_it_was_asked_for(then, spend):
    assert pools(table(f"Ash roll +0\nAsh ask-party\nagreed\n{then}\nrefuse HD-5 {spend}")) == (5, 6, 6)


def test_hd5_two_votes_can_wait_at_once():
    table("""
        Ash roll +0
        Bex roll +0
        Ash ask-party
        Bex ask-party
        refuse HD-5 Cor agree
        Cor agree Bex
        Ash agree
        Bex hero-die party
        refuse HD-5 Ash hero-die party
    """)


@pytest.mark.parametrize(
    ("award", "after"),
    [
        ("Ash hero-dice", (6, 6, 6)),
        ('Ash hero-dice 5 "a kept oath"', (10, 6, 6)),
        ("Ash hero-dice 6", (10, 7, 6)),
        ("party hero-dice 500", (5, 506, 6)),
        ("all hero-dice 7", (10, 12, 6)),
    ],
)
def test_hd6_awards_fill_a_personal_pool_to_ten_and_then_the_partys(award, after):
    assert pools(table(f"award {award}")) == after


def test_hd6_an_award_to_all_leaves_out_the_absent():
    table("absent Cor\naward all hero-dice\nexpect Bex.hero-dice = 6\nexpect Cor.hero-dice = 5")


def test_hd6_an_award_never_lowers_a_pool_that_was_set_high():
    assert pools(table("set Ash.hero-dice 12\naward Ash hero-dice")) == (12, 7, 6)


def test_hd6_awarding_one_player_or_all_is_one_tap():
    taps = {each.line for each in offers(table(), "award") if not each.ask and each.place == "quick"}
    assert taps >= {"award Ash hero-dice", "award all hero-dice"}


@pytest.mark.parametrize("amount", ["", "40"])
def test_hd7_two_dice_make_absolute_damage_ordinary(amount):
    host = table(f"damage Ash {amount} absolute\nexpect Ash.damage.absolute = yes")
    host.play(offer(host, "Soften", "ash").line, "ash")
    play("expect Ash.damage.absolute = no\nrefuse HD-7 Ash soften\nexpect Ash.hero-dice = 3", host)


def test_hd7_the_amount_can_follow():
    table("damage Ash absolute\ndamage Ash 40\nexpect Ash.damage.absolute = yes")
    table("damage Ash absolute\nAsh soften\ndamage Ash 40\nexpect Ash.damage.absolute = no")


@pytest.mark.parametrize("before", ["damage Ash", "damage Ash absolute\nAsh soften"])
def test_hd7_damage_that_is_called_absolute_is_absolute(before):
    table(f"{before}\ndamage Ash 40 absolute\nexpect Ash.damage.absolute = yes")


@pytest.mark.parametrize("before", ["", "damage Ash 9", "damage Bex 9 absolute"])
def test_hd7_there_must_be_absolute_damage_to_soften(before):
    table(f"{before}\nrefuse HD-7 Ash soften")


@pytest.mark.parametrize("line", ["close", "close Ash", "next"])
def test_hd7_damage_closes_as_a_roll_does(line):
    table(f"damage Ash 9 absolute\n{line}\nrefuse T-2 Ash soften\nexpect Ash.damage.absolute = yes")


@pytest.mark.parametrize("how", ["heroic-save [1]", "[1]\nAsh heroic-save", "[1]\nannounce\nAsh heroic-save"])
def test_hd8_a_heroic_save_succeeds_before_or_after_the_roll(how):
    table(f"Ash roll save +0 vs 99 {how}\nclose\nexpect Ash.roll.result = success\nexpect Ash.hero-dice = 3")


@pytest.mark.parametrize("kind", ["ability", "skill", "power", "attack"])
def test_hd8_it_is_only_for_a_save(kind):
    table(
        f"refuse HD-8 Ash roll {kind} +0 heroic-save\nAsh roll {kind} +0 vs 30\nrefuse HD-8 Ash heroic-save"
    )


@pytest.mark.parametrize(("vs", "result"), [(12, "success"), (13, "failure")])
def test_hd8_by_ruling_it_adds_a_number_once(vs, result):
    table(f"""
        ruling absolute-bonus 10
        Ash roll save +0 vs {vs} [2]
        Ash heroic-save
        expect Ash.roll.total = 12
        expect Ash.roll.result = {result}
        refuse HD-8 Ash heroic-save
    """)


@pytest.mark.parametrize(("party", "after"), [(0, (3, 6, 6)), (1, (4, 5, 6)), (2, (5, 4, 6))])
@pytest.mark.parametrize(("cause", "verb"), [(FAILED_SAVE, "heroic-save"), ("damage Ash absolute", "soften")])
def test_hd8_the_two_dice_come_from_either_pool_or_both(cause, verb, party, after):
    host = table(f"{cause}\nrefuse HD-5 Ash {verb} party=1\nAsh ask-party\nagreed")
    refusal(host, f"Ash {verb} party=3")
    assert pools(play(f"Ash {verb} party={party}", host)) == after


@pytest.mark.parametrize(
    ("ruling", "die", "price"),
    [
        ("one-more-die yes", "", 1),
        ("one-more-die yes", "party", 1),
        ("one-more-die no", "", 2),
        ("free-die-discount no", "free", 2),
        ("free-die-discount yes", "free", 1),
        ("free-die-discount yes\nruling one-more-die no", "free", 2),
    ],
)
def test_hd9_a_die_on_the_save_counts_towards_the_price_as_ruled(ruling, die, price):
    host = table(f"ruling {ruling}\n{FAILED_SAVE}\nAsh ask-party\nagreed\nAsh hero-die {die}")
    before = host.fact("Ash.hero-dice")
    assert before - play("Ash heroic-save", host).fact("Ash.hero-dice") == price


def test_hd9_the_discount_does_not_carry_to_the_next_save():
    table(f"{FAILED_SAVE}\nAsh hero-die\n{FAILED_SAVE}\nAsh heroic-save\nexpect Ash.hero-dice = 2")


@pytest.mark.parametrize("vs", [5, 25])
def test_hd9_while_the_result_is_secret_it_is_sold_at_one_price(vs):
    host = table(f"Ash roll save +0 vs {vs} secret hero-die [9] [2]")
    assert offer(host, "Heroic Save", "ash").price == ("1 Hero Die",)
    host.play("Ash heroic-save", "ash")
    assert pools(host) == (3, 6, 6)


@pytest.mark.parametrize("how", ["[9]", "[2]\nAsh hero-die [3]", "secret [9]\nannounce"])
def test_hd9_it_is_not_sold_on_a_known_success(how):
    assert "HD-9" in refusal(table(f"Ash roll save +0 vs 5 {how}"), "Ash heroic-save", "ash").rules


@pytest.mark.parametrize("npc", ["Ogre", "Lich"])
def test_hd10_npcs_get_neither_heroic_saves_nor_softening(npc):
    host = table(f"""
        refuse HD-10 {npc} roll save +0 heroic-save
        {npc} roll save +0 vs 25
        refuse HD-10 {npc} heroic-save
        damage {npc} absolute
        refuse HD-10 {npc} soften
    """)
    assert offers(host, "heroic-save") == offers(host, "soften") == []


@pytest.mark.parametrize(
    ("rest", "after"),
    [
        ("rest short", [3, 1, 2, 3, 4, 9]),
        ("ruling short-rest when-below\nrest short", [3, 3, 3, 3, 4, 9]),
        ("rest long", [5, 5, 5, 5, 5, 9]),
    ],
)
def test_hd11_hd12_rests_raise_low_pools_and_lower_none(rest, after):
    assert [pools(table(f"set Ash.hero-dice {held}\n{rest}"))[0] for held in (0, 1, 2, 3, 4, 9)] == after


def test_hd12_no_rest_fills_a_shared_pool():
    assert pools(table("set party.hero-dice 0\nset gm.hero-dice 0\nrest short\nrest long")) == (5, 0, 0)


@pytest.mark.parametrize(("who", "after"), [("", [5, 5, 0]), ("all", [5, 5, 0]), ("Bex Cor", [0, 5, 5])])
def test_a_rest_is_for_everyone_present_or_those_named(who, after):
    heroes = ("Ash", "Bex", "Cor")
    host = table("".join(f"set {each}.hero-dice 0\n" for each in heroes) + f"absent Cor\nrest long {who}")
    assert [host.fact(f"{each}.hero-dice") for each in heroes] == after


@pytest.mark.parametrize("who", ["Ash", "Ogre"])
def test_hd13_the_gm_gives_a_free_die_on_any_roll_from_no_pool(who):
    host = table(
        f"set Ash.hero-dice 0\n{who} roll +0 [5]\n{who} hero-die free [3]\nexpect {who}.roll.total = 8"
    )
    assert pools(host) == (0, 6, 6)


def test_hd13_a_player_takes_a_free_die_only_with_the_ability():
    host = table("Ash roll +0 [5]")
    assert refusal(host, "Ash hero-die free", "ash").rules == ("HD-13",)
    assert offers(host, "Free die", "ash") == []
    host.play("set Ash.free-die yes")
    host.play(offer(host, "Free die", "ash").line, "ash")
    assert pools(host) == (5, 6, 6)


@pytest.mark.parametrize(("npc", "reminded"), [("Ogre", True), ("Lich", False)])
def test_hd14_the_gms_pool_pays_for_npcs_with_a_reminder_unless_they_are_important(npc, reminded):
    host = table(f"{npc} roll +0")
    assert ("dull or weak" in offer(host, "Add a die").note) == reminded
    assert pools(play(f"{npc} hero-die", host)) == (5, 6, 5)


def test_hd14_nothing_adds_to_the_gms_pool_during_a_session():
    host = table("refuse HD-14 award gm hero-dice\nrefuse HD-14 award Ogre hero-dice\nhero Dov\nwelcome Dov")
    assert pools(host) == (5, 8, 6)


def test_hd14_the_gms_pool_has_no_upper_limit():
    table("hero Dov\nhero Eve\nhero Fay\nsession\nexpect gm.hero-dice = 12")


def test_hd4_the_dice_of_a_heroic_save_also_stop_a_natural_one_from_failing():
    script = """
        game hero-dice
        ruling absolute-bonus 20
        hero Ash
        session
        Ash roll save +0 vs 15 [1]
        Ash heroic-save
        expect Ash.roll.result = success
    """
    play(script)


@pytest.mark.parametrize(
    ("lines", "offered"),
    [
        ("Ash roll attack +0 [2]", True),
        ("Ash roll attack +0 [2]\nAsh hero-die [1]", False),
        ("set Ash.more-dice 1\nAsh roll attack +0 [2]\nAsh hero-die [1]", True),
        (f"{FAILED_SAVE}\nAsh hero-die [1]", True),
    ],
)
def test_hd5_a_vote_is_offered_only_while_the_partys_dice_could_be_used(lines, offered):
    assert bool(offers(table(lines), "Ask the party")) == offered
