"""The files of a site.

Apart from the first page and the service worker, a file that changes gets a new address. So no
cache, ours or a host's, can mix two versions.
"""

import gzip
import json
import sys
from collections.abc import Callable, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

import tablekit
from tablekit.core.text import printable
from tablekit.web.protocol.frames import shelves_of
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.site import runtime
from tablekit.web.site.contents import Contents
from tablekit.web.site.imports import LEFT_AT_HOME
from tablekit.web.site.output import zipped

_FRAMEWORK = Path(tablekit.__file__).parent
_PAGE = Path(__file__).with_name("page")
_CLIENT = _FRAMEWORK / "web" / "client"
_IF_USED = {"chardet": "chardet", "fontTools": "fonttools", "json5": "json5"}
"""Modules that tablekit imports for some games only, and their wheels."""
_MANIFEST = {
    "start_url": "../",
    "scope": "../",
    "display": "standalone",
    "background_color": "#f5f0e6",
    "icons": [{"src": "site/page/icon.png", "sizes": "512x512", "type": "image/png"}],
}
"""With a name, this lets a phone add the site to its home screen."""


def site_of(
    catalogue: Catalogue, contents: Contents, copy: Path | None, say: Callable[[str], None]
) -> dict[str, bytes]:
    """Each file by its address. `copy` is one of Pyodide's npm package."""
    pyodide = runtime.runtime(copy, say)
    names = [*runtime.ALWAYS, *(wheel for name, wheel in _IF_USED.items() if name in sys.modules)]
    names += ["numpy"] * (contents.imports_numpy or contents.has_trained_bots)
    wheels = runtime.wheels(names, say)

    # Packed here, since many hosts compress nothing, or give these files a type that is refused.
    first = {
        f"pyodide-{runtime.VERSION}/{name}.bin": gzip.compress(content, 6, mtime=0)
        for name, content in pyodide.items()
    }
    addresses = {name: f"libraries/{name}-{runtime.WHEELS[name][0]}.zip" for name in wheels}
    first |= {addresses[name]: content for name, content in wheels.items()}
    python = zipped({**_framework(), **contents.files})
    first[f"python-{_digest([python])}.zip"] = python
    numpy = None if contents.imports_numpy else addresses.get("numpy")

    page = {**_files_in(_CLIENT, "client"), **_files_in(_PAGE, "site/page")}
    games = shelves_of(catalogue)
    title = games[0]["title"] if len(games) == 1 else "Card games"
    summary = games[0]["summary"] if len(games) == 1 else f"{len(games)} games to play here."
    service_worker, template = page.pop("site/page/service-worker.js"), page["site/page/index.html"]
    styles = [line for line in page.pop("client/index.html").decode().split("\n") if ".css" in line]
    page["manifest.json"] = json.dumps({"name": printable(title), **_MANIFEST}).encode()
    app = f"app-{_digest([*page.values(), *map(str.encode, (*first, *contents.pictures))])}"
    details = {
        "title": title,
        "games": games,
        "app": app,
        "first": {address: len(content) for address, content in first.items() if address != numpy},
        "numpy": numpy,
        "page": [f"{app}/{name}" for name in page],
        "pictures": list(contents.pictures),
    }
    index = Template(template.decode()).substitute(
        app=app,
        title=escape(title),
        summary=escape(summary),
        styles="\n".join(styles).replace('"client/', f'"{app}/client/').strip(),
        details=json.dumps(details).replace("<", r"\u003c"),
    )
    page["site/page/index.html"] = index.encode()  # The copy that is kept for playing offline.
    return {
        **first,
        **contents.pictures,
        **{f"{app}/{name}": content for name, content in page.items()},
        "service-worker.js": service_worker,
        "index.html": index.encode(),
    }


def _framework() -> dict[str, bytes]:
    unwanted = (*LEFT_AT_HOME, "web/client", "web/site/page", "loading/template")
    starts = tuple(f"lib/tablekit/{folder}/" for folder in unwanted)
    files = _files_in(_FRAMEWORK, "lib/tablekit")
    return {name: content for name, content in files.items() if not name.startswith(starts)}


def _files_in(folder: Path, start: str) -> dict[str, bytes]:
    return {
        f"{start}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in sorted(folder.rglob("[!.]*"))
        if path.is_file() and path.suffix != ".pyc"
    }


def _digest(parts: Sequence[bytes]) -> str:
    return sha256(b"".join(parts)).hexdigest()[:12]
