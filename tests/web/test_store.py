"""Nothing is lost: not to a kill, a full disk, a changed game or a later release."""

import asyncio
import random
import re
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import StringIO
from pathlib import Path
from types import NoneType

import pytest
from websockets.exceptions import ConnectionClosed

import tablekit
from tablekit import BadInput
from tablekit.loading.discovery import find
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.storage.database import FILE, Database, StoreError
from tablekit.web.storage.store import Store
from tests.driving import run
from tests.toys import TOYS
from tests.web.guests import Guest, Refused, fetch, host_of, log_of, party, said
from tests.web.servers import Command, in_thread, until

KILLS = 6
SCHEMA_1 = Path(__file__).with_name("schemas") / "1.sqlite3"


class Foursome:
    """Plays Hearts as fast as the server answers, and notes each move that is acknowledged."""

    def __init__(self, server, rng):
        self.guests, self.rng = party(server, "hearts", seed=None), rng
        self.acknowledged, self.in_flight = [], None

    def play(self):
        with suppress(ConnectionClosed, OSError, Refused):
            while True:
                for guest in self.guests:
                    guest.wait_for(lambda each: each.match["revision"] == len(self.acknowledged))
                seat = self.rng.choice([n for n, guest in enumerate(self.guests) if guest.legal])
                mover = self.guests[seat]
                self.in_flight = (seat, mover.match["turn"], self.rng.choice(mover.legal))
                self.send()

    def send(self):
        seat, turn, move = self.in_flight
        self.guests[seat].ask("move", turn=turn, move=move)
        self.acknowledged.append((seat, move))
        self.in_flight = None

    def come_back(self):
        self.guests = [guest.again() for guest in self.guests]
        assert [guest.table["seat"] for guest in self.guests] == [0, 1, 2, 3]
        unacknowledged = self.guests[0].match["revision"] - len(self.acknowledged)
        assert unacknowledged in ((0, 1) if self.in_flight else (0,))
        if self.in_flight:
            self.send()


def test_a_server_killed_at_random_moments_loses_no_acknowledged_move(tmp_path):
    rng = random.Random(1)
    with Command("--data", tmp_path) as server, ThreadPoolExecutor() as threads:
        tables = [Foursome(server, random.Random(number)) for number in range(3)]
        for _ in range(KILLS):
            before = len(tables[0].acknowledged)
            playing = [threads.submit(table.play) for table in tables]
            until(lambda before=before: len(tables[0].acknowledged) > before)
            time.sleep(rng.uniform(0, 0.1))  # The random moment.
            server.kill()
            for each in playing:
                each.result()
            server.start()
            for table in tables:
                table.come_back()
    with closing(Store.open(tmp_path)) as store:
        for table in tables:
            steps = asyncio.run(store.match(table.guests[0].code, 1)).steps
            assert [(seat, move) for seat, move, *_ in steps] == table.acknowledged


def test_a_restart_brings_back_the_lobby_the_picks_and_what_has_been_done(tmp_path):
    with in_thread(tmp_path) as site:
        host = host_of(site, "compatibility", seats=6, options={"topics": ["Tea"]})
        host.ask("sit", name="Ann 🎈", seat=4).ask("give", seat=1, bot="easy")
        ann, _ = party(site, "compatibility", seats=2)
        turn = ann.play("pick owl").play("pick cat").match["turn"]
        ann.ask("rearrange", turn=turn, moves=["pick cat", "pick owl"])
    with in_thread(tmp_path, port=site.port):
        assert host.again().table == host.table
        back = ann.again().ask("rearrange", turn=turn, moves=["pick cat", "pick owl"])
        assert (back.scene, back.match["turn"]) == (ann.scene, ann.match["turn"])
        assert log_of(back.frames) == log_of(ann.frames)


def test_a_move_that_cannot_be_stored_is_refused_and_seen_by_nobody(serve):
    site = serve()
    ann, bo = party(site, "goofspiel")
    database = site.registry.services.store.database._connection
    database.execute("PRAGMA query_only = ON")
    with pytest.raises(Refused, match="database failed"):
        ann.play("bid 1")
    assert bo.look().match["revision"] == 0
    database.execute("PRAGMA query_only = OFF")
    assert ann.play("bid 1").taken == ["bid 1"]


