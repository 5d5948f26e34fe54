"""What the builder's screen and `derring cost` ask: the things to choose from, and the price of a draft."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from derring.core.args import Choice
from derring.core.draft import Draft
from derring.core.module import Section
from derring.core.move import Move
from derring.core.state import State
from derring.core.text import fold, slug
from derring.errors import Unreadable
from derring.play.hooks import BUILDER
from derring.play.powers.power import ACTIONS, DURATIONS, RANGES
from derring.play.powers.quotes import Detail, EffectOption, ModifierOption, Options, Quote
from derring.superhero.builds import DEFAULT_EFFECT
from derring.superhero.catalog import CATALOG, Catalog
from derring.superhero.devices import DEVICE
from derring.superhero.drafts import line_keys
from derring.superhero.effects import rules_named
from derring.superhero.game import POINTS
from derring.superhero.homes import LineKey
from derring.superhero.kinds import RESISTED_BY, EffectKind, ModifierKind, Ready
from derring.superhero.modifiers import modifier_homes
from derring.superhero.moves import BuildPower, cautions
from derring.superhero.prices import cost_text
from derring.superhero.selections import PARTIAL
from derring.superhero.senses import SENSES
from derring.superhero.summaries import bill

section = Section()


def _asked(keys: Iterable[LineKey], advanced: bool = False) -> Iterator[Detail]:
    for each in keys:
        options = each.arg.options if isinstance(each.arg, Choice) else ()
        choices = () if callable(options) else tuple(options)
        yield Detail(each.key, each.arg.label, choices, advanced=advanced)


def _details(catalog: Catalog, kind: EffectKind) -> Iterator[Detail]:
    if kind.about:
        senses = SENSES if rules_named(kind.name).names_senses else ()
        yield Detail("against", kind.about, suggestions=senses, advanced=bool(kind.conditions))
    if kind.defenses:
        choices = tuple(dict.fromkeys(kind.defenses + RESISTED_BY))
        yield Detail("defense", "Resisted by", choices, kind.defenses[0])
    yield from rules_named(kind.name).details(kind, catalog.modifiers_of(kind.name))
    own = rules_named(kind.home).keys_for(kind)
    yield from _asked(own)
    general = (each for each in line_keys().values() if each.everywhere and each not in own)
    yield from _asked(general, advanced=True)
    if catalog.partial:
        yield Detail(PARTIAL.key, PARTIAL.arg.label, hint="Area 4", advanced=True)


def _effect(catalog: Catalog, k: EffectKind) -> EffectOption:
    return EffectOption(
        k.name, k.type, k.action, k.range, k.duration, k.base, *k.bases, k.notes, tuple(_details(catalog, k))
    )


def _ready_detail(r: Ready, detail: Detail) -> Detail:
    if detail.key == "conditions" and r.conditions:
        return replace(detail, hint=", ".join(r.conditions), picks=(), advanced=True)
    hint = {"defense": r.defense, "against": ", ".join(r.against)}.get(detail.key) or detail.hint
    return replace(detail, hint=hint, advanced=detail.advanced and detail.key not in r.asks)


def _ready(catalog: Catalog, r: Ready) -> EffectOption:
    """It asks what its effect does, and hints at its own answers."""
    plain = _effect(catalog, catalog.effect_kind(r.effect))
    details = (_ready_detail(r, each) for each in plain.details)
    notes = f"{r.notes} By degree: {', '.join(r.conditions)}." if r.conditions else r.notes
    given = {key: value for key in ("action", "range", "duration") if (value := getattr(r, key))}
    bases = dict.fromkeys(("base", "base_min", "base_max"), r.base)
    return replace(plain, name=r.name, notes=notes, details=tuple(details), **given, **bases)


def _modifier(catalog: Catalog, kind: ModifierKind) -> ModifierOption:
    fits = tuple(
        name
        for name in (*(e.name for e in catalog.effects.values()), *(r.name for r in catalog.ready.values()))
        if catalog.modifiers_of((each := catalog.effect_kind(name)).name).get(slug(kind.name)) is kind
        and (each.range == "personal" or not kind.gives_range)
    )
    home = modifier_homes().get(kind.home)
    details = tuple(_asked(home.line_keys if home else ()))
    if kind.by_rank:
        details += (Detail(PARTIAL.key, PARTIAL.arg.label, hint=f"{kind.name} 4"),)
    if kind.kind == "fifths" and kind.cost:
        details += tuple(_asked([DEVICE]))
    most = 1 if kind.by_rank else kind.most
    return ModifierOption(kind.name, kind.side, cost_text(kind), most, fits, kind.notes, details)


@cache
def _options(catalog: Catalog) -> Options:
    """Automatic modifiers are left out, as choosing a parameter does their work."""
    effects = [_effect(catalog, each) for each in catalog.effects.values()]
    effects += [_ready(catalog, each) for each in catalog.ready.values()]
    return Options(
        tuple(sorted(effects, key=lambda each: slug(each.name))),
        tuple(_modifier(catalog, each) for each in catalog.modifiers if not each.records),
        ACTIONS,
        RANGES,
        DURATIONS,
        DEFAULT_EFFECT,
        catalog.credit,
    )


class _Builder:
    def options(self, s: State) -> Options:
        return _options(CATALOG(s))

    def quote(self, s: State, who: str, lines: Sequence[Move]) -> Quote:
        moves = [each for each in lines if isinstance(each, BuildPower) and each.target == who]
        if len(moves) < len(lines) or len({fold(each.power) for each in moves}) != 1:
            raise Unreadable("A quote is for the power lines of one power.")
        # A line without `add` starts the power afresh.
        start = max((at for at, each in enumerate(moves) if not each.add), default=0)
        first, *then = moves[start:]
        reasons = list(first.forbid(s, then))
        if first.was and any(first.name_taken(s)):
            first = replace(first, power=first.was)
        plan = first.save(d := Draft(s), then)
        priced, before = bill(d, who, plan.build), POINTS(s).warnings(s, who)
        warnings = [
            *cautions(s, plan, plan.build.effects),
            *(w for w in POINTS(s).warnings(d, who) if w not in before),
        ]
        why, cautioned = tuple(dict.fromkeys(reasons)), tuple(dict.fromkeys(warnings))
        return Quote(priced.items, priced.total, why, cautioned, POINTS(s).budget(d, who))


section.has(BUILDER, _Builder())
