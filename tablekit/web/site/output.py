"""Writing a site to a folder or a zip. Only what an earlier `publish` wrote is ever replaced."""

import os
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from tablekit import BadInput
from tablekit.files.disk import write_whole

LIST = "tablekit-site.txt"
"""Names the files that were written, one a line."""


def check_output(out: Path) -> None:
    """Refuse a place that holds something else. A folder may have hidden files, such as `.git`."""
    if _is_zip(out):
        is_free = not out.exists()
        with suppress(OSError, BadZipFile), ZipFile(out) as archive:
            is_free = LIST in archive.namelist()
    elif out.is_dir():
        is_free = (out / LIST).is_file() or not any(out.glob("[!.]*"))
    else:
        is_free = not out.exists()
    if not is_free:
        raise BadInput(f"{out} holds something that was not published here; choose another --out")


def write_site(files: Mapping[str, bytes], out: Path) -> None:
    """Write the files in order, and then delete those of an earlier site that are left over."""
    check_output(out)
    if _is_zip(out):
        _write(out, zipped({**files, LIST: "\n".join(files).encode()}))
        return
    earlier = _written_to(out)
    for name in files.keys() - earlier:
        if os.path.lexists(out / name):
            raise BadInput(f"{out / name} is not from an earlier site; move it, or change --out")
    _write(out / LIST, "\n".join(sorted({*earlier, *files})).encode())  # In case we are stopped.
    for name, content in files.items():
        _write(out / name, content)
    for name in earlier - files.keys():
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):
            os.removedirs((out / name).parent)
    _write(out / LIST, "\n".join(files).encode())


def zipped(files: Mapping[str, bytes]) -> bytes:
    """An archive that is the same whenever its files are."""
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, each in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, each, ZIP_DEFLATED)
    return content.getvalue()


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip" and not out.is_dir()


def _written_to(folder: Path) -> set[str]:
    listed = (folder / LIST).read_text(errors="replace") if (folder / LIST).is_file() else ""
    inside = folder.resolve()
    return {name for name in listed.splitlines() if inside in (folder / name).resolve().parents}


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
