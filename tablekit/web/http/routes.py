"""The routes. They are all relative to one root, so that a proxy can put them under a prefix."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from io import BytesIO
from urllib.parse import quote

from msgspec import Struct
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from tablekit import BadInput, TablekitError
from tablekit.files.records import as_record
from tablekit.web.http.guard import Guard
from tablekit.web.http.page import file_routes, page
from tablekit.web.limits import TooMuch
from tablekit.web.photos import DRAWING_HEADERS, drawing
from tablekit.web.protocol.connection import connect_to_table, encoded, parsed
from tablekit.web.protocol.frames import matches_of, shelves_of
from tablekit.web.protocol.review import advice_on, review_of
from tablekit.web.rooms.history import save_of
from tablekit.web.rooms.private_inputs import why_withheld
from tablekit.web.rooms.registry import NoSuchTable, Registry
from tablekit.web.rooms.room import Room
from tablekit.web.rooms.services import reason_for
from tablekit.web.storage.record import new_token
from tablekit.web.storage.store import StoredMatch

_STATUSES = {NoSuchTable: 404, TooMuch: 429, BadInput: 400}
_SCALED_AT_ONCE = 2
_REVIEWED_AT_ONCE = 2


def app_of(registry: Registry, names: Collection[str] = (), more: Sequence[Route] = ()) -> ASGIApp:
    """Our routes and any `more`. `names` are those that this machine goes by, besides its URL's."""
    # Windows' registry often has this wrong, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    table = "/api/tables/{code}"
    app = Starlette(
        routes=[
            *more,
            Route("/api/games", _games),
            Route("/api/tables", _open, methods=["POST"]),
            WebSocketRoute(f"{table}/socket", _socket),
            Route(f"{table}/qr.svg", _qr_code),
            Route(f"{table}/drawings/{{key}}", _drawing),
            Route(f"{table}/saves/{{number}}", _save),
            Route(f"{table}/matches", _matches),
            Route(f"{table}/matches/{{number}}", _review),
            *file_routes(),
            Route("/", page),
            Route("/{code}", page),
            Route("/{path:path}/", _without_the_slash, methods=["GET", "POST"]),
        ],
        exception_handlers={
            TablekitError: _refusal,
            ClientDisconnect: _silence,
        },
        lifespan=_running,
        max_body_size=registry.services.limits.message_size,
    )
    app.router.redirect_slashes = False  # Its redirects know nothing of a proxy's path or TLS.
    app.state.registry = registry
    return Guard(app, registry.services.url, names)


@asynccontextmanager
async def _running(app: Starlette) -> AsyncIterator[None]:
    app.state.scaling = asyncio.Semaphore(_SCALED_AT_ONCE)
    app.state.reviewing = asyncio.Semaphore(_REVIEWED_AT_ONCE)
    tidying = asyncio.create_task(app.state.registry.keep_tidy())
    yield
    tidying.cancel()
    await app.state.registry.close()


async def _without_the_slash(request: Request) -> Response:
    last, query = request.path_params["path"].rpartition("/")[2], request.url.query
    return RedirectResponse(f"../{quote(last)}" + (query and f"?{query}"))


async def _games(request: Request) -> Response:
    if registry_of(request).services.is_shared:
        path = request.headers.get("referer", "").partition("?")[0].rpartition("/")[2]
        if not (code := request.query_params.get("table", path)):  # A page's path is its code.
            return _json([])
        await registry_of(request).room(code, _address(request))
    return _json(shelves_of(registry_of(request).services.catalogue))


class _Wish(Struct, forbid_unknown_fields=True):
    game: str


async def _open(request: Request) -> Response:
    if registry_of(request).services.is_shared:
        return JSONResponse({"reason": "this server is only for those with a table's link"}, 403)
    game, token = as_record(parsed(await request.body()), _Wish, "the field").game, new_token()
    code = await registry_of(request).open(game, token, _address(request))
    return JSONResponse({"code": code, "token": token}, 201, {"Cache-Control": "no-store"})


async def _socket(socket: WebSocket) -> None:
    code = socket.path_params["code"]
    await connect_to_table(registry_of(socket), socket, code, _address(socket))


async def _qr_code(request: Request) -> Response:
    import segno  # A published site has none.

    room, file = await room_of(request), BytesIO()
    code = segno.make_qr(room.services.url + room.record.code)
    code.save(file, "svg", border=3, light="white", omitsize=True)
    return Response(file.getvalue(), media_type="image/svg+xml")


async def _drawing(request: Request) -> Response:
    room, asked = await room_of(request), request.query_params
    for game in (room.game, *room.reviewed):
        wanted = game, request.path_params["key"], "large" in asked, "four" in asked
        async with request.app.state.scaling:
            svg = await asyncio.to_thread(drawing, *wanted)
        if svg:
            return Response(svg, 200, DRAWING_HEADERS, "image/svg+xml")
    return JSONResponse({"reason": "there is no such drawing"}, 404)


async def _save(request: Request) -> Response:
    room = await room_of(request)
    if room.summing_up:
        await asyncio.wait(room.summing_up)
    if not (last := await _finished(room, request)):
        return JSONResponse({"reason": "only a finished match can be downloaded"}, 404)
    key = request.query_params.get("key", "")
    if reason := why_withheld(room, last.header.spec, last.first, key):
        return JSONResponse({"reason": reason}, 404)
    code, store = room.record.code, room.services.store
    earlier = [await store.match(code, number) for number in range(last.first, last.number)]
    game = last.header.game.encode("ascii", "ignore").decode()
    disposition = f'attachment; filename="{game}-{code}-{last.number}.jsonl"'
    content = save_of([*filter(None, earlier), last], room.history)
    return Response(content, 200, {"Content-Disposition": disposition}, "application/jsonl")


async def _matches(request: Request) -> Response:
    return _json(await matches_of(await room_of(request), request.query_params.get("key", "")))


async def _review(request: Request) -> Response:
    room, seat = await room_of(request), request.query_params.get("seat")
    if not (stored := await _finished(room, request)):
        return JSONResponse({"reason": "only a finished match can be looked through"}, 404)
    seats = {str(number): number for number in range(stored.header.seats)}
    if seat is not None and seat not in seats:
        raise BadInput(f"there is no such seat; they run from 0 to {len(seats) - 1}")
    registry_of(request).connections.spend(_address(request))
    if "advice" in request.query_params:
        if seat is None:
            raise BadInput("advice is for one seat, so say which")
        return _json(await advice_on(room, stored, seats[seat]))
    wanted = room.services.catalogue, stored, room.history, seats.get(seat or "")
    async with request.app.state.reviewing:
        game, review = await room.services.loading(review_of, *wanted)
    room.reviewed.appendleft(game)
    return _json(review)


async def _finished(room: Room, request: Request) -> StoredMatch | None:
    number = request.path_params["number"]
    is_number = number.isdecimal() and len(number) < 10
    stored = await room.services.store.match(room.record.code, int(number)) if is_number else None
    return stored if stored and stored.finished else None


def _json(content: object) -> Response:
    return Response(encoded(content), media_type="application/json")


async def _refusal(request: Request, error: Exception) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    return JSONResponse({"reason": reason_for(error)}, status)


async def _silence(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


async def room_of(request: Request) -> Room:
    """The table whose code is in a request's path."""
    return await registry_of(request).room(request.path_params["code"], _address(request))


def registry_of(connection: HTTPConnection) -> Registry:
    """The tables of the app that was asked."""
    registry: Registry = connection.app.state.registry
    return registry


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
