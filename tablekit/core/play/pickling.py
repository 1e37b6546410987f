"""A table as bytes. The parts of its rulebook go by number, since cards compare by identity."""

import pickle
from io import BytesIO
from typing import Any

from tablekit.core.rulebook.book import Rulebook
from tablekit.core.rulebook.moves import BUILT_IN, Move
from tablekit.core.state.events import SECRET
from tablekit.core.state.table import Table


def packed(table: Table) -> bytes:
    """The table, without its rulebook."""
    numbers = {id(part): number for number, part in enumerate(_parts(table._book))}

    class Packer(pickle.Pickler):
        def persistent_id(self, part: Any) -> Any:
            return (part._offer, part._keys) if type(part) is Move else numbers.get(id(part))

    Packer(file := BytesIO()).dump(table)
    return file.getvalue()


def unpacked(book: Rulebook, content: bytes) -> Table:
    """The reverse of `packed`, with the same game's rulebook."""
    parts = _parts(book)

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, name: Any) -> Any:
            return parts[name] if isinstance(name, int) else name[0].move(name[1])

    table: Table = Unpacker(BytesIO(content)).load()
    return table


def _parts(book: Rulebook) -> list[object]:
    stages = book.stages.values()
    offers = [*book.offers.values(), *BUILT_IN.values()]
    shared = [SECRET, book, book.options, book.everyone, book.cells]
    return [*shared, *book.cards, *book.places, *book.cells.values(), *stages, *offers]
