"""Using powers, PW-5 to PW-16: a sentence of the rules to a case."""

import pytest
from playing import log, offer, offers, play, refusal, seat_of

from derring.core.state import GM
from derring.play.powers.uses import Use
from derring.superhero.uses.aims import reached

TABLE = """
game powers
hero Ash
hero Bo
npc Thug
npc Goons count=4 minion
power Ash Bolt effect=Damage rank=6 range=ranged descriptors=fire
power Ash Stare effect=Damage rank=5 range=perception
power Ash Grip effect="Move Object" rank=6
power Ash Skin effect=Protection rank=4
power Ash Ghost effect=Insubstantial rank=2
power Ash Wall effect=Create rank=5 duration=concentration
power Thug Tug effect="Move Object" rank=5
session
"""
FIGHT = "fight Ash Thug; "
SET = (
    "power Ash Zap effect=Damage rank=3 action=reaction; "
    "power Ash Fly effect=Flight rank=1 alternate-of=Bolt; power Ash Jab rank=2 alternate-of=Bolt; "
)
CLOAK = "power Thug Cloak effect=Concealment rank=1 base=8 against=visual; Thug use Cloak; resolve; "
SUIT = "power Ash Suit effect=Protection rank=2; power Ash Suit add effect=Flight rank=3; "
HANDS = 'power Ash Hands effect="Move Object" rank=6 modifiers=Split; '


def table(lines):
    return play(TABLE + "\n".join(lines.split("; ")))


