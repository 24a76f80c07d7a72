"""`electroscope tail`."""

import json
import sys
import time
from typing import Any

from electroscope.core.errors import ToolError
from electroscope.frontends.commands.client import connected, request
from electroscope.frontends.commands.output import OK, compact, harmless, print_json, report, wants_json

# Shown without their names, in this order, ahead of a record's other fields.
_LEADING = ("source", "level", "tool", "event", "direction", "channel", "method", "url", "status", "text")
_HIDDEN = ("seq", "t", "kind", "windowId", "stack", *_LEADING)


def run(kinds: list[str], since: int | None, count: int | None, server: str | None, as_json: bool) -> int:
    """Ends well when the server does, or after `count` records."""
    wanted = [kind for word in kinds for kind in word.split(",")]
    try:
        with connected(server) as connection:
            answer = request(connection, "subscribe", {"kinds": wanted or None, "since": since})
            if not answer["ok"]:
                return report(answer, as_json)
            print(f"Following {', '.join(answer['kinds'])}.", file=sys.stderr, flush=True)
            shown = 0
            while count is None or shown < count:
                message = json.loads(connection.recv())
                record, is_update = message["params"], message["method"] == "update"
                if wants_json(as_json):
                    print_json({**record, "update": True} if is_update else record)
                else:
                    print(harmless(_line(record) + (" (update)" if is_update else "")), flush=True)
                shown += not is_update and record["kind"] != "dropped"
    except ToolError as error:
        if error.reason != "server_gone":
            raise
    return OK


def _line(record: dict[str, Any]) -> str:
    if record["kind"] == "dropped":
        return f"... {record['dropped']} records were lost here"
    clock = f"{time.strftime('%H:%M:%S', time.localtime(record['t'] / 1000))}.{int(record['t'] % 1000):03}"
    window = f"w{record['windowId']}" if "windowId" in record else ""
    said = [str(record[key]) for key in _LEADING if record.get(key) is not None]
    said += [f"{key}={compact(v)}" for key, v in record.items() if key not in _HIDDEN and v is not None]
    stack = "".join(f"\n    {line.strip()}" for line in (record.get("stack") or "").splitlines())
    return f"{clock} {record['kind']:7} {window:3} {' '.join(said)}{stack}"
