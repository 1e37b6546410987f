"""One WebSocket, from its hello to its close."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import attrs
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from tablekit.core.errors import BadInput, unknown
from tablekit.web import lobby, moves
from tablekit.web.database import StoreError
from tablekit.web.frames import Correspondent, Frame
from tablekit.web.house import House
from tablekit.web.limits import Allowance, TooMuch
from tablekit.web.messages import encoded, fields_for, parsed
from tablekit.web.record import digest, is_token, new_token
from tablekit.web.room import Room, Visitor
from tablekit.web.venue import reason_for

PROTOCOL = 1
_GONE = (WebSocketDisconnect, WebSocketDisconnected)
_REFUSED, _TRY_LATER = 1008, 1013


async def ping(room: Room, visitor: Visitor) -> None:
    """Nothing but the answer, by which a page knows that its connection is alive."""


_REQUESTS: dict[str, Callable[..., Awaitable[None]]] = {
    "move": moves.move,
    "take_back": moves.take_back,
    "rearrange": moves.rearrange,
    "sit": lobby.sit,
    "stand": lobby.stand,
    "set_up": lobby.set_up,
    "give": lobby.give,
    "start": lobby.start,
    "lobby": lobby.lobby,
    "become_host": lobby.become_host,
    "ping": ping,
}


async def visit(house: House, socket: WebSocket, code: str, address: str) -> None:
    """Serve one connection to a table. If the server ends it, the last frame says why."""
    with suppress(*_GONE):
        await socket.accept()
        try:
            house.connections.spend(address)
            token, cursor = await _greeting(socket, house.venue.limits.greeting)
            visitor = Visitor(digest(token))
            room = await house.room(code, address, visitor.holder)
            room.admit(visitor)
            try:
                await _Line(socket, Correspondent(room, visitor, cursor)).serve(token)
            finally:
                room.see_out(visitor)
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
class _Line:
    """Nothing queues up for a slow reader: when it can take more, it is sent how things stand."""

    socket: WebSocket
    correspondent: Correspondent
    _sending: asyncio.Lock = attrs.field(factory=asyncio.Lock)

    async def serve(self, token: str) -> None:
        limits = self.correspondent.room.venue.limits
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
        news = self.correspondent.visitor.news
        with suppress(*_GONE):
            while await news.wait():
                await self._send()

    async def _send(self, *answers: Frame) -> None:
        """An answer comes after the frames that show what the request did."""
        async with self._sending:
            self.correspondent.visitor.news.clear()
            for text in map(encoded, (*self.correspondent.news(), *answers)):
                # uvicorn reports a dead phone only once it has sent all that it holds for it,
                # and until then a send waits or raises RuntimeError.
                try:
                    async with asyncio.timeout(self.correspondent.room.venue.limits.sending):
                        await self.socket.send_text(text)
                except (TimeoutError, RuntimeError):
                    raise WebSocketDisconnect from None

    async def _answer(self, text: str | bytes) -> Frame:
        room, number = self.correspondent.room, None
        try:
            message = parsed(text)
            kind, given = message.pop("type", None), message.pop("id", None)
            number = _identified(given)
            if not isinstance(kind, str) or kind not in _REQUESTS:
                raise BadInput(unknown("type of message", kind, _REQUESTS))
            fields = fields_for(_REQUESTS[kind], message)
            async with room.lock:
                await _REQUESTS[kind](room, self.correspondent.visitor, **fields)
        except Exception as error:
            return {"type": "refused", "id": number, "reason": reason_for(error)}
        return {"type": "done", "id": number}


def _identified(given: Any) -> int | None:
    if given is not None and type(given) is not int:
        raise BadInput("the field 'id' must be a whole number")
    return given
