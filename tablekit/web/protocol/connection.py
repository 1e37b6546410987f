"""One WebSocket, from its hello to its close."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import attrs
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from tablekit.core.errors import BadInput
from tablekit.core.text import unknown
from tablekit.web.limits import Allowance, TooMuch
from tablekit.web.protocol import lobby_requests, seat_requests
from tablekit.web.protocol.frames import Frame, Updates
from tablekit.web.protocol.messages import encoded, fields_for, parsed
from tablekit.web.rooms.registry import Registry
from tablekit.web.rooms.room import Client, Room
from tablekit.web.rooms.services import reason_for
from tablekit.web.storage.database import StoreError
from tablekit.web.storage.record import digest, is_token, new_token

PROTOCOL = 1
_GONE = (WebSocketDisconnect, WebSocketDisconnected)
_REFUSED, _TRY_LATER = 1008, 1013


async def ping(room: Room, client: Client) -> None:
    """Nothing but the answer, by which a page knows that its connection is alive."""


_REQUESTS: dict[str, Callable[..., Awaitable[None]]] = {
    "move": seat_requests.move,
    "take_back": seat_requests.take_back,
    "rearrange": seat_requests.rearrange,
    "sit": lobby_requests.sit,
    "stand": lobby_requests.stand,
    "set_up": lobby_requests.set_up,
    "give": lobby_requests.give,
    "start": lobby_requests.start,
    "lobby": lobby_requests.lobby,
    "become_host": lobby_requests.become_host,
    "ping": ping,
}


async def connect_to_table(registry: Registry, socket: WebSocket, code: str, address: str) -> None:
    """Serve one connection to a table. If the server ends it, the last frame says why."""
    with suppress(*_GONE):
        await socket.accept()
        try:
            registry.connections.spend(address)
            token, cursor = await _greeting(socket, registry.services.limits.greeting)
            client = Client(digest(token))
            room = await registry.room(code, address, client.holder)
            room.admit(client)
            try:
                await _Connection(socket, Updates(room, client, cursor)).serve(token)
            finally:
                room.see_out(client)
        except _GONE:
            raise
        except Exception as error:
            retry = isinstance(error, TooMuch | StoreError)
            await socket.send_json({"type": "closed", "reason": reason_for(error), "retry": retry})
            await socket.close(_TRY_LATER if retry else _REFUSED)


def _hello(*, type: str, token: str | None = None, cursor: str | None = None) -> tuple[str, str]:
    if token is not None and not is_token(token):
        raise BadInput("that is not a token of this server's")
    return token or new_token(), cursor or ""


async def _greeting(socket: WebSocket, seconds: float) -> tuple[str, str]:
    try:
        async with asyncio.timeout(seconds):
            message = parsed(await _received(socket))
    except TimeoutError:
        raise TooMuch(f"no hello came within {seconds:g} seconds") from None
    if message.get("type") != "hello":
        raise BadInput("the first message must be a hello")
    return _hello(**fields_for(_hello, message))


async def _received(socket: WebSocket) -> str | bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return event.get("text") or event.get("bytes") or ""


@attrs.frozen
class _Connection:
    """Nothing queues up for a slow reader: when it can take more, it is sent how things stand."""

    socket: WebSocket
    updates: Updates
    _sending: asyncio.Lock = attrs.field(factory=asyncio.Lock)

    async def serve(self, token: str) -> None:
        limits = self.updates.room.services.limits
        allowance = Allowance(limits.messages, "too many messages; slow down")
        welcome = {"protocol": PROTOCOL, "token": token, "message_size": limits.message_size}
        await self.socket.send_json({"type": "welcome", **welcome})
        reporting = asyncio.create_task(self._report())
        try:
            while True:
                # Only the wait for a message is ever given up, and never a request half done.
                receiving = asyncio.create_task(_received(self.socket))
                await asyncio.wait([receiving, reporting], return_when=asyncio.FIRST_COMPLETED)
                if receiving.cancel():
                    return reporting.result()
                text = receiving.result()
                allowance.spend()
                await self._send(await self._answer(text))
        finally:
            reporting.cancel()

    async def _report(self) -> None:
        news = self.updates.client.news
        with suppress(*_GONE):
            while await news.wait():
                await self._send()

    async def _send(self, *answers: Frame) -> None:
        """An answer comes after the frames that show what the request did."""
        async with self._sending:
            self.updates.client.news.clear()
            for text in map(encoded, (*self.updates.news(), *answers)):
                # uvicorn reports a dead phone only once it has sent all that it holds for it,
                # and until then a send waits or raises RuntimeError.
                try:
                    async with asyncio.timeout(self.updates.room.services.limits.sending):
                        await self.socket.send_text(text)
                except (TimeoutError, RuntimeError):
                    raise WebSocketDisconnect from None

    async def _answer(self, text: str | bytes) -> Frame:
        room, number = self.updates.room, None
        try:
            message = parsed(text)
            kind, given = message.pop("type", None), message.pop("id", None)
            number = _identified(given)
            if not isinstance(kind, str) or kind not in _REQUESTS:
                raise BadInput(unknown("type of message", kind, _REQUESTS))
            fields = fields_for(_REQUESTS[kind], message)
            async with room.lock:
                await _REQUESTS[kind](room, self.updates.client, **fields)
        except Exception as error:
            return {"type": "refused", "id": number, "reason": reason_for(error)}
        return {"type": "done", "id": number}


def _identified(given: Any) -> int | None:
    if given is not None and type(given) is not int:
        raise BadInput("the field 'id' must be a whole number")
    return given
