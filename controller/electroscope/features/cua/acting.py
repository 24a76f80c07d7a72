"""The one road of every cua action: find its target, deliver it one way or the other, and judge it."""

import contextlib
from collections.abc import AsyncIterator
from typing import ClassVar, Generic, Literal, TypeVar

from electroscope.actions.effects import ActionResult
from electroscope.actions.performing import ActionCall
from electroscope.app.element import Element
from electroscope.app.traits import InputKind
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.geometry import Spot
from electroscope.desktop.screen import Screen
from electroscope.desktop.trees.nodes import Node
from electroscope.dispatch.tool import tool
from electroscope.features.cua import aiming, protocol
from electroscope.features.cua.base import (
    DESKTOP,
    ActionArgs,
    AimedArgs,
    PlacedArgs,
    entered,
    memory,
    own_pid,
)
from electroscope.features.cua.foreground import beyond_reach, bring_forward, check_reach, give_back
from electroscope.features.cua.native_actions import NativeTarget, Outcome
from electroscope.features.cua.native_dialogs import explain_dialog, native_boxes
from electroscope.features.cua.observer import ChangeObserver
from electroscope.features.cua.rules import tokens
from electroscope.features.cua.rules.verdict import Effect, Evidence, Kind, from_effects
from electroscope.features.cua.rules.wire import CuaModel, Escalation, background_unavailable, refusal
from electroscope.features.cua.surfaces import (
    Pane,
    Surface,
    holds_boxes,
    list_surfaces,
    main_is_blocked,
    panes_of,
    pick,
    topmost,
)

_A = TypeVar("_A", bound=ActionArgs)

_ARRIVAL_SECONDS = 1
_BOX_SECONDS = 8
_UNPROVEN = "It was sent, and nothing proves what came of it. Take a new picture."
_ONLY_REAL = {
    "region": ("the place lies in a window drag region, which the page never hears of", ""),
    "select": ("a <select> opens a native list", "cua_set_value picks an option in the background."),
    "picker": ("a colour input opens a native picker", "cua_set_value writes it in the background."),
}


class Delivery(CuaModel):
    mode: Literal["background", "foreground"]


class Acted(CuaModel, ActionResult):
    effect: Effect
    route: Literal["accessibility", "trusted_input", "global_input"]
    """By an element of the tree; by DevTools input; by the real pointer and keyboard."""
    delivery: Delivery
    evidence: list[Evidence] | None = None
    escalation: Escalation | None = None
    value: str | None = None
    """As it was read back."""
    hint: str | None = None


def action(sends: InputKind, types_text: str | None = None) -> tool:
    return tool(
        types_text=types_text,
        needs="nothing",
        input=sends,
        answers_dialog=True,
        tracks_late=True,
        replay="comment",
    )


