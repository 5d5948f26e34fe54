"""What the GM is told of story flaws, and of all else that the table leaves to them (PP-6)."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from derring.core.draft import Draft
from derring.core.hooks import Part
from derring.core.memo import remembered
from derring.core.module import Section
from derring.core.panels import Figure
from derring.core.pending import Pending, waiting
from derring.core.state import State
from derring.core.text import listing, secret
from derring.play.characters.character import listed, name
from derring.play.characters.lastings import Lasting, give, lasting
from derring.play.characters.traits import trait
from derring.play.hooks import POWER_NOTES, SHEET, TURN_STARTS, USE_NOTES
from derring.play.powers.power import Power, power, powers
from derring.play.powers.uses import Use
from derring.superhero import treatments
from derring.superhero.blows import Blow
from derring.superhero.builds import Effect, build
from derring.superhero.catalog import CATALOG
from derring.superhero.defenses import hostile, passive_defense
from derring.superhero.effects import rules_for
from derring.superhero.effects.concealment import concealment
from derring.superhero.effects.immunity import rank_felt
from derring.superhero.kinds import When
from derring.superhero.modifiers.area import Area
from derring.superhero.modifiers.aura import auras
from derring.superhero.modifiers.impervious import past_impervious
from derring.superhero.modifiers.limited import LIMIT
from derring.superhero.modifiers.selective import Selective
from derring.superhero.moments import ATTACK_NOTES
from derring.superhero.runs import LEFT_OUT, in_force
from derring.superhero.treatments import IN_WORDS, Reminder, awaits_trigger, feat_treatment
from derring.superhero.uses.aims import Aim, targets

section = Section()

_REMINDED = "reminded"


class Threat(NamedTuple):
    """What is still to come of an attack on one character."""

    who: str
    target: str
    blows: tuple[Blow, ...]
    descriptors: tuple[str, ...]
    to_hit: bool
    bodily: bool


class Threats(Struct, frozen=True):
    """What a game tells of its attacks."""

    under_way: Callable[[State, Pending], Threat | None]
    """That of a pending which carries an attack."""
    resistance: Callable[[State, Threat, Blow], int]
    """The target's bonus against one of its blows."""


THREATS: Part[Threats] = Part()


def reminders(s: State, effects: Iterable[Effect]) -> list[Reminder]:
    """The words of a `limit` go with the first flaw, or else stand as one."""
    found: list[Reminder] = []
    for effect in effects:
        own = list(treatments.reminders(CATALOG(s), effect))
        if words := LIMIT(effect):
            flaws = [each for each in own if each.flaw] or [Reminder("Limit", "declared", True)]
            flaw = next((each for each in flaws if each.name.startswith("Limit")), flaws[0])
            own = [flaw._replace(name=f"{flaw.name} ({words})"), *(each for each in own if each != flaw)]
        if Area.on(effect) and not Selective.on(effect):
            own.append(Reminder("anyone else in the Area", "declared", True))
        found += own
    return list(dict.fromkeys(found))


def _line(parts: Iterable[str]) -> list[str]:
    """One line at most, which only the GM sees."""
    text = "; ".join(parts)
    return [secret(f"For the GM: {text}.")] if text else []


def _names(found: Iterable[Reminder]) -> str:
    return ", ".join(dict.fromkeys(each.name for each in found))


def _about(called: str, names: str) -> str:
    return names if names == called else f"{called}: {names}"


def _parts(owned: Iterable[tuple[Power, str]]) -> list[str]:
    """From powers and the names of their reminders. Those with the same names share a part."""
    alike: dict[str, list[str]] = {}
    for held, names in owned:
        if names:
            alike.setdefault(names, []).append(held.name)
    return [_about(listing(owners), names) for names, owners in alike.items()]


@remembered
def _on(s: State, who: str) -> tuple[tuple[Power, tuple[Reminder, ...]], ...]:
    """Each power that has something to remind the GM of, in an effect that is on."""
    found, touching = [], [each[:2] for each in auras(s, who)]
    for held in powers(s, who):
        effects = [each for each in build(s, who, held.name).effects if reminders(s, [each])]
        going = [e for e in effects if held.active or e.duration == "permanent"]
        working = [e for e in going if any((held, e) == each[:2] for each in in_force(s, who, e.name))]
        working += [e for e in effects if (held, e) in touching and e not in working]
        working += [e for e in effects if e.duration == "instant" and awaits_trigger(CATALOG(s), e)]
        if working:
            found.append((held, tuple(reminders(s, working))))
    return tuple(found)


def _advantages(s: State, who: str, *moments: When) -> list[str]:
    return [each.name for each in listed(s, who, "feats").items if feat_treatment(s, each.name) in moments]


