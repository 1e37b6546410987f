"""A program written against a release keeps working."""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released import recording
from tests.web.guests import host_of
from tests.web.servers import PATIENCE, in_thread

HERE = Path(__file__).parent


def with_a(name):
    """For each release that has a file of this name."""
    releases = sorted(each.parent for each in HERE.glob(f"*/{name}"))
    return pytest.mark.parametrize("release", releases, ids=lambda folder: folder.name)


def every_line_of(name):
    paths = sorted(HERE.glob(f"*/{name}"))
    lines = [json.loads(line) for path in paths for line in path.read_text().splitlines()]
    return pytest.mark.parametrize("then", lines, ids=lambda each: Path(each["table"][0]).stem)


every_release = with_a("api.json")


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text())


@every_release
def test_what_is_pinned_is_never_edited(release):
    pinned = recorded(release, "checksums")
    assert recording.checksums(recording.ROOT / path for path in pinned) == pinned


@every_release
def test_every_public_name_takes_the_calls_that_it_took(release):
    now = recording.api()
    for name, then in recorded(release, "api").items():
        assert name in now
        if then is None:
            continue
        by_position = [each for each in then if "POSITIONAL" in each[1]]
        assert [each[:2] for each in now[name][: len(by_position)]] == [
            each[:2] for each in by_position
        ], name
        kinds = {parameter: (kind, default) for parameter, kind, default in now[name]}
        for parameter, kind, default in then:
            kind_now, default_now = kinds.pop(parameter)
            assert kind_now in (kind, "POSITIONAL_OR_KEYWORD"), (name, parameter)
            assert default in (default_now, "required"), (name, parameter)
        added = [default for kind, default in kinds.values() if not kind.startswith("VAR")]
        assert "required" not in added, name


@every_release
def test_every_command_takes_the_arguments_and_flags_that_it_took(release):
    def arguments(parameters):
        return [each for each in parameters if each["kind"] == "argument"]

    def flags(parameters):
        return {word for each in parameters if each["kind"] == "option" for word in each["words"]}

    def required(parameters):
        return sum(each["required"] for each in parameters)

    now = recording.commands()
    for name, then in recorded(release, "commands").items():
        assert flags(then) <= flags(now[name]), name
        assert len(arguments(then)) <= len(arguments(now[name])), name
        assert required(then) >= required(now[name]), name


@every_line_of("playthroughs.jsonl")
def test_a_recorded_match_has_the_same_legal_moves_scores_and_result(then):
    match = recording.loaded(*then["table"]).start(7)
    for step in then["steps"]:
        assert recording.moment(match) == {"legal": step["legal"], "scores": step["scores"]}
        match.play(step["seat"], step["move"])
    assert match.result.to_dict().items() >= then["result"].items()
    assert recording.action_space(then["table"]) == then["action_space"]


@every_line_of("outlines.jsonl")
def test_a_seed_gives_the_match_that_it_gave(then):
    assert {"table": then["table"], **recording.outline(then["table"])} == then


@with_a("sevens.py")
def test_the_tutorials_game_passes_its_own_tests(release, tmp_path):
    shutil.copy(release / "sevens.py", tmp_path)
    shutil.copy(release / "sevens_tests.py", tmp_path / "test_sevens.py")
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout


@with_a("chat_bot.py")
def test_the_chat_bot_answers(release):
    reply = runpy.run_path(str(release / "chat_bot.py"))["reply"]
    assert "discard" in reply("Ann", "hello")
    assert reply("Ann", "place 99 1").startswith("You can't")


@with_a("client.py")
def test_the_protocols_small_client_plays_a_match(release, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with in_thread(tmp_path) as site:
        host = host_of(site, "goofspiel").ask("give", seat=1, bot="random")
        words = [sys.executable, release / "client.py", f"127.0.0.1:{site.port}", host.code]
        with subprocess.Popen(words) as script:
            host.wait_for(lambda guest: "Script" in guest.names).ask("start")
            assert script.wait(PATIENCE) == 0
        assert host.look().match["result"]
