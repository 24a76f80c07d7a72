"""cua-driver: keys, text and values."""

import asyncio
import contextlib
import os
from pathlib import Path
from typing import TypeVar

from playwright.async_api import Error
from pydantic import Field, field_validator

from electroscope.actions.performing import ActionCall
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.text import dumps, shorten
from electroscope.features.cua import protocol
from electroscope.features.cua.acting import Acted, Action, action
from electroscope.features.cua.aiming import spot_of
from electroscope.features.cua.base import AimedArgs, PlacedArgs
from electroscope.features.cua.native_actions import NativeTarget, Outcome
from electroscope.features.cua.observer import poll
from electroscope.features.cua.rules.keys import Chord, chord_of, toggled
from electroscope.features.cua.rules.verdict import Evidence, of_readback, of_typing, shown
from electroscope.features.cua.rules.wire import background_unavailable, refusal
from electroscope.features.cua.surfaces import Pane
from electroscope.features.input.direct import click_at
from electroscope.features.input.keys import press_key
from electroscope.features.menus.protocol import keyed_runs

_P = TypeVar("_P", bound=PlacedArgs)

_KEY_MS = 50
_MAIN_SECONDS = 2
_REAL_KEY_MS = 8


class TypeArgs(PlacedArgs):
    text: str = Field(min_length=1)
    delay_ms: int = Field(0, ge=0, le=200)

    def deadline_ms(self) -> float:
        return self.timeout_ms + len(self.text) * (self.delay_ms + _KEY_MS)


class PressArgs(PlacedArgs):
    key: str
    modifiers: list[str] | None = None


class HotkeyArgs(PlacedArgs):
    keys: list[str] = Field(min_length=1)


class ValueArgs(AimedArgs):
    value: str

    @field_validator("value", mode="before")
    @classmethod
    def _spell_out(cls, value: object) -> object:
        return dumps(value) if isinstance(value, bool) else value


class Keyed(Action[_P]):
    """Focuses its element, or clicks at its x and y, before the keys."""

    async def prepare(self) -> None:
        if self.element and self.pane and not await self.element.run(protocol.focus()):
            self.spot = await spot_of(self.element, self.pane, press=True)
        elif self.native and await self.native.focus():
            self.spot = None

    async def lead_in(self) -> None:
        if not self.spot:
            return
        if not self.real:
            assert self.pane
            await click_at(self.pane.window, self.pane.to_page(self.spot), "left", 1, [])
            return
        before = self.pane and (await self.pane.window.run(protocol.frame_state())).receipts
        await self.screen.click(self.spot, "left", 1, [])

        async def heard() -> bool:
            return bool(self.pane and (await self.pane.window.run(protocol.frame_state())).receipts != before)

        await poll(heard, 0.5 if self.pane else 0.1)


class Typing(Keyed[TypeArgs]):
    kind = "text_input"

    def receipts_due(self) -> int:
        return len(self._text)

    async def to_page(self, pane: Pane) -> None:
        await (await pane.window.page()).keyboard.type(self._text, delay=self.args.delay_ms)

    async def to_tree(self, target: NativeTarget) -> Outcome:
        return await target.type(self._text, lambda secret: self.call.keep_secret("text", when=secret))

    async def lead_in(self) -> None:
        if self.native and self.native.node:
            self.call.keep_secret("text", when="password" in self.native.node.states)
        await super().lead_in()

    async def to_screen(self) -> None:
        await self.screen.type(self._text, max(self.args.delay_ms, _REAL_KEY_MS) / 1000)

    @property
    def _text(self) -> str:
        return self.args.text.replace("\r\n", "\n").replace("\r", "\n")

    async def judge(self, acted: Acted) -> None:
        for before, after in (
            zip(self.observer.before, self.observer.after, strict=False) if self.observer else ()
        ):
            if before.value is None or after.value is None or before.focuses != after.focuses:
                continue
            acted.value = shown(after.value, after.secret)
            self.call.keep_secret("text", when=after.secret)
            # An editor may take keys through a field that it keeps empty.
            if after.value != before.value or (after.value and not {"\n", "\t"} & set(self._text)):
                acted.effect = of_typing(self._text, before.value, after.value)
                if acted.effect != "confirmed":
                    acted.hint = "The field does not hold the text as it was typed: see `value`."
            return


