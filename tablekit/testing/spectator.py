"""The faults that show only over many matches. Each finder goes through them all again.

Once may be chance, so a finder raises only for what happens several times and never fails to.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, islice, takewhile
from operator import ne
from typing import Any

from tablekit import Match, Move, View
from tablekit.core.blame import where
from tablekit.core.internal import (
    LogEntry,
    knowledge,
    known_side,
    offer_of,
    rulebook,
    sides_of,
    stage_of,
    true_log,
)
from tablekit.core.internal import events as ev
from tablekit.core.seating import ALL
from tablekit.testing.promises import Broken, blaming, broken

_SEVERAL, _MOST_TWINS, _MOST_LISTED, _BY_LUCK = 3, 12, 200, 1e-3
_ASKED = (
    "everyone sees who is asked in %r, and they are always on the secret side {side}; "
    "use ask_each on all the seats, with always=True and an only= that picks out the side"
)
_SHOWN = (
    "everyone sees who is shown a card in %r, and they are always on the secret side {side}; "
    "give table.reveal unnoticed=True"
)
_Picked = dict[int, str]
"""Some seats, each with its side."""


class _Suspects:
    """Each suspect's different faults, and the suspects that were once seen to have none."""

    def __init__(self) -> None:
        self.faults = defaultdict[Hashable, dict[Hashable, Broken]](dict)
        self.cleared = set[Hashable]()

    def convict(self, fewest: int = _SEVERAL) -> None:
        for suspect, faults in self.faults.items():
            if suspect not in self.cleared and len(faults) >= fewest:
                raise next(iter(faults.values()))


def _moves_in(*matches: Match) -> Iterator[tuple[Match, int, Move, Match]]:
    """Each seat and its move, between the match before and the match after."""
    for finished in matches:
        match = finished.game.start(finished.seed)
        for seat, move in finished.history:
            assert isinstance(move, Move), "checks take nothing back"
            before = match.copy()
            match.play(seat, str(move))
            yield before, seat, move, match


def find_named_cards(matches: Sequence[Match]) -> None:
    """An announcement or a public counter that names cards which nobody had shown or spoken of."""
    game, places = matches[0].game, _Suspects()
    named = rulebook(game).named
    # Numbers are too common in sentences to be taken for cards.
    worded = sorted((name for name in named if not name.isdigit()), key=len, reverse=True)
    any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, worded)) or '(?!)'})(?!\w)")
    deals = ((None, game.start(each.seed)) for each in matches)
    for before, match in chain(deals, (each[::3] for each in _moves_in(*matches))):
        now, public = match.view(None, before.log_length if before else 0), set[str]()
        for place, text in chain(*map(_words, now.log)):
            if not (names := [text] if text in named else any_name.findall(text)):
                places.cleared.add(place)
                continue
            public = public or _public(before, match, now)
            place = place or f'the announcement "{any_name.sub("...", text)}"'
            for name in set(names) - public - places.faults[place].keys():
                how = f"{place} names {name}, which not everyone has seen; if they should, "
                how += "call table.reveal on it first"
                places.faults[place][name] = broken("secrets", how, match)
    places.convict(2)


def _public(before: Match | None, match: Match, now: View) -> set[str]:
    """The names of the cards that everyone has seen, can place, or has heard a player say."""
    book, was = rulebook(match.game), before.view(None, before.log_length) if before else now
    cards = [card for view in (was, now) for pile in view.zones.values() for card in pile]
    cards += [book.cards[n] for pile in knowledge(match, None).piles for n in pile if n >= 0]
    names = {card.name for card in cards if card}
    names.update(map(str, was.counters.values() if before else ()))
    for entry in now.log:
        names.update(_texts([*entry.get("cards", ()), *entry.get("args", {}).values()]))
    return names


def _words(entry: LogEntry) -> Iterator[tuple[str, str]]:
    """What an entry says in the game's own words, and in which place; none for its sentence."""
    if entry["kind"] == "count":
        counter = entry["counter"].partition(":")[0]
        yield from ((f"the counter {counter!r}", text) for text in _texts(entry["value"]))
    elif entry["kind"] in ("announce", "compare"):
        yield "", entry["text"]
        for key, value in entry["values"].items():
            place = f'{{{key}}} in the announcement "{entry["text"]}"'
            yield from ((place, text) for text in _texts(value))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        yield from chain(*map(_texts, value))
    elif isinstance(value, dict) and "name" in value:
        yield value["name"]
    elif isinstance(value, str) and value:
        yield value


def find_late_secrets(matches: Sequence[Match]) -> None:
    """An answer that everyone is told, though a secret counter keeps it after the next question."""
    actions = _Suspects()
    for finished in matches if rulebook(matches[0].game).may_ask else ():
        log, told = true_log(finished), list[tuple[Move, int]]()
        for before, _, move, match in _moves_in(finished):
            view = match.view(None, before.log_length)
            if view.question and view.log[0]["move"] and not offer_of(move).action.public:
                told.append((move, view.log_length))
            while told and not view.question:
                move, start = told.pop()
                later = ev.unveiled(log[start : view.log_length])
                secrets = [e[2] for e in later if e[0] == ev.COUNTED and e[1].known != ALL]
                if kept := [value for value in move.args if value in secrets]:
                    how = f"everyone is told the move {move.action!r}, which a secret counter "
                    how += "keeps after a question; give the action secret=True, "
                    how += "or public=True if that is meant"
                    actions.faults[move.action].setdefault(kept[0], broken("secrets", how, match))
                else:
                    actions.cleared.add(move.action)
    actions.convict()


