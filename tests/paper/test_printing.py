"""What `tablekit print` puts on paper."""

import re
from collections import Counter
from itertools import product

import pypdfium2
import pytest
from openpyxl import Workbook
from PIL import Image

import tablekit as tk
from tablekit import BadInput
from tablekit.cli.app import app_for
from tablekit.core.declare.looks import SHAPES, size_of
from tablekit.display.drawing.cards import proof_of
from tablekit.display.drawing.framed import MARGIN
from tablekit.display.drawing.svg import Finish
from tablekit.files.cards import study_cards
from tablekit.files.roles import faces_of
from tablekit.paper.card_set import CardSet
from tablekit.paper.sheets import PAPERS, PageGrid, Paper, pdf_of
from tests.driving import run

DOTS = 4  # To the millimetre.
TWO_DECKS = """
import tablekit as tk
from tests.sketch import sketch

cards = [tk.Card(f"card {n}", number=n, side=f"{side}.png") for n, side in enumerate("rrbrb")]
looks = tk.Looks(faces=[tk.Face(art="side", back="side", full_art=True)])
globals().update(vars(sketch(decks=[tk.Deck(cards, "deck")], looks=looks)))
"""


@pytest.fixture
def printed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def printing(*words):
        app_for(["print"])(["print", *words], standalone_mode=False)
        return capsys.readouterr().out

    return printing


def write(tmp_path, *rows):
    (tmp_path / "cards.csv").write_text("\n".join(rows), encoding="utf-8")


def pages(name):
    pdf = pypdfium2.PdfDocument(name)
    return [page.render(scale=DOTS * 25.4 / 72).to_pil().convert("RGB") for page in pdf]


def text_of(name):
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(name))
    return " ".join(" ".join(texts).split())


def box_of(page, colour):
    """Where a pure red or blue lies, in millimetres."""
    mask = page.point([255 * (level > 200) for level in range(256)] * 3)
    bands = [
        band.point([255 * (level == want) for level in range(256)])
        for band, want in zip(mask.split(), colour, strict=True)
    ]
    found = Image.merge("RGB", bands).convert("L").point([0] * 255 + [255])
    return [edge / DOTS for edge in found.getbbox()]


@pytest.mark.parametrize(
    ("flags", "page", "card"),
    [
        ([], (210, 297), (63, 88)),
        (["--paper", "Letter", "--size", "bridge"], (215.9, 279.4), (57, 89)),
        (["--size", "square", "--bleed", "3"], (210, 297), (76, 76)),
        (["--size", "tarot"], (210, 297), (70, 120)),
        (["--size", "88x63"], (210, 297), (88, 63)),
        (["--size", "2x4in"], (210, 297), (50.8, 101.6)),
    ],
)
def test_a_card_measures_what_its_size_says(printed, tmp_path, flags, page, card):
    write(tmp_path, "Name", "Crab")
    svg = f'<svg viewBox="0 0 {card[0]} {card[1]}"><rect width="999" height="999" fill="#00f"/>'
    (tmp_path / "blue.svg").write_text(f'{svg}<rect id="title" width="30" height="9"/></svg>')
    printed("cards.csv", "--template", "blue.svg", *flags)
    (sheet,) = pages("cards.pdf")
    left, top, right, bottom = box_of(sheet, (0, 0, 255))
    assert [side / DOTS for side in sheet.size] == pytest.approx(page, abs=0.3)
    assert sorted((right - left, bottom - top)) == pytest.approx(sorted(card), abs=0.8)


@pytest.mark.parametrize(("paper", "shape", "bleed"), [*product(PAPERS, SHAPES, (0, 3, 10))])
def test_cut_marks_are_a_card_apart_and_on_the_page(paper, shape, bleed):
    grid = PageGrid.fullest(Paper(name=paper), Finish(shape=shape, bleed=bleed))
    marks = list(grid.marks(1))
    xs, ys = ({mark[a] for mark in marks if mark[a] == mark[a + 2]} for a in (0, 1))
    sides = sorted(size_of(shape)[:2])
    assert sorted((max(xs) - min(xs), max(ys) - min(ys))) == pytest.approx(sides, abs=0.01)
    for mark in grid.marks(len(grid.corners)):
        assert all(0 < at < side for at, side in zip(mark, PAPERS[paper] * 2, strict=True))


