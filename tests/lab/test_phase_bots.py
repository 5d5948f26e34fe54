"""What the bots of `phase-turns` choose."""

from copy import copy
from random import Random

import pytest
from msgspec.structs import replace

from derring.core.chance import Chance
from derring.core.engine import apply, judge
from derring.core.state import GM
from derring.lab.bots.arena import Arena
from derring.lab.bots.phase_moves import Rests, Rolls, rest_or_defend
from derring.lab.bots.phase_turns import PhaseBots
from derring.lab.bots.turns import first_turn
from derring.lab.bout import play_out
from derring.lab.fight import Fight
from derring.lab.questions import Work
from derring.play.characters.character import character
from derring.play.fights.clock import acting
from derring.play.fights.moves import Next
from derring.play.rolls.roll import Roll
from derring.play.rolls.spotlight import Spotlight
from derring.rules.phase_turns.characters.vitals import vital
from derring.rules.phase_turns.combat.attacks import Attack
from derring.rules.phase_turns.combat.blows import Blow
from derring.rules.phase_turns.combat.damage import Hit
from derring.rules.phase_turns.combat.declarations import LastAttack
from derring.rules.phase_turns.combat.recoveries import Recover
from derring.rules.phase_turns.combat.steps import Block, RollDamage, ToHit
from derring.rules.phase_turns.cycle.defenses import Abort
from derring.rules.phase_turns.cycle.interruptions import LastAction
from derring.samples import sample
from derring.table.host import Host

SHEET = "spd=4 str=40 con=99 ocv=7 dcv=7 pd=15 stun=500 body=99 end=99"
CHART = "ruling clock speed-chart"
ALONE = Work(workers=1)
NO_HAYMAKER = "ruling haymaker-dc 0"


class Noting(Arena):
    def __init__(self, state):
        super().__init__(state, Random(1))
        self.made = []

    def play(self, move, tally="", how=None):
        if allowed := super().play(move, tally, how):
            self.made.append(move)
        return allowed


def table(*lines, then=(), order="Ash Foe"):
    cast = [f"hero Ash {SHEET}", f"npc Foe {SHEET}"]
    return Host.new("phase-turns", lines=[*cast, *lines, "session", f"fight {order}", *then]).state


def turn(state, policy="sensible"):
    """Ash's moves in one turn, without the rolls."""
    PhaseBots(arena := Noting(state), policy, "plain").take_turn("ash")
    return [each for each in arena.made if each.who == "ash" and each.verb != Rolls.verb]


def attacks(state, policy="sensible"):
    return [each for each in turn(state, policy) if each.verb == "attack"]


def answers(state):
    PhaseBots(arena := Noting(state), "sensible", "plain").answer()
    return arena.made


@pytest.mark.parametrize("effect", ["flash", "entangle", "drain=int", "aid=int"])
def test_the_dice_of_an_effect_are_not_taken_for_stun(effect):
    assert {each.with_ for each in attacks(table(f"arm Ash Odd 20d6 {effect}"), "plain")} == {"Strike"}


@pytest.mark.parametrize("effect", ["8d6 entangle", "12d6 flash", "6d6 drain=ocv"])
def test_a_strong_effect_is_used_and_then_gives_way_to_damage(effect):
    made = attacks(table(NO_HAYMAKER, "set Ash.spd 8", "set Ash.ocv 30", f"arm Ash Odd {effect}"))
    assert made[0].with_ == "Odd"
    assert "Strike" in {each.with_ for each in made}


def test_an_aid_goes_to_the_friend_who_needs_it():
    state = table("hero Bex", "set Bex.stun 3", "arm Ash Mend 9d6 aid=stun", order="Ash Foe Bex")
    assert attacks(state)[0].target == "bex"


@pytest.mark.parametrize("clock", ["ruling clock phase-cycle", CHART])
def test_it_takes_the_best_maneuver(clock):
    assert attacks(table(clock))[0].maneuver == "haymaker"
    assert attacks(table(clock, "martial Ash Chop dcv=2 dc=4"))[0].maneuver == "Chop"


def test_an_area_catches_every_foe():
    state = table("npc Mob count=6", "arm Ash Bomb 7d6 area", order="Ash Foe Mob")
    first = attacks(state)[0]
    assert (first.with_, {first.target, *first.others}) == ("Bomb", {"foe", "mob"})


def test_autofire_shoots_what_is_left_and_then_changes_weapon():
    made = attacks(table("arm Ash Gun 6d6 killing ranged autofire=3 charges=4"))
    assert [(each.with_, each.shots) for each in made[:3]] == [("Gun", 3), ("Gun", 1), ("Strike", None)]


