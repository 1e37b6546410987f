"""What a site's page asks for beyond a server's routes. All its tables are its one visitor's."""

from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tablekit import BadInput
from tablekit.saves.bundles import bundled
from tablekit.web.http.routes import registry_of
from tablekit.web.protocol.host_requests import set_up, start
from tablekit.web.protocol.seating_requests import sit
from tablekit.web.rooms.history import save_of
from tablekit.web.rooms.room import Client
from tablekit.web.site.inside.plan import SitePlan
from tablekit.web.storage.record import digest
from tablekit.web.storage.store import Store, StoredMatch


def site_routes(plan: SitePlan) -> list[Route]:
    """To be added to a server's."""
    return [
        Route("/api/site/tables", _tables),
        Route("/api/site/tables", partial(_open, plan), methods=["POST"]),
        Route("/api/site/tables/{code}/save", _save),
        Route("/api/site/playtests", _playtests, methods=["POST"]),
    ]


async def _tables(request: Request) -> Response:
    """The latest match of each table, the one last played first, and how many there are in all."""
    query = """
        SELECT code, header ->> 'game', finished OR NOT record ->> 'playing', max(number)
        FROM tables JOIN matches USING (code) GROUP BY code ORDER BY touched DESC
    """
    rows = await registry_of(request).services.store.database.read(query)
    keys = ("code", "game", "is_over", "matches")
    return JSONResponse([dict(zip(keys, row, strict=True)) for row in rows])


async def _open(plan: SitePlan, request: Request) -> Response:
    """Open a table with the visitor in a seat, and deal if they are in a hurry."""
    registry, asked = registry_of(request), await request.json()
    room = await registry.room(await registry.open(asked["game"], asked["token"], ""), "")
    host = Client(digest(asked["token"]), "", 2)
    offered = registry.services.catalogue.house_rules(asked["game"])
    in_force = [name for name in plan.in_force if name in offered]
    async with room.lock:
        await set_up(room, host, house_rules=in_force)
        await sit(room, host, name=asked["name"])
        if asked["deal"]:
            await start(room, host)
    return JSONResponse({"code": room.record.code})


async def _save(request: Request) -> Response:
    """A table's latest match, even if it is unfinished or its game has changed."""
    saves = await _saves(registry_of(request).services.store, request.path_params["code"])
    if not saves:
        raise BadInput("nothing has been played at that table")
    return _file(*saves.popitem())


async def _playtests(request: Request) -> Response:
    """Every match, and the playtester's note, as one file for `tablekit report`."""
    store, note = registry_of(request).services.store, (await request.json())["note"].strip()
    saves: dict[str, str] = {}
    for (code,) in await store.database.read("SELECT code FROM tables ORDER BY rowid"):
        saves |= await _saves(store, code)
    return _file("playtests.zip", bundled(saves, note))


async def _saves(store: Store, code: str) -> dict[str, str]:
    """A table's matches and series in order, by the names of their files."""
    record, series = await store.record(code), dict[int, list[StoredMatch]]()
    for number in range(1, record.matches + 1 if record else 0):
        if stored := await store.match(code, number):
            series.setdefault(stored.first, []).append(stored)
    history, saves = await store.finished(code), {}
    for first, matches in series.items():
        game = matches[0].header.game.encode("ascii", "ignore").decode()
        saves[f"{game}-{code}-{first}.jsonl"] = save_of(matches, history)
    return saves


def _file(name: str, content: str | bytes) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, 200, disposition, "application/octet-stream")
