"""Published sites in Chromium. Python is slow to start there, so the tests share one visit.

With TABLEKIT_SITES=all, every bundled game is tried too.
"""

import json
import os
import random
import re
import zipfile

import pytest
from playwright.sync_api import expect

import tablekit as tk
from tests.web.phones import Phone, play_on
from tests.web.servers import until
from tests.web.site.sites import hosting, publish, tablekit, write_pirates

TROUBLE = """
import sys
import time

import attrs

import tablekit as tk

if sys.platform == "emscripten":  # Nobody here needs time to follow the bots.
    from tablekit.web.site.inside import tables

    tables._LIMITS = attrs.evolve(tables._LIMITS, pace=0, second_thoughts=0)

CARDS = tk.read_cards("trouble.xlsx")


@tk.hookimpl
def tablekit_game():
    return tk.About("trouble", summary="Slow, or stuck.", seats=(2,), rules="None.")


@tk.hookimpl
def tablekit_decks():
    return [tk.Deck(CARDS, "pile")]


@tk.hookimpl
def tablekit_zones():
    return [tk.Zone("pile", seen_by=tk.EVERYONE)]


@tk.action()
def wait(table, seat):
    table.pass_turn()


@tk.action()
def spin(table, seat):
    while sys.platform == "emscripten":
        pass


def slow(turn):
    time.sleep(3 * (sys.platform == "emscripten"))
    return turn.moves[0]


@tk.hookimpl
def tablekit_bots():
    return tk.Bots(own={"slow": slow}, default="slow")


@tk.hookimpl
def tablekit_phases():
    return [tk.Phase("turn", [wait, spin])]


@tk.hookimpl
def tablekit_win_condition():
    return lambda table: None
"""
ALL = pytest.mark.skipif(os.environ.get("TABLEKIT_SITES") != "all", reason="TABLEKIT_SITES=all")


class Visitor(Phone):
    """A phone at a site that lies under a path. Browsers trust 127.0.0.1 as they do HTTPS."""

    def __init__(self, browser, host, path, name="127.0.0.1"):
        super().__init__(browser, host)
        self.host, self.origin = host, f"http://{name}:{host.port}/"
        self.root = f"{self.origin}{path}/"

    def front_page(self):
        link = self.page.locator("a[href='?']")
        link.or_(self.page.locator(".home")).first.wait_for()
        if link.count():
            link.first.dispatch_event("click")
        return self

    def set_up(self, title, *players, **options):
        self.front_page().tap(f"Set up {title}")
        for seat, player in enumerate(players, 2):
            self.page.get_by_label(f"Player for seat {seat}").select_option(player)
        if options:
            self.page.get_by_text("Options").tap()
        for name, value in options.items():
            self.page.get_by_label(re.compile(f"^{name}", re.I)).fill(str(value))
            self.page.keyboard.press("Tab")
        return self

    def start(self):
        self.tap("Start")
        self.page.wait_for_selector(".match, .cover")
        return self

    def download(self, name, folder):
        with self.page.expect_download() as download:
            self.page.get_by_text(name, exact=True).first.tap()
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def table(self):
        """The cards in sight, once it is this seat's turn."""
        self.wait_for_turn()
        return self.labels(".felt .card")

    @property
    def revision(self):
        return int(self.page.locator(".match[data-revision]").get_attribute("data-revision"))

    def move(self):
        """Tap until a move has been made."""
        self.wait_for_turn()
        before, rng = self.revision, random.Random(1)
        until(lambda: self.tap_something(rng) and self.revision > before)

    def _note_request(self, request):
        if not request.url.startswith((self.root, f"blob:{self.origin}", "data:")):
            self.faults.append(f"it asked for {request.url}")


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """A designer's folder, with two games of their own and a bot trained for one."""
    from openpyxl import Workbook

    folder = tmp_path_factory.mktemp("studio")
    game = write_pirates(folder / "pirates")
    (folder / "trouble.py").write_text(TROUBLE)
    book = Workbook()
    for row in (["name", "points"], ["Anvil", 7]):
        book.active.append(row)
    book.save(folder / "trouble.xlsx")
    trained = tablekit("train", game, "--seconds", 1, "--jobs", 1, home=folder / "home")
    assert trained.returncode == 0, trained.stderr
    return folder


