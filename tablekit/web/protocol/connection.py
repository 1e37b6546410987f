"""One WebSocket, from its hello to its close. A message's fields are a function's keywords."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import cache
from inspect import signature
from time import monotonic
from typing import Any

import attrs
import msgspec
from msgspec import Struct
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from tablekit import BadInput
from tablekit.core.text import unknown
from tablekit.files.records import as_record
from tablekit.web.limits import Allowance, TooMuch
from tablekit.web.protocol import host_requests, seat_requests, seating_requests
from tablekit.web.protocol.frames import Frame
from tablekit.web.protocol.updates import Updates, read_cursor
from tablekit.web.rooms.registry import Registry
from tablekit.web.rooms.room import Client, Room
from tablekit.web.rooms.services import reason_for
from tablekit.web.storage.database import StoreError
from tablekit.web.storage.record import digest, is_token, new_token

PROTOCOL = 2
"""The latest. A client that asks for none gets the first."""
_GONE = (WebSocketDisconnect, WebSocketDisconnected)
_REFUSED, _TRY_LATER = 1008, 1013


async def ping(room: Room, client: Client) -> None:
    """Nothing but the answer, by which a page knows that its connection is alive."""


_ALL: list[Any] = [*seat_requests.ALL, *seating_requests.ALL, *host_requests.ALL, ping]
_REQUESTS: dict[str, Callable[..., Awaitable[object]]] = {each.__name__: each for each in _ALL}
"""A message's type is the name of the function that answers it."""


async def connect_to_table(registry: Registry, socket: WebSocket, code: str, address: str) -> None:
    """Serve one connection to a table. If the server ends it, the last frame says why."""
    with suppress(*_GONE):
        await socket.accept()
        try:
            registry.connections.spend(address)
            token, protocol, cursor = await _greeting(socket, registry.services.limits.greeting)
            client = Client(digest(token), address, protocol)
            room = await registry.room(code, address, client.holder)
            room.admit(client)
            try:
                await _Connection(socket, Updates(room, client, read_cursor(cursor))).serve(token)
            finally:
                room.see_out(client)
        except _GONE:
            raise
        except Exception as error:
            retry = isinstance(error, TooMuch | StoreError)
            await socket.send_json({"type": "closed", "reason": reason_for(error), "retry": retry})
            await socket.close(_TRY_LATER if retry else _REFUSED)


class _Hello(Struct, forbid_unknown_fields=True):
    type: str
    token: str | None = None
    cursor: str | None = None
    protocol: int = 1


async def _greeting(socket: WebSocket, seconds: float) -> tuple[str, int, str]:
    try:
        async with asyncio.timeout(seconds):
            message = parsed(await _received(socket))
    except TimeoutError:
        raise TooMuch(f"no hello came within {seconds:g} seconds") from None
    if message.get("type") != "hello":
        raise BadInput("the first message must be a hello")
    hello = as_record(message, _Hello, "the field")
    if hello.token is not None and not is_token(hello.token):
        raise BadInput("that is not a token of this server's")
    if hello.protocol < 1:
        raise BadInput(f"the protocol's versions run from 1 to {PROTOCOL}")
    return hello.token or new_token(), min(hello.protocol, PROTOCOL), hello.cursor or ""


async def _received(socket: WebSocket) -> str | bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return event.get("text") or event.get("bytes") or ""


@attrs.define
class _Connection:
    """Nothing queues up for a slow reader: when it can take more, it is sent how things stand."""

    socket: WebSocket
    updates: Updates
    _sending: asyncio.Lock = attrs.field(factory=asyncio.Lock)
    _answering: asyncio.Lock = attrs.field(factory=asyncio.Lock)
    _blocked_since: float | None = None

    async def serve(self, token: str) -> None:
        limits = self.updates.room.services.limits
        welcome = {"type": "welcome", "protocol": self.updates.client.protocol, "token": token}
        await self.socket.send_json({**welcome, "message_size": limits.message_size})
        tasks = asyncio.create_task(self._report()), asyncio.create_task(self._listen())
        try:
            # uvicorn reports a dead phone only once it has sent all that it holds for it.
            while (left := limits.sending - self._time_blocked()) > 0:
                ended, _ = await asyncio.wait(tasks, timeout=left, return_when="FIRST_COMPLETED")
                for task in ended:
                    return task.result()
        finally:
            async with self._answering:  # A request is never given up half done.
                for task in tasks:
                    task.cancel()

    def _time_blocked(self) -> float:
        return 0 if self._blocked_since is None else monotonic() - self._blocked_since

    async def _listen(self) -> None:
        rate = self.updates.room.services.limits.messages
        allowance = Allowance(rate, "too many messages; slow down")
        with suppress(*_GONE):
            while True:
                text = await _received(self.socket)
                allowance.spend()
                async with self._answering:
                    answer = await self._answer(text)
                await self._send(answer)

    async def _report(self) -> None:
        news = self.updates.client.news
        with suppress(*_GONE):
            while await news.wait():
                if news.is_set():  # An answer may have brought it along already.
                    await self._send()

    async def _send(self, *answers: Frame) -> None:
        """An answer comes after the frames that show what the request did."""
        async with self._sending:
            self.updates.client.news.clear()
            for text in map(encoded, (*await self.updates.news(), *answers)):
                self._blocked_since = monotonic()
                try:
                    await self.socket.send_text(text)
                except RuntimeError:  # The socket is closing.
                    raise WebSocketDisconnect from None
                self._blocked_since = None

    async def _answer(self, text: str | bytes) -> Frame:
        room, client, number = self.updates.room, self.updates.client, None
        try:
            message = parsed(text)
            kind, given = message.pop("type", None), message.pop("id", None)
            if given is not None and type(given) is not int:
                raise BadInput("the field 'id' must be a whole number")
            number = given
            if not isinstance(kind, str) or kind not in _REQUESTS:
                raise BadInput(unknown("type of message", kind, _REQUESTS))
            fields = _fields_for(_REQUESTS[kind], message)
            if kind != "ping" and client.holder in room.nudged:
                del room.nudged[client.holder]
                await room.tell("", [client.holder])
            async with room.lock:
                answer = await _REQUESTS[kind](room, client, **fields)
        except Exception as error:
            return {"type": "refused", "id": number, "reason": reason_for(error)}
        return {"type": "done", "id": number} | ({} if answer is None else {"answer": answer})


def encoded(frame: object) -> str:
    """A frame as JSON."""
    return msgspec.json.encode(frame).decode()


def parsed(text: str | bytes) -> dict[str, Any]:
    """The JSON object in a message."""
    try:
        message = msgspec.json.decode(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise BadInput("a message must be a JSON object")
    return message


def _fields_for(function: Callable[..., Any], given: Mapping[str, Any]) -> Mapping[str, Any]:
    """The fields, once they are known to be just what the function takes, type for type."""
    return msgspec.structs.asdict(as_record(given, _message_for(function), "the field"))


@cache
def _message_for(function: Callable[..., Any]) -> type[msgspec.Struct]:
    fields = [
        (name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
        for name, each in signature(function).parameters.items()
        if each.kind is each.KEYWORD_ONLY
    ]
    return msgspec.defstruct("Message", fields, kw_only=True, forbid_unknown_fields=True)
