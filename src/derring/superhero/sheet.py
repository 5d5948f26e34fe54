"""The figures on a sheet, and what powers that are on do to them (PC-6, PC-10)."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from derring.core.args import Speaker, Text, Word
from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.state import State
from derring.core.text import unknown
from derring.play.characters.character import character, listed
from derring.play.characters.feats import feat
from derring.play.characters.lists import read_list
from derring.play.characters.skills import held_skills
from derring.play.characters.traits import Adjust, Trait, set_trait, stored, trait, write_traits
from derring.play.hooks import ADJUST, TRAIT_SET, TRAITS
from derring.play.powers.power import powers
from derring.play.rolls.named import roll_key
from derring.superhero.boosts import Boosts, boosts_now, enhanced, reshaped
from derring.superhero.builds import Effect, build
from derring.superhero.effects import boost_names, effects_with, rules_for
from derring.superhero.feats import from_feats
from derring.superhero.modifiers import spares_user
from derring.superhero.modifiers.attack import Attack
from derring.superhero.runs import in_force

section = Section()

ABILITIES = ("strength", "agility", "fighting", "dexterity", "stamina", "intellect", "awareness", "presence")
_SHORT = {"agility": "agl", "fighting": "fgt", "awareness": "awe"}
_LONG = {_SHORT.get(name, name[:3]): name for name in ABILITIES}
DEFENSES = ("dodge", "parry", "will", "fortitude", "toughness")
ATTACKS = ("close-attack", "ranged-attack")
_FIGURES = (*DEFENSES, *ATTACKS)
_BUILDS_ON = {
    "dodge": "agility",
    "parry": "fighting",
    "fortitude": "stamina",
    "toughness": "stamina",
    "close-attack": "fighting",
    "ranged-attack": "dexterity",
}
POWER_LEVEL = section.number("power-level", 10, "PC-10", "What is the power level, unless a sheet says?")


class Makeup(Struct, frozen=True):
    """Where the games' sheets differ."""

    will: str
    """The ability that Will builds on."""
    broad_combat: bool
    """The best combat skill counts for every attack of its range, and not only for the one that it names."""
    protection_adds: bool
    """Protection adds to Toughness, and does not stand in for it."""

    def builds_on(self, name: str) -> str:
        """The ability of a defense or an attack bonus."""
        return _BUILDS_ON.get(name, self.will)


MAKEUP: Part[Makeup] = Part()


def builds_on(s: State, name: str) -> str:
    return MAKEUP(s).builds_on(name)


def lacks(s: State, who: str, name: str) -> bool:
    return any(each.key == name for each in listed(s, who, "lacks").items)


def ability(s: State, who: str, name: str) -> int:
    """As bought. One that the character lacks counts as 0."""
    return 0 if lacks(s, who, name) else int(stored(s, who, name))


def written_feats(s: State, who: str, name: str) -> int:
    """What the sheet's advantages add to a trait."""
    return from_feats(s, name, listed(s, who, "feats").ranks)


def _combat_skill(attack: str) -> str:
    return attack.replace("attack", "combat")


def unbought(s: State, who: str, name: str) -> int:
    """A defense or an attack bonus before any ranks are bought in it."""
    value = ability(s, who, builds_on(s, name)) + written_feats(s, who, name)
    if name in ATTACKS and MAKEUP(s).broad_combat:
        skills = listed(s, who, "skills").by_key().items()
        best = max((ranks for key, ranks in skills if key.startswith(_combat_skill(name))), default=0)
        return value + best
    return value


def _follows(name: str) -> Callable[[State, str], int]:
    return lambda s, who: unbought(s, who, name)


class _Abilities(Text, frozen=True):
    def read(self, word: Word, speaker: Speaker) -> str:
        for each in read_list(word.text).by_key():
            if each not in ABILITIES:
                raise unknown("ability", each, ABILITIES)
        return super().read(word, speaker)


section.has(
    TRAITS,
    Trait("power-level", "Power level", lambda s, who: POWER_LEVEL(s), low=0, also=("pl",)),
    *(Trait(name, name.title(), also=(short,), group="Abilities") for short, name in _LONG.items()),
    Trait(
        "lacks",
        "Absent abilities",
        "",
        ranked=True,
        seldom=True,
        group="Abilities",
        reader=_Abilities("Absent abilities", keyed=True),
    ),
    *(Trait(name, name.title(), _follows(name), key=True, group="Defenses") for name in DEFENSES),
    Trait("close-attack", "Close attack", _follows("close-attack"), group="Combat"),
    Trait("ranged-attack", "Ranged attack", _follows("ranged-attack"), group="Combat"),
    Trait("speed", "Speed rank", group="Combat"),
    Trait("size", "Size rank", -2, group="Combat", gives_way=True),
    Trait("mass", "Mass rank", 2, group="Combat", gives_way=True),
    Trait("skills", "Skills", "", ranked=True),
    Trait("feats", "Advantages", "", ranked=True),
)