def publish_games(studio):
    games = "couch-skeletons", "compatibility", studio / "pirates/game.py", studio / "trouble.py"
    publish(*games, out=studio / "www/some/games", home=studio / "home", cwd=studio)


@pytest.fixture(scope="module")
def visit(browser, studio):
    publish_games(studio)
    with hosting(studio / "www") as host:
        visitor = Visitor(browser, host, "some/games").open()
        expect(visitor.page.get_by_role("progressbar")).to_be_visible()
        expect(visitor.page.get_by_role("progressbar")).to_be_hidden(timeout=120_000)
        yield visitor
        visitor.context.close()


@pytest.fixture
def visitor(visit):
    yield visit.front_page()
    faults, visit.faults = visit.faults, []
    assert faults == []


def test_couch_skeletons_is_played_to_the_end_then_looked_through_and_reported(visitor, tmp_path):
    asked = len(visitor.host.asked)
    visitor.set_up("Couch Skeletons", "hard", highest=5, patience=4).start().wait_for_turn()
    visitor.tap("Hint")
    visitor.tap("Do it")
    play_on([visitor], random.Random(1))
    assert not [path for path in visitor.host.asked[asked:] if "numpy" in path]

    outcome, save = visitor.page.locator(".outcome"), visitor.download("Download", tmp_path)
    winners = tk.resume(save).result.winners
    assert ("Player 1" in outcome.inner_text()) == (0 in winners)
    assert "Game over" in tablekit("replay", save, "--plain", home=tmp_path).stdout

    visitor.page.locator(".tally button").tap()
    visitor.page.get_by_role("link", name="Replay match 1").tap()
    # A slow machine has time for only some choices, and a lesson on the first hides the summary.
    verdict = re.compile(r"The coach looked at (\d+ of )?Player 1's|was costly")
    expect(visitor.page.locator(".coach")).to_contain_text(verdict)
    visitor.tap("Next move")
    expect(visitor.page.locator(".stepper")).to_contain_text("1 / ")
    visitor.page.get_by_role("link", name="Table").tap()
    visitor.front_page().page.get_by_label("Your note").fill("The couch is <b>too</b> short 🛋")
    bundle = visitor.download("Download my matches", tmp_path)
    assert zipfile.ZipFile(bundle).read(save.name).startswith(save.read_bytes()[:500])
    report = tablekit("report", bundle, "--game", "couch-skeletons", "--json", home=tmp_path)
    figures = json.loads(report.stdout)
    assert figures["games"] == 1
    assert [note["text"] for note in figures["notes"]] == ["The couch is <b>too</b> short 🛋"]


def test_compatibility_is_played_to_the_end_on_ones_own_topics(visitor, tmp_path):
    visitor.set_up("Compatibility", track="2,2", rounds=1)
    visitor.page.get_by_text("Your own topics", exact=True).tap()
    visitor.page.get_by_role("textbox", name="Your own topics").fill("Grandma's attic")
    visitor.start()
    expect(visitor.page.locator(".headline")).to_contain_text("Grandma's attic")
    play_on([visitor], random.Random(1))
    assert tk.resume(visitor.download("Download", tmp_path)).result


def test_a_card_shown_large_is_put_away_with_its_table(visitor):
    visitor.set_up("Couch Skeletons").start().wait_for_turn()
    visitor.page.locator(".own .card").last.click(button="right")
    expect(visitor.page.get_by_role("dialog")).to_be_visible()
    visitor.front_page()
    expect(visitor.page.get_by_role("dialog")).to_have_count(0, timeout=10_000)


def test_two_people_pass_one_device_and_neither_sees_the_others_hand(visitor):
    visitor.set_up("Pirates", "a person")
    visitor.page.get_by_label("Name for seat 2").fill("Bo")
    visitor.page.get_by_label("Matches").select_option("Best of 3")
    visitor.page.get_by_label("Name for seat 2").blur()
    visitor.start()
    for name in ("Player 1", "Bo") * 3:
        expect(visitor.page.locator(".cover h1")).to_have_text(f"Pass to {name}")
        assert visitor.labels(".card") == []
        visitor.tap(f"I am {name}")
        expect(visitor.page.locator(".own")).to_contain_text(name)
        assert set(visitor.labels(".others .card")) <= {"face down"}
        visitor.move()
    visitor.tap("Next match")
    expect(visitor.page.locator(".cover h1")).to_have_text("Pass to Player 1")