@pytest.mark.parametrize(("flag", "to_a_sheet"), [("--margin", 6), ("--bottom-margin", 8)])
def test_cards_keep_clear_of_what_a_printer_cannot_reach(printed, tmp_path, flag, to_a_sheet):
    write(tmp_path, "Name,Count,Colour", "Crab,24,#0000ff")
    assert "add --bottom-margin 14.5" in printed("cards.csv", "--paper", "letter")
    assert f"on {24 // to_a_sheet} sheets" in printed(
        "cards.csv", "--paper", "letter", flag, "14.5"
    )
    frames = pages("cards.pdf")[0].getchannel("B").point(lambda n: 255 * (n > 200))
    frames.paste(0, mask=pages("cards.pdf")[0].getchannel("R").point(lambda n: 255 * (n > 50)))
    assert frames.getbbox()[3] / DOTS + 2 < 279.4 - 14.5


def test_the_pdf_asks_to_be_printed_at_actual_size(printed, tmp_path):
    write(tmp_path, "Name", "Crab")
    printed("cards.csv", "--backs")
    pdf, raw = pypdfium2.PdfDocument("cards.pdf"), pypdfium2.raw
    assert raw.FPDF_DocumentHasValidCrossReferenceTable(pdf)
    assert not raw.FPDF_VIEWERREF_GetPrintScaling(pdf)
    assert raw.FPDF_VIEWERREF_GetDuplex(pdf) == raw.DuplexFlipLongEdge


@pytest.mark.parametrize(
    ("flags", "moved"),
    [
        (["--backs"], (0, 0)),
        (["--backs", "--bleed", "3"], (0, 0)),
        (["--backs", "--offset", "-2,1.5"], (2, 1.5)),
        (["--fold"], (0, 0)),
    ],
)
def test_each_back_is_behind_its_own_card_and_the_same_way_up(printed, tmp_path, flags, moved):
    for name, colour in (("r", "red"), ("b", "blue")):
        art = Image.new("RGB", (630, 880), colour)
        art.paste("white", (0, 0, 630, 300))
        art.save(tmp_path / f"{name}.png")
    (tmp_path / "two.py").write_text(TWO_DECKS)
    printed("two.py", *flags)
    front, back = pages("sketch.pdf")
    through = (front if "--fold" in flags else back).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if "--fold" in flags:
        front, through = (each.crop((0, 0, 105 * DOTS, each.height)) for each in (front, through))
    for colour in ((255, 0, 0), (0, 0, 255)):
        wanted = [edge + by for edge, by in zip(box_of(front, colour), moved * 2, strict=True)]
        assert box_of(through, colour) == pytest.approx(wanted, abs=0.6)


def test_text_can_be_selected_and_markup_stays_text(printed, tmp_path):
    texts = ["#read(`cards.csv`)", "<b>&amp;</b>", "=SUM(A1)", "../secret.txt", "$x$ _y_ 2*3*4"]
    write(tmp_path, "Name,Cost,Text", *(f"Crab {n},7{n},{text}" for n, text in enumerate(texts)))
    printed("cards.csv")
    for wanted in (*texts, "Crab 4", "74"):
        assert wanted in text_of("cards.pdf")


def test_the_leaflet_has_the_rules_as_they_were_typed(printed, tmp_path):
    about = 'game=tk.About("sketch", seats=2, rules="Lay *all* #cards.\\n\\n- <Ties> share."), '
    (tmp_path / "one.py").write_text(TWO_DECKS.replace("looks=looks", about))
    printed("one.py", "--rules")
    assert "Lay *all* #cards. • <Ties> share." in text_of("sketch.pdf")


def test_low_ink_uses_less_than_a_third_of_the_ink(printed, tmp_path):
    write(tmp_path, "Name,Count,Cost,Text", "Crab,9,2,Pinch.")
    ink = []
    for flags in ([], ["--low-ink"]):
        printed("cards.csv", "--backs", *flags)
        levels = (page.convert("L").histogram() for page in pages("cards.pdf"))
        ink.append(sum((255 - at) * n for each in levels for at, n in enumerate(each)))
    assert 0 < ink[1] < ink[0] / 3