def _threats(s: State, pending: Pending) -> list[Threat]:
    if isinstance(pending, Use) and not pending.again:
        words = power(s, pending.who, pending.power).descriptors
        blows = tuple(Blow(each, each.rank) for each in s.of(Aim, pending.who).effects)
        found = [Threat(pending.who, each, blows, words, True, False) for each in targets(pending)]
    else:
        found = list(filter(None, [THREATS(s).under_way(s, pending)]))
    harmful = (each._replace(blows=tuple(b for b in each.blows if hostile(b.effect))) for each in found)
    return [each for each in harmful if each.blows]


def _defenses(s: State, threat: Threat) -> Iterator[object]:
    """All that stands between an attack and its target."""
    who, target = threat.who, threat.target
    if threat.bodily:
        yield from auras(s, target)
    for blow in threat.blows:
        effect = blow.effect
        yield rank_felt(s, target, who, threat.descriptors, effect, blow.rank)
        yield past_impervious(s, target, blow)
        if passive_defense(effect):
            yield THREATS(s).resistance(s, threat, blow)
        if threat.to_hit:
            yield concealment(s, who, target, None)
        if threat.to_hit and (effect.range != "perception" or Area.on(effect)):
            yield trait(s, target, "parry" if effect.range == "close" and not Area.on(effect) else "dodge")


def _counts(s: State, threat: Threat, held: Power) -> bool:
    give(without := Draft(s), threat.target, Lasting(LEFT_OUT, held.key))
    return list(_defenses(s, threat)) != list(_defenses(without, threat))


def _flawed(s: State, threat: Threat) -> list[Power]:
    flawed = (held for held, found in _on(s, threat.target) if any(each.flaw for each in found))
    return [held for held in flawed if _counts(s, threat, held)]


def noticed(s: State, pending: Pending) -> list[tuple[str, Power]]:
    """The powers, with their owners, whose story flaws bear on a declared use or an attack."""
    found = [(threat.target, held) for threat in _threats(s, pending) for held in _flawed(s, threat)]
    if isinstance(pending, Use) and any(each.flaw for each in _of_use(s, pending)):
        found.insert(0, (pending.who, power(s, pending.who, pending.power)))
    return found


def _of_use(s: State, use: Use) -> list[Reminder]:
    aim = s.of(Aim, use.who)
    if any(rules_for(each).is_maneuver for each in aim.effects):
        return reminders(
            s, [e for at, e in enumerate(build(s, use.who, use.power).effects) if at in aim.group]
        )
    return [] if use.again else reminders(s, aim.effects)


def _of_target(s: State, threat: Threat) -> Iterator[str]:
    flawed, parts = _flawed(s, threat), _advantages(s, threat.target, "attacked")
    parts += _parts(
        (held, _names(r for r in found if r.when == "attacked" or (r.flaw and held in flawed)))
        for held, found in _on(s, threat.target)
    )
    if parts:
        yield f"{name(s, threat.target)} has {'; '.join(parts)}"


@section.answers(USE_NOTES)
def _declared(s: State, use: Use) -> list[str]:
    own = _parts([(power(s, use.who, use.power), _names(_of_use(s, use)))])
    return _line([*own, *(part for each in _threats(s, use) for part in _of_target(s, each))])


@section.answers(ATTACK_NOTES)
def _attacked(s: State, strike: Pending) -> list[str]:
    return _line(part for each in _threats(s, strike) for part in _of_target(s, each))


@section.on(TURN_STARTS)
def _turn_starts(d: Draft, who: str) -> None:
    if not d.worded:
        return
    moments: tuple[When, ...] = ("turn",) if lasting(d, who, _REMINDED) else ("turn", "first-turn")
    parts = _advantages(d, who, *moments)
    parts += _parts((held, _names(r for r in found if r.when in moments)) for held, found in _on(d, who))
    for line in _line(parts):
        d.say(line)
        if "first-turn" in moments:
            give(d, who, Lasting(_REMINDED, until="encounter"))


@section.fact("NAME.POWER.notice", last=True)
def _notice(s: State, who: str, word: str) -> bool:
    held = power(s, who, word)
    return any((who, held) in noticed(s, each) for each in waiting(s))


@section.answers(POWER_NOTES)
def _treatment(s: State, who: str, held: Power) -> Iterator[str]:
    effects = build(s, who, held.name).effects
    kinds = (treatments.as_built(CATALOG(s), each) for each in effects)
    yield from dict.fromkeys(IN_WORDS[each] for each in kinds if each in ("worked-out", "figure"))
    if found := reminders(s, effects):
        yield f"the GM is reminded of {listing(dict.fromkeys(each.name for each in found))}"


@section.answers(SHEET)
def _treatments(s: State, who: str) -> Iterator[Figure]:
    sorted_out: dict[str, list[str]] = {}
    for each in listed(s, who, "feats").items:
        found = feat_treatment(s, each.name)
        words = IN_WORDS[found] if found else "not in this game's list, so the GM's to apply"
        sorted_out.setdefault(words, []).append(each.name)
    for words, names in sorted_out.items():
        yield Figure(f"{', '.join(names)}: {words}.", "", "Advantages in play")
