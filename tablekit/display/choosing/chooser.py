"""What a table offers at each stage of a move: its taps, their words and their looks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import attrs
from msgspec.json import encode
from msgspec.structs import replace

from tablekit import IllegalMove, Match, View
from tablekit.core.internal import blaming, rulebook
from tablekit.core.text import listed
from tablekit.display.choosing.following import MOST_WAYS, Batched, NextPieces, Stepwise
from tablekit.display.choosing.pieces import Control, Piece, worded
from tablekit.display.choosing.spots import Spots
from tablekit.display.choosing.stages import TapStage, opening
from tablekit.display.choosing.taps import Blank, Choices, Numbers, Spot, Tap
from tablekit.display.choosing.turning import previewed
from tablekit.display.faces import Cast, shade
from tablekit.display.scene.buttons import MOST_BUTTONS, grid_cells

_MOST_NAMED = 4
_MOST_AHEAD, _MOST_BYTES = 30, 24_000
_PREPOSITIONS = ("to", "onto", "on", "into", "from", "at")
_ENOUGH = "that is enough; choose a card again to put it back"


@attrs.frozen(slots=False)
class Chooser:
    """For a seat that is to act, with its present view and its actions."""

    match: Match
    view: View
    cast: Cast
    actions: Sequence[Control]

    @cached_property
    def spots(self) -> Spots:
        """Where things are on the table."""
        return Spots(self.match, self.view, self.cast)

    def after(self, tapped: Sequence[Spot]) -> Choices:
        """The choices once some spots have been tapped. IllegalMove says why one cannot be.

        A second tap puts a spot back, and one that can only begin a move begins afresh.
        """
        with blaming(self.match, f"listing the moves of seat {self.view.seat}"):
            stage, is_onward = self._opening, False
            for spot in tapped:
                is_onward = stage.allows(spot) or spot not in stage.chosen
                if later := stage.then(spot) if is_onward else stage.without(spot):
                    stage = later
                    continue
                tap = self._taps(stage).get(spot, Tap(spot, ""))
                if tap.moves:
                    return Choices(moves=tap.moves)
                if tap.refusal or not (later := self._opening.then(spot)):
                    raise IllegalMove(tap.refusal or "that cannot be chosen now")
                stage = later
            return self._choices(stage, stage.settled() if is_onward else ())

    def ahead(self, tapped: Sequence[Spot]) -> list[Choices]:
        """The choices after some taps and then, for a table that is far away, after one more."""
        now = self.after(tapped)
        onward = [tap for tap in now.taps if not (tap.refusal or tap.moves or tap.in_set)]
        spots = [tap.spot for tap in onward if tap.look != "chosen"][:_MOST_AHEAD]
        stages, size = [now], len(encode(now))
        for later in (self.after([*now.chosen, spot]) for spot in spots):
            if (size := size + len(encode(later))) > _MOST_BYTES:
                break
            stages.append(later)
        return stages

    @cached_property
    def _controls(self) -> dict[str, Control]:
        return {each.name: each for each in self.actions}

    @cached_property
    def _opening(self) -> TapStage:
        return opening(self.spots, [*self._controls.values()])

    def _choices(self, stage: TapStage, moves: tuple[str, ...]) -> Choices:
        taps, numbers, blank = self._taps(stage, is_settled=bool(moves)), None, None
        chips: list[Tap] = []
        for now in (each.next for each in stage.actions):
            label = self._controls[now.action].label
            taps |= previewed(taps, now, self.view, self.cast)
            spots = [spot for spot in taps if spot.kind == "value" and spot.stack == now.action]
            values = sorted(map(taps.pop, spots), key=lambda tap: _number(tap) or 0)
            legal = [tap for tap in values if not tap.refusal]
            if now.text:
                examples = tuple(piece.value for piece in now.legal)
                blank = blank or Blank(now.action, label, now.asks, now.text, examples)
            elif numbers or not (numbers := _numbers(now, label, legal)):
                shown = values if legal and len(values) <= MOST_BUTTONS else legal
                chips += self._gridded(shown, now)
        buttons = [taps.pop(s) for name in self._controls if (s := Spot("action", name)) in taps]
        offered, asks = (*chips, *taps.values(), *buttons), "" if blank else self._asks(stage)
        return Choices(stage.chosen, offered, moves, asks, _is_open_ended(stage), numbers, blank)

    def _gridded(self, taps: Sequence[Tap], now: NextPieces) -> Sequence[Tap]:
        """Buttons such as the bids `1C` to `7NT`, each in its cell whichever are on offer."""
        offer = rulebook(self.view.game).offers.get(now.action)
        choices = offer.choices[len(now.pieces) :] if offer and taps else ()
        cells = grid_cells(tuple(choices[0].domain)) if choices else {}
        is_grid = all(tap.spot.value in cells for tap in taps)
        return [replace(tap, cell=cells[tap.spot.value]) for tap in taps] if is_grid else taps

    def _taps(self, stage: TapStage, *, is_settled: bool = False) -> dict[Spot, Tap]:
        shown = [s for s in stage.offers if s.kind not in ("item", "seat") or stage.allows(s)]
        taps = {spot: self._tap(stage, spot) for spot in shown}
        if stage.is_gathering:
            taps |= {tap.spot: tap for tap in self._other_sets(stage, taps)}
        elif stage.actions[1:] and not stage.path:
            taps |= {spot: replace(taps[spot], look="lesser") for spot in _lesser(stage)}
        for earlier, spot in stage.path:
            if spot in earlier.for_sets and self.spots.is_heap(spot):
                taken = stage.chosen.count(spot)
                taps[spot] = replace(self._tap(earlier, spot), look="chosen", taken=taken)
            elif (spot.is_on_table or spot in earlier.for_sets) and not stage.allows(spot):
                taps[spot] = replace(self._tap(earlier, spot), look="chosen", moves=())
        wholes = [*self._wholes(stage)]
        busy = {spot.stack for spot in stage.offers if stage.path and stage.allows(spot)}
        for tap in self._on_zones(stage, wholes, is_settled=is_settled):
            if tap.spot.stack not in busy:
                taps.setdefault(tap.spot, tap)
        return taps | {tap.spot: tap for tap in wholes}

    def _tap(self, stage: TapStage, spot: Spot) -> Tap:
        (action, option), *rivals = stage.offers[spot]
        piece, label, in_set = option.piece, option.piece.label, spot in stage.for_sets
        position = int(piece.value) if spot.kind == "card" and piece.kind != "card" else 0
        if position or piece.kind in ("position", "slot"):
            label = f"{action.next.asks if piece.kind == 'slot' else 'card'} {label}"
        waits = action.next.action in self.spots.grave
        is_named = stage.actions[1:] and not (spot.is_on_table or piece.kind in ("action", "done"))
        return Tap(
            spot,
            label,
            option.refusal,
            (option.move,) if option.move and not (rivals or option.refusal or waits) else (),
            look="wanted" if stage.path and not (in_set or option.refusal) else "",
            group=self._controls[action.next.action].label if is_named else "",
            position=position,
            in_set=in_set,
            repeats=in_set and self.spots.is_heap(spot),
            colour=shade(piece.value) if piece.kind == "value" else "",
        )

    def _other_sets(self, stage: TapStage, taps: Mapping[Spot, Tap]) -> Iterator[Tap]:
        """One card that is chosen gives way to another, but a set is not lost by a slip."""
        for spot in self._opening.for_sets:
            if not stage.allows(spot):
                refusal = taps[spot].refusal if spot in taps else _ENOUGH
                tap = self._tap(self._opening, spot)
                yield replace(tap, look="lesser", refusal=refusal if stage.path[1:] else "")

    def _wholes(self, stage: TapStage) -> Iterator[Tap]:
        """A button for each action that has all its pieces, or is gathering its last set."""
        is_only = sum(bool(each.next.move) for each in stage.actions) == 1
        is_main = is_only and (stage.is_gathering or not _is_open_ended(stage))
        for action in stage.actions:
            now, control = action.next, self._controls[action.next.action]
            named = [piece for piece in now.pieces if piece.kind != "done"]
            label = self._worded(control.label, named) if control.asks else control.label
            tap = Tap(Spot("action", control.name), label)
            if now.move:
                moves = action.moves if isinstance(action, Batched) else (now.move,)
                yield replace(tap, moves=moves, look="main" * (is_main and not control.declines))
            elif not now.asks or (now.count and named and now.asks == control.asks[-1]):
                yield replace(tap, refusal=now.refusal)

    def _worded(self, label: str, pieces: Sequence[Piece]) -> str:
        """Such as `Build Mill on C4: 2 wood, clay`. An angle is seen, and needs no words."""
        others = [
            p for p in pieces if not self._is_token(p) and (p.kind != "angle" or p is pieces[0])
        ]
        said = f"{label} {len(others)} cards" if others[_MOST_NAMED:] else worded(label, others)
        if heaps := self._heaps(pieces):
            return f"{said}{':' * bool(others)} {', '.join(heaps)}"
        return said if others else f"{label} nothing"

    def _is_token(self, piece: Piece) -> bool:
        return self.spots.is_heap(Spot(piece.kind, piece.value, piece.stack))

    def _heaps(self, pieces: Sequence[Piece]) -> list[str]:
        kinds = Counter(piece.value.partition("#")[0] for piece in pieces if self._is_token(piece))
        return [f"{count} {kind}" if count > 1 else kind for kind, count in kinds.items()]

    def _on_zones(
        self, stage: TapStage, wholes: Sequence[Tap], *, is_settled: bool
    ) -> Iterator[Tap]:
        """A move's button again, on its zone or else where it would take the chosen card."""
        is_begun, is_alone = bool(stage.path), self.view.game.seats == 1
        look = "wanted" if is_begun else ""
        has_card = [spot.kind for spot in stage.chosen] == ["card"] and not stage.is_gathering
        landings: dict[Spot, list[Tap]] = {}
        for tap in wholes:
            if zone := self.spots.zone_of(tap.spot.value, is_begun=is_begun):
                yield replace(tap, spot=zone, look=look, repeats=is_alone and not is_begun)
            elif has_card and tap.moves and not (is_settled or self.view.question):
                for spot in self.spots.landing(stage.chosen[0], tap.moves[0]):
                    landings.setdefault(spot, []).append(replace(tap, spot=spot, look=look))
        yield from (taps[0] for taps in landings.values() if len(taps) == 1)

    def _asks(self, stage: TapStage) -> str:
        """While only a set is being gathered, the game's prompt says best what is wanted."""
        nexts = [each.next for each in stage.actions if stage.path]
        if len(nexts) == 1 and isinstance(only := stage.actions[0], Stepwise) and only.payments:
            begun = len(only.before_set)
            ways = [listed(self._heaps(way.pieces[begun:])) or "nothing" for way in only.payments]
            few = f"tokens, such as {ways[0]}" if ways[MOST_WAYS:] else "; or ".join(ways)
            return f"choose {few}"
        nouns = [
            {"position": "card", "seat": "player"}.get(now.kind, now.asks)
            for now in nexts
            if now.legal and not (now.count and stage.is_gathering)
        ]
        if not nouns:
            return "confirm, or choose another" if nexts and not stage.is_gathering else ""
        asks = ["choose where" if noun in _PREPOSITIONS else f"choose the {noun}" for noun in nouns]
        asks += [self._controls[now.action].label.lower() for now in nexts if now.move]
        return ", or ".join(dict.fromkeys(asks))


def _is_open_ended(stage: TapStage) -> bool:
    return any(each.next.text or each.next.legal for each in stage.actions)


def _lesser(stage: TapStage) -> list[Spot]:
    """The cards that are of no use to the first action that can take any from their stack."""
    cards = [spot for spot in stage.offers if spot.kind == "card" and stage.allows(spot)]
    ranks = {spot: stage.actions.index(stage.offers[spot][0][0]) for spot in cards}
    mains = {spot.stack: ranks[spot] for spot in sorted(cards, key=ranks.__getitem__, reverse=True)}
    return [spot for spot in cards if ranks[spot] > mains[spot.stack]]


def _number(tap: Tap) -> int | None:
    return int(tap.spot.value) if tap.spot.value.removeprefix("-").isdecimal() else None


def _numbers(now: NextPieces, label: str, legal: Sequence[Tap]) -> Numbers | None:
    if now.span:
        return Numbers(now.action, label, *now.span, ())
    numbers = [number for number in map(_number, legal) if number is not None]
    if not MOST_BUTTONS < len(numbers) == len(legal):
        return None
    has_gaps = numbers[-1] - numbers[0] >= len(numbers)
    return Numbers(now.action, label, numbers[0], numbers[-1], (*numbers,) if has_gaps else ())
