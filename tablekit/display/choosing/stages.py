"""Following taps to a move: what each may mean, what is implied, and when the move is made.

All of a seat's actions are followed at once, and each tap leaves those that it fits. The move is
made when one action is left and has all its pieces. A set that is tapped waits to be confirmed.
"""

from bisect import insort
from collections.abc import Sequence
from functools import cached_property

import attrs

from tablekit.core.internal import Pieces, judges_of
from tablekit.display.choosing.following import Batched, Listed, NextPiece, NextPieces, Stepwise
from tablekit.display.choosing.pieces import Control, Piece
from tablekit.display.choosing.spots import Spots
from tablekit.display.choosing.taps import Spot
from tablekit.display.scene.buttons import MOST_BUTTONS


@attrs.frozen(eq=False)
class Closed:
    """An action behind a button of its own."""

    action: Listed | Batched | Stepwise
    next: NextPieces

    def then(self, _: Piece) -> Listed | Batched | Stepwise:
        """The action, once the button is pressed."""
        return self.action


OpenAction = Listed | Batched | Stepwise | Closed


@attrs.frozen(slots=False, eq=False)
class TapStage:
    """The actions that some taps have left. `path` has each tap, and the stage before it."""

    spots: Spots
    actions: Sequence[OpenAction]
    path: tuple[tuple["TapStage", Spot], ...] = ()
    _later: dict[Spot, "TapStage"] = attrs.field(factory=dict, init=False)

    @property
    def chosen(self) -> tuple[Spot, ...]:
        """The spots that have been tapped."""
        return tuple(spot for _, spot in self.path)

    @property
    def is_gathering(self) -> bool:
        """Whether the last tap was on a card of a set."""
        return any(spot in stage.for_sets for stage, spot in self.path[-1:])

    @cached_property
    def offers(self) -> dict[Spot, list[tuple[OpenAction, NextPiece]]]:
        """The next pieces that each spot stands for, the legal ones first."""
        offers: dict[Spot, list[tuple[OpenAction, NextPiece]]] = {}
        names = [each.next.action for each in self.actions]
        for action in (each for each in self.actions if not each.next.text):
            now, meant = action.next, dict[Spot, NextPiece]()
            is_closed_too = names.count(now.action) > 1
            for each in now.options:
                if each.piece.kind != "done" or not (is_closed_too or each.refusal):
                    own, *twins = self.spots.of(each.piece, now.action)
                    if not (each.refusal and own in meant and self.spots.is_heap(own)):
                        meant[own] = each
                    for twin in twins:
                        meant.setdefault(twin, each)
            for spot in self.chosen if now.count else ():
                if not self.spots.is_heap(spot):
                    meant.pop(spot, None)
            for spot, each in meant.items():
                if spot in offers:
                    insort(offers[spot], (action, each), key=lambda offer: bool(offer[1].refusal))
                else:
                    offers[spot] = [(action, each)]
        return offers

    @cached_property
    def for_sets(self) -> list[Spot]:
        """The spots that are each one more card for a set."""
        if not any(each.next.count for each in self.actions):
            return []
        return [
            spot
            for spot, offers in self.offers.items()
            if any(a.next.count and o.piece.kind == "card" and not o.refusal for a, o in offers)
        ]

    def allows(self, spot: Spot) -> bool:
        """Whether a spot is a legal next piece."""
        return spot in self.offers and not self.offers[spot][0][1].refusal

    def then(self, spot: Spot) -> "TapStage | None":
        """After one more tap, if it fits. IllegalMove says why a number or some words do not.

        An action that refuses the spot comes along too, if its reasons are to hand. So a card that
        fits nowhere is not discarded by the tap that would pick up one that fits.
        """
        if spot not in self._later:
            if self.allows(spot):
                offers = self.offers[spot]
                left = [
                    a.then(o.piece) for a, o in offers if not o.refusal or isinstance(a, Listed)
                ]
            else:
                typed = [a for a in self.actions if a.next.text or a.next.span]
                piece = Piece(spot.kind, spot.value, spot.value)
                left = [each.then(piece) for each in typed if each.next.action == spot.stack]
            if implied := [each for one in left for each in _with_set_closed(_with_implied(one))]:
                self._later[spot] = TapStage(self.spots, implied, (*self.path, (self, spot)))
        return self._later.get(spot)

    def without(self, spot: Spot) -> "TapStage":
        """A set's card, or its tokens of a kind, go back alone. Other pieces take later ones."""
        (rest, _), *later = self.path[self.chosen.index(spot) :]
        for stage, each in later if spot in rest.for_sets else ():
            if each not in stage.for_sets:
                break
            rest = (each != spot and rest.then(each)) or rest
        return rest

    def settled(self) -> tuple[str, ...]:
        """The move that needs no confirming. Alone at a table, the only legal one will do."""
        is_alone = self.spots.view.game.seats == 1
        left = [a for a in self.actions if a.next.move or a.next.legal or not is_alone]
        if self.is_gathering or len(left) != 1 or left[0].next.action in self.spots.grave:
            return ()
        (action,) = left
        while is_alone and len((now := action.next).legal) == 1 and not (now.count or now.text):
            action = action.then(now.legal[0])
        return (action.next.move,) if action.next.move and not action.next.asks else ()