def test_writes_that_share_a_flush_stand_or_fall_each_by_itself(tmp_path):
    def adding(*codes):
        return database.write(*(("INSERT INTO tables VALUES (?, '', '', 0)", [c]) for c in codes))

    async def race():
        writes = adding("A"), adding("B", "A"), adding("C")
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
        return list(map(type, outcomes)), await database.read("SELECT code FROM tables")

    with closing(Database.open(tmp_path)) as database:
        assert asyncio.run(race()) == ([NoneType, StoreError, NoneType], [("A",), ("C",)])


def test_a_write_that_nobody_waits_for_any_more_is_made_and_holds_up_no_other(tmp_path):
    async def race():
        insert = "INSERT INTO tables VALUES (?, '', '', 0)"
        one, other = (asyncio.create_task(database.write((insert, [code]))) for code in "AB")
        await asyncio.sleep(0)
        one.cancel()
        await other
        return await database.read("SELECT code FROM tables")

    with closing(Database.open(tmp_path)) as database:
        assert asyncio.run(race()) == [("A",), ("B",)]


def test_a_match_waits_unharmed_while_its_game_is_changed_or_not_on_offer(tmp_path):
    path, source = tmp_path / "golf.py", TOYS["golf"].read_text("utf-8")

    def serving(text, port=0):
        path.write_text(text, "utf-8")
        return in_thread(tmp_path, Catalogue.of_one(find(path), [], {}), port=port)

    with serving(source) as site:
        (ann,) = party(site, "golf")
        ann.play("turn")
    for changed, reason in [
        (source.replace("seats=1", "seats=1, version=2"), "version 1 of the rules"),
        (source.replace("@action(says", '@action("flip", says'), "rules have changed"),
        (source.replace('"golf"', '"putting"'), "there is no game on this server called 'golf'"),
    ]:
        with serving(changed, site.port), pytest.raises(Refused, match=reason):
            ann.again()
    with serving(source, site.port):
        assert ann.again().scene == ann.scene


@pytest.mark.filterwarnings("ignore:this match began without")
def test_a_match_from_when_a_rule_needed_its_hook_goes_on_without_that_rule(tmp_path):
    path, source = tmp_path / "golf.py", TOYS["golf"].read_text("utf-8")
    path.write_text(source, "utf-8")
    with in_thread(tmp_path, Catalogue.of_one(find(path), [], {})) as site:
        (ann,) = party(site, "golf")
        ann.play("turn")
    with closing(sqlite3.connect(tmp_path / FILE)) as database, database:
        database.execute("UPDATE matches SET header = json_remove(header, '$.ignores')")
    path.write_text(f"{source}\n@rule('turn', 'no')\ndef never(table, seat): return False", "utf-8")
    with in_thread(tmp_path, Catalogue.of_one(find(path), [], {}), port=site.port):
        assert ann.again().scene == ann.scene


def test_a_solitaire_that_an_early_release_found_stuck_is_still_lost(tmp_path):
    catalogue = Catalogue.of_one(find(TOYS["golf"]), [], {})
    with in_thread(tmp_path, catalogue) as site:
        (ann,) = party(site, "golf")
        ann.play("turn")
    with closing(sqlite3.connect(tmp_path / FILE)) as database, database:
        early = "header = json_remove(header, '$.ignores')"
        database.execute(f"UPDATE matches SET finished = 1, {early}")
    with in_thread(tmp_path, catalogue, port=site.port):
        assert ann.again().match["result"]["winners"] == []


def aged(folder):
    """Make a database look as if nobody had used it for decades."""
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        database.execute("UPDATE tables SET touched = 0")


def test_an_old_database_loses_nothing_unless_its_owner_asks(tmp_path):
    shutil.copy(SCHEMA_1, tmp_path / FILE)
    for words, status in [((), 200), (("--keep-days", 30), 404)]:
        aged(tmp_path)
        with Command("hearts", "--data", tmp_path, *words) as server:
            Guest(server, server.code)  # By now it has tidied up.
        with in_thread(tmp_path) as site:
            assert fetch(site, "api/tables/CCCCCC/saves/1").status_code == status


def test_an_owners_limit_runs_from_the_last_move_and_spares_a_table_in_use(tmp_path):
    with in_thread(tmp_path) as site:
        (played, _), (abandoned, _) = party(site, "goofspiel"), party(site, "goofspiel")
        watched = host_of(site, "hearts")
    aged(tmp_path)
    with in_thread(tmp_path, port=site.port):
        played.again().play("bid 1")
    with closing(Store.open(tmp_path)) as store:
        asyncio.run(store.expire(3_600, [watched.code]))
        left = asyncio.run(store.database.read("SELECT code FROM tables"))
        assert {code for (code,) in left} == {played.code, watched.code}
        assert asyncio.run(store.match(abandoned.code, 1)) is None