class Action(Generic[_A]):
    """A subclass says how it is sent to a page, to a native tree, and by real input."""

    kind: ClassVar[Kind]

    def __init__(self, call: ActionCall, args: _A) -> None:
        self.call, self.args = call, args
        self.real = args.scope == "desktop" or args.delivery_mode == "foreground"
        self.surface: Surface | None = None
        self.spot: Spot | None = None
        """On the screen."""
        self.pane: Pane | None = None
        self.element: Element | None = None
        self.observer: ChangeObserver | None = None
        self.screen: Screen
        self.native: NativeTarget | None = None
        self._ref: int | None = None
        self._node: Node | None = None
        self._outcome: Outcome | None = None
        self._surfaces: list[Surface] = []

    def given_spot(self) -> Spot | None:
        args = self.args
        if not isinstance(args, PlacedArgs) or (args.x is None and args.y is None):
            return None
        if args.x is None or args.y is None:
            raise bad_argument("x and y go together.", "Give both.")
        return args.x, args.y

    def receipts_due(self) -> int:
        """How many releases of a key or button its real input makes."""
        return 1

    async def prepare(self) -> None:
        """Aim, or refuse."""
        if self.element and self.pane:
            self.spot = await aiming.spot_of(self.element, self.pane, press=self.kind == "click")

    async def lead_in(self) -> None:
        """Input that comes first, and is not to count as its effect."""

    async def to_page(self, pane: Pane) -> None:
        raise NotImplementedError

    async def to_tree(self, target: NativeTarget) -> Outcome:
        raise background_unavailable("a native window takes this only from the real pointer", self.kind)

    async def to_screen(self) -> None:
        raise NotImplementedError

    async def judge(self, acted: Acted) -> None:
        """Correct the verdict, where more is known than that something followed."""

    async def locate(self, given: Spot) -> Spot:
        on_desktop = "desktop" in (self.args.scope, self.args.coordinate_frame)
        key = self.surface.key if self.surface and not on_desktop else (0, DESKTOP)
        if getattr(self.args, "capture_id", None) not in (None, memory(self.call).captures.get(key)):
            error = "capture_id is not that of the newest picture of this window or screen."
            raise refusal("NOT_FOUND", "stale_capture", error, "Take a new picture, and aim by that.")
        if on_desktop:
            return aiming.spot_on_desktop(self.call, (await self.screen.size())[:2], given)
        assert self.surface
        return aiming.spot_in_window(self.call, self.surface, given, getattr(self.args, "from_zoom", False))

    async def run(self) -> Acted:
        call = self.call
        self.screen = await call.cleanup.enter_async_context(entered(call, self.args))
        await self._find_target()
        await call.cleanup.enter_async_context(self._on_target())
        by_tree = self._ref is not None or not (self.surface and self.surface.has_pages)
        acted = call.so_far = Acted(
            effect="unverifiable",
            route="global_input" if self.real else "accessibility" if by_tree else "trusted_input",
            delivery=Delivery(mode="foreground" if self.real else "background"),
        )
        call.judge = lambda: self._conclude(acted)
        # The box that blocks the main process can be worked, though no effects can be tracked.
        surface = self.surface
        if surface and surface.pid == own_pid(call) and (surface.has_pages or not main_is_blocked(call)):
            call.watch(call.app.watchers)
            call.cleanup.enter_context(explain_dialog(call, surface, self._surfaces, self.kind))
            await call.cleanup.enter_async_context(native_boxes(call))
            await call.track()
        await self._deliver()
        return acted

    @contextlib.asynccontextmanager
    async def _on_target(self) -> AsyncIterator[None]:
        """Marks a failure that came before any input as a refusal, and gives the focus back in the end."""
        surface = self.surface
        in_front = next((one for one in self._surfaces if one.active), None)
        try:
            yield
        except ToolError as error:
            if error.reason == "stale_ref":
                raise tokens.stale("its element has left the page") from None
            if not self.observer and error.code != "TIMEOUT":
                error.details.setdefault("effect", "refused")
            raise
        finally:
            # Taking the focus away would close the menu or hide the dialog that the action opened.
            if (
                self.real
                and self.args.scope == "window"
                and not (self.observer and self.observer.opened_window)
            ):
                await give_back(self.screen, in_front, surface)

    async def _find_target(self) -> None:
        args, given, named = self.args, self.given_spot(), None
        if isinstance(args, AimedArgs):
            handles = args.element_token, args.element_index, args.snapshot_id
            named = memory(self.call).snapshots.resolve(self.call.tool.removeprefix("cua_"), *handles)
        if named and (given or args.scope == "desktop"):
            raise bad_argument(
                "An element cannot go with x and y, or with desktop scope.", "Give one of them."
            )
        if not (named or given) and self.kind in ("click", "set_value"):
            ways = "element_token, or element_index with snapshot_id" + (
                ", or x and y" * (self.kind == "click")
            )
            raise bad_argument(f"{self.call.tool} needs {ways}.", "cua_get_window_state gives them.")
        if "desktop" in (args.scope, args.coordinate_frame) and getattr(args, "from_zoom", False):
            raise bad_argument(
                "from_zoom is for a window's own pixels.", "Leave it out, or leave desktop out."
            )
        window_id = None if self.real else named[0].window_id if named else args.window_id
        self._surfaces = await list_surfaces(self.call, self.screen, named=window_id)
        if args.scope == "desktop":
            # Which window has the keyboard, or is on top at a place, is the compositor's secret.
            if await self.screen.is_wayland():
                raise beyond_reach("the desktop as a whole")
            self.spot = await self.locate(given) if given else None
            active = next((one for one in reversed(self._surfaces) if one.active), None)
            self.surface = topmost(self._surfaces, self.spot) if self.spot else active
        elif named:
            snapshot, handle = named
            self._ref, self._node = (handle, None) if isinstance(handle, int) else (None, handle)
            if args.window_id not in (None, snapshot.window_id) or args.pid not in (None, snapshot.pid):
                error = f"Snapshot {snapshot.id} is of pid {snapshot.pid}, window {snapshot.window_id}."
                raise refusal(
                    "BAD_ARGUMENT", "conflicting_element_target", error, "Name that window, or none."
                )
            if not any(one.key == (snapshot.pid, snapshot.window_id) for one in self._surfaces):
                raise tokens.stale("its window has closed")
            self.surface = pick(self.call, self._surfaces, snapshot.pid, snapshot.window_id)
        else:
            self.surface = pick(self.call, self._surfaces, args.pid, args.window_id)
            self.spot = await self.locate(given) if given else None
            if given and self.spot and not self.surface.frame.holds(self.spot):
                raise aiming.outside(
                    given, aiming.window_shot(self.call, self.surface), "cua_get_window_state"
                )
        self.real = self.real and not (self.surface and self.surface.is_held)

    async def _find_native(self) -> NativeTarget:
        assert self.surface
        return await NativeTarget.find(self.call, self.screen, self.surface, self.kind, self._node, self.spot)

    async def _deliver(self) -> None:
        if self.surface and not self.surface.has_pages and not self.real:
            self._outcome = await self.to_tree(await self._find_native())
            return
        fronted = None
        if self.real and self.surface and self.args.scope == "window":
            fronted = self.surface = await bring_forward(self.call, self.screen, self.surface, self._surfaces)
            self.spot = await self.locate(given) if (given := self.given_spot()) else None
        if self._node:
            self.native = await self._find_native()
            self.spot = self.native.spot()
        if not (menu := self._open_menu()):
            await self._find_pane()
        await self.prepare()
        opens_box = await self._check_place()
        if self.real and self.spot:
            if fronted:
                await check_reach(self.screen, fronted, self.spot)
            await self.screen.move(self.spot)
        await self.lead_in()
        observer = ChangeObserver(self.screen, self.kind, menu or self.surface, self.pane)
        await observer.begin(windows=self.real or opens_box)
        self.observer = observer
        if self.real:
            await self.to_screen()
            await observer.arrival(self.receipts_due(), _ARRIVAL_SECONDS)
        else:
            assert self.pane
            await self.to_page(self.pane)
        if opens_box:
            await observer.opening(_BOX_SECONDS)

    def _open_menu(self) -> Surface | None:
        """One of the window's menus that will get the real input in place of its page."""
        if not self.real or not self.surface or self._ref is not None:
            return None
        menus = (one for one in reversed(self._surfaces) if one.is_popup and one.pid == self.surface.pid)
        return next((one for one in menus if not self.spot or one.bounds.holds(self.spot)), None)

    async def _find_pane(self) -> None:
        call, surface = self.call, self.surface
        if not surface or not surface.has_pages:
            return
        if self.real and self._ref is None and call.app.windows.get(surface.id).blocked:
            return
        panes = await panes_of(call, surface)
        if self._ref is not None:
            self.element = await call.element(ref=self._ref)
            self.pane = await aiming.pane_of(call, panes, self.element.window)
        elif self.spot:
            self.pane = next((pane for pane in reversed(panes) if pane.bounds.holds(self.spot)), None)
            self.pane = self.pane and await aiming.innermost(call, self.pane, self.spot)
        elif panes:
            last = call.app.windows.open.get(memory(call).keyed.get(surface.key, 0))
            self.pane = panes[0]
            with contextlib.suppress(ToolError):
                self.pane = await aiming.pane_of(call, panes, last) if last else self.pane
        if self.pane:
            await call.window(self.pane.window.id)
            memory(call).keyed[surface.key] = self.pane.window.id
        elif not self.real:
            raise background_unavailable("the place lies on the menu bar or the window's frame", self.kind)

    async def _check_place(self) -> bool:
        """Refuses what needs real input. Returns whether Chromium will open a box of its own there."""
        if not (self.spot and self.pane and self.kind in ("click", "drag")):
            return False
        native = await self.pane.window.run(protocol.native_at(*self.pane.to_page(self.spot)))
        if native and native in _ONLY_REAL and not self.real:
            raise background_unavailable(_ONLY_REAL[native][0], self.kind, _ONLY_REAL[native][1])
        return native == "file" and not await holds_boxes(self.screen)

    async def _conclude(self, acted: Acted) -> None:
        observer, effects = self.observer, acted.effects
        evidence = from_effects(effects)
        if outcome := self._outcome:
            acted.effect, acted.value = outcome.effect, outcome.value
            acted.evidence = outcome.evidence + evidence or None
            acted.effects = effects if evidence else None
            acted.hint = outcome.hint or (_UNPROVEN if outcome.effect == "unverifiable" else None)
            return
        if observer:
            evidence = await observer.evidence(have_some=bool(evidence)) + evidence
        # Another program can take input and show nothing of it.
        blind = not observer or observer.restless or not observer.after or bool(effects and effects.pending)
        acted.effect = "confirmed" if evidence else "unverifiable" if blind else "suspected_noop"
        acted.evidence = evidence or None
        acted.effects = effects if self.pane or (effects and effects.changed) else None
        if self.pane or self.real:
            await self.judge(acted)
        if acted.effect == "unverifiable":
            acted.hint = acted.hint or _UNPROVEN
        elif acted.effect == "suspected_noop" and not acted.hint:
            acted.hint = (
                "Nothing followed but hover or focus. Check the target in a new cua_get_window_state."
            )
            if self.kind == "keystroke" and not self.real:
                reason = "the menu bar's own keys and global shortcuts hear only the real keyboard"
                acted.escalation = Escalation(recommended="foreground", reason=reason)