def opening(spots: Spots, controls: Sequence[Control]) -> TapStage:
    """Before any tap."""
    actions = [(each, _unbegun(spots, each)) for each in controls if each.stepwise or each.attempts]
    firsts = [(each.is_possible, action.next) for each, action in actions if not each.refusal]
    left: list[OpenAction] = []
    for control, action in actions:
        is_one_tap = control.name in spots.grave and not control.asks
        if control.refusal or is_one_tap or _needs_button(control, action.next, firsts):
            refusal = "" if control.is_possible else control.refusal or control.attempts[0].refusal
            button = NextPiece(Piece("action", control.name, control.label), refusal)
            left.append(Closed(action, NextPieces(control.name, (), "action", (button,))))
        else:
            left += _with_set_closed(_with_implied(action) if control.asks[1:] else action)
    return TapStage(spots, left)


def _unbegun(spots: Spots, control: Control) -> Listed | Batched | Stepwise:
    if not control.stepwise:
        return Batched(control) if control.batch else Listed(control, control.attempts)
    judges = judges_of(spots.match, spots.view.seat or 0)
    judge = next(each for each in judges if each.offer.action.name == control.name)
    return Stepwise(spots.view, spots.cast, Pieces(judge))


def _needs_button(
    control: Control, first: NextPieces, firsts: Sequence[tuple[bool, NextPieces]]
) -> bool:
    """An action begins with its first piece, unless that could be mistaken or would crowd."""
    rivals = [each for is_possible, each in firsts if is_possible and each is not first]
    match first.kind:
        case "" | "card" | "position":
            return False
        case "slot":
            stacks = {each.piece.stack for each in first.options}
            cards = [each for each in rivals if each.kind in ("card", "position")]
            return any(option.piece.stack in stacks for each in cards for option in each.options)
        case "seat" if control.is_possible:
            return sum(each.kind == "seat" for _, each in firsts) > 1
        case "value" if control.is_possible:
            values = [len(each.options) for each in rivals if each.kind == "value"]
            return bool(values) and sum(values) + len(first.options) > MOST_BUTTONS
    return bool(rivals)


def _with_implied(action: OpenAction) -> OpenAction:
    """Where only one player will do, or only one way of paying, nobody is asked."""
    if isinstance(action, Stepwise) and not action.so_far.gathered and len(action.payments) == 1:
        return _with_implied(action.payments[0])
    now = action.next
    return action.then(now.legal[0]) if now.kind == "seat" and len(now.legal) == 1 else action


def _with_set_closed(action: OpenAction) -> list[OpenAction]:
    """A set needs no Done if what comes after it cannot be taken for one more of its cards."""
    legal = action.next.legal if action.next.count else []
    if not legal or legal[-1].kind != "done":
        return [action]
    closed, stacks = _with_implied(action.then(legal[-1])), {each.stack for each in legal[:-1]}
    is_alike = any(each.piece.stack in stacks for each in closed.next.options)
    return [action] if is_alike or closed.next.count or closed.next.text else [action, closed]
