"""A file that is past a limit is refused, however small it is on the disk."""

import json
import subprocess
import sys

import pytest
import xlwt

from tablekit import BadInput, read_cards, read_rows
from tests.files.books import edited, write, xlsb

ROWS = [["Name", "Cost", "Power", "Rare", "Text"], ["Imp", 1, 1, 1, "a"], ["Elf", 2, 2, 2, "b"]]
UNDER_A_CAP = """
import resource, sys, tablekit
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
try:
    tablekit.read_cards(sys.argv[1])
except tablekit.BadInput as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("kind", "part", "old", "new", "cause"),
    [
        ("xlsx", "xl/worksheets/sheet1.xml", b'r="E3"', b'r="XFD1048576"', "2,000,000 cells"),
        ("xlsx", "xl/worksheets/sheet1.xml", b'r="E3"', b'r="CU999999"', "2,000,000 cells"),
        ("xlsx", "xl/styles.xml", b"$", b" " * 51 * 2**20, "more than 50 MB"),
        ("xlsx", "xl/workbook.xml", b"(?s).*", b"<", "damaged"),
        ("ods", "content.xml", b"-row>", b'-row table:number-rows-repeated="999999">', "cells"),
    ],
    ids=["furthest", "far", "large", "damaged", "repeated"],
)
def test_a_workbook_past_a_limit_is_refused(tmp_path, kind, part, old, new, cause):
    with pytest.raises(BadInput, match=rf"cards\.{kind}: .*{cause}"):
        read_cards(edited(write(tmp_path / f"cards.{kind}", ROWS), part, old, new))


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_far_cells_in_an_xls_file_are_refused_under_a_cap_on_memory(tmp_path):
    book = xlwt.Workbook()
    for name in "ABCDE":
        (sheet := book.add_sheet(name)).write(0, 0, "Name")
        sheet.write(65535, 255, "x")
    book.save(path := tmp_path / "far.xls")
    done = subprocess.run([sys.executable, "-c", UNDER_A_CAP, path], capture_output=True, text=True)
    assert "2,000,000 cells" in done.stdout


def test_a_far_cell_in_a_binary_workbook_is_refused(tmp_path):
    with pytest.raises(BadInput, match="2,000,000 cells"):
        read_cards(xlsb(tmp_path / "far.xlsb", {(0, 0): "Name", (999_999, 90): "x"}))


@pytest.mark.parametrize("kind", ["csv", "json", "xlsx"])
def test_too_many_columns_are_refused(tmp_path, kind):
    rows = [["Name", *(f"c{n}" for n in range(2_500))], ["Imp", *range(2_500)]]
    with pytest.raises(BadInput, match="2,501 columns; the limit is 1,000"):
        read_cards(write(tmp_path / f"wide.{kind}", rows))


@pytest.mark.parametrize(
    "text",
    [
        "name," + ",".join(f"c{n}" for n in range(999)) + "\nImp" * 2_001,
        ("," * 20_000 + "x\n") * 101,
        json.dumps([{"name": "Imp", f"c{n}": 1} for n in range(1_500)]),
        "[" + "[]," * 2_000_001,
    ],
    ids=["short rows", "long rows", "keys", "lists"],
)
def test_too_many_cells_are_refused_even_if_most_are_empty(saved, text):
    with pytest.raises(BadInput, match="2,000,000 cells"):
        read_cards(saved(text))


def test_empty_columns_at_the_end_and_a_long_cell_are_no_obstacle(saved):
    assert len(read_cards(saved("Name" + ("," * 16_000 + "\nImp") * 130))) == 130
    assert read_rows(saved("x" * 200_000), limit=1) == [["x" * 200_000]]