def test_only_changed_cards_and_further_copies_are_printed_again(printed, tmp_path):
    def deck(crab, boots, paint):
        Image.new("RGB", (9, 9), paint).save(tmp_path / "map.png")
        rows = f"Crab,2,{crab},", f"Boot,{boots},1,", "Map,1,1,map.png", "Coin,5,1,"
        write(tmp_path, "Name,Count,Cost,Image", *rows)
        return printed("cards.csv", "--changed")

    assert "11 cards on 2 sheets" in deck(1, 3, "red")
    assert "No card is new" in deck(1, 3, "red")
    assert "Take out of the old deck: 2 × Crab and 1 × Map." in deck(2, 4, "blue")
    names = Counter(word for word in text_of("cards.pdf").split() if word.istitle())
    assert names == {"Crab": 2, "Boot": 1, "Map": 1}


def test_with_nothing_changed_the_rules_alone_do_not_replace_the_last_pdf(printed, tmp_path):
    printed("leduc", "--rules")
    whole = (tmp_path / "leduc.pdf").read_bytes()
    assert "No card is new" in printed("leduc", "--rules", "--changed")
    assert (tmp_path / "leduc.pdf").read_bytes() == whole


def test_only_a_pdf_that_we_wrote_and_nobody_changed_is_replaced(printed, tmp_path):
    theirs, ours = tmp_path / "cards.pdf", tmp_path / "cards-2.pdf"
    theirs.write_bytes(b"a thesis")
    for name in ("Crab", "Gull"):
        write(tmp_path, "Name", name)
        assert "Wrote cards-2.pdf" in printed("cards.csv")
        assert name in text_of(ours.read_bytes())
    ours.write_bytes(annotated := ours.read_bytes() + b"% a note")
    assert "Wrote cards-3.pdf" in printed("cards.csv")
    assert (theirs.read_bytes(), ours.read_bytes()) == (b"a thesis", annotated)


@pytest.mark.parametrize(
    ("flag", "name"), [("--png", "back-1.png"), ("--tabletop", "deck-1-back.png")]
)
def test_pictures_never_replace_the_art_that_is_in_their_folder(printed, tmp_path, flag, name):
    write(tmp_path, "Name", "Crab")
    (art := tmp_path / name).write_bytes(b"art")
    printed("cards.csv", flag, ".")
    assert art.read_bytes() == b"art"
    assert art.with_stem(f"{art.stem}-2").exists()


def test_each_card_gets_a_png_whose_name_stays_in_the_folder(printed, tmp_path):
    write(tmp_path, "Name,Count", "../Crab,3", "Boot,1")
    printed("cards.csv", "--png", "out")
    files = sorted(tmp_path.glob("**/*.p[nd][gf]"))
    assert [file.name for file in files] == ["1-crab.png", "2-boot.png", "back-1.png"]
    assert {(file.parent.name, Image.open(file).size) for file in files} == {("out", (744, 1039))}


@pytest.mark.parametrize(
    ("size", "dots"), [("poker", (825, 1125)), ("tarot", (900, 1500)), ("63x88", (815, 1110))]
)
def test_pngs_with_a_bleed_fit_a_print_shops_template(printed, tmp_path, size, dots):
    write(tmp_path, "Name", "Crab")
    printed("cards.csv", "--png", "out", "--bleed", "3", "--size", size)
    for name in ("1-crab.png", "back-1.png"):
        png = Image.open(tmp_path / "out" / name)
        assert (png.size, [round(each) for each in png.info["dpi"]]) == (dots, [300, 300])


def test_a_templates_bleed_is_its_edge_and_nothing_from_further_in(printed, tmp_path):
    write(tmp_path, "Name", "Crab")
    inside = '<rect id="title" x="1" y="1" width="61" height="86" fill="red"/>'
    svg = f'<svg viewBox="0 0 63 88"><rect width="63" height="88" fill="blue"/>{inside}</svg>'
    (tmp_path / "face.svg").write_text(svg)
    printed("cards.csv", "--template", "face.svg", "--png", "out", "--bleed", "3")
    png = Image.open(tmp_path / "out" / "1-crab.png").convert("RGB")
    png.paste("blue", (44, 44, 825 - 44, 1125 - 44))
    assert png.getcolors() == [(825 * 1125, (0, 0, 255))]


