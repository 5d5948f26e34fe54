from collections import Counter

import pytest

from derring.errors import Unreadable
from derring.lab import catalog
from derring.lab.balance import Balance
from derring.lab.bout import play_out
from derring.lab.count_search import GLIMPSE, either_side, next_step
from derring.lab.encounter import Forecast
from derring.lab.fight import Fight
from derring.lab.fight_tally import Tally
from derring.lab.questions import Work
from derring.play.characters.character import Character
from derring.play.characters.counters import counter
from derring.play.fights.clock import fight
from derring.samples import sample
from derring.table.host import Host

ASH = ["hero Ash", "track Ash hp 20", "add-roll Ash Sword +6 damage=1d8+3"]
RAT = ["npc Rat count=2", "track Rat hp 4", "add-roll Rat Bite +3 damage=1d6"]
CELLAR = [*ASH, *RAT, "shelve Rat", "remove Rat", "encounter Cellar add Rat count=3"]


def table(*lines, game="hero-dice"):
    return Host.new(game, lines=list(lines)).state


def ask(question, state, **work):
    return catalog.ask(question, state, Work(workers=1, **work))


def test_a_forecast_is_the_fight_that_staging_would_give():
    staged = ask(Fight(runs=10), table(*CELLAR, "stage Cellar"))
    forecast = ask(Forecast(encounter="cellar", runs=10), table(*CELLAR))
    assert (forecast.facts, forecast.asked_of) == (staged.facts, staged.asked_of)


def test_it_leaves_out_the_npcs_at_the_table_and_says_so():
    state = table(*CELLAR, "npc Ogre", "session", "fight Ogre Ash", "damage Ash 5", "close")
    answer = ask(Forecast(encounter="Cellar", runs=2), state)
    assert answer.asked_of.scene == "Ash against Rat ×3, from the start of a fight"
    assert "This leaves out the NPCs who are at the table now: Ogre." in answer.summary


@pytest.mark.parametrize("fresh, hp", [(False, 15), (True, 20)])
def test_heroes_start_as_they_are_or_fresh_and_the_absent_stay_out(fresh, hp):
    state = table(*CELLAR, "hero Bex", "absent Bex", "damage Ash 5", "close")
    scene = Forecast(encounter="Cellar", fresh=fresh).scene(state)
    assert counter(scene, "ash", "hp").left == hp
    assert [each.name for each in scene.all(Character) if not each.absent] == ["Ash", "Rat"]


@pytest.mark.parametrize("game", ["supers", "supers-3e", "powers", "phase-turns", "hero-dice"])
def test_a_table_in_mid_attack_can_ask_about_the_starters(game):
    state = sample(game).state
    question = Forecast(encounter=Balance.examples(state)["block"][0], runs=1)
    assert not fight(question.scene(state))
    answer = ask(question, state)
    assert answer.facts["runs"] == 1 and any("the game's starters" in each for each in answer.summary)


def test_with_no_heroes_the_ready_ones_stand_in():
    answer = ask(Forecast(encounter="Rat", runs=1), table(*RAT, "shelve Rat"))
    assert answer.asked_of.scene.startswith("Fox, Friar, Sage and Warden against Rat ×2")
    assert any("ready heroes stand in" in each for each in answer.summary)


@pytest.mark.parametrize(
    "question, state, cause",
    [
        (Forecast(encounter="Celar"), table(*CELLAR), "Cellar"),
        (Forecast(encounter="Cellar"), table(*CELLAR, "encounter Cellar drop Rat"), "nobody in it"),
        (Forecast(encounter="Cellar"), table(*CELLAR, "absent Ash"), "no hero is present"),
        (Forecast(encounter="Giant"), table(game="effort-bag"), "not for Effort Bag"),
        (Balance(), table(*CELLAR), "How many of what"),
        (Balance(block="Cellar"), table(*CELLAR), "stat block"),
        (Fight(), table(*ASH, "npc Ghost"), 'Give Ghost a counter called "hp"'),
        (Fight(), table("hero A", "npc B", "track A hp 1", "track B hp 1"), "damage dice"),
    ],
)
def test_what_cannot_be_answered_is_refused_with_its_cause(question, state, cause):
    with pytest.raises(Unreadable, match=cause):
        ask(question, state)


def search(wins):
    tallies = {}
    while step := next_step(tallies, 0.5, 40, 100):
        tallies[step[0]] = Tally(step[1], Counter(heroes=wins(*step)))
    return tallies


@pytest.mark.parametrize("last_won", range(41))
def test_the_search_finds_any_edge_and_spends_its_fights_there(last_won):
    tallies = search(lambda count, runs: runs * (count <= last_won))
    assert either_side(tallies, 0.5) == (last_won, (last_won + 1) % 41)
    assert sum(each.runs for each in tallies.values()) <= 200 + 9 * GLIMPSE


def test_the_search_gets_over_a_misleading_glimpse():
    tallies = search(lambda count, runs: 0 if (count, runs) == (4, GLIMPSE) else runs * (count <= 9))
    assert either_side(tallies, 0.5) == (9, 10)


def test_the_count_has_the_figures_of_its_own_forecast():
    facts = ask(Balance(encounter="Cellar", runs=24), table(*CELLAR)).facts
    [point] = [each for each in facts["points"] if each["count"] == facts["count"]]
    state = table(*CELLAR, f"encounter Cellar add Rat count={facts['count']}")
    assert ask(Forecast(encounter="Cellar", runs=24), state).facts["wins"] == point["wins"]
    assert 6 <= point["wins"]["heroes"] <= 18


def test_it_says_when_no_count_will_do():
    assert "too few" in ask(Balance(block="Rat", most=1, runs=4), table(*CELLAR)).summary[0]
    unarmed = table(*CELLAR, "drop-roll Ash Sword")
    assert "too many" in ask(Balance(block="Rat", runs=2), unarmed).summary[0]


def test_a_stopped_search_names_no_count():
    work = Work(workers=1, progress=lambda done, total: done > 2 and work.stop.set())
    answer = catalog.ask(Balance(block="Rat"), table(*CELLAR), work)
    assert answer.stopped_early and answer.facts["count"] is None and 2 < answer.facts["runs"] < GLIMPSE


@pytest.mark.parametrize("armor, faces", [([], 14), (["track Post ac 22"], 5)])
def test_a_hero_dice_attack_hits_as_often_as_the_d20_says(armor, faces):
    state = table(*ASH, "npc Post", "track Post hp 1", *armor)
    hits = sum(play_out(state, seed, "plain", most_rounds=1).winner == "heroes" for seed in range(200))
    assert hits / 200 == pytest.approx(faces / 20, abs=0.09)


def test_hero_dice_bots_spend_dice_and_fell_a_mob_one_at_a_time():
    state = table(*ASH, "npc Post count=6", "track Post hp 1", "track Post ac 18")
    bouts = [play_out(state, seed) for seed in range(4)]
    assert all(each.winner == "heroes" and each.rounds >= 6 for each in bouts)
    assert any("Ash: Hero Dice" in each.spent for each in bouts)


def test_a_hidden_npc_in_hero_dice_shows_itself_and_fights():
    state = table(*ASH, *RAT, "hide Rat")
    assert play_out(state, 1).winner != "draws"