def test_a_database_of_schema_1_opens_whole(tmp_path):
    shutil.copy(SCHEMA_1, tmp_path / FILE)
    with in_thread(tmp_path) as site:
        waiting = Guest(site, "BBBBBB", "A" * 32)
        assert (waiting.names, waiting.table["is_host"]) == (["", "Zoë", "", "", "", ""], True)
        assert waiting.table["options"] == {"topics": ["Tea", "Rain"], "double_up": True}
        assert waiting.table["seats"][0]["bot"] == "easy"

        playing = Guest(site, "CCCCCC", "B" * 32)
        assert (playing.table["seat"], playing.match["number"], playing.taken) == (1, 2, ["bid 9"])
        playing.ask("move", turn="2.0", move="bid 4")
        assert playing.match["revision"] == 3
        first = tablekit.resume(StringIO(fetch(site, "api/tables/CCCCCC/saves/1").text))
        assert (len(first.history), first.result.scores) == (26, (46, 32))
        assert [each["wins"] for each in playing.table["evening"]] == [1, 0]


def test_a_released_database_keeps_its_topics_in_mid_match_and_its_changes_of_player(tmp_path):
    shutil.copy(SCHEMA_1.with_stem("1-topics"), tmp_path / FILE)
    for _ in range(2):  # The second time, it is of the latest schema.
        with in_thread(tmp_path) as site:
            cy = Guest(site, "BVGCFG", "C" * 32)
            topics = re.findall(r'rolled a \d: "(\w+)"', " ".join(said(cy)))
            assert topics == ["Mud", "Mud", "Rain", "Mud", "Fog", "Rain"]
            assert (cy.scene["own"]["name"], len(cy.legal), len(cy.table["word"])) == ("Cy", 52, 9)
            assert sum("changed hands" in line for line in said(cy)) == 1


def test_a_database_of_schema_2_opens_whole(tmp_path):
    shutil.copy(SCHEMA_1.with_stem("2"), tmp_path / FILE)
    with in_thread(tmp_path) as site:
        bo = Guest(site, "DDDDDD", "D" * 32)
        assert (bo.table["series"]["wins"], bo.table["move_seconds"]) == ([1, 0], 3_600)
        assert (bo.table["notice"], bo.taken) == ("Ann is waiting for you.", ["bid 5"])
        assert "Ann left the seat to a bot" in said(bo)
        assert [claim["name"] for claim in Guest(site, bo.code, "E" * 32).table["claims"]] == [
            "Eve"
        ]


def test_a_damaged_table_is_named_as_such_and_spoils_no_other(tmp_path):
    shutil.copy(SCHEMA_1, tmp_path / FILE)
    with closing(sqlite3.connect(tmp_path / FILE)) as database, database:
        database.execute("UPDATE matches SET header = '{'")
    with in_thread(tmp_path) as site:
        with pytest.raises(Refused, match="this table is damaged"):
            Guest(site, "CCCCCC")
        assert "Zoë" in Guest(site, "BBBBBB").names


def newer(path):
    Store.open(path.parent).close()
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def foreign(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def torn(path):
    whole = SCHEMA_1.read_bytes()
    path.write_bytes(whole[:4_096] + b"\xff" * (len(whole) - 4_096))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "from a newer tablekit (schema 99)"),
        (foreign, "some other program's database"),
        (torn, "the file is damaged"),
        (lambda path: path.write_text("Dear diary, " * 50), "the file is damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_refused_and_left_untouched(tmp_path, make, cause):
    make(tmp_path / FILE)
    before = (tmp_path / FILE).read_bytes()
    done = run("serve", "--data", tmp_path, "--port", 0)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {FILE: before}


def test_two_servers_cannot_share_a_database(serve, tmp_path):
    site = serve()
    done = run("serve", "--data", tmp_path / "data", "--port", 0)
    assert (done.returncode, "another server is using it" in done.stderr) == (2, True)
    assert host_of(site, "hearts").table["is_host"]


def test_a_read_only_database_is_refused_as_that(tmp_path, monkeypatch):
    Store.open(tmp_path).close()
    monkeypatch.setattr("os.access", lambda path, mode: path != tmp_path / FILE)  # Root may write.
    with pytest.raises(BadInput, match="it is read-only"):
        Store.open(tmp_path)
