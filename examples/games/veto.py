"""On your turn, propose a card. Each of the others may then spend a Veto to stop it; if nobody
does, you score its points. Draw back up to three cards. When the deck runs out, the most points
win.
"""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, action, hookimpl, rule


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("veto", seats=(2, 3, 4), default_seats=3, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    fair = Card("Fair", points=1, text="A day off for all. Score 1.")
    bridge = Card("Bridge", points=3, text="It shortens the road to market. Score 3.")
    palace = Card("Royal Palace", points=6, text="Mostly for you. Score 6.")
    veto = Card("Veto", points=0, text="Stop another player's proposal.", emoji="🚫")
    return [tk.Deck([fair] * 6 + [bridge] * 5 + [palace] * 3 + [veto] * 6, "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck"),
        tk.Zone("floor", seen_by=EVERYONE, layout=tk.ROW),
        tk.Zone("discard", seen_by=EVERYONE),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Counter("asked", shown=False),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 3)


@action(card=tk.CardIn("hand"), says="{seat} proposed {card}")
def propose(table: Table, seat: int, card: Card) -> None:
    """Propose a card."""
    table.move(card, table["floor"])
    table.counters["asked"] = table.after(seat)


@action(says="{seat} allowed it")
def allow(table: Table, seat: int) -> None:
    """Let the proposal stand."""
    table.counters["asked"] = table.after(seat)


@action(card=tk.CardIn("hand"), says="{seat} played a {card}")
def stop(table: Table, seat: int, card: Card) -> None:
    """Stop the proposal with a Veto."""
    table.move(card, table["floor"])


def asked(table: Table) -> list[int]:
    # Everyone is asked. Asking only those who hold a Veto would show who they are.
    return [table.counters["asked"]]


def react_or_settle(table: Table) -> str:
    is_open = len(table["floor"]) == 1 and table.counters["asked"] != table.turn
    return "react" if is_open else "settle"


def settle(table: Table) -> None:
    proposal, *vetoes = table["floor"]
    if not vetoes:
        table.score(table.turn, proposal.points)
    table.pause()
    table.move(table["floor"], table["discard"])
    for hand in table.every("hand"):
        table.draw(table["deck"], hand, 3 - len(hand))
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("propose", [propose]),
        tk.Phase(
            "react", [stop, allow], who=asked, then=react_or_settle, prompt="Will you stop it?"
        ),
        tk.Step(settle, then="propose"),
    ]


@rule(stop, "only a Veto stops a proposal")
def is_veto(table: Table, seat: int, card: Card) -> bool:
    return card.name == "Veto"


def outcome(table: Table) -> tk.Result | None:
    return None if table["deck"] else table.best()


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
