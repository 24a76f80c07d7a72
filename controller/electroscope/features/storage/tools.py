"""Reading and writing what a window keeps."""

import re
from typing import Any, Literal

from pydantic import field_validator

from electroscope.app.blind_spots import join_hints
from electroscope.app.call import Call
from electroscope.core.door import Door
from electroscope.core.errors import bad_argument
from electroscope.core.masking import MASK, is_secret
from electroscope.core.text import dumps, shorten
from electroscope.dispatch.arguments import RevealArgs, WindowArgs
from electroscope.dispatch.tool import tool
from electroscope.features.storage.cookies import Jar, read_given
from electroscope.features.storage.protocol import StorageItem, Stored, use_storage

_ITEMS = 50
_VALUE_CHARACTERS = 300
_SHORTEST_CREDENTIAL = 12


class StorageArgs(RevealArgs, WindowArgs):
    kind: Literal["cookies", "local", "session", "indexeddb"]
    match: str = ""
    set: dict[str, Any] | None = None
    remove: list[str] | None = None
    url: str | None = None
    """Another site's cookies."""

    @field_validator("kind", mode="before")
    @classmethod
    def _as_devtools_names_it(cls, given: object) -> object:
        return re.sub(r"[ _]?storage$", "", given.strip().lower()) if isinstance(given, str) else given

    @field_validator("remove", mode="before")
    @classmethod
    def _one_key(cls, given: object) -> object:
        return given if isinstance(given, list) else [given]


@tool()
async def storage(call: Call, args: StorageArgs) -> Stored:
    """List, set or remove ("*" is all) a window's stored items by key. IndexedDB keys are db/store/key."""
    if args.url and args.kind != "cookies":
        raise bad_argument("url is for cookies only.", "Give the windowId of a window at that origin.")
    door, match, remove = call.session.door, args.match.lower(), args.remove or []
    if args.kind == "cookies":
        given = {name: read_given(name, one) for name, one in (args.set or {}).items()}
        for cookie in given.values():
            door.learn(cookie.value, _SHORTEST_CREDENTIAL)
        stored = await Jar(await call.window(), args.url).use(match, given, remove)
    else:
        stored = await (await call.window()).run(
            use_storage(args.kind, match, args.set or {}, remove, _ITEMS)
        )
    # The item that `match` names exactly is the one that was asked for.
    whole = [item for item in stored.items if item.key == args.match or stored.total == 1]
    stored.items, cut = stored.items[:_ITEMS], False
    for item in stored.items:
        if not args.reveal:
            item.value = _masked(door, item)
        text = item.value if isinstance(item.value, str) else dumps(item.value)
        if len(text) > _VALUE_CHARACTERS and item not in whole:
            item.value, cut = shorten(text, _VALUE_CHARACTERS), True
    stored.hint = join_hints(
        stored.hint,
        f"These are the first {_ITEMS}: narrow them with match." if stored.total > _ITEMS else None,
        "Long values are cut: give a key as match for all of its value." if cut else None,
    )
    return stored


def _masked(door: Door, item: StorageItem) -> Any:
    """The door goes by the names of fields, and here the name is a value: `auth.token.v2`, `tokens/7`."""
    if item.domain is not None:
        return MASK if item.value else ""
    *outer, last = re.split(r"[./:|#]", item.key)
    name = next((part for part in outer if is_secret(part.removesuffix("s"), surely=True)), last)
    return door.value({name: item.value})[name]
