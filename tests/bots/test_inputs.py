"""What the network is told about ranks that a counter names."""

import tablekit as tk
from tablekit.bots.network.inputs import Inputs
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.network.options import OptionTable
from tablekit.bots.network.policy import Posed, traits_of, unscaled
from tests.driving import random_play


def test_cards_are_counted_on_from_the_named_rank_and_aces_follow_kings():
    game = tk.load("cheat")
    encoder, traits, match, met = encoder_of(game), traits_of(game), game.start(1), set()
    inputs, table = Inputs(encoder, traits), OptionTable(encoder, traits, ())
    for _, (seat, _) in zip(range(80), random_play(match), strict=False):
        if (view := match.view(seat)).question:
            continue
        named, options = view.counters["rank"], match.pieces(seat)
        told = unscaled(inputs, table, [Posed(seat, encoder.observe(match, seat), options)])
        held = [(card.rank - named) % 13 for card in view.zones[f"hand:{seat}"]]
        for steps in range(13):
            name = f"{steps} ranks on|rank=rank"
            counted = told.positions[0, inputs.of_position.index(f"hand:+0/cards|{name}")]
            assert counted == held.count(steps)
            marked = told.relations[:, inputs.of_option.index(f"card|{name}")].tolist()
            assert marked == [(each.args[0].rank - named) % 13 == steps for each in options]
        met.add(named)
    assert met == set(range(14))


def test_only_a_counter_named_for_the_rank_is_counted_on_from_unless_a_bots_file_reads_another():
    encoder, traits = encoder_of(game := tk.load("cheat")), traits_of(game)
    counted = [name for name in Inputs(encoder, traits).of_option if "ranks on" in name]
    assert {name.rpartition("|")[2] for name in counted} == {"rank=rank"}
    earlier = "card|1 ranks on|rank=laid"
    assert earlier in Inputs(encoder, traits, {earlier}).of_option
