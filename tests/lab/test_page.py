from html.parser import HTMLParser

from tablekit.lab.reports.page import page
from tests.lab.trials import RIGGED, simulate, simulated

HOSTILE = "</td><img src=x onerror=1>"


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += [name for name, _ in attributes]

    def handle_data(self, text):
        self.texts.append(text)


def test_the_report_is_one_page_with_charts_that_runs_and_fetches_nothing(tmp_path):
    words = ("--players=greedy,random", "--set=winner=first", "--games=50")
    simulate(RIGGED, *words, "--report", tmp_path / "report.html")
    markup = (tmp_path / "report.html").read_text(encoding="utf-8")
    parsed = Parsed(markup)
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]
    assert sum('class="bar"' in each for each in markup.split("<table>")) == 4  # All the tables.
    assert '<i style="width:100.0%">' in markup.partition("going first")[2].partition("</tr>")[0]
    assert any(text.startswith("Going first wins 100%") for text in parsed.texts)
    assert not {"script", "link", "img", "iframe"} & set(parsed.tags)
    assert not {"src", "href", "xlink:href"} & set(parsed.attributes)
    assert "@import" not in markup and "url(" not in markup


def test_peoples_text_stays_text_in_tables_findings_charts_and_errors():
    sweep = [{"ace": HOSTILE}, {"ace": "<b>&amp;\x00"}]
    parsed = Parsed(page(simulated(sweep=sweep, winner="ace", fault="raise", games=400)))
    assert not {"img", "b"} & set(parsed.tags) and "onerror" not in parsed.attributes
    assert {HOSTILE, f"show {HOSTILE}", "<b>&amp;?"} <= set(parsed.texts)
