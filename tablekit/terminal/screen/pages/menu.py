"""What `tablekit play` opens with no game: the installed games, and the unfinished matches."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Label, OptionList
from textual.widgets.option_list import Option

from tablekit import About, TablekitError
from tablekit.core.text import listed, printable
from tablekit.display.scene.text import padded, width
from tablekit.driver.replay import replayed
from tablekit.loading.discovery import Installed
from tablekit.loading.kinds import by_kind, facts_of
from tablekit.saves.reading import Save
from tablekit.saves.shelf import unfinished
from tablekit.terminal.screen.pages.setup import NewGame, SetupForm

_MOST_SAVES, _MOST_TRIED = 4, 200


class MainMenu(Screen[NewGame | Path | str]):
    """Gives a plan or a save to go on with; or just a game's name, if flags have said the rest."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,Q,escape", "app.quit", "Quit")]

    def __init__(self, found: Installed, best_of: int | None = None, *, name_only: bool = False):
        super().__init__()
        self._found, self._best_of, self._name_only = found, best_of, name_only
        self._saves = {} if name_only else dict(islice(_worth_resuming(), _MOST_SAVES))

    def compose(self) -> ComposeResult:
        options = []
        wide = min(max((width(each.title) for each in self._found.games), default=0), 24)
        if self._saves:
            options = [_heading("Go on with a saved game")]
            options += [self._save(path, saved) for path, saved in self._saves.items()]
        for heading, games in by_kind(self._found.games).items():
            options.append(_heading("\n" * bool(options) + printable(heading)))
            options += [_game(game, wide) for game in games]
        yield Label(
            "♠ ♥ tablekit ♦ ♣   What shall we play? Click, or use ↑ ↓ and Enter.", classes="heading"
        )
        yield OptionList(*options, compact=True)
        yield Label(classes="summary")
        yield Label(Content(printable(" ".join(self._found.broken.values()))), classes="problem")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.query_one(OptionList).action_first()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        about = next((each for each in self._found.games if each.name == event.option_id), None)
        self.query_one(".summary", Label).update(Content(printable(about.summary if about else "")))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name = event.option_id or ""
        try:
            if name not in self._found.plugins:
                self.dismiss(Path(name))
            elif self._name_only:
                self.dismiss(name)
            else:
                self.app.push_screen(SetupForm(self._found, name, self._best_of), self._start)
        except TablekitError as error:
            self.query_one(".problem", Label).update(Content(printable(str(error))))

    def _start(self, plan: NewGame | None) -> None:
        if plan:
            self.dismiss(plan)

    def _save(self, path: Path, saved: Save) -> Option:
        name, moves = saved.header.game, len(list(saved.entries()))
        title = next((each.title for each in self._found.games if each.name == name), name)
        people = listed(player.name for player in saved.header.players if not player.bot)
        facts = [people, f"{moves} move{'s' * (moves != 1)}", _when(path)]
        line = f"  {', '.join(filter(None, facts))}"
        return Option(Content.assemble((f"  {printable(title)}", "bold"), line), id=str(path))


def _worth_resuming() -> Iterator[tuple[Path, Save]]:
    """The unfinished saves in which a person has moved, and which can be opened."""
    for path, saved in islice(unfinished(), _MOST_TRIED):
        bots = [seat for seat, player in enumerate(saved.header.players) if player.bot]
        with suppress(TablekitError):
            if any(entry.seat not in bots for _, entry in saved.entries()):
                replayed(saved, saved.load_game())
                yield path, saved


def _heading(words: str) -> Option:
    return Option(Content.styled(words, "bold italic"), disabled=True)


def _game(about: About, wide: int) -> Option:
    title = (f"  {padded(printable(about.title), wide)}", "bold")
    return Option(Content.assemble(title, f"  {facts_of(about)}"), id=about.name)


def _when(path: Path) -> str:
    try:
        return f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b, %H:%M}"
    except (OSError, ValueError, OverflowError):
        return ""
