"""What a room sees together. These need no terminal."""

import re

import tablekit
from tablekit.display.values import card_label
from tablekit.terminal.screen.drawing.palette import DARK
from tablekit.terminal.screen.input.selection import Selection
from tablekit.terminal.screen.input.wording import GO_ON
from tablekit.terminal.session.session import Awaiting, Session
from tests.terminal.screen.piloting import sitting_of
from tests.terminal.screen.test_layout import desks, rows_of


def screen(selection):
    return "\n".join(rows_of(selection.picture(DARK, 79, 23)))


def couple(**options):
    return Selection(Session(sitting_of("compatibility", "Ann,Bo", seats=2, **options)))


def take_turn(selection, *lines):
    assert selection.session.stage is Awaiting.CURTAIN
    selection.choose(GO_ON)
    for line in lines:
        selection.enter(line)


def test_the_room_sees_the_topic_while_the_curtain_is_down():
    selection = couple()
    assert "Pass the keyboard to Ann" in screen(selection)
    assert selection.moment.view.counters["topic"] in screen(selection)
    assert "lighthouse" not in screen(selection)
    assert screen(selection).count("I am Ann") == 1


def test_picks_are_turned_over_a_pair_at_a_time():
    selection = couple(double_up=False)
    take_turn(selection, "bed, cat, owl, lock")
    take_turn(selection, "sun, cat, bed, lock")
    seen = []
    for _ in range(4):
        words = "bed", "direct +3", "owl", "Bo's 3rd", "scored 5"
        seen.append([word for word in words if word in screen(selection)])
        selection.choose(GO_ON)
    assert seen == [[], ["bed"], ["bed", "direct +3"], list(words)]


def test_doubles_are_marked_with_the_picks_so_the_keyboard_goes_round_once():
    selection = Selection(Session(sitting_of("compatibility", "Ann,Bo,Cy,Di", first=1)))
    for _ in range(3):
        take_turn(selection, "bed, cat, owl, lock", "double 2", "double 1")
        assert not [line for line in selection.moment.lines if "Di" in line.text]
        selection.undo()
        selection.enter("done")
    take_turn(selection, "bed, cat, owl, lock", "done")
    match = selection.session.sitting.match
    doubles = [entry for entry in match.history if entry[1].startswith("double")]
    assert doubles == [(0, "double 2"), (1, "double 2")]  # Cy's partner had that position.
    assert selection.session.stage is Awaiting.PAUSE
    assert tablekit.resume(selection.session.sitting.journal.path).history == match.history


def test_the_other_pictures_stay_put_when_one_is_picked():
    selection = next(desks("compatibility"))
    screen(selection)
    before = {spot: at for spot, at in selection.regions.items() if spot.stack == "hand:0"}
    for picture in "balloon", "lighthouse", "cat":
        selection.enter(picture)
        screen(selection)
        after = {spot: at for spot, at in selection.regions.items() if spot.stack == "hand:0"}
        assert len(after) < len(before) and after.items() <= before.items()


def test_a_hand_ends_with_a_score_sheet():
    stops = (each for each in desks("hearts", hands=2) if each.moment.spotlit)
    selection = next(each for each in stops if each.moment.spotlit.kind == "sheet")
    scores = selection.session.sitting.match.scores
    rows = [" ".join(row.split()) for row in screen(selection).split("\n")]
    for name, score in zip(selection.session.cast.names, scores, strict=True):
        assert f"│ {name} {score:g} {score:g} │" in rows


def test_open_hands_leave_a_market_alone():
    sitting = sitting_of("river-market")
    sitting.open_hands = True
    shown, own = sitting.view(0, 0).zones, sitting.match.view(0).zones
    assert [key for key in shown if shown[key] != own[key]] == ["hand:1"]


def test_open_hands_show_every_card_and_drop_no_curtain():
    sitting = sitting_of("crazy-eights", "Ann,Bo", seats=2)
    sitting.open_hands = True
    selection, viewers = Selection(Session(sitting)), set()
    for _ in range(8):
        assert selection.session.stage is Awaiting.TURN
        viewers.add(seat := selection.session.viewer)
        assert all(all(selection.moment.view.zones[f"hand:{each}"]) for each in (0, 1))
        assert not any(selection.moment.view.zones["stock"])
        selection.enter(sitting.match.legal_moves(seat)[0])
    assert viewers == {0, 1}


def test_a_showdown_comes_a_row_at_a_time_and_the_winner_is_starred_last():
    stops = (each for each in desks("holdem", hands=30) if each.moment.spotlit)
    selection = next(stops)
    assert "The showdown" in screen(selection) and "★" not in screen(selection)
    while selection.moment.turned is not None:
        selection = next(stops)
    rows = selection.moment.spotlit.spotlight.rows
    assert all(row.words in screen(selection) for row in rows)
    assert f"★ {next(row.name for row in rows if row.won)}" in screen(selection)


def test_at_one_keyboard_each_is_shown_their_own_private_moment_and_no_other():
    session, shown = Session(sitting_of("president", "Ann,Bo,Cy,Di", seats=4, hands=2)), []
    while session.stage is not Awaiting.OVER and len(shown) < 4:
        if session.pause and session.pause.is_private and " paid " in session.pause.line.text:
            shown.append((session.cast.names[session.viewer], session.pause.line.text))
            assert "Only for you" in screen(Selection(session))
        if session.stage is Awaiting.TURN:
            session.play(session.viewer, session.match.legal_moves(session.viewer)[0])
        else:
            session.go_on()
    assert sorted(name for name, _ in shown) == ["Ann", "Bo", "Cy", "Di"]
    assert all(name in text for name, text in shown)


def test_the_only_person_is_never_asked_for_a_forced_pass():
    for selection in desks("president", hands=1):
        if selection.session.stage is Awaiting.TURN:
            assert list(selection.session.match.legal_moves(0)) != ["pass"]


def test_a_token_lies_on_a_doubled_pick_before_it_is_turned_over():
    selection = couple(double_up=True, track=[2] * 9)
    for seat in (0, 1):
        for move in ("pick bed", "pick cat", "lock"):
            selection.session.play(seat, move)
    for seat, move in [(0, "double 2"), (0, "done"), (1, "done")]:
        selection.session.play(seat, move)
    selection.refresh()
    assert "2 ×2" in screen(selection)


def test_a_card_that_beats_another_lies_over_it():
    selection = Selection(Session(sitting_of("durak", "Ann,Bo", seats=2, seed=3)))
    match = selection.session.match
    while not match.view(None)["beaten"]:
        selection.session.play(match.to_act[0], match.legal_moves(match.to_act[0])[0])
    selection.refresh()
    under, over = (card_label(card.to_dict()) for card in match.view(None)["beaten"])
    assert re.search(f"{under} ?[│┃╎]{over}", "\n".join(rows_of(selection.picture(DARK, 90, 40))))
