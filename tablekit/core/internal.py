"""The engine's insides, for tablekit's other packages. None of this is public API.

What is imported here is handed on as it is. The rest reaches into private attributes.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import product
from operator import attrgetter
from typing import Any

from tablekit.core.declare.actions import Action
from tablekit.core.declare.looks import PluginLooks
from tablekit.core.errors import IllegalMove
from tablekit.core.hidden.glances import Glance, Told
from tablekit.core.hidden.knowledge import Knowledge
from tablekit.core.hidden.retelling.search import Retelling
from tablekit.core.hidden.sampling import allows_the_truth
from tablekit.core.hidden.sides import known_side
from tablekit.core.hidden.staging import with_rows
from tablekit.core.hidden.views import LogEntry, View, drawn_order, views_of
from tablekit.core.hidden.visibility import gist, seen_by
from tablekit.core.play.game import Game, Unlisted
from tablekit.core.play.match import HistoryItem, Match
from tablekit.core.play.naming import as_spoken, unspoken
from tablekit.core.play.parsing import LONGEST_IN_PIECES, LONGEST_MOVE, is_resignation, usage
from tablekit.core.play.positions import looked_up, set_out
from tablekit.core.play.rewinding import rewound
from tablekit.core.play.showing import Showing
from tablekit.core.randomness import derive
from tablekit.core.rulebook.book import Declaration, Rulebook, Stage
from tablekit.core.rulebook.checking import name_of
from tablekit.core.rulebook.choices import CardChoice, Choice, GridChoice, Nth, SetChoice
from tablekit.core.rulebook.judging import Judge, refusing
from tablekit.core.rulebook.move_lists import MoveList
from tablekit.core.rulebook.moves import BUILT_IN, DECLINE, DONE, RESIGN, Move, Offer
from tablekit.core.rulebook.pieces import Pieces
from tablekit.core.rulebook.places import Cell, Place, key_of, slot_name
from tablekit.core.rulebook.pools import MOST_SETS
from tablekit.core.rulebook.zone_builder import build
from tablekit.core.state import events
from tablekit.core.state.effects import cards_in
from tablekit.core.state.piles import Pile
from tablekit.core.state.questions import Question
from tablekit.core.state.quiet import QuietQuestion

rulebook: Callable[[Game], Rulebook] = attrgetter("_book")
"""A game's look-up tables. They hold no secret."""
files_of: Callable[[Game], dict[str, str]] = attrgetter("_files")
"""By name, the path of the game or house rule for each that is a file."""
looks_of: Callable[[Game], tuple[PluginLooks, ...]] = attrgetter("_looks")
"""The looks that a game's plugins declare, house rules' first."""
unlisted_of: Callable[[Game], Unlisted] = attrgetter("_unlisted")
"""The rules and triggers that no hook lists."""
sources_of: Callable[[Game], tuple[bytes, ...]] = attrgetter("_sources")
"""The code of the game and its house rules as it was loaded, but for installed releases."""
offer_of: Callable[[Move], Offer] = attrgetter("_offer")
"""A move's action, with its arguments and rules."""
keys_of: Callable[[Move], tuple[Any, ...]] = attrgetter("_keys")
"""A move's `args`, with the numbers that tell equal cards apart."""
stage_of: Callable[[Match], Stage] = attrgetter("_table._stage")
"""The phase in progress."""
question_in: Callable[[Match], Question | None] = attrgetter("_table._question")
"""The question that is open. Who is `able` to answer it is a secret."""
judges_of = Match._judges
"""For each action that a seat may now try, what judges its moves. Use them under `blaming`."""
allows = Match._allows
"""Whether a move is legal just as it is written. It lists no more moves than is quick."""
knowledge = Match._knowledge
"""What a seat remembers of where the cards are. Do not change it."""
blaming = Match._blaming
"""Report an error in the game's own code as a GameError, by its author's file and line."""


def may_resign(match: Match, seat: int) -> bool:
    """Whether the built-in move `resign` is open to a seat."""
    try:
        return is_resignation(match._table, seat, RESIGN)
    except IllegalMove:
        return False


def sides_of(match: Match) -> tuple[str | None, ...]:
    """Each seat's side, even if that is a secret. A fair bot asks it of a sample."""
    return match._table._sides()


def sealed_round(match: Match) -> int | None:
    """While seats choose at once and in secret, a number that tells this time from the next."""
    return None if match._table._opened == events.ALONE else match._table._opened


def is_sealed_now(match: Match) -> bool:
    """Whether the move that is waited for is made in secret, in a phase or as an answer."""
    question = match._table._question
    return bool(question and question.is_sealed) or sealed_round(match) is not None


