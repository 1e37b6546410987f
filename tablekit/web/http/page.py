"""The page and its files, in as few round trips as a phone can have them.

The page names every script at once, so none waits for the one that imports it, and its style sheets
come as one. Their addresses change whenever a file does, so a browser keeps them without asking.
"""

import re
from pathlib import Path
from typing import Any
from zlib import crc32

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

_CLIENT = Path(__file__).parents[1] / "client"
_STYLE = re.compile(r' *<link rel="stylesheet" href="client/(.+?)" />\n')
_KEPT = {"Cache-Control": "max-age=31536000, immutable"}


def page(request: Request) -> Response:
    """The one page, which is the front page, a table or a match as its address says."""
    files = sorted(_CLIENT.rglob("*.*"))
    edition = crc32(b"".join(file.read_bytes() for file in files))
    scripts = [file.relative_to(_CLIENT).as_posix() for file in files if file.suffix == ".js"]
    links = ['<link rel="stylesheet" href="client/styles.css" />']
    links += [f'<link rel="modulepreload" href="client/{script}" />' for script in scripts]
    html = _STYLE.sub("", _text("index.html")).replace("</head>", "\n".join([*links, "</head>"]))
    return HTMLResponse(html.replace('"client/', f'"client-{edition}/'))


def file_routes() -> list[BaseRoute]:
    """The page's files, by their lasting addresses and by their plain ones."""
    kept = [Route("/styles.css", _styles), Mount("/", _Kept(directory=_CLIENT, check_dir=False))]
    return [
        Mount("/client-{edition:int}", routes=kept, middleware=[Middleware(GZipMiddleware)]),
        Mount("/client", StaticFiles(directory=_CLIENT, check_dir=False)),
    ]


def _styles(request: Request) -> Response:
    sheets = map(_text, _STYLE.findall(_text("index.html")))
    return Response("\n".join(sheets), 200, _KEPT, "text/css")


def _text(name: str) -> str:
    return (_CLIENT / name).read_text("utf-8")


class _Kept(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_KEPT)
        return response
