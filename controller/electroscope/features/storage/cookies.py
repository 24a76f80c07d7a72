"""The cookies of a window's partition. CDP reaches them with or without the main agent."""

from datetime import UTC, datetime
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import ValidationError, field_validator

from electroscope.app.window import Window
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.model import Args
from electroscope.core.text import dumps
from electroscope.features.storage.protocol import StorageItem, Stored

Cookie = dict[str, Any]
"""As CDP has it."""

_KEPT = ("domain", "path", "secure", "httpOnly", "sameSite", "partitionKey")
_SHAPE = "Give text, or an object with value and any of domain, path, expires, httpOnly, secure and sameSite."


class GivenCookie(Args):
    value: str
    domain: str | None = None
    path: str | None = None
    expires: datetime | None = None
    http_only: bool | None = None
    secure: bool | None = None
    same_site: Literal["Strict", "Lax", "None"] | None = None

    @field_validator("same_site", mode="before")
    @classmethod
    def _as_cdp_writes_it(cls, given: object) -> object:
        """Electron's own API has `lax` and `no_restriction`."""
        return "None" if given == "no_restriction" else str(given).capitalize()


def read_given(name: str, given: Any) -> GivenCookie:
    if not isinstance(given, dict):
        return GivenCookie(value=given if isinstance(given, str) else dumps(given))
    try:
        return GivenCookie.model_validate(given)
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        raise bad_argument(f"Cookie {name!r}: {problem['loc'][0]}: {problem['msg']}.", _SHAPE) from None


class Jar:
    """Those of one site, or all of them for a page that is on none, as at a `file:` address."""

    def __init__(self, window: Window, url: str | None) -> None:
        self._window = window
        try:
            site = urlsplit(window.url if not url else url if "://" in url else f"https://{url}")
        except ValueError:
            site = urlsplit("")
        host = site.hostname if site.scheme in ("http", "https") else None
        self._host = f"[{host}]" if host and ":" in host else host
        self._origin = f"{site.scheme}://{site.netloc.rpartition('@')[2]}" if self._host else None
        if url and not self._host:
            raise bad_argument(f"url: {url!r} is no web address.", "Write it as https://example.com.")

    async def use(self, match: str, given: dict[str, GivenCookie], remove: list[str]) -> Stored:
        before = self._ours(await self._all())
        # Worked out first, so that a mistake in one leaves all as they are.
        writes = [write for name, one in given.items() for write in self._writes(name, one, before)]
        gone = [one for one in before if one["name"] in remove or ("*" in remove and _matches(one, match))]
        for cookie in gone:
            which: Cookie = {
                key: cookie[key] for key in ("name", "domain", "path", "partitionKey") if key in cookie
            }
            await self._window.cdp("Network.deleteCookies", which)
        for write in writes:
            await self._write(write)
        everywhere = await self._all()
        ours = self._ours(everywhere)
        items = [_item(one) for one in ours if _matches(one, match)]
        others = sorted({one["domain"].lstrip(".") for one in everywhere if not self._is_ours(one)})
        return Stored(
            items=sorted(items, key=lambda item: (item.domain, item.key)),
            total=len(items),
            origin=self._origin,
            removed=len(gone) if remove else None,
            hint=f"Give url for the cookies of other sites: {', '.join(others[:10])}." if others else None,
        )

    async def _all(self) -> list[Cookie]:
        # `Storage.getCookies` would read the default session's, whichever the window's is.
        return list((await self._window.cdp("Network.getAllCookies"))["cookies"])

    def _is_ours(self, cookie: Cookie) -> bool:
        domain, host = cookie["domain"], self._host
        return not host or host == domain or (domain.startswith(".") and f".{host}".endswith(domain))

    def _ours(self, cookies: list[Cookie]) -> list[Cookie]:
        return [one for one in cookies if self._is_ours(one)]

    def _writes(self, name: str, given: GivenCookie, existing: list[Cookie]) -> list[Cookie]:
        """A cookie that exists keeps the attributes that are not given."""
        fields = given.model_dump(exclude_none=True, exclude={"domain"})
        if given.expires:
            fields["expires"] = given.expires.timestamp()
        bare = given.domain and given.domain.lstrip(".")
        same = [
            {key: one[key] for key in _KEPT if key in one}
            | ({} if one["session"] else {"expires": one["expires"]})
            for one in existing
            if one["name"] == name
            and bare in (None, one["domain"].lstrip("."))
            and given.path in (None, one["path"])
        ]
        if same:
            return [{"name": name, **one, **fields} for one in same]
        if not (domain := given.domain or self._host):
            error = f"Cookie {name!r} needs a site, and this window's page is on none."
            raise bad_argument(error, "Give url, as https://example.com.")
        secure = name.startswith(("__Secure-", "__Host-")) or given.same_site == "None"
        return [{"name": name, "domain": domain, "path": "/", "secure": secure, **fields}]

    async def _write(self, cookie: Cookie) -> None:
        try:
            stored = (await self._window.cdp("Network.setCookie", cookie)).get("success", True)
        except ToolError as error:
            if error.reason != "cdp_error":
                raise
            stored = False
        if not stored:
            hint = "Leave out `;` and line breaks, keep it under 4,096 bytes, and check its attributes."
            raise ToolError("ERROR", "not_stored", f"Chromium refused the cookie {cookie['name']!r}.", hint)


def _matches(cookie: Cookie, match: str) -> bool:
    return match in cookie["name"].lower() or match in cookie["domain"]


def _item(cookie: Cookie) -> StorageItem:
    expires = None if cookie["session"] else datetime.fromtimestamp(int(cookie["expires"]), UTC).isoformat()
    return StorageItem(
        key=cookie["name"],
        value=cookie["value"],
        domain=cookie["domain"],
        path=cookie["path"],
        expires=expires,
        http_only=cookie["httpOnly"] or None,
        secure=cookie["secure"] or None,
        same_site=cookie.get("sameSite"),
    )
