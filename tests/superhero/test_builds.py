"""Prices and legal builds (PW-1 to PW-5)."""

import pytest
from playing import log, play, refusal, seat_of

from derring.errors import Unreadable
from derring.play.characters.character import named
from derring.play.hooks import BUILDER
from derring.play.powers.power import power
from derring.superhero.builds import Builds, build
from derring.table.quotes import quote


@pytest.fixture
def host():
    return play("game powers\nhero Ash")


def ash(host):
    return named(host.state, "Ash").id


def effects(host, called="X"):
    return build(host.state, ash(host), called).effects


@pytest.mark.parametrize(
    ("words", "cost"),
    [
        ("rank=7", 7),
        ("rank=0", 1),
        ('rank=5 modifiers="Limited 2"', 2),
        ('rank=11 modifiers="Uncontrollable Entirely, Tiring"', 3),
        ('effect=Variable rank=2 modifiers="Limited 2, Tiring"', 10),
        ('rank=2 modifiers="System Dependent, Quirk 5"', 1),
        ('effect="A God I Am" rank=2', 155),
        ('rank=9 modifiers="Alternate Effect"', 5),
        ('rank=9 modifiers="Easily Removable"', 6),
        ('rank=9 modifiers="Removable, Alternate Effect"', 4),
        ('rank=20 modifiers="Removable, Fragile 0"', 15),
        ('rank=20 modifiers="Removable, Fragile 3"', 12),
        ('rank=3 modifiers="area; AREA x2"', 12),
        ('effect="Enhanced Trait" rank=6 base=0.5', 3),
        ('effect="Enhanced Trait" rank=6 base=1/2 modifiers=Limited', 2),
        ('effect="Enhanced Trait" rank=6 against=dodge', 6),
        ('effect="Summon Minion" rank=2 modifiers="Multiple Helpers 3"', 26),
        ("effect=Teleport rank=4 modifiers=Accurate", 12),
        ("effect=Senses rank=2 modifiers=Innate", 12),
        ('effect="Mind Switch" rank=2 modifiers=Reversible', 14),
        ("effect=Phantom-Ranks rank=2", 6),
    ],
)
def test_pw_2_cost(host, words, cost):
    play(f"power Ash X {words}\nexpect Ash.X.cost = {cost}", host)


