"""Write a card game's rules once, and get tables, fair bots, saves and reports.

The names here, in `tablekit.testing` and in `tablekit.lab` are the public API. Every other
module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tablekit.core.declare.about import About, Bots, HouseRule
from tablekit.core.declare.actions import Action, Rule, action, rule
from tablekit.core.declare.arguments import (
    CardIn,
    CardsIn,
    Number,
    OneOf,
    OtherSeat,
    PositionIn,
    SlotOf,
    Text,
)
from tablekit.core.declare.cards import Card, Deck
from tablekit.core.declare.looks import Face, Looks, ZoneLook
from tablekit.core.declare.options import Pack, option
from tablekit.core.declare.phases import Phase, Step
from tablekit.core.declare.standard import SUITS, following, standard_deck, trick_winner
from tablekit.core.declare.triggers import Trigger, on_enter, on_leave
from tablekit.core.declare.zones import (
    CARD,
    EVERYONE,
    FAN,
    NOBODY,
    OTHERS,
    OWNER,
    PILE,
    ROW,
    SEAT,
    TEAM,
    TURN,
    Counter,
    Zone,
)
from tablekit.core.errors import BadInput, DeclarationError, GameError, IllegalMove, TablekitError
from tablekit.core.result import Result

__all__ = [
    "CARD",
    "EVERYONE",
    "FAN",
    "NOBODY",
    "OTHERS",
    "OWNER",
    "PILE",
    "ROW",
    "SEAT",
    "SUITS",
    "TEAM",
    "TURN",
    "About",
    "Action",
    "Answer",
    "Auction",
    "BadInput",
    "Betting",
    "Bots",
    "Card",
    "CardIn",
    "CardsIn",
    "Counter",
    "Deck",
    "DeclarationError",
    "Face",
    "Game",
    "GameError",
    "HouseRule",
    "IllegalMove",
    "Looks",
    "Match",
    "Move",
    "Number",
    "OneOf",
    "OtherSeat",
    "Pack",
    "Phase",
    "Pile",
    "PokerHand",
    "PositionIn",
    "Result",
    "Row",
    "Rule",
    "SlotOf",
    "Step",
    "Table",
    "TablekitError",
    "Text",
    "Trigger",
    "Turn",
    "View",
    "WinCondition",
    "Zone",
    "ZoneLook",
    "action",
    "builds_on",
    "can_finish",
    "can_go_home",
    "dealer_counters",
    "describe",
    "follow_or_take",
    "follow_suit",
    "following",
    "foundation_of",
    "games",
    "hookimpl",
    "is_meld",
    "is_run",
    "load",
    "low_ace_deck",
    "melds_in",
    "move_run",
    "next_dealer",
    "on_enter",
    "on_leave",
    "option",
    "pip_value",
    "poker_hand",
    "rank_name",
    "read_cards",
    "read_lines",
    "read_rows",
    "read_sheets",
    "read_under",
    "resume",
    "rule",
    "run_from",
    "save",
    "sets_in",
    "standard_deck",
    "suggest",
    "sums_in",
    "take_trick",
    "trick_winner",
    "trick_zones",
    "ways_to_meld",
]  # fmt: skip

# What a game need not import to introduce itself comes on first use, so `tablekit list` is quick.
_LATER = {
    "Answer": "core.state.questions",
    "Pile": "core.state.piles",
    "Row": "core.state.moments",
    "Table": "core.state.table",
    "WinCondition": "loading.hooks",
    "hookimpl": "loading.hooks",
    "can_finish": "core.play.finishing",
    "Game": "core.play.game",
    "Match": "core.play.match",
    "Move": "core.rulebook.moves",
    "Turn": "bots.turn",
    "View": "core.hidden.views",
    "describe": "display.scene.text",
    "games": "loading.discovery",
    "load": "loading.loader",
    "read_cards": "files.cards",
    "read_lines": "files.text",
    "read_rows": "files.text",
    "read_sheets": "files.sheets",
    "read_under": "files.headings",
    "resume": "driver.replay",
    "save": "saves.writing",
    "suggest": "bots.roster",
    "Auction": "toolbox.auction",
    "Betting": "toolbox.betting",
    "PokerHand": "toolbox.poker",
    "poker_hand": "toolbox.poker",
    "dealer_counters": "toolbox.dealer",
    "next_dealer": "toolbox.dealer",
    "follow_or_take": "toolbox.tricks",
    "follow_suit": "toolbox.tricks",
    "take_trick": "toolbox.tricks",
    "trick_zones": "toolbox.tricks",
    "low_ace_deck": "toolbox.ranks",
    "pip_value": "toolbox.ranks",
    "rank_name": "toolbox.ranks",
    "is_meld": "toolbox.melds",
    "is_run": "toolbox.melds",
    "melds_in": "toolbox.melds",
    "sets_in": "toolbox.melds",
    "sums_in": "toolbox.melds",
    "ways_to_meld": "toolbox.melds",
    "builds_on": "toolbox.patience",
    "can_go_home": "toolbox.patience",
    "foundation_of": "toolbox.patience",
    "move_run": "toolbox.patience",
    "run_from": "toolbox.patience",
}

if TYPE_CHECKING:
    from tablekit.bots.roster import suggest
    from tablekit.bots.turn import Turn
    from tablekit.core.hidden.views import View
    from tablekit.core.play.finishing import can_finish
    from tablekit.core.play.game import Game
    from tablekit.core.play.match import Match
    from tablekit.core.rulebook.moves import Move
    from tablekit.core.state.moments import Row
    from tablekit.core.state.piles import Pile
    from tablekit.core.state.questions import Answer
    from tablekit.core.state.table import Table
    from tablekit.display.scene.text import describe
    from tablekit.driver.replay import resume
    from tablekit.files.cards import read_cards
    from tablekit.files.headings import read_under
    from tablekit.files.sheets import read_sheets
    from tablekit.files.text import read_lines, read_rows
    from tablekit.loading.discovery import games
    from tablekit.loading.hooks import WinCondition, hookimpl
    from tablekit.loading.loader import load
    from tablekit.saves.writing import save
    from tablekit.toolbox.auction import Auction
    from tablekit.toolbox.betting import Betting
    from tablekit.toolbox.dealer import dealer_counters, next_dealer
    from tablekit.toolbox.melds import is_meld, is_run, melds_in, sets_in, sums_in, ways_to_meld
    from tablekit.toolbox.patience import builds_on, can_go_home, foundation_of, move_run, run_from
    from tablekit.toolbox.poker import PokerHand, poker_hand
    from tablekit.toolbox.ranks import low_ace_deck, pip_value, rank_name
    from tablekit.toolbox.tricks import follow_or_take, follow_suit, take_trick, trick_zones

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name in _LATER:
            found = globals()[name] = getattr(import_module(f"tablekit.{_LATER[name]}"), name)
            return found
        if name in ("lab", "testing"):
            return import_module(f"tablekit.{name}")
        if name == "__version__":
            return import_module("importlib.metadata").version("tablekit-cards")
        raise AttributeError(f"module 'tablekit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
