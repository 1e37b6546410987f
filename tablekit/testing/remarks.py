"""What breaks no promise, but an author should hear: likely slips, and what went unchecked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from tablekit import Game, Match, Result
from tablekit.core import internal
from tablekit.core.blame import where
from tablekit.core.internal import Judge, Pieces, offer_of, rulebook, stage_of, true_log
from tablekit.core.internal import events as ev

_EARLY_LOOKS, _LATER_LOOKS = 300, 0.1


def remarks(matches: Sequence[Match]) -> Iterator[str]:
    """Sentences about what is more often a slip than not, in some finished matches."""
    book = rulebook(matches[0].game)
    yield from internal.unlisted_of(matches[0].game).warnings

    log = true_log(matches[0])
    drawn_from = (event[2] for event in log if event[0] == ev.MOVED and event[4] == ev.DRAWN)
    hidden = next((place for place in drawn_from if not place.seen), None)
    if hidden and not any(event[0] in (ev.SHUFFLED, ev.ROLLED) for event in log):
        yield f"Cards are drawn from {hidden.zone.name}, but nothing is ever shuffled."

    for name in sorted(_lost_counters(matches)):
        yield f"The counter {name} is reset when its card moves; set it after table.move."

    outcome, results = where(book.opening.outcome), [match.result for match in matches]
    if all(match.result and len(match.history) < 2 for match in matches):
        yield f"{outcome}: every match ends at once. Is there a deal, and a `return None`?"
        return
    is_contest = len(book.seating.teams) > 1 and not book.about.against_house
    if is_contest and results[2:] and all(r and r.winners == book.everyone for r in results):
        yield f"{outcome}: everyone wins every match. Is table.best given the scores?"
    for side in sorted(_unpaid_sides([*filter(None, results)])):
        yield f"{outcome}: {side!r} never wins, but at times nobody does. Is it misspelt?"

    movers = {seat for match in matches for seat, _ in match.history}
    if len(movers) == 1 < len(book.everyone):
        yield f"Only seat {movers.pop()} ever moves; a turn passes by table.pass_turn()."
    elif _turn_stands_still(matches):
        yield "It is always the same seat's turn; a turn passes by table.pass_turn()."


def _unpaid_sides(results: Sequence[Result]) -> set[str]:
    """The sides that never win, of matches that nobody won. `table.side` takes any name."""
    won = {result.sides[seat] for result in results if result.sides for seat in result.winners}
    drawn = (side for result in results if not result.winners for side in result.sides)
    return {side for side in drawn if side and side not in won}


def _lost_counters(matches: Sequence[Match]) -> set[str]:
    """The cards' counters whose every value is lost at once, as the card then leaves its zone."""
    book, lost, kept = rulebook(matches[0].game), set[str](), set[str]()
    starts = {each.name: each.start for each in book.card_counters if not each.lasting}
    for match in matches if starts else ():
        fresh = defaultdict[object, set[str]](set)
        for event in ev.unveiled(true_log(match)):
            if event[0] == ev.NOTED and event[5] != starts.get(event[4], event[5]):
                fresh[event[1]].add(event[4])
            elif event[0] == ev.MOVED and event[2].zone is not event[3].zone:
                lost.update(*(fresh.pop(card, ()) for card in event[1]))
            elif event[0] in (ev.PLAYED, ev.STEPPED):
                kept.update(*fresh.values())
                fresh.clear()
    return lost - kept


def _turn_stands_still(matches: Sequence[Match]) -> bool:
    """Whether one seat makes all of the many moves in the phases that go by the turn."""
    book = rulebook(matches[0].game)
    by_turn = {name for name, stage in book.stages.items() if stage.is_one_turn}
    plays = (event for match in matches for event in true_log(match) if event[0] == ev.PLAYED)
    seats = [event[1] for event in plays if event[3] in by_turn]
    return len(set(seats)) == 1 < len(book.everyone) and len(seats) > 2 * len(matches)


class Reach:
    """The actions not yet played, the rules that have refused nothing, and the phases not begun."""

    def __init__(self) -> None:
        self.actions, self.rules, self.phases = set[str](), set[str](), set[str]()
        self._known, self._looks, self._rng = set[tuple[str, str]](), 0, Random(0)

    def expect(self, game: Game) -> None:
        """Add the parts of a game that it did not have at another number of seats."""
        book = rulebook(game)
        offers = [offer for stage in book.stages.values() for offer in stage.askable.values()]
        rules = {rule.name for offer in offers for rule in chain(offer.gates, *offer.rules)}
        for kind, names in ("actions", book.offers), ("rules", rules), ("phases", book.stages):
            getattr(self, kind).update(name for name in names if (kind, name) not in self._known)
            self._known.update((kind, name) for name in names)

    def look(self, match: Match, seat: int) -> None:
        """Note what refuses a seat that is to act, along one way to choose each move."""
        self.phases.discard(stage_of(match).name)
        self._looks += 1
        if self.rules and (self._looks < _EARLY_LOOKS or self._rng.random() < _LATER_LOOKS):
            with internal.blaming(match, f"listing the moves of seat {seat}"):
                for judge in internal.judges_of(match.copy(), seat):
                    offer = judge.offer
                    if any(rule.name in self.rules for rule in chain(offer.gates, *offer.rules)):
                        self.rules.difference_update(self._refusing(judge))

    def follow(self, match: Match) -> None:
        """Note what was played in a match."""
        offers = rulebook(match.game).offers
        for event in true_log(match):
            if event[0] == ev.STEPPED:
                self.phases.discard(event[1])
            elif event[0] == ev.PLAYED and offer_of(event[2]) is offers.get(event[2].action):
                self.actions.discard(event[2].action)

    def unreached(self) -> Iterator[str]:
        """A sentence for each kind of part."""
        for names, what in (
            (self.actions, "Actions that were never played"),
            (self.rules, "Rules that never refused a move"),
            (self.phases, "Phases and steps that were never reached"),
        ):
            if names:
                yield f"{what}: {', '.join(sorted(names))}"

    def _refusing(self, judge: Judge) -> Iterator[str]:
        if gate := judge.shut():
            yield gate.name
        so_far = Pieces(judge)
        while so_far.choice and not gate:
            options = so_far.options()
            yield from (rule.name for rule in options.values() if rule)
            if not (allowed := [value for value, rule in options.items() if not rule]):
                return
            so_far = so_far.then(self._rng.choice(allowed))