@pytest.mark.parametrize(
    ("words", "cost", "action"),
    [
        ("effect=Create rank=6 action=slow", 3, "slow"),
        ("effect=Create rank=6 action=free", 24, "free"),
        ("effect=Create rank=6 range=close duration=continuous", 12, "standard"),
        ("effect=Create rank=6 range=perception duration=concentration", 18, "standard"),
        ("rank=6 action=reaction", 18, "reaction"),
        ("rank=6 modifiers=Aura", 18, "reaction"),
        ("rank=6 action=reaction modifiers=Aura", 18, "reaction"),
        ('rank=6 range=ranged modifiers="Increased Range"', 12, "standard"),
        ('effect="Luck Control" rank=6', 18, "reaction"),
        ('effect="Luck Control" rank=6 action=free', 12, "free"),
        ("effect=Flight rank=6 duration=permanent", 12, "none"),
        ("effect=Regeneration rank=6 duration=sustained action=move", 12, "move"),
        ('effect=Regeneration rank=6 duration=concentration modifiers="Affects Others Also"', 18, "free"),
        ("effect=Feature rank=6 action=slow duration=instant", 6, "slow"),
        ("effect=Shrinking rank=6 modifiers=Attack range=ranged", 18, "standard"),
    ],
)
def test_pw_3_parameters(host, words, cost, action):
    play(f"power Ash X {words}\nexpect Ash.X.cost = {cost}\nexpect Ash.X.action = {action}", host)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("effect=Protection action=free", "takes no action"),
        ("effect=Create duration=permanent", "Only a personal effect"),
        ("effect=Flight action=none", "Only a permanent effect"),
        ("effect=Flight duration=instant", "become instant"),
        ("duration=sustained", "stop being instant"),
        ("range=personal", "become personal"),
        ("effect=Flight range=close", "gains a range only"),
        ("effect=Flight range=personal modifiers=Attack", "no longer personal"),
        ('effect=Immunity modifiers="Affects Others Also"', "cannot go on a permanent"),
        ("action=move", "attack cannot"),
        ("effect=Shrinking action=free modifiers=Attack", "attack cannot"),
        ("effect=Flight action=free", "bought up"),
        ("effect=Healing action=reaction", "bought up"),
        ("effect=Create range=close action=reaction", "only on attack"),
        ("range=ranged action=reaction", "only on close"),
        ("action=reaction modifiers=Split", "Aura and Split"),
        ("action=reaction modifiers=Area", "Big Aura"),
        ('effect=Protection modifiers="Alternate Effect"', "cannot go on a permanent"),
        ("modifiers=Attack", "for personal effects"),
        ("effect=Flight modifiers=Area", "cannot go on a personal"),
        ('effect=Flight modifiers="Area, Attack"', "Area and Attack"),
        ('modifiers="Subtle 3"', "at most 2"),
        ('modifiers="Split 6"', "rank of 5"),
        ('effect=Protection modifiers="Impervious 4"', "makes 3"),
        ('modifiers="Extended Range"', "only on ranged"),
        ("modifiers=Fragile", "needs Removable"),
        ("modifiers=Wings", "belongs to Flight"),
        ('effect="Mind Reading" modifiers=Sense-Dependent', "sensory"),
        ("effect=Concealment against=touch", "touch"),
        ("defense=will", "Alternate Resistance"),
        ("effect=Affliction conditions=asleep", "Degree 1"),
    ],
)
def test_pw_4_refuses_and_force_builds(host, words, why):
    line = f"power Ash X rank=5 {words}"
    refused = refusal(host, line)
    assert "PW-4" in refused.rules
    assert why in str(refused)
    play(f"force {line}\nexpect Ash.X.rank = 5", host)


def test_pw_4_gives_every_reason(host):
    refused = refusal(host, "power Ash X rank=5 action=free duration=sustained range=personal")
    assert len(refused.reasons) == 3


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("effect=Damge", '"Damage"'),
        ("modifiers=Subtel", '"Subtle"'),
        ('modifiers="Alternate Resistance"', "say which"),
        ('modifiers="Area 0"', "from 1"),
        ('effect="Summon Minion" modifiers="Multiple Helpers 999999"', "to 20"),
        ("base=lots", "must be a number"),
        ("effect=Affliction conditions=dazzed", '"dazed"'),
        ("conditions=dazed", "Only an Affliction"),
        ("add", "no powers yet"),
    ],
)
def test_what_cannot_be_read_is_named_even_when_forced(host, words, hint):
    with pytest.raises(Unreadable, match=hint):
        host.play(f"force power Ash X rank=5 {words}")


def test_an_odd_base_is_only_a_warning(host):
    play("power Ash X effect=Concealment rank=2 base=9\nexpect Ash.X.cost = 18", host)
    assert any("usually 2 to 8" in line for line in log(host))


def test_pw_1_and_pw_5_types_are_descriptors(host):
    play(
        """
        power Ash X effect=Teleport rank=5 modifiers="Attack, Innate" descriptors=Magic
        power Ash X add effect=Create rank=1 descriptors=ice
        expect Ash.X.type = attack
        """,
        host,
    )
    assert set(power(host.state, ash(host), "X").descriptors) == {
        "magic",
        "ice",
        "attack",
        "control",
        "innate",
    }
    assert effects(host)[0].defense == "fortitude"


def test_an_affliction_has_a_condition_for_each_degree(host):
    play(
        'power Ash X effect=Affliction rank=5 defense=will conditions=hindered modifiers="Limited Degree"',
        host,
    )
    assert (effects(host)[0].defense, effects(host)[0].conditions) == ("will", ("hindered", "stunned"))


