"""Running the site under uvicorn."""

import asyncio
import gc
import socket
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.loops.auto import auto_loop_factory

from tablekit.web.http.guard import RealVisitors
from tablekit.web.http.routes import app_of
from tablekit.web.rooms.registry import Registry

_PING = 10
"""Seconds. A phone that has gone silent counts as away after twice this."""
_SOCKETS = 10_000
_LAST_MOMENT = 1


def server_of(registry: Registry, host: str = "", is_proxied: bool = False) -> uvicorn.Server:
    """A server that answers to this machine's names, and to `host` if that is a name.

    If it `is_proxied`, a proxy on this machine is believed about who is asking.
    """
    own = socket.gethostname().lower()
    names = {own, own.partition(".")[0] + ".local", host.lower()} - {""}
    app = app_of(registry, names)
    config = uvicorn.Config(
        RealVisitors(app) if registry.services.is_shared else app,
        ws="websockets-sansio",
        ws_max_size=registry.services.limits.message_size,
        ws_ping_interval=_PING,
        ws_ping_timeout=_PING,
        ws_per_message_deflate=False,  # It would take most of a table's memory.
        proxy_headers=is_proxied,
        server_header=False,
        log_config=None,
        log_level="error",
        access_log=False,
        lifespan="on",
        timeout_graceful_shutdown=3,
    )
    return _Server(config, registry)


class _Server(uvicorn.Server):
    """When it is told to stop, it waits only a moment for a game's code."""

    def __init__(self, config: uvicorn.Config, registry: Registry) -> None:
        super().__init__(config)
        self._services = registry.services

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_LAST_MOMENT, self._services.stop_rules)
        await super().shutdown(sockets)


def run_loop(serving: Coroutine[Any, Any, None]) -> None:
    """As `asyncio.run`, but on uvloop where there is one, which takes less for each message."""
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(serving)


def prepare_process() -> None:
    """Set up a process that does nothing but serve."""
    # Each collection stops every table, and play makes hardly any garbage that needs one.
    gc.set_threshold(1_000_000, 2, 2)
    # A shell's usual allowance of open files would run out long before our own limits.
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = _SOCKETS if hard == resource.RLIM_INFINITY else min(_SOCKETS, hard)
            if 0 <= soft < most:
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