def test_the_table_answers_while_a_slow_bot_thinks(visitor):
    def is_answered_first():
        visitor.front_page().tap("Play Trouble")
        assert visitor.table()[0].startswith("Anvil")  # From a workbook.
        visitor.tap("Wait")
        visitor.tap("Players")
        visitor.page.get_by_label("Time for a move").select_option("5 min")
        expect(visitor.page.get_by_text("After that, a bot moves")).to_be_visible()
        revision = visitor.revision
        visitor.tap("Close")
        return revision == 1

    until(is_answered_first)  # On a busy machine, the bot may be quicker than our taps.


@ALL
def test_a_match_goes_on_under_changed_rules_and_says_so(visitor, studio):
    visitor.tap("Play Pirates")
    visitor.move()
    loot = studio / "pirates/loot.py"
    loot.write_text(loot.read_text().replace("return", "return 2 *"))
    publish_games(studio)
    visitor.page.reload()
    expect(visitor.page.locator(".notice")).to_contain_text("The game has changed")
    visitor.move()


@ALL
def test_a_rule_that_loops_is_stopped_and_named(visitor):
    visitor.tap("Play Trouble")
    visitor.tap("Spin")
    expect(visitor.page.locator(".notice")).to_contain_text(re.compile("stopped.*trouble.py.*spin"))
    visitor.faults.clear()


def test_a_file_game_with_a_trained_bot_survives_a_reload_offline_and_a_new_version(
    visitor, studio, tmp_path
):
    host, page = visitor.host, visitor.page
    assert not [path for path in host.asked if "numpy" in path]
    visitor.set_up("Pirates", "trained").start()
    visitor.move()
    before = visitor.table()
    assert [path for path in host.asked if "numpy" in path]

    host.is_down = True
    page.reload()
    assert visitor.table() == before
    until(lambda: page.locator(".own .card img[src]").count())
    assert page.locator(".own .card").first.evaluate(COLOUR) in ("gold", "brown")
    visitor.move()
    until(lambda: visitor.revision == 4)
    expect(page.locator(".notice")).to_have_count(0)
    host.is_down = False

    cards = studio / "pirates/cards.csv"
    original = cards.read_text()
    cards.write_text(original.replace("Gold,6,3", "Gold,6,4"))
    publish_games(studio)
    cards.write_text(original)
    visitor.page = visitor.context.new_page()
    visitor.open()
    expect(page.get_by_text("The game is open in another tab.")).to_be_visible()
    page.close()
    expect(visitor.page.get_by_role("status")).to_contain_text("cards of pirates have changed")
    match = tk.resume(visitor.download("Download", tmp_path), studio / "pirates/game.py")
    assert len(match.history) == 4 and not match.result


# Which of the two photos shows in the middle of a card's drawing.
COLOUR = """async card => {
    const image = card.querySelector("img"), pen = new OffscreenCanvas(9, 9).getContext("2d");
    await image.decode();
    pen.drawImage(image, 0, 0, 9, 9);
    const [red, green, blue] = pen.getImageData(4, 4, 1, 1).data;
    return blue > 80 || red < 140 ? "neither" : green > 150 ? "gold" : "brown";
}"""


@ALL
@pytest.mark.timeout(1_200)
def test_every_bundled_game_makes_some_moves_over_plain_http(browser, tmp_path):
    publish(out=tmp_path / "www/library", home=tmp_path)
    with hosting(tmp_path / "www") as host:
        visitor, rng = Visitor(browser, host, "library", "table.test").open(), random.Random(1)
        warnings = []
        visitor.page.on("console", lambda message: warnings.append(message.text))

        def has_moved():
            visitor.tap_something(rng)
            return visitor.revision >= 3 or visitor.is_over

        for game in tk.games():
            visitor.front_page().tap(f"Play {game.title}")
            until(has_moved)
        visitor.front_page()
        with zipfile.ZipFile(visitor.download("Download my matches", tmp_path)) as bundle:
            bundle.extractall(tmp_path / "saves")
        visitor.context.close()
    matches = [tk.resume(save) for save in (tmp_path / "saves").iterdir()]
    assert sorted(m.game.name for m in matches if m.history) == [game.name for game in tk.games()]
    assert visitor.faults + warnings == []
