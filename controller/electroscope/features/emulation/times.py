"""Time zones and times as people write them."""

import difflib
import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from electroscope.core.errors import bad_argument

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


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
    text = given.strip().upper()
    try:
        if re.match(r"\d\d:", text):
            moment = datetime.combine(_local(now_ms, zone), time.fromisoformat(text))
        else:
            moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or (ZoneInfo(zone) if zone else None)).timestamp() * 1000
    except (ValueError, OverflowError, OSError):
        hint = "Write it as 2030-12-31T23:59:50, with Z or an offset unless it is local. `real` ends it."
        raise bad_argument(f"clock: {given[:100]!r} is no ISO time that this system knows.", hint) from None


def shown(ms: float, zone: str | None) -> str:
    return _local(ms, zone).isoformat(timespec="seconds")


def _local(ms: float, zone: str | None) -> datetime:
    try:
        return (_EPOCH + timedelta(milliseconds=ms)).astimezone(ZoneInfo(zone) if zone else None)
    except (ValueError, OverflowError, OSError):
        hint = "Stay below the year 10000. Before 1970, Windows also needs a timezone."
        raise bad_argument("The clock would be out of range.", hint) from None
