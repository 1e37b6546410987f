"""Reading a seat's log into what it knows.

Where the log says only that something was done out of sight, the seat works out what that could
have been, by trying the game's own code on tables dealt from what it knows. No secret is an input.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from random import Random

from tablekit.core.blame import forgiving
from tablekit.core.hidden import deduction
from tablekit.core.hidden.knowledge import Knowledge
from tablekit.core.hidden.sampling import Dealer
from tablekit.core.hidden.visibility import seen_by
from tablekit.core.rulebook.judging import judged
from tablekit.core.rulebook.moves import Move
from tablekit.core.seating import eye
from tablekit.core.state import effects
from tablekit.core.state import events as ev
from tablekit.core.state.table import Table

_DEALS, _MOVES_AN_ACTION, _ANSWERS = 3, 8, 6


def caught_up(known: Knowledge | None, table: Table, seat: int | None) -> Knowledge:
    """What a seat knows now, given what it knew earlier. `known` is shared, and not changed."""
    known = known or Knowledge.at_start(table._book)
    news = seen_by(table._book, ev.since(table._log(), known.log.end if known.log else 0), seat)
    if not news:
        return known
    known, has_card_counters = known.copy(), bool(table._book.card_counters)
    for at, event in enumerate(news):
        if event[0] == ev.PLAYED and event[1] != seat and event[2] is not None:
            deduction.from_move(known, event[1], event[2], event[3], news[at + 1 : at + 2])
        if has_card_counters and event[0] in (ev.PLAYED, ev.STEPPED):
            _learn_what_is_written(known, event, news, at + 1)
        if event[0] == ev.VEILED:
            _look_behind(known, event, seat)
        else:
            known.fold(event)
    known.log = ev.extended(known.log, news)
    return known


def _look_behind(known: Knowledge, veiled: ev.Event, seat: int | None) -> None:
    _, cause, steps, _, sights = veiled
    if steps is not None:
        for step in steps:
            known.fold(step)
        return
    veils = [each for log in _trials(known, cause) for each in log if each[0] == ev.VEILED]
    tried = [*ev.with_riders(step for each in veils for step in each[2])] if veils else None
    known.allow_for(tried, sights.get(eye(seat), sights[eye(None)]), eye(seat))


def _learn_what_is_written(
    known: Knowledge, event: ev.Event, news: Sequence[ev.Event], start: int
) -> None:
    """If a move or a step is about to set a counter on a hidden card, find what it sets them to."""
    later = (news[at] for at in range(start, len(news)))
    passage = takewhile(lambda each: each[0] not in (ev.PLAYED, ev.STEPPED), later)
    if not any(each[0] == ev.NOTED and each[5] is ev.SECRET for each in passage):
        return
    if event[0] == ev.STEPPED:
        cause = ev.Cause(0, 0, event[1], ())
    else:
        _, seat, move, phase, *_ = event
        actions = (move.action,) if move else tuple(known.book.offers)
        cause = ev.Cause(seat, seat, phase, actions)
    if cause not in known.studied:
        written = [each for log in _trials(known, cause) for each in ev.unveiled(log)]
        for each in written:
            if each[0] == ev.NOTED:
                known.doubts.learn(*each[4:6])
                known.studied |= {cause}


def _trials(known: Knowledge, cause: ev.Cause) -> Iterator[list[ev.Event]]:
    """The logs of some of the ways in which a move or, with no actions, a step could go."""
    book, rng = known.book, Random(0)
    public, stage = Table(book, 0), book.stages[cause.phase]
    public.turn, public.phase, public._stage = cause.turn, cause.phase, stage
    public.scores = known.scores
    if not (dealer := Dealer.from_memory(known, public, None)):
        return
    offers = [stage.askable[name] for name in cause.actions if name in stage.askable]
    for seed in range(_DEALS):
        tries: list[Move | None] = [None] * (not cause.actions)
        with forgiving():
            dealt = dealer.deal(seed, False)
            for moves in (judged(dealt, cause.seat, [offer]) for offer in offers):
                chosen = rng.sample(range(len(moves)), min(len(moves), _MOVES_AN_ACTION))
                tries += [moves[at] for at in chosen]
            for move in tries:
                table = dealt._copy()
                with forgiving():
                    _play(table, cause.seat, move, rng)
                yield table._events


def _play(table: Table, seat: int, move: Move | None, rng: Random) -> None:
    effect = effects.Effect(table, effects.run_move if move else effects.run_step)
    if move:
        effect.give(table, seat, move)
    for question in islice(iter(lambda: table._question, None), _ANSWERS):
        seat = rng.choice(question.to_act)
        answers = judged(table, seat, question.open_to(seat, effect.offers))
        effect.give(table, seat, rng.choice(answers))
