"""How an error becomes a status and a JSON body, for a request and a socket alike."""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from litestar import Response
from litestar.exceptions import HTTPException, ValidationException
from litestar.openapi import ResponseSpec
from msgspec import UNSET, DecodeError, Struct, UnsetType
from msgspec.structs import replace

from derring.errors import DerringError, NoneMade, NotYours, Refused
from derring.rooms.errors import NoEntry, Restoring, TooMuch
from derring.store import NoSuchTable, NotSaved, StoreError
from derring.table.views.view import Why
from derring.web import limits

log = logging.getLogger("derring")
BAD_JSON = (DecodeError, UnicodeError, RecursionError)
"""All that msgspec raises for text that it cannot read."""


class Played(Struct):
    log: list[str]


class Problem(Struct):
    message: str
    reasons: list[Why] | UnsetType = UNSET
    allow: bool | UnsetType = UNSET
    """The GM can make the move all the same, by putting `force` before the line."""
    line: int | UnsetType = UNSET
    """Which of several lines failed, counting from 1."""


class Answer(NamedTuple):
    status: int
    body: Played | Problem


class Denied(DerringError):
    """A request that the server turns down for a reason of its own, not a rule of the game."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def answer_of(outcome: list[str] | Exception, gm: bool = False) -> Answer:
    """For what `Room.move` gives."""
    return answer_to(outcome, gm) if isinstance(outcome, Exception) else Answer(200, Played(outcome))


def response_to(
    outcome: list[str] | Exception, gm: bool, made: Callable[[list[str]], object] = Played
) -> Response[Any]:
    """For what `Room.move` gives. `made` makes the body from the log of a move that went through."""
    status, body = answer_of(outcome, gm)
    return Response(made(body.log) if isinstance(body, Played) else body, status_code=status)


def answer_to(error: Exception, gm: bool = False) -> Answer:
    match error:
        case NoneMade():
            status, body = answer_to(error.cause)
            return Answer(status, replace(body, message=str(error), line=error.line))
        case Refused():
            reasons = [Why(reason.rule, reason.message) for reason in error.reasons]
            if isinstance(error, NotYours):
                return Answer(403, Problem(str(error), reasons))
            allow = gm and not any(reason.firm for reason in error.reasons)
            return Answer(409, Problem(str(error), reasons, allow))
        case Denied():
            return Answer(error.status, Problem(str(error), [] if error.status in (403, 409) else UNSET))
        case NoEntry():
            return Answer(401, Problem(str(error)))
        case TooMuch():
            return Answer(429, Problem(str(error)))
        case Restoring():
            return Answer(503, Problem(str(error)))
        case NoSuchTable():
            return Answer(404, Problem(str(error)))
        case StoreError():
            log.warning("%s", error)
            return Answer(507 if isinstance(error, NotSaved) else 503, Problem(str(error)))
        case DerringError():
            return Answer(400, Problem(str(error)))
        case ValidationException():
            return Answer(400, Problem(f"The request cannot be read: {_faults(error)}."))
        case HTTPException(status_code=413):
            return Answer(413, Problem(f"A request may hold at most {limits.BODY:,} bytes."))
        case HTTPException() if error.status_code < 500:
            return Answer(error.status_code, Problem(error.detail))
    log.error("Derring met a fault of its own.", exc_info=error)
    return Answer(500, Problem("Derring met a fault of its own. The server's terminal has the details."))


def _faults(error: ValidationException) -> str:
    extra: Any = error.extra
    if not isinstance(extra, list):
        return error.detail
    return "; ".join(": ".join(filter(None, (each.get("key"), each.get("message")))) for each in extra)


_MEANINGS = {
    400: "The request, or its line, cannot be read.",
    401: "The token is missing or wrong, or there is no such table.",
    403: "This is not for this seat, or the request came from another site.",
    404: "There is no such thing.",
    409: "It is refused, and nothing has changed.",
    413: "The request is too large.",
    429: "Too much was asked at once. Nothing has changed: try again.",
    503: "The table's file cannot be read.",
    507: "It could not be saved, and nothing has changed.",
}


def problems(*statuses: int) -> dict[int, ResponseSpec]:
    """A route's errors for OpenAPI: those that every route with a token has, and these."""
    return {
        status: ResponseSpec(Problem, description=_MEANINGS[status], generate_examples=False)
        for status in sorted({400, 401, 403, *statuses})
    }
