"""Where one rule points to another, a refusal cites both."""

from collections.abc import Iterable, Iterator

from derring.errors import Reason


def also_under(rule: str, reasons: Iterable[Reason]) -> Iterator[Reason]:
    for reason in reasons:
        yield reason
        if rule:
            yield reason._replace(rule=rule)
