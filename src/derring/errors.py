"""What can go wrong, told apart: input that cannot be read, and moves that the rules forbid."""

from collections.abc import Iterable
from typing import NamedTuple


class DerringError(Exception):
    """Anything that Derring reports to its user. The message names the cause."""


class Unreadable(DerringError, ValueError):
    """A line, an expression or a file that cannot be understood."""


class Reason(NamedTuple):
    """One rule that forbids a move. A firm one cannot be forced: there is nothing to carry out."""

    rule: str
    message: str
    firm: bool = False


class Refused(DerringError):
    """A move that the rules forbid. Nothing has changed."""

    def __init__(self, reasons: Iterable[Reason]) -> None:
        self.reasons = tuple(reasons)
        super().__init__(self.reasons)

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(reason.rule for reason in self.reasons))

    def __str__(self) -> str:
        cited: dict[str, list[str]] = {}
        for reason in self.reasons:
            cited.setdefault(reason.message, []).append(reason.rule)
        return " ".join(f"{message} ({', '.join(rules)})" for message, rules in cited.items())


class NotYours(Refused):
    """A move that belongs to another seat."""

    def __init__(self, reasons: Iterable[Reason] | str) -> None:
        super().__init__([Reason("T-9", reasons, firm=True)] if isinstance(reasons, str) else reasons)


class NoneMade(DerringError):
    """One of several lines failed, so none of them was made. `line` counts from 1."""

    def __init__(self, line: int, cause: DerringError) -> None:
        super().__init__(f"Line {line}: {cause} No line was played.")
        self.line = line
        self.cause = cause.with_traceback(None)


class Failed(DerringError):
    """An `expect` or a `refuse` that did not hold."""


class Stopped(DerringError):
    """A script stopped at a line. `cause` is what went wrong there."""

    def __init__(self, where: str, cause: DerringError) -> None:
        super().__init__(f"{where}: {cause}")
        self.cause = cause


class Misdeclared(Exception):
    """A fault in a module of rules, raised as it is loaded. It is for a programmer, never for a user."""


def exit_status(error: DerringError) -> int:
    """1 for a refused move or a check that failed, and 2 for input that cannot be read."""
    return 1 if isinstance(error.cause if isinstance(error, Stopped) else error, Failed | Refused) else 2
