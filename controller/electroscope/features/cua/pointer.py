"""cua-driver: clicking, dragging and scrolling."""

from typing import Literal

from pydantic import Field

from electroscope.actions.performing import ActionCall
from electroscope.core.geometry import Rect, Spot
from electroscope.features.cua import protocol
from electroscope.features.cua.acting import Acted, Action, action
from electroscope.features.cua.base import ActionArgs, CursorArgs, Pixel, PlacedArgs
from electroscope.features.cua.native_actions import NativeTarget, Outcome
from electroscope.features.cua.observer import poll
from electroscope.features.cua.rules.keys import modifiers_of
from electroscope.features.cua.rules.verdict import Evidence
from electroscope.features.cua.rules.wire import background_unavailable
from electroscope.features.cua.surfaces import Pane
from electroscope.features.input import pointer
from electroscope.features.input.direct import click_at

_LINE_PIXELS = 40
_PAGE_SHARE = 0.875
_NOTCH_PIXELS = 120
_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class ClickArgs(CursorArgs, PlacedArgs):
    capture_id: str | None = None
    button: pointer.Button = "left"
    count: int = Field(1, ge=1, le=3)
    modifier: list[str] | None = None


class DragArgs(CursorArgs, ActionArgs):
    from_x: Pixel
    from_y: Pixel
    to_x: Pixel
    to_y: Pixel
    from_zoom: bool = False
    steps: int = Field(20, ge=1, le=200)
    duration_ms: int = Field(500, ge=0, le=10_000)
    button: pointer.Button = "left"
    modifier: list[str] | None = None

    def deadline_ms(self) -> float:
        return self.timeout_ms + self.duration_ms


class ScrollArgs(CursorArgs, PlacedArgs):
    direction: Literal["up", "down", "left", "right"]
    by: Literal["line", "page"] = "line"
    amount: int = Field(3, ge=1, le=50)


class Click(Action[ClickArgs]):
    kind = "click"

    def receipts_due(self) -> int:
        return self.args.count

    async def to_page(self, pane: Pane) -> None:
        assert self.spot
        args = self.args
        await click_at(
            pane.window, pane.to_page(self.spot), args.button, args.count, modifiers_of(args.modifier)
        )

    async def to_tree(self, target: NativeTarget) -> Outcome:
        if self.args.button != "left" or self.args.modifier:
            raise background_unavailable("a tree takes only plain clicks of the left button", self.kind)
        return await target.click(self.args.count)

    async def to_screen(self) -> None:
        assert self.spot
        await self.screen.click(
            self.spot, self.args.button, self.args.count, modifiers_of(self.args.modifier)
        )


class Drag(Action[DragArgs]):
    kind = "drag"

    def given_spot(self) -> Spot:
        return self.args.from_x, self.args.from_y

    async def prepare(self) -> None:
        self._end = await self.locate((self.args.to_x, self.args.to_y))

    async def to_page(self, pane: Pane) -> None:
        assert self.spot
        await pointer.drag(
            self.call.app,
            pane.window,
            [pane.to_page(self.spot), pane.to_page(self._end)],
            steps=self.args.steps,
            duration_ms=self.args.duration_ms,
            button=self.args.button,
            modifiers=modifiers_of(self.args.modifier),
        )

    async def to_screen(self) -> None:
        assert self.spot
        args, keys = self.args, modifiers_of(self.args.modifier)
        await self.screen.drag(self.spot, self._end, args.steps, args.duration_ms / 1000, args.button, keys)


class Scroll(Action[ScrollArgs]):
    kind = "scroll"
    _before = _now = 0.0

    async def prepare(self) -> None:
        await super().prepare()
        vertical = self.args.direction in ("up", "down")
        if pane := self.pane:
            point = pane.to_page(self.spot) if self.spot else None
            box = await pane.window.run(protocol.scroll_area(vertical, point))
            area = pane.to_screen(box).within(pane.bounds) or pane.bounds
        else:
            area = self.surface.bounds if self.surface else Rect(0, 0, *(await self.screen.size())[:2])
        self.spot = self.spot or area.middle
        page = (area.height if vertical else area.width) / (pane.ratio if pane else 1) * _PAGE_SHARE
        self._pixels = self.args.amount * (page if self.args.by == "page" else _LINE_PIXELS)
        self._before = self._now = await self._offset()

    async def to_page(self, pane: Pane) -> None:
        assert self.spot and self.surface
        dx, dy = (way * self._pixels for way in _WAYS[self.args.direction])
        if self.surface.on_screen:
            mouse = (await pane.window.page()).mouse
            await mouse.move(*pane.to_page(self.spot))
            await mouse.wheel(dx, dy)
        else:
            await pane.window.run(protocol.wheel(pane.to_page(self.spot), dx, dy))
        await self._come_to_rest()

    async def to_tree(self, target: NativeTarget) -> Outcome:
        right, down = (way * self.args.amount for way in _WAYS[self.args.direction])
        return await target.scroll(right, down, pages=self.args.by == "page")

    async def to_screen(self) -> None:
        assert self.spot
        right, down = _WAYS[self.args.direction]
        notches = self.args.amount if self.args.by == "line" else max(round(self._pixels / _NOTCH_PIXELS), 1)
        await self.screen.scroll(self.spot, right * notches, down * notches)
        await self._come_to_rest()

    async def judge(self, acted: Acted) -> None:
        if self._now != self._before and acted.effect != "confirmed":
            acted.effect = "confirmed"
            acted.evidence = [Evidence(kind="page_change", detail="scroll")]

    async def _offset(self) -> float:
        if not self.pane or not self.spot:
            return 0
        return await self.pane.window.run(protocol.scroll_offset(self.pane.to_page(self.spot)))

    async def _come_to_rest(self) -> None:
        """A wheel's scroll is drawn over several frames, and the page hears of it afterwards."""

        async def at_rest() -> bool:
            last, self._now = self._now, await self._offset()
            return self._before != self._now == last

        await poll(at_rest, 0.5 if self.pane else 0)


@action("other")
async def cua_click(call: ActionCall, args: ClickArgs) -> Acted:
    """Click an element (element_token, or element_index with snapshot_id), or x, y in the window's picture.
    Use the foreground only after background_unavailable. Read `effect`."""
    modifiers_of(args.modifier)
    return await Click(call, args).run()


@action("other")
async def cua_drag(call: ActionCall, args: DragArgs) -> Acted:
    """Press, move and release, in the pixels of the window's picture."""
    modifiers_of(args.modifier)
    return await Drag(call, args).run()


@action("scroll")
async def cua_scroll(call: ActionCall, args: ScrollArgs) -> Acted:
    """Turn the wheel over an element or x, y; by default, over what scrolls around the focus."""
    return await Scroll(call, args).run()
