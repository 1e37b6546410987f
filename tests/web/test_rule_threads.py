"""A rule that never returns stops its own table, and nothing else."""

import asyncio
import random
import re
import signal
import sys
import time
from contextlib import closing
from threading import Barrier

import pytest

from tablekit import Match
from tablekit.driver import playtest
from tablekit.loading.discovery import find
from tablekit.web.rooms import history
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.rule_threads import RuleThreads
from tests.web.guests import Refused, party, play_out, save_of
from tests.web.servers import BRISK_COMMAND, PATIENCE, TROUBLE, Command, in_thread, until

HANGS = {"hangs": True}


def lines_at(comment):
    """How a report names the line with a comment, or the next, which is the loop's body."""
    source = TROUBLE.read_text("utf-8").splitlines()
    number = next(n for n, line in enumerate(source, 1) if comment in line)
    return rf"at trouble.py, line ({number}|{number + 1}), in"


def is_looping():
    return any(f.f_code.co_filename == str(TROUBLE) for f in sys._current_frames().values())


@pytest.mark.parametrize(
    ("how", "comment"),
    [
        ("loop", "Never ends"),
        ("later", "Never decides"),
        ("swallow", "Never gives in"),
        ("sleep", "Never wakes"),
    ],
)
def test_it_is_stopped_and_its_line_is_named_and_the_match_is_as_it_was(serve, how, comment):
    ann, bo = party(serve(rules=1.5), "trouble", options=HANGS)
    with pytest.raises(Refused, match=lines_at(comment)):
        ann.play(f"hang {how}")
    assert "stopped after 1.5 seconds" in bo.look().table["fault"]
    assert str(TROUBLE.parent) not in bo.table["fault"]
    until(lambda: how == "sleep" or not is_looping())
    assert (ann.play("wait").match["revision"], ann.table["fault"]) == (1, "")


def test_a_rule_that_loops_only_in_a_bots_thoughts_is_named_too(serve):
    (ann,) = party(serve(rules=1.5), "trouble", people=1, bot="curious", options=HANGS)
    ann.play("wait").wait_for(lambda guest: guest.table["fault"])
    assert re.search(lines_at("Never ends"), ann.table["fault"])


def test_a_stored_match_whose_rule_loops_opens_so_that_the_host_can_leave_it(tmp_path):
    path, source = tmp_path / "trouble.py", TROUBLE.read_text("utf-8")

    def serving(text, **details):
        path.write_text(text, "utf-8")
        return in_thread(tmp_path, Catalogue.of_one(find(path), [], {}), **details)

    with serving(source.replace('while table.counters["hung"]', "while False")) as site:
        ann, _ = party(site, "trouble", options=HANGS)
        ann.play("hang later")
    with serving(source, port=site.port, rules=1.5):
        ann = ann.again()
        assert re.search(lines_at("Never decides"), ann.table["fault"])
        assert ann.ask("lobby").ask("start").legal


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_meanwhile_other_tables_play_and_the_server_can_be_stopped(tmp_path, stop):
    with Command(TROUBLE, "--data", tmp_path, command=BRISK_COMMAND) as server:
        stuck, other = (party(server, "trouble", seed=None, options=HANGS)[0] for _ in range(2))
        stuck.send(type="move", turn=stuck.match["turn"], move="hang loop")
        assert other.play("wait").look().match["revision"] == 1
        server.process.send_signal(stop)
        assert server.process.wait(PATIENCE / 2) in (0, -stop)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
@pytest.mark.parametrize(("how", "stop"), [("regex", signal.SIGINT), ("hash", signal.SIGTERM)])
def test_a_rule_stuck_in_c_does_not_keep_the_server_from_stopping(tmp_path, home, how, stop):
    with Command(TROUBLE, "--data", tmp_path, command=BRISK_COMMAND) as server:
        ann, bo = party(server, "trouble", seed=None, options=HANGS)
        ann.play("wait")
        bo.look().send(type="move", turn=bo.match["turn"], move=f"hang {how}")
        until((home / "stuck").exists)
        server.process.send_signal(stop)
        server.process.wait(PATIENCE / 2)
        server.kill()
        server.start()
        assert (bo.again().match["revision"], bo.again().legal) == (1, bo.legal)


def test_no_replay_of_a_long_match_counts_against_the_time_for_a_move(serve, monkeypatch):
    def slowly(work):
        return lambda *given, **more: time.sleep(1.5) or work(*given, **more)

    ann, bo = guests = party(serve(rules=1), "goofspiel")
    monkeypatch.setattr(history, "summary_of", slowly(history.summary_of))
    monkeypatch.setattr(playtest, "quick_summary", slowly(playtest.quick_summary))
    monkeypatch.setattr(Match, "take_back", slowly(Match.take_back))
    ann.play("bid 1").ask("take_back", turn=ann.match["turn"])
    play_out(guests, random.Random(1))
    assert (bool(bo.match["result"]), bo.table["fault"]) == (True, "")
    assert '"summary"' in save_of(ann).text.splitlines()[-1]


def outcomes_of(threads, *works):
    """What comes of some work that is all asked for in one turn of the event loop."""
    together = asyncio.gather(*(threads.run(PATIENCE, w) for w in works), return_exceptions=True)
    return asyncio.wait_for(together, 2)


def test_all_work_is_answered_though_a_thread_that_was_relieved_takes_some():
    async def main():
        threads, both = RuleThreads(), Barrier(2, timeout=PATIENCE)

        def first():
            both.wait()
            time.sleep(0.02)
            return "first"

        def last():
            both.wait()
            return "last"

        await threads.run(PATIENCE, int)
        await asyncio.sleep(0.05)
        threads._start()  # As when work ends in the instant in which it is found to be slow.
        with closing(threads):
            return await outcomes_of(threads, first, last)

    assert asyncio.run(main()) == ["first", "last"]


def test_a_rule_whose_next_finds_nothing_fails_alone():
    async def main():
        with closing(RuleThreads()) as threads:
            return await outcomes_of(threads, lambda: next(iter(())), lambda: "another table's")

    error, other = asyncio.run(main())
    assert isinstance(error.__cause__, StopIteration) and other == "another table's"
