"""The running figures for one variant of a game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import fsum
from statistics import median_low

import attrs

from tablekit import Game
from tablekit.bots.estimates import Mean, Wins
from tablekit.core.internal import rulebook
from tablekit.core.seating import Seating
from tablekit.lab.simulation.plan import Variant
from tablekit.lab.simulation.playing import MatchRecord
from tablekit.saves.notes import MatchSummary
from tablekit.saves.summary import Use


@attrs.define
class Standing:
    """How a player or a seat has done."""

    wins: Wins = attrs.field(factory=Wins)
    score: Mean = attrs.field(factory=Mean)


@attrs.define
class Usage:
    """How an action has done, or a card in an action.

    Each match in which it was played adds one number to `wins`, the share of those plays that a
    winner made, since plays within a match are far from independent. A card's par is the mean of
    that share over all the cards of the same action and match.
    """

    plays: int = 0
    offered: int = 0
    """In how many matches it was ever legal."""
    wins: Wins = attrs.field(factory=Wins)


class Totals:
    """Figures over finished matches, whoever played them."""

    who = "these bots"
    is_against_house = False
    is_mirror = True
    """Whether the players can be taken as equals."""

    def __init__(
        self, seating: Seating, low_wins: bool, actions: Iterable[str], cards: Iterable[str]
    ) -> None:
        self.seating, self.low_wins = seating, low_wins
        self._actions, self._cards = list(actions), list(dict.fromkeys(cards))
        self.seats = [Standing() for _ in seating.seats]
        self.first = Wins()
        self.sides: defaultdict[str, Mean] = defaultdict(Mean)
        """How often each side that play made has won."""
        self.openers: Counter[int] = Counter()
        """How often each seat went first."""
        self.draws, self.shared, self.length, self.winning_score = Mean(), Mean(), Mean(), Mean()
        self.lengths: Counter[int] = Counter()
        self.choices = self.forced = 0
        self.uses: defaultdict[Use, Usage] = defaultdict(Usage)

    @property
    def games(self) -> int:
        """How many matches finished."""
        return self.length.count

    @property
    def decisions(self) -> int:
        """How many moves they had."""
        return int(self.length.total)

    @property
    def is_contest(self) -> bool:
        """Whether there are sides, as there are not in a solo or co-operative game."""
        return len(self.seating.teams) > 1 and not self.is_against_house

    @property
    def actions(self) -> dict[str, Usage]:
        """Every action in the order of the rules, even one that was never legal."""
        return {name: self.uses.get((name, ""), Usage()) for name in self._actions}

    @property
    def cards(self) -> dict[tuple[str, str], Usage]:
        """By action and card, in the order of the rules and the decks, all that were ever legal."""
        pairs = ((action, name) for action in self.actions for name in self._cards)
        return {pair: self.uses[pair] for pair in pairs if pair in self.uses}

    @property
    def median_length(self) -> int:
        """The fewest moves within which half of the matches ended."""
        return median_low(self.lengths.elements())

    def count(self, match: MatchSummary, players: Sequence[Standing]) -> None:
        """Take in one match, with the standing of whoever had each seat."""
        self._add_result(match, players)
        self._add_uses(match)
        self.length.add(match.moves)
        self.lengths[match.moves] += 1
        self.choices += match.choices
        self.forced += match.forced

    def _add_result(self, match: MatchSummary, players: Sequence[Standing]) -> None:
        winners, scores = match.winners, match.scores
        par = len(winners) / len(scores)
        luck = (par, par * (1 - par))
        for seat, own in enumerate(players):
            for standing in (own, self.seats[seat]):
                standing.wins.add(int(seat in winners), *luck)
                standing.score.add(scores[seat])
        if match.first is not None and self.is_contest:
            self.first.add(int(match.first in winners), *luck)
            self.openers[match.first] += 1
        self.draws.add(int(match.draw))
        sides = dict(enumerate(match.sides))
        won = {sides.get(seat) or self.seating.team(seat) for seat in winners}
        self.shared.add(int(len(won) > 1))
        for side in sorted(filter(None, set(match.sides))):
            self.sides[side].add(int(side in won))
        if winners:
            self.winning_score.add(scores[winners[0]])

    def _add_uses(self, match: MatchSummary) -> None:
        peers: defaultdict[str | None, list[tuple[Wins, float]]] = defaultdict(list)
        for action, cards in match.uses.items():
            for card, (plays, by_winners) in cards.items():
                usage = self.uses[action, card]
                usage.offered += 1
                if plays:
                    usage.plays += plays
                    peers[action if card else None].append((usage.wins, by_winners / plays))
        for group in peers.values():
            par = fsum([share for _, share in group]) / len(group)
            variance = fsum([(share - par) ** 2 for _, share in group]) / len(group)
            for wins, share in group:
                wins.add(share, par, variance)


class Tally(Totals):
    """A variant's figures over the matches that finished. Those that `failed` are only counted."""

    def __init__(self, variant: Variant) -> None:
        self.variant, self.is_against_house = variant, variant.game.about.against_house
        self.game: Game = variant.game
        book = rulebook(self.game)
        super().__init__(book.seating, book.about.low_wins, book.offers, map(str, book.cards))
        self.is_mirror = len({player.bot for player in variant.players}) == 1
        self.failed = 0
        self.players = [Standing() for _ in variant.players]
        self.scoring: Counter[Use] = Counter()
        """In how many matches each raised its player's lead there and then."""
        self.effects: Counter[bool] = Counter()
        self._luck: defaultdict[tuple[str, bool], Wins] = defaultdict(Wins)

    def luck_of(self, card: str) -> tuple[Wins, Wins]:
        """The wins of the seats that were not dealt a card, and of those that were."""
        return self._luck[card, False], self._luck[card, True]

    def add(self, record: MatchRecord) -> None:
        """Take in one match."""
        if isinstance(record.ending, MatchSummary):
            seats = {self.variant.seat_of(n, record.number): p for n, p in enumerate(self.players)}
            self.count(record.ending, [seats[seat] for seat in self.seating.seats])
            self._add_luck(record.dealt, record.ending.winners)
            self.scoring.update(record.scoring)
            self.effects.update(record.effects)
        else:
            self.failed += 1

    def _add_luck(self, dealt: Sequence[frozenset[str]], winners: Sequence[int]) -> None:
        """One number a match for each card, since the seats' results are far from independent."""
        seats = len(dealt)
        for card in self._cards if dealt else ():
            holders = [seat for seat in range(seats) if card in dealt[seat]]
            won, par = sum(seat in winners for seat in holders), len(winners) / seats
            for is_held, count, wins in (
                (True, len(holders), won),
                (False, seats - len(holders), len(winners) - won),
            ):
                if count:
                    # That of the mean of so many seats, drawn without putting any back.
                    variance = par * (1 - par) * (seats - count) / (count * max(seats - 1, 1))
                    self._luck[card, is_held].add(wins / count, par, variance)
