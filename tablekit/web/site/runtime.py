"""Python for browsers, and the libraries that tablekit needs there. All are pinned by hash."""

import subprocess
import sys
from collections.abc import Callable, Iterable
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tablekit import BadInput
from tablekit.files.disk import write_whole
from tablekit.files.paths import data_directory

VERSION = "314.0.8"
"""Of Pyodide. package.json has the same."""
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
WHEELS = {
    "anyio": ("4.17.0", "211f4001d0faeb9c51acbb0555f063aa074a1b19f93ae577af258c1a4b6db765"),
    "attrs": ("26.2.0", "8ce5fc34601b12750c76ec11f80e940ae90a292b2f881d7f20a2a5a7a6a5f410"),
    "chardet": ("7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    "fonttools": ("4.69.1", "20e9dfac71694d9eeae48bb53c877bdf43b914794d69a769940728a1929cc835"),
    "json5": ("0.18.0", "7f79a2e2a37c4745dda5441f3b5fdee4eab6b127535a77878948921717c594ce"),
    "msgspec": ("0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    "numpy": ("2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    "pluggy": ("1.7.0", "7dd7b0d8832ba3cb632c306926ded123429211b83641b35dc5c41ad2d34f9bec"),
    "starlette": ("1.11.2", "90b90d0111f9dee1411d613b4a57efb31e6cd8c3f506efddd5f7b15dd32e1aa1"),
    "typing_extensions": (
        "4.16.0",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
}
ALWAYS = ("anyio", "attrs", "msgspec", "pluggy", "starlette", "typing_extensions")
"""The wheels that every site has."""

_FOR_BROWSERS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_PATIENCE = 30
_LARGEST = 50 * 2**20
_ADVICE = f"run `npm install pyodide@{VERSION}` and add --runtime node_modules/pyodide"


def runtime(copy: Path | None, say: Callable[[str], None]) -> dict[str, bytes]:
    """Pyodide's files by name: from a `copy` of its npm package, or else downloaded once."""
    if copy:
        for name, digest in FILES.items():
            if not _holds(copy / name, digest):
                cause = f"its {name} is another" if (copy / name).is_file() else f"it has no {name}"
                raise BadInput(f"{copy} is not Pyodide {VERSION}, as {cause}; {_ADVICE}")
    elif missing := [name for name, digest in FILES.items() if not _holds(_kept() / name, digest)]:
        say(f"Downloading Pyodide {VERSION}, which is Python for browsers. This is done once.")
        for name in missing:
            write_whole(_kept() / name, _downloaded(name))
    return {name: ((copy or _kept()) / name).read_bytes() for name in FILES}


def wheels(names: Iterable[str], say: Callable[[str], None]) -> dict[str, bytes]:
    """Some of the `WHEELS`, which pip fetches once."""
    paths = {name: _kept() / f"{name}-{WHEELS[name][0]}.whl" for name in names}
    if missing := [name for name, path in paths.items() if not _holds(path, WHEELS[name][1])]:
        say(f"Fetching {', '.join(missing)} for browsers. This is done once.")
        with TemporaryDirectory() as scratch:
            _pip_download(missing, Path(scratch))
            for wheel in Path(scratch).glob("*.whl"):
                write_whole(paths[wheel.name.partition("-")[0]], wheel.read_bytes())
    return {name: path.read_bytes() for name, path in paths.items()}


def _kept() -> Path:
    folder = data_directory() / "runtime" / VERSION
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _holds(path: Path, digest: str) -> bool:
    return path.is_file() and sha256(path.read_bytes()).hexdigest() == digest


def _downloaded(name: str) -> bytes:
    try:
        with urlopen(ADDRESS + name, timeout=_PATIENCE) as response:
            content: bytes = response.read(_LARGEST)
    except (OSError, HTTPException) as error:
        cause = str(error).removeprefix("<urlopen error ").removesuffix(">")
    else:
        if sha256(content).hexdigest() == FILES[name]:
            return content
        cause = "what came is not the file that was pinned"
    raise BadInput(f"cannot download {ADDRESS}{name}: {cause}\nTry again, or {_ADVICE}")


def _pip_download(names: list[str], folder: Path) -> None:
    pins = folder / "pins.txt"
    pins.write_text("".join("{}=={} --hash=sha256:{}\n".format(n, *WHEELS[n]) for n in names))
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
    command += [*_FOR_BROWSERS, "--requirement", str(pins), "--dest", str(folder)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = [line for line in done.stderr.splitlines() if line and "[notice]" not in line]
        raise BadInput("\n".join([f"pip cannot fetch {', '.join(names)}:", *said[-3:]]))
