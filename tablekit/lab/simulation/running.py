"""Handing a plan out in batches, and taking the records back in order."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from math import inf
from time import monotonic

from tablekit import BadInput, TablekitError
from tablekit.lab.simulation.crews import Batch, Crew, on_ctrl_c
from tablekit.lab.simulation.experiments import CardTest
from tablekit.lab.simulation.failures import Failures
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.playing import Failed, MatchRecord
from tablekit.lab.simulation.rivals import Rival
from tablekit.lab.simulation.tally import Tally

Listener = Callable[[MatchRecord], object]

LARGEST_BATCH = 500
HOPELESS = 10
"""A run is given up when this many matches of each variant have failed, and none has finished."""


class Run:
    """The figures of a plan's first `played` matches. Its size does not grow with their number.

    They are always the first ones, so stopping early does not favour short matches, and a run
    with as many `--games` gives the same figures.
    """

    def __init__(self, plan: Plan, tallies: Sequence[Tally] = ()) -> None:
        self.plan, self.played, self.failures = plan, 0, Failures(plan)
        self.tallies = [*tallies] or [Tally(variant) for variant in plan.variants]
        self.stopped: BaseException | None = None
        """The Ctrl-C or the error that cut it short."""
        self.skills: Sequence[Rival] = ()
        self.rivals: Sequence[Rival] = ()
        self.card_tests: Sequence[CardTest] | None = None
        self.left_out = 0
        """How many matches of those experiments failed."""

    @property
    def is_interrupted(self) -> bool:
        """Whether Ctrl-C or an error left matches unplayed."""
        return self.stopped is not None and (self.played < self.plan.size or self.plan.notes_deals)

    @property
    def is_hopeless(self) -> bool:
        """Whether it has failed so steadily that more matches would tell nothing new."""
        return self.failures.count == self.played >= HOPELESS * len(self.tallies)

    def play(self, crew: Crew, listeners: Sequence[Listener] = (), seconds: float = inf) -> None:
        """Play the plan, or as much as fits in the time, and tell of each match in order."""
        deadline = monotonic() + seconds
        lap = len(self.tallies) * max(tally.game.seats for tally in self.tallies)
        pressed: list[object] = []
        try:
            for records in _batches(self.plan, crew):
                # Ctrl-C waits for a moment, or a match could be left half counted.
                with on_ctrl_c(lambda *press: pressed.append(press)):
                    for record in records:
                        self._count(record)
                        for tell in listeners:
                            tell(record)
                        if self.is_hopeless or (self.played % lap == 0 and monotonic() > deadline):
                            return
                if pressed:
                    raise KeyboardInterrupt
        except (KeyboardInterrupt, TablekitError) as reason:
            self.stopped = reason

    def _count(self, record: MatchRecord) -> None:
        self.played += 1
        self.tallies[record.variant].add(record)
        if isinstance(record.ending, Failed):
            self.failures.add(record, record.ending)


def _batches(plan: Plan, crew: Crew) -> Iterator[list[MatchRecord]]:
    """The plan's records in order, in batches that each take a worker about the same time."""
    pending: deque[Batch] = deque()
    begun, size = 0, 1
    try:
        while begun < plan.size or pending:
            while begun < plan.size and len(pending) < (room := crew.room()):
                # Smaller towards the end, so that the workers finish together.
                count = max(min(size, (plan.size - begun) // room), 1)
                pending.append(crew.start(plan, range(begun, begun + count)))
                begun += count
            records, seconds = pending.popleft()()
            fitting = int(crew.batch_seconds * len(records) / max(seconds, 1e-6))
            size = max(min(fitting, 4 * len(records), LARGEST_BATCH), 1)
            yield records
    except (TablekitError, BrokenExecutor):
        raise
    except (CancelledError, OSError):
        raise BadInput("the connection to the workers was lost") from None
    except Exception as error:  # Whatever a cluster can do: a worker without tablekit, say.
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        raise BadInput(f"the workers could not play: {cause}") from None
