"""Looking for a retelling that the seat cannot tell from what it saw."""

from collections.abc import Sequence
from functools import cached_property, partial
from operator import ne
from random import Random
from typing import Any, NamedTuple

from tablekit.core.blame import forgiving
from tablekit.core.declare.actions import Rule
from tablekit.core.declare.cards import Card
from tablekit.core.hidden.retelling.guessing import Guess
from tablekit.core.hidden.retelling.renaming import Renaming
from tablekit.core.hidden.retelling.story import Story
from tablekit.core.hidden.sampling import Dealer
from tablekit.core.hidden.visibility import seen_by
from tablekit.core.rulebook.judging import Judge, judged
from tablekit.core.rulebook.menus import NOT_NOW, Menu
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.seating import eye
from tablekit.core.state import events as ev
from tablekit.core.state import questions
from tablekit.core.state.effects import Effect, Mover
from tablekit.core.state.questions import Question
from tablekit.core.state.table import Table

MOST_TELLINGS, FEWEST_TELLINGS = 100, 4
_MOST_MOVES = 400
"""A long effect is told fewer times, so that one search makes about this many moves."""
_HOPELESS = 1_000_000


class Telling(NamedTuple):
    """One try. `told` is None if the effect did not come to wait for the same seats."""

    flaws: int
    seeds: tuple[int, ...]
    """The deal's, one for the shuffles, rolls and counters, and one for each move."""
    told: Table | None
    dealt: Table


