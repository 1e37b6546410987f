"""`serve --share`, with a stand-in for cloudflared that contacts nothing.

The tests then speak to the server on loopback, with the headers that a tunnel would pass on.
"""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.driving import COMMAND
from tests.web.guests import Guest, fetch
from tests.web.servers import PATIENCE, Command, until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script")

NAME = "some-odd-words.trycloudflare.com"
STAND_IN = f"""#!{sys.executable}
import json, os, pathlib, sys, time

here = pathlib.Path(__file__).parent
settings = pathlib.Path(sys.argv[sys.argv.index("--config") + 1]).read_text()
facts = dict(pid=os.getpid(), words=sys.argv[1:], env=list(os.environ), settings=settings)
(here / "ran.json").write_text(json.dumps(facts))
print("2027-01-01T00:00:00Z INF Terms: https://www.cloudflare.com/website-terms/", file=sys.stderr)
if (here / "offline").exists():
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no host')
print("2027-01-01T00:00:01Z INF |  https://{NAME}  |", file=sys.stderr)
print("2027-01-01T00:00:02Z INF More than a pipe holds.\\n" * 5_000, file=sys.stderr)
while not (here / "dead").exists():
    time.sleep(0.05)
sys.exit("2027-01-01T00:09:00Z ERR no more connections active and exiting")
"""


@pytest.fixture(autouse=True)
def stand_in(tmp_path, monkeypatch):
    """It is all that is on the PATH, so the real program can never be run."""
    (program := tmp_path / "cloudflared").write_text(STAND_IN)
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TUNNEL_NAME", "the-owners-own")
    return program


def ran(stand_in):
    return json.loads(stand_in.with_name("ran.json").read_text())


def through(address, **more):
    return {"Host": NAME, "Origin": f"https://{NAME}", "CF-Connecting-IP": address, **more}


def test_only_those_with_the_link_get_in_and_each_visitor_has_limits_of_their_own(stand_in):
    with Command("--share") as server:
        assert server.link == f"https://{NAME}/{server.code}" and "█" in server.printed
        facts = ran(stand_in)
        assert facts["words"][-2:] == ["--url", f"http://127.0.0.1:{server.port}"]
        assert "TUNNEL_NAME" not in facts["env"] and "ingress" not in facts["settings"]

        def status(route, address, **more):
            return fetch(server, route, headers=through(address, **more)).status_code

        headers, table = through("203.0.113.1"), f"api/games?table={server.code}"
        opened = fetch(server, "api/tables", "POST", json={"game": "hearts"}, headers=headers)
        assert opened.status_code == 403
        assert fetch(server, "api/games", headers=headers).json() == []
        assert len(fetch(server, table, headers=headers).json()) > 1
        assert fetch(server, "api/games", headers=headers | {"Referer": server.link}).json()
        guest = Guest(server, server.code, origin=f"https://{NAME}")
        assert guest.look().table["link"] == server.link

        for guess in range(10):  # Neither a forged header nor another address at home is a way out.
            forged = {"X-Forwarded-For": f"198.51.100.{guess}"}
            assert status("api/games?table=BBBBBB", f"2001:db8::{guess}", **forged) == 404
        assert status(table, "2001:db8::ff") == 429
        assert status(table, "2001:db8:1::1") == status(table, "203.0.113.1") == 200


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_the_tunnel_ends_with_the_server(stand_in, name):
    with Command("couch-skeletons", "--share") as server:
        fetch(server, "")
        tunnel = psutil.Process(ran(stand_in)["pid"])
        server.process.send_signal(getattr(signal, name))
        server.process.wait(PATIENCE)
        until(lambda: not tunnel.is_running())
        assert server.errors == ""


def test_a_tunnel_that_dies_is_reported_with_its_cause(stand_in):
    with Command("couch-skeletons", "--share") as server:
        stand_in.with_name("dead").touch()
        assert server.process.wait(PATIENCE) == 2
        assert "the tunnel has stopped" in server.errors and "no more connections" in server.errors


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (lambda program: program.unlink(), "brew install cloudflared"),
        (lambda program: program.with_name("offline").touch(), "could not open a tunnel: failed"),
    ],
)
def test_without_a_tunnel_there_is_no_link_but_the_cause(stand_in, trouble, cause):
    trouble(stand_in)
    words = [*COMMAND, "serve", "couch-skeletons", "--share", "--port", "0"]
    done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
