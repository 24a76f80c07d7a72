"""One client of the socket: its calls, run side by side, and its subscription."""

import asyncio
import base64
import contextlib
from collections.abc import Coroutine
from typing import Any, TypeVar

from pydantic import ValidationError
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from electroscope.core import jsonrpc
from electroscope.core.errors import ToolError, bad_argument
from electroscope.core.jsonrpc import Message, Refusal, Request
from electroscope.core.model import Model
from electroscope.core.text import clean, dumps, shorten
from electroscope.dispatch.arguments import Done
from electroscope.dispatch.dispatcher import Dispatcher
from electroscope.frontends.servers import openrpc
from electroscope.frontends.servers.methods import METHODS, Cancel, Cancelled, Subscribe, Subscribed
from electroscope.frontends.servers.subscription import Subscription

MAX_CALLS = 2000

_T = TypeVar("_T")

# The loop holds a task weakly, and a notification's call outlives its connection.
_tasks: set[asyncio.Task[Any]] = set()


def _spawn(work: Coroutine[Any, Any, _T]) -> asyncio.Task[_T]:
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


class Peer:
    def __init__(self, connection: ServerConnection, dispatcher: Dispatcher) -> None:
        self._connection = connection
        self._dispatcher = dispatcher
        self._calls: dict[asyncio.Task[str], Request] = {}
        self._unanswered = 0
        self._subscription: Subscription | None = None

    async def serve(self) -> None:
        try:
            with contextlib.suppress(ConnectionClosed):
                async for frame in self._connection:
                    await self._receive(jsonrpc.parse(frame))
        finally:
            for task, request in self._calls.items():
                if not request.is_notification:
                    task.cancel()
            # Behind any `subscribe` that has yet to run.
            asyncio.get_running_loop().call_soon(self._unsubscribe)

    async def _receive(self, message: Message) -> None:
        # Each call's task is made here and now, so actions queue for the app in the order they were sent.
        started = [self._start(entry) for entry in message.entries]
        crowded = self._unanswered > MAX_CALLS
        reply = self._reply(message, started)
        if crowded and all(isinstance(answer, str) for answer in started):
            # A client that sends and never reads must not pile up refusals.
            await reply
        else:
            _spawn(reply)
            # Buffered frames come without a pause, which would starve the other clients.
            await asyncio.sleep(0)

    def _start(self, entry: Request | Refusal) -> str | asyncio.Task[str]:
        self._unanswered += 1
        if isinstance(entry, Refusal):
            return entry.response()
        # Cancelling is the way out of too many calls, so it has room of its own.
        if self._unanswered > MAX_CALLS * (2 if entry.method == "rpc.cancel" else 1):
            error = f"{MAX_CALLS} calls of this connection are unanswered."
            return jsonrpc.failure(
                entry.id, ToolError("ERROR", "too_many_calls", error, "Read replies first.")
            )
        task = _spawn(self._answer(entry))
        self._calls[task] = entry
        task.add_done_callback(self._calls.pop)
        return task

    async def _reply(self, message: Message, started: list[str | asyncio.Task[str]]) -> None:
        answers: list[str | None] = []
        for entry, answer in zip(message.entries, started, strict=True):
            if not isinstance(answer, str):
                await asyncio.wait([answer])
                answer = _outcome(entry.id, answer)
            answers.append(None if isinstance(entry, Request) and entry.is_notification else answer)
        if response := message.response(answers):
            await self._send(response)
        self._unanswered -= len(started)
        # The first event must not overtake the answer to `subscribe`.
        if self._subscription and any(getattr(e, "method", "") == "subscribe" for e in message.entries):
            self._subscription.flow()

    async def _send(self, text: str) -> None:
        with contextlib.suppress(ConnectionClosed):
            await self._connection.send(text)

    async def _answer(self, request: Request) -> str:
        method, params = clean(request.method), request.params or {}
        if method == "rpc.discover":
            return jsonrpc.success(request.id, openrpc.document())
        if method in METHODS:
            return jsonrpc.success(request.id, dumps({"ok": True, **self._own(method, params).to_json()}))
        reply = await self._dispatcher.call(method, params)
        if reply.error:
            return jsonrpc.failure(request.id, reply.error, reply.data)
        images = [
            {"mimeType": p.mime_type, "data": base64.b64encode(p.data).decode()} for p in reply.pictures
        ]
        return jsonrpc.success(request.id, dumps({**reply.data, "images": images}) if images else reply.text)

    def _own(self, method: str, params: Any) -> Model:
        model = METHODS[method][0]
        try:
            args = model.model_validate(clean(params))
        except ValidationError as invalid:
            problem = invalid.errors()[0]
            where = shorten(".".join(map(str, problem["loc"])), 100) or "params"
            hint = f"{method} takes {', '.join(model.model_fields) or 'no arguments'}."
            raise bad_argument(f"{where}: {problem['msg']}.", hint) from None
        if isinstance(args, Cancel):
            # As it was sent: the model would let the id 1 stand for "1".
            aimed = [t for t, r in self._calls.items() if r.id == params["id"] and r.method != method]
            return Cancelled(cancelled=any([task.cancel() for task in aimed]))  # noqa: C419 (cancel them all)
        self._unsubscribe()
        if isinstance(args, Subscribe):
            session = self._dispatcher.session
            self._subscription = Subscription(session, args.kinds, args.since, self._send)
            return Subscribed(
                kinds=args.kinds, cursor=session.journal.cursor if args.since is None else args.since
            )
        return Done()

    def _unsubscribe(self) -> None:
        if self._subscription:
            self._subscription.close()
            self._subscription = None


def _outcome(request_id: jsonrpc.Id, task: asyncio.Task[str]) -> str:
    if task.cancelled():
        error = ToolError("ERROR", "cancelled", "The call was cancelled.", "Part of it may have happened.")
    elif (fault := task.exception()) is None:
        return task.result()
    elif isinstance(fault, ToolError):
        error = fault
    else:
        error = ToolError("ERROR", "internal", repr(fault), "This is a fault in Electroscope.")
    return jsonrpc.failure(request_id, error)
