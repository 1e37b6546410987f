"""Seconds to print 500 different cards with art, against only decoding that art with Pillow."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

CARDS = 500
TEXT = "When you play this card, draw two cards and then discard one of them."


def run() -> None:
    for suffix, size in ((".jpg", (1_024, 768)), (".jpg", (3_000, 2_000)), (".png", (600, 450))):
        with TemporaryDirectory() as name:
            folder = Path(name)
            arts = _deck(folder, suffix, size)
            start = time.perf_counter()
            for art in arts:
                Image.open(art).load()
            decoding, start, before = time.perf_counter() - start, time.perf_counter(), os.times()
            command = [sys.executable, "-m", "tablekit", "print", "cards.csv", "--backs"]
            environment = {**os.environ, "TABLEKIT_HOME": name}
            subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
            taken, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
            megabytes = (folder / "cards.pdf").stat().st_size / 1e6
            print(
                f"{size[0]} by {size[1]} {suffix}: {taken:.1f} s ({cpu:.1f} s of CPU), "
                f"{taken / decoding:.1f} times the decoding; {megabytes:.0f} MB",
                flush=True,
            )


def _deck(folder: Path, suffix: str, size: tuple[int, int]) -> list[Path]:
    """A spreadsheet, and a cloudy picture for each card. No two are alike."""
    clouds = [Image.effect_noise((size[0] // 12, size[1] // 12), 60) for _ in "RGB"]
    picture = Image.merge("RGB", clouds).resize(size)
    arts = [folder / f"art-{number}{suffix}" for number in range(CARDS)]
    rows = ["Name,Cost,Points,Text,Image"]
    for number, art in enumerate(arts):
        picture.paste((number % 256, number // 2, 90), (0, 0, 64 + number, 64))
        picture.save(art, compress_level=1)
        rows.append(f'Card {number},{number % 9},{number % 5},"{TEXT}",{art.name}')
    (folder / "cards.csv").write_text("\n".join(rows), encoding="utf-8")
    return arts