CASES = {
    "PW-4 one of a set is on at a time": SET
    + "Ash use Fly; resolve; Ash use Bolt; expect Ash.Fly.active = no",
    "PW-4 a set has one switch a turn": SET
    + "Ash use Bolt; resolve; "
    + FIGHT
    + "Ash use Jab; resolve; refuse PW-4 Ash use Fly; next; next; Ash use Fly",
    "PW-5 switching movement on is free": "power Ash Fly effect=Flight rank=3; "
    + FIGHT
    + "Ash act full; Ash use Fly; resolve; expect Ash.Fly.active = yes; refuse PW-10 Ash stop Fly",
    "PW-5 instant movement takes its move action": "power Ash Hop effect=Leaping rank=3; "
    + FIGHT
    + "Ash use Hop; resolve; refuse T-1 Ash act full; Ash act standard",
    "PW-6 a stunt does another job": 'refuse PW-6 Ash use Grip as=Damage; Ash effort stunt Grip "crush"; '
    "Ash use Grip as=Damage; resolve; expect Ash.Grip.active = no",
    "PW-6 the exceptions": "power Ash Mend effect=Regeneration rank=2; power Ash Any effect=Variable rank=2; "
    'Ash use Skin as="Enhanced Trait"; Ash use Mend as=Healing; Ash use Any as=Damage; '
    "Ash use Bolt as=Feature; expect Ash.Skin.active = yes",
    "PW-6 Movement and Feature do no other's job": "power Ash Cling effect=Movement rank=1; "
    "power Ash Fur effect=Feature rank=1; refuse PW-6 Ash use Cling as=Flight; "
    "refuse PW-6 Ash use Fur as=Damage",
    "PW-7 Concealment stops perception range": CLOAK + "refuse PW-11 Ash use Stare at Thug",
    "PW-7 another accurate sense sees through it": CLOAK
    + "power Ash Ping effect=Senses rank=3 against=radar; Ash use Stare at Thug",
    "PW-7 a sense that is not accurate does not": CLOAK
    + "power Ash Nose effect=Senses rank=1 against=scent; refuse PW-7 Ash use Stare at Thug",
    "PW-7 touch is accurate": CLOAK + "Ash use Stare at Thug distance=0",
    "PW-7 Concealment that is off hides nobody": CLOAK + "Thug stop Cloak; Ash use Stare at Thug",
    "PW-7 a sense type is a descriptor": "power Ash Flash effect=Affliction rank=3 descriptors=sight; "
    "power Thug Shades effect=Immunity rank=5 against=visual; Ash use Flash at Thug; resolve; "
    "expect Ash.use.result = immune",
    "PW-8 a natural 3 is only 3": "Ash check Grip vs 10 [+ + +]; expect Ash.roll.total = 9",
    "PW-8 or 4, by ruling": "ruling power-criticals yes; Ash check Grip vs 10 [+ + +]; "
    "expect Ash.roll.total = 10; Ash check Grip vs 3 [- - -]; expect Ash.roll.total = 2",
    "PW-8 a natural -3 can succeed": "Ash check Grip vs 3 [- - -]; expect Ash.roll.result = success",
    "PW-8 modifiers count": "inflict Ash impaired; Ash check Grip +3 vs 3 routine; expect Ash.roll.total = 8",
    "PW-9 the higher result wins": "Thug check Tug against Ash.Grip [+ + 0] [0 0 0]; "
    "expect Thug.roll.result = success; expect Ash.roll.result = failure",
    "PW-9 a tie goes to the higher rank": "Ash check Grip against Thug.Tug [0 0 0] [+ 0 0]; "
    "expect Ash.roll.result = success; refuse PW-9 break-tie Thug",
    "PW-9 and then to the GM": "set Thug.Tug.rank 6; Ash check Grip against Thug.Tug [0 0 0] [0 0 0]; "
    "expect Thug.roll.result = failure; break-tie Thug; close; expect Thug.roll.result = success; "
    "expect Ash.roll.result = failure",
    "PW-10 full takes both actions": "power Ash Big rank=2 action=full; "
    + FIGHT
    + "Ash use Big; refuse T-1 Ash act move",
    "PW-10 a reaction takes none": SET + "fight Thug Ash; inflict Ash stunned; Ash use Zap",
    "PW-10 slow works outside a fight": "power Ash Rite effect=Create rank=2 action=slow; Ash use Rite",
    "PW-10 what is switched off stays off": "Ash use Ghost; resolve; "
    + FIGHT
    + "Ash stop Ghost; refuse PW-10 Ash use Ghost; next; refuse PW-10 Ash use Ghost; next; Ash use Ghost",
    "PW-10 free switches can be counted": "ruling free-switches 1; Ash use Grip; resolve; "
    + FIGHT
    + "Ash use Ghost; resolve; refuse PW-10 Ash stop Grip; next; next; Ash stop Grip",
    "PW-11 Reach adds five feet": 'power Ash Whip rank=2 modifiers="Reach 2"; '
    "refuse PW-11 Ash use Whip at Thug distance=16; Ash use Whip at Thug distance=15",
    "PW-11 Extended Range doubles the bands": "power Ash Far rank=2 range=ranged "
    'modifiers="Extended Range 2"; '
    "refuse PW-11 Ash use Far at Thug distance=481; Ash use Far at Thug distance=240; "
    "expect Ash.use.range-penalty = -1",
    "PW-11 Diminished Range halves them": 'power Ash Near rank=2 range=ranged modifiers="Diminished Range"; '
    "refuse PW-11 Ash use Near at Thug distance=61; Ash use Near at Thug distance=31; "
    "expect Ash.use.range-penalty = -2",
    "PW-11 perception has no bands": "Ash use Stare at Thug distance=9000; expect Ash.use.range-penalty = 0",
    "PW-11 a target may be an object": 'Ash use Bolt object="the door"; '
    "refuse PW-11 Ash use Ghost object=door",
    "PW-12 an instant effect is never on": "Ash use Bolt; resolve; expect Ash.Bolt.active = no",
    "PW-12 concentration starts in the next turn": FIGHT
    + "Ash use Wall; next; next; expect Ash.Wall.active = yes; next; expect Ash.Wall.active = no",
    "PW-12 recreating is upkeep": FIGHT
    + "Ash use Wall; next; next; Ash recreate Wall; next; expect Ash.Wall.active = yes",
    "PW-12 only concentration takes it": "refuse PW-12 Ash concentrate Wall; Ash use Grip; resolve; "
    "refuse PW-12 Ash concentrate Grip",
    "PW-12 the dazed can sustain": FIGHT
    + "Ash use Grip; next; inflict Ash dazed; next; next; expect Ash.Grip.active = yes",
    "PW-12 the dead cannot": FIGHT
    + "Ash use Grip; next; inflict Ash dead; next; expect Ash.Grip.active = no",
    "PW-13 permanent is always on": "refuse PW-13 Ash use Skin; expect Ash.Skin.active = yes",
    "PW-13 its side of a contest is routine": "Thug check Tug against Ash.Skin [- - 0]; "
    "expect Ash.roll.total = 4; expect Thug.roll.result = failure",
    "PW-13 it outlasts the rest of its power": SUIT
    + "Ash use Suit; resolve; refuse PW-14 Ash use Suit; Ash stop Suit; expect Ash.Suit.active = yes; "
    "refuse PW-13 Ash stop Suit; Ash use Suit",
    "PW-14 one target without Split": "refuse PW-14 Ash use Bolt at Thug Goons; "
    "refuse PW-14 Ash use Bolt ranks=2",
    "PW-14 Split allows another use": HANDS
    + "Ash use Hands at Thug ranks=4; resolve; Ash use Hands at Bo; expect Ash.use.rank = 2; resolve; "
    "expect Ash.Hands.rank = 6; refuse PW-14 Ash use Hands at Goons",
    "PW-14 Split adds no ranks": HANDS + "refuse PW-14 Ash use Hands at Thug Bo ranks=4,3",
    "PW-15 only a target forgoes": "Ash use Grip at Thug; refuse PW-15 Bo forgo-defense; Thug forgo-defense",
    "PW-16 Immunity to an effect": "power Thug Hide effect=Immunity rank=9 against=Damage; "
    "Ash use Stare at Thug; resolve; expect Ash.use.result = immune; expect Thug.hp = 6",
    "PW-16 nothing lasts on the immune": 'power Thug Root effect=Immunity rank=9 against="Move Object"; '
    "Ash use Grip at Thug; resolve; expect Ash.Grip.active = no",
    "PW-16 Immunity to something else is no help": "power Thug Coat effect=Immunity rank=9 against=cold; "
    "Ash use Bolt at Thug; resolve; expect Ash.use.result = resolved",
    "PW-16 Immunity can be lent": "power Bo Ward effect=Immunity rank=9 against=fire duration=sustained "
    'modifiers="Affects Others Also"; Bo use Ward at Thug; resolve; Ash use Bolt at Thug; resolve; '
    "expect Ash.use.result = immune; Ash use Bolt at Bo; resolve; expect Ash.use.result = resolved",
}


