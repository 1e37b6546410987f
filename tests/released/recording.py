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
from tablekit.plugins.hooks import Hooks
from tests.toys import TOYS

ROOT = Path(__file__).parents[2]
MADE_BY_US = {"Action", "Game", "Match", "Move", "Pile", "Rule", "Table", "Turn", "View"}
"""Classes that programs are given and never call, so that only their members are public."""
TABLES = [
    ("couch-skeletons", 2, {}, []),
    ("couch-skeletons", 2, {"optional_draw": True, "wrap": True}, ["bone-toss"]),
    ("compatibility", 4, {"track": "3,2,3", "rounds": 2, "double_up": True}, []),
    ("compatibility", 2, {"rounds": 3, "topics": ["home", "Monday", "rain"]}, []),
    ("hearts", 4, {"hands": 2}, ["jack-of-diamonds"]),
    ("crazy-eights", 4, {}, []),
    ("crazy-eights", 2, {}, []),
    ("goofspiel", 3, {}, []),
    *((str(path.relative_to(ROOT)), None, {}, []) for path in TOYS.values()),
]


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


def playthrough(table):
    match, rng, steps = loaded(*table).start(7), random.Random(7), []
    while match.to_act:
        seat = rng.choice(match.to_act)
        steps.append({**moment(match), "seat": seat, "move": rng.choice(match.legal_moves(seat))})
        match.play(seat, steps[-1]["move"])
    ending = {"result": match.result.to_dict(), "action_space": action_space(table)}
    return {"table": table, **ending, "steps": steps}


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
    lines = (json.dumps(playthrough(table)) + "\n" for table in TABLES)
    (folder / "playthroughs.jsonl").write_text("".join(lines))
    pinned = [*(each for each in folder.glob("*.*") if each.stem != "checksums"), *TOYS.values()]
    (folder / "checksums.json").write_text(json.dumps(checksums(pinned), indent=1) + "\n")
