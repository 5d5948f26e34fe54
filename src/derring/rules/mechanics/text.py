"""A mechanic's rules in sentences, with blanks for its numbers. Whatever its author wrote is `literal`."""

from collections.abc import Iterator
from os.path import commonprefix

from derring.core.module import Rule
from derring.core.settings import literal
from derring.core.text import listing
from derring.rules.mechanics.definition import ON_A_ROLL, Earn, Mechanic, Pool, Spend
from derring.rules.mechanics.numbers import blank
from derring.rules.mechanics.pools import pool_kind

_HOLDERS = {"seat": "Each player", "party": "The party", "gm": "The GM"}
_USES = {
    "seat": "",
    "party": "Any hero may spend it, with no vote.",
    "gm": "It is secret, and pays for NPCs.",
}
_REFILLS = {
    "session": "as each session starts",
    "fight": "as each fight starts",
    "short-rest": "after any rest",
    "long-rest": "after a long rest",
}
_WHEN = {
    "open": "until the roll closes",
    "unannounced": "until the result is announced",
    "before": "before the roll",
}
_WHOSE = {"own": "your own", "others": "someone else's", "anyone": "anyone's"}
_WHOM = {"own": "", "others": "It is for someone else.", "anyone": "It is for you or for someone else."}
_TRIGGERS = {
    "natural-lowest": "with the lowest natural result",
    "natural-highest": "with the highest natural result",
    "failure": "as a failure",
    "success": "as a success",
}


def _counted(number: str, pool: Pool) -> str:
    """`1 Fate point`, for a number that is a blank. Only the word's ending goes in a blank of its own."""
    kind = pool_kind(pool)
    stem = commonprefix([kind.one, kind.many])  # noqa: RUF071 (words, and not paths)
    one, many = kind.one.removeprefix(stem), kind.many.removeprefix(stem)
    ending = number.replace("}", f"|1: {one}|*: {many}}}") if many else ""
    return f"{number} {literal(stem)}{ending}"


def _points(mechanic: Mechanic, part: Spend | Earn, field: str) -> str:
    pools = {each.name: each for each in mechanic.pools}
    words = []
    for pool in (pools[called] for called, _ in getattr(part, field)):
        whose = {"party": "the party's pool", "gm": "the GM's pool"}.get(pool.holder)
        place = f" {'from' if field == 'cost' else 'for'} {whose}" if whose else ""
        words.append(_counted(blank(part, field, pool.name), pool) + place)
    return listing(words)


def _rolls(part: Spend | Earn) -> str:
    return f"{literal(listing(part.rolls, 'or'))} roll".strip()


def _pool(pool: Pool) -> Iterator[str]:
    yield f"{_HOLDERS[pool.holder]} is dealt {blank(pool, 'start')}."
    if pool.refill == "never":
        yield "It is never refilled."
    else:
        yield f"It is {'raised' if pool.keep_extra else 'set'} to that {_REFILLS[pool.refill]}."
    if pool.most:
        yield f"It holds at most {blank(pool, 'most')}, and any more is lost."
    yield _USES[pool.holder]


def _effect(spend: Spend) -> str:
    amount = blank(spend, "amount") if isinstance(spend.amount, int) else literal(spend.amount or "")
    roll = f"{_WHOSE[spend.target]} {_rolls(spend)}"
    kept = "the better" if spend.keep == "better" else "the new result"
    return {
        "add": f"add {amount} to {roll}",
        "reroll": f"throw the dice of {roll} again, and keep {kept}",
        "advantage": f"throw the dice of {roll} twice, and keep the better",
        "at-least": f"have the dice of {roll} count as at least {amount}",
        "succeed": f"make {roll} succeed",
        "clear": f"end a condition: {literal(listing(spend.conditions, 'or'))}",
        "action": "gain one more action this turn",
        "story": "ask something of the story",
    }[spend.effect]


def _spend(mechanic: Mechanic, spend: Spend) -> Iterator[str]:
    yield f"Spend {_points(mechanic, spend, 'cost') or 'nothing'} to {_effect(spend)}."
    yield literal(spend.text)
    if spend.lift:
        yield f"New dice of {blank(spend, 'lift')} or less gain {blank(spend, 'lift')}."
    if spend.lift or spend.effect == "at-least":
        yield "Where checks roll under, it lowers high dice instead."
    if spend.effect not in ON_A_ROLL:
        yield _WHOM[spend.target]
    if spend.effect == "story":
        yield "The GM may deny it, for a refund."
    if spend.gives:
        yield f"It gives {_points(mechanic, spend, 'gives')}."
    if spend.fatigue:
        yield f"Where the table has fatigue, it costs {blank(spend, 'fatigue')[:-1]}|1: a step|*: # steps}}."
    limits = [_WHEN[spend.when]] if spend.effect in ON_A_ROLL else []
    if spend.once_per:
        group = [each for each in mechanic.spends if spend.group and each.group == spend.group]
        others = listing(literal(each.label) for each in group if each != spend)
        shared = f", a limit shared with {others}" if others else ""
        limits.append(f"once a {spend.once_per}{shared}")
    if limits:
        yield f"It can be bought {', and '.join(limits)}."


def spend_in_words(mechanic: Mechanic, spend: Spend) -> str:
    """For `with_numbers`. It serves as the move's help too."""
    return " ".join(filter(None, _spend(mechanic, spend)))


def rule_text(mechanic: Mechanic) -> Iterator[Rule]:
    for pool in mechanic.pools:
        yield Rule("MC-1", pool.label, " ".join(filter(None, _pool(pool))), "")
    for spend in mechanic.spends:
        yield Rule("MC-2", spend.label, spend_in_words(mechanic, spend), "")
    for earn in mechanic.earns:
        gain = _points(mechanic, earn, "gain")
        yield Rule(
            "MC-6", earn.label, f"A hero's {_rolls(earn)} that closes {_TRIGGERS[earn.on]} earns {gain}.", ""
        )
    if about := " ".join(filter(None, [mechanic.blurb, mechanic.credit])):
        yield Rule("MC-7", "About this mechanic", literal(about), "")
