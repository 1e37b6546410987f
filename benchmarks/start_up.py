"""How long `tablekit list` takes, over an empty Typer command."""

import subprocess
import sys
from time import perf_counter

REPEATS = 25
EMPTY = """
import typer
app = typer.Typer()
@app.callback()
def root(): pass
@app.command("list")
def nothing(json: bool = False): pass
app()
"""
OURS = "from tablekit.cli import main; main()"


def seconds(program: str) -> float:
    began = perf_counter()
    subprocess.run([sys.executable, "-c", program, "list"], check=True, capture_output=True)
    return perf_counter() - began


def run() -> None:
    times = [(seconds(OURS), seconds(EMPTY)) for _ in range(REPEATS)]
    ours, empty = map(min, zip(*times, strict=True))
    print(f"list: {ours * 1000:.0f} ms; empty: {empty * 1000:.0f} ms; ratio {ours / empty:.2f}")
