"""What a playtester downloads from a published site: a zip of saves, perhaps with a note."""

import zlib
from collections.abc import Iterator, Mapping
from io import BytesIO, TextIOWrapper
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from tablekit import BadInput
from tablekit.core.text import printable
from tablekit.saves.reading import LARGEST_SAVE, Save, read

NOTE_FILE, LONGEST_NOTE = "playtest-note.txt", 5_000


def bundled(saves: Mapping[str, str], note: str) -> bytes:
    """The content of one, from the names and texts of its saves."""
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in saves.items():
            archive.writestr(name, text)
        if note:
            archive.writestr(NOTE_FILE, note.encode(errors="replace"))
    return content.getvalue()


def is_bundle(path: Path) -> bool:
    """Whether a file is named like one."""
    return path.suffix.lower() == ".zip"


def saves_of(bundle: Path, unreadable: list[str]) -> Iterator[Save]:
    """Its saves. For each that cannot be read, the cause is noted."""
    try:
        files = _unpacked(bundle, ".jsonl")
    except BadInput as error:
        files = {}
        unreadable.append(str(error))
    for name, content in files.items():
        file = BytesIO(content)
        file.name = f"{printable(name)} in {bundle}"
        try:
            yield read(TextIOWrapper(file, "utf-8", "replace"))
        except BadInput as error:
            unreadable.append(str(error))


def notes_in(path: Path) -> Iterator[tuple[str, str]]:
    """Where each note is, and its words: in a bundle, or in a folder of them, packed or not."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        try:
            found = [*_unpacked(file, NOTE_FILE).values()] if is_bundle(file) else []
            found += [file.read_bytes()] if file.name == NOTE_FILE else []
        except (BadInput, OSError):
            continue
        for note in found:
            words = " ".join(note.decode("utf-8-sig", "replace")[:LONGEST_NOTE].split())
            yield str(file), printable(words)


def _unpacked(bundle: Path, ending: str) -> dict[str, bytes]:
    try:
        with ZipFile(bundle) as archive:
            wanted = [
                each
                for each in archive.infolist()
                if each.filename.endswith(ending) and not Path(each.filename).name.startswith(".")
            ]
            if sum(each.file_size for each in wanted) > LARGEST_SAVE:
                raise BadInput(f"{bundle} unpacks to over {LARGEST_SAVE // 10**6} MB, the limit")
            return {each.filename: archive.open(each).read(each.file_size) for each in wanted}
    except (OSError, BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        raise BadInput(f"{bundle} is damaged, or is not a zip file") from None
