"""Why a room turns someone away, where no rule of the game is the cause."""

from derring.errors import DerringError


class NoEntry(DerringError):
    """One answer for a missing token, a wrong token and an unknown table."""

    def __init__(
        self, message: str = "The token is missing, wrong or no longer valid. Ask for a new link."
    ) -> None:
        super().__init__(message)


class SetAside(NoEntry):
    """A token that works again when its hero comes back (T-13)."""

    def __init__(self) -> None:
        super().__init__("This seat's hero is removed or lent. The link works again when they are back.")


class TooMuch(DerringError):
    """A seat has asked for more at once than it may."""


class Restoring(DerringError):
    """The table's file is being changed for another."""
