"""A saved match, printed move by move."""

from rich.console import Console

from tablekit import Game
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.display.scene.text import Span, log_rows, scene_rows
from tablekit.display.words.telling import told
from tablekit.driver.coaching import advising, pupil_among
from tablekit.driver.driver import Driver
from tablekit.driver.replay import replaying
from tablekit.saves.reading import Save
from tablekit.terminal.plain.printer import Printer
from tablekit.terminal.session.sitting import series_text


def recite(saved: Save, game: Game, seat: int | None) -> None:
    """Print each move and the table after it, from a seat's side or a spectator's."""
    cast, out = Cast.of(game, [player.name for player in saved.header.players]), Printer()
    since = moves = 0
    for driver, entry in replaying(saved, game):
        if entry is None:
            since, moves = 0, 0
            title = f"{game.title}, game {driver.number}" if driver.best_of else game.title
        else:
            moves += 1
            title = f"Move {moves}"
        view = driver.match.view(seat, since=since)
        out.rows([[Span(f"--- {title} ---", "bold")]])
        if entry and entry.move is None:
            out.say(f"{cast.names[entry.seat]} took back a move")
            view = driver.match.view(seat, since=driver.match.log_length)
        since, scene = view.log_length, scene_of(view, cast)
        movers = Cast.of(game, [player.name for player in driver.players])
        out.rows([*log_rows(told(driver.match, view, movers)), *scene_rows(scene)])
        if scene.over:
            out.say(f"Game over. {scene.status} {series_text(driver.series, cast)}", "bold")
            out.say(scene.why)
            if (pupil := pupil_among(saved.header.players, seat)) is not None:
                _coach(driver, pupil, out)
    if not driver.over:
        out.say("The save ends here, unfinished.")


def _coach(driver: Driver, seat: int, out: Printer) -> None:
    with Console(stderr=True).status("The coach is looking…") as status:
        for advice in advising(driver, seat):
            status.update(f"The coach is looking… {advice.progress:.0%}")
    out.say(advice.summary, "bold")
    for lesson in advice.lessons:
        out.say(f"Move {lesson.at + 1}: {lesson.text}", indent="    ")
