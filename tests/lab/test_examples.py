"""Sets, text, questions, state on cards, hints and places, in simulations and the environment."""

import pytest
from pettingzoo.test import api_test

import tablekit as tk
from tablekit.lab import pettingzoo_env
from tablekit.lab.reports.printing import report_text
from tests.driving import played
from tests.lab.trials import simulated
from tests.toys import EXAMPLES

every_example = pytest.mark.parametrize("path", EXAMPLES.values(), ids=EXAMPLES)


@every_example
def test_bots_play_it_to_its_end_and_the_report_counts_its_moves(path):
    run = simulated(path, ",".join(["easy"] * tk.load(path).seats), games=1)
    (tally,) = run.tallies
    assert tally.games == 1 and tally.is_contest != (
        tally.game.about.against_house or len(tally.game.seating.teams) == 1
    )
    assert any(usage.plays for usage in tally.actions.values()) and report_text(run, [])


@every_example
def test_a_search_makes_a_legal_move_from_any_point(path):
    for made in (1, 2, 5):
        match = played(tk.load(path).start(1), made)
        for seat in match.to_act[:1]:
            assert tk.suggest(match, seat, "search:6", 1) in match.legal_moves(seat)


@every_example
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # Once it is over.
def test_it_is_a_sound_environment(path):
    api_test(pettingzoo_env(path), num_cycles=30)
