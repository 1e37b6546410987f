"""Punchline: typed answers, shown without names, and a vote."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_uppercase

import tablekit as tk
from tablekit import CARD, EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_originals.punchline.about import ABOUT, Options

ENDINGS = (
    "a very long sock", "forty ducks", "cold porridge", "Tuesday", "an apologetic bear",
    "more homework", "one damp biscuit", "the neighbour's trumpet", "a smaller hat",
    "interpretive dance", "seventeen spoons", "a suspicious pigeon", "instant regret",
    "uncle's special soup", "a second moon", "glitter, everywhere", "a polite volcano",
    "the missing left glove", "competitive napping", "cheese",
)  # fmt: skip
"""What bots write."""


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(seats: int) -> list[tk.Deck]:
    lines = tk.read_lines(Path(__file__).with_name("lines.txt"), limit=1_000)
    return [
        tk.Deck([Card("line", text=line) for line in lines], "lines"),
        tk.Deck([Card(letter) for letter in reversed(ascii_uppercase[:seats])], "slips"),
    ]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("lines", shown=False),
        tk.Zone("used", seen_by=EVERYONE, shown=False),
        tk.Zone("slips", seen_by=EVERYONE, shown=False),
        tk.Zone("endings", seen_by=EVERYONE, layout=tk.ROW),
        tk.Counter("line", None),
        tk.Counter("words", None, per=CARD),
        tk.Counter("wrote", None, per=SEAT, seen_by=OWNER, values=may_have_written, shown=False),
    ]


def may_have_written(table: Table, seat: int) -> Sequence[str]:
    return [table.counters["words", slip] for slip in table["endings"]] or ENDINGS


def shuffle(table: Table) -> None:
    table.shuffle(table["lines"])


def read_out(table: Table) -> None:
    table.move(reversed(table["endings"]), table["slips"])
    table.counters.reset("wrote")
    table.counters["line"] = line = table.draw(table["lines"], table["used"])[0].text
    table.announce("{line}", line=line)


@action(ending=tk.Text(60, examples=ENDINGS), says="{seat} wrote {ending}")
def write(table: Table, seat: int, ending: str) -> None:
    """Finish the line."""
    table.counters["wrote", seat] = ending


@action(ending=CardIn("endings", distinct=False), says="{seat} voted for {ending}")
def vote(table: Table, seat: int, ending: Card) -> None:
    """Vote for the best ending."""


@rule(vote, "you cannot vote for your own")
def not_your_own(table: Table, seat: int, ending: Card) -> bool:
    return bool(table.counters["words", ending] != table.counters["wrote", seat])


def show(table: Table) -> None:
    # In the order of the alphabet, which says nothing of who wrote what.
    for words in sorted(sorted(set(table.counters.every("wrote"))), key=str.casefold):
        (slip,) = table.draw(table["slips"], table["endings"])
        table.counters["words", slip] = words
    table.announce("The endings came in")


async def judge(table: Table) -> None:
    votes = await table.ask_each(table.seats, vote, prompt="Vote for the best ending.")
    chosen = [table.counters["words", each.ending] for each in votes.values()]
    points = [chosen.count(words) for words in table.counters.every("wrote")]
    table.show("{line}", credited(table, points), line=table.counters["line"])
    for seat in table.seats:
        table.score(seat, points[seat])
    table.end_hand(sheet=False)


def credited(table: Table, points: Sequence[int]) -> Iterator[tk.Row]:
    for seat in sorted(table.seats, key=points.__getitem__):
        words, own = table.counters["wrote", seat], points[seat]
        yield tk.Row(words=f"“{words}”", seat=seat, points=own, won=own == max(points) > 0)


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(shuffle),
        tk.Step(read_out),
        tk.Phase("write", [write], who=EVERYONE, prompt=lambda view: view.counters["line"]),
        tk.Step(show),
        tk.Step(judge, then="read_out"),
    ]


def outcome(table: Table[Options]) -> tk.Result | None:
    is_over = table.phase == "judge" and len(table["used"]) == table.options.rounds
    return table.best() if is_over else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome


def on_a_whim(turn: "tk.Turn") -> "tk.Move":
    return turn.rng.choice(turn.moves)


@hookimpl
def tablekit_bots() -> tk.Bots:
    # No search can tell what is funny.
    return tk.Bots(own=dict.fromkeys(("easy", "normal", "hard"), on_a_whim), default="normal")
