"""What the network is told about cards, and about ranks that a counter names."""

import numpy as np
import pytest

import tablekit as tk
from tablekit.bots.network.file import Scaled
from tablekit.bots.network.inputs import Inputs
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.network.options import OptionTable
from tablekit.bots.network.policy import unscaled
from tablekit.bots.roster import bot_named
from tablekit.lab.training import survey
from tablekit.lab.training.choosing_inputs import chosen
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


@pytest.mark.parametrize(
    ("name", "is_ranked"),
    [
        *((name, True) for name in ("hearts", "canasta", "beacons", "couch-skeletons", "leduc")),
        *((name, False) for name in ("river-market", "wildwood", "foragers", "picnic")),
    ],
)
def test_a_deck_of_suits_and_ranks_is_told_from_one_of_separate_things(name, is_ranked):
    assert encoder_of(tk.load(name)).traits.is_ranked == is_ranked


@pytest.mark.parametrize("seed", [1, 2])
def test_a_deck_builder_is_read_by_what_its_seat_owns_and_not_by_runs(seed):
    game = tk.load("river-market")
    learnt = survey.Survey.of(game, seed).beginner(None, seed)
    cards = encoder_of(game).cards
    assert {f"all:+0/cards|card={card.name}" for card in cards} <= {*learnt.inputs.names}
    assert "card|same card|hand:+0/cards" in learnt.relations.names
    names = learnt.inputs.names + learnt.relations.names
    assert [name for name in names if "cost+1" in name or "cost=turns" in name] == []


def test_a_trick_game_is_read_by_how_a_card_stands_to_the_trick():
    learnt = survey.Survey.of(tk.load("hearts", options={"hands": 1}), 1).beginner(None, 1)
    assert "card|same suit, rank>|trick/cards" in learnt.relations.names
    assert "trick/at1|same suit|hand:+0/cards" in learnt.inputs.names


def test_a_bid_is_read_beside_the_hand_though_the_cards_have_no_ranks():
    wanted = ("amount|hand:+0/cards|kind=jewel", "target/top|cost", "card|same kind|target/top")
    names = [*wanted, "card|cost+1|hand:+0/cards", "card|same kind|cost=turns"]
    rows = np.random.default_rng(0).normal(size=(100, len(names))).astype(np.float32)
    assert {*chosen(names, rows, Scaled(), 10, is_ranked=False).names} == {*wanted}
