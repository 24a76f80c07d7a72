"""One component, of whichever framework."""

from contextlib import AsyncExitStack
from typing import Any

from pydantic import Field

from electroscope.app.call import Call
from electroscope.app.devtools import devtools_for
from electroscope.app.iframes import frame_of
from electroscope.core.errors import ToolError
from electroscope.core.model import Model
from electroscope.dispatch.arguments import ElementArgs, RevealArgs
from electroscope.dispatch.tool import tool
from electroscope.features.components import authorship, protocol
from electroscope.features.components.authorship import Located
from electroscope.features.components.source import PageCode
from electroscope.features.components.tools import Source, source_of
from electroscope.features.components.worlds import reach_preload

_MOST_OWNERS = 12
_UNREAD = {
    "svelte": "Its props and state could not be read: "
    "Svelte keeps them only where the template reacts to them.",
    "vue": "Its state could not be read: "
    "its `setup` returns a render function, as `<script setup>` does when built.",
}


class ComponentInspectArgs(ElementArgs, RevealArgs):
    depth: int = Field(2, ge=1, le=12)


class Holder(Model):
    name: str
    location: str | None = None
    """Where the app defines it, or for a library's, where the app uses it."""
    library: bool | None = None


class AnyComponent(Model):
    framework: protocol.Framework
    name: str
    props: dict[str, Any]
    state: Any
    source: Source | None
    library: bool | None = None
    used_at: str | None = None
    """The app's JSX or template that uses it."""
    owners: list[Holder]
    """The components around it, nearest first. Of libraries' components, only those that the app uses."""
    note: str | None = None


def _use_of(item: Located) -> str | None:
    return authorship.short(item.used) if item.used and authorship.is_own(item.used.source) else None


def _holder(item: Located) -> Holder:
    if item.is_own and item.defined:
        return Holder(name=item.name, location=authorship.short(item.defined))
    return Holder(name=item.name, location=_use_of(item), library=bool(item.defined) or None)


def _is_known_to_the_app(item: Located) -> bool:
    holder = _holder(item)
    return bool(holder.location or not holder.library)


@tool(read_only=True)
async def component_inspect(call: Call, args: ComponentInspectArgs) -> AnyComponent:
    """Props, state, source and owners of the React, Vue or Svelte component or custom element around an
    element."""
    element = await call.element()
    ask = protocol.around(args.depth, 0)
    around = await element.run(ask)
    frame = await frame_of(element)
    if not around.components and await reach_preload(frame):
        around = await element.run(ask)
    if not around.components:
        raise ToolError(
            "NOT_FOUND",
            "no_component",
            f"No component of React, Vue 3 or Svelte 5, and no custom element, holds {element.label}.",
            "Svelte shows its components only in a development build. Use snapshot to see the page.",
        )
    async with devtools_for(frame) as devtools, AsyncExitStack() as lent:
        definitions = await devtools.reference("componentFunctions", 0, isolated=True)
        if definitions and any(item.framework == "svelte" for item in around.components):
            await lent.enter_async_context(devtools.lent_heap(definitions))
            around = await element.run(ask)
            definitions = await devtools.reference("componentFunctions", 0)
        located = await PageCode(call.app, devtools).locate(around.components, definitions)
        # A library's inner components have names such as `Xr`, and props that the app never wrote.
        if index := next((n for n, item in enumerate(located) if _is_known_to_the_app(item)), 0):
            around = await element.run(protocol.around(args.depth, index))
    first, *owners = located[index:]
    return AnyComponent(
        framework=first.origin.framework,
        name=first.name,
        props=around.props,
        state=around.state,
        source=first.defined and source_of(first.defined, first.mapped or bool(first.origin.file)),
        library=_holder(first).library,
        used_at=_use_of(first),
        owners=[_holder(item) for item in owners if _is_known_to_the_app(item)][:_MOST_OWNERS],
        note=_UNREAD.get(first.origin.framework) if around.state is None else None,
    )
