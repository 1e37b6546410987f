"""The commands: parse, call, print. Each imports what it needs when it runs, to start quickly."""

from tablekit.cli.app import main

__all__ = ["main"]
