"""What the network is told about ranks that a counter names."""

import tablekit as tk
from tablekit.bots.network.inputs import Inputs
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.network.options import OptionTable
from tablekit.bots.network.policy import unscaled
from tablekit.bots.roster import bot_named
from tablekit.lab.training import survey
from tests.driving import random_play


def test_cards_are_counted_on_from_the_named_rank_and_aces_follow_kings():
    game = tk.load("cheat")
    encoder, match, met = encoder_of(game), game.start(1), set()
    inputs, table = Inputs(encoder), OptionTable(encoder, ())
    for _, (seat, _) in zip(range(80), random_play(match), strict=False):
        if (view := match.view(seat)).question:
            continue
        named, options = view.counters["rank"], match.pieces(seat)
        told = unscaled(inputs, table, [(seat, encoder.observe(match, seat), options)])
        held = [(card.rank - named) % 13 for card in view.zones[f"hand:{seat}"]]
        for steps in range(13):
            name = f"{steps} ranks on|rank=rank"
            counted = told.positions[0, inputs.of_position.index(f"hand:+0/cards|{name}")]
            assert counted == held.count(steps)
            marked = told.relations[:, inputs.of_option.index(f"card|{name}")].tolist()
            assert marked == [(each.args[0].rank - named) % 13 == steps for each in options]
        met.add(named)
    assert met == set(range(14))


def test_a_bot_that_counts_ranks_on_keeps_doing_so_as_it_trains_and_a_new_one_does_not(monkeypatch):
    monkeypatch.setattr(survey, "LONGEST", 100)
    monkeypatch.setattr(survey, "MOVES", 400)
    found, shipped = survey.Survey.of(game := tk.load("cheat"), 0), bot_named(game, "trained")

    def counted(learnt):
        return {name for name in learnt.inputs.names + learnt.relations.names if "ranks on" in name}

    assert counted(found.beginner(shipped.learnt, 0)) == counted(shipped.learnt) != set()
    assert not counted(found.beginner(None, 0))
