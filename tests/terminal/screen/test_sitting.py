"""An evening at the table: bots, pauses, pages, series, preferences and failures."""

import threading

import pytest

import tablekit
from tablekit.core.errors import BadInput, GameError
from tablekit.driver.jobs import BotJob
from tablekit.terminal.screen.drawing.palette import DARK, LIGHT
from tablekit.terminal.screen.pages import thinking
from tablekit.terminal.screen.pages.table import TableScreen
from tablekit.terminal.session.preferences import PACES, Preferences
from tablekit.terminal.session.session import Awaiting
from tablekit.terminal.session.sitting import Sitting
from tests.terminal.screen.piloting import at_table, showing, sitting_of

pytestmark = pytest.mark.anyio


async def finish(person):
    while person.stage is not Awaiting.OVER:
        await person.press(*["right"] * (not person.selection.cursor), "enter")
        await person.wait()


@pytest.fixture
def gate(monkeypatch):
    """Whoever thinks does not finish until this is set."""
    opened, think = threading.Event(), BotJob.__call__
    monkeypatch.setattr(BotJob, "__call__", lambda job: opened.wait() and think(job))
    yield opened
    opened.set()


async def test_the_table_answers_while_a_bot_thinks_and_drops_a_stale_thought(gate):
    async with at_table("goofspiel") as person:
        await person.press("enter")
        assert "greedy is thinking" in person.text
        await person.press("ctrl+z")
        assert "Your turn" in person.text
        gate.set()
        await person.press("ctrl+t")
        await person.sees("Hint:")
        assert person.match.history == ((0, "bid 1"), (0, None))


async def test_while_a_bot_thinks_a_shared_table_shows_nobodys_hand(gate):
    async with at_table("crazy-eights", people="Ann,Bo") as person:
        for seat in 0, 1:
            await person.press("space")
            hand = [
                person.screen.cast.front(c).label
                for c in person.match.view(seat).zones[f"hand:{seat}"]
            ]
            assert all(label in person.text for label in hand)
            while person.stage is Awaiting.TURN:
                await person.make(person.match.legal_moves(seat)[0])
            if person.stage is Awaiting.REVIEW:
                await person.click_on("Done")
        assert "greedy 1 is thinking" in person.text
        held = [card for seat in range(4) for card in person.match.view(seat).zones[f"hand:{seat}"]]
        assert [card for card in held if person.screen.cast.front(card).label in person.text] == []


async def test_a_hint_that_comes_after_the_move_is_dropped(gate):
    async with at_table("compatibility") as person:
        await person.press("ctrl+t", "enter")
        gate.set()
        await person.until(lambda: all(t.name != "thought" for t in threading.enumerate()))
        assert "Hint:" not in person.text


async def test_bots_move_at_the_chosen_pace_which_is_remembered(monkeypatch):
    asked, start = [], thinking.Thought.__init__

    def spy(thought, think, seconds):
        asked.append(seconds)
        start(thought, think, 0)

    monkeypatch.setattr(thinking.Thought, "__init__", spy)
    async with at_table("bust") as person:
        await person.press("ctrl+s", "enter")
        await person.wait()
    assert asked == [PACES["slow"]] * 3
    assert Preferences.read().pace == "slow"


async def test_a_finished_trick_stays_until_it_has_been_seen():
    async with at_table("hearts", passing="none") as person:
        await person.press("enter")
        await person.wait()
        trick = [move.split()[1][:-1] for _, move in person.match.history]
        await person.press("ctrl+t", "left", "ctrl+l", "escape")
        assert "took the trick" in person.text
        assert len(person.match.history) == 4
        assert [card.name[:-1] for card in person.selection.moment.view.zones["trick"]] == trick
        await person.press("enter")
        assert person.stage is not Awaiting.PAUSE


async def test_each_team_is_revealed_in_turn():
    async with at_table("compatibility", double_up=False, first=1) as person:
        await person.press(*["enter"] * 4)
        await person.wait()
        assert "You & greedy 2 scored" in person.text
        assert "greedy 1 & greedy 3 scored" not in person.text
        await person.click_on("baby")
        assert "greedy 1 & greedy 3 scored" in person.text


async def test_a_table_of_bots_plays_by_itself():
    async with at_table("veto", people="") as person:
        await person.sees("won!")


async def test_the_rules_open_only_the_first_time_and_hold_the_bots():
    Preferences("instant").write()
    sitting = sitting_of("hearts", passing="none")
    assert sitting.match.to_act != (0,)
    async with showing(TableScreen(sitting)) as person:
        await person.sees("Everyone plays a card, following suit")
        await person.press("r")
        assert "Before each hand, pass three cards" in person.text
        await person.press("escape")
        assert not person.match.history
        await person.press("enter")
        await person.sees("Your turn")
    async with at_table("hearts") as person:
        assert "How to play" not in person.text