def test_it_gives_up_an_attack_that_does_not_hurt():
    state = table("set Foe.ed 99", "set Ash.spd 8", "set Foe.dcv 0", "arm Ash Ray 9d6 energy")
    made = attacks(state, "plain")
    assert (made[0].with_, made[-1].with_) == ("Ray", "Strike")


def test_secret_figures_do_not_change_the_first_attack():
    own = ("arm Ash Ray 8d6 energy", "arm Ash Spike 3d6 mental")
    firsts = [attacks(table(*own, f"set Foe.{each} 60"))[0] for each in ("pd", "ed", "dcv", "mental-defense")]
    assert all(each == firsts[0] for each in firsts)


def test_levels_are_assigned_before_acting():
    made = turn(table("set Ash.levels 3"))
    assert [each.verb for each in made[:3]] == ["defend", "assign", "attack"]
    assert made[1].ocv + made[1].dcv + made[1].dc == 3


def test_it_runs_the_defenses_that_leave_room_for_its_attack():
    lines = ["arm Ash Ray 14d6", "add-multipower Ash Suit 60", "add-slot Ash Ray Suit 40"]
    for power, points, rest in (("Wall", 40, "on rpd=20"), ("Veil", 20, "rpd=5"), ("Glow", 1, "pre=5")):
        lines += [f"add-switchable Ash {power} {rest}", f"add-slot Ash {power} Suit {points}"]
    made = turn(table(*lines), "plain")
    assert [(each.verb, each.power) for each in made[:2]] == [("switch-off", "Wall"), ("switch-on", "Veil")]
    assert made[2].with_ == "Ray"


@pytest.mark.parametrize(
    ("line", "verb"),
    [("inflict Ash prone", "stand"), ("set Ash.entangle 2", "escape"), ("inflict Ash grabbed", "attack")],
)
def test_it_first_gets_up_or_free_if_it_can(line, verb):
    assert turn(table(line), "plain")[0].verb == verb


def test_it_escapes_a_hold_with_its_martial_escape():
    grab = ("Foe attack Ash maneuver=grab", "Foe to-hit [=3]", "next")
    first = turn(table("martial Ash Slip dc=3 as=escape", then=grab, order="Foe Ash"), "plain")[0]
    assert (first.verb, first.maneuver) == ("escape", "Slip")


@pytest.mark.parametrize(
    ("line", "raised"),
    [
        ("ruling attack-ends-phase yes", ["dodge"]),
        ("martial Ash Weave dcv=5 as=dodge", ["weave"]),
        ("ruling attack-ends-phase no", []),
        (CHART, []),
    ],
)
def test_it_raises_its_best_defense_only_when_that_is_free(line, raised):
    assert [each.defense for each in turn(table(line)) if each.verb == "defend"] == raised


@pytest.mark.parametrize(("how", "defense"), [("", "block"), ("ranged", "dodge")])
def test_it_blocks_if_its_ocv_is_high_and_the_attack_is_close(how, defense):
    state = table("set Ash.ocv 14", f"arm Foe Rap 8d6 {how}", then=["Foe attack Ash"], order="Foe Ash")
    first = answers(state)[0]
    assert (first.verb, first.defense) == ("abort", defense)


def test_it_holds_a_phase_for_a_haymaker_and_strikes_in_the_opening():
    wild = ["Foe attack Ash maneuver=haymaker"]
    state = table("set Foe.pd 99", "set Ash.pd 99", then=wild, order="Foe Ash")
    bots = PhaseBots(arena := Noting(state), "sensible", "reckless")
    bots.answer()
    for who in ("ash", "foe"):
        arena.play(Next())
        bots.take_turn(who)
    assert arena.spent["Ash: interruptions"] == 1


def test_on_the_chart_it_holds_its_phase_until_a_dodge_is_down():
    state = table(CHART, then=["Foe defend dodge", "next"], order="Foe Ash")
    bots = PhaseBots(arena := Noting(state), "sensible", "plain")
    for who in ("ash", "foe"):
        bots.take_turn(who)
        arena.play(Next())
    assert [each.who for each in arena.made if each.verb == "attack"] == ["foe", "ash"]
    assert arena.spent["Ash: interruptions"] == 1


def test_a_haymaker_that_alone_can_hurt_is_no_stalemate():
    state = table("set Foe.pd 50")
    assert PhaseBots(Noting(state), "sensible", "plain").can_harm("ash", "foe")
    assert not PhaseBots(Noting(state), "plain", "plain").can_harm("ash", "foe")