def test_linked_effects_add_up_and_take_the_slowest_action(host):
    play(
        """
        power Ash X rank=4
        power Ash X add effect=Weaken rank=6 action=full modifiers=Linked
        expect Ash.X.cost = 7
        expect Ash.X.action = full
        """,
        host,
    )
    assert all(each.times("Linked") for each in effects(host))


def test_removable_and_activation_count_once_for_the_power(host):
    play(
        """
        power Ash X rank=4 modifiers="Removable, Activation"
        power Ash X add rank=4 modifiers="Activation"
        power Ash X add rank=3
        expect Ash.X.cost = 8
        """,
        host,
    )


def test_pw_4_alternate_sets(host):
    play(
        """
        power Ash Bolt rank=10
        power Ash Jab rank=2
        power Ash Skin effect=Protection rank=30
        refuse PW-4 power Ash X rank=11 modifiers="Alternate Effect"
        refuse PW-4 power Ash X rank=3 alternate-of=Jab
        refuse PW-4 power Ash X rank=3 alternate-of=Skin
        refuse PW-4 power Ash Jab rank=1 alternate-of=Jab
        refuse PW-4 power Ash Jab add rank=3 modifiers="Alternate Effect"
        power Ash X rank=9 modifiers="Alternate Effect"
        power Ash Y rank=4 alternate-of=X
        expect Ash.X.cost = 5
        expect Ash.Y.cost = 2
        refuse PW-4 power Ash X add rank=2
        refuse PW-4 power Ash Bolt rank=8
        """,
        host,
    )
    assert power(host.state, ash(host), "Y").alternate_of == "bolt"
    play("drop-power Ash Bolt\nexpect Ash.X.cost = 9\nexpect Ash.Y.cost = 2", host)
    assert power(host.state, ash(host), "Y").alternate_of == "x"
    assert "Bolt" not in [each.name for each in host.state.of(Builds, ash(host)).items]


def test_a_new_rank_or_build_is_priced_afresh(host):
    play(
        """
        power Ash X rank=4 range=ranged
        power Ash X add effect=Weaken rank=3
        set Ash.X.rank 6
        expect Ash.X.cost = 15
        power Ash x effect=Protection rank=2
        expect Ash.X.active = yes
        power Ash X rank=2
        expect Ash.X.active = no
        expect Ash.points = 2
        """,
        host,
    )


def test_an_npcs_build_reaches_no_player(host):
    play("npc Thug\npower Thug Venom rank=9 base=3\nset Thug.Venom.rank 3", host)
    assert not any("Venom" in line for line in log(host, seat_of(host, "Ash")))


def test_a_quote_changes_nothing_and_its_headings_add_up(host):
    before = host.state
    lines = ["power Ash X rank=11 modifiers=Removable", "power Ash X add effect=Flight rank=2 action=free"]
    found = quote(before, ash(host), lines)
    headings = [int(each.amount.replace("−", "-")) for each in found.items if each.style == "heading"]
    assert (found.total, headings) == (14, [11, 6, -3])
    assert [each.rule for each in found.reasons] == ["PW-4"]
    assert found.warnings == ("X's rank is 11, over power level 10.",)
    assert "X" not in [each.name for each in before.of(Builds, ash(host)).items]
    with pytest.raises(Unreadable):
        quote(before, ash(host), ["next"])


def test_every_effect_is_legal_as_it_comes_and_takes_the_modifiers_offered(host):
    options = BUILDER(host.state).options(host.state)
    for effect in options.effects:
        line = f'power Ash X effect="{effect.name}" rank=1'
        assert not quote(host.state, ash(host), [line]).reasons
        offered = [each.name for each in options.modifiers if effect.name in each.effects]
        assert len(set(offered)) == len(offered)
        everything = quote(host.state, ash(host), [f'{line} modifiers="{", ".join(offered)}"'])
        assert not any(each.firm or "belongs to" in each.message for each in everything.reasons)
