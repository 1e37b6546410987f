"""The form before a new game: who plays, its options and its house rules."""

from collections.abc import Iterator
from typing import Any, ClassVar

import attrs
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Footer, Input, Label, Select

from tablekit import Game, TablekitError
from tablekit.bots.roster import bot_names, default_bot
from tablekit.core.declare.options import Option, as_typed, options_of
from tablekit.core.players import LONGEST_NAME, YOU, Player, clean_name
from tablekit.core.text import printable
from tablekit.display.faces import words
from tablekit.driver.lineup import numbered
from tablekit.loading.discovery import Installed
from tablekit.loading.loader import assemble

_PERSON = ""
_YES_NO = (("no", False), ("yes", True))


@attrs.frozen
class NewGame:
    """A game that is ready to begin."""

    game: Game
    players: tuple[Player, ...]
    best_of: int | None
    open_hands: bool = False


class Dropdown(Select[Any]):
    """One of a few values. Left and right change it, which leaves up and down to the form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("left", "turn(-1)", show=False),
        Binding("right", "turn(1)", show=False),
    ]

    def __init__(self, choices: "list[tuple[str, Any]]", value: Any, id: str) -> None:
        shown = [(Content(printable(label)), each) for label, each in choices]
        super().__init__(shown, value=value, allow_blank=False, compact=True, id=id)
        self._values = [each for _, each in choices]

    def action_turn(self, by: int) -> None:
        self.value = self._values[(self._values.index(self.value) + by) % len(self._values)]


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """It scrolls to whichever field has the focus."""


class SetupForm(Screen[NewGame | None]):
    """Every field starts at its usual value, so Enter is enough."""

    AUTO_FOCUS = "#start"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", "Up"),
        Binding("down", "app.focus_next", "Down"),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self, found: Installed, name: str, best_of: int | None) -> None:
        super().__init__()
        self._found, self._plugin, self._best_of = found, found.plugins[name], best_of
        self._about = self._plugin.game
        self._options = list(options_of(self._about.options).values())
        self._house_rules = found.house_rules(name)
        self._usual = assemble(self._plugin, None, {})

    def compose(self) -> ComposeResult:
        about = self._about
        yield Label(Content(printable(f"A new game of {about.title}")), classes="heading")
        with Form(id="form"):
            counts = [(str(count), count) for count in about.seats]
            yield _row("Players", Dropdown(counts, about.default_seats, "count"))
            with Vertical(id="seats"):
                yield from map(self._seat_row, range(about.seats[-1]))
            lengths = sorted({1, 3, 5, 7, self._best_of or 1})
            series = [("one game" if n == 1 else f"best of {n}", n) for n in lengths]
            yield _row("Play", Dropdown(series, self._best_of or 1, "best-of"))
            yield from self._rule_rows()
            yield Label("For a child", classes="section")
            choice = Dropdown([*_YES_NO], False, "open-hands")
            yield _row("open hands", choice, _help("everyone's hand lies face up"))
        yield Label(classes="problem")
        with Horizontal(classes="buttons"):
            yield Button("Start", "primary", id="start", compact=True)
            yield Button("Back", id="back", action="screen.dismiss", compact=True)
        yield Footer(compact=True)

    @on(Select.Changed)
    def _show_seats(self) -> None:
        count = self._value("count")
        size = self._about.team_size_for(count)
        for seat, row in enumerate(self.query("#seats > .row")):
            row.display = seat < count
            row.query_one(Input).display = self._value(f"who-{seat}") == _PERSON
            team = f", team {seat % (count // size) + 1}" if 1 < size < count else ""
            row.query_one(".name", Label).update(f"  Seat {seat + 1}{team}")

    @on(Button.Pressed, "#start")
    @on(Input.Submitted)
    def _start(self) -> None:
        try:
            self.dismiss(self._plan())
        except TablekitError as error:
            self.query_one(".problem", Label).update(Content(printable(str(error))))

    def _seat_row(self, seat: int) -> Horizontal:
        who = [("a person", _PERSON), *((f"bot: {bot}", bot) for bot in bot_names(self._usual))]
        holder = Dropdown(who, default_bot(self._usual) if seat else _PERSON, f"who-{seat}")
        name = Input(placeholder="name", id=f"name-{seat}", compact=True, max_length=LONGEST_NAME)
        return _row("", holder, name)

    def _rule_rows(self) -> Iterator[Widget]:
        if self._options:
            yield Label("Options", classes="section")
        for number, option in enumerate(self._options):
            yield _row(words(option.name), _field(option, f"option-{number}"), _help(option.help))
        if self._house_rules:
            yield Label("House rules", classes="section")
        for number, rule in enumerate(self._house_rules):
            choice = Dropdown([*_YES_NO], False, f"rule-{number}")
            yield _row(words(rule.name), choice, _help(rule.summary))

    def _plan(self) -> NewGame:
        given = {
            option.name: value
            for number, option in enumerate(self._options)
            if (value := self._value(f"option-{number}")) not in ("", _usual(option))
        }
        rules = [rule for n, rule in enumerate(self._house_rules) if self._value(f"rule-{n}")]
        changes = [self._found.plugins[rule.name] for rule in rules]
        game = assemble(self._plugin, self._value("count"), given, changes)
        bots = [self._value(f"who-{seat}") for seat in game.seating.seats]
        players = []
        for seat, bot in enumerate(bots):
            unnamed = YOU if bots.count(_PERSON) == 1 else f"Player {seat + 1}"
            name = clean_name(self._value(f"name-{seat}").strip() or unnamed)
            players.append(Player(name) if bot == _PERSON else Player("Bot", bot))
        best_of, open_hands = self._value("best-of"), self._value("open-hands")
        return NewGame(game, numbered(players), best_of if best_of > 1 else None, open_hands)

    def _value(self, id: str) -> Any:
        field = self.query_one(f"#{id}")
        assert isinstance(field, Select | Input), "every field is one or the other"
        return field.value


def _row(name: str, *fields: Widget) -> Horizontal:
    return Horizontal(Label(Content(name), classes="name"), *fields, classes="row")


def _help(words: str) -> Label:
    return Label(Content(printable(words)), classes="help")


def _usual(option: Option) -> str:
    return "" if option.default is None else as_typed(option.default)


def _field(option: Option, id: str) -> Widget:
    """Values are as they would follow `--set`, and an empty one is the usual one."""
    if option.several or not (option.choices or option.kind is bool):
        empty = _usual(option) or ("a path" if option.read else "not set")
        return Input(_usual(option), printable(empty), id=id, compact=True)
    choices = [(str(each), each) for each in option.choices] or _YES_NO
    unset = [("not set", "none" if option.default is not None else "")] if option.optional else []
    return Dropdown([*unset, *((label, as_typed(v)) for label, v in choices)], _usual(option), id)