def test_too_much_text_and_letters_that_no_font_has_are_named_with_their_cards(printed, tmp_path):
    write(tmp_path, "Name,Text", f"Tome,{'word ' * 900}", "Rune,Say \U0010fffd.", "Crab,Pinch.")
    with pytest.warns(UserWarning) as caught:
        printed("cards.csv")
    cut, lost = (str(each.message) for each in caught)
    assert cut.endswith("cut short: Tome") and "U+10FFFD" in lost and lost.endswith(": Rune")


def test_icons_come_from_a_folder_and_any_that_is_missing_is_named(printed, tmp_path):
    (tmp_path / "signs").mkdir()
    Image.new("RGB", (9, 9), "red").save(tmp_path / "signs" / "Wild_Boar.png")
    write(tmp_path, "Name,Cost,Text", "Hunt,{wild boar},Gain **two** {{WILD_BOAR}} or {ore}.")
    with pytest.warns(UserWarning, match="^{ore} will be printed as typed"):
        printed("cards.csv", "--icons", "signs")
    assert text_of("cards.pdf") == "Hunt cost Gain two or {ore}."
    _, top, _, bottom = box_of(pages("cards.pdf")[0], (255, 0, 0))
    assert bottom - top > 30  # One is in the corner, and one in the text.


def test_flags_say_which_column_is_which(printed, tmp_path):
    write(tmp_path, "Name,Says,Tin,Side,Secret,Clan", "Crab,Pinch hard.,4,Sea,shh,Red")
    columns = {"text": "says", "corner": "Tin", "back": "SIDE", "hide": "Secret", "color": "Clan"}
    flags = [word for part, heading in columns.items() for word in (f"--{part}-column", heading)]
    printed("cards.csv", "--backs", *flags)
    wanted = "Crab 4 tin Red Pinch hard. Sea"
    assert sorted(text_of("cards.pdf").split()) == sorted(wanted.split())


@pytest.mark.parametrize(
    ("rows", "face"),
    [
        (["Name,Väri,Sääntö", "Hirvi,ruskea,Nosta kortti."], {"text": "sääntö"}),
        (["Name,Action 1,Action 2", "Elk,Run,Hide"], {"text": ["action_1", "action_2"]}),
        (["Name,Cost,HP", "Elk,2T/R,3"], {"corners": ["cost", "hp"]}),
        (["Name,Hue,Back Template", "Elk,140,Green"], {"hidden": ["hue", "back_template"]}),
    ],
)
def test_without_flags_the_columns_are_placed_by_what_is_in_them(tmp_path, rows, face):
    write(tmp_path, *rows)
    assert faces_of(study_cards(tmp_path / "cards.csv")) == {"": face}


def test_a_column_of_backs_is_on_the_backs_alone(printed, tmp_path):
    Image.new("RGB", (63, 88), "blue").save(tmp_path / "sea.png")
    write(tmp_path, "Name,Back", "Crab,sea")
    printed("cards.csv", "--backs")
    front, back = (page.getcolors(1 << 24) for page in pages("cards.pdf"))
    blue = [sum(n for n, (r, _, b) in side if b - r > 200) for side in (front, back)]
    assert blue[0] == 0 and blue[1] > 60 * 85 * DOTS**2