class Retelling:
    """Deals one seat's samples of one moment of an effect. `legal` are its moves, if any."""

    def __init__(self, story: Story, dealer: Dealer, legal: Sequence[Move]) -> None:
        self._story, self._dealer, self._legal = story, dealer, legal
        self.tellings = 0
        """How many its samples have taken."""

    def sample(self, seed: int) -> tuple[Table, bool]:
        """A table that waits on the same question, and whether its past is just as it was seen.

        Failing that it is the nearest that was found, and failing that the question alone.
        """
        self.tellings += 1
        best = self._search(seed)
        if best.told and self._hand_over(best.told, best.dealt, is_exact=not best.flaws):
            return best.told, not best.flaws
        return self._question_alone(self._dealer.deal(seed, False)), False

    def gives_away(self, seed: int) -> bool:
        """Whether the seat could have been asked something else, with all that it saw the same."""
        replies = self._story.replies
        if any(choice.longest_text for each in replies for choice in each.move._offer.choices):
            return False  # Of two equal texts, a seat may well be told which is its own.
        flaws, _, told, _ = self._tell(tuple(range(seed, seed + len(replies) + 2)))
        return bool(told and flaws == 1 and not self._is_asked_the_same(told))

    @cached_property
    def _is_worth_a_search(self) -> bool:
        """Where one long search fails, the many samples of a bot's move get short ones."""
        return any(not self._search(seed, is_trial=True).flaws for seed in range(2))

    def _search(self, seed: int, is_trial: bool = False) -> Telling:
        rng, story = Random(seed), self._story
        best = self._tell((seed, *(rng.getrandbits(64) for _ in range(len(story.replies) + 1))))
        guessed = [at for at, each in enumerate(story.replies, 2) if story.told(each) != each.move]
        for tries in range(1, min(MOST_TELLINGS, _MOST_MOVES // (len(story.replies) + 1) + 2)):
            may_stop = tries == FEWEST_TELLINGS and not is_trial
            if not best.flaws or (may_stop and not self._is_worth_a_search):
                break
            self.tellings += not is_trial
            seeds, changeable = list(best.seeds), guessed if rng.random() < 0.5 else ()
            seeds[rng.choice(changeable or (0, 0, 1))] = rng.getrandbits(64)
            best = min(self._tell(tuple(seeds)), best, key=lambda each: each.flaws)
        return best

    def _tell(self, seeds: tuple[int, ...]) -> Telling:
        story, dealt = self._story, self._dealer.deal(seeds[0], False)
        renaming = Renaming(story, dealt, Random(seeds[1]))
        before = renaming.first_table()
        told = before._copy()
        with forgiving():
            effect = Effect(told, story.pending.run, before, renaming.luck)
            for made, (reply, seed) in enumerate(zip(story.replies, seeds[2:], strict=True)):
                if not (move := Guess(story, renaming, reply, Random(seed)).move(told)):
                    return Telling(_HOPELESS - made, seeds, None, dealt)
                effect.give(told, reply.seat, move)
            if not (told._question and told._question.asked == story.question.asked):
                return Telling(_HOPELESS - len(story.replies), seeds, None, dealt)
            flaws = self._flaws(told, dealt) + (not self._is_asked_the_same(told))
            return Telling(flaws, seeds, told, dealt)
        return Telling(_HOPELESS, seeds, None, dealt)

    def _flaws(self, told: Table, dealt: Table) -> int:
        """In how many ways a retelling differs from what the seat saw, and from the deal."""
        story, book, seat = self._story, told._book, self._story.seat
        seen = seen_by(book, ev.since(told._log(), story.start), seat)
        flaws: int = abs(len(seen) - len(story.seen)) + sum(map(ne, seen, story.seen))
        for address, cell in book.cells.items():
            if cell.known & eye(seat):  # Its own secret counters may change with no entry.
                flaws += told.counters._values[address] != dealt.counters._values[address]
        for pile, wanted in zip(told._piles, dealt._piles, strict=True):
            if pile != wanted:
                # A hidden order may differ, as when a set is laid in the order of the deck.
                ours, theirs = [*map(book.order, pile)], [*map(book.order, wanted)]
                is_open = pile._place.seen & eye(seat)
                flaws += ours != theirs and bool(is_open or sorted(ours) != sorted(theirs))
            if told._states or dealt._states:
                ours_seen = map(told._states.get, filter(None, told._seen_in(pile, seat)))
                theirs_seen = map(dealt._states.get, filter(None, dealt._seen_in(wanted, seat)))
                flaws += sum(map(ne, ours_seen, theirs_seen))
        return flaws

    def _is_asked_the_same(self, table: Table) -> bool:
        question, real, seat = table._question, self._story.question, self._story.seat
        if not (question and question.to_act and table._effect):
            return False
        if seat is None or seat not in real.asked:
            return question.is_sealed == real.is_sealed
        offers = question.open_to(seat, table._effect.offers) if seat in question.to_act else ()
        ours, theirs = ((q.prompt, q.optional, q.is_sealed) for q in (question, real))
        return ours == theirs and judged(table, seat, offers) == self._legal

    def _hand_over(self, told: Table, dealt: Table, is_exact: bool) -> bool:
        """Have the waiting effect go on with the deal itself, and say whether it can."""
        assert told._effect, "it is waiting"
        dealt = _with_the_copies_of(told, dealt)
        if is_exact:  # These follow from the guesses, which the deal knows nothing of.
            dealt.counters._values.update(told.counters._values)
            dealt._states = told._states
        with forgiving():
            told._effect.carry_on_as(told, dealt)
            return self._is_asked_the_same(told)
        return False

    def _question_alone(self, dealt: Table) -> Table:
        """After this question the effect is taken to have ended."""
        story = self._story
        waited = [each for each in story.question.asked if each != story.seat or self._legal]
        actions = story.question.actions if self._legal else ()
        question = story.question._replace(always=tuple(waited), actions=actions, able=())
        if story.seat not in question.asked:
            question = question._replace(prompt="", optional=True)
        run = partial(_ask_alone, question, story.seat, self._legal, story.pending.mover)
        table = dealt._copy()
        Effect(table, run, dealt).carry_on_as(table, dealt)
        return table


def _with_the_copies_of(told: Table, dealt: Table) -> Table:
    """The deal, with the very copies in each pile that the effect's variables know to be there."""
    order, names = told._book.order, dict[Card, Card]()
    for ours, theirs in zip(told._piles, dealt._piles, strict=True):
        pairs = zip(sorted(theirs, key=order), sorted(ours, key=order), strict=False)
        names.update((card, name) for card, name in pairs if order(card) == order(name))
    if len(names) == len(told._where):
        for pile in dealt._piles:
            list.__setitem__(pile, slice(None), [names[card] for card in pile])
        dealt._where = dealt._locate()
        dealt._marks = {names[card]: each for card, each in dealt._marks.items()}
        dealt._hints = {names[card]: each for card, each in dealt._hints.items()}
        dealt._states = {names[card]: each for card, each in dealt._states.items()}
    return dealt


async def _ask_alone(
    question: Question, seat: int | None, legal: Sequence[Move], mover: Mover | None, table: Table
) -> None:
    """Offer one seat its real moves. The others can only pass, since theirs are a secret."""
    assert table._effect, "it runs as an effect"
    table._effect.mover, table._effect.unawaited = mover, 1
    offers = [_limited(table._book.offers[name], seat, legal) for name in question.actions]
    ask = questions.ask_each if question.is_sealed else questions.ask
    await ask(table, question, (Menu(offers), None, None, ""))


def _limited(offer: Offer, only_seat: int | None, legal: Sequence[Move]) -> Offer:
    def is_the_seat(table: Table, seat: int) -> bool:
        return seat == only_seat

    def is_legal(table: Table, seat: int, *values: Any) -> bool:
        return Judge(table, seat, offer).move(values) in legal

    rules: list[list[Rule]] = [[] for _ in range(len(offer.choices) + 1)]
    for depth, test in (0, is_the_seat), (-1, is_legal):
        rules[depth].append(Rule("", (), NOT_NOW, test, False, False, ()))
    return offer.with_rules(rules[0], rules[1:])
