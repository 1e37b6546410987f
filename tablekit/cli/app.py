"""The `tablekit` command, and how it ends."""

import io
import os
import sys
from typing import Annotated

import typer

import tablekit
from tablekit.cli import catalogue, playing
from tablekit.core.errors import GameError, TablekitError
from tablekit.core.players import printable

app = typer.Typer(name="tablekit", pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("list")(catalogue.list_games)
app.command()(catalogue.rules)
app.command()(playing.play)
app.command()(playing.resume)
app.command()(playing.replay)


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play card games, and write your own. Start with: tablekit play"""
    if version:
        print(f"tablekit {tablekit.__version__}")  # type: ignore[attr-defined]
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    """Exit with 0 when done, 1 if a check failed or a game's code raised, and 2 for bad input."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        code = _run()
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    sys.exit(code)


def _run() -> int:
    try:
        return app(prog_name="tablekit", standalone_mode=False) or 0
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except TablekitError as error:
        _complain(str(error))
        return 1 if isinstance(error, GameError) else 2
    except typer.TyperException as error:
        _complain(error.format_message())
        return 2


def _complain(message: str) -> None:
    lines = message.split("\n")
    print("tablekit:", "\n".join(map(printable, lines)), file=sys.stderr)
