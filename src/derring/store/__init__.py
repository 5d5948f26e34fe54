"""Tables on disk: a data folder that holds one SQLite file for each."""

from derring.store.errors import CannotOpen, InUse, NoSuchTable, NotSaved, StoreError
from derring.store.folder import Folder, Listed

__all__ = ["CannotOpen", "Folder", "InUse", "Listed", "NoSuchTable", "NotSaved", "StoreError"]
