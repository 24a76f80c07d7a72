"""Making requests in fixtures/quirks/network, from its window or from main, and finding their rows."""

import json

from support.client import eventually

CLIENTS = ["window", "fetch", "http", "net.request", "net.fetch"]

_IN_WINDOW = """
const { timeout, ...init } = options;
const response = await fetch(url, { ...init, signal: timeout && AbortSignal.timeout(timeout) });
return { status: response.status, type: response.headers.get("content-type"), body: await response.text() };
"""


class Network:
    def __init__(self, mcp, lane=None, **more):
        """Starts the fixture on Electron `lane`, or takes the one that runs."""
        self.mcp = mcp
        self.window_id = mcp.start("quirks/network", lane, **more)["windowId"] if lane else None
        mcp.wait_for_selector(selector="p")
        self.base = mcp.js("return location.origin")
        self.since = 0

    def mark(self):
        """From here on, only newer rows are looked at."""
        self.since = self.mcp.network_requests(limit=0)["cursor"]

    def request(self, client, path, **options):
        """What the app got: `status`, `type` and `body`, or `error`."""
        url = path if "://" in path else self.base + path
        in_main = f"return await {{ ...fixture.clients, ...fixture.others }}['{client}'](url, options);"
        body = _IN_WINDOW if client == "window" else in_main
        js = f"""const [url, options] = {json.dumps([url, options])};
            return (async () => {{ {body} }})().then(
              (got) => ({{ ...got, body: got.body.slice(0, 200) }}),
              (error) => ({{ error: String(error) }}));"""
        return (self.mcp.js if client == "window" else self.mcp.main)(js, timeoutMs=20_000)

    def rows(self, url="", **filters):
        return self.mcp.network_requests(since=self.since, url=url, **filters)["requests"]

    def finished(self, url, count=1):
        """Exactly `count` rows, once they have all ended."""
        eventually(lambda: sum("durationMs" in row for row in self.rows(url)) >= count)
        rows = self.rows(url)
        assert len(rows) == count, rows
        return rows

    def details(self, url, **more):
        return self.mcp.network_request(id=self.finished(url)[0]["id"], **more)

    def hits(self, text):
        """How many requests with this in their address reached the server."""
        return self.mcp.main(
            f"return fixture.server.hits.filter((hit) => hit.includes({json.dumps(text)})).length"
        )

    def release(self):
        self.mcp.main("fixture.server.release()")
