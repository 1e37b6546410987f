"""A crew on a Dask cluster. It needs the extra `cluster`."""

import asyncio
import logging
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from importlib import import_module
from time import monotonic
from typing import Any

from tablekit import BadInput
from tablekit.core.text import quoted
from tablekit.lab.simulation.crews import AHEAD, Batch, Crew
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.playing import Played, call_packed, play_batch
from tablekit.loading.installing import needing

BATCH_SECONDS = 1
CONNECT_SECONDS = 10
FETCH_SECONDS = 20
RECOUNT_SECONDS = 5


@contextmanager
def cluster_crew(address: str) -> Iterator[Crew]:
    """The workers of the scheduler at an address, of which more may join as the run goes on."""
    with _connected(address) as client:

        @lru_cache(maxsize=1)
        def threads(_period: float) -> int:
            return sum(client.nthreads().values())

        def room() -> int:
            return max(threads(monotonic() // RECOUNT_SECONDS), 1) * AHEAD

        if not client.nthreads():
            print("The scheduler has no workers yet; waiting for one.", file=sys.stderr)
        yield Crew(partial(_hand_out, client), room, BATCH_SECONDS)


def _hand_out(client: Any, plan: Plan, indexes: range) -> Batch:
    # Not by `client.get_executor`, whose futures never end if the scheduler goes during a fetch.
    _check(client)
    future = client.submit(call_packed, pickle.dumps((play_batch, plan, indexes)), pure=False)

    def played() -> Played:
        while not future.done():
            _check(client)
            with suppress(TimeoutError):
                future.exception(timeout=0.5)
        try:
            outcome: Played = future.result(timeout=FETCH_SECONDS)
        except TimeoutError:  # Its worker went as it was fetched, and Dask may wait for ever.
            return _hand_out(client, plan, indexes)()
        return outcome

    return played


def _check(client: Any) -> None:
    if client.status != "running":
        raise ConnectionError


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    with needing("cluster", "--scheduler"):
        dask: Any = import_module("distributed")

    async def knock() -> None:
        security = dask.Security().get_connection_args("client")
        await (await dask.comm.connect(address, CONNECT_SECONDS, **security)).close()

    if not address.strip():
        raise BadInput("--scheduler takes an address, such as tcp://HOST:8786")
    with ExitStack() as stack:
        # Dask logs a traceback for each mishap that we report in a line.
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable(logging.ERROR)
        try:
            # A Client that is given a bad address hangs as it is deleted, so knock first.
            asyncio.run(knock())
            client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # A bad address and a closed port share no base class.
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise BadInput(f"cannot reach a Dask scheduler at {quoted(address)}: {cause}") from None
        yield stack.enter_context(client)
