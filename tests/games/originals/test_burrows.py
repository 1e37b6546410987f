from functools import cache
from pathlib import Path

import pytest

import tablekit
from tablekit import IllegalMove
from tablekit.testing import Scenario
from tablekit_originals.burrows import game as rules
from tests.driving import everything, random_play, run_here


@cache
def game():
    return tablekit.load("burrows")


def warren(hand, **tiles):
    """Round the hole at F6, each tile is given as its name and its angle."""
    zones = {f"field:{spot}": [name] for spot, (name, _) in tiles.items()}
    angles = {f"angle:field:{spot}:1": angle for spot, (_, angle) in tiles.items()}
    return Scenario(game(), {"hand:0": hand, **zones}, counters=angles)


def test_a_tile_must_carry_on_a_tunnel():
    table = warren(["Bend"], G6=("Straight", 90))
    assert table.refusal("dig Bend G5 0") == "is_reached"
    assert table.refusal("dig Bend G6 0") == "is_free"
    assert table.refusal("dig Bend H6 180") is None


def test_tunnel_must_meet_tunnel_and_earth_must_meet_earth():
    table = warren(["Bend"], G6=("Straight", 90), G5=("Den", 0))
    assert [move for move in table.legal() if " F5 " in move] == ["dig Bend F5 180"]
    assert table.refusal("dig Bend F5 90") == table.refusal("dig Bend F5 270") == "matches"


def test_the_angle_need_not_be_typed_where_only_one_fits():
    table = warren(["Straight", "Bend"])
    assert table.play("dig straight g6").counter("angle:field:G6:1") == 90
    with pytest.raises(IllegalMove, match=r"0\|90\|180\|270"):
        warren(["Bend"]).play("dig bend g6")


@pytest.mark.parametrize(
    ("spot", "reason"),
    [("F6", "a tile there already"), ("A1", "no spot 'A1'"), ("G5", "no tunnel")],
)
def test_a_move_typed_without_its_angle_still_gets_its_reason(spot, reason):
    with pytest.raises(IllegalMove, match=reason):
        warren(["Bend"], G6=("Straight", 90)).play(f"dig bend {spot}")


@pytest.mark.parametrize(
    ("tile", "neighbour", "points"),
    [("Bend", "Bend", 2), ("Carrot bend", "Bend", 4), ("Carrot bend", "Carrot bend", 6)],
)
def test_two_tunnels_score_two_and_each_carrot_scores_them_again(tile, neighbour, points):
    table = warren([tile], G6=("Bend", 270), F5=(neighbour, 90))
    assert table.play(f"dig {tile} G5 180").match.scores == (points, 0)


def test_a_carrot_that_is_only_touched_by_earth_scores_nothing():
    table = warren(["Straight"], G6=("Bend", 270), F5=("Carrot straight", 0))
    assert table.play("dig Straight G5 0").match.scores == (1, 0)


def test_a_tile_is_thrown_away_only_when_none_fits():
    assert warren(["Cross"]).refusal("discard Cross") == "is_stuck"
    ring = {"F5": 90, "G5": 180, "G6": 270, "E6": 90, "E7": 0, "F7": 270}
    table = warren(["Cross"], **{spot: ("Bend", angle) for spot, angle in ring.items()})
    assert table.legal() == ["discard Cross"]


@pytest.mark.parametrize("seed", range(2))
def test_every_edge_matches_all_match_and_replays_and_samples_agree(seed):
    match, again = game().start(seed), game().start(seed)
    for seat, move in random_play(match, seed):
        assert match.sample(seat, seed).legal_moves(seat) == match.legal_moves(seat)
        again.play(seat, str(move))
    assert (everything(again), len(match.history)) == (everything(match), 36)
    view = match.view(None)
    exits = {
        slot: tablekit.turned(pile[0].exits, view.states.get(key, [{}])[0].get("angle", 0))
        for slot, pile in enumerate(view.every("field"), 1)
        if pile and (key := f"field:{rules.FIELD.name(slot)}")
    }
    for slot, own in exits.items():
        for edge, other in rules.FIELD.neighbours(slot).items():
            facing = "SWNE"["NESW".index(edge)]
            assert other not in exits or (edge in own) == (facing in exits[other])


def test_normal_closes_a_loop_for_the_points():
    table = warren(["Carrot bend", "Den"], G6=("Bend", 270), F5=("Carrot bend", 90))
    assert tablekit.suggest(table.match, 0, "normal", seed=1) == "dig Carrot bend G5 180"


def test_normal_beats_random_play():
    match = game().start(1)
    while match.to_act:
        (seat,) = match.to_act
        match.play(seat, tablekit.suggest(match, seat, "random" if seat else "normal", seed=1))
    assert match.result.winners == (0,)


def test_the_plain_table_draws_the_paths_and_each_way_to_turn_a_tile():
    table = warren(["Bend"], G6=("Carrot bend", 270))
    text = tablekit.describe(table.match.view(0))
    assert " 6   .   ━━╋🐇 ━━┛🥕   .\n" in text
    assert "[Bend 0:┗ 90:┏ 180:┓ 270:┛]" in text
    typed = run_here("play", "burrows", "--plain", "--seed", "1", typed="hint\nquit\n")
    assert "Hint: dig" in typed.stdout


def test_its_rules_are_short():
    assert len(Path(rules.__file__).read_text("utf-8").splitlines()) < 220
