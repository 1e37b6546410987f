"""A game declares its moments, and `display` sets them out once for every table."""

import pytest

import tablekit as tk
from tablekit import CardIn, Phase, Step, action
from tablekit.display.choosing.chooser import Chooser
from tablekit.display.choosing.controls import controls_of
from tablekit.display.choosing.forced import is_forced_to_pass
from tablekit.display.choosing.taps import Spot
from tablekit.display.faces import Cast
from tablekit.display.words.telling import seconds_to_watch
from tablekit.testing import CheckFailed, check
from tests.driving import played
from tests.games.hearing import lines_of, seen, why
from tests.sketch import after_laying, deal, lay, sketch


def after_a_move(extra):
    match = tk.load(sketch(after_laying(extra))).start(1)
    match.play(0, match.legal_moves(0)[0])
    return match


def show_hands(table, seat, **to):
    rows = (tk.Row(hand, seat=hand.owner, marked=hand[:1]) for hand in table.every("hand"))
    table.show("Hands", rows, **to)


def test_a_moment_shows_each_viewer_only_the_cards_that_they_see():
    match = after_a_move(show_hands)
    first, *rest = (card.name for card in match.view(1)["hand", 1])
    assert seen(match, "Hands") == ["Ann ? ?", "Bo ? ? ?"]
    assert seen(match, "Hands", 1) == ["Ann ? ?", f"Bo {first}* {' '.join(rest)}"]


def test_a_moment_for_one_seat_leaves_no_trace_for_the_rest():
    told, untold = after_a_move(lambda t, s: show_hands(t, s, to=0)), after_a_move(lambda t, s: 0)
    assert "?" not in " ".join(seen(told, "Hands", 0))
    assert lines_of(told, 0)[-1].kind == "whisper"
    for viewer in (1, None):
        assert lines_of(told, viewer) == lines_of(untold, viewer)
        assert told.view(viewer).to_dict() == untold.view(viewer).to_dict()
    assert seconds_to_watch(told, Cast.of(told.game), 0) == 0


def test_rows_are_read_only_once_somebody_watches_and_then_change_no_view():
    def rows():
        read.append(True)
        yield tk.Row(["ant"], "an ant")

    read = []
    match = after_a_move(lambda table, seat: table.show("Look", rows()))
    before = match.view(0)
    assert not read
    assert seen(match, "Look") == ["ant an ant"]
    assert match.view(0) == before
    read.clear()
    played(match.sample(0, 1))
    assert not read


@pytest.mark.parametrize("flaw", [lambda table: "no row", lambda table: table.roll() and tk.Row()])
def test_check_reads_the_rows(flaw):
    with pytest.raises(CheckFailed, match="rows"):
        check(sketch(after_laying(lambda t, s: t.show("Oh", map(flaw, [t])))), matches=1)


@pytest.mark.parametrize("is_declared", [True, False])
def test_the_sheet_counts_scores_that_are_assigned(is_declared):
    def redeal(table):
        table.gather([table["pile"]], table["deck"])
        deal(table)

    def count(table):
        table.announce("Counted")
        table.scores = (table.scores[0] + 5, table.scores[1] - 1)
        if is_declared:
            table.end_hand()

    def put(table, seat, card):
        table.move(card, table["pile"])
        table.pass_turn()

    def then(table):
        return "play" if any(table.every("hand")) else "count"

    play = Phase("play", [action(card=CardIn("hand"))(put)], then=then)
    game = sketch(
        phases=[Step(redeal), play, Step(count, then="redeal")],
        win_condition=lambda table: table.best() if table.scores[0] == 15 else None,
    )
    lines = lines_of(played(tk.load(game).start(1)))
    first, _, last = (line.spotlight.sheet for line in lines if line.kind == "sheet")
    assert (first.notes, [row.total for row in first.rows]) == (("Counted",), ["5", "-1"])
    assert [(row.hands, row.won) for row in last.rows] == [(("5",) * 3, True), (("-1",) * 3, False)]
    assert last.notes == ("Counted",) * is_declared


def test_a_resignation_is_given_as_the_reason():
    match = tk.load(sketch()).start(1)
    match.play(0, "resign")
    assert why(match) == "Ann resigned."


@pytest.mark.parametrize("name", ["old-maid", "go-fish", "cheat", "beacons"])
def test_a_move_that_the_game_words_itself_is_still_known_as_the_players_move(name):
    match = tk.load(name).start(1)
    seat = match.to_act[0]
    match.play(seat, match.legal_moves(seat)[0])
    assert [x.seat for x in lines_of(match, seat) if x.kind in ("move", "call")] == [seat]


def test_an_ask_has_its_card_and_whom_it_is_put_to():
    match = tk.load("go-fish").start(1)
    match.play(0, move := match.legal_moves(0)[0])
    call = next(line.call for line in lines_of(match, 1) if " asked " in line.text)
    assert (call.seats, call.other, call.cards[0].name) == ((0,), move.args[0], move.args[1].name)


def test_cards_that_are_laid_in_sight_need_no_call():
    match = tk.load("durak").start(1)
    match.play(seat := match.to_act[0], match.legal_moves(seat)[0])
    assert [line.call for line in lines_of(match, seat) if " attacked " in line.text] == [None]


def test_a_pass_is_forced_only_if_its_speed_would_tell_nobody_anything():
    def is_forced(set_up, people, test=lambda table, seat: False):
        actions = [action(card=CardIn("hand"))(lay), action("pass")(lambda table, seat: None)]
        hooks = {"phases": [Step(set_up), Phase("play", actions)], "win_condition": lambda t: None}
        match = tk.load(sketch(**hooks, rules=[tk.rule("lay", "no")(test)])).start(1)
        return is_forced_to_pass(match, 0, controls_of(match, 0, Cast.of(match.game)), people)

    def face_up(table):
        table.draw(table["deck"], table["hand", 0], face_up=True)

    assert is_forced(deal, [0]) and is_forced(face_up, [0, 1])
    assert not is_forced(deal, [0, 1])
    assert not is_forced(deal, [0], test=lambda table, seat: True)


def test_all_in_takes_a_second_tap():
    match = tk.load("holdem").start(1)
    seat, cast, button = match.to_act[0], Cast.of(match.game), Spot("action", "all-in")
    controls = controls_of(match, seat, cast)
    assert [tap.moves for tap in controls.choices.taps if tap.spot == button] == [()]
    after = Chooser(match, match.view(seat), cast, controls.actions).after([button])
    assert not after.moves
    assert [tap.moves for tap in after.taps if tap.spot == button] == [("all-in",)]
