"""The routes. They are all relative to one root, so that a proxy can put them under a prefix."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from io import BytesIO
from pathlib import Path

import anyio
import segno
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from tablekit.core.errors import BadInput, TablekitError
from tablekit.saves.format import Entry
from tablekit.saves.writing import joined
from tablekit.web.http.guard import Guard
from tablekit.web.limits import TooMuch
from tablekit.web.photos import DRAWING_HEADERS, drawing, photos_of, scaled
from tablekit.web.protocol.connection import connect_to_table
from tablekit.web.protocol.frames import listing
from tablekit.web.protocol.messages import fields_for, parsed
from tablekit.web.rooms.registry import NoSuchTable, Registry
from tablekit.web.rooms.room import Room
from tablekit.web.rooms.services import reason_for
from tablekit.web.storage.record import new_token

_CLIENT = Path(__file__).parents[1] / "client"
_STATUSES = {NoSuchTable: 404, TooMuch: 429, BadInput: 400}
_SCALED_AT_ONCE = 2


def app_of(registry: Registry, names: Collection[str] = ()) -> ASGIApp:
    """The whole site. `names` are those that this machine goes by, besides its own URL's."""
    # Windows' registry often has this wrong, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    table = "/api/tables/{code}"
    app = Starlette(
        routes=[
            Route("/api/games", _games),
            Route("/api/tables", _open, methods=["POST"]),
            WebSocketRoute(f"{table}/socket", _socket),
            Route(f"{table}/qr.svg", _qr_code),
            Route(f"{table}/photos/{{key}}", _photo),
            Route(f"{table}/drawings/{{key}}", _drawing),
            Route(f"{table}/saves/{{number}}", _save),
            Mount("/client", StaticFiles(directory=_CLIENT)),
            Route("/", _page),
            Route("/{code}", _page),
        ],
        exception_handlers={TablekitError: _refusal, ClientDisconnect: _silence},
        lifespan=_running,
        max_body_size=registry.services.limits.message_size,
    )
    app.state.registry = registry
    return Guard(app, registry.services.url, names)


@asynccontextmanager
async def _running(app: Starlette) -> AsyncIterator[None]:
    app.state.scaling = anyio.CapacityLimiter(_SCALED_AT_ONCE)
    tidying = asyncio.create_task(app.state.registry.keep_tidy())
    yield
    tidying.cancel()


async def _page(request: Request) -> Response:
    return FileResponse(_CLIENT / "index.html")


async def _games(request: Request) -> Response:
    games = _registry(request).services.catalogue.games.values()
    return JSONResponse([listing(about) for about in games])


def _wanted(*, game: str) -> str:
    return game


async def _open(request: Request) -> Response:
    game, token = _wanted(**fields_for(_wanted, parsed(await request.body()))), new_token()
    code = await _registry(request).open(game, token, _address(request))
    return JSONResponse({"code": code, "token": token}, 201, {"Cache-Control": "no-store"})


async def _socket(socket: WebSocket) -> None:
    await connect_to_table(_registry(socket), socket, socket.path_params["code"], _address(socket))


async def _qr_code(request: Request) -> Response:
    room, file = await _room(request), BytesIO()
    code = segno.make_qr(room.services.url + room.record.code)
    code.save(file, "svg", border=3, light="white", omitsize=True)
    return Response(file.getvalue(), media_type="image/svg+xml")


async def _photo(request: Request) -> Response:
    card = photos_of((await _room(request)).game).get(request.path_params["key"])
    if card and card.photo:
        limiter = request.app.state.scaling
        if jpeg := await anyio.to_thread.run_sync(scaled, Path(card.photo), limiter=limiter):
            return Response(jpeg, 200, {"Cache-Control": "private, max-age=3600"}, "image/jpeg")
    return JSONResponse({"reason": "there is no such photo"}, 404)


async def _drawing(request: Request) -> Response:
    game, asked = (await _room(request)).game, request.query_params
    wanted = game, request.path_params["key"], "large" in asked, "four" in asked
    if svg := await anyio.to_thread.run_sync(drawing, *wanted, limiter=request.app.state.scaling):
        return Response(svg, 200, DRAWING_HEADERS, "image/svg+xml")
    return JSONResponse({"reason": "there is no such drawing"}, 404)


async def _save(request: Request) -> Response:
    room, number = await _room(request), request.path_params["number"]
    code, is_number = room.record.code, number.isdecimal() and len(number) < 10
    stored = await room.services.store.match(code, int(number)) if is_number else None
    if not (stored and stored.finished):
        return JSONResponse({"reason": "only a finished match can be downloaded"}, 404)
    entries = [
        Entry.of(seat, move, over=at == len(stored.steps))
        for at, (seat, move, _) in enumerate(stored.steps, 1)
    ]
    game = stored.header.game.encode("ascii", "ignore").decode()
    disposition = f'attachment; filename="{game}-{code}-{int(number)}.jsonl"'
    content = joined(stored.header, entries)
    return Response(content, 200, {"Content-Disposition": disposition}, "application/jsonl")


async def _refusal(request: Request, error: Exception) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    return JSONResponse({"reason": reason_for(error)}, status)


async def _silence(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


async def _room(request: Request) -> Room:
    return await _registry(request).room(request.path_params["code"], _address(request))


def _registry(connection: HTTPConnection) -> Registry:
    registry: Registry = connection.app.state.registry
    return registry


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