def find_shown_choices(matches: Sequence[Match]) -> None:
    """A secret move that the others can tell from its twin, though the cards lie the same.

    Cards that are seen to move are no secret, and the last sealed move may set off a reveal.
    """
    choices = _Suspects()
    for before, seat, move, match in _moves_in(*matches):
        seen = match.view(None, before.log_length)
        for choice, other in _twins(move, before, seat) if _is_secret(move, before, seen) else ():
            if choice in choices.cleared or len(faults := choices.faults[choice]) == _MOST_TWINS:
                continue
            with blaming("code", before):
                (twin := before.copy()).play(seat, other)
            view = twin.view(None, before.log_length)
            if view.zones != seen.zones or not _is_secret(other, before, view):
                continue
            if _doings(view) == _doings(seen):
                choices.cleared.add(choice)
                continue
            how = f"the others can see whether seat {seat} plays {str(move)!r} or {str(other)!r}, "
            how += f"from {_difference(seen, view)}; keep that secret too, or give the action "
            how += "public=True" if offer_of(move).action.secret else "secret=True or public=True"
            faults[len(faults)] = broken("secrets", how, before)
    choices.convict()


def _is_secret(move: Move, before: Match, now: View) -> bool:
    """Whether a move that has just been made is meant to be a secret, and still is one."""
    if now.log[0].get("move") or offer_of(move).action.public:
        return False
    was = before.view(None, before.log_length)
    if was.question and was.question.sealed:
        return len(was.question.seats) > 1 and now.question is not None
    is_sealed = not was.question and len(was.to_act) > 1
    return is_sealed or any(entry["kind"] == "secret" for entry in _doings(now))


def _twins(move: Move, match: Match, seat: int) -> list[tuple[Hashable, Move]]:
    """For each way in which a legal move can differ from one in just that way, such a move."""
    twins: dict[Hashable, Move] = {}
    with blaming("code", match):
        for other in islice(match.legal_moves(seat), _MOST_LISTED):
            if other.action != move.action:
                if not (move.args or other.args):
                    twins[move.action, other.action] = other
            elif sum(differs := [*map(ne, move.args, other.args)]) == 1:
                twins[move.action, differs.index(True)] = other
    return [*twins.items()]


def _doings(view: View) -> list[LogEntry]:
    """What a move did, without the steps that followed it."""
    return [*takewhile(lambda entry: entry["kind"] != "step", view.log[1:])]


def _difference(one: View, other: View) -> str:
    logs = _doings(one), _doings(other)
    match [each for ours, theirs in (logs, logs[::-1]) for each in ours if each not in theirs]:
        case [{"text": text}, *_]:
            return f'the announcement "{text}"'
        case [{"counter": counter}, *_]:
            return f"the counter {counter.partition(':')[0]!r}"
        case [{"kind": "score"}, *_]:
            return "the score"
    return "the log"


def find_shown_sides(matches: Sequence[Match]) -> None:
    """Seats that everyone sees asked or shown a card, and that are always of one secret side."""
    chances, picks = defaultdict[str, float](lambda: 1), defaultdict[str, list[_Picked]](list)
    for match in matches if matches[0].game.about.secret_sides else ():
        for place, picked in _picked_out(match).items():
            picks[place].append(picked)
            sides, count = sides_of(match), len(picked)
            chances[place] *= (max(map(sides.count, picked.values())) / len(sides)) ** count
    for place, each in picks.items():
        side, *others = {side for picked in each for side in picked.values()}
        if not others and chances[place] < _BY_LUCK and len({*map(frozenset, each)}) > 1:
            raise broken("secrets", place.format(side=repr(side)), matches[0])


def _picked_out(finished: Match) -> dict[str, _Picked]:
    """For each way in which a match points at seats, as a fault, those whose side is a secret."""
    found = defaultdict[str, _Picked](dict)
    later = ((match, before.log_length) for before, _, _, match in _moves_in(finished))
    for match, since in chain([(finished.game.start(finished.seed), 0)], later):
        view, sides = match.view(None, since), sides_of(match)
        places = [(_ASKED % view.phase, view.question.seats if view.question else view.to_act)]
        shows = (entry for entry in view.log if entry["kind"] == "show" and entry["to"])
        places += [(_SHOWN % entry["zone"].partition(":")[0], entry["to"]) for entry in shows]
        for place, seats in places:
            for seat in seats:
                if (side := sides[seat]) and not known_side(view, seat):
                    found[place].setdefault(seat, side)
    return found


def find_kept_turns(matches: Sequence[Match]) -> None:
    """An action that forgets to pass the turn, so that nothing but being stuck ever ends one."""
    fault, forced = None, 0
    for before, seat, move, match in _moves_in(*matches):
        if match.result:
            continue
        stage, action = stage_of(before), offer_of(move).action
        is_asking = match.view(None, match.log_length).question
        if is_asking or not stage.is_one_turn or stage_of(match) is not stage:
            return
        if match.to_act != (seat,):
            if move.args or len(before.legal_moves(seat)) > 1:
                return
            forced += 1
        elif not (fault or action.again):
            how = f"{where(action.effect)}: after {action.name!r} the same player always moves "
            how += "again, until they are stuck; call table.pass_turn() or, if that is meant, "
            fault = broken("turns", f"{how}give the action again=True", match)
    if fault and forced >= _SEVERAL:
        raise fault


FINDERS = dict.fromkeys([find_named_cards, find_shown_choices, find_shown_sides], "secrets")
FINDERS |= {find_kept_turns: "turns", find_late_secrets: "secrets"}
"""Each with the promise that it tests."""
