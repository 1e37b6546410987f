"""A crew on a Dask cluster. It needs the extra `cluster`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from time import monotonic
from typing import Any

from tablekit.core.errors import BadInput, quoted
from tablekit.lab.extras import needing
from tablekit.lab.simulation.crews import AHEAD, Batch, Crew
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.playing import Played, play_batch

BATCH_SECONDS = 1
CONNECT_SECONDS = 10
RECOUNT_SECONDS = 5


@contextmanager
def cluster_crew(address: str, notify: Callable[[str], object]) -> Iterator[Crew]:
    """The workers of the scheduler at an address, of which more may join as the run goes on."""
    with _connected(address) as client:

        @lru_cache(maxsize=1)
        def threads(_period: float) -> int:
            return sum(client.nthreads().values())

        def room() -> int:
            return max(threads(monotonic() // RECOUNT_SECONDS), 1) * AHEAD

        if not client.nthreads():
            notify(f"The scheduler at {address} has no workers yet; waiting for one.")
        yield Crew(partial(_hand_out, client), room, BATCH_SECONDS)


def _hand_out(client: Any, plan: Plan, indexes: range) -> Batch:
    # Not by `client.get_executor`, whose futures never end if the scheduler goes during a fetch.
    _check(client)
    future = client.submit(play_batch, plan, indexes, pure=False)

    def played() -> Played:
        while not future.done():
            _check(client)
            with suppress(TimeoutError):
                future.exception(timeout=0.5)
        outcome: Played = future.result()
        return outcome

    return played


def _check(client: Any) -> None:
    if client.status != "running":
        raise ConnectionError


def _connected(address: str) -> Any:
    with needing("cluster", "--scheduler"):
        from distributed import Client

    if not address.strip():  # Dask would start a cluster of its own, open to the network.
        raise BadInput("--scheduler takes an address, such as tcp://HOST:8786")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:  # A bad address, a closed port and a stranger share no base class.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise BadInput(f"cannot reach a Dask scheduler at {quoted(address)}: {cause}") from None
