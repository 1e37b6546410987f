"""A card file gives the same cards in every format."""

import zipfile

import openpyxl
import pytest

from tablekit import BadInput, read_cards, read_sheets
from tablekit.files.cards import study_cards
from tests.files.books import FORMATS, MERGED, WORKBOOKS, Percent, edited, write, xlsb

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [
    ["Card Name", "Qty", "Cost", "Weight", "Rare", "Text"],
    ["Héron", 2, -4, 0.1 + 0.2, True, " Waits,\nthen strikes. "],
    [7, None, None, 2, False, None],
]
HERON = {"name": "Héron", "cost": -4, "weight": 0.3, "rare": True, "text": "Waits,\nthen strikes."}
SEVEN = {"name": "7", "cost": None, "weight": 2.0, "rare": False, "text": ""}


def names(path, **arguments):
    return [card.name for card in read_cards(path, **arguments)]


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_cards_whatever_the_file_is_called(tmp_path, kind):
    rows = [[0.3 if kind == "csv" and c == 0.1 + 0.2 else c for c in row] for row in ROWS]
    path = write(tmp_path / f"cards.{kind}", rows).rename(tmp_path / "cards.dat")
    assert repr([card.to_dict() for card in read_cards(path)]) == repr([HERON, HERON, SEVEN])


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_the_cards_are_found_past_notes_a_title_and_a_margin(tmp_path, kind):
    rows = [[None, "My deck"], [], *([None, *row] for row in ROWS), [None, "Total", 2]]
    path = write(tmp_path / f"cards.{kind}", Notes=[["Ideas"], ["More birds"]], List=rows)
    with pytest.warns(UserWarning, match="left out row 6, as a total"):
        assert names(path) == ["Héron", "Héron", "7"]


@pytest.mark.parametrize("kind", FORMATS)
def test_merged_cells_percentages_and_line_breaks_are_the_same_in_every_format(tmp_path, kind):
    rows = [
        ["Name", "Kind", "Chance", "Effect", "Rarity"],
        ["Old\nOtter", "beast", Percent(0.25), "Choose:\n- swim\n\n- dive", "C"],
        ["Vole", MERGED, Percent(0.07), None, "S"],
        ["Eel", MERGED, Percent(1), None, MERGED],
    ]
    assert [[*c.to_dict().values()] for c in read_cards(write(tmp_path / f"a.{kind}", rows))] == [
        ["Old Otter", "beast", 0.25, "Choose:\n- swim\n\n- dive", "C"],
        ["Vole", "beast", 0.07, None, "S"],
        ["Eel", "beast", 1.0, None, "S"],
    ]


@pytest.mark.parametrize("kind", ["csv", "json", "xlsx", "ods"])
def test_a_percentage_keeps_its_sign_among_words_and_on_paper(tmp_path, kind):
    rows = [["Name", "Bonus", "Odds"], ["Imp", Percent(0.5), Percent(0.125)], ["Elf", "all"]]
    assert read_cards(path := write(tmp_path / f"a.{kind}", rows))[0].bonus == "50%"
    assert study_cards(path).cards[0].odds == "12.5%"


def test_a_binary_workbook_is_read(tmp_path):
    assert names(xlsb(tmp_path / "a.xlsb", {(0, 0): "Name", (1, 0): "Otter"})) == ["Otter"]


@pytest.mark.parametrize("kind", ["json", "xlsx"])
def test_several_sheets_make_one_deck_whose_cards_have_all_the_traits(tmp_path, kind):
    beasts, spells = [["Name", "Qty", "Cost"], ["Imp", 2, 1]], [["Title", "Text"], ["Imp", "Zap."]]
    path = write(tmp_path / f"a.{kind}", Beasts=beasts, Other=ROWS, Spells=spells)
    found = study_cards(path, sheet=["spells", "Beasts", "Spells"], unique=True)
    assert [card.to_dict() for card in found.cards] == [
        {"name": "Imp (Spells)", "text": "Zap.", "cost": None, "sheet": "Spells"},
        *[{"name": "Imp (Beasts)", "text": "", "cost": 1, "sheet": "Beasts"}] * 2,
    ]
    assert names(path, **found.arguments) == [card.name for card in found.cards]


@pytest.mark.parametrize("kind", ["json", *WORKBOOKS])
def test_a_choice_between_sheets_is_announced_and_can_be_settled(tmp_path, kind):
    path = write(tmp_path / f"cards.{kind}", Birds=ROWS, Fish=[["Name", "Cost"], ["Eel", 1]])
    with pytest.warns(UserWarning, match="'Birds'.* not from 'Fish'.*sheet='Fish'"):
        assert names(path)[0] == "Héron"
    assert names(path, sheet="fish") == ["Eel"]
    with pytest.raises(BadInput, match="no sheet 'Fsh'; did you mean 'Fish'"):
        names(path, sheet="Fsh")
    assert read_sheets(path, limit=9)["Fish"] == [["Name", "Cost"], ["Eel", "1"]]


