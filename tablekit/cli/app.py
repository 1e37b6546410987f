"""The `tablekit` command, and how it ends."""

import gc
import io
import os
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from inspect import Signature, signature
from typing import Annotated, Any

import attrs
import typer
from typer.core import TyperCommand

import tablekit
from tablekit import GameError, TablekitError
from tablekit.bots.network.threads import one_thread_each
from tablekit.cli.asides import tell
from tablekit.cli.game_names import with_name_joined

_GARBAGE = 20_000
"""Objects made between collections. At Python's usual 700, they are a tenth of start-up."""
_COMMANDS = {
    "list": "catalogue.list_games",
    "rules": "catalogue.rules",
    "play": "playing.play",
    "resume": "playing.resume",
    "replay": "playing.replay",
    "record": "playing.record",
    "serve": "serving.serve",
    "publish": "publishing.publish",
    "new": "authoring.new",
    "print": "printing.print_cards",
    "check": "authoring.check",
    "simulate": "simulating.simulate",
    "train": "training.train",
    "report": "reporting.report",
}

_TYPE = re.compile(r" <[^|]+>$")
_RANGE = re.compile(r"  \[[\d<=>]*x[\d<=>]+\]$|; [\d<=>]*x[\d<=>]+(?=\]$)")
_HEADINGS = {"argument": "Arguments", "option": "Options"}


def app_for(words: Sequence[str]) -> typer.Typer:
    """The Typer app. If the words name a command it has just that one, which starts sooner."""
    app = typer.Typer(
        name="tablekit",
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_root)
    for name in [word for word in words[:1] if word in _COMMANDS] or _COMMANDS:
        module, function = _COMMANDS[name].split(".")
        command = getattr(import_module(f"tablekit.cli.{module}"), function)
        app.command(name, cls=_PlainCommand)(_with_groups_spread(command))
    return app


def _with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of flags. So a parameter that is an attrs class stands for its fields."""
    own = signature(command).parameters.values()
    groups = {each.name: each.annotation for each in own if attrs.has(each.annotation)}

    def spread(**given: object) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in attrs.fields_dict(group)})
        command(**given)

    flags = [each for each in own if each.name not in groups]
    flags += [each for group in groups.values() for each in signature(group).parameters.values()]
    spread.__doc__, vars(spread)["__signature__"] = command.__doc__, Signature(flags)
    return spread


class _PlainCommand(TyperCommand):
    """`--help` without Typer's notation for programmers, such as `<str>` and `[1<=x<=999]`."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{").replace("}", "") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for kind, heading in _HEADINGS.items():
            params = [each for each in self.get_params(ctx) if each.param_type_name == kind]
            if rows := [row for each in params if (row := each.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl([(_TYPE.sub("", a), _RANGE.sub("", b)) for a, b in rows])


def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play card games, and write your own. Start with: tablekit play"""
    if version:
        print(f"tablekit {tablekit.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    """Exit with 0 when done, 1 if a check failed or a game's code raised, and 2 for bad input."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.stdin = sys.stdin or io.StringIO()
    gc.set_threshold(_GARBAGE)
    one_thread_each()
    # Workers start in the current folder, whose files must not stand in for libraries.
    os.environ["PYTHONSAFEPATH"] = "1"
    # They read a game's files again, and need not repeat what was said of them here.
    os.environ.setdefault("PYTHONWARNINGS", "ignore::UserWarning")
    tell_once = cache(tell)
    warnings.showwarning = lambda message, *_, **__: tell_once(" ".join(str(message).split()))
    try:
        code = _run()
        sys.stdout.flush()
    except OSError as error:
        code = 0 if isinstance(error, BrokenPipeError) else 2
        if code:
            tell(f"{error.filename or 'cannot go on'}: {error.strerror or error}")
        # Python flushes once more as it exits, and must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # So that Python does not search every module for garbage as it exits.
    sys.exit(code)


def _run() -> int:
    try:
        words = _understood(sys.argv[1:])
        return app_for(words)(words, prog_name="tablekit", standalone_mode=False) or 0
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except TablekitError as error:
        tell(str(error))
        return 1 if isinstance(error, GameError) else 2
    except typer.TyperException as error:
        tell(error.format_message())
        return 2


def _understood(words: Sequence[str]) -> list[str]:
    """`help play` and `play help` are `play --help`, and a game's name may be several words."""
    match words:
        case ["help", *about] if about[:1] in ([], *([name] for name in _COMMANDS)):
            return [*about[:1], "--help"]
        case ["help", *game]:
            return ["rules", *with_name_joined(game)]
        case [command, "help"] if command in _COMMANDS and command != "new":
            return [command, "--help"]
    return [*words[:1], *with_name_joined(words[1:])]
