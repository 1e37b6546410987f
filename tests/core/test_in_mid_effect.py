"""Copies, replays, take-backs and samples agree with a match, in the middle of any question."""

import io
import pickle
from random import Random

import pytest

import tablekit
from tablekit.core.errors import Interruption
from tablekit.core.internal import deduces_soundly, is_retold, true_counters, true_piles
from tests.driving import everything, played, random_play
from tests.sketch import sketch
from tests.toys import EXAMPLES

GAMES = {name: tablekit.load(path) for name, path in EXAMPLES.items()}
every_game = pytest.mark.parametrize("name", GAMES)


def moments(name, seeds=range(2), every=1):
    for seed in seeds:
        match = GAMES[name].start(seed)
        for count, (seat, move) in enumerate(random_play(match, seed)):
            if count % every == 0:
                yield match, seat, move


def truth(match):
    piles = {key: [card.name for card in pile] for key, pile in true_piles(match).items()}
    counters = repr(true_counters(match))  # One may hold a card, which equals only itself.
    return piles, counters, match.to_act, match.scores, match.log_length


@every_game
def test_a_copy_has_the_same_future_and_leaves_the_match_alone(name):
    for match, _, _ in moments(name, every=3):
        before, one, other = truth(match), match.copy(), match.copy().copy()
        assert truth(played(one, 6)) == truth(played(other, 6))
        assert truth(match) == before
    for match, seat, move in moments(name):
        twin = match.copy()
        twin.play(seat, str(move))
        again = GAMES[name].start(match.seed)
        for each in twin.history if len(twin.history) % 7 == 0 else ():
            again.play(*each)
        assert not again.history or truth(again) == truth(twin)


@every_game
def test_a_save_and_a_pickle_come_back_to_the_same_question(name):
    for match, _, _ in moments(name, every=11):
        tablekit.save(match, file := io.StringIO())
        file.seek(0)
        for twin in (tablekit.resume(file, EXAMPLES[name]), pickle.loads(pickle.dumps(match))):
            assert everything(twin) == everything(match)
            assert truth(played(twin, 5)) == truth(played(match.copy(), 5))


@every_game
def test_a_take_back_restores_all_that_was(name):
    taken_back = 0
    for match, seat, move in moments(name):
        twin = match.copy()
        twin.play(seat, move)
        if twin.open_moves(seat):
            twin.take_back(seat)
            assert truth(twin) == truth(match)
            assert twin.legal_moves(seat) == match.legal_moves(seat)
            taken_back += 1
    assert taken_back or name == "lanterns"


@every_game
def test_a_sample_looks_the_same_to_its_seat_and_plays_on(name):
    for match, mover, _ in moments(name, every=2):
        for seat in {mover, match.log_length % match.game.seats}:
            sample = match.sample(seat, match.log_length)
            assert sample.view(seat) == match.view(seat)
            assert sample.legal_moves(seat) == match.legal_moves(seat)
            assert deduces_soundly(match, seat)
            twin = sample.copy()
            assert truth(played(sample, 8)) == truth(played(twin, 8))
            assert truth(played(sample.copy(), 4)) == truth(played(twin, 4))


@pytest.mark.parametrize("name", ["bluff", "workshop", "skirmish", "captions"])
def test_the_past_of_an_effect_is_nearly_always_retold_just_as_it_was_seen(name):
    asked = [
        is_retold(match, seat, 0)
        for match, _, _ in moments(name, range(3))
        if match.view(None, match.log_length).question
        for seat in match.game.seating.seats
    ]
    assert len(asked) > 20 and sum(asked) >= 0.95 * len(asked)


@every_game
def test_a_sample_in_mid_question_survives_a_pickle(name):
    for match, seat, _ in moments(name, [0], every=9):
        sample = match.sample(seat, 1)
        assert truth(played(pickle.loads(pickle.dumps(sample)), 5)) == truth(played(sample, 5))


@every_game
def test_pieces_never_lead_to_a_dead_end_and_make_only_legal_moves(name):
    rng, pieces = Random(0), set(GAMES[name].all_moves())
    for match, seat, _ in moments(name):
        begun = []
        while (move := match.completed(seat, begun)) is None:
            options = match.pieces(seat, begun)
            assert set(options) <= pieces
            begun.append(rng.choice(options))
        assert move in match.legal_moves(seat)


@every_game
def test_every_listed_move_reads_back_as_itself(name):
    for match, seat, _ in moments(name, [0], every=2):
        legal = match.legal_moves(seat)
        assert len(set(legal)) == len(legal)
        for at, move in list(enumerate(legal))[::3]:
            assert (legal[at], legal.index(str(move))) == (move, at)
            assert match.parse(seat, move) == move


def test_a_sealed_question_stays_sealed_in_a_sample_that_cannot_retell_its_effect():
    nod, rolls = tablekit.action("nod")(lambda table, seat: None), []

    async def set_up(table):
        rolls.append(table.roll(10**9, secret=True))
        if rolls[-1] == rolls[0]:
            await table.ask_each(table.seats, nod)

    match = tablekit.load(sketch(set_up=set_up, questions=[nod])).start(1)
    sample = match.sample(0, 1)
    for each in match, sample:
        each.play(0, "nod")
    assert sample.view(0) == match.view(0)


def test_a_sample_stops_if_the_effect_that_it_runs_again_is_broken_into():
    nod, alarms = tablekit.action("nod")(lambda table, seat: None), []

    async def effect(table, seat, card):
        for alarm in alarms:
            raise alarm
        await table.ask(seat, nod)

    match = tablekit.load(sketch(effect, questions=[nod])).start(0)
    match.play(0, match.legal_moves(0)[0])
    alarms.append(Interruption())
    with pytest.raises(tablekit.GameError, match="Interruption"):
        match.sample(1, 0)