@pytest.mark.parametrize("case", CASES)
def test_rule(case):
    table(CASES[case])


def arrivals(lines):
    state = table(lines).state
    return reached(state, state.of(Use, "ash"))


def ranks(lines):
    return {each.target: [(e.name, rank) for e, rank in each.effects] for each in arrivals(lines)}


def test_split_shares_the_ranks_and_a_counter_cuts_every_share():
    fork = "power Ash Fork rank=6 modifiers=Split; Ash use Fork at Thug Bo"
    assert ranks(fork) == {"thug": [("Damage", 3)], "bo": [("Damage", 3)]}
    assert ranks(f"{fork} ranks=4,2; set Ash.use.rank 3") == {"thug": [("Damage", 2)], "bo": [("Damage", 1)]}


def test_an_area_reaches_all_but_the_immune_at_its_whole_rank():
    assert ranks(
        "power Ash Burst rank=6 modifiers=Area descriptors=fire; "
        "power Bo Coat effect=Immunity rank=9 against=fire; Ash use Burst at Thug Goons Bo"
    ) == {"thug": [("Damage", 6)], "goons": [("Damage", 6)]}


def test_linked_effects_go_together_at_the_slowest_action_and_others_go_alone():
    sting = (
        "power Ash Sting rank=6 modifiers=Linked; power Ash Sting add effect=Weaken rank=2 action=full "
        "modifiers=Linked; power Ash Sting add effect=Affliction rank=4; " + FIGHT + "Ash use Sting at Thug"
    )
    assert ranks(f"{sting}; refuse T-1 Ash act move") == {"thug": [("Damage", 6), ("Weaken", 2)]}
    assert ranks(f"{sting} effect=affliction; Ash act move") == {"thug": [("Affliction", 4)]}


def test_range_cover_and_concealment_are_itemised():
    [shot] = arrivals(CLOAK + "Ash use Bolt at Thug distance=60 cover=partial")
    assert shot.attack_terms == (("range", -1), ("cover", -1), ("concealment", -2))
    assert arrivals("Ash use Bolt at Thug unseen")[0].attack_terms == (("concealment", -2),)


def test_the_willing_are_marked():
    assert not arrivals("Ash use Grip at Bo")[0].forgone
    assert arrivals("Ash use Grip at Bo; Bo forgo-defense")[0].forgone
    assert arrivals("power Ash Mend effect=Healing rank=2; Ash use Mend")[0].target == "ash"


def test_the_likeliest_attack_is_the_main_button_and_upkeep_is_one_tap():
    host = table(FIGHT + "Ash use Wall; next; next")
    seat = seat_of(host, "Ash")
    assert offer(host, "Use Bolt", seat).place == "main"
    assert offer(host, "Use Stare", seat).place == "quick"
    assert offer(host, "Stop Wall", seat).place == "quick"
    assert "Wall: concentration owed" in str(host.view(seat))
    host.play("Ash concentrate Wall", seat)
    assert "Wall: concentration owed" not in str(host.view(seat))
    assert not offers(host, "concentrate", seat)


def test_a_player_sees_no_figure_of_an_npc():
    host = table(
        'power Thug Fork rank=7331 range=ranged modifiers="Split, Extended Range"; '
        "Thug use Fork at Ash Bo ranks=4217,3114 distance=70"
    )
    seat = seat_of(host, "Ash")
    for figure in ("7331", "4217", "3114"):
        assert figure in str(host.view(GM))
        assert figure not in str(host.view(seat)) + str(log(host, seat))
    assert "PW-15" in str(refusal(host, "Ash forgo-defense", seat).reasons)


def test_pw_4_an_alternate_effect_added_to_a_power_displaces_its_primary_once_a_turn():
    play("""
        game powers
        hero Ash
        npc Thug
        power Ash Field effect=Protection rank=10 duration=sustained
        power Ash Field add effect=Flight rank=5 modifiers="Alternate Effect"
        Ash use Field effect=Protection
        resolve
        expect Ash.toughness = 10
        fight Ash Thug
        Ash use Field effect=Flight
        resolve
        expect Ash.toughness = 0
        refuse PW-4 Ash use Field effect=Protection
    """)


def test_a_power_with_a_plural_name_reads_as_well_as_any():
    host = play("game powers\nhero Ash\npower Ash Claws effect=Protection rank=2 duration=permanent")
    assert "The power Claws is permanent" in str(refusal(host, "Ash use Claws"))