def test_a_hidden_sheet_is_passed_over_and_a_merged_cell_counts_for_each_row(tmp_path):
    rows = [["Name", "Kind"], ["Otter", "beast"], ["Vole"]]
    book = openpyxl.load_workbook(path := write(tmp_path / "cards.xlsx", Old=ROWS, New=rows))
    book["Old"].sheet_state, book.active = "hidden", 1
    book["New"].merge_cells("B2:B3")
    book.save(path)
    assert [card.kind for card in read_cards(path)] == ["beast", "beast"]
    assert names(path, sheet="Old")[0] == "Héron"


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_a_failed_formula_is_refused_with_its_row(tmp_path, kind):
    path = write(tmp_path / f"cards.{kind}", [["Name", "Count"], ["Eel", 1], ["Imp", "#REF!"]])
    with pytest.raises(BadInput, match="row 3: '#REF!' is a formula that failed"):
        read_cards(path)


def test_a_number_typed_as_text_whose_point_may_mark_thousands_is_refused(tmp_path):
    assert (
        read_cards(write(tmp_path / "a.xlsx", [["Name", "Cost"], ["Imp", 1.125]]))[0].cost == 1.125
    )
    with pytest.raises(BadInput, match=r"row 2: the number '1\.250' is ambiguous"):
        read_cards(write(tmp_path / "b.xlsx", [["Name", "Cost"], ["Imp", "1.250"]]))


def test_a_formula_gives_its_saved_value_and_without_one_is_refused(tmp_path):
    path = write(tmp_path / "cards.xlsx", [["Name", "Cost"], ["Imp", "=1+2"]])
    with pytest.raises(BadInput, match="row 2: a formula has no value"):
        read_cards(path)
    edited(path, "xl/worksheets/sheet1.xml", rb"<v ?/>|<v></v>", b"<v>3</v>")
    assert read_cards(path)[0].cost == 3


@pytest.mark.parametrize("kind", WORKBOOKS)
@pytest.mark.parametrize("kept", [4, 1200])
def test_a_workbook_that_was_cut_short_is_refused(tmp_path, kind, kept):
    path = write(tmp_path / f"cards.{kind}", ROWS)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(BadInput, match="damaged"):
        read_cards(path)


@pytest.mark.parametrize(
    "text",
    [
        '{"title": "Mine", "cards": [{"name": "Otter", "count": 2}, {"name": "Heron"}]}',
        '{"deck": {"cards": [{"name": "Otter", "count": 2}, {"name": "Heron"}]}}',
        '{"Otter": {"count": 2, "cost": {"fish": 1}}, "Heron": {"tags": ["bird"]}}',
        '{"cards": {"o": {"name": "Otter", "qty": 2}, "h": {"name": "Heron"}}}',
        '{"Otter": 2, "Heron": 1}',
        '["Otter", "Otter", "Heron"]',
        '[["Name", "Count"], ["Otter", 2], ["Heron", 1]]',
        '{"name": "Otter", "count": 2}\n{"name": "Heron"}\n',
        '// Mine\n[{"name": "Otter", "count": 2, "url": "a://b,]"}, /* ! */ {"name": "Heron",},]',
    ],
)
def test_json_may_have_any_usual_shape(saved, tmp_path, text):
    assert names(saved(text).rename(tmp_path / "cards.json")) == ["Otter", "Otter", "Heron"]


@pytest.mark.parametrize(
    "text",
    [
        '{"Hut": {"count": 2}, "Hut": {"count": 1}, "Inn": {"count": 1}}',
        '{"Hut": 1, "Hut": 1, "Hut": 1, "Inn": 1,}',
        '{"cards": [{"name": "Hut", "count": 3}], "cards": [{"name": "Inn"}]}',
    ],
)
def test_a_repeated_key_loses_no_card(saved, text):
    assert names(saved(text)) == ["Hut", "Hut", "Hut", "Inn"]


def test_a_key_repeated_within_a_card_is_as_two_columns_of_one_heading(saved):
    with pytest.warns(UserWarning, match="two columns are called 'cost'"):
        (card,) = read_cards(saved('[{"name": "Hut", "cost": 1, "cost": 2}]'))
    assert sorted(card.traits.values()) == [1, 2]


def test_what_is_nested_in_json_becomes_traits(saved):
    (card,) = read_cards(saved('[{"name": "Imp", "cost": {"wood": 2}, "tags": ["sly", "red"]}]'))
    assert card.traits == {"cost_wood": 2, "tags": "sly, red"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[\n{"name" "Imp"}]', "line 2.* column 9"), ("[" * 9999, "too deeply"), ("[]", "empty")],
    ids=["slip", "deep", "empty"],
)
def test_bad_json_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "cards.json").write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_cards(tmp_path / "cards.json")


def test_flat_ods_is_read_and_a_web_page_that_is_called_a_workbook_is_refused(tmp_path, saved):
    with zipfile.ZipFile(write(tmp_path / "cards.ods", ROWS)) as book:
        kind, xml = book.read("mimetype"), book.read("content.xml")
    flat = xml.replace(b"office:version=", b'office:mimetype="%s" office:version=' % kind, 1)
    assert names(saved(flat)) == ["Héron", "Héron", "7"]
    with pytest.raises(BadInput, match="a web page"):
        names(saved("<html><table><tr><td>Name</td></tr></table></html>"))
