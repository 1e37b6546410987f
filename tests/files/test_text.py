import random
from collections.abc import Callable
from pathlib import Path

import pytest

from tablekit import read_lines, read_rows
from tablekit.core.errors import BadInput

Save = Callable[[str | bytes], Path]
Read = Callable[..., object]
both_readers = pytest.mark.parametrize("read", [read_lines, read_rows])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_endings_read_alike(saved: Save, encoding: str, ending: str) -> None:
    path = saved(f"Café,Mum’s{ending}{ending} €5\xa0{ending}".encode(encoding))
    assert read_lines(path, limit=2) == ["Café,Mum’s", "€5"]
    assert read_rows(path, limit=2) == [["Café", "Mum’s"], ["€5"]]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("lines", [["Дом", "Понедельник"], ["家", "月曜日"]])
def test_utf_16_needs_no_mark_in_other_scripts(
    saved: Save, encoding: str, lines: list[str]
) -> None:
    assert read_lines(saved("\r\n".join(lines).encode(encoding)), limit=9) == lines


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a;b;c\nd", [["a", "b", "c"], ["d"]]),
        ("a\t\tb\t\n\t\t\n\tc", [["a", "", "b"], ["", "c"]]),
        ("a, b, c;d\ne, f, g;h", [["a, b, c", "d"], ["e, f, g", "h"]]),
        ("a,b; c\nd,e", [["a", "b; c"], ["d", "e"]]),
        ('"a;b;c",d\n"e;f;g",h', [["a;b;c", "d"], ["e;f;g", "h"]]),
        ("a\nb; c\nd", [["a"], ["b; c"], ["d"]]),
        ("```csv\na,b\n```", [["a", "b"]]),
        ("sep=;\na,b,c;d", [["a,b,c", "d"]]),
        ('"sep=|"\r\na|b', [["a", "b"]]),
        (' "a, b" ,\xa0"say ""hi""",""', [["a, b", 'say "hi"']]),
        ('"two\r\nlines",b', [["two lines", "b"]]),
        ('"a"\t"Hi," she said\nb\tc', [["a", '"Hi," she said'], ["b", "c"]]),
        ('"Hi" she said,a 12" pizza', [['"Hi" she said', 'a 12" pizza']]),
    ],
)
def test_rows_split_where_their_writer_meant(saved: Save, text: str, rows: list[list[str]]) -> None:
    assert read_rows(saved(text), limit=9) == rows


def test_control_characters_never_survive(saved: Save) -> None:
    path = saved("\x1b[31mred\x07\x00\x9b \u202efox\x0bcub\u200b\n\x1a")
    assert read_lines(path, limit=9) == ["red fox cub"]
    assert read_rows(path, limit=9) == [["red fox cub"]]


def test_accents_have_one_spelling(saved: Save) -> None:
    assert read_lines(saved("Cafe\u0301"), limit=1) == ["Caf\xe9"]


@pytest.mark.parametrize("text", ['a,b\n\n"c,d\ne,f', 'a,b\n\n"c,d\ne,"f"'])
def test_an_unclosed_quote_is_refused_with_its_row(saved: Save, text: str) -> None:
    with pytest.raises(BadInput, match=r"mine\.csv, row 3: a quote"):
        read_rows(saved(text), limit=9)


@both_readers
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(b"\xef\xbb\xbf \r\n", "empty", id="blank"),
        pytest.param(b"PK\x03\x04\x14\x00", "xlsx.*save it as CSV", id="xlsx"),
        pytest.param(b"\xd0\xcf\x11\xe0\xa1\xb1", "Excel.*save it as CSV", id="xls"),
        pytest.param(b"{\\rtf1\\ansi Home}", "rtf.*save it as CSV", id="rtf"),
        pytest.param(b"%PDF-1.7", "PDF.*save it as CSV", id="pdf"),
        pytest.param(random.Random(1).randbytes(5000), "not text", id="noise"),
        pytest.param(b"a\n" * 10, "more than 9", id="long"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(
    saved: Save, read: Read, content: bytes, cause: str
) -> None:
    with pytest.raises(BadInput, match=rf"^.*mine\.csv: .*{cause}.*\Z"):
        read(saved(content), limit=9)


@both_readers
def test_missing_files_folders_and_huge_files_are_refused(tmp_path: Path, read: Read) -> None:
    path = tmp_path / "topics.txt"
    with pytest.raises(BadInput, match=r"topics\.txt: there is no such file"):
        read(str(path), limit=9)
    with pytest.raises(BadInput, match="folder"):
        read(tmp_path, limit=9)
    with path.open("wb") as file:
        file.truncate(21 * 1024 * 1024)
    with pytest.raises(BadInput, match="larger than 20 MB"):
        read(path, limit=9)