@section.on(TRAIT_SET)
def _typed_figures_follow(d: Draft, who: str, name: str, before: int | str) -> None:
    """A defense or an attack bonus that was typed keeps the ranks bought in it as its ability moves."""
    if name in (*ABILITIES, "lacks"):
        now = character(d, who)
        write_traits(was := Draft(d), who, {name: before})
        for each in _FIGURES:
            rests_on = builds_on(d, each)
            if each in now.traits and (moved := ability(d, who, rests_on) - ability(was, who, rests_on)):
                set_trait(d, who, each, int(now.traits[each]) + moved)


def _boosts_at_best(s: State, who: str) -> Iterator[Boosts]:
    """Their own, all on at once: first with the primaries, then with each alternate in its place."""
    held = [
        (each, [(e, e.rank) for e in build(s, who, each.name).effects if _for_owner(s, e)])
        for each in powers(s, who)
    ]
    for chosen in [None, *(each for each, boosts in held if boosts and each.alternate_of)]:
        yield [
            boost
            for each, boosts in held
            if (each is chosen if chosen and each.family == chosen.family else not each.alternate_of)
            for boost in boosts
        ]


def _for_owner(s: State, effect: Effect) -> bool:
    """A loss of size that can be switched off is no part of anyone's best."""
    lessens = reshaped(s, [(effect, 1)], "strength") < 0 and effect.duration != "permanent"
    return effect.name in boost_names() and not (Attack.on(effect) or spares_user(effect) or lessens)


def borrowed_feats(s: State, who: str, name: str, boosts: Boosts) -> int:
    """What advantages beyond the sheet's add to a trait: those from a victory point or from a power."""
    return from_feats(s, name, lambda key: feat(s, who, key) + enhanced(s, boosts, key)) - written_feats(
        s, who, name
    )


def skill(s: State, who: str, name: str, boosts: Boosts | None = None) -> int:
    """Ranks in a skill, without its ability. `boosts` stand in for the powers that are on."""
    key = roll_key(name)
    ranks = sum(each.ranks for each in held_skills(s, who) if each.key == key)
    return ranks + enhanced(s, boosts_now(s, who) if boosts is None else boosts, key)


def gain(s: State, who: str, name: str, boosts: Boosts, from_ability: int) -> int:
    """What powers add to a defense or an attack bonus, given how far its ability has moved."""
    if builds_on(s, name) == "stamina" and lacks(s, who, "stamina"):
        from_ability = reshaped(s, boosts, "stamina")
    more = from_ability + enhanced(s, boosts, _combat_skill(name) if name in ATTACKS else name)
    if name == "toughness":
        natural = int(stored(s, who, name)) - written_feats(s, who, name)
        shields = [rank for effect, rank in boosts if rules_for(effect).shields and rank]
        more = more + sum(shields) if MAKEUP(s).protection_adds else max([natural + more, *shields]) - natural
    return more + borrowed_feats(s, who, name, boosts)


@remembered
def best_ways(s: State, who: str) -> tuple[Boosts, ...]:
    return tuple(map(tuple, _boosts_at_best(s, who)))


def figure_with(s: State, who: str, name: str, boosts: Boosts) -> int:
    """An ability, a defense or an attack bonus with these powers on, and nothing amiss."""
    if name in ABILITIES:
        return ability(s, who, name) + enhanced(s, boosts, name)
    return int(stored(s, who, name)) + gain(s, who, name, boosts, enhanced(s, boosts, builds_on(s, name)))


def at_best(s: State, who: str, name: str) -> int:
    """A figure with every power on and nothing amiss, which is what power level caps."""
    return max(figure_with(s, who, name, boosts) for boosts in best_ways(s, who))


def _speed_gain(s: State, who: str) -> int:
    """Speed is the best of one's own and those that are on."""
    own = int(stored(s, who, "speed"))
    speeds = [own + enhanced(s, boosts_now(s, who), "speed")]
    for rules in effects_with("speed"):
        given = (rules.speed(s, who, effect, rank) for _, effect, rank in in_force(s, who, rules.name))
        speeds += [each for each in given if each is not None]
    return max(speeds) - own


@section.answers(ADJUST)
def _with_powers(s: State, who: str, name: str) -> Iterator[Adjust]:
    if name in _FIGURES:
        moved = trait(s, who, builds_on(s, name)) - ability(s, who, builds_on(s, name))
        yield Adjust(gain(s, who, name, boosts_now(s, who), moved))
    elif name in ABILITIES and lacks(s, who, name):
        yield Adjust(times=0)
    elif name in (*ABILITIES, "size", "mass"):
        yield Adjust(enhanced(s, boosts_now(s, who), name))
    elif name == "speed":
        yield Adjust(_speed_gain(s, who))