def open_question(match: Match) -> int | None:
    """While several seats may speak out of turn, a number that tells this chance from the next."""
    question = match._table._question
    if not question or question.is_sealed:
        return None
    return question.at if len(question.put_to) > 1 else None


def in_answering_order(match: Match, seed: int) -> Sequence[int]:
    """The seats to act. Those that may speak out of turn come in an order that favours none."""
    if not match._table._question or (entry := open_question(match)) is None:
        return match.to_act
    return sorted(match.to_act, key=lambda seat: derive(seed, "answer", entry, seat))


def repeat_take_back(match: Match, seat: int) -> int:
    """`take_back`, for one that a save holds."""
    return match._take_back(seat, is_recorded=True)


def action_in(game: Game, entry: LogEntry) -> Action:
    """The action of a log's `play` entry that names one."""
    return (BUILT_IN if entry.get("built_in") else game._book.offers)[entry["action"]].action


def views_for(
    match: Match, seats: Sequence[int | None], since: int, pauses: bool
) -> list[list[View]]:
    """`pauses`, if they are wanted and the match keeps them, and then `view`, for several seats.

    The moments in their logs have their rows.
    """
    moments = views_of(match.game, match._table, seats, since, pauses=pauses)
    return [[with_rows(view, match._table) for view in views] for views in moments]


def staged(match: Match, view: View) -> View:
    """A view of a match, in whose log the moments have their rows. The match is then watched."""
    match.pauses(None, match.log_length)
    return with_rows(view, match._table)


def tellings(match: Match, seat: int) -> int:
    """How often the effect in progress has been run again for a seat's samples."""
    dealer = match._dealer(seat)
    return dealer.tellings if isinstance(dealer, Retelling) else 0


def whole_moves(moves: Sequence[Move]) -> list[Move]:
    """Those of some legal moves that are one piece each, found without a look at the sets."""
    entries = moves.entries if isinstance(moves, MoveList) else moves
    return [move for move in entries if type(move) is Move and not move._offer.has_pieces]


def glance(match: Match, seat: int) -> Glance:
    """What a seat sees now, many times faster than by `view`."""
    return Glance(match._table, seat)


def seen_since(match: Match, seat: int, first: int) -> list[events.Event]:
    """The gist of a seat's own log, from entry `first` on."""
    table = match._table
    start = first - table._past.end if table._past else first
    log = table._events[start:] if start >= 0 else events.since(table._log(), first)
    return gist(table._book, log, seat)


def log_as_seen(match: Match, seat: int, first: int) -> list[events.Event]:
    """A seat's own log in full, from entry `first` on."""
    return seen_by(match._table._book, events.since(match._table._log(), first), seat)


def before_hidden_moves(match: Match, seat: int) -> Match | None:
    """The match before a claim or others' sealed moves, good only for that seat's `sample`."""
    table = rewound(match._table, seat)
    return Match(match.game, None, table._copy) if table else None


# The rest sees every secret, and is for checking a game.


def true_piles(match: Match) -> dict[str, Pile]:
    """Every pile, by its key in a view."""
    return {pile._place.key: pile for pile in match._table._piles}


def true_counters(match: Match) -> dict[str, Any]:
    """Every counter's value, by its key in a view or, on a card, as `Scenario` names it."""
    table = match._table
    values = {cell.key: table.counters[address] for address, cell in table._book.cells.items()}
    for counter, pile in product(table._book.card_counters, table._piles):
        for position, card in enumerate(pile, 1):
            key = f"{counter.name}:{pile._place.key}:{position}"
            values[key] = table.counters[counter.name, card]
    return values


def true_log(match: Match) -> list[events.Event]:
    """Every event."""
    return events.since(match._table._log(), 0)


def log_of(match: Match) -> events.Past | None:
    """The same in its stretches, which only ever grow, and which copies of a match share."""
    return match._table._log()


own_stretch: Callable[[Match], list[events.Event]] = attrgetter("_table._events")
"""The stretch of the log that this match adds to."""


def deduces_soundly(match: Match, seat: int) -> bool:
    """Whether the real deal is still among those that a seat thinks possible."""
    return allows_the_truth(match._knowledge(seat), match._table, seat)


def is_retold(match: Match, seat: int, seed: int) -> bool:
    """Whether, in a sample, an effect in progress can have gone just as a seat saw it go."""
    dealer = match._dealer(seat)
    return not isinstance(dealer, Retelling) or dealer.sample(seed)[1]


def question_tells(match: Match, seat: int, seed: int) -> bool:
    """Whether what a seat is being asked rests on something that it has not seen."""
    dealer = match._dealer(seat)
    return isinstance(dealer, Retelling) and dealer.gives_away(seed)


def forget_moves(match: Match) -> None:
    """Have the rules asked again the next time that moves are listed."""
    match._listed = None
