"""Making one seat shun a card, or take it whenever it can; and finding how cards are taken."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from random import Random
from typing import Any, Literal

import attrs

from tablekit import SEAT, Card, Game, Match, Move, SlotOf
from tablekit.bots.pieces import any_move
from tablekit.bots.turn import Bot, Turn, match_of, narrowed
from tablekit.core.internal import (
    events,
    key_of,
    log_of,
    offer_of,
    question_in,
    rulebook,
    seen_since,
    true_piles,
)

PILOT_MATCHES, PILOT_MOVES = 6, 400

Method = Literal["taken", "dealt", "played"]


@attrs.frozen
class Steering:
    """What the seat under test is made to do, in these actions, while it has a choice."""

    card: str
    method: Method
    actions: frozenset[str]
    favours: bool = True

    def move(self, bot: Bot, turn: Turn) -> str:
        """The bot's choice among the moves that are left to it."""
        match = match_of(turn)

        def is_wanted(move: Move) -> bool:
            uses = move.action in self.actions and self.card in cards_named(match, turn.seat, move)
            return uses == self.favours

        return bot(narrowed(turn, is_wanted))

    def is_use(self, match: Match, seat: int, move: Move) -> bool:
        """Whether a move plays the card, as opposed to taking it or giving it up when asked."""
        is_other = move.action not in self.actions and self.card in cards_named(match, seat, move)
        return is_other and not question_in(match)


def had_effect(match: Match, seat: int, since: int, before: Mapping[str, Any]) -> bool:
    """Whether the move at an entry of the log did more than move a card and pay for it.

    `before` are the counters as they were.
    """
    counters, moved = dict(before), 0
    for kind, *parts in events.since(log_of(match), since + 1):
        if kind == events.STEPPED:
            break
        if kind == events.COUNTED:
            cell, value = parts
            was, counters[cell.key] = counters[cell.key], value
            is_number = isinstance(was, int | float) and isinstance(value, int | float)
            if value != was and not (is_number and value < was and cell.owner in (None, seat)):
                return True
        elif kind == events.MOVED:
            moved += len(parts[0])
        elif kind not in (events.SAID, events.PAUSED):
            return True
    return moved > 1


def cards_named(match: Match, seat: int, move: Move) -> list[str]:
    """The cards that a move names: outright, in a word, or as the top of its one pile."""
    named, choices = rulebook(match.game).named, offer_of(move).choices
    if len(choices) == 1 and move.args and isinstance(slot := choices[0].argument, SlotOf):
        key = key_of(slot.zone, choices[0].typed(move.args[0]))
        pile = match.view(seat, match.log_length).zones.get(key, ())
        return [card.name for card in pile[-1:] if card]
    values = [each for arg in move.args for each in (arg if isinstance(arg, tuple) else [arg])]
    return [str(each) for each in values if isinstance(each, Card) or each in named]


def ways_to_take(game: Game) -> dict[str, set[str]]:
    """The actions by which a seat makes a card its own, with the cards seen on offer.

    In a little random play, the seat then owns one more; or it keeps the card out of a hand that
    goes round the table, as in a draft.
    """
    offered: defaultdict[str, set[str]] = defaultdict(set)
    votes: Counter[str] = Counter()
    rng = Random(0)
    for seed in range(PILOT_MATCHES):
        match = game.start(seed)
        holders: defaultdict[Card, set[int]] = defaultdict(set)
        for _ in range(PILOT_MOVES):
            if not match.to_act:
                break
            seat, since = match.to_act[0], match.log_length
            for piece in match.pieces(seat):
                offered[piece.action].update(cards_named(match, seat, piece))
            move = any_move(match, seat, rng)
            names, before = cards_named(match, seat, move), _owned(match, seat)
            for card in before:
                holders[card].add(seat)
            match.play(seat, move)
            if names:
                had, has = (
                    [c for c in o if c.name in names] for o in (before, _owned(match, seat))
                )
                went_round = sum(len(holders[card]) > 1 for card in before) > len(before) / 4
                is_kept = len(has) == len(had) and went_round
                votes[move.action] += 2 if len(has) > len(had) or is_kept else -1
            if any(event[0] == events.SHUFFLED for event in seen_since(match, seat, since)):
                holders.clear()
    return {action: offered[action] for action, count in votes.items() if count > 0}


def _owned(match: Match, seat: int) -> list[Card]:
    places, piles = rulebook(match.game).places, true_piles(match)
    team = match.game.seating.team(seat)
    own = [p for p in places if p.zone.per and p.owner == (seat if p.zone.per is SEAT else team)]
    return [card for place in own for card in piles[place.key]]


def dealt(match: Match) -> tuple[frozenset[str], ...]:
    """The cards that each seat holds, less those that lie face down for everyone."""
    game, piles = match.game, true_piles(match)
    hands: list[set[str]] = [set() for _ in game.seating.seats]
    for place in rulebook(game).places:
        if place.zone.per is SEAT and place.seen and place.owner is not None:
            hands[place.owner].update(card.name for card in piles[place.key])
    return tuple(map(frozenset, hands))