async def test_the_log_opens_at_its_end_and_goes_back_to_the_start():
    async with at_table("goofspiel") as person:
        await finish(person)
        await person.press("ctrl+l")
        last = person.match.view(0).zones["gone"][-1].name
        await person.sees(f"The bids for {last}")
        await person.press("home")
        await person.sees(f"A prize of {person.match.view(0).zones['gone'][0].name} came up")


async def test_a_series_shows_its_score_and_ends_with_a_rematch():
    async with at_table("bust", seats=2, best_of=3) as person:
        first = person.screen.sitting
        assert "Best of 3 · You: 0  greedy: 0" in person.text
        await finish(person)
        while not first.driver.over:
            await person.click_on("Next game")
            await person.wait()
            await finish(person)
        assert "Best of 3 · You: {}  greedy: {}".format(*first.driver.series.wins) in person.text
        assert "The series is over." in person.text and "The series is over." in first.farewell()
        await person.click_on("Play again")
        second = person.screen.sitting
        assert "Best of 3 · You: 0  greedy: 0" in person.text
        assert second.journal.path != first.journal.path
        assert second.driver.seed != first.driver.seed


async def test_rematches_are_tallied():
    async with at_table("bust", seats=2) as person:
        await finish(person)
        won = [int(seat in person.match.result.winners) for seat in (0, 1)]
        await person.click_on("Play again")
        assert "Games won · You: {}  greedy: {}".format(*won) in person.text


async def test_quitting_saves_and_resuming_shows_no_old_pause():
    async with at_table("goofspiel") as person:
        await person.press("enter")
        await person.sees("The bids for")
        await person.press("enter")
        await person.ending("ctrl+q")
    path = person.screen.sitting.journal.path
    assert person.screen.sitting.farewell() == f"Saved. To go on: tablekit resume {path}"
    assert tablekit.resume(path).history == person.match.history
    async with showing(TableScreen(Sitting.resume(path))) as person:
        assert person.stage is Awaiting.TURN


@pytest.mark.parametrize("part", ["move 0", "move 1", "prompt", "stuck"])
async def test_a_fault_in_a_game_ends_the_app_with_its_message(part):
    async with at_table("oddities", broken=part, bot="random") as person:
        await person.press(*"burn c2")
        assert isinstance(await person.ending("enter"), GameError)


async def test_a_save_that_cannot_be_written_ends_the_app_with_its_message():
    async with at_table("goofspiel") as person:
        person.screen.sitting.journal.path.unlink()
        failure = await person.ending("enter")
    assert isinstance(failure, BadInput) and "cannot write the save" in str(failure)


async def test_markup_and_escape_codes_stay_text():
    Preferences("instant").write()
    sitting = sitting_of("oddities", people="[/]Al[b]", bot="random")
    async with showing(TableScreen(sitting), (120, 40)) as person:
        await person.sees("How to play [/]Odd[b]ities")
        assert "[bold]markup[/]" in person.text
        await person.press("enter")
        await person.walk_to(next(s for s in person.selection.regions if s.value == "c1"))
        await person.press("escape")
        for words in "[/]Al[b]", "Do [i]something[/i].", "[red]x[/] [@click=app.quit]y ?[2J":
            assert words in person.text
        await person.type("call 1")
        await person.press("ctrl+l")
        assert "[/]Al[b]: call 1" in person.text


async def test_the_felt_follows_the_terminal_until_a_colour_is_chosen(monkeypatch):
    monkeypatch.setenv("COLORFGBG", "0;15")
    for before, after in (LIGHT, DARK), (DARK, LIGHT):
        async with at_table("hearts") as person:
            assert before.felt in person.app.export_screenshot()
            await person.type("colours")
            assert after.felt in person.app.export_screenshot()


async def test_without_colour_nothing_is_coloured_and_the_cursor_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with at_table("compatibility") as person:
        await person.press("right")
        segments = [s for strip in person.screen._compositor.render_strips() for s in strip]
    colours = {c for s in segments if s.style for c in (s.style.color, s.style.bgcolor) if c}
    assert all(colour.is_default for colour in colours)
    assert [s.text.strip() for s in segments if s.style and s.style.reverse] == ["🎈 balloon"]


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe\x00", b"[1]", b"[" * 100_000, b'{"pace": [], "light": 3, "known": 7}'],
    ids=["empty", "binary", "a list", "too deep", "wrong types"],
)
def test_damaged_preferences_are_the_defaults(home, content):
    (home / "preferences.json").write_bytes(content)
    assert Preferences.read() == Preferences()


def test_preferences_that_cannot_be_stored_are_done_without(home):
    (home / "preferences.json").unlink()
    (home / "preferences.json").mkdir()
    Preferences("slow").write()
    assert Preferences.read() == Preferences()
