"""Describing the public API, the commands and whole matches as JSON data."""

import inspect
import json
import random
import sys
from hashlib import sha256
from pathlib import Path

import attrs
import typer

import tablekit
from tablekit.cli.app import app_for
from tablekit.loading.discovery import installed
from tablekit.loading.hooks import Hooks

ROOT = Path(__file__).parents[2]
MADE_BY_US = {"Action", "Game", "Match", "Move", "Pile", "Rule", "Table", "Turn", "View"}
"""Classes that programs are given and never call, so that only their members are public."""
SHORT = {"hands": 2, "rounds": 3, "turns": 12}
"""The options that keep a match short, for the games that have them."""
MOST_MOVES, MOST_LISTED, MOVES_A_DIGEST = 200, 200, 25


def parameters(function):
    """Each parameter's name, kind and default, apart from `self`."""
    return [
        [each.name, each.kind.name, _default(each.default)]
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]


def _default(value):
    if value is inspect.Parameter.empty:
        return "required"
    is_plain = isinstance(value, str | int | float | tuple | None) and value is not attrs.NOTHING
    return repr(value) if is_plain else "optional"


def api():
    """Every public name, with its parameters if it can be called."""
    table = tablekit.load("goofspiel").start(0)._table
    found = {"Hooks": Hooks, "Counters": type(table.counters), "Seating": type(table.seating)}
    for module in (tablekit, tablekit.testing, tablekit.lab):
        found |= {name: getattr(module, name) for name in module.__all__}
    names = {}
    for name, each in found.items():
        is_ours = getattr(each, "__module__", "").startswith("tablekit")
        is_class = is_ours and inspect.isclass(each)
        is_called = is_class and name not in {*MADE_BY_US, "Hooks", "Counters", "Seating"}
        has_own = is_called and (not issubclass(each, Exception) or "__init__" in vars(each))
        names[name] = parameters(each) if has_own or inspect.isfunction(each) else None
        if is_class:
            fields = attrs.fields_dict(each) if attrs.has(each) else {}
            for member in sorted({*dir(each), *fields} - {*dir(list), *dir(str), *dir(Exception)}):
                if member[0] != "_":
                    value = getattr(each, member, None)
                    is_method = inspect.isfunction(value)
                    names[f"{name}.{member}"] = parameters(value) if is_method else None
    return names


def commands():
    """Each command's arguments and flags."""
    group = typer.main.get_command(app_for([]))
    return {
        name: [
            {"words": each.opts, "kind": each.param_type_name, "required": each.required}
            for each in command.params
        ]
        for name, command in {"": group, **group.commands}.items()
    }


def loaded(name, seats, options, house_rules):
    return tablekit.load(ROOT / name if name.endswith(".py") else name, seats, options, house_rules)


def moment(match):
    """Who may do what, and the scores."""
    legal = {str(seat): "|".join(match.legal_moves(seat)) for seat in match.to_act}
    return {"legal": legal, "scores": list(match.scores)}


def action_space(table):
    """A digest of the learning environment's actions and the parts of its observation."""
    name, *rest = table
    env = tablekit.lab.pettingzoo_env(ROOT / name if name.endswith(".py") else name, *rest)
    parts = [[name, part.start, part.stop] for name, part in env.layout.items()]
    return digest(json.dumps([loaded(*table).all_moves(), env.moves, parts]).encode())


def digest(content):
    return sha256(content).hexdigest()[:16]


def tables():
    """Every game at its smallest table and its largest, and then with each house rule."""
    found = installed()
    for game in found.games:
        names = attrs.fields_dict(game.options) if game.options else ()
        options = {name: value for name, value in SHORT.items() if name in names}
        for seats in sorted({game.seats[0], game.seats[-1]}):
            yield game.name, seats, options, []
        for each in found.house_rules(game.name):
            yield game.name, game.seats[-1], options, [each.name]


def outline(table):
    """A match of random moves in brief: digests of its stretches, and how it then stood."""
    match, rng, steps = loaded(*table).start(7), random.Random(7), []

    def any_of(some):  # Only `random()` is promised to be the same in every Python.
        return some[int(rng.random() * len(some))]

    while match.to_act and len(steps) < MOST_MOVES:
        legal = match.legal_moves(seat := any_of(match.to_act))
        move = any_of(legal)
        steps.append([match.to_act, match.scores, len(legal), legal[:MOST_LISTED], move])
        match.play(seat, move)
    starts = range(0, len(steps), MOVES_A_DIGEST)
    return {
        "digests": [digest(json.dumps(steps[at : at + MOVES_A_DIGEST]).encode()) for at in starts],
        "all_moves": digest(json.dumps(match.game.all_moves()).encode()),
        "scores": list(match.scores),
        "winners": match.result and list(match.result.winners),
    }


def checksums(paths):
    """By path, of the text, which git may check out with either line ending."""
    return {
        path.relative_to(ROOT).as_posix(): digest(path.read_text("utf-8").encode())
        for path in sorted(paths)
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    for name, found in (("api", api()), ("commands", commands())):
        rows = ",\n".join(f"{json.dumps(key)}: {json.dumps(each)}" for key, each in found.items())
        (folder / f"{name}.json").write_text(f"{{\n{rows}\n}}\n")
    lines = (json.dumps({"table": table, **outline(table)}) + "\n" for table in tables())
    (folder / "outlines.jsonl").write_text("".join(lines))
    pinned = [each for each in folder.glob("*.*") if each.stem != "checksums"]
    (folder / "checksums.json").write_text(json.dumps(checksums(pinned), indent=1) + "\n")
