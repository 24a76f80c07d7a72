"""The page's side of local and session storage and IndexedDB."""

from typing import Any, Literal

from electroscope.core.model import Model
from electroscope.core.wire import page_command

PageKind = Literal["local", "session", "indexeddb"]


class StorageItem(Model):
    key: str
    """A cookie's name. In IndexedDB, `database/store/key`."""
    value: Any
    domain: str | None = None
    path: str | None = None
    expires: str | None = None
    """Absent for a cookie that ends with the session."""
    http_only: bool | None = None
    secure: bool | None = None
    same_site: str | None = None


class Stored(Model):
    items: list[StorageItem]
    total: int
    """How many match."""
    origin: str | None = None
    """Absent for the cookies of every site."""
    removed: int | None = None
    stores: dict[str, int] | None = None
    """IndexedDB's, as `database/store`, with how many records each has."""
    hint: str | None = None


@page_command("storage", no_storage="ERROR", not_stored="ERROR", no_store="NOT_FOUND")
def use_storage(kind: PageKind, match: str, set: dict[str, Any], remove: list[str], limit: int) -> Stored:
    """Removes, then sets, then lists. `match` is in lower case."""
