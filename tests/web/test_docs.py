"""The manual says what the server does."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tablekit.web.limits import Limits
from tests.web.audit import KEYS
from tests.web.guests import host_of
from tests.web.servers import PATIENCE

DOCS = Path(__file__).parents[2] / "docs"
SERVER, PROTOCOL = ((DOCS / f"{name}.md").read_text("utf-8") for name in ("server", "protocol"))


def test_the_limits_in_the_manual_are_the_servers():
    limits = Limits()
    table = SERVER.partition("## Limits")[2].partition("\n## ")[0]
    stated = [row.split(" | ")[1] for row in table.splitlines() if row.startswith("| ")][1:]
    assert stated == [
        f"{limits.message_size // 1_024} KB",
        *(
            f"{rate.burst} at once, then {rate.per_second * seconds:g} a {unit}"
            for rate, seconds, unit in [
                (limits.messages, 1, "second"),
                (limits.connections, 1, "second"),
                (limits.openings, 60, "minute"),
                (limits.wrong_codes, 60, "minute"),
            ]
        ),
        f"{limits.greeting} seconds",
        f"{limits.sending} seconds",
        *(f"{n:,}" for n in (limits.tables_in_use, limits.tables_stored, limits.spectators)),
        *(f"{n:,}" for n in (limits.tabs, limits.moves, limits.matches)),
        *(f"{seconds} seconds" for seconds in (limits.rules, limits.loading)),
        f"{limits.thinking} seconds, or {limits.first_thinking} for the first of a match",
        f"{limits.bot_workers}, one for each table",
        f"{limits.idle // 60} minutes",
    ]


def test_the_protocols_example_plays_a_match_and_every_key_that_is_sent_is_described(site):
    host = host_of(site, "goofspiel").ask("give", seat=1, bot="random")
    example = re.search(r"```python\n(.*?)```", PROTOCOL, re.DOTALL)[1]
    words = [sys.executable, "-c", example, f"127.0.0.1:{site.port}", host.code]
    with subprocess.Popen(words, env={**os.environ, "no_proxy": "*"}) as script:
        host.wait_for(lambda guest: "Script" in guest.names).ask("start")
        assert script.wait(PATIENCE) == 0
    assert host.look().match["result"]
    sent = keys_in(host.frames) | set(" ".join(KEYS.values()).split())
    assert sent - set(re.findall(r"`(\w+)`", PROTOCOL)) == set()


def keys_in(data):
    if isinstance(data, dict):
        data = {key: None if key in ("zones", "backs") else each for key, each in data.items()}
        return {*data, *keys_in(list(data.values()))}
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()
