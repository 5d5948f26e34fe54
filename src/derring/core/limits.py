"""No list in a record grows without end, so no entry of the journal does."""

from functools import cache

from derring.core.draft import Draft
from derring.core.state import Record
from derring.errors import Reason, Refused

LONGEST_LIST = 250


def list_is_full() -> Refused:
    full = f"That list is full: it holds {LONGEST_LIST} items. Take something off it first."
    return Refused([Reason("T-6", full, firm=True)])


@cache
def _lists_in(kind: type[Record]) -> list[str]:
    """The fields that may hold a tuple, going by their defaults."""
    defaults = dict(zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False))
    return [name for name in kind.__struct_fields__[1:] if not isinstance(defaults.get(name), int | str)]


def check_lists(d: Draft, spare: int) -> None:
    """Refuse a move that lengthens a full list. `spare` makes room for lists of characters."""
    longest = LONGEST_LIST + spare
    for kind, id, now in d.writes():
        for name in _lists_in(kind) if now else ():
            if type(items := getattr(now, name)) is not tuple or len(items) <= longest:
                continue
            if (was := d.base.get(kind, id)) and len(items) > len(getattr(was, name) or ()):
                raise list_is_full()
