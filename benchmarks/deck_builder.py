"""The plain search and training at River Market: against a money bot, and in card tests."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import tablekit
from benchmarks._contests import mean, trial
from benchmarks._trained import trained
from tablekit.bots.network.file import write_learnt
from tablekit.bots.network.trained import Trained
from tablekit.bots.roster import NORMAL
from tablekit.bots.turn import Bot
from tablekit.lab.balance import Study
from tablekit.lab.reports.verdicts import verdicts
from tablekit.lab.simulation.crews import local_crew
from tablekit.lab.simulation.plan import Plan, Variant
from tablekit.lab.simulation.running import Run
from tablekit.loading.card_edits import CardEdits

RIGGED: dict[str, dict[str, int]] = {
    "Stall": {"cards": 3, "coins": 3, "cost": 3},
    "Scholar": {"cards": 0},
}
GAMES = 40


def money(turn: tablekit.Turn) -> tablekit.Move:
    """Buys money, then points. When attacked, it gives up its poorest cards."""
    view = turn.view(turn.log_length)
    if view.question:
        moves = [move for move in turn.moves if move.args] or turn.moves
        return min(moves, key=lambda move: sum(card.coins for card in (*move.args, ())[0]))
    left = sum(card.name == "Manor" for card in view.zones["market:6"] if card)
    wants = ["Manor", *["Mill"] * (left <= 4), *["Hut"] * (left <= 2), "Crown", "Shilling"]
    best = next(m for m in (*(f"buy {name}" for name in wants), "done") if m in turn.moves)
    return turn.moves[turn.moves.index(best)]


def against_money(game: tablekit.Game, bot: Bot, matches: int = 200) -> str:
    shares = []
    for number in range(matches):
        deal, own = divmod(number, 2)
        result, _ = trial(game.start(deal), [own], bot, money, deal)
        shares.append((own in result.winners) / len(result.winners))
    return f"beats the money bot {mean(shares, '.0%')} of the time, over {matches} matches"


def rigged_verdicts() -> str:
    began = monotonic()
    game = tablekit.load("river-market", house_rules=[CardEdits("river-market", RIGGED)])
    with (
        TemporaryDirectory() as folder,
        local_crew(1 if "CPU_SECONDS" in os.environ else 2) as crew,
    ):
        write_learnt(path := Path(folder, "rigged.bot"), trained(game))
        variants = (Variant.of(game, f"trained:{path}"),)
        run = Run(Plan(variants=variants, games=GAMES, seed=1, max_moves=10_000, max_seconds=60))
        run.play(crew)
        Study(run, crew).try_cards(GAMES)
    given = verdicts(run.tallies[0], run.card_tests or ())
    rows = [
        f"  {test.card}: {test.avoided.rate.value:.0%} without, "
        f"{test.favoured.rate.value:.0%} with, {given[test.card] or 'no verdict'}"
        for test in run.card_tests or ()
    ]
    return "\n".join(
        [f"Stall is too strong and Scholar useless; {monotonic() - began:.0f} s", *rows]
    )


def run() -> None:
    game = tablekit.load("river-market")
    print("the plain search", against_money(game, NORMAL, 24), flush=True)
    print("trained", against_money(game, Trained(trained(game))), flush=True)
    print(rigged_verdicts())
