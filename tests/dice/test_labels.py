"""Words after a roll are a label, or are refused with the way to write them."""

import pytest

from derring import Unreadable, odds, roll

REFUSED = {
    "2d20kh1": """2d20 keep highest; 2d20 Keep The Highest; 2d20+5 attack, take the better; 2d20 highest;
        4d6 best three; 4d6 keep 3; 2d20 keep high; 2d20 with advantage; d6 adv; d20+d20 dis;
        d20 no advantage; d20 not with advantage; d20 adv dis; 2d20kh1 disadvantage; 2d20kl1 keep highest;
        4d6kh3 drop highest; 2d20 attack kh1; 2d20 higher of the two""",
    "4d6dl1": """4d6 drop lowest; 4d6 drop-lowest; 4d6 dropping the lowest die; 4d6 drop ones; 4d6 drop1;
        4d6 without the lowest; 5d6 discard two lowest; 4d6 lowest dropped""",
    "3d6!": "3d6 exploding; 3d6 fire, sixes explode; d100 open-ended; 4d6kh3 exploding",
    "2d6ro1": "2d6 reroll ones; 2d6 re-roll 1s; 2d6 slashing rerolling 1's; 2d6 ones rerolled; d6 reroll1",
    "d20+5": """d20 plus five; d20 minus 2; d6 minus1; d20 attack plus strength; d20 and 5;
        d20 add two; d20 bonus of 3""",
    "2d6*2": "2d6 times two; 2d6 doubled; 2d6 fire x2; 2d6 double damage",
    "8d6/2": "8d6 halved; 8d6 half damage; 8d6 divided by two",
    "once for each": "3#d20; 3 # 1d20+5; 2#(d6+1); 6x 4d6kh3; d20 three times; d20 twice; d6+3#d20; /r 3#d20",
    "½d6": "3d6+1/2d6; 1/2d6; 1 / 2 D6; 2 1/2d6; (1/2)d6; 3d6 and a half",
    "3/(4d6)": "3/4d6; 3[x]/4d6",
    "5d10>=8": "5d10 count successes; 6d6 count sixes; 6d6ro<3 count sixes",
    "2d6min2": "d4-1 minimum one; 2d6+1 min 4",
    "min(2d6, 10)": "8d6 maximized; 2d6 max 10; 8d6 max",
    "no dice would be rolled": '2 dice; 3 six-sided dice; 4 fudge dice; 3 "d20"; 3[d20]',
}
LABELS = """notice; drop kick; keep watch; take cover; high jump; higher ground; lower the gate; best friend;
    half-orc lore; double strike; with two weapons; attack 2; vs 15; explosion; explosives; adventure; disarm;
    advanced tactics; hero point reroll; Max attacks; Count Orlok; surplus; old times; address the crowd;
    Max; xp; xkcd; Khan; klaxon; rope; minotaur; mind; csi; max(hp); min (lots); dhow"""


def listed(text):
    return [each.strip() for each in text.split(";")]


@pytest.mark.parametrize(("text", "how"), [(each, how) for how in REFUSED for each in listed(REFUSED[how])])
def test_an_instruction_is_refused_with_the_way_to_write_it(text, how):
    for ask in (roll, odds):
        with pytest.raises(Unreadable) as refusal:
            ask(text)
        assert how in str(refusal.value)


@pytest.mark.parametrize("label", listed(LABELS))
def test_an_ordinary_label_is_kept(label):
    rolled = roll(f"d20+7 {label}", faces=[3])
    assert (rolled.total, rolled.label) == (10, label)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d20kh1 with advantage", "3 15", 15),
        ("4d6dl1 drop lowest", "1 2 3 4", 9),
        ("d6! exploding", "6 2", 8),
        ("2d6/2 half damage", "3 4", 3),
        ('2d20 "keep highest"', "3 15", 18),
        ("d20 # d6 comes later", "3", 3),
        ("12/2d6", "1 2", 4),
        ("1/(2d6)", "1 2", 0),
        ("3d6+(d6+1)/2", "1 1 1 5", 6),
        ("5 fire", "", 5),
        ("max(d8, d6) take the higher", "3 5", 5),
        ("5d10>=8 successes", "8 9 1 2 3", 2),
        ("2d6r1 reroll ones", "1 2 3", 5),
    ],
)
def test_what_is_plain_is_rolled(text, faces, total):
    assert roll(text, faces=faces).total == total
