"""`tablekit replay`, full screen."""

import pytest

from tablekit.display.values import card_label
from tablekit.saves.reading import read
from tablekit.terminal.screen.pages.replay import ReplayScreen
from tests.terminal.screen.piloting import showing, sitting_of

pytestmark = pytest.mark.anyio


def replay_of(sitting, moves=None, side=None):
    while not sitting.driver.over and len(sitting.match.history) != moves:
        if sitting.match.result:
            sitting.driver.next_match()
        seat = sitting.match.to_act[0]
        sitting.play(seat, sitting.match.legal_moves(seat)[0])
    return ReplayScreen(read(sitting.journal.path), sitting.game, side)


async def test_it_steps_forwards_and_back_and_stops_at_each_finished_trick():
    async with showing(replay_of(sitting_of("hearts", passing="none"))) as person:
        screens = []
        for _ in range(6):
            screens.append(person.text.partition("[ Start ]")[0])
            await person.press("right")
        assert len(set(screens)) == 6
        assert "Move 4" in screens[4] and "Move 4" in screens[5]
        assert screens[4].count("╰─────╯") + screens[4].count("╰───────╯") >= 4
        for screen in reversed(screens):
            await person.press("left")
            assert person.text.startswith(screen)
        await person.press("left", "end", "right")
        assert "won!" in person.text


async def test_each_side_shows_its_own_hand_and_no_other():
    sitting = sitting_of("crazy-eights", people="Ann,Bo")
    hands = [
        {card_label(card.to_dict()) for card in sitting.match.view(s).zones[f"hand:{s}"]}
        for s in range(4)
    ]
    async with showing(replay_of(sitting, moves=5)) as person:
        for name, hand in zip(["a spectator", "Ann", "Bo"], [set(), *hands], strict=False):
            assert f"Seen by {name}" in person.text
            assert {label for each in hands for label in each if label in person.text} == hand
            await person.click_on("Change side")
        await person.click_on("End")
        assert "The save ends here, unfinished." in person.text


async def test_it_goes_through_take_backs_and_every_game_of_a_series():
    sitting = sitting_of("auction", best_of=3, people="Ann", seats=2)
    sitting.play(0, sitting.match.legal_moves(0)[3])
    sitting.play(0, None)
    while not sitting.driver.over:
        if sitting.match.result:
            sitting.driver.next_match()
        seat = sitting.match.to_act[0]
        sitting.play(seat, sitting.match.legal_moves(seat)[seat])
    async with showing(replay_of(sitting, side=0)) as person:
        await person.press("right", "right")
        assert "Game 1. Move 2: Ann took back a move" in person.text
        await person.press("end")
        assert "Game 2" in person.text and "The series is over. greedy won!" in person.text


async def test_a_cards_text_can_be_read_in_a_replay():
    async with showing(replay_of(sitting_of("oddities"), moves=0)) as person:
        assert "The end." not in person.text
        await person.press("down")
        assert "The end." in person.text


async def test_the_coach_leads_to_a_costly_move_from_its_makers_side():
    sitting = sitting_of("blackjack", seats=1, hands=1, seed=1)
    while not sitting.driver.over:
        legal = sitting.match.legal_moves(0)
        sitting.play(0, "hit" if "hit" in legal else legal[0])
    async with showing(replay_of(sitting)) as person:
        await person.sees("The coach looked at")
        await person.click_on("Costly move")
        assert "“Stand” was better" in person.text
        assert "Seen by You" in person.text
