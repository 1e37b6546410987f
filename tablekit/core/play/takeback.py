"""Which of a seat's moves may still be taken back."""

from collections.abc import Iterator
from itertools import islice

from tablekit.core.rulebook.moves import DECLINE, Move
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import eye
from tablekit.core.state import events as ev
from tablekit.core.state.table import Table

_WHISPERED = "whisper"
_ANSWERED = "what followed has told you something about the others' cards"


def open_moves(
    table: Table, seat: int, floor: int, *, explain: bool = False, is_recorded: bool = False
) -> tuple[list[tuple[int, Move]], str]:
    """The moves that the seat can take back, latest first, and why it can go no further.

    Each comes with its place in the log. Entries before `floor` are settled. With `explain` it
    gives only the latest, and reads as far back as it must for the reason, which else may be wrong.
    Saves may hold the take-back of a move that the others were asked about, so that stands if it
    `is_recorded`.
    """
    found: list[tuple[int, Move]] = []
    is_won = table._result and table._result.winners
    if explain and table._book.about.is_solitaire and not is_won:
        played = ((at, event[2]) for at, event in _backwards(table, floor) if event[0] == ev.PLAYED)
        return [*islice(played, 1)], "you have no move to take back"
    if table._result:
        return found, "the match is over"
    viewer, bar, others_moved = eye(seat), "", False
    # Even a choice made at the same time as others stands once they have used a pile it changed.
    touched: tuple[Place, ...] = ()
    sources: tuple[Place, ...] = ()
    drawn_on: set[Place] = set()
    for index, event in _steps_backwards(table, floor, viewer):
        if (kind := event[0]) != ev.PLAYED:
            if (bar := bar or _bar(event, viewer)) and not explain:
                break
            if kind == ev.MOVED:
                sources, touched = (*sources, event[2]), touched + event[2:4]
            elif kind == ev.SHOWN:
                sources, touched = (*sources, event[2]), (*touched, event[2])
            elif kind == ev.ASKED and set(event[1]) - {seat}:
                bar = bar or ("another player has moved since" if others_moved else "")
                bar = bar or (_ANSWERED if event[2] else "")
                bar = bar or ("" if is_recorded else "the others have been asked about it")
            continue
        _, mover, move, _, opened, *_ = event
        if mover != seat:
            # Only a sealed move stays open once another has followed.
            if not explain and (table._opened == ev.ALONE or index < table._opened):
                break
            drawn_on.update(sources)
            others_moved, touched, sources = True, (), ()
            continue
        is_built_on, touched, sources = not drawn_on.isdisjoint(touched), (), ()
        if move._offer.action.final:
            return found, f"{move.action} is final"
        if move is DECLINE and _tells_who_can_answer(table, index):
            return found, _ANSWERED
        if is_built_on or (opened == ev.ALONE and others_moved):
            return found, "another player has moved since"
        if bar:
            return found, bar
        if opened not in (ev.ALONE, table._opened):
            return found, "everyone has chosen"
        found.append((index, move))
        if explain:
            break
    return found, "you have no move to take back"


def surprises(table: Table, seat: int, floor: int) -> Iterator[ev.Event]:
    """The events that a seat could not have foreseen, from an entry of the log on."""
    viewer = eye(seat)
    return (event for _, event in _steps_backwards(table, floor, viewer) if _bar(event, viewer))


def was_sealed(table: Table, entry: int) -> bool:
    """Whether the move at an entry of the log was made at the same time as others."""
    return bool(ev.since(table._log(), entry)[0][4] != ev.ALONE)


def after_the_others(table: Table, seat: int, floor: int) -> int:
    """The entry that follows the latest move by another seat, or else `floor`."""
    for index, event in _backwards(table, floor):
        if event[0] == ev.PLAYED and event[1] != seat:
            return index + 1
    return floor


def _tells_who_can_answer(table: Table, entry: int) -> bool:
    """Whether a pass, by closing its question or not, shows if another seat has an answer."""
    asked = (event for at, event in _backwards(table) if at < entry and event[0] == ev.ASKED)
    _, seats, is_telling = next(asked)
    return len(seats) > 1 and is_telling


def _backwards(table: Table, floor: int = 0) -> Iterator[tuple[int, ev.Event]]:
    past, index = table._log(), table._log_length()
    while past and index > floor:
        past, events, start, _ = past
        while index > start and index > floor:
            index -= 1
            yield index, events[index - start]


def _steps_backwards(table: Table, floor: int, viewer: int) -> Iterator[tuple[int, ev.Event]]:
    """The same, with the steps of secret moves, and with what the viewer alone has noticed."""
    for index, entry in _backwards(table, floor):
        if entry[0] != ev.VEILED and type(entry) is not ev.Laden:
            yield index, entry
            continue
        for event in reversed([*ev.unveiled([entry])]):
            for to, rider in ev.riders_on(event):
                if to & viewer:
                    yield index, (_WHISPERED,) if rider[0] == ev.SAID else rider
            yield index, event


def _bar(event: ev.Event, viewer: int) -> str:
    """Why there is no going back past this event, if there is none."""
    match event:
        case ev.MOVED, cards, origin, place, _, None:
            seen = cards and place.seen & ~origin.seen & viewer
        case ev.SHUFFLED, _:
            return "cards have been shuffled since"
        case (kind,) if kind == _WHISPERED:
            return "you have been told a secret since"
        case ev.ROLLED, _, _:
            return "a die has been rolled since"
        case ev.DENIED, place, _ if not place.seen & viewer:
            return "you have learned about hidden cards since"
        case ev.AFFIRMED, places, *_ if not all(place.seen & viewer for place in places):
            return "you have learned about hidden cards since"
        case ev.HINTED, place, _, _, _, to if to & ~place.seen & viewer:
            return "you have learned about hidden cards since"
        case (ev.MOVED, *_):
            seen = any(now & ~was & viewer for was, now in zip(*ev.witnesses(event), strict=True))
        case ev.SHOWN, _, place, _, to:
            seen = to & ~place.seen & viewer
        case _:
            seen = False
    return "you have seen a new card since" if seen else ""