@pytest.mark.parametrize("is_a_workbook", [True, False])
def test_several_sheets_or_files_make_one_deck_each_with_its_own_back(
    printed, tmp_path, is_a_workbook
):
    sheets = {"Spells": ["Name,Effect", "Zap,Burn."], "Beasts": ["Title,Rules,HP", "Elk,Run.,3"]}
    book = Workbook()
    for name, rows in sheets.items():
        (tmp_path / f"{name}.csv").write_text("\n".join(rows))
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row.split(","))
    book.save(tmp_path / "book.xlsx")
    words = ["book.xlsx", "--sheet", "Spells", "--sheet", "Beasts"]
    printed(
        *(words if is_a_workbook else ["Spells.csv", "Beasts.csv"]), "--backs", "--out", "a.pdf"
    )
    assert sorted(text_of("a.pdf").split()) == sorted(
        ["Zap", "Burn.", "Elk", "3", "hp", "Run.", "Spells", "Beasts"]
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [about.name for about in tk.games()])
def test_no_bundled_card_has_text_cut_or_under_six_points_on_paper(name):
    cards = CardSet.of_game(tk.load(name), {})
    finish = Finish(shape=cards.designs.shape, on_paper=True, pixels=16)
    for design in cards.copies:
        proof = proof_of(design, finish)
        sizes = [float(each) for each in re.findall(r'<text [^>]*font-size="([^"]+)', proof.svg)]
        assert not proof.flaws and all(size / finish.millimetre * 72 / 25.4 >= 6 for size in sizes)
        assert sizes or design.full_art
    if wordy := Counter(design for design in cards.copies if design.text):
        pdf = pdf_of(cards, wordy, PageGrid.fullest(Paper(), finish), finish)
        unread = r"[^\w.,:+]"  # A viewer reads an emoji into the line that is nearest to it.
        printed = re.sub(unread, "", text_of(pdf))
        assert all(re.sub(unread, "", each.front.text) in printed for each in wordy)


def test_a_deck_sheet_has_every_copy_within_tabletop_simulators_limits(printed, tmp_path):
    write(tmp_path, "Name,Count,Colour", "Crab,69,#0000ff", "Boot,1,#ff0000")
    printed("cards.csv", "--tabletop", "out")
    full = Image.open("out/deck-1-sheet-1-width-10-height-7-number-69.png")
    rest = Image.open("out/deck-1-sheet-2-width-2-height-2-number-1.png")
    width, height = full.width // 10, full.height // 7
    x, y = round(width * MARGIN / 630), height // 2
    edges = [full.getpixel((at % 10 * width + x, at // 10 * height + y)) for at in range(70)]
    assert max(full.size) <= 4096
    assert [edge[2] - edge[0] > 150 for edge in edges] == [True] * 69 + [False]
    assert rest.getpixel((rest.width // 2 * MARGIN // 630, rest.height // 4))[1:] == (0, 0, 255)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["cards.csv", "--out", "cards.csv"], "names a PDF"),
        (["cards.csv", "--bleed", "nan"], "0 to 10"),
        (["cards.csv", "--rules"], "need a game"),
        (["hearts", "--sheet", "Cards"], "only for a file of cards"),
        (["none.csv"], "none.csv"),
        (["cards.csv", "--size", "big"], "no shape 'big'"),
        (["cards.csv", "--size", "250x250"], "does not fit on A4"),
        (["cards.csv", "--offset", "1,5,2"], "such as 1.5,-0.5"),
        (["cards.csv", "--fold", "--backs"], "one side of the paper"),
        (["cards.csv", "--icons", "none"], "no folder none"),
        (["cards.csv", "--text-column", "Rules"], "no column 'Rules'"),
        (["cards.csv", "cards.csv"], "different names"),
        (["cards.csv", "hearts"], "one game at a time"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_nothing_is_written(
    printed, tmp_path, words, cause
):
    write(tmp_path, "Name", "Crab")
    with pytest.raises(BadInput, match=cause):
        printed(*words)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Name\nCrab"]


def test_without_the_extra_it_says_how_to_get_it(tmp_path):
    (tmp_path / "typst.py").write_text("raise ModuleNotFoundError(name='typst')")
    assert 'pip install ".[print]"' in run("print", "hearts", PYTHONPATH=str(tmp_path)).stderr


def test_tokens_are_printed_apart_from_the_cards_and_at_their_own_size(printed, tmp_path):
    said = str(printed("foragers", "--seats", 2, "--low-ink", "--out", tmp_path / "f.pdf"))
    assert "f.pdf: 52 cards on" in said
    assert "f-tokens.pdf: 21 tokens on 1 sheet" in said
