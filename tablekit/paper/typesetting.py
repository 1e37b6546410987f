"""Running Typst. Its markup can run code, so people's words reach it only as data."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import typst

from tablekit.core.errors import BadInput

DOTS_PER_INCH = 300


@contextmanager
def drawings_folder() -> Iterator[Path]:
    """An empty folder for drawings. It is all that Typst may read."""
    with TemporaryDirectory(prefix="tablekit-print-") as folder:
        yield Path(folder)


def typeset(template: str, data: object, folder: Path, kind: Literal["pdf", "png"]) -> list[bytes]:
    """Fill in one of our templates. It gives one PDF, or a PNG for each page."""
    (folder / "data.json").write_text(json.dumps(data, ensure_ascii=False), "utf-8", "replace")
    main = folder / "main.typ"
    main.write_bytes(Path(__file__).with_name(template).read_bytes())
    try:
        compiler = typst.Compiler(main, root=folder, font_paths=_fonts())
        made = compiler.compile(format=kind, ppi=DOTS_PER_INCH, pdf_tags=False)
    except typst.TypstError as error:
        raise BadInput(f"a card's art cannot be printed: {error.message}") from None
    return [made] if isinstance(made, bytes) else made or []


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()
