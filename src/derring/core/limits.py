"""No list in a record grows without end, so no entry of the journal does."""

from msgspec.structs import astuple

from derring.core.draft import Draft
from derring.errors import Reason, Refused

LONGEST_LIST = 250


def list_is_full() -> Refused:
    full = f"That list is full: it holds {LONGEST_LIST} items. Take something off it first."
    return Refused([Reason("T-6", full, firm=True)])


def check_lists(d: Draft, spare: int) -> None:
    """Refuse a move that lengthens a full list. `spare` makes room for lists of characters."""
    longest = LONGEST_LIST + spare
    for change in d.changes():
        if not (change.before and change.after):
            continue
        lists = filter(tuple.__instancecheck__, astuple(change.after))
        if max(map(len, lists), default=0) > longest:
            for was, now in zip(astuple(change.before), astuple(change.after), strict=True):
                if type(now) is tuple and len(now) > max(longest, len(was or ())):
                    raise list_is_full()
