"""`tablekit play` with no game."""

import pytest

import tablekit
from tablekit.bots.roster import default_bot
from tablekit.core.players import Player
from tablekit.loading.discovery import Installed, installed
from tablekit.loading.kinds import by_kind, facts_of
from tablekit.terminal.screen.pages.menu import MainMenu
from tests.driving import BUNDLED
from tests.terminal.screen.piloting import showing, sitting_of

pytestmark = pytest.mark.anyio
TALL = (100, 160)


def a_few():
    """Games that fit on one screen, however many are installed."""
    names = sorted([*BUNDLED, "bone-toss", "jack-of-diamonds"])
    return Installed({name: installed(name).plugins[name] for name in names}, {})


async def test_every_installed_game_is_offered_and_enter_is_enough_to_start():
    async with showing(MainMenu(installed()), TALL) as person:
        for heading, games in by_kind(tablekit.games()).items():
            below = " ".join(person.text.partition(heading)[2].split())
            assert [a for a in games if f"{a.title} {facts_of(a)}" not in below] == []
    async with showing(MainMenu(a_few())) as person:
        await person.press("down", "enter")
        await person.sees("Seat 2")
        plan = await person.ending("enter")
    assert plan.game.name == a_few().games[1].name
    assert plan.game.options == tablekit.load(plan.game.name).options
    assert plan.players[:2] == (Player("You"), Player("Bot", default_bot(plan.game)))


async def test_players_options_and_house_rules_can_be_chosen():
    async with showing(MainMenu(a_few())) as person:
        await person.click_on("Couch Skeletons")
        await person.sees("Seat 2")
        await person.click_on("name")
        await person.press(*"[b]Al", "down", "enter", "home", "enter")
        await person.sees("name")
        await person.press("down", *"Bo")
        await person.press("down", "right", "down", *"12", "down", "down", "right")
        await person.press(*["down"] * 4, "right")
        await person.click_on("Start")
        plan = await person.ending()
    assert plan.players == (Player("[b]Al"), Player("Bo"))
    assert (plan.best_of, plan.game.options.highest, plan.game.options.wrap) == (3, 12, True)
    assert [rule.name for rule in plan.game.house_rules] == ["bone-toss"]


async def test_more_players_get_more_seats():
    async with showing(MainMenu(a_few())) as person:
        await person.click_on("Crazy Eights")
        await person.sees("Seat 4")
        assert "Seat 5" not in person.text
        await person.press("down", "down", "right")
        await person.sees("Seat 5")
        await person.click_on("Start")
        assert (await person.ending()).game.seats == 5


async def test_a_wrong_option_is_explained_and_the_form_is_kept():
    async with showing(MainMenu(a_few())) as person:
        await person.click_on("Hearts")
        await person.sees("target")
        await person.click_on("100")
        await person.press(*"[/]", "enter")
        assert "option target takes a whole number" in person.text
        assert "Seat 4" in person.text
        await person.press("escape")
        await person.sees("What shall we play?")


def begun(name, **how):
    sitting = sitting_of(name, **how)
    for seat in sitting.match.to_act[:1]:
        sitting.play(seat, sitting.match.legal_moves(seat)[0])
    return sitting


async def test_an_unfinished_match_can_be_gone_on_with():
    sitting = begun("goofspiel", people="[i]Zoe")
    async with showing(MainMenu(installed())) as person:
        await person.click_on("[i]Zoe, 1 move")
        assert (await person.ending()) == sitting.journal.path


async def test_only_saves_worth_resuming_are_offered():
    begun("golf")  # It is a file, which the menu cannot open.
    begun("goofspiel", people="")
    sitting_of("goofspiel")
    with begun("hearts").journal.path.open("a") as damaged:
        damaged.write('{"seat": 0, "move": "fly"}\n')
    async with showing(MainMenu(installed())) as person:
        assert "saved" not in person.text


async def test_with_flags_for_the_rest_it_asks_only_for_the_game():
    async with showing(MainMenu(a_few(), name_only=True)) as person:
        await person.click_on("Goofspiel")
        assert (await person.ending()) == "goofspiel"


async def test_without_colour_it_still_shows_where_you_are(monkeypatch):
    def marked():
        return "".join(text for text, style in person.drawing if "underline" in style.split())

    monkeypatch.setenv("NO_COLOR", "1")
    async with showing(MainMenu(a_few())) as person:
        await person.press("down")
        assert [a.title for a in a_few().games if a.title in marked()] == [a_few().games[1].title]
        await person.press("enter")
        await person.until(lambda: "Start" in marked())
        await person.press("down", "down")
        assert marked().strip() == "2"