class Press(Keyed[PlacedArgs]):
    kind = "keystroke"
    _ran_item = False
    _runs: int | None = None

    def __init__(self, call: ActionCall, args: PlacedArgs, chord: Chord) -> None:
        super().__init__(call, args)
        self._chord = chord

    async def prepare(self) -> None:
        if self._chord.is_for_the_system and not self.real:
            raise background_unavailable(f"{self._chord} is the window manager's to handle", self.kind)
        await super().prepare()

    async def to_page(self, pane: Pane) -> None:
        self._ran_item = await press_key(self.call.app, pane.window, str(self._chord))

    async def to_tree(self, target: NativeTarget) -> Outcome:
        return await target.press_key(self._chord)

    async def to_screen(self) -> None:
        self._runs = await self._keyed_runs()
        await self.screen.press([*self._chord.modifiers, self._chord.key])

    async def _keyed_runs(self) -> int | None:
        if self.pane and self.call.app.has_agent and not self.pane.window.blocked:
            with contextlib.suppress(ToolError, TimeoutError):
                return await asyncio.wait_for(self.call.app.main(keyed_runs()), _MAIN_SECONDS)
        return None

    async def judge(self, acted: Acted) -> None:
        if self._runs is not None and acted.effect != "confirmed":
            self._ran_item = await self._keyed_runs() not in (None, self._runs)
        if self._ran_item:
            acted.effect = "confirmed"
            acted.evidence = [Evidence(kind="menu", detail="a menu item ran"), *(acted.evidence or [])]


class SetValue(Action[ValueArgs]):
    kind = "set_value"
    _control: protocol.Control

    def __init__(self, call: ActionCall, args: ValueArgs) -> None:
        super().__init__(call, args)
        self.real = False
        self._wanted = args.value

    async def prepare(self) -> None:
        assert self.element
        control = self._control = await self.element.run(protocol.control())
        name, value = control.name, self.args.value
        self.call.keep_secret("value", when=control.type == "password")
        if not control.kind:
            hint = "Aim at an element whose actions include set_value, or use cua_click."
            raise bad_argument(f"{name} has no value to write.", hint, "not_an_input")
        if control.locked:
            raise refusal(
                "ERROR", "disabled", f"{name} is disabled or read-only.", "Do what enables it first."
            )
        if control.kind == "toggle":
            self._wanted = toggled(value, name)
        elif control.kind == "select":
            self._wanted = _option(control.options, value)
        elif control.kind == "file":
            if not await asyncio.to_thread(os.path.isfile, value):
                raise ToolError(
                    "FILE_NOT_FOUND", "no_file", f"There is no file {value!r}.", "Give its whole path."
                )
            self._wanted = Path(value).name
        elif control.type == "color":
            self._wanted = value.lower()

    async def to_page(self, pane: Pane) -> None:
        assert self.element
        locator, timeout = self.element.locator, self.call.remaining_ms
        if self._control.kind == "select":
            await locator.select_option([self._wanted], force=True, timeout=timeout)
        elif self._control.kind == "file":
            await locator.set_input_files(self.args.value, timeout=timeout)
        elif self._control.kind == "text":
            await locator.fill(self._wanted, force=True, timeout=timeout)
        elif self._control.value != self._wanted:
            await self.element.run(protocol.toggle())

    async def to_tree(self, target: NativeTarget) -> Outcome:
        return await target.set_value(
            self.args.value, lambda secret: self.call.keep_secret("value", when=secret)
        )

    async def judge(self, acted: Acted) -> None:
        assert self.element
        control = None
        with contextlib.suppress(ToolError, Error, TimeoutError):
            if not self.element.window.blocked:
                control = await asyncio.wait_for(self.element.run(protocol.control()), 2)
        if not control:
            acted.effect, acted.hint = (
                "unverifiable",
                "It was written, and the element could not be read back.",
            )
            return
        acted.effect = of_readback(self._wanted, self._control.value, control.value)
        acted.value = shown(control.value, control.type == "password")
        readback = Evidence(kind="value_readback", detail=f"{control.name} now holds {dumps(acted.value)}")
        acted.evidence = [readback, *(one for one in acted.evidence or [] if one.kind != readback.kind)]
        if acted.effect != "confirmed":
            acted.hint = "The app or the field did not keep the value as it was written: see `value`."


def _option(options: list[protocol.Option], wanted: str) -> str:
    for fold in (str, str.casefold):
        for side in ("label", "value"):
            for option in options:
                if fold(getattr(option, side)) == fold(wanted):
                    return option.value
    hint = f"Give one of {shorten(dumps([option.label for option in options]), 1000)}."
    raise bad_argument(f"No option is {shorten(wanted, 100)!r}.", hint, "no_option")


@action("keys", types_text="text")
async def cua_type_text(call: ActionCall, args: TypeArgs) -> Acted:
    """Type at the caret, key by key, after focusing the element or clicking x, y if given."""
    return await Typing(call, args).run()


@action("keys")
async def cua_press_key(call: ActionCall, args: PressArgs) -> Acted:
    """Press a character, or return, tab, escape, up, pagedown, f5 and the like."""
    return await Press(call, args, chord_of([*(args.modifiers or []), args.key])).run()


@action("keys")
async def cua_hotkey(call: ActionCall, args: HotkeyArgs) -> Acted:
    """Press keys together, as ["ctrl", "s"]. Menu shortcuts work in the background."""
    return await Press(call, args, chord_of(args.keys)).run()


@action("other", types_text="value")
async def cua_set_value(call: ActionCall, args: ValueArgs) -> Acted:
    """Write a field, select, slider, checkbox or file input at once, and read it back."""
    return await SetValue(call, args).run()
