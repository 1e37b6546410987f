"""What every request must pass, and the headers that every response carries."""

import re
from collections.abc import Collection
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import attrs
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablekit.web.addresses import origin_of

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@attrs.frozen
class Guard:
    """Middleware that keeps other sites' pages away from the tables."""

    app: ASGIApp
    url: str
    """The address that people are given."""
    names: Collection[str]
    """Further names for this machine, in lower case."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        refusal = scope["type"] != "lifespan" and self._refusal(Headers(scope=scope))
        if not refusal:
            await self.app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "This server does not answer to that name. To add it, start it with --url."
        if origin is not None and origin.lower() not in (f"http://{host}", origin_of(self.url)):
            return "This server answers only its own pages."
        return ""

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but it cannot own a number."""
        found = _HOST.fullmatch(host)
        try:
            name = found[1] or found[2] if found else ""
            if name not in ("localhost", urlsplit(self.url).hostname, *self.names):
                ip_address(name)
        except ValueError:
            return False
        return True


@attrs.frozen
class RealVisitors:
    """Middleware that gives a request its visitor's address, which Cloudflare puts in a header."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        visitor = scope["type"] != "lifespan" and Headers(scope=scope).get("cf-connecting-ip")
        if visitor:
            scope = {**scope, "client": (_household(visitor), 0)}
        await self.app(scope, receive, send)


def _household(address: str) -> str:
    """With IPv6, one visitor has a whole network of addresses."""
    try:
        return str(ip_network(f"{address}/64", strict=False))
    except ValueError:
        return address
