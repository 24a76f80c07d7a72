"""Scores `drag` on published libraries. docs/drag.md gives the method.

npm install --legacy-peer-deps && npm run build
ELECTRON_BINARY=/path/to/electron python score.py [--control] [--record FILE] [BATCH | PREFIX ...]

A BATCH is the name of a file in labels/, such as `tuned` or `second`.
"""

import argparse
import asyncio
import collections
import os
import sys
from pathlib import Path

from grading import grade
from labels import BATCHES, LABELS
from labels.label import Label

import electroscope

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))

from support.client import OFFLINE  # noqa: E402
from support.drag_traces import recording  # noqa: E402

SLACK_PX = 12
AT_REST = """
for (let last, same = 0; ; await new Promise((done) => setTimeout(done, 50))) {
  const now = truth();
  [last, same] = [now, now === last ? same + 1 : 0];
  if (same === arg) return now;
}"""


async def by_hand(page, drag) -> None:
    """The same gesture with Playwright's mouse, to check a label without seeing a verdict."""

    async def middle(selector):
        box = await page.locator(selector).first.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    start = drag.get("from") or await middle(drag["selector"])
    end = start | {"x": start["x"] + drag["dx"]} if "dx" in drag else drag.get("to")
    end = end or await middle(drag["toSelector"])
    await page.mouse.move(**start)
    await page.mouse.down()
    for part in [0.01, 0.04, *(step / 12 for step in range(1, 13))]:
        await page.mouse.move(*(start[axis] + (end[axis] - start[axis]) * part for axis in "xy"))
        await asyncio.sleep(0.02)
    await asyncio.sleep(0.3)
    await page.mouse.up()


async def run(app, label: Label, control: bool) -> tuple[str, str]:
    page = await app.page()
    await page.goto(f"{(HERE / 'dist').as_uri()}/{label.name.replace('?', '.html?')}", timeout=60_000)
    await app.wait_for(js="try { return truth() !== undefined } catch { return false }", timeout_ms=20_000)
    before = (await app.eval_renderer(js=AT_REST, arg=4)).value
    result, said = "holds", ""
    if control:
        await by_hand(page, label.drag)
    else:
        found = (await app.call("drag", **label.drag)).data["diagnosis"]
        result, said = grade(label, **found), f"{found['verdict']}: {found['summary']}"
    after = (await app.eval_renderer(js=AT_REST, arg=10)).value
    is_true = (
        after == label.truth if isinstance(after, str) else abs(after - before - label.truth) <= SLACK_PX
    )
    return (result, said) if is_true else ("label untrue", f"{before!r} -> {after!r} {said}")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--control", action="store_true", help="check only that the labels are true")
    parser.add_argument("--record", type=Path, help="keep the traces in this file")
    options = parser.parse_args()
    labels = [
        label
        for name in options.names
        for label in BATCHES.get(name) or [one for one in LABELS if one.name.startswith(name)]
    ]
    tally = collections.Counter()
    binary = os.environ["ELECTRON_BINARY"]
    async with electroscope.launch(
        str(HERE), executable_path=binary, args=OFFLINE, user_data_dir="temp"
    ) as app:
        for label in labels:
            try:
                with recording(options.record, label.key):
                    result, said = await run(app, label, options.control)
            except electroscope.ToolError as error:
                result, said = "error", str(error)
            tally[result] += 1
            print(f"{result:18}{label.name:22}{said}", flush=True)
    print(dict(tally))


asyncio.run(main())