def test_what_was_not_used_is_listed():
    own = (
        "arm Ash Maul 14d6",
        "arm Ash Tap 1d6",
        "martial Ash Wrest as=disarm",
        "add-switchable Ash Glow pre=5",
    )
    facts = Fight(runs=2, most_rounds=1).answer(table(*own), ALONE).facts
    assert facts["unused"] == {"Ash": ["Tap", "Wrest", "Glow"]}


def test_the_sample_is_fought_to_an_end():
    assert all(play_out(sample("phase-turns").state, seed).winner != "draws" for seed in range(3))


class AtTheTable(Arena):
    """Makes each move as a table would as well, roll by roll and with the same dice."""

    def play(self, move, tally="", how=None):
        state, dice = self.state, copy(self.random)
        made = super().play(move, tally, how)
        if isinstance(move, Rests):
            move = Recover(who=move.who, seat=move.seat)
        if not made:
            assert judge(state, move).reasons
            return False
        if isinstance(move, Rolls):
            state = rolled(state, move.blow, dice)
        elif isinstance(move, Attack):
            state = apply(state, move, Chance(dice)).done()
            for blow in () if self.state.all(Blow) else state.all(Blow):
                state = rolled(state, blow, dice)
        else:
            state = apply(state, move, Chance(dice)).done()
        assert in_play(state) == in_play(self.state)
        assert dice.getstate() == self.random.getstate()
        return True


def rolled(state, blow, dice):
    state = one_step(state, blow, dice)
    now = state.get(Blow, blow.id)
    return one_step(state, now, dice) if blow.coming and now and not now.coming else state


def one_step(state, blow, dice):
    step = next(each for each in (Block, ToHit, RollDamage) if each.verb == blow.step(state))
    who = blow.roller(state)
    return apply(state, step(who=who, seat=character(state, who).seat or GM), Chance(dice)).done()


def in_play(state):
    """Without what only a screen or a GM's "wait!" would read."""
    kept = (
        each for each in state.records() if not isinstance(each, Roll | Spotlight | LastAttack | LastAction)
    )
    return [replace(each, dice=()) if isinstance(each, Hit) else each for each in kept]


@pytest.mark.parametrize(
    "house",
    [
        (),
        ("ruling knockback on", "ruling edition 5", "martial Ash Sweep ocv=2 dc=6 falls", "set Ash.ocv 12"),
        (CHART, "ruling always-hits 9", "ruling always-misses 12", "arm Ash Gun 4d6 killing autofire=3"),
        ("set Ash.constant-end 20", "arm Ash Bomb 12d6 area charges=3", "arm Foe Net 9d6 entangle"),
        ("arm Mob Mend 20d6 aid=str",),
    ],
)
def test_the_labs_short_cuts_come_to_what_the_table_does(house):
    state = table("npc Mob count=3 str=30 ocv=7", "set Foe.end 9", *house, order="Ash Foe Mob")
    bots = PhaseBots(arena := AtTheTable(state, Random(2)), "sensible", "sensible")
    for _ in range(6):
        bots.take_turn(acting(arena.state))
        arena.play(Next())
    assert len(arena.state.all(Hit)) > 1


def test_an_abort_that_burns_stun_throws_the_fights_own_dice():
    then = ["set Ash.constant-end 20", "set Ash.end 0", "set Ash.phases 0.5"]
    state = table("ruling out-of-turn-halves 2", then=[*then, "Foe attack Ash"], order="Foe Ash")
    arena = AtTheTable(state, Random(2))
    assert arena.play(Abort("dodge", who="ash"), "", rest_or_defend)
    assert vital(arena.state, "ash", "stun") < 500


def test_an_attack_whose_end_knocks_its_maker_out_is_not_rolled():
    state = table(then=["set Ash.stun 1", "set Ash.end 0"])
    PhaseBots(arena := AtTheTable(state, Random(2)), "reckless", "plain").take_turn("ash")
    assert (arena.winner, [*arena.state.all(Hit)]) == ("npcs", [])


@pytest.mark.parametrize("seed", range(3))
def test_the_labs_dex_checks_give_the_order_that_the_tables_do(seed):
    lines = [
        "hero Ash dex=23",
        "hero Bex dex=8",
        "npc Foe dex=14",
        "npc Mob count=3",
        "modify Bex rolls +4",
        "fight by-roll",
    ]
    arena = AtTheTable(Host.new("phase-turns", lines=lines).state, Random(seed))
    arena.play(Next(), "", first_turn)
    assert acting(arena.state)
