"""Time zones and times as people write them."""

import difflib
import re
from datetime import datetime, time
from zoneinfo import ZoneInfo, available_timezones

from electroscope.core.errors import bad_argument

_YEARS = range(1971, 9000)


def zone_named(given: str) -> str:
    """The IANA name, also of one in other case, or of its city alone."""
    # These two are files in a system's folder of zones, but no zones.
    names = sorted(available_timezones() - {"localtime", "Factory"})
    by_name = {name.rpartition("/")[2].lower(): name for name in names if not name.startswith("Etc/")}
    by_name |= {name.lower(): name for name in names}
    wanted = given.strip().replace(" ", "_").lower()
    if wanted in by_name:
        return by_name[wanted]
    close = dict.fromkeys(by_name[one] for one in difflib.get_close_matches(wanted, by_name, cutoff=0.75))
    hint = f"Did you mean {' or '.join(close)}?" if close else "Give an IANA name, as Asia/Tokyo or UTC."
    raise bad_argument(f"timezone: there is no zone {given[:100]!r}.", hint)


def moment_of(given: str, zone: str | None, now_ms: float) -> float:
    """In milliseconds since the epoch. With no offset it is local to `zone`, and with no date it is today."""
    text, local = given.strip().upper(), ZoneInfo(zone) if zone else None
    try:
        if re.match(r"\d\d:", text):
            moment = datetime.combine(datetime.fromtimestamp(now_ms / 1000, local), time.fromisoformat(text))
        else:
            moment = datetime.fromisoformat(text)
    except ValueError:
        hint = "Write it as 2030-12-31T23:59:50, with Z or an offset unless it is local. `real` ends it."
        raise bad_argument(f"clock: {given[:100]!r} is no ISO time.", hint) from None
    if moment.year not in _YEARS:
        raise bad_argument(f"clock: the year {moment.year} is out of range.", "Give one from 1971 to 8999.")
    return moment.replace(tzinfo=moment.tzinfo or local).timestamp() * 1000


def shown(ms: float, zone: str | None) -> str:
    moment = datetime.fromtimestamp(ms / 1000, ZoneInfo(zone or "UTC"))
    return (moment if zone else moment.astimezone()).isoformat(timespec="seconds")
