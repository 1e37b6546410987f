"""Make docs/images/printed.png from the example deck: `python scripts/printed_page.py`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

ROOT = Path(__file__).parents[1]

with TemporaryDirectory() as folder:
    pdf, cards = Path(folder, "cards.pdf"), ROOT / "examples" / "cards" / "harbour.csv"
    subprocess.run([sys.executable, "-m", "tablekit", "print", cards, "--out", pdf], check=True)
    page = pypdfium2.PdfDocument(pdf.read_bytes())[0].render(scale=1.6).to_pil()
    page.convert("RGB").quantize(dither=0).save(ROOT / "docs/images/printed.png", optimize=True)
